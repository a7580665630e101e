//! Moving between an archive, where a file is bytes, and a QuArK file, where it is an object.

use std::sync::Arc;

use super::Tree;
use super::edit::{Holds, check_entry_name, holds};
use super::tree::Edits;
use crate::error::{Printable, Result, fail};
use crate::formats::Format;
use crate::model::{Contents, Kind, Node, OwnedSpecific, SpecificName};
use crate::source::{Extent, copy_of};

/// In a QuArK file, the specific that holds an embedded file's bytes.
pub(super) const DATA: &[u8] = b"Data";

/// What an object becomes when it crosses between an archive and a QuArK file.
pub(super) enum Crossing {
    None,
    TreeToObject,
    BytesToObject(OwnedSpecific),
    TreeToFile(Format),
    BytesToFile(Extent),
}

impl Tree {
    /// Works out, without changing anything, how `child` gets to be a child of `parent`.
    pub(super) fn crossing(&self, parent: &Node, child: &Node) -> Result<Crossing> {
        let name = child.name();
        let class = || self.context.classes().of(&name);
        match (holds(parent), child.kind()) {
            (Holds::Quark, Kind::Object | Kind::Link | Kind::Include) => Ok(Crossing::None),
            (Holds::Quark, Kind::File) if Format::QuarkBinary.suits(&name) => {
                self.load(child, false)?;
                if holds(child) != Holds::Quark {
                    fail!(DoesNotFit, "`{}` is not a QuArK file", Printable(&name));
                }
                Ok(Crossing::TreeToObject)
            }
            (Holds::Quark, Kind::File) if class().flags.data => {
                let (name, data) = (SpecificName::new(DATA, false), self.packed(child)?.read()?);
                OwnedSpecific::new(name, &data, &mut Default::default())
                    .map(Crossing::BytesToObject)
            }
            (Holds::Quark, Kind::File) => {
                fail!(
                    DoesNotFit,
                    "QuArK keeps a {} ({}) decoded, which qkcore does not do",
                    class().description,
                    class().suffix
                )
            }
            (Holds::Entries, Kind::File | Kind::Folder) => {
                check_entry_name(parent, child.kind(), &name).map(|()| Crossing::None)
            }
            (Holds::Entries, Kind::Object) => {
                check_entry_name(parent, Kind::File, &name)?;
                self.load(child, false).and_then(|()| to_file(child, &name))
            }
            (Holds::Elements | Holds::Properties, Kind::Instance | Kind::Null) => {
                Ok(Crossing::None)
            }
            (Holds::Nothing, _) => fail!(Misuse, "this object cannot have children"),
            (_, kind) => fail!(DoesNotFit, "an object of kind {kind:?} cannot be a child here"),
        }
    }
}

/// How a loaded QuArK object gets to be an entry.
fn to_file(object: &Node, name: &[u8]) -> Result<Crossing> {
    if Format::QuarkBinary.suits(name) {
        let was_text =
            object.body().is_some_and(|body| body.tree().is_some_and(|table| table.is_text()));
        let stays_text = was_text || object.any_below(&mut |node| node.kind() == Kind::Include);
        return Ok(Crossing::TreeToFile(if stays_text {
            Format::QuarkText
        } else {
            Format::QuarkBinary
        }));
    }
    let is_leaf = object.children().is_some_and(|all| all.len() == 0);
    let specifics = object.specifics().filter(|_| is_leaf);
    let data = specifics.as_ref().and_then(|all| match all.len() {
        0 => Some(&[][..]),
        1 => all.get(all.position(DATA, false)?)?.value.bytes(),
        _ => None,
    });
    let Some(data) = data else {
        fail!(
            DoesNotFit,
            "`{}` cannot be an entry: it is neither a QuArK file nor just a `Data` specific",
            Printable(name)
        );
    };
    Ok(Crossing::BytesToFile(Extent::memory(copy_of(data)?)))
}

impl Edits {
    pub(super) fn cross(&mut self, node: &Node, crossing: Crossing) {
        let (kind, format) = match crossing {
            Crossing::None => return,
            Crossing::TreeToObject | Crossing::BytesToObject(_) => (Kind::Object, None),
            Crossing::TreeToFile(format) => (Kind::File, Some(format.into())),
            Crossing::BytesToFile(_) => (Kind::File, None),
        };
        match crossing {
            Crossing::BytesToFile(contents) => self.replace_contents(node, contents),
            Crossing::BytesToObject(data) => {
                self.drop_contents(node);
                node.edit(|state| {
                    (state.contents, state.specifics) =
                        (Contents::Plain, Some(Arc::new([data].into())))
                });
                self.touch(node);
            }
            _ => self.touch(node),
        }
        node.edit(|state| (state.kind, state.format) = (Some(kind), format));
    }
}
