//! Compares two files or archives, down to the specific or property.

use std::hash::Hash;

use super::pairing::{NEW, OLD, Pairing};
use super::same::Same;
use super::{Options, path_below};
use crate::archive::Object;
use crate::error::{ErrorKind, Result};
use crate::formats::Format;
use crate::model::{Kind, Specific, Value};
use crate::services::CodePage;
use crate::source::{Checksum, Packed, Stream, Window};

/// How something differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Only the second has it.
    Added,
    /// Only the first has it.
    Removed,
    /// Both have it, with other contents or another value.
    Changed,
    /// The object's specifics or children are in another order.
    Reordered,
}

/// One difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// How it differs.
    pub change: Change,
    /// The object's path, as [`CodePage::find`] takes it: in the first if removed, else in the second.
    pub path: String,
    /// The specific or property, if it is one that differs and not the object as a whole.
    pub name: Option<Vec<u8>>,
    /// The specific's first value, as UTF-8 where it is text.
    pub old: Option<Vec<u8>>,
    /// Its second value.
    pub new: Option<Vec<u8>>,
}

/// All differences between two objects and what is below them.
///
/// Identical stored bytes are neither unpacked nor loaded. How entries are ordered, compressed or
/// dated is no difference, and nor is the form or layout of the two top files.
pub fn diff(old: &Object, new: &Object, options: &Options) -> Result<Vec<Difference>> {
    let mut differ = Differ::new([old, new], options.code_page);
    old.load().and_then(|()| new.load())?;
    differ.loaded([old, new], None, options)?;
    Ok(differ.found)
}

/// The old object and the new one.
type Both<'a> = [&'a Object; 2];

/// Up to this many bytes are compared in one piece.
const SMALL: u64 = 1 << 20;

struct Differ<'a> {
    tops: Both<'a>,
    code_page: CodePage,
    windows: [Window; 2],
    found: Vec<Difference>,
}

fn same_contents(old: Packed, new: Packed) -> Result<bool> {
    if old.size != new.size {
        return Ok(false);
    } else if old.size <= SMALL {
        return Ok(old.read()? == new.read()?);
    }
    let mut same = Same(Some(Stream::new(old)?));
    new.write_to(&mut same).map(|()| same.matched_all())
}

/// A specific as it is compared: packed numbers by their bits too, so that NaN equals itself.
#[derive(PartialEq, Eq, Hash)]
struct Described {
    name: Vec<u8>,
    is_floats: bool,
    text: Vec<u8>,
    bits: Option<Vec<u8>>,
}

impl Described {
    fn new(specific: Specific, page: CodePage) -> Self {
        let Specific { name, value } = specific;
        Self {
            name: page.value_text(&name.into()),
            is_floats: specific.is_floats(),
            text: page.value_text(&value),
            bits: value.bytes().filter(|_| !matches!(value, Value::Bytes(_))).map(Vec::from),
        }
    }
}

impl<'a> Differ<'a> {
    fn new(tops: Both<'a>, code_page: CodePage) -> Self {
        Self { tops, code_page, windows: Default::default(), found: Vec::new() }
    }

    fn note(&mut self, change: Change, side: usize, object: &Object) -> &mut Difference {
        let path = path_below(self.tops[side], object, self.code_page);
        self.found.push_mut(Difference { change, path, name: None, old: None, new: None })
    }

    fn same_stored_bytes(&mut self, both: Both) -> Result<bool> {
        let [Ok(Some(old)), Ok(Some(new))] = both.map(Object::stored_bytes) else {
            return Ok(false);
        };
        let crcs_differ = old.checksum != new.checksum
            && old.checksum != Checksum::None
            && new.checksum != Checksum::None;
        if old.codec != new.codec || crcs_differ || old.extent.len() != new.extent.len() {
            return Ok(false);
        } else if old.extent.len() > SMALL {
            return same_contents(Packed::plain(old.extent), Packed::plain(new.extent));
        }
        let [old_window, new_window] = &mut self.windows;
        Ok(old_window.get(&old.extent)? == new_window.get(&new.extent)?)
    }

    /// `pages` are those of their parents, if those are in the same file.
    fn loaded(
        &mut self,
        both @ [old, new]: Both,
        pages: Option<[CodePage; 2]>,
        options: &Options,
    ) -> Result<()> {
        let family = |object: &Object| {
            let class = object.instance()?.map(|_| {
                let header = object.core_header().ok().filter(|header| header.core_id != 0);
                (object.instance_class().ok().map(|class| class.1), header)
            });
            let is_list = object.kind() == Kind::List;
            Ok::<_, crate::Error>((object.holds_entries(), object.holds_quark(), is_list, class))
        };
        if family(old)? != family(new)? {
            self.note(Change::Changed, NEW, new);
        } else if new.holds_entries() {
            if old.archive_format() == new.archive_format() {
                self.specifics(both, [CodePage::UTF8; 2])?;
            }
            self.entries(both, options)?;
        } else if new.kind() == Kind::File && new.format()?.is_none() {
            if !same_contents(old.packed_contents()?, new.packed_contents()?)? {
                self.note(Change::Changed, NEW, new);
            }
        } else {
            let pages = pages.unwrap_or_else(|| both.map(|object| self.code_page.within(object)));
            self.specifics(both, pages)?;
            self.children(both, pages, options)?;
        }
        Ok(())
    }

    /// Not inlined, so that its large frame is not on the stack once for each level.
    #[inline(never)]
    fn entries(&mut self, both: Both, options: &Options) -> Result<()> {
        let lists = [both[OLD].entries()?, both[NEW].entries()?];
        let mut pairing = Pairing::new(lists.each_ref().map(Vec::len));
        pairing.pair_start(|index| lists[OLD][index].path == lists[NEW][index].path);
        pairing.pair_by(|side, index| Some(&lists[side][index].path));
        pairing
            .removed()
            .for_each(|gone| _ = self.note(Change::Removed, OLD, &lists[OLD][gone].object));
        let are_wads = both
            .map(Object::archive_format)
            .iter()
            .all(|format| matches!(format, Some(Format::Wad2 | Format::Wad3)));
        let jobs: Vec<_> = lists[NEW].iter().zip(pairing.partners()).collect();
        let found = options.work.map(
            &jobs,
            || Self::new(self.tops, self.code_page),
            |differ, (new, old)| {
                match (old.map(|old| &lists[OLD][old].object), &new.object) {
                    (Some(old), new) => {
                        if are_wads {
                            differ.lump_type([old, new]);
                        }
                        if !differ.same_stored_bytes([old, new])? {
                            old.visit(|| new.visit(|| differ.entry([old, new])))?
                        }
                    }
                    (None, new) => _ = differ.note(Change::Added, NEW, new),
                }
                Ok(std::mem::take(&mut differ.found))
            },
        )?;
        self.found.extend(found.into_iter().flatten());
        Ok(())
    }

    fn lump_type(&mut self, both: Both) {
        let [old, new] = both.map(|entry| {
            entry.entry_fields().value("type").map(|lump_type| lump_type.to_text().into_owned())
        });
        if old.is_some() && new.is_some() && old != new {
            let noted = self.note(Change::Changed, NEW, both[NEW]);
            (noted.name, noted.old, noted.new) = (Some(b"type".into()), old, new);
        }
    }

    fn entry(&mut self, both @ [old, new]: Both) -> Result<()> {
        let before = self.found.len();
        let mut compare = || {
            let same = same_contents(old.packed_contents()?, new.packed_contents()?)?;
            if !same && old.format()?.is_some() && new.format()?.is_some() {
                self.loaded(both, None, &Options::nested(self.code_page))?;
            }
            Ok::<_, crate::Error>(same)
        };
        match compare() {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::Io | ErrorKind::SourceChanged | ErrorKind::OutOfMemory
                ) =>
            {
                return Err(error);
            }
            // Its bytes differ in what the tree does not show, or it cannot be read.
            Ok(false) if self.found.len() == before => _ = self.note(Change::Changed, NEW, new),
            Err(_) => _ = self.note(Change::Changed, NEW, new),
            Ok(_) => {}
        }
        Ok(())
    }

    /// Not inlined, as [`Self::entries`] is not.
    #[inline(never)]
    fn specifics(&mut self, both: Both, pages: [CodePage; 2]) -> Result<()> {
        let lists = [both[OLD].specifics()?, both[NEW].specifics()?];
        let mut pairing = Pairing::new(lists.each_ref().map(|list| list.len()));
        // Describing costs more than all the rest, so it is spared those with the same bytes.
        pairing.pair_start(|index| {
            let [old, new] = lists.each_ref().map(|list| list.get(index));
            pages[OLD] == pages[NEW]
                && old == new
                && old.is_some_and(|old| old.value.bytes().is_some())
        });
        let same = pairing.partners().iter().flatten().count();
        let rest: [Vec<_>; 2] = [OLD, NEW].map(|side| {
            lists[side].iter().skip(same).map(|one| Described::new(one, pages[side])).collect()
        });
        if rest[OLD] == rest[NEW] {
            return Ok(());
        }
        let described = |side: usize, index| &rest[side][index - same];
        pairing.pair_by(|side, index| Some(described(side, index)));
        pairing.pair_by(|side, index| {
            Some(described(side, index)).map(|one| (&one.name, one.is_floats))
        });
        let removed =
            pairing.removed().map(|old| (Change::Removed, Some(described(OLD, old)), None));
        let others =
            rest[NEW].iter().zip(&pairing.partners()[same..]).map(|(new, old)| match old {
                Some(old) => (Change::Changed, Some(described(OLD, *old)), Some(new)),
                None => (Change::Added, None, Some(new)),
            });
        for (change, old, new) in removed.chain(others).filter(|(_, old, new)| old != new) {
            let noted = self.note(change, NEW, both[NEW]);
            noted.name = old.or(new).map(|specific| specific.name.clone());
            [noted.old, noted.new] = [old, new].map(|side| side.map(|one| one.text.clone()));
        }
        if pairing.is_reordered() {
            self.note(Change::Reordered, NEW, both[NEW]);
        }
        Ok(())
    }

    fn children(&mut self, both: Both, pages: [CodePage; 2], options: &Options) -> Result<()> {
        let lists: [Vec<_>; 2] = [both[OLD].children()?.collect(), both[NEW].children()?.collect()];
        let pairing = pair_children(&lists, both[NEW].kind() != Kind::List, pages);
        pairing.removed().for_each(|gone| _ = self.note(Change::Removed, OLD, &lists[OLD][gone]));
        for (new, old) in lists[NEW].iter().zip(pairing.partners()) {
            match old.map(|old| &lists[OLD][old]) {
                Some(old) if self.same_stored_bytes([old, new])? => {}
                Some(old) => {
                    old.load().and_then(|()| new.load())?;
                    self.loaded([old, new], Some(pages), options)?
                }
                None => _ = self.note(Change::Added, NEW, new),
            }
        }
        if pairing.is_reordered() {
            self.note(Change::Reordered, NEW, both[NEW]);
        }
        Ok(())
    }
}

/// Not inlined, as [`Differ::entries`] is not.
#[inline(never)]
fn pair_children(lists: &[Vec<Object>; 2], have_names: bool, pages: [CodePage; 2]) -> Pairing {
    let lens = lists.each_ref().map(Vec::len);
    let marks = |child: &Object| (child.kind() == Kind::Link, child.kind() == Kind::Include);
    let mut as_they_stand = Pairing::new(lens);
    as_they_stand.pair_start(|index| {
        let (old, new) = (&lists[OLD][index], &lists[NEW][index]);
        marks(old) == marks(new)
            && (!have_names || pages[OLD] == pages[NEW] && old.name() == new.name())
    });
    if as_they_stand.is_complete() {
        return as_they_stand;
    }
    let labels: [Vec<_>; 2] = [OLD, NEW].map(|side| {
        let name =
            |child: &Object| have_names.then(|| pages[side].value_text(&(*child.name()).into()));
        lists[side].iter().map(|child| (name(child), marks(child))).collect()
    });
    let mut counts = foldhash::HashMap::<_, [usize; 2]>::default();
    for (side, all) in labels.iter().enumerate() {
        all.iter().for_each(|label| counts.entry(label).or_default()[side] += 1);
    }
    // Siblings of one name are told apart by what they hold, so that one more light does not make
    // all later ones differ.
    let mut pairing = Pairing::new(lens);
    pairing.pair_by(|side, index| {
        let (label, count) = (&labels[side][index], counts[&labels[side][index]]);
        let is_ambiguous = count[OLD] != count[NEW] && !count.contains(&0);
        Some((label, is_ambiguous.then(|| fingerprint(&lists[side][index]).ok())??))
    });
    pairing.pair_by(|side, index| Some(&labels[side][index]));
    pairing
}

/// A hash of all that is in and below an object. It only chooses pairs, which are then compared.
fn fingerprint(object: &Object) -> Result<u64> {
    use std::hash::{BuildHasher, Hasher};
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    for specific in object.specifics()?.iter() {
        (
            specific.name,
            specific.value.bytes().map_or_else(|| specific.value.to_text(), Into::into),
        )
            .hash(&mut hasher);
    }
    for child in object.children()? {
        (
            Some(&child).filter(|child| child.kind() == Kind::Object).map(Object::name),
            fingerprint(&child)?,
        )
            .hash(&mut hasher);
    }
    Ok(hasher.finish())
}
