//! Loading and editing QuArK files.

use std::path::{Path, PathBuf};

use qkcore::{Archive, Context, Format, Object, bulk};

use crate::archives::{copy_and_sync, edit_and_save, set_by_command};
use crate::table::{Ours, Table};
use crate::timing::{command, runs, source};
use crate::workloads::{self, archives, maps};

fn bytes_in(object: &Object) -> usize {
    let specifics: usize = object
        .specifics()
        .unwrap()
        .iter()
        .map(|one| one.name.len() + one.value.bytes().unwrap().len())
        .sum();
    object.name().len()
        + specifics
        + object.children().unwrap().map(|child| bytes_in(&child)).sum::<usize>()
}

fn bytes_in_json(object: &serde_json::Value) -> usize {
    let specifics: usize =
        object[1].as_array().unwrap().iter().map(|text| text.as_str().unwrap().len()).sum();
    object[0].as_str().unwrap().len()
        + specifics
        + object[2].as_array().unwrap().iter().map(bytes_in_json).sum::<usize>()
}

pub fn corpus_file(path: &str) -> Option<PathBuf> {
    std::env::var_os("QKCORE_CORPUS").map(|corpus| Path::new(&corpus).join(path))
}

pub fn parse_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

pub fn walk(table: &mut Table) {
    let (text, binary) = (Format::QuarkText, Format::QuarkBinary);
    let files = [
        ("a text map", Some(maps::loaded_whole(text)), Some(4.0)),
        ("a binary map", Some(maps::loaded_whole(binary)), Some(8.0)),
        ("a real text add-on", corpus_file("quark/addons/Quake_2/Q2_Lazarus.qrk"), Some(4.0)),
        ("a real binary add-on", corpus_file("quark/binary/ns.qrk"), Some(8.0)),
        ("a text file of 600 bytes", Some(source("examples-c/sample/start.qkm")), None),
        ("binary trees 60 deep", Some(maps::deep(binary)), None),
        ("text with long strings", Some(maps::long_strings(text)), None),
    ];
    for (work, path, target) in files {
        let Some(path) = path else { continue };
        let (json, many) = (maps::as_json(&path), runs(31));
        let rust = many.rust(|| {
            let root = archives::open(&path).root();
            root.load_all().unwrap();
            bytes_in(&root)
        });
        let serde = many.rust(|| bytes_in_json(&parse_json(&json)));
        table.row(
            &format!("Load and walk {work}"),
            Ours::new(rust, many.c("walk", &[&path]), many.qkc(&[&"check", &path])),
            &[("serde_json", Some(serde), target)],
        );
    }
}

fn retexture(object: &Object) {
    if *object.name() == *b"up:f" {
        object.set("tex", "sky").unwrap();
    }
    object.children().unwrap().for_each(|child| retexture(&child));
}

fn retexture_json(object: &mut serde_json::Value) {
    if object[0] == "up:f" {
        object[1][3] = "sky".into();
    }
    object[2].as_array_mut().unwrap().iter_mut().for_each(retexture_json);
}

fn write_away(map: &Archive) {
    map.write_to(std::io::sink(), &Default::default()).unwrap()
}

pub fn edit(table: &mut Table) {
    let (many, edited) = (runs(7), workloads::folder().join("retextured.qrk"));
    for (form, format) in [("text", Format::QuarkText), ("binary", Format::QuarkBinary)] {
        let path = maps::loaded_whole(format);
        let (json, open) = (maps::as_json(&path), || archives::open(&path));
        let edit = || Some(open()).inspect(|map| retexture(&map.root())).unwrap();
        let serde = many.rust(|| {
            let mut map = parse_json(&json);
            retexture_json(&mut map);
            serde_json::to_writer(std::io::sink(), &map).unwrap()
        });
        table.row(
            &format!("Change 16,000 faces of a {form} map, write it"),
            Ours::new(many.rust(|| write_away(&edit())), many.c("retexture", &[&path]), None),
            &[("serde_json", Some(serde), None)],
        );
        edit().export(&edited, &Default::default()).unwrap();
    }

    let (path, options) = (maps::loaded_whole(Format::QuarkBinary), bulk::Options::default());
    let (root, json) = (|path| archives::open(path).root(), maps::as_json(&path));
    let rust = many.rust(|| bulk::diff(&root(&path), &root(&edited), &options).unwrap());
    let edited_json = maps::as_json(&edited);
    table.row(
        "Diff the map with that",
        Ours::new(rust, many.c("diff", &[&path, &edited]), many.differing(&path, &edited)),
        &[("serde_json", Some(many.rust(|| parse_json(&json) == parse_json(&edited_json))), None)],
    );
    let rust = many.rust(|| bulk::find(&root(&path), "angle", Some("90"), &options).unwrap());
    let c = many.c("find", &[&path, &"angle", &"90"]);
    table.row(
        "Find by specific in a map",
        Ours::new(rust, c, many.qkc(&[&"find", &path, &"angle=90"])),
        &[("serde_json", Some(many.rust(|| bytes_in_json(&parse_json(&json)))), None)],
    );

    let lights = || (0..100_000).map(|index| index.to_string());
    let rust = many.rust(|| {
        let map = Archive::new(&Context::new(), Format::QuarkBinary).unwrap();
        let root = map.root();
        lights().for_each(|level| root.add_child("light:e").unwrap().set("light", level).unwrap());
        write_away(&map)
    });
    let serde = many.rust(|| {
        let all = lights().map(|level| serde_json::json!(["light:e", ["light", level], []]));
        serde_json::to_writer(std::io::sink(), &all.collect::<serde_json::Value>()).unwrap()
    });
    table.row(
        "Make 100,000 objects, write them",
        Ours::new(rust, many.c("build", &[&"100000"]), None),
        &[("serde_json", Some(serde), None)],
    );

    let start = runs(101).qkc(&[&"hash", &"a"]);
    table.row(
        "Start `qkc`",
        Ours::new(start.unwrap(), None, start),
        &[("`true`", Some(runs(101).rust(|| command("true", &[]))), None)],
    );
}

pub fn gigabyte(table: &mut Table) {
    let (original, face) = maps::gigabyte();
    let (copy, cp) = copy_and_sync(&original);
    let rust = edit_and_save(&Context::new(), &copy, |root, value| {
        root.at(face).unwrap().set("tex", value).unwrap()
    });
    let (c, peak) = runs(7).c_with_peak("edit-specific", &[&copy, &face, &"tex"]);
    let work = format!("Change one specific in a 1 GB `.qrk` (in {:.1} MB)", peak as f64 / 1000.0);
    table.row(
        &work,
        Ours::new(rust, Some(c), set_by_command(&copy, face, "tex", &[])),
        &[("`cp` + `sync`", cp, Some(0.91))],
    );
    std::fs::remove_file(copy).unwrap();
}
