//! Compares two files or archives, down to the specific or property.

use std::collections::VecDeque;
use std::hash::Hash;

use super::extract::Same;
use super::{Options, files, join};
use crate::archive::Object;
use crate::error::{ErrorKind, Result};
use crate::model::{Kind, Specifics};
use crate::services::CodePage;
use crate::source::{Checksum, Packed, Stream};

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
    let mut differ = Differ { code_page: options.code_page, found: Vec::new() };
    old.load().and_then(|()| new.load())?;
    differ.loaded(old, new, "", options)?;
    Ok(differ.found)
}

struct Differ {
    code_page: CodePage,
    found: Vec<Difference>,
}

fn same_contents(old: Packed, new: Packed) -> Result<bool> {
    if old.size != new.size {
        return Ok(false);
    } else if old.size <= 1 << 20 {
        return Ok(old.read()? == new.read()?);
    }
    let mut same = Same(Some(Stream::new(old)?));
    new.write_to(&mut same).map(|()| same.matched_all())
}

fn same_stored_bytes(old: &Object, new: &Object) -> Result<bool> {
    let (Ok(Some(old)), Ok(Some(new))) = (old.stored_bytes(), new.stored_bytes()) else {
        return Ok(false);
    };
    let crcs_differ = old.checksum != new.checksum
        && old.checksum != Checksum::None
        && new.checksum != Checksum::None;
    Ok(old.codec == new.codec
        && !crcs_differ
        && same_contents(Packed::plain(old.extent), Packed::plain(new.extent))?)
}

/// Pairs off what is still unpaired and has equal keys, in order. `pairs` has a place for each new item.
fn pair_by<K: Hash + Eq>(
    old_len: usize,
    pairs: &mut [Option<usize>],
    mut key: impl FnMut(bool, usize) -> Option<K>,
) {
    let mut taken = vec![false; old_len];
    pairs.iter().flatten().for_each(|&old| taken[old] = true);
    let mut waiting = foldhash::HashMap::<K, VecDeque<usize>>::default();
    for old in (0..old_len).filter(|&old| !taken[old]) {
        key(false, old).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(old));
    }
    for (new, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.is_none()) {
        *pair = key(true, new).and_then(|key| waiting.get_mut(&key)?.pop_front());
    }
}

fn unpaired(old_len: usize, pairs: &[Option<usize>]) -> impl Iterator<Item = usize> {
    let paired: foldhash::HashSet<_> = pairs.iter().flatten().copied().collect();
    (0..old_len).filter(move |old| !paired.contains(old))
}

impl Differ {
    fn note(&mut self, change: Change, path: &str) {
        self.found.push(Difference { change, path: path.into(), name: None, old: None, new: None });
    }

    fn loaded(&mut self, old: &Object, new: &Object, path: &str, options: &Options) -> Result<()> {
        let family = |object: &Object| {
            Ok::<_, crate::Error>((
                object.holds_entries(),
                object.holds_quark(),
                object.instance()?.is_some(),
                object.kind() == Kind::List,
            ))
        };
        let class = |object: &Object| {
            object.instance_class().ok().map(|class| {
                (class.1, object.core_header().ok().filter(|header| header.core_id != 0))
            })
        };
        if family(old)? != family(new)? || old.instance()?.is_some() && class(old) != class(new) {
            self.note(Change::Changed, path);
        } else if new.holds_entries() {
            if old.archive_format() == new.archive_format() {
                self.specifics([&old.specifics()?, &new.specifics()?], [CodePage::UTF8; 2], path);
            }
            self.entries(old, new, path, options)?;
        } else if new.kind() == Kind::File && new.format()?.is_none() {
            if !same_contents(old.packed_contents()?, new.packed_contents()?)? {
                self.note(Change::Changed, path);
            }
        } else {
            self.specifics(
                [&old.specifics()?, &new.specifics()?],
                [old, new].map(|object| self.code_page.within(object)),
                path,
            );
            self.children(old, new, path, options)?;
        }
        Ok(())
    }

    fn entries(&mut self, old: &Object, new: &Object, path: &str, options: &Options) -> Result<()> {
        let (both, code_page) = ([files(old)?, files(new)?], self.code_page);
        let mut pairs = vec![None; both[1].len()];
        pair_by(both[0].len(), &mut pairs, |is_new, index| {
            both[usize::from(is_new)][index].1.entry_path()
        });
        unpaired(both[0].len(), &pairs)
            .for_each(|gone| self.note(Change::Removed, &join(path, &both[0][gone].0)));
        let jobs: Vec<_> = both[1].iter().zip(pairs).collect();
        let found = options.work.map(
            &jobs,
            || (),
            |(), ((own_path, new), old)| {
                let (mut differ, path) =
                    (Differ { code_page, found: Vec::new() }, join(path, own_path));
                match old.map(|old| &both[0][old].1) {
                    Some(old) => old.visit(|| new.visit(|| differ.entry(old, new, &path)))?,
                    None => differ.note(Change::Added, &path),
                }
                Ok(differ.found)
            },
        )?;
        self.found.extend(found.into_iter().flatten());
        Ok(())
    }

    fn entry(&mut self, old: &Object, new: &Object, path: &str) -> Result<()> {
        if let [Some(old), Some(new)] = [old, new].map(|entry| {
            entry.entry_fields().value("type").map(|lump_type| lump_type.to_text().into_owned())
        }) && old != new
        {
            self.found.push(Difference {
                change: Change::Changed,
                path: path.into(),
                name: Some(b"type".into()),
                old: Some(old),
                new: Some(new),
            });
        }
        if same_stored_bytes(old, new)? {
            return Ok(());
        }
        let before = self.found.len();
        let mut compare = || {
            let same = same_contents(old.packed_contents()?, new.packed_contents()?)?;
            if !same && old.format()?.is_some() && new.format()?.is_some() {
                self.loaded(old, new, path, &Options::nested(self.code_page))?;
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
            Ok(false) if self.found.len() == before => self.note(Change::Changed, path),
            Err(_) => self.note(Change::Changed, path),
            Ok(_) => {}
        }
        Ok(())
    }

    fn specifics(&mut self, both: [&Specifics; 2], pages: [CodePage; 2], path: &str) {
        // By their bits, so that NaN equals itself.
        let all = [0, 1].map(|side| {
            let describe = |specific: crate::Specific| {
                let (text, bytes) = (
                    pages[side].value_text(&specific.value),
                    specific
                        .value
                        .bytes()
                        .filter(|_| !matches!(specific.value, crate::Value::Bytes(_))),
                );
                (
                    pages[side].value_text(&specific.name.into()),
                    specific.is_floats(),
                    text,
                    bytes.map(Vec::from),
                )
            };
            both[side].iter().map(describe).collect::<Vec<_>>()
        });
        if all[0] == all[1] {
            return;
        }
        let mut pairs = vec![None; all[1].len()];
        pair_by(all[0].len(), &mut pairs, |is_new, index| Some(&all[usize::from(is_new)][index]));
        pair_by(all[0].len(), &mut pairs, |is_new, index| {
            all[usize::from(is_new)].get(index).map(|specific| (&specific.0, specific.1))
        });
        let removed =
            unpaired(all[0].len(), &pairs).map(|old| (Change::Removed, Some(&all[0][old]), None));
        let others = all[1].iter().zip(&pairs).map(|(new, old)| {
            (old.map_or(Change::Added, |_| Change::Changed), old.map(|old| &all[0][old]), Some(new))
        });
        for (change, old, new) in removed.chain(others).filter(|(_, old, new)| old != new) {
            let name = old.or(new).map(|specific| specific.0.clone());
            self.found.push(Difference {
                change,
                path: path.into(),
                name,
                old: old.map(|old| old.2.clone()),
                new: new.map(|new| new.2.clone()),
            });
        }
        if !pairs.iter().flatten().is_sorted() {
            self.note(Change::Reordered, path);
        }
    }

    fn children(
        &mut self,
        old: &Object,
        new: &Object,
        path: &str,
        options: &Options,
    ) -> Result<()> {
        if old.child_count()? + new.child_count()? == 0 {
            return Ok(());
        }
        let both = [self.code_page.children(old)?, self.code_page.children(new)?];
        let mut pairs = vec![None; both[1].len()];
        let label = |is_new: bool, index: usize| {
            let (child, parent) =
                (&both[usize::from(is_new)][index].1, if is_new { new } else { old });
            let name = match parent.kind() {
                Kind::List => Vec::new(),
                _ => self.code_page.within(parent).value_text(&(*child.name()).into()),
            };
            (name, child.kind() == Kind::Link, child.kind() == Kind::Include)
        };
        // Siblings of one name are told apart by what they hold, so that one more light does not
        // make all later ones differ.
        let mut counts = foldhash::HashMap::<_, [usize; 2]>::default();
        for (side, all) in both.iter().enumerate() {
            (0..all.len())
                .for_each(|index| counts.entry(label(side == 1, index)).or_default()[side] += 1);
        }
        pair_by(both[0].len(), &mut pairs, |is_new, index| {
            let label = Some(label(is_new, index)).filter(|label| {
                counts[label][0] != counts[label][1] && !counts[label].contains(&0)
            })?;
            Some((label, fingerprint(&both[usize::from(is_new)][index].1).ok()?))
        });
        pair_by(both[0].len(), &mut pairs, |is_new, index| Some(label(is_new, index)));
        unpaired(both[0].len(), &pairs)
            .for_each(|gone| self.note(Change::Removed, &join(path, &both[0][gone].0)));
        for ((segment, new), old) in both[1].iter().zip(&pairs) {
            match old.map(|old| &both[0][old].1) {
                Some(old) if same_stored_bytes(old, new)? => {}
                Some(old) => old
                    .load()
                    .and_then(|()| new.load())
                    .and_then(|()| self.loaded(old, new, &join(path, segment), options))?,
                None => self.note(Change::Added, &join(path, segment)),
            }
        }
        if !pairs.iter().flatten().is_sorted() {
            self.note(Change::Reordered, path);
        }
        Ok(())
    }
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
