//! Stands between the library and the kernel. The linker prefers these definitions to the C
//! library's, so the code under test is the code that ships.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::cell::Cell;

use libc::{c_int, c_long};

/// What happens to a system call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// This call fails.
    Once(c_int),
    /// This call and all later ones fail.
    Lasting(c_int),
    /// This call moves half of the bytes.
    Short,
}

thread_local! {
    /// How many calls pass first.
    static PLAN: Cell<Option<(usize, Fault)>> = const { Cell::new(None) };
    static STRUCK: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// Runs `work` with a fault after `passing` calls of this thread, and names the call that it struck.
pub fn with_fault<T>(
    passing: usize,
    fault: Fault,
    work: impl FnOnce() -> T,
) -> (T, Option<&'static str>) {
    PLAN.set(Some((passing, fault)));
    let result = work();
    PLAN.set(None);
    (result, STRUCK.take())
}

fn due(call: &'static str) -> Option<Fault> {
    let (passing, fault) = PLAN.get()?;
    if passing > 0 {
        PLAN.set(Some((passing - 1, fault)));
        return None;
    }
    STRUCK.set(STRUCK.get().or(Some(call)));
    PLAN.set(PLAN.get().filter(|_| matches!(fault, Fault::Lasting(_))));
    Some(fault)
}

/// Arguments are passed on as words. `length` names the one that is a byte count.
macro_rules! intercept {
    ($($name:ident($($word:ident),*) $(length $length:ident)? => $call:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_mut)]
        unsafe extern "C" fn $name($(mut $word: c_long),*) -> c_long {
            match due(stringify!($name)) {
                Some(Fault::Once(number) | Fault::Lasting(number)) => {
                    unsafe { *libc::__errno_location() = number };
                    return -1;
                }
                Some(Fault::Short) => { $($length -= $length / 2;)? }
                None => {}
            }
            unsafe { $call }
        }
    )*};
}

use libc::{AT_FDCWD as HERE, syscall};

intercept! {
    open64(path, flags, mode) => syscall(libc::SYS_openat, HERE, path, flags, mode);
    statx(at, path, flags, mask, out) => syscall(libc::SYS_statx, at, path, flags, mask, out);
    pread64(file, out, len, at) length len => syscall(libc::SYS_pread64, file, out, len, at);
    write(file, bytes, len) length len => syscall(libc::SYS_write, file, bytes, len);
    copy_file_range(from, at, to, to_at, len, flags) length len =>
        syscall(libc::SYS_copy_file_range, from, at, to, to_at, len, flags);
    fchmod(file, mode) => syscall(libc::SYS_fchmod, file, mode);
    flock(file, how) => syscall(libc::SYS_flock, file, how);
    fsync(file) => syscall(libc::SYS_fsync, file);
    rename(from, to) => syscall(libc::SYS_renameat2, HERE, from, HERE, to, 0);
}
