//! A file's contents as they are stored: perhaps compressed, perhaps with a checksum.

use std::io::Read;

use bytes::Bytes;

use super::{Codec, Compressor, Extent, Spool, Stream, buffer};
use crate::error::{Result, fail};

#[derive(Clone)]
pub(crate) struct Packed {
    pub extent: Extent,
    pub codec: Codec,
    /// The length of the unpacked contents.
    pub size: u64,
    pub checksum: Checksum,
    /// The bytes of `extent`, if they came along with another read.
    pub fetched: Option<Bytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checksum {
    None,
    /// The usual CRC-32, of the unpacked contents.
    OfContents(u32),
    /// A CRC-32 of the stored bytes that starts at zero and is not inverted. Formats that have it
    /// leave zeros where an entry has not been downloaded.
    OfStored(u32),
}

impl Checksum {
    /// A hasher for this kind of checksum.
    pub fn hasher(self) -> crc32fast::Hasher {
        crc32fast::Hasher::new_with_initial(if matches!(self, Self::OfStored(_)) { !0 } else { 0 })
    }

    /// A checksum of this kind, from what its hasher has seen.
    pub fn finish(self, hasher: crc32fast::Hasher) -> Self {
        match self {
            Self::None => Self::None,
            Self::OfContents(_) => Self::OfContents(hasher.finalize()),
            Self::OfStored(_) => Self::OfStored(!hasher.finalize()),
        }
    }

    /// A checksum of this kind, of `bytes`.
    pub fn of(self, bytes: &[u8]) -> Self {
        if self == Self::None {
            return self;
        }
        let mut hasher = self.hasher();
        hasher.update(bytes);
        self.finish(hasher)
    }

    pub fn of_extent(self, extent: &Extent) -> Result<Self> {
        let mut hasher = self.hasher();
        if self != Self::None {
            extent.for_chunks(|chunk| {
                hasher.update(chunk);
                Ok(())
            })?;
        }
        Ok(self.finish(hasher))
    }

    pub fn value(self) -> u32 {
        match self {
            Self::None => 0,
            Self::OfContents(value) | Self::OfStored(value) => value,
        }
    }

    pub(super) fn expect(self, actual: Self) -> Result<()> {
        if self != actual {
            let (stated, actual) = (self.value(), actual.value());
            fail!(Corrupt, "CRC mismatch: {stated:08x} is stated, but the data gives {actual:08x}");
        }
        Ok(())
    }
}

impl Packed {
    pub fn new(extent: Extent, codec: Codec, size: u64, checksum: Checksum) -> Self {
        Self { extent, codec, size, checksum, fetched: None }
    }

    pub fn plain(extent: Extent) -> Self {
        let size = extent.len();
        Self::new(extent, Codec::Store, size, Checksum::None)
    }

    /// With its stored bytes in memory.
    pub fn fetch(&self) -> Result<Self> {
        self.admit()?;
        Ok(Self { fetched: Some(self.stored()?), ..self.clone() })
    }

    pub fn stored(&self) -> Result<Bytes> {
        self.fetched.clone().map_or_else(|| self.extent.read(), Ok)
    }

    fn is_plain(&self) -> bool {
        self.codec == Codec::Store && self.checksum == Checksum::None
    }

    pub fn read(&self) -> Result<Bytes> {
        self.admit()?;
        if self.codec == Codec::Store {
            let contents = self.stored()?;
            self.check_stored(&contents)?;
            self.check_contents(&contents)?;
            return Ok(contents);
        }
        let mut contents = buffer(self.size)?;
        self.read_into(&mut contents)?;
        Ok(contents.into())
    }

    /// Fills `contents`, which is `size` bytes long.
    pub fn read_into(&self, contents: &mut [u8]) -> Result<()> {
        self.admit()?;
        if self.codec == Codec::Store && self.fetched.is_none() {
            self.extent.read_into(0, contents)?;
            self.check_stored(contents)?;
        } else {
            let stored = self.stored()?;
            self.check_stored(&stored)?;
            self.codec
                .unpack(&stored, contents)
                .map_err(|error| error.at_offset(self.extent.offset()))?;
        }
        self.check_contents(contents)
    }

    pub(super) fn admit(&self) -> Result<()> {
        self.codec
            .admit(self.extent.len(), self.size)
            .map_err(|error| error.at_offset(self.extent.offset()))
    }

    fn check_stored(&self, stored: &[u8]) -> Result<()> {
        match self.checksum {
            Checksum::OfStored(_) => self.judge_stored(self.checksum.of(stored), is_zero(stored)),
            _ => Ok(()),
        }
    }

    /// Checks the stored bytes without holding them all.
    pub(super) fn scan_stored(&self) -> Result<()> {
        let Checksum::OfStored(_) = self.checksum else { return Ok(()) };
        let (mut hasher, mut all_zero) = (self.checksum.hasher(), true);
        self.extent.for_chunks(|chunk| {
            hasher.update(chunk);
            all_zero = all_zero && is_zero(chunk);
            Ok(())
        })?;
        self.judge_stored(self.checksum.finish(hasher), all_zero)
    }

    fn judge_stored(&self, actual: Checksum, all_zero: bool) -> Result<()> {
        if all_zero && (actual != self.checksum || self.codec != Codec::Store) {
            fail!(NotDownloaded, "the game has not downloaded this entry yet");
        }
        self.checksum.expect(actual).map_err(|error| error.at_offset(self.extent.offset()))
    }

    fn check_contents(&self, contents: &[u8]) -> Result<()> {
        let Checksum::OfContents(_) = self.checksum else { return Ok(()) };
        self.checksum
            .expect(self.checksum.of(contents))
            .map_err(|error| error.at_offset(self.extent.offset()))
    }

    /// The first few bytes of the contents, unchecked, to tell their format by.
    pub fn peek<'a>(&self, head: &'a mut [u8]) -> Result<&'a [u8]> {
        let len = self.size.min(head.len() as u64) as usize;
        let unchecked = Self { checksum: Checksum::None, ..self.clone() };
        Stream::new(unchecked)?.read_exact(&mut head[..len])?;
        Ok(&head[..len])
    }

    /// The checked contents, with random access. Bytes that are stored plainly stay where they are.
    pub fn unpacked(&self) -> Result<Extent> {
        if self.is_plain() {
            return Ok(self.extent.clone());
        }
        if self.codec == Codec::Store {
            self.for_chunks(|_| Ok(()))?;
            Ok(self.extent.clone())
        } else if self.size <= Compressor::WHOLE_LIMIT {
            self.read().map(Extent::memory)
        } else {
            let mut spool = Spool::new();
            self.write_to(&mut spool)?;
            spool.finish()
        }
    }

    /// Passes the checked contents to `take`, in little memory.
    pub fn for_chunks(&self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        if self.size <= Compressor::WHOLE_LIMIT {
            return take(&self.read()?);
        }
        let (mut stream, mut chunk) = (Stream::new(self.clone())?, buffer(1 << 20)?);
        while let len @ 1.. = stream.read(&mut chunk)? {
            take(&chunk[..len])?;
        }
        Ok(())
    }

    pub fn write_to(&self, output: &mut impl std::io::Write) -> Result<()> {
        self.for_chunks(|chunk| Ok(output.write_all(chunk)?))
    }
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
