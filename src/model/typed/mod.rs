//! Instances of KingsIsle's property classes, and the type lists that describe them.

mod builder;
mod convert;
mod edit;
mod hash;
mod instance;
mod plan;
mod property;
mod table;
mod type_list;
mod wire;

pub(crate) use builder::TypedBuilder;
pub(crate) use convert::Checked;
pub(crate) use edit::EditedInstance;
pub use hash::{name_hash, property_hash, string_id};
pub use instance::Selector;
pub(crate) use instance::{Elements, Instance, PropertyList, View};
pub(crate) use plan::{Plans, Step};
pub(crate) use property::enum_number;
pub use property::{Property, PropertyKey, PropertyType};
pub use table::CoreHeader;
pub(crate) use table::{Identity, Slot, Store, TypedTable};
pub(crate) use type_list::{ClassRecord, without_keyword};
pub use type_list::{PropertyClass, TypeList};
pub use wire::Wire;
