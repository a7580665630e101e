//! A search path: folders and archives, seen as one tree of files.

mod folder;
mod mount;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use once_cell::sync::OnceCell;

pub(crate) use folder::find_in_folder;
use mount::Contents;
pub use mount::{Mount, MountOptions};

use crate::archive::{Context, Object};
use crate::error::{Error, Result, error};
use crate::formats::Format;
use crate::model::folded_hash;
use crate::sync;

/// So many mounted archives keep a descriptor. The others open their file for each read.
const KEPT_OPEN: usize = 128;
/// With more mounts than this, look-ups soon go through one index instead of asking each.
const ASKED_IN_TURN: usize = 8;

/// Folders and archives in priority order. Clones share it, also between threads.
#[derive(Clone)]
pub struct SearchPath(Arc<Shared>);

struct Shared {
    context: Context,
    mounts: RwLock<Arc<Mounts>>,
    last_id: AtomicU64,
}

#[derive(Default)]
struct Mounts {
    /// Highest priority first.
    all: Vec<Arc<Mount>>,
    look_ups: AtomicUsize,
    index: OnceCell<Index>,
}

struct Index {
    /// The hash of each path in each indexed mount, and that mount's rank; sorted.
    paths: Vec<(u32, u32)>,
    /// The ranks of folders, and of archives that the host may edit.
    always_asked: Vec<u32>,
}

/// A file of a search path.
#[derive(Clone, Debug)]
pub struct Found {
    /// The file: an entry of an archive, or a file on disk as an object of its own.
    pub file: Object,
    /// The mount that supplied it.
    pub mount: Arc<Mount>,
}

/// A name in a merged folder.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The name, without its folder.
    pub name: Vec<u8>,
    /// Whether it is a folder.
    pub is_folder: bool,
    /// The mount of highest priority that has it.
    pub mount: Arc<Mount>,
}

/// Without the slashes at its ends.
fn trimmed(path: &[u8]) -> &[u8] {
    let start = path.iter().position(|&byte| byte != b'/').unwrap_or(path.len());
    &path[start..path.iter().rposition(|&byte| byte != b'/').map_or(start, |last| last + 1)]
}

impl SearchPath {
    /// An empty search path.
    pub fn new(context: &Context) -> Self {
        Self(Arc::new(Shared {
            context: context.clone(),
            mounts: RwLock::default(),
            last_id: AtomicU64::new(0),
        }))
    }

    /// The context that it opens files with.
    pub fn context(&self) -> &Context {
        &self.0.context
    }

    fn snapshot(&self) -> Arc<Mounts> {
        sync::read(&self.0.mounts).clone()
    }

    fn change<T>(&self, change: impl FnOnce(&mut Vec<Arc<Mount>>) -> T) -> T {
        let mut mounts = sync::write(&self.0.mounts);
        let mut all = Arc::get_mut(&mut mounts)
            .map(|own| std::mem::take(&mut own.all))
            .unwrap_or_else(|| mounts.all.clone());
        let result = change(&mut all);
        *mounts = Arc::new(Mounts { all, ..Mounts::default() });
        result
    }

    fn add(&self, contents: Contents, options: &MountOptions) -> Arc<Mount> {
        let mount =
            Arc::new(Mount::new(self.0.last_id.fetch_add(1, Relaxed) + 1, contents, options));
        self.change(|all| {
            mount.keep_open(all.len() < KEPT_OPEN);
            all.insert(if options.lowest { all.len() } else { 0 }, mount.clone());
        });
        mount
    }

    /// Mounts a folder or an archive, over all earlier mounts unless the options say otherwise.
    pub fn mount(&self, path: impl AsRef<Path>, options: &MountOptions) -> Result<Arc<Mount>> {
        Ok(self.add(Contents::open(self.context(), path.as_ref(), options.map)?, options))
    }

    /// Mounts an open archive, a nested one or a folder in one. Edits to it show at once.
    pub fn mount_object(&self, folder: &Object, options: &MountOptions) -> Result<Arc<Mount>> {
        folder.entries_are_here()?;
        Ok(self.add(Contents::Object(folder.clone()), options))
    }

    /// Mounts every archive in a folder, as engines do: by name, later ones over earlier ones.
    /// Returns the error of each that could not be opened; the others are mounted.
    pub fn mount_archives_in(
        &self,
        folder: impl AsRef<Path>,
        options: &MountOptions,
    ) -> Result<Vec<Error>> {
        let folder = folder.as_ref();
        let mut names = folder::list(folder).map_err(|error| error.in_file(folder.display()))?;
        names.retain(|(name, is_folder)| {
            !is_folder && Format::for_name(name.as_encoded_bytes()).is_some_and(Format::is_archive)
        });
        names.sort_by_cached_key(|(name, _)| (name.to_ascii_lowercase(), name.clone()));
        if options.lowest {
            names.reverse();
        }
        Ok(names
            .iter()
            .filter_map(|(name, _)| self.mount(folder.join(name), options).err())
            .collect())
    }

    /// Takes a mount away, by its ID. Files that were opened from it stay usable.
    pub fn unmount(&self, id: u64) -> Result<()> {
        let removed = self.change(|all| {
            all.iter().position(|mount| mount.id() == id).map(|rank| all.remove(rank))
        });
        removed.map(drop).ok_or_else(|| error!(NotFound, "there is no mount {id}"))
    }

    /// The mounts, highest priority first.
    pub fn mounts(&self) -> Vec<Arc<Mount>> {
        self.snapshot().all.clone()
    }

    /// Opens again each archive that has changed on disk. Returns the error of each that could not
    /// be opened; those stay as they were. Folders are always read as they are now.
    pub fn reload(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        for (rank, mount) in self.snapshot().all.iter().enumerate() {
            match mount.reloaded(self.context()) {
                Ok(None) => {}
                Ok(Some(new)) => {
                    new.keep_open(rank < KEPT_OPEN);
                    self.change(|all| {
                        all.iter_mut()
                            .find(|old| old.id() == new.id())
                            .map(|old| std::mem::replace(old, new.into()))
                    });
                }
                Err(error) => errors.push(error),
            }
        }
        self.change(|_| errors)
    }

    /// The file at `path` in the mount of highest priority that has one. Without `ignore_case`, an
    /// archive compares as its own engine would, and a folder as its file system does.
    pub fn open(&self, path: impl AsRef<[u8]>, ignore_case: bool) -> Result<Option<Found>> {
        let (path, mounts) = (trimmed(path.as_ref()), self.snapshot());
        let ask = |rank: usize| {
            let mount = &mounts.all[rank];
            mount
                .open(self.context(), path, ignore_case)
                .map(|file| file.map(|file| Found { file, mount: mount.clone() }))
                .transpose()
        };
        let Some(index) = mounts.index() else {
            return (0..mounts.all.len()).find_map(ask).transpose();
        };
        let hash = folded_hash(path) as u32;
        let listed = index.paths[index.paths.partition_point(|listed| listed.0 < hash)..]
            .iter()
            .take_while(|listed| listed.0 == hash);
        let mut ranks: Vec<_> =
            listed.map(|listed| listed.1).chain(index.always_asked.iter().copied()).collect();
        ranks.sort_unstable();
        ranks.into_iter().find_map(|rank| ask(rank as usize)).transpose()
    }

    /// The names in a folder of all mounts together, sorted. With `ignore_case`, names that differ
    /// only in case are one.
    pub fn list(&self, folder: impl AsRef<[u8]>, ignore_case: bool) -> Result<Vec<Listed>> {
        let mut merged = BTreeMap::new();
        for mount in &self.snapshot().all {
            for (name, is_folder) in mount.list(trimmed(folder.as_ref()), ignore_case)? {
                let key =
                    (if ignore_case { name.to_ascii_lowercase() } else { name.clone() }, is_folder);
                merged.entry(key).or_insert_with(|| Listed {
                    name,
                    is_folder,
                    mount: mount.clone(),
                });
            }
        }
        Ok(merged.into_values().collect())
    }
}

impl Mounts {
    fn index(&self) -> Option<&Index> {
        let worth_it = self.all.len() > ASKED_IN_TURN
            && (self.index.get().is_some() || self.look_ups.fetch_add(1, Relaxed) > 32);
        worth_it.then(|| {
            self.index.get_or_init(|| {
                let mut index = Index { paths: Vec::new(), always_asked: Vec::new() };
                for (rank, mount) in (0..).zip(&self.all) {
                    if !mount
                        .for_each_path(|path| index.paths.push((folded_hash(path) as u32, rank)))
                    {
                        index.always_asked.push(rank);
                    }
                }
                index.paths.sort_unstable();
                index
            })
        })
    }
}
