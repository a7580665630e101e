//! A DML record: a message's fields, by name.

use std::sync::Arc;

use super::{Frame, MessageType};
use crate::error::{Result, error, fail};
use crate::model::Value;
use crate::model::typed::{Checked, Property, PropertyType};

/// A message with a value in each field.
#[derive(Clone, Debug)]
pub struct Message {
    definition: Arc<MessageType>,
    values: Vec<Checked<'static>>,
}

/// The size of a number, or of a string's unit.
fn width(field: &Property) -> usize {
    match field.value_type {
        PropertyType::Int { bytes, .. } => bytes.into(),
        PropertyType::Double => 8,
        PropertyType::Float => 4,
        PropertyType::Wide => 2,
        _ => 1,
    }
}

impl Message {
    pub(super) fn new(definition: Arc<MessageType>, values: Vec<Checked<'static>>) -> Self {
        Self { definition, values }
    }

    pub(super) fn parse(definition: Arc<MessageType>, record: &[u8]) -> Result<Self> {
        let (mut rest, mut values) = (record, Vec::with_capacity(definition.fields.len()));
        let advice = "load the XML of the game revision that sent it";
        for field in &definition.fields {
            let offset = (record.len() - rest.len()) as u64;
            let truncated = || {
                error!(Corrupt, "truncated: the record ends inside this field; {advice}")
                    .at_offset(offset)
                    .under(field.name())
                    .under(&definition.name)
            };
            let mut take = |len: usize| rest.split_off(..len).ok_or_else(truncated);
            let number = |bytes: &[u8]| {
                bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
            };
            values.push(match field.value_type {
                PropertyType::String | PropertyType::Wide => {
                    let units = number(take(2)?) as usize;
                    Checked::Bytes(take(units * width(field))?.to_vec().into())
                }
                _ => Checked::Number(number(take(width(field))?)),
            });
        }
        if !rest.is_empty() {
            return Err(error!(
                Corrupt,
                "{} trailing bytes follow the last field; {advice}",
                rest.len()
            )
            .under(&definition.name));
        }
        Ok(Self { definition, values })
    }

    /// Its name, numbers and fields.
    pub fn definition(&self) -> &Arc<MessageType> {
        &self.definition
    }

    fn position(&self, field: &str) -> Option<usize> {
        self.definition.fields.iter().position(|own| own.name() == field)
    }

    /// The value of the field at `index` of the definition.
    pub fn value(&self, index: usize) -> Option<Value<'_>> {
        Some(self.values.get(index)?.value(self.definition.fields[index].value_type))
    }

    /// The value of a field. A serialized object is the bytes of a `STR`.
    pub fn get(&self, field: &str) -> Option<Value<'_>> {
        self.value(self.position(field)?)
    }

    /// Sets a field, checking the value against its type and range.
    pub fn set<'v>(&mut self, field: &str, value: impl Into<Value<'v>>) -> Result<()> {
        let checked = self
            .position(field)
            .ok_or_else(|| error!(NotFound, "there is no such field"))
            .and_then(|index| {
                Ok((
                    index,
                    Checked::single(&self.definition.fields[index], &value.into())?.into_owned(),
                ))
            });
        let (index, checked) =
            checked.map_err(|error| error.under(field).under(&self.definition.name))?;
        self.values[index] = checked;
        Ok(())
    }

    /// The record: its fields in order, with nothing between them.
    pub fn record(&self) -> Result<Vec<u8>> {
        let most =
            |value: &Checked| if let Checked::Bytes(bytes) = value { 2 + bytes.len() } else { 8 };
        let mut record = Vec::with_capacity(self.values.iter().map(most).sum());
        for (field, value) in self.definition.fields.iter().zip(&self.values) {
            match value {
                Checked::Bytes(bytes) => {
                    let Ok(units) = u16::try_from(bytes.len() / width(field)) else {
                        fail!(
                            DoesNotFit,
                            "{} of {} has {} bytes, too many for its 16-bit length",
                            field.name(),
                            self.definition.name,
                            bytes.len()
                        );
                    };
                    record.extend_from_slice(&units.to_le_bytes());
                    record.extend_from_slice(bytes);
                }
                Checked::Number(bits) => {
                    record.extend_from_slice(&bits.to_le_bytes()[..width(field)])
                }
                Checked::List(_) => unreachable!("no field is a list"),
            }
        }
        Ok(record)
    }

    /// Appends it to `output` as one frame.
    pub fn write_frame(&self, output: &mut Vec<u8>) -> Result<()> {
        let MessageType { service, number, ref name, .. } = *self.definition;
        Frame::Data { service, number, record: &self.record()? }
            .write(output)
            .map_err(|error| error.under(name))
    }
}
