//! The flat records of QuArK objects.

mod builder;

use std::ops::Range;
use std::sync::Arc;

use once_cell::sync::OnceCell;

pub(crate) use builder::{Open, TreeBuilder};

use super::interner::{Str, Strings};
use super::node::Birth;
use super::{FileStrings, Kind, Span, Specific, Stored};
use crate::error::Result;
use crate::source::Extent;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuarkForm {
    Binary,
    Text,
}

pub(crate) struct TreeTable {
    /// In depth-first order, so that siblings have rising indexes.
    nodes: Vec<Record>,
    specifics: Vec<(Str, Str)>,
    children: Vec<u32>,
    strings: Strings,
    /// The first node and first ID of each body, when the table holds those of several owners.
    bodies: Vec<(u32, u64)>,
    lazy: bool,
    origin: Option<(QuarkForm, Extent)>,
    /// A private copy of a text origin. Edited text is spliced from it for as long as it lives.
    resident: OnceCell<Extent>,
    /// If the origin is a whole binary file, its header.
    header: Option<Box<[u8; 32]>>,
    pub has_byte_order_mark: bool,
}

#[derive(Clone, Copy)]
struct Record {
    name: Str,
    /// For a body, its owner's distance from the first owner.
    parent: u32,
    /// For an include, `len` is 0 and `start` counts the specifics before it.
    specifics: Span,
    children: Span,
    /// Where it is in the origin.
    stored: Span,
    kind: Kind,
    is_body: bool,
    is_unloaded: bool,
}

impl TreeTable {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn is_lazy(&self) -> bool {
        self.lazy
    }

    pub fn strings(&self) -> &Arc<FileStrings> {
        &self.strings.file
    }

    /// How many objects have their contents here.
    pub fn loaded_objects(&self) -> usize {
        self.nodes.iter().filter(|node| node.kind == Kind::Object && !node.is_unloaded).count()
    }

    /// The index of each body, and its owner's distance from the first owner.
    pub fn bodies(&self) -> impl Iterator<Item = (u32, u32)> {
        self.bodies.iter().map(|&(index, _)| (index, self.record(index).parent))
    }

    /// Gives each body IDs that do not depend on which others were loaded with it.
    pub(super) fn number_bodies(&mut self, first_id: impl Fn(u32) -> u64) {
        for (index, id) in &mut self.bodies {
            *id = first_id(self.nodes[*index as usize].parent);
        }
    }

    pub(super) fn id(&self, index: u32) -> Option<u64> {
        let (body, first_id) =
            self.bodies[..self.bodies.partition_point(|body| body.0 <= index)].last()?;
        Some(first_id + u64::from(index - body))
    }

    #[inline]
    fn record(&self, index: u32) -> &Record {
        &self.nodes[index as usize]
    }

    #[inline]
    fn text(&self, text: Str) -> &[u8] {
        self.strings.get(text)
    }

    #[inline]
    pub fn name(&self, index: u32) -> &[u8] {
        self.text(self.record(index).name)
    }

    #[inline]
    pub(super) fn kind(&self, index: u32) -> Kind {
        self.record(index).kind
    }

    #[inline]
    pub fn is_unloaded(&self, index: u32) -> bool {
        self.record(index).is_unloaded
    }

    pub(super) fn birth(&self, index: u32) -> Birth {
        match *self.record(index) {
            Record { is_body: true, parent, .. } => Birth::Body(parent),
            _ if index == 0 => Birth::Alone,
            Record { parent, .. } => Birth::Child(parent),
        }
    }

    #[inline]
    pub fn child_range(&self, index: u32) -> Range<usize> {
        self.record(index).children.range()
    }

    #[inline]
    pub(super) fn child_table(&self) -> &[u32] {
        &self.children
    }

    /// The children that a node was born with.
    pub fn children(&self, index: u32) -> &[u32] {
        &self.children[self.child_range(index)]
    }

    #[inline]
    pub fn specific_range(&self, index: u32) -> Range<usize> {
        self.record(index).specifics.range()
    }

    #[inline(always)]
    pub fn specific(&self, position: usize) -> Specific<'_> {
        let (name, value) = self.specifics[position];
        Specific::quark(self.text(name), name.is_marked(), self.text(value))
    }

    pub(super) fn specifics_before(&self, include: u32) -> u32 {
        self.record(include).specifics.start
    }

    /// The bytes that this table was parsed from.
    pub fn origin(&self) -> Option<(QuarkForm, &Extent)> {
        self.origin.as_ref().map(|(form, extent)| (*form, self.resident.get().unwrap_or(extent)))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.origin, Some((QuarkForm::Text, _)))
    }

    pub fn header(&self) -> Option<&[u8; 32]> {
        self.header.as_deref()
    }

    pub fn set_header(&mut self, header: [u8; 32]) {
        self.header = Some(Box::new(header));
    }

    /// Where a node is in the origin.
    pub fn span(&self, index: u32) -> Range<u64> {
        let range = self.record(index).stored.range();
        range.start as u64..range.end as u64
    }

    pub fn stored(&self, index: u32) -> Option<Stored> {
        let (form, origin) = self.origin().filter(|_| self.kind(index) == Kind::Object)?;
        Some(Stored::Quark(form, origin.slice(self.span(index))))
    }

    /// Takes a copy of a text origin, before the first edit. If the file has changed by then, only
    /// its layout is lost, and a save in place is refused anyway.
    pub fn keep_text(&self) {
        // A save meets any failure again.
        let _ = self.kept_text();
    }

    /// The copy of a text origin, taken now if need be.
    pub fn kept_text(&self) -> Result<Option<&Extent>> {
        let Some((QuarkForm::Text, text)) = &self.origin else { return Ok(None) };
        crate::error::if_sound(
            self.resident.get_or_try_init(|| text.read_vec().map(Extent::memory)),
        )
    }
}
