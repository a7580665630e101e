//! The entries of an archive: its directory as it was read, and where each path is in it.
//!
//! Nodes `0..n` are the records, `n` is the root, and the folders follow.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytes::Bytes;
use once_cell::sync::OnceCell;

use super::folders::Folders;
use super::name_index::NameIndex;
use super::{Fields, NameRules, folded_hash};
use crate::error::{Result, fail};
use crate::source::{Codec, Extent, Packed};
use crate::sync;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl From<Range<usize>> for Span {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, len: (range.end - range.start) as u32 }
    }
}

/// Reads one format's directory records, each only when it is asked for.
pub(crate) trait Records: Sync {
    fn rules(&self) -> NameRules;

    /// The length of an entry's contents, without reading anything.
    fn size(&self, directory: &Directory, entry: u32) -> u64;

    fn packed(&self, directory: &Directory, entry: u32) -> Result<Packed>;

    /// The same, with the stored bytes fetched where finding them takes a read anyway.
    fn packed_to_read(&self, directory: &Directory, entry: u32) -> Result<Packed> {
        self.packed(directory, entry)
    }

    /// Where the record says that the entry is, which may be outside the file.
    fn stated_range(&self, directory: &Directory, entry: u32) -> Range<u64>;

    /// All the bytes that are the entry's own, with any local header or padding.
    fn own_range(&self, directory: &Directory, entry: u32) -> Result<Range<u64>> {
        Ok(self.stated_range(directory, entry))
    }

    fn fields(&self, _directory: &Directory, _entry: u32) -> Fields {
        Fields::default()
    }

    fn header_fields(&self, _directory: &Directory) -> Fields {
        Fields::default()
    }
}

pub(crate) struct Directory {
    pub records: &'static dyn Records,
    pub rules: NameRules,
    pub file: Extent,
    /// Where the directory is in the file.
    pub place: Range<u64>,
    pub bytes: Bytes,
    /// The archive's comment.
    pub comment: Bytes,
    /// What the format's offsets count from.
    pub base: u64,
    /// Where each record's path is in `bytes`.
    pub paths: Vec<Span>,
    /// How many levels of folders fit under the depth limit.
    pub folder_levels: usize,
    own_ranges: Mutex<foldhash::HashMap<u32, Range<u64>>>,
    scans: AtomicU32,
    index: OnceCell<NameIndex>,
    folders: OnceCell<Folders>,
    claimed: OnceCell<Claim>,
}

/// How many bytes entries say that they take in the file, and that they hold.
#[derive(Clone, Copy, Default)]
struct Claim {
    stored: f64,
    size: f64,
}

/// Scanning the paths this often costs about as much as indexing them.
const SCANS_BEFORE_INDEX: u32 = 4;

impl Directory {
    pub fn new(
        records: &'static dyn Records,
        file: &Extent,
        place: Range<u64>,
        bytes: Bytes,
        paths: Vec<Span>,
    ) -> Self {
        let (comment, base, folder_levels, own_ranges, scans, index, folders) = Default::default();
        let (rules, file) = (records.rules(), file.clone());
        Self {
            records,
            rules,
            file,
            place,
            bytes,
            comment,
            base,
            paths,
            folder_levels,
            own_ranges,
            scans,
            index,
            folders,
            claimed: OnceCell::new(),
        }
    }

    /// Reads a directory from where a header of `header_len` bytes says it is.
    pub fn read(
        file: &Extent,
        header_len: u64,
        start: u64,
        len: u64,
    ) -> Result<(Range<u64>, Bytes)> {
        if len == 0 && !(header_len..=file.len()).contains(&start) {
            return Ok((header_len..header_len, Bytes::new()));
        } else if start < header_len {
            fail!(Corrupt, "the directory is said to start at offset {start}, inside the header");
        }
        let directory = file.stated("the directory", start, len)?;
        if len > u32::MAX.into() {
            fail!(Limit, "a directory is limited to 4 GiB");
        }
        // A copy, since a view would keep a mapped file open after a save.
        Ok((start..start + len, directory.read_vec()?.into()))
    }

    /// An entry's stored bytes. An empty entry may state any offset.
    #[inline]
    pub fn data(&self, range: Range<u64>) -> Result<Extent> {
        let len = range.end - range.start;
        self.file.stated("the entry's data", if len == 0 { 0 } else { range.start }, len)
    }

    /// The root's index, which is also the number of records.
    #[inline]
    pub fn root(&self) -> u32 {
        self.paths.len() as u32
    }

    /// The full path that a record or folder was born with.
    #[inline]
    pub fn path(&self, index: u32) -> &[u8] {
        match self.paths.get(index as usize) {
            Some(path) => &self.bytes[path.range()],
            None => &self.bytes[self.folders().path(index).range()],
        }
    }

    pub(super) fn name(&self, index: u32) -> &[u8] {
        if index == self.root() {
            return b"";
        }
        let parent = self.folders().parent(index);
        &self.path(index)[if parent == self.root() { 0 } else { self.path(parent).len() + 1 }..]
    }

    pub fn folders(&self) -> &Folders {
        self.folders.get_or_init(|| Folders::new(self))
    }

    /// What cannot be true counts as nothing, since it cannot be read either.
    fn claim(&self, entry: u32) -> Claim {
        let (range, size) =
            (self.records.stated_range(self, entry), self.records.size(self, entry));
        let stored = range.end - range.start;
        if range.end > self.file.len() || size / Codec::BEST_RATIO > stored {
            return Claim::default();
        }
        Claim { stored: stored as f64, size: size as f64 }
    }

    fn claimed(&self) -> Claim {
        let add = |sum: Claim, one: Claim| Claim {
            stored: sum.stored + one.stored,
            size: sum.size + one.size,
        };
        let all = (0..self.root()).map(|entry| self.claim(entry));
        *self.claimed.get_or_init(|| all.fold(Claim::default(), add))
    }

    /// How many times the file's size its entries hold, by compression or by sharing bytes; at
    /// least 1.
    pub fn expansion(&self) -> f64 {
        (self.claimed().size / self.file.len() as f64).max(1.0)
    }

    /// The same for one entry and its share of the file, however well the others compress.
    pub fn expansion_of(&self, entry: u32) -> f64 {
        let (own, sharing) = (self.claim(entry), self.claimed().stored / self.file.len() as f64);
        (own.size / own.stored.max(1.0)).max(1.0) * sharing.max(1.0)
    }

    /// The records that stand for a folder and are no entries.
    pub fn marks_of(&self, folder: u32) -> impl Iterator<Item = u32> {
        self.folders().marks_of(folder)
    }

    /// The bytes that are an entry's own. They are remembered, since a save may drop the local
    /// header that they are worked out from. Empty if the entry lies outside the file.
    pub fn own_range(&self, entry: u32) -> Result<Range<u64>> {
        if let Some(known) = sync::lock(&self.own_ranges).get(&entry) {
            return Ok(known.clone());
        }
        let range = match self.records.own_range(self, entry) {
            Ok(range) if range.end <= self.file.len() => range,
            Err(error) if error.kind() != crate::ErrorKind::Corrupt => return Err(error),
            _ => 0..0,
        };
        sync::lock(&self.own_ranges).insert(entry, range.clone());
        Ok(range)
    }

    /// Calls `found`, in stored order, with each entry whose path is alike to `path`.
    pub fn find(&self, path: &[u8], mut found: impl FnMut(u32)) {
        if self.rules.is_folder_mark(path) {
            return;
        }
        let mut try_entry = |entry| {
            let stored = self.path(entry);
            if stored == path || self.rules.alike(stored, path) {
                found(entry);
            }
        };
        if self.index.get().is_none() && self.scans.fetch_add(1, Relaxed) < SCANS_BEFORE_INDEX {
            let same_len =
                (0..).zip(&self.paths).filter(|(_, stored)| stored.len as usize == path.len());
            return same_len.for_each(|(entry, _)| try_entry(entry));
        }
        let index = self.index.get_or_init(|| {
            NameIndex::new(self.paths.len(), |entry| folded_hash(self.path(entry)))
        });
        index.candidates(folded_hash(path)).for_each(try_entry);
    }
}
