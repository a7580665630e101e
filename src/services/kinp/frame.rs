//! Frames, and finding them in a stream of bytes.

use crate::error::{Result, error, fail};

const MAGIC: [u8; 2] = [0x0D, 0xF0];
/// From here on, the 16-bit length only says that a 32-bit one follows.
const LONG: usize = 0x8000;
/// Far above any real frame. It keeps a wrong length from buffering gigabytes.
const LONGEST: usize = 16 << 20;

/// One frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame<'a> {
    /// Session control, passed on as it is.
    Control {
        /// What it is for.
        opcode: u8,
        /// All that follows the four bytes of its header.
        body: &'a [u8],
    },
    /// A message.
    Data {
        /// The service ID.
        service: u8,
        /// The message's number in that service.
        number: u8,
        /// Its fields; see [`super::Protocol::parse`].
        record: &'a [u8],
    },
}

impl<'a> Frame<'a> {
    /// Appends it to `output`. A record too long for its length field is an error.
    pub fn write(&self, output: &mut Vec<u8>) -> Result<()> {
        let data_header;
        let parts: [&[u8]; 3] = match *self {
            Self::Control { body, .. } if body.len() + 4 > LONGEST => {
                fail!(DoesNotFit, "a frame is limited to {LONGEST} bytes")
            }
            Self::Control { opcode, body } => [&[1, opcode, 0, 0], body, &[]],
            Self::Data { service, number, record } => {
                let Ok([low, high]) = u16::try_from(record.len() + 4).map(u16::to_le_bytes) else {
                    fail!(
                        DoesNotFit,
                        "the record has {} bytes, and a frame holds 65,531",
                        record.len()
                    );
                };
                data_header = [0, 0, 0, 0, service, number, low, high];
                [&data_header, record, &[0]]
            }
        };
        let len: usize = parts.iter().map(|part| part.len()).sum();
        output.try_reserve(8 + len)?;
        output.extend_from_slice(&MAGIC);
        output.extend_from_slice(&(len.min(LONG) as u16).to_le_bytes());
        if len >= LONG {
            output.extend_from_slice(&(len as u32).to_le_bytes());
        }
        parts.iter().for_each(|part| output.extend_from_slice(part));
        Ok(())
    }

    /// The first frame in `bytes` and its length; `None` if it is not all there yet.
    pub fn read(bytes: &'a [u8]) -> Result<Option<(Self, usize)>> {
        Self::measure(bytes)?
            .map(|body| Ok((Self::from_body(&bytes[body.clone()])?, body.end)))
            .transpose()
    }

    /// Where the first frame's body is, once all of it is there.
    fn measure(bytes: &[u8]) -> Result<Option<std::ops::Range<usize>>> {
        let (start, len) = match *bytes {
            _ if !MAGIC.starts_with(&bytes[..bytes.len().min(2)]) => {
                fail!(
                    Corrupt,
                    "a frame does not start with 0d f0; the stream is out of step, or encrypted"
                )
            }
            [_, _, low, high @ ..0x80, ..] => (4, u16::from_le_bytes([low, high]).into()),
            [_, _, _, _, a, b, c, d, ..] => (8, u32::from_le_bytes([a, b, c, d]) as usize),
            _ => return Ok(None),
        };
        if len > LONGEST {
            fail!(Limit, "a frame of {len} bytes is over the limit of {LONGEST}");
        }
        Ok(Some(start..start + len).filter(|body| body.end <= bytes.len()))
    }

    fn from_body(body: &'a [u8]) -> Result<Self> {
        match *body {
            [1..=255, opcode, _, _, ref body @ ..] => Ok(Self::Control { opcode, body }),
            [0, _, _, _, service, number, low, high, ref record @ .., _]
                if usize::from(u16::from_le_bytes([low, high])) == record.len() + 4 =>
            {
                Ok(Self::Data { service, number, record })
            }
            _ => Err(error!(
                Corrupt,
                "a frame of {} bytes does not hold one message of the length that it states",
                body.len()
            )),
        }
    }
}

/// Finds frames in a stream that arrives in pieces of any size.
#[derive(Debug, Default)]
pub struct Splitter {
    bytes: Vec<u8>,
    /// How much of `bytes` has been returned.
    taken: usize,
    /// How much of the stream came before `bytes`.
    dropped: u64,
}

impl Splitter {
    /// A splitter at the start of a stream.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next bytes of the stream.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        if self.taken >= self.pending() {
            self.bytes.drain(..self.taken);
            self.dropped += std::mem::take(&mut self.taken) as u64;
        }
        crate::source::append(&mut self.bytes, bytes)
    }

    /// How many bytes have been fed and not returned.
    pub fn pending(&self) -> usize {
        self.bytes.len() - self.taken
    }

    /// The next frame; `None` until more is fed. After a malformed frame the next one follows, but
    /// a stream that is out of step stays so.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>> {
        let (rest, offset) = (&self.bytes[self.taken..], self.dropped + self.taken as u64);
        let frame = Frame::measure(rest).and_then(|body| {
            self.taken += body.as_ref().map_or(0, |body| body.end);
            body.map(|body| Frame::from_body(&rest[body])).transpose()
        });
        frame.map_err(|error| error.at_offset(offset))
    }
}
