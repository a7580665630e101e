//! Statuses, errors and the version.

use std::ffi::{CString, c_char};

use super::boundary::free;
use crate::{Error, ErrorKind, Position};

/// The version of this header: major * 10000 + minor * 100 + patch.
pub const QKC_VERSION: u32 = 100;
/// The first part of `QKC_VERSION`.
pub const QKC_VERSION_MAJOR: u32 = 0;
/// The second part of `QKC_VERSION`.
pub const QKC_VERSION_MINOR: u32 = 1;
/// The third part of `QKC_VERSION`.
pub const QKC_VERSION_PATCH: u32 = 0;

const _: () =
    assert!(QKC_VERSION == QKC_VERSION_MAJOR * 10000 + QKC_VERSION_MINOR * 100 + QKC_VERSION_PATCH);

/// What a call came to: `QKC_OK`, or why it failed.
pub type qkc_status = i32;

/// Success.
pub const QKC_OK: qkc_status = 0;
/// No such object, specific or file.
pub const QKC_NOT_FOUND: qkc_status = 1;
/// The call makes no sense here: a null pointer, another archive's object, a move into itself.
pub const QKC_MISUSE: qkc_status = 2;
/// The operating system or a host callback failed.
pub const QKC_IO: qkc_status = 3;
/// The data is damaged.
pub const QKC_CORRUPT: qkc_status = 4;
/// The data is in a format, or uses a feature, that qkcore does not read.
pub const QKC_UNSUPPORTED: qkc_status = 5;
/// The target format cannot hold a name or a value.
pub const QKC_DOES_NOT_FIT: qkc_status = 6;
/// Someone else changed the file after it was opened.
pub const QKC_SOURCE_CHANGED: qkc_status = 7;
/// The object or value is not of the type that the call needs.
pub const QKC_WRONG_TYPE: qkc_status = 8;
/// An index or a number is out of range.
pub const QKC_OUT_OF_RANGE: qkc_status = 9;
/// A limit on depth or size was reached.
pub const QKC_LIMIT: qkc_status = 10;
/// A large buffer could not be allocated.
pub const QKC_OUT_OF_MEMORY: qkc_status = 11;
/// The progress callback asked to stop.
pub const QKC_CANCELLED: qkc_status = 12;
/// The game has not downloaded this entry yet.
pub const QKC_NOT_DOWNLOADED: qkc_status = 13;
/// A link, an include or a template could not be resolved.
pub const QKC_UNRESOLVED: qkc_status = 14;
/// A class, property, core ID or message is not in the type list or the tables.
pub const QKC_UNKNOWN_TYPE: qkc_status = 15;
/// The caller's buffer is too small. The length that it needs has been stored.
pub const QKC_BUFFER_TOO_SMALL: qkc_status = 16;
/// A bug in qkcore. It was stopped at the boundary.
pub const QKC_INTERNAL: qkc_status = 17;

/// A failure's details.
pub struct qkc_error {
    status: qkc_status,
    message: CString,
    position: Option<Position>,
}

impl qkc_error {
    pub(super) fn new(status: qkc_status, error: &Error) -> Self {
        // Messages have their control characters escaped, NUL among them.
        Self {
            status,
            message: CString::new(error.to_string()).unwrap_or_default(),
            position: error.position(),
        }
    }
}

pub(super) fn status_of(error: &Error) -> qkc_status {
    match error.kind() {
        ErrorKind::NotFound => QKC_NOT_FOUND,
        ErrorKind::Misuse => QKC_MISUSE,
        ErrorKind::Io => QKC_IO,
        ErrorKind::Corrupt => QKC_CORRUPT,
        ErrorKind::Unsupported => QKC_UNSUPPORTED,
        ErrorKind::DoesNotFit => QKC_DOES_NOT_FIT,
        ErrorKind::SourceChanged => QKC_SOURCE_CHANGED,
        ErrorKind::WrongType => QKC_WRONG_TYPE,
        ErrorKind::OutOfRange => QKC_OUT_OF_RANGE,
        ErrorKind::Limit => QKC_LIMIT,
        ErrorKind::OutOfMemory => QKC_OUT_OF_MEMORY,
        ErrorKind::Cancelled => QKC_CANCELLED,
        ErrorKind::NotDownloaded => QKC_NOT_DOWNLOADED,
        ErrorKind::Unresolved => QKC_UNRESOLVED,
        ErrorKind::UnknownType => QKC_UNKNOWN_TYPE,
    }
}

/// The version of the library, as `QKC_VERSION` is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_version() -> u32 {
    QKC_VERSION
}

/// 1 if this library serves a host that was built with the header of `version`, else 0. Pass
/// `QKC_VERSION`. The library must be no older, and of the same major version; before 1.0, of the
/// same minor version.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_is_compatible(version: u32) -> u32 {
    let series = if QKC_VERSION_MAJOR == 0 { 100 } else { 10000 };
    (version <= QKC_VERSION && version / series == QKC_VERSION / series).into()
}

/// A status in a few words, such as "not found". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_status_name(status: qkc_status) -> *const c_char {
    let name = match status {
        QKC_OK => c"ok",
        QKC_NOT_FOUND => c"not found",
        QKC_MISUSE => c"misuse",
        QKC_IO => c"input or output failed",
        QKC_CORRUPT => c"damaged data",
        QKC_UNSUPPORTED => c"unsupported",
        QKC_DOES_NOT_FIT => c"does not fit",
        QKC_SOURCE_CHANGED => c"source changed",
        QKC_WRONG_TYPE => c"wrong type",
        QKC_OUT_OF_RANGE => c"out of range",
        QKC_LIMIT => c"limit reached",
        QKC_OUT_OF_MEMORY => c"out of memory",
        QKC_CANCELLED => c"cancelled",
        QKC_NOT_DOWNLOADED => c"not downloaded",
        QKC_UNRESOLVED => c"unresolved",
        QKC_UNKNOWN_TYPE => c"unknown type",
        QKC_BUFFER_TOO_SMALL => c"buffer too small",
        QKC_INTERNAL => c"internal error",
        _ => c"unknown status",
    };
    name.as_ptr()
}

/// The status that came with an error; `QKC_OK` for null.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_error_status(error: Option<&qkc_error>) -> qkc_status {
    error.map_or(QKC_OK, |error| error.status)
}

/// The file, the path inside it, the offset or line, and the cause, as one line of UTF-8 with no
/// control characters. It lives as long as the error, and is empty for null.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_error_message(error: Option<&qkc_error>) -> *const c_char {
    error.map_or(c"", |error| &error.message).as_ptr()
}

/// The line of text that an error is at, from 1; or -1.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_error_line(error: Option<&qkc_error>) -> i64 {
    if let Some(Position::Line(line)) = error.and_then(|error| error.position) {
        line.cast_signed()
    } else {
        -1
    }
}

/// The byte offset that an error is at; or -1.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_error_offset(error: Option<&qkc_error>) -> i64 {
    if let Some(Position::Offset(offset)) = error.and_then(|error| error.position) {
        offset.cast_signed()
    } else {
        -1
    }
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_error_free(error: Option<Box<qkc_error>>) {
    free(error);
}
