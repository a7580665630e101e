//! What differs between operating systems, and the only `unsafe` outside the C interface.
#![allow(unsafe_code)]

use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::path::Path;

use bytes::Bytes;

pub(crate) use imp::*;

/// What tells a file from another with the same metadata, where the metadata alone does not.
pub(super) type Serial = Option<(u64, u64)>;

/// Whether a file must be closed for another to be renamed over it in one step.
pub(super) const OPEN_FILES_BLOCK_RENAME: bool = cfg!(windows);

pub(super) fn map(file: &File) -> io::Result<Bytes> {
    // SAFETY: mapping is opt-in, for callers who vouch that the file will not change.
    unsafe { memmap2::Mmap::map(file) }.map(Bytes::from_owner)
}

/// Hints that all of a large, fresh allocation is about to be written. Faulting it in page by page
/// would cost more than filling it.
pub(crate) fn expect_to_fill<T>(allocation: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let range = allocation.as_ptr_range();
        let start = range.start.addr().next_multiple_of(HUGE_PAGE);
        let len = range.end.addr().saturating_sub(start) / HUGE_PAGE * HUGE_PAGE;
        if len > 0 {
            // SAFETY: the range lies inside `allocation`, and this advice changes no contents.
            unsafe {
                libc::madvise(range.start.with_addr(start) as *mut _, len, libc::MADV_HUGEPAGE)
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = allocation;
}

/// Starts writing a range to the disk, so that the final sync has little left to do.
pub(super) fn start_write_back(file: &File, offset: u64, len: u64) {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;
        // SAFETY: the descriptor is open, and no memory is passed.
        unsafe {
            libc::sync_file_range(
                file.as_raw_fd(),
                offset as _,
                len as _,
                libc::SYNC_FILE_RANGE_WRITE,
            )
        };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (file, offset, len);
}

/// Appends a range of `from` to `to` inside the kernel, which shares blocks where the file system
/// can. Returns how much was copied; the caller copies the rest, and so meets any real error.
pub(super) fn kernel_copy(from: &File, offset: u64, to: &File, len: u64) -> u64 {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;
        let (mut offset, at_cursor) = (offset as _, std::ptr::null_mut());
        // SAFETY: both descriptors are open, and `offset` outlives the call.
        let copied = unsafe {
            libc::copy_file_range(
                from.as_raw_fd(),
                &mut offset,
                to.as_raw_fd(),
                at_cursor,
                len as _,
                0,
            )
        };
        copied.try_into().unwrap_or(0)
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = (from, offset, to, len);
        0
    }
}

/// Keeps the DLL loaded, as `-z nodelete` does on Linux. With mingw, each load takes thread-local
/// slots that are never given back, and the load that finds none left aborts the host.
#[cfg(all(windows, target_env = "gnu"))]
mod pin {
    const GET_MODULE_HANDLE_EX_FLAG_PIN: u32 = 1;
    const GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS: u32 = 4;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const u16, module: *mut usize) -> i32;
    }

    #[used]
    #[unsafe(link_section = ".CRT$XCU")]
    static ON_LOAD: extern "C" fn() = pin;

    extern "C" fn pin() {
        let flags = GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS;
        // SAFETY: the address only names this module, and the output is a live word.
        unsafe { GetModuleHandleExW(flags, (&raw const ON_LOAD).cast(), &mut 0) };
    }
}

#[cfg(unix)]
mod imp {
    use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};

    use super::{File, Metadata, OpenOptions, Path, Serial, io};

    pub(crate) type Identity = (u64, u64);
    pub(crate) type Attributes = (u64, u32, u32, u32);

    pub(crate) fn identity(metadata: &Metadata) -> Identity {
        (metadata.dev(), metadata.ino())
    }

    pub(crate) fn serial(_: &File) -> Serial {
        None
    }

    pub(crate) fn serial_at(_: &Path) -> Serial {
        None
    }

    pub(crate) fn attributes(metadata: &Metadata) -> Attributes {
        (metadata.nlink(), metadata.mode(), metadata.uid(), metadata.gid())
    }

    pub(crate) fn change_time(metadata: &Metadata) -> i64 {
        metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec())
    }

    pub(crate) fn open_to_read(path: &Path) -> io::Result<File> {
        // Without the flag, a named pipe would hang here instead of being refused.
        OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path)
    }

    pub(crate) fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        file.read_exact_at(buffer, offset)
    }

    pub(crate) fn rename_over(new: &Path, target: &Path) -> io::Result<()> {
        std::fs::rename(new, target)
    }

    /// Gives `file` the owner, mode, access list and extended attributes of the file that it replaces.
    pub(crate) fn inherit(
        file: &File,
        new: &Path,
        target: &Path,
        old: &Metadata,
    ) -> io::Result<()> {
        const ACCESS_LIST: &str = "system.posix_acl_access";
        // One that came from the folder would let in those whom the old file kept out.
        let _ = xattr::remove(new, ACCESS_LIST);
        for name in xattr::list(target).into_iter().flatten() {
            let copied = xattr::get(target, &name)
                .and_then(|value| value.map_or(Ok(()), |value| xattr::set(new, &name, &value)));
            // Others, such as security labels, are not always ours to set.
            if name == ACCESS_LIST {
                copied?;
            }
        }
        // Only the superuser may give a file away; others keep at least the group.
        let _ = std::os::unix::fs::fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| std::os::unix::fs::fchown(file, None, Some(old.gid())));
        file.set_permissions(old.permissions())
    }

    /// Keeps other savers from replacing `target` while it lives.
    pub(crate) struct ReplaceLock(Option<File>);

    impl ReplaceLock {
        pub fn take(target: &Path) -> io::Result<Self> {
            // Some file systems have no locks, and some folders can be written but not read.
            let folder = target.parent().and_then(|folder| File::open(folder).ok());
            Ok(Self(folder.inspect(|folder| drop(folder.lock()))))
        }

        /// Makes the rename durable, where the file system can.
        pub fn finish(self) {
            if let Some(folder) = self.0 {
                let _ = folder.unlock();
                let _ = folder.sync_all();
            }
        }
    }
}

#[cfg(windows)]
mod imp {
    use std::os::windows::ffi::OsStrExt;
    use std::os::windows::fs::{FileExt, OpenOptionsExt};
    use std::time::{Duration, Instant};

    use windows_sys::Win32::Security::{
        DACL_SECURITY_INFORMATION, GetFileSecurityW, SetFileSecurityW,
    };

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

    /// Tries again while someone else has the file, as virus scanners briefly do.
    fn while_busy<T>(
        patience: Duration,
        mut attempt: impl FnMut() -> io::Result<T>,
    ) -> io::Result<T> {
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
            while_busy(Duration::from_secs(10), || std::fs::rename(&aside, target)).map_err(
                |_| io::Error::other(format!("{error}; the old file is now {}", aside.display())),
            )?;
            return Err(error);
        }
        // The save has happened, whether or not this works.
        let _ = std::fs::remove_file(aside);
        Ok(())
    }

    pub(crate) fn read_exact_at(
        file: &File,
        mut buffer: &mut [u8],
        mut offset: u64,
    ) -> io::Result<()> {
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
}
