//! The verbs for whole archives: `extract`, `pack`, `check`, `diff`, `find` and `which`.

use std::io::Write;

use qkcore::bulk::{self, Change, Difference, ExtractOptions};
use qkcore::search::{Mount, MountOptions, SearchPath};
use qkcore::{Error, ErrorKind, Printable, Result, SaveOptions};

use crate::Verdict;
use crate::arguments::{Check, Diff, Extract, Find, Pack, Which};
use crate::session::{Session, is_standard, label};
use crate::terminal::{Output, complain, warn};

/// Says what failed, and whether all went well.
fn no_failures(failures: &[Error]) -> bool {
    failures.iter().for_each(complain);
    failures.is_empty()
}

pub fn extract(session: &Session, arguments: &Extract) -> Result<Verdict> {
    let (root, json) = (
        session.open(&arguments.file)?.root(),
        arguments.json.then(|| session.json(&arguments.json_style)),
    );
    let options = ExtractOptions {
        globs: arguments.globs.clone(),
        json,
        overwrite: arguments.force,
        ..ExtractOptions::default()
    };
    let extracted = session.with_work(|work| {
        bulk::extract(&root, &arguments.output, &ExtractOptions { work, ..options })
    })?;
    let verdict = Verdict::of(no_failures(&extracted.failures));
    if extracted.failures.iter().any(|failure| failure.kind() == ErrorKind::Misuse) {
        warn("--force replaces files that are there");
    }
    Ok(verdict)
}

pub fn pack(
    session: &Session,
    Pack { folder, written, wad_version, wad_flags }: &Pack,
) -> Result<Verdict> {
    let archive = bulk::pack(
        &session.context,
        folder,
        Some(&*written.output).filter(|output| !is_standard(output)),
        written.format,
    )?;
    // Version 1 has no flags, so they make way for it and come back after it.
    let steps = [
        ("flags", wad_version.filter(|&version| version == 1).map(|_| 0)),
        ("version", *wad_version),
        ("flags", wad_flags.map(u32::from)),
    ];
    steps.iter().try_for_each(|(name, value)| {
        value.map_or(Ok(()), |value| archive.root().set_value(name, value))
    })?;
    session.save(
        &archive,
        &written.output,
        SaveOptions { compression_level: written.level.unwrap_or(0), ..SaveOptions::default() },
    )?;
    Ok(Verdict::Success)
}

pub fn check(session: &Session, arguments: &Check, out: &mut Output) -> Result<Verdict> {
    let mut all_sound = true;
    for file in &arguments.files {
        let report = match session.open(file) {
            Ok(archive) => session.in_bulk(|options| bulk::check(&archive.root(), options))?,
            Err(error) => bulk::Report { errors: vec![error], warnings: Vec::new() },
        };
        report.warnings.iter().for_each(warn);
        if no_failures(&report.errors) {
            writeln!(out, "{}: ok", Printable(label(file).as_bytes()))
                .and_then(|()| out.flush())?;
        } else {
            all_sound = false;
        }
    }
    Ok(Verdict::of(all_sound))
}

fn shown(path: &str) -> &str {
    if path.is_empty() { "/" } else { path }
}

pub fn diff(session: &Session, arguments: &Diff, out: &mut Output) -> Result<Verdict> {
    let (old, new) = (session.open(&arguments.a)?.root(), session.open(&arguments.b)?.root());
    let differences = session.in_bulk(|options| bulk::diff(&old, &new, options))?;
    for Difference { change, path, name, old, new } in &differences {
        let mark = match change {
            Change::Added => '+',
            Change::Removed => '-',
            Change::Changed | Change::Reordered => '~',
        };
        write!(out, "{mark} {}", shown(path))?;
        match (name, old.as_deref().map(Printable), new.as_deref().map(Printable)) {
            (Some(name), Some(old), Some(new)) => {
                writeln!(out, "\t{}: {old} -> {new}", Printable(name))
            }
            (Some(name), Some(value), _) | (Some(name), _, Some(value)) => {
                writeln!(out, "\t{} = {value}", Printable(name))
            }
            _ => writeln!(out, "{}", if *change == Change::Reordered { "\t(order)" } else { "" }),
        }?;
    }
    Ok(Verdict::of(differences.is_empty()))
}

pub fn find(session: &Session, Find { files, query }: &Find, out: &mut Output) -> Result<Verdict> {
    let (name, glob) =
        query.split_once('=').map_or((query.as_str(), None), |(name, glob)| (name, Some(glob)));
    let (mut found_any, mut all_searched) = (false, true);
    for file in files {
        let matches = match session.open(file) {
            Ok(archive) => {
                session.in_bulk(|options| bulk::find(&archive.root(), name, glob, options))?
            }
            Err(error) => bulk::Matches { found: Vec::new(), failures: vec![error] },
        };
        let prefix = if files.len() > 1 {
            format!("{}\t", Printable(label(file).as_bytes()))
        } else {
            String::new()
        };
        matches.found.iter().try_for_each(|found| {
            writeln!(out, "{prefix}{}\t{}", shown(&found.path), Printable(&found.value))
        })?;
        (found_any, all_searched) = (
            found_any || !matches.found.is_empty(),
            no_failures(&matches.failures) && all_searched,
        );
    }
    Ok(Verdict::of(found_any && all_searched))
}

pub fn which(
    session: &Session,
    Which { path, places, ignore_case }: &Which,
    out: &mut Output,
) -> Result<Verdict> {
    let (search, options) = (SearchPath::new(&session.context), MountOptions::default());
    for place in places {
        search.mount(place, &options)?;
        if place.is_dir() {
            search.mount_archives_in(place, &options)?.iter().for_each(warn);
        }
    }
    let origin = |mount: &Mount| {
        Printable(mount.origin().map_or(&[], |origin| origin.as_os_str().as_encoded_bytes()))
            .to_string()
    };
    if !path.ends_with('/') {
        let found = search
            .open(path, *ignore_case)?
            .ok_or_else(|| Error::new(ErrorKind::NotFound, format!("no place has `{path}`")))?;
        writeln!(out, "{}", origin(&found.mount))?;
        return Ok(Verdict::Success);
    }
    for listed in search.list(path, *ignore_case)? {
        writeln!(
            out,
            "{}{}\t{}",
            Printable(&listed.name),
            if listed.is_folder { "/" } else { "" },
            origin(&listed.mount)
        )?;
    }
    Ok(Verdict::Success)
}
