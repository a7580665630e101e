//! What typed objects add: classes, checked properties, lists and nested objects.

use std::convert::Infallible;
use std::sync::Arc;

use super::tree::Edits;
use super::{Context, Object, Tree};
use crate::error::{Result, error, fail};
use crate::formats::property::{read_raw, write_raw};
use crate::model::typed::{
    Checked, CoreHeader, Identity, Instance, Property, PropertyType, Selector, Slot, Store,
    TypeList, TypedBuilder, TypedTable, View, Wire,
};
use crate::model::{Kind, Node, Table, Value};

/// The property whose low half a CoreObject's header repeats.
pub(crate) const TEMPLATE_ID: &str = "m_templateID.m_full";

/// Calls `read` with a property's value, or with its default if the class has it but it is absent.
pub(super) fn read<T>(
    view: View,
    selector: Selector,
    read: impl FnOnce(Value) -> Result<T>,
) -> Result<Option<T>> {
    let types = view.types();
    let (slot, store) = match view.position(selector).map(|position| &view.slots[position]) {
        Some(slot) if view.is_child(slot) => {
            fail!(WrongType, "this property holds objects: it is one of the children")
        }
        Some(slot) => match read_raw(types, slot, view.store)
            .filter(|_| !matches!(selector, Selector::Name([b'#', ..])))
        {
            Some(understood) => understood,
            None => return read(view.value(slot)).map(Some),
        },
        None => {
            let Some(index) = view.class().and_then(|class| class.find(selector)) else {
                return Ok(None);
            };
            let (property, mut store) = (&types.properties[index as usize], Store::default());
            if matches!(property.value_type, PropertyType::Object | PropertyType::Opaque) {
                return Ok(None);
            }
            (Checked::default_of(property).put(index, &mut store), store)
        }
    };
    read(store.value(types.properties.get(slot.property as usize), &slot)).map(Some)
}

/// The number of an enum that is held as text.
pub(super) fn enum_number(node: &Node, selector: Selector, value: &Value) -> Option<i128> {
    let (Value::Bytes(text), Some(instance)) = (value, node.instance()) else { return None };
    let property = instance
        .view()
        .class()?
        .property(selector)
        .filter(|property| property.value_type == PropertyType::Enum)?;
    property.enum_value(text).map(i128::from)
}

/// Refuses an object whose class is known not to derive from the one that `property` wants.
fn check_class(property: &Property, object: &Node) -> Result<()> {
    let Some(instance) = object.instance() else { return Ok(()) };
    let (view, wanted) = (instance.view(), property.object_class());
    match view.class() {
        Some(class) if !class.is_a(wanted) && view.types().class(wanted).is_some() => {
            fail!(
                WrongType,
                "`{}` holds objects of class {wanted}, which {} is not",
                property.name,
                class.name()
            )
        }
        _ => Ok(()),
    }
}

/// If `list` is a property's list of objects, checks that `element` may be in it.
pub(super) fn check_element(list: &Node, element: &Node) -> Result<()> {
    let owner = list.parent().filter(|_| list.kind() == Kind::List);
    let Some((instance, index)) = owner
        .as_ref()
        .and_then(|owner| Some((owner.instance()?, owner.children()?.position(list)?)))
    else {
        return Ok(());
    };
    instance.child_property(index).map_or(Ok(()), |property| check_class(property, element))
}

/// A property's slot if it is present, and its index in the type list.
fn locate(view: View, selector: Selector) -> Result<(Option<usize>, u32)> {
    let position = view.position(selector);
    let index = match position.map(|position| &view.slots[position]) {
        Some(slot) => slot
            .as_raw()
            .map_or(Some(slot.property), |(hash, _)| view.types().property_by_hash(hash)),
        None => view.class().and_then(|class| class.find(selector)),
    };
    let missing = || match view.class() {
        Some(class) if position.is_none() => {
            error!(NotFound, "{} has no such property", class.name())
        }
        _ => error!(UnknownType, "the type list does not describe this property")
            .with_advice(view.types().advice()),
    };
    Ok((position, index.ok_or_else(missing)?))
}

fn require<'a>(node: &Node<'a>) -> Result<Instance<'a>> {
    node.instance().ok_or_else(|| error!(WrongType, "this is not an instance of a property class"))
}

/// One empty list or null, as a table of its own.
pub(super) fn empty_table(kind: Kind, types: Arc<TypeList>) -> Table {
    let mut builder = TypedBuilder::default();
    builder.leaf(kind, Identity::default());
    Table::Typed(builder.finish(types, None))
}

impl Edits {
    pub(super) fn create_typed(&mut self, beside: &Node, kind: Kind) -> Node<'static> {
        let types = beside.instance().map(|instance| instance.view().table.types.clone());
        self.create(empty_table(kind, types.unwrap_or_default()))
    }

    pub(super) fn set_property(
        &mut self,
        node: &Node,
        selector: Selector,
        value: &Value,
    ) -> Result<()> {
        let instance = require(node)?;
        let (view, types) = (instance.view(), instance.view().table.types.clone());
        let (position, index) = locate(view, selector)?;
        let property = &types.properties[index as usize];
        let checked = Checked::whole(property, value)?;
        // In a class that the type list lacks, it stays raw.
        let raw = position.and_then(|position| view.slots[position].as_raw());
        let raw = raw
            .map(|(hash, flags)| {
                write_raw(&types, index, flags, &checked).map(|written| (hash, flags, written))
            })
            .transpose()?;
        let place = position.ok_or_else(|| view.place_for(index));
        drop(instance);
        self.touch(node);
        node.edit_instance(|edited| {
            let slot = match &raw {
                Some((hash, flags, (bytes, bits))) => {
                    edited.store.put_raw(*hash, *flags, bytes, *bits)
                }
                None => checked.put(index, &mut edited.store),
            };
            match place {
                Ok(position) => edited.replace(position, slot),
                Err(position) => edited.slots.insert(position, slot),
            }
            if edited.identity.header.core_id != 0 && *property.name == *TEMPLATE_ID {
                edited.identity.header.template_id = slot.bits as u32;
            }
        });
        Ok(())
    }

    pub(super) fn unset_property(&mut self, node: &Node, selector: Selector) -> bool {
        let found = node.instance().and_then(|instance| {
            let view = instance.view();
            view.position(selector).map(|position| {
                (
                    position,
                    view.is_child(&view.slots[position]).then(|| view.children_before(position)),
                )
            })
        });
        let Some((position, child_index)) = found else { return false };
        self.touch(node);
        node.edit_instance(|edited| _ = edited.slots.remove(position));
        if let Some((index, child)) =
            child_index.and_then(|index| Some((index, node.children()?.get(index)?.to_owned())))
        {
            node.detach(index, &child);
            self.note_removed(&child);
        }
        true
    }

    /// The index among the children of an object property, which is made present if it is absent.
    fn child_index(&mut self, node: &Node, selector: Selector) -> Result<usize> {
        let instance = require(node)?;
        let view = instance.view();
        let (position, index) = locate(view, selector)?;
        let property = &view.types().properties[index as usize];
        if property.value_type != PropertyType::Object
            || position.is_some_and(|position| !view.is_child(&view.slots[position]))
        {
            fail!(WrongType, "this property does not hold objects");
        }
        let place = position.unwrap_or_else(|| view.place_for(index));
        let child_index = view.children_before(place);
        if position.is_none() {
            let empty =
                self.create_typed(node, if property.is_list { Kind::List } else { Kind::Null });
            crate::model::check_depth(node.depth() + 1)?;
            self.put_in(node, child_index, &empty);
            node.edit_instance(|edited| edited.slots.insert(place, Slot::child(index)));
        }
        Ok(child_index)
    }
}

impl Context {
    /// A new instance of a class of the type list, with its defaults. It is a tree of its own.
    pub fn new_instance(&self, class: &str) -> Result<Object> {
        Ok(self.adopt(default_table(&self.types(), class)?))
    }

    /// The root of a new tree with these records.
    pub(crate) fn adopt(&self, table: Arc<TypedTable>) -> Object {
        Object::root_of(Tree::new(self.clone(), Table::Typed(table)))
    }
}

fn default_table(types: &Arc<TypeList>, class: &str) -> Result<Arc<TypedTable>> {
    let mut builder = TypedBuilder::default();
    let Ok(()) =
        builder.default_instance::<Infallible>(types.require(class)?, None, |_, _| Ok(false));
    Ok(builder.finish(types.clone(), None))
}

impl Object {
    pub(crate) fn instance(&self) -> Result<Option<Instance<'_>>> {
        self.loaded(|node| node.is_loaded().then(|| node.instance()))
    }

    fn with_view<T>(&self, look: impl FnOnce(View) -> T) -> Result<T> {
        self.load()?;
        self.here(|| Ok(look(require(&self.node())?.view())))
    }

    /// For an instance: the type list that it was made with, and its class's hash. The list may not
    /// have that class.
    pub fn instance_class(&self) -> Result<(Arc<TypeList>, u32)> {
        self.with_view(|view| {
            (
                view.table.types.clone(),
                view.class().map_or(view.identity.header.template_id, |class| class.hash()),
            )
        })
    }

    /// The name of its class, if it is an instance and the type list has that class.
    pub fn class_name(&self) -> Result<Option<String>> {
        Ok(self
            .instance()?
            .and_then(|instance| instance.view().class().map(|class| class.name().into())))
    }

    /// The header that it has in CoreObject data.
    pub fn core_header(&self) -> Result<CoreHeader> {
        self.with_view(|view| view.identity.header)
    }

    /// Sets the header that it has in CoreObject data. Its class does not change.
    pub fn set_core_header(&self, header: CoreHeader) -> Result<()> {
        self.editing(|edits, node| {
            if require(node)?.view().class().is_none() || header == CoreHeader::default() {
                fail!(
                    Misuse,
                    "a header of six zeros means null, and an unknown class can have no other"
                );
            }
            edits.touch(node);
            node.edit_instance(|edited| edited.identity.header = header);
            Ok(())
        })
    }

    /// The settings of the data that this instance was decoded from, if it was.
    pub fn wire(&self) -> Result<Option<Wire>> {
        self.with_view(|view| view.table.wire)
    }

    /// Whether it has this specific. A property that is absent is not had, though it has a default.
    pub fn has<'s>(&self, name: impl Into<Selector<'s>>) -> Result<bool> {
        let name = name.into();
        match self.instance()? {
            Some(instance) => Ok(instance.view().position(name).is_some()),
            None => Ok(self.with_value(name, |_| ())?.is_some()),
        }
    }

    /// The child that is the value of an object property: an instance, a null or a list. If the
    /// property is absent, it is made present first.
    pub fn property_child<'s>(&self, name: impl Into<Selector<'s>>) -> Result<Self> {
        let name = name.into();
        self.editing(|edits, node| {
            let index = edits.child_index(node, name).map_err(|error| error.under(name))?;
            self.child(index)?.ok_or_else(|| error!(NotFound, "no such child"))
        })
    }

    /// Makes a new instance of `class` with its defaults, or with `None` a null. In a list of
    /// objects it is inserted at `index`, or last; in an instance it replaces the child at `index`.
    pub fn create_instance(&self, index: Option<usize>, class: Option<&str>) -> Result<Self> {
        let types = self.context().types();
        self.editing(|edits, _| {
            let table = class.map(|class| default_table(&types, class)).transpose()?;
            let child =
                edits.create(table.map_or_else(|| empty_table(Kind::Null, types), Table::Typed));
            self.insert_in(edits, index, &child)?;
            Ok(self.handle(&child))
        })
    }

    /// Puts `child` in the place of the instance's child at `index`.
    pub(super) fn replace_property(
        &self,
        edits: &mut Edits,
        index: Option<usize>,
        child: &Node,
    ) -> Result<()> {
        let (node, instance) = (self.node(), require(&self.node())?);
        let Some((index, property)) =
            index.and_then(|index| Some((index, instance.child_property(index)?)))
        else {
            fail!(
                OutOfRange,
                "an instance's children are its properties: give the index of the one to replace"
            );
        };
        match (child.kind(), property.is_list) {
            (Kind::List, true) => child
                .children()
                .iter()
                .flat_map(|all| all.iter())
                .try_for_each(|element| check_class(property, &element))?,
            (Kind::Instance | Kind::Null, false) => check_class(property, child)?,
            (kind, _) => fail!(
                WrongType,
                "an object of kind {kind:?} cannot be the value of `{}`",
                property.name
            ),
        }
        edits.take_out(child);
        let Some(old) = node.children().and_then(|all| all.get(index).map(|old| old.to_owned()))
        else {
            return Ok(());
        };
        edits.touch(&node);
        edits.note_link(&node, child);
        node.exchange(index, &old, child);
        edits.note_removed(&old);
        Ok(())
    }

    /// Inserts `value` into a property that is a list of values, at `index` or last.
    pub fn insert_element<'s, 'v>(
        &self,
        name: impl Into<Selector<'s>>,
        index: Option<usize>,
        value: impl Into<Value<'v>>,
    ) -> Result<()> {
        self.edit_elements(name.into(), index, 0, Some(value.into()))
    }

    /// Replaces an element of a property that is a list of values.
    pub fn replace_element<'s, 'v>(
        &self,
        name: impl Into<Selector<'s>>,
        index: usize,
        value: impl Into<Value<'v>>,
    ) -> Result<()> {
        self.edit_elements(name.into(), Some(index), 1, Some(value.into()))
    }

    /// Removes an element of a property that is a list of values.
    pub fn remove_element<'s>(&self, name: impl Into<Selector<'s>>, index: usize) -> Result<()> {
        self.edit_elements(name.into(), Some(index), 1, None)
    }

    fn edit_elements(
        &self,
        name: Selector,
        index: Option<usize>,
        removed: usize,
        value: Option<Value>,
    ) -> Result<()> {
        let edit = |edits: &mut Edits, node: &Node| {
            let instance = require(node)?;
            let (view, types) = (instance.view(), instance.view().table.types.clone());
            let (position, listed) = locate(view, name)?;
            let property = &types.properties[listed as usize];
            if !property.is_list
                || property.value_type == PropertyType::Object
                || position.is_some_and(|position| view.slots[position].as_raw().is_some())
            {
                fail!(WrongType, "this property is not a list of values");
            }
            let checked =
                value.as_ref().map(|value| Checked::single(property, value)).transpose()?;
            let len = position.map_or(0, |position| view.store.list(&view.slots[position]).len());
            let index = index.unwrap_or(len);
            if index.saturating_add(removed) > len {
                fail!(OutOfRange, "index {index} is beyond the {len} elements");
            }
            let place = position.unwrap_or_else(|| view.place_for(listed));
            drop(instance);
            edits.touch(node);
            node.edit_instance(|edited| {
                if position.is_none() {
                    edited.slots.insert(place, Slot::run(listed, 0, 0));
                }
                let new = checked.map(|checked| checked.put(listed, &mut edited.store));
                edited.list_mut(place).splice(index..index + removed, new);
            });
            Ok(())
        };
        self.editing(|edits, node| edit(edits, node).map_err(|error| error.under(name)))
    }
}
