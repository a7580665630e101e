//! Real PAK, WAD and ZIP archives.

use std::path::PathBuf;

use qkcore::bulk::{self, ExtractOptions};
use qkcore::{Context, Format};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::common::{corpus, read_json};
use crate::support::*;

fn archives() -> Vec<(PathBuf, Value)> {
    let Some(folder) = corpus("id") else { return Vec::new() };
    let expected = read_json(&folder.join("expected.json"));
    expected
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, digest)| (folder.join(name), digest.clone()))
        .collect()
}

fn digest(entries: &[(Vec<u8>, Vec<u8>)]) -> String {
    let mut rows: Vec<_> = entries
        .iter()
        .map(|(name, contents)| (name, contents.len() as u64, Sha256::digest(contents).to_vec()))
        .collect();
    rows.sort();
    let row = |(name, size, hash): &(&Vec<u8>, u64, Vec<u8>)| {
        [&(name.len() as u32).to_le_bytes()[..], name, &size.to_le_bytes(), hash].concat()
    };
    sha256(&rows.iter().flat_map(row).collect::<Vec<_>>())
}

#[test]
fn each_gives_its_digest_and_saves_the_same_bytes() {
    for (path, expected) in archives() {
        let (archive, original) = (open(&path), std::fs::read(&path).unwrap());
        assert_eq!(
            archive.format().name().replace("daikatana", "dkpak"),
            expected["format"],
            "{path:?}"
        );
        assert!(bytes(&archive) == original, "{path:?} untouched");
        let entries = listing(&archive.root());
        assert_eq!(
            (entries.len(), digest(&entries)),
            (
                expected["entries"].as_u64().unwrap() as usize,
                expected["sha256"].as_str().unwrap().into()
            )
        );
        archive.root().load_all().unwrap();
        assert!(bytes(&archive) == original, "{path:?} after loading all");
        assert!(
            bulk::check(&archive.root(), &Default::default()).unwrap().errors.is_empty(),
            "{path:?}"
        );
    }
}

#[test]
fn an_edit_leaves_all_other_entries_alone_and_can_be_undone() {
    for (path, _) in archives() {
        let archive = open(&path);
        let (mut expected, entries) = (listing(&archive.root()), archive.root().entries().unwrap());
        let Some(first) = entries.first().map(|entry| &entry.object) else { continue };
        let (parent, index) = (first.parent().unwrap(), first.remove().unwrap());
        assert!(
            listing(&parse(bytes(&archive)).root()) == expected[1..],
            "{path:?} without its first entry"
        );
        parent.insert(Some(index), first).unwrap();
        // That one's first lump overlaps its directory, so any rewrite must move the lump.
        let is_same = bytes(&archive) == std::fs::read(&path).unwrap();
        assert_eq!(is_same, !path.ends_with("qzone-5f91-qzone.wad"), "{path:?} after the undo");

        let middle = entries.len() / 2;
        entries[middle].object.set_content("edited").unwrap();
        expected[middle].1 = "edited".into();
        archive.root().put("qkc_new", "new").unwrap();
        expected.push(("qkc_new".into(), "new".into()));
        assert!(listing(&parse(bytes(&archive)).root()) == expected, "{path:?}");
    }
}

#[test]
fn conversion_json_and_extract_then_pack_keep_names_and_contents() {
    let context = Context::new();
    for (path, expected) in archives() {
        let (archive, folder) = (open(&path), tempfile::tempdir().unwrap());
        let kiwad = parse(archive.to_bytes(&to(Format::Kiwad)).unwrap());
        assert_eq!(
            digest(&listing(&parse(kiwad.to_bytes(&to(Format::Zip)).unwrap()).root())),
            expected["sha256"],
            "{path:?}"
        );

        let json = dump(&archive.root());
        let from_json = parse(bytes(&qkcore::json::parse(&context, json.as_bytes()).unwrap()));
        assert!(listing(&from_json.root()) == listing(&archive.root()), "{path:?} through JSON");

        assert!(
            bulk::extract(&archive.root(), &folder, &ExtractOptions::default())
                .unwrap()
                .failures
                .is_empty()
        );
        let packed = parse(bytes(&bulk::pack(&context, &folder, Some(&path), None).unwrap()));
        assert_eq!(digest(&listing(&packed.root())), expected["sha256"], "{path:?}");
        let differences = bulk::diff(&archive.root(), &packed.root(), &Default::default()).unwrap();
        assert!(
            differences.iter().all(|difference| difference.name.as_deref() == Some(b"comment")),
            "{path:?}: {differences:?}"
        );
    }
}
