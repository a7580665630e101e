//! Round-trips seeded random classes and values through every mode and flag.

use fastrand::Rng;
use qkcore::game::Game;
use qkcore::{
    Context, Kind, Number, Numbers, Object, Property, PropertyType, TypeList, Value, Wire,
    property_hash, string_id,
};
use serde_json::json;

use crate::support::*;

const TYPES: &[&str] = &[
    "bool",
    "bi2",
    "bi7",
    "bui3",
    "bui7",
    "s24",
    "u24",
    "char",
    "unsigned char",
    "short",
    "unsigned short",
    "wchar_t",
    "int",
    "unsigned long",
    "__int64",
    "gid",
    "float",
    "double",
    "class Vector3D",
    "class Color",
    "class Point<int>",
    "class Point<unsigned char>",
    "class Rect<float>",
    "class Matrix3x3",
    "std::string",
    "std::wstring",
    "enum Mood",
    "Traits",
    "class Base*",
    "class SharedPointer<class Base>",
];
const CLASSES: usize = 4;

fn random_types(random: &mut Rng) -> Context {
    let class = |index: usize| {
        let mut property = |id: usize| {
            let (type_name, name) = (*random.choice(TYPES).unwrap(), format!("m_p{id}"));
            let special =
                *random.choice(&[0, 0, 0, Property::DELTA, Property::DEPRECATED]).unwrap();
            let flags = random.choice([31, 31, 7, 24, 28]).unwrap()
                | special
                | if type_name == "Traits" { Property::BITS } else { 0 };
            let options = json!({"Calm": 0, "Glad": 1, "Wild": "4", "Lost": -1, "__DEFAULT": 1});
            let (hash, dynamic) = (property_hash(type_name, &name), random.u8(..4) == 0);
            (
                name,
                json!({"type": type_name, "id": id, "flags": flags, "dynamic": dynamic, "hash": hash, "enum_options": options}),
            )
        };
        let (name, properties) = (
            format!("class C{index}"),
            (0..12).rev().map(&mut property).collect::<serde_json::Map<_, _>>(),
        );
        (
            name.clone(),
            json!({"hash": string_id(name), "bases": ["Base"], "properties": properties}),
        )
    };
    let (context, list) =
        (Context::new(), serde_json::Value::Object((0..CLASSES).map(class).collect()));
    context.add_types(TypeList::from_json(list.to_string().as_bytes()).unwrap());
    context
}

fn with_random_value(random: &mut Rng, value_type: PropertyType, take: impl FnOnce(Value)) {
    let len = match value_type {
        PropertyType::Numbers { element, count } => {
            usize::from(count) * if element == Number::U8 { 1 } else { 4 }
        }
        _ => *random.choice(&[0, 2, 126, 128, 300]).unwrap(),
    };
    let (bytes, bits): (Vec<_>, _) = ((0..len).map(|_| random.u8(..)).collect(), random.u64(..));
    let integer = |width: u8, signed| {
        if signed {
            Value::Int(bits.cast_signed() >> (64 - width))
        } else {
            Value::UInt(bits >> (64 - width))
        }
    };
    take(match value_type {
        PropertyType::Bool => Value::Bool(bits & 1 == 1),
        PropertyType::Int { bytes, signed } => integer(bytes * 8, signed),
        PropertyType::Bits { bits, signed } => integer(bits, signed),
        PropertyType::Float => Value::Float(f32::from_bits(bits as u32)),
        PropertyType::Double => Value::Double(f64::from_bits(bits)),
        PropertyType::Numbers { element, .. } => Value::Numbers(Numbers { element, bytes: &bytes }),
        PropertyType::Wide => Value::Wide(&bytes),
        PropertyType::Enum => {
            Value::UInt(*random.choice(&[0, 1, 4, 5, 7, u32::MAX.into()]).unwrap())
        }
        _ => Value::Bytes(&bytes),
    });
}

fn fill(random: &mut Rng, object: &Object, depth: usize) {
    let (types, hash) = object.instance_class().unwrap();
    for property in types.class_by_hash(hash).unwrap().properties() {
        for _ in 0..if property.is_list() { random.usize(..4) } else { 1 } {
            if property.value_type() == PropertyType::Object {
                let (child, class) = (
                    object.property_child(property.key()).unwrap(),
                    format!("C{}", random.usize(..CLASSES)),
                );
                let (parent, index) =
                    if property.is_list() { (&child, None) } else { (object, child.index()) };
                let made = parent
                    .create_instance(index, (depth < 3 && random.u8(..4) > 0).then_some(&class))
                    .unwrap();
                if made.kind() == Kind::Instance {
                    fill(random, &made, depth + 1);
                }
            } else if property.is_list() {
                with_random_value(random, property.value_type(), |value| {
                    object.insert_element(property.name(), Some(0), value).unwrap()
                });
            } else {
                with_random_value(random, property.value_type(), |value| {
                    object.set_value(property.key(), value).unwrap()
                });
            }
        }
    }
}

/// What a receiver sees of a property: its bits, with enums as numbers.
fn seen(object: &Object, property: &Property) -> Vec<Vec<u8>> {
    let bits = |value: Value| match value {
        Value::Bytes(text) if property.value_type() == PropertyType::Enum => {
            property.enum_value(text).unwrap().to_string().into()
        }
        Value::Float(float) => float.to_le_bytes().into(),
        Value::Double(double) => double.to_le_bytes().into(),
        other => other.bytes().map_or_else(|| other.to_text().into(), Vec::from),
    };
    let all = |value: Value| {
        if let Value::List(list) = value {
            list.iter().map(bits).collect()
        } else {
            vec![bits(value)]
        }
    };
    object.with_value(property.key(), all).unwrap().unwrap()
}

fn compare(sent: &Object, received: &Object, wire: Wire) {
    assert_eq!(sent.kind(), received.kind());
    if sent.kind() != Kind::Instance {
        assert_eq!(sent.child_count().unwrap(), received.child_count().unwrap());
        return sent
            .children()
            .unwrap()
            .zip(received.children().unwrap())
            .for_each(|(sent, received)| compare(&sent, &received, wire));
    }
    let (types, hash) = sent.instance_class().unwrap();
    assert_eq!(received.instance_class().unwrap().1, hash);
    for property in types.class_by_hash(hash).unwrap().properties() {
        let is_dropped =
            property.flags() & Property::DEPRECATED != 0 && (!wire.shallow || wire.skip_deprecated);
        if property.flags() & wire.mask != wire.mask || is_dropped {
            assert!(!received.has(property.key()).unwrap());
        } else if property.value_type() == PropertyType::Object {
            let copy = received.context().decode(
                &received.encode(Wire { mask: 0, ..Wire::SHALLOW }).unwrap(),
                Wire { mask: 0, ..Wire::SHALLOW },
            );
            let absent = || copy.unwrap().property_child(property.key()).unwrap();
            let child = received.child_named(property.name()).unwrap().unwrap_or_else(absent);
            compare(&sent.property_child(property.key()).unwrap(), &child, wire);
        } else {
            assert_eq!(seen(sent, property), seen(received, property), "{}", property.type_name());
        }
    }
}

#[test]
fn every_mode_and_flag_gives_back_what_was_sent() {
    for seed in 0..std::env::var("QKCORE_SEEDS").map_or(12, |seeds| seeds.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let context = random_types(random);
        let (sent, game) = (context.new_instance("C0").unwrap(), Game::new(&context));
        fill(random, &sent, 0);
        for (mode, flags) in [Wire::DEEP, Wire::SHALLOW, Wire::CORE]
            .into_iter()
            .flat_map(|mode| (0..32).map(move |flags| (mode, flags)))
        {
            let (mask, bind) =
                (random.choice([0, 7, 24, 28]).unwrap(), !mode.shallow && random.bool());
            let wire = Wire {
                flags,
                mask,
                bind,
                envelope: random.bool(),
                stored_envelope: random.bool(),
                skip_deprecated: random.bool(),
                ..mode
            };
            println!("seed {seed}, {wire:?}");
            let data = sent.encode(wire).unwrap();
            let received = game.decode(&data, Wire { strict: true, ..wire }).unwrap();
            compare(&sent, &received, wire);
            assert!(received.encode(wire).unwrap() == data);
            let from_json =
                qkcore::json::parse_instance(&context, dump(&received).as_bytes(), Wire::DEEP)
                    .unwrap();
            assert!(from_json.encode(from_json.wire().unwrap().unwrap()).unwrap() == data);
            if !mode.shallow {
                assert!(
                    Context::new().decode(&data, wire).unwrap().encode(wire).unwrap() == data,
                    "without a type list"
                );
            }
        }
    }
}
