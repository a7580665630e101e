//! Writes binary bodies as QuArK does: specifics first, and each size in its shortest form.

use super::binary_read::{CHILD, LINK, LONG};
use super::check_len;
use crate::error::{Printable, Result, fail};
use crate::formats::{Output, Writer};
use crate::model::{Kind, Node, QuarkForm, Specifics, Stored};

const LONGEST_NAME: usize = 255;

/// Writes all bodies into one output, and fills in their item tables as the sizes become known.
pub(super) struct Bodies<'a> {
    pub output: Output,
    writer: &'a mut dyn Writer,
    /// Those of all bodies that are open.
    long_sizes: Vec<u8>,
}

/// The code for a count or a size. What does not fit in it goes to `rest`.
fn code(number: u64, rest: &mut Vec<u8>) -> u8 {
    if number < LONG.into() {
        return number as u8;
    }
    let width = number.ilog2() as u8 / 8 + 1;
    rest.extend_from_slice(&number.to_le_bytes()[..width.into()]);
    LONG | width
}

impl<'a> Bodies<'a> {
    pub fn new(writer: &'a mut dyn Writer) -> Self {
        Self { output: Output::default(), writer, long_sizes: Vec::new() }
    }

    pub fn body(&mut self, node: &Node) -> Result<()> {
        self.writer.load(node)?;
        let (Some(specifics), Some(children)) = (node.specifics(), node.children()) else {
            unreachable!("loaded under the edit lock");
        };
        self.items(&specifics, children.len(), || children.iter())
    }

    pub fn items<'n, C: Iterator<Item = Node<'n>>>(
        &mut self,
        specifics: &Specifics,
        child_count: usize,
        children: impl Fn() -> C,
    ) -> Result<()> {
        let table = self.empty_table(specifics.len() + child_count)?;
        let mut places = (table..).step_by(2);
        for (specific, place) in specifics.iter().zip(&mut places) {
            self.name(place, &specific.stored_name())?;
        }
        children().zip(places).try_for_each(|(child, place)| self.name(place, &child.name()))?;

        let (mut places, outer_sizes) = ((table..).step_by(2), self.long_sizes.len());
        for (specific, place) in specifics.iter().zip(&mut places) {
            let value = specific.value.bytes().unwrap_or_default();
            self.size(place, 0, value.len() as u64)?;
            self.output.rope.try_write(value)?;
        }
        children().zip(places).try_for_each(|(child, place)| self.child(place, &child))?;
        self.output.rope.try_write(&self.long_sizes[outer_sizes..])?;
        self.long_sizes.truncate(outer_sizes);
        Ok(())
    }

    /// Writes the count and leaves room for the table. Returns where that is among the new bytes.
    fn empty_table(&mut self, count: usize) -> Result<usize> {
        let bytes = self.output.rope.tail();
        bytes.try_reserve(9 + 2 * count)?;
        let first = bytes.len();
        bytes.push(0);
        bytes[first] = code(count as u64, bytes);
        let table = bytes.len();
        bytes.resize(table + 2 * count, 0);
        Ok(table)
    }

    fn name(&mut self, place: usize, name: &[u8]) -> Result<()> {
        if name.len() > LONGEST_NAME {
            let (len, start) = (name.len(), Printable(&name[..40]));
            fail!(
                DoesNotFit,
                "the name `{start}...` has {len} bytes, and the binary form holds {LONGEST_NAME}"
            );
        }
        self.output.rope.tail()[place + 1] = name.len() as u8;
        self.output.rope.try_write(name)
    }

    fn size(&mut self, place: usize, kind: u8, size: u64) -> Result<()> {
        check_len(size)?;
        self.output.rope.tail()[place] = kind | code(size, &mut self.long_sizes);
        Ok(())
    }

    fn child(&mut self, place: usize, child: &Node) -> Result<()> {
        match child.kind() {
            Kind::Link => return self.size(place, LINK, 0),
            Kind::Include => fail!(
                Unresolved,
                "the binary form cannot hold the include `{}`: resolve includes first",
                Printable(&child.name())
            ),
            _ => {}
        }
        let start = self.output.rope.len();
        if let Some(extent) = child.copyable_as(QuarkForm::Binary)? {
            self.output.rope.copy(extent);
        } else {
            self.body(child).map_err(|error| error.under(Printable(&child.name())))?;
            if let Some(stand_in) = child.has_state().then(|| self.writer.stand_in()).flatten() {
                self.output.place(child, start, Stored::Quark(QuarkForm::Binary, stand_in), None);
            }
        }
        self.size(place, CHILD, self.output.rope.len() - start)
    }
}
