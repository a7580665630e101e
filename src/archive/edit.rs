//! Changing the shape of the tree: create, insert, move, rename and remove.

use super::load::format_of;
use super::tree::Edits;
use super::{Object, Tree, entries};
use crate::error::{Printable, Result, error, fail, if_sound};
use crate::formats::{Format, quark};
use crate::model::{Kind, MAX_DEPTH, Node, Place, Stored, check_depth};
use crate::source::{Extent, Rope};

/// What a loaded object's children and specifics are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Quark,
    Entries,
    Properties,
    Elements,
    /// An entry in no known format, a link, an include or a null.
    Nothing,
}

pub(super) fn holds(node: &Node) -> Holds {
    match (node.kind(), format_of(node)) {
        (Kind::Object, _) => Holds::Quark,
        (Kind::Folder, _) => Holds::Entries,
        (Kind::Instance, _) | (Kind::File, Some(Format::Bind)) => Holds::Properties,
        (Kind::List, _) => Holds::Elements,
        (Kind::File, Some(format)) if format.is_quark() => Holds::Quark,
        (Kind::File, Some(_)) => Holds::Entries,
        _ => Holds::Nothing,
    }
}

impl Tree {
    fn check_room(&self, parent: &Node, child: &Node) -> Result<()> {
        let depth = parent.depth();
        // Unloaded objects hide their height. Real ones are a dozen levels at most, so it is worth
        // a look only far down.
        if depth > MAX_DEPTH / 2 && child.kind() == Kind::Object {
            self.load_all(child)?;
        }
        if child.parent().is_some_and(|old| old.depth() >= depth) {
            Ok(())
        } else {
            check_depth(depth + child.height())
        }
    }
}

pub(super) fn check_entry_name(folder: &Node, kind: Kind, name: &[u8]) -> Result<()> {
    match entries::archive_of(folder).and_then(|archive| format_of(&archive)?.name_rules()) {
        Some(rules) if kind == Kind::Folder && !rules.folders => {
            fail!(DoesNotFit, "this format has no folders")
        }
        Some(rules) if name.iter().any(|&byte| rules.is_separator(byte)) => {
            fail!(DoesNotFit, "`{}` is a path, where one name is wanted", Printable(name))
        }
        _ => Ok(()),
    }
}

impl Edits {
    /// Lets go of a file's subtree. Those of its objects that are held count as removed.
    pub(super) fn drop_contents(&mut self, file: &Node) {
        let children = file.children();
        for child in children
            .iter()
            .flat_map(|all| all.iter())
            .filter(|child| child.any_loaded(&mut |node| node.is_held()))
        {
            child.tree().inspect(|table| table.keep_text());
            child.edit(|state| state.place = Place::Detached);
            self.note_removed(&child);
        }
        drop(file.edit(|state| {
            (state.format, state.contents_version) = (None, state.contents_version.wrapping_add(1));
            state.unload()
        }));
    }

    pub(super) fn replace_contents(&mut self, file: &Node, contents: Extent) {
        self.touch_listing(file);
        // Dropping the old contents may call the host, which may look at this object.
        drop(
            file.edit(|state| {
                std::mem::replace(&mut state.storage, Stored::Fresh(contents).into())
            }),
        );
        self.drop_contents(file);
    }

    /// Takes `child` from its parent. In an instance, a null or an empty list takes its place.
    pub(super) fn take_out(&mut self, child: &Node) -> Option<usize> {
        let parent = child.parent()?;
        let index = parent.children()?.position(child)?;
        self.touch(&parent);
        if holds(&parent) == Holds::Properties {
            let empty = self.create_typed(
                &parent,
                if child.kind() == Kind::List { Kind::List } else { Kind::Null },
            );
            self.note_link(&parent, &empty);
            parent.exchange(index, child, &empty);
        } else {
            self.note_paths(&parent, None);
            parent.detach(index, child);
        }
        self.note_removed(child);
        Some(index)
    }

    /// Puts a detached `child` under a loaded `parent`.
    pub(super) fn put_in(&mut self, parent: &Node, index: usize, child: &Node) {
        self.touch(parent);
        self.note_link(parent, child);
        parent.attach(index, child);
        if holds(parent) == Holds::Entries {
            let arrival = self.next_serial();
            child.edit(|state| state.arrival = arrival);
            self.note_paths(parent, Some(child));
        }
    }
}

impl Object {
    /// Runs `change` on this object, loaded, while no other edit runs.
    pub(super) fn editing<T>(
        &self,
        change: impl FnOnce(&mut Edits, &Node) -> Result<T>,
    ) -> Result<T> {
        // Most of the reading is done before others are made to wait.
        self.load()?;
        self.locked(|edits, node| self.tree().load(node, false).and_then(|()| change(edits, node)))
    }

    /// Runs `change` while no other edit runs.
    pub(super) fn locked<T>(
        &self,
        change: impl FnOnce(&mut Edits, &Node) -> Result<T>,
    ) -> Result<T> {
        self.here(|| {
            let mut edits = self.tree().edits.lock()?;
            let result = change(&mut edits, &self.node());
            if edits.strings.saved > 0 {
                self.tree().bytes_interned.fetch_add(
                    std::mem::take(&mut edits.strings.saved),
                    std::sync::atomic::Ordering::Relaxed,
                );
            }
            result
        })
    }

    /// Makes an empty child at `index`, or last: an [`Kind::Object`], [`Kind::Link`] or
    /// [`Kind::Include`] in a QuArK object, a [`Kind::File`] or [`Kind::Folder`] in an archive.
    ///
    /// A new file whose name is that of a QuArK file is an empty binary one.
    pub fn create_child(
        &self,
        index: Option<usize>,
        name: impl AsRef<[u8]>,
        kind: Kind,
    ) -> Result<Self> {
        self.editing(|edits, _| self.create_in(edits, index, name.as_ref(), kind))
    }

    /// Appends an empty child: an object to a QuArK object, a file to an archive.
    pub fn add_child(&self, name: impl AsRef<[u8]>) -> Result<Self> {
        self.editing(|edits, node| {
            self.create_in(
                edits,
                None,
                name.as_ref(),
                if holds(node) == Holds::Entries { Kind::File } else { Kind::Object },
            )
        })
    }

    pub(super) fn create_in(
        &self,
        edits: &mut Edits,
        index: Option<usize>,
        name: &[u8],
        kind: Kind,
    ) -> Result<Self> {
        match (holds(&self.node()), kind) {
            (Holds::Quark, Kind::Object | Kind::Link | Kind::Include)
            | (Holds::Entries, Kind::File | Kind::Folder) => {}
            _ => fail!(Misuse, "an object of kind {kind:?} cannot be made here"),
        }
        let child = edits.create_empty(name, kind);
        if kind == Kind::File && Format::QuarkBinary.suits(name) {
            child.edit(|state| state.format = Some(Format::QuarkBinary.into()));
        } else if kind == Kind::File {
            edits.replace_contents(&child, Extent::memory(bytes::Bytes::new()));
        }
        self.insert_in(edits, index, &child)?;
        Ok(self.handle(&child))
    }

    /// Puts `child` at `index`, or last. It may be a removed object, which is how an edit is undone,
    /// or one from elsewhere in the archive, which moves; `index` is where it is afterwards.
    ///
    /// An entry that moves into a QuArK file becomes a tree if it is a QuArK file, or a `Data`
    /// specific if it is text or of unknown class; the way back works too. In an instance, `child`
    /// takes the place of the object or null at `index`.
    pub fn insert(&self, index: Option<usize>, child: &Self) -> Result<()> {
        self.editing(|edits, _| {
            if !self.shares_archive(child) {
                fail!(
                    Misuse,
                    "the object belongs to another archive: clone it into this one instead"
                );
            }
            self.insert_in(edits, index, &child.node())
        })
    }

    pub(super) fn insert_in(
        &self,
        edits: &mut Edits,
        index: Option<usize>,
        child: &Node,
    ) -> Result<()> {
        let (tree, parent) = (self.tree(), self.node());
        if *child == tree.root {
            fail!(Misuse, "the root cannot be moved");
        } else if parent.lineage().any(|above| above == *child) {
            fail!(Misuse, "an object cannot be moved into itself");
        } else if holds(&parent) == Holds::Properties {
            tree.check_room(&parent, child)?;
            return self.replace_property(edits, index, child);
        }
        let crossing = tree.crossing(&parent, child)?;
        tree.check_room(&parent, child)?;
        super::properties::check_element(&parent, child)?;
        let len = self.child_nodes()?.len()
            - usize::from(child.parent().is_some_and(|old| old == parent));
        let index = index.unwrap_or(len);
        if index > len {
            fail!(OutOfRange, "index {index} is beyond the {len} children");
        }
        edits.take_out(child);
        edits.cross(child, crossing);
        edits.put_in(&parent, index, child);
        Ok(())
    }

    /// Takes it out of the tree, and returns the index that it had. While a handle to it is held it
    /// stays usable, even after a save, and [`Self::insert`] puts it back.
    ///
    /// An instance's nested object leaves a null behind, and its list an empty one.
    pub fn remove(&self) -> Result<usize> {
        self.locked(|edits, node| {
            edits
                .take_out(node)
                .ok_or_else(|| error!(Misuse, "it has no parent to be removed from"))
        })
    }

    /// Gives it a new full name. A WAD texture's inner name changes with it.
    pub fn rename(&self, name: impl AsRef<[u8]>) -> Result<()> {
        let (name, tree) = (name.as_ref(), self.tree());
        self.locked(|edits, node| {
            let (old, parent) = (node.name().into_owned(), node.parent());
            match (node.kind(), &parent) {
                _ if *node == tree.root => {
                    fail!(Misuse, "the root is called after its file: save it under the new name")
                }
                (Kind::Instance | Kind::List | Kind::Null, _) => {
                    fail!(Misuse, "a typed object is called after its property")
                }
                (kind @ (Kind::File | Kind::Folder), Some(folder)) => {
                    check_entry_name(folder, kind, name)?
                }
                _ => {}
            }
            if old == name {
                return Ok(());
            } else if node.kind() == Kind::File {
                self.follow_name(edits, &old, name)?;
            }
            edits.touch_listing(node);
            node.set_name(edits.strings.intern(name));
            parent
                .filter(|parent| holds(parent) == Holds::Entries)
                .inspect(|folder| edits.note_paths(folder, Some(node)));
            Ok(())
        })
    }

    /// Some files repeat their name, or its suffix, in their contents.
    fn follow_name(&self, edits: &mut Edits, old: &[u8], new: &[u8]) -> Result<()> {
        let (node, tree) = (self.node(), self.tree());
        // What cannot be read can still be renamed.
        if quark::changes_suffix(old, new)
            && if_sound(tree.load(&node, false))?.is_some()
            && format_of(&node) == Some(Format::QuarkBinary)
        {
            edits.touch(&node);
        }
        let format = node.parent().and_then(|folder| format_of(&folder));
        let Some(format @ (Format::Wad2 | Format::Wad3)) = format else { return Ok(()) };
        let Some(contents) = if_sound(tree.packed(&node).and_then(|packed| packed.unpacked()))?
        else {
            return Ok(());
        };
        let head = contents.slice(0..contents.len().min(16)).read()?;
        if let Some(head) = format.renamed_head(&node.entry_fields(), &head, old, new) {
            let mut renamed = Rope::default();
            renamed.write(&head);
            renamed.copy(contents.slice(head.len() as u64..contents.len()));
            edits.replace_contents(&node, crate::source::Spool::copy_of(&renamed.extent()?)?);
        }
        Ok(())
    }
}
