//! The value of a specific, and how it reads as a number or as text.

use std::borrow::Cow;
use std::fmt;

use super::typed::Elements;
use crate::error::{Error, Printable, Result, error};

/// The value of a specific. QuArK objects have only `Bytes`, and `Numbers` that are floats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A string of any bytes. Also an enum that is held as text.
    Bytes(&'a [u8]),
    /// A float array, vector, colour, rectangle or the like.
    Numbers(Numbers<'a>),
    /// A string of little-endian 16-bit units, which need not be valid UTF-16.
    Wide(&'a [u8]),
    /// A truth value.
    Bool(bool),
    /// A signed integer.
    Int(i64),
    /// An unsigned integer. Also an enum that is held as a number.
    UInt(u64),
    /// A 32-bit float.
    Float(f32),
    /// A 64-bit float.
    Double(f64),
    /// A list of values of one type.
    List(List<'a>),
    /// A property that the type list does not have, as it was on the wire.
    Raw {
        /// The bits, low first.
        bytes: &'a [u8],
        /// How many of them count.
        bits: u32,
    },
}

/// The type of the elements of [`Numbers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// A 32-bit float.
    F32,
    /// A signed 32-bit integer.
    I32,
    /// An unsigned 32-bit integer.
    U32,
    /// A byte.
    U8,
}

impl Number {
    /// The size of one, in bytes.
    #[inline]
    pub fn size(self) -> usize {
        if self == Self::U8 { 1 } else { 4 }
    }
}

/// A packed run of little-endian numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers<'a> {
    /// The type of each.
    pub element: Number,
    /// The numbers. In a QuArK file the length need not be a multiple of 4.
    pub bytes: &'a [u8],
}

impl<'a> Numbers<'a> {
    #[inline]
    pub(crate) fn from_float_bytes(bytes: &'a [u8]) -> Self {
        Self { element: Number::F32, bytes }
    }

    /// The numbers, unless there are bytes left over.
    pub fn values(self) -> Option<impl ExactSizeIterator<Item = Value<'a>> + use<'a>> {
        let value = move |bytes: &[u8]| match (self.element, bytes.first_chunk()) {
            (Number::F32, Some(&bytes)) => Value::Float(f32::from_le_bytes(bytes)),
            (Number::I32, Some(&bytes)) => Value::Int(i32::from_le_bytes(bytes).into()),
            (_, Some(&bytes)) => Value::UInt(u32::from_le_bytes(bytes).into()),
            (_, None) => Value::UInt(bytes[0].into()),
        };
        let chunks = self.bytes.chunks_exact(self.element.size());
        chunks.remainder().is_empty().then(|| chunks.map(value))
    }
}

/// The elements of a property that is a list of values.
#[derive(Clone, Copy)]
pub struct List<'a>(pub(super) Elements<'a>);

impl<'a> List<'a> {
    /// The number of elements.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        self.0.get(index)
    }

    /// The elements in order.
    pub fn iter(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let list = *self;
        (0..list.len()).filter_map(move |index| list.get(index))
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

// Slices of numbers are passed to files, and to C, as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"), "qkcore needs a little-endian target");

macro_rules! value_from {
    ($($type:ty => |$given:ident| $value:expr,)*) => {$(
        impl<'a> From<$type> for Value<'a> {
            fn from($given: $type) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    &'a [u8] => |bytes| Self::Bytes(bytes),
    &'a str => |text| Self::Bytes(text.as_bytes()),
    &'a String => |text| Self::Bytes(text.as_bytes()),
    &'a Vec<u8> => |bytes| Self::Bytes(bytes),
    &'a [f32] => |floats| Self::Numbers(Numbers::from_float_bytes(bytemuck::cast_slice(floats))),
    bool => |truth| Self::Bool(truth),
    i32 => |number| Self::Int(number.into()),
    i64 => |number| Self::Int(number),
    u32 => |number| Self::UInt(number.into()),
    u64 => |number| Self::UInt(number),
    f32 => |number| Self::Float(number),
    f64 => |number| Self::Double(number),
}

impl<'a, const N: usize> From<&'a [u8; N]> for Value<'a> {
    fn from(bytes: &'a [u8; N]) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a, const N: usize> From<&'a [f32; N]> for Value<'a> {
    fn from(floats: &'a [f32; N]) -> Self {
        floats.as_slice().into()
    }
}

/// Most coordinates are whole, and those print several times faster as integers.
#[inline]
pub(crate) fn as_small_integer(float: f32) -> Option<i32> {
    Some(float as i32)
        .filter(|&whole| float.abs() < 1e7 && (whole as f32).to_bits() == float.to_bits())
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl<'a> Value<'a> {
    /// The bytes of a string, of packed numbers or of a raw property, as they are held.
    #[inline]
    pub fn bytes(&self) -> Option<&'a [u8]> {
        match *self {
            Self::Bytes(bytes)
            | Self::Wide(bytes)
            | Self::Raw { bytes, .. }
            | Self::Numbers(Numbers { bytes, .. }) => Some(bytes),
            _ => None,
        }
    }

    /// As text: a string as it is, a wide string as UTF-8, numbers in their shortest exact
    /// spelling with a space between them, a list with a line for each element, other bits in hex.
    pub fn to_text(&self) -> Cow<'a, [u8]> {
        let join = |values: &mut dyn Iterator<Item = Value>, between: u8| {
            values.map(|value| value.to_text().into_owned()).collect::<Vec<_>>().join(&between)
        };
        let hex = |bytes: &[u8]| hex::encode(bytes).into_bytes();
        Cow::Owned(match *self {
            Self::Bytes(bytes) => return Cow::Borrowed(bytes),
            Self::Wide(bytes) => {
                String::from_utf16_lossy(&bytemuck::pod_collect_to_vec(bytes)).into()
            }
            Self::Numbers(numbers) => {
                numbers.values().map_or_else(|| hex(numbers.bytes), |mut all| join(&mut all, b' '))
            }
            Self::Bool(truth) => truth.to_string().into(),
            Self::Int(number) => number.to_string().into(),
            Self::UInt(number) => number.to_string().into(),
            Self::Float(number) => number.to_string().into(),
            Self::Double(number) => number.to_string().into(),
            Self::List(list) => join(&mut list.iter(), b'\n'),
            Self::Raw { bytes, .. } => hex(bytes),
        })
    }

    /// As a whole number, from any value that is exactly one. Text is read whatever the locale.
    pub fn to_integer(&self) -> Result<i128> {
        let number = match *self {
            Self::Bool(truth) => Some(truth.into()),
            Self::Int(number) => Some(number.into()),
            Self::UInt(number) => Some(number.into()),
            Self::Bytes(b"true") => Some(1),
            Self::Bytes(b"false") => Some(0),
            Self::Bytes(text) => {
                str::from_utf8(text.trim_ascii()).ok().and_then(|text| text.parse().ok())
            }
            _ => None,
        };
        // Beyond 2^53 a float no longer says which integer is meant.
        let whole = |real: &f64| real.fract() == 0.0 && real.abs() <= (1u64 << 53) as f64;
        let from_real = || self.to_double().ok().filter(whole).map(|real| real as i128);
        number.or_else(from_real).ok_or_else(|| self.is_not("a whole number"))
    }

    /// As one real number.
    pub fn to_double(&self) -> Result<f64> {
        let number = match *self {
            Self::Bool(truth) => Some(u8::from(truth).into()),
            Self::Int(number) => Some(number as f64),
            Self::UInt(number) => Some(number as f64),
            Self::Float(number) => Some(number.into()),
            Self::Double(number) => Some(number),
            Self::Bytes(text) => fast_float2::parse(text.trim_ascii()).ok(),
            Self::Numbers(numbers) => numbers
                .values()
                .filter(|all| all.len() == 1)
                .and_then(|mut all| all.next()?.to_double().ok()),
            _ => None,
        };
        number.ok_or_else(|| self.is_not("a number"))
    }

    /// As one 32-bit float, rounded to the nearest. Overflow is an error.
    pub fn to_float(&self) -> Result<f32> {
        let float = match *self {
            Self::Float(number) => return Ok(number),
            // Through a double, text would be rounded twice.
            Self::Bytes(text) if let Ok(float) = fast_float2::parse(text.trim_ascii()) => float,
            _ => self.to_double()? as f32,
        };
        if float.is_infinite()
            && let Some(exact) = Some(self.to_double()?).filter(|exact| exact.is_finite())
        {
            return Err(error!(OutOfRange, "{exact:e} is too large for a 32-bit float"));
        }
        Ok(float)
    }

    /// As any number of floats: from packed numbers, one number, or text such as `-576 0 3224`.
    pub fn to_floats(&self) -> Result<Vec<f32>> {
        self.components()?.iter().map(Value::to_float).collect()
    }

    /// The single numbers, or words, that this is made of.
    pub(crate) fn components(&self) -> Result<Vec<Value<'a>>> {
        Ok(match *self {
            Self::Bytes(text) => words(text).map(Value::Bytes).collect(),
            Self::Numbers(numbers) => {
                numbers.values().ok_or_else(|| self.is_not("a whole number of floats"))?.collect()
            }
            Self::List(list) => list.iter().collect(),
            single => vec![single],
        })
    }

    pub(crate) fn is_not(&self, wanted: &str) -> Error {
        let text = self.to_text();
        let (shown, rest) = text.split_at(text.len().min(60));
        error!(
            WrongType,
            "`{}{}` is not {wanted}",
            Printable(shown),
            if rest.is_empty() { "" } else { "..." }
        )
    }
}
