//! The bit stream: low bits first, and aligned only before a value of whole bytes.

use crate::error::{Error, Result, error, fail};
use crate::model::typed::{Slot, Step};

pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    /// In bits.
    pub at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    #[inline]
    pub fn bits_left(&self) -> usize {
        self.bytes.len() * 8 - self.at
    }

    #[cold]
    fn truncated(&self) -> Error {
        error!(Corrupt, "truncated: the data ends inside a value")
    }

    /// Skips `len` aligned bytes, and returns where they start.
    #[inline]
    pub fn skip(&mut self, len: usize) -> Result<usize> {
        let start = self.at.div_ceil(8);
        if len > self.bytes.len() - start {
            return Err(self.truncated());
        }
        self.at = (start + len) * 8;
        Ok(start)
    }

    /// The eight bytes at `start`, with zeros beyond the end.
    #[inline]
    fn word(&self, start: usize) -> u64 {
        match self.bytes[start..].first_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => {
                self.bytes[start..].iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
            }
        }
    }

    /// An aligned number of 1 to 8 bytes.
    #[inline]
    pub fn number(&mut self, len: usize) -> Result<u64> {
        self.skip(len).map(|start| self.word(start) & u64::MAX >> (64 - 8 * len))
    }

    /// From 1 to 32 bits.
    #[inline]
    pub fn bits(&mut self, count: usize) -> Result<u64> {
        if count > self.bits_left() {
            return Err(self.truncated());
        }
        let value = self.word(self.at / 8) >> (self.at % 8) & ((1 << count) - 1);
        self.at += count;
        Ok(value)
    }

    /// A length, which takes `len` bytes unless lengths are compact.
    #[inline]
    pub fn length(&mut self, compact: bool, len: usize) -> Result<usize> {
        if !compact {
            return self.number(len).map(|length| length as usize);
        }
        let short = self.bits(8)?;
        Ok((if short & 1 == 0 { short } else { short | self.bits(24)? << 8 } >> 1) as usize)
    }
}

pub(super) struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    /// How many bits of the last byte are still free.
    free: usize,
}

impl<'a> BitWriter<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, free: 0 }
    }

    /// In bits.
    #[inline]
    pub fn at(&self) -> u64 {
        self.bytes.len() as u64 * 8 - self.free as u64
    }

    /// Makes a lack of memory for a large output an error and no abort: room for `len` bytes, and
    /// for the small values that come before the next call.
    #[inline]
    pub fn make_room(&mut self, len: usize) -> Result<()> {
        const SMALL: usize = 64 << 10;
        if self.bytes.len() + len > SMALL {
            self.bytes.try_reserve(len + SMALL)?;
        }
        Ok(())
    }

    /// No bytes, no alignment.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.bytes.extend_from_slice(bytes);
            self.free = 0;
        }
    }

    /// An aligned number of 1 to 8 bytes. Returns where it starts.
    #[inline]
    pub fn number(&mut self, value: u64, len: usize) -> usize {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(&value.to_le_bytes());
        self.bytes.truncate(start + len);
        self.free = 0;
        start
    }

    /// Writes the whole-byte numbers that `steps` start with, for as long as `slots` have just those,
    /// and returns how many that were.
    #[inline(always)]
    pub fn plain_numbers<const DEEP: bool>(&mut self, steps: &[Step], slots: &[Slot]) -> usize {
        let is_plain =
            |(step, slot): &(&Step, &Slot)| step.width > 0 && step.property == slot.property;
        let count = steps.iter().zip(slots).take_while(is_plain).count();
        if count == 0 {
            return 0;
        }
        // Each is written as whole words, of which the next overwrites what is too much.
        let (mut at, mut padding) = (self.bytes.len(), std::mem::take(&mut self.free));
        self.bytes.resize(at + count * if DEEP { 16 } else { 8 }, 0);
        for (step, slot) in steps[..count].iter().zip(slots) {
            let width = usize::from(step.width);
            if DEEP {
                let size = std::mem::take(&mut padding) + 64 + 8 * width;
                self.bytes[at..at + 8]
                    .copy_from_slice(&(u64::from(step.hash) << 32 | size as u64).to_le_bytes());
                at += 8;
            }
            self.bytes[at..at + 8].copy_from_slice(&slot.bits.to_le_bytes());
            at += width;
        }
        self.bytes.truncate(at);
        count
    }

    /// From 1 to 32 bits.
    #[inline]
    pub fn bits(&mut self, value: u64, count: usize) {
        let (value, free) = (value & ((1 << count) - 1), self.free);
        if let Some(last) = self.bytes.last_mut().filter(|_| free > 0) {
            *last |= (value << (8 - free)) as u8;
        }
        if count > free {
            self.number(value >> free, (count - free).div_ceil(8));
        }
        self.free = free.wrapping_sub(count) % 8;
    }

    /// Aligned bytes, of which only `bits` bits count.
    pub fn raw(&mut self, bytes: &[u8], bits: u32) {
        self.bytes(bytes);
        self.free = bytes.len() * 8 - bits as usize;
    }

    #[inline(always)]
    pub fn length(&mut self, length: usize, compact: bool, len: usize) -> Result<()> {
        let (length, most) =
            (length as u64, if compact { (1 << 31) - 1 } else { (1 << (8 * len)) - 1 });
        match length {
            _ if length > most => fail!(
                DoesNotFit,
                "a length of {length} is more than the {most} that these flags can state"
            ),
            _ if !compact => drop(self.number(length, len)),
            ..128 => self.bits(length << 1, 8),
            _ => self.bits(length << 1 | 1, 32),
        }
        Ok(())
    }

    /// Fills in the size field at `field` with the bits written since `from`.
    #[inline]
    pub fn patch_size(&mut self, field: usize, from: u64) -> Result<()> {
        let Ok(size) = u32::try_from(self.at() - from) else {
            fail!(DoesNotFit, "a deep object is limited to 512 MiB")
        };
        self.bytes[field..field + 4].copy_from_slice(&size.to_le_bytes());
        Ok(())
    }
}
