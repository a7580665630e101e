//! Keeps threads that spawn from meeting. Each has its own copies of the prototypes that it uses, so
//! that no lock or count is shared.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use crate::archive::{Context, Object};
use crate::model::typed::TypedTable;
use crate::sync;

const LANES: usize = 64;
/// A lane that holds this many bytes starts again.
const LANE_BYTES: usize = 256 << 10;

/// The versions of the game's settings and of the type list.
pub(super) type Version = (u64, u64);

pub(super) struct Lanes(Box<[Padded]>);

#[derive(Default)]
#[repr(align(128))]
struct Padded(Mutex<Option<Lane>>);

struct Lane {
    version: Version,
    context: Context,
    prototypes: foldhash::HashMap<u32, Arc<TypedTable>>,
    bytes: usize,
}

impl Lanes {
    pub fn new() -> Self {
        Self(std::iter::repeat_with(Padded::default).take(LANES).collect())
    }

    fn own(&self) -> &Mutex<Option<Lane>> {
        &self.0
            [foldhash::quality::FixedState::default().hash_one(sync::thread_key()) as usize % LANES]
            .0
    }

    pub fn spawn(&self, template_id: u32, version: Version) -> Option<Object> {
        let lane = sync::lock(self.own());
        let lane = lane.as_ref().filter(|lane| lane.version == version)?;
        Some(lane.context.adopt(lane.prototypes.get(&template_id)?.clone()))
    }

    pub fn remember(
        &self,
        template_id: u32,
        version: Version,
        prototype: &TypedTable,
        context: &Context,
    ) {
        let mut lane = sync::lock(self.own());
        lane.take_if(|lane| lane.version != version || lane.bytes > LANE_BYTES);
        let lane = lane.get_or_insert_with(|| Lane {
            version,
            context: context.apart(),
            prototypes: Default::default(),
            bytes: 0,
        });
        lane.bytes += prototype.bytes();
        lane.prototypes.insert(template_id, Arc::new(prototype.clone()));
    }
}
