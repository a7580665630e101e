//! Reading and changing specifics, with one API for every kind of object.

use std::borrow::Cow;

use super::Object;
use super::edit::{Holds, holds};
use super::load::format_of;
use super::tree::Edits;
use crate::error::{Result, error, fail};
use crate::model::typed::Selector;
use crate::model::{Node, Number, SpecificName, Specifics, Value};
use crate::source::copy_of;

/// A value in one of the two forms that QuArK has: whether it is floats, and its bytes.
fn quark_form<'a>(value: &Value<'a>) -> Result<(bool, Cow<'a, [u8]>)> {
    match *value {
        Value::Numbers(numbers) if numbers.element == Number::F32 => {
            Ok((true, numbers.bytes.into()))
        }
        Value::Bytes(bytes) => Ok((false, bytes.into())),
        Value::Bool(truth) => Ok((false, vec![b'0' + u8::from(truth)].into())),
        Value::List(_) | Value::Raw { .. } => {
            Err(value.is_not("something that a QuArK specific can hold"))
        }
        _ => Ok((false, value.to_text())),
    }
}

/// Whether the first specific called `name`, in the first of `forms` that has one, is a float array.
fn form_of(node: &Node, name: &[u8], forms: [bool; 2]) -> Option<bool> {
    let (all, index) = node.find_specific(name, &forms)?;
    Some(all.get(index?)?.is_floats())
}

impl Edits {
    /// QuArK's `set`: replaces the first match in place or appends; an empty value removes.
    fn set_quark(&mut self, node: &Node, name: SpecificName, value: &[u8]) -> Result<()> {
        let Some((all, found)) = node.find_specific(name.as_given(), &[name.floats]) else {
            unreachable!("loaded under the edit lock")
        };
        let (old, len) = (found.and_then(|index| all.get(index)?.value.bytes()), all.len());
        if old == Some(value).filter(|value| !value.is_empty()) {
            return Ok(());
        }
        drop(all);
        self.touch(node);
        let strings = &mut self.strings;
        match found {
            Some(index) if value.is_empty() => {
                node.splice_specifics(index..index + 1, None, strings)
            }
            Some(index) => node.set_specific(index, value, strings),
            None => node.splice_specifics(len..len, Some((name, value)), strings),
        }
    }

    /// Sets a field of an archive, or of an entry in no known format.
    fn set_field(&self, node: &Node, name: &[u8], value: &[u8]) -> Result<()> {
        let Some(format) = format_of(node) else { return self.set_entry_field(node, name, value) };
        let (old, new) =
            (node.header_fields(), format.with_field(false, &node.header_fields(), name, value)?);
        if new != *old {
            self.touch(node);
            node.edit(|state| state.header_fields = Some(new.into()));
        }
        Ok(())
    }
}

fn name_of(selector: Selector<'_>) -> Result<&[u8]> {
    match selector {
        Selector::Name(name) => Ok(name),
        Selector::Key(_) => fail!(WrongType, "only the properties of a typed object have keys"),
    }
}

/// Reading. Names ignore ASCII case, and the first match counts.
impl Object {
    /// A snapshot of its specifics. For an instance these are the properties that are present and
    /// are not objects; for an archive or a plain entry, the format's own fields.
    #[inline(always)]
    pub fn specifics(&self) -> Result<Specifics<'_>> {
        match self.node().untouched_tree() {
            Some(table) => {
                Ok(Specifics::in_tree(self.block(), table.specific_range(self.node().index)))
            }
            None => self.any_specifics(),
        }
    }

    #[inline(never)]
    fn any_specifics(&self) -> Result<Specifics<'_>> {
        self.loaded(Node::specifics)
    }

    /// Calls `read` with a specific's value, if there is one. Of a QuArK text specific and a float
    /// array of one name, `floats` says which comes first. An absent property gives its default.
    fn read<T>(
        &self,
        selector: Selector,
        floats: bool,
        read: impl FnOnce(Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let result = match self.instance()? {
            Some(instance) => super::properties::read(instance.view(), selector, read),
            None => {
                let name = self.here(|| name_of(selector))?;
                let (all, index) =
                    self.loaded(|node| node.find_specific(name, &[floats, !floats]))?;
                index.and_then(|index| all.get(index)).map(|found| read(found.value)).transpose()
            }
        };
        result.map_err(|error| self.locate(error.under(selector)))
    }

    /// Calls `read` with a specific's value as it is held, without a copy.
    pub fn with_value<'s, T>(
        &self,
        name: impl Into<Selector<'s>>,
        read: impl FnOnce(Value) -> T,
    ) -> Result<Option<T>> {
        self.read(name.into(), false, |value| Ok(read(value)))
    }

    /// A specific as text; see [`Value::to_text`]. A QuArK float array is a separate specific,
    /// which this does not find.
    pub fn get<'s>(&self, name: impl Into<Selector<'s>>) -> Result<Option<Vec<u8>>> {
        let name = name.into();
        let is_text =
            matches!(name, Selector::Name(name) if !SpecificName::new(name, false).floats);
        let text = self.read(name, false, |value| {
            Ok(match value {
                Value::Numbers(numbers) if holds(&self.node()) == Holds::Quark => {
                    (!is_text).then(|| copy_of(numbers.bytes)).transpose()?
                }
                Value::Bytes(bytes) => Some(copy_of(bytes)?),
                _ => Some(value.to_text().into_owned()),
            })
        });
        text.map(Option::flatten)
    }

    /// A specific as a whole number of type `T`, whether it is held as text, a float or a number.
    /// An enum gives its number.
    pub fn get_int<'s, T: TryFrom<i128>>(
        &self,
        name: impl Into<Selector<'s>>,
    ) -> Result<Option<T>> {
        let name = name.into();
        self.read(name, false, |value| {
            let number = super::properties::enum_number(&self.node(), name, &value)
                .map_or_else(|| value.to_integer(), Ok)?;
            T::try_from(number)
                .map_err(|_| error!(OutOfRange, "{number} does not fit the type asked for"))
        })
    }

    /// A specific as one real number, whichever way it is held.
    pub fn get_double<'s>(&self, name: impl Into<Selector<'s>>) -> Result<Option<f64>> {
        self.read(name.into(), true, |value| value.to_double())
    }

    /// A specific as floats: a float array, a vector, or text such as `-576 0 3224`.
    pub fn get_floats<'s>(&self, name: impl Into<Selector<'s>>) -> Result<Option<Vec<f32>>> {
        self.read(name.into(), true, |value| value.to_floats())
    }

    /// A QuArK packed integer: up to four bytes, low first. An absent one is 0.
    pub fn get_packed(&self, name: impl AsRef<[u8]>) -> Result<i32> {
        let bytes = self.get(name.as_ref())?.unwrap_or_default();
        Ok(i32::from_le_bytes(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))))
    }
}

/// Changing.
impl Object {
    /// Sets a specific to text. In a QuArK object this replaces the first of that name in place or
    /// appends one, and **the empty string removes it**. A property parses the text as its type
    /// needs, and an empty string stays one.
    pub fn set<'s>(&self, name: impl Into<Selector<'s>>, text: impl AsRef<[u8]>) -> Result<()> {
        self.set_value(name, text.as_ref())
    }

    /// Sets a specific. In a QuArK object, floats set the float array of that name and anything
    /// else the text specific. A property checks the value against its type and range.
    pub fn set_value<'s, 'v>(
        &self,
        name: impl Into<Selector<'s>>,
        value: impl Into<Value<'v>>,
    ) -> Result<()> {
        let (name, value) = (name.into(), value.into());
        self.editing(|edits, node| set_in(edits, node, name, &value))
    }

    /// Sets a specific to one or more numbers, keeping the form that is there: text stays text and
    /// a float array a float array. A new QuArK specific is a float array if given floats.
    pub fn set_number<'s, 'v>(
        &self,
        name: impl Into<Selector<'s>>,
        number: impl Into<Value<'v>>,
    ) -> Result<()> {
        let (name, number) = (name.into(), number.into());
        self.editing(|edits, node| {
            if holds(node) != Holds::Quark {
                return set_in(edits, node, name, &number);
            }
            // As the getters do, whole numbers prefer text and the others floats.
            let (name, is_real) = (
                name_of(name)?,
                matches!(number, Value::Numbers(_) | Value::Float(_) | Value::Double(_)),
            );
            let there = form_of(node, name, [is_real, !is_real]);
            let (floats, text) = (number.to_floats(), quark_form(&number)?);
            let bytes = if there.unwrap_or(text.0) {
                let floats = floats?;
                if !is_real
                    && number.to_integer().is_ok_and(|whole| {
                        floats.first().is_some_and(|&float| float as i128 != whole)
                    })
                {
                    fail!(OutOfRange, "a float cannot hold this number exactly");
                }
                bytemuck::cast_slice(&floats).to_vec()
            } else if floats.is_ok_and(|floats| floats.iter().any(|float| !float.is_finite())) {
                fail!(DoesNotFit, "a text specific cannot hold NaN or infinity");
            } else if text.0 {
                number.to_text().into_owned()
            } else {
                text.1.into_owned()
            };
            edits.set_quark(node, SpecificName::new(name, there.unwrap_or(text.0)), &bytes)
        })
    }

    /// Sets a QuArK packed integer, in its shortest form.
    pub fn set_packed(&self, name: impl AsRef<[u8]>, number: i32) -> Result<()> {
        let len = (4 - number.leading_zeros() / 8).max(1);
        self.set(name.as_ref(), &number.to_le_bytes()[..len as usize])
    }

    /// Removes the first specific of this name, text before floats, and says whether there was one.
    /// A property becomes absent.
    pub fn unset<'s>(&self, name: impl Into<Selector<'s>>) -> Result<bool> {
        let name = name.into();
        self.editing(|edits, node| {
            if holds(node) == Holds::Properties {
                return Ok(edits.unset_property(node, name));
            }
            let name = name_of(name)?;
            let found = form_of(node, name, [false, true]);
            match found {
                Some(floats) if holds(node) == Holds::Quark => {
                    edits.set_quark(node, SpecificName::new(name, floats), b"")?
                }
                Some(_) => edits.set_field(node, name, b"")?,
                None => {}
            }
            Ok(found.is_some())
        })
    }

    /// Appends a QuArK specific with no check, so that duplicates and empty values are possible.
    pub fn add<'v>(&self, name: impl AsRef<[u8]>, value: impl Into<Value<'v>>) -> Result<()> {
        self.insert_specific(None, name, value)
    }

    /// As [`Self::add`], from one `name=value` string. Without a `=`, the value is empty.
    pub fn add_pair(&self, pair: impl AsRef<[u8]>) -> Result<()> {
        let mut parts = pair.as_ref().splitn(2, |&byte| byte == b'=');
        self.add(parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
    }

    /// Inserts a QuArK specific at `index`, or last, with no check.
    pub fn insert_specific<'v>(
        &self,
        index: Option<usize>,
        name: impl AsRef<[u8]>,
        value: impl Into<Value<'v>>,
    ) -> Result<()> {
        self.splice_specifics(index, 0, Some((name.as_ref(), value.into())))
    }

    /// Replaces the name and value of the QuArK specific at `index`.
    pub fn replace_specific<'v>(
        &self,
        index: usize,
        name: impl AsRef<[u8]>,
        value: impl Into<Value<'v>>,
    ) -> Result<()> {
        self.splice_specifics(Some(index), 1, Some((name.as_ref(), value.into())))
    }

    /// Removes the QuArK specific at `index`.
    pub fn remove_specific(&self, index: usize) -> Result<()> {
        self.splice_specifics(Some(index), 1, None)
    }

    fn splice_specifics(
        &self,
        index: Option<usize>,
        removed: usize,
        new: Option<(&[u8], Value)>,
    ) -> Result<()> {
        self.editing(|edits, node| {
            if holds(node) != Holds::Quark {
                fail!(WrongType, "only a QuArK object's specifics are a free list");
            }
            let len = node.specifics().map_or(0, |all| all.len());
            let index = index.unwrap_or(len);
            if index.saturating_add(removed) > len {
                fail!(OutOfRange, "index {index} is beyond the specifics");
            }
            let new = new
                .map(|(name, value)| {
                    quark_form(&value)
                        .map(|(floats, bytes)| (SpecificName::new(name, floats), bytes))
                })
                .transpose()?;
            if new.as_ref().is_some_and(|(name, _)| name.floats && name.as_given().is_empty()) {
                fail!(DoesNotFit, "a float array needs a name");
            }
            edits.touch(node);
            let new = new.as_ref().map(|(name, bytes)| (*name, &**bytes));
            node.splice_specifics(index..index + removed, new, &mut edits.strings)
        })
    }
}

fn set_in(edits: &mut Edits, node: &Node, name: Selector, value: &Value) -> Result<()> {
    match holds(node) {
        Holds::Properties => {
            edits.set_property(node, name, value).map_err(|error| error.under(name))
        }
        Holds::Quark => match (name_of(name)?, quark_form(value)?) {
            (b"", (true, _)) => fail!(DoesNotFit, "a float array needs a name"),
            (name, (floats, bytes)) => {
                edits.set_quark(node, SpecificName::new(name, floats), &bytes)
            }
        },
        _ => edits.set_field(node, name_of(name)?, &value.to_text()),
    }
}
