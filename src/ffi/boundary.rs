//! What every export does at the boundary: catch panics, check pointers, and hand out handles.

use std::ffi::{CStr, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::float_environment::Masked;
use super::status::{
    QKC_BUFFER_TOO_SMALL, QKC_INTERNAL, QKC_NOT_FOUND, QKC_OK, qkc_error, qkc_status, status_of,
};
use crate::error::{Error, error};

pub(super) enum Failure {
    /// An expected outcome, which allocates nothing.
    Plain(qkc_status),
    Error(Error),
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Runs the body of an export.
#[inline]
pub(super) fn call(
    error: Option<&mut *mut qkc_error>,
    body: impl FnOnce() -> Outcome,
) -> qkc_status {
    let _masked = Masked::new();
    // Opaque, so that no arithmetic is moved out from under the mask.
    match catch_unwind(AssertUnwindSafe(|| std::hint::black_box(body)())) {
        Ok(Ok(())) => QKC_OK,
        Ok(Err(failure)) => report(error, Some(failure)),
        Err(_) => report(error, None),
    }
}

/// `None` stands for a panic.
#[cold]
fn report(slot: Option<&mut *mut qkc_error>, failure: Option<Failure>) -> qkc_status {
    let (status, error) = match failure {
        Some(Failure::Plain(status)) => (status, None),
        Some(Failure::Error(error)) => (status_of(&error), Some(error)),
        None => (
            QKC_INTERNAL,
            Some(error!(Misuse, "a bug in qkcore stopped this call; please report it")),
        ),
    };
    if let Some(slot) = slot {
        *slot = error.map_or(std::ptr::null_mut(), |error| handle(qkc_error::new(status, &error)));
    }
    status
}

/// Drops a handle, which may run host code or, through a bug, panic.
#[inline]
pub(super) fn free<T>(handle: Option<Box<T>>) {
    let _ = catch_unwind(AssertUnwindSafe(|| drop(handle)));
}

#[inline]
pub(super) fn handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

#[inline]
pub(super) fn found<T>(value: Option<T>) -> Outcome<T> {
    value.ok_or(Failure::Plain(QKC_NOT_FOUND))
}

#[cold]
pub(super) fn null(name: &str) -> Failure {
    error!(Misuse, "`{name}` is null").into()
}

/// Rebinds each nullable argument as what it points to, before anything is changed.
macro_rules! need {
    ($($pointer:ident),+) => {
        $(let Some($pointer) = $pointer else { return Err($crate::ffi::boundary::null(stringify!($pointer))) };)+
    };
}

/// `bytes!(name, name_length)` is the slice that the two arguments give.
macro_rules! bytes {
    ($pointer:ident, $length:ident) => {
        // SAFETY: the header asks for that many readable bytes, or a C string.
        unsafe { $crate::ffi::boundary::bytes_at($pointer.cast(), $length, stringify!($pointer)) }?
    };
}

/// `text!(name, name_length)` or, for a C string, `text!(path)`: the argument as UTF-8.
macro_rules! text {
    ($pointer:ident) => {{
        let length = usize::MAX;
        text!($pointer, length)
    }};
    ($pointer:ident, $length:ident) => {
        str::from_utf8($crate::ffi::boundary::bytes!($pointer, $length))
            .map_err(|_| $crate::error::error!(Misuse, "`{}` is not UTF-8", stringify!($pointer)))?
    };
}

/// `array!(items, count)` is the slice that the two arguments give.
macro_rules! array {
    ($pointer:ident, $count:ident) => {
        // SAFETY: the header asks for that many readable items.
        unsafe { $crate::ffi::boundary::array_at($pointer, $count, stringify!($pointer)) }?
    };
}

/// `room!(buffer, capacity)` is the caller's memory to copy to.
macro_rules! room {
    ($pointer:ident, $capacity:ident) => {
        // SAFETY: the header asks for that many writable items, which the caller does not touch meanwhile.
        unsafe { $crate::ffi::boundary::room_at($pointer, $capacity, stringify!($pointer)) }?
    };
}

/// `sized!(options)` is a copy of a struct that starts with its size; all zeros if it is null.
macro_rules! sized {
    ($pointer:ident) => {
        // SAFETY: the header asks for `size` readable bytes, and all zeros is valid for each such struct.
        unsafe { $crate::ffi::boundary::sized_at($pointer) }?
    };
}

pub(super) use {array, bytes, need, room, sized, text};

#[inline]
pub(super) unsafe fn array_at<'a, T>(
    pointer: *const T,
    count: usize,
    name: &str,
) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() || !pointer.is_aligned() => {
            Err(error!(Misuse, "`{name}` is misaligned, or has an impossible length").into())
        }
        // SAFETY: the caller vouches for the range.
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

#[inline]
pub(super) unsafe fn bytes_at<'a>(
    pointer: *const c_char,
    length: usize,
    name: &str,
) -> Outcome<&'a [u8]> {
    // SAFETY: the caller vouches for the range, or for a NUL.
    unsafe {
        match length {
            usize::MAX if !pointer.is_null() => Ok(CStr::from_ptr(pointer).to_bytes()),
            _ => array_at(pointer.cast(), length, name),
        }
    }
}

pub(super) unsafe fn room_at<'a, T>(
    pointer: *mut T,
    capacity: usize,
    name: &str,
) -> Outcome<&'a mut [T]> {
    // SAFETY: the caller vouches for the range, which `array_at` checks. It is only written.
    unsafe {
        Ok(if array_at(pointer, capacity, name)?.is_empty() {
            &mut []
        } else {
            std::slice::from_raw_parts_mut(pointer, capacity)
        })
    }
}

/// An older caller's struct is shorter, and a newer one's is longer.
pub(super) unsafe fn sized_at<T>(pointer: *const T) -> Outcome<T> {
    let mut copy = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: the caller vouches for `size` bytes, and that all zeros is a valid `T`.
    unsafe {
        if let Some(&size) = pointer.cast::<usize>().as_ref() {
            if !(size_of::<usize>()..=4096).contains(&size) {
                return Err(error!(
                    Misuse,
                    "a struct's `size` is {size}: set it to the struct's sizeof"
                )
                .into());
            } else if size > size_of::<T>()
                && array_at(pointer.add(1).cast::<u8>(), size - size_of::<T>(), "")?
                    .iter()
                    .any(|&byte| byte != 0)
            {
                return Err(error!(
                    Unsupported,
                    "a struct sets a field that this version of qkcore lacks"
                )
                .into());
            }
            pointer
                .cast::<u8>()
                .copy_to_nonoverlapping(copy.as_mut_ptr().cast(), size.min(size_of::<T>()));
        }
        Ok(copy.assume_init())
    }
}

pub(super) fn known_flags(flags: u32, known: u32) -> Outcome<impl Fn(u32) -> bool> {
    if flags & !known != 0 {
        return Err(
            error!(Unsupported, "the flags {:#x} are not known here", flags & !known).into()
        );
    }
    Ok(move |flag| flags & flag != 0)
}

/// Sets `length`, and checks that so many items fit.
pub(super) fn fits(needed: usize, capacity: usize, length: &mut usize) -> Outcome {
    *length = needed;
    if needed > capacity { Err(Failure::Plain(QKC_BUFFER_TOO_SMALL)) } else { Ok(()) }
}

pub(super) fn copy_out(bytes: &[u8], buffer: &mut [c_char], length: &mut usize) -> Outcome {
    fits(bytes.len(), buffer.len(), length)?;
    let (text, rest) = bytemuck::cast_slice_mut::<_, u8>(buffer).split_at_mut(bytes.len());
    text.copy_from_slice(bytes);
    rest.iter_mut().take(1).for_each(|end| *end = 0);
    Ok(())
}

/// `QKC_LAST` as `None`.
pub(super) fn position(index: usize) -> Option<usize> {
    (index != usize::MAX).then_some(index)
}

/// The host's own pointer, and what to call when the library is done with it.
pub(super) struct UserData {
    pub pointer: *mut c_void,
    pub release: Option<unsafe extern "C" fn(*mut c_void)>,
}

// SAFETY: the header tells hosts that these callbacks may run on any thread, several at once.
unsafe impl Send for UserData {}
// SAFETY: as above.
unsafe impl Sync for UserData {}

impl Drop for UserData {
    fn drop(&mut self) {
        // SAFETY: the host gave both, and this is the last use of the pointer.
        self.release.inspect(|release| unsafe { release(self.pointer) });
    }
}
