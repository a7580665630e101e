//! The C interface: a thin front on the Rust API. Its doc comments are the header's, and the rules
//! that all functions share are in `cbindgen.toml`.
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc, clippy::too_many_arguments)]

mod boundary;
mod float_environment;

// cbindgen writes the header in this order.
mod status;

mod bytes;

mod context;

mod archive;

mod object;

mod edit;

mod specifics;

mod content;

mod types;

mod instance;

mod game;

mod kinp;

mod search;

mod bulk;

/// cbindgen:ignore
#[cfg(test)]
mod layout;
