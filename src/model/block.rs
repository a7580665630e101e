//! The unit of memory: the nodes that one load produced.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, RwLock, Weak};

use once_cell::race::OnceBox;
use once_cell::sync::OnceCell;

use super::typed::TypedTable;
use super::{Directory, Kind, State, TreeTable};

pub(crate) struct Block {
    pub table: Table,
    /// The block of the nodes whose contents this one holds.
    pub(super) owner: Weak<Block>,
    /// The first node whose contents this block holds.
    pub(super) owner_index: u32,
    pub(super) first_id: u64,
    slots: Slots,
    /// Folders are made on demand, after the other nodes, so they are counted apart.
    folder_slots: Slots,
    /// Handles on the block as a whole.
    holds: AtomicU32,
}

/// The records of a block as they were loaded.
#[allow(
    clippy::large_enum_variant,
    reason = "a box would cost each access to a QuArK object a step"
)]
pub(crate) enum Table {
    /// One new, empty node. It always has a state, which takes room that other tables need anyway.
    Single {
        name: Arc<[u8]>,
        kind: Kind,
        state: RwLock<State>,
    },
    Tree(TreeTable),
    Directory(Box<Directory>),
    /// Shared, so that objects spawned from one template start as the same records.
    Typed(Arc<TypedTable>),
}

#[derive(Default)]
struct Slot {
    holds: AtomicU32,
    state: OnceBox<RwLock<State>>,
}

/// Made a page at a time, so that touching one of 150,000 entries stays cheap.
#[derive(Default)]
struct Slots(OnceCell<Box<[Page]>>);
type Page = OnceCell<Box<[Slot]>>;
const PAGE_LEN: usize = 64;

impl Slots {
    #[inline]
    fn get(&self, index: usize) -> Option<&Slot> {
        self.0.get()?.get(index / PAGE_LEN)?.get()?.get(index % PAGE_LEN)
    }

    fn make(&self, index: usize, len: usize) -> &Slot {
        fn defaults<T: Default>(len: usize) -> Box<[T]> {
            std::iter::repeat_with(T::default).take(len).collect()
        }
        let pages = self.0.get_or_init(|| defaults(len.div_ceil(PAGE_LEN)));
        &pages[index / PAGE_LEN].get_or_init(|| defaults(len.min(PAGE_LEN)))[index % PAGE_LEN]
    }

    fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.0.get().into_iter().flatten().filter_map(OnceCell::get).flatten()
    }
}

impl Table {
    pub fn single(name: Arc<[u8]>, kind: Kind) -> Self {
        Self::Single { name, kind, state: RwLock::default() }
    }

    /// The number of nodes, without folders.
    pub fn len(&self) -> usize {
        match self {
            Self::Single { .. } => 1,
            Self::Tree(table) => table.len(),
            Self::Directory(directory) => directory.root() as usize + 1,
            Self::Typed(table) => table.nodes.len(),
        }
    }

    /// Whether some node's contents are still to be loaded.
    #[inline]
    pub fn is_lazy(&self) -> bool {
        match self {
            Self::Single { .. } | Self::Directory(_) => true,
            Self::Tree(table) => table.is_lazy(),
            Self::Typed(_) => false,
        }
    }
}

impl Block {
    pub(super) fn new(
        table: Table,
        owner: Weak<Self>,
        owner_index: u32,
        first_id: u64,
    ) -> Arc<Self> {
        let (slots, folder_slots, holds) = Default::default();
        Arc::new(Self { table, owner, owner_index, first_id, slots, folder_slots, holds })
    }

    #[inline]
    fn slot(&self, index: u32) -> Option<&Slot> {
        match &self.table {
            Table::Directory(directory) if index > directory.root() => {
                self.folder_slots.get((index - directory.root() - 1) as usize)
            }
            _ => self.slots.get(index as usize),
        }
    }

    fn make_slot(&self, index: u32) -> &Slot {
        match &self.table {
            Table::Directory(directory) if index > directory.root() => self
                .folder_slots
                .make((index - directory.root() - 1) as usize, directory.folders().len()),
            table => self.slots.make(index as usize, table.len()),
        }
    }

    #[inline]
    pub(super) fn state(&self, index: u32) -> Option<&RwLock<State>> {
        match &self.table {
            Table::Single { state, .. } => Some(state),
            _ => self.slot(index)?.state.get(),
        }
    }

    pub(super) fn make_state(&self, index: u32) -> &RwLock<State> {
        self.state(index).unwrap_or_else(|| self.make_slot(index).state.get_or_init(Box::default))
    }

    /// Whether all nodes are as they were loaded, and none is held on its own.
    #[inline]
    pub fn is_untouched(&self) -> bool {
        self.slots.0.get().is_none() && self.folder_slots.0.get().is_none() && !self.is_single()
    }

    /// Counts handles on one node, or with `None` on the block as a whole.
    pub fn holds(&self, index: Option<u32>) -> &AtomicU32 {
        index
            .filter(|_| !self.is_single())
            .map_or(&self.holds, |index| &self.make_slot(index).holds)
    }

    #[inline]
    fn is_single(&self) -> bool {
        matches!(self.table, Table::Single { .. })
    }

    pub(super) fn is_held(&self, index: u32) -> bool {
        let held = |holds: &AtomicU32| holds.load(Ordering::Acquire) > 0;
        held(&self.holds) || self.slot(index).is_some_and(|slot| held(&slot.holds))
    }

    /// Drops all edits. Moves can link blocks in a ring, which only this breaks.
    pub fn clear(&self) {
        let in_slots =
            self.slots.iter().chain(self.folder_slots.iter()).filter_map(|slot| slot.state.get());
        for state in in_slots.chain(self.state(0).filter(|_| self.is_single())) {
            let cleared = std::mem::take(&mut *crate::sync::write(state));
            drop(cleared);
        }
    }
}
