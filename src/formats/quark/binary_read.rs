//! Parses binary bodies. A small one is read whole; a large one at its two ends, leaving its
//! children on disk.

use std::ops::Range;
use std::sync::Arc;

use super::loaded;
use crate::error::{Error, ErrorKind, Result, error};
use crate::formats::{Loaded, Loader};
use crate::model::{FileStrings, QuarkForm, SpecificName, TreeBuilder, check_depth};
use crate::source::{Extent, Window};

/// A body up to this size is read once for its whole subtree.
pub(crate) const SMALL_BODY: usize = 64 << 10;
/// How far a load that wants everything reads ahead.
const READ_AHEAD: usize = 256 << 10;

pub(super) const LINK: u8 = 0xF8;
pub(super) const CHILD: u8 = 0x80;
pub(super) const LONG: u8 = 0x70;

/// Loads bodies of `origin`, each with its owner's distance from the first. Damage in the first is
/// an error; a later one that is damaged is left out.
pub(crate) fn load_bodies(
    origin: &Extent,
    bodies: &[(u32, Range<u64>)],
    strings: &Arc<FileStrings>,
    loader: &Loader,
) -> Result<Loaded> {
    let span = |body: &Range<u64>| body.start as usize..body.end as usize;
    let (first, end) = (span(&bodies[0].1), span(&bodies[bodies.len() - 1].1).end);
    let whole = loader.all || first.len() <= SMALL_BODY;
    let mut parser = Parser { builder: TreeBuilder::new(strings), origin, all: loader.all };
    let mut input =
        Input { origin, window: Window::default(), ahead_to: if whole { end } else { 0 } };
    if whole {
        parser.builder.reserve((end - first.start) / 48);
    }
    for (owner, body) in bodies {
        let open = parser.builder.open_body(*owner, body.start as usize);
        match parser.body(&mut input, span(body), loader.depth) {
            Ok(()) => parser.builder.close(open, body.end as usize),
            Err(error) if *owner > 0 && is_damage(&error) => {
                parser.builder.abandon(open, body.end as usize)
            }
            Err(error) => return Err(error),
        }
    }
    loaded(parser.builder, QuarkForm::Binary, origin)
}

fn is_damage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Corrupt | ErrorKind::Limit)
}

struct Input<'a> {
    origin: &'a Extent,
    window: Window,
    /// Everything up to here will be wanted.
    ahead_to: usize,
}

impl Input<'_> {
    fn get(&mut self, range: Range<usize>) -> Result<&[u8]> {
        let up_to = |end: usize| self.origin.slice(range.start as u64..end as u64);
        let ahead = || up_to(range.end.max(self.ahead_to.min(range.start + READ_AHEAD)));
        self.window.get_with(&up_to(range.end), ahead)
    }
}

/// How many bytes of *long sizes* a code takes; `None` if it holds the size itself.
#[inline]
fn long_width(code: u8) -> Option<usize> {
    (code & !CHILD >= LONG).then_some(usize::from(code & 7))
}

#[inline]
fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// Where the parts of a body are, from its start.
struct Parts {
    table: Range<usize>,
    data: Range<usize>,
}

type Damage = &'static str;

/// Where the item table is, from the first five bytes of a body of `len`.
#[inline]
fn find_table(head: &[u8], len: usize) -> Result<Range<usize>, Damage> {
    let &first = head.first().ok_or("an object has no bytes")?;
    let (start, count) = match long_width(first) {
        None => (1, usize::from(first)),
        Some(width @ 0..=4) => {
            (1 + width, number(head.get(1..=width).ok_or("an object ends inside its item count")?))
        }
        Some(_) => return Err("an object's item count is malformed"),
    };
    if count > (len - start) / 2 {
        return Err("an object states more items than it has room for");
    }
    Ok(start..start + count * 2)
}

#[inline]
fn find_parts(table: Range<usize>, items: &[u8], len: usize) -> Result<Parts, Damage> {
    let (mut names, mut long_sizes) = (0u64, 0u64);
    for &[code, name_len] in items.as_chunks().0 {
        names += u64::from(name_len);
        match long_width(code) {
            Some(5..) => return Err("an item's size is malformed"),
            width => long_sizes += width.unwrap_or(0) as u64,
        }
    }
    if names + long_sizes > (len - table.end) as u64 {
        return Err("an object's names run past its end");
    }
    Ok(Parts { data: table.end + names as usize..len - long_sizes as usize, table })
}

/// Goes through the items of a body: each one's code, name and payload.
struct Items<'a> {
    table: &'a [[u8; 2]],
    names: &'a [u8],
    long_sizes: &'a [u8],
    data: Range<usize>,
}

type Item<'a> = (u8, &'a [u8], Range<usize>);

impl<'a> Items<'a> {
    #[inline]
    fn next(&mut self) -> Result<Option<Item<'a>>, Damage> {
        let Some(&[code, name_len]) = self.table.split_off_first() else { return Ok(None) };
        let name;
        (name, self.names) = self.names.split_at(name_len.into());
        let size = match long_width(code) {
            None => usize::from(code & !CHILD),
            Some(width) => number(self.long_sizes.split_off(..width).unwrap_or_default()),
        };
        if size > self.data.end - self.data.start {
            return Err("an item's size points outside its object");
        }
        self.data.start += size;
        Ok(Some((code, name, self.data.start - size..self.data.start)))
    }
}

struct Parser<'a> {
    builder: TreeBuilder<'a>,
    origin: &'a Extent,
    all: bool,
}

impl Parser<'_> {
    #[cold]
    fn damage(&self, cause: Damage, at: usize) -> Error {
        error!(Corrupt, "{cause}").at_offset(self.origin.offset() + at as u64)
    }

    fn body(&mut self, input: &mut Input, body: Range<usize>, depth: usize) -> Result<()> {
        if body.len() <= SMALL_BODY {
            self.small(input.get(body.clone())?, body.start, depth)
        } else {
            self.large(input, body, depth)
        }
    }

    fn small(&mut self, body: &[u8], start: usize, depth: usize) -> Result<()> {
        check_depth(depth)?;
        let parts = find_table(body, body.len())
            .and_then(|table| find_parts(table.clone(), &body[table], body.len()));
        let Parts { table, data } = parts.map_err(|cause| self.damage(cause, start))?;
        let (names, long_sizes) = (&body[table.end..data.start], &body[data.end..]);
        let mut items = Items { table: body[table].as_chunks().0, names, long_sizes, data };
        while let Some((code, name, payload)) =
            items.next().map_err(|cause| self.damage(cause, start))?
        {
            self.builder.make_room()?;
            match code {
                ..CHILD => self.builder.specific(SpecificName::new(name, false), &body[payload]),
                LINK => self.builder.link(name),
                _ => {
                    let (from, to) = (start + payload.start, start + payload.end);
                    let open = self.builder.open(name, from);
                    match self.small(&body[payload], from, depth + 1) {
                        Ok(()) => self.builder.close(open, to),
                        Err(error) if is_damage(&error) => self.builder.abandon(open, to),
                        Err(error) => return Err(error),
                    }
                }
            }
        }
        Ok(())
    }

    fn large(&mut self, input: &mut Input, body: Range<usize>, depth: usize) -> Result<()> {
        check_depth(depth)?;
        let (start, len, origin) = (body.start, body.len(), self.origin);
        let read = |part: Range<usize>| {
            origin.slice((start + part.start) as u64..(start + part.end) as u64).read_vec()
        };
        let table = find_table(&read(0..5)?, len).map_err(|cause| self.damage(cause, start))?;
        let codes = read(table.clone())?;
        let Parts { table, data } =
            find_parts(table, &codes, len).map_err(|cause| self.damage(cause, start))?;
        let (names, long_sizes) = (read(table.end..data.start)?, read(data.end..len)?);
        let data = start + data.start..start + data.end;
        let mut items =
            Items { table: codes.as_chunks().0, names: &names, long_sizes: &long_sizes, data };
        let mut specifics_in_a_row = 0;
        while let Some((code, name, payload)) =
            items.next().map_err(|cause| self.damage(cause, start))?
        {
            self.builder.make_room()?;
            match code {
                ..CHILD => {
                    specifics_in_a_row += 1;
                    if specifics_in_a_row > 8 {
                        input.ahead_to = input.ahead_to.max(body.end.min(payload.end + SMALL_BODY));
                    }
                    self.builder.specific(SpecificName::new(name, false), input.get(payload)?);
                }
                LINK => self.builder.link(name),
                _ if !self.all => self.builder.unloaded(name, payload),
                _ => {
                    let open = self.builder.open(name, payload.start);
                    match self.body(input, payload.clone(), depth + 1) {
                        Ok(()) => self.builder.close(open, payload.end),
                        Err(error) if is_damage(&error) => self.builder.abandon(open, payload.end),
                        Err(error) => return Err(error),
                    }
                }
            }
        }
        Ok(())
    }
}
