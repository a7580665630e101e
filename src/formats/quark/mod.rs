//! QuArK's object files, in binary and in text.

mod binary_read;
mod binary_write;
mod text_lexer;
mod text_old;
mod text_order;
mod text_print;
mod text_read;
mod text_write;

use std::sync::Arc;

pub(crate) use binary_read::{SMALL_BODY, load_bodies};
use binary_write::Bodies;

use super::{
    FileFormat, Format, Loaded, Loader, Output, Writer, extension, put_u32, u32_at, until_nul,
};
use crate::error::{Result, error, fail};
use crate::model::{Node, QuarkForm, Specifics, Table, TreeBuilder};
use crate::source::Extent;

const BINARY_MAGIC: &[u8; 8] = b"QQRKBIN1";
const TEXT_MAGIC: &[u8; 8] = b"QQRKSRC1";
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const HEADER_LEN: u64 = 32;
const MAX_FILE_LEN: u64 = i32::MAX as u64;

pub(crate) struct Binary;
pub(crate) struct Text;

fn loaded(builder: TreeBuilder, form: QuarkForm, origin: &Extent) -> Result<Loaded> {
    let (table, saved_by_interning) = builder.finish(Some((form, origin.clone())))?;
    Ok(Loaded { table: Table::Tree(table), saved_by_interning })
}

fn check_len(len: u64) -> Result<()> {
    if len > MAX_FILE_LEN {
        fail!(DoesNotFit, "a QuArK file is limited to 2 GiB, and this one would have {len} bytes");
    }
    Ok(())
}

/// The header and the bytes after the body of the binary file that `file` was loaded from.
fn binary_frame(file: &Node) -> Option<([u8; HEADER_LEN as usize], Extent)> {
    let body = file.body()?;
    let table = body.tree()?;
    let (_, origin) = table.origin()?;
    Some((*table.header()?, origin.slice(table.span(body.index).end..origin.len())))
}

/// The suffix that a binary file's header names, which QuArK wants to be that of the file's name.
pub(crate) fn header_suffix(file: &Node) -> Option<Vec<u8>> {
    binary_frame(file).map(|(header, _)| until_nul(&header[12..]).to_vec())
}

/// Whether a binary file that is renamed like this needs a new header.
pub(crate) fn changes_suffix(old_name: &[u8], new_name: &[u8]) -> bool {
    Format::QuarkBinary.suits(new_name)
        && !extension(old_name).eq_ignore_ascii_case(extension(new_name))
}

impl FileFormat for Binary {
    fn claims(&self, head: &[u8]) -> bool {
        head.starts_with(BINARY_MAGIC)
    }

    fn load(&self, file: &Extent, loader: &Loader) -> Result<Loaded> {
        let header = file.header::<{ HEADER_LEN as usize }>()?;
        let total = u64::from(u32_at(&header, 8));
        if !(HEADER_LEN..=MAX_FILE_LEN).contains(&total) {
            return Err(
                error!(Corrupt, "the header states an impossible length of {total}").at_offset(8)
            );
        } else if total > file.len() {
            let cause = error!(
                Corrupt,
                "truncated: the header states {total} bytes, but there are {}",
                file.len()
            );
            return Err(cause.at_offset(8));
        }
        let mut loaded = load_bodies(file, &[(0, HEADER_LEN..total)], &Arc::default(), loader)?;
        if let Table::Tree(table) = &mut loaded.table {
            table.set_header(header);
        }
        Ok(loaded)
    }

    fn write(&self, file: &Node, name: &[u8], writer: &mut dyn Writer) -> Result<Output> {
        let frame = binary_frame(file);
        let mut bodies = Bodies::new(writer);
        bodies.body(file)?;
        let mut output = binary_file(bodies.output, name, frame.as_ref().map(|frame| frame.0))?;
        if let Some((_, trailer)) = frame.filter(|frame| frame.1.is_available()) {
            output.rope.copy(trailer);
        }
        Ok(output)
    }
}

fn binary_file(
    body: Output,
    name: &[u8],
    old_header: Option<[u8; HEADER_LEN as usize]>,
) -> Result<Output> {
    let total = HEADER_LEN + body.rope.len();
    check_len(total)?;
    let mut header = old_header.unwrap_or_default();
    header[..8].copy_from_slice(BINARY_MAGIC);
    put_u32(&mut header, 8, total);
    if changes_suffix(until_nul(&header[12..]), name) {
        header[12..].fill(0);
        header[12..16].copy_from_slice(&extension(name).to_ascii_lowercase());
    } else if old_header.is_none() {
        header[12..16].copy_from_slice(b".qrk");
    }
    let mut output = Output::default();
    output.rope.write(&header);
    output.append(body);
    Ok(output)
}

impl FileFormat for Text {
    fn claims(&self, head: &[u8]) -> bool {
        head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(head).starts_with(TEXT_MAGIC)
    }

    fn load(&self, file: &Extent, loader: &Loader) -> Result<Loaded> {
        text_read::load(file, true, loader)
    }

    fn write(&self, file: &Node, _name: &[u8], writer: &mut dyn Writer) -> Result<Output> {
        let output = text_write::file(file, writer)?;
        check_len(output.rope.len())?;
        Ok(output)
    }
}

/// Loads a text block that stands alone, as a clone's does.
pub(crate) fn load_block(block: &Extent, loader: &Loader) -> Result<Loaded> {
    text_read::load(block, false, loader)
}

/// A file whose root has nothing but these children.
pub(crate) fn write_list(
    form: Format,
    objects: &[Node],
    writer: &mut dyn Writer,
) -> Result<Output> {
    match form {
        Format::QuarkBinary => {
            let (mut bodies, none) = (Bodies::new(writer), Specifics::fields(Arc::default()));
            bodies.items(&none, objects.len(), || objects.iter().cloned())?;
            binary_file(bodies.output, b"", None)
        }
        Format::QuarkText => text_write::list(objects, writer),
        _ => fail!(Misuse, "{form} is not one of QuArK's two forms"),
    }
}
