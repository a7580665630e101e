//! Writes an archive's entries into a folder, and nowhere else.

use std::fs::{self, File};
use std::io::{ErrorKind as IoKind, Write};
use std::path::Path;

use super::file_names::FileNames;
use super::same::Same;
use super::sidecar::{self, Sidecar};
use crate::archive::{Archive, Entry, Object, OpenOptions};
use crate::error::{Error, ErrorKind, Printable, Result, error, fail};
use crate::formats::Format;
use crate::model::Kind;
use crate::services::json;
use crate::source::Written;
use crate::work::Work;

/// What is extracted, and how.
#[derive(Clone, Default)]
pub struct ExtractOptions<'a> {
    /// Only entries whose path matches one of these, ignoring case; all if there are none. A
    /// folder's path stands for all in it.
    pub globs: Vec<String>,
    /// Writes each BINd and QuArK entry as JSON, with `.json` added to its name.
    pub json: Option<json::Options>,
    /// Replaces files that are there with other contents. Without it, each is a failure.
    pub overwrite: bool,
    /// Threads and progress.
    pub work: Work<'a>,
}

/// What an extraction did.
#[derive(Debug, Default)]
pub struct Extracted {
    /// How many files are now as the archive has them.
    pub files: u64,
    /// Why each of the others is not, and each glob that matched nothing.
    pub failures: Vec<Error>,
}

/// Extracts the entries of an archive, or of a folder in one, into `folder`. One entry's failure
/// does not stop the others.
///
/// Names that some file system cannot hold or tell apart are escaped, in a way that
/// [`super::pack`] undoes.
pub fn extract(
    archive: &Object,
    folder: impl AsRef<Path>,
    options: &ExtractOptions,
) -> Result<Extracted> {
    let (folder, mut entries) = (folder.as_ref(), archive.entries()?);
    let mut failures = select(&mut entries, &options.globs)?;
    let format = archive.archive_format();
    let (mut names, has_folders) = (
        FileNames::default(),
        format.and_then(Format::name_rules).is_some_and(|rules| rules.folders),
    );
    let extension = if options.json.is_some() { ".json" } else { "" };
    let files: Vec<_> = entries
        .iter()
        .map(|entry| (names.file(&entry.path, has_folders, extension), entry))
        .collect();
    if format == Some(Format::Zip) && options.globs.is_empty() {
        empty_folders(archive, &mut names)?;
    }
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
    for needed in &names.needed {
        let path = folder.join(needed);
        make_folder(&path).map_err(|error| error.in_file(path.display()))?;
    }
    if let Some(sidecar) = describe(archive, &files)? {
        let json = serde_json::to_vec_pretty(&sidecar).map_err(std::io::Error::from)?;
        create(&folder.join(sidecar::NAME), true, &|output| Ok(output.write_all(&json)?))?;
    }
    let (json, overwrite) = (options.json, options.overwrite);
    let results = options.work.map(
        &files,
        || (),
        |(), (name, entry)| match write_entry(entry, &folder.join(name), json, overwrite) {
            // A full disk would fail all the rest too.
            Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::SourceChanged) => {
                Err(error)
            }
            result => Ok(result.err()),
        },
    )?;
    let files = results.iter().filter(|failure| failure.is_none()).count() as u64;
    failures.extend(results.into_iter().flatten());
    Ok(Extracted { files, failures })
}

/// Keeps the entries that match, and returns an error for each glob that none did.
fn select(entries: &mut Vec<Entry>, globs: &[String]) -> Result<Vec<Error>> {
    let mut patterns = globs
        .iter()
        .map(|text| Ok((text, super::glob(text.trim_end_matches('/'))?, false)))
        .collect::<Result<Vec<_>>>()?;
    entries.retain(|entry| {
        let (path, mut wanted) = (String::from_utf8_lossy(&entry.path), globs.is_empty());
        for (text, glob, used) in &mut patterns {
            let matches = **text == path
                || path
                    .match_indices('/')
                    .map(|(end, _)| &path[..end])
                    .chain([&*path])
                    .any(|start| glob.is_match(start));
            (*used, wanted) = (*used || matches, wanted || matches);
        }
        wanted
    });
    Ok(patterns
        .iter()
        .filter(|pattern| !pattern.2)
        .map(|pattern| error!(NotFound, "no entry matches `{}`", pattern.0))
        .collect())
}

fn empty_folders(folder: &Object, names: &mut FileNames) -> Result<()> {
    for child in folder.children()?.filter(|child| child.kind() == Kind::Folder) {
        if child.child_count()? == 0 {
            names.folder(&child.entry_path().unwrap_or_default());
        }
        empty_folders(&child, names)?;
    }
    Ok(())
}

/// `None` where the files say it all.
fn describe(archive: &Object, files: &[(String, &Entry)]) -> Result<Option<Sidecar>> {
    let Some(format @ (Format::Wad2 | Format::Wad3 | Format::Kiwad)) = archive.archive_format()
    else {
        return Ok(None);
    };
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let header = archive
        .specifics()?
        .iter()
        .map(|field| (text(field.name), text(&field.value.to_text())))
        .collect();
    let lump = |(name, entry): &(String, &Entry)| {
        Some((name.clone(), entry.object.entry_fields().value("type")?.to_integer().ok()? as u8))
    };
    let lumps = files.iter().filter(|_| format != Format::Kiwad).filter_map(lump).collect();
    Ok(Some(Sidecar { version: Sidecar::VERSION, format: format.name().into(), header, lumps }))
}

fn make_folder(path: &Path) -> Result<()> {
    match fs::create_dir(path) {
        Err(error) if error.kind() == IoKind::AlreadyExists => {
            match fs::symlink_metadata(path)?.is_dir() {
                true => Ok(()),
                false => fail!(
                    Io,
                    "a folder is needed here, but this is a file, or a link that could lead out of the target"
                ),
            }
        }
        result => Ok(result?),
    }
}

fn write_entry(
    entry: &Entry,
    path: &Path,
    json: Option<json::Options>,
    overwrite: bool,
) -> Result<()> {
    let raw = || create(path, overwrite, &|output| entry.object.write_content(output));
    let Some(json_options) = &json else { return raw() };
    if entry.object.content_size()? > entry.object.context().max_inflated() {
        return raw();
    }
    let contents = entry.object.content()?;
    let as_it_is = || create(path, overwrite, &|output| Ok(output.write_all(&contents)?));
    if ![Format::Bind, Format::QuarkText, Format::QuarkBinary]
        .iter()
        .any(|format| format.code().claims(&contents))
    {
        return as_it_is();
    }
    let (name, mut text) = (Some(Printable(&entry.object.name()).to_string()), Written::default());
    let file = Archive::from_bytes(
        entry.object.context(),
        contents.clone(),
        &OpenOptions { name, ..OpenOptions::default() },
    );
    match file.and_then(|file| json::write(&file.root(), json_options, &mut text)) {
        Ok(()) => create(&path.with_added_extension("json"), overwrite, &|output| {
            Ok(output.write_all(&text.0)?)
        }),
        Err(error) => as_it_is().and(Err(entry
            .object
            .locate(error.without_file())
            .with_advice("it was extracted as it is"))),
    }
}

type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> Result<()>;

/// Never writes through what is at `path`, which could be a link. A failure leaves what was there.
fn create(path: &Path, overwrite: bool, fill: Fill) -> Result<()> {
    let create = || match File::create_new(path) {
        Ok(mut file) => fill(&mut file).inspect_err(|_| _ = fs::remove_file(path)),
        Err(error) if error.kind() == IoKind::AlreadyExists && overwrite => {
            let mut new = tempfile::Builder::new()
                .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
            fill(&mut new)?;
            Ok(fs::rename(new.into_temp_path(), path)?)
        }
        Err(error) if error.kind() == IoKind::AlreadyExists => {
            let mut same =
                Same(fs::symlink_metadata(path)?.is_file().then(|| File::open(path)).transpose()?);
            fill(&mut same)?;
            if !same.matched_all() {
                fail!(Misuse, "a different file is here already, and is only replaced on request");
            }
            Ok(())
        }
        Err(error) => Err(error.into()),
    };
    create().map_err(|error: Error| error.in_file(path.display()))
}
