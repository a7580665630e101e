//! Extracting, packing, checking, comparing and finding.

use std::ops::ControlFlow;
use std::path::Path;

use qkcore::bulk::{self, ExtractOptions};
use qkcore::{Archive, Context, ErrorKind, Format, Kind, SaveOptions, Wire, Work};

use crate::archives::{pak, with_entries};
use crate::game::template;
use crate::support::*;

fn files_in(folder: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap)
        .filter(|found| !found.file_type().is_dir());
    files
        .map(|file| file.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn awkward_names_are_escaped_and_come_back() {
    let long = "é".repeat(130);
    let names = [
        "../up",
        "/root",
        "*water",
        "CON.txt",
        "a",
        "A",
        "a",
        "a/b",
        "dot.",
        "c:\\x",
        "100%",
        "%41",
        "%~1",
        ".qkc-archive.json",
        "e//f",
        &long,
    ];
    let archive = with_entries(Format::Kiwad, &names.map(|name| (name, name)));
    archive
        .root()
        .append_entry(b"caf\xE9")
        .and_then(|_| archive.root().set_value("flags", 3))
        .unwrap();
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("target");
    assert_eq!(
        bulk::extract(&archive.root(), &folder, &ExtractOptions::default()).unwrap().files,
        17
    );
    let split = format!("{}%+/{}", "é".repeat(100), "é".repeat(30));
    let expected = [
        "%2541",
        "%25~1",
        "%2Awater",
        "%2Eqkc-archive.json",
        "%43ON.txt",
        "%~0/root",
        ".%2E/up",
        ".qkc-archive.json",
        "100%",
        "A",
        "a%~1",
        "a%~2",
        "a%~3/b",
        "c%3A%5Cx",
        "caf%E9",
        "dot%2E",
        "e/%~0/f",
        &split,
    ];
    assert_eq!(files_in(outer.path()), expected.map(|name| format!("target/{name}")));
    let packed = bulk::pack(&Context::new(), &folder, Some(Path::new("out.wad")), None).unwrap();
    let [packed, original] = [packed, archive].map(|archive| parse(bytes(&archive)).root());
    assert_eq!((listing(&packed), packed.get_int("flags").unwrap()), (listing(&original), Some(3)));
}

#[test]
fn packing_gives_the_same_bytes_on_any_number_of_threads() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(5));
    for index in 0..300 {
        let len = if index == 7 { 5 << 20 } else { random.usize(..5000) };
        std::fs::write(
            folder.path().join(format!("a%20{index}.txt")),
            (0..len).map(|at| (at / 9) as u8).collect::<Vec<_>>(),
        )
        .unwrap();
    }
    let packed = |threads, compression_level| {
        let archive = bulk::pack(&Context::new(), &folder, None, Some(Format::Zip)).unwrap();
        archive
            .to_bytes(&SaveOptions {
                compression_level,
                work: Work { threads, progress: None },
                format: None,
            })
            .unwrap()
    };
    let one = packed(1, 0);
    assert!(one == packed(5, 6) && one != packed(1, 1));
    assert_eq!(
        parse(one).root().entry("a%207.txt").unwrap().unwrap().content().unwrap(),
        std::fs::read(folder.path().join("a%207.txt")).unwrap()
    );
    refused(
        bulk::pack(&Context::new(), &folder, Some(Path::new("a.wad")), None),
        ErrorKind::Misuse,
        &["wad2, wad3 or kiwad"],
    );
}

#[test]
fn extraction_goes_by_glob_and_spares_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let root = parse(pak(
        b"QQRKSRC1{}x",
        &[("maps/a.qkm", 12, 10), ("maps/b.txt", 22, 1), ("cut.txt", 22, 999), ("c.wav", 22, 1)],
    ))
    .root();
    let options = ExtractOptions {
        globs: ["MAPS", "*.txt", "none*"].map(String::from).into(),
        json: Some(Default::default()),
        ..Default::default()
    };
    let failures = |options: &ExtractOptions| {
        bulk::extract(&root, &folder, options)
            .unwrap()
            .failures
            .iter()
            .map(|error| error.kind())
            .collect::<Vec<_>>()
    };
    assert_eq!(failures(&options), [ErrorKind::NotFound, ErrorKind::Corrupt]);
    assert_eq!(files_in(folder.path()), ["maps/a.qkm.json", "maps/b.txt"]);

    let edited = folder.path().join("maps/b.txt");
    std::fs::write(&edited, "the user's").unwrap();
    assert_eq!(
        (failures(&options).len(), std::fs::read(&edited).unwrap()),
        (3, "the user's".into())
    );
    assert_eq!(
        (
            failures(&ExtractOptions { overwrite: true, ..options }).len(),
            std::fs::read(&edited).unwrap()
        ),
        (2, "x".into())
    );

    let work = Work { threads: 0, progress: Some(&|_, _| ControlFlow::Break(())) };
    refused(
        bulk::extract(&root, &folder, &ExtractOptions { work, ..Default::default() }),
        ErrorKind::Cancelled,
        &[],
    );
}

#[test]
#[cfg(unix)]
fn extraction_follows_no_link_out_of_its_folder() {
    let (folder, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(outside.path().join("file"), folder.path().join("file")).unwrap();
    std::os::unix::fs::symlink(&outside, folder.path().join("maps")).unwrap();
    let options = ExtractOptions { overwrite: true, ..Default::default() };
    refused(
        bulk::extract(&with_entries(Format::Pak, &[("maps/a", "")]).root(), &folder, &options),
        ErrorKind::Io,
        &["link"],
    );
    assert_eq!(
        bulk::extract(&with_entries(Format::Pak, &[("file", "")]).root(), &folder, &options)
            .unwrap()
            .files,
        1
    );
    assert!(files_in(outside.path()).is_empty());
}

#[test]
fn checking_finds_all_damage_and_what_engines_refuse() {
    let long = "x".repeat(56);
    let mut records =
        vec![("bad.qrk", 12, 9), ("cut", 12, 999_999), (&long, 12, 0), ("../up", 12, 0)];
    records.extend([("same", 12, 0); 2045]);
    let report =
        bulk::check(&parse(pak(b"QQRKSRC1{", &records)).root(), &Default::default()).unwrap();
    let [errors, warnings] = [report.errors, report.warnings]
        .map(|all| all.iter().map(ToString::to_string).collect::<Vec<_>>());
    assert!(
        errors.len() == 2
            && errors[0].starts_with("bad.qrk: line 1")
            && errors[1].starts_with("cut: "),
        "{errors:?}"
    );
    let expected = [
        "2049 entries: Quake takes at most 2048",
        "56 bytes long",
        "leads out",
        "same: stored more than once",
    ];
    assert!(
        warnings.len() == 4
            && warnings.iter().zip(expected).all(|(warning, words)| warning.contains(words)),
        "{warnings:?}"
    );
}

fn mixed_archive() -> Archive {
    let context = sample_types();
    let archive = with_entries(
        Format::Zip,
        &[
            ("same", "1"),
            ("gone", "2"),
            ("notes", "3"),
            ("m.qkm", "QQRKSRC1{ l={k=\"1\"} l={k=\"2\" tex=\"caf\"$E9} }"),
        ],
    );
    archive
        .root()
        .put(
            "Hat.xml",
            template(&context, "WizItemTemplate", &[Some("A"), Some("B")])
                .encode(Wire::BIND)
                .unwrap(),
        )
        .unwrap();
    Archive::from_bytes(&context, bytes(&archive), &Default::default()).unwrap()
}

#[test]
fn a_diff_goes_down_to_the_specific_or_property() {
    let (old, edited) = (mixed_archive(), mixed_archive());
    let root = edited.root();
    root.at("gone")
        .unwrap()
        .remove()
        .and_then(|_| root.put("notes", "4"))
        .and_then(|_| root.put("new", ""))
        .unwrap();
    root.at("m.qkm")
        .unwrap()
        .create_child(Some(0), "l", Kind::Object)
        .and_then(|_| root.at("Hat.xml/m_behaviors/1")?.set("m_behaviorName", "C"))
        .unwrap();
    root.at("same").unwrap().set_entry_field("compression", "deflate").unwrap();
    let new = Archive::from_bytes(root.context(), bytes(&edited), &Default::default()).unwrap();
    let text =
        |bytes: &Option<Vec<u8>>| String::from_utf8(bytes.clone().unwrap_or_default()).unwrap();
    let differences = bulk::diff(&old.root(), &new.root(), &Default::default()).unwrap();
    let lines: Vec<_> = differences
        .iter()
        .map(|one| {
            format!(
                "{:?} {} {} {} {}",
                one.change,
                one.path,
                text(&one.name),
                text(&one.old),
                text(&one.new)
            )
        })
        .collect();
    let expected = [
        "Removed gone",
        "Changed notes",
        "Added m.qkm/l[0]",
        "Changed Hat.xml/m_behaviors/1 m_behaviorName B C",
        "Added new",
    ];
    assert_eq!(lines.iter().map(|line| line.trim()).collect::<Vec<_>>(), expected);

    let (first, second) = (mixed_archive(), mixed_archive());
    assert!(
        bulk::diff(&first.root(), &second.root(), &Default::default()).unwrap().is_empty()
            && first.counters().objects_loaded == 1
    );
}

#[test]
fn finding_reaches_into_nested_files() {
    let root = mixed_archive().root();
    let find = |name, glob| {
        let matches = bulk::find(&root, name, glob, &Default::default()).unwrap().found;
        matches
            .into_iter()
            .map(|found| format!("{}={}", found.path, String::from_utf8(found.value).unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(find("K", None), ["m.qkm/l[0]=1", "m.qkm/l[1]=2"]);
    assert_eq!(
        (find("tex", Some("*é")), find("m_behaviorName", Some("b"))),
        (vec!["m.qkm/l[1]=café".into()], vec!["Hat.xml/m_behaviors/1=B".into()])
    );
}
