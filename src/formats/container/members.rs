//! Flattens an archive's folders back into the list that is stored.

use std::borrow::Cow;

use super::{Change, Container, Member};
use crate::error::Result;
use crate::formats::output::keep_longest_rising;
use crate::formats::zip::Zip;
use crate::model::{Directory, Fields, Kind, Node, Records, Storage};

/// An entry, or the mark of a folder, with its full path.
pub(crate) struct Listed<'a> {
    pub node: Node<'a>,
    pub path: Cow<'a, [u8]>,
    /// Its record in the directory that the archive was loaded with.
    record: Option<u32>,
    is_mark: bool,
    /// Twice the record that it keeps its place by, plus one; or twice the one that it goes before;
    /// or `NEW` and when it arrived.
    order: u64,
}

const NEW: u64 = 1 << 40;
const LAST: u64 = u64::MAX;

/// Whether `child` has the name and the folder that it was loaded with.
fn is_unmoved(child: &Node, folder: &Node, directory: &Directory) -> bool {
    !child.has_state() || {
        let born_in = child
            .directory()
            .filter(|own| std::ptr::eq(*own, directory))
            .map(|_| directory.folders().parent(child.index));
        born_in.is_some_and(|parent| child.sibling(parent) == *folder)
            && child.state(|state| state.name.is_none()) == Some(true)
    }
}

fn join(folder: Option<&[u8]>, child: &Node) -> Vec<u8> {
    let path =
        folder.map_or_else(|| child.name().into(), |folder| [folder, b"/", &child.name()].concat());
    let spelled = child.state(|state| state.spelled_path.clone()).flatten();
    spelled.filter(|spelled| Zip.rules().alike(spelled, &path)).map_or(path, Vec::from)
}

/// The archive that an entry or folder is in, and the path that it is stored under.
pub(crate) fn entry_path(node: &Node) -> Option<(Node<'static>, Vec<u8>)> {
    let mut steps = vec![node.to_owned()];
    let archive = loop {
        match steps[steps.len() - 1].parent()? {
            folder if folder.kind() == Kind::Folder => steps.push(folder),
            archive => break archive,
        }
    };
    let body = archive.body()?.to_owned();
    let (mut path, mut unmoved) = (None::<Vec<u8>>, Some(&body));
    for step in steps.iter().rev() {
        let born = body
            .directory()
            .filter(|directory| unmoved.is_some_and(|folder| is_unmoved(step, folder, directory)));
        path = Some(born.map_or_else(
            || join(path.as_deref(), step),
            |directory| directory.path(step.index).into(),
        ));
        unmoved = born.map(|_| step);
    }
    Some((archive, path?))
}

struct Walk<'a> {
    body: Option<&'a Node<'a>>,
    listed: Vec<Listed<'a>>,
    with_marks: bool,
}

impl<'a> Walk<'a> {
    fn born(&self, node: &Node) -> Option<(&'a Node<'a>, &'a Directory)> {
        let body = self.body.filter(|body| std::sync::Arc::ptr_eq(&body.block, &node.block))?;
        Some((body, body.directory()?))
    }

    /// `unmoved` is the folder's record, if it still has the path that it was loaded with.
    fn folder(&mut self, folder: &Node, path: Option<&[u8]>, unmoved: Option<&Node>) {
        let Some(children) = folder.children() else { return };
        let mut own = Vec::with_capacity(children.len());
        for child in children.iter() {
            let born = self.born(&child);
            let kept = born
                .filter(|born| unmoved.is_some_and(|folder| is_unmoved(&child, folder, born.1)));
            let path = kept.map_or_else(
                || join(path, &child).into(),
                |born| Cow::Borrowed(born.1.path(child.index)),
            );
            if child.kind() == Kind::Folder {
                self.marks_of(&child, &path, kept.is_some());
                self.folder(&child, Some(&path), kept.map(|_| &child));
            } else {
                let node = born
                    .map_or_else(|| child.to_owned(), |born| Node::at(&born.0.block, child.index));
                let record = born.map(|_| child.index);
                own.push((self.listed.len(), record));
                self.listed.push(Listed { node, path, record, is_mark: false, order: LAST });
            }
        }
        keep_longest_rising(&mut own, |entry| &mut entry.1);
        let mut before = LAST;
        for &(index, record) in own.iter().rev() {
            let arrival =
                || NEW + self.listed[index].node.state(|state| state.arrival).unwrap_or(0);
            before = record.map_or_else(|| before.min(arrival()), |record| 2 * u64::from(record));
            self.listed[index].order = before + u64::from(record.is_some());
        }
    }

    fn marks_of(&mut self, folder: &Node, path: &[u8], unmoved: bool) {
        if !self.with_marks {
            return;
        }
        let mark = |path, record: Option<u32>| {
            let order = record.map_or(LAST, |record| 2 * u64::from(record) + 1);
            Listed { node: folder.to_owned(), path, record, is_mark: true, order }
        };
        let new_path = || Cow::Owned([path, b"/"].concat());
        if let Some((_, directory)) = self.born(folder) {
            let path = |record| if unmoved { directory.path(record).into() } else { new_path() };
            self.listed.extend(
                directory.marks_of(folder.index).map(|record| mark(path(record), Some(record))),
            );
        } else if folder.children().is_some_and(|children| children.len() == 0) {
            self.listed.push(mark(new_path(), None));
        }
    }
}

fn list<'a>(archive: &Node, body: Option<&'a Node<'a>>, with_marks: bool) -> Vec<Listed<'a>> {
    let directory = body.and_then(Node::directory);
    let mut walk = Walk {
        body,
        listed: Vec::with_capacity(directory.map_or(0, |directory| directory.paths.len() + 1)),
        with_marks,
    };
    crate::source::os::expect_to_fill(walk.listed.spare_capacity_mut());
    walk.folder(archive, None, body);
    if !walk.listed.is_sorted_by_key(|listed| listed.order) {
        walk.listed.sort_by_cached_key(|listed| listed.order);
    }
    walk.listed
}

/// The entries of a loaded archive whose contents are `body`, in the order that they are stored.
pub(crate) fn members<'a>(archive: &Node, body: &'a Node<'a>) -> Vec<Listed<'a>> {
    list(archive, Some(body), false)
}

pub(super) fn to_write<'a>(
    format: &dyn Container,
    archive: &Node,
    body: Option<&'a Node<'a>>,
    old: Option<&Directory>,
) -> Result<Vec<Member<'a>>> {
    let traits = format.traits();
    let member = |listed: Listed<'a>| {
        let record = listed.record.filter(|_| old.is_some());
        let untouched = old.zip(record).is_some_and(|(old, record)| {
            let range = old.records.stated_range(old, record);
            // Data that lies in the header or the directory must get out of the way of the new ones.
            let in_the_way = !traits.local_headers
                && !range.is_empty()
                && range.end <= old.file.len()
                && (range.start < traits.header_len
                    || range.start < old.place.end && old.place.start < range.end);
            let edited = listed.node.state(|state| {
                !matches!(state.storage, Storage::Born) || state.entry_fields.is_some()
            });
            let same_path =
                matches!(listed.path, Cow::Borrowed(_)) || *listed.path == *old.path(record);
            same_path && (listed.is_mark || edited != Some(true)) && !in_the_way
        });
        let change = (!untouched).then(|| {
            let node = (!listed.is_mark).then(|| listed.node.to_owned());
            let fields = node
                .as_ref()
                .map_or_else(Fields::default, |node| node.entry_fields().only(traits.entry_fields));
            Box::new(Change { node, fields, data: None })
        });
        Member { path: listed.path, record, change, offset: 0 }
    };
    let mut members: Vec<_> =
        list(archive, body, format.rules().zip_paths).into_iter().map(member).collect();
    if traits.sorted {
        sort_in_new_paths(&mut members, old);
    }
    Ok(members)
}

/// Old paths keep their order, even a wrong one.
fn sort_in_new_paths(members: &mut Vec<Member>, old: Option<&Directory>) {
    let is_new = |member: &mut Member| {
        member.change.is_some()
            && old.zip(member.record).is_none_or(|(old, record)| old.path(record) != &*member.path)
    };
    let mut new: Vec<_> = members.extract_if(.., is_new).collect();
    if new.is_empty() {
        return;
    }
    new.sort_by(|a, b| a.path.cmp(&b.path));
    let mut new = new.into_iter().peekable();
    for kept in std::mem::replace(members, Vec::with_capacity(members.len() + new.len())) {
        members.extend(std::iter::from_fn(|| new.next_if(|new| new.path < kept.path)));
        members.push(kept);
    }
    members.extend(new);
}
