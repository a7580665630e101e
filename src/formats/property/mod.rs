//! KingsIsle's ObjectProperty serialization, its BINd files, and the type lists that it needs.

mod bits;
mod decode;
mod encode;
mod type_list_json;
mod wrappers;

pub(crate) use decode::{BEHAVIOR_SLOTS, CoreClasses, decode, read_raw};
pub(crate) use encode::{Encoder, write_raw};
pub(crate) use wrappers::peek_header;

use super::{FileFormat, Loaded, Loader, Output, Writer};
use crate::error::Result;
use crate::model::typed::Wire;
use crate::model::{Node, Table};
use crate::source::Extent;

const BIND_MAGIC: &[u8] = b"BINd";

pub(crate) struct Bind;

impl FileFormat for Bind {
    fn claims(&self, head: &[u8]) -> bool {
        head.starts_with(BIND_MAGIC)
    }

    fn load(&self, file: &Extent, loader: &Loader) -> Result<Loaded> {
        wrappers::check_body_len(file.len(), loader.max_inflated)?;
        Ok(Table::Typed(decode(
            &file.read()?,
            Wire::BIND,
            &loader.types,
            None,
            loader.max_inflated,
        )?)
        .into())
    }

    fn write(&self, file: &Node, _name: &[u8], _writer: &mut dyn Writer) -> Result<Output> {
        let wire =
            file.instance().and_then(|instance| instance.view().table.wire).unwrap_or(Wire::BIND);
        let mut output = Output::default();
        Encoder::default().encode(file, wire, output.rope.tail())?;
        Ok(output)
    }
}
