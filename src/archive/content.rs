//! A file's contents, and what its archive records about it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;

use super::crossing::DATA;
use super::load::format_of;
use super::write::Planner;
use super::{Object, Tree, entries};
use crate::error::{Error, Result, fail};
use crate::formats::{Format, Writer};
use crate::model::{Kind, Node, Specifics, Storage, Value};
use crate::source::{Backing, DiskFile, Extent, Packed, ReadAt, Source, Spool, Stream};

impl Tree {
    /// A file's contents as they are stored, or else as they would be written. Needs the edit lock.
    pub(super) fn packed(&self, file: &Node) -> Result<Packed> {
        match file.stored()? {
            Some(stored) if stored.extent().is_available() || !file.is_loaded() => {
                Ok(stored.into_packed())
            }
            _ => Ok(Packed::plain(Planner::new(self).file(file)?.rope.extent()?)),
        }
    }
}

impl Object {
    /// Runs `read` on its contents.
    fn with_contents<T>(&self, mut read: impl FnMut(Packed) -> Result<T>) -> Result<T> {
        let (node, tree) = (self.node(), self.tree());
        self.despite_saves(|| {
            let packed = match node.kind() {
                Kind::File => match node.stored_to_read()? {
                    Some(stored) => stored.into_packed(),
                    None => tree.edits.lock().and_then(|_edits| tree.packed(&node))?,
                },
                Kind::Object if let Some(data) = self.get(DATA)? => {
                    Packed::plain(Extent::memory(data))
                }
                Kind::Object if Format::QuarkBinary.suits(node.name()) => Packed::plain(
                    tree.edits
                        .lock()
                        .and_then(|_edits| Planner::new(tree).embedded(&node))?
                        .rope
                        .extent()?,
                ),
                _ => fail!(
                    WrongType,
                    "only a file, or a QuArK object with a `Data` specific, has contents"
                ),
            };
            read(packed)
        })
    }

    /// Its contents, unpacked and checked, with any edits made below it.
    ///
    /// In a mapped archive, an entry that is stored plainly is not copied.
    pub fn content(&self) -> Result<Bytes> {
        self.with_contents(|packed| packed.read())
    }

    /// The length of its contents. For an unmodified entry this reads nothing.
    pub fn content_size(&self) -> Result<u64> {
        let node = self.node();
        match node
            .born_entry()
            .filter(|_| node.state(|state| matches!(state.storage, Storage::Born)) != Some(false))
        {
            Some(directory) => Ok(directory.records.size(directory, node.index)),
            None => self.with_contents(|packed| Ok(packed.size)),
        }
    }

    /// Reads its contents into the start of `buffer` if they fit, and returns their length.
    pub fn read_content(&self, buffer: &mut [u8]) -> Result<u64> {
        self.with_contents(|packed| {
            let room = usize::try_from(packed.size).ok().and_then(|size| buffer.get_mut(..size));
            room.map_or(Ok(()), |room| packed.read_into(room)).map(|()| packed.size)
        })
    }

    /// Writes its contents to `output`, in little memory. A checksum's verdict may come last.
    pub fn write_content(&self, mut output: impl Write) -> Result<()> {
        self.for_content_chunks(|chunk| Ok(output.write_all(chunk)?))
    }

    pub(crate) fn for_content_chunks(&self, take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let packed = self.packed_contents()?;
        self.here(|| packed.for_chunks(take))
    }

    pub(crate) fn packed_contents(&self) -> Result<Packed> {
        self.with_contents(Ok)
    }

    /// A seekable reader of its contents as they are now. It lasts through saves, unless one drops
    /// those bytes from the file.
    pub fn open_stream(&self) -> Result<Stream> {
        self.with_contents(Stream::new)
    }

    /// The bytes that stand for it in its archive, if it is unmodified.
    pub(crate) fn stored_bytes(&self) -> Result<Option<Packed>> {
        self.here(|| Ok(self.node().stored()?.map(|stored| stored.into_packed())))
    }

    pub(crate) fn set_contents_to(&self, contents: Extent) -> Result<()> {
        if self.kind() == Kind::Object {
            return self.set_value(DATA, Value::Bytes(&self.here(|| contents.read())?));
        }
        self.locked(|edits, node| {
            if node.kind() != Kind::File || *node == self.tree().root {
                fail!(WrongType, "only an entry's or a QuArK object's contents can be replaced");
            }
            edits.replace_contents(node, contents);
            Ok(())
        })
    }

    /// Replaces its contents. Objects that were below it count as removed.
    pub fn set_content(&self, contents: impl Into<Vec<u8>>) -> Result<()> {
        self.set_contents_to(Extent::memory(contents.into()))
    }

    /// Replaces its contents with all that `input` gives. Much goes to a temporary file.
    pub fn set_content_from(&self, mut input: impl std::io::Read) -> Result<()> {
        let mut spool = Spool::new();
        self.set_contents_to(self.here(|| {
            std::io::copy(&mut input, &mut spool).map_err(Error::from).and_then(|_| spool.finish())
        })?)
    }

    /// Replaces its contents with those of a file. A large one is held open and read by the save,
    /// which fails if the file has been rewritten by then.
    pub fn set_content_from_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let contents = DiskFile::open(path, false).map(Extent::file);
        let contents = contents
            .and_then(|file| if file.len() <= 1 << 20 { Spool::copy_of(&file) } else { Ok(file) });
        self.set_contents_to(contents.map_err(|error| error.in_file(path.display()))?)
    }

    /// Replaces its contents with those of a host's file, which is read by the save.
    pub fn set_content_from_host(&self, file: impl ReadAt + 'static) -> Result<()> {
        let len = file.size();
        self.set_contents_to(Extent::whole(Source::new(Backing::Host(Arc::new(file)), None), len))
    }

    /// What its archive records about this entry: `compression`, and for ZIP `time` and `comment`,
    /// for WADs `type`. For an entry in no known format these are also its specifics.
    pub fn entry_fields(&self) -> Specifics<'static> {
        Specifics::fields(self.node().entry_fields())
    }

    /// Changes one of [`Self::entry_fields`]. An empty value gives it its default.
    pub fn set_entry_field(&self, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Result<()> {
        self.locked(|edits, node| edits.set_entry_field(node, name.as_ref(), value.as_ref()))
    }
}

impl super::tree::Edits {
    pub(super) fn set_entry_field(&self, entry: &Node, name: &[u8], value: &[u8]) -> Result<()> {
        let archive = entry
            .parent()
            .filter(|_| entry.kind() == Kind::File)
            .and_then(|folder| entries::archive_of(&folder));
        let Some(format) = archive.and_then(|archive| format_of(&archive)) else {
            fail!(Misuse, "this object has no specifics that can be set")
        };
        let (old, new) =
            (entry.entry_fields(), format.with_field(true, &entry.entry_fields(), name, value)?);
        if new != *old {
            self.touch_listing(entry);
            entry.edit(|state| state.entry_fields = Some(new.into()));
        }
        Ok(())
    }
}
