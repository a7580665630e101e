//! What archives share: classes, the type list and limits.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use crate::error::{Error, Result};
use crate::model::typed::TypeList;
use crate::model::{Class, ClassFlags, Classes};
use crate::sync;

/// The classes, type list and limits that files are opened with. Clones share them, also between
/// threads. There is no global one.
#[derive(Clone, Default)]
pub struct Context(Arc<Handle>);

/// A level in between, so that a busy thread can count its clones apart from the others'.
#[derive(Default)]
#[repr(align(128))]
struct Handle(Arc<Shared>);

impl std::ops::Deref for Handle {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

struct Shared {
    classes: Classes,
    types: RwLock<Arc<TypeList>>,
    types_version: AtomicU64,
    max_inflated: AtomicU64,
    max_unpacked: AtomicU64,
}

impl Default for Shared {
    fn default() -> Self {
        let (classes, types, types_version) = Default::default();
        Self {
            classes,
            types,
            types_version,
            max_inflated: Context::DEFAULT_MAX_INFLATED.into(),
            max_unpacked: Context::DEFAULT_MAX_UNPACKED.into(),
        }
    }
}

impl Context {
    /// The default of [`Self::set_max_inflated`]: over twenty times the game's largest object.
    pub const DEFAULT_MAX_INFLATED: u64 = 256 << 20;

    /// The default of [`Self::set_max_unpacked`]: the most that a PAK or a QuArK file holds.
    pub const DEFAULT_MAX_UNPACKED: u64 = 2 << 30;

    /// A context with QuArK's classes and no type list.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same context, whose clones do not meet those of `self` on one count.
    pub(crate) fn apart(&self) -> Self {
        Self(Arc::new(Handle(self.0.0.clone())))
    }

    pub(crate) fn classes(&self) -> &Classes {
        &self.0.classes
    }

    /// The class of the longest suffix that `name` ends with, or the unknown class.
    pub fn class_of(&self, name: impl AsRef<[u8]>) -> Class<'_> {
        self.0.classes.of(name.as_ref())
    }

    /// The class with this ID.
    pub fn class_by_id(&self, id: u32) -> Option<Class<'_>> {
        self.0.classes.by_id(id)
    }

    /// Makes `suffix` a class, also for files that are open. A known suffix keeps its class.
    pub fn register_class(
        &self,
        suffix: &str,
        description: &str,
        flags: ClassFlags,
    ) -> Result<Class<'_>> {
        self.0.classes.register(suffix, description, flags)
    }

    /// The type list as it is now.
    pub fn types(&self) -> Arc<TypeList> {
        sync::read(&self.0.types).clone()
    }

    /// Merges a type list into this context's, for objects loaded from now on. Where both have a
    /// class, the new one counts.
    pub fn add_types(&self, added: impl Into<Arc<TypeList>>) {
        let (added, mut types) = (added.into(), sync::write(&self.0.types));
        *types = if types.classes.is_empty() { added } else { types.merged(&added).into() };
        self.0.types_version.fetch_add(1, Relaxed);
    }

    /// Changes whenever the type list does, and is cheaper to ask for.
    pub(crate) fn types_version(&self) -> u64 {
        self.0.types_version.load(Relaxed)
    }

    /// Merges the type list in a JSON file.
    pub fn load_types(&self, path: impl AsRef<Path>) -> Result<()> {
        self.add_types(parse_file(path.as_ref(), TypeList::from_json)?);
        Ok(())
    }

    /// The largest serialized object that is decoded, after inflating.
    pub fn max_inflated(&self) -> u64 {
        self.0.max_inflated.load(Relaxed)
    }

    /// Sets the largest serialized object that is decoded. The format itself ends at 512 MiB.
    pub fn set_max_inflated(&self, bytes: u64) {
        self.0.max_inflated.store(bytes, Relaxed);
    }

    /// The largest compressed entry that is opened as a tree.
    pub fn max_unpacked(&self) -> u64 {
        self.0.max_unpacked.load(Relaxed)
    }

    /// Sets the largest compressed entry that is opened as a tree, which unpacks it to a temporary
    /// file. Reading an entry's contents has no limit.
    pub fn set_max_unpacked(&self, bytes: u64) {
        self.0.max_unpacked.store(bytes, Relaxed);
    }
}

/// Parses a whole file, and names it in any error.
pub(crate) fn parse_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = crate::source::read_file(path);
    bytes.and_then(|bytes| parse(&bytes)).map_err(|error: Error| error.in_file(path.display()))
}
