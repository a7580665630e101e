//! Replaces a file so that it is always wholly old or wholly new.

use std::fs::{self, File, Metadata};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{DiskFile, Extent, buffer, os};
use crate::error::{Result, fail};
use crate::work::Work;

/// Aligned writes of this size, each sent to the disk at once, beat `cp` followed by a sync.
const STEP: u64 = 1 << 20;
const FILE_SYSTEM_BLOCK: u64 = 4096;

/// A complete new file beside its target. Dropping it leaves no trace.
pub(crate) struct Replacement {
    target: PathBuf,
    temporary: TempPath,
    metadata: Metadata,
}

impl Replacement {
    /// Where writing to `path` really goes: a symbolic link stays, and what it names is replaced.
    pub fn target_of(path: &Path) -> Result<PathBuf> {
        let mut path = std::path::absolute(path)?;
        loop {
            match fs::canonicalize(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                found => return Ok(found?),
            }
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                fail!(NotFound, "not the name of a file");
            };
            let folder = fs::canonicalize(folder)?;
            match fs::read_link(&path) {
                Ok(dangling) => path = folder.join(dangling),
                Err(_) => return Ok(folder.join(name)),
            }
        }
    }

    /// Writes and syncs `contents` under a temporary name. `target` comes from [`Self::target_of`].
    pub fn write(target: PathBuf, contents: &Extent, work: &Work) -> Result<Self> {
        let old = super::disk::metadata_if_there(&target)?;
        if let Some(old) = &old {
            if !old.is_file() {
                fail!(Io, "is not a regular file, so it cannot be replaced");
            } else if old.permissions().readonly() {
                fail!(Io, "the file is read-only");
            }
        }
        let create = |path: &Path| os::create_new(path, old.is_some());
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".qkc-")
            .suffix(".tmp")
            .make_in(target.parent().unwrap_or(&target), create)?
            .into_parts();
        if let Some(old) = &old {
            os::inherit(&file, &temporary, &target, old)?;
        }
        copy(contents, &file, work)?;
        file.sync_all()?;
        drop(file);
        Ok(Self { metadata: fs::metadata(&temporary)?, target, temporary })
    }

    pub fn lock(&self) -> Result<os::ReplaceLock> {
        Ok(os::ReplaceLock::take(&self.target)?)
    }

    /// Renames the new file into place and opens it.
    pub fn commit(self, map: bool) -> Result<DiskFile> {
        os::rename_over(&self.temporary, &self.target)?;
        let mut temporary = self.temporary;
        temporary.disable_cleanup(true);
        Ok(DiskFile::renamed(self.target, &self.metadata, map))
    }
}

fn copy(contents: &Extent, mut file: &File, work: &Work) -> Result<()> {
    let total = contents.len();
    let mut chunk = buffer(total.min(STEP))?;
    for at in (0..total).step_by(STEP as usize) {
        work.report(at, total)?;
        let step = contents.slice(at..total.min(at + STEP));
        let copied = copy_in_kernel(&step, file)?;
        let rest = &mut chunk[..(step.len() - copied) as usize];
        step.read_into(copied, rest)?;
        file.write_all(rest)?;
        if total > STEP {
            os::start_write_back(file, at, step.len());
        }
    }
    work.report(total, total)
}

/// The kernel's copy only wins where source and target blocks line up.
fn copy_in_kernel(step: &Extent, to: &File) -> Result<u64> {
    let parts = step.resolve()?;
    let [part] = parts.as_slice() else { return Ok(0) };
    if part.offset() % FILE_SYSTEM_BLOCK != 0 {
        return Ok(0);
    }
    let copied = part.source().with_file(|from| {
        let copied =
            from.handle().map_or(0, |from| os::kernel_copy(from, part.offset(), to, part.len()));
        from.check().map(|()| copied)
    });
    copied.unwrap_or(Ok(0))
}
