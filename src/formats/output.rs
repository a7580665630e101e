//! What writing produces, and what it needs from the layer above.

use crate::error::Result;
use crate::model::{Fields, Node, Stored};
use crate::source::{Extent, Rope};
use crate::work::Work;

/// A file to be, and where the objects that were written anew will be in it.
#[derive(Default)]
pub(crate) struct Output {
    pub rope: Rope,
    pub placed: Vec<Placed>,
}

pub(crate) struct Placed {
    pub node: Node<'static>,
    pub offset: u64,
    pub len: u64,
    /// Its form. The extent is a stand-in until the new file exists.
    pub stored: Stored,
    pub entry_fields: Option<Fields>,
}

impl Output {
    pub fn append(&mut self, other: Self) {
        let shift = self.rope.len();
        self.placed.extend(
            other
                .placed
                .into_iter()
                .map(|placed| Placed { offset: placed.offset + shift, ..placed }),
        );
        self.rope.append(other.rope);
    }

    /// Records that this output is `node` from `offset` on.
    pub fn place(
        &mut self,
        node: &Node,
        offset: u64,
        stored: Stored,
        entry_fields: Option<Fields>,
    ) {
        let (node, len) = (node.to_owned(), self.rope.len() - offset);
        self.placed.push(Placed { node, offset, len, stored, entry_fields });
    }

    pub fn copy_of(extent: Extent) -> Self {
        let mut output = Self::default();
        output.rope.copy(extent);
        output
    }
}

pub(crate) trait Writer {
    /// Loads a node that cannot be copied as it is.
    fn load(&mut self, node: &Node) -> Result<()>;

    /// Writes an entry whose contents were edited, in its own format.
    fn file(&mut self, entry: &Node) -> Result<Output>;

    /// Whether [`Self::file`] can write this entry from what is loaded.
    fn can_write(&self, entry: &Node) -> bool;

    /// Whether this file is being written in another format than its own.
    fn converts(&self, file: &Node) -> bool;

    /// Says that loaded objects may still need these bytes, though they are not copied as they are.
    fn keep(&mut self, extent: &Extent);

    /// As [`Self::keep`], for all that an entry is read from.
    fn keep_entry(&mut self, entry: &Node) -> Result<()>;

    /// A stand-in for [`Output::place`]; `None` where nothing will be re-pointed.
    fn stand_in(&self) -> Option<Extent>;

    fn work(&self) -> Work<'_>;

    /// `None` unless the caller chose one.
    fn compression_level(&self) -> Option<u8>;
}

/// Of the items that have an old position, leaves it to the most that are still in order, and
/// clears it for the rest. Those are the ones that count as moved.
pub(super) fn keep_longest_rising<T, P: Ord + Copy>(
    items: &mut [T],
    old: impl Fn(&mut T) -> &mut Option<P>,
) {
    if items.iter_mut().filter_map(|item| *old(item)).is_sorted_by(|a, b| a < b) {
        return;
    }
    // `ends[n]` is the item that ends the best rising run of length n + 1.
    let (mut ends, mut before) = (Vec::<(P, usize)>::new(), vec![None; items.len()]);
    for (index, item) in items.iter_mut().enumerate() {
        let Some(position) = *old(item) else { continue };
        let len = ends.partition_point(|end| end.0 < position);
        before[index] = ends[..len].last().map(|end| end.1);
        match ends.get_mut(len) {
            Some(end) => *end = (position, index),
            None => ends.push((position, index)),
        }
    }
    let mut kept = ends.last().map(|end| end.1);
    for (index, item) in items.iter_mut().enumerate().rev() {
        if kept == Some(index) { kept = before[index] } else { *old(item) = None }
    }
}
