//! Reads the JSON of an instance of a property class.

use super::raw::{Members, Raw};
use crate::archive::{Context, Object};
use crate::error::{Result, error, fail};
use crate::formats::text_files::utf8;
use crate::model::typed::{
    Checked, CoreHeader, Identity, Property, PropertyType, Selector, TypeList, TypedBuilder, Wire,
};
use crate::model::{Kind, Number, Value, check_depth};
use crate::services::CodePage;

/// Reads an instance. [`Object::wire`] then gives the settings in its `$wire`, or else `wire`.
pub fn parse_instance(context: &Context, json: &[u8], wire: Wire) -> Result<Object> {
    instance(context, Raw::document(&utf8(json)), wire)
}

pub(super) fn instance(context: &Context, json: Raw, wire: Wire) -> Result<Object> {
    let wire = json.members()?.get("$wire").map_or(Ok(wire), stated_wire)?.completed();
    let types = context.types();
    let mut reader = Reader { types: &types, wire, builder: TypedBuilder::default() };
    reader.object(json, 1)?;
    Ok(context.adopt(reader.builder.finish(types.clone(), Some(wire))))
}

fn stated_wire(json: Raw) -> Result<Wire> {
    let members = json.members()?;
    members.require("version")?.check_version()?;
    members.allow_only(&[
        "version",
        "mode",
        "flags",
        "mask",
        "bind",
        "envelope",
        "stored_envelope",
        "skip_deprecated",
    ])?;
    let mode = match &*members.require("mode")?.string()? {
        "deep" => Wire::DEEP,
        "shallow" => Wire::SHALLOW,
        "core" => Wire::CORE,
        other => {
            return Err(json.locate(error!(
                Corrupt,
                "the mode is `deep`, `shallow` or `core`, not `{other}`"
            )));
        }
    };
    let is_set = |key| members.parse(key).map(Option::unwrap_or_default);
    Ok(Wire {
        flags: members.parse("flags")?.unwrap_or(mode.flags),
        mask: members.parse("mask")?.unwrap_or(mode.mask),
        bind: is_set("bind")?,
        envelope: is_set("envelope")?,
        stored_envelope: is_set("stored_envelope")?,
        skip_deprecated: is_set("skip_deprecated")?,
        ..mode
    })
}

struct Reader<'a> {
    types: &'a TypeList,
    wire: Wire,
    builder: TypedBuilder,
}

impl Reader<'_> {
    fn identity(&self, members: &Members) -> Result<Identity> {
        let class = members
            .get("$class")
            .map(|name| self.types.require(&name.string()?).map_err(|error| name.locate(error)))
            .transpose()?;
        let header = match (
            members.parse("$core")?,
            members.parse("$hash")?.or(class.map(|class| class.hash())),
        ) {
            (Some((core_id, namespace_id, template_id)), _) if class.is_some() => {
                CoreHeader { core_id, namespace_id, template_id }
            }
            (None, Some(hash)) => CoreHeader { template_id: hash, ..CoreHeader::default() },
            _ => CoreHeader::default(),
        };
        if header == CoreHeader::default() {
            fail!(
                Corrupt,
                "an object needs a `$class` or a `$hash`, and a header that is not all zeros"
            );
        }
        let class =
            class.or_else(|| self.types.class_by_hash(header.template_id)).map(|class| class.index);
        let is_deep =
            !self.wire.shallow || members.all.iter().any(|member| member.0.starts_with('#'));
        Ok(Identity { class, header, deep_mask: is_deep.then_some(self.wire.mask) })
    }

    fn object(&mut self, json: Raw, depth: usize) -> Result<()> {
        check_depth(depth)?;
        self.builder.make_room()?;
        if json.text == "null" {
            self.builder.leaf(Kind::Null, Identity::default());
            return Ok(());
        }
        let members = json.members()?;
        let identity = self.identity(&members).map_err(|error| json.locate(error))?;
        let open = self.builder.open(Kind::Instance, identity);
        for (key, value) in members
            .all
            .iter()
            .filter(|member| !matches!(&*member.0, "$wire" | "$class" | "$core" | "$hash"))
        {
            self.property(identity, key, *value, depth)
                .map_err(|error| value.locate(error).under(key))?;
        }
        self.builder.close(open);
        Ok(())
    }

    fn property(&mut self, owner: Identity, key: &str, json: Raw, depth: usize) -> Result<()> {
        if let Some(hash) = key.strip_prefix('#').and_then(|digits| digits.parse().ok()) {
            return self.raw(hash, json);
        }
        let class = owner.class.and_then(|class| self.types.class_at(class as usize));
        let Some(index) = class.and_then(|class| class.find(Selector::from(key))) else {
            return Err(error!(UnknownType, "the class has no such property")
                .with_advice(self.types.advice()));
        };
        let property = &self.types.properties[index as usize];
        if property.value_type != PropertyType::Object {
            let checked = match property.is_list {
                true => Checked::List(
                    json.elements()?
                        .into_iter()
                        .map(|element| value(property, element))
                        .collect::<Result<_>>()?,
                ),
                false => value(property, json)?,
            };
            let slot = checked.put(index, &mut self.builder.store);
            self.builder.slot(slot);
            return Ok(());
        }
        self.builder.child_slot(index);
        if !property.is_list {
            return self.object(json, depth + 1);
        }
        let open = self.builder.open(Kind::List, Identity::default());
        for (position, element) in json.elements()?.into_iter().enumerate() {
            self.object(element, depth + 2).map_err(|error| error.under(position))?;
        }
        self.builder.close(open);
        Ok(())
    }

    fn raw(&mut self, hash: u32, json: Raw) -> Result<()> {
        let members = json.members()?;
        let (bits, bytes): (u32, _) =
            (members.require("$bits")?.parse()?, members.require("$raw")?.hex_digits()?);
        let spare_bits =
            bytes.last().filter(|_| bits % 8 != 0).map_or(0, |last| last >> (bits % 8));
        if bytes.len() != bits.div_ceil(8) as usize || spare_bits != 0 {
            fail!(Corrupt, "`$raw` does not have {bits} bits");
        }
        let slot = self.builder.store.put_raw(hash, self.wire.value_flags(), &bytes, bits);
        self.builder.slot(slot);
        Ok(())
    }
}

fn value(property: &Property, json: Raw) -> Result<Checked<'static>> {
    let single = |value: Value| Checked::single(property, &value).map(Checked::into_owned);
    match (property.value_type, json.hex()?) {
        (PropertyType::Numbers { element, count }, None) => {
            let value_type = if element == Number::F32 {
                PropertyType::Float
            } else {
                PropertyType::Int { bytes: element.size() as u8, signed: element == Number::I32 }
            };
            let (component, components) = (
                Property { value_type, options: Vec::new(), ..property.clone() },
                json.elements()?,
            );
            if components.len() != usize::from(count) {
                fail!(WrongType, "{count} numbers are wanted, not {}", components.len());
            }
            let mut bytes = Vec::new();
            for json in components {
                if let Checked::Number(bits) = value(&component, json)? {
                    bytes.extend_from_slice(&bits.to_le_bytes()[..element.size()]);
                }
            }
            Ok(Checked::Bytes(bytes.into()))
        }
        (PropertyType::Float, Some(bytes)) if let Ok(bits) = bytes[..].try_into() => {
            Ok(Checked::Number(u32::from_le_bytes(bits).into()))
        }
        (PropertyType::Double, Some(bytes)) if let Ok(bits) = bytes[..].try_into() => {
            Ok(Checked::Number(u64::from_le_bytes(bits)))
        }
        (PropertyType::Wide, Some(bytes)) => single(Value::Wide(&bytes)),
        // Type lists lack some options, and what was read as text must be written the same.
        (PropertyType::String | PropertyType::Enum, _) if json.text.starts_with(['"', '{']) => {
            Ok(Checked::Bytes(json.bytes(CodePage::UTF8)?.into_owned().into()))
        }
        (_, None) if json.text.starts_with('"') => single(Value::Bytes(json.string()?.as_bytes())),
        (PropertyType::String | PropertyType::Wide, _) => fail!(WrongType, "a string is wanted"),
        _ => single(Value::Bytes(json.text.as_bytes())),
    }
}
