//! Reads the JSON of a whole file, in any format.

use std::sync::Arc;

use super::raw::{Members, Raw};
use super::read_instance::instance;
use super::read_quark;
use crate::archive::{Archive, Context, Object, OpenOptions, SaveOptions, check_nesting};
use crate::error::{Printable, Result, error};
use crate::formats::Format;
use crate::formats::text_files::utf8;
use crate::model::TreeBuilder;
use crate::model::typed::Wire;
use crate::services::CodePage;

const FILE_KEYS: &[&str] = &[
    "qkcore",
    "path",
    "fields",
    "format",
    "encoding",
    "name",
    "specifics",
    "children",
    "header",
    "entries",
    "object",
    "data",
];

/// Reads what [`super::write`] wrote of a file or a QuArK object, as a file that is not saved yet.
pub fn parse(context: &Context, json: &[u8]) -> Result<Archive> {
    let text = utf8(json);
    let document = Raw::document(&text);
    let members = document.members()?;
    if members.get("$class").or(members.get("$hash")).is_some() {
        return bind_file(context, document);
    }
    members.require("qkcore")?.check_version()?;
    file(context, &members, b"", 1)
}

fn bind_file(context: &Context, json: Raw) -> Result<Archive> {
    let object = instance(context, json, Wire::BIND)?;
    let wire = object.wire()?.filter(|wire| wire.bind && !wire.shallow && !wire.envelope);
    let wire = wire.ok_or_else(|| {
        error!(DoesNotFit, "this object's `$wire` is not that of a BINd file: encode it instead")
    })?;
    Archive::from_bytes(context, object.encode(wire)?, &OpenOptions::default())
}

fn file(context: &Context, members: &Members, name: &[u8], depth: usize) -> Result<Archive> {
    members.allow_only(FILE_KEYS)?;
    let format: Format = members.require("format")?.string()?.parse()?;
    if format.is_quark() {
        let page = members
            .get("encoding")
            .map_or(Ok(CodePage::default()), |name| name.string()?.parse())?;
        let name = members.get("name").map_or(Ok(name.into()), |name| name.bytes(page))?;
        let strings = Arc::default();
        let mut builder = TreeBuilder::new(&strings);
        read_quark::root(&mut builder, members, page, depth)?;
        return Archive::built(context, &name, format, builder);
    } else if !format.is_archive() {
        return bind_file(context, members.require("object")?);
    }
    check_nesting(depth)?;
    let archive = Archive::new(context, format)?;
    let root = archive.root();
    fields(members.get("header"), |name, value| root.set(name, value))?;
    for json in members.require("entries")?.elements()? {
        let members = json.members()?;
        let path = members.require("path")?.bytes(CodePage::UTF8)?;
        entry(&root, &path, &members, depth)
            .map_err(|error| json.locate(error).under(Printable(&path)))?;
    }
    Ok(archive)
}

fn entry(root: &Object, path: &[u8], members: &Members, depth: usize) -> Result<()> {
    members.allow_only(FILE_KEYS)?;
    let contents = match members.get("data") {
        Some(data) => data.bytes(CodePage::UTF8)?.into_owned(),
        None => file(root.context(), members, path, depth + 1)?.to_bytes(&SaveOptions::default())?,
    };
    let entry = root.append_entry(path)?;
    entry.set_content(contents)?;
    // Only deflate can be written, so other methods give way to the format's default.
    let settable =
        |name: &str, value: &[u8]| name != "compression" || matches!(value, b"store" | b"deflate");
    fields(members.get("fields"), |name, value| {
        if settable(name, value) { entry.set_entry_field(name, value) } else { Ok(()) }
    })
}

fn fields(json: Option<Raw>, set: impl Fn(&str, &[u8]) -> Result<()>) -> Result<()> {
    let members = json.map(Raw::members).transpose()?;
    members
        .iter()
        .flat_map(|members| &members.all)
        .try_for_each(|(name, value)| set(name, &value.bytes(CodePage::UTF8)?))
}
