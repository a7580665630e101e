//! How archives compare paths, and an index that serves every such rule.

use std::hash::{BuildHasher, Hasher};

/// How a format's own engine looks a path up.
#[derive(Clone, Copy)]
pub(crate) struct NameRules {
    pub case: Case,
    /// Whether `/` separates folders. If not, the archive is a flat list.
    pub folders: bool,
    /// Whether `\` is `/`, and a path that ends in one stands for a folder.
    pub zip_paths: bool,
    /// Which of several entries of one path is found.
    pub last_wins: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Exact,
    /// Engines differ, so an exact match comes before one that ignores case.
    PreferExact,
    Ignored,
}

impl NameRules {
    #[inline]
    pub fn is_separator(&self, byte: u8) -> bool {
        self.folders && (byte == b'/' || self.zip_paths && byte == b'\\')
    }

    /// Whether `path` stands for a folder and is not an entry.
    pub fn is_folder_mark(&self, path: &[u8]) -> bool {
        self.zip_paths && path.last() == Some(&b'/')
    }

    /// Whether two paths are one, leaving case aside.
    #[inline]
    pub fn alike(&self, a: &[u8], b: &[u8]) -> bool {
        let alike = |(a, b): (&u8, &u8)| {
            a.eq_ignore_ascii_case(b) || self.is_separator(*a) && self.is_separator(*b)
        };
        // Paths in one archive differ mostly near their end.
        a.len() == b.len() && a.iter().zip(b).rev().all(alike)
    }

    /// These rules, with no second choice: for writing, which must not hit a twin by mistake.
    pub fn strict(self) -> Self {
        Self { case: if self.case == Case::Ignored { Case::Ignored } else { Case::Exact }, ..self }
    }

    /// Whether two paths are one for the format itself.
    pub fn same(&self, a: &[u8], b: &[u8]) -> bool {
        a == b || self.case == Case::Ignored && self.alike(a, b)
    }
}

/// A hash that is equal for paths that are alike under any rules.
#[inline]
pub(crate) fn folded_hash(path: &[u8]) -> u64 {
    let mut hasher = foldhash::fast::FixedState::with_seed(path.len() as u64).build_hasher();
    let mut write = |chunk: &[u8; 16]| {
        let folded = chunk.map(|byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() });
        hasher.write_u128(u128::from_ne_bytes(folded));
    };
    if let Some(last) = path.last_chunk() {
        path[..path.len() - 1].as_chunks().0.iter().for_each(&mut write);
        write(last);
    } else {
        let mut padded = [0; 16];
        padded[..path.len()].copy_from_slice(path);
        write(&padded);
    }
    hasher.finish()
}

/// Chains of the items that share a bucket. Unlike an open-addressed table, it is built without
/// comparing anything, so a million equal names cost no more than a million different ones.
pub(super) struct NameIndex {
    heads: Vec<u32>,
    next: Vec<u32>,
}

const END: u32 = u32::MAX;

impl NameIndex {
    pub fn new(len: usize, hash: impl Fn(u32) -> u64) -> Self {
        let mut index = Self { heads: vec![END; len.next_power_of_two()], next: vec![END; len] };
        for item in (0..len as u32).rev() {
            let bucket = index.bucket(hash(item));
            index.next[item as usize] = std::mem::replace(&mut index.heads[bucket], item);
        }
        index
    }

    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    /// In rising order, the items that may have this hash.
    #[inline]
    pub fn candidates(&self, hash: u64) -> impl Iterator<Item = u32> {
        let item = |item: u32| (item != END).then_some(item);
        std::iter::successors(item(self.heads[self.bucket(hash)]), move |&at| {
            item(self.next[at as usize])
        })
    }
}
