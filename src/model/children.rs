//! A snapshot of a node's children, and the edits to that list.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::{Block, Node, Place, Table};

/// A child in an edited list. One of the parent's own block does not hold it, or it would never
/// be freed.
#[derive(Clone)]
pub(super) struct Link {
    block: Option<Arc<Block>>,
    index: u32,
}

pub(super) type Links = VecDeque<Link>;

impl Link {
    fn new(parent: &Node, child: &Node) -> Self {
        let foreign = !Arc::ptr_eq(&parent.block, &child.block);
        Self { block: foreign.then(|| Arc::clone(&child.block)), index: child.index }
    }
}

#[derive(Clone)]
pub(crate) struct Children<'a> {
    block: Cow<'a, Arc<Block>>,
    /// A range of the block's child table, or of `edited`.
    range: Range<usize>,
    edited: Option<Arc<Links>>,
}

impl<'a> Children<'a> {
    #[inline]
    pub(super) fn born(body: Node<'a>) -> Self {
        let range = match &body.block.table {
            Table::Tree(table) => table.child_range(body.index),
            Table::Typed(table) => table.nodes[body.index as usize].children.range(),
            Table::Directory(directory) if body.index >= directory.root() => {
                directory.folders().child_range(body.index)
            }
            Table::Directory(_) | Table::Single { .. } => 0..0,
        };
        Self { block: body.block, range, edited: None }
    }

    #[inline(always)]
    pub fn in_tree(block: &'a Arc<Block>, range: Range<usize>) -> Self {
        Self { block: Cow::Borrowed(block), range, edited: None }
    }

    pub(super) fn edited(home: Cow<'a, Arc<Block>>, links: Arc<Links>) -> Self {
        Self { block: home, range: 0..links.len(), edited: Some(links) }
    }

    /// The block that the children are in, or that lists them.
    #[inline]
    pub fn block(&self) -> &Arc<Block> {
        &self.block
    }

    pub fn into_owned(self) -> Children<'static> {
        Children {
            block: Cow::Owned(self.block.into_owned()),
            range: self.range,
            edited: self.edited,
        }
    }

    #[inline]
    fn born_indexes(&self) -> &[u32] {
        let table = match &self.block.table {
            _ if self.range.is_empty() => return &[],
            Table::Tree(table) => table.child_table(),
            Table::Typed(table) => &table.children,
            Table::Directory(directory) => directory.folders().child_table(),
            Table::Single { .. } => &[],
        };
        &table[self.range.clone()]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.range.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Node<'_>> {
        match &self.edited {
            None => Some(Node::at(&self.block, *self.born_indexes().get(index)?)),
            Some(links) => links.get(index).map(|link| self.follow(link)),
        }
    }

    #[inline]
    fn follow<'s>(&'s self, link: &'s Link) -> Node<'s> {
        Node::at(link.block.as_ref().unwrap_or(&self.block), link.index)
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub fn position(&self, child: &Node) -> Option<usize> {
        if self.edited.is_none() {
            return Arc::ptr_eq(&self.block, &child.block)
                .then(|| self.born_position(child.index))?;
        }
        let hint = match child.state(|state| state.place.clone()) {
            Some(Place::Under { hint, .. }) => hint,
            _ => child.parent()?.body()?.born_position(child)?,
        };
        // Each edit since moves it by at most one, so it is usually near, unless it has reached an end.
        let hint = hint.min(self.len());
        let nearest_first = (0..=hint.max(self.len() - hint)).flat_map(|step| {
            [hint + step, hint.wrapping_sub(step + 1), step, self.len().wrapping_sub(step + 1)]
        });
        nearest_first
            .into_iter()
            .find(|&index| self.get(index).is_some_and(|found| found == *child))
    }

    fn born_position(&self, child: u32) -> Option<usize> {
        let indexes = self.born_indexes();
        match &self.block.table {
            Table::Directory(directory) if !indexes.is_empty() => {
                let folders = directory.folders();
                let rank = indexes
                    .binary_search_by_key(&folders.rank(child), |&other| folders.rank(other));
                rank.ok().filter(|&found| indexes[found] == child)
            }
            _ => indexes.binary_search(&child).ok(),
        }
    }
}

/// These need a loaded parent, and the tree's edit lock.
impl Node<'_> {
    fn edit_children<T>(
        &self,
        appended: Option<(&[u8], usize)>,
        change: impl FnOnce(&mut Links) -> T,
    ) -> T {
        self.edit(|state| {
            state.names.note_children(appended);
            let body = self.body_in(state);
            let links = state.children.get_or_insert_with(|| {
                let born = body.map(Children::born);
                Arc::new(
                    born.iter()
                        .flat_map(Children::iter)
                        .map(|child| Link::new(self, &child))
                        .collect(),
                )
            });
            change(Arc::make_mut(links))
        })
    }

    pub fn attach(&self, index: usize, child: &Node) {
        child.edit(|state| state.place = Place::Under { parent: self.downgrade(), hint: index });
        let extends_index = self.state(|state| {
            state.names.is_in_use() && self.children_in(state).is_some_and(|all| all.len() == index)
        });
        // A typed object's name comes from the place that it does not have yet.
        let is_typed = matches!(child.block.table, Table::Typed(_));
        let name = (extends_index == Some(true) && !is_typed).then(|| child.name());
        self.edit_children(name.as_deref().map(|name| (name, index)), |links| {
            links.insert(index, Link::new(self, child))
        });
    }

    pub fn detach(&self, index: usize, child: &Node) {
        self.edit_children(None, |links| links.remove(index));
        child.edit(|state| state.place = Place::Detached);
    }

    /// Puts `new` where `old` is, so that no reader sees the list without either.
    pub fn exchange(&self, index: usize, old: &Node, new: &Node) {
        new.edit(|state| state.place = Place::Under { parent: self.downgrade(), hint: index });
        self.edit_children(None, |links| {
            std::mem::replace(&mut links[index], Link::new(self, new))
        });
        old.edit(|state| state.place = Place::Detached);
    }
}
