//! Makes the fuzzers' seeds, and replays them and all that the fuzzers have found.

use std::path::Path;

use qkcore::kinp::{Frame, Protocol};
use qkcore::{Format, Object};

use crate::support::*;
use crate::targets::{self, SAMPLE_MAP, SAMPLE_MESSAGES, SAMPLE_TYPES};

fn quark_seeds() -> Vec<Vec<u8>> {
    let templates = "QQRKSRC1\r\n{\r\n t:incl = { a = \"1\" b:g = { } }\r\n f.qrk = @\r\n\
                     u:form = { t = ! c = $0D0A\"x\" (t:incl) = ! d = '1 2e3' }\r\n}\r\n";
    let binary = parse(SAMPLE_MAP).to_bytes(&to(Format::QuarkBinary)).unwrap();
    vec![SAMPLE_MAP.into(), templates.into(), format!("\u{FEFF}{templates}").into(), binary]
}

fn instance() -> Object {
    let object = targets::context().new_instance("class All").unwrap();
    let list = object.property_child("p29").unwrap();
    list.create_instance(None, None).unwrap();
    list.create_instance(None, Some("class All")).unwrap().set("p22", "wide").unwrap();
    for list in ["p1", "p9", "p13", "p21", "p23", "p25", "p27"] {
        object.insert_element(list, None, "1").unwrap();
    }
    object
}

fn archive_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::<Vec<u8>>::new();
    for &format in Format::ALL.iter().filter(|format| format.is_archive()) {
        let archive = new(format);
        for (path, contents) in [
            ("a/b.txt", &b"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"[..]),
            ("a/c", b""),
            ("m.qkm", b"QQRKSRC1{ a = { } }"),
        ] {
            archive.root().put(path, contents).unwrap();
        }
        seeds.push(bytes(&archive));
        archive.root().put("in.pak", seeds[0].clone()).unwrap();
        archive.root().put("own", bytes(&archive)).unwrap();
        archive.root().append_entry("A/C").unwrap();
        seeds.extend(archive.to_bytes(&Default::default()));
    }
    seeds
}

fn json_seeds() -> Vec<Vec<u8>> {
    let tables = r#"{"version": 1, "core_types": {"2": "class All"}, "behaviors": {"A": null},
        "template_classes": {"T": [2, 2]}, "template_ids": {"1": [2, 2]},
        "templates": {"1": ["class All", null]}, "wire_aliases": {"7": "class All"}}"#;
    let files = [quark_seeds(), archive_seeds()].concat();
    let dumps = files.iter().map(|file| dump(&parse(file).root())).chain([dump(&instance())]);
    let types = [SAMPLE_TYPES.into(), targets::every_type(), tables.into()];
    dumps.chain(types).map(Vec::from).collect()
}

fn property_seeds() -> Vec<Vec<u8>> {
    let all = [0, 3, 7, 8, 22].into_iter().flat_map(|flags| (0..8).map(move |mode| [flags, mode]));
    all.map(|settings| {
        [&settings[..], &instance().encode(targets::wire_of(settings)).unwrap()].concat()
    })
    .collect()
}

fn kinp_seeds() -> Vec<Vec<u8>> {
    let (mut protocol, mut stream) = (Protocol::new(), vec![0]);
    protocol.add_xml(SAMPLE_MESSAGES.as_bytes()).unwrap();
    protocol.new_message("MSG_EMOTE", None).unwrap().write_frame(&mut stream).unwrap();
    Frame::Control { opcode: 3, body: b"alive" }.write(&mut stream).unwrap();
    vec![[SAMPLE_MESSAGES.as_bytes(), &stream].concat(), stream]
}

fn call_seeds() -> Vec<Vec<u8>> {
    let seed = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        // The first calls fill each slot with a file.
        let opening = (0..8).flat_map(|slot| [0, slot << 3, 0, slot]);
        opening.chain((0..160).map(|_| random.u8(..))).collect()
    };
    (0..40).map(seed).collect()
}

/// With `QKCORE_FUZZ_CORPUS`, the seeds are also written below that folder.
fn replay(target: &str, check: fn(&[u8]), seeds: Vec<Vec<u8>>) {
    if let Some(corpus) = std::env::var_os("QKCORE_FUZZ_CORPUS") {
        let folder = Path::new(&corpus).join(target);
        std::fs::create_dir_all(&folder).unwrap();
        for (index, seed) in seeds.iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{index}")), seed).unwrap();
        }
    }
    seeds.iter().for_each(|seed| check(seed));
    let findings = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/safety/findings").join(target);
    for finding in std::fs::read_dir(findings).into_iter().flatten() {
        let path = finding.unwrap().path();
        println!("{}", path.display());
        check(&std::fs::read(path).unwrap());
    }
}

#[test]
fn quark() {
    replay("quark", targets::quark, quark_seeds());
}

#[test]
fn archives() {
    replay("archives", targets::archives, archive_seeds());
}

#[test]
fn json() {
    replay("json", targets::json, json_seeds());
}

#[test]
fn properties() {
    replay("properties", targets::properties, property_seeds());
}

#[test]
fn kinp() {
    replay("kinp", targets::kinp, kinp_seeds());
}

#[test]
fn calls() {
    replay("calls", targets::calls, call_seeds());
}
