//! Finds the files that links name.

use std::path::PathBuf;

use super::Resolver;
use crate::archive::Object;
use crate::error::{Printable, Result, fail};
use crate::model::Kind;
use crate::services::search::find_in_folder;

/// Tells a file that is reached twice.
#[derive(PartialEq)]
pub(super) enum Identity {
    Disk(PathBuf),
    Entry(Object),
}

pub(super) fn identity(file: &Object) -> Identity {
    let path =
        file.parent().is_none().then(|| file.archive()?.path()?.canonicalize().ok()).flatten();
    path.map_or_else(|| Identity::Entry(file.clone()), Identity::Disk)
}

/// The file that a link names: beside the file that has the link, or else in the search path.
pub(super) fn linked_file(
    resolver: &Resolver,
    link: &Object,
    spelled: &[u8],
    is_add_on: bool,
) -> Result<Option<Object>> {
    let name: Vec<_> =
        spelled.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
    if name.starts_with(b"/")
        || name.get(1) == Some(&b':')
        || name.split(|&byte| byte == b'/').any(|part| part == b"..")
    {
        fail!(Unresolved, "the link `{}` leaves the folders that are searched", Printable(spelled));
    }
    let holder = std::iter::successors(Some(link.clone()), Object::parent)
        .find(|above| above.kind() == Kind::File);
    let beside = match holder.filter(|_| !is_add_on).map(|file| (file.parent(), file)) {
        Some((Some(folder), _)) => folder.entry_with(&name, Kind::File, true)?,
        Some((None, file)) => {
            let path = file
                .archive()
                .and_then(|archive| find_in_folder(archive.path()?.parent()?, &name, true));
            path.filter(|path| path.is_file())
                .map(|path| Object::loose_file(file.context(), &path))
                .transpose()?
        }
        None => None,
    };
    match (beside, &resolver.search) {
        (None, Some(search)) => Ok(search.open(&name, true)?.map(|found| found.file)),
        (beside, _) => Ok(beside),
    }
}
