//! Lists of QuArK objects as the bytes of a file, and back.

use super::write::Planner;
use super::{Archive, Object, OpenOptions};
use crate::error::{Result, fail};
use crate::formats::{Format, quark};

impl Object {
    /// A QuArK file, binary or text, whose root has copies of these objects as its children.
    pub fn serialize(objects: &[Self], form: Format) -> Result<Vec<u8>> {
        let list = Archive::new(
            &objects.first().map(|first| first.context().clone()).unwrap_or_default(),
            Format::QuarkBinary,
        )?
        .root();
        let clones = objects
            .iter()
            .map(|object| object.clone_into(&list, None))
            .collect::<Result<Vec<_>>>()?;
        let nodes: Vec<_> = clones.iter().map(Self::node).collect();
        quark::write_list(form, &nodes, &mut Planner::new(list.tree()))?.rope.extent()?.read_vec()
    }

    /// Parses a QuArK file, and inserts its root's children here from `index` on, or last. If any
    /// of them cannot be inserted, none is.
    pub fn paste(&self, index: Option<usize>, file: &[u8]) -> Result<Vec<Self>> {
        let list = Archive::from_bytes(
            self.context(),
            crate::source::copy_of(file)?,
            &OpenOptions::default(),
        )?;
        if !list.format().is_quark() {
            fail!(Unsupported, "what is pasted must be a QuArK file, not {}", list.format());
        }
        list.root().load_all()?;
        let mut pasted = Vec::<Self>::new();
        for child in list.root().children()? {
            match child.clone_into(self, index.map(|index| index + pasted.len())) {
                Ok(clone) => pasted.push(clone),
                Err(error) => {
                    return pasted
                        .iter()
                        .try_for_each(|clone| clone.remove().map(drop))
                        .and(Err(error));
                }
            }
        }
        Ok(pasted)
    }
}
