//! Going down the tree: by index, by name, and through a whole subtree.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::object::Lease;
use super::{Object, entries};
use crate::error::Result;
use crate::model::{self, Class, Kind, Node};

/// An object's children at one moment, in order.
#[derive(Clone)]
pub struct Children<'a> {
    list: model::Children<'a>,
    /// Keeps them from being unloaded before they have been visited.
    lease: Cow<'a, Arc<Lease>>,
    left: Range<usize>,
}

impl Children<'_> {
    /// An iterator that does not borrow from its object.
    pub fn into_owned(self) -> Children<'static> {
        Children {
            list: self.list.into_owned(),
            lease: Cow::Owned(self.lease.into_owned()),
            left: self.left,
        }
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Object> {
        self.list.get(index).map(|child| self.lease.object(&child))
    }
}

impl Iterator for Children<'_> {
    type Item = Object;

    #[inline]
    fn next(&mut self) -> Option<Object> {
        self.left.next().and_then(|index| self.get(index))
    }

    fn nth(&mut self, skipped: usize) -> Option<Object> {
        self.left.nth(skipped).and_then(|index| self.get(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl DoubleEndedIterator for Children<'_> {
    fn next_back(&mut self) -> Option<Object> {
        self.left.next_back().and_then(|index| self.get(index))
    }
}

impl ExactSizeIterator for Children<'_> {}

/// All objects below one, depth first. An object that cannot be loaded is followed by its error,
/// and the walk goes on with its next sibling.
pub struct Descendants {
    levels: Vec<Children<'static>>,
    /// The object whose children come next.
    last: Option<Object>,
}

impl Descendants {
    /// Leaves out what is below the object that was returned last, and does not load it.
    pub fn skip_children(&mut self) {
        self.last = None;
    }

    /// How far below the start the object that was returned last is; 1 for a child.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }
}

impl Iterator for Descendants {
    type Item = Result<Object>;

    fn next(&mut self) -> Option<Result<Object>> {
        if let Some(last) = self.last.take() {
            match last.children() {
                Ok(children) if children.len() == 0 => {}
                Ok(children) => self.levels.push(children.into_owned()),
                Err(error) => return Some(Err(error)),
            }
        }
        loop {
            match self.levels.last_mut()?.next() {
                Some(next) => return Some(Ok(self.last.insert(next).clone())),
                None => drop(self.levels.pop()),
            }
        }
    }
}

impl Object {
    #[inline(always)]
    pub(crate) fn child_nodes(&self) -> Result<model::Children<'_>> {
        match self.node().untouched_tree() {
            Some(table) => {
                Ok(model::Children::in_tree(self.block(), table.child_range(self.node().index)))
            }
            None => self.any_child_nodes(),
        }
    }

    #[inline(never)]
    fn any_child_nodes(&self) -> Result<model::Children<'_>> {
        self.loaded(Node::children)
    }

    /// Its children, in order. Later edits do not show in the iterator.
    #[inline(always)]
    pub fn children(&self) -> Result<Children<'_>> {
        let list = self.child_nodes()?;
        let lease = match list.len() == 0 || self.lease.covers(list.block()) {
            true => Cow::Borrowed(&self.lease),
            false => Cow::Owned(Lease::new(self.tree(), list.block(), None)),
        };
        Ok(Children { left: 0..list.len(), list, lease })
    }

    /// How many children it has.
    #[inline]
    pub fn child_count(&self) -> Result<usize> {
        Ok(self.child_nodes()?.len())
    }

    /// The child at `index`.
    #[inline]
    pub fn child(&self, index: usize) -> Result<Option<Self>> {
        Ok(self.child_nodes()?.get(index).map(|child| self.handle(&child)))
    }

    /// The first child with exactly this name but for ASCII case. In an archive, the one that the
    /// format's engine would pick.
    pub fn child_named(&self, name: impl AsRef<[u8]>) -> Result<Option<Self>> {
        let (name, children, node) = (name.as_ref(), self.child_nodes()?, self.node());
        let index = if let Some(instance) = node.instance() {
            instance
                .view()
                .child_properties()
                .position(|property| property.name().as_bytes().eq_ignore_ascii_case(name))
        } else if node.kind() == Kind::List {
            str::from_utf8(name).ok().and_then(|digits| digits.parse().ok())
        } else if let Some(rules) = self.folder_rules() {
            let found = self.loaded(|node| entries::child_named(node, name, rules))?;
            return Ok(found.map(|child| self.handle(&child)));
        } else {
            let early = children
                .iter()
                .take(model::SHORT_LIST)
                .position(|child| child.name().eq_ignore_ascii_case(name));
            if early.is_none() && children.len() > model::SHORT_LIST {
                let first = |all: &model::Children, same: &[u32]| {
                    Some(self.handle(&all.get(*same.first()? as usize)?))
                };
                return self.loaded(|node| node.with_namesakes(name, true, first));
            }
            early
        };
        Ok(index.and_then(|index| children.get(index)).map(|child| self.handle(&child)))
    }

    /// All objects below it, depth first, loading as it goes.
    pub fn descendants(&self) -> Descendants {
        Descendants { levels: Vec::new(), last: Some(self.clone()) }
    }

    /// All objects of one class below it, depth first.
    pub fn find_by_class(&self, class: Class) -> impl Iterator<Item = Result<Self>> + use<> {
        let id = class.id;
        self.descendants()
            .filter(move |found| found.as_ref().map_or(true, |object| object.class().id == id))
    }
}
