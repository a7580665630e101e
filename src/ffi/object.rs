//! Handles to objects, and going about the tree.

use std::borrow::Cow;
use std::ffi::c_char;
use std::sync::Mutex;

use once_cell::race::OnceBox;

use super::archive::{format_number, qkc_archive};
use super::boundary::{bytes, call, copy_out, found, free, handle, need, room};
use super::bytes::{qkc_view, view};
use super::context::qkc_class;
use super::status::{qkc_error, qkc_status};
use crate::error::error;
use crate::{Kind, Object};

/// An object: a QuArK object, a file, a folder, or an instance of a property class. The handle
/// survives moves, renames and saves. Several handles can name one object; compare their IDs.
pub struct qkc_object {
    pub(super) inner: Object,
    /// Names that it was given by edits, and that views still point into.
    names: OnceBox<Mutex<foldhash::HashSet<Box<[u8]>>>>,
}

#[inline]
pub(super) fn to_c(inner: Object) -> *mut qkc_object {
    handle(qkc_object { inner, names: OnceBox::new() })
}

/// A list of objects that a call has found or made.
pub struct qkc_objects(pub(super) Vec<Object>);

/// An object of a QuArK file.
pub const QKC_KIND_OBJECT: u32 = 0;
/// A QuArK file link, `name = @`.
pub const QKC_KIND_LINK: u32 = 1;
/// A QuArK include, `name = !`.
pub const QKC_KIND_INCLUDE: u32 = 2;
/// A whole file: the root, or an entry of an archive.
pub const QKC_KIND_FILE: u32 = 3;
/// A folder of an archive.
pub const QKC_KIND_FOLDER: u32 = 4;
/// An instance of a property class.
pub const QKC_KIND_INSTANCE: u32 = 5;
/// A property that is a list of objects.
pub const QKC_KIND_LIST: u32 = 6;
/// A null pointer, where an instance could be.
pub const QKC_KIND_NULL: u32 = 7;

pub(super) const KINDS: [(Kind, u32); 8] = [
    (Kind::Object, QKC_KIND_OBJECT),
    (Kind::Link, QKC_KIND_LINK),
    (Kind::Include, QKC_KIND_INCLUDE),
    (Kind::File, QKC_KIND_FILE),
    (Kind::Folder, QKC_KIND_FOLDER),
    (Kind::Instance, QKC_KIND_INSTANCE),
    (Kind::List, QKC_KIND_LIST),
    (Kind::Null, QKC_KIND_NULL),
];

/// Its specifics and its list of children are in memory.
pub const QKC_STATE_LOADED: u32 = 1;
/// It, or something below it, has been edited since the last save.
pub const QKC_STATE_MODIFIED: u32 = 2;
/// It is in a QuArK text file that starts with a UTF-8 byte-order mark.
pub const QKC_STATE_UTF8: u32 = 4;

/// Another handle to the same object.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_retain(
    object: Option<&qkc_object>,
    retained: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, retained);
        *retained = to_c(object.inner.clone());
        Ok(())
    })
}

/// Frees an object's handle. The object stays in its tree.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_free(object: Option<Box<qkc_object>>) {
    free(object);
}

/// The archive that it belongs to. `QKC_NOT_FOUND` for a decoded or spawned object.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_archive(
    object: Option<&qkc_object>,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, archive);
        *archive = handle(qkc_archive(found(object.inner.archive())?));
        Ok(())
    })
}

/// A number, never 0, that tells it from the other objects of its archive. It lasts through moves,
/// renames and saves, and through unloading unless its ancestors were edited.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_id(
    object: Option<&qkc_object>,
    id: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, id);
        *id = object.inner.id();
        Ok(())
    })
}

/// Its `QKC_KIND_`.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_kind(
    object: Option<&qkc_object>,
    kind: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, kind);
        *kind = KINDS[object.inner.kind() as usize].1;
        Ok(())
    })
}

/// Its `QKC_STATE_` flags. This loads nothing.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_state(
    object: Option<&qkc_object>,
    flags: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, flags);
        let object = &object.inner;
        *flags = u32::from(object.is_loaded()) * QKC_STATE_LOADED
            + u32::from(object.is_modified()) * QKC_STATE_MODIFIED
            + u32::from(object.has_byte_order_mark()) * QKC_STATE_UTF8;
        Ok(())
    })
}

/// Its full name, with the suffix. In an archive this is the last part of its path; a typed object
/// is called after its property, or its index in a list.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_name(
    object: Option<&qkc_object>,
    name: Option<&mut qkc_view>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, name);
        *name = match object.inner.name() {
            Cow::Borrowed(born) => view(born),
            Cow::Owned(given) => {
                let mut kept = crate::sync::lock(object.names.get_or_init(Box::default));
                kept.insert(given.as_slice().into());
                view(found(kept.get(given.as_slice()))?)
            }
        };
        Ok(())
    })
}

/// The QuArK class that its name gives it.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_class(
    object: Option<&qkc_object>,
    info: Option<&mut qkc_class>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, info);
        *info = qkc_class::of(object.inner.class());
        Ok(())
    })
}

/// The `QKC_FORMAT_` of a file's contents; `QKC_FORMAT_NONE` for other files and objects.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_format(
    object: Option<&qkc_object>,
    format: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, format);
        *format = format_number(object.inner.format()?);
        Ok(())
    })
}

/// Copies out its path from the root, as `qkc_object_find` takes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_path(
    object: Option<&qkc_object>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, length);
        copy_out(&object.inner.path(), room!(buffer, capacity), length)
    })
}

/// The word that `qkc_object_set_host_word` left, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_host_word(
    object: Option<&qkc_object>,
    word: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, word);
        *word = object.inner.host_word();
        Ok(())
    })
}

/// Leaves a word on the object for the host's own use, such as a pointer. It is neither saved nor
/// cloned. While it is not 0, the object is not unloaded with its parent.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_set_host_word(
    object: Option<&qkc_object>,
    word: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.set_host_word(word);
        Ok(())
    })
}

/// Loads it now. All other functions do so when they need to; this finds damage early.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_load(
    object: Option<&qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.load()?;
        Ok(())
    })
}

/// Loads it and all below it. Damage in one place does not stop the rest; the first is returned.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_load_all(
    object: Option<&qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.load_all()?;
        Ok(())
    })
}

/// Gives back the memory of what is unmodified at and below it. The object stays loaded, which is
/// no error, if it is modified, if a handle or a host word is on something below it, or if it came
/// in one read with its parent, as small objects and all of a text file do.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_unload(
    object: Option<&qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object);
        object.inner.unload()?;
        Ok(())
    })
}

/// Its parent. `QKC_NOT_FOUND` for the root and for a removed object.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_parent(
    object: Option<&qkc_object>,
    parent: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, parent);
        *parent = to_c(found(object.inner.parent())?);
        Ok(())
    })
}

/// Its position among its parent's children. `QKC_NOT_FOUND` if it has no parent.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_index(
    object: Option<&qkc_object>,
    index: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, index);
        *index = found(object.inner.index())?;
        Ok(())
    })
}

/// How many children it has.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_child_count(
    object: Option<&qkc_object>,
    count: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, count);
        *count = object.inner.child_count()?;
        Ok(())
    })
}

/// The child at `index`. `QKC_NOT_FOUND` beyond the last, so a loop needs no count.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_child(
    object: Option<&qkc_object>,
    index: usize,
    child: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, child);
        *child = to_c(found(object.inner.child(index)?)?);
        Ok(())
    })
}

/// The first child with this name but for ASCII case; in an archive, the one that the format's
/// engine would pick. The name is taken literally.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_child_named(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    child: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, child);
        *child = to_c(found(object.inner.child_named(bytes!(name, name_length))?)?);
        Ok(())
    })
}

/// The object at a `/`-separated path below this one, through nested files and into objects.
/// `name[n]` is the n-th sibling of that name, from 0, and `%XX` is the byte with that hex code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_find(
    object: Option<&qkc_object>,
    path: *const c_char,
    path_length: usize,
    result: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, result);
        *result = to_c(found(object.inner.find(bytes!(path, path_length))?)?);
        Ok(())
    })
}

/// All objects below it whose class has this ID, depth first. This loads them all.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_find_by_class(
    object: Option<&qkc_object>,
    class_id: u32,
    objects: Option<&mut *mut qkc_objects>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, objects);
        let class = object
            .inner
            .context()
            .class_by_id(class_id)
            .ok_or_else(|| error!(Misuse, "{class_id} is no class"))?;
        *objects =
            handle(qkc_objects(object.inner.find_by_class(class).collect::<Result<_, _>>()?));
        Ok(())
    })
}

/// How many objects a list has.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_objects_count(
    objects: Option<&qkc_objects>,
    count: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(objects, count);
        *count = objects.0.len();
        Ok(())
    })
}

/// A new handle to the object at `index` of a list. `QKC_NOT_FOUND` beyond the last.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_objects_get(
    objects: Option<&qkc_objects>,
    index: usize,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(objects, object);
        *object = to_c(found(objects.0.get(index))?.clone());
        Ok(())
    })
}

/// Frees a list.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_objects_free(objects: Option<Box<qkc_objects>>) {
    free(objects);
}
