//! Type lists and the game's hashes.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use super::boundary::{Outcome, bytes, call, found, free, handle, need, text};
use super::bytes::{qkc_value, qkc_view, view};
use super::context::qkc_context;
use super::status::{qkc_error, qkc_status};
use crate::{Number, Numbers, Property, PropertyClass, PropertyType, TypeList, Value};

/// The classes of a game client. It never changes. Classes are known by their index in it, and a
/// class, property or option beyond the last is `QKC_NOT_FOUND`.
pub struct qkc_types(pub(super) Arc<TypeList>);

impl qkc_types {
    fn class(&self, index: usize) -> Outcome<PropertyClass<'_>> {
        found(self.0.class_at(index))
    }

    fn property(&self, class: usize, index: usize) -> Outcome<&Property> {
        found(self.class(class)?.properties().nth(index))
    }
}

/// A class of a type list.
#[repr(C)]
pub struct qkc_property_class {
    /// Such as `class WizClientObject`.
    pub name: qkc_view,
    /// How many bases it has, near and far.
    pub base_count: usize,
    /// How many properties it has, inherited ones included.
    pub property_count: usize,
    /// What stands for it on the wire.
    pub hash: u32,
}

/// As a property's `kind`: it holds objects, which are among its instance's children.
pub const QKC_VALUE_OBJECT: u32 = 13;

/// A property of a class, or a field of a message.
#[repr(C)]
pub struct qkc_property {
    /// Such as `m_location`.
    pub name: qkc_view,
    /// The type as the game spells it; for a list, that of one element.
    pub type_name: qkc_view,
    /// How many names an enum or a bit set has.
    pub option_count: usize,
    /// Its hash, which the `_by_key` functions take. It serves every class that has the property.
    pub key: u32,
    /// The flags that masks select by.
    pub flags: u32,
    /// The `QKC_VALUE_` of one of its values. An enum's is `QKC_VALUE_UINT`.
    pub kind: u32,
    /// 1 if it is a list, else 0.
    pub is_list: u32,
}

impl qkc_property {
    pub(super) fn of(property: &Property) -> Self {
        let kind = |example| qkc_value::of(example).kind;
        let numbers = |element: Number| kind(Value::Numbers(Numbers { element, bytes: &[] }));
        let kind = match property.value_type() {
            PropertyType::Bool => kind(Value::Bool(false)),
            PropertyType::Int { signed: true, .. } | PropertyType::Bits { signed: true, .. } => {
                kind(Value::Int(0))
            }
            PropertyType::Int { .. } | PropertyType::Bits { .. } | PropertyType::Enum => {
                kind(Value::UInt(0))
            }
            PropertyType::Float => kind(Value::Float(0.0)),
            PropertyType::Double => kind(Value::Double(0.0)),
            PropertyType::Numbers { element, .. } => numbers(element),
            PropertyType::String => kind(Value::Bytes(&[])),
            PropertyType::Wide => kind(Value::Wide(&[])),
            PropertyType::Opaque => kind(Value::Raw { bytes: &[], bits: 0 }),
            PropertyType::Object => QKC_VALUE_OBJECT,
        };
        let (name, type_name, is_list) =
            (view(property.name()), view(property.type_name()), property.is_list().into());
        Self {
            name,
            type_name,
            option_count: property.options().len(),
            key: property.key().0,
            flags: property.flags(),
            kind,
            is_list,
        }
    }
}

/// The string ID of some bytes. A class's hash is that of its full name, such as `class Foo`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_string_id(
    text: *const c_char,
    text_length: usize,
    id: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(id);
        *id = crate::string_id(bytes!(text, text_length));
        Ok(())
    })
}

/// The hash, and so the key, of a property. For a list, `type_name` is that of one element.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_property_hash(
    type_name: *const c_char,
    type_name_length: usize,
    name: *const c_char,
    name_length: usize,
    hash: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(hash);
        *hash =
            crate::property_hash(bytes!(type_name, type_name_length), bytes!(name, name_length));
        Ok(())
    })
}

/// Merges a type list, as wiztype dumps it in version 1 or 2, into the context's. It serves objects
/// that are loaded from now on. Where both have a class, the new one counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_context_load_types(
    context: Option<&qkc_context>,
    path: *const c_char,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context);
        context.0.load_types(text!(path))?;
        Ok(())
    })
}

/// As `qkc_context_load_types`, from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_context_add_types(
    context: Option<&qkc_context>,
    json: *const c_void,
    length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context);
        context.0.add_types(TypeList::from_json(bytes!(json, length))?);
        Ok(())
    })
}

/// As `qkc_context_load_types`, with a list that is loaded already. A context that has none shares it.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_context_share_types(
    context: Option<&qkc_context>,
    types: Option<&qkc_types>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, types);
        context.0.add_types(types.0.clone());
        Ok(())
    })
}

/// The context's type list as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_context_types(
    context: Option<&qkc_context>,
    types: Option<&mut *mut qkc_types>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, types);
        *types = handle(qkc_types(context.0.types()));
        Ok(())
    })
}

/// Frees a type list's handle.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_free(types: Option<Box<qkc_types>>) {
    free(types);
}

/// How many classes it has.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_count(
    types: Option<&qkc_types>,
    count: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, count);
        *count = types.0.classes().len();
        Ok(())
    })
}

/// The index of the class with this name, with or without its `class ` keyword.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_types_find(
    types: Option<&qkc_types>,
    name: *const c_char,
    name_length: usize,
    class_index: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, class_index);
        *class_index = found(types.0.class(text!(name, name_length)))?.index();
        Ok(())
    })
}

/// The index of the class with this hash.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_find_hash(
    types: Option<&qkc_types>,
    hash: u32,
    class_index: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, class_index);
        *class_index = found(types.0.class_by_hash(hash))?.index();
        Ok(())
    })
}

/// Describes a class.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_class(
    types: Option<&qkc_types>,
    class_index: usize,
    info: Option<&mut qkc_property_class>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, info);
        let class = types.class(class_index)?;
        *info = qkc_property_class {
            name: view(class.name()),
            base_count: class.bases().len(),
            property_count: class.properties().len(),
            hash: class.hash(),
        };
        Ok(())
    })
}

/// The name of one of a class's bases, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_base(
    types: Option<&qkc_types>,
    class_index: usize,
    index: usize,
    name: Option<&mut qkc_view>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, name);
        *name = view(found(types.class(class_index)?.bases().nth(index))?);
        Ok(())
    })
}

/// Describes one of a class's properties, in wire order.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_property(
    types: Option<&qkc_types>,
    class_index: usize,
    index: usize,
    info: Option<&mut qkc_property>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, info);
        *info = qkc_property::of(types.property(class_index, index)?);
        Ok(())
    })
}

/// Describes the property of a class that has this name. This is how to get a key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_types_find_property(
    types: Option<&qkc_types>,
    class_index: usize,
    name: *const c_char,
    name_length: usize,
    info: Option<&mut qkc_property>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, info);
        let name = bytes!(name, name_length);
        *info = qkc_property::of(found(types.class(class_index)?.property(name))?);
        Ok(())
    })
}

/// One of the names of an enum or a bit set, and its value.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_types_option(
    types: Option<&qkc_types>,
    class_index: usize,
    property_index: usize,
    index: usize,
    name: Option<&mut qkc_view>,
    value: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(types, name, value);
        let option = found(types.property(class_index, property_index)?.options().nth(index))?;
        (*name, *value) = (view(option.0), option.1);
        Ok(())
    })
}
