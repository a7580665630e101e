//! What is laid over a node's record once it is edited or loaded.

use std::sync::Arc;

use super::children::Links;
use super::namesakes::NameCaches;
use super::typed::EditedInstance;
use super::{EditedSpecifics, Fields, Kind, Node, QuarkForm, WeakNode};
use crate::source::{Extent, Packed};

/// Each field's default means "as the record says".
#[derive(Default)]
pub(crate) struct State {
    pub name: Option<Arc<[u8]>>,
    pub kind: Option<Kind>,
    pub place: Place,
    pub host_word: usize,
    /// The save period of the last edit at or below this node; 0 if there was none.
    pub edited_in: u64,
    pub storage: Storage,
    pub contents: Contents,
    /// Counts the times that the contents were replaced, which voids a load that is under way.
    pub contents_version: u32,
    /// The format of a file's contents, once it is known.
    pub format: Option<FormatTag>,
    /// The file was saved in another format, so the layout that it was loaded with is void.
    pub converted: bool,
    /// What an archive records about this entry.
    pub entry_fields: Option<Arc<Fields>>,
    /// A new ZIP entry's path, where it spells its folders otherwise than they are called. It counts
    /// for as long as it is alike to the path that the entry's place gives.
    pub spelled_path: Option<Box<[u8]>>,
    /// When it was put into an archive; entries that have no old place are stored in this order.
    pub arrival: u64,
    /// What this archive records about itself.
    pub header_fields: Option<Arc<Fields>>,
    pub specifics: Option<Arc<EditedSpecifics>>,
    pub instance: Option<Arc<EditedInstance>>,
    pub(super) children: Option<Arc<Links>>,
    pub(super) names: NameCaches,
    /// In an archive: the entries and folders that got a new path, by the folded hash of that path.
    pub new_paths: Option<Box<foldhash::HashMap<u64, Vec<WeakNode>>>>,
}

/// Stands for a format, which only the layers above know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FormatTag(pub u8);

#[derive(Clone, Default)]
pub(crate) enum Place {
    #[default]
    Born,
    /// `hint` is the index that it was put at, from which its present one is searched.
    Under {
        parent: WeakNode,
        hint: usize,
    },
    Detached,
}

#[derive(Clone, Default)]
pub(crate) enum Storage {
    #[default]
    Born,
    /// No bytes anywhere match the node: it must be written anew.
    Outdated,
    At(Box<Stored>),
}

/// Bytes that hold a node and all below it.
#[derive(Clone)]
pub(crate) enum Stored {
    /// A binary body, or a text block with its braces.
    Quark(QuarkForm, Extent),
    /// A file as an archive or the disk holds it.
    File(Packed),
    /// Contents that a caller has set, and that have not been saved.
    Fresh(Extent),
}

#[derive(Clone, Default)]
pub(crate) enum Contents {
    #[default]
    Born,
    Unloaded,
    /// Loaded, and found to be in no format that we know.
    Plain,
    /// Loaded: the specifics and children are those of this node of another block.
    Body(Node<'static>),
}

impl Stored {
    pub fn extent(&self) -> &Extent {
        match self {
            Self::Quark(_, extent) | Self::Fresh(extent) | Self::File(Packed { extent, .. }) => {
                extent
            }
        }
    }

    pub fn extent_mut(&mut self) -> &mut Extent {
        match self {
            Self::Quark(_, extent) | Self::Fresh(extent) | Self::File(Packed { extent, .. }) => {
                extent
            }
        }
    }

    pub fn into_packed(self) -> Packed {
        match self {
            Self::File(packed) => packed,
            Self::Quark(_, extent) | Self::Fresh(extent) => Packed::plain(extent),
        }
    }
}

impl From<Stored> for Storage {
    fn from(stored: Stored) -> Self {
        Self::At(Box::new(stored))
    }
}

impl State {
    pub fn loaded_format(&self) -> Option<FormatTag> {
        self.format.filter(|_| !matches!(self.contents, Contents::Unloaded))
    }

    pub fn has_edited_children(&self) -> bool {
        self.children.is_some()
    }

    /// Forgets all that loading and editing brought, down to the children. Returns the old state
    /// of those fields, to be dropped outside the lock.
    pub fn unload(&mut self) -> Self {
        self.names.clear();
        Self {
            contents: std::mem::replace(&mut self.contents, Contents::Unloaded),
            converted: std::mem::take(&mut self.converted),
            header_fields: self.header_fields.take(),
            specifics: self.specifics.take(),
            instance: self.instance.take(),
            children: self.children.take(),
            new_paths: self.new_paths.take(),
            ..Self::default()
        }
    }
}
