//! The verbs on serialized objects, with the invented game.

use crate::Desk;

const HAT: &str = r#"{"$class": "class WizItemTemplate", "m_behaviors": [{"$class": "class GlowBehaviorTemplate", "m_behaviorName": "GlowBehavior"}], "m_rarity": "Rare"}"#;
const MANIFEST: &str = r#"{"$class": "class TemplateManifest", "m_serializedTemplates": [{"$class": "class TemplateLocation", "m_filename": "Hat.xml", "m_id": 100}]}"#;

fn with_game() -> Desk {
    let desk = Desk::new();
    desk.write("Root/readme.txt", "");
    desk.write("GameData/readme.txt", "");
    for (name, json) in [("Hat.xml", HAT), ("TemplateManifest.xml", MANIFEST)] {
        assert!(
            desk.piped(&format!("encode - -o Root/{name} --bind"), json.as_bytes())
                .status
                .success()
        );
    }
    desk.run("pack Root -o GameData/Root.wad --format kiwad");
    desk
}

#[test]
fn the_verbs_reach_into_bind_entries() {
    let desk = with_game();
    assert_eq!(desk.run("get GameData/Root.wad Hat.xml/m_behaviors/0 m_radius"), "2.5\n");
    desk.run("set GameData/Root.wad Hat.xml m_baseCost 12.5");
    desk.run("set GameData/Root.wad Hat.xml m_adjectiveList Hat --add");
    desk.write(
        "behavior.json",
        r#"{"$class": "class BehaviorTemplate", "m_behaviorName": "RenderBehavior"}"#,
    );
    desk.run("put GameData/Root.wad Hat.xml/m_behaviors/ behavior.json");
    desk.run("mv GameData/Root.wad Hat.xml/m_behaviors/1 Hat.xml/m_behaviors/0");
    desk.run("rm GameData/Root.wad Hat.xml/m_behaviors/1");
    assert_eq!(
        desk.run("get GameData/Root.wad Hat.xml"),
        "m_adjectiveList = Hat\nm_baseCost = 12.5\nm_rarity = Rare\n"
    );
    assert_eq!(
        desk.run("find GameData/Root.wad m_behaviorName"),
        "Hat.xml/m_behaviors/0\tRenderBehavior\n"
    );
    desk.fails(
        "set GameData/Root.wad Hat.xml m_templateID -1",
        &["Root.wad", "Hat.xml/m_templateID", "range"],
    );
    desk.write("empty.json", "{}");
    desk.fails("get GameData/Root.wad Hat.xml m_baseCost --types empty.json", &["--types"]);
}

#[test]
fn decode_and_encode_are_each_others_reverse() {
    let desk = with_game();
    let json = desk.run("decode Root/Hat.xml");
    assert!(json.contains("\"flags\": 7") && json == desk.run("dump GameData/Root.wad Hat.xml"));
    assert_eq!(desk.piped("encode - -o -", json.as_bytes()).stdout, desk.read("Root/Hat.xml"));
    let shallow = desk.piped("encode - -o - --shallow --mask 7 --envelope", json.as_bytes()).stdout;
    let decoded = String::from_utf8(
        desk.piped("decode - --shallow --mask 7 --envelope --name-enums", &shallow).stdout,
    )
    .unwrap();
    assert!(
        decoded.contains("\"m_radius\": 2.5") && decoded.contains("\"m_rarity\": \"Rare\""),
        "{decoded}"
    );
    desk.fails("decode Root/Hat.xml --strict --types tables.json", &["tables.json"]);
}

#[test]
fn spawn_warns_of_what_it_cannot_map() {
    let desk = with_game();
    assert!(desk.exits(0, "spawn 100 -o hat.bin --install GameData").1.contains("`GlowBehavior`"));
    desk.run("spawn|100|-o|hat.bin|--install|.|--tables|tables.json|--set|m_location=1 2 3|--set|m_inactiveBehaviors/0/m_charges=3");
    let json = desk.run("decode hat.bin --core");
    assert!(
        ["\"$core\": [115, 9, 100]", "\"m_location\": [1.0, 2.0, 3.0]", "\"m_charges\": 3"]
            .iter()
            .all(|words| json.contains(words)),
        "{json}"
    );
    desk.fails("spawn 7 -o hat.bin --install GameData", &["template 7"]);
}

#[test]
fn hashes_and_classes_are_looked_up() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("hash|class WizClientObject|std::string")
            + &desk.run("hash|m_id|--type|unsigned int"),
        "766500222\n1497788074\n2301988666\n"
    );
    let class = desk.run("types WizItemTemplate");
    assert!(
        class.contains("  is a CoreTemplate\n")
            && class.contains("m_behaviors: class BehaviorTemplate*[] (hash 1197808594, flags 7)")
            && class.contains("Epic = 2")
    );
    desk.fails("types glow", &["class GlowBehavior"]);
}

#[test]
fn the_limits_on_size_can_be_set() {
    let desk = with_game();
    desk.write("large/zeros", vec![0; 1 << 20]);
    desk.write("outer/readme.txt", "");
    desk.run("pack large -o outer/in.pak");
    desk.run("pack outer -o outer.pk3");
    desk.write("uses.qrk", r#"QQRKSRC1{ t:incl = { n = "a value" } a = { t = ! } }"#);
    for (line, option) in [
        ("dump GameData/Root.wad Hat.xml", "--max-inflated"),
        ("ls outer.pk3 in.pak", "--max-unpacked"),
        ("get uses.qrk a n --effective", "--max-expansion"),
    ] {
        desk.run(&format!("{line} {option} 2000000"));
        desk.fails(&format!("{line} {option} 4"), &["limit", " 4"]);
    }
}
