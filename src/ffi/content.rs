//! Entries, their contents, and streams.

use std::ffi::{c_char, c_void};
use std::io::{Read, Seek, SeekFrom};

use super::archive::qkc_host_file;
use super::boundary::{bytes, call, copy_out, fits, found, free, handle, need, room, sized, text};
use super::bytes::{owned, qkc_bytes};
use super::edit::offer;
use super::object::{qkc_object, qkc_objects, to_c};
use super::specifics::qkc_specifics;
use super::status::{qkc_error, qkc_status};
use crate::{Error, Stream};

/// A seekable reader of an entry's contents.
pub struct qkc_stream(Stream);

/// In an archive or a folder: the entry that is stored under `path`, taken literally. The format's
/// own engine decides on case, and on which of several entries counts. This is the fast look-up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_entry(
    folder: Option<&qkc_object>,
    path: *const c_char,
    path_length: usize,
    entry: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(folder, entry);
        *entry = to_c(found(folder.inner.entry(bytes!(path, path_length))?)?);
        Ok(())
    })
}

/// All entries at any depth of an archive or a folder, in stored order, duplicates included.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_entries(
    folder: Option<&qkc_object>,
    entries: Option<&mut *mut qkc_objects>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(folder, entries);
        *entries = handle(qkc_objects(
            folder.inner.entries()?.into_iter().map(|entry| entry.object).collect(),
        ));
        Ok(())
    })
}

/// Copies out the full path that an entry or a folder is stored under in its archive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_entry_path(
    entry: Option<&qkc_object>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(entry, length);
        copy_out(&found(entry.inner.entry_path())?, room!(buffer, capacity), length)
    })
}

/// In an archive or a folder: the entry at `path`, made empty with its folders if it is not there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_make_entry(
    folder: Option<&qkc_object>,
    path: *const c_char,
    path_length: usize,
    entry: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(folder, entry);
        *entry = to_c(folder.inner.make_entry(bytes!(path, path_length))?);
        Ok(())
    })
}

/// In an archive or a folder: the folder at `path`, made if it is not there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_make_folder(
    folder: Option<&qkc_object>,
    path: *const c_char,
    path_length: usize,
    made: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(folder, made);
        *made = to_c(folder.inner.make_folder(bytes!(path, path_length))?);
        Ok(())
    })
}

/// Sets the contents of the entry at `path`, adding it and its folders if need be. `entry` may be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_put(
    folder: Option<&qkc_object>,
    path: *const c_char,
    path_length: usize,
    data: *const c_void,
    length: usize,
    entry: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(folder);
        offer(
            folder
                .inner
                .put(bytes!(path, path_length), crate::source::copy_of(bytes!(data, length))?)?,
            entry,
        );
        Ok(())
    })
}

/// What its archive records about an entry, as text: `compression`, and for ZIP `time` and
/// `comment`, for WADs `type`.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_entry_fields(
    entry: Option<&qkc_object>,
    fields: Option<&mut *mut qkc_specifics>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(entry, fields);
        *fields = qkc_specifics::new(entry.inner.entry_fields(), &entry.inner);
        Ok(())
    })
}

/// Changes one of an entry's fields. An empty value gives it its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_entry_field(
    entry: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    text: *const c_char,
    text_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(entry);
        entry.inner.set_entry_field(bytes!(name, name_length), bytes!(text, text_length))?;
        Ok(())
    })
}

/// The length of a file's contents. For an unmodified entry this reads nothing.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_content_size(
    file: Option<&qkc_object>,
    size: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file, size);
        *size = file.inner.content_size()?;
        Ok(())
    })
}

/// A file's contents, unpacked and checked, with any edits made below it; or a QuArK object's `Data`.
/// In a mapped archive, an entry that is stored plainly is not copied.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_content(
    file: Option<&qkc_object>,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file, bytes);
        *bytes = owned(file.inner.content()?);
        Ok(())
    })
}

/// As `qkc_object_content`, straight into `buffer` and with no NUL after it. A failed read may have
/// written to the buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_read_content(
    file: Option<&qkc_object>,
    buffer: *mut c_void,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file, length);
        let buffer = buffer.cast::<u8>();
        fits(
            file.inner.read_content(room!(buffer, capacity))?.try_into().unwrap_or(usize::MAX),
            capacity,
            length,
        )
    })
}

/// Replaces an entry's contents with a copy of these. Objects that were below it count as removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_content(
    file: Option<&qkc_object>,
    data: *const c_void,
    length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file);
        file.inner.set_content_from(bytes!(data, length))?;
        Ok(())
    })
}

/// Replaces an entry's contents with those of a file on disk. A large one is held open and read by
/// the save, which fails with `QKC_SOURCE_CHANGED` if it has been rewritten by then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_content_from_file(
    file: Option<&qkc_object>,
    path: *const c_char,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file);
        file.inner.set_content_from_file(text!(path))?;
        Ok(())
    })
}

/// Replaces an entry's contents with those of a host's file, which is read by the save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_set_content_from_host(
    file: Option<&qkc_object>,
    source: *const qkc_host_file,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file);
        file.inner.set_content_from_host(sized!(source).take("source")?)?;
        Ok(())
    })
}

/// A reader of a file's contents as they are now, which needs little memory however large they are.
/// It lasts through saves, unless one drops those bytes from the file (`QKC_SOURCE_CHANGED`).
#[unsafe(no_mangle)]
pub extern "C" fn qkc_object_open_stream(
    file: Option<&qkc_object>,
    stream: Option<&mut *mut qkc_stream>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file, stream);
        *stream = handle(qkc_stream(file.inner.open_stream()?));
        Ok(())
    })
}

/// Reads `capacity` bytes, or fewer at the end. A ZIP entry's CRC is checked by the read that reaches
/// the end, unless stored bytes were skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_stream_read(
    stream: Option<&mut qkc_stream>,
    buffer: *mut c_void,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(stream, length);
        let buffer = buffer.cast::<u8>();
        *length = stream.0.read(room!(buffer, capacity)).map_err(Error::from)?;
        Ok(())
    })
}

/// Goes to `position`, from the start. In compressed data, going back inflates again from there.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_stream_seek(
    stream: Option<&mut qkc_stream>,
    position: u64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(stream);
        stream.0.seek(SeekFrom::Start(position)).map_err(Error::from)?;
        Ok(())
    })
}

/// Where the next read starts, and the length of the contents.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_stream_tell(
    stream: Option<&mut qkc_stream>,
    position: Option<&mut u64>,
    size: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(stream, position, size);
        (*position, *size) = (stream.0.stream_position().map_err(Error::from)?, stream.0.size());
        Ok(())
    })
}

/// Frees a stream.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_stream_free(stream: Option<Box<qkc_stream>>) {
    free(stream);
}
