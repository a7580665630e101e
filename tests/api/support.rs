//! Short ways to open, save and compare.

use std::path::Path;

use qkcore::{Archive, Context, Error, ErrorKind, Format, Kind, Object, OpenOptions, SaveOptions};
use sha2::{Digest, Sha256};

pub fn open(path: impl AsRef<Path>) -> Archive {
    Archive::open(&Context::new(), path, &OpenOptions::default()).unwrap()
}

pub fn try_parse(bytes: impl AsRef<[u8]>) -> Result<Archive, Error> {
    Archive::from_bytes(&Context::new(), bytes.as_ref().to_vec(), &OpenOptions::default())
}

pub fn parse(bytes: impl AsRef<[u8]>) -> Archive {
    try_parse(bytes).unwrap()
}

pub fn new(format: Format) -> Archive {
    Archive::new(&Context::new(), format).unwrap()
}

pub fn sample_types() -> Context {
    let context = Context::new();
    context
        .load_types(concat!(env!("CARGO_MANIFEST_DIR"), "/examples-c/sample/types.json"))
        .unwrap();
    context
}

pub fn to(format: Format) -> SaveOptions<'static> {
    SaveOptions { format: Some(format), ..SaveOptions::default() }
}

pub fn bytes(archive: &Archive) -> Vec<u8> {
    archive.to_bytes(&SaveOptions::default()).unwrap()
}

/// Checks an error's kind, and that its message has each of `words`.
#[track_caller]
pub fn refused<T>(result: Result<T, Error>, kind: ErrorKind, words: &[&str]) {
    let Err(error) = result else { panic!("not refused; expected {kind:?} with {words:?}") };
    assert_eq!(error.kind(), kind, "{error}");
    assert!(
        words.iter().all(|word| error.to_string().contains(word)),
        "`{error}` lacks one of {words:?}"
    );
}

/// Each entry's path and contents, in stored order.
pub fn listing(archive: &Object) -> Vec<(Vec<u8>, Vec<u8>)> {
    archive
        .entries()
        .unwrap()
        .into_iter()
        .map(|entry| (entry.path, entry.object.content().unwrap().into()))
        .collect()
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// A QuArK tree's digest, as the corpus defines it.
pub fn tree_digest(root: &Object) -> serde_json::Value {
    fn text(bytes: &[u8], output: &mut Vec<u8>) {
        output.extend((bytes.len() as u32).to_le_bytes());
        output.extend(bytes);
    }
    fn walk(object: &Object, depth: usize, counts: &mut [usize; 3], output: &mut Vec<u8>) {
        let leaf = [(Kind::Link, b'L'), (Kind::Include, b'I')]
            .into_iter()
            .find(|leaf| leaf.0 == object.kind());
        output.push(leaf.map_or(b'O', |leaf| leaf.1));
        text(&if depth == 1 { Default::default() } else { object.name() }, output);
        if leaf.is_some() {
            return;
        }
        let specifics = object.specifics().unwrap();
        *counts = [counts[0] + 1, counts[1] + specifics.len(), counts[2].max(depth)];
        output.extend((specifics.len() as u32).to_le_bytes());
        for specific in specifics.iter() {
            text(&specific.stored_name(), output);
            text(specific.value.bytes().unwrap(), output);
        }
        output.extend((object.child_count().unwrap() as u32).to_le_bytes());
        object.children().unwrap().for_each(|child| walk(&child, depth + 1, counts, output));
    }
    let (mut counts, mut output) = ([0; 3], Vec::new());
    walk(root, 1, &mut counts, &mut output);
    serde_json::json!({"objects": counts[0], "specifics": counts[1], "max_depth": counts[2], "sha256": sha256(&output)})
}

pub fn dump(object: &Object) -> String {
    let mut json = Vec::new();
    qkcore::json::write(object, &Default::default(), &mut json).unwrap();
    String::from_utf8(json).unwrap()
}
