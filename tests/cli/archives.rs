//! The verbs on archives.

use crate::Desk;

fn with_pak() -> Desk {
    let desk = Desk::new();
    desk.write("mod/maps/start.qkm", desk.read("start.qkm"));
    desk.write("mod/default.cfg", "echo hi\n");
    desk.run("pack mod -o pak0.pak");
    desk
}

#[test]
fn entries_are_put_moved_and_removed() {
    let desk = with_pak();
    assert!(desk.piped("put pak0.pak cfg/new/a.cfg -", b"piped").status.success());
    desk.run("put pak0.pak cfg tables.json");
    desk.run("put pak0.pak default.cfg GameMessages.xml");
    desk.run("mv pak0.pak cfg/new attic/old");
    desk.run("mv pak0.pak cfg/tables.json attic");
    desk.run("rm pak0.pak maps");
    assert_eq!(
        desk.run("ls -R pak0.pak"),
        "default.cfg\nattic/\nattic/old/\nattic/old/a.cfg\nattic/tables.json\n"
    );
    assert_eq!(
        desk.run("cat pak0.pak attic/old/a.cfg default.cfg").as_bytes(),
        [b"piped", &desk.read("GameMessages.xml")[..]].concat()
    );

    let before = desk.read("pak0.pak");
    desk.fails("mv pak0.pak default.cfg attic/tables.json", &["there already"]);
    desk.fails("rm pak0.pak default.cfg nothing", &["pak0.pak", "no `nothing`"]);
    desk.fails(&format!("put pak0.pak {} tables.json", "x".repeat(56)), &["pak0.pak", "56 bytes"]);
    assert_eq!(desk.read("pak0.pak"), before);
}

#[test]
fn an_edit_inside_shows_in_diff_and_find() {
    let desk = with_pak();
    desk.run("convert pak0.pak -o pak0.pk3");
    desk.run("set pak0.pk3 maps/start.qkm/worldspawn:b/floor:p/down:f tex lava");
    desk.run("rm pak0.pk3 default.cfg");
    assert_eq!(
        desk.exits(1, "diff pak0.pak pak0.pk3").0,
        "- default.cfg\n~ maps/start.qkm/worldspawn:b/floor:p/down:f\ttex: gothic_a1 -> lava\n"
    );
    assert_eq!(
        desk.run("find pak0.pk3 tex=GOTHIC*"),
        "maps/start.qkm/worldspawn:b/floor:p/up:f\tgothic_a1\n"
    );
    assert_eq!(
        desk.run("find pak0.pak pak0.pk3 tex=lava"),
        "pak0.pk3\tmaps/start.qkm/worldspawn:b/floor:p/down:f\tlava\n"
    );
    desk.exits(1, "find pak0.pak tex=lava");
    desk.run("set pak0.pk3 maps/start.qkm compression store --field");
    assert_eq!(desk.run("get pak0.pk3 maps/start.qkm compression --field"), "store\n");
}

#[test]
fn extract_then_pack_gives_the_same_kiwad() {
    let desk = with_pak();
    desk.fails("pack mod -o Root.wad", &["kiwad"]);
    desk.run("pack mod -o Root.wad --format kiwad --wad-flags 1");
    desk.run("extract Root.wad -o out");
    desk.run("pack out -o again.wad -j 1");
    assert_eq!(
        (desk.read("again.wad"), desk.run("get again.wad /")),
        (desk.read("Root.wad"), "version = 2\nflags = 1\n".into())
    );
    desk.run("pack out -o old.wad --wad-version 1");
    assert_eq!(desk.run("get old.wad / version"), "1\n");

    desk.write("out/default.cfg", "the user's");
    desk.fails("extract Root.wad -o out", &["default.cfg", "--force"]);
    desk.run("extract Root.wad -o out --force");
    desk.run("extract Root.wad -o json maps/* --json");
    assert_eq!(
        desk.read("json/maps/start.qkm.json"),
        desk.run("dump Root.wad maps/start.qkm").as_bytes()
    );
}

#[test]
fn which_follows_the_order_of_mounts() {
    let desk = with_pak();
    assert!(
        desk.run("which DEFAULT.CFG mod pak0.pak -i").ends_with("pak0.pak\n")
            && desk.run("which default.cfg pak0.pak mod").ends_with("mod\n")
    );
    assert!(desk.run("which maps/ mod .").starts_with("start.qkm\t"));
    desk.fails("which nothing mod", &["nothing"]);
}

#[test]
#[cfg(unix)]
fn four_thousand_archives_mount_under_a_limit_of_1024_files() {
    let desk = Desk::new();
    for index in 0..4000 {
        let pak = qkcore::Archive::new(&qkcore::Context::new(), qkcore::Format::Pak).unwrap();
        pak.root()
            .put(
                format!("{index}.qrk"),
                format!("QQRKSRC1{{ t{index}:incl = {{ n = \"{index}\" }} }}"),
            )
            .unwrap();
        desk.write(&format!("many/{index}.pak"), pak.to_bytes(&Default::default()).unwrap());
    }
    desk.write("user.qrk", "QQRKSRC1{ t3999 = ! }");
    let places: String = (0..4000)
        .map(|index| format!(" --search many/{index}.pak --add-on {}.qrk", 3999 - index))
        .collect();
    let script = format!(
        "ulimit -n 1024 && \"$1\" which 0.qrk many && \"$1\" get user.qrk / n --effective{places}"
    );
    desk.write("script", script);
    let output = std::process::Command::new("sh")
        .args(["script", env!("CARGO_BIN_EXE_qkc")])
        .current_dir(&desk.0)
        .output()
        .unwrap();
    assert!(
        output.stderr.is_empty() && output.stdout.ends_with(b"many/0.pak\n3999\n"),
        "{output:?}"
    );
}
