//! What must hold for any input. `fuzz/` builds this folder as its library, and `cargo test` runs it
//! on the seeds and the findings.

mod calls;
mod files;
mod kingsisle;

use qkcore::{Context, Object, Result, TypeList};
use std::sync::{Arc, LazyLock};

pub use calls::calls;
pub use files::{archives, quark};
pub use kingsisle::{json, kinp, properties, wire_of};

/// A type list with a property of each type, besides the samples' classes.
pub fn context() -> Context {
    static TYPES: LazyLock<Arc<TypeList>> = LazyLock::new(|| {
        let context = Context::new();
        for list in [SAMPLE_TYPES, &every_type()] {
            context.add_types(TypeList::from_json(list.as_bytes()).unwrap());
        }
        context.types()
    });
    let context = Context::new();
    context.add_types(TYPES.clone());
    context.set_max_inflated(1 << 20);
    context
}

pub const SAMPLE_TYPES: &str = include_str!("../../../examples-c/sample/types.json");
pub const SAMPLE_MESSAGES: &str = include_str!("../../../examples-c/sample/GameMessages.xml");
pub const SAMPLE_MAP: &str = include_str!("../../../examples-c/sample/start.qkm");

/// The type list of `class All`.
pub fn every_type() -> String {
    let types = "bool,bi3,s24,char,unsigned short,__int64,float,double,class Color,class Vector3D,\
                 std::string,std::wstring,enum Mood,Traits,class All*";
    let property = |(id, (type_name, is_list)): (usize, (&str, bool))| {
        let special =
            [0, 0, qkcore::Property::DELTA, 0, 0, 0, qkcore::Property::DEPRECATED][id % 7];
        let flags = 31 | special | if type_name == "Traits" { qkcore::Property::BITS } else { 0 };
        let hash = qkcore::property_hash(type_name, format!("p{id}"));
        let options = r#", "enum_options": {"Calm": 0, "Glad": 1, "Wild": 4}"#;
        let options = if ["Traits", "enum Mood"].contains(&type_name) { options } else { "" };
        format!(
            r#""p{id}": {{"type": "{type_name}", "id": {id}, "flags": {flags}, "dynamic": {is_list}, "hash": {hash}{options}}}"#
        )
    };
    let both = types.split(',').flat_map(|name| [(name, false), (name, true)]);
    let properties = both.enumerate().map(property).collect::<Vec<_>>().join(",\n");
    let hash = qkcore::string_id("class All");
    format!(r#"{{"class All": {{"hash": {hash}, "bases": [], "properties": {{{properties}}}}}}}"#)
}

fn dump(object: &Object) -> Result<String> {
    let mut json = Vec::new();
    qkcore::json::write(object, &Default::default(), &mut json)?;
    let json = String::from_utf8(json).unwrap();
    assert!(!json.contains(|character: char| character.is_control() && character != '\n'));
    Ok(json)
}
