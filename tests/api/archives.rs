//! The archive formats, byte by byte.

use std::io::{Read, Seek, SeekFrom};

use qkcore::{Archive, ErrorKind, Format, Kind, OpenOptions, SaveOptions};

use crate::support::*;

/// A PAK with this data after its header, and then records of these paths, offsets and sizes.
pub fn pak(data: &[u8], records: &[(&str, u32, u32)]) -> Vec<u8> {
    let record = |(path, offset, size): &(&str, u32, u32)| {
        [path.as_bytes(), &[0; 56][path.len()..], &offset.to_le_bytes(), &size.to_le_bytes()]
            .concat()
    };
    let numbers =
        [12 + data.len() as u32, 64 * records.len() as u32].map(u32::to_le_bytes).concat();
    [b"PACK", &numbers[..], data, &records.iter().flat_map(record).collect::<Vec<_>>()].concat()
}

pub fn with_entries(format: Format, entries: &[(&str, &str)]) -> Archive {
    let archive = new(format);
    entries.iter().for_each(|(path, contents)| {
        archive.root().append_entry(path).and_then(|entry| entry.set_content(*contents)).unwrap()
    });
    parse(bytes(&archive))
}

fn find(archive: &Archive, path: &str) -> Option<String> {
    archive
        .root()
        .entry(path)
        .unwrap()
        .map(|entry| String::from_utf8(entry.content().unwrap().into()).unwrap())
}

fn paths(archive: &Archive) -> Vec<String> {
    archive
        .root()
        .entries()
        .unwrap()
        .into_iter()
        .map(|entry| String::from_utf8(entry.path).unwrap())
        .collect()
}

#[test]
fn new_archives_are_laid_out_as_their_makers_do() {
    assert_eq!(
        bytes(&with_entries(Format::Pak, &[("a/b.txt", "hi")])),
        pak(b"hi\0\0", &[("a/b.txt", 12, 2)])
    );
    let kiwad = with_entries(Format::Kiwad, &[("a.ogg", "hi")]);
    kiwad.root().set_value("flags", 1).unwrap();
    assert_eq!(
        hex::encode(bytes(&kiwad)),
        "4b49574144020000000100000001".to_owned()
            + "2900000002000000ffffffff0053384a9906000000612e6f676700"
            + "6869"
    );
    let sin = bytes(&with_entries(Format::Sin, &[(&"x".repeat(119), "hi")]));
    assert_eq!(
        (&sin[..4], sin.len(), &sin[136..]),
        (&b"SPAK"[..], 16 + 128, &[12, 0, 0, 0, 2, 0, 0, 0][..])
    );
}

#[test]
fn look_up_picks_what_the_engine_would() {
    let entries = [("Maps/a", "1"), ("maps/a", "2"), ("maps/a", "3"), ("maps\\b", "4")];
    for (format, expected) in [
        (Format::Pak, [Some("1"), Some("2"), Some("1"), None]),
        (Format::Zip, [Some("3"), Some("3"), Some("3"), Some("4")]),
        (Format::Kiwad, [Some("1"), Some("2"), None, None]),
        (Format::Wad2, [Some("1"), Some("1"), Some("1"), None]),
    ] {
        let archive = with_entries(format, &entries);
        // Past the first scans, and again once paths have changed.
        for _ in 0..3 {
            assert_eq!(
                ["Maps/a", "maps/a", "MAPS/A", "maps/b"].map(|path| find(&archive, path)),
                expected.map(|found| found.map(String::from)),
                "{format}"
            );
            archive.root().put("other", "").unwrap();
        }
        for entry in archive.root().entries().unwrap() {
            assert_eq!(archive.root().at(entry.object.path()).unwrap(), entry.object, "{format}");
        }
        assert_eq!(
            paths(&archive)
                .iter()
                .filter(|path| entries.iter().any(|entry| entry.0 == *path))
                .count(),
            4
        );
    }
}

#[test]
fn folders_are_a_view_on_the_stored_order() {
    let archive = with_entries(
        Format::Pak,
        &[("b/1", ""), ("a/2", ""), ("b/c/3", ""), ("./4", ""), ("/5", ""), ("b/", "")],
    );
    let folder = archive.root().at("b").unwrap();
    assert_eq!(
        (folder.kind(), folder.class().suffix, folder.child_count().unwrap()),
        (Kind::Folder, ".pakfolder", 3)
    );
    folder.rename("d").and_then(|()| archive.root().at("a")?.insert(None, &folder)).unwrap();
    assert_eq!((find(&archive, "b/c/3"), find(&archive, "a/d/c/3")), (None, Some("".into())));
    assert_eq!(paths(&parse(bytes(&archive))), ["a/d/1", "a/2", "a/d/c/3", "./4", "/5", "a/d/"]);
    refused(folder.rename("x/y"), ErrorKind::DoesNotFit, &["x/y"]);
}

#[test]
fn gaps_order_and_shared_bytes_stay_and_removed_bytes_go() {
    let file = [
        &pak(
            b"gapSHAREDoldZ",
            &[("z", 24, 1), ("one", 15, 6), ("two", 17, 3), ("old", 21, 3), ("empty", 9999, 0)],
        )[..],
        b"tail",
    ]
    .concat();
    let archive = parse(&file);
    archive
        .root()
        .at("one")
        .unwrap()
        .remove()
        .and_then(|_| archive.root().put("old", "NEWER"))
        .and_then(|_| archive.root().put("added", "A"))
        .unwrap();
    let expected = pak(
        b"gapARENEWER\0\0\0ZA\0\0\0",
        &[("z", 26, 1), ("two", 15, 3), ("old", 18, 5), ("empty", 9999, 0), ("added", 27, 1)],
    );
    assert_eq!(bytes(&archive), [&expected[..], b"tail"].concat());
}

#[test]
fn a_damaged_entry_stays_damaged_and_spares_the_rest() {
    let archive = parse(pak(b"good", &[("good", 12, 4), ("cut", 14, 200), ("beyond", 300, 4)]));
    archive.root().put("good", vec![7; 1000]).unwrap();
    let saved = parse(bytes(&archive));
    assert_eq!(saved.root().at("good").unwrap().content().unwrap(), vec![7; 1000]);
    for name in ["cut", "beyond"] {
        refused(
            saved.root().at(name).unwrap().content(),
            ErrorKind::Corrupt,
            &[name, "past the end"],
        );
    }
    refused(
        try_parse(&pak(b"", &[("a", 12, 0)])[..40]),
        ErrorKind::Corrupt,
        &["directory", "offset 12"],
    );
    refused(try_parse(b"IWAD\0\0\0\0\0\0\0\0"), ErrorKind::Unsupported, &["Doom"]);
}

#[test]
fn nested_files_save_through_their_parents() {
    for (outer, inner) in
        [(Format::Pak, Format::Pak), (Format::Zip, Format::Kiwad), (Format::Kiwad, Format::Zip)]
    {
        let archive = with_entries(outer, &[("first", "1"), ("readme.txt", "PACKAGE notes")]);
        archive
            .root()
            .put(
                "in/ner.pak",
                bytes(&with_entries(
                    inner,
                    &[("x", "2"), ("m.qkm", "QQRKSRC1{ w:b = { a = \"1\" } }")],
                )),
            )
            .unwrap();
        let archive = parse(bytes(&archive));
        archive
            .root()
            .load_all()
            .and_then(|()| archive.root().at("in/ner.pak/m.qkm/w:b")?.set("a", "22"))
            .unwrap();
        let nested =
            parse(parse(bytes(&archive)).root().at("in/ner.pak").unwrap().content().unwrap());
        assert_eq!(
            [find(&nested, "x").unwrap(), find(&nested, "m.qkm").unwrap()],
            ["2", "QQRKSRC1{ w:b = { a = \"22\" } }"]
        );
    }
}

#[test]
fn conversion_lists_all_names_that_do_not_fit() {
    let zip = with_entries(
        Format::Zip,
        &[("short", ""), ("sixteen_bytes_ab", ""), ("another/long/name", "")],
    );
    refused(
        zip.to_bytes(&to(Format::Wad3)),
        ErrorKind::DoesNotFit,
        &["15 bytes", "sixteen_bytes_ab", "another/long/name"],
    );
    refused(zip.to_bytes(&to(Format::QuarkText)), ErrorKind::DoesNotFit, &["cannot be converted"]);
}

#[test]
fn a_kiwad_keeps_its_header_its_order_and_what_is_not_downloaded() {
    let archive = with_entries(Format::Kiwad, &[("c", "missing"), ("a", "1"), ("A", "2")]);
    archive.root().set_value("version", 1).unwrap();
    refused(archive.root().set_value("flags", 1), ErrorKind::DoesNotFit, &["version 1"]);
    let mut file = bytes(&archive);
    let stored_len = usize::from(file[13 + 2 * 23 + 8]);
    let (rest, zeros) = (file.len() - stored_len, vec![0; stored_len]);
    file[rest..].fill(0);
    let archive = parse(&file);
    archive.root().put("b", "new").unwrap();
    let saved = parse(bytes(&archive));
    assert_eq!(
        (paths(&saved), saved.root().get_int("version").unwrap()),
        (["A", "a", "b", "c"].map(String::from).into(), Some(1))
    );
    refused(saved.root().at("c").unwrap().content(), ErrorKind::NotDownloaded, &["c: "]);
    assert!(bytes(&saved).windows(stored_len).any(|bytes| bytes == zeros));

    file[rest - 1] ^= 1;
    refused(
        parse(&file).root().at("a").unwrap().content(),
        ErrorKind::Corrupt,
        &["a: ", "CRC mismatch"],
    );
}

#[test]
fn a_wad_keeps_types_and_renames_inside_textures() {
    let archive = with_entries(
        Format::Wad3,
        &[("wall", "WALL\0\0\0\0\0\0\0\0\0\0\0\0pixels"), ("font", "glyphs")],
    );
    archive
        .root()
        .at("font")
        .unwrap()
        .set("type", "70")
        .and_then(|()| archive.root().at("wall")?.rename("{grate"))
        .unwrap();
    refused(
        archive.root().at("font").unwrap().set("type", "256"),
        ErrorKind::OutOfRange,
        &["type"],
    );
    let saved = parse(bytes(&archive));
    assert_eq!(
        ["{GRATE", "font"].map(|name| saved
            .root()
            .at(name)
            .unwrap()
            .get_int::<u8>("type")
            .unwrap()),
        [Some(b'C'), Some(b'F')]
    );
    assert_eq!(find(&saved, "{grate").unwrap(), "{grate\0\0\0\0\0\0\0\0\0\0pixels");
}

#[test]
fn the_caller_settles_a_pak_that_could_be_daikatanas() {
    let file = bytes(&new(Format::Daikatana));
    let told = Archive::from_bytes(
        &qkcore::Context::new(),
        file.clone(),
        &OpenOptions { format: Some(Format::Daikatana), ..Default::default() },
    );
    assert_eq!((parse(file).format(), told.unwrap().format()), (Format::Pak, Format::Daikatana));
    assert_eq!(with_entries(Format::Daikatana, &[("a", "1")]).format(), Format::Daikatana);
}

#[test]
fn a_zip_keeps_a_prefix_fields_and_what_it_cannot_unpack() {
    let archive =
        with_entries(Format::Zip, &[("odd", "bzip2?"), ("a", "1"), ("b", &"2".repeat(99))]);
    let b = archive.root().at("b").unwrap();
    b.set("time", "1999-12-02 13:30:00")
        .and_then(|()| b.set("comment", "note"))
        .and_then(|()| archive.root().set("comment", "by us"))
        .unwrap();
    archive.root().make_folder("empty").unwrap();
    let mut file = [b"a self-extractor", &bytes(&archive)[..]].concat();
    let central = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (file[16 + 8], file[central + 10]) = (12, 12);

    let archive = parse(&file);
    refused(
        archive.root().at("odd").unwrap().content(),
        ErrorKind::Unsupported,
        &["odd", "method 12"],
    );
    archive
        .root()
        .at("a")
        .unwrap()
        .remove()
        .and_then(|_| archive.root().at("b")?.rename("c"))
        .unwrap();
    let saved = bytes(&archive);
    assert!(saved.starts_with(&file[..16 + 30 + 3 + 6]));
    let root = parse(saved).root();
    let text =
        |path, name| String::from_utf8(root.at(path).unwrap().get(name).unwrap().unwrap()).unwrap();
    let fields = [
        text("c", "time"),
        text("c", "comment"),
        text("c", "compression"),
        text("odd", "compression"),
        text("", "comment"),
    ];
    assert_eq!(fields, ["1999-12-02 13:30:00", "note", "deflate", "method 12", "by us"]);
    assert_eq!(
        (root.at("empty").unwrap().kind(), root.at("c").unwrap().content().unwrap().len()),
        (Kind::Folder, 99)
    );
}

#[test]
fn zip64_is_written_only_when_needed() {
    let archive = new(Format::Zip);
    (0..65_535).for_each(|index| {
        _ = archive.root().append_entry(format!("{}/{index}", index % 256)).unwrap()
    });
    let has_zip64 = |file: &[u8]| file[file.len() - 42..].starts_with(b"PK\x06\x07");
    let archive = parse(bytes(&archive));
    assert!(!has_zip64(&bytes(&archive)));
    archive.root().put("last", "!").unwrap();
    let file = bytes(&archive);
    assert!(
        has_zip64(&file)
            && find(&parse(&file), "last").unwrap() == "!"
            && parse(&file).root().entries().unwrap().len() == 65_536
    );
}

#[test]
fn streams_seek_and_check() {
    let contents: Vec<u8> = (0..300_000u32).flat_map(|number| (number / 7).to_le_bytes()).collect();
    for (format, compression) in
        [(Format::Zip, "store"), (Format::Zip, "deflate"), (Format::Kiwad, "deflate")]
    {
        let archive = new(format);
        archive
            .root()
            .put("a", contents.clone())
            .and_then(|entry| entry.set_entry_field("compression", compression))
            .unwrap();
        let mut file = bytes(&archive);
        let (mut stream, mut part) =
            (parse(&file).root().at("a").unwrap().open_stream().unwrap(), [0; 100]);
        for (to, at) in [
            (SeekFrom::Start(900_000), 900_000),
            (SeekFrom::Current(-50_100), 850_000),
            (SeekFrom::End(-100), 1_199_900),
        ] {
            assert_eq!(stream.seek(to).unwrap(), at);
            stream.read_exact(&mut part).unwrap();
            assert_eq!(part, contents[at as usize..][..100]);
        }
        assert_eq!(stream.read(&mut part).unwrap(), 0);

        file[1000] ^= 0x10;
        let damaged = parse(file).root().at("a").unwrap().open_stream();
        refused(
            damaged.and_then(|mut stream| Ok(stream.read_to_end(&mut Vec::new())?)),
            ErrorKind::Corrupt,
            &[],
        );
    }
}

#[test]
fn deflated_bytes_change_only_their_wrapper_unless_a_level_is_asked_for() {
    let text: String = (0..20_000u64).map(|number| (number * number % 9973).to_string()).collect();
    let made = |format, compression_level| {
        let archive = new(format);
        archive.root().put("a", text.clone()).unwrap();
        archive.to_bytes(&SaveOptions { compression_level, ..Default::default() }).unwrap()
    };
    for (from, format) in [(Format::Zip, Format::Kiwad), (Format::Kiwad, Format::Zip)] {
        let (original, at_level) =
            (parse(made(from, 1)), SaveOptions { compression_level: 9, ..to(format) });
        let converted = original.to_bytes(&to(format)).unwrap();
        assert_eq!(converted.len(), made(format, 1).len());
        assert_eq!(listing(&parse(converted).root()), listing(&original.root()));
        assert!(original.to_bytes(&at_level).unwrap() == made(format, 9));
        assert_ne!(made(format, 1).len(), made(format, 9).len());
    }
}
