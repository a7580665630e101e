//! The flat records of QuArK objects, and the builder that parsers fill them through.

use std::ops::Range;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::interner::{Interning, Str, Strings};
use super::node::Birth;
use super::{FileStrings, Kind, Span, Specific, SpecificName, Stored};
use crate::error::{Result, fail};
use crate::source::{Extent, Spool};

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
        crate::error::if_sound(self.resident.get_or_try_init(|| Spool::copy_of(text)))
    }
}

pub(crate) struct TreeBuilder<'a> {
    nodes: Vec<Record>,
    specifics: Vec<(Str, Str)>,
    children: Vec<u32>,
    bodies: Vec<(u32, u64)>,
    lazy: bool,
    strings: Interning<'a>,
    /// The innermost open object.
    current: u32,
    open_children: Vec<u32>,
    /// Specifics of open objects that came after a child's, and so could not follow their own.
    late_specifics: Vec<(Str, Str)>,
}

/// An object that has been opened and must be closed or abandoned.
pub(crate) struct Open {
    index: u32,
    outer: u32,
    children: usize,
    late_specifics: usize,
    child_table: usize,
    specifics: usize,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(strings: &'a Arc<FileStrings>) -> Self {
        let (nodes, specifics, children, bodies, open_children, late_specifics) =
            Default::default();
        let strings = Interning::new(strings);
        Self {
            nodes,
            specifics,
            children,
            bodies,
            lazy: false,
            strings,
            current: 0,
            open_children,
            late_specifics,
        }
    }

    /// Makes room for about so many nodes. What stays unused is never touched, and is given back.
    pub fn reserve(&mut self, nodes: usize) {
        fn reserve<T: Copy>(list: &mut Vec<T>, len: usize) {
            if list.try_reserve(len).is_ok() {
                crate::source::os::expect_to_fill(list.spare_capacity_mut());
            }
        }
        reserve(&mut self.nodes, nodes);
        reserve(&mut self.specifics, nodes * 2);
        reserve(&mut self.children, nodes);
        reserve(&mut self.strings.pool, nodes * 32);
        self.strings.expect(nodes);
    }

    #[inline]
    fn push(&mut self, name: &[u8], kind: Kind, stored: Range<usize>) -> &mut Record {
        self.open_children.push(self.nodes.len() as u32);
        let record = Record {
            name: self.strings.intern(name),
            parent: self.current,
            specifics: Span { start: self.specifics.len() as u32, len: 0 },
            children: Span::default(),
            stored: stored.into(),
            kind,
            is_body: false,
            is_unloaded: false,
        };
        self.nodes.push_mut(record)
    }

    /// Starts an object at `start` of the origin.
    #[inline]
    pub fn open(&mut self, name: &[u8], start: usize) -> Open {
        let index = self.nodes.len() as u32;
        self.push(name, Kind::Object, start..start);
        Open {
            index,
            outer: std::mem::replace(&mut self.current, index),
            children: self.open_children.len(),
            late_specifics: self.late_specifics.len(),
            child_table: self.children.len(),
            specifics: self.specifics.len(),
        }
    }

    /// Starts the contents of the owner that is `offset` nodes after the first.
    pub fn open_body(&mut self, offset: u32, start: usize) -> Open {
        let open = self.open(b"", start);
        let record = &mut self.nodes[open.index as usize];
        (record.is_body, record.parent) = (true, offset);
        self.bodies.push((open.index, 0));
        open
    }

    #[inline]
    pub fn close(&mut self, open: Open, end: usize) {
        let record = &mut self.nodes[open.index as usize];
        record.stored.len = end as u32 - record.stored.start;
        if self.open_children.len() > open.children {
            let start = self.children.len();
            self.children.extend(self.open_children.drain(open.children..));
            record.children = (start..self.children.len()).into();
        }
        if self.late_specifics.len() > open.late_specifics {
            let start = self.specifics.len();
            self.specifics.extend_from_within(record.specifics.range());
            self.specifics.extend(self.late_specifics.drain(open.late_specifics..));
            record.specifics = (start..self.specifics.len()).into();
        }
        self.current = open.outer;
    }

    /// Leaves a damaged object unloaded, for whoever enters it to meet the error. A body is dropped.
    pub fn abandon(&mut self, open: Open, end: usize) {
        self.nodes.truncate(open.index as usize + 1);
        self.open_children.truncate(open.children);
        self.late_specifics.truncate(open.late_specifics);
        self.children.truncate(open.child_table);
        self.specifics.truncate(open.specifics);
        self.bodies.pop_if(|body| body.0 == open.index);
        let record = &mut self.nodes[open.index as usize];
        (record.specifics.len, record.is_unloaded, self.lazy) = (0, true, true);
        self.close(open, end);
    }

    #[inline]
    pub fn specific(&mut self, name: SpecificName, value: &[u8]) {
        let specific = if name.floats {
            // Coordinates seldom repeat, so interning them would only cost time.
            (self.strings.intern(&name.plain()).marked(), self.strings.store(value))
        } else {
            (self.strings.intern(name.as_given()), self.strings.intern(value))
        };
        let own = &mut self.nodes[self.current as usize].specifics;
        if own.range().end == self.specifics.len() {
            own.len += 1;
            self.specifics.push(specific);
        } else {
            self.late_specifics.push(specific);
        }
    }

    pub fn unloaded(&mut self, name: &[u8], stored: Range<usize>) {
        self.push(name, Kind::Object, stored).is_unloaded = true;
        self.lazy = true;
    }

    pub fn link(&mut self, name: &[u8]) {
        self.push(name, Kind::Link, 0..0);
    }

    pub fn include(&mut self, name: &[u8], open: &Open) {
        let late = (self.late_specifics.len() - open.late_specifics) as u32;
        let before = self.nodes[open.index as usize].specifics.len + late;
        self.push(name, Kind::Include, 0..0).specifics.start = before;
    }

    /// The table, and the number of bytes that interning saved.
    pub fn finish(self, origin: Option<(QuarkForm, Extent)>) -> Result<(TreeTable, u64)> {
        let Self { mut nodes, mut specifics, mut children, bodies, lazy, .. } = self;
        if self.strings.pool.len() > i32::MAX as usize {
            fail!(Limit, "the values of one QuArK file are limited to 2 GiB");
        } else if self.strings.is_incomplete {
            fail!(OutOfMemory, "not enough memory for its values");
        }
        nodes.shrink_to_fit();
        specifics.shrink_to_fit();
        children.shrink_to_fit();
        let (strings, saved) = self.strings.finish();
        let (resident, header, has_byte_order_mark) = Default::default();
        Ok((
            TreeTable {
                nodes,
                specifics,
                children,
                strings,
                bodies,
                lazy,
                origin,
                resident,
                header,
                has_byte_order_mark,
            },
            saved,
        ))
    }
}
