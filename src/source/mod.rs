//! Byte ranges of files, memory and host callbacks, and the safe replacement of a file.

mod codec;
mod daikatana;
mod disk;
mod extent;
pub(crate) mod os;
mod packed;
mod replace;
mod rope;
mod spool;
mod stream;
mod window;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use bytes::Bytes;

pub(crate) use codec::{Codec, Compressor};
pub(crate) use disk::DiskFile;
pub(crate) use extent::{Extent, Piece};
pub(crate) use packed::{Checksum, Packed};
pub(crate) use replace::Replacement;
pub(crate) use rope::{Rope, Splice};
pub(crate) use spool::Spool;
pub use stream::Stream;
pub(crate) use window::Window;

use crate::error::{Result, error};
use crate::sync;

/// A file in the host's own file system.
pub trait ReadAt: Send + Sync {
    /// The length of the file, which must not change.
    fn size(&self) -> u64;

    /// Fills all of `buffer` from `offset`. Several threads may call this at once.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()>;
}

/// An address space of bytes. Objects keep their offsets in it for life: when a save moves the
/// bytes, the source turns into a table of where they went.
pub(crate) struct Source {
    backing: RwLock<Backing>,
    bytes_read: Option<Arc<AtomicU64>>,
}

pub(crate) enum Backing {
    Memory(Bytes),
    Disk(DiskFile),
    Host(Arc<dyn ReadAt>),
    /// Sorted by start, none inside another, and none of them pieces again.
    Pieces(Arc<[Piece]>),
}

const SHORT_PIECE: u64 = 8 << 10;

/// What is left to do once the source's lock is released: host code never runs under it.
enum Elsewhere {
    Host(Arc<dyn ReadAt>),
    Pieces(Arc<[Piece]>),
}

impl Source {
    pub fn new(backing: Backing, bytes_read: Option<Arc<AtomicU64>>) -> Arc<Self> {
        Arc::new(Self { backing: RwLock::new(backing), bytes_read })
    }

    fn count(&self, len: usize) {
        if let Some(counter) = &self.bytes_read {
            counter.fetch_add(len as u64, Relaxed);
        }
    }

    fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let elsewhere = match &*sync::read(&self.backing) {
            Backing::Memory(bytes) => {
                self.count(buffer.len());
                buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
                return Ok(());
            }
            Backing::Disk(file) => {
                self.count(buffer.len());
                return file.read_into(offset, buffer);
            }
            Backing::Host(host) => Elsewhere::Host(host.clone()),
            Backing::Pieces(pieces) => Elsewhere::Pieces(pieces.clone()),
        };
        match elsewhere {
            Elsewhere::Host(host) => {
                self.count(buffer.len());
                Ok(host.read_at(offset, buffer)?)
            }
            Elsewhere::Pieces(pieces) => {
                // Scattered edits leave many short pieces of the old file, close to each other.
                let (mut rest, mut window) = (buffer, Window::default());
                for part in extent::cover(&pieces, offset, rest.len() as u64) {
                    let part = part.ok_or_else(gone)?;
                    let (head, tail) = rest.split_at_mut(part.len() as usize);
                    if part.len() < SHORT_PIECE && part.source().len_on_disk().is_some() {
                        head.copy_from_slice(window.get(&part)?);
                    } else {
                        part.read_into(0, head)?;
                    }
                    rest = tail;
                }
                Ok(())
            }
        }
    }

    /// The bytes without a copy, where they are in memory or mapped.
    fn view(&self, offset: u64, len: usize) -> Option<Bytes> {
        let backing = sync::read(&self.backing);
        let whole = match &*backing {
            Backing::Memory(bytes) => bytes,
            Backing::Disk(file) => file.map()?,
            Backing::Host(_) | Backing::Pieces(_) => return None,
        };
        self.count(len);
        Some(whole.slice(offset as usize..offset as usize + len))
    }

    fn pieces(&self) -> Option<Arc<[Piece]>> {
        match &*sync::read(&self.backing) {
            Backing::Pieces(pieces) => Some(pieces.clone()),
            _ => None,
        }
    }

    /// Runs `inspect` on the file behind this source, if it is one.
    pub fn with_file<T>(&self, inspect: impl FnOnce(&DiskFile) -> T) -> Option<T> {
        match &*sync::read(&self.backing) {
            Backing::Disk(file) => Some(inspect(file)),
            _ => None,
        }
    }

    fn len_on_disk(&self) -> Option<u64> {
        self.with_file(DiskFile::len)
    }

    /// Holds the file's descriptor, or gives it back; a closed file is opened for each read.
    pub fn keep_open(&self, open: bool) {
        if let Backing::Disk(file) = &mut *sync::write(&self.backing) {
            file.keep_open(open);
        }
    }

    /// Lets go of the backing for the pieces that `commit` returns. Readers wait meanwhile.
    pub fn retire(&self, commit: impl FnOnce() -> Result<Vec<Piece>>) -> Result<()> {
        let mut backing = sync::write(&self.backing);
        let mut keep_open = |open| {
            if let (Backing::Disk(file), true) = (&mut *backing, os::OPEN_FILES_BLOCK_RENAME) {
                file.keep_open(open);
            }
        };
        keep_open(false);
        let pieces = commit().inspect_err(|_| keep_open(true))?;
        let old = std::mem::replace(&mut *backing, Backing::Pieces(extent::tidy(pieces)));
        drop(backing);
        drop(old);
        Ok(())
    }

    /// Follows pieces whose own source has been retired, so that reads stay one hop away.
    pub fn shorten(&self) {
        let Some(pieces) = self.pieces() else { return };
        let followed = pieces.iter().flat_map(Piece::followed).collect();
        *sync::write(&self.backing) = Backing::Pieces(extent::tidy(followed));
    }
}

fn gone() -> crate::Error {
    error!(SourceChanged, "these bytes were replaced by a save")
}

/// For a read that reaches beyond what is wanted, where a save may have dropped bytes: `None` if it
/// must be tried again without those.
pub(crate) fn unless_dropped<T>(read: Result<T>) -> Option<Result<T>> {
    Some(read).filter(|read| {
        !read.as_ref().is_err_and(|error| error.kind() == crate::ErrorKind::SourceChanged)
    })
}

/// A zeroed buffer, or an error where `vec!` would abort.
pub(crate) fn buffer(len: u64) -> Result<Vec<u8>> {
    usize::try_from(len)
        .ok()
        .and_then(|len| bytemuck::try_zeroed_vec(len).ok())
        .inspect(|buffer| os::expect_to_fill(buffer))
        .ok_or_else(|| error!(OutOfMemory, "not enough memory for {len} bytes"))
}

/// Appends, or fails where `extend_from_slice` would abort.
#[inline]
pub(crate) fn append(to: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    to.try_reserve(bytes.len())?;
    to.extend_from_slice(bytes);
    Ok(())
}

/// A copy, or an error where `to_vec` would abort.
#[inline]
pub(crate) fn copy_of(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = Vec::new();
    append(&mut copy, bytes).map(|()| copy)
}

/// A writer to memory that fails where a `Vec` would abort.
#[derive(Default)]
pub(crate) struct Written(pub Vec<u8>);

impl std::io::Write for Written {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        Ok(append(&mut self.0, bytes).map(|()| bytes.len())?)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// All of a file, or of a pipe.
pub(crate) fn read_file(path: &std::path::Path) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    bytes.try_reserve_exact(file.metadata()?.len().try_into().unwrap_or(usize::MAX))?;
    os::expect_to_fill(bytes.spare_capacity_mut());
    std::io::Read::read_to_end(&mut file, &mut bytes)?;
    Ok(bytes)
}
