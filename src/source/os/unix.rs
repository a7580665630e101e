//! Files on Unix.

use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};

use super::{File, Metadata, OpenOptions, Path, Serial, io};

pub(crate) type Identity = (u64, u64);
pub(crate) type Attributes = (u64, u32, u32, u32);

pub(crate) fn identity(metadata: &Metadata) -> Identity {
    (metadata.dev(), metadata.ino())
}

pub(crate) fn serial(_: &File) -> Serial {
    None
}

pub(crate) fn serial_at(_: &Path) -> Serial {
    None
}

pub(crate) fn attributes(metadata: &Metadata) -> Attributes {
    (metadata.nlink(), metadata.mode(), metadata.uid(), metadata.gid())
}

pub(crate) fn change_time(metadata: &Metadata) -> i64 {
    metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec())
}

pub(crate) fn open_to_read(path: &Path) -> io::Result<File> {
    // Without the flag, a named pipe would hang here instead of being refused.
    OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// A private file is closed to others until it inherits its rights.
pub(crate) fn create_new(path: &Path, private: bool) -> io::Result<File> {
    OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(if private { 0o600 } else { 0o666 })
        .open(path)
}

pub(crate) fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(buffer, offset)
}

pub(crate) fn rename_over(new: &Path, target: &Path) -> io::Result<()> {
    std::fs::rename(new, target)
}

/// Gives `file` the owner, mode, access list and extended attributes of the file that it replaces.
pub(crate) fn inherit(file: &File, new: &Path, target: &Path, old: &Metadata) -> io::Result<()> {
    const ACCESS_LIST: &str = "system.posix_acl_access";
    // One that came from the folder would let in those whom the old file kept out.
    let _ = xattr::remove(new, ACCESS_LIST);
    for name in xattr::list(target).into_iter().flatten() {
        let copied = xattr::get(target, &name)
            .and_then(|value| value.map_or(Ok(()), |value| xattr::set(new, &name, &value)));
        // Others, such as security labels, are not always ours to set.
        if name == ACCESS_LIST {
            copied?;
        }
    }
    // Only the superuser may give a file away; others keep at least the group.
    let _ = std::os::unix::fs::fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| std::os::unix::fs::fchown(file, None, Some(old.gid())));
    file.set_permissions(old.permissions())
}

/// Keeps other savers from replacing `target` while it lives.
pub(crate) struct ReplaceLock(Option<File>);

impl ReplaceLock {
    pub fn take(target: &Path) -> io::Result<Self> {
        // Some file systems have no locks, and some folders can be written but not read.
        let folder = target.parent().and_then(|folder| File::open(folder).ok());
        Ok(Self(folder.inspect(|folder| drop(folder.lock()))))
    }

    /// Makes the rename durable, where the file system can.
    pub fn finish(self) {
        if let Some(folder) = self.0 {
            let _ = folder.unlock();
            let _ = folder.sync_all();
        }
    }
}
