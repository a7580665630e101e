//! The verbs on QuArK files.

use crate::Desk;

#[test]
fn listed_paths_can_be_given_back() {
    let desk = Desk::new();
    desk.write("odd.qrk", b"QQRKSRC1{ a/b = { n = \"1\" } x = { n = \"2\" } x = { n = \"3\" caf\xE9 = { n = \"4\" } } \x1B = { n = \"5\" } }");
    let listed = desk.run("ls -R odd.qrk");
    assert_eq!(listed, "a%2Fb\nx[0]\nx[1]\nx[1]/café\n%1B\n");
    assert_eq!(
        listed.lines().map(|path| desk.run(&format!("get odd.qrk {path} n"))).collect::<String>(),
        "1\n2\n3\n4\n5\n"
    );
    assert_eq!(desk.run("ls -l start.qkm"), "brush entity                -  worldspawn:b\n");
}

#[test]
fn set_keeps_the_form_and_the_code_page() {
    let desk = Desk::new();
    let original = String::from_utf8(desk.read("start.qkm")).unwrap();
    desk.run("set|start.qkm|worldspawn:b/info_player_start:e|origin|-1 2 3");
    desk.run("set|start.qkm|worldspawn:b/floor:p/up:f|v|-1 0.5");
    desk.run("set start.qkm worldspawn:b message Café");
    desk.run("set|start.qkm|/|Game|");
    let expected = original
        .replace("-576 0 24", "-1 2 3")
        .replace("0 0 0 128 0 0 0 128 0", "-1 0.5")
        .replace("\"The Cellar\"", "\"Caf\"$E9");
    assert_eq!(desk.read("start.qkm"), expected.replace("  Game = \"Quake 1\"\n", "").as_bytes());
    assert_eq!(
        (
            desk.run("get start.qkm worldspawn:b message"),
            desk.run("get start.qkm worldspawn:b message --code-page 1251")
        ),
        ("Café\n".into(), "Cafй\n".into())
    );
    desk.fails("set start.qkm / a й", &["windows-1252"]);
    desk.fails("get start.qkm / Game", &["start.qkm", "no `Game`"]);

    desk.write("marked.qrk", "\u{FEFF}QQRKSRC1{ a = \"é\" }");
    assert_eq!(desk.run("get marked.qrk /"), "a = é\n");
}

#[test]
fn objects_move_and_go_and_files_are_embedded() {
    let desk = Desk::new();
    desk.run("mv start.qkm worldspawn:b/Lights:g/light:e[1] worldspawn:b/lamp:e");
    desk.run("rm start.qkm worldspawn:b/floor:p worldspawn:b/Lights:g");
    desk.run("rm start.qkm worldspawn:b/lamp:e --specific origin");
    desk.run("put start.qkm / tables.json -o copy.qkm");
    assert_eq!(
        desk.run("ls -R copy.qkm"),
        "worldspawn:b\nworldspawn:b/info_player_start:e\nworldspawn:b/lamp:e\ntables.json\n"
    );
    assert_eq!(
        (desk.run("get copy.qkm worldspawn:b/lamp:e"), desk.run("cat copy.qkm tables.json").into()),
        ("light = 150\n".into(), desk.read("tables.json"))
    );
    assert_eq!(desk.run("ls start.qkm"), "worldspawn:b\n");
}

#[test]
fn conversion_goes_through_binary_json_and_pipes() {
    let desk = Desk::new();
    desk.run("convert start.qkm -o same.qkm");
    assert_eq!(desk.read("same.qkm"), desk.read("start.qkm"));
    desk.run("convert start.qkm -o binary.qkm --format quark-binary");
    let from_json = desk.piped("convert - -o -", desk.run("dump binary.qkm").as_bytes()).stdout;
    assert!(from_json.starts_with(b"QQRKBIN1") && from_json == desk.read("binary.qkm"));
    assert_eq!(desk.run("diff start.qkm binary.qkm"), "");
    assert_eq!(
        desk.piped("get - / Game", &desk.piped("set - / Game Hexen", &from_json).stdout).stdout,
        b"Hexen\n"
    );
}

#[test]
fn includes_are_resolved_for_binary_or_named() {
    let desk = Desk::new();
    desk.write("user.qrk", "QQRKSRC1{ door:e = { t_size = ! } }");
    desk.write("QuArK/addons/Defaults.qrk", "QQRKSRC1{ Static.qrk = { Games:config = { Quake 1:config = { AddOns = \"sizes.qrk\" } } } }");
    desk.write("QuArK/addons/Quake_1/Sizes.qrk", "QQRKSRC1{ t_size:incl = { bbox = '1 2' } }");
    desk.fails(
        "convert user.qrk -o out.qrk --format quark-binary",
        &["user.qrk", "door:e/t_size", "t_size:incl"],
    );
    desk.run("convert|user.qrk|-o|out.qrk|--format|quark-binary|--quark|QuArK|--game|Quake 1");
    assert_eq!(desk.run("get out.qrk door:e bbox"), "1 2\n");
    assert_eq!(
        desk.run(
            "get user.qrk door:e bbox --effective --search QuArK/addons/Quake_1 --add-on Sizes.qrk"
        ),
        "1 2\n"
    );
}

#[test]
fn check_names_each_damaged_file() {
    let desk = Desk::new();
    desk.write("open.qrk", "QQRKSRC1\n{\n  a = {\n}\n");
    let (out, messages) = desk.exits(1, "check open.qrk start.qkm");
    assert_eq!(
        (&*out, &*messages),
        (
            "start.qkm: ok\n",
            "qkc: open.qrk: line 4: '}' expected: the block of line 2 is not closed\n"
        )
    );
}
