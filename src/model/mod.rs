//! The object tree. It knows no format and loads nothing.
//!
//! Each load makes one immutable [`Block`] of nodes. A node that is edited, or that gets its
//! contents from a later load, has a [`State`] laid over its record; all others are read without
//! a lock.

mod block;
mod children;
mod class;
mod directory;
mod edited_specifics;
mod fields;
mod folders;
mod interner;
mod name_index;
mod namesakes;
mod node;
mod specifics;
mod state;
mod tree_table;
pub(crate) mod typed;
mod value;

pub(crate) use block::{Block, Table};
pub(crate) use children::Children;
pub use class::{Class, ClassFlags};
pub(crate) use class::{Classes, has_suffix};
pub(crate) use directory::{Directory, Records, Span};
pub(crate) use edited_specifics::{EditedSpecifics, OwnedSpecific};
pub(crate) use fields::Fields;
pub(crate) use interner::{EditStrings, FileStrings};
pub(crate) use name_index::{Case, NameRules, folded_hash};
pub(crate) use namesakes::SHORT_LIST;
pub use node::Kind;
pub(crate) use node::{Node, WeakNode};
pub(crate) use specifics::SpecificName;
pub use specifics::{Specific, Specifics};
pub(crate) use state::{Contents, FormatTag, Place, State, Storage, Stored};
pub(crate) use tree_table::{Open, QuarkForm, TreeBuilder, TreeTable};
pub(crate) use value::as_small_integer;
pub use value::{List, Number, Numbers, Value};

use crate::error::{Result, fail};

/// The deepest that an object can be, a root being at depth 1.
pub const MAX_DEPTH: usize = 128;

#[inline]
pub(crate) fn check_depth(depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        fail!(Limit, "objects are nested deeper than the limit of {MAX_DEPTH}");
    }
    Ok(())
}
