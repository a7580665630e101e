//! One node: its record, seen through its state.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use super::typed::Instance;
use super::{
    Block, Children, Contents, Directory, Fields, Place, QuarkForm, Specifics, State, Storage,
    Stored, Table, TreeTable,
};
use crate::error::Result;
use crate::source::{Extent, Packed};
use crate::sync;

/// What part an object plays in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An object of a QuArK file.
    Object,
    /// A QuArK file link, `name = @`.
    Link,
    /// A QuArK include, `name = !`.
    Include,
    /// A whole file: the root, or an entry of an archive.
    File,
    /// A folder of an archive.
    Folder,
    /// An instance of a property class.
    Instance,
    /// A property that is a list of objects.
    List,
    /// A null pointer, where an instance could be.
    Null,
}

/// Who a node was born to.
pub(super) enum Birth {
    Child(u32),
    /// It is the contents of the owner's node at this distance from [`Block::owner_index`].
    Body(u32),
    Alone,
}

#[derive(Clone)]
pub(crate) struct Node<'a> {
    pub block: Cow<'a, Arc<Block>>,
    pub index: u32,
}

#[derive(Clone)]
pub(crate) struct WeakNode {
    block: Weak<Block>,
    index: u32,
}

impl WeakNode {
    pub fn upgrade(&self) -> Option<Node<'static>> {
        Some(Node { block: Cow::Owned(self.block.upgrade()?), index: self.index })
    }

    pub fn is(&self, node: &Node) -> bool {
        self.index == node.index && self.block.as_ptr() == Arc::as_ptr(&node.block)
    }
}

impl PartialEq<Node<'_>> for Node<'_> {
    #[inline]
    fn eq(&self, other: &Node) -> bool {
        self.index == other.index && Arc::ptr_eq(&self.block, &other.block)
    }
}

/// Blocks number their nodes from a hash, so that loading again gives the same IDs.
fn first_id(seed: (u64, u64)) -> u64 {
    (foldhash::quality::FixedState::with_seed(0).hash_one(seed) >> 1) + 1
}

impl Node<'static> {
    /// The first node of a new block that belongs to nobody. `serial` is unique in the tree.
    pub fn alone(table: Table, serial: u64) -> Self {
        Self {
            block: Cow::Owned(Block::new(table, Weak::new(), 0, first_id((0, serial)))),
            index: 0,
        }
    }
}

impl<'a> Node<'a> {
    #[inline]
    pub fn at(block: &'a Arc<Block>, index: u32) -> Self {
        Self { block: Cow::Borrowed(block), index }
    }

    /// Another node of the same block.
    #[inline]
    pub fn sibling(&self, index: u32) -> Self {
        Self { block: self.block.clone(), index }
    }

    #[inline]
    pub fn borrow(&self) -> Node<'_> {
        Node::at(&self.block, self.index)
    }

    pub fn to_owned(&self) -> Node<'static> {
        Node { block: Cow::Owned(Arc::clone(&self.block)), index: self.index }
    }

    pub fn downgrade(&self) -> WeakNode {
        WeakNode { block: Arc::downgrade(&self.block), index: self.index }
    }

    /// A block for the contents of this node, and perhaps of those that follow it in its block.
    pub fn own(&self, mut table: Table) -> Arc<Block> {
        let version = self.state(|state| state.edited_in).unwrap_or(0);
        let id = |offset| first_id((self.id() + u64::from(offset), version));
        if let Table::Tree(tree) = &mut table {
            tree.number_bodies(id);
        }
        Block::new(table, Arc::downgrade(&self.block), self.index, id(0))
    }

    pub fn id(&self) -> u64 {
        let in_body = self.tree().and_then(|table| table.id(self.index));
        in_body.unwrap_or(self.block.first_id + u64::from(self.index))
    }

    #[inline]
    pub fn has_state(&self) -> bool {
        self.block.state(self.index).is_some()
    }

    #[inline]
    pub fn state<T>(&self, look: impl FnOnce(&State) -> T) -> Option<T> {
        self.block.state(self.index).map(|state| look(&sync::read(state)))
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut sync::write(self.block.make_state(self.index)))
    }

    #[inline]
    pub fn tree(&self) -> Option<&TreeTable> {
        if let Table::Tree(table) = &self.block.table { Some(table) } else { None }
    }

    #[inline]
    pub fn directory(&self) -> Option<&Directory> {
        if let Table::Directory(directory) = &self.block.table { Some(directory) } else { None }
    }

    /// The directory that this node is an entry of.
    pub fn born_entry(&self) -> Option<&Directory> {
        self.directory().filter(|directory| self.index < directory.root())
    }

    pub fn is_held(&self) -> bool {
        self.block.is_held(self.index)
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        self.state(|state| state.kind).flatten().unwrap_or_else(|| match &self.block.table {
            Table::Single { kind, .. } => *kind,
            Table::Tree(table) => table.kind(self.index),
            Table::Directory(directory) if self.index <= directory.root() => Kind::File,
            Table::Directory(_) => Kind::Folder,
            Table::Typed(table) => table.nodes[self.index as usize].kind,
        })
    }

    #[inline]
    pub fn name(&self) -> Cow<'_, [u8]> {
        Node::name_at(&self.block, self.index)
    }

    /// The name of a node, borrowed from its block if it was born with it.
    #[inline]
    pub fn name_at(block: &'a Arc<Block>, index: u32) -> Cow<'a, [u8]> {
        let node = Node::at(block, index);
        if let Some(name) = node.state(|state| state.name.as_deref().map(<[u8]>::to_vec)).flatten()
        {
            return Cow::Owned(name);
        }
        Cow::Borrowed(match &block.table {
            Table::Single { name, .. } => name,
            Table::Tree(table) => table.name(index),
            Table::Directory(directory) => directory.name(index),
            Table::Typed(_) => return Cow::Owned(node.name_from_place()),
        })
    }

    /// Typed objects have no name of their own: it is their property's, or their index in a list.
    fn name_from_place(&self) -> Vec<u8> {
        let name = self.parent().and_then(|parent| {
            let index = parent.children()?.position(self)?;
            match parent.instance() {
                Some(instance) => Some(instance.child_property(index)?.name().into()),
                None => Some(index.to_string().into()),
            }
        });
        name.unwrap_or_default()
    }

    fn birth(&self) -> Birth {
        match &self.block.table {
            Table::Single { .. } => Birth::Alone,
            Table::Tree(table) => table.birth(self.index),
            Table::Directory(directory) if self.index == directory.root() => Birth::Body(0),
            Table::Directory(directory) => Birth::Child(directory.folders().parent(self.index)),
            Table::Typed(_) if self.index == 0 && self.block.owner.strong_count() == 0 => {
                Birth::Alone
            }
            Table::Typed(_) if self.index == 0 => Birth::Body(0),
            Table::Typed(table) => Birth::Child(table.nodes[self.index as usize].parent),
        }
    }

    pub fn parent(&self) -> Option<Node<'a>> {
        match self.state(|state| state.place.clone()).unwrap_or_default() {
            Place::Under { parent, .. } => return parent.upgrade(),
            Place::Detached => return None,
            Place::Born => {}
        }
        let Birth::Child(parent) = self.birth() else { return None };
        let parent = self.sibling(parent);
        if matches!(parent.birth(), Birth::Body(_)) { parent.owner() } else { Some(parent) }
    }

    /// The node whose contents this one is, unless they have been replaced since.
    pub fn owner(&self) -> Option<Node<'static>> {
        let Birth::Body(offset) = self.birth() else { return None };
        let owner = Node {
            block: Cow::Owned(self.block.owner.upgrade()?),
            index: self.block.owner_index + offset,
        };
        let owns =
            owner.state(|state| matches!(&state.contents, Contents::Body(body) if body == self));
        (owns == Some(true)).then_some(owner)
    }

    /// This node, its parent, and so on to the top.
    pub fn lineage(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        std::iter::successors(Some(self.clone()), Node::parent)
    }

    pub fn depth(&self) -> usize {
        self.lineage().count()
    }

    #[inline]
    fn is_born_unloaded(&self) -> bool {
        match &self.block.table {
            Table::Tree(table) => table.is_unloaded(self.index),
            Table::Directory(directory) => self.index < directory.root(),
            Table::Single { .. } | Table::Typed(_) => false,
        }
    }

    /// The node whose record has this one's specifics and children; `None` while unloaded.
    pub fn body(&self) -> Option<Node<'a>> {
        self.state(|state| self.body_in(state)).unwrap_or_else(|| self.born_body())
    }

    #[inline]
    fn born_body(&self) -> Option<Node<'a>> {
        (!self.is_born_unloaded()).then(|| self.clone())
    }

    pub fn body_in(&self, state: &State) -> Option<Node<'a>> {
        match &state.contents {
            Contents::Born => self.born_body(),
            Contents::Unloaded => None,
            Contents::Plain => Some(self.clone()),
            Contents::Body(body) => Some(body.clone()),
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.body().is_some()
    }

    /// Its table, if it is a loaded QuArK object that nothing has touched, as nearly all are.
    #[inline(always)]
    pub fn untouched_tree(&self) -> Option<&TreeTable> {
        self.tree().filter(|table| !self.has_state() && !table.is_unloaded(self.index))
    }

    /// `None` while unloaded.
    #[inline]
    pub fn children(&self) -> Option<Children<'a>> {
        match self.block.state(self.index) {
            None => self.born_body().map(Children::born),
            Some(state) => self.children_in(&sync::read(state)),
        }
    }

    pub(super) fn children_in(&self, state: &State) -> Option<Children<'a>> {
        match &state.children {
            Some(links) => Some(Children::edited(self.block.clone(), links.clone())),
            None => self.body_in(state).map(Children::born),
        }
    }

    /// `None` while unloaded.
    #[inline]
    pub fn specifics(&self) -> Option<Specifics<'a>> {
        match (self.block.state(self.index), &self.block.table) {
            (None, Table::Tree(_)) => self.born_body().map(Specifics::born),
            _ => self.specifics_of_any_kind(),
        }
    }

    fn specifics_of_any_kind(&self) -> Option<Specifics<'a>> {
        if let Some(edited) = self.state(|state| state.specifics.clone()).flatten() {
            return Some(Specifics::edited(edited));
        }
        let body = self.body()?;
        Some(if body.tree().is_some() || self.kind() == Kind::Object {
            Specifics::born(body)
        } else if let Some(instance) = self.instance() {
            Specifics::typed(instance)
        } else if self.state(|state| matches!(state.contents, Contents::Plain)) == Some(true) {
            Specifics::fields(self.entry_fields())
        } else {
            Specifics::fields(self.header_fields())
        })
    }

    /// The properties, if this is a loaded instance or a file that holds one.
    #[inline]
    pub fn instance(&self) -> Option<Instance<'a>> {
        let in_state = |state: &State| Instance::new(self.body_in(state)?, state.instance.clone());
        self.state(in_state).unwrap_or_else(|| Instance::new(self.clone(), None))
    }

    pub fn entry_fields(&self) -> Arc<Fields> {
        let born =
            || self.born_entry().map(|directory| directory.records.fields(directory, self.index));
        self.state(|state| state.entry_fields.clone())
            .flatten()
            .unwrap_or_else(|| born().unwrap_or_default().into())
    }

    pub fn header_fields(&self) -> Arc<Fields> {
        let born = || {
            let body = self.body()?;
            let directory = body.directory().filter(|directory| directory.root() == body.index)?;
            Some(directory.records.header_fields(directory))
        };
        self.state(|state| state.header_fields.clone())
            .flatten()
            .unwrap_or_else(|| born().unwrap_or_default().into())
    }

    /// The bytes that match this node, if any do.
    pub fn stored(&self) -> Result<Option<Stored>> {
        self.stored_by(|directory| directory.records.packed(directory, self.index))
    }

    /// As [`Self::stored`], for a caller that is about to read them.
    pub fn stored_to_read(&self) -> Result<Option<Stored>> {
        self.stored_by(|directory| directory.records.packed_to_read(directory, self.index))
    }

    #[inline]
    fn stored_by(&self, of_entry: impl Fn(&Directory) -> Result<Packed>) -> Result<Option<Stored>> {
        Ok(match self.state(|state| state.storage.clone()).unwrap_or_default() {
            Storage::At(stored) => Some(*stored),
            Storage::Outdated => None,
            Storage::Born => match (self.born_entry(), self.tree()) {
                (Some(directory), _) => Some(Stored::File(of_entry(directory)?)),
                (_, Some(table)) => table.stored(self.index),
                _ => None,
            },
        })
    }

    /// The bytes that match this node, if any do and they can still be read.
    pub fn copyable(&self) -> Result<Option<Stored>> {
        Ok(self.stored()?.filter(|stored| stored.extent().is_available()))
    }

    /// Those bytes, if they are a QuArK object in this form.
    pub fn copyable_as(&self, form: QuarkForm) -> Result<Option<Extent>> {
        let other_form = |table: &TreeTable| table.origin().is_none_or(|origin| origin.0 != form);
        if !self.has_state() && self.tree().is_some_and(other_form) {
            return Ok(None);
        }
        Ok(match self.copyable()? {
            Some(Stored::Quark(own, extent)) if own == form => Some(extent),
            _ => None,
        })
    }

    /// Calls `test` on this node and the loaded ones below it until it returns true. Subtrees that
    /// nothing has touched since their load are represented by their top.
    pub fn any_loaded(&self, test: &mut impl FnMut(&Node) -> bool) -> bool {
        if test(self) {
            return true;
        }
        let untouched = self.block.is_untouched() && !self.block.table.is_lazy();
        let children = if untouched { None } else { self.children() };
        children.is_some_and(|children| children.iter().any(|child| child.any_loaded(test)))
    }

    /// Whether `test` is true of any loaded node below this one.
    pub fn any_below(&self, test: &mut impl FnMut(&Node) -> bool) -> bool {
        self.children().is_some_and(|children| {
            children.iter().any(|child| test(&child) || child.any_below(test))
        })
    }

    /// The number of levels in the loaded part of this subtree.
    pub fn height(&self) -> usize {
        1 + self
            .children()
            .and_then(|all| all.iter().map(|child| child.height()).max())
            .unwrap_or(0)
    }

    /// For each include among the children, its index and how many specifics come before it.
    pub fn include_positions(&self) -> Vec<(usize, usize)> {
        let has_includes = |all: &Children| all.iter().any(|child| child.kind() == Kind::Include);
        let Some(children) = self.children().filter(has_includes) else { return Vec::new() };
        let (Some(body), Some(specifics)) = (self.body(), self.specifics()) else {
            return Vec::new();
        };
        // A new include goes with the next old one, so that it moves no other past a specific.
        let mut limit = u32::MAX;
        let mut limits = Vec::new();
        for index in (0..children.len()).rev() {
            let Some(include) = children.get(index).filter(|child| child.kind() == Kind::Include)
            else {
                continue;
            };
            if let Some(table) = body.tree().filter(|_| body.born_position(&include).is_some()) {
                limit = table.specifics_before(include.index);
            }
            limits.push((index, limit));
        }
        let mut before = 0;
        let place = |(index, limit)| {
            while before < specifics.len()
                && specifics.origin(before).is_none_or(|origin| origin < limit)
            {
                before += 1;
            }
            (index, before)
        };
        limits.into_iter().rev().map(place).collect()
    }

    /// The index that `child` has among this record's children.
    pub fn born_position(&self, child: &Node) -> Option<usize> {
        Children::born(self.borrow()).position(child)
    }
}
