//! Search paths, includes and links.

use std::path::Path;

use qkcore::search::{MountOptions, SearchPath};
use qkcore::{Context, ErrorKind, Format, Kind, Resolver};

use crate::archives::with_entries;
use crate::support::*;

fn write(folder: &Path, files: &[(&str, &[u8])]) {
    for (name, contents) in files {
        std::fs::create_dir_all(folder.join(name).parent().unwrap())
            .and_then(|()| std::fs::write(folder.join(name), contents))
            .unwrap();
    }
}

fn read(search: &SearchPath, path: &str, ignore_case: bool) -> Option<String> {
    search
        .open(path, ignore_case)
        .unwrap()
        .map(|found| String::from_utf8(found.file.content().unwrap().into()).unwrap())
}

#[test]
fn later_mounts_override_and_folders_merge() {
    let (folder, search) = (tempfile::tempdir().unwrap(), SearchPath::new(&Context::new()));
    let (pak, wad) = (
        with_entries(Format::Pak, &[("maps/a", "pak"), ("maps/b", "pak")]),
        with_entries(Format::Kiwad, &[("maps/b", "wad"), ("Maps/C", "wad")]),
    );
    write(
        folder.path(),
        &[
            ("id1/maps/a", b"loose"),
            ("id1/Maps2/D", b"loose"),
            ("id1/0.PAK", &bytes(&pak)),
            ("id1/1.pak", b"PACK"),
            ("id1/2.wad", &bytes(&wad)),
            ("secret", b""),
        ],
    );
    let game = folder.path().join("id1");
    let failures = search.mount_archives_in(&game, &MountOptions::default()).unwrap();
    assert!(failures.len() == 1 && failures[0].file().unwrap().ends_with("1.pak"));
    let loose = search.mount(&game, &MountOptions::default()).unwrap();
    search
        .mount_object(
            &pak.root(),
            &MountOptions { point: "/deep/er/".into(), lowest: true, map: false },
        )
        .unwrap();

    let found =
        ["/maps/a", "maps/b", "deep/er/maps/b", "maps/c", "maps", "../secret", "maps/../../secret"]
            .map(|path| read(&search, path, false));
    assert_eq!(
        found.each_ref().map(Option::as_deref),
        [Some("loose"), Some("wad"), Some("pak"), None, None, None, None]
    );
    assert_eq!(
        ["MAPS/c", "maps2/d", "DEEP/ER/maps/A"].map(|path| read(&search, path, true).unwrap()),
        ["wad", "loose", "pak"]
    );
    let list = |path, ignore_case| {
        search
            .list(path, ignore_case)
            .unwrap()
            .iter()
            .map(|one| format!("{}{}", qkcore::Printable(&one.name), one.mount.id()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (list("maps", true), list("deep", false)),
        (vec!["a3".into(), "b2".into(), "C2".into()], vec!["er4".into()])
    );
    assert_eq!(search.open("maps/a", false).unwrap().unwrap().mount.origin(), Some(&*game));

    search.unmount(loose.id()).unwrap();
    assert_eq!(read(&search, "maps/a", false).unwrap(), "pak");
    refused(search.unmount(loose.id()), ErrorKind::NotFound, &["no mount"]);
}

#[test]
#[cfg(unix)]
fn reloading_picks_up_a_changed_archive() {
    let (folder, search) = (tempfile::tempdir().unwrap(), SearchPath::new(&Context::new()));
    for index in 0..20 {
        write(
            folder.path(),
            &[(
                &format!("{index:02}.pak"),
                &bytes(&with_entries(Format::Pak, &[("shared", &index.to_string())])),
            )],
        );
    }
    search.mount_archives_in(&folder, &MountOptions::default()).unwrap();
    (0..50).for_each(|_| {
        assert_eq!(
            (read(&search, "SHARED", true).unwrap(), read(&search, "new", true)),
            ("19".into(), None)
        )
    });
    write(folder.path(), &[("19.pak", &bytes(&with_entries(Format::Pak, &[("new", "here now")])))]);
    refused(
        search.open("shared", false).unwrap().unwrap().file.content(),
        ErrorKind::SourceChanged,
        &["19.pak"],
    );
    assert!(search.reload().is_empty());
    assert_eq!(
        ["shared", "new"].map(|path| read(&search, path, false).unwrap()),
        ["18", "here now"]
    );
}

/// Asserts that the effective tree of `text` is the tree of `expected`.
#[track_caller]
fn resolves_to(resolver: &Resolver, file: &qkcore::Object, expected: &str) {
    let (effective, expected) =
        (resolver.effective(file).unwrap(), parse(format!("QQRKSRC1{{{expected}}}")));
    assert_eq!(
        tree_digest(&effective.root()),
        tree_digest(&expected.root()),
        "{}",
        dump(&effective.root())
    );
}

#[test]
fn the_nearest_and_latest_template_is_copied_in_place() {
    let templates = "t:incl={k=\"old\"} g.qctx={T:incl={k=\"new\" c={}}} hidden:g={t:incl={k=\"hidden\"}} door:form={d=\"1\"}";
    let file = parse(format!(
        "QQRKSRC1{{ {templates} x={{ a=\"1\" t=! k=\"own\" (door:form)=! }} t:incl={{}} }}"
    ))
    .root();
    resolves_to(
        &Resolver::default(),
        &file,
        &format!("{templates} x={{ a=\"1\" k=\"new\" k=\"own\" d=\"1\" c={{}} }} t:incl={{}}"),
    );
    assert_eq!(file.at("x/t").unwrap().kind(), Kind::Include);

    let lost = parse("QQRKSRC1{ t:incl = { t = ! } }").root();
    refused(
        Resolver::default().effective(&lost),
        ErrorKind::Unresolved,
        &["t:incl/t", "no template `t:incl`"],
    );
    resolves_to(
        &Resolver { keep_unresolved: true, ..Resolver::default() },
        &lost,
        "t:incl = { t = ! }",
    );
}

#[test]
fn links_and_add_ons_come_from_beside_the_file_and_from_the_search_path() {
    let (folder, search) = (tempfile::tempdir().unwrap(), SearchPath::new(&Context::new()));
    write(
        folder.path(),
        &[
            ("main.qrk", b"QQRKSRC1{ NEAR.qrk = @ far.qrk = @ x = { near = ! far = ! set = ! } }"),
            ("near.qrk", b"QQRKSRC1{ near:incl = { n = \"1\" } }"),
        ],
    );
    let add_ons = [
        ("far.qrk", "QQRKSRC1{ far:incl = { f = \"2\" } }"),
        ("a.qrk", "QQRKSRC1{ set:incl = { s = \"a\" } }"),
        ("b.qrk", "QQRKSRC1{ set:incl = { s = \"b\" } }"),
    ];
    search
        .mount_object(&with_entries(Format::Zip, &add_ons).root(), &MountOptions::default())
        .unwrap();
    let (main, resolver) = (
        open(folder.path().join("main.qrk")).root(),
        Resolver {
            search: Some(search),
            add_ons: vec!["a.qrk".into(), "b.qrk".into()],
            ..Resolver::default()
        },
    );
    let x = "x = { n = \"1\" f = \"2\" s = \"b\" }";
    resolves_to(&resolver, &main, &format!("NEAR.qrk = @ far.qrk = @ {x}"));
    resolves_to(
        &Resolver { follow_links: true, ..resolver },
        &main,
        &format!(
            "NEAR.qrk = {{ near:incl = {{ n = \"1\" }} }} far.qrk = {{ far:incl = {{ f = \"2\" }} }} {x}"
        ),
    );
}

#[test]
fn cycles_escapes_and_runaway_expansion_are_refused() {
    let files = [
        ("a.qrk", "QQRKSRC1{ b.qrk = @ }"),
        ("b.qrk", "QQRKSRC1{ a.qrk = @ }"),
        ("c.qrk", "QQRKSRC1{ ..\\x.qrk = @ }"),
        ("d.qrk", "QQRKSRC1{ gone.qrk = @ }"),
    ];
    let (pak, resolver) = (
        with_entries(Format::Pak, &files).root(),
        Resolver { follow_links: true, max_expansion: 1 << 20, ..Resolver::default() },
    );
    for (name, words) in [
        ("a.qrk", "leads back"),
        ("c.qrk", "leaves the folders"),
        ("d.qrk", "`gone.qrk` was not found"),
    ] {
        refused(resolver.effective(&pak.at(name).unwrap()), ErrorKind::Unresolved, &[words]);
    }
    for step in
        ["t{n}:incl = { t{m} = ! t{m} = ! }", "t{n}:incl = { a = { t{m} = ! } b = { t{m} = ! } }"]
    {
        let steps: String = (1..60)
            .map(|n| step.replace("{n}", &n.to_string()).replace("{m}", &(n - 1).to_string()))
            .collect();
        refused(
            resolver.effective(
                &parse(format!("QQRKSRC1{{ t0:incl = {{ k = \"v\" }} {steps} }}")).root(),
            ),
            ErrorKind::Limit,
            &["expand"],
        );
    }
}
