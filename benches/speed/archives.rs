//! Opening, reading and saving archives.

use std::path::{Path, PathBuf};

use qkcore::search::SearchPath;
use qkcore::{Archive, Context, Format, Object};

use crate::table::{Ours, Table};
use crate::timing::{Runs, command, on_two_threads, runs};
use crate::workloads::archives::{self, LARGE, MOUNTS, SMALL, archive, names};
use crate::workloads::{self, objects};

pub fn read_entry(entry: Option<Object>, room: &mut [u8]) -> u64 {
    entry.unwrap().read_content(room).unwrap()
}

pub fn room() -> Vec<u8> {
    vec![0; 8 << 20]
}

/// A template in the middle of the archive.
fn some_template(entries: usize) -> String {
    let mut templates: Vec<_> =
        names(entries).1.into_iter().filter(|name| name.starts_with("Object/")).collect();
    templates.sort();
    templates.swap_remove(templates.len() / 2)
}

pub fn open(table: &mut Table) {
    for (work, entries, format) in [
        ("large KIWAD", LARGE, Format::Kiwad),
        ("small PK3", SMALL, Format::Zip),
        ("large PK3", LARGE, Format::Zip),
    ] {
        let (path, name, mut room, many) =
            (archive(entries, format), some_template(entries), room(), runs(21));
        let rust =
            many.rust(|| read_entry(archives::open(&path).root().entry(&name).unwrap(), &mut room));
        let ours =
            Ours::new(rust, many.c("open-one", &[&path, &name]), many.qkc(&[&"cat", &path, &name]));
        let libzip = || ("libzip", runs(5).c_peer("libzip-open-one", &[&path, &name]), Some(10.0));
        let peers = match (format, entries) {
            (Format::Kiwad, _) => {
                vec![("katsuba", runs(5).katsuba("open-one", &[&path, &name]), Some(15.0))]
            }
            (_, SMALL) => vec![
                libzip(),
                ("PhysicsFS", runs(5).c_peer("physfs-open-one", &[&path, &name]), None),
            ],
            _ => vec![libzip()],
        };
        table.row(&format!("Open {work}, read one entry"), ours, &peers);
    }
}

pub fn read(table: &mut Table) {
    let each = |time: Option<f64>, entries: usize| time.map(|time| time / entries as f64);
    for (work, entries, format) in [
        ("stored entry by name, small PAK", SMALL, Format::Pak),
        ("deflated entry by name, small PK3", SMALL, Format::Zip),
        ("deflated entry by name, large KIWAD", LARGE, Format::Kiwad),
    ] {
        let (path, (listing, names), many) = (
            archive(entries, format),
            names(entries),
            runs(if entries == SMALL { 201 } else { 5 }),
        );
        let (root, mut own_room) = (archives::open(&path).root(), room());
        let rust = many.rust(|| {
            names
                .iter()
                .map(|name| read_entry(root.entry(name).unwrap(), &mut own_room))
                .sum::<u64>()
        });
        let ours = Ours::new(rust, many.c("read-all", &[&path, &listing]), None).each_of(entries);
        let c_peer = |job| each(many.c_peer(job, &[&path, &listing]), entries);
        let peers = match format {
            Format::Pak => vec![("PhysicsFS", c_peer("physfs-read-all"), Some(2.5))],
            Format::Zip => vec![
                ("libzip", c_peer("libzip-read-all"), Some(1.6)),
                ("PhysicsFS", c_peer("physfs-read-all"), None),
            ],
            _ => vec![(
                "katsuba",
                each(many.katsuba("read-all", &[&path, &listing]), entries),
                Some(1.0),
            )],
        };
        table.row(&format!("Read each {work}"), ours, &peers);
        if entries == LARGE {
            let two = on_two_threads(Runs { batch: entries, ..many }, room, |room, index| {
                _ = read_entry(root.entry(&names[index]).unwrap(), room)
            });
            table.row(
                "Read large KIWAD on two threads",
                Ours::new(two, None, None),
                &[("one thread", Some(ours.rust), Some(1.8))],
            );
        }
    }

    let (folder, (listing, names), search, mut room) =
        (archives::many_mounts(), names(SMALL), SearchPath::new(&Context::new()), room());
    assert!(search.mount_archives_in(&folder, &Default::default()).unwrap().is_empty());
    let mount = || {
        let search = SearchPath::new(&Context::new());
        search.mount_archives_in(&folder, &Default::default()).unwrap();
        search.list("Object", false).unwrap()
    };
    let by_command = runs(11).qkc(&[&"which", &"Object/", &folder]);
    let physfs = runs(3).c_peer("physfs-mount", &[&folder, &listing, &MOUNTS.to_string()]);
    table.row(
        &format!("Mount {MOUNTS} PAKs and list a merged folder"),
        Ours::new(runs(11).rust(mount), runs(11).c("mount", &[&folder]), by_command),
        &[("PhysicsFS", physfs, None)],
    );
    let rust = runs(11).rust(|| {
        names
            .iter()
            .map(|name| {
                read_entry(search.open(name, false).unwrap().map(|found| found.file), &mut room)
            })
            .sum::<u64>()
    });
    let ours = Ours::new(rust, runs(11).c("search", &[&folder, &listing]), None).each_of(SMALL);
    let physfs = runs(3).c_peer("physfs-search", &[&folder, &listing, &MOUNTS.to_string()]);
    table.row(
        &format!("Read each file through {MOUNTS} mounts"),
        ours,
        &[("PhysicsFS", each(physfs, SMALL), None)],
    );
}

/// A copy to edit, and how long `cp` and `sync` take to write over it.
pub fn copy_and_sync(original: &Path) -> (PathBuf, Option<f64>) {
    let copy = workloads::folder().join("edited");
    let job = || (command("cp", &[&original, &copy]), command("sync", &[&copy]));
    job();
    let time = runs(7).rust(job);
    (copy, Some(time))
}

/// Opens, edits and saves, with values of changing length so that all that follows has to shift.
pub fn edit_and_save(context: &Context, path: &Path, edit: impl Fn(&Object, &str)) -> f64 {
    let mut turn = 0;
    runs(7).rust(|| {
        let archive = Archive::open(context, path, &Default::default()).unwrap();
        turn += 1;
        edit(&archive.root(), &"another value that changes its length"[turn..]);
        archive.save().unwrap();
    })
}

/// As [`edit_and_save`], by `qkc set`.
pub fn set_by_command(
    path: &Path,
    object: &str,
    name: &str,
    more: &[&dyn AsRef<std::ffi::OsStr>],
) -> Option<f64> {
    let mut turn = 0;
    Some(runs(7).rust(|| {
        turn += 1;
        crate::timing::qkc(
            &[&[&"set" as &dyn AsRef<_>, &path, &object, &name, &"x".repeat(turn)], more].concat(),
        );
    }))
}

pub fn save(table: &mut Table) {
    let (name, types) = (some_template(LARGE), objects::types());
    let (copy, cp) = copy_and_sync(&archive(LARGE, Format::Kiwad));
    let rust = edit_and_save(&objects::context(), &copy, |root, value| {
        root.at(&name).unwrap().set("m_objectName", value).unwrap()
    });
    let (c, qkc) = (
        runs(7).c("edit-property", &[&copy, &name, &"m_objectName", &types]),
        set_by_command(&copy, &name, "m_objectName", &[&"--types", &types]),
    );
    table.row(
        "Open large KIWAD, change one property, save",
        Ours::new(rust, c, qkc),
        &[("`cp` + `sync`", cp, Some(0.91))],
    );

    let (copy, cp) = copy_and_sync(&archive(LARGE, Format::Zip));
    let rust =
        edit_and_save(&Context::new(), &copy, |root, value| _ = root.put(&name, value).unwrap());
    let ours = Ours::new(
        rust,
        runs(7).c("edit-entry", &[&copy, &name]),
        runs(7).qkc(&[&"put", &copy, &name, &objects::tables()]),
    );
    let peers = [
        ("`cp` + `sync`", cp, Some(0.91)),
        ("libzip", runs(3).c_peer("libzip-edit", &[&copy, &name]), Some(5.0)),
    ];
    table.row("Open large PK3, change one entry, save", ours, &peers);
    std::fs::remove_file(copy).unwrap();
}
