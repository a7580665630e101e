//! Tests of the Rust API.

#[path = "../common/mod.rs"]
mod common;
mod support;

mod corpus_archives;
mod corpus_kingsisle;
mod corpus_quark;
mod game;
mod random_edits;
mod random_objects;
