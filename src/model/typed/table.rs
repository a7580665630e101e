//! The flat records of instances: nodes, and one slot for each property that is present.

use std::sync::Arc;

use super::{TypeList, Wire};
use crate::model::{Kind, Span};

/// The six bytes in front of an object in CoreObject data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CoreHeader {
    /// Chooses the class; 0 if the object is not a CoreObject.
    pub core_id: u8,
    /// The kind of template.
    pub namespace_id: u8,
    /// The template ID; or, where `core_id` is 0, a class hash.
    pub template_id: u32,
}

#[derive(Clone)]
pub(crate) struct TypedTable {
    pub types: Arc<TypeList>,
    /// How it was serialized, if it was.
    pub wire: Option<Wire>,
    /// In depth-first order, the root first.
    pub nodes: Vec<TypedNode>,
    pub slots: Vec<Slot>,
    pub children: Vec<u32>,
    pub store: Store,
}

impl TypedTable {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let slots = self.slots.capacity() + self.store.elements.capacity();
        self.nodes.capacity() * (size_of::<TypedNode>() + 4)
            + slots * size_of::<Slot>()
            + self.store.pool.capacity()
    }
}

#[derive(Clone)]
pub(crate) struct TypedNode {
    pub kind: Kind,
    pub identity: Identity,
    pub parent: u32,
    pub slots: Span,
    pub children: Span,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Identity {
    /// The index in the type list.
    pub class: Option<u32>,
    /// For an object that is no CoreObject, this has the hash that was on the wire.
    pub header: CoreHeader,
    /// If it was read from deep data, under which mask. Under that mask exactly the properties
    /// that are present are written, so that a rewrite is the same.
    pub deep_mask: Option<u32>,
}

/// A property's value, or one element of a list.
///
/// | Type | `bits` | `len` |
/// |---|---|---|
/// | number, enum as a number | its bits on the wire | `NUMBER` |
/// | string, packed numbers, enum as text | offset in the pool | bytes |
/// | list | first element, or `OWN_LIST` and an index | elements |
/// | object, list of objects | unused: the n-th such slot is the n-th child | `CHILD` |
/// | raw | offset in the pool and, above it, the hash | bits |
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// The index in the type list; or `RAW` and the serializer flags that it was written under.
    pub property: u32,
    pub len: u32,
    pub bits: u64,
}

const RAW: u32 = 1 << 31;
pub(super) const OWN_LIST: u64 = 1 << 63;

impl Slot {
    pub const NUMBER: u32 = u32::MAX;
    pub(super) const CHILD: u32 = u32::MAX - 1;

    #[inline]
    pub fn child(property: u32) -> Self {
        Self { property, len: Self::CHILD, bits: 0 }
    }

    #[inline]
    pub fn number(property: u32, bits: u64) -> Self {
        Self { property, len: Self::NUMBER, bits }
    }

    #[inline]
    pub fn run(property: u32, start: usize, len: usize) -> Self {
        Self { property, len: len as u32, bits: start as u64 }
    }

    pub fn raw(hash: u32, flags: u32, start: usize, bits: u32) -> Self {
        Self { property: RAW | flags, len: bits, bits: u64::from(hash) << 32 | start as u64 }
    }

    /// For a raw property, its hash and the serializer flags that its bits are valid under.
    #[inline]
    pub fn as_raw(&self) -> Option<(u32, u32)> {
        (self.property & RAW != 0).then_some(((self.bits >> 32) as u32, self.property & !RAW))
    }
}

/// What does not fit in a slot.
#[derive(Clone, Default)]
pub(crate) struct Store {
    pub pool: Vec<u8>,
    pub elements: Vec<Slot>,
    /// The lists of an edited instance, which must be able to grow.
    pub lists: Vec<Vec<Slot>>,
}

impl Store {
    #[inline]
    pub fn bytes(&self, slot: &Slot) -> &[u8] {
        let len = if slot.as_raw().is_some() { slot.len.div_ceil(8) } else { slot.len };
        &self.pool[slot.bits as u32 as usize..][..len as usize]
    }

    #[inline]
    pub fn list(&self, slot: &Slot) -> &[Slot] {
        match slot.bits & OWN_LIST {
            0 => &self.elements[slot.bits as usize..][..slot.len as usize],
            _ => &self.lists[slot.bits as u32 as usize],
        }
    }

    pub fn put_bytes(&mut self, property: u32, bytes: &[u8]) -> Slot {
        self.pool.extend_from_slice(bytes);
        Slot::run(property, self.pool.len() - bytes.len(), bytes.len())
    }

    pub fn put_raw(&mut self, hash: u32, flags: u32, bytes: &[u8], bits: u32) -> Slot {
        Slot::raw(hash, flags, self.put_bytes(0, bytes).bits as usize, bits)
    }

    pub fn put_list(&mut self, property: u32, elements: Vec<Slot>) -> Slot {
        self.lists.push(elements);
        Slot { property, len: 0, bits: OWN_LIST | (self.lists.len() - 1) as u64 }
    }

    /// Copies what `slot` refers to from another store.
    pub fn adopt(&mut self, slot: &Slot, from: &Self, types: &TypeList) -> Slot {
        let mut single = |slot: &Slot| match slot.len {
            Slot::NUMBER | Slot::CHILD => *slot,
            _ => self.put_bytes(slot.property, from.bytes(slot)),
        };
        match slot.as_raw() {
            Some((hash, flags)) => self.put_raw(hash, flags, from.bytes(slot), slot.len),
            None if slot.len < Slot::CHILD && types.properties[slot.property as usize].is_list => {
                let elements = from.list(slot).iter().map(single).collect();
                self.put_list(slot.property, elements)
            }
            None => single(slot),
        }
    }
}
