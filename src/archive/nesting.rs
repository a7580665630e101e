//! Bounds what files inside archives may unpack to, so that a small file cannot stand for endless work.

use super::Context;
use crate::error::{Result, fail};
use crate::model::{Directory, Kind, Node};
use crate::source::{Codec, Extent, Packed};

/// The most archives that may lie one inside the other, the outermost included.
const MAX_NESTING: usize = 16;
/// How many times their own size nested archives may hold together. Deflate alone reaches 1,032.
const MAX_EXPANSION: f64 = 4096.0;

pub(crate) fn check_nesting(archives: usize) -> Result<()> {
    if archives > MAX_NESTING {
        fail!(Limit, "archives are nested deeper than the limit of {MAX_NESTING}");
    }
    Ok(())
}

/// A file's contents, to be opened.
pub(super) fn unpack(file: &Packed, context: &Context) -> Result<Extent> {
    let (size, limit) = (file.size, context.max_unpacked());
    if file.codec != Codec::Store && size > limit {
        fail!(Limit, "a file of {size} bytes is over the limit on unpacked size, {limit}");
    }
    file.unpacked()
}

/// Refuses to make `directory` the contents of `file` if the archives around it are too many, or
/// multiply it too often, as one that contains itself does.
pub(super) fn admit(file: &Node, directory: &Directory) -> Result<()> {
    let (mut nesting, mut expansion) = (1, 1.0);
    for entry in
        file.lineage().filter(|entry| entry.kind() == Kind::File && entry.parent().is_some())
    {
        nesting += 1;
        expansion *= entry.born_entry().map_or(1.0, |around| around.expansion_of(entry.index));
    }
    check_nesting(nesting)?;
    if nesting > 1 && expansion * directory.expansion() > MAX_EXPANSION {
        fail!(Limit, "nested archives expand beyond the limit of {MAX_EXPANSION} times their size");
    }
    Ok(())
}
