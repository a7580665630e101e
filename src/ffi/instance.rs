//! Instances of property classes, and their serialized form.

use std::ffi::{c_char, c_void};

use super::boundary::{
    Outcome, bytes, call, found, free, handle, known_flags, need, position, sized, text,
};
use super::bytes::{qkc_view, view};
use super::context::qkc_context;
use super::edit::offer;
use super::object::{qkc_object, to_c};
use super::status::{qkc_error, qkc_status};
use super::types::qkc_types;
use crate::error::error;
use crate::{Buffer, CoreHeader, Wire};

/// Each property has its size and hash, so what is unknown can be kept.
pub const QKC_MODE_DEEP: u32 = 0;
/// Values only.
pub const QKC_MODE_SHALLOW: u32 = 1;
/// Shallow, with six-byte CoreObject headers at every depth.
pub const QKC_MODE_CORE: u32 = 2;

/// Serializer flag: the flags are stored in front of the data, and replace the configured ones.
pub const QKC_SERIALIZER_STATEFUL: u32 = 1;
/// Serializer flag: lengths take 8 or 32 bits.
pub const QKC_SERIALIZER_COMPACT_LENGTHS: u32 = 2;
/// Serializer flag: enums and bit sets are text.
pub const QKC_SERIALIZER_TEXT_ENUMS: u32 = 4;
/// Serializer flag: a marker says whether the body is compressed.
pub const QKC_SERIALIZER_COMPRESSION: u32 = 8;
/// Serializer flag: delta properties are always written.
pub const QKC_SERIALIZER_ALL_DELTAS: u32 = 16;

const _: () = assert!(
    QKC_SERIALIZER_STATEFUL == Wire::STATEFUL
        && QKC_SERIALIZER_COMPACT_LENGTHS == Wire::COMPACT_LENGTHS
        && QKC_SERIALIZER_TEXT_ENUMS == Wire::TEXT_ENUMS
        && QKC_SERIALIZER_COMPRESSION == Wire::COMPRESSION
        && QKC_SERIALIZER_ALL_DELTAS == Wire::ALL_DELTAS
);

/// The `BINd` magic comes first; the game's files also have flags 7. Decoding finds it by itself.
pub const QKC_WIRE_BIND: u32 = 1;
/// A message's envelope is around it all.
pub const QKC_WIRE_ENVELOPE: u32 = 2;
/// The envelope holds its data as it is, not compressed.
pub const QKC_WIRE_STORED_ENVELOPE: u32 = 4;
/// Shallow data leaves out deprecated properties, as some servers do.
pub const QKC_WIRE_SKIP_DEPRECATED: u32 = 8;
/// Decoding refuses what the type list lacks (`QKC_UNKNOWN_TYPE`) instead of keeping it.
pub const QKC_WIRE_STRICT: u32 = 16;
/// A mask of 0 means 0, which selects every property, and not the default.
pub const QKC_WIRE_MASK_ZERO: u32 = 32;

/// How objects are serialized.
#[repr(C)]
pub struct qkc_wire {
    /// The struct's sizeof.
    pub size: usize,
    /// A `QKC_MODE_`.
    pub mode: u32,
    /// `QKC_SERIALIZER_` flags.
    pub flags: u32,
    /// A property is written when it has all of these flags. The default is 7 in deep mode, else 24.
    pub mask: u32,
    /// `QKC_WIRE_` flags.
    pub options: u32,
}

impl qkc_wire {
    pub(super) fn get(self) -> Outcome<Wire> {
        let has = known_flags(self.options, QKC_WIRE_MASK_ZERO * 2 - 1)?;
        let mode = match self.mode {
            QKC_MODE_DEEP => Wire::DEEP,
            QKC_MODE_SHALLOW => Wire::SHALLOW,
            QKC_MODE_CORE => Wire::CORE,
            other => return Err(error!(Misuse, "{other} is no mode").into()),
        };
        Ok(Wire {
            flags: self.flags,
            mask: if self.mask == 0 && !has(QKC_WIRE_MASK_ZERO) { mode.mask } else { self.mask },
            bind: has(QKC_WIRE_BIND),
            envelope: has(QKC_WIRE_ENVELOPE),
            stored_envelope: has(QKC_WIRE_STORED_ENVELOPE),
            skip_deprecated: has(QKC_WIRE_SKIP_DEPRECATED),
            strict: has(QKC_WIRE_STRICT),
            ..mode
        })
    }

    fn of(wire: Wire) -> Self {
        let options = [
            (wire.bind, QKC_WIRE_BIND),
            (wire.envelope, QKC_WIRE_ENVELOPE),
            (wire.stored_envelope, QKC_WIRE_STORED_ENVELOPE),
            (wire.skip_deprecated, QKC_WIRE_SKIP_DEPRECATED),
            (wire.strict, QKC_WIRE_STRICT),
            (wire.mask == 0, QKC_WIRE_MASK_ZERO),
        ];
        let (mode, options) = (
            u32::from(wire.shallow) + u32::from(wire.core),
            options.iter().filter(|row| row.0).map(|row| row.1).sum(),
        );
        Self { size: size_of::<Self>(), mode, flags: wire.flags, mask: wire.mask, options }
    }
}

/// The six bytes in front of an object in CoreObject data.
#[repr(C)]
pub struct qkc_core_header {
    /// The template ID; or, where `core_id` is 0, a class hash.
    pub template_id: u32,
    /// Chooses the class; 0 if the object is not a CoreObject.
    pub core_id: u8,
    /// The kind of template.
    pub namespace_id: u8,
}

impl qkc_core_header {
    fn of(CoreHeader { template_id, core_id, namespace_id }: CoreHeader) -> Self {
        Self { template_id, core_id, namespace_id }
    }

    pub(super) fn get(&self) -> CoreHeader {
        CoreHeader {
            template_id: self.template_id,
            core_id: self.core_id,
            namespace_id: self.namespace_id,
        }
    }
}

/// The CoreObject buffer: encoded bytes, and the settings that they are in. Filling it again reuses
/// its memory.
pub struct qkc_buffer(pub(super) Buffer);

/// Makes an instance of a class of the type list, with its defaults, as a tree of its own.
/// `qkc_object_clone` puts a copy into another tree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_context_new_instance(
    context: Option<&qkc_context>,
    class_name: *const c_char,
    class_name_length: usize,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, object);
        *object = to_c(context.0.new_instance(text!(class_name, class_name_length))?);
        Ok(())
    })
}

/// For an instance or a BINd file: the type list that it was made with, which may lack its class, and
/// the hash of that class. All functions for instances give `QKC_WRONG_TYPE` for other objects.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_instance_class(
    object: Option<&qkc_object>,
    types: Option<&mut *mut qkc_types>,
    hash: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, types, hash);
        let class = object.inner.instance_class()?;
        (*types, *hash) = (handle(qkc_types(class.0)), class.1);
        Ok(())
    })
}

/// The header that an instance has in CoreObject data.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_core_header(
    object: Option<&qkc_object>,
    header: Option<&mut qkc_core_header>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, header);
        *header = qkc_core_header::of(object.inner.core_header()?);
        Ok(())
    })
}

/// Sets the header that an instance has in CoreObject data. Its class does not change.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_set_core_header(
    object: Option<&qkc_object>,
    header: Option<&qkc_core_header>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, header);
        object.inner.set_core_header(header.get())?;
        Ok(())
    })
}

/// The settings of the data that an instance was decoded from. `QKC_NOT_FOUND` if it was not.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_wire(
    object: Option<&qkc_object>,
    wire: Option<&mut qkc_wire>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, wire);
        *wire = qkc_wire::of(found(object.inner.wire()?)?);
        Ok(())
    })
}

/// The child that is the value of an object property: an instance, a null or a list. If the property
/// is absent, it is made present first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_property_child(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    child: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, child);
        *child = to_c(object.inner.property_child(bytes!(name, name_length))?);
        Ok(())
    })
}

/// Makes an instance with its defaults, or a null if `class_name` is empty. In a list of objects it
/// is inserted at `index` or `QKC_LAST`; in an instance it replaces the child at `index`. A class that
/// does not derive from the property's is `QKC_WRONG_TYPE`. `child` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_create_instance(
    parent: Option<&qkc_object>,
    index: usize,
    class_name: *const c_char,
    class_name_length: usize,
    child: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(parent);
        let class = Some(text!(class_name, class_name_length)).filter(|class| !class.is_empty());
        offer(parent.inner.create_instance(position(index), class)?, child);
        Ok(())
    })
}

/// Makes an empty buffer.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_buffer_new(
    buffer: Option<&mut *mut qkc_buffer>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(buffer);
        *buffer = handle(qkc_buffer(Buffer::new()));
        Ok(())
    })
}

/// Frees a buffer.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_buffer_free(buffer: Option<Box<qkc_buffer>>) {
    free(buffer);
}

/// Fills it with an instance and all below it. Absent properties that the mask wants get their
/// defaults. After a failure the buffer is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_buffer_encode(
    buffer: Option<&mut qkc_buffer>,
    object: Option<&qkc_object>,
    wire: *const qkc_wire,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(buffer, object);
        buffer.0.encode(&object.inner, sized!(wire).get()?)?;
        Ok(())
    })
}

/// Fills it with a copy of bytes that are in the settings `wire`. They must not be its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_buffer_assign(
    buffer: Option<&mut qkc_buffer>,
    data: *const c_void,
    length: usize,
    wire: *const qkc_wire,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(buffer);
        buffer.0.assign(bytes!(data, length), sized!(wire).get()?)?;
        Ok(())
    })
}

/// Its bytes. Unlike other views, this one ends when the buffer is filled again.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_buffer_view(
    buffer: Option<&qkc_buffer>,
    contents: Option<&mut qkc_view>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(buffer, contents);
        *contents = view(buffer.0.bytes());
        Ok(())
    })
}

/// The header of the CoreObject in it, without decoding the object.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_buffer_header(
    buffer: Option<&qkc_buffer>,
    header: Option<&mut qkc_core_header>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(buffer, header);
        *header = qkc_core_header::of(buffer.0.header()?);
        Ok(())
    })
}
