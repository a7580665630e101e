//! Opening, loading on demand, editing and saving. This layer picks the format.

mod buffer;
mod children;
mod clipboard;
mod clone;
mod content;
mod context;
mod crossing;
mod edit;
mod entries;
mod load;
mod nesting;
mod object;
mod open;
mod path;
mod properties;
mod save;
mod specifics;
mod tree;
mod write;

pub use buffer::Buffer;
pub use children::{Children, Descendants};
pub use context::Context;
pub(crate) use context::parse_file;
pub use entries::Entry;
pub(crate) use nesting::check_nesting;
pub use object::Object;
pub use open::{Archive, OpenOptions};
pub use path::escape_name;
pub(crate) use path::unescape_name;
pub(crate) use properties::TEMPLATE_ID;
pub use save::{SaveOptions, replace_file};
pub use tree::Counters;
pub(crate) use tree::Tree;
