//! What differs between operating systems, and the only `unsafe` outside the C interface.
#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod imp;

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
