//! Contexts and QuArK's classes.

use std::ffi::c_char;

use super::boundary::{bytes, call, free, handle, known_flags, need, text};
use super::bytes::{qkc_view, view};
use super::status::{qkc_error, qkc_status};
use crate::{Class, ClassFlags, Context};

/// The classes, type list and limits that files are opened with.
pub struct qkc_context(pub(super) Context);

/// Objects of the class can be archive entries, and the targets of links.
pub const QKC_CLASS_FILE: u32 = 1;
/// Objects of the class usually have children.
pub const QKC_CLASS_CONTAINER: u32 = 2;
/// Inside a QuArK file, a file of the class has its bytes in the specific `Data`.
pub const QKC_CLASS_DATA: u32 = 4;

/// A QuArK class, which the longest suffix of a name chooses.
#[repr(C)]
pub struct qkc_class {
    /// Its number in its context; 0 for the unknown class.
    pub id: u32,
    /// `QKC_CLASS_` flags.
    pub flags: u32,
    /// Such as `:e`; empty for the unknown class.
    pub suffix: qkc_view,
    /// What its objects are, in a few words.
    pub description: qkc_view,
}

impl qkc_class {
    pub(super) fn of(class: Class) -> Self {
        let ClassFlags { file, container, data } = class.flags;
        let flags = u32::from(file) * QKC_CLASS_FILE
            + u32::from(container) * QKC_CLASS_CONTAINER
            + u32::from(data) * QKC_CLASS_DATA;
        Self {
            id: class.id,
            flags,
            suffix: view(class.suffix),
            description: view(class.description),
        }
    }
}

/// Makes a context with QuArK's classes and no type list.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_context_new(
    context: Option<&mut *mut qkc_context>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context);
        *context = handle(qkc_context(Context::new()));
        Ok(())
    })
}

/// Frees a context.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_context_free(context: Option<Box<qkc_context>>) {
    free(context);
}

/// The class of the longest suffix that `name` ends with. No suffix is an error: a name with none
/// that is known has class 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_context_class_of(
    context: Option<&qkc_context>,
    name: *const c_char,
    name_length: usize,
    info: Option<&mut qkc_class>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, info);
        *info = qkc_class::of(context.0.class_of(bytes!(name, name_length)));
        Ok(())
    })
}

/// Makes `suffix` a class with these `QKC_CLASS_` flags, also for files that are open. A suffix
/// that is known already keeps its class, which is what `info` then gets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_context_register_class(
    context: Option<&qkc_context>,
    suffix: *const c_char,
    suffix_length: usize,
    description: *const c_char,
    description_length: usize,
    flags: u32,
    info: Option<&mut qkc_class>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, info);
        let has = known_flags(flags, QKC_CLASS_FILE | QKC_CLASS_CONTAINER | QKC_CLASS_DATA)?;
        let flags = ClassFlags {
            file: has(QKC_CLASS_FILE),
            container: has(QKC_CLASS_CONTAINER),
            data: has(QKC_CLASS_DATA),
        };
        *info = qkc_class::of(context.0.register_class(
            text!(suffix, suffix_length),
            text!(description, description_length),
            flags,
        )?);
        Ok(())
    })
}

/// Sets the largest serialized object that is decoded, after inflating. The default is 256 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_context_set_max_inflated(
    context: Option<&qkc_context>,
    bytes: u64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context);
        context.0.set_max_inflated(bytes);
        Ok(())
    })
}

/// Sets the largest compressed entry that is opened as a tree, which unpacks it to a temporary
/// file. The default is 2 GiB. Reading an entry's contents has no limit.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_context_set_max_unpacked(
    context: Option<&qkc_context>,
    bytes: u64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context);
        context.0.set_max_unpacked(bytes);
        Ok(())
    })
}
