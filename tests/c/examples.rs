//! The programs in `examples-c`.

use qkcore::{Archive, Context, Object};

use crate::program::{run, sample, samples};

fn root(path: std::path::PathBuf) -> Object {
    let context = Context::new();
    context.load_types(sample("types.json")).unwrap();
    Archive::open(&context, path, &Default::default()).unwrap().root()
}

#[test]
fn browse_reads_only_the_directory() {
    let expected = "default.cfg (text)\nmaps (archive folder)\n  start.qkm (map)\nsound (archive folder)\n  wind.wav (sound)\n";
    let output = run("examples-c/browse.c", samples().path(), &[&"pak0.pak", &"2"]);
    assert_eq!(output, format!("{expected}loaded 2 objects, read 248 bytes\n"));
}

#[test]
fn entities_lists_origins() {
    let expected = "info_player_start:e at -576 0 24\nlight:e at 0 0 128\nlight:e at 64 -32 128\n";
    assert_eq!(run("examples-c/entities.c", samples().path(), &[&"pak0.pak"]), expected);
}

#[test]
fn edit_map_changes_one_value_and_copies_the_rest() {
    let folder = samples();
    let output = run("examples-c/edit_map.c", folder.path(), &[&"pak0.pak"]);
    assert_eq!(output, "loaded 10 objects, read 1402 bytes\ncopied 1000582 bytes, rewrote 218\n");
    let map = root(folder.path().join("pak0.pak")).at("maps/start.qkm").unwrap().content().unwrap();
    assert_eq!(
        map,
        std::fs::read_to_string(sample("start.qkm")).unwrap().replace("-576 0 24", "-512 64 24")
    );
}

#[test]
fn build_map_writes_a_map_from_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        run("examples-c/build_map.c", folder.path(), &[&"cube.qkm"]),
        "wrote 790 bytes; interning saved 77\n"
    );
    let world = root(folder.path().join("cube.qkm")).at("worldspawn:b").unwrap();
    assert_eq!(
        world.at("cube:p/up:f").unwrap().get_floats("v").unwrap().unwrap(),
        [0., 0., 64., 128., 0., 64., 0., 128., 64.]
    );
    assert_eq!(world.at("light:e").unwrap().get("light").unwrap().unwrap(), b"300");
}

#[test]
fn patch_template_rewrites_one_entry() {
    let folder = samples();
    let output =
        run("examples-c/patch_template.c", folder.path(), &[&sample("types.json"), &"Root.wad"]);
    let numbers: Vec<u64> = output
        .split(|character: char| !character.is_ascii_digit())
        .filter_map(|number| number.parse().ok())
        .collect();
    let [250, 125, 5, 0..1000, 1_000_000..1_001_000, 0..500] = numbers[..] else {
        panic!("{output}")
    };
    assert_eq!(
        root(folder.path().join("Root.wad"))
            .at("ObjectData/Hat.xml")
            .unwrap()
            .get_double("m_baseCost")
            .unwrap(),
        Some(125.0)
    );
}

#[test]
fn spawn_sends_and_receives_an_object() {
    let expected = "sent MSG_NEWOBJECT in 94 bytes\nreceived template 100 (core ID 115) at 120 -40 8, with 2 behavior slots\n";
    assert_eq!(
        run("examples-c/spawn.c", samples().path(), &[&sample("types.json"), &"."]),
        expected
    );
}

#[test]
fn search_path_finds_a_file_in_an_archive() {
    assert_eq!(
        run("examples-c/search_path.c", samples().path(), &[&".", &"DEFAULT.CFG"]),
        "echo The Cellar\n"
    );
}
