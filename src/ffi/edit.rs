//! Changing the shape of the tree.

use std::ffi::{c_char, c_void};

use super::archive::required_format;
use super::boundary::{array, bytes, call, handle, need, null, position};
use super::bytes::{owned, qkc_bytes};
use super::object::{KINDS, qkc_object, qkc_objects, to_c};
use super::status::{qkc_error, qkc_status};
use crate::Object;
use crate::error::error;

/// Gives the caller a handle to a new object, if it wants one.
pub(super) fn offer(object: Object, slot: Option<&mut *mut qkc_object>) {
    slot.into_iter().for_each(|slot| *slot = to_c(object.clone()));
}

/// Makes an empty child at `index` or `QKC_LAST`: an object, link or include in a QuArK object, a
/// file or folder in an archive. A file with the name of a QuArK file is an empty binary one.
/// `child` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_create_child(
    parent: Option<&qkc_object>,
    index: usize,
    name: *const c_char,
    name_length: usize,
    kind: u32,
    child: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(parent);
        let kind = KINDS
            .iter()
            .find(|row| row.1 == kind)
            .ok_or_else(|| error!(Misuse, "{kind} is no kind"))?
            .0;
        offer(parent.inner.create_child(position(index), bytes!(name, name_length), kind)?, child);
        Ok(())
    })
}

/// Puts `child` at `index` or `QKC_LAST`. It may be a removed object, which is how an edit is undone,
/// or one from elsewhere in the archive, which moves; `index` is where it is afterwards. Another
/// archive's object is `QKC_MISUSE`: clone that.
///
/// An entry that moves into a QuArK file becomes a tree if it is a QuArK file, or a `Data` specific
/// if it is text or of unknown class; any other is `QKC_DOES_NOT_FIT`. The way back works too. In an
/// instance, `child` takes the place of the object or null at `index`.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_insert(
    parent: Option<&qkc_object>,
    index: usize,
    child: Option<&qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(parent, child);
        parent.inner.insert(position(index), &child.inner)?;
        Ok(())
    })
}

/// Takes it out of the tree. While a handle to it is held it stays usable, even after a save, and
/// can be put back. `index` may be null; it gets the place that the object had. An instance's nested
/// object leaves a null behind, and its list an empty one.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_remove(
    object: Option<&qkc_object>,
    index: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        let had = object.inner.remove()?;
        index.into_iter().for_each(|index| *index = had);
        Ok(())
    })
}

/// Gives it a new full name. A WAD texture's inner name changes with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_rename(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.rename(bytes!(name, name_length))?;
        Ok(())
    })
}

/// Makes a deep clone of it as a child of `parent`, at `index` or `QKC_LAST`. What is unloaded is
/// not loaded for this. `parent` may be in another archive, which then gets its own copy of the
/// stored bytes. `clone` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_clone(
    object: Option<&qkc_object>,
    parent: Option<&qkc_object>,
    index: usize,
    clone: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, parent);
        offer(object.inner.clone_into(&parent.inner, position(index))?, clone);
        Ok(())
    })
}

/// For a clipboard: a QuArK file, in `QKC_FORMAT_QUARK_BINARY` or `_TEXT`, whose root has copies of
/// these objects as its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_serialize(
    objects: *const *const qkc_object,
    count: usize,
    format: u32,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(bytes);
        let object = |pointer: &*const qkc_object| {
            // SAFETY: the header asks for live handles.
            let object = unsafe { pointer.as_ref() };
            object.map(|object| object.inner.clone()).ok_or_else(|| null("objects[i]"))
        };
        let objects = array!(objects, count).iter().map(object).collect::<Result<Vec<_>, _>>()?;
        *bytes = owned(Object::serialize(&objects, required_format(format)?)?);
        Ok(())
    })
}

/// Parses a QuArK file, and inserts its root's children from `index` on, or at `QKC_LAST`. If any
/// cannot be inserted, none is. `pasted` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_paste(
    parent: Option<&qkc_object>,
    index: usize,
    data: *const c_void,
    length: usize,
    pasted: Option<&mut *mut qkc_objects>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(parent);
        let objects = parent.inner.paste(position(index), bytes!(data, length))?;
        if let Some(pasted) = pasted {
            *pasted = handle(qkc_objects(objects));
        }
        Ok(())
    })
}
