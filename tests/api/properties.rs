//! Typed objects, type lists and their JSON.

use qkcore::{Archive, Context, ErrorKind, Format, Kind, TypeList, Wire, json};

use crate::common::sample;
use crate::game::template;
use crate::support::*;

#[test]
fn values_are_checked_against_their_type() {
    let context = sample_types();
    let (hat, glow) = (
        context.new_instance("class WizItemTemplate").unwrap(),
        context.new_instance("GlowBehavior").unwrap(),
    );
    refused(
        hat.set_value("m_templateID", -1),
        ErrorKind::OutOfRange,
        &["m_templateID", "0 to 4294967295"],
    );
    refused(glow.set("m_charges", "16"), ErrorKind::OutOfRange, &["0 to 15"]);
    refused(hat.set_value("m_baseCost", 1e39), ErrorKind::OutOfRange, &["32-bit float"]);
    refused(hat.set_value("m_objectName", 1), ErrorKind::WrongType, &["not a string"]);
    refused(hat.set("m_rarity", "Mythic"), ErrorKind::WrongType, &["Common, Rare, Epic"]);
    refused(hat.set("m_behaviors", ""), ErrorKind::WrongType, &["holds objects"]);
    refused(hat.set("m_colour", "1"), ErrorKind::NotFound, &["m_colour", "WizItemTemplate"]);
    refused(
        hat.at("m_behaviors").unwrap().create_instance(None, Some("GlowBehavior")),
        ErrorKind::WrongType,
        &["BehaviorTemplate"],
    );
    refused(context.new_instance("Nothing"), ErrorKind::UnknownType, &["Nothing"]);
    assert!(!hat.is_modified());

    hat.set("m_rarity", "Epic")
        .and_then(|()| hat.set("m_objectName", "x"))
        .and_then(|()| hat.set("m_objectName", ""))
        .unwrap();
    assert_eq!(
        (hat.get_int::<u32>("m_rarity").unwrap(), hat.has("m_objectName").unwrap()),
        (Some(2), true)
    );
}

#[test]
fn lists_of_values_and_objects_are_edited_in_place() {
    let hat = template(&sample_types(), "WizItemTemplate", &[Some("A"), None, Some("B")]);
    hat.set("m_adjectiveList", "b\nc\nd")
        .and_then(|()| hat.insert_element("m_adjectiveList", Some(0), "a"))
        .unwrap();
    hat.remove_element("m_adjectiveList", 1)
        .and_then(|()| hat.replace_element("m_adjectiveList", 2, "e"))
        .unwrap();
    refused(hat.remove_element("m_adjectiveList", 3), ErrorKind::OutOfRange, &["index 3"]);
    let (list, last) = (hat.at("m_behaviors").unwrap(), hat.at("m_behaviors/2").unwrap());
    list.insert(Some(0), &last).and_then(|()| last.clone_into(&list, None)).unwrap();
    let index = list.remove().unwrap();
    assert_eq!(hat.at("m_behaviors").unwrap().child_count().unwrap(), 0);
    hat.insert(Some(index), &list).unwrap();

    let decoded = hat.context().decode(&hat.encode(Wire::BIND).unwrap(), Wire::DEEP).unwrap();
    let name = |behavior: qkcore::Object| {
        (behavior.kind() != Kind::Null).then(|| behavior.get("m_behaviorName").unwrap().unwrap()[0])
    };
    assert_eq!(
        decoded.at("m_behaviors").unwrap().children().unwrap().map(name).collect::<Vec<_>>(),
        [Some(b'B'), Some(b'A'), None, Some(b'B')]
    );
    assert_eq!(
        (decoded.get("m_adjectiveList").unwrap().unwrap(), last.path()),
        (b"a\nc\ne".into(), b"m_behaviors/0".into())
    );
}

#[test]
fn another_mask_gets_defaults_for_what_was_absent() {
    let context = sample_types();
    let glow = context.new_instance("GlowBehavior").unwrap();
    glow.set("m_charges", "9").and_then(|()| glow.set("m_isLit", "false")).unwrap();
    let shown = Wire { mask: 28, ..Wire::SHALLOW };
    let received = context.decode(&glow.encode(shown).unwrap(), shown).unwrap();
    assert!(!received.has("m_charges").unwrap());
    let again = context.decode(&received.encode(Wire::SHALLOW).unwrap(), Wire::SHALLOW).unwrap();
    assert_eq!(
        ["m_isLit", "m_charges"].map(|name| again.get_int::<u8>(name).unwrap()),
        [Some(0), Some(0)]
    );
    assert!(again.has("m_charges").unwrap());
}

#[test]
fn editing_a_bind_entry_rewrites_it_alone_and_keeps_what_is_unknown() {
    let (hat, wad) =
        (template(&sample_types(), "WizItemTemplate", &[Some("A")]), new(Format::Kiwad));
    hat.at("m_behaviors")
        .unwrap()
        .create_instance(None, Some("GlowBehaviorTemplate"))
        .unwrap()
        .set("m_behaviorName", "Glow")
        .unwrap();
    ["Cap.xml", "Hat.xml"]
        .iter()
        .for_each(|name| _ = wad.root().put(name, hat.encode(Wire::BIND).unwrap()).unwrap());

    // A type list that lacks the glow's class.
    let (context, text) = (Context::new(), std::fs::read_to_string(sample("types.json")).unwrap());
    context.add_types(
        TypeList::from_json(
            text.replace(&qkcore::string_id("class GlowBehaviorTemplate").to_string(), "1")
                .as_bytes(),
        )
        .unwrap(),
    );
    let archive = Archive::from_bytes(&context, bytes(&wad), &Default::default()).unwrap();
    let glow = archive.root().at("Hat.xml/m_behaviors/1").unwrap();
    assert_eq!(
        (glow.class_name().unwrap(), glow.get("m_behaviorName").unwrap().unwrap()),
        (None, b"Glow".into())
    );
    glow.set("m_behaviorName", "Shine")
        .and_then(|()| hat.at("m_behaviors/1")?.set("m_behaviorName", "Shine"))
        .unwrap();
    assert_eq!(
        parse(bytes(&archive)).root().at("Hat.xml").unwrap().content().unwrap(),
        hat.encode(Wire::BIND).unwrap()
    );
    assert!(
        !archive.root().at("Cap.xml").unwrap().is_loaded() && archive.counters().bytes_copied > 100
    );

    refused(glow.encode(Wire::SHALLOW), ErrorKind::UnknownType, &["shallow"]);
    refused(glow.encode(Wire::DEEP), ErrorKind::UnknownType, &["flags 2 and 4"]);
    refused(
        context.decode(&hat.encode(Wire::BIND).unwrap(), Wire { strict: true, ..Wire::BIND }),
        ErrorKind::UnknownType,
        &["m_behaviors/1", "offset"],
    );
}

#[test]
fn lies_about_counts_and_sizes_are_refused() {
    let (context, shallow) = (sample_types(), Wire { mask: 7, ..Wire::SHALLOW });
    let hat = template(&context, "WizItemTemplate", &[]);
    let mut data = hat.encode(shallow).unwrap();
    refused(
        context.decode(&[&data[..], &[0]].concat(), shallow),
        ErrorKind::Corrupt,
        &["trailing", "client revision"],
    );
    data[4..8].fill(0x7F);
    refused(
        context.decode(&data, shallow),
        ErrorKind::Corrupt,
        &["m_behaviors", "offset 8", "2139062143 elements"],
    );

    let wire = Wire { envelope: true, ..Wire::BIND };
    let mut data = hat.encode(wire).unwrap();
    (0..data.len()).for_each(|len| assert!(context.decode(&data[..len], wire).is_err()));
    data[0] += 1;
    refused(context.decode(&data, wire), ErrorKind::Corrupt, &["stated size is wrong"]);
    data[3] = 0x7F;
    refused(context.decode(&data, wire), ErrorKind::Corrupt, &["cannot unpack to"]);
    context.set_max_inflated(10);
    refused(context.decode(&hat.encode(wire).unwrap(), wire), ErrorKind::Limit, &["inflated size"]);

    hat.set("m_objectName", "x".repeat(65_536)).unwrap();
    refused(hat.encode(shallow), ErrorKind::DoesNotFit, &["m_objectName", "65535"]);
}

#[test]
fn type_lists_load_as_people_save_them_and_merge() {
    let text = std::fs::read_to_string(sample("types.json")).unwrap();
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| marked.encode_utf16().flat_map(order).collect::<Vec<_>>());
    for saved in [marked.as_bytes(), &little, &big] {
        assert_eq!(
            TypeList::from_json(saved).unwrap().class("GlowBehavior").unwrap().properties().len(),
            3
        );
    }
    refused(TypeList::from_json(b"{\"version\": 3}"), ErrorKind::Corrupt, &["version 3"]);
    refused(
        TypeList::from_json(b"{\n\"A\": {\"hash\": 1, \"properties\": {\"m\": {}}}}"),
        ErrorKind::Corrupt,
        &["line 2", "`m`", "type"],
    );

    let (context, hash) = (sample_types(), qkcore::string_id("class GlowBehavior"));
    let before = context.new_instance("GlowBehavior").unwrap();
    context.add_types(TypeList::from_json(format!(r#"{{"class GlowBehavior": {{"hash": {hash}, "bases": ["class BehaviorInstance"]}}}}"#).as_bytes()).unwrap());
    let types = context.types();
    assert!(
        types
            .class("GlowBehavior")
            .is_some_and(|class| class.properties().len() == 0 && class.is_a("BehaviorInstance"))
            && types.class("CoreObject").is_some()
    );
    let object = context.new_instance("CoreObject").unwrap();
    before.clone_into(&object.at("m_inactiveBehaviors").unwrap(), None).unwrap();
    assert!(dump(&object).contains("m_isLit"));
}

#[test]
fn json_can_name_enums_and_quote_large_numbers() {
    let context = sample_types();
    let (hat, object) = (
        context.new_instance("WizItemTemplate").unwrap(),
        context.new_instance("CoreObject").unwrap(),
    );
    hat.set_value("m_rarity", 1)
        .and_then(|()| object.set_value("m_globalID.m_full", u64::MAX))
        .unwrap();
    for (object, words) in [
        (&hat, "\"m_rarity\": \"Rare\""),
        (&object, "\"m_globalID.m_full\": \"18446744073709551615\""),
    ] {
        let mut text = Vec::new();
        json::write(
            object,
            &json::Options { name_enums: true, quote_64_bit: true, ..Default::default() },
            &mut text,
        )
        .unwrap();
        assert!(str::from_utf8(&text).unwrap().contains(words));
        assert_eq!(
            json::parse_instance(&context, &text, Wire::DEEP).unwrap().encode(Wire::DEEP).unwrap(),
            object.encode(Wire::DEEP).unwrap()
        );
    }
    let wrong = dump(&hat).replace("\"m_templateID\": 0", "\"m_templateID\": 0.5");
    refused(
        json::parse_instance(&context, wrong.as_bytes(), Wire::DEEP),
        ErrorKind::WrongType,
        &["m_templateID: line 13"],
    );
}

#[test]
fn json_of_version_1_reads() {
    let quark = r#"{"qkcore": 1, "format": "quark-text", "encoding": "windows-1252",
        "specifics": [["a", "é"], ["v", [0.1, {"$hex": "0000807f"}]]], "children": [{"include": "t", "after": 1}, {"link": "x.wad"}, {"name": "c"}]}"#;
    let archive = format!(
        r#"{{"qkcore": 1, "format": "wad3", "entries": [{{"path": "p", "fields": {{"type": "66"}}, "data": {{"$hex": "00"}}}}, {}]}}"#,
        quark.replace("\"qkcore\": 1", "\"path\": \"q\"")
    );
    let root = parse(bytes(&json::parse(&Context::new(), archive.as_bytes()).unwrap())).root();
    assert_eq!(
        (
            root.at("p").unwrap().get("type").unwrap().unwrap(),
            root.at("p").unwrap().content().unwrap()
        ),
        (b"66".into(), vec![0].into())
    );
    assert_eq!(root.at("q").unwrap().content().unwrap(), b"QQRKSRC1\r\n{\r\n  a = $E9\r\n  t = !\r\n  \xF6 = $CDCCCC3D0000807F\r\n  x.wad = @\r\n  c =\r\n  {\r\n  }\r\n}\r\n"[..]);
    refused(
        json::parse(&Context::new(), quark.replace(": 1,", ": 2,").as_bytes()),
        ErrorKind::Unsupported,
        &["version 2"],
    );
    refused(
        json::parse(&Context::new(), quark.replace("children", "childs").as_bytes()),
        ErrorKind::Corrupt,
        &["line 2", "childs"],
    );
}
