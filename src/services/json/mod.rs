//! Objects as JSON and back, with every value, order and duplicate. `docs/json.md` has the form.

mod printer;
mod raw;
mod read_instance;
mod read_quark;
mod read_tree;
mod write;

pub use read_instance::parse_instance;
pub use read_tree::parse;
pub use write::{Options, write};

/// The version of the JSON form.
const VERSION: u32 = 1;

/// Whether bytes look like JSON rather than like any format that qkcore opens.
pub fn is_json(head: &[u8]) -> bool {
    crate::formats::text_files::utf8(&head[..head.len().min(256)]).trim_start().starts_with('{')
}
