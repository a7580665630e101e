//! What all objects of one archive share: the root, the counters and the edit lock.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, RwLock, Weak};

use super::Context;
use crate::error::{Error, Printable, Result, fail};
use crate::model::{Block, EditStrings, Kind, Node, Storage, Table, WeakNode};
use crate::source::Source;
use crate::sync;

/// What an archive has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Objects whose contents were loaded, counted again if they are loaded again.
    pub objects_loaded: u64,
    /// Bytes read from the file, not counting those that the kernel copied in a save.
    pub bytes_read: u64,
    /// Bytes that the last save or export took over unchanged.
    pub bytes_copied: u64,
    /// Bytes that the last save or export wrote anew.
    pub bytes_rewritten: u64,
    /// Bytes of names and values that did not have to be stored again.
    pub bytes_interned: u64,
}

pub(crate) struct Tree {
    pub context: Context,
    pub root: Node<'static>,
    pub(super) home: RwLock<Home>,
    pub(super) objects_loaded: AtomicU64,
    pub(super) bytes_read: Option<Arc<AtomicU64>>,
    pub(super) bytes_interned: AtomicU64,
    /// Edits of this save period or earlier are in the file.
    pub(super) saved_period: AtomicU64,
    pub(super) edits: Exclusive<Edits>,
    pub(super) saving: Exclusive<()>,
}

/// The file that a tree belongs to.
#[derive(Clone, Default)]
pub(super) struct Home {
    /// For messages: the path as the caller spelled it, or the name given to bytes.
    pub label: String,
    /// With symbolic links followed.
    pub path: Option<PathBuf>,
    pub source: Option<Arc<Source>>,
    pub map: bool,
    /// Bytes copied and rewritten by the last save.
    pub last_save: (u64, u64),
}

#[derive(Default)]
pub(super) struct Edits {
    /// Each save starts a new period, so that it can tell which edits came after its snapshot.
    pub saves_begun: u64,
    pub is_saving: bool,
    pub strings: EditStrings,
    serial: u64,
    /// Removed objects, whose bytes a save must keep if they are still held.
    pub removed: Vec<WeakNode>,
    /// Sources that earlier saves turned into tables of pieces.
    pub retired: Vec<Weak<Source>>,
    /// Blocks that link to nodes of other blocks, and so may be part of a ring.
    linking: foldhash::HashMap<usize, Weak<Block>>,
}

/// A mutex that refuses the thread that holds it, as happens when a callback calls back in.
#[derive(Default)]
pub(super) struct Exclusive<T> {
    data: Mutex<T>,
    holder: AtomicUsize,
    turns: AtomicU64,
}

pub(super) struct Held<'a, T> {
    data: MutexGuard<'a, T>,
    lock: &'a Exclusive<T>,
}

impl<T> Exclusive<T> {
    pub fn lock(&self) -> Result<Held<'_, T>> {
        if self.holder.load(Relaxed) == sync::thread_key() {
            fail!(
                Misuse,
                "a callback cannot edit or save the archive while the call that runs it is doing so"
            );
        }
        let data = sync::lock(&self.data);
        self.holder.store(sync::thread_key(), Relaxed);
        self.turns.fetch_add(1, SeqCst);
        Ok(Held { data, lock: self })
    }

    /// Counts each taking and each release, so it is odd while the lock is held.
    pub fn turns(&self) -> u64 {
        self.turns.load(SeqCst)
    }
}

impl<T> Drop for Held<'_, T> {
    fn drop(&mut self) {
        self.lock.holder.store(0, Relaxed);
        self.lock.turns.fetch_add(1, SeqCst);
    }
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}

impl<T> DerefMut for Held<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.data
    }
}

impl Tree {
    pub fn new(context: Context, root: Table) -> Self {
        let (home, objects_loaded, bytes_read, bytes_interned, saved_period, edits, saving) =
            Default::default();
        Self {
            context,
            root: Node::alone(root, 0),
            home,
            objects_loaded,
            bytes_read,
            bytes_interned,
            saved_period,
            edits,
            saving,
        }
    }

    pub(super) fn counters(&self) -> Counters {
        let (bytes_copied, bytes_rewritten) = sync::read(&self.home).last_save;
        Counters {
            objects_loaded: self.objects_loaded.load(Relaxed),
            bytes_read: self.bytes_read.as_ref().map_or(0, |read| read.load(Relaxed)),
            bytes_copied,
            bytes_rewritten,
            bytes_interned: self.bytes_interned.load(Relaxed),
        }
    }

    /// Waits for a save that is replacing the file, and says whether one has done so since `period`.
    pub(super) fn has_saved_since(&self, period: u64) -> bool {
        drop(self.edits.lock());
        self.saved_period.load(Relaxed) != period
    }

    /// Says in which file, and at which object of it, an error arose.
    #[cold]
    pub fn locate(&self, node: &Node, error: Error) -> Error {
        if error.file().is_some() {
            return error;
        }
        let error = error.under(Printable(&super::path::path_of(node)));
        match &sync::read(&self.home).label {
            label if label.is_empty() => error,
            label => error.in_file(label),
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        sync::lock(&self.edits.data)
            .linking
            .values()
            .filter_map(Weak::upgrade)
            .for_each(|block| block.clear());
    }
}

impl Edits {
    pub fn period(&self) -> u64 {
        self.saves_begun + 1
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// The first node of a new block, which counts as edited.
    pub fn create(&mut self, table: Table) -> Node<'static> {
        let node = Node::alone(table, self.next_serial());
        node.edit(|state| state.edited_in = self.period());
        node
    }

    pub fn create_empty(&mut self, name: &[u8], kind: Kind) -> Node<'static> {
        // The names of files hardly repeat.
        let name = if kind == Kind::Object { self.strings.intern(name) } else { name.into() };
        self.create(Table::single(name, kind))
    }

    /// Marks a loaded node and its ancestors as differing from their stored bytes. This comes
    /// before the change itself, so that no reader takes the old bytes for the new contents.
    pub fn touch(&self, node: &Node) {
        for node in node.lineage() {
            if let Some(table) = node.body().as_ref().and_then(Node::tree) {
                table.keep_text();
            }
            // The old storage is dropped outside the node's lock, since that may call the host.
            let (storage, period) = node.edit(|state| {
                (
                    std::mem::replace(&mut state.storage, Storage::Outdated),
                    std::mem::replace(&mut state.edited_in, self.period()),
                )
            });
            if matches!(storage, Storage::Outdated) && period == self.period() {
                break;
            }
        }
    }

    /// Marks a change to how a node is listed, which leaves its own bytes good.
    pub fn touch_listing(&self, node: &Node) {
        node.edit(|state| state.edited_in = self.period());
        node.parent().inspect(|parent| self.touch(parent));
    }

    pub fn note_link(&mut self, parent: &Node, child: &Node) {
        if !Arc::ptr_eq(&parent.block, &child.block) {
            if self.linking.len() == self.linking.capacity() {
                self.linking.retain(|_, block| block.strong_count() > 0);
                self.linking.reserve(self.linking.len());
            }
            self.linking.insert(Arc::as_ptr(&parent.block).addr(), Arc::downgrade(&parent.block));
        }
    }

    pub fn note_removed(&mut self, node: &Node) {
        if self.removed.len() == self.removed.capacity() {
            self.forget_unreachable();
            self.removed.reserve(self.removed.len());
        }
        self.removed.push(node.downgrade());
    }

    /// Leaves in `removed` only what is still out of the tree, and that a handle can still reach.
    pub fn forget_unreachable(&mut self) {
        let mut seen = foldhash::HashSet::default();
        self.removed.retain(|node| {
            node.upgrade().is_some_and(|node| {
                seen.insert(node.id())
                    && node.parent().is_none()
                    && node.any_loaded(&mut |node| node.is_held())
            })
        });
    }
}
