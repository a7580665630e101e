//! Type lists, player objects and templates of an invented game, in the sizes of the real one.

use std::path::PathBuf;

use fastrand::Rng;
use qkcore::{Context, Object, PropertyType, Wire, property_hash, string_id};
use serde_json::{Map, Value, json};

use super::{cached, word};

pub const BEHAVIORS: usize = 31;
/// About as common as in the game. There are no enums, which katsuba misreads after a `bool`.
const TYPES: [&str; 14] = [
    "unsigned int",
    "unsigned int",
    "unsigned int",
    "int",
    "int",
    "float",
    "float",
    "std::string",
    "bool",
    "gid",
    "class Vector3D",
    "bui5",
    "unsigned short",
    "unsigned char",
];

#[derive(Default)]
struct Classes(Map<String, Value>);

impl Classes {
    /// A type that ends in `[]` is a list.
    fn add(&mut self, name: &str, base: Option<&str>, own: &[(String, &str)]) {
        let base =
            base.map(|base| (base, &self.0[&string_id(format!("class {base}")).to_string()]));
        let mut properties =
            base.map(|base| base.1["properties"].as_object().unwrap().clone()).unwrap_or_default();
        let bases: Vec<_> = base
            .iter()
            .flat_map(|base| {
                [json!(base.0)].into_iter().chain(base.1["bases"].as_array().unwrap().clone())
            })
            .collect();
        for (name, type_name) in own {
            let (is_list, type_name, id) =
                (type_name.ends_with("[]"), type_name.trim_end_matches("[]"), properties.len());
            let (container, hash) =
                (if is_list { "List" } else { "Static" }, property_hash(type_name, name));
            let property = json!({"type": type_name, "id": id, "offset": 72 + 8 * id, "flags": 31, "container": container, "dynamic": is_list, "singleton": false, "pointer": false, "hash": hash});
            properties.insert(name.clone(), property);
        }
        let (name, hash) = (format!("class {name}"), string_id(format!("class {name}")));
        self.0.insert(
            hash.to_string(),
            json!({"name": name, "bases": bases, "hash": hash, "properties": properties}),
        );
    }

    fn add_random(&mut self, name: &str, base: Option<&str>, count: usize, random: &mut Rng) {
        let own: Vec<_> = (0..count)
            .map(|_| {
                (format!("m_{}{}", word(random), random.u16(..)), *random.choice(&TYPES).unwrap())
            })
            .collect();
        self.add(name, base, &own);
    }

    fn add_named(&mut self, name: &str, base: Option<&str>, own: &[(&str, &str)]) {
        self.add(
            name,
            base,
            &own.iter().map(|&(name, type_name)| (name.into(), type_name)).collect::<Vec<_>>(),
        );
    }

    fn of_the_game(random: &mut Rng) -> Self {
        let mut classes = Self::default();
        classes.add_named(
            "TemplateLocation",
            None,
            &[("m_filename", "std::string"), ("m_id", "unsigned int")],
        );
        classes.add_named(
            "TemplateManifest",
            None,
            &[("m_serializedTemplates", "class TemplateLocation[]")],
        );
        classes.add_named("BehaviorTemplate", None, &[("m_behaviorName", "std::string")]);
        classes.add_named(
            "GameObjectTemplate",
            None,
            &[
                ("m_behaviors", "class BehaviorTemplate*[]"),
                ("m_objectName", "std::string"),
                ("m_adjectiveList", "std::string[]"),
            ],
        );
        classes.add_random("WizGameObjectTemplate", Some("GameObjectTemplate"), 24, random);
        classes.add_named("BehaviorInstance", None, &[]);
        let (slots, id, vector) =
            ("class SharedPointer<class BehaviorInstance>[]", "unsigned __int64", "class Vector3D");
        classes.add_named(
            "CoreObject",
            None,
            &[
                ("m_inactiveBehaviors", slots),
                ("m_globalID.m_full", id),
                ("m_location", vector),
                ("m_fScale", "float"),
                ("m_templateID.m_full", id),
            ],
        );
        classes.add_random("Item", Some("CoreObject"), 13, random);
        classes.add_random("WizClientObject", Some("CoreObject"), 90, random);
        classes.add_named(
            "Inventory",
            Some("BehaviorInstance"),
            &[("m_itemList", "class Item*[]")],
        );
        for index in 0..BEHAVIORS {
            classes.add_random(
                &format!("Behavior{index}"),
                Some("BehaviorInstance"),
                random.usize(1..9),
                random,
            );
            classes.add_random(
                &format!("Behavior{index}Template"),
                Some("BehaviorTemplate"),
                random.usize(2..16),
                random,
            );
        }
        classes
    }

    fn write(&self, path: &std::path::Path) {
        std::fs::write(
            path,
            serde_json::to_vec_pretty(&json!({"version": 2, "classes": self.0})).unwrap(),
        )
        .unwrap();
    }
}

pub fn types() -> PathBuf {
    cached("types.json", |path, random| Classes::of_the_game(random).write(path))
}

/// 7,000 classes and 50,000 properties. As in a real dump, two in three are pointer aliases that
/// repeat their class's properties, and classes repeat those that they inherit.
pub fn full_dump() -> PathBuf {
    cached("dump.json", |path, random| {
        let mut classes = Classes::of_the_game(random);
        for index in 0..2310 {
            let (name, base) = (
                format!("{}{index}", word(random)),
                format!("Behavior{}", random.usize(..BEHAVIORS)),
            );
            classes.add_random(&name, random.bool().then_some(&base), random.usize(1..10), random);
            for alias in [format!("{name}*"), format!("SharedPointer<class {name}>")] {
                classes.add(&alias, Some(&name), &[]);
            }
        }
        classes.write(path);
    })
}

pub fn tables() -> PathBuf {
    let behaviors: Map<_, _> = (0..BEHAVIORS)
        .map(|index| (format!("Behavior{index}"), json!(format!("class Behavior{index}"))))
        .collect();
    cached("tables.json", |path, _| {
        std::fs::write(path, json!({"behaviors": behaviors}).to_string()).unwrap()
    })
}

pub fn context() -> Context {
    let context = Context::new();
    context.load_types(types()).unwrap();
    context
}

fn filled(object: Object, random: &mut Rng) -> Object {
    let (types, hash) = object.instance_class().unwrap();
    for property in types.class_by_hash(hash).unwrap().properties() {
        let number =
            |random: &mut Rng, bits: u8| (random.u64(..) >> random.u8(64 - bits..64)).to_string();
        let text = match property.value_type() {
            PropertyType::Object => continue,
            PropertyType::String => word(random),
            PropertyType::Numbers { .. } => [(); 3].map(|()| number(random, 16)).join(" "),
            PropertyType::Int { bytes, .. } => number(random, bytes * 8 - 1),
            PropertyType::Float => number(random, 20),
            _ => number(random, 1),
        };
        object.set(property.key(), text).unwrap();
    }
    object
}

fn append(owner: &Object, list: &str, class: &str, random: &mut Rng) -> Object {
    filled(owner.property_child(list).unwrap().create_instance(None, Some(class)).unwrap(), random)
}

pub fn template(
    context: &Context,
    behaviors: impl Iterator<Item = usize>,
    random: &mut Rng,
) -> Vec<u8> {
    let template = filled(context.new_instance("WizGameObjectTemplate").unwrap(), random);
    for index in behaviors {
        append(&template, "m_behaviors", &format!("Behavior{index}Template"), random)
            .set("m_behaviorName", format!("Behavior{index}"))
            .unwrap();
    }
    template.encode(Wire::BIND).unwrap()
}

/// 141 objects: a player, its behaviors, and 27 items with theirs.
pub fn player(mode: &str) -> PathBuf {
    cached(&format!("player-{mode}.bin"), |path, random| {
        let player = filled(context().new_instance("WizClientObject").unwrap(), random);
        (0..BEHAVIORS).for_each(|index| {
            _ = append(&player, "m_inactiveBehaviors", &format!("Behavior{index}"), random)
        });
        let inventory = append(&player, "m_inactiveBehaviors", "Inventory", random);
        for _ in 0..27 {
            let item = append(&inventory, "m_itemList", "Item", random);
            (0..3).for_each(|_| {
                _ = append(
                    &item,
                    "m_inactiveBehaviors",
                    &format!("Behavior{}", random.usize(..BEHAVIORS)),
                    random,
                )
            });
        }
        std::fs::write(path, player.encode(player_wire(mode)).unwrap()).unwrap();
    })
}

pub fn player_wire(mode: &str) -> Wire {
    Wire { shallow: mode == "shallow", mask: 24, ..Wire::DEEP }
}

pub fn manifest(context: &Context, paths: &[String]) -> Vec<u8> {
    let manifest = context.new_instance("TemplateManifest").unwrap();
    for (id, path) in (1u32..).zip(paths) {
        let location = manifest
            .property_child("m_serializedTemplates")
            .unwrap()
            .create_instance(None, Some("TemplateLocation"))
            .unwrap();
        location.set("m_filename", path).and_then(|()| location.set_value("m_id", id)).unwrap();
    }
    manifest.encode(Wire { flags: 15, ..Wire::BIND }).unwrap()
}
