//! Whatever opens must save and reopen equal: unedited, converted, through JSON, and edited.

use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;
use qkcore::bulk::{self, Options};
use qkcore::{
    Archive, Bytes, ErrorKind, Format, Kind, Object, OpenOptions, Resolver, SaveOptions, Work,
};

use super::{context, dump};

const ONE_THREAD: Work = Work { threads: 1, progress: None };

fn open(bytes: Vec<u8>, format: Option<Format>) -> qkcore::Result<Archive> {
    Archive::from_bytes(&context(), bytes, &OpenOptions { format, ..OpenOptions::default() })
}

/// The file saved and opened again; `None` if the save is refused for a reason that it may have.
fn reopened(archive: &Archive, format: Format, is_sound: bool) -> Option<Archive> {
    let options = SaveOptions { format: Some(format), work: ONE_THREAD, compression_level: 0 };
    match archive.to_bytes(&options) {
        Ok(bytes) => Some(open(bytes, Some(format)).unwrap()),
        Err(error) => {
            let is_refusal = matches!(error.kind(), ErrorKind::DoesNotFit | ErrorKind::Unresolved);
            assert!(!is_sound || is_refusal, "{error}");
            None
        }
    }
}

fn options() -> Options<'static> {
    Options { work: ONE_THREAD, ..Options::default() }
}

/// Runs what only reads, and says whether nothing is wrong with the file.
fn inspect(archive: &Archive, data: &[u8]) -> bool {
    assert!(archive.to_bytes(&SaveOptions::default()).unwrap() == data);
    let report = bulk::check(&archive.root(), &options()).unwrap();
    bulk::find(&archive.root(), "origin", None, &options()).unwrap();
    for problem in report.errors.iter().chain(&report.warnings) {
        assert!(!problem.to_string().contains(char::is_control));
    }
    report.errors.is_empty() && report.warnings.is_empty()
}

/// A few edits that depend on the input alone. Any of them may be refused.
fn edit(root: &Object, data: &[u8]) {
    let mut hasher = DefaultHasher::new();
    data.hash(&mut hasher);
    let mut random = Rng::with_seed(hasher.finish());
    let objects: Vec<_> = root.descendants().flatten().take(64).chain([root.clone()]).collect();
    for _ in 0..random.usize(1..5) {
        let [object, other] = [(); 2].map(|()| random.choice(&objects).unwrap());
        let text = &data[random.usize(..data.len())..];
        let text = &text[..text.len().min(random.usize(..12))];
        let _ = match random.u8(..10) {
            0 => object.remove().map(drop),
            1 => object.rename("renamed"),
            2 => object.rename(text),
            3 => object.add_child("added").map(drop),
            4 => object.insert(Some(0), other),
            5 => other.clone_into(object, None).map(drop),
            6 => object.set_content(text),
            7 => object.remove_specific(0),
            8 => object.insert_specific(Some(0), "first", text),
            _ => object.set("origin", text),
        };
    }
}

/// QuArK's two forms, and the resolver.
pub fn quark(data: &[u8]) {
    let Some(archive) = open(data.into(), None).ok().filter(|file| file.format().is_quark()) else {
        return;
    };
    let (root, is_sound) = (archive.root(), inspect(&archive, data));
    let resolver =
        Resolver { keep_unresolved: true, max_expansion: 1 << 16, ..Resolver::default() };
    let assert_same = |one: &Archive, other: &Archive| {
        // The encoding in a dump follows the byte-order mark, which only the own form keeps.
        if !one.root().has_byte_order_mark() || one.format() == other.format() {
            let tree = |file: &Archive| dump(&file.root()).unwrap().replacen("-binary", "-text", 1);
            assert_eq!(tree(one), tree(other));
        }
    };
    if let Ok(effective) = resolver.effective(&root) {
        reopened(&effective, effective.format(), true).inspect(|new| assert_same(&effective, new));
    }
    if is_sound && !root.has_byte_order_mark() {
        let json = dump(&root).unwrap();
        assert_same(&archive, &qkcore::json::parse(&context(), json.as_bytes()).unwrap());
    }
    edit(&root, data);
    for format in [Format::QuarkText, Format::QuarkBinary] {
        if let Some(new) = reopened(&archive, format, is_sound).filter(|_| is_sound) {
            assert_same(&archive, &new);
        }
    }
}

/// Each entry that can be read, by path.
fn readable(archive: &Archive) -> Vec<(Vec<u8>, Bytes)> {
    let entries = archive.root().entries().unwrap().into_iter();
    let mut all: Vec<_> =
        entries.filter_map(|entry| Some((entry.path, entry.object.content().ok()?))).collect();
    all.sort();
    all
}

/// Every archive format, with whatever is nested in it.
pub fn archives(data: &[u8]) {
    let Some(archive) = open(data.into(), None).ok().filter(|file| file.format().is_archive())
    else {
        return;
    };
    let (root, own) = (archive.root(), archive.format());
    let entries = root.entries().unwrap();
    if entries.iter().any(|entry| entry.object.content_size().is_ok_and(|size| size > 1 << 18)) {
        return;
    }
    let is_sound = inspect(&archive, data);
    for entry in entries.iter().take(16) {
        let mut streamed = Vec::new();
        let read = entry
            .object
            .open_stream()
            .map_err(Into::into)
            .and_then(|mut stream| std::io::Read::read_to_end(&mut stream, &mut streamed));
        if let (Ok(whole), Ok(_)) = (entry.object.content(), read) {
            assert!(whole == streamed);
        }
        assert_eq!(root.find(entry.object.path()).unwrap().as_ref(), Some(&entry.object));
    }
    if let Ok(json) = dump(&root) {
        let _ = qkcore::json::parse(&context(), json.as_bytes());
    }
    edit(&root, data);
    let (before, count) = (readable(&archive), root.entries().unwrap().len());
    let other = Format::ALL[data.len() % Format::ALL.len()];
    for format in [own, other].into_iter().filter(|format| format.is_archive()) {
        let Some(new) = reopened(&archive, format, is_sound) else { continue };
        let after = readable(&new);
        assert_eq!(new.root().entries().unwrap().len(), count, "as {format}");
        for entry in &before {
            assert!(after.binary_search(entry).is_ok(), "{:?} is lost as {format}", entry.0);
        }
        let _ = bulk::diff(&root, &new.root(), &options());
    }
    assert!(root.kind() == Kind::File && archive.format() == own);
}
