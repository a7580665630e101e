//! Archives in the shape of `Root.wad`: many small templates, and a long tail of larger files.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use qkcore::{Archive, Context, Format, SaveOptions};

use super::{cached, objects, word};

pub const LARGE: usize = 150_000;
pub const SMALL: usize = 3_000;
pub const SOME: usize = 2_000;
pub const MOUNTS: usize = 500;

/// Bytes that deflate to about two thirds.
fn asset(random: &mut Rng) -> Vec<u8> {
    let len = (1000.0 * 1.08f64.powf(random.f64() * 60.0)) as usize;
    (0..len).map(|_| random.u8(..36)).collect()
}

fn make_wad(entries: usize, path: &Path, random: &mut Rng) {
    let (context, folders) =
        (objects::context(), [(); 300].map(|()| format!("{}/{}", word(random), word(random))));
    let (wad, templates) = (Archive::new(&context, Format::Kiwad).unwrap(), entries * 137 / 150);
    let mut paths = Vec::new();
    for index in 0..entries - 1 {
        let stem = format!("{}/{}{index}", random.choice(&folders).unwrap(), word(random));
        if index >= templates {
            wad.root().put(format!("Art/{stem}.nif"), asset(random)).unwrap();
            continue;
        }
        // Template 1 is the player's.
        let behaviors: Vec<_> = if index == 0 {
            (0..objects::BEHAVIORS).collect()
        } else {
            (0..random.usize(2..13)).map(|_| random.usize(..objects::BEHAVIORS)).collect()
        };
        wad.root()
            .put(
                paths.push_mut(format!("Object/{stem}.xml")),
                objects::template(&context, behaviors.into_iter(), random),
            )
            .unwrap();
    }
    wad.root().put("TemplateManifest.xml", objects::manifest(&context, &paths)).unwrap();
    wad.export(path, &Default::default()).unwrap();
}

pub fn open(path: &Path) -> Archive {
    Archive::open(&Context::new(), path, &Default::default()).unwrap()
}

pub fn archive(entries: usize, format: Format) -> PathBuf {
    if format == Format::Kiwad {
        let install = cached(&format!("install-{entries}"), |folder, random| {
            std::fs::create_dir_all(folder).unwrap();
            make_wad(entries, &folder.join("Root.wad"), random);
        });
        return install.join("Root.wad");
    }
    let options = SaveOptions { format: Some(format), ..Default::default() };
    cached(&format!("{entries}.{format}"), |path, _| {
        open(&archive(entries, Format::Kiwad)).export(path, &options).unwrap()
    })
}

/// A file of all entries' paths in random order, and those paths.
pub fn names(entries: usize) -> (PathBuf, Vec<String>) {
    let path = cached(&format!("{entries}.names"), |path, random| {
        let mut names: Vec<_> = open(&archive(entries, Format::Kiwad))
            .root()
            .entries()
            .unwrap()
            .into_iter()
            .map(|entry| entry.path)
            .collect();
        random.shuffle(&mut names);
        std::fs::write(path, names.join(&b'\n')).unwrap();
    });
    let names = std::fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    (path, names)
}

/// The small archive's entries, dealt out to many PAKs.
pub fn many_mounts() -> PathBuf {
    cached("mounts", |folder, _| {
        std::fs::create_dir_all(folder).unwrap();
        let entries = open(&archive(SMALL, Format::Kiwad)).root().entries().unwrap();
        for index in 0..MOUNTS {
            let pak = Archive::new(&Context::new(), Format::Pak).unwrap();
            entries.iter().skip(index).step_by(MOUNTS).for_each(|entry| {
                _ = pak.root().put(&entry.path, entry.object.content().unwrap()).unwrap()
            });
            pak.export(folder.join(format!("{index:04}.pak")), &Default::default()).unwrap();
        }
    })
}

/// The large archive, extracted.
pub fn extracted() -> PathBuf {
    cached("extracted", |folder, _| {
        qkcore::bulk::extract(
            &open(&archive(LARGE, Format::Kiwad)).root(),
            folder,
            &Default::default(),
        )
        .unwrap();
        std::fs::remove_file(folder.join(".qkc-archive.json")).unwrap();
    })
}

/// As [`names`], of only some of the large archive's entries.
pub fn some_names() -> (PathBuf, Vec<String>) {
    let some = names(LARGE).1[..SOME].to_vec();
    (cached("some.names", |path, _| std::fs::write(path, some.join("\n")).unwrap()), some)
}

/// A PK3 whose one entry, `huge`, is 200 MB of words.
pub fn huge_entry() -> PathBuf {
    cached("huge.pk3", |path, random| {
        let words = std::iter::repeat_with(|| word(random) + " ").flat_map(String::into_bytes);
        let zip = Archive::new(&Context::new(), Format::Zip).unwrap();
        zip.root().put("huge", words.take(200_000_000).collect::<Vec<_>>()).unwrap();
        zip.export(path, &SaveOptions { compression_level: 2, ..Default::default() }).unwrap();
    })
}
