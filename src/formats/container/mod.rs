//! What all archive formats share: which entries changed, packing those, and fitting them into the
//! old file's layout. A format adds only its records.

mod compress;
mod layout;
mod members;
mod repack;

use std::borrow::Cow;

pub(crate) use members::{entry_path, members};

use super::{FileFormat, Loaded, Loader, Output, Writer};
use crate::error::{Printable, Result, error, fail};
use crate::model::{Directory, Fields, MAX_DEPTH, Node, Records, Table};
use crate::source::{Checksum, Codec, Extent};

pub(super) const COMPRESSION: &str = "compression";

/// The fixed facts about an archive format.
pub(crate) struct Traits {
    pub name: &'static str,
    /// The bytes at the start that are not part of the directory.
    pub header_len: u64,
    /// Whether a new archive's directory comes before its data.
    pub directory_first: bool,
    /// Whether each entry's data is preceded by a header that repeats its record.
    pub local_headers: bool,
    /// Whether new paths take their sorted place in the directory.
    pub sorted: bool,
    /// New data is padded to a multiple of this.
    pub alignment: u64,
    pub longest_path: usize,
    pub largest_file: u64,
    pub checksum: Checksum,
    /// The codecs that entries can have, other than none. `deflate` asks for the first.
    pub codecs: &'static [Codec],
    pub entry_fields: &'static [&'static str],
    pub header_fields: &'static [&'static str],
}

pub(crate) trait Container: Records {
    fn traits(&self) -> &Traits;

    fn claims(&self, head: &[u8]) -> bool;

    fn read(&self, file: &Extent) -> Result<Directory>;

    /// Whether an entry is compressed when nothing says otherwise.
    fn compresses(&self, _path: &[u8]) -> bool {
        false
    }

    /// Refuses fields whose values the format cannot hold.
    fn check_fields(&self, _fields: &Fields) -> Result<()> {
        Ok(())
    }

    fn local_header(&self, _member: &Member, _data: &Data, _old: Option<&Directory>) -> Vec<u8> {
        Vec::new()
    }

    /// The length of what [`Self::finish`] gives as the directory, if data can follow that.
    fn directory_len(&self, archive: &NewArchive) -> Result<u64>;

    /// The header and the directory, now that all offsets are known.
    fn finish(&self, archive: &NewArchive, directory_offset: u64) -> Result<(Vec<u8>, Vec<u8>)>;

    /// What the format's engines would refuse in an archive with these paths.
    fn engine_warnings(&self, _paths: &[&[u8]]) -> Vec<String> {
        Vec::new()
    }

    /// New first bytes for an entry that repeats its name in its contents.
    fn renamed_head(
        &self,
        _fields: &Fields,
        _head: &[u8],
        _old: &[u8],
        _new: &[u8],
    ) -> Option<Vec<u8>> {
        None
    }
}

pub(crate) struct NewArchive<'a> {
    /// The directory that the archive was loaded with, if it is still in that format.
    pub old: Option<&'a Directory>,
    pub members: Vec<Member<'a>>,
    pub fields: &'a Fields,
}

/// One record of the new directory.
pub(crate) struct Member<'a> {
    pub path: Cow<'a, [u8]>,
    /// Its record in the old directory.
    pub record: Option<u32>,
    /// `None` if only its offset may differ from the old record.
    pub change: Option<Box<Change>>,
    pub offset: u64,
}

pub(crate) struct Change {
    /// `None` for the mark of a folder.
    pub node: Option<Node<'static>>,
    pub fields: Fields,
    /// `None` if the old bytes stay where they are.
    pub data: Option<Data>,
}

pub(crate) struct Data {
    output: Output,
    pub stored_len: u64,
    pub size: u64,
    pub codec: Codec,
    pub checksum: Checksum,
    /// Whether these are the stored bytes of the member's old record.
    pub is_old: bool,
}

impl Member<'_> {
    pub fn data(&self) -> Option<&Data> {
        self.change.as_ref()?.data.as_ref()
    }

    /// Writes the path into a NUL-padded field. One that has it already keeps its left-over bytes.
    pub fn put_path(&self, field: &mut [u8]) {
        if self.change.is_some() && super::until_nul(field) != &*self.path {
            field.fill(0);
            field[..self.path.len()].copy_from_slice(&self.path);
        }
    }
}

pub(super) fn codec_name(codec: Codec) -> String {
    match codec {
        Codec::Store => "store".into(),
        Codec::Deflate | Codec::Zlib => "deflate".into(),
        Codec::Daikatana => "daikatana".into(),
        Codec::Unknown(method) => format!("method {method}"),
        Codec::Encrypted => "encrypted".into(),
    }
}

impl<C: Container> FileFormat for C {
    fn claims(&self, head: &[u8]) -> bool {
        Container::claims(self, head)
    }

    fn load(&self, file: &Extent, loader: &Loader) -> Result<Loaded> {
        crate::model::check_depth(loader.depth + 1)?;
        let mut directory = self.read(file)?;
        directory.folder_levels = MAX_DEPTH - loader.depth - 1;
        Ok(Table::Directory(Box::new(directory)).into())
    }

    fn write(&self, file: &Node, _name: &[u8], writer: &mut dyn Writer) -> Result<Output> {
        let traits = self.traits();
        let (body, fields) = (file.body(), file.header_fields().only(traits.header_fields));
        let born = body.as_ref().and_then(Node::directory);
        let converted = writer.converts(file) || file.state(|state| state.converted) == Some(true);
        let old = born.filter(|_| !converted);
        let members = members::to_write(self, file, body.as_ref(), old)?;
        check_paths(self, &members, old)?;
        let mut archive = NewArchive { old, members, fields: &fields };
        repack::prepare(self, &mut archive, writer)?;
        let output = layout::lay_out(self, archive, writer)?;
        if output.rope.len() > traits.largest_file {
            let (len, limit) = (output.rope.len(), traits.largest_file);
            fail!(
                DoesNotFit,
                "the archive would have {len} bytes, and {} holds {limit}",
                traits.name
            );
        }
        Ok(output)
    }

    fn container(&self) -> Option<&dyn Container> {
        Some(self)
    }
}

/// Lists all new paths that the format cannot hold, in one error.
fn check_paths(format: &dyn Container, members: &[Member], old: Option<&Directory>) -> Result<()> {
    let (traits, rules) = (format.traits(), format.rules());
    let misfit = |member: &Member| {
        let (path, change) = (&*member.path, member.change.as_ref()?);
        let fault = match path {
            _ if old.zip(member.record).is_some_and(|(old, record)| old.path(record) == path) => {
                return None;
            }
            [] => "empty".into(),
            _ if path.len() > traits.longest_path => format!("{} bytes", path.len()),
            _ if path.contains(&0) => "has a NUL".into(),
            _ if change.node.is_some() && rules.is_folder_mark(path) => "would be a folder".into(),
            _ => return None,
        };
        Some(format!("`{}` ({fault})", Printable(path)))
    };
    let misfits: Vec<_> = members.iter().filter_map(misfit).collect();
    if !misfits.is_empty() {
        let Traits { name, longest_path, .. } = traits;
        fail!(
            DoesNotFit,
            "{name} holds paths of up to {longest_path} bytes; these do not fit: {}",
            misfits.join(", ")
        );
    }
    Ok(())
}

pub(super) fn with_field(
    format: &dyn Container,
    of_entry: bool,
    fields: &Fields,
    name: &[u8],
    value: &[u8],
) -> Result<Fields> {
    let traits = format.traits();
    let (known, holder) =
        if of_entry { (traits.entry_fields, "entry") } else { (traits.header_fields, "archive") };
    let Some(name) = known.iter().find(|known| known.as_bytes().eq_ignore_ascii_case(name)) else {
        let has = if known.is_empty() { "none".into() } else { known.join(", ") };
        fail!(
            DoesNotFit,
            "a {} {holder} has no field `{}`; it has {has}",
            traits.name,
            Printable(name)
        );
    };
    let deflates = traits.codecs.iter().any(|codec| matches!(codec, Codec::Deflate | Codec::Zlib));
    if *name == COMPRESSION && !(matches!(value, b"" | b"store") || value == b"deflate" && deflates)
    {
        let allowed = if deflates { "`store` or `deflate`" } else { "`store`" };
        return Err(error!(
            OutOfRange,
            "compression can be set to {allowed}, not `{}`",
            Printable(value)
        ));
    }
    let fields = fields.clone().with(name, value);
    format.check_fields(&fields)?;
    Ok(fields)
}

/// Warns of too many entries, and of each path that is too long.
pub(super) fn warn_of_limits(
    paths: &[&[u8]],
    engine: &str,
    most_entries: usize,
    longest_path: usize,
) -> Vec<String> {
    let count = (paths.len() > most_entries)
        .then(|| format!("{} entries: {engine} takes at most {most_entries}", paths.len()));
    let too_long = paths.iter().filter(|path| path.len() > longest_path).map(|path| {
        format!(
            "{}: {} bytes long: {engine} takes at most {longest_path}",
            Printable(path),
            path.len()
        )
    });
    count.into_iter().chain(too_long).collect()
}
