//! Files in a folder on disk, by the paths that archives use.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use crate::error::Result;

/// Each name in a folder, and whether it is a folder too.
pub(super) fn list(folder: &Path) -> Result<Vec<(OsString, bool)>> {
    let describe = |entry: std::fs::DirEntry| {
        let is_folder = entry
            .file_type()
            .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
        (entry.file_name(), is_folder)
    };
    std::fs::read_dir(folder)?.map(|entry| Ok(describe(entry?))).collect()
}

/// What `path` names below `folder`, if it is there. A path that would leave the folder is not.
pub(crate) fn find_in_folder(folder: &Path, path: &[u8], ignore_case: bool) -> Option<PathBuf> {
    let mut found = folder.to_owned();
    for part in path.split(|&byte| byte == b'/').filter(|part| !matches!(*part, b"" | b".")) {
        let is_one_name =
            |name: &&str| Path::new(name).components().eq([Component::Normal(name.as_ref())]);
        match str::from_utf8(part).ok().filter(is_one_name).map(|name| found.join(name)) {
            Some(exact) if exact.exists() => found = exact,
            Some(_) if !ignore_case => return None,
            _ => {
                let names = list(&found).ok()?.into_iter().map(|(name, _)| name);
                let matches = |name: &OsString| {
                    name.as_encoded_bytes() == part
                        || ignore_case && name.as_encoded_bytes().eq_ignore_ascii_case(part)
                };
                found.push(names.filter(matches).min()?);
            }
        }
    }
    Some(found)
}
