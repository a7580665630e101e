//! Opening and saving.

use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;

use super::boundary::{
    Outcome, UserData, bytes, call, free, handle, known_flags, need, null, sized, text,
};
use super::bytes::{owned, qkc_bytes};
use super::context::qkc_context;
use super::float_environment::in_host;
use super::object::{qkc_object, to_c};
use super::status::{qkc_error, qkc_status};
use crate::error::error;
use crate::{Archive, Format, OpenOptions, ReadAt, SaveOptions, Work};

/// An open file of any format.
pub struct qkc_archive(pub(super) Archive);

/// No format: an entry that qkcore does not open as a tree. In options, the default.
pub const QKC_FORMAT_NONE: u32 = 0;
/// QuArK's binary form.
pub const QKC_FORMAT_QUARK_BINARY: u32 = 1;
/// QuArK's text form.
pub const QKC_FORMAT_QUARK_TEXT: u32 = 2;
/// The PAK of Quake, Quake II, Hexen II and Half-Life.
pub const QKC_FORMAT_PAK: u32 = 3;
/// SiN's PAK.
pub const QKC_FORMAT_SIN: u32 = 4;
/// Daikatana's PAK.
pub const QKC_FORMAT_DAIKATANA: u32 = 5;
/// Quake's texture WAD.
pub const QKC_FORMAT_WAD2: u32 = 6;
/// Half-Life's texture WAD.
pub const QKC_FORMAT_WAD3: u32 = 7;
/// ZIP, PK3 and PK4.
pub const QKC_FORMAT_ZIP: u32 = 8;
/// KingsIsle's archive.
pub const QKC_FORMAT_KIWAD: u32 = 9;
/// KingsIsle's serialized object file.
pub const QKC_FORMAT_BIND: u32 = 10;

const FORMATS: [(Format, u32); Format::ALL.len()] = [
    (Format::QuarkBinary, QKC_FORMAT_QUARK_BINARY),
    (Format::QuarkText, QKC_FORMAT_QUARK_TEXT),
    (Format::Pak, QKC_FORMAT_PAK),
    (Format::Sin, QKC_FORMAT_SIN),
    (Format::Daikatana, QKC_FORMAT_DAIKATANA),
    (Format::Wad2, QKC_FORMAT_WAD2),
    (Format::Wad3, QKC_FORMAT_WAD3),
    (Format::Zip, QKC_FORMAT_ZIP),
    (Format::Kiwad, QKC_FORMAT_KIWAD),
    (Format::Bind, QKC_FORMAT_BIND),
];

pub(super) fn format_number(format: Option<Format>) -> u32 {
    FORMATS.iter().find(|row| Some(row.0) == format).map_or(QKC_FORMAT_NONE, |row| row.1)
}

pub(super) fn optional_format(number: u32) -> Outcome<Option<Format>> {
    match FORMATS.iter().find(|row| row.1 == number) {
        None if number != QKC_FORMAT_NONE => Err(error!(Misuse, "{number} is no format").into()),
        row => Ok(row.map(|row| row.0)),
    }
}

pub(super) fn required_format(number: u32) -> Outcome<Format> {
    Ok(optional_format(number)?.ok_or_else(|| error!(Misuse, "a format is needed"))?)
}

/// Maps the file instead of reading it, so that plainly stored entries are not copied. Only for
/// files that nobody will change: a mapped file that shrinks kills the process.
pub const QKC_OPEN_MAP: u32 = 1;

/// How a file is opened.
#[repr(C)]
pub struct qkc_open_options {
    /// The struct's sizeof.
    pub size: usize,
    /// `QKC_OPEN_` flags.
    pub flags: u32,
    /// Overrides what the contents suggest, as for a PAK that could be Daikatana's.
    pub format: u32,
    /// What to call a file that has no path, as a UTF-8 C string: its root's name, and its name in
    /// messages.
    pub name: *const c_char,
}

impl qkc_open_options {
    fn get(self) -> Outcome<OpenOptions> {
        let (has, name) = (known_flags(self.flags, QKC_OPEN_MAP)?, self.name);
        let name = if name.is_null() { None } else { Some(text!(name).into()) };
        Ok(OpenOptions { map: has(QKC_OPEN_MAP), format: optional_format(self.format)?, name })
    }
}

/// Told how far long work has come, on the calling thread. Work with several stages counts each
/// from zero. Returning anything but 0 cancels the work, with `QKC_CANCELLED`.
pub type qkc_progress_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, done: u64, total: u64) -> i32>;

/// Fills all of `buffer` from `offset` of a host's file, and returns 0; anything else is `QKC_IO`.
/// It may be called from several threads at once.
pub type qkc_read_fn = Option<
    unsafe extern "C" fn(user: *mut c_void, offset: u64, buffer: *mut c_void, length: usize) -> i32,
>;

/// Takes all of the next bytes of a file, and returns 0; anything else is `QKC_IO`.
pub type qkc_write_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, data: *const c_void, length: usize) -> i32>;

/// Told once that the library is done with `user`, on whichever thread frees the last handle.
pub type qkc_release_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;

/// A file of the host's own file system. It must not change while the library has it.
#[repr(C)]
pub struct qkc_host_file {
    /// The struct's sizeof.
    pub size: usize,
    /// Passed to the callbacks.
    pub user: *mut c_void,
    /// Reads the file.
    pub read: qkc_read_fn,
    /// May be null. It is called even if the function that took the file fails, unless that is
    /// with `QKC_MISUSE` for a null argument.
    pub release: qkc_release_fn,
    /// The file's length in bytes.
    pub length: u64,
}

pub(super) struct HostFile(
    UserData,
    unsafe extern "C" fn(*mut c_void, u64, *mut c_void, usize) -> i32,
    u64,
);

impl qkc_host_file {
    pub(super) fn take(self, name: &str) -> Outcome<HostFile> {
        let read = self.read.ok_or_else(|| null(if self.size == 0 { name } else { "read" }))?;
        Ok(HostFile(UserData { pointer: self.user, release: self.release }, read, self.length))
    }
}

fn host_result(code: i32, callback: &str) -> std::io::Result<()> {
    if code == 0 {
        Ok(())
    } else {
        Err(std::io::Error::other(format!("the host's {callback} callback failed with {code}")))
    }
}

impl ReadAt for HostFile {
    fn size(&self) -> u64 {
        self.2
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        // SAFETY: the host gave the function and its pointer, and the buffer has that length.
        host_result(
            in_host(|| unsafe {
                self.1(self.0.pointer, offset, buffer.as_mut_ptr().cast(), buffer.len())
            }),
            "read",
        )
    }
}

struct HostOutput(*mut c_void, unsafe extern "C" fn(*mut c_void, *const c_void, usize) -> i32);

impl std::io::Write for HostOutput {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        // SAFETY: the host gave the function and its pointer, and the bytes have that length.
        host_result(
            in_host(|| unsafe { self.1(self.0, bytes.as_ptr().cast(), bytes.len()) }),
            "write",
        )
        .map(|()| bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Runs `work` with the host's thread count and progress callback.
pub(super) fn with_work<T>(
    threads: u32,
    progress: qkc_progress_fn,
    user: *mut c_void,
    work: impl FnOnce(Work) -> T,
) -> T {
    let report = |done, total| {
        // SAFETY: the host gave the function and its pointer.
        let answer =
            progress.map_or(0, |progress| in_host(|| unsafe { progress(user, done, total) }));
        if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    work(Work { threads: threads as usize, progress: Some(&report) })
}

/// How a file is written.
#[repr(C)]
pub struct qkc_save_options {
    /// The struct's sizeof.
    pub size: usize,
    /// May be null. While entries are being compressed it can read the archive, but not edit it.
    pub progress: qkc_progress_fn,
    /// Passed to `progress`.
    pub user: *mut c_void,
    /// Converts to this format: between QuArK's two forms, or between any two archive formats.
    pub format: u32,
    /// From 1 (fast) to 12 (small), for entries that are compressed anew. The default is 6.
    pub compression_level: u32,
    /// The most threads to use. The default is one for each core.
    pub threads: u32,
    /// Zero.
    pub reserved: u32,
}

impl qkc_save_options {
    fn run<T>(self, save: impl FnOnce(&SaveOptions) -> crate::Result<T>) -> Outcome<T> {
        let (format, compression_level) =
            (optional_format(self.format)?, self.compression_level.try_into().unwrap_or(u8::MAX));
        Ok(with_work(self.threads, self.progress, self.user, |work| {
            save(&SaveOptions { format, compression_level, work })
        })?)
    }
}

/// Objects whose contents were loaded.
pub const QKC_COUNTER_OBJECTS_LOADED: u32 = 0;
/// Bytes read from the file.
pub const QKC_COUNTER_BYTES_READ: u32 = 1;
/// Bytes that the last save or export took over unchanged.
pub const QKC_COUNTER_BYTES_COPIED: u32 = 2;
/// Bytes that the last save or export wrote anew.
pub const QKC_COUNTER_BYTES_REWRITTEN: u32 = 3;
/// Bytes of names and values that did not have to be stored again.
pub const QKC_COUNTER_BYTES_INTERNED: u32 = 4;

/// Opens a file, whose format is told from its contents. Only its top level is read, or all of it
/// if it is QuArK text or BINd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_open(
    context: Option<&qkc_context>,
    path: *const c_char,
    options: *const qkc_open_options,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, archive);
        *archive =
            handle(qkc_archive(Archive::open(&context.0, text!(path), &sized!(options).get()?)?));
        Ok(())
    })
}

/// Opens a copy of a file that is in memory. `qkc_archive_open_host` does without the copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_open_memory(
    context: Option<&qkc_context>,
    data: *const c_void,
    length: usize,
    options: *const qkc_open_options,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, archive);
        let copy = crate::source::copy_of(bytes!(data, length))?;
        *archive =
            handle(qkc_archive(Archive::from_bytes(&context.0, copy, &sized!(options).get()?)?));
        Ok(())
    })
}

/// Opens a file of the host's own file system, which is read on demand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_open_host(
    context: Option<&qkc_context>,
    file: *const qkc_host_file,
    options: *const qkc_open_options,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, archive);
        *archive = handle(qkc_archive(Archive::from_host(
            &context.0,
            sized!(file).take("file")?,
            &sized!(options).get()?,
        )?));
        Ok(())
    })
}

/// Makes an empty archive or QuArK file that is not on disk yet.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_archive_new(
    context: Option<&qkc_context>,
    format: u32,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, archive);
        *archive = handle(qkc_archive(Archive::new(&context.0, required_format(format)?)?));
        Ok(())
    })
}

/// Frees an archive's handle, without saving. Its objects stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_archive_free(archive: Option<Box<qkc_archive>>) {
    free(archive);
}

/// The object that stands for the whole file.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_archive_root(
    archive: Option<&qkc_archive>,
    root: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive, root);
        *root = to_c(archive.0.root());
        Ok(())
    })
}

/// The `QKC_FORMAT_` that it is saved in.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_archive_format(
    archive: Option<&qkc_archive>,
    format: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive, format);
        *format = format_number(Some(archive.0.format()));
        Ok(())
    })
}

/// One of the `QKC_COUNTER_` counters.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_archive_counter(
    archive: Option<&qkc_archive>,
    counter: u32,
    value: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive, value);
        let counters = archive.0.counters();
        *value = match counter {
            QKC_COUNTER_OBJECTS_LOADED => counters.objects_loaded,
            QKC_COUNTER_BYTES_READ => counters.bytes_read,
            QKC_COUNTER_BYTES_COPIED => counters.bytes_copied,
            QKC_COUNTER_BYTES_REWRITTEN => counters.bytes_rewritten,
            QKC_COUNTER_BYTES_INTERNED => counters.bytes_interned,
            _ => return Err(error!(Misuse, "{counter} is no counter").into()),
        };
        Ok(())
    })
}

/// Stores 1 if its path names another file now, or its file has been written to; else 0.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_archive_is_stale(
    archive: Option<&qkc_archive>,
    is_stale: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive, is_stale);
        *is_stale = archive.0.is_stale().into();
        Ok(())
    })
}

/// Saves over its own file, which is then wholly new or, after any failure, wholly old, with the
/// edits still there to save. `QKC_SOURCE_CHANGED` if someone else has changed or replaced the file;
/// `QKC_DOES_NOT_FIT` if the format cannot hold something; `QKC_MISUSE` if it has no file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_save(
    archive: Option<&qkc_archive>,
    options: *const qkc_save_options,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive);
        sized!(options).run(|options| archive.0.save_with(options))
    })
}

/// As `qkc_archive_save`, to `path`, which becomes its own file. The old one is let go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_save_as(
    archive: Option<&qkc_archive>,
    path: *const c_char,
    options: *const qkc_save_options,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive);
        let path = text!(path);
        sized!(options).run(|options| archive.0.save_as(path, options))
    })
}

/// Writes a copy to `path`. The archive keeps its file, and stays modified. Text with includes
/// cannot become binary (`QKC_UNRESOLVED`); its `qkc_object_effective` tree can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_export(
    archive: Option<&qkc_archive>,
    path: *const c_char,
    options: *const qkc_save_options,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive);
        let path = text!(path);
        sized!(options).run(|options| archive.0.export(path, options))
    })
}

/// The bytes that a save would write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_to_bytes(
    archive: Option<&qkc_archive>,
    options: *const qkc_save_options,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive, bytes);
        *bytes = owned(sized!(options).run(|options| archive.0.to_bytes(options))?);
        Ok(())
    })
}

/// Passes the bytes that a save would write to `write`, in order and in little memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_write(
    archive: Option<&qkc_archive>,
    write: qkc_write_fn,
    user: *mut c_void,
    options: *const qkc_save_options,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive);
        need!(write);
        sized!(options).run(|options| archive.0.write_to(HostOutput(user, write), options))
    })
}
