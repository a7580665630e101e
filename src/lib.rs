//! Opens game data as one lazy tree of objects, edits it, and saves by copying what did not change.

mod archive;
mod error;
mod ffi;
mod formats;
mod model;
mod services;
mod source;
mod sync;
mod work;

pub use archive::{
    Archive, Buffer, Children, Context, Counters, Descendants, Entry, Object, OpenOptions,
    SaveOptions, escape_name, replace_file,
};
pub use bytes::Bytes;
pub use error::{Error, ErrorKind, Position, Printable, Result};
pub use formats::Format;
pub use model::typed::{
    CoreHeader, Property, PropertyClass, PropertyKey, PropertyType, Selector, TypeList, Wire,
    name_hash, property_hash, string_id,
};
pub use model::{
    Class, ClassFlags, Kind, List, MAX_DEPTH, Number, Numbers, Specific, Specifics, Value,
};
pub use services::{CodePage, Resolver, bulk, game, json, kinp, search};
pub use source::{ReadAt, Stream};
pub use work::{ProgressFn, Work};
