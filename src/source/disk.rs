//! A file on disk that notices when someone else changes it.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::SystemTime;

use bytes::Bytes;

use super::os;
use crate::error::{Error, Result, error, fail};
use crate::sync;

pub(crate) struct DiskFile {
    path: PathBuf,
    /// Closed files are opened again for each read.
    file: Option<File>,
    map: Option<Bytes>,
    wants_map: bool,
    version: Version,
    serial: os::Serial,
    /// The inode's change time, which catches a writer that puts the modification time back.
    change_time: AtomicI64,
    /// What else moves the change time without touching the bytes.
    attributes: Mutex<os::Attributes>,
    changed: AtomicBool,
}

#[derive(PartialEq)]
struct Version {
    identity: os::Identity,
    len: u64,
    modified: Option<SystemTime>,
}

impl Version {
    fn of(metadata: &Metadata) -> Self {
        Self {
            identity: os::identity(metadata),
            len: metadata.len(),
            modified: metadata.modified().ok(),
        }
    }
}

const UNKNOWN_TIME: i64 = i64::MIN;

impl DiskFile {
    pub fn open(path: &Path, map: bool) -> Result<Self> {
        let file = os::open_to_read(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            fail!(
                Unsupported,
                "{}",
                if metadata.is_dir() { "is a folder" } else { "is not a regular file" }
            );
        }
        let mut opened = Self::new(std::path::absolute(path)?, &metadata, os::serial(&file), map);
        opened.hold(file);
        Ok(opened)
    }

    /// A file that has been looked at but not opened.
    pub fn closed(path: PathBuf, metadata: &Metadata, wants_map: bool) -> Self {
        let serial = os::serial_at(&path);
        Self::new(path, metadata, serial, wants_map)
    }

    fn new(path: PathBuf, metadata: &Metadata, serial: os::Serial, wants_map: bool) -> Self {
        Self {
            path,
            serial,
            file: None,
            map: None,
            wants_map,
            version: Version::of(metadata),
            change_time: AtomicI64::new(os::change_time(metadata)),
            attributes: Mutex::new(os::attributes(metadata)),
            changed: AtomicBool::new(false),
        }
    }

    /// The file that had `metadata` under another name, and has just been renamed to `path`.
    pub(super) fn renamed(path: PathBuf, metadata: &Metadata, wants_map: bool) -> Self {
        let mut renamed = Self::closed(path, metadata, wants_map);
        renamed.change_time.store(UNKNOWN_TIME, Relaxed);
        renamed.keep_open(true);
        renamed
    }

    /// An unnamed file that nobody else can reach.
    pub(super) fn private(file: File) -> Result<Self> {
        let metadata = file.metadata()?;
        Ok(Self { file: Some(file), ..Self::new(PathBuf::new(), &metadata, None, false) })
    }

    fn hold(&mut self, file: File) {
        // Where there is no room for a map, as in a 32-bit host, reading gives the same bytes.
        self.map = self.wants_map.then(|| os::map(&file).ok()).flatten();
        self.file = Some(file);
    }

    pub(super) fn keep_open(&mut self, open: bool) {
        if !open {
            (self.file, self.map) = (None, None);
        } else if self.file.is_none() {
            // The next read meets the same failure, and reports it.
            if let Ok(file) = self.reopen() {
                self.hold(file);
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn len(&self) -> u64 {
        self.version.len
    }

    pub(super) fn map(&self) -> Option<&Bytes> {
        self.map.as_ref()
    }

    pub(super) fn handle(&self) -> Option<&File> {
        self.file.as_ref()
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed.load(Relaxed)
    }

    fn reopen(&self) -> Result<File> {
        let file = self.open_again()?;
        self.verify(&file)?;
        Ok(file)
    }

    fn open_again(&self) -> Result<File> {
        let file = os::open_to_read(&self.path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.change(),
            _ => error!(Io, "cannot open {}: {error}", self.path.display()),
        })?;
        if os::serial(&file) == self.serial { Ok(file) } else { Err(self.change()) }
    }

    pub(super) fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let mut read_and_verify = |file: &File| {
            // Checking afterwards covers a change during the read, and explains a short one.
            let read = os::read_exact_at(file, buffer, offset);
            self.verify(file)?;
            Ok(read?)
        };
        match (&self.map, &self.file) {
            (None, Some(file)) => read_and_verify(file),
            (None, None) => read_and_verify(&self.open_again()?),
            (Some(map), _) => {
                buffer.copy_from_slice(&map[offset as usize..][..buffer.len()]);
                Ok(())
            }
        }
    }

    /// Fails if the bytes may differ from those that were there at opening.
    pub fn check(&self) -> Result<()> {
        self.file.as_ref().map_or_else(|| self.reopen().map(drop), |file| self.verify(file))
    }

    fn verify(&self, file: &File) -> Result<()> {
        let now = file.metadata()?;
        let same_time = os::change_time(&now) == self.change_time.load(Relaxed);
        if self.has_changed()
            || Version::of(&now) != self.version
            || !(same_time || self.explain(&now)?)
        {
            return Err(self.change());
        }
        Ok(())
    }

    /// Accepts a new change time that unlinking, renaming or a change of mode accounts for.
    #[cold]
    fn explain(&self, now: &Metadata) -> Result<bool> {
        let mut attributes = sync::lock(&self.attributes);
        let known = self.change_time.load(Relaxed);
        let explained = known == UNKNOWN_TIME
            || known >= os::change_time(now)
            || *attributes != os::attributes(now)
            || !self.is_at(&self.path)?;
        if explained {
            *attributes = os::attributes(now);
            self.change_time.fetch_max(os::change_time(now), Relaxed);
        }
        Ok(explained)
    }

    /// Whether `path` names this very file, as it was at opening.
    pub fn is_at(&self, path: &Path) -> Result<bool> {
        Ok(metadata_if_there(path)?.is_some_and(|now| Version::of(&now) == self.version)
            && os::serial_at(path) == self.serial)
    }

    fn change(&self) -> Error {
        self.changed.store(true, Relaxed);
        error!(
            SourceChanged,
            "{} was changed by someone else after it was opened",
            self.path.display()
        )
    }
}

/// `None` only if there is no such file, and not if that cannot be told.
pub(super) fn metadata_if_there(path: &Path) -> Result<Option<Metadata>> {
    match std::fs::metadata(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        found => Ok(Some(found?)),
    }
}
