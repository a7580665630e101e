//! A snapshot of an object's specifics.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::typed::{Instance, PropertyList};
use super::{Block, EditStrings, Fields, Node, Numbers, Table, Value};

/// A name and a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Specific<'a> {
    /// The name. That of a float array is its plain name, without the marker bit.
    pub name: &'a [u8],
    /// The value.
    pub value: Value<'a>,
}

impl<'a> Specific<'a> {
    #[inline]
    pub(super) fn quark(name: &'a [u8], floats: bool, bytes: &'a [u8]) -> Self {
        Self {
            name,
            value: if floats {
                Value::Numbers(Numbers::from_float_bytes(bytes))
            } else {
                Value::Bytes(bytes)
            },
        }
    }

    /// For a QuArK specific: whether it is a float array.
    #[inline]
    pub fn is_floats(&self) -> bool {
        matches!(self.value, Value::Numbers(_))
    }

    /// The name as a binary QuArK file has it: a float array's has bit 7 of its first byte set.
    pub fn stored_name(&self) -> Cow<'a, [u8]> {
        let mut name = Cow::Borrowed(self.name);
        if self.is_floats() && !name.is_empty() {
            name.to_mut()[0] |= FLOAT_MARKER;
        }
        name
    }
}

const FLOAT_MARKER: u8 = 0x80;

/// Names a QuArK specific. A name whose first byte is not ASCII always means a float array.
#[derive(Clone, Copy)]
pub(crate) struct SpecificName<'a> {
    given: &'a [u8],
    pub floats: bool,
}

impl<'a> SpecificName<'a> {
    #[inline]
    pub fn new(given: &'a [u8], floats: bool) -> Self {
        Self {
            given,
            floats: floats || given.first().is_some_and(|first| first & FLOAT_MARKER != 0),
        }
    }

    pub fn of(specific: &Specific<'a>) -> Self {
        Self::new(specific.name, specific.is_floats())
    }

    #[inline]
    pub fn as_given(&self) -> &'a [u8] {
        self.given
    }

    /// Without the marker bit.
    #[inline]
    pub fn plain(&self) -> Cow<'a, [u8]> {
        // Every face has a `v`, and this spares it an allocation.
        static ASCII: [u8; 128] = {
            let (mut all, mut byte) = ([0; 128], 0);
            while byte < 128 {
                all[byte] = byte as u8;
                byte += 1;
            }
            all
        };
        match self.given {
            [only] => {
                Cow::Borrowed(std::slice::from_ref(&ASCII[usize::from(only & !FLOAT_MARKER)]))
            }
            [first, rest @ ..] if first & FLOAT_MARKER != 0 => {
                Cow::Owned([&[first & !FLOAT_MARKER], rest].concat())
            }
            plain => Cow::Borrowed(plain),
        }
    }
}

#[derive(Clone)]
pub(crate) struct OwnedSpecific {
    pub name: Arc<[u8]>,
    pub value: Arc<[u8]>,
    pub floats: bool,
    /// Its index among the specifics that the object was loaded with. Text is spliced by it.
    pub origin: Option<u32>,
}

impl OwnedSpecific {
    pub fn new(name: SpecificName, value: &[u8], strings: &mut EditStrings) -> Self {
        let value = Self::value(name.floats, value, strings);
        Self { name: strings.intern(&name.plain()), value, floats: name.floats, origin: None }
    }

    pub fn value(floats: bool, bytes: &[u8], strings: &mut EditStrings) -> Arc<[u8]> {
        if floats { bytes.into() } else { strings.intern(bytes) }
    }
}

/// An object's specifics at one moment. Later edits do not show in it, and reading takes no lock.
#[derive(Clone)]
pub struct Specifics<'a>(Listing<'a>);

#[derive(Clone)]
enum Listing<'a> {
    Born(Cow<'a, Arc<Block>>, Range<usize>),
    Edited(Arc<Vec<OwnedSpecific>>),
    Fields(Arc<Fields>),
    Typed(Box<PropertyList>),
}

impl<'a> Specifics<'a> {
    #[inline]
    pub(super) fn born(body: Node<'a>) -> Self {
        let range = body.tree().map_or(0..0, |table| table.specific_range(body.index));
        Self(Listing::Born(body.block, range))
    }

    #[inline(always)]
    pub(crate) fn in_tree(block: &'a Arc<Block>, range: Range<usize>) -> Self {
        Self(Listing::Born(Cow::Borrowed(block), range))
    }

    pub(super) fn edited(list: Arc<Vec<OwnedSpecific>>) -> Self {
        Self(Listing::Edited(list))
    }

    pub(crate) fn fields(fields: Arc<Fields>) -> Self {
        Self(Listing::Fields(fields))
    }

    pub(super) fn typed(instance: Instance) -> Self {
        Self(Listing::Typed(Box::new(PropertyList::new(instance))))
    }

    /// A snapshot that does not borrow from its object.
    pub fn into_owned(self) -> Specifics<'static> {
        Specifics(match self.0 {
            Listing::Born(block, range) => Listing::Born(Cow::Owned(block.into_owned()), range),
            Listing::Edited(list) => Listing::Edited(list),
            Listing::Fields(fields) => Listing::Fields(fields),
            Listing::Typed(properties) => Listing::Typed(properties),
        })
    }

    /// The number of specifics.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Listing::Born(_, range) => range.len(),
            Listing::Edited(list) => list.len(),
            Listing::Fields(fields) => fields.len(),
            Listing::Typed(properties) => properties.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The specific at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Specific<'_>> {
        match &self.0 {
            Listing::Born(block, range) => match &block.table {
                Table::Tree(table) if index < range.len() => {
                    Some(table.specific(range.start + index))
                }
                _ => None,
            },
            _ => self.get_other(index),
        }
    }

    fn get_other(&self, index: usize) -> Option<Specific<'_>> {
        match &self.0 {
            Listing::Born(..) => None,
            Listing::Edited(list) => list
                .get(index)
                .map(|owned| Specific::quark(&owned.name, owned.floats, &owned.value)),
            Listing::Fields(fields) => fields.at(index),
            Listing::Typed(properties) => properties.get(index),
        }
    }

    /// The specifics in order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Specific<'_>> {
        (0..self.len()).filter_map(
            #[inline(always)]
            |index| self.get(index),
        )
    }

    /// The index of the first specific of this name, ignoring ASCII case. In QuArK objects a text
    /// specific and a float array of one name are separate, and `floats` chooses between them.
    pub fn position(&self, name: impl AsRef<[u8]>, floats: bool) -> Option<usize> {
        let name = SpecificName::new(name.as_ref(), floats);
        let (plain, any_form) = (name.plain(), matches!(self.0, Listing::Typed(_)));
        self.iter().position(|found| {
            (any_form || found.is_floats() == name.floats)
                && found.name.eq_ignore_ascii_case(&plain)
        })
    }

    /// The value of the first specific of this name: in a QuArK object the text one, or failing
    /// that the float array.
    pub fn value(&self, name: impl AsRef<[u8]>) -> Option<Value<'_>> {
        let index = self.position(&name, false).or_else(|| self.position(&name, true))?;
        Some(self.get(index)?.value)
    }

    /// The index that a specific had when its object was loaded.
    pub(crate) fn origin(&self, index: usize) -> Option<u32> {
        match &self.0 {
            Listing::Edited(list) => list[index].origin,
            _ => Some(index as u32),
        }
    }
}

impl Node<'_> {
    /// Needs a loaded QuArK object, and the tree's edit lock.
    pub fn edit_specifics<T>(
        &self,
        strings: &mut EditStrings,
        change: impl FnOnce(&mut Vec<OwnedSpecific>, &mut EditStrings) -> T,
    ) -> T {
        self.edit(|state| {
            let body = self.body_in(state);
            let list = state.specifics.get_or_insert_with(|| {
                // These were counted when they were loaded.
                let saved = strings.saved;
                let born = body.map(Specifics::born);
                let own = |(origin, born): (u32, Specific)| OwnedSpecific {
                    origin: Some(origin),
                    ..OwnedSpecific::new(
                        SpecificName::of(&born),
                        born.value.bytes().unwrap_or_default(),
                        strings,
                    )
                };
                let list = (0..).zip(born.iter().flat_map(Specifics::iter)).map(own).collect();
                strings.saved = saved;
                Arc::new(list)
            });
            change(Arc::make_mut(list), strings)
        })
    }
}
