//! Makes an archive of a folder. The same files give the same bytes.

use std::path::Path;

use super::file_names::entry_path;
use super::sidecar::{self, Sidecar};
use crate::archive::{Archive, Context, Object};
use crate::error::{Error, Result, error, fail};
use crate::formats::Format;
use crate::source::{DiskFile, Extent};

struct Listed {
    /// Its place among the lumps that the sidecar lists, with those that it does not last.
    rank: usize,
    path: Vec<u8>,
    number: u64,
    lump_type: Option<u8>,
    /// `None` for an empty folder.
    file: Option<DiskFile>,
}

/// An archive of all files below `folder`, in the order of their paths, that is yet to be saved.
/// The files are read by that save.
///
/// `output` is where it will go: that file is left out, and without a `format` its extension
/// decides. What [`super::extract`] escaped or noted down is taken back.
pub fn pack(
    context: &Context,
    folder: impl AsRef<Path>,
    output: Option<&Path>,
    format: Option<Format>,
) -> Result<Archive> {
    let folder = folder.as_ref();
    let sidecar = Sidecar::read(folder)?.unwrap_or_default();
    let name = output.and_then(Path::file_name).unwrap_or_default().as_encoded_bytes();
    let noted = sidecar.format.parse::<Format>().ok();
    let by_name = Format::for_name(name).filter(|format| format.is_archive());
    let format = match format.or(noted.filter(|noted| noted.suits(name) || by_name.is_none())) {
        Some(format) if format.is_archive() => format,
        None if by_name == Some(Format::Wad2) => {
            fail!(Misuse, "`.wad` can be wad2, wad3 or kiwad: say which format")
        }
        None if let Some(format) = by_name => format,
        _ => fail!(Misuse, "say which archive format to pack in"),
    };
    let archive = Archive::new(context, format)?;
    let root = archive.root();
    for (name, value) in sidecar.header.iter().filter(|_| noted == Some(format)) {
        root.set(name, value)?;
    }
    let mut all =
        list(folder, output, &sidecar).map_err(|error| error.in_file(folder.display()))?;
    all.sort_by(|a, b| (a.rank, &a.path, a.number).cmp(&(b.rank, &b.path, b.number)));
    let mut appender = Appender { root: &root, last_folder: None };
    for Listed { path, file, lump_type, .. } in all {
        match file {
            Some(file) => {
                let entry = appender.append(&path)?;
                entry.set_contents_to(Extent::file(file))?;
                let lump_type = lump_type.filter(|_| matches!(format, Format::Wad2 | Format::Wad3));
                lump_type.map_or(Ok(()), |lump_type| {
                    entry.set_entry_field("type", lump_type.to_string())
                })?;
            }
            None if format == Format::Zip => _ = root.make_folder(&path)?,
            None => {}
        }
    }
    Ok(archive)
}

/// Adds entries, and looks a folder up once for all its files.
struct Appender<'a> {
    root: &'a Object,
    /// With its path, which ends in `/`.
    last_folder: Option<(Vec<u8>, Object)>,
}

impl Appender<'_> {
    fn append(&mut self, path: &[u8]) -> Result<Object> {
        let (prefix, name) =
            path.split_at(memchr::memrchr2(b'/', b'\\', path).map_or(0, |last| last + 1));
        if let Some((_, folder)) = self.last_folder.as_ref().filter(|last| last.0 == prefix) {
            return folder.add_child(name);
        }
        let entry = self.root.append_entry(path)?;
        let spells_prefix = |folder: &Object| {
            folder.entry_path().is_some_and(|own| prefix.strip_suffix(b"/") == Some(&own))
        };
        self.last_folder =
            entry.parent().filter(spells_prefix).map(|folder| (prefix.into(), folder));
        Ok(entry)
    }
}

fn list(folder: &Path, output: Option<&Path>, sidecar: &Sidecar) -> Result<Vec<Listed>> {
    let (folder, output) =
        (folder.canonicalize()?, output.and_then(|output| output.canonicalize().ok()));
    if !folder.is_dir() {
        fail!(Misuse, "this is not a folder");
    }
    let lumps: foldhash::HashMap<_, _> = sidecar
        .lumps
        .iter()
        .enumerate()
        .map(|(rank, (name, lump_type))| (Path::new(name), (rank, *lump_type)))
        .collect();
    let mut all = Vec::<Listed>::new();
    // The folder that was listed last, which is empty unless the next one is in it.
    let mut folder_depth = None;
    for found in walkdir::WalkDir::new(&folder).min_depth(1).follow_links(true) {
        let found = found.map_err(|cause| error!(Io, "{cause}"))?;
        if folder_depth.take().is_some_and(|depth| depth < found.depth()) {
            all.pop();
        }
        let relative = found.path().strip_prefix(&folder).unwrap_or(found.path());
        if relative == sidecar::NAME || output.as_deref() == Some(found.path()) {
            continue;
        }
        let (path, number) = entry_path(relative.iter().map(|part| part.as_encoded_bytes()));
        let (rank, lump_type) =
            lumps.get(relative).map_or((usize::MAX, None), |lump| (lump.0, Some(lump.1)));
        let metadata = std::fs::metadata(found.path())?;
        if metadata.is_dir() {
            folder_depth = Some(found.depth());
        } else if !metadata.is_file() {
            return Err(Error::in_file(
                error!(Unsupported, "is not a regular file"),
                found.path().display(),
            ));
        }
        let file =
            metadata.is_file().then(|| DiskFile::closed(found.into_path(), &metadata, false));
        all.push(Listed { rank, path, number, lump_type, file });
    }
    Ok(all)
}
