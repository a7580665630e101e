//! Deep clones. What is unmodified is cloned as its stored bytes, without being loaded.

use std::sync::Arc;

use super::load::format_of;
use super::properties::empty_table;
use super::tree::Edits;
use super::{Object, Tree};
use crate::error::{Result, fail};
use crate::formats::Format;
use crate::model::typed::{TypeList, TypedBuilder};
use crate::model::{
    Contents, Fields, Kind, Node, QuarkForm, SpecificName, Stored, Table, TreeBuilder,
};
use crate::source::Spool;

/// All that a clone needs, taken while its original's tree is locked. The target's tree is locked
/// afterwards, so that two archives can clone into each other at once.
pub(super) struct Snapshot {
    name: Vec<u8>,
    kind: Kind,
    entry_fields: Option<Arc<Fields>>,
    contents: Taken,
    /// Those that `contents` lacks, each with its index.
    children: Vec<(usize, Snapshot)>,
}

enum Taken {
    Stored(Box<Stored>, Option<Format>),
    /// Records of the object and all below it.
    Whole(Box<Table>),
    /// The object's own records. They have its includes, since only a table can say where those are
    /// among the specifics.
    Own(Box<Table>),
    Nothing,
}

struct Taker<'a> {
    tree: &'a Tree,
    spool: Spool,
}

impl Taker<'_> {
    /// `kind` is what the clone is to be.
    fn take(&mut self, node: &Node, kind: Kind) -> Result<Snapshot> {
        let mut snapshot = self.take_alone(node, kind)?;
        let lacks_children = matches!(snapshot.contents, Taken::Own(_) | Taken::Nothing);
        if let Some(children) = node.children().filter(|_| lacks_children) {
            for (index, child) in children.iter().enumerate() {
                if child.kind() != Kind::Include {
                    snapshot.children.push((index, self.take(&child, child.kind())?));
                }
            }
        }
        Ok(snapshot)
    }

    /// Not inlined, so that its large frame is not on the stack once for each level.
    #[inline(never)]
    fn take_alone(&mut self, node: &Node, kind: Kind) -> Result<Snapshot> {
        let contents = match kind {
            Kind::File => {
                let stored = match node.copyable()? {
                    Some(stored) => stored,
                    None => Stored::Fresh(Spool::copy_of(&self.tree.packed(node)?.unpacked()?)?),
                };
                Taken::Stored(self.own(stored)?.into(), format_of(node))
            }
            Kind::Object if let Some(stored) = node.copyable()? => {
                Taken::Stored(self.own(stored)?.into(), None)
            }
            Kind::Object => self.tree.load(node, false).and_then(|()| Self::quark_object(node))?,
            Kind::Folder | Kind::Link | Kind::Include => Taken::Nothing,
            Kind::Instance | Kind::List | Kind::Null => Self::typed(node),
        };
        let entry_fields = (kind == Kind::File).then(|| node.entry_fields());
        Ok(Snapshot {
            name: node.name().into_owned(),
            kind,
            entry_fields,
            contents,
            children: Vec::new(),
        })
    }

    /// Even within an archive: a save can follow old bytes to only one of their new places, and a
    /// later save may drop that one.
    fn own(&mut self, mut stored: Stored) -> Result<Stored> {
        *stored.extent_mut() = self.spool.add(stored.extent())?;
        Ok(stored)
    }

    fn quark_object(node: &Node) -> Result<Taken> {
        let (Some(specifics), Some(children)) = (node.specifics(), node.children()) else {
            unreachable!("loaded under the edit lock")
        };
        let strings = Arc::default();
        let mut builder = TreeBuilder::new(&strings);
        let (open, mut includes) =
            (builder.open(&node.name(), 0), node.include_positions().into_iter().peekable());
        for index in 0..=specifics.len() {
            builder.make_room()?;
            while let Some((child, _)) = includes.next_if(|include| include.1 <= index) {
                children.get(child).inspect(|include| builder.include(&include.name(), &open));
            }
            specifics.get(index).inspect(|specific| {
                builder.specific(
                    SpecificName::of(specific),
                    specific.value.bytes().unwrap_or_default(),
                )
            });
        }
        builder.close(open, 0);
        Ok(Taken::Own(Table::Tree(builder.finish(None)?.0).into()))
    }

    fn typed(node: &Node) -> Taken {
        let top = node
            .instance()
            .or_else(|| node.children()?.iter().find_map(|child| child.to_owned().instance()));
        let (types, wire) = top
            .map(|top| (top.view().table.types.clone(), top.view().table.wire))
            .unwrap_or_default();
        let mut builder = TypedBuilder::default();
        if copy_typed(node, &types, &mut builder) {
            return Taken::Whole(Table::Typed(builder.finish(types, wire)).into());
        }
        // Its parts come from different type lists, so each gets a table of its own.
        let Some(instance) = node.instance() else {
            return Taken::Own(empty_table(Kind::List, types).into());
        };
        let (view, mut builder) = (instance.view(), TypedBuilder::default());
        let open = builder.open(Kind::Instance, view.identity);
        view.slots.iter().for_each(|slot| builder.copy_slot(slot, view.store, &types));
        builder.close(open);
        Taken::Own(Table::Typed(builder.finish(types, wire)).into())
    }
}

/// Copies a typed subtree into `builder`. False if part of it is of another type list.
fn copy_typed(node: &Node, types: &TypeList, builder: &mut TypedBuilder) -> bool {
    let open = match node.instance() {
        Some(instance) if !std::ptr::eq(instance.view().types(), types) => return false,
        Some(instance) => {
            let view = instance.view();
            let open = builder.open(Kind::Instance, view.identity);
            view.slots.iter().for_each(|slot| builder.copy_slot(slot, view.store, types));
            open
        }
        None => builder.open(node.kind(), Default::default()),
    };
    let whole = node
        .children()
        .is_none_or(|all| all.iter().all(|child| copy_typed(&child, types, builder)));
    builder.close(open);
    whole
}

impl Edits {
    /// Makes the detached nodes of a snapshot.
    fn realize(&mut self, tree: &Tree, mut snapshot: Snapshot) -> Result<Node<'static>> {
        let children = std::mem::take(&mut snapshot.children);
        let node = self.realize_alone(tree, snapshot)?;
        for (index, child) in children {
            let child = self.realize(tree, child)?;
            self.note_link(&node, &child);
            node.attach(index, &child);
        }
        Ok(node)
    }

    /// Not inlined, as [`Taker::take_alone`] is not.
    #[inline(never)]
    fn realize_alone(&mut self, tree: &Tree, snapshot: Snapshot) -> Result<Node<'static>> {
        let Snapshot { name, kind, entry_fields, contents, .. } = snapshot;
        let node = match contents {
            Taken::Whole(table) | Taken::Own(table) => self.create(*table),
            Taken::Nothing => self.create_empty(&name, kind),
            Taken::Stored(stored, format) => {
                let (node, is_text) = (
                    self.create_empty(&name, kind),
                    matches!(*stored, Stored::Quark(QuarkForm::Text, _)),
                );
                node.edit(|state| {
                    (state.storage, state.contents, state.format) =
                        ((*stored).into(), Contents::Unloaded, format.map(Into::into))
                });
                // Its original was loaded, and the depth limit must see it: text is read whole or not at all.
                if is_text {
                    tree.load(&node, true)?;
                }
                node
            }
        };
        node.edit(|state| state.entry_fields = entry_fields);
        Ok(node)
    }
}

impl Object {
    /// Makes a deep clone of it as a child of `parent`, at `index` or last. `parent` may be in
    /// another archive. The clone gets its own copy of the stored bytes.
    ///
    /// What is unloaded is not loaded for this, unless it must change form as in [`Self::insert`].
    pub fn clone_into(&self, parent: &Self, index: Option<usize>) -> Result<Self> {
        let as_instance = self.kind() == Kind::File
            && (parent.kind() == Kind::List || parent.instance()?.is_some());
        if as_instance && self.instance()?.is_none() {
            return self
                .here(|| fail!(WrongType, "this file holds no instance of a property class"));
        }
        let snapshot = self.locked(|_, node| {
            let mut taker = Taker { tree: self.tree(), spool: Spool::new() };
            let snapshot =
                taker.take(node, if as_instance { Kind::Instance } else { node.kind() })?;
            taker.spool.finish()?;
            Ok(snapshot)
        })?;
        parent.editing(|edits, _| {
            let clone = edits.realize(parent.tree(), snapshot)?;
            parent.insert_in(edits, index, &clone)?;
            Ok(parent.handle(&clone))
        })
    }
}
