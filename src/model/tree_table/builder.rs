//! Fills a [`TreeTable`], depth first.

use std::ops::Range;
use std::sync::Arc;

use super::{QuarkForm, Record, TreeTable};
use crate::error::{Result, fail};
use crate::model::interner::{Interning, Str};
use crate::model::{FileStrings, Kind, Span, SpecificName};
use crate::source::Extent;

/// So many items are added between two looks at whether there is memory for them.
const STEP: usize = 4096;

pub(crate) struct TreeBuilder<'a> {
    nodes: Vec<Record>,
    specifics: Vec<(Str, Str)>,
    children: Vec<u32>,
    bodies: Vec<(u32, u64)>,
    lazy: bool,
    strings: Interning<'a>,
    /// The innermost open object.
    current: u32,
    items: usize,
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
            items: 0,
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

    /// Called before each item, this makes a lack of memory for the tables an error and no abort.
    #[inline]
    pub fn make_room(&mut self) -> Result<()> {
        self.items += 1;
        if self.items.is_multiple_of(STEP) { self.grow() } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        self.nodes.try_reserve(STEP)?;
        self.open_children.try_reserve(STEP)?;
        self.children.try_reserve(self.open_children.len() + STEP)?;
        // A choice list is one item, and two specifics.
        self.late_specifics.try_reserve(2 * STEP)?;
        Ok(self.specifics.try_reserve(self.late_specifics.len() + 2 * STEP)?)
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
            let (start, late) =
                (self.specifics.len(), self.late_specifics.drain(open.late_specifics..));
            if self.specifics.try_reserve(record.specifics.len as usize + late.len()).is_ok() {
                self.specifics.extend_from_within(record.specifics.range());
                self.specifics.extend(late);
                record.specifics = (start..self.specifics.len()).into();
            } else {
                self.strings.is_incomplete = true;
            }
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
