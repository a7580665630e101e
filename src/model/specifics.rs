//! A snapshot of an object's specifics.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::typed::{Instance, PropertyList};
use super::{Block, EditedSpecifics, Fields, Node, Numbers, Table, Value};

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
        if self.is_floats() {
            with_first_byte(self.name, |first| first | FLOAT_MARKER)
        } else {
            self.name.into()
        }
    }
}

const FLOAT_MARKER: u8 = 0x80;

#[inline]
fn with_first_byte(name: &[u8], change: impl Fn(u8) -> u8) -> Cow<'_, [u8]> {
    // Every face has a `v`, and this spares it an allocation.
    static BYTES: [u8; 256] = {
        let (mut all, mut byte) = ([0; 256], 0);
        while byte < 256 {
            all[byte] = byte as u8;
            byte += 1;
        }
        all
    };
    match *name {
        [only] => std::slice::from_ref(&BYTES[usize::from(change(only))]).into(),
        [first, ref rest @ ..] if change(first) != first => {
            [&[change(first)], rest].concat().into()
        }
        _ => name.into(),
    }
}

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
        with_first_byte(self.given, |first| first & !FLOAT_MARKER)
    }
}

/// An object's specifics at one moment. Later edits do not show in it, and reading takes no lock.
#[derive(Clone)]
pub struct Specifics<'a>(Listing<'a>);

#[derive(Clone)]
enum Listing<'a> {
    Born(Cow<'a, Arc<Block>>, Range<usize>),
    Edited(Arc<EditedSpecifics>),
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

    pub(super) fn edited(list: Arc<EditedSpecifics>) -> Self {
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
