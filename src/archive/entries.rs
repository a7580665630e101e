//! An archive's entries by their stored paths: listing, looking up and putting.

use std::borrow::Cow;

use super::Object;
use super::load::format_of;
use super::tree::Edits;
use crate::error::{Printable, Result, fail};
use crate::formats::{self, Format, entry_path};
use crate::model::{Case, Children, Kind, NameRules, Node, folded_hash};

/// An entry, and the full path that it is stored under.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The path, exactly as it is stored.
    pub path: Vec<u8>,
    /// The entry.
    pub object: Object,
}

/// The nearest object at or above `node` that is not a folder.
pub(super) fn archive_of<'a>(node: &Node<'a>) -> Option<Node<'a>> {
    node.lineage().find(|node| node.kind() != Kind::Folder)
}

/// Of several alike, the one that the format's engine would take.
struct Pick {
    rules: NameRules,
    /// Whether the directory's order may no longer be that of the tree.
    is_edited: bool,
    best: Option<(Node<'static>, bool)>,
}

impl Pick {
    fn offer(&mut self, node: &Node, exact: bool) {
        let exact = exact || self.rules.case == Case::Ignored;
        let beats = |(best, is_exact): &(Node, bool)| {
            if exact == *is_exact {
                self.is_stored_after(node, best) == self.rules.last_wins
            } else {
                exact
            }
        };
        if (exact || self.rules.case != Case::Exact) && self.best.as_ref().is_none_or(beats) {
            self.best = Some((node.to_owned(), exact));
        }
    }

    /// Candidates from an unedited directory, and from one folder, are offered in order.
    fn is_stored_after(&self, node: &Node, other: &Node) -> bool {
        let rank = |node: &Node| {
            (node.born_entry().is_none().then(|| node.state(|state| state.arrival)), node.index)
        };
        let position = |node: &Node| node.parent()?.children()?.position(node);
        !self.is_edited
            || if node.parent() == other.parent() {
                position(node) > position(other)
            } else {
                rank(node) > rank(other)
            }
    }

    fn finish(self) -> Option<Node<'static>> {
        self.best.map(|best| best.0)
    }
}

/// The entry or folder of a loaded archive that is stored under `path`.
pub(super) fn look_up(
    archive: &Node,
    path: &[u8],
    kind: Kind,
    rules: NameRules,
) -> Option<Node<'static>> {
    let (body, moved) = archive.state(|state| {
        let moved = state
            .new_paths
            .as_ref()
            .map(|paths| paths.get(&folded_hash(path)).cloned().unwrap_or_default());
        (archive.body_in(state), moved)
    })?;
    let (body, mut pick) = (body?, Pick { rules, is_edited: moved.is_some(), best: None });
    // Once paths have changed, each candidate must show that it still has this one.
    let offer_if_there = |pick: &mut Pick, node: &Node| {
        let is_there = |(holder, now): &(Node, Vec<u8>)| {
            holder == archive && rules.alike(now, path) && node.kind() == kind
        };
        entry_path(node).filter(is_there).inspect(|(_, now)| pick.offer(node, now == path));
    };
    if let Some(directory) = body.directory() {
        let mut offer = |index| match moved {
            None => pick.offer(&Node::at(&body.block, index), directory.path(index) == path),
            Some(_) => offer_if_there(&mut pick, &Node::at(&body.block, index)),
        };
        match kind {
            Kind::Folder => directory.folders().find(directory, path).into_iter().for_each(offer),
            _ => directory.find(path, &mut offer),
        }
    }
    moved
        .iter()
        .flatten()
        .filter_map(|node| node.upgrade())
        .for_each(|node| offer_if_there(&mut pick, &node));
    pick.finish()
}

/// `None` while `folder` is unloaded.
pub(super) fn child_named(
    folder: &Node,
    name: &[u8],
    rules: NameRules,
) -> Option<Option<Node<'static>>> {
    folder.with_namesakes(name, true, |children, same| {
        let mut pick = Pick { rules, is_edited: false, best: None };
        for child in same.iter().filter_map(|&position| children.get(position as usize)) {
            pick.offer(&child, *child.name() == *name);
        }
        pick.finish()
    })
}

impl Edits {
    /// Lets look-ups know that paths in the archive around `folder` have changed, and which new
    /// ones there are at and below `arrived`.
    pub(super) fn note_paths(&self, folder: &Node, arrived: Option<&Node>) {
        fn collect(node: &Node, path: Vec<u8>, paths: &mut Vec<(u64, Node<'static>)>) {
            paths.push((folded_hash(&path), node.to_owned()));
            for child in node
                .children()
                .iter()
                .filter(|_| node.kind() == Kind::Folder)
                .flat_map(Children::iter)
            {
                collect(&child, [&path[..], b"/", &child.name()].concat(), paths);
            }
        }
        let Some(archive) =
            archive_of(folder).filter(|archive| format_of(archive).is_some_and(Format::is_archive))
        else {
            return;
        };
        let mut paths = Vec::new();
        if let Some((node, (_, path))) = arrived.and_then(|node| Some((node, entry_path(node)?))) {
            collect(node, path, &mut paths);
        }
        archive.edit(|state| {
            let known = state.new_paths.get_or_insert_default();
            for (hash, node) in paths {
                let nodes = known.entry(hash).or_default();
                if nodes.len() == nodes.capacity() {
                    nodes.retain(|node| node.upgrade().is_some());
                }
                if nodes.last().is_none_or(|last| !last.is(&node)) {
                    nodes.push(node.downgrade());
                }
            }
        });
    }
}

impl Object {
    /// For a folder or a loaded archive, the archive's format.
    pub(crate) fn archive_format(&self) -> Option<Format> {
        archive_of(&self.node())
            .and_then(|archive| format_of(&archive))
            .filter(|format| format.is_archive())
    }

    /// Whether it is a folder, or a loaded archive.
    pub fn holds_entries(&self) -> bool {
        self.archive_format().is_some()
    }

    pub(super) fn folder_rules(&self) -> Option<NameRules> {
        self.archive_format()?.name_rules()
    }

    /// The archive that this is or lies in, its rules, and `path` as seen from there.
    fn in_archive<'a>(&self, path: &'a [u8]) -> Result<(Node<'_>, NameRules, Cow<'a, [u8]>)> {
        let node = self.node();
        if let Some(rules) = node
            .state(|state| {
                state.loaded_format().and_then(|format| Format::from(format).name_rules())
            })
            .flatten()
        {
            return Ok((node, rules, path.into()));
        }
        let found = match node.kind() {
            Kind::Folder => entry_path(&node)
                .map(|(archive, own)| (archive, [&own[..], b"/", path].concat().into())),
            _ => Some((node, path.into())),
        };
        let rules = |archive: &Node| {
            self.loaded(|own| own.is_loaded().then(|| format_of(archive)?.name_rules()))
        };
        match found {
            Some((archive, path)) if let Some(rules) = rules(&archive)? => {
                Ok((archive, rules, path))
            }
            _ => self.here(|| fail!(WrongType, "this is not an archive, or a folder in one")),
        }
    }

    /// In an archive or a folder: the entry that is stored under `path`, taken literally.
    ///
    /// The format's own engine decides on case, and on which of several entries counts.
    pub fn entry(&self, path: impl AsRef<[u8]>) -> Result<Option<Self>> {
        self.entry_with(path.as_ref(), Kind::File, false)
    }

    pub(crate) fn entry_with(
        &self,
        path: &[u8],
        kind: Kind,
        ignore_case: bool,
    ) -> Result<Option<Self>> {
        let (archive, mut rules, path) = self.in_archive(path)?;
        if ignore_case && rules.case == Case::Exact {
            rules.case = Case::PreferExact;
        }
        Ok(look_up(&archive, &path, kind, rules).map(|entry| self.handle(&entry)))
    }

    /// Fails unless this is an archive or a folder in one.
    pub(crate) fn entries_are_here(&self) -> Result<()> {
        self.in_archive(b"").map(drop)
    }

    /// Passes the path of each entry to `take`. False unless it is an archive whose paths are as
    /// they were loaded.
    pub(crate) fn for_each_entry_path(&self, mut take: impl FnMut(&[u8])) -> bool {
        let node = self.node();
        let body =
            node.body().filter(|_| node.state(|state| state.new_paths.is_none()) == Some(true));
        let directory = body.as_ref().and_then(Node::directory);
        directory
            .inspect(|directory| {
                (0..directory.root()).for_each(|entry| take(directory.path(entry)))
            })
            .is_some()
    }

    /// All entries of an archive in the order that they are stored, duplicates included.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let (archive, _, own) = self.in_archive(b"")?;
        let Some(body) = archive.body() else { return self.entries() };
        let inside = formats::members(&archive, &body).into_iter().filter(|member| {
            own.is_empty() || member.node.lineage().any(|above| above == self.node())
        });
        Ok(inside
            .map(|member| Entry { object: self.handle(&member.node), path: member.path.into() })
            .collect())
    }

    /// For an entry or a folder, the full path that it is stored under in its archive.
    pub fn entry_path(&self) -> Option<Vec<u8>> {
        matches!(self.kind(), Kind::File | Kind::Folder)
            .then(|| entry_path(&self.node()))?
            .map(|found| found.1)
    }

    /// In an archive or a folder: the folder at `path`, made if it is not there.
    pub fn make_folder(&self, path: impl AsRef<[u8]>) -> Result<Self> {
        self.editing(|edits, _| self.make(edits, path.as_ref(), Kind::Folder, true))
    }

    /// In an archive or a folder: the entry at `path`, made empty with its folders if it is not there.
    pub fn make_entry(&self, path: impl AsRef<[u8]>) -> Result<Self> {
        let path = path.as_ref();
        self.editing(|edits, _| {
            let rules = self.in_archive(path)?.1;
            if path.split(|&byte| rules.is_separator(byte)).any(<[u8]>::is_empty)
                && self.entry(path)?.is_none()
            {
                fail!(Misuse, "the path `{}` has an empty part", Printable(path));
            }
            self.make(edits, path, Kind::File, true)
        })
    }

    /// In an archive or a folder: adds an empty entry that is stored last and under exactly `path`,
    /// even if there is one already.
    pub fn append_entry(&self, path: impl AsRef<[u8]>) -> Result<Self> {
        self.editing(|edits, _| {
            let entry = self.make(edits, path.as_ref(), Kind::File, false)?;
            let (_, _, exact) = self.in_archive(path.as_ref())?;
            if entry.entry_path().is_some_and(|derived| derived != *exact) {
                entry.node().edit(|state| state.spelled_path = Some(exact.into()));
            }
            Ok(entry)
        })
    }

    /// The entry or folder at `path`, and the folders on the way. With `reuse`, one that is there.
    fn make(&self, edits: &mut Edits, path: &[u8], kind: Kind, reuse: bool) -> Result<Self> {
        let (archive, rules, full) = self.in_archive(path)?;
        if let Some(found) = reuse.then(|| look_up(&archive, &full, kind, rules.strict())).flatten()
        {
            return Ok(self.handle(&found));
        }
        let separators = path.iter().filter(|&&byte| rules.is_separator(byte)).count();
        crate::model::check_depth(self.node().depth() + separators + 1)?;
        match path.iter().rposition(|&byte| rules.is_separator(byte)) {
            Some(last) => self.make(edits, &path[..last], Kind::Folder, true)?.create_in(
                edits,
                None,
                &path[last + 1..],
                kind,
            ),
            None => self.create_in(edits, None, path, kind),
        }
    }

    /// Sets the contents of the entry at `path`, adding it and its folders if need be.
    pub fn put(&self, path: impl AsRef<[u8]>, contents: impl Into<Vec<u8>>) -> Result<Self> {
        let entry = self.make_entry(path)?;
        entry.set_content(contents)?;
        Ok(entry)
    }
}
