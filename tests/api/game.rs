//! Templates, behaviors and spawning, on the invented game.

use std::sync::Arc;

use qkcore::game::{CoreIds, Game, Hooks};
use qkcore::search::{MountOptions, SearchPath};
use qkcore::{Context, CoreHeader, ErrorKind, Format, Kind, Object, Wire, string_id};

use crate::common::sample;
use crate::support::*;

pub fn template(context: &Context, class: &str, behaviors: &[Option<&str>]) -> Object {
    let template = context.new_instance(class).unwrap();
    for name in behaviors {
        let behavior = template
            .property_child("m_behaviors")
            .unwrap()
            .create_instance(None, name.map(|_| "BehaviorTemplate"))
            .unwrap();
        name.inspect(|name| behavior.set("m_behaviorName", name).unwrap());
    }
    template
}

/// Template 100 is a hat, 200 a gate in another archive, 300 in a missing archive, 400 missing.
fn install() -> (tempfile::TempDir, Game) {
    let (folder, context) = (tempfile::tempdir().unwrap(), sample_types());
    let (data, manifest) =
        (folder.path().join("Data/GameData"), context.new_instance("TemplateManifest").unwrap());
    for (id, path) in [
        (100, "ObjectData/Hat.xml"),
        (200, "|Cellar|WorldData|Gate.xml"),
        (300, "|Attic|WorldData|Box.xml"),
        (400, "Gone.xml"),
    ] {
        let location = manifest
            .property_child("m_serializedTemplates")
            .unwrap()
            .create_instance(None, Some("TemplateLocation"))
            .unwrap();
        location.set_value("m_id", id).and_then(|()| location.set("m_filename", path)).unwrap();
    }
    let hat = template(
        &context,
        "WizItemTemplate",
        &[Some("RenderBehavior"), None, Some("GlowBehavior"), Some("PathMovementBehavior")],
    );
    let gate = template(&context, "GameObjectTemplate", &[]);
    std::fs::create_dir_all(&data).unwrap();
    for (name, files) in [
        ("Root.wad", &[("TemplateManifest.xml", manifest), ("ObjectData/Hat.xml", hat)][..]),
        ("Cellar-WorldData.wad", &[("Gate.xml", gate)]),
    ] {
        let wad = new(Format::Kiwad);
        files.iter().for_each(|(path, object)| {
            _ = wad
                .root()
                .put(path, object.encode(Wire { flags: 15, ..Wire::BIND }).unwrap())
                .unwrap()
        });
        wad.save_as(data.join(name), &Default::default()).unwrap();
    }
    let game = Game::new(&context);
    game.open_install(&folder).unwrap();
    (folder, game)
}

fn slots(object: &Object) -> Vec<Option<String>> {
    object
        .at("m_inactiveBehaviors")
        .unwrap()
        .children()
        .unwrap()
        .map(|slot| slot.class_name().unwrap())
        .collect()
}

#[test]
fn spawning_makes_one_slot_for_each_behavior_and_reports_the_unmapped() {
    let (_folder, game) = install();
    let hat = game.spawn(100, None).unwrap();
    assert_eq!(
        hat.core_header().unwrap(),
        CoreHeader { core_id: 115, namespace_id: 9, template_id: 100 }
    );
    assert_eq!(hat.get_int::<u64>("m_templateID.m_full").unwrap(), Some(100 | 9 << 40));
    assert_eq!(hat.get_double("m_fScale").unwrap(), Some(1.0));
    assert_eq!(slots(&hat), [Some("class RenderBehavior".into()), None, None, None]);
    assert_eq!(game.unmapped_behaviors(100).unwrap(), ["GlowBehavior"]);

    game.load_tables(sample("tables.json")).unwrap();
    let glow = game.spawn(100, None).unwrap().at("m_inactiveBehaviors/2").unwrap();
    assert_eq!(glow.get_int("m_behaviorTemplateNameID").unwrap(), Some(string_id("GlowBehavior")));
    assert_eq!(glow.get("m_isLit").unwrap().unwrap(), b"true");
    assert!(game.unmapped_behaviors(100).unwrap().is_empty());
    assert_eq!(
        game.behavior_template(&hat, 2).unwrap().unwrap().get("m_behaviorName").unwrap().unwrap(),
        b"GlowBehavior"
    );
    assert_eq!(game.behavior_template(&hat, 1).unwrap().unwrap().kind(), Kind::Null);
}

#[test]
fn spawned_objects_and_templates_are_each_their_own() {
    let (_folder, game) = install();
    game.spawn(100, None).unwrap().set("m_debugName", "edited").unwrap();
    game.template(100).unwrap().at("m_behaviors/0").unwrap().remove().unwrap();
    let fresh = game.spawn(100, None).unwrap();
    assert_eq!((fresh.get("m_debugName").unwrap().unwrap().len(), slots(&fresh).len()), (0, 4));
}

#[test]
fn an_info_object_gives_its_matching_properties() {
    let (_folder, game) = install();
    let info = game.context().new_instance("CoreObjectInfo").unwrap();
    info.set("m_location", "1 2 3").and_then(|()| info.set("m_zoneTag", "cellar")).unwrap();
    let gate = game.spawn(200, Some(&info)).unwrap();
    assert_eq!(gate.class_name().unwrap().unwrap(), "class ClientObject");
    assert_eq!(
        (gate.get_floats("m_location").unwrap().unwrap(), gate.get_double("m_fScale").unwrap()),
        (vec![1., 2., 3.], Some(1.0))
    );
}

#[test]
fn retail_headers_decode_by_slot_and_are_kept() {
    let (_folder, game) = install();
    let hat = game.spawn(100, None).unwrap();
    hat.at("m_inactiveBehaviors/0")
        .unwrap()
        .set_core_header(CoreHeader { template_id: 12345, ..Default::default() })
        .unwrap();
    let data = hat.encode(Wire::CORE).unwrap();
    let decoded = game.decode(&data, Wire::CORE).unwrap();
    assert_eq!((slots(&decoded), decoded.encode(Wire::CORE).unwrap()), (slots(&hat), data.clone()));
    let without_templates = Game::new(game.context()).decode(&data, Wire::CORE);
    refused(
        without_templates,
        ErrorKind::UnknownType,
        &["m_inactiveBehaviors/0", "offset 16", "12345", "game's folder"],
    );
}

#[test]
fn calls_and_hooks_override_the_tables() {
    struct Overrides;
    impl Hooks for Overrides {
        fn behavior_class(&self, behavior: &str) -> Option<Option<String>> {
            (behavior == "RenderBehavior").then_some(None)
        }

        fn core_ids(&self, _: u32, class: &str) -> Option<CoreIds> {
            (class == "class WizItemTemplate").then_some(CoreIds(77, 7))
        }

        fn core_class(&self, core_id: u8) -> Option<String> {
            (core_id == 77).then(|| "ClientObject".into())
        }
    }
    let (_folder, game) = install();
    let core_id =
        |template| game.spawn(template, None).map(|object| object.core_header().unwrap().core_id);
    game.set_template_class_ids("GameObjectTemplate", CoreIds(5, 2));
    game.set_template_ids(100, CoreIds(66, 2));
    assert_eq!(core_id(200).unwrap(), 5);
    refused(core_id(100), ErrorKind::UnknownType, &["unknown core ID 66", "core_types"]);
    game.set_core_class(66, "class ClientObject");
    assert_eq!(core_id(100).unwrap(), 66);
    game.set_hooks(Some(Arc::new(Overrides)));
    assert_eq!((core_id(100).unwrap(), core_id(200).unwrap()), (77, 5));
    assert_eq!(slots(&game.spawn(100, None).unwrap())[0], None);
}

#[test]
fn an_empty_core_object_takes_behaviors_one_by_one() {
    let game = Game::new(&sample_types());
    let object =
        game.new_core_object(CoreHeader { core_id: 2, namespace_id: 2, template_id: 7 }).unwrap();
    game.add_behavior(&object, "RenderBehavior")
        .and_then(|_| game.add_behavior(&object, "PathMovementBehavior"))
        .unwrap();
    refused(game.add_behavior(&object, "OddBehavior"), ErrorKind::UnknownType, &["OddBehavior"]);
    let decoded = game.decode(&object.encode(Wire::CORE).unwrap(), Wire::CORE).unwrap();
    assert_eq!(slots(&decoded), [Some("class RenderBehavior".into()), None]);
}

#[test]
fn what_is_missing_is_named_and_the_game_goes_on() {
    let (_folder, game) = install();
    game.set_cache_limit(0);
    refused(game.spawn(1, None), ErrorKind::Unresolved, &["template 1 is not in the manifest"]);
    refused(game.spawn(300, None), ErrorKind::Unresolved, &["Attic-WorldData.wad"]);
    refused(game.spawn(400, None), ErrorKind::Unresolved, &["Gone.xml"]);
    refused(
        game.register_template(9, "|..|x|y.xml"),
        ErrorKind::Corrupt,
        &["does not name an archive"],
    );
    assert!([100, 200, 100].iter().all(|&id| game.spawn(id, None).is_ok()));
}

#[test]
fn a_modder_registers_a_template_in_a_folder_over_the_game() {
    let ((folder, game), mod_folder) = (install(), tempfile::tempdir().unwrap());
    let search = SearchPath::new(game.context());
    for place in [&folder.path().join("Data/GameData/Root.wad"), mod_folder.path()] {
        search.mount(place, &MountOptions::default()).unwrap();
    }
    let wand = template(game.context(), "WizItemTemplate", &[Some("RenderBehavior")]);
    std::fs::write(mod_folder.path().join("Wand.xml"), wand.encode(Wire::BIND).unwrap()).unwrap();
    game.use_search_path(&search);
    game.register_template(500, "Wand.xml")
        .and_then(|()| game.register_template(400, "Wand.xml"))
        .unwrap();
    std::fs::write(mod_folder.path().join("TemplateManifest.xml"), game.manifest_bytes().unwrap())
        .unwrap();

    let later = Game::new(game.context());
    later.use_search_path(&search);
    assert_eq!([500, 400].map(|id| slots(&later.spawn(id, None).unwrap()).len()), [1, 1]);
    assert_eq!(
        (later.template_id("ObjectData/Hat.xml").unwrap(), later.template_id("Gone.xml").unwrap()),
        (Some(100), None)
    );
    assert_eq!(later.template_path(200).unwrap().unwrap(), b"|Cellar|WorldData|Gate.xml");
}
