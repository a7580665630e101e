//! Reads JSON one level at a time, which keeps order and duplicates.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, Position, Result, error};
use crate::formats::text_files::{Text, json_error_after};
use crate::services::CodePage;

/// A value that has not been looked into, and the document that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Raw<'a> {
    pub text: &'a str,
    document: &'a str,
}

struct Pairs<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Pairs<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pairs<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}

pub(super) fn stray_key(key: &str) -> String {
    format!("the key `{key}` does not belong here, or is repeated")
}

pub(super) struct Members<'a> {
    pub all: Vec<(Cow<'a, str>, Raw<'a>)>,
    pub of: Raw<'a>,
}

impl<'a> Members<'a> {
    pub fn get(&self, key: &str) -> Option<Raw<'a>> {
        self.all.iter().find(|member| member.0 == key).map(|member| member.1)
    }

    pub fn require(&self, key: &str) -> Result<Raw<'a>> {
        self.get(key).ok_or_else(|| self.of.locate(error!(Corrupt, "`{key}` is missing")))
    }

    pub fn parse<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Raw::parse).transpose()
    }

    /// A misspelt key would otherwise lose what it holds.
    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        let is_stray = |(index, member): &(usize, &(Cow<str>, Raw))| {
            !keys.contains(&&*member.0)
                || self.all[..*index].iter().any(|earlier| earlier.0 == member.0)
        };
        let stray = self.all.iter().enumerate().find(is_stray);
        stray.map_or(Ok(()), |(_, (key, value))| {
            Err(value.locate(error!(Corrupt, "{}", stray_key(key))))
        })
    }
}

impl<'a> Raw<'a> {
    pub fn document(document: &'a str) -> Self {
        Self { text: document.trim_ascii(), document }
    }

    pub fn part(self, part: &'a RawValue) -> Self {
        Self { text: part.get(), ..self }
    }

    fn before(self) -> &'a [u8] {
        &self.document.as_bytes()[..self.text.as_ptr().addr() - self.document.as_ptr().addr()]
    }

    /// An error that says where already costs no count of lines.
    pub fn locate(self, error: Error) -> Error {
        let line = || 1 + memchr::memchr_iter(b'\n', self.before()).count() as u64;
        if error.position().is_some() { error } else { error.at(Position::Line(line())) }
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T> {
        serde_json::from_str(self.text).map_err(|error| self.damage(&error))
    }

    /// For an error of a parser that was given this value alone.
    pub fn damage(self, error: &serde_json::Error) -> Error {
        json_error_after(self.before(), error)
    }

    pub fn members(self) -> Result<Members<'a>> {
        let all = self
            .parse::<Pairs>()?
            .0
            .into_iter()
            .map(|(key, value)| (key, self.part(value)))
            .collect();
        Ok(Members { all, of: self })
    }

    pub fn elements(self) -> Result<Vec<Self>> {
        Ok(self.parse::<Vec<&RawValue>>()?.into_iter().map(|element| self.part(element)).collect())
    }

    pub fn string(self) -> Result<Cow<'a, str>> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            _ => self.parse::<Text>().map(|text| text.0),
        }
    }

    /// A string of hex digits.
    pub fn hex_digits(self) -> Result<Vec<u8>> {
        hex::decode(&*self.string()?)
            .map_err(|cause| self.locate(error!(Corrupt, "not hex: {cause}")))
    }

    /// The bytes of `{"$hex": …}`, if this is an object.
    pub fn hex(self) -> Result<Option<Vec<u8>>> {
        self.text
            .starts_with('{')
            .then(|| self.members()?.require("$hex")?.hex_digits())
            .transpose()
    }

    /// A string in `page`, or `$hex`.
    pub fn bytes(self, page: CodePage) -> Result<Cow<'a, [u8]>> {
        if let Some(bytes) = self.hex()? {
            return Ok(bytes.into());
        }
        let encoded = match self.string()? {
            Cow::Borrowed(text) => page.encode(text),
            Cow::Owned(text) => page.encode(&text).map(|bytes| bytes.into_owned().into()),
        };
        encoded.map_err(|error| self.locate(error))
    }

    pub fn check_version(self) -> Result<()> {
        match self.parse()? {
            super::VERSION => Ok(()),
            other => Err(self.locate(error!(
                Unsupported,
                "this JSON is of version {other}, which needs a newer qkcore"
            ))),
        }
    }
}
