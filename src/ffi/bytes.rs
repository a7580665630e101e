//! Bytes and values as they cross the boundary.

use std::ffi::{c_char, c_void};

use super::boundary::{Outcome, bytes, call, free, handle, need};
use super::status::{qkc_error, qkc_status};
use crate::error::error;
use crate::{Bytes, Number, Numbers, Value};

/// Bytes that belong to a handle. They are not NUL-terminated: print them with `%.*s`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct qkc_view {
    /// Never null.
    pub data: *const c_char,
    /// In bytes.
    pub length: usize,
}

#[inline]
pub(super) fn view(bytes: &(impl AsRef<[u8]> + ?Sized)) -> qkc_view {
    let bytes = bytes.as_ref();
    qkc_view {
        data: if bytes.is_empty() { c"".as_ptr() } else { bytes.as_ptr().cast() },
        length: bytes.len(),
    }
}

/// Bytes that a call has made for the caller.
pub struct qkc_bytes(Bytes);

pub(super) fn owned(bytes: impl Into<Bytes>) -> *mut qkc_bytes {
    handle(qkc_bytes(bytes.into()))
}

/// A string of any bytes in `data`; also an enum that is held as text.
pub const QKC_VALUE_BYTES: u32 = 0;
/// 32-bit floats in `data`: a QuArK float array, a vector or the like.
pub const QKC_VALUE_FLOATS: u32 = 1;
/// Signed 32-bit integers in `data`.
pub const QKC_VALUE_INTS: u32 = 2;
/// Unsigned 32-bit integers in `data`.
pub const QKC_VALUE_UINTS: u32 = 3;
/// Numbers of one byte in `data`, such as a colour's b, g, r and a.
pub const QKC_VALUE_OCTETS: u32 = 4;
/// UTF-16 in `data`, which need not be valid.
pub const QKC_VALUE_WIDE: u32 = 5;
/// 0 or 1 in `integer`.
pub const QKC_VALUE_BOOL: u32 = 6;
/// A signed number in `integer`.
pub const QKC_VALUE_INT: u32 = 7;
/// An unsigned number, cast, in `integer`; also an enum that is held as a number.
pub const QKC_VALUE_UINT: u32 = 8;
/// A 32-bit float in `single`.
pub const QKC_VALUE_FLOAT: u32 = 9;
/// A 64-bit float in `real`.
pub const QKC_VALUE_DOUBLE: u32 = 10;
/// A list of `integer` elements. It cannot be set as a whole.
pub const QKC_VALUE_LIST: u32 = 11;
/// A property that the type list lacks: `integer` bits in `data`. It cannot be set.
pub const QKC_VALUE_RAW: u32 = 12;

/// The value of a specific. QuArK objects have only `QKC_VALUE_BYTES` and `QKC_VALUE_FLOATS`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct qkc_value {
    /// See `kind`.
    pub integer: i64,
    /// See `kind`.
    pub real: f64,
    /// See `kind`.
    pub single: f32,
    /// A `QKC_VALUE_` constant, which says where the value is.
    pub kind: u32,
    /// Not aligned: copy numbers out with `memcpy`.
    pub data: *const c_void,
    /// Of `data`, in bytes.
    pub length: usize,
}

const ELEMENTS: [(Number, u32); 4] = [
    (Number::F32, QKC_VALUE_FLOATS),
    (Number::I32, QKC_VALUE_INTS),
    (Number::U32, QKC_VALUE_UINTS),
    (Number::U8, QKC_VALUE_OCTETS),
];

impl qkc_value {
    #[inline]
    pub(super) fn of(value: Value) -> Self {
        let qkc_view { data, length } = view(value.bytes().unwrap_or_default());
        let new = |kind, integer| Self {
            integer,
            real: 0.0,
            single: 0.0,
            kind,
            data: data.cast(),
            length,
        };
        match value {
            Value::Bytes(_) => new(QKC_VALUE_BYTES, 0),
            Value::Numbers(numbers) => {
                new(ELEMENTS.iter().find(|row| row.0 == numbers.element).map_or(0, |row| row.1), 0)
            }
            Value::Wide(_) => new(QKC_VALUE_WIDE, 0),
            Value::Bool(truth) => new(QKC_VALUE_BOOL, truth.into()),
            Value::Int(number) => new(QKC_VALUE_INT, number),
            Value::UInt(number) => new(QKC_VALUE_UINT, number.cast_signed()),
            Value::Float(single) => Self { single, ..new(QKC_VALUE_FLOAT, 0) },
            Value::Double(real) => Self { real, ..new(QKC_VALUE_DOUBLE, 0) },
            Value::List(list) => new(QKC_VALUE_LIST, list.len() as i64),
            Value::Raw { bits, .. } => new(QKC_VALUE_RAW, bits.into()),
        }
    }

    pub(super) fn get(&self) -> Outcome<Value<'_>> {
        let Self { data, length, .. } = *self;
        Ok(match self.kind {
            QKC_VALUE_BYTES => Value::Bytes(bytes!(data, length)),
            QKC_VALUE_WIDE => Value::Wide(bytes!(data, length)),
            QKC_VALUE_BOOL => Value::Bool(self.integer != 0),
            QKC_VALUE_INT => Value::Int(self.integer),
            QKC_VALUE_UINT => Value::UInt(self.integer.cast_unsigned()),
            QKC_VALUE_FLOAT => Value::Float(self.single),
            QKC_VALUE_DOUBLE => Value::Double(self.real),
            kind => match ELEMENTS.iter().find(|row| row.1 == kind) {
                Some(&(element, _)) => {
                    Value::Numbers(Numbers { element, bytes: bytes!(data, length) })
                }
                None => return Err(error!(Misuse, "a value of kind {kind} cannot be set").into()),
            },
        })
    }
}

/// The bytes.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_bytes_view(
    bytes: Option<&qkc_bytes>,
    contents: Option<&mut qkc_view>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(bytes, contents);
        *contents = view(&bytes.0);
        Ok(())
    })
}

/// Frees bytes.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_bytes_free(bytes: Option<Box<qkc_bytes>>) {
    free(bytes);
}
