//! Serialized objects in memory.

use super::{Context, Object};
use crate::error::{Result, fail};
use crate::formats::property::{self, Encoder};
use crate::model::typed::{CoreHeader, Wire};

/// Encoded bytes, and the settings that they are in. Encoding into it again reuses its memory.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    wire: Wire,
    encoder: Encoder,
}

impl Buffer {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces its bytes with an instance's. After a failure it is empty.
    pub fn encode(&mut self, object: &Object, wire: Wire) -> Result<()> {
        self.assign(&[], wire)?;
        object.instance()?;
        object.consistently(|| {
            self.bytes.clear();
            self.encoder
                .encode(&object.node(), wire, &mut self.bytes)
                .inspect_err(|_| self.bytes.clear())
        })
    }

    /// Replaces its bytes with a copy of these, which are in the settings `wire`.
    pub fn assign(&mut self, bytes: &[u8], wire: Wire) -> Result<()> {
        self.bytes.clear();
        self.wire = wire;
        crate::source::append(&mut self.bytes, bytes)
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The settings that the bytes are in.
    pub fn wire(&self) -> Wire {
        self.wire
    }

    /// The header of the CoreObject in it, without decoding the object.
    pub fn header(&self) -> Result<CoreHeader> {
        if !self.wire.core {
            fail!(WrongType, "the buffer does not hold CoreObject data");
        }
        property::peek_header(&self.bytes, self.wire, Context::DEFAULT_MAX_INFLATED)
    }
}

impl Object {
    /// An instance and all below it, serialized. A [`Buffer`] does this without allocating.
    pub fn encode(&self, wire: Wire) -> Result<Vec<u8>> {
        let mut buffer = Buffer::new();
        buffer.encode(self, wire).map(|()| buffer.bytes)
    }

    /// Runs a read of a whole subtree so that it sees no edit half done. It takes no lock unless
    /// one ran meanwhile.
    fn consistently(&self, mut read: impl FnMut() -> Result<()>) -> Result<()> {
        let before = self.tree().edits.turns();
        let result = read();
        if before.is_multiple_of(2) && self.tree().edits.turns() == before {
            self.here(|| result)
        } else {
            self.locked(|_, _| read())
        }
    }
}

impl Context {
    /// Decodes a serialized object into a tree of its own. For CoreObject data, which needs more
    /// than a type list, see [`crate::game::Game::decode`].
    pub fn decode(&self, data: &[u8], wire: Wire) -> Result<Object> {
        if wire.core {
            fail!(Misuse, "CoreObject data is decoded by a `Game`, which has the core IDs");
        }
        Ok(self.adopt(property::decode(data, wire, &self.types(), None, self.max_inflated())?))
    }
}
