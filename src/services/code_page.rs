//! QuArK's bytes as Unicode, for callers who ask. Nothing else in the library recodes.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::archive::Object;
use crate::error::{Error, Result, error};
use crate::model::Value;

/// The encoding of the names and values in a QuArK file. The default is Windows-1252.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage(&'static Encoding);

impl Default for CodePage {
    fn default() -> Self {
        Self(encoding_rs::WINDOWS_1252)
    }
}

impl std::str::FromStr for CodePage {
    type Err = Error;

    /// Takes a number such as `1251`, or a label such as `utf-8`.
    fn from_str(name: &str) -> Result<Self> {
        let encoding = name
            .parse()
            .map_or_else(|_| Encoding::for_label(name.as_bytes()), codepage::to_encoding);
        let usable = encoding.filter(|encoding| encoding.is_ascii_compatible());
        usable.map(Self).ok_or_else(|| {
            error!(Unsupported, "`{name}` is not a code page that QuArK text can be in")
        })
    }
}

impl CodePage {
    /// UTF-8, which is also what everything but QuArK's objects is taken to be in.
    pub const UTF8: Self = Self(encoding_rs::UTF_8);

    /// Its standard label, such as `windows-1252`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The text of `bytes`, if encoding it again gives the same bytes.
    pub fn decode(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        let text = self.0.decode_without_bom_handling_and_without_replacement(bytes)?;
        (matches!(text, Cow::Borrowed(_))
            || self.0.is_single_byte()
            || self.0.encode(&text).0 == bytes)
            .then_some(text)
    }

    /// The bytes of `text`. A character that the code page lacks is an error.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>> {
        match self.0.encode(text) {
            (bytes, _, false) => Ok(bytes),
            _ => Err(error!(
                DoesNotFit,
                "`{text}` has a character that {} lacks: choose another code page",
                self.name()
            )),
        }
    }

    /// What a loaded object's specifics and its children's names are in: this code page for QuArK
    /// objects, unless their file has a byte-order mark, and UTF-8 for all others.
    pub fn within(self, object: &Object) -> Self {
        if object.holds_quark() && !object.has_byte_order_mark() { self } else { Self::UTF8 }
    }

    /// A value as UTF-8. Bytes that are not text in this code page stay as they are.
    pub fn value_text(self, value: &Value) -> Vec<u8> {
        let text = value.to_text();
        let decoded = matches!(value, Value::Bytes(_)).then(|| self.decode(&text)).flatten();
        decoded.map_or_else(|| text.to_vec(), |decoded| decoded.as_bytes().into())
    }

    /// A part of a path as text that [`Self::find`] takes back, and that cannot drive a terminal.
    pub fn segment_text(self, segment: &[u8]) -> String {
        match self.decode(segment).filter(|text| !text.contains(char::is_control)) {
            Some(text) => text.into_owned(),
            None => {
                percent_encoding::percent_encode(segment, percent_encoding::CONTROLS).to_string()
            }
        }
    }

    /// An object's children, each with its part of a path as text.
    pub fn children(self, parent: &Object) -> Result<Vec<(String, Object)>> {
        let (children, page) = (parent.children_with_segments()?, self.within(parent));
        Ok(children
            .into_iter()
            .map(|(segment, child)| (page.segment_text(&segment), child))
            .collect())
    }

    /// The name that a part of a path spells, without its `[n]`.
    pub fn name_in_path(self, segment: &str) -> Result<Vec<u8>> {
        Ok(crate::archive::unescape_name(&self.encode(segment)?).0.into_owned())
    }

    /// Follows a path as far as it exists. Returns the last object on it, and the names that remain.
    pub fn follow(self, start: &Object, path: &str) -> Result<(Object, Vec<Vec<u8>>)> {
        let (mut at, mut segments) =
            (start.clone(), path.split('/').filter(|segment| !segment.is_empty()).peekable());
        while let Some(segment) = segments.peek() {
            at.load()?;
            let page = self.within(&at);
            match at.find(at.here(|| page.encode(segment))?)? {
                Some(next) => (at, _) = (next, segments.next()),
                None => {
                    return segments
                        .map(|segment| page.name_in_path(segment))
                        .collect::<Result<_>>()
                        .map(|names| (at, names));
                }
            }
        }
        Ok((at, Vec::new()))
    }

    /// As [`Object::at`], for a path that is Unicode text.
    pub fn find(self, start: &Object, path: &str) -> Result<Object> {
        if path.is_ascii() {
            return start.at(path);
        }
        path.split('/').try_fold(start.clone(), |parent, segment| {
            parent.load()?;
            parent.at(parent.here(|| self.within(&parent).encode(segment))?)
        })
    }
}
