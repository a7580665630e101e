//! Awkward bytes survive as text, and files read the same however an editor saved them.

use qkcore::game::Game;
use qkcore::kinp::Protocol;
use qkcore::{CodePage, Context, ErrorKind, Format, Wire, json};

use crate::support::*;
use crate::targets::{SAMPLE_MAP, SAMPLE_MESSAGES, SAMPLE_TYPES, context};

/// Each byte alone, and first, last and inside; then what means something to a parser or a terminal.
fn awkward() -> Vec<Vec<u8>> {
    let placed = (0..=255)
        .flat_map(|byte| [vec![byte], vec![byte, b'a'], vec![b'a', byte], vec![b'a', byte, b'b']]);
    let known = [
        "\x1b[2J",
        "\x1b]0;title\x07",
        "\u{9b}31m",
        "a\r\nb",
        "\" }",
        "// no",
        "$41",
        "%41",
        "a[1]",
    ];
    placed.chain(known.map(Vec::from)).collect()
}

#[test]
fn any_value_survives_text_and_json() {
    let (map, instance) = (new(Format::QuarkText), context().new_instance("class All").unwrap());
    for value in awkward() {
        map.root()
            .add("k", &value)
            .and_then(|()| instance.insert_element("p21", None, &value))
            .unwrap();
    }
    let [tree, object] = [dump(&map.root()), dump(&instance)];
    assert!(![&tree[..], &object].concat().contains(|one: char| one.is_control() && one != '\n'));
    for copy in [parse(bytes(&map)), json::parse(&context(), tree.as_bytes()).unwrap()] {
        assert_eq!(tree_digest(&copy.root()), tree_digest(&map.root()));
    }
    let copy = json::parse_instance(&context(), object.as_bytes(), Wire::DEEP).unwrap();
    assert!(copy.encode(Wire::SHALLOW).unwrap() == instance.encode(Wire::SHALLOW).unwrap());
}

#[test]
fn any_name_survives_json_and_paths_and_text_holds_it_or_refuses() {
    let mut held = 0;
    for name in awkward() {
        let map = parse("QQRKSRC1{ before = '1' }");
        let (root, child) = (map.root(), map.root().add_child(&name).unwrap());
        child.add(&name, "value").unwrap();
        let copy = json::parse(&context(), dump(&root).as_bytes()).unwrap();
        assert_eq!(tree_digest(&copy.root()), tree_digest(&root));
        let (segment, _) = CodePage::default().children(&root).unwrap().remove(0);
        assert_eq!(CodePage::default().find(&root, &segment).unwrap(), child);
        let message = child.at([b"no ", &name[..]].concat()).unwrap_err().to_string();
        assert!(![segment, message].concat().contains(char::is_control));
        match map.to_bytes(&Default::default()) {
            Ok(text) => {
                assert_eq!(tree_digest(&parse(text).root()), tree_digest(&root));
                held += 1;
            }
            unfit => refused(unfit, ErrorKind::DoesNotFit, &["cannot hold the name"]),
        }
    }
    // All but those with a line end, a NUL, a later `=`, an outer blank, or `}` or `//` in front.
    assert_eq!(awkward().len() - held, 24);
}

#[cfg(feature = "cli")]
#[test]
fn no_listing_or_message_can_drive_a_terminal() {
    let (folder, evil) = (tempfile::tempdir().unwrap(), "a\x1b[2J\u{9b}\x07");
    let (zip, map) = (new(Format::Zip), new(Format::QuarkBinary));
    map.root()
        .add_child(evil)
        .unwrap()
        .add(evil, evil)
        .and_then(|()| map.root().add("k", evil))
        .unwrap();
    for (name, contents) in [("m.qkm".into(), bytes(&map)), (format!("../{evil}.qkm"), evil.into())]
    {
        zip.root().put(name, contents).unwrap().set_entry_field("comment", evil).unwrap();
    }
    map.root().set("k", "other").and_then(|()| map.root().add(evil, "1")).unwrap();
    let other = new(Format::Zip);
    other.root().put("m.qkm", bytes(&map)).unwrap();
    for (name, file) in [("a.zip", zip), ("b.zip", other)] {
        file.export(folder.path().join(name), &Default::default()).unwrap();
    }
    let lines = "ls -lR a.zip,dump a.zip,check a.zip,find a.zip k,get a.zip m.qkm,diff a.zip b.zip";
    for line in lines.split(',') {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_qkc"));
        let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("[2J"), "{line}: {printed}");
        assert!(
            !printed.contains(|one: char| one.is_control() && !"\n\t".contains(one)),
            "{line}: {printed:?}"
        );
    }
}

/// `text` as editors save it, the clean form first and UTF-16 last.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let wide = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| marked.encode_utf16().flat_map(order).collect());
    let narrow = [
        text.into(),
        windows,
        text.replace('\n', "\r"),
        marked,
        text.replace("  ", "\t"),
        text.replace('\n', " \n\n"),
        text.trim_end().into(),
    ];
    narrow.map(Vec::from).into_iter().chain(wide).collect()
}

/// What `read` makes of each form, from a folder and a name that are awkward too.
fn read_as_saved<T>(text: &str, extension: &str, read: impl Fn(&std::path::Path) -> T) -> Vec<T> {
    let folder = tempfile::Builder::new().prefix("Mes données ").tempdir().unwrap();
    let path = folder.path().join("ÉTÉ 1").with_extension(extension);
    as_saved(text)
        .iter()
        .map(|form| std::fs::write(&path, form).map(|()| read(&path)).unwrap())
        .collect()
}

#[test]
fn quark_text_reads_the_same_however_it_was_saved() {
    let mut read = read_as_saved(SAMPLE_MAP, "QKM", |path| {
        qkcore::Archive::open(&Context::new(), path, &Default::default())
            .map(|map| tree_digest(&map.root()))
    });
    read.drain(read.len() - 2..)
        .for_each(|wide| refused(wide, ErrorKind::Unsupported, &["UTF-16"]));
    read.into_iter()
        .for_each(|digest| assert_eq!(digest.unwrap(), tree_digest(&parse(SAMPLE_MAP).root())));
}

#[test]
fn type_lists_tables_and_messages_read_the_same_however_they_were_saved() {
    let types = read_as_saved(SAMPLE_TYPES, "JSON", |path| {
        let context = Context::new();
        context.load_types(path).unwrap();
        dump(&context.new_instance("WizItemTemplate").unwrap())
    });
    let tables =
        read_as_saved("{\n  \"core_types\": {\"200\": \"class All\"}\n}\n", "JSON", |path| {
            let (game, header) =
                (Game::new(&context()), qkcore::CoreHeader { core_id: 200, ..Default::default() });
            game.load_tables(path).unwrap();
            dump(&game.new_core_object(header).unwrap())
        });
    let messages = read_as_saved(SAMPLE_MESSAGES, "XML", |path| {
        let mut protocol = Protocol::new();
        protocol.load(path).unwrap();
        format!("{:?}", protocol.messages().collect::<Vec<_>>())
    });
    for all in [types, tables, messages] {
        all.iter().for_each(|read| assert_eq!(*read, all[0]));
    }
}
