//! Writes objects as JSON.

use std::io::Write;

use super::VERSION;
use super::printer::Printer;
use crate::archive::Object;
use crate::error::{ErrorKind, Result};
use crate::formats::Format;
use crate::model::typed::{Property, PropertyType, Wire};
use crate::model::{Kind, Node, Specifics, Value, as_small_integer};
use crate::services::CodePage;

/// How JSON is written. All choices read back the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// What QuArK's names and values are in.
    pub code_page: CodePage,
    /// Writes enums that are held as numbers by their names.
    pub name_enums: bool,
    /// Writes 64-bit integers as strings, for tools that would round them.
    pub quote_64_bit: bool,
}

/// Writes an object and all below it.
pub fn write(object: &Object, options: &Options, mut output: impl Write) -> Result<()> {
    let mut json = Json { out: Printer::new(&mut output), options };
    object.load()?;
    if object.instance()?.is_some() || matches!(object.kind(), Kind::List | Kind::Null) {
        json.typed(&object.node(), true)?;
    } else {
        json.out.open("{");
        json.out.key("qkcore").scalar(&VERSION);
        json.contents(object, true)?;
        json.out.close("}")?;
    }
    json.out.finish()
}

/// Longer bytes are written as hex rather than recoded, which needs no memory.
const LONGEST_TEXT: usize = 1 << 20;

struct Json<'a> {
    out: Printer<'a>,
    options: &'a Options,
}

impl Json<'_> {
    fn string(&mut self, bytes: &[u8], page: CodePage) {
        if self.out.plain(bytes) {
            return;
        }
        match (bytes.len() <= LONGEST_TEXT).then(|| page.decode(bytes)).flatten() {
            Some(text) => self.out.text(&text),
            None => self.out.hex(bytes),
        }
    }

    /// The members that say what is in a file, a folder or a QuArK object.
    fn contents(&mut self, object: &Object, is_top: bool) -> Result<()> {
        let format = match object.kind() {
            Kind::Folder => object.archive_format(),
            Kind::File if is_top => object.format()?,
            // An entry that does not open as a tree still has its bytes.
            Kind::File => match object.load_all() {
                Err(error)
                    if matches!(error.kind(), ErrorKind::Corrupt | ErrorKind::Unsupported) =>
                {
                    None
                }
                loaded => loaded.and_then(|()| object.format())?,
            },
            _ => Some(Format::QuarkText),
        };
        let Some(format) = format else { return self.data(object) };
        self.out.key("format").text(format.name());
        if format.is_archive() {
            self.fields("header", &object.specifics()?)?;
            self.entries(object)
        } else if format.is_quark() {
            let page = self.options.code_page.within(object);
            self.out.key("encoding").text(page.name());
            self.quark(object, page, is_top)
        } else {
            self.out.key("object");
            self.typed(&object.node(), true)
        }
    }

    fn data(&mut self, file: &Object) -> Result<()> {
        self.out.key("data");
        if file.content_size()? <= LONGEST_TEXT as u64 {
            let bytes = file.content()?;
            if bytes.contains(&0) {
                self.out.hex(&bytes)
            } else {
                self.string(&bytes, CodePage::UTF8)
            }
            return Ok(());
        }
        self.out.raw("{\"$hex\": \"");
        file.for_content_chunks(|chunk| {
            self.out.hex_digits(chunk);
            self.out.status()
        })?;
        self.out.raw("\"}");
        Ok(())
    }

    fn fields(&mut self, key: &str, fields: &Specifics) -> Result<()> {
        if fields.is_empty() {
            return Ok(());
        }
        self.out.key(key).open("{");
        for field in fields.iter() {
            self.out.key(&String::from_utf8_lossy(field.name));
            self.string(&field.value.to_text(), CodePage::UTF8);
        }
        self.out.close("}")
    }

    fn entries(&mut self, archive: &Object) -> Result<()> {
        self.out.key("entries").open("[");
        for entry in archive.entries()? {
            self.out.element();
            self.out.open("{");
            self.out.key("path");
            self.string(&entry.path, CodePage::UTF8);
            self.fields("fields", &entry.object.entry_fields())?;
            entry.object.visit(|| self.contents(&entry.object, false))?;
            self.out.close("}")?;
        }
        self.out.close("]")
    }

    fn quark(&mut self, object: &Object, page: CodePage, with_name: bool) -> Result<()> {
        if with_name {
            self.out.key("name");
            self.string(&object.name(), page);
        }
        let (specifics, children) = (object.specifics()?, object.children()?);
        if !specifics.is_empty() {
            self.out.key("specifics").open("[");
            for specific in specifics.iter() {
                self.out.element();
                self.out.raw("[");
                self.string(specific.name, page);
                self.out.raw(", ");
                self.quark_value(specific.value, page);
                self.out.raw("]");
            }
            self.out.close("]")?;
        }
        if children.len() == 0 {
            return Ok(());
        }
        let mut includes = None;
        self.out.key("children").open("[");
        for child in children {
            self.out.element();
            if child.kind() == Kind::Object {
                self.out.open("{");
                self.quark(&child, page, true)?;
                self.out.close("}")?;
                continue;
            }
            self.out.raw(if child.kind() == Kind::Link { "{\"link\": " } else { "{\"include\": " });
            self.string(&child.name(), page);
            let positions = || object.node().include_positions().into_iter();
            if child.kind() == Kind::Include
                && let Some((_, after)) = includes.get_or_insert_with(positions).next()
            {
                self.out.raw(&format!(", \"after\": {after}"));
            }
            self.out.raw("}");
        }
        self.out.close("]")
    }

    fn quark_value(&mut self, value: Value, page: CodePage) {
        match value {
            Value::Numbers(floats) => self.out.inline(floats.bytes.chunks(4), |out, bytes| {
                match bytes.try_into().map(f32::from_le_bytes) {
                    Ok(float) if let Some(whole) = as_small_integer(float) => {
                        out.scalar(&whole);
                        out.raw(".0")
                    }
                    Ok(float) if float.is_finite() => out.scalar(&float),
                    _ => out.hex(bytes),
                }
            }),
            Value::Bytes(bytes) if bytes.contains(&0) => self.out.hex(bytes),
            _ => self.string(&value.to_text(), page),
        }
    }

    fn wire(&mut self, wire: Wire) -> Result<()> {
        self.out.key("$wire").open("{");
        self.out.key("version").scalar(&VERSION);
        self.out.key("mode").text(if wire.core {
            "core"
        } else if wire.shallow {
            "shallow"
        } else {
            "deep"
        });
        self.out.key("flags").scalar(&wire.flags);
        self.out.key("mask").scalar(&wire.mask);
        self.out.key("bind").scalar(&wire.bind);
        self.out.key("envelope").scalar(&wire.envelope);
        for (key, _) in
            [("stored_envelope", wire.stored_envelope), ("skip_deprecated", wire.skip_deprecated)]
                .into_iter()
                .filter(|set| set.1)
        {
            self.out.key(key).scalar(&true);
        }
        self.out.close("}")
    }

    fn typed(&mut self, node: &Node, is_top: bool) -> Result<()> {
        let (instance, children) = (node.instance(), node.children());
        let mut children = children.iter().flat_map(|all| all.iter());
        let Some(view) = instance.as_ref().map(|instance| instance.view()) else {
            if node.kind() != Kind::List {
                self.out.raw("null");
                return Ok(());
            }
            self.out.open("[");
            for element in children {
                self.out.element();
                self.typed(&element, false)?;
            }
            return self.out.close("]");
        };
        self.out.open("{");
        if is_top {
            self.wire(view.table.wire.unwrap_or_default())?;
        }
        let (class, header) = (view.class(), view.identity.header);
        class.inspect(|class| self.out.key("$class").text(class.name()));
        if header.core_id != 0 || header.namespace_id != 0 {
            let numbers = [header.core_id.into(), header.namespace_id.into(), header.template_id];
            self.out.key("$core").inline(numbers.iter(), Printer::scalar);
        } else if class.is_none_or(|class| class.hash() != header.template_id) {
            self.out.key("$hash").scalar(&header.template_id);
        }
        for slot in view.slots {
            match (view.property(slot), slot.as_raw()) {
                (Some(property), _) if view.is_child(slot) => {
                    self.out.key(property.name());
                    children.next().map_or(Ok(()), |child| self.typed(&child, false))?;
                }
                (Some(property), _) => property_value(
                    self.out.key(property.name()),
                    view.value(slot),
                    property,
                    self.options,
                ),
                (None, raw) => {
                    self.out
                        .key(&format!("#{}", raw.unwrap_or_default().0))
                        .raw(&format!("{{\"$bits\": {}, \"$raw\": \"", slot.len));
                    self.out.hex_digits(view.store.bytes(slot));
                    self.out.raw("\"}");
                }
            }
        }
        self.out.close("}")
    }
}

fn property_value(out: &mut Printer, value: Value, property: &Property, options: &Options) {
    let is_64_bit = matches!(property.value_type, PropertyType::Int { bytes: 8, .. });
    match value {
        Value::List(list) => {
            out.inline(list.iter(), |out, element| property_value(out, element, property, options))
        }
        Value::Numbers(numbers) => out
            .inline(numbers.values().into_iter().flatten(), |out, number| {
                property_value(out, number, property, options)
            }),
        Value::Bytes(bytes) if out.plain(bytes) => {}
        Value::Bytes(bytes) | Value::Raw { bytes, .. } => match str::from_utf8(bytes) {
            Ok(text) => out.text(text),
            Err(_) => out.hex(bytes),
        },
        Value::Wide(bytes) => match String::from_utf16(&bytemuck::pod_collect_to_vec(bytes)) {
            Ok(text) => out.text(&text),
            Err(_) => out.hex(bytes),
        },
        Value::Bool(truth) => out.scalar(&truth),
        Value::UInt(number) if options.name_enums && property.value_type == PropertyType::Enum => {
            out.text(&property.enum_text(number as u32))
        }
        Value::Int(_) | Value::UInt(_) if options.quote_64_bit && is_64_bit => {
            out.text(&String::from_utf8_lossy(&value.to_text()))
        }
        Value::Int(number) => out.scalar(&number),
        Value::UInt(number) => out.scalar(&number),
        Value::Float(number) if number.is_finite() => out.scalar(&f64::from(number)),
        Value::Double(number) if number.is_finite() => out.scalar(&number),
        Value::Float(number) => out.hex(&number.to_le_bytes()),
        Value::Double(number) => out.hex(&number.to_le_bytes()),
    }
}
