//! Reads the JSON of QuArK objects. Maps are large, so all levels are parsed in one pass.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::raw::{Members, Raw};
use crate::error::{Error, Result, fail};
use crate::formats::text_files::Text;
use crate::model::{Open, SpecificName, TreeBuilder, Value, check_depth};
use crate::services::CodePage;

type Specifics<'a> = Vec<(&'a RawValue, &'a RawValue)>;

/// An object, a link or an include. Its keys may come in any order.
#[derive(Default)]
struct Child<'a> {
    name: Option<&'a RawValue>,
    link: Option<&'a RawValue>,
    include: Option<&'a RawValue>,
    after: Option<usize>,
    specifics: Option<Specifics<'a>>,
    children: Option<Vec<Child<'a>>>,
}

/// Parses a list of children that are at `depth`.
#[derive(Clone, Copy)]
struct Level<'a> {
    depth: usize,
    /// A refusal that is not about the JSON, which a parser's error could not tell apart.
    refusal: &'a Cell<Option<Error>>,
}

/// Parses one of those children.
struct One<'a>(Level<'a>);

impl<'de> DeserializeSeed<'de> for Level<'_> {
    type Value = Vec<Child<'de>>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Level<'_> {
    type Value = Vec<Child<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of children")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        std::iter::from_fn(|| list.next_element_seed(One(self)).transpose()).collect()
    }
}

impl<'de> DeserializeSeed<'de> for One<'_> {
    type Value = Child<'de>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for One<'_> {
    type Value = Child<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object, a link or an include")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let (mut child, Level { depth, refusal }) = (Child::default(), self.0);
        while let Some(Text(key)) = map.next_key()? {
            let is_stray = match &*key {
                "name" => child.name.replace(map.next_value()?).is_some(),
                "link" => child.link.replace(map.next_value()?).is_some(),
                "include" => child.include.replace(map.next_value()?).is_some(),
                "after" => child.after.replace(map.next_value()?).is_some(),
                "specifics" => child.specifics.replace(map.next_value()?).is_some(),
                "children" => {
                    check_depth(depth).map_err(|limit| {
                        refusal.set(Some(limit));
                        M::Error::custom("too deep")
                    })?;
                    let below = map.next_value_seed(Level { depth: depth + 1, refusal })?;
                    child.children.replace(below).is_some()
                }
                _ => true,
            };
            if is_stray {
                return Err(M::Error::custom(super::raw::stray_key(&key)));
            }
        }
        let has_contents = child.specifics.is_some() || child.children.is_some();
        match (child.name, child.link, child.include, child.after, has_contents) {
            (Some(_), None, None, None, _)
            | (None, Some(_), None, None, false)
            | (None, None, Some(_), _, false) => Ok(child),
            _ => Err(M::Error::custom(
                "a child has a `name` and its contents, a `link` alone, or an `include` and its `after`",
            )),
        }
    }
}

/// Makes the `specifics` and `children` among `members` the builder's one body.
pub(super) fn root(
    builder: &mut TreeBuilder,
    members: &Members,
    page: CodePage,
    depth: usize,
) -> Result<()> {
    let root = Child {
        specifics: members.parse("specifics")?,
        children: members.get("children").map(|json| children(json, depth + 1)).transpose()?,
        ..Child::default()
    };
    let open = builder.open_body(0, 0);
    Reader { builder, document: members.of, page, floats: Vec::new() }.object(open, &root, depth)
}

fn children(json: Raw<'_>, depth: usize) -> Result<Vec<Child<'_>>> {
    let (refusal, mut parser) = (Cell::new(None), serde_json::Deserializer::from_str(json.text));
    // Our own limit is checked instead.
    parser.disable_recursion_limit();
    let parsed = Level { depth, refusal: &refusal }.deserialize(&mut parser);
    parsed.map_err(|error| refusal.take().unwrap_or_else(|| json.damage(&error)))
}

struct Reader<'a, 'b, 'c> {
    builder: &'b mut TreeBuilder<'c>,
    document: Raw<'a>,
    page: CodePage,
    /// Room for one float array.
    floats: Vec<u8>,
}

impl<'a> Reader<'a, '_, '_> {
    fn bytes(&self, json: &'a RawValue) -> Result<Cow<'a, [u8]>> {
        self.document.part(json).bytes(self.page)
    }

    fn object(&mut self, open: Open, object: &Child<'a>, depth: usize) -> Result<()> {
        check_depth(depth)?;
        let (specifics, mut written) = (object.specifics.as_deref().unwrap_or_default(), 0);
        let mut specifics_up_to = |reader: &mut Self, count: usize| {
            let due = specifics.get(written..count.min(specifics.len())).unwrap_or_default();
            written += due.len();
            due.iter().try_for_each(|&(name, value)| {
                reader
                    .specific(name, value)
                    .map_err(|error| reader.document.part(name).locate(error))
            })
        };
        for child in object.children.iter().flatten() {
            self.builder.make_room()?;
            if let Some(name) = child.include {
                specifics_up_to(self, child.after.unwrap_or(usize::MAX))?;
                self.builder.include(&self.bytes(name)?, &open);
            } else if let Some(name) = child.link {
                self.builder.link(&self.bytes(name)?);
            } else if let Some(name) = child.name {
                let open = self.builder.open(&self.bytes(name)?, 0);
                self.object(open, child, depth + 1)?;
            }
        }
        specifics_up_to(self, usize::MAX)?;
        self.builder.close(open, 0);
        Ok(())
    }

    fn specific(&mut self, name: &'a RawValue, value: &'a RawValue) -> Result<()> {
        let (name, is_floats) = (self.bytes(name)?, value.get().starts_with('['));
        let name = SpecificName::new(&name, is_floats);
        if name.floats != is_floats || is_floats && name.as_given().is_empty() {
            fail!(
                DoesNotFit,
                "a text specific's name must start with ASCII, and a float array must have one"
            );
        }
        self.builder.make_room()?;
        if !is_floats {
            self.builder.specific(name, &self.bytes(value)?);
            return Ok(());
        }
        self.floats.clear();
        for json in self.document.part(value).elements()? {
            match json.hex()? {
                Some(bytes) => self.floats.extend(bytes),
                None => self.floats.extend(Value::from(json.text).to_float()?.to_le_bytes()),
            }
        }
        self.builder.specific(name, &self.floats);
        Ok(())
    }
}
