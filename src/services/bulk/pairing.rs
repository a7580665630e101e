//! Works out which item of an old list is which item of a new one.

use std::collections::VecDeque;
use std::hash::Hash;

/// Which list an item is in.
pub(super) const OLD: usize = 0;
pub(super) const NEW: usize = 1;

pub(super) struct Pairing {
    /// For each new item, the old one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    pub fn new([old_len, new_len]: [usize; 2]) -> Self {
        Self { partners: vec![None; new_len], is_taken: vec![false; old_len] }
    }

    /// Pairs the items at the start that are alike, which are usually all, without hashing.
    pub fn pair_start(&mut self, alike: impl Fn(usize) -> bool) {
        let both = self.partners.iter_mut().zip(&mut self.is_taken).enumerate();
        for (index, (partner, is_taken)) in both.take_while(|(index, _)| alike(*index)) {
            (*partner, *is_taken) = (Some(index), true);
        }
    }

    /// Pairs off, in order, what is still unpaired and has equal keys. `key` takes a list and an index.
    pub fn pair_by<K: Hash + Eq>(&mut self, mut key: impl FnMut(usize, usize) -> Option<K>) {
        let mut waiting = foldhash::HashMap::<K, VecDeque<usize>>::default();
        for (old, key) in self.removed().filter_map(|old| Some((old, key(OLD, old)?))) {
            waiting.entry(key).or_default().push_back(old);
        }
        for (new, partner) in self.partners.iter_mut().enumerate().filter(|new| new.1.is_none()) {
            *partner = key(NEW, new).and_then(|key| waiting.get_mut(&key)?.pop_front());
            partner.inspect(|&old| self.is_taken[old] = true);
        }
    }

    /// The old items that have no partner.
    pub fn removed(&self) -> impl Iterator<Item = usize> {
        (0..self.is_taken.len()).filter(|&old| !self.is_taken[old])
    }

    /// For each new item, the old one.
    pub fn partners(&self) -> &[Option<usize>] {
        &self.partners
    }

    pub fn is_complete(&self) -> bool {
        self.partners.len() == self.is_taken.len() && self.removed().next().is_none()
    }

    pub fn is_reordered(&self) -> bool {
        !self.partners.iter().flatten().is_sorted()
    }
}
