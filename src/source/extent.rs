//! A range of a source.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use super::{Backing, DiskFile, Source, buffer, gone};
use crate::error::{Result, fail};

/// How much is read at a time when a range is passed on whole.
const CHUNK: u64 = 1 << 20;

#[derive(Clone)]
pub(crate) struct Extent {
    source: Arc<Source>,
    offset: u64,
    len: u64,
}

/// The bytes of `extent`, standing at `start` in another address space.
#[derive(Clone)]
pub(crate) struct Piece {
    pub start: u64,
    pub extent: Extent,
}

impl Extent {
    pub fn whole(source: Arc<Source>, len: u64) -> Self {
        Self { source, offset: 0, len }
    }

    pub fn memory(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        let len = bytes.len() as u64;
        Self::whole(Source::new(Backing::Memory(bytes), None), len)
    }

    pub fn file(file: DiskFile) -> Self {
        let len = file.len();
        Self::whole(Source::new(Backing::Disk(file), None), len)
    }

    /// Pieces that follow each other from 0 on.
    pub fn joined(pieces: Arc<[Piece]>) -> Self {
        match &*pieces {
            [only] => only.extent.clone(),
            all => {
                let len = all.last().map_or(0, Piece::end);
                Self::whole(Source::new(Backing::Pieces(pieces), None), len)
            }
        }
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn end(&self) -> u64 {
        self.offset + self.len
    }

    pub(super) fn contains(&self, part: &Self) -> bool {
        Arc::ptr_eq(&self.source, &part.source)
            && self.offset <= part.offset
            && part.end() <= self.end()
    }

    /// With as much of what follows it in a file on disk as makes it `len` bytes long.
    pub(super) fn grown_to(&self, len: u64) -> Self {
        let left = self.source.len_on_disk().map_or(0, |end| end - self.offset);
        Self { len: len.min(left).max(self.len), ..self.clone() }
    }

    /// A part that is known to lie inside.
    pub fn slice(&self, range: Range<u64>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len, "slice outside its extent");
        let (offset, len) = (self.offset + range.start, range.end - range.start);
        Self { source: self.source.clone(), offset, len }
    }

    /// A part whose place the file itself states, which may be a lie. `what` names it in the error.
    pub fn stated(&self, what: &str, start: u64, len: u64) -> Result<Self> {
        match start.checked_add(len) {
            Some(end) if end <= self.len => Ok(self.slice(start..end)),
            _ => fail!(
                Corrupt,
                "{what} ({len} bytes at offset {start}) runs past the end of the file ({} bytes): \
                 it is truncated or damaged",
                self.len
            ),
        }
    }

    /// Grows by `next` if that follows directly.
    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        let adjacent = Arc::ptr_eq(&self.source, &next.source) && self.end() == next.offset;
        if adjacent {
            self.len += next.len;
        }
        adjacent
    }

    pub fn read_into(&self, at: u64, buffer: &mut [u8]) -> Result<()> {
        assert!(at + buffer.len() as u64 <= self.len, "read outside its extent");
        if buffer.is_empty() { Ok(()) } else { self.source.read_into(self.offset + at, buffer) }
    }

    pub fn read(&self) -> Result<Bytes> {
        let view =
            usize::try_from(self.len).ok().and_then(|len| self.source.view(self.offset, len));
        view.map_or_else(|| self.read_vec().map(Bytes::from), Ok)
    }

    pub fn read_vec(&self) -> Result<Vec<u8>> {
        let mut bytes = buffer(self.len)?;
        self.read_into(0, &mut bytes)?;
        Ok(bytes)
    }

    /// The first `N` bytes, which a file of this format must have.
    pub fn header<const N: usize>(&self) -> Result<[u8; N]> {
        let mut header = [0; N];
        self.stated("the header", 0, N as u64)?.read_into(0, &mut header)?;
        Ok(header)
    }

    /// Passes all the bytes to `take`, a chunk at a time.
    pub fn for_chunks(&self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut chunk = buffer(self.len.min(CHUNK))?;
        for at in (0..self.len).step_by(CHUNK as usize) {
            let chunk = &mut chunk[..(self.len - at).min(CHUNK) as usize];
            self.read_into(at, chunk)?;
            take(chunk)?;
        }
        Ok(())
    }

    pub fn write_to(&self, output: &mut impl Write) -> Result<()> {
        self.for_chunks(|chunk| Ok(output.write_all(chunk)?))
    }

    /// The same bytes, as ranges of real files and memory.
    pub fn resolve(&self) -> Result<Vec<Self>> {
        match self.source.pieces() {
            Some(pieces) => {
                cover(&pieces, self.offset, self.len).map(|part| part.ok_or_else(gone)).collect()
            }
            None => Ok(vec![self.clone()]),
        }
    }

    /// The parts of it that saves have not dropped.
    pub fn available_parts(&self) -> Vec<Self> {
        Piece { start: 0, extent: self.clone() }
            .followed()
            .into_iter()
            .map(|piece| piece.extent)
            .collect()
    }

    /// False once a save has dropped these bytes, or their file is known to have changed.
    pub fn is_available(&self) -> bool {
        match &*crate::sync::read(&self.source.backing) {
            Backing::Pieces(pieces) => cover(pieces, self.offset, self.len)
                .all(|part| part.is_some_and(|part| part.is_available())),
            Backing::Disk(file) => !file.has_changed(),
            Backing::Memory(_) | Backing::Host(_) => true,
        }
    }
}

impl super::ReadAt for Extent {
    fn size(&self) -> u64 {
        self.len
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        Ok(self.read_into(offset, buffer)?)
    }
}

impl Piece {
    fn end(&self) -> u64 {
        self.start + self.extent.len
    }

    /// What is left of this piece where its bytes are now.
    pub(super) fn followed(&self) -> Vec<Self> {
        let Some(moved) = self.extent.source.pieces() else { return vec![self.clone()] };
        let (start, end) = (self.extent.offset, self.extent.end());
        let overlapping = moved[moved.partition_point(|piece| piece.end() <= start)..]
            .iter()
            .take_while(|piece| piece.start < end);
        let clip = |piece: &Self| {
            let (from, to) = (start.max(piece.start), end.min(piece.end()));
            let extent = piece.extent.slice(from - piece.start..to - piece.start);
            Self { start: self.start + (from - start), extent }
        };
        overlapping.map(clip).collect()
    }
}

/// The extents that make up a range, ending with `None` at a hole.
pub(super) fn cover(
    pieces: &[Piece],
    start: u64,
    len: u64,
) -> impl Iterator<Item = Option<Extent>> {
    let (mut at, end) = (start, start + len);
    let mut next = pieces.partition_point(|piece| piece.start <= start);
    std::iter::from_fn(move || {
        if at == end {
            return None;
        }
        let from = std::mem::replace(&mut at, end);
        next += pieces[next..].iter().take_while(|piece| piece.start <= from).count();
        Some(pieces[..next].last().filter(|piece| from < piece.end()).map(|piece| {
            at = end.min(piece.end());
            piece.extent.slice(from - piece.start..at - piece.start)
        }))
    })
}

/// Sorts pieces and drops those inside another, as when one range was copied twice.
pub(super) fn tidy(mut pieces: Vec<Piece>) -> Arc<[Piece]> {
    pieces.sort_by_key(|piece| (piece.start, std::cmp::Reverse(piece.end())));
    pieces.dedup_by(|next, kept| next.end() <= kept.end());
    pieces.into()
}
