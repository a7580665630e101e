//! Reading an instance's properties, edited or not.

use std::sync::Arc;

use super::table::TypedNode;
use super::{
    EditedInstance, Identity, Property, PropertyClass, PropertyKey, Slot, Store, TypeList,
    TypedTable,
};
use crate::model::{Kind, List, Node, Specific, Table, Value};

/// Picks a specific: by name, ignoring ASCII case, or a property by its key.
#[derive(Clone, Copy, Debug)]
pub enum Selector<'a> {
    /// By name. A property that the type list lacks is called `#` and its hash.
    Name(&'a [u8]),
    /// By key.
    Key(PropertyKey),
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Selector<'a> {
    fn from(name: &'a T) -> Self {
        Self::Name(name.as_ref())
    }
}

impl From<PropertyKey> for Selector<'_> {
    fn from(key: PropertyKey) -> Self {
        Self::Key(key)
    }
}

impl std::fmt::Display for Selector<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Name(name) => crate::Printable(name).fmt(f),
            Self::Key(key) => write!(f, "#{}", key.0),
        }
    }
}

impl Selector<'_> {
    #[inline]
    pub(super) fn picks(&self, property: &Property) -> bool {
        match self {
            Self::Name(name) => property.name.as_bytes().eq_ignore_ascii_case(name),
            Self::Key(key) => key.0 == property.hash,
        }
    }

    fn picks_raw(&self, hash: u32, types: &TypeList) -> bool {
        match self {
            Self::Key(key) => key.0 == hash,
            Self::Name([b'#', digits @ ..]) => *digits == *hash.to_string().as_bytes(),
            Self::Name(_) => types
                .property_by_hash(hash)
                .is_some_and(|known| self.picks(&types.properties[known as usize])),
        }
    }
}

/// An instance at one moment.
#[derive(Clone)]
pub(crate) struct Instance<'a> {
    body: Node<'a>,
    edited: Option<Arc<EditedInstance>>,
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub table: &'a TypedTable,
    pub identity: Identity,
    pub slots: &'a [Slot],
    pub store: &'a Store,
}

impl<'a> Instance<'a> {
    #[inline]
    pub(in crate::model) fn new(
        body: Node<'a>,
        edited: Option<Arc<EditedInstance>>,
    ) -> Option<Self> {
        let Table::Typed(table) = &body.block.table else { return None };
        (table.nodes[body.index as usize].kind == Kind::Instance).then_some(Self { body, edited })
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let Table::Typed(table) = &self.body.block.table else { unreachable!("checked by `new`") };
        let node = &table.nodes[self.body.index as usize];
        match &self.edited {
            Some(edited) => View {
                table,
                identity: edited.identity,
                slots: &edited.slots,
                store: &edited.store,
            },
            None => View::born(table, node),
        }
    }

    /// The property whose value is the child at `index`.
    pub fn child_property(&self, index: usize) -> Option<&Property> {
        self.view().child_properties().nth(index)
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn born(table: &'a TypedTable, node: &TypedNode) -> Self {
        Self {
            table,
            identity: node.identity,
            slots: &table.slots[node.slots.range()],
            store: &table.store,
        }
    }

    #[inline]
    pub fn types(&self) -> &'a TypeList {
        &self.table.types
    }

    #[inline]
    pub fn class(&self) -> Option<PropertyClass<'a>> {
        self.identity.class.map(|index| PropertyClass { types: self.types(), index })
    }

    /// `None` for a raw slot.
    #[inline]
    pub fn property(&self, slot: &Slot) -> Option<&'a Property> {
        self.types().properties.get(slot.property as usize)
    }

    #[inline]
    pub fn is_child(&self, slot: &Slot) -> bool {
        slot.len == Slot::CHILD && slot.as_raw().is_none()
    }

    pub fn child_properties(self) -> impl Iterator<Item = &'a Property> {
        self.slots
            .iter()
            .filter(move |slot| self.is_child(slot))
            .filter_map(move |slot| self.property(slot))
    }

    /// How many children come before the slot at `position`.
    pub fn children_before(&self, position: usize) -> usize {
        self.slots[..position].iter().filter(|slot| self.is_child(slot)).count()
    }

    pub fn position(&self, selector: Selector) -> Option<usize> {
        self.slots.iter().position(|slot| match slot.as_raw() {
            Some((hash, _)) => selector.picks_raw(hash, self.types()),
            None => self.property(slot).is_some_and(|property| selector.picks(property)),
        })
    }

    /// Where a slot for an absent property of the class belongs.
    pub fn place_for(&self, property: u32) -> usize {
        let order = self.class().map_or(&[][..], |class| &class.record().properties);
        let later = &order[order.iter().position(|&other| other == property).unwrap_or(0)..];
        self.slots
            .iter()
            .position(|slot| later.contains(&slot.property))
            .unwrap_or(self.slots.len())
    }

    /// The value of a slot that is not a child.
    pub fn value(&self, slot: &Slot) -> Value<'a> {
        self.store.value(self.property(slot), slot)
    }
}

impl Store {
    /// `property` is `None` for a raw slot.
    pub fn value<'a>(&'a self, property: Option<&'a Property>, slot: &Slot) -> Value<'a> {
        match property {
            None => Value::Raw { bytes: self.bytes(slot), bits: slot.len },
            Some(property) if property.is_list => {
                Value::List(List(Elements { property, slots: self.list(slot), store: self }))
            }
            Some(property) => self.single(property, slot),
        }
    }

    fn single(&self, property: &Property, slot: &Slot) -> Value<'_> {
        if slot.len == Slot::NUMBER {
            property.value_type.number(slot.bits)
        } else {
            property.value_type.bytes(self.bytes(slot))
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Elements<'a> {
    property: &'a Property,
    slots: &'a [Slot],
    store: &'a Store,
}

impl<'a> Elements<'a> {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        self.slots.get(index).map(|slot| self.store.single(self.property, slot))
    }
}

/// An instance's properties that are not children, as specifics.
#[derive(Clone)]
pub(crate) struct PropertyList {
    instance: Instance<'static>,
    /// Each one's slot, with a name for those that the type list lacks.
    listed: Vec<(usize, Option<String>)>,
}

impl PropertyList {
    pub fn new(instance: Instance) -> Self {
        let view = instance.view();
        let values = view.slots.iter().enumerate().filter(|(_, slot)| !view.is_child(slot));
        let listed = values
            .map(|(position, slot)| (position, slot.as_raw().map(|(hash, _)| format!("#{hash}"))))
            .collect();
        Self {
            instance: Instance { body: instance.body.to_owned(), edited: instance.edited },
            listed,
        }
    }

    pub fn len(&self) -> usize {
        self.listed.len()
    }

    pub fn get(&self, index: usize) -> Option<Specific<'_>> {
        let ((position, raw_name), view) = (self.listed.get(index)?, self.instance.view());
        let slot = &view.slots[*position];
        let name = raw_name.as_deref().or_else(|| view.property(slot).map(Property::name))?;
        Some(Specific { name: name.as_bytes(), value: view.value(slot) })
    }
}
