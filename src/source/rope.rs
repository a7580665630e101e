//! A file to be: new bytes and ranges to copy. Nothing is read until it is written out, so every
//! size is known, and every refusal made, before the disk is touched.

use std::ops::Range;

use super::{Backing, Extent, Piece, Source};
use crate::error::Result;

/// New bytes up to this length are cheaper to copy along than to track as a part.
const SMALL: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Rope {
    parts: Vec<Extent>,
    parts_len: u64,
    /// New bytes after the last part.
    tail: Vec<u8>,
    copied: u64,
}

impl Rope {
    pub fn len(&self) -> u64 {
        self.parts_len + self.tail.len() as u64
    }

    /// How many of the bytes were taken over unchanged.
    pub fn copied(&self) -> u64 {
        self.copied
    }

    /// Where new bytes are appended.
    pub fn tail(&mut self) -> &mut Vec<u8> {
        &mut self.tail
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(bytes);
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
        self.seal();
        self.parts_len += extent.len();
        if !self.parts.last_mut().is_some_and(|last| last.absorb(&extent)) {
            self.parts.push(extent);
        }
    }

    /// Appends unchanged bytes.
    pub fn copy(&mut self, extent: Extent) {
        self.copied += extent.len();
        self.write_extent(extent);
    }

    pub fn append(&mut self, other: Self) {
        other.parts.into_iter().for_each(|part| self.write_extent(part));
        self.write_vec(other.tail);
        self.copied += other.copied;
    }

    fn seal(&mut self) {
        if !self.tail.is_empty() {
            self.parts_len += self.tail.len() as u64;
            self.parts.push(Extent::memory(std::mem::take(&mut self.tail)));
        }
    }

    /// The bytes as they stand now, as pieces of real files and memory.
    pub fn pieces(&mut self) -> Result<Vec<Piece>> {
        self.seal();
        let (mut pieces, mut start) = (Vec::<Piece>::new(), 0);
        for part in &self.parts {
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
        let mut pieces = self.pieces()?;
        Ok(match pieces.len() {
            1 => pieces.remove(0).extent,
            _ => Extent::whole(Source::new(Backing::Pieces(pieces.into()), None), self.len()),
        })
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
