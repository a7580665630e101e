//! An instance's own copy of its properties, made by its first edit.

use std::sync::Arc;

use super::table::OWN_LIST;
use super::{Identity, Instance, Slot, Store, TypeList};
use crate::model::Node;

#[derive(Clone)]
pub(crate) struct EditedInstance {
    pub identity: Identity,
    pub slots: Vec<Slot>,
    pub store: Store,
    /// Replaced values stay in the store until it has grown to this weight.
    compact_at: usize,
}

impl EditedInstance {
    fn copy(identity: Identity, slots: &[Slot], from: &Store, types: &TypeList) -> Self {
        let mut store = Store::default();
        let slots: Vec<_> = slots.iter().map(|slot| store.adopt(slot, from, types)).collect();
        let elements: usize = store.lists.iter().map(Vec::len).sum();
        Self {
            identity,
            compact_at: 2 * (weight(&store) + elements + slots.len()) + 256,
            slots,
            store,
        }
    }

    /// The elements of the list at `position`.
    pub fn list_mut(&mut self, position: usize) -> &mut Vec<Slot> {
        let slot = &mut self.slots[position];
        if slot.bits & OWN_LIST == 0 {
            *slot = self.store.put_list(slot.property, self.store.list(slot).to_vec());
        }
        &mut self.store.lists[slot.bits as u32 as usize]
    }

    /// Puts a value in the place of the one at `position`.
    pub fn replace(&mut self, position: usize, slot: Slot) {
        let old = std::mem::replace(&mut self.slots[position], slot);
        if old.len == 0 && old.as_raw().is_none() && old.bits & OWN_LIST != 0 {
            self.store.lists[old.bits as u32 as usize] = Vec::new();
        }
    }
}

fn weight(store: &Store) -> usize {
    store.pool.len() + store.lists.len()
}

impl Node<'_> {
    /// Needs a loaded instance, and the tree's edit lock.
    pub fn edit_instance(&self, change: impl FnOnce(&mut EditedInstance)) {
        self.edit(|state| {
            let Some(born) = self.body_in(state).and_then(|body| Instance::new(body, None)) else {
                return;
            };
            let view = born.view();
            let copy = || {
                Arc::new(EditedInstance::copy(view.identity, view.slots, view.store, view.types()))
            };
            let edited = Arc::make_mut(state.instance.get_or_insert_with(copy));
            change(edited);
            if weight(&edited.store) > edited.compact_at {
                *edited = EditedInstance::copy(
                    edited.identity,
                    &edited.slots,
                    &edited.store,
                    view.types(),
                );
            }
        });
    }
}
