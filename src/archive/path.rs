//! Paths through the tree: `maps/start.qkm/worldspawn:b/light:e[2]`.
//!
//! `[n]` picks among siblings of one name, from 0. `%XX` stands for a byte, so that any name can be
//! written.

use std::borrow::Cow;

use super::load::format_of;
use super::{Object, entries};
use crate::error::{Printable, Result, error};
use crate::model::{Case, Children, Kind, Node};

/// Splits a trailing `[n]` off.
fn split_index(segment: &[u8]) -> (&[u8], Option<usize>) {
    let indexed = segment.strip_suffix(b"]").and_then(|rest| {
        let (name, digits) = rest.split_at(memchr::memrchr(b'[', rest)?);
        let index = str::from_utf8(&digits[1..])
            .ok()
            .filter(|digits| !digits.starts_with('+'))?
            .parse()
            .ok()?;
        Some((name, Some(index)))
    });
    indexed.unwrap_or((segment, None))
}

/// A name as one part of a path. Bytes above ASCII are left as they are.
pub fn escape_name(name: &[u8]) -> Vec<u8> {
    let bracket = split_index(name).1.map(|_| split_index(name).0.len());
    let mut escaped = Vec::with_capacity(name.len());
    for (at, &byte) in name.iter().enumerate() {
        let is_hex = |digits: &[u8]| digits.iter().all(u8::is_ascii_hexdigit);
        let looks_escaped = byte == b'%' && name.get(at + 1..at + 3).is_some_and(is_hex);
        if byte == b'/' || byte.is_ascii_control() || looks_escaped || bracket == Some(at) {
            escaped.extend_from_slice(percent_encoding::percent_encode_byte(byte).as_bytes());
        } else {
            escaped.push(byte);
        }
    }
    escaped
}

/// The name and the index that a part of a path spells.
pub(crate) fn unescape_name(segment: &[u8]) -> (Cow<'_, [u8]>, Option<usize>) {
    let (escaped, index) = split_index(segment);
    (percent_encoding::percent_decode(escaped).into(), index)
}

fn segment(name: &[u8], index: Option<usize>) -> Vec<u8> {
    let mut segment = escape_name(name);
    if let Some(index) = index.or(name.is_empty().then_some(0)) {
        segment.extend_from_slice(format!("[{index}]").as_bytes());
    }
    segment
}

/// Whether siblings whose names differ only in case count as having one name.
fn ignores_case(parent: &Node) -> bool {
    let rules = entries::archive_of(parent).and_then(|archive| format_of(&archive)?.name_rules());
    rules.is_none_or(|rules| rules.case == Case::Ignored)
}

fn is_typed(node: &Node) -> bool {
    matches!(node.kind(), Kind::Instance | Kind::List | Kind::Null)
}

/// Its part of a path; `None` without a parent.
fn own_segment(node: Node) -> Option<Vec<u8>> {
    let (parent, name) = (node.parent()?, node.name());
    if is_typed(&node) {
        return Some(segment(&name, None));
    }
    let rank = |children: &Children, same: &[u32]| {
        let position = (same.len() > 1).then(|| children.position(&node))??;
        same.binary_search(&(position as u32)).ok()
    };
    Some(segment(&name, parent.with_namesakes(&name, ignores_case(&parent), rank)?))
}

pub(super) fn path_of(node: &Node) -> Vec<u8> {
    let mut segments: Vec<_> = node.lineage().filter_map(own_segment).collect();
    segments.reverse();
    segments.join(&b'/')
}

impl Object {
    /// Its path from the root, or from the top of what was removed with it. [`Self::find`] takes it
    /// back.
    pub fn path(&self) -> Vec<u8> {
        path_of(&self.node())
    }

    pub(crate) fn segment(&self) -> Option<Vec<u8>> {
        own_segment(self.node())
    }

    /// Its children, each with its part of a path. This is much faster than asking each.
    pub fn children_with_segments(&self) -> Result<Vec<(Vec<u8>, Self)>> {
        let children: Vec<_> = self.children()?.collect();
        let ignore_case = ignores_case(&self.node());
        let names: Vec<Cow<[u8]>> = match self.kind() {
            Kind::List => {
                (0..children.len()).map(|index| index.to_string().into_bytes().into()).collect()
            }
            _ => children.iter().map(Self::name).collect(),
        };
        let keys: Vec<_> = names
            .iter()
            .map(|name| {
                if ignore_case { name.to_ascii_lowercase().into() } else { Cow::Borrowed(&**name) }
            })
            .collect();
        let mut counts = foldhash::HashMap::<&[u8], (usize, usize)>::default();
        keys.iter().for_each(|key| counts.entry(key).or_default().0 += 1);
        let segments: Vec<_> = std::iter::zip(&names, &keys)
            .map(|(name, key)| {
                let (total, seen) = counts.entry(key).or_default();
                *seen += 1;
                segment(name, (*total > 1).then_some(*seen - 1))
            })
            .collect();
        Ok(segments.into_iter().zip(children).collect())
    }

    /// The object at a `/`-separated path below this one, through nested files and into objects.
    ///
    /// Each part is a name, compared as by [`Self::child_named`]. `name[n]` is the n-th sibling of
    /// that name, from 0, and `%XX` is the byte with that hex code.
    pub fn find(&self, path: impl AsRef<[u8]>) -> Result<Option<Self>> {
        let (mut at, mut rest) = (self.clone(), path.as_ref());
        loop {
            rest = &rest[rest.iter().take_while(|&&byte| byte == b'/').count()..];
            if rest.is_empty() {
                return Ok(Some(at));
            }
            let step = match at.entry_along(rest)? {
                Some(found) => Some(found),
                None => {
                    let len = memchr::memchr(b'/', rest).unwrap_or(rest.len());
                    at.child_at(&rest[..len], len < rest.len())?.map(|child| (child, len))
                }
            };
            let Some((next, len)) = step else { return Ok(None) };
            (at, rest) = (next, &rest[len..]);
        }
    }

    /// As [`Self::find`], where finding nothing is an error.
    pub fn at(&self, path: impl AsRef<[u8]>) -> Result<Self> {
        let path = path.as_ref();
        self.find(path)?
            .ok_or_else(|| self.locate(error!(NotFound, "there is no `{}`", Printable(path))))
    }

    /// In an archive, the entry that the start of `path` names, and how much of it that took. The
    /// archive's index finds it without a look at any folder.
    fn entry_along(&self, path: &[u8]) -> Result<Option<(Self, usize)>> {
        if !self.format()?.is_some_and(|format| format.is_archive()) {
            return Ok(None);
        }
        let mut ends = Vec::new();
        for part in path
            .split(|&byte| byte == b'/')
            .take_while(|part| !part.is_empty() && escape_name(part) == *part)
        {
            ends.push(ends.last().map_or(0, |end| end + 1) + part.len());
        }
        for &end in ends.iter().rev() {
            match self.entry(&path[..end])? {
                // What only has the name of a folder must not hide what is in that folder.
                Some(entry)
                    if end == path.len()
                        || self.entry_with(&path[..end], Kind::Folder, false)?.is_none() =>
                {
                    return Ok(Some((entry, end)));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn child_at(&self, segment: &[u8], more_follows: bool) -> Result<Option<Self>> {
        let (name, index) = unescape_name(segment);
        let pick = |children: &Children, same: &[u32]| {
            let mut same = same[index.unwrap_or(0).min(same.len())..]
                .iter()
                .filter_map(|&position| children.get(position as usize));
            same.find(|child| index.is_some() || child.kind() == Kind::Folder)
                .map(|child| self.handle(&child))
        };
        let found = match index.is_some() || more_follows && self.folder_rules().is_some() {
            true => self.loaded(|node| node.with_namesakes(&name, ignores_case(node), pick))?,
            false => None,
        };
        match found {
            Some(child) => Ok(Some(child)),
            // A name that only looks like it has an index or an escape is still found.
            None if index.is_some() => self.child_named(segment),
            None => self
                .child_named(&name)?
                .map_or_else(|| self.child_named(segment), |child| Ok(Some(child))),
        }
    }
}
