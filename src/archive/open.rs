//! Opening and creating archives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use bytes::Bytes;

use super::load::format_of;
use super::tree::Home;
use super::{Context, Counters, Object, Tree};
use crate::error::{Result, fail};
use crate::formats::{self, Format, HEAD_LEN, Loaded};
use crate::model::{Contents, Kind, Stored, Table, TreeBuilder};
use crate::source::{Backing, DiskFile, Extent, Packed, ReadAt, Source};
use crate::sync;

/// How a file is opened. The default is right for files that others may change.
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// Maps the file instead of reading it, so that plainly stored entries are not copied.
    ///
    /// Only for files that nobody will change: a mapped file that shrinks kills the process.
    pub map: bool,
    /// Overrides what the contents suggest, as for a PAK that could be Daikatana's.
    pub format: Option<Format>,
    /// What to call a file that has no path: its root's name, and its name in messages.
    pub name: Option<String>,
}

/// An open file of any format, as a tree of [`Object`]s. Clones are handles to the same tree.
#[derive(Clone)]
pub struct Archive(pub(super) Arc<Tree>);

impl Archive {
    /// Opens a file. Only its top level is read, or all of it if it is QuArK text or BINd.
    pub fn open(context: &Context, path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self> {
        Self::load(Self::unread_file(context, path.as_ref(), options.map)?, options.format)
    }

    /// A tree whose root is a file that has not been looked into.
    fn unread_file(context: &Context, path: &Path, map: bool) -> Result<Tree> {
        let label = path.display().to_string();
        let file = DiskFile::open(path, map).map_err(|error| error.in_file(&label))?;
        let home = Home { label, path: Some(file.path().into()), map, ..Home::default() };
        let (name, len) = (path.file_name().unwrap_or_default().as_encoded_bytes(), file.len());
        Ok(Self::unread(context, name, home, Backing::Disk(file), len))
    }

    /// Opens a file that is in memory.
    pub fn from_bytes(
        context: &Context,
        bytes: impl Into<Bytes>,
        options: &OpenOptions,
    ) -> Result<Self> {
        let bytes = bytes.into();
        let len = bytes.len() as u64;
        Self::load_unnamed(context, Backing::Memory(bytes), len, options)
    }

    /// Opens a file of the host's own file system.
    pub fn from_host(
        context: &Context,
        file: impl ReadAt + 'static,
        options: &OpenOptions,
    ) -> Result<Self> {
        let len = file.size();
        Self::load_unnamed(context, Backing::Host(Arc::new(file)), len, options)
    }

    /// Opens all that `input` gives, such as a pipe. Much goes to a temporary file.
    pub fn from_reader(
        context: &Context,
        mut input: impl std::io::Read,
        options: &OpenOptions,
    ) -> Result<Self> {
        let mut spool = crate::source::Spool::new();
        std::io::copy(&mut input, &mut spool)?;
        Self::from_host(context, spool.finish()?, options)
    }

    fn load_unnamed(
        context: &Context,
        backing: Backing,
        len: u64,
        options: &OpenOptions,
    ) -> Result<Self> {
        let name = options.name.as_deref().unwrap_or_default();
        let home = Home { label: name.into(), ..Home::default() };
        Self::load(Self::unread(context, name.as_bytes(), home, backing, len), options.format)
    }

    fn unread(context: &Context, name: &[u8], home: Home, backing: Backing, len: u64) -> Tree {
        let bytes_read = Some(Arc::<AtomicU64>::default());
        let source = Source::new(backing, bytes_read.clone());
        let file = Stored::File(Packed::plain(Extent::whole(source.clone(), len)));
        let tree = Self::tree(context, name, Home { source: Some(source), ..home }, bytes_read);
        tree.root.edit(|state| (state.storage, state.contents) = (file.into(), Contents::Unloaded));
        tree
    }

    fn load(tree: Tree, format: Option<Format>) -> Result<Self> {
        let load = || {
            let format = detect(&tree.packed(&tree.root)?, format)?;
            tree.root.edit(|state| state.format = Some(format.into()));
            tree.load(&tree.root, false)
        };
        load().map_err(|error| tree.locate(&tree.root, error))?;
        Ok(Self(Arc::new(tree)))
    }

    fn tree(
        context: &Context,
        name: &[u8],
        home: Home,
        bytes_read: Option<Arc<AtomicU64>>,
    ) -> Tree {
        let mut tree = Tree::new(context.clone(), Table::single(name.into(), Kind::File));
        (tree.home, tree.bytes_read) = (home.into(), bytes_read);
        tree
    }

    /// An empty archive or QuArK file that is not on disk yet.
    pub fn new(context: &Context, format: Format) -> Result<Self> {
        if format == Format::Bind {
            fail!(Misuse, "a BINd file is made by encoding an instance");
        }
        let tree = Self::tree(context, b"", Home::default(), Some(Arc::default()));
        tree.root.edit(|state| state.format = Some(format.into()));
        tree.edits.lock()?.touch(&tree.root);
        Ok(Self(Arc::new(tree)))
    }

    /// A QuArK file that is not on disk yet, and has the objects of a builder's one body.
    pub(crate) fn built(
        context: &Context,
        name: &[u8],
        format: Format,
        builder: TreeBuilder,
    ) -> Result<Self> {
        let (table, saved_by_interning) = builder.finish(None)?;
        let tree = Self::tree(context, name, Home::default(), Some(Arc::default()));
        tree.root.edit(|state| state.contents = Contents::Unloaded);
        tree.install(
            &tree.root,
            0,
            Some(format),
            Some(Loaded { table: Table::Tree(table), saved_by_interning }),
        );
        tree.edits.lock()?.touch(&tree.root);
        Ok(Self(Arc::new(tree)))
    }

    /// The object that stands for the whole file.
    pub fn root(&self) -> Object {
        Object::new(&self.0, &self.0.root)
    }

    /// The format that it is saved in.
    pub fn format(&self) -> Format {
        format_of(&self.0.root).unwrap_or(Format::QuarkBinary)
    }

    /// The absolute path of its file, if it has one.
    pub fn path(&self) -> Option<PathBuf> {
        sync::read(&self.0.home).path.clone()
    }

    /// What it has loaded, read, copied and interned.
    pub fn counters(&self) -> Counters {
        self.0.counters()
    }

    /// Whether its path names another file now, or its file has been written to.
    pub fn is_stale(&self) -> bool {
        let home = sync::read(&self.0.home).clone();
        let stale =
            |file: &DiskFile| file.check().is_err() || !file.is_at(file.path()).unwrap_or(false);
        home.source.and_then(|source| source.with_file(stale)).unwrap_or(false)
    }

    /// Holds its file open, or gives the descriptor back and opens the file for each read.
    pub(crate) fn keep_open(&self, open: bool) {
        sync::read(&self.0.home).source.iter().for_each(|source| source.keep_open(open));
    }
}

fn detect(file: &Packed, wanted: Option<Format>) -> Result<Format> {
    let mut head = [0; HEAD_LEN];
    let head = file.peek(&mut head)?;
    match wanted {
        Some(format) if format == Format::Zip || format.code().claims(head) => Ok(format),
        Some(format) => fail!(Unsupported, "this is not a {format} file"),
        None => match Format::detect(head, || Ok(file.extent.clone()))? {
            Some((format, _)) => Ok(format),
            None if Format::ends_like_zip(&file.extent)? => Ok(Format::Zip),
            None => Err(formats::unrecognized(head)),
        },
    }
}

impl Object {
    /// A file on disk as an object of its own, whatever its format.
    pub(crate) fn loose_file(context: &Context, path: &Path) -> Result<Self> {
        Archive::unread_file(context, path, false).map(Self::root_of)
    }

    /// The archive that it belongs to; `None` for a decoded or spawned object, and for a loose file
    /// of a search path that is in no known format.
    pub fn archive(&self) -> Option<Archive> {
        let tree = self.tree();
        let has_format = || format_of(&tree.root).is_some();
        (has_format() || tree.load(&tree.root, false).is_ok() && has_format())
            .then(|| Archive(tree.clone()))
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Archive({}, {})", self.format(), sync::read(&self.0.home).label)
    }
}
