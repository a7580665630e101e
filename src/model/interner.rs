//! Stores each name and short value once.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Arc, Mutex, MutexGuard};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Longer strings seldom repeat.
const LONGEST: usize = 64;
/// Past this many strings a file's table is full, so that browsing a huge file cannot fill memory.
const MOST: usize = 1 << 17;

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

    #[inline]
    pub fn get<'a>(self, pool: &'a [u8], strings: &'a FileStrings) -> &'a [u8] {
        if self.shape & SHARED == 0 {
            &pool[(self.offset & !MARK) as usize..][..self.shape as usize]
        } else {
            self.within(&strings.chunks[self.chunk()])
        }
    }
}

/// The interned strings of one file: a chunk for each load that brought new ones.
#[derive(Default)]
pub(crate) struct FileStrings {
    chunks: boxcar::Vec<Box<[u8]>>,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    table: HashTable<Str>,
    hasher: RandomState,
    full: bool,
}

/// One load's use of a file's strings.
pub(super) struct Interning<'a> {
    strings: Arc<FileStrings>,
    /// Where `index` goes back to.
    home: Option<MutexGuard<'a, Index>>,
    index: Index,
    chunk: Vec<u8>,
    chunk_number: usize,
    pub pool: Vec<u8>,
    saved: u64,
}

#[inline]
fn hash(hasher: &RandomState, bytes: &[u8]) -> u64 {
    let mut hasher = hasher.build_hasher();
    hasher.write(bytes);
    hasher.finish()
}

impl<'a> Interning<'a> {
    /// A load that finds the file's strings busy or full keeps its own, and waits for nobody.
    pub fn new(file: &'a Arc<FileStrings>) -> Self {
        let mut home = file.index.try_lock().ok().filter(|index| !index.full);
        let strings = if home.is_some() { file.clone() } else { Arc::default() };
        let index = home.as_deref_mut().map(std::mem::take).unwrap_or_default();
        let chunk_number = strings.chunks.count();
        Self { strings, home, index, chunk: Vec::new(), chunk_number, pool: Vec::new(), saved: 0 }
    }

    #[inline]
    pub fn store(&mut self, bytes: &[u8]) -> Str {
        let offset = self.pool.len() as u32;
        self.pool.extend_from_slice(bytes);
        Str { offset, shape: bytes.len() as u32 }
    }

    #[inline]
    pub fn intern(&mut self, bytes: &[u8]) -> Str {
        if bytes.is_empty() || bytes.len() > LONGEST {
            return self.store(bytes);
        }
        let Self { strings, index, chunk, chunk_number, .. } = self;
        let text = |text: Str| {
            text.within(if text.chunk() == *chunk_number {
                chunk
            } else {
                &strings.chunks[text.chunk()]
            })
        };
        let hashed = hash(&index.hasher, bytes);
        if let Some(&known) = index.table.find(hashed, |&known| text(known) == bytes) {
            self.saved += bytes.len() as u64;
            return known;
        }
        if index.table.len() == MOST {
            index.table.clear();
            index.full = true;
        }
        let new = Str {
            offset: chunk.len() as u32,
            shape: SHARED | (*chunk_number as u32) << 8 | bytes.len() as u32,
        };
        index.table.insert_unique(hashed, new, |&known| hash(&index.hasher, text(known)));
        chunk.extend_from_slice(bytes);
        new
    }

    /// The table's own pool, the strings that it refers to, and the bytes saved.
    pub fn finish(mut self) -> (Vec<u8>, Arc<FileStrings>, u64) {
        if !self.chunk.is_empty() {
            self.strings.chunks.push(self.chunk.into());
        }
        if let Some(home) = &mut self.home {
            **home = self.index;
        }
        (self.pool, self.strings, self.saved)
    }
}

/// The interned strings of a tree's edits. Those that nothing uses any more are dropped.
#[derive(Default)]
pub(crate) struct EditStrings {
    known: foldhash::HashSet<Arc<[u8]>>,
    /// Bytes saved since this was last taken.
    pub saved: u64,
}

impl EditStrings {
    pub fn intern(&mut self, bytes: &[u8]) -> Arc<[u8]> {
        if bytes.len() > LONGEST {
            return bytes.into();
        }
        if let Some(known) = self.known.get(bytes) {
            self.saved += bytes.len() as u64;
            return known.clone();
        }
        if self.known.len() == self.known.capacity() {
            self.known.retain(|known| Arc::strong_count(known) > 1);
            self.known.reserve(self.known.len());
        }
        let new = Arc::<[u8]>::from(bytes);
        self.known.insert(new.clone());
        new
    }
}
