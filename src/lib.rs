//! Opens game data as one lazy tree of objects, edits it, and saves by copying what did not change.
//!
//! An [`Archive`] is an open file of any [`Format`], and each [`Object`] of its tree has a name,
//! specifics and children. A path runs on through nested files, and loads only what it passes.
//!
//! ```
//! use qkcore::{Archive, Context, Format};
//!
//! # fn main() -> qkcore::Result<()> {
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("pak0.pak");
//! let context = Context::new();
//! let new = Archive::new(&context, Format::Pak)?;
//! new.root().put("maps/start.qkm", r#"QQRKSRC1 { light:e = { origin = "0 0 96" } }"#)?;
//! new.export(&path, &Default::default())?;
//!
//! let pak = Archive::open(&context, &path, &Default::default())?;
//! let light = pak.root().at("maps/start.qkm/light:e")?;
//! assert_eq!(light.get_floats("origin")?, Some(vec![0.0, 0.0, 96.0]));
//! light.set_number("origin", &[0.0, 0.0, 128.0])?;
//! pak.save()?;
//! assert_eq!(light.get("origin")?.unwrap(), b"0 0 128");
//! # Ok(())
//! # }
//! ```
//!
//! | For | See |
//! |---|---|
//! | Folders and archives as one file system | [`search`] |
//! | Extracting, packing, checking, comparing and finding | [`bulk`] |
//! | QuArK's links and includes | [`Resolver`] |
//! | Serialized objects | [`Context::decode`], [`Buffer`] |
//! | Templates and CoreObjects; the game's messages | [`game`]; [`kinp`] |
//! | JSON | [`json`] |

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
