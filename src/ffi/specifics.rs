//! Specifics and properties.

use std::ffi::{c_char, c_void};

use super::boundary::{
    Outcome, array, bytes, call, copy_out, fits, found, free, handle, need, position, room,
};
use super::bytes::{qkc_value, qkc_view, view};
use super::object::qkc_object;
use super::status::{qkc_error, qkc_status};
use crate::error::error;
use crate::{Object, PropertyKey, Selector, Specifics, Value};

/// An object's specifics at one moment. Later edits do not show in it, and reading takes no lock.
pub struct qkc_specifics {
    /// May borrow from what `_object` holds, so it comes first and is dropped first.
    list: Specifics<'static>,
    _object: Object,
}

impl qkc_specifics {
    #[inline]
    pub(super) fn new(list: Specifics<'_>, object: &Object) -> *mut Self {
        // SAFETY: the list borrows from the heap allocation that `object` and its clones share, and
        // one of those is stored beside it. An owned list would make all threads meet on one count.
        let list = unsafe { std::mem::transmute::<Specifics<'_>, Specifics<'static>>(list) };
        handle(Self { list, _object: object.clone() })
    }
}

fn get_value(
    object: &Object,
    name: Selector,
    buffer: &mut [c_char],
    value: &mut qkc_value,
) -> Outcome {
    let copy = |held: Value| {
        copy_out(held.bytes().unwrap_or_default(), buffer, &mut value.length)?;
        *value = qkc_value { data: buffer.as_ptr().cast(), ..qkc_value::of(held) };
        Ok(())
    };
    found(object.with_value(name, copy)?)?
}

/// A snapshot of its specifics. For an instance these are the properties that are present and are
/// not objects; for an archive or a plain entry, the format's own fields. Like a handle to the
/// object, it keeps the object's parent from being unloaded.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_specifics(
    object: Option<&qkc_object>,
    specifics: Option<&mut *mut qkc_specifics>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, specifics);
        *specifics = qkc_specifics::new(object.inner.specifics()?, &object.inner);
        Ok(())
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_specifics_free(specifics: Option<Box<qkc_specifics>>) {
    free(specifics);
}

/// How many specifics a snapshot has.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_specifics_count(
    specifics: Option<&qkc_specifics>,
    count: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(specifics, count);
        *count = specifics.list.len();
        Ok(())
    })
}

/// The specific at `index`. A float array has its plain name. `QKC_NOT_FOUND` beyond the last.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_specifics_get(
    specifics: Option<&qkc_specifics>,
    index: usize,
    name: Option<&mut qkc_view>,
    value: Option<&mut qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(specifics, name, value);
        let specific = found(specifics.list.get(index))?;
        (*name, *value) = (view(specific.name), qkc_value::of(specific.value));
        Ok(())
    })
}

/// The index of the first specific of this name, ignoring ASCII case. In a QuArK object a text
/// specific and a float array of one name are separate; `floats` is 1 for the latter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_specifics_find(
    specifics: Option<&qkc_specifics>,
    name: *const c_char,
    name_length: usize,
    floats: u32,
    index: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(specifics, index);
        *index = found(specifics.list.position(bytes!(name, name_length), floats != 0))?;
        Ok(())
    })
}

/// An element of the list at `index`. `QKC_NOT_FOUND` beyond the last of either.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_specifics_element(
    specifics: Option<&qkc_specifics>,
    index: usize,
    element: usize,
    value: Option<&mut qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(specifics, value);
        let Value::List(list) = found(specifics.list.get(index))?.value else {
            return Err(error!(WrongType, "this specific is not a list").into());
        };
        *value = qkc_value::of(found(list.get(element))?);
        Ok(())
    })
}

/// Copies out the first specific of this name, ignoring ASCII case, as text. A QuArK float array is
/// a separate specific, which this does not find. A property of any type is spelled out, wide
/// strings as UTF-8; one that is absent gives its default, here and in all getters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, length);
        let room = room!(buffer, capacity);
        copy_out(&found(object.inner.get(bytes!(name, name_length))?)?, room, length)
    })
}

/// A specific as a whole number, whether it is held as text, a float or a number, whatever the
/// locale. An enum gives its number. `QKC_WRONG_TYPE` if it is none; `QKC_OUT_OF_RANGE` if it does
/// not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_int(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: Option<&mut i64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, number);
        *number = found(object.inner.get_int(bytes!(name, name_length))?)?;
        Ok(())
    })
}

/// As `qkc_object_get_int`, unsigned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_uint(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, number);
        *number = found(object.inner.get_int(bytes!(name, name_length))?)?;
        Ok(())
    })
}

/// A specific as one real number, whichever way it is held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_double(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: Option<&mut f64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, number);
        *number = found(object.inner.get_double(bytes!(name, name_length))?)?;
        Ok(())
    })
}

/// Copies out a specific as floats: a float array, a vector, or text such as `-576 0 3224`.
/// `capacity` and `count` are in floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_floats(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    floats: *mut f32,
    capacity: usize,
    count: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, count);
        let room = room!(floats, capacity);
        let held = found(object.inner.get_floats(bytes!(name, name_length))?)?;
        fits(held.len(), room.len(), count)?;
        room[..held.len()].copy_from_slice(&held);
        Ok(())
    })
}

/// A QuArK packed integer, as colours are. An absent one is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_packed(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: Option<&mut i32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, number);
        *number = object.inner.get_packed(bytes!(name, name_length))?;
        Ok(())
    })
}

/// A specific as it is held. Its bytes, if it has any, are copied to `buffer`; if they do not fit,
/// only `value->length` is set. `buffer` may be null for a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_value(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    buffer: *mut c_void,
    capacity: usize,
    value: Option<&mut qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        let buffer = buffer.cast::<c_char>();
        get_value(&object.inner, bytes!(name, name_length).into(), room!(buffer, capacity), value)
    })
}

/// As `qkc_object_get_value`, for the property with this key, which spares comparing names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_get_by_key(
    object: Option<&qkc_object>,
    key: u32,
    buffer: *mut c_void,
    capacity: usize,
    value: Option<&mut qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        let buffer = buffer.cast::<c_char>();
        get_value(&object.inner, PropertyKey(key).into(), room!(buffer, capacity), value)
    })
}

/// `QKC_OK` if it has this specific, else `QKC_NOT_FOUND`. An absent property is not had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_has(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        found(object.inner.has(bytes!(name, name_length))?.then_some(()))
    })
}

/// Sets a specific to text. In a QuArK object this replaces the first of that name in place or
/// appends one, and THE EMPTY STRING REMOVES IT. A property parses the text as its type needs, and
/// an empty string stays one. All setters of properties fail with `QKC_NOT_FOUND` if the class has
/// none of that name, and with `QKC_WRONG_TYPE` or `QKC_OUT_OF_RANGE` if the value does not suit it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    text: *const c_char,
    text_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set(bytes!(name, name_length), bytes!(text, text_length))?;
        Ok(())
    })
}

/// Sets a specific to a whole number, keeping the form that is there. A new QuArK one is text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_int(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: i64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set_number(bytes!(name, name_length), number)?;
        Ok(())
    })
}

/// As `qkc_object_set_int`, unsigned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_uint(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: u64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set_number(bytes!(name, name_length), number)?;
        Ok(())
    })
}

/// Sets a specific to a real number, keeping the form that is there. A new QuArK one is text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_double(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: f64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set_number(bytes!(name, name_length), number)?;
        Ok(())
    })
}

/// Sets a specific to floats, keeping the form that is there: text stays text, which cannot hold NaN
/// or infinity (`QKC_DOES_NOT_FIT`). A new QuArK specific is a float array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_floats(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    floats: *const f32,
    count: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set_number(bytes!(name, name_length), array!(floats, count))?;
        Ok(())
    })
}

/// Sets a QuArK packed integer, in its shortest form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_packed(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    number: i32,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set_packed(bytes!(name, name_length), number)?;
        Ok(())
    })
}

/// Sets a specific to a value of any kind. In a QuArK object, `QKC_VALUE_FLOATS` sets the float array
/// of that name, and any other kind the text specific.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_value(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        object.inner.set_value(bytes!(name, name_length), value.get()?)?;
        Ok(())
    })
}

/// As `qkc_object_set_value`, for the property with this key.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_set_by_key(
    object: Option<&qkc_object>,
    key: u32,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        object.inner.set_value(PropertyKey(key), value.get()?)?;
        Ok(())
    })
}

/// Removes the first specific of this name, text before floats. A property becomes absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_unset(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        found(object.inner.unset(bytes!(name, name_length))?.then_some(()))
    })
}

/// Appends a QuArK text specific with no check, so that duplicates and empty values are possible.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_add(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    text: *const c_char,
    text_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.add(bytes!(name, name_length), bytes!(text, text_length))?;
        Ok(())
    })
}

/// As `qkc_object_add`, from one `name=value` string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_add_pair(
    object: Option<&qkc_object>,
    pair: *const c_char,
    pair_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.add_pair(bytes!(pair, pair_length))?;
        Ok(())
    })
}

/// Inserts a QuArK specific at `index` or `QKC_LAST`, with no check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_insert_specific(
    object: Option<&qkc_object>,
    index: usize,
    name: *const c_char,
    name_length: usize,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        object.inner.insert_specific(position(index), bytes!(name, name_length), value.get()?)?;
        Ok(())
    })
}

/// Replaces the name and value of the QuArK specific at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_replace_specific(
    object: Option<&qkc_object>,
    index: usize,
    name: *const c_char,
    name_length: usize,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        object.inner.replace_specific(index, bytes!(name, name_length), value.get()?)?;
        Ok(())
    })
}

/// Removes the QuArK specific at `index`.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_remove_specific(
    object: Option<&qkc_object>,
    index: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.remove_specific(index)?;
        Ok(())
    })
}

/// Inserts `value` at `index` or `QKC_LAST` of a property that is a list of values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_insert_element(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    index: usize,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        object.inner.insert_element(bytes!(name, name_length), position(index), value.get()?)?;
        Ok(())
    })
}

/// Replaces an element of a property that is a list of values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_replace_element(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    index: usize,
    value: Option<&qkc_value>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, value);
        object.inner.replace_element(bytes!(name, name_length), index, value.get()?)?;
        Ok(())
    })
}

/// Removes an element of a property that is a list of values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_remove_element(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    index: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.remove_element(bytes!(name, name_length), index)?;
        Ok(())
    })
}
