//! Reads wiztype's JSON, versions 1 and 2.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::Result;
use crate::formats::text_files::{Text, json_error, utf8};
use crate::model::typed::{ClassRecord, Property, PropertyType, TypeList, enum_number};

impl TypeList {
    /// Reads a type list as wiztype dumps it, in version 1 or 2.
    pub fn from_json(json: &[u8]) -> Result<Self> {
        let text = utf8(json);
        let (mut reader, mut json) = (Reader::default(), serde_json::Deserializer::from_str(&text));
        let read = Part { reader: &mut reader, level: Level::File }
            .deserialize(&mut json)
            .and_then(|()| json.end());
        read.map_err(|error| {
            json_error(&error).with_advice("a type list is the JSON that wiztype dumps")
        })?;
        Ok(Self::new(reader.classes, reader.properties))
    }
}

#[derive(Default)]
struct Reader<'de> {
    classes: Vec<ClassRecord>,
    properties: Vec<Property>,
    /// Most properties are inherited, and repeat to the letter. Each is parsed once, to its `id`
    /// and its index.
    seen: foldhash::HashMap<(Cow<'de, str>, &'de str), (i64, u32)>,
    /// Those of the class being read.
    own: Vec<(i64, u32)>,
}

/// One JSON object of the file.
struct Part<'a, 'de> {
    reader: &'a mut Reader<'de>,
    level: Level<'de>,
}

enum Level<'de> {
    File,
    Classes,
    /// With its key, which is its name in version 1.
    Class(Cow<'de, str>),
    Properties,
}

#[derive(Deserialize)]
struct PropertyJson<'a> {
    #[serde(rename = "type", borrow)]
    type_name: Cow<'a, str>,
    id: i64,
    flags: u32,
    hash: u32,
    dynamic: Option<bool>,
    #[serde(borrow)]
    container: Option<Text<'a>>,
    enum_options: Option<serde_json::Map<String, serde_json::Value>>,
}

impl PropertyJson<'_> {
    fn named(self, name: &str) -> Property {
        let (mut options, mut default) = (Vec::new(), None);
        for (name, value) in self.enum_options.unwrap_or_default() {
            let text =
                if let serde_json::Value::String(text) = value { text } else { value.to_string() };
            match &*name {
                "__DEFAULT" => default = Some(text.into()),
                "__BASECLASS" => {}
                _ => options.extend(enum_number(&text).map(|number| (name.into(), number))),
            }
        }
        Property {
            name: name.into(),
            value_type: PropertyType::of(&self.type_name, self.flags),
            type_name: self.type_name.into(),
            hash: self.hash,
            flags: self.flags,
            is_list: self
                .dynamic
                .unwrap_or(self.container.is_some_and(|container| container.0 != "Static")),
            options,
            default,
        }
    }
}

impl<'de> Reader<'de> {
    fn descend<M: MapAccess<'de>>(
        &mut self,
        map: &mut M,
        level: Level<'de>,
    ) -> Result<(), M::Error> {
        map.next_value_seed(Part { reader: self, level })
    }

    fn class<M: MapAccess<'de>>(&mut self, mut map: M, mut name: Cow<str>) -> Result<(), M::Error> {
        let (mut hash, mut bases) = (None, Vec::new());
        while let Some(Text(key)) = map.next_key()? {
            match &*key {
                "name" => name = map.next_value::<Text>()?.0.into_owned().into(),
                "hash" => hash = Some(map.next_value()?),
                "bases" => bases = map.next_value()?,
                "properties" => self.descend(&mut map, Level::Properties)?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        let hash =
            hash.ok_or_else(|| M::Error::custom(format_args!("class `{name}` has no `hash`")))?;
        self.own.sort_by_key(|property| property.0);
        let properties = self.own.drain(..).map(|property| property.1).collect();
        self.classes.push(ClassRecord { name: name.into(), hash, bases, properties });
        Ok(())
    }

    fn property(&mut self, name: Cow<'de, str>, json: &'de RawValue) -> Result<(), String> {
        let known = match self.seen.entry((name, json.get())) {
            Entry::Occupied(seen) => *seen.get(),
            Entry::Vacant(new) => {
                let name = &new.key().0;
                let parsed: PropertyJson = serde_json::from_str(json.get()).map_err(|error| {
                    format!("property `{name}`: {}", json_error(&error).cause())
                })?;
                let known = (parsed.id, self.properties.len() as u32);
                self.properties.push(parsed.named(name));
                *new.insert(known)
            }
        };
        self.own.push(known);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Part<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.level {
            Level::File | Level::Classes => "an object of classes",
            Level::Class(_) => "a class",
            Level::Properties => "an object of properties",
        })
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        if let Level::Class(key) = self.level {
            return self.reader.class(map, key);
        }
        let (mut has_version, mut has_classes) = (false, false);
        while let Some(Text(key)) = map.next_key()? {
            match (&self.level, &*key) {
                (Level::Properties, _) => {
                    self.reader.property(key, map.next_value()?).map_err(M::Error::custom)?
                }
                (Level::File, "version") => match map.next_value()? {
                    1..=2u32 => has_version = true,
                    other => {
                        return Err(M::Error::custom(format_args!(
                            "type list version {other} is not known"
                        )));
                    }
                },
                (Level::File, "classes") => {
                    (has_version, has_classes) = (true, true);
                    self.reader.descend(&mut map, Level::Classes)?;
                }
                (Level::File, _) if has_version => drop(map.next_value::<IgnoredAny>()?),
                _ => self.reader.descend(&mut map, Level::Class(key))?,
            }
        }
        if has_version && !has_classes { Err(M::Error::missing_field("classes")) } else { Ok(()) }
    }
}
