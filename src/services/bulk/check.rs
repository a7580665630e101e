//! Finds all damage in a file, and what the game's engine would refuse.

use super::Options;
use crate::archive::Object;
use crate::error::{Error, ErrorKind, Printable, Result, error};
use crate::formats::{Format, extension, quark};
use crate::model::Kind;

/// What a check found.
#[derive(Debug, Default)]
pub struct Report {
    /// Damage.
    pub errors: Vec<Error>,
    /// What is sound, but could not be checked or may not work in the game.
    pub warnings: Vec<Error>,
}

impl Report {
    fn extend(&mut self, other: Self) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }
}

/// Checks the structure of an object and all below it, nested files included, and every CRC.
pub fn check(object: &Object, options: &Options) -> Result<Report> {
    let mut report = Report::default();
    if let Err(error) = object.load() {
        match error.kind() {
            ErrorKind::NotDownloaded => report.warnings.push(error),
            _ => report.errors.push(error),
        }
    } else if object.holds_entries() {
        entries(object, options, &mut report)?;
    } else if object.kind() == Kind::File && object.format()?.is_none() {
        match object.for_content_chunks(|_| Ok(())) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotDownloaded | ErrorKind::Unsupported) =>
            {
                report.warnings.push(error)
            }
            result => report.errors.extend(result.err()),
        }
    } else {
        if object.load_all().is_err() {
            report.errors.extend(object.descendants().filter_map(Result::err));
        }
        let (name, suffix) =
            (object.name(), quark::header_suffix(&object.node()).filter(|_| !object.is_modified()));
        if let Some(suffix) = suffix.filter(|suffix| {
            Format::QuarkBinary.suits(&name) && !suffix.eq_ignore_ascii_case(extension(&name))
        }) {
            report.warnings.push(object.locate(error!(
                Unsupported,
                "the header says `{}`, so QuArK refuses it under this name",
                Printable(&suffix)
            )));
        }
    }
    Ok(report)
}

fn entries(archive: &Object, options: &Options, report: &mut Report) -> Result<()> {
    let (entries, format) = (archive.entries()?, archive.archive_format());
    let paths: Vec<_> = entries.iter().map(|entry| &entry.path[..]).collect();
    let mut warnings = format.map(|format| format.engine_warnings(&paths)).unwrap_or_default();
    let ignore_case = format
        .and_then(Format::name_rules)
        .is_some_and(|rules| rules.case == crate::model::Case::Ignored);
    let mut seen = foldhash::HashMap::<_, u32>::default();
    for path in paths {
        let count = seen
            .entry(if ignore_case { path.to_ascii_lowercase() } else { path.into() })
            .or_default();
        *count += 1;
        warnings.extend((*count == 2).then(|| {
            format!("{}: stored more than once, and the engine sees only one", Printable(path))
        }));
        let escapes = path.starts_with(b"/")
            || path.split(|byte| b"/\\".contains(byte)).any(|part| part == b"..");
        warnings.extend(
            escapes.then(|| format!("{}: the path leads out of the archive", Printable(path))),
        );
    }
    report.warnings.extend(
        warnings
            .into_iter()
            .map(|warning| archive.locate(Error::new(ErrorKind::Unsupported, warning))),
    );
    let page = options.code_page;
    let found = options.work.map(
        &entries,
        || (),
        |(), entry| entry.object.visit(|| check(&entry.object, &Options::nested(page))),
    )?;
    found.into_iter().for_each(|found| report.extend(found));
    Ok(())
}
