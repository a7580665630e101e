//! Files on Windows.

use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::time::{Duration, Instant};

use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, GetFileSecurityW, SetFileSecurityW};

use super::{File, Metadata, OpenOptions, Path, Serial, io};

const FILE_SHARE_READ: u32 = 1;
const FILE_SHARE_DELETE: u32 = 4;
/// Lets a folder be opened, and so be refused for what it is.
const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

// No writer can open a file that we hold, and one that we open again is known by its serial.
#[derive(PartialEq)]
pub(crate) struct Identity;
#[derive(PartialEq)]
pub(crate) struct Attributes;

pub(crate) fn identity(_: &Metadata) -> Identity {
    Identity
}

pub(crate) fn serial(file: &File) -> Serial {
    let information = winapi_util::file::information(file).ok()?;
    Some((information.volume_serial_number(), information.file_index()))
}

pub(crate) fn serial_at(path: &Path) -> Serial {
    // With no access, it conflicts with nobody's sharing mode.
    serial(&OpenOptions::new().access_mode(0).open(path).ok()?)
}

pub(crate) fn attributes(_: &Metadata) -> Attributes {
    Attributes
}

pub(crate) fn change_time(_: &Metadata) -> i64 {
    0
}

pub(crate) fn open_to_read(path: &Path) -> io::Result<File> {
    OpenOptions::new()
        .read(true)
        .share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)
}

/// Nobody else can open it while it is being written.
pub(crate) fn create_new(path: &Path, _private: bool) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).share_mode(FILE_SHARE_DELETE).open(path)
}

/// Tries again while someone else has the file, as virus scanners briefly do.
fn while_busy<T>(patience: Duration, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let deadline = Instant::now() + patience;
    loop {
        match attempt() {
            Err(error) if is_busy(&error) && Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return result,
        }
    }
}

fn is_busy(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

pub(crate) fn rename_over(new: &Path, target: &Path) -> io::Result<()> {
    while_busy(Duration::from_secs(1), || match std::fs::rename(new, target) {
        Err(error) if is_busy(&error) && target.is_file() => rename_in_two_steps(new, target),
        renamed => renamed,
    })
}

/// Only NTFS, since Windows 10, replaces a file that another reader holds. Elsewhere that file
/// can still be moved aside, as `ReplaceFile` does, and it goes when its last reader closes it.
fn rename_in_two_steps(new: &Path, target: &Path) -> io::Result<()> {
    let aside = new.with_extension("old");
    std::fs::rename(target, &aside)?;
    if let Err(error) = std::fs::rename(new, target) {
        while_busy(Duration::from_secs(10), || std::fs::rename(&aside, target)).map_err(|_| {
            io::Error::other(format!("{error}; the old file is now {}", aside.display()))
        })?;
        return Err(error);
    }
    // The save has happened, whether or not this works.
    let _ = std::fs::remove_file(aside);
    Ok(())
}

pub(crate) fn read_exact_at(file: &File, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        match file.seek_read(buffer, offset)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => (buffer, offset) = (&mut buffer[read..], offset + read as u64),
        }
    }
    Ok(())
}

/// Gives `new` the access list of the file that it replaces, where the file system has those.
pub(crate) fn inherit(_: &File, new: &Path, target: &Path, _: &Metadata) -> io::Result<()> {
    let [new, target] =
        [new, target].map(|path| path.as_os_str().encode_wide().chain([0]).collect::<Vec<_>>());
    // An access list has at most 64 KiB. Words give it its alignment.
    let (mut descriptor, mut needed) = (vec![0u32; 17 << 10], 0);
    let (len, descriptor) = (4 * descriptor.len() as u32, descriptor.as_mut_ptr().cast());
    // SAFETY: both paths end in NUL, and the descriptor has `len` bytes.
    unsafe {
        if GetFileSecurityW(
            target.as_ptr(),
            DACL_SECURITY_INFORMATION,
            descriptor,
            len,
            &mut needed,
        ) != 0
        {
            // A share may let us write files and not their rights. The folder's then hold.
            SetFileSecurityW(new.as_ptr(), DACL_SECURITY_INFORMATION, descriptor);
        }
    }
    Ok(())
}

/// Keeps other savers from replacing `target` while it lives.
pub(crate) struct ReplaceLock {
    _file: File,
}

impl ReplaceLock {
    pub fn take(target: &Path) -> io::Result<Self> {
        let path = target.with_file_name(".qkc-lock");
        let mut options = OpenOptions::new();
        options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        while_busy(Duration::from_secs(10), || options.open(&path)).map(|_file| Self { _file })
    }

    pub fn finish(self) {}
}
