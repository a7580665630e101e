//! Checks a value against a property's type and range.

use std::borrow::Cow;

use super::{Property, PropertyType, Slot, Store};
use crate::error::{Result, fail};
use crate::model::{Number, Numbers, Value};

/// A value that fits its property, in the form that slots hold.
#[derive(Clone, Debug)]
pub(crate) enum Checked<'a> {
    Number(u64),
    Bytes(Cow<'a, [u8]>),
    List(Vec<Checked<'a>>),
}

fn in_range(value: &Value, bits: u8, signed: bool) -> Result<u64> {
    let number = value.to_integer()?;
    let (low, high) =
        if signed { (-1 << (bits - 1), (1 << (bits - 1)) - 1) } else { (0, (1i128 << bits) - 1) };
    if !(low..=high).contains(&number) {
        fail!(OutOfRange, "{number} is outside the range {low} to {high}");
    }
    Ok(number as u64 & u64::MAX >> (64 - bits))
}

fn numbers<'a>(value: &Value<'a>, element: Number, count: u8) -> Result<Cow<'a, [u8]>> {
    let len = element.size() * usize::from(count);
    if let Value::Numbers(given) = value
        && given.element == element
        && given.bytes.len() == len
    {
        return Ok(given.bytes.into());
    }
    let components = value.components()?;
    if components.len() != usize::from(count) {
        return Err(value.is_not(&format!("{count} numbers")));
    }
    let mut bytes = Vec::with_capacity(len);
    for component in &components {
        let bits = match element {
            Number::F32 => component.to_float()?.to_bits().into(),
            _ => in_range(component, element.size() as u8 * 8, element == Number::I32)?,
        };
        bytes.extend_from_slice(&bits.to_le_bytes()[..element.size()]);
    }
    Ok(bytes.into())
}

impl PropertyType {
    /// The value of this type that a slot's bits stand for.
    pub(super) fn number(self, bits: u64) -> Value<'static> {
        let signed = |width: u8| Value::Int((bits << (64 - width)).cast_signed() >> (64 - width));
        match self {
            Self::Bool => Value::Bool(bits != 0),
            Self::Int { bytes, signed: true } => signed(bytes * 8),
            Self::Bits { bits, signed: true } => signed(bits),
            Self::Float => Value::Float(f32::from_bits(bits as u32)),
            Self::Double => Value::Double(f64::from_bits(bits)),
            _ => Value::UInt(bits),
        }
    }

    /// The value of this type that these bytes stand for.
    pub(super) fn bytes(self, bytes: &[u8]) -> Value<'_> {
        match self {
            Self::Numbers { element, .. } => Value::Numbers(Numbers { element, bytes }),
            Self::Wide => Value::Wide(bytes),
            _ => Value::Bytes(bytes),
        }
    }
}

impl<'a> Checked<'a> {
    /// The value of one that is no list.
    pub fn value(&self, value_type: PropertyType) -> Value<'_> {
        match self {
            Self::Number(bits) => value_type.number(*bits),
            Self::Bytes(bytes) => value_type.bytes(bytes),
            Self::List(_) => Value::Bytes(&[]),
        }
    }

    /// Checks a property's whole value. For a list, text has one line for each element.
    pub fn whole(property: &Property, value: &Value<'a>) -> Result<Self> {
        if !property.is_list
            || matches!(property.value_type, PropertyType::Object | PropertyType::Opaque)
        {
            return Self::single(property, value);
        }
        let elements = match *value {
            Value::List(_) | Value::Numbers(_) => value.components()?,
            Value::Bytes(b"") => Vec::new(),
            Value::Bytes(text) => text.split(|&byte| byte == b'\n').map(Value::Bytes).collect(),
            _ => return Err(value.is_not("a list")),
        };
        elements
            .iter()
            .map(|element| Self::single(property, element))
            .collect::<Result<_>>()
            .map(Self::List)
    }

    /// Checks a value that is no list, or one element of one. Text is parsed as the type needs.
    pub fn single(property: &Property, value: &Value<'a>) -> Result<Self> {
        let checked = match (property.value_type, *value) {
            (PropertyType::Bool, _) => Self::Number(in_range(value, 1, false)?),
            (PropertyType::Int { bytes, signed }, _) => {
                Self::Number(in_range(value, bytes * 8, signed)?)
            }
            (PropertyType::Bits { bits, signed }, _) => {
                Self::Number(in_range(value, bits, signed)?)
            }
            (PropertyType::Float, _) => Self::Number(value.to_float()?.to_bits().into()),
            (PropertyType::Double, _) => Self::Number(value.to_double()?.to_bits()),
            (PropertyType::Numbers { element, count }, _) => {
                Self::Bytes(numbers(value, element, count)?)
            }
            (PropertyType::String, Value::Bytes(bytes)) => Self::Bytes(bytes.into()),
            (PropertyType::Wide, Value::Wide(bytes)) if bytes.len() % 2 == 0 => {
                Self::Bytes(bytes.into())
            }
            (PropertyType::Wide, Value::Bytes(bytes)) => {
                let text = str::from_utf8(bytes).map_err(|_| value.is_not("UTF-8"))?;
                let mut wide = Vec::new();
                wide.try_reserve_exact(2 * text.len())?;
                text.encode_utf16().for_each(|unit| wide.extend_from_slice(&unit.to_le_bytes()));
                Self::Bytes(wide.into())
            }
            (PropertyType::String | PropertyType::Wide, _) => return Err(value.is_not("a string")),
            (PropertyType::Enum, Value::Bytes(text)) => {
                match (property.enum_value(text), value.to_integer()) {
                    (Some(number), Ok(_)) => Self::Number(number.into()),
                    (Some(_), Err(_)) => Self::Bytes(text.into()),
                    (None, _) => {
                        let names: Vec<_> =
                            property.options().map(|option| option.0).take(20).collect();
                        return Err(value.is_not(&format!(
                            "an option of {} ({})",
                            property.type_name,
                            names.join(", ")
                        )));
                    }
                }
            }
            (PropertyType::Enum, _) => Self::Number(in_range(value, 32, value.to_integer()? < 0)?),
            (PropertyType::Object, _) => {
                fail!(WrongType, "`{}` holds objects, not values", property.name)
            }
            (PropertyType::Opaque, _) => {
                fail!(Unsupported, "the layout of {} is not known", property.type_name)
            }
        };
        if matches!(&checked, Self::Bytes(bytes) if bytes.len() >= 1 << 31) {
            fail!(Limit, "a string is limited to 2 GiB");
        }
        Ok(checked)
    }

    /// The stated default if it fits; otherwise zero or empty.
    pub fn default_of(property: &'a Property) -> Self {
        let stated = property.default.as_deref().and_then(|text| match property.value_type {
            PropertyType::Enum => {
                property.enum_value(text.as_bytes()).map(|number| Self::Number(number.into()))
            }
            _ => Self::single(property, &Value::Bytes(text.as_bytes())).ok(),
        });
        match property.value_type {
            _ if property.is_list => Self::List(Vec::new()),
            PropertyType::Numbers { element, count } => stated.unwrap_or(Self::Bytes(
                Cow::Borrowed(&[0; 36][..element.size() * usize::from(count)]),
            )),
            PropertyType::String | PropertyType::Wide => {
                stated.unwrap_or(Self::Bytes(Cow::Borrowed(&[])))
            }
            _ => stated.unwrap_or(Self::Number(0)),
        }
    }

    pub fn into_owned(self) -> Checked<'static> {
        match self {
            Self::Number(bits) => Checked::Number(bits),
            Self::Bytes(bytes) => Checked::Bytes(bytes.into_owned().into()),
            Self::List(elements) => {
                Checked::List(elements.into_iter().map(Self::into_owned).collect())
            }
        }
    }

    pub fn put(&self, property: u32, store: &mut Store) -> Slot {
        match self {
            Self::Number(bits) => Slot::number(property, *bits),
            Self::Bytes(bytes) => store.put_bytes(property, bytes),
            Self::List(elements) if elements.is_empty() => Slot::run(property, 0, 0),
            Self::List(elements) => {
                let elements =
                    elements.iter().map(|element| element.put(property, store)).collect();
                store.put_list(property, elements)
            }
        }
    }
}
