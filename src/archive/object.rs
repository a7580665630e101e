//! The handle to an object.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Context, Tree};
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::model::{Block, Class, Kind, Node};
use crate::sync;

/// An object of an archive: a QuArK object, a file, a folder, or an instance of a property class.
///
/// A handle names the object itself, so it survives moves, renames and saves, and it keeps the
/// archive alive. Accessors load what they need. Any number of threads may read; edits take turns.
#[derive(Clone)]
pub struct Object {
    pub(super) lease: Arc<Lease>,
    index: u32,
}

/// Says that a handle exists, which keeps an object from being unloaded, and its bytes from being
/// dropped by a save. Handles share one where they can, but never across threads: they would meet
/// on its count.
pub(super) struct Lease {
    tree: Arc<Tree>,
    block: Arc<Block>,
    /// The one node that is held, where nodes may each stand for many bytes on disk.
    node: Option<u32>,
    thread: usize,
}

impl Lease {
    pub fn new(tree: &Arc<Tree>, block: &Arc<Block>, node: Option<u32>) -> Arc<Self> {
        block.holds(node).fetch_add(1, Ordering::AcqRel);
        Arc::new(Self {
            tree: tree.clone(),
            block: block.clone(),
            node,
            thread: sync::thread_key(),
        })
    }

    /// Whether a handle on any node of `block` can share this.
    #[inline]
    pub fn covers(&self, block: &Arc<Block>) -> bool {
        Arc::ptr_eq(&self.block, block) && self.node.is_none() && self.thread == sync::thread_key()
    }

    /// A handle to another node of the same tree.
    #[inline]
    pub fn object(self: &Arc<Self>, node: &Node) -> Object {
        if self.covers(&node.block) && !node.block.table.is_lazy() {
            Object { lease: self.clone(), index: node.index }
        } else {
            Object::new(&self.tree, node)
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.block.holds(self.node).fetch_sub(1, Ordering::AcqRel);
    }
}

impl Object {
    pub(crate) fn new(tree: &Arc<Tree>, node: &Node) -> Self {
        Self {
            lease: Lease::new(tree, &node.block, node.block.table.is_lazy().then_some(node.index)),
            index: node.index,
        }
    }

    /// The root of a tree that no other handle knows yet.
    pub(crate) fn root_of(tree: Tree) -> Self {
        let tree = Arc::new(tree);
        Self::new(&tree, &tree.root)
    }

    #[inline]
    pub(crate) fn node(&self) -> Node<'_> {
        Node::at(&self.lease.block, self.index)
    }

    #[inline]
    pub(super) fn block(&self) -> &Arc<Block> {
        &self.lease.block
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Arc<Tree> {
        &self.lease.tree
    }

    #[inline]
    pub(crate) fn handle(&self, node: &Node) -> Self {
        self.lease.object(node)
    }

    #[cold]
    pub(crate) fn locate(&self, error: Error) -> Error {
        self.tree().locate(&self.node(), error)
    }

    /// Runs `work`, and says in its error that it arose here.
    #[inline]
    pub(crate) fn here<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| self.locate(error))
    }

    /// The context that its archive was opened with.
    pub fn context(&self) -> &Context {
        &self.tree().context
    }

    /// Whether both are objects of one archive, removed ones included.
    pub fn shares_archive(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.tree(), other.tree())
    }

    /// A number, never 0, that tells it from the other objects of its archive. It lasts through
    /// moves, renames and saves, and through unloading unless its ancestors were edited.
    pub fn id(&self) -> u64 {
        self.node().id()
    }

    /// What part it plays.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.node().kind()
    }

    /// Its full name, with the suffix. In an archive this is the last part of its path; a typed
    /// object is called after its property, or its index in a list.
    #[inline]
    pub fn name(&self) -> Cow<'_, [u8]> {
        Node::name_at(&self.lease.block, self.index)
    }

    /// The QuArK class that its name's suffix gives it.
    pub fn class(&self) -> Class<'_> {
        let classes = self.context().classes();
        match self.kind() {
            Kind::Object | Kind::Link => classes.of(&self.name()),
            Kind::File => classes.of_file(&self.name()),
            Kind::Folder if self.archive_format() == Some(Format::Zip) => classes.of(b".zipfolder"),
            Kind::Folder => classes.of(b".pakfolder"),
            _ => classes.of(b""),
        }
    }

    /// The object that it is a child of; `None` for the root and for a removed object.
    pub fn parent(&self) -> Option<Self> {
        self.node().parent().map(|parent| self.handle(&parent))
    }

    /// Its position among its parent's children.
    pub fn index(&self) -> Option<usize> {
        let node = self.node();
        node.parent()?.children()?.position(&node)
    }

    /// Whether it, or anything below it, has been edited since the last save.
    pub fn is_modified(&self) -> bool {
        self.node().state(|state| state.edited_in)
            > Some(self.tree().saved_period.load(Ordering::Relaxed))
    }

    /// The word that [`Self::set_host_word`] left here, or 0.
    pub fn host_word(&self) -> usize {
        self.node().state(|state| state.host_word).unwrap_or(0)
    }

    /// Leaves a word here for the host's own use. It is neither saved nor cloned. While it is not
    /// 0, the object is not unloaded with its parent.
    pub fn set_host_word(&self, word: usize) {
        self.node().edit(|state| state.host_word = word);
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.node() == other.node()
    }
}

impl Eq for Object {}

impl std::fmt::Debug for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}(/{})", self.kind(), crate::Printable(&self.path()))
    }
}
