//! Delay-loading, interning and binary copy, proved by the counters.

use qkcore::{Archive, Context, Format, OpenOptions};

use crate::support::*;

/// Ten rooms of a thousand faces.
fn map(form: Format) -> Vec<u8> {
    let archive = new(form);
    for room in 0..10 {
        let room = archive.root().add_child(format!("{room}:g")).unwrap();
        for face in 0..1000 {
            let points = [face as f32; 16];
            room.add_child("up:f")
                .and_then(|face| {
                    face.set("tex", "gothic_a1").and_then(|()| face.set_value("v", &points))
                })
                .unwrap();
        }
    }
    assert!(archive.counters().bytes_interned >= 9_999 * 9);
    bytes(&archive)
}

#[test]
fn only_the_path_to_an_edit_is_loaded_and_rewritten() {
    let (folder, file) = (tempfile::tempdir().unwrap(), map(Format::QuarkBinary));
    let path = folder.path().join("map.qrk");
    std::fs::write(&path, &file).unwrap();
    let archive = open(&path);
    let room = archive.root().at("3:g").unwrap();
    assert!(
        !room.is_loaded()
            && archive.counters().objects_loaded == 1
            && archive.counters().bytes_read < 200
    );
    let face = room.child(500).unwrap().unwrap();
    face.set("tex", "longer than before").unwrap();
    assert!(archive.counters().objects_loaded == 3 && archive.counters().bytes_read < 7000);

    archive.save().unwrap();
    let counters = archive.counters();
    assert_eq!(counters.bytes_copied + counters.bytes_rewritten, file.len() as u64 + 9);
    assert!(counters.objects_loaded == 3 && counters.bytes_rewritten < 7000, "{counters:?}");
    assert_eq!(tree_digest(&archive.root()), tree_digest(&open(&path).root()));

    // What was saved is unmodified again, and so is copied.
    archive.root().set("k", "v").and_then(|()| archive.save()).unwrap();
    assert!(archive.counters().bytes_rewritten < 200);
}

#[test]
fn ten_thousand_faces_share_one_texture_name() {
    for (form, load_all) in
        [(Format::QuarkText, false), (Format::QuarkBinary, false), (Format::QuarkBinary, true)]
    {
        let archive = parse(map(form));
        if load_all {
            archive.root().load_all().unwrap();
        }
        let faces = archive
            .root()
            .find_by_class(archive.root().context().class_of(":f"))
            .map(Result::unwrap);
        let places: std::collections::HashSet<_> = faces
            .map(|face| face.with_value("tex", |tex| tex.bytes().unwrap().as_ptr()).unwrap())
            .collect();
        assert_eq!(places.len(), 1);
        assert!(
            archive.counters().bytes_interned >= 9_999 * "texgothic_a1up:f".len() as u64
                && archive.counters().objects_loaded == 10_011
        );
    }
}

#[test]
fn unloading_spares_what_is_edited_held_or_marked() {
    let archive = parse(map(Format::QuarkBinary));
    let [plain, edited, held, marked] =
        [0, 1, 2, 3].map(|index| archive.root().child(index).unwrap().unwrap());
    let id = plain.child(7).unwrap().unwrap().id();
    edited.set("k", "v").unwrap();
    let face = held.child(0).unwrap().unwrap();
    marked.child(0).unwrap().unwrap().set_host_word(1);
    assert!(!archive.root().unload().unwrap());
    assert_eq!(
        [&plain, &edited, &held, &marked].map(|room| room.is_loaded()),
        [false, true, true, true]
    );
    drop(face);
    assert!(held.unload().unwrap());
    assert_eq!(plain.child(7).unwrap().unwrap().id(), id);
}

#[test]
fn a_clone_is_not_loaded_and_does_not_need_its_file() {
    let (folder, target) = (tempfile::tempdir().unwrap(), new(Format::QuarkBinary));
    let path = folder.path().join("map.qrk");
    std::fs::write(&path, map(Format::QuarkBinary)).unwrap();
    let source = open(&path);
    let room = source.root().child(0).unwrap().unwrap();
    let (near, far) = (
        room.clone_into(&source.root(), None).unwrap(),
        room.clone_into(&target.root(), None).unwrap(),
    );
    assert!(!room.is_loaded() && !near.is_loaded() && !far.is_loaded() && far.is_modified());
    let expected = tree_digest(&near);
    drop((source, room, near));
    std::fs::write(&path, "").unwrap();
    assert_eq!(tree_digest(&far), expected);
}

#[test]
fn a_mapped_archive_gives_views_without_copies() {
    let (folder, pak) = (tempfile::tempdir().unwrap(), new(Format::Pak));
    pak.root()
        .put("a", "contents")
        .and_then(|_| pak.save_as(folder.path().join("a.pak"), &Default::default()))
        .unwrap();
    let mapped = Archive::open(
        &Context::new(),
        pak.path().unwrap(),
        &OpenOptions { map: true, ..Default::default() },
    )
    .unwrap();
    let [first, second] = [(); 2].map(|()| mapped.root().at("a").unwrap().content().unwrap());
    assert_eq!((first.as_ptr(), &*first), (second.as_ptr(), &b"contents"[..]));
}
