//! One folder or archive of a search path.

use std::path::{Path, PathBuf};

use super::{folder, trimmed};
use crate::archive::{Archive, Context, Object, OpenOptions};
use crate::error::{Error, Result};
use crate::model::Kind;

/// How something is mounted.
#[derive(Clone, Debug, Default)]
pub struct MountOptions {
    /// The folder of the search path that its files appear in; empty for the top.
    pub point: Vec<u8>,
    /// Puts it under all earlier mounts, not over them.
    pub lowest: bool,
    /// As [`OpenOptions::map`].
    pub map: bool,
}

/// A folder or an archive in a search path.
#[derive(Debug)]
pub struct Mount {
    id: u64,
    options: MountOptions,
    contents: Contents,
}

#[derive(Debug)]
pub(super) enum Contents {
    Folder(PathBuf),
    Archive(PathBuf, Archive, Object),
    Object(Object),
}

impl Contents {
    pub fn open(context: &Context, path: &Path, map: bool) -> Result<Self> {
        let absolute = std::path::absolute(path)
            .map_err(|error| Error::from(error).in_file(path.display()))?;
        if path.is_dir() {
            return Ok(Self::Folder(absolute));
        }
        let archive = Archive::open(context, path, &OpenOptions { map, ..OpenOptions::default() })?;
        let root = archive.root();
        root.entries_are_here()?;
        Ok(Self::Archive(absolute, archive, root))
    }
}

/// What is left of `path` below `folder`.
fn below<'a>(path: &'a [u8], folder: &[u8], ignore_case: bool) -> Option<&'a [u8]> {
    let (head, rest) = path.split_at_checked(folder.len())?;
    let is_inside = head == folder || ignore_case && head.eq_ignore_ascii_case(folder);
    (is_inside && (folder.is_empty() || matches!(rest, [] | [b'/', ..]))).then(|| trimmed(rest))
}

impl Mount {
    pub(super) fn new(id: u64, contents: Contents, options: &MountOptions) -> Self {
        Self {
            id,
            options: MountOptions { point: trimmed(&options.point).into(), ..*options },
            contents,
        }
    }

    /// Its number in its search path, never 0. It lasts through reloads.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The absolute path of the folder or archive; `None` for an object that the host mounted.
    pub fn origin(&self) -> Option<&Path> {
        match &self.contents {
            Contents::Folder(path) | Contents::Archive(path, ..) => Some(path),
            Contents::Object(_) => None,
        }
    }

    /// The folder of the search path that its files appear in.
    pub fn point(&self) -> &[u8] {
        &self.options.point
    }

    pub(super) fn keep_open(&self, open: bool) {
        if let Contents::Archive(_, archive, _) = &self.contents {
            archive.keep_open(open);
        }
    }

    pub(super) fn reloaded(&self, context: &Context) -> Result<Option<Self>> {
        match &self.contents {
            Contents::Archive(path, archive, _) if archive.is_stale() => Ok(Some(Self::new(
                self.id,
                Contents::open(context, path, self.options.map)?,
                &self.options,
            ))),
            _ => Ok(None),
        }
    }

    pub(super) fn open(
        &self,
        context: &Context,
        path: &[u8],
        ignore_case: bool,
    ) -> Result<Option<Object>> {
        let Some(path) = below(path, self.point(), ignore_case) else { return Ok(None) };
        match &self.contents {
            Contents::Folder(folder) => {
                let file =
                    folder::find_in_folder(folder, path, ignore_case).filter(|file| file.is_file());
                file.map(|file| Object::loose_file(context, &file)).transpose()
            }
            Contents::Archive(_, _, folder) | Contents::Object(folder) => {
                folder.entry_with(path, Kind::File, ignore_case)
            }
        }
    }

    /// Each name in `path`, and whether it is a folder.
    pub(super) fn list(&self, path: &[u8], ignore_case: bool) -> Result<Vec<(Vec<u8>, bool)>> {
        let Some(path) = below(path, self.point(), ignore_case) else {
            let on_the_way = below(self.point(), path, ignore_case)
                .and_then(|rest| rest.split(|&byte| byte == b'/').next());
            return Ok(on_the_way.map(|name| (name.into(), true)).into_iter().collect());
        };
        let top = match &self.contents {
            Contents::Archive(_, _, top) | Contents::Object(top) => top,
            Contents::Folder(top) => {
                let Some(found) =
                    folder::find_in_folder(top, path, ignore_case).filter(|found| found.is_dir())
                else {
                    return Ok(Vec::new());
                };
                let names = folder::list(&found).map_err(|error| error.in_file(found.display()))?;
                return Ok(names
                    .into_iter()
                    .map(|(name, is_folder)| (name.into_encoded_bytes(), is_folder))
                    .collect());
            }
        };
        // Ignoring case, several folders of one archive can answer to a path.
        let mut folders = vec![top.clone()];
        if !ignore_case && !path.is_empty() {
            folders = top.entry_with(path, Kind::Folder, false)?.into_iter().collect();
        }
        for part in path.split(|&byte| byte == b'/').filter(|part| ignore_case && !part.is_empty())
        {
            folders = children(&folders)?
                .into_iter()
                .filter(|child| {
                    child.kind() == Kind::Folder && child.name().eq_ignore_ascii_case(part)
                })
                .collect();
        }
        Ok(children(&folders)?
            .iter()
            .map(|child| (child.name().into(), child.kind() == Kind::Folder))
            .collect())
    }

    /// Passes each file's path in the search path to `take`. False if they cannot be known ahead.
    pub(super) fn for_each_path(&self, mut take: impl FnMut(&[u8])) -> bool {
        let Contents::Archive(_, _, root) = &self.contents else { return false };
        let mut path = [self.point(), if self.point().is_empty() { b"" } else { b"/" }].concat();
        let point_len = path.len();
        root.for_each_entry_path(|own| {
            path.truncate(point_len);
            path.extend_from_slice(own);
            take(&path);
        })
    }
}

fn children(folders: &[Object]) -> Result<Vec<Object>> {
    Ok(folders
        .iter()
        .map(Object::children)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}
