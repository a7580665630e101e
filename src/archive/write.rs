//! Plans a file's bytes. The formats do the writing; this answers what they ask of the tree.

use super::Tree;
use super::load::format_of;
use crate::error::{Result, error};
use crate::formats::{Format, Output, Writer};
use crate::model::{Kind, Node};
use crate::source::Extent;
use crate::work::Work;

/// Lives under the tree's edit lock.
pub(super) struct Planner<'a> {
    tree: &'a Tree,
    pub work: Work<'a>,
    pub level: Option<u8>,
    /// Whether the root is being written in another format.
    pub converts_root: bool,
    /// `Some` if objects are going to be re-pointed at the new file.
    pub stand_in: Option<Extent>,
    pub kept: Vec<Extent>,
}

impl<'a> Planner<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            work: Work::default(),
            level: None,
            converts_root: false,
            stand_in: None,
            kept: Vec::new(),
        }
    }

    /// Writes a `.qrk` or the like that lies inside a QuArK file, as a file of its own.
    pub fn embedded(&mut self, object: &Node) -> Result<Output> {
        self.load(object)?;
        let has_includes = object.any_below(&mut |node| node.kind() == Kind::Include);
        if has_includes { Format::QuarkText } else { Format::QuarkBinary }.code().write(
            object,
            &object.name(),
            self,
        )
    }
}

impl Writer for Planner<'_> {
    fn load(&mut self, node: &Node) -> Result<()> {
        self.tree.load(node, !node.has_state())
    }

    fn file(&mut self, entry: &Node) -> Result<Output> {
        let format = format_of(entry)
            .ok_or_else(|| error!(SourceChanged, "its bytes can no longer be read"))?;
        format.code().write(entry, &entry.name(), self)
    }

    fn can_write(&self, entry: &Node) -> bool {
        entry.is_loaded() && format_of(entry).is_some()
    }

    fn converts(&self, file: &Node) -> bool {
        self.converts_root && *file == self.tree.root
    }

    fn keep(&mut self, extent: &Extent) {
        self.kept.push(extent.clone());
    }

    fn keep_entry(&mut self, entry: &Node) -> Result<()> {
        match entry.stored()? {
            Some(_) => super::save::needs(entry, &mut self.kept),
            None => Ok(()),
        }
    }

    fn stand_in(&self) -> Option<Extent> {
        self.stand_in.clone()
    }

    fn work(&self) -> Work<'_> {
        self.work
    }

    fn compression_level(&self) -> Option<u8> {
        self.level
    }
}
