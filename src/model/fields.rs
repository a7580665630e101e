//! What an archive format records about an entry or about itself, as text.

use std::str::FromStr;

use super::{Specific, Value};
use crate::error::{Printable, Result, error};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Fields(Vec<(&'static str, Vec<u8>)>);

impl Fields {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn at(&self, index: usize) -> Option<Specific<'_>> {
        self.0
            .get(index)
            .map(|(name, value)| Specific { name: name.as_bytes(), value: Value::Bytes(value) })
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.iter().find(|field| field.0 == name).map(|field| field.1.as_slice())
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |value: &[u8]| {
            let parsed = str::from_utf8(value).ok().and_then(|text| text.parse().ok());
            parsed.ok_or_else(|| error!(OutOfRange, "`{name}` cannot be `{}`", Printable(value)))
        };
        self.get(name).map(parse).transpose()
    }

    /// An empty value removes the field.
    pub fn with(mut self, name: &'static str, value: impl Into<Vec<u8>>) -> Self {
        let value = value.into();
        match self.0.iter().position(|field| field.0 == name) {
            Some(index) if value.is_empty() => drop(self.0.remove(index)),
            Some(index) => self.0[index].1 = value,
            None if value.is_empty() => {}
            None => self.0.push((name, value)),
        }
        self
    }

    /// Only the fields called one of `names`.
    pub fn only(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|field| names.contains(&field.0)).cloned().collect())
    }
}
