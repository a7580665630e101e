//! The folders that an archive's paths imply. They are worked out when first needed.

use std::ops::Range;

use hashbrown::HashTable;

use super::{Directory, Span, folded_hash};

pub(crate) struct Folders {
    root: u32,
    /// Of each record, the root and each folder. For a record that marks a folder, that folder.
    parents: Vec<u32>,
    /// The root, then the folders.
    folders: Vec<Folder>,
    children: Vec<u32>,
    by_path: HashTable<u32>,
    /// Each folder with each record that marks it, sorted.
    marks: Vec<(u32, u32)>,
}

#[derive(Default)]
struct Folder {
    path: Span,
    children: Span,
    first_record: u32,
}

impl Folders {
    pub(super) fn new(directory: &Directory) -> Self {
        let (root, rules) = (directory.root(), directory.rules);
        let mut view = Self {
            root,
            parents: vec![root; root as usize + 1],
            folders: vec![Folder::default()],
            children: Vec::new(),
            by_path: HashTable::new(),
            marks: Vec::new(),
        };
        let mut in_order = Vec::with_capacity(root as usize);
        let mut previous: (&[u8], u32) = (b"", root);
        for record in 0..root {
            let path = directory.path(record);
            let last = if rules.zip_paths {
                memchr::memrchr2(b'/', b'\\', path)
            } else {
                memchr::memrchr(b'/', path)
            };
            let prefix = &path[..last.filter(|_| rules.folders).map_or(0, |last| last + 1)];
            if prefix != previous.0 {
                previous = (prefix, view.make(directory, record, prefix, &mut in_order));
            }
            view.parents[record as usize] = previous.1;
            if rules.is_folder_mark(path) {
                view.marks.push((previous.1, record))
            } else {
                in_order.push(record)
            }
        }
        view.marks.sort_unstable();
        view.list_children(&in_order);
        view
    }

    /// The folder of `prefix`, which is empty or ends in a separator.
    fn make(
        &mut self,
        directory: &Directory,
        record: u32,
        prefix: &[u8],
        in_order: &mut Vec<u32>,
    ) -> u32 {
        let Some((_, whole)) = prefix.split_last() else { return self.root };
        self.find(directory, whole).unwrap_or_else(|| {
            let ends = (0..prefix.len()).filter(|&at| directory.rules.is_separator(prefix[at]));
            ends.take(directory.folder_levels).fold(self.root, |parent, end| {
                self.find(directory, &prefix[..end]).unwrap_or_else(|| {
                    let path =
                        Span { start: directory.paths[record as usize].start, len: end as u32 };
                    *in_order.push_mut(self.add(directory, parent, path, record))
                })
            })
        })
    }

    fn add(&mut self, directory: &Directory, parent: u32, path: Span, first_record: u32) -> u32 {
        let folder = self.parents.len() as u32;
        self.parents.push(parent);
        self.folders.push(Folder { path, first_record, children: Span::default() });
        let hash = |&folder: &u32| {
            folded_hash(&directory.bytes[self.folders[(folder - self.root) as usize].path.range()])
        };
        self.by_path.insert_unique(hash(&folder), folder, hash);
        folder
    }

    fn list_children(&mut self, in_order: &[u32]) {
        let slot = |child: u32| (self.parents[child as usize] - self.root) as usize;
        in_order.iter().for_each(|&child| self.folders[slot(child)].children.len += 1);
        let mut start = 0;
        for folder in &mut self.folders {
            folder.children.start = start;
            start += std::mem::take(&mut folder.children.len);
        }
        self.children = vec![0; in_order.len()];
        for &child in in_order {
            let children = &mut self.folders[slot(child)].children;
            self.children[children.range().end] = child;
            children.len += 1;
        }
    }

    /// The folder that was born with this path.
    pub fn find(&self, directory: &Directory, path: &[u8]) -> Option<u32> {
        let same =
            |&folder: &u32| directory.rules.same(&directory.bytes[self.path(folder).range()], path);
        self.by_path.find(folded_hash(path), same).copied()
    }

    pub(super) fn marks_of(&self, folder: u32) -> impl Iterator<Item = u32> {
        let from = &self.marks[self.marks.partition_point(|mark| mark.0 < folder)..];
        from.iter().take_while(move |mark| mark.0 == folder).map(|mark| mark.1)
    }

    pub(super) fn len(&self) -> usize {
        self.folders.len() - 1
    }

    fn folder(&self, index: u32) -> &Folder {
        &self.folders[(index - self.root) as usize]
    }

    pub fn parent(&self, index: u32) -> u32 {
        self.parents[index as usize]
    }

    pub(super) fn path(&self, folder: u32) -> Span {
        self.folder(folder).path
    }

    /// Siblings are in the order of this: the first record at or below them.
    pub(super) fn rank(&self, index: u32) -> u32 {
        if index < self.root { index } else { self.folder(index).first_record }
    }

    pub(super) fn child_range(&self, folder: u32) -> Range<usize> {
        self.folder(folder).children.range()
    }

    pub(super) fn child_table(&self) -> &[u32] {
        &self.children
    }
}
