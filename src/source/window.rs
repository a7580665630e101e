//! The bytes that were read last, so that many small reads near each other cost one.

use std::sync::Arc;

use super::{Extent, buffer, unless_dropped};
use crate::error::Result;

/// The most that is read ahead.
const LARGEST: u64 = 256 << 10;
/// Reading over a gap this wide costs about as much as one more call.
const GAP: u64 = 8 << 10;

#[derive(Default)]
pub(crate) struct Window {
    place: Option<Extent>,
    bytes: Vec<u8>,
}

impl Window {
    /// The bytes of `wanted`. The longer that reads have followed each other, the more comes along.
    pub fn get(&mut self, wanted: &Extent) -> Result<&[u8]> {
        let follows = |last: &&Extent| {
            Arc::ptr_eq(last.source(), wanted.source())
                && (last.offset()..=last.end() + GAP).contains(&wanted.offset())
        };
        let ahead = self.place.as_ref().filter(follows).map_or(0, |last| 2 * last.len());
        self.get_with(wanted, || wanted.grown_to(ahead.min(LARGEST)))
    }

    /// The bytes of `wanted`. If they are not here yet, all of `wider` is read, which has them.
    pub fn get_with(&mut self, wanted: &Extent, wider: impl FnOnce() -> Extent) -> Result<&[u8]> {
        if wanted.len() == 0 {
            return Ok(&[]);
        }
        let start = match &self.place {
            Some(place) if place.contains(wanted) => place.offset(),
            _ => unless_dropped(self.fill(wider())).unwrap_or_else(|| self.fill(wanted.clone()))?,
        };
        Ok(&self.bytes[(wanted.offset() - start) as usize..][..wanted.len() as usize])
    }

    fn fill(&mut self, place: Extent) -> Result<u64> {
        self.place = None;
        if place.len() > self.bytes.len() as u64 {
            self.bytes = buffer(place.len())?;
        }
        place.read_into(0, &mut self.bytes[..place.len() as usize])?;
        Ok(self.place.insert(place).offset())
    }
}
