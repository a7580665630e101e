//! What may surround a body. From the outside in: envelope, `BINd`, flags, compression.

use std::borrow::Cow;

use super::BIND_MAGIC;
use crate::error::{Result, error, fail};
use crate::formats::{put_u32, u32_at};
use crate::model::typed::{CoreHeader, Wire};
use crate::source::{Codec, Compressor, buffer};

const STORED_ENVELOPE: u32 = 1 << 31;
/// Bit positions must fit 32 bits.
const LARGEST_BODY: u64 = (1 << 29) - 1;

pub(super) fn check_body_len(len: u64, max_inflated: u64) -> Result<()> {
    let limit = max_inflated.min(LARGEST_BODY);
    if len > limit {
        fail!(Limit, "an object of {len} bytes is over the limit on inflated size, {limit}");
    }
    Ok(())
}

/// The data that is still wrapped, and the offset of its start while that means anything.
struct Wrapped<'a> {
    bytes: Cow<'a, [u8]>,
    at: usize,
    max_inflated: u64,
}

impl Wrapped<'_> {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    fn take(&mut self, len: usize, what: &str) -> Result<&[u8]> {
        if self.rest().len() < len {
            return Err(
                error!(Corrupt, "truncated: the data ends inside {what}").at_offset(self.at as u64)
            );
        }
        self.at += len;
        Ok(&self.bytes[self.at - len..self.at])
    }

    fn inflate(&mut self, len: u32) -> Result<()> {
        let inflate = || {
            Codec::Zlib.admit(self.rest().len() as u64, len.into())?;
            check_body_len(len.into(), self.max_inflated)?;
            let mut inflated = buffer(len.into())?;
            Codec::Zlib.unpack(self.rest(), &mut inflated).map(|()| inflated)
        };
        (self.bytes, self.at) =
            (inflate().map_err(|error| error.at_offset(self.at as u64 - 4))?.into(), 0);
        Ok(())
    }
}

/// The bytes that hold the body, where it starts in them, and the settings that the data states.
pub(super) fn unwrap(
    data: &[u8],
    wire: Wire,
    max_inflated: u64,
) -> Result<(Cow<'_, [u8]>, usize, Wire)> {
    let (mut data, mut wire) = (Wrapped { bytes: data.into(), at: 0, max_inflated }, wire);
    if wire.envelope {
        let head = u32_at(data.take(4, "the envelope")?, 0);
        let len = head & !STORED_ENVELOPE;
        wire.stored_envelope = head != len;
        if !wire.stored_envelope {
            data.inflate(len)?;
        } else if data.rest().len() != len as usize {
            fail!(
                Corrupt,
                "the stated size is wrong: the envelope states {len} bytes, and holds {}",
                data.rest().len()
            );
        }
    }
    if data.rest().starts_with(BIND_MAGIC) && !wire.core {
        data.at += BIND_MAGIC.len();
        wire.bind = true;
    } else if wire.bind {
        return Err(
            error!(Corrupt, "the data does not start with `BINd`").at_offset(data.at as u64)
        );
    }
    wire = wire.completed();
    if wire.has(Wire::STATEFUL) {
        wire.flags = u32_at(data.take(4, "the serializer flags")?, 0) | Wire::STATEFUL;
    }
    // The marker's other bits are padding.
    if wire.has(Wire::COMPRESSION) && data.take(1, "the compression marker")?[0] & 1 != 0 {
        let len = u32_at(data.take(4, "the inflated size")?, 0);
        data.inflate(len)?;
    }
    check_body_len(data.rest().len() as u64, max_inflated)?;
    Ok((data.bytes, data.at, wire))
}

/// The header of the outermost object in CoreObject data.
pub(crate) fn peek_header(data: &[u8], wire: Wire, max_inflated: u64) -> Result<CoreHeader> {
    let (bytes, at, _) = unwrap(data, wire, max_inflated)?;
    match bytes[at..] {
        [core_id, namespace_id, _, _, _, _, ..] => {
            Ok(CoreHeader { core_id, namespace_id, template_id: u32_at(&bytes, at + 2) })
        }
        _ => fail!(Corrupt, "truncated: the data ends inside the CoreObject header"),
    }
}

/// Keeps its compressors and scratch space, so that wrapping again allocates nothing.
pub(super) struct Wrapper {
    files: Compressor,
    messages: Compressor,
    scratch: Vec<u8>,
}

impl Default for Wrapper {
    fn default() -> Self {
        // The levels that the client and the servers use.
        Self { files: Compressor::new(6), messages: Compressor::new(9), scratch: Vec::new() }
    }
}

impl Wrapper {
    /// Appends to `output` the wrapped form of what `body` appends.
    pub fn wrap(
        &mut self,
        wire: Wire,
        output: &mut Vec<u8>,
        body: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let envelope = output.len();
        output.extend_from_slice(if wire.envelope { &[0; 4] } else { &[] });
        output.extend_from_slice(if wire.bind { BIND_MAGIC } else { &[] });
        if wire.has(Wire::STATEFUL) {
            output.extend_from_slice(&wire.flags.to_le_bytes());
        }
        output.extend(wire.has(Wire::COMPRESSION).then_some(0));
        let start = output.len();
        body(output)?;
        let len = output.len() - start;
        if len as u64 > LARGEST_BODY {
            fail!(DoesNotFit, "a serialized object is limited to 512 MiB");
        }
        if wire.has(Wire::COMPRESSION) {
            self.scratch.clear();
            self.files.whole(Codec::Zlib, &output[start..], &mut self.scratch)?;
            if self.scratch.len() + 4 < len {
                output.truncate(start - 1);
                output.push(1);
                output.extend_from_slice(&(len as u32).to_le_bytes());
                output.extend_from_slice(&self.scratch);
            }
        }
        if wire.envelope {
            let (start, len) = (envelope + 4, (output.len() - envelope - 4) as u32);
            put_u32(
                output,
                envelope,
                if wire.stored_envelope { len | STORED_ENVELOPE } else { len }.into(),
            );
            if !wire.stored_envelope {
                self.scratch.clear();
                self.messages.whole(Codec::Zlib, &output[start..], &mut self.scratch)?;
                output.truncate(start);
                output.extend_from_slice(&self.scratch);
            }
        }
        Ok(())
    }
}
