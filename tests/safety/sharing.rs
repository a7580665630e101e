//! Someone else changes the file while it is open, in every format.

use std::fs;
use std::ops::ControlFlow;
use std::os::unix::fs::FileExt;
use std::path::Path;

use qkcore::{Archive, ErrorKind, Format, SaveOptions, Wire, Work};

use crate::support::*;

/// A file with a small part to edit, and a large one of `filler` that opening leaves unread.
fn version(format: Format, filler: u8) -> Vec<u8> {
    let (file, large) = (new(format), vec![filler; 1_200_000]);
    if format.is_quark() {
        file.root().add_child("m.qkm").unwrap().set("k", "v").unwrap();
        file.root().add_child("large").unwrap().set("Data", large).unwrap();
    } else {
        file.root().put("m.qkm", "QQRKSRC1{ k = \"v\" }").unwrap();
        let entry = file.root().put("large", large).unwrap();
        // Not every format has the field.
        let _ = entry.set_entry_field("compression", "store");
    }
    bytes(&file)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Truncated,
    Rewritten,
    Replaced,
    Deleted,
}

const CHANGES: [Change; 4] =
    [Change::Truncated, Change::Rewritten, Change::Replaced, Change::Deleted];

fn apply(change: Change, path: &Path, other: &[u8]) {
    let file = fs::OpenOptions::new().write(true).open(path).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    match change {
        Change::Truncated => file.set_len(100).unwrap(),
        Change::Rewritten => {
            // File times move in ticks.
            std::thread::sleep(std::time::Duration::from_millis(20));
            file.write_all_at(other, 0).and_then(|()| file.set_modified(modified)).unwrap();
        }
        Change::Replaced => qkcore::replace_file(path, other).unwrap(),
        Change::Deleted => fs::remove_file(path).unwrap(),
    }
}

fn for_each_change(check: impl Fn(&Archive, Change, &dyn Fn(), &Path)) {
    for &format in Format::ALL.iter().filter(|format| **format != Format::Bind) {
        let [ours, theirs] = [b'o', b't'].map(|filler| version(format, filler));
        assert_eq!(ours.len(), theirs.len());
        for change in CHANGES {
            println!("{format}, {change:?}");
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("file");
            fs::write(&path, &ours).unwrap();
            let archive = open(&path);
            archive.root().at("m.qkm").unwrap().set("k", "unsaved").unwrap();
            check(&archive, change, &|| apply(change, &path, &theirs), &path);
        }
    }
}

fn assert_ours(archive: &Archive) {
    assert!(archive.root().at("large").unwrap().content().unwrap() == vec![b'o'; 1_200_000]);
    assert_eq!(archive.root().at("m.qkm").unwrap().get("k").unwrap().unwrap(), b"unsaved");
}

#[test]
fn a_read_gives_the_old_bytes_or_says_that_the_source_changed() {
    for_each_change(|archive, change, apply, path| {
        apply();
        let elsewhere = path.with_file_name("elsewhere");
        let exported = archive.export(&elsewhere, &SaveOptions::default());
        if matches!(change, Change::Replaced | Change::Deleted)
            || archive.format() == Format::QuarkText
        {
            assert_ours(archive);
            assert_ours(&exported.map(|()| open(&elsewhere)).unwrap());
        } else {
            refused(archive.root().at("large").unwrap().content(), ErrorKind::SourceChanged, &[]);
            refused(exported, ErrorKind::SourceChanged, &[]);
        }
        let rescued = parse(archive.root().at("m.qkm").unwrap().content().unwrap());
        assert_eq!(rescued.root().get("k").unwrap().unwrap(), b"unsaved");
    });
}

#[test]
fn a_change_in_the_middle_of_a_save_is_neither_mixed_in_nor_overwritten() {
    for_each_change(|archive, change, apply, path| {
        let theirs = std::cell::OnceCell::new();
        let progress = |done, total| {
            if done == 1 << 20 && total > done {
                theirs.get_or_init(|| (apply(), fs::read(path).ok()).1);
            }
            ControlFlow::Continue(())
        };
        let work = Work { threads: 1, progress: Some(&progress) };
        let saved = archive.save_with(&SaveOptions { work, ..SaveOptions::default() });
        if change == Change::Deleted {
            assert!(theirs.get() == Some(&None));
            assert_ours(&saved.map(|()| open(path)).unwrap());
        } else {
            refused(saved, ErrorKind::SourceChanged, &[]);
            assert!(theirs.get() == Some(&fs::read(path).ok()));
        }
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    });
}

#[test]
fn a_bind_file_is_read_whole_and_not_saved_over_a_change() {
    let context = sample_types();
    let version = |name| {
        let template = context.new_instance("WizItemTemplate").unwrap();
        template.set("m_objectName", name).and_then(|()| template.encode(Wire::BIND)).unwrap()
    };
    let (ours, theirs) = (version("our"), version("new"));
    for change in CHANGES {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Hat.xml");
        fs::write(&path, &ours).unwrap();
        let file = Archive::open(&context, &path, &Default::default()).unwrap();
        apply(change, &path, &theirs);
        assert_eq!(file.root().get("m_objectName").unwrap().unwrap(), b"our");
        file.root().set("m_objectName", "unsaved").unwrap();
        if change != Change::Deleted {
            refused(file.save(), ErrorKind::SourceChanged, &[]);
        }
        assert_eq!(bytes(&file), version("unsaved"));
    }
}
