//! Objects, specifics and classes.

use qkcore::{ClassFlags, ErrorKind, Format, Kind, MAX_DEPTH, Object, Value};

use crate::common::sample;
use crate::support::*;

fn pairs(object: &Object) -> Vec<String> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let marker = |floats| if floats { "'" } else { "" };
    object
        .specifics()
        .unwrap()
        .iter()
        .map(|one| {
            format!("{}={}{}", text(one.name), marker(one.is_floats()), text(&one.value.to_text()))
        })
        .collect()
}

#[test]
fn set_replaces_the_first_match_and_empty_removes_it() {
    let object = new(Format::QuarkBinary).root();
    ["Tex=a", "empty=", "tex=b=c"].iter().for_each(|pair| object.add_pair(pair).unwrap());
    object
        .set("TEX", "d")
        .and_then(|()| object.set("new", "e"))
        .and_then(|()| object.set("absent", ""))
        .unwrap();
    assert_eq!(pairs(&object), ["Tex=d", "empty=", "tex=b=c", "new=e"]);
    object.set("tex", "").and_then(|()| object.set("empty", "")).unwrap();
    assert_eq!(pairs(&object), ["tex=b=c", "new=e"]);
    refused(object.remove_specific(2), ErrorKind::OutOfRange, &["index 2"]);
}

#[test]
fn numbers_read_from_either_form_and_keep_it() {
    let object = parse("QQRKSRC1{ origin = \" -576 0\t3224.5\" v = '1 2' n = '3' both = \"1\" both = '2' word = \"1,5\" }").root();
    assert_eq!(object.get_floats("ORIGIN").unwrap().unwrap(), [-576.0, 0.0, 3224.5]);
    assert_eq!((object.get("v").unwrap(), object.get_int::<i32>("n").unwrap()), (None, Some(3)));
    refused(object.get_double("word"), ErrorKind::WrongType, &["word", "1,5"]);
    refused(object.get_int::<u8>("origin"), ErrorKind::WrongType, &["whole number"]);
    object
        .set_number("origin", &[0.1, -0.0])
        .and_then(|()| object.set_number("v", 7))
        .and_then(|()| object.set_number("both", &[5.0]))
        .unwrap();
    object
        .set_number("fresh", &[1.0])
        .and_then(|()| object.set_number("count", 4))
        .and_then(|()| object.set("n", "text"))
        .unwrap();
    assert_eq!(
        pairs(&object),
        [
            "origin=0.1 -0",
            "v='7",
            "n='3",
            "both=1",
            "both='5",
            "word=1,5",
            "fresh='1",
            "count=4",
            "n=text"
        ]
    );
    refused(object.set_number("origin", &[f32::NAN]), ErrorKind::DoesNotFit, &["NaN"]);
    refused(object.set_number("v", 16_777_217), ErrorKind::OutOfRange, &["exactly"]);
}

#[test]
fn packed_integers_take_their_shortest_form() {
    let object = new(Format::QuarkBinary).root();
    assert_eq!(object.get_packed("color").unwrap(), 0);
    for (number, packed) in
        [(0, &[0][..]), (255, &[255]), (0x80_0001, &[1, 0, 0x80]), (-2, &[0xFE, 255, 255, 255])]
    {
        object.set_packed("color", number).unwrap();
        assert_eq!(
            (object.get("color").unwrap().unwrap(), object.get_packed("color").unwrap()),
            (packed.into(), number)
        );
    }
}

#[test]
fn a_snapshot_outlives_edits() {
    let object = parse("QQRKSRC1{ a = \"1\" }").root();
    object.add("b", "2").unwrap();
    let snapshot = object.specifics().unwrap();
    object.set("b", "3").and_then(|()| object.remove_specific(0)).unwrap();
    assert_eq!(
        snapshot.iter().map(|one| one.value).collect::<Vec<_>>(),
        [Value::from("1"), "2".into()]
    );
}

#[test]
fn the_longest_suffix_chooses_the_class() {
    let archive = open(sample("start.qkm"));
    let (root, context) = (archive.root(), archive.root().context().clone());
    let suffixes = ["e.A.BSP1", "x.bsp1", "a:b2", "field:", "song.mp3", ""]
        .map(|name| context.class_of(name).suffix);
    assert_eq!(suffixes, [".a.bsp1", ".bsp1", ":b2", ":", "", ""]);
    let start = context.register_class("_start:e", "spawn point", ClassFlags::default()).unwrap();
    assert_eq!(context.register_class("_START:E", "again", ClassFlags::default()).unwrap(), start);
    let found = |class| {
        root.find_by_class(class)
            .map(|object| String::from_utf8(object.unwrap().path()).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(found(start), ["worldspawn:b/info_player_start:e"]);
    assert_eq!(
        found(context.class_of(":e")),
        ["worldspawn:b/Lights:g/light:e[0]", "worldspawn:b/Lights:g/light:e[1]"]
    );
}

#[test]
fn identity_survives_moves_renames_and_saves() {
    let (folder, archive) = (tempfile::tempdir().unwrap(), open(sample("start.qkm")));
    let at = |path| archive.root().at(path).unwrap();
    let (light, floor) = (at("worldspawn:b/lights:g/light:e[1]"), at("worldspawn:b/floor:p"));
    let id = light.id();
    light.set_host_word(42);
    assert!(!archive.root().is_modified());
    floor.insert(Some(1), &light).and_then(|()| light.rename("lamp:e")).unwrap();
    assert_eq!(
        [&archive.root(), &floor, &light, &at("worldspawn:b/floor:p/up:f")]
            .map(Object::is_modified),
        [true, true, true, false]
    );
    archive.save_as(folder.path().join("moved.qkm"), &to(Format::QuarkBinary)).unwrap();
    let found = at("worldspawn:b/floor:p/lamp:e");
    assert_eq!(
        (found.id(), found.host_word(), found.index(), found.parent(), found.is_modified()),
        (id, 42, Some(1), Some(floor), false)
    );
    let mut ids: Vec<_> = archive.root().descendants().map(|object| object.unwrap().id()).collect();
    ids.sort_unstable();
    assert!(ids.is_sorted_by(|a, b| a < b));
}

#[test]
fn impossible_moves_change_nothing() {
    let (archive, other) = (open(sample("start.qkm")), new(Format::QuarkText));
    let (world, face) = (
        archive.root().at("worldspawn:b").unwrap(),
        archive.root().at("worldspawn:b/floor:p/up:f").unwrap(),
    );
    refused(face.insert(None, &world), ErrorKind::Misuse, &["into itself", "start.qkm", "up:f"]);
    refused(other.root().insert(None, &face), ErrorKind::Misuse, &["another archive"]);
    refused(world.insert(Some(9), &face), ErrorKind::OutOfRange, &["index 9"]);
    refused(archive.root().remove(), ErrorKind::Misuse, &["no parent"]);
    assert!(!archive.root().is_modified());
}

#[test]
fn depth_has_one_ceiling_for_files_and_edits() {
    let archive = new(Format::QuarkBinary);
    let deepest = (1..MAX_DEPTH).fold(archive.root(), |parent, _| parent.add_child("a").unwrap());
    refused(deepest.add_child("a"), ErrorKind::Limit, &["128"]);
    refused(
        archive
            .root()
            .child(0)
            .unwrap()
            .unwrap()
            .clone_into(&archive.root().at("a").unwrap(), None),
        ErrorKind::Limit,
        &["128"],
    );
    for form in [Format::QuarkBinary, Format::QuarkText] {
        assert_eq!(
            tree_digest(&parse(archive.to_bytes(&to(form)).unwrap()).root())["max_depth"],
            MAX_DEPTH
        );
    }
    refused(
        try_parse(format!("QQRKSRC1{{{}", "a={".repeat(100_000))),
        ErrorKind::Limit,
        &["line 1", "128"],
    );
}

#[test]
fn the_clipboard_carries_any_list_in_either_form() {
    let root = open(sample("start.qkm")).root();
    let copied = ["worldspawn:b/floor:p", "worldspawn:b/Lights:g/light:e[1]"]
        .map(|path| root.at(path).unwrap());
    copied[1].set("light", "1").unwrap();
    for form in [Format::QuarkBinary, Format::QuarkText] {
        let target = parse("QQRKSRC1{ first = {} last = {} }").root();
        let pasted = target.paste(Some(1), &Object::serialize(&copied, form).unwrap()).unwrap();
        assert_eq!(
            pasted.iter().map(|object| (object.index().unwrap(), dump(object))).collect::<Vec<_>>(),
            [(1, dump(&copied[0])), (2, dump(&copied[1]))]
        );
    }
    let pak = new(Format::Pak).root();
    refused(
        pak.paste(None, b"QQRKSRC1{ a.txt = { Data = \"x\" } b:e = { origin = \"0\" } }"),
        ErrorKind::DoesNotFit,
        &["b:e"],
    );
    assert_eq!(pak.child_count().unwrap(), 0);
}

#[test]
fn entries_and_objects_change_form_when_they_cross() {
    let pak = new(Format::Pak);
    let [map, notes, image] =
        [("maps/a.qkm", "QQRKSRC1{ k = \"v\" }"), ("notes.txt", "hello"), ("wall.pcx", "pixels")]
            .map(|(path, text)| pak.root().put(path, text).unwrap());
    let group = pak.root().add_child("group.qrk").unwrap();
    group.insert(None, &map).and_then(|()| group.insert(None, &notes)).unwrap();
    refused(group.insert(None, &image), ErrorKind::DoesNotFit, &["image", "decoded"]);
    let reopened = parse(bytes(&pak)).root();
    assert_eq!(
        (
            pairs(&reopened.at("group.qrk/a.qkm").unwrap()),
            pairs(&reopened.at("group.qrk/notes.txt").unwrap())
        ),
        (vec!["k=v".into()], vec!["Data=hello".into()])
    );

    pak.root().insert(None, &notes).and_then(|()| pak.root().insert(None, &map)).unwrap();
    let reopened = parse(bytes(&pak)).root();
    assert_eq!(
        (notes.kind(), reopened.at("notes.txt").unwrap().content().unwrap()),
        (Kind::File, "hello".into())
    );
    assert_eq!(reopened.at("a.qkm").unwrap().content().unwrap(), "QQRKSRC1{ k = \"v\" }");
}

#[test]
fn every_name_has_a_path() {
    let root = new(Format::QuarkBinary).root();
    let names: [&[u8]; 9] = [b"a/b", b"", b"", b"x[1]", b"x", b"X", b"100%", b"%41", b"\x1b\xE9"];
    names.iter().for_each(|name| _ = root.add_child(name).unwrap());
    let segments = root.children_with_segments().unwrap();
    let expected: [&[u8]; 9] =
        [b"a%2Fb", b"[0]", b"[1]", b"x%5B1]", b"x[0]", b"X[1]", b"100%", b"%2541", b"%1B\xE9"];
    for ((segment, child), expected) in segments.into_iter().zip(expected) {
        assert_eq!(
            (&*segment, &*child.path(), root.find(&segment).unwrap().as_ref()),
            (expected, expected, Some(&child))
        );
    }
}
