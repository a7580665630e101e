//! Writes binary bodies as QuArK does: specifics first, and each size in its shortest form.

use super::binary_read::{CHILD, LINK, LONG};
use super::check_len;
use crate::error::{Printable, Result, fail};
use crate::formats::{Output, Writer};
use crate::model::{Kind, Node, QuarkForm, Stored};

const LONGEST_NAME: usize = 255;

#[derive(Default)]
struct Body {
    table: Vec<u8>,
    names: Vec<u8>,
    data: Output,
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

impl Body {
    fn item(&mut self, kind: u8, name: &[u8], size: u64) -> Result<()> {
        if name.len() > LONGEST_NAME {
            let (len, start) = (name.len(), Printable(&name[..40]));
            fail!(
                DoesNotFit,
                "the name `{start}...` has {len} bytes, and the binary form holds {LONGEST_NAME}"
            );
        }
        check_len(size)?;
        self.table.extend([kind | code(size, &mut self.long_sizes), name.len() as u8]);
        self.names.extend_from_slice(name);
        Ok(())
    }

    fn child(&mut self, child: &Node, writer: &mut dyn Writer) -> Result<()> {
        let name = child.name();
        match child.kind() {
            Kind::Link => return self.item(LINK, &name, 0),
            Kind::Include => fail!(
                Unresolved,
                "the binary form cannot hold the include `{}`: resolve includes first",
                Printable(&name)
            ),
            _ => {}
        }
        let start = self.data.rope.len();
        if let Some(Stored::Quark(QuarkForm::Binary, extent)) = child.copyable()? {
            self.data.rope.copy(extent);
        } else {
            let mut written = body(child, writer).map_err(|error| error.under(Printable(&name)))?;
            if let Some(stand_in) = writer.stand_in().filter(|_| child.has_state()) {
                written.place(child, Stored::Quark(QuarkForm::Binary, stand_in), None);
            }
            self.data.append(written);
        }
        self.item(CHILD, &name, self.data.rope.len() - start)
    }

    fn finish(self) -> Output {
        let (mut output, mut count) = (Output::default(), Vec::new());
        let first = code(self.table.len() as u64 / 2, &mut count);
        *output.rope.tail() = [&[first], &count[..], &self.table, &self.names].concat();
        output.append(self.data);
        output.rope.write(&self.long_sizes);
        output
    }
}

pub(super) fn body(node: &Node, writer: &mut dyn Writer) -> Result<Output> {
    writer.load(node)?;
    let mut body = Body::default();
    for specific in node.specifics().iter().flat_map(|all| all.iter()) {
        let value = specific.value.bytes().unwrap_or_default();
        body.item(0, &specific.stored_name(), value.len() as u64)?;
        body.data.rope.write(value);
    }
    for child in node.children().iter().flat_map(|all| all.iter()) {
        body.child(&child, writer)?;
    }
    Ok(body.finish())
}

pub(super) fn list(objects: &[Node], writer: &mut dyn Writer) -> Result<Output> {
    let mut body = Body::default();
    objects.iter().try_for_each(|object| body.child(object, writer))?;
    Ok(body.finish())
}
