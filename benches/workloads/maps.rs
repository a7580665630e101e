//! QuArK maps: groups of six-sided brushes and point entities.

use std::path::PathBuf;

use fastrand::Rng;
use qkcore::{Archive, Context, Format, Kind, Object, Value};

use super::{cached, word};

fn fill_group(group: &Object, textures: &[String], random: &mut Rng) {
    for _ in 0..40 {
        let brush = group.add_child("poly:p").unwrap();
        for side in ["east:f", "west:f", "north:f", "south:f", "up:f", "down:f"] {
            let (face, points) = (
                brush.add_child(side).unwrap(),
                [(); 9].map(|()| {
                    random.i32(-4096..4096) as f32 / if random.u8(..8) == 0 { 16.0 } else { 1.0 }
                }),
            );
            face.set_value("v", &points)
                .and_then(|()| face.set("tex", random.choice(textures).unwrap()))
                .unwrap();
        }
    }
    for _ in 0..10 {
        let entity = group
            .add_child(random.choice(["light:e", "item_health:e", "monster_army:e"]).unwrap())
            .unwrap();
        entity
            .set("origin", [(); 3].map(|()| random.i32(-4096..4096).to_string()).join(" "))
            .unwrap();
        entity
            .set_value("angle", random.u32(..8) * 45)
            .and_then(|()| entity.set("targetname", word(random)))
            .unwrap();
    }
}

fn fill_map(root: &Object, groups: usize, random: &mut Rng) {
    let (world, textures) =
        (root.add_child("worldspawn:b").unwrap(), [(); 200].map(|()| word(random)));
    (0..groups).for_each(|index| {
        fill_group(&world.add_child(format!("room {index}:g")).unwrap(), &textures, random)
    });
}

fn file(name: &str, format: Format, fill: impl FnOnce(&Object, &mut Rng)) -> PathBuf {
    cached(&format!("{name}-{format}.qrk"), |path, random| {
        let file = Archive::new(&Context::new(), format).unwrap();
        fill(&file.root(), random);
        file.export(path, &Default::default()).unwrap()
    })
}

/// 116,000 objects.
pub fn loaded_whole(format: Format) -> PathBuf {
    file("map", format, |root, random| fill_map(root, 400, random))
}

/// A thousand chains, as deep as `serde_json` reads.
pub fn deep(format: Format) -> PathBuf {
    file("deep", format, |root, random| {
        for _ in 0..1000 {
            let leaf =
                (0..60).fold(root.clone(), |above, _| above.add_child(word(random)).unwrap());
            leaf.set("depth", "60").unwrap();
        }
    })
}

/// 500 values of about 20 KB.
pub fn long_strings(format: Format) -> PathBuf {
    file("long", format, |root, random| {
        for _ in 0..500 {
            let text = [(); 2200].map(|()| word(random)).join(" ");
            root.add_child("script:macro").unwrap().set("Data", text).unwrap();
        }
    })
}

/// 5,000 templates, and 10,000 forms that include four each.
pub fn with_includes() -> PathBuf {
    file("includes", Format::QuarkText, |root, random| {
        for index in 0..5000 {
            let template = root.add_child(format!("t{index}:incl")).unwrap();
            template.add_child("field:").unwrap().set("Hint", word(random)).unwrap();
            template.set(&word(random), word(random)).unwrap();
        }
        for _ in 0..10_000 {
            let form = root.add_child(word(random) + ":form").unwrap();
            for template in [(); 4].map(|()| format!("t{}", random.usize(..5000))) {
                form.create_child(None, template, Kind::Include).unwrap();
            }
        }
    })
}

/// The same tree as `[name, [key, value, …], [children]]`, with the values as text.
pub fn as_json(map: &std::path::Path) -> PathBuf {
    fn json(object: &Object) -> serde_json::Value {
        let text = |value: Value| String::from_utf8_lossy(&value.to_text()).into_owned();
        let specifics: Vec<_> = object
            .specifics()
            .unwrap()
            .iter()
            .flat_map(|one| [text(one.name.into()), text(one.value)])
            .collect();
        serde_json::json!([
            text((*object.name()).into()),
            specifics,
            object.children().unwrap().map(|child| json(&child)).collect::<Vec<_>>()
        ])
    }
    let root = Archive::open(&Context::new(), map, &Default::default()).unwrap().root();
    cached(&format!("{}.json", map.file_name().unwrap().display()), |path, _| {
        std::fs::write(path, json(&root).to_string()).unwrap()
    })
}

/// A gigabyte of maps, and the path of a face in the middle of it.
pub fn gigabyte() -> (PathBuf, &'static str) {
    let path = cached("gigabyte.qrk", |path, random| {
        let one = Archive::new(&Context::new(), Format::QuarkBinary).unwrap();
        fill_map(&one.root(), 100, random);
        let one = one.to_bytes(&Default::default()).unwrap();
        let (copies, all) = (
            1_000_000_000 / one.len(),
            Archive::new(&Context::new(), Format::QuarkBinary).unwrap(),
        );
        let one = Archive::from_bytes(&Context::new(), one, &Default::default())
            .unwrap()
            .root()
            .child(0)
            .unwrap()
            .unwrap();
        let first = one.clone_into(&all.root(), None).unwrap();
        (0..copies).for_each(|_| _ = first.clone_into(&all.root(), None).unwrap());
        all.export(path, &Default::default()).unwrap();
    });
    (path, "worldspawn:b[100]/room 50:g/poly:p[7]/up:f")
}
