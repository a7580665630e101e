//! A QuArK object's own copy of its specifics, made by its first edit.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::interner::OwnedBytes;
use super::namesakes::{List, specific_key};
use super::{EditStrings, Node, SpecificName, Specifics, State};
use crate::error::Result;

#[derive(Clone)]
pub(crate) struct OwnedSpecific {
    pub(super) name: Arc<[u8]>,
    pub(super) value: OwnedBytes,
    pub(super) floats: bool,
    /// Its index among the specifics that the object was loaded with. Text is spliced by it.
    pub(super) origin: Option<u32>,
}

pub(crate) type EditedSpecifics = VecDeque<OwnedSpecific>;

impl OwnedSpecific {
    pub fn new(name: SpecificName, value: &[u8], strings: &mut EditStrings) -> Result<Self> {
        let value = strings.value(value, name.floats)?;
        Ok(Self { name: strings.intern(&name.plain()), value, floats: name.floats, origin: None })
    }
}

/// These need a loaded QuArK object, and the tree's edit lock.
impl Node<'_> {
    fn own_specifics<'s>(
        &self,
        state: &'s mut State,
        strings: &mut EditStrings,
    ) -> Result<&'s mut EditedSpecifics> {
        if state.specifics.is_none() {
            let (born, saved) = (self.body_in(state).map(Specifics::born), strings.saved);
            let mut list = EditedSpecifics::new();
            list.try_reserve_exact(born.as_ref().map_or(0, Specifics::len).max(1))?;
            for (origin, born) in (0..).zip(born.iter().flat_map(Specifics::iter)) {
                let value = born.value.bytes().unwrap_or_default();
                let own = OwnedSpecific::new(SpecificName::of(&born), value, strings)?;
                list.push_back(OwnedSpecific { origin: Some(origin), ..own });
            }
            // These were counted when they were loaded.
            strings.saved = saved;
            state.specifics = Some(Arc::new(list));
        }
        Ok(Arc::make_mut(state.specifics.get_or_insert_default()))
    }

    pub fn set_specific(
        &self,
        index: usize,
        value: &[u8],
        strings: &mut EditStrings,
    ) -> Result<()> {
        self.edit(|state| {
            let specific = &mut self.own_specifics(state, strings)?[index];
            specific.value = strings.value(value, specific.floats)?;
            Ok(())
        })
    }

    /// Puts `new`, if any, in the place of `old`, which is one specific or none.
    pub fn splice_specifics(
        &self,
        old: Range<usize>,
        new: Option<(SpecificName, &[u8])>,
        strings: &mut EditStrings,
    ) -> Result<()> {
        let owned =
            new.map(|(name, value)| OwnedSpecific::new(name, value, strings)).transpose()?;
        self.edit(|state| {
            let list = self.own_specifics(state, strings)?;
            let appended = new.filter(|_| old.start == list.len());
            match owned {
                Some(owned) if old.is_empty() => {
                    list.try_reserve(1)?;
                    list.insert(old.start, owned)
                }
                Some(owned) => {
                    list[old.start] = OwnedSpecific { origin: list[old.start].origin, ..owned }
                }
                None => drop(list.remove(old.start)),
            }
            state
                .names
                .note(List::Specifics, || appended.map(|new| (specific_key(new.0), old.start)));
            Ok(())
        })
    }
}
