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
}

#[allow(clippy::large_enum_variant, reason = "it lives only while a clone is made")]
enum Taken {
    Stored(Stored, Option<Format>),
    /// An object's own records, and its children; `None` for those that the table has. It has the
    /// includes, since only a table can say where they are among the specifics.
    Table(Table, Vec<Option<Snapshot>>),
    Children(Vec<Snapshot>),
}

struct Taker<'a> {
    tree: &'a Tree,
    spool: Spool,
}

impl Taker<'_> {
    fn take(&mut self, node: &Node) -> Result<Snapshot> {
        let kind = node.kind();
        let contents = match kind {
            Kind::File => {
                let stored = match node.copyable()? {
                    Some(stored) => stored,
                    None => Stored::Fresh(Spool::copy_of(&self.tree.packed(node)?.unpacked()?)?),
                };
                Taken::Stored(self.own(stored)?, format_of(node))
            }
            Kind::Object if let Some(stored) = node.copyable()? => {
                Taken::Stored(self.own(stored)?, None)
            }
            Kind::Object => self.tree.load(node, false).and_then(|()| self.quark_object(node))?,
            Kind::Folder => Taken::Children(
                node.children()
                    .iter()
                    .flat_map(|all| all.iter())
                    .map(|child| self.take(&child))
                    .collect::<Result<_>>()?,
            ),
            Kind::Link | Kind::Include => Taken::Children(Vec::new()),
            Kind::Instance | Kind::List | Kind::Null => self.typed(node)?,
        };
        let entry_fields = (kind == Kind::File).then(|| node.entry_fields());
        Ok(Snapshot { name: node.name().into_owned(), kind, entry_fields, contents })
    }

    /// Even within an archive: a save can follow old bytes to only one of their new places, and a
    /// later save may drop that one.
    fn own(&mut self, mut stored: Stored) -> Result<Stored> {
        *stored.extent_mut() = self.spool.add(stored.extent())?;
        Ok(stored)
    }

    fn quark_object(&mut self, node: &Node) -> Result<Taken> {
        let (Some(specifics), Some(children)) = (node.specifics(), node.children()) else {
            unreachable!("loaded under the edit lock")
        };
        let strings = Arc::default();
        let mut builder = TreeBuilder::new(&strings);
        let (open, mut includes) =
            (builder.open(&node.name(), 0), node.include_positions().into_iter().peekable());
        for index in 0..=specifics.len() {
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
        let others = children
            .iter()
            .map(|child| (child.kind() != Kind::Include).then(|| self.take(&child)).transpose());
        Ok(Taken::Table(Table::Tree(builder.finish(None)?.0), others.collect::<Result<_>>()?))
    }

    fn typed(&mut self, node: &Node) -> Result<Taken> {
        let top = node
            .instance()
            .or_else(|| node.children()?.iter().find_map(|child| child.to_owned().instance()));
        let (types, wire) = top
            .map(|top| (top.view().table.types.clone(), top.view().table.wire))
            .unwrap_or_default();
        let mut builder = TypedBuilder::default();
        if copy_typed(node, &types, &mut builder) {
            return Ok(Taken::Table(Table::Typed(builder.finish(types, wire)), Vec::new()));
        }
        // Its parts come from different type lists, so each gets a table of its own.
        let children = node
            .children()
            .iter()
            .flat_map(|all| all.iter())
            .map(|child| self.take(&child).map(Some))
            .collect::<Result<_>>()?;
        let Some(instance) = node.instance() else {
            return Ok(Taken::Table(empty_table(Kind::List, types), children));
        };
        let (view, mut builder) = (instance.view(), TypedBuilder::default());
        let open = builder.open(Kind::Instance, view.identity);
        view.slots.iter().for_each(|slot| builder.copy_slot(slot, view.store, &types));
        builder.close(open);
        Ok(Taken::Table(Table::Typed(builder.finish(types, wire)), children))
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
    fn realize(&mut self, tree: &Tree, snapshot: Snapshot) -> Result<Node<'static>> {
        let Snapshot { name, kind, entry_fields, contents } = snapshot;
        let (node, children) = match contents {
            Taken::Table(table, children) => (self.create(table), children),
            Taken::Children(children) => {
                (self.create_empty(&name, kind), children.into_iter().map(Some).collect())
            }
            Taken::Stored(stored, format) => {
                let (node, is_text) = (
                    self.create_empty(&name, kind),
                    matches!(stored, Stored::Quark(QuarkForm::Text, _)),
                );
                node.edit(|state| {
                    (state.storage, state.contents, state.format) =
                        (stored.into(), Contents::Unloaded, format.map(Into::into))
                });
                // Its original was loaded, and the depth limit must see it: text is read whole or not at all.
                if is_text {
                    tree.load(&node, true)?;
                }
                (node, Vec::new())
            }
        };
        node.edit(|state| state.entry_fields = entry_fields);
        for (index, child) in
            children.into_iter().enumerate().filter_map(|(index, child)| Some((index, child?)))
        {
            let child = self.realize(tree, child)?;
            self.note_link(&node, &child);
            node.attach(index, &child);
        }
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
            let snapshot = match as_instance {
                true => Snapshot {
                    name: Vec::new(),
                    kind: Kind::Instance,
                    entry_fields: None,
                    contents: taker.typed(node)?,
                },
                false => taker.take(node)?,
            };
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
