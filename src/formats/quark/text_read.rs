//! Parses QuArK text, all of it at once.

use std::sync::Arc;

use super::text_lexer::{Lexer, Token};
use super::{BYTE_ORDER_MARK, MAX_FILE_LEN, loaded};
use crate::error::{Position, Result, fail};
use crate::formats::{Loaded, Loader};
use crate::model::{Open, QuarkForm, SpecificName, Table, TreeBuilder, check_depth};
use crate::source::Extent;

/// Loads a whole file, or else a bare block.
pub(super) fn load(origin: &Extent, is_file: bool, loader: &Loader) -> Result<Loaded> {
    if origin.len() > MAX_FILE_LEN {
        fail!(Limit, "a QuArK file is limited to 2 GiB");
    }
    let (text, strings) = (origin.read()?, Arc::default());
    let mut lexer = if is_file { Lexer::file(&text) } else { Lexer::new(&text, 0) };
    let mut builder = TreeBuilder::new(&strings);
    builder.reserve(text.len() / 96);
    let read = lexer.open_root().and_then(|()| {
        let root = builder.open_body(0, lexer.at - 1);
        block(&mut lexer, &mut builder, root, loader.depth)
    });
    read.map_err(|error| match text.get(lexer.at) {
        Some(0) => error.with_advice("a NUL byte there ends it for QuArK"),
        _ => error,
    })?;
    let mut loaded = loaded(builder, QuarkForm::Text, origin)?;
    if let Table::Tree(table) = &mut loaded.table {
        table.has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
    }
    Ok(loaded)
}

/// Reads from just after a `{` to just after its `}`.
fn block(lexer: &mut Lexer, builder: &mut TreeBuilder, open: Open, depth: usize) -> Result<()> {
    let opened = lexer.at - 1;
    check_depth(depth).map_err(|error| error.at(Position::Line(lexer.line(opened))))?;
    while let Some(name) = lexer.name(opened)? {
        builder.make_room()?;
        let name = lexer.slice(name);
        match lexer.value()? {
            Token::String(value) => builder.specific(SpecificName::new(name, false), value),
            Token::Floats(value) => builder.specific(SpecificName::new(name, true), value),
            Token::Link => builder.link(name),
            Token::Include => builder.include(name, &open),
            Token::Choices(items, values) => {
                builder.specific(SpecificName::new(b"Items", false), &items);
                values.inspect(|values| {
                    builder.specific(SpecificName::new(b"Values", false), values)
                });
            }
            Token::Block => {
                let child = builder.open(name, lexer.at - 1);
                block(lexer, builder, child, depth + 1)?;
            }
        }
    }
    builder.close(open, lexer.at);
    Ok(())
}
