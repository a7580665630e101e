//! The ways in which archives compress their entries.

use std::io::Write;

use flate2::write::{DeflateEncoder, ZlibEncoder};
use libdeflater::{CompressionLvl, DecompressionError, Decompressor};

use super::{buffer, daikatana};
use crate::error::{Error, Result, error, fail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Store,
    Deflate,
    Zlib,
    Daikatana,
    /// A method that we cannot unpack, by its number in the format.
    Unknown(u16),
    Encrypted,
}

impl Codec {
    /// What deflate can reach, and no other codec beats.
    pub const BEST_RATIO: u64 = 1032;

    /// Refuses what cannot be unpacked, and a size that `packed` bytes cannot reach, before any
    /// memory is spent on its word.
    pub fn admit(self, packed: u64, size: u64) -> Result<()> {
        let best_ratio = match self {
            Self::Store if packed != size => {
                fail!(Corrupt, "{packed} bytes are stored, but {size} are stated")
            }
            Self::Store => 1,
            Self::Deflate | Self::Zlib => Self::BEST_RATIO,
            Self::Daikatana => 65,
            Self::Unknown(method) => {
                fail!(Unsupported, "compression method {method} is not supported")
            }
            Self::Encrypted => fail!(Unsupported, "the entry is encrypted"),
        };
        if size > packed.saturating_mul(best_ratio) {
            fail!(Corrupt, "the stated size is wrong: {packed} bytes cannot unpack to {size}");
        }
        Ok(())
    }

    /// Unpacks to exactly the length of `output`. Bytes after the stream are ignored.
    pub fn unpack(self, packed: &[u8], output: &mut [u8]) -> Result<()> {
        self.admit(packed.len() as u64, output.len() as u64)?;
        let inflated = match self {
            Self::Deflate if packed.is_empty() => Ok(0),
            Self::Deflate => Decompressor::new().deflate_decompress(packed, output),
            Self::Zlib => Decompressor::new().zlib_decompress(packed, output),
            Self::Daikatana => return daikatana::unpack(packed, output),
            _ => {
                output.copy_from_slice(packed);
                return Ok(());
            }
        };
        let stated = output.len() as u64;
        match inflated {
            Ok(len) if len == output.len() => Ok(()),
            Ok(len) => Err(wrong_size(stated, &len.to_string())),
            Err(DecompressionError::InsufficientSpace) => Err(wrong_size(stated, "more")),
            Err(DecompressionError::BadData) => Err(damaged_stream()),
        }
    }

    /// `packed`, which unpacks to `contents`, in the other of deflate's two wrappers. That is many
    /// times faster than packing it again. `None` if stray bytes follow its stream.
    pub fn rewrap(self, to: Self, packed: &[u8], contents: &[u8]) -> Option<Vec<u8>> {
        let adler = || libdeflater::adler32(contents).to_be_bytes();
        match (self, to) {
            (Self::Zlib, Self::Deflate) => packed.get(2..)?.strip_suffix(&adler()).map(Vec::from),
            (Self::Deflate, Self::Zlib) => {
                Some([&[0x78, 0x9C], packed, &adler()].concat()).filter(|zlib| {
                    buffer(contents.len() as u64)
                        .is_ok_and(|mut again| to.unpack(zlib, &mut again).is_ok())
                })
            }
            _ => None,
        }
    }
}

pub(super) fn wrong_size(stated: u64, actual: &str) -> Error {
    error!(
        Corrupt,
        "the stated size is wrong: {stated} bytes are stated, but it unpacks to {actual}"
    )
}

pub(super) fn damaged_stream() -> Error {
    error!(Corrupt, "the compressed data is damaged")
}

/// Deflates at one level. The output depends on the input and the level alone.
pub(crate) struct Compressor {
    level: u8,
    whole: Option<libdeflater::Compressor>,
}

impl Compressor {
    pub const DEFAULT_LEVEL: u8 = 6;
    /// Larger inputs go through [`Self::stream`], which is slower but needs little memory.
    pub const WHOLE_LIMIT: u64 = 4 << 20;

    /// `level` is 1 (fast) to 12 (small).
    pub fn new(level: u8) -> Self {
        Self { level, whole: None }
    }

    /// Appends `input` to `output` as [`Codec::Zlib`] or else as [`Codec::Deflate`].
    pub fn whole(&mut self, codec: Codec, input: &[u8], output: &mut Vec<u8>) -> Result<()> {
        let level = CompressionLvl::new(self.level.into()).unwrap_or_default();
        let compressor = self.whole.get_or_insert_with(|| libdeflater::Compressor::new(level));
        let (start, bound) = (output.len(), compressor.zlib_compress_bound(input.len()));
        output.try_reserve(bound)?;
        output.resize(start + bound, 0);
        let len = match codec {
            Codec::Zlib => compressor.zlib_compress(input, &mut output[start..]),
            _ => compressor.deflate_compress(input, &mut output[start..]),
        };
        output.truncate(start + len.map_err(|cause| error!(Io, "cannot compress: {cause}"))?);
        Ok(())
    }

    /// Passes all that `feed` writes to `output`, packed with `codec`.
    pub fn stream(
        &self,
        codec: Codec,
        mut output: impl Write,
        feed: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let level = flate2::Compression::new(self.level.min(9).into());
        match codec {
            Codec::Zlib => {
                let mut encoder = ZlibEncoder::new(output, level);
                feed(&mut encoder)?;
                Ok(encoder.try_finish()?)
            }
            Codec::Deflate => {
                let mut encoder = DeflateEncoder::new(output, level);
                feed(&mut encoder)?;
                Ok(encoder.try_finish()?)
            }
            _ => feed(&mut output),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Codec, Compressor};

    #[test]
    fn a_stream_with_stray_bytes_after_it_is_not_rewrapped() {
        for (from, to) in [(Codec::Zlib, Codec::Deflate), (Codec::Deflate, Codec::Zlib)] {
            let (mut packed, mut unpacked) = (Vec::new(), [0; 4]);
            Compressor::new(6).whole(from, b"text", &mut packed).unwrap();
            to.unpack(&from.rewrap(to, &packed, b"text").unwrap(), &mut unpacked).unwrap();
            assert_eq!(&unpacked, b"text");
            packed.push(0);
            assert_eq!(from.rewrap(to, &packed, b"text"), None);
        }
    }
}
