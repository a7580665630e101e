//! Fills a [`TypedTable`], depth first.

use std::sync::Arc;

use super::table::TypedNode;
use super::{
    Checked, CoreHeader, Identity, PropertyClass, PropertyType, Slot, Store, TypeList, TypedTable,
    Wire,
};
use crate::model::{Kind, Span};

#[derive(Default)]
pub(crate) struct TypedBuilder {
    nodes: Vec<TypedNode>,
    slots: Vec<Slot>,
    children: Vec<u32>,
    pub store: Store,
    current: u32,
    /// Of the objects that are open. They move to their lists on closing, to lie together.
    open_slots: Vec<Slot>,
    open_children: Vec<u32>,
}

pub(crate) struct Open {
    index: u32,
    slots: usize,
    children: usize,
}

impl TypedBuilder {
    pub fn with_capacity(nodes: usize, slots: usize) -> Self {
        let mut builder = Self::default();
        // These are guesses: where they fail, the lists grow as needed.
        let _ = (
            builder.nodes.try_reserve(nodes),
            builder.children.try_reserve(nodes),
            builder.slots.try_reserve(slots),
        );
        crate::source::os::expect_to_fill(builder.nodes.spare_capacity_mut());
        crate::source::os::expect_to_fill(builder.slots.spare_capacity_mut());
        builder.open_slots.reserve(slots.min(256));
        builder.open_children.reserve(nodes.min(128));
        builder
    }

    /// Called before each object and raw property, this makes a lack of memory for large tables an
    /// error and no abort.
    #[inline]
    pub fn make_room(&mut self) -> crate::Result<()> {
        const STEP: usize = 4096;
        if self.nodes.len() + self.open_slots.len() > STEP {
            self.nodes.try_reserve(STEP)?;
            self.open_children.try_reserve(STEP)?;
            self.open_slots.try_reserve(STEP)?;
            self.children.try_reserve(self.open_children.len() + STEP)?;
            self.slots.try_reserve(self.open_slots.len() + STEP)?;
        }
        Ok(())
    }

    /// Adds a node with nothing in it: a null, or an empty list.
    #[inline]
    pub fn leaf(&mut self, kind: Kind, identity: Identity) {
        self.open_children.push(self.nodes.len() as u32);
        self.nodes.push(TypedNode {
            kind,
            identity,
            parent: self.current,
            slots: Span::default(),
            children: Span::default(),
        });
    }

    #[inline]
    pub fn open(&mut self, kind: Kind, identity: Identity) -> Open {
        self.leaf(kind, identity);
        self.current = self.nodes.len() as u32 - 1;
        Open {
            index: self.current,
            slots: self.open_slots.len(),
            children: self.open_children.len(),
        }
    }

    #[inline]
    pub fn slot(&mut self, slot: Slot) {
        self.open_slots.push(slot);
    }

    pub fn copy_slot(&mut self, slot: &Slot, from: &Store, types: &TypeList) {
        let copy = self.store.adopt(slot, from, types);
        self.slot(copy);
    }

    /// Says that the next child is the value of this property.
    #[inline]
    pub fn child_slot(&mut self, property: u32) {
        self.slot(Slot::child(property));
    }

    #[inline]
    pub fn close(&mut self, open: Open) {
        fn settle<T: Copy>(open: &mut Vec<T>, from: usize, settled: &mut Vec<T>) -> Span {
            let start = settled.len();
            if from < open.len() {
                settled.extend_from_slice(&open[from..]);
                open.truncate(from);
            }
            (start..settled.len()).into()
        }
        let node = &mut self.nodes[open.index as usize];
        node.slots = settle(&mut self.open_slots, open.slots, &mut self.slots);
        node.children = settle(&mut self.open_children, open.children, &mut self.children);
        self.current = node.parent;
    }

    /// Adds a property with its default value. One of an opaque type has none.
    pub fn default_property(&mut self, types: &TypeList, index: u32) {
        let property = &types.properties[index as usize];
        match property.value_type {
            PropertyType::Opaque => {}
            PropertyType::Object => {
                self.child_slot(index);
                self.leaf(
                    if property.is_list { Kind::List } else { Kind::Null },
                    Identity::default(),
                );
            }
            _ => {
                let slot = Checked::default_of(property).put(index, &mut self.store);
                self.slot(slot);
            }
        }
    }

    /// Adds an instance with all its properties. `special` may add one itself, and says so.
    pub fn default_instance<E>(
        &mut self,
        class: PropertyClass,
        header: Option<CoreHeader>,
        mut special: impl FnMut(&mut Self, u32) -> Result<bool, E>,
    ) -> Result<(), E> {
        let header =
            header.unwrap_or(CoreHeader { template_id: class.hash(), ..CoreHeader::default() });
        let open = self
            .open(Kind::Instance, Identity { class: Some(class.index), header, deep_mask: None });
        for &property in &class.record().properties {
            if !special(self, property)? {
                self.default_property(class.types, property);
            }
        }
        self.close(open);
        Ok(())
    }

    pub fn finish(self, types: Arc<TypeList>, wire: Option<Wire>) -> Arc<TypedTable> {
        let Self { nodes, slots, children, store, .. } = self;
        Arc::new(TypedTable { types, wire, nodes, slots, children, store })
    }
}
