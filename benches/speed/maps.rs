//! Loading and editing QuArK files.

use std::path::PathBuf;

use qkcore::{Context, Format, Object};

use crate::archives::{copy_and_sync, edit_and_save, set_by_command};
use crate::timing::{Ours, row, runs};
use crate::workloads::{archives, maps};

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

pub fn walk() {
    let mut files = vec![
        ("a text map", maps::loaded_whole(Format::QuarkText), Some(4.0)),
        ("a binary map", maps::loaded_whole(Format::QuarkBinary), Some(8.0)),
    ];
    if let Some(corpus) = std::env::var_os("QKCORE_CORPUS").map(PathBuf::from) {
        files.push((
            "a real text add-on",
            corpus.join("quark/addons/Quake_2/Q2_Lazarus.qrk"),
            Some(4.0),
        ));
        files.push(("a real binary add-on", corpus.join("quark/binary/ns.qrk"), Some(8.0)));
    }
    for (work, path, target) in files {
        let (json, many) = (maps::as_json(&path), runs(31));
        let rust = many.rust(|| {
            let root = archives::open(&path).root();
            root.load_all().unwrap();
            bytes_in(&root)
        });
        let serde = many.rust(|| {
            bytes_in_json(&serde_json::from_slice(&std::fs::read(&json).unwrap()).unwrap())
        });
        row(
            &format!("Load and walk {work}"),
            Ours::new(rust, many.c("walk", &[&path]), many.qkc(&[&"check", &path])),
            &[("serde_json", Some(serde), target)],
        );
    }
}

pub fn gigabyte() {
    let (original, face) = maps::gigabyte();
    let (copy, cp) = copy_and_sync(&original);
    let rust = edit_and_save(&Context::new(), &copy, |root, value| {
        root.at(face).unwrap().set("tex", value).unwrap()
    });
    let (c, peak) = runs(7).c_with_peak("edit-specific", &[&copy, &face, &"tex"]);
    let work = format!(
        "Change one specific in a 1 GB `.qrk` (the C process peaks at {:.1} MB)",
        peak as f64 / 1000.0
    );
    row(
        &work,
        Ours::new(rust, Some(c), set_by_command(&copy, face, "tex", &[])),
        &[("`cp` + `sync`", cp, Some(0.91))],
    );
    std::fs::remove_file(copy).unwrap();
}
