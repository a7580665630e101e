//! Seekable reading of an entry, in little memory.

use std::io::{self, Read, Seek, SeekFrom};

use flate2::{Decompress, FlushDecompress, Status};

use super::codec::{damaged_stream, wrong_size};
use super::{Checksum, Codec, Extent, Packed};
use crate::error::{Result, error};

const INPUT_CHUNK: u64 = 64 << 10;

/// A seekable reader of an entry's contents.
///
/// A checksum of the stored bytes is checked on opening. A checksum of the contents is checked by
/// the read that reaches the end, if no stored byte was skipped. In compressed data, seeking
/// backwards inflates again from the start.
pub struct Stream {
    packed: Packed,
    position: u64,
    inflater: Option<Box<Inflater>>,
    hasher: crc32fast::Hasher,
    /// How much of the contents the hasher has seen.
    hashed: u64,
}

struct Inflater {
    state: Decompress,
    input: Vec<u8>,
    consumed: usize,
    ended: bool,
}

impl Stream {
    pub(crate) fn new(mut packed: Packed) -> Result<Self> {
        packed.admit()?;
        packed.scan_stored()?;
        if packed.codec == Codec::Daikatana {
            packed = Packed::plain(Extent::memory(packed.read()?));
        }
        Ok(Self {
            hasher: packed.checksum.hasher(),
            packed,
            position: 0,
            inflater: None,
            hashed: 0,
        })
    }

    /// The length of the contents.
    pub fn size(&self) -> u64 {
        self.packed.size
    }

    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        if self.packed.codec == Codec::Store {
            self.packed.extent.read_into(self.position, buffer)?;
            return self.hash(self.position, buffer);
        }
        // A failure drops the inflater, so that the next read starts afresh.
        let usable =
            self.inflater.take().filter(|inflater| inflater.state.total_out() <= self.position);
        let mut inflater = usable.unwrap_or_else(|| Inflater::new(self.packed.codec));
        let mut skipped =
            vec![0; (self.position - inflater.state.total_out()).min(INPUT_CHUNK) as usize];
        while let behind @ 1.. = self.position - inflater.state.total_out() {
            let skipped = &mut skipped[..behind.min(INPUT_CHUNK) as usize];
            inflater.fill(&self.packed, skipped)?;
            self.hash(self.position - behind, skipped)?;
        }
        inflater.fill(&self.packed, buffer)?;
        self.inflater = Some(inflater);
        self.hash(self.position, buffer)
    }

    fn hash(&mut self, at: u64, bytes: &[u8]) -> Result<()> {
        let checksum @ Checksum::OfContents(_) = self.packed.checksum else { return Ok(()) };
        let end = at + bytes.len() as u64;
        if (at..end).contains(&self.hashed) {
            self.hasher.update(&bytes[(self.hashed - at) as usize..]);
            self.hashed = end;
        }
        if self.hashed == self.packed.size {
            checksum.expect(checksum.finish(self.hasher.clone()))?;
        }
        Ok(())
    }
}

impl Inflater {
    fn new(codec: Codec) -> Box<Self> {
        Box::new(Self {
            state: Decompress::new(codec == Codec::Zlib),
            input: Vec::new(),
            consumed: 0,
            ended: false,
        })
    }

    fn fill(&mut self, packed: &Packed, mut output: &mut [u8]) -> Result<()> {
        while !output.is_empty() {
            if self.ended {
                return Err(wrong_size(packed.size, &self.state.total_out().to_string()));
            }
            let written = self.step(&packed.extent, output)?;
            output = &mut output[written..];
        }
        while self.state.total_out() == packed.size && !self.ended {
            if self.step(&packed.extent, &mut [0])? > 0 {
                return Err(wrong_size(packed.size, "more"));
            }
        }
        Ok(())
    }

    fn step(&mut self, stored: &Extent, output: &mut [u8]) -> Result<usize> {
        let (read, written) = (self.state.total_in(), self.state.total_out());
        if self.consumed == self.input.len() {
            // A short first read keeps a look at the first bytes cheap.
            self.input
                .resize((stored.len() - read).min((read * 4).clamp(1024, INPUT_CHUNK)) as usize, 0);
            stored.read_into(read, &mut self.input)?;
            self.consumed = 0;
        }
        let status =
            self.state.decompress(&self.input[self.consumed..], output, FlushDecompress::None);
        self.ended = status.map_err(|_| damaged_stream())? == Status::StreamEnd;
        let (read, written) = (self.state.total_in() - read, self.state.total_out() - written);
        if read == 0 && written == 0 && !self.ended {
            return Err(damaged_stream());
        }
        self.consumed += read as usize;
        Ok(written as usize)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.packed.size.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if len > 0 {
            self.fill(&mut buffer[..len])
                .map_err(|error| error.at_offset(self.packed.extent.offset()))?;
            self.position += len as u64;
        }
        Ok(len)
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.packed.size.checked_add_signed(step),
        };
        self.position =
            position.ok_or_else(|| error!(OutOfRange, "cannot seek before the start"))?;
        Ok(self.position)
    }
}
