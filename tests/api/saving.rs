//! Replacing files, and files that others change.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use qkcore::{Archive, ErrorKind, Format, SaveOptions, Work};

use crate::support::*;

fn saved_pak() -> (tempfile::TempDir, PathBuf) {
    let (folder, pak) = (tempfile::tempdir().unwrap(), new(Format::Pak));
    let path = folder.path().join("é pak0.pak");
    pak.root()
        .put("a", "first")
        .and_then(|_| pak.root().put("maps/m.qkm", "QQRKSRC1{ k = \"v\" }"))
        .unwrap();
    pak.export(&path, &SaveOptions::default()).unwrap();
    (folder, path)
}

fn read(archive: &Archive, path: &str) -> qkcore::Result<qkcore::Bytes> {
    archive.root().at(path)?.content()
}

fn files_in(folder: &Path) -> usize {
    std::fs::read_dir(folder).unwrap().count()
}

#[test]
fn save_as_moves_home_and_export_does_not() {
    let (folder, path) = saved_pak();
    let (archive, [copy, new_home]) =
        (open(&path), ["copy.pak", "new.pak"].map(|name| folder.path().join(name)));
    archive
        .root()
        .put("b", "second")
        .and_then(|_| archive.export(&copy, &SaveOptions::default()))
        .unwrap();
    assert!(archive.root().is_modified() && archive.path() == Some(path.clone()));
    archive.save_as(&new_home, &SaveOptions::default()).unwrap();
    std::fs::write(&path, "the old file is let go").unwrap();
    assert_eq!(
        (read(&archive, "a").unwrap(), &*archive.root().name()),
        ("first".into(), &b"new.pak"[..])
    );
    assert!(
        !archive.root().is_modified()
            && std::fs::read(copy).unwrap() == std::fs::read(new_home).unwrap()
    );
    refused(new(Format::Pak).save(), ErrorKind::Misuse, &["no file"]);
}

#[test]
fn a_removed_entry_can_be_put_back_after_a_save_dropped_it() {
    let (_folder, path) = saved_pak();
    let (archive, original) = (open(&path), std::fs::read(&path).unwrap());
    let entry = archive.root().at("a").unwrap();
    let index = entry.remove().unwrap();
    archive.save().and_then(|()| archive.save()).unwrap();
    assert!(!std::fs::read(&path).unwrap().windows(5).any(|bytes| bytes == b"first"));
    archive.root().insert(Some(index), &entry).and_then(|()| archive.save()).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), original);
}

#[test]
fn a_refused_or_cancelled_save_leaves_the_file_and_the_edits() {
    let (folder, path) = saved_pak();
    let (archive, original) = (open(&path), std::fs::read(&path).unwrap());
    let long = archive.root().put("x".repeat(56), "").unwrap();
    refused(archive.save(), ErrorKind::DoesNotFit, &["pak0.pak", "55 bytes", "(56 bytes)"]);
    long.rename("x".repeat(55)).unwrap();
    let work = Work { progress: Some(&|_, _| ControlFlow::Break(())), ..Work::default() };
    refused(
        archive.save_with(&SaveOptions { work, ..SaveOptions::default() }),
        ErrorKind::Cancelled,
        &[],
    );
    assert!(
        std::fs::read(&path).unwrap() == original
            && files_in(folder.path()) == 1
            && archive.root().is_modified()
    );
    archive.save().unwrap();
    assert_eq!(listing(&open(&path).root()).len(), 3);
}

#[test]
fn an_edit_from_the_progress_callback_is_kept_for_the_next_save() {
    let (_folder, path) = saved_pak();
    let archive = open(&path);
    let map = archive.root().at("maps/m.qkm").unwrap();
    map.set("k", "before").unwrap();
    let edit = |_, _| {
        refused(archive.save(), ErrorKind::Misuse, &["callback"]);
        map.set("k", "during").unwrap();
        ControlFlow::Continue(())
    };
    archive
        .save_with(&SaveOptions {
            work: Work { threads: 0, progress: Some(&edit) },
            ..SaveOptions::default()
        })
        .unwrap();
    assert!(
        archive.root().is_modified()
            && read(&open(&path), "maps/m.qkm").unwrap() == "QQRKSRC1{ k = \"before\" }"
    );
    archive.save().unwrap();
    assert_eq!(read(&open(&path), "maps/m.qkm").unwrap(), "QQRKSRC1{ k = \"during\" }");
}

#[test]
fn a_read_only_file_is_refused() {
    let (_folder, path) = saved_pak();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    refused(open(&path).save(), ErrorKind::Io, &["read-only"]);
}

#[test]
fn eight_threads_read_while_one_edits_and_saves() {
    let (_folder, path) = saved_pak();
    let (archive, done) = (open(&path), std::sync::atomic::AtomicBool::new(false));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while !done.load(std::sync::atomic::Ordering::Relaxed) {
                    assert!(read(&archive, "a").unwrap().starts_with(b"first"));
                    assert!(
                        archive
                            .root()
                            .at("maps/m.qkm")
                            .unwrap()
                            .get("k")
                            .unwrap()
                            .unwrap()
                            .starts_with(b"v")
                    );
                    assert!(read(&archive, "maps/m.qkm").unwrap().ends_with(b"\" }"));
                    std::thread::yield_now();
                }
            });
        }
        let edit = |turn: usize| {
            archive.root().put("a", "first".repeat(turn))?;
            archive.root().at("maps/m.qkm")?.set("k", "v".repeat(turn))?;
            archive.save().and_then(|()| archive.root().unload().map(drop))
        };
        let result = (1..40).try_for_each(edit);
        done.store(true, std::sync::atomic::Ordering::Relaxed);
        result.unwrap();
    });
}

/// Windows does not let others write to a file that we hold, and has no modes.
#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileExt, PermissionsExt};

    use super::*;

    #[test]
    fn a_file_rewritten_in_place_is_never_taken_for_the_old_one() {
        let truncate = |file: &std::fs::File| file.set_len(14).unwrap();
        let keep_size_and_time = |file: &std::fs::File| {
            let modified = file.metadata().unwrap().modified().unwrap();
            // The change time moves in ticks.
            std::thread::sleep(std::time::Duration::from_millis(20));
            file.write_all_at(b"other", 12).and_then(|()| file.set_modified(modified)).unwrap();
        };
        for change in [&truncate as &dyn Fn(&std::fs::File), &keep_size_and_time] {
            let (_folder, path) = saved_pak();
            let archive = open(&path);
            let map = archive.root().at("maps/m.qkm").unwrap();
            map.set("k", "unsaved").unwrap();
            change(&std::fs::OpenOptions::new().write(true).open(&path).unwrap());
            refused(read(&archive, "a"), ErrorKind::SourceChanged, &["pak0.pak"]);
            refused(archive.save(), ErrorKind::SourceChanged, &["someone else"]);
            assert!(archive.is_stale() && map.content().unwrap() == "QQRKSRC1{ k = \"unsaved\" }");
        }
    }

    #[test]
    fn a_replaced_or_deleted_file_reads_on() {
        let (folder, path) = saved_pak();
        let (first, second) = (open(&path), open(&path));
        first.root().put("a", "the first's").and_then(|_| first.save()).unwrap();
        second.root().put("b", "the second's").unwrap();
        assert_eq!(read(&second, "a").unwrap(), "first");
        refused(second.save(), ErrorKind::SourceChanged, &["saved elsewhere"]);
        second.save_as(folder.path().join("elsewhere.pak"), &SaveOptions::default()).unwrap();
        std::fs::remove_file(&path).unwrap();
        first.save().unwrap();
        assert_eq!(read(&open(&path), "a").unwrap(), "the first's");
    }

    #[test]
    fn a_save_keeps_the_mode_and_a_link() {
        let (folder, path) = saved_pak();
        let link = folder.path().join("link.pak");
        std::os::unix::fs::symlink(&path, &link).unwrap();
        let archive = open(&link);
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
        archive.root().put("a", "new").and_then(|_| archive.save()).unwrap();
        assert!(
            link.is_symlink() && path.metadata().unwrap().permissions().mode() & 0o777 == 0o640
        );
        assert_eq!(read(&open(&path), "a").unwrap(), "new");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_save_keeps_the_access_list_and_takes_none_from_the_folder() {
        const OWN: &str = "system.posix_acl_access";
        // The owner, one other user, the group, the mask and the rest: a tag, rights and an ID each.
        let entries = [(1u16, 6u16, !0u32), (2, 6, 4242), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
        let entry = |(tag, rights, id): (u16, u16, u32)| {
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        };
        let list = [vec![2, 0, 0, 0], entries.map(entry).concat()].concat();
        let (folder, path) = saved_pak();
        if xattr::set(folder.path(), "system.posix_acl_default", &list).is_err() {
            return println!("skipped: the temporary folder has no access lists");
        }
        let save = || open(&path).save().unwrap();
        save();
        assert_eq!(xattr::get(&path, OWN).unwrap(), None);
        xattr::remove(folder.path(), "system.posix_acl_default").unwrap();
        xattr::set(&path, OWN, &list).unwrap();
        save();
        assert_eq!(xattr::get(&path, OWN).unwrap(), Some(list));
    }
}

#[test]
fn an_entry_that_moves_into_a_packed_archive_outlives_the_save() {
    // A PAK inflates the entry, and a ZIP takes its bytes but not the header before them.
    [Format::Pak, Format::Zip].into_iter().for_each(move_into_packed_archive);
}

fn move_into_packed_archive(format: Format) {
    let (folder, zip, text) = (tempfile::tempdir().unwrap(), new(Format::Zip), "text ".repeat(99));
    let path = folder.path().join("outer.zip");
    zip.root().put("moved.txt", text.clone()).unwrap();
    zip.root().put("inner.pak", bytes(&new(format))).unwrap();
    zip.export(&path, &SaveOptions::default()).unwrap();

    let zip = open(&path);
    let inner = zip.root().at("inner.pak").unwrap();
    inner.set_entry_field("compression", "deflate").unwrap();
    inner.insert(None, &zip.root().at("moved.txt").unwrap()).unwrap();
    zip.save().unwrap();
    assert_eq!(read(&zip, "inner.pak/moved.txt").unwrap(), text);
    assert_eq!(read(&open(&path), "inner.pak/moved.txt").unwrap(), text);
}

#[test]
fn a_clone_outlives_the_save_that_drops_its_original() {
    let (folder, map) = (tempfile::tempdir().unwrap(), new(Format::QuarkBinary));
    let (path, large) = (folder.path().join("map.qrk"), "x".repeat(70_000));
    map.root().add_child("original").unwrap().set("large", large.as_str()).unwrap();
    map.root().add_child("group").unwrap();
    map.export(&path, &SaveOptions::default()).unwrap();

    let map = open(&path);
    let (original, group) = (map.root().at("original").unwrap(), map.root().at("group").unwrap());
    let clone = original.clone_into(&group, None).unwrap();
    map.save().unwrap();
    original.remove().unwrap();
    drop(original);
    map.save().unwrap();
    assert!(clone.get("large").unwrap().unwrap() == large.as_bytes());
}
