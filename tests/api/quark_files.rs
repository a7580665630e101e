//! QuArK's two forms, byte by byte.

use qkcore::{ErrorKind, Format, Kind, Object};

use crate::support::*;

const PAIR_TEXT: &str =
    "QQRKSRC1\n{\n  Root = \"w:b\"\n  w:b = { v = '1 -0.5' }\n  tex.wad = @\n}\n";
const PAIR_BODY: &[u8] =
    b"\x03\x03\x04\x8C\x03\xF8\x07Rootw:btex.wadw:b\x01\x08\x01\xF6\0\0\x80\x3F\0\0\0\xBF";

fn binary(body: &[u8]) -> Vec<u8> {
    [b"QQRKBIN1", &(32 + body.len() as u32).to_le_bytes()[..], b".qrk", &[0; 16], body].concat()
}

/// The text after `edit`. It must read back as the tree that was saved.
fn edited(text: &str, edit: impl FnOnce(&Object) -> qkcore::Result<()>) -> String {
    let archive = parse(text);
    edit(&archive.root()).unwrap();
    assert_eq!(tree_digest(&parse(bytes(&archive)).root()), tree_digest(&archive.root()));
    String::from_utf8(bytes(&archive)).unwrap()
}

#[test]
fn both_forms_hold_the_same_tree() {
    assert_eq!(parse(PAIR_TEXT).to_bytes(&to(Format::QuarkBinary)).unwrap(), binary(PAIR_BODY));
    let expected = "QQRKSRC1\r\n{\r\n  Root = \"w:b\"\r\n  w:b =\r\n  {\r\n    v = '1 -0.5'\r\n  }\r\n  tex.wad = @\r\n}\r\n";
    assert_eq!(
        parse(binary(PAIR_BODY)).to_bytes(&to(Format::QuarkText)).unwrap(),
        expected.as_bytes()
    );
    assert_eq!(parse(PAIR_TEXT).root().at("tex.wad").unwrap().kind(), Kind::Link);
}

#[test]
fn no_float_bit_is_lost() {
    let (archive, mut random) = (new(Format::QuarkBinary), fastrand::Rng::with_seed(3));
    archive.root().add("odd", &[f32::from_bits(0x7FA0_0001), f32::INFINITY]).unwrap();
    archive.root().add(b"\xF6", b"\x01\x02\x03").unwrap();
    let finite: Vec<_> = (0..20_000)
        .map(|_| f32::from_bits(random.u32(..)))
        .filter(|float| float.is_finite())
        .chain([-0.0, f32::MAX, 1e-45])
        .collect();
    archive.root().add("v", &finite[..]).unwrap();
    let text = archive.to_bytes(&to(Format::QuarkText)).unwrap();
    assert!(parse(text).to_bytes(&to(Format::QuarkBinary)).unwrap() == bytes(&archive));
}

#[test]
fn the_grammars_corners_read_as_quark_reads_them() {
    let text = "QQRKSRC1{ {ARM.wl={} a//b = \"x\" $0D0a // c\n \"y\" h=$ 4G e=$\n ;f='.2 -0 5. +1 1e-3 // c\n' x=(\"1\":\"One\",\"2\") }\0junk";
    let root = parse(text).root();
    let get = |name| root.get(name).unwrap().unwrap();
    refused(try_parse("QQRKSRC1{ h=$ e=\"1\" }"), ErrorKind::Corrupt, &["second hex digit"]);
    assert_eq!(
        [get("a//b"), get("h"), get("e"), get("Items"), get("Values")],
        [&b"x\r\ny"[..], b"\x50", b"", b"One\r2", b"1\r2"]
    );
    assert_eq!(
        (root.get_floats(";f").unwrap().unwrap(), &*root.child(0).unwrap().unwrap().name()),
        (vec![0.2, -0.0, 5.0, 1.0, 0.001], &b"{ARM.wl"[..])
    );
}

#[test]
fn bad_text_is_refused_at_its_line() {
    for (text, words) in [
        ("QQRKSRC1\n{\n a = {\n}\n", ["line 4", "block of line 2"]),
        ("QQRKSRC1\r{\r a = word\r}", ["line 3", "`word`"]),
        ("QQRKSRC1\r\n{\r\n a = \"open\r\n}", ["line 3", "closing"]),
        ("QQRKSRC1{ v = '1,2' }", ["line 1", "number"]),
        ("QQRKSRC1{ v = 'nan' }", ["line 1", "number"]),
        ("QQRKSRC1{ v = '1e39' }", ["line 1", "fits a float"]),
    ] {
        refused(try_parse(text), ErrorKind::Corrupt, &words);
    }
    let utf16: Vec<_> = "\u{FEFF}QQRKSRC1{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    refused(try_parse(utf16), ErrorKind::Unsupported, &["UTF-16"]);
    refused(try_parse("QQRKSRC2{}"), ErrorKind::Unsupported, &["SRC2"]);
    refused(try_parse("hello"), ErrorKind::Unsupported, &["not a QuArK file"]);
}

#[test]
fn an_edit_keeps_all_other_text() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "\u{FEFF}QQRKSRC1 // top\n{\n\ta = \"1\" // one\n\tt = !\n\n\t// about b\n\tb = { x = '1.50' y = \"2\" }\n\tc = \"3\"\n}\ntrailer".replace('\n', end);
        let check = |old: &str, new: &str, edit: &dyn Fn(&Object) -> qkcore::Result<()>| {
            assert_eq!(
                edited(&text, edit),
                text.replace(&old.replace('\n', end), &new.replace('\n', end))
            );
        };
        check("y = \"2\"", "y = \"say \"$22\"hi\"$22", &|root| {
            root.at("b")?.set("y", "say \"hi\"")
        });
        check("\tc = \"3\"\n", "", &|root| root.set("c", ""));
        check("a = \"1\" //", "//", &|root| root.set("a", ""));
        check("x = '1.50' ", "", &|root| root.at("b")?.unset("x").map(drop));
        check("\"3\"\n", "\"3\"\n\td = \"4\"\n", &|root| root.set("d", "4"));
        check("// one\n", "// one\n\tn = \"\"\n", &|root| root.insert_specific(Some(1), "n", ""));
        check("\"2\" }", "\"2\" z = \"5\" }", &|root| root.at("b")?.set("z", "5"));
        check("\tb = {", "\trenamed = {", &|root| root.at("b")?.rename("renamed"));
        check("\"3\"\n", "\"3\"\n\tnew =\n\t{\n\t}\n", &|root| root.add_child("new").map(drop));
        check("", "", &|root| root.at("b").and_then(|b| root.insert(Some(b.remove()?), &b)));
    }
}

#[test]
fn names_that_would_join_a_string_are_kept_apart() {
    assert_eq!(
        edited("QQRKSRC1{ s=\"x\" a={} $b={} }", |root| root.at("a")?.remove().map(drop)),
        "QQRKSRC1{ $b =\r\n  {} s=\"x\" }"
    );
    assert_eq!(
        edited("QQRKSRC1{ a=\"x\"b=\"y\" }", |root| root.set("a", "\r")),
        "QQRKSRC1{ a=$0D b=\"y\" }"
    );
    edited("QQRKSRC1{ a=\"x\" c={} }", |root| root.add("$b", "y"));
    edited("QQRKSRC1{ a=$ }", |root| root.add("bad", "y"));
    let archive = parse("QQRKSRC1{ a=\"x\" }");
    archive.root().add("$b", "y").unwrap();
    refused(archive.to_bytes(&Default::default()), ErrorKind::DoesNotFit, &["`$`"]);
}

#[test]
fn a_choice_list_stays_until_it_is_edited() {
    let text = "QQRKSRC1{ x = (\"1\":\"One\") y = \"\" }";
    assert_eq!(edited(text, |root| root.set("y", "2")), text.replace("y = \"\"", "y = \"2\""));
    assert_eq!(
        edited(text, |root| root.set("Values", "2")),
        "QQRKSRC1{ Items = \"One\" Values = \"2\" y = \"\" }"
    );
}

#[test]
fn what_a_form_cannot_hold_is_named() {
    let with_child = |name: &str, form| {
        let archive = new(form);
        archive
            .root()
            .add_child("group")
            .and_then(|group| group.add_child(name))
            .and_then(|_| archive.to_bytes(&Default::default()))
    };
    assert!(
        with_child(&"n".repeat(255), Format::QuarkBinary).is_ok()
            && with_child(&"n".repeat(256), Format::QuarkText).is_ok()
    );
    refused(
        with_child(&"n".repeat(256), Format::QuarkBinary),
        ErrorKind::DoesNotFit,
        &["group", "256 bytes"],
    );
    for name in ["", " a", "a ", "}", "//", "a=b", "a\nb"] {
        refused(
            with_child(name, Format::QuarkText),
            ErrorKind::DoesNotFit,
            &["group", "cannot hold the name"],
        );
    }
    refused(
        parse("QQRKSRC1{ a = { t_size = ! } }").to_bytes(&to(Format::QuarkBinary)),
        ErrorKind::Unresolved,
        &["a: ", "t_size"],
    );
}

#[test]
fn unusual_binary_is_read_and_copied() {
    // A wide count, a child before a specific, wide and zero-width sizes, and a gap before them.
    let odd = b"\x72\x03\x00\xF2\x01\x79\x01\x70\x00cs\x00v??\x01\x00\x01";
    let file = [
        &binary(&[&[2, 0x80 + odd.len() as u8, 1, 1, 1][..], b"ok", odd, b"1"].concat())[..],
        b"trailer",
    ]
    .concat();
    let archive = parse(&file);
    assert_eq!(
        (
            archive.root().at("o").unwrap().get("s").unwrap().unwrap(),
            archive.root().at("o/c").unwrap().kind()
        ),
        (b"v".into(), Kind::Object)
    );
    archive.root().set("k", "2").unwrap();
    assert!(bytes(&archive).ends_with(&[odd, &b"trailer"[..]].concat()));
}

#[test]
fn damage_in_one_child_spares_the_rest() {
    let archive = parse(binary(b"\x02\x83\x03\x81\x04badgood\x01\x6F\x00\x00"));
    refused(
        archive.root().at("bad").unwrap().child_count(),
        ErrorKind::Corrupt,
        &["bad", "offset 44", "points outside"],
    );
    refused(archive.root().load_all(), ErrorKind::Corrupt, &["bad"]);
    archive.root().at("good").unwrap().set("a", "1").unwrap();
    assert_eq!(bytes(&archive), binary(b"\x02\x83\x03\x85\x04badgood\x01\x6F\x00\x01\x01\x01a1"));
    for len in 8..binary(PAIR_BODY).len() {
        refused(try_parse(&binary(PAIR_BODY)[..len]), ErrorKind::Corrupt, &["truncated"]);
    }
}

#[test]
fn a_binary_files_header_follows_its_extension() {
    let (folder, pak) = (tempfile::tempdir().unwrap(), new(Format::Pak));
    parse(binary(PAIR_BODY)).export(folder.path().join("a.QKM"), &Default::default()).unwrap();
    assert_eq!(&std::fs::read(folder.path().join("a.QKM")).unwrap()[12..17], b".qkm\0");
    let entry = pak.root().put("a.qrk", binary(PAIR_BODY)).unwrap();
    entry.rename("a.qkl").unwrap();
    assert_eq!(&entry.content().unwrap()[12..17], b".qkl\0");
}
