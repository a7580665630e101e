//! Tests of the Rust API.

#[path = "../common/mod.rs"]
mod common;
mod support;

mod archives;
mod bulk;
mod corpus_archives;
mod corpus_kingsisle;
mod corpus_quark;
mod game;
mod kinp;
mod laziness;
mod long_lists;
mod model;
mod properties;
mod quark_files;
mod random_edits;
mod random_objects;
mod saving;
mod search;
