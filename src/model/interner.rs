//! Stores each name and short value once.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard};

use bytes::Bytes;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::error::Result;

/// Longer strings seldom repeat.
const LONGEST: usize = 64;
/// Past this many strings a file's table is full, so that browsing a huge file cannot fill memory.
const MOST: usize = 1 << 17;
/// At this many strings the edits' table starts again, so that it stays in the processor's cache.
const MOST_EDITED: usize = 1 << 13;

/// A string in a table's own pool, or in a chunk of its file's strings.
#[derive(Clone, Copy, Default)]
pub(super) struct Str {
    /// The top bit is free for the user's mark.
    offset: u32,
    /// The length; or `SHARED`, the chunk, and the length in the low byte.
    shape: u32,
}

const MARK: u32 = 1 << 31;
const SHARED: u32 = 1 << 31;

impl Str {
    #[inline]
    pub fn marked(self) -> Self {
        Self { offset: self.offset | MARK, ..self }
    }

    #[inline]
    pub fn is_marked(self) -> bool {
        self.offset & MARK != 0
    }

    #[inline]
    fn chunk(self) -> usize {
        (self.shape & !SHARED) as usize >> 8
    }

    #[inline]
    fn within(self, chunk: &[u8]) -> &[u8] {
        &chunk[(self.offset & !MARK) as usize..][..self.shape as u8 as usize]
    }
}

/// The interned strings of one file: a chunk for each load that brought new ones.
#[derive(Default)]
pub(crate) struct FileStrings {
    chunks: boxcar::Vec<Bytes>,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    table: HashTable<(Ends, Str)>,
    hasher: RandomState,
    full: bool,
}

/// A string's first and last bytes. With its length, that is all of a short one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ends(u64, u64);

const SHORT: usize = 16;

impl Ends {
    /// `bytes` is not empty.
    #[inline(always)]
    fn of(bytes: &[u8]) -> Self {
        if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            Self(u64::from_ne_bytes(first), u64::from_ne_bytes(last))
        } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            Self(u32::from_ne_bytes(first).into(), u32::from_ne_bytes(last).into())
        } else {
            Self(
                u64::from(bytes[0]) << 8 | u64::from(bytes[bytes.len() / 2]),
                bytes[bytes.len() - 1].into(),
            )
        }
    }

    #[inline(always)]
    fn hash(self, hasher: &RandomState, bytes: &[u8]) -> u64 {
        if bytes.len() <= SHORT {
            hasher.hash_one((self.0, self.1 ^ bytes.len() as u64))
        } else {
            hasher.hash_one(bytes)
        }
    }
}

/// A table's strings: those that are its own, and its file's.
pub(super) struct Strings {
    pool: Vec<u8>,
    /// The chunk that its load added, where most of its interned strings are.
    chunk: (u32, Bytes),
    pub file: Arc<FileStrings>,
}

impl Strings {
    #[inline(always)]
    pub fn get(&self, text: Str) -> &[u8] {
        if text.shape >> 8 == self.chunk.0 {
            text.within(&self.chunk.1)
        } else if text.shape & SHARED == 0 {
            &self.pool[(text.offset & !MARK) as usize..][..text.shape as usize]
        } else {
            self.of_earlier_load(text)
        }
    }

    fn of_earlier_load(&self, text: Str) -> &[u8] {
        text.within(&self.file.chunks[text.chunk()])
    }
}

/// One load's use of a file's strings.
pub(super) struct Interning<'a> {
    file: Arc<FileStrings>,
    /// Where `index` goes back to.
    home: Option<MutexGuard<'a, Index>>,
    index: Index,
    chunk: Vec<u8>,
    chunk_number: usize,
    pub pool: Vec<u8>,
    /// A value did not fit in memory, so the load must fail.
    pub is_incomplete: bool,
    saved: u64,
}

impl<'a> Interning<'a> {
    /// A load that finds the file's strings busy or full keeps its own, and waits for nobody.
    pub fn new(file: &'a Arc<FileStrings>) -> Self {
        let mut home = file.index.try_lock().ok().filter(|index| !index.full);
        let file = if home.is_some() { file.clone() } else { Arc::default() };
        let index = home.as_deref_mut().map(std::mem::take).unwrap_or_default();
        let chunk_number = file.chunks.count();
        Self {
            file,
            home,
            index,
            chunk: Vec::new(),
            chunk_number,
            pool: Vec::new(),
            is_incomplete: false,
            saved: 0,
        }
    }

    /// Spares a first load the early growth of its table.
    pub fn expect(&mut self, strings: usize) {
        if self.index.table.is_empty() {
            self.index.table = HashTable::with_capacity(strings.min(3500));
        }
    }

    #[inline]
    pub fn store(&mut self, bytes: &[u8]) -> Str {
        let offset = self.pool.len() as u32;
        if self.pool.try_reserve(bytes.len()).is_err() {
            self.is_incomplete = true;
            return Str { offset, shape: 0 };
        }
        self.pool.extend_from_slice(bytes);
        Str { offset, shape: bytes.len() as u32 }
    }

    fn text(&self, text: Str) -> &[u8] {
        text.within(if text.chunk() == self.chunk_number {
            &self.chunk
        } else {
            &self.file.chunks[text.chunk()]
        })
    }

    #[inline(always)]
    pub fn intern(&mut self, bytes: &[u8]) -> Str {
        if bytes.is_empty() || bytes.len() > LONGEST {
            return self.store(bytes);
        }
        let ends = Ends::of(bytes);
        let hash = ends.hash(&self.index.hasher, bytes);
        let is_same = |&(known_ends, known): &(Ends, Str)| {
            known_ends == ends
                && known.shape as u8 == bytes.len() as u8
                && (bytes.len() <= SHORT || self.text(known) == bytes)
        };
        match self.index.table.find(hash, is_same) {
            Some(&(_, known)) => {
                self.saved += bytes.len() as u64;
                known
            }
            None => self.add(bytes, ends, hash),
        }
    }

    fn add(&mut self, bytes: &[u8], ends: Ends, hash: u64) -> Str {
        if self.chunk.try_reserve(bytes.len()).is_err() {
            self.is_incomplete = true;
            return Str::default();
        }
        let mut table = std::mem::take(&mut self.index.table);
        if table.len() == MOST {
            table.clear();
            self.index.full = true;
        }
        let new = Str {
            offset: self.chunk.len() as u32,
            shape: SHARED | (self.chunk_number as u32) << 8 | bytes.len() as u32,
        };
        table.insert_unique(hash, (ends, new), |&(ends, known)| {
            ends.hash(&self.index.hasher, self.text(known))
        });
        self.index.table = table;
        self.chunk.extend_from_slice(bytes);
        new
    }

    /// The table's strings, and the bytes saved.
    pub fn finish(mut self) -> (Strings, u64) {
        let mut chunk = (u32::MAX, Bytes::new());
        if !self.chunk.is_empty() {
            chunk = (SHARED >> 8 | self.chunk_number as u32, self.chunk.into_boxed_slice().into());
            self.file.chunks.push(chunk.1.clone());
        }
        if let Some(home) = &mut self.home {
            **home = self.index;
        }
        self.pool.shrink_to_fit();
        (Strings { pool: self.pool, chunk, file: self.file }, self.saved)
    }
}

/// The interned strings of a tree's edits. Those that nothing uses any more are dropped.
#[derive(Default)]
pub(crate) struct EditStrings {
    known: foldhash::HashSet<Arc<[u8]>>,
    /// Bytes saved since this was last taken.
    pub saved: u64,
}

/// An edited value.
#[derive(Clone)]
pub(super) enum OwnedBytes {
    Short(Arc<[u8]>),
    /// Unlike an `Arc<[u8]>`, it can be allocated without the risk of an abort.
    Long(Arc<Vec<u8>>),
}

impl std::ops::Deref for OwnedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Short(bytes) => bytes,
            Self::Long(bytes) => bytes,
        }
    }
}

impl EditStrings {
    /// Floats seldom repeat, so they are not interned.
    pub(super) fn value(&mut self, bytes: &[u8], floats: bool) -> Result<OwnedBytes> {
        Ok(match bytes.len() {
            4096.. => OwnedBytes::Long(crate::source::copy_of(bytes)?.into()),
            _ => OwnedBytes::Short(if floats { bytes.into() } else { self.intern(bytes) }),
        })
    }

    pub fn intern(&mut self, bytes: &[u8]) -> Arc<[u8]> {
        if bytes.len() > LONGEST {
            return bytes.into();
        }
        if let Some(known) = self.known.get(bytes) {
            self.saved += bytes.len() as u64;
            return known.clone();
        }
        if self.known.len() == MOST_EDITED {
            self.known.clear();
        } else if self.known.len() == self.known.capacity() {
            self.known.retain(|known| Arc::strong_count(known) > 1);
            self.known.reserve(self.known.len());
        }
        let new = Arc::<[u8]>::from(bytes);
        self.known.insert(new.clone());
        new
    }
}
