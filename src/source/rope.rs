//! A file to be: new bytes and ranges to copy. Nothing is read until it is written out, so every
//! size is known, and every refusal made, before the disk is touched.

use std::ops::Range;

use super::{Extent, Piece};
use crate::error::Result;

/// New bytes up to this length are cheaper to copy along than to track as a part.
const SMALL: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Rope {
    /// The new bytes, end to end.
    own: Vec<u8>,
    /// The other bytes, each after so many of `own`.
    parts: Vec<(usize, Extent)>,
    parts_len: u64,
    copied: u64,
}

impl Rope {
    pub fn len(&self) -> u64 {
        self.parts_len + self.own.len() as u64
    }

    /// How many of the bytes were taken over unchanged.
    pub fn copied(&self) -> u64 {
        self.copied
    }

    /// The new bytes, to append to or to fill in.
    pub fn tail(&mut self) -> &mut Vec<u8> {
        &mut self.own
    }

    /// For a few bytes.
    pub fn write(&mut self, bytes: &[u8]) {
        self.own.extend_from_slice(bytes);
    }

    /// For any number of bytes.
    #[inline]
    pub fn try_write(&mut self, bytes: &[u8]) -> Result<()> {
        super::append(&mut self.own, bytes)
    }

    pub fn write_vec(&mut self, bytes: Vec<u8>) {
        if bytes.len() > SMALL {
            self.write_extent(Extent::memory(bytes))
        } else {
            self.write(&bytes)
        }
    }

    /// Appends bytes that are new to the file but already lie somewhere.
    pub fn write_extent(&mut self, extent: Extent) {
        if extent.len() == 0 {
            return;
        }
        self.parts_len += extent.len();
        let at = self.own.len();
        if !self.parts.last_mut().is_some_and(|last| last.0 == at && last.1.absorb(&extent)) {
            self.parts.push((at, extent));
        }
    }

    /// Appends unchanged bytes.
    pub fn copy(&mut self, extent: Extent) {
        self.copied += extent.len();
        self.write_extent(extent);
    }

    pub fn append(&mut self, mut other: Self) {
        if other.own.len() > SMALL {
            other.seal();
        }
        let mut written = 0;
        for (at, part) in other.parts {
            self.write(&other.own[std::mem::replace(&mut written, at)..at]);
            self.write_extent(part);
        }
        self.write(&other.own[written..]);
        self.copied += other.copied;
    }

    /// Makes parts of the new bytes.
    fn seal(&mut self) {
        if self.own.is_empty() {
            return;
        }
        let Self { own, parts, copied, .. } = std::mem::take(self);
        let (own, mut written) = (Extent::memory(own), 0);
        for (at, part) in parts {
            self.write_extent(own.slice(std::mem::replace(&mut written, at as u64)..at as u64));
            self.write_extent(part);
        }
        self.write_extent(own.slice(written..own.len()));
        self.copied = copied;
    }

    /// The bytes as they stand now, as pieces of real files and memory.
    pub fn pieces(&mut self) -> Result<Vec<Piece>> {
        self.seal();
        let (mut pieces, mut start) = (Vec::<Piece>::new(), 0);
        for (_, part) in &self.parts {
            for extent in part.resolve()? {
                let len = extent.len();
                if !pieces.last_mut().is_some_and(|last| last.extent.absorb(&extent)) {
                    pieces.push(Piece { start, extent });
                }
                start += len;
            }
        }
        Ok(pieces)
    }

    pub fn extent(&mut self) -> Result<Extent> {
        self.pieces().map(|pieces| Extent::joined(pieces.into()))
    }
}

/// Goes through an old file from front to back, copying all that it is not told to skip.
pub(crate) struct Splice<'a> {
    old: &'a Extent,
    at: u64,
}

impl<'a> Splice<'a> {
    pub fn new(old: &'a Extent, at: u64) -> Self {
        Self { old, at }
    }

    /// Copies up to the start of `range`, and goes on after its end.
    pub fn skip(&mut self, range: Range<u64>, output: &mut Rope) {
        if self.at < range.start {
            output.copy(self.old.slice(self.at..range.start));
        }
        self.at = self.at.max(range.end);
    }
}
