//! KingsIsle data, real and from other tools.

use std::io::Read;
use std::path::{Path, PathBuf};

use qkcore::game::Game;
use qkcore::kinp::{Protocol, Splitter};
use qkcore::{Archive, Context, Error, ErrorKind, OpenOptions, Wire};
use serde_json::{Value, json};

use crate::common::{corpus, read_json};
use crate::support::*;

fn cases(kind: &str) -> Vec<(PathBuf, Value)> {
    let Some(folder) = corpus("kingsisle") else { return Vec::new() };
    let all = read_json(&folder.join("cases.json"));
    all["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["kind"] == kind)
        .map(|case| (folder.clone(), case.clone()))
        .collect()
}

fn file(folder: &Path, name: &Value) -> Vec<u8> {
    std::fs::read(folder.join(name.as_str().unwrap())).unwrap()
}

fn wire(case: &Value) -> Wire {
    let (options, is) = (&case["options"], |key: &str| case["options"][key] == true);
    Wire {
        shallow: is("shallow"),
        core: case["core_object"] == true,
        flags: options["flags"].as_u64().unwrap_or(0) as u32,
        mask: options["mask"].as_u64().unwrap() as u32,
        bind: is("bind"),
        envelope: is("envelope"),
        strict: !is("keep_unknown"),
        ..Wire::DEEP
    }
}

fn game(folder: &Path, case: &Value) -> Game {
    let context = Context::new();
    case["types"].as_str().inspect(|types| context.load_types(folder.join(types)).unwrap());
    Game::new(&context)
}

/// As text, since equal JSON objects may differ in order.
fn value_of(object: &qkcore::Object) -> String {
    let mut value: Value = serde_json::from_str(&dump(object)).unwrap();
    value.as_object_mut().unwrap().shift_remove("$wire");
    value.to_string()
}

fn check_cause(error: &Error, cause: &Value) {
    let (kind, words) = match cause.as_str().unwrap() {
        "unknown-class" => (ErrorKind::UnknownType, "unknown class"),
        "unknown-property" => (ErrorKind::UnknownType, "unknown property"),
        "unknown-core-type" => (ErrorKind::UnknownType, "unknown core ID"),
        "missing-delta" => (ErrorKind::Corrupt, "delta property is missing"),
        "null-root" => (ErrorKind::Corrupt, "root object is null"),
        "size-mismatch" => (ErrorKind::Corrupt, "stated size is wrong"),
        "trailing-bytes" => (ErrorKind::Corrupt, "trailing bytes"),
        "bad-crc" => (ErrorKind::Corrupt, "CRC mismatch"),
        other => (ErrorKind::Corrupt, other),
    };
    refused::<()>(Err(error.clone()), kind, &[words]);
}

/// The bytes with every zlib stream inflated and the marker's padding cleared.
fn inflated(bytes: &[u8], wire: Wire) -> Vec<u8> {
    let inflate = |stream: &[u8]| {
        let mut output = Vec::new();
        flate2::read::ZlibDecoder::new(stream).read_to_end(&mut output).unwrap();
        output
    };
    let bytes =
        if wire.envelope && !wire.stored_envelope { inflate(&bytes[4..]) } else { bytes.into() };
    let marker = 4 * (usize::from(wire.bind) + (wire.flags & Wire::STATEFUL) as usize);
    match wire.flags & Wire::COMPRESSION {
        0 => bytes,
        _ if bytes[marker] & 1 == 0 => [&bytes[..marker], &bytes[marker + 1..]].concat(),
        _ => [&bytes[..marker], &inflate(&bytes[marker + 5..])].concat(),
    }
}

#[test]
fn objects_decode_and_encode_again_as_stated() {
    for (folder, case) in cases("object") {
        let (name, data, game) =
            (&case["name"], file(&folder, &case["file"]), game(&folder, &case));
        case["core_tables"]
            .as_str()
            .inspect(|tables| game.load_tables(folder.join(tables)).unwrap());
        let object = match game.decode(&data, wire(&case)) {
            Ok(object) if case.get("error").is_none() => object,
            Ok(_) => panic!("{name} decodes"),
            Err(error) if case.get("error").is_none() => panic!("{name}: {error}"),
            Err(error) => {
                check_cause(&error, &case["error"]);
                continue;
            }
        };
        let expected = read_json(&folder.join(case["expected"].as_str().unwrap()));
        assert_eq!(value_of(&object), expected.to_string(), "{name}");

        let wire = object.wire().unwrap().unwrap();
        let encoded = object.encode(wire).unwrap();
        let (ours, theirs) = (inflated(&encoded, wire), inflated(&data, wire));
        if case["reencode"] == "except-padding" {
            // Ours has zeros for padding, and no other bit can differ while the value is the same.
            assert!(
                ours.len() == theirs.len()
                    && ours.iter().zip(&theirs).all(|(ours, theirs)| ours & theirs == *ours),
                "{name}"
            );
            assert_eq!(
                value_of(&game.decode(&encoded, wire).unwrap()),
                expected.to_string(),
                "{name}"
            );
        } else {
            assert!(ours == theirs, "{name}");
        }
        let from_json =
            qkcore::json::parse_instance(game.context(), dump(&object).as_bytes(), Wire::DEEP)
                .unwrap();
        assert!(
            from_json.encode(from_json.wire().unwrap().unwrap()).unwrap() == encoded,
            "{name} through JSON"
        );
    }
}

#[test]
fn players_decode_by_install_by_slots_and_by_aliases() {
    for (folder, case) in
        cases("object").into_iter().filter(|(_, case)| case.get("install").is_some())
    {
        let (data, tables) =
            (file(&folder, &case["file"]), read_json(&folder.join("core/tables.json")));
        for source in ["install", "templates", "wire_aliases"] {
            let game = game(&folder, &case);
            if source == "install" {
                game.context().load_types(folder.join("types/templates.json")).unwrap();
                game.open_install(folder.join("install")).unwrap();
            } else {
                game.add_tables(json!({source: tables[source]}).to_string().as_bytes()).unwrap();
            }
            let player = game.decode(&data, wire(&case)).unwrap();
            assert_eq!(
                value_of(&player),
                read_json(&folder.join(case["expected"].as_str().unwrap())).to_string(),
                "by {source}"
            );
            assert!(player.encode(Wire::CORE).unwrap() == data, "by {source}");
        }
    }
}

#[test]
fn archives_list_as_stated() {
    for (folder, case) in cases("wad") {
        let path = folder.join(case["file"].as_str().unwrap());
        let describe = || {
            let root = Archive::open(&Context::new(), &path, &OpenOptions::default())?.root();
            let mut entries = Vec::new();
            for entry in root.entries()? {
                let contents = match entry.object.content() {
                    Err(error) if error.kind() == ErrorKind::NotDownloaded => None,
                    contents => Some(contents?),
                };
                let compressed =
                    entry.object.entry_fields().value("compression") == Some("deflate".into());
                let (name, size) = (
                    String::from_utf8(entry.path).unwrap(),
                    contents.as_ref().map(|contents| contents.len()),
                );
                entries.push(json!({"name": name, "compressed": compressed, "size": size, "sha256": contents.map(|contents| sha256(&contents))}));
            }
            Ok::<_, Error>(
                json!({"version": root.get_int::<u32>("version")?, "flags": root.get_int::<u8>("flags")?, "entries": entries}),
            )
        };
        match case["expected"].as_str() {
            Some(expected) => {
                assert_eq!(describe().unwrap(), read_json(&folder.join(expected)), "{path:?}")
            }
            None => check_cause(&describe().unwrap_err(), &case["error"]),
        }
        if case["reencode"] == "exact" {
            // An edit and its undo make the writer build the journal again.
            let archive = open(&path);
            let first = archive.root().child(0).unwrap().unwrap();
            archive.root().insert(Some(first.remove().unwrap()), &first).unwrap();
            assert!(
                bytes(&archive) == file(&folder, &case["file"])
                    && archive.counters().bytes_rewritten > 0,
                "{path:?}"
            );
        }
    }
}

#[test]
fn frames_parse_and_encode_again() {
    for (folder, case) in cases("frame") {
        let (data, mut protocol, mut splitter) =
            (file(&folder, &case["file"]), Protocol::new(), Splitter::new());
        protocol.add_xml(&file(&folder, &case["messages"])).unwrap();
        splitter.feed(&data).unwrap();
        let message = protocol.parse(&splitter.next_frame().unwrap().unwrap()).unwrap();
        let field = |field: &qkcore::Property| {
            let value = message.get(field.name()).unwrap();
            let text = String::from_utf8_lossy(&value.to_text()).into_owned();
            let value = match field.type_name() {
                "STR" => json!({"$hex": hex::encode(value.bytes().unwrap())}),
                "WSTR" => text.into(),
                _ => serde_json::from_str(&text).unwrap(),
            };
            (field.name().to_owned(), value)
        };
        let (definition, mut encoded) = (message.definition(), Vec::new());
        let fields: serde_json::Map<_, _> = definition.fields.iter().map(field).collect();
        let described = json!({"service": definition.service, "order": definition.number, "name": definition.name, "fields": fields});
        assert_eq!(described, read_json(&folder.join(case["expected"].as_str().unwrap())));
        message.write_frame(&mut encoded).unwrap();
        assert_eq!(encoded, data);
    }
}
