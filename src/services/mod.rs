//! What is built on the tree: search paths, includes, templates, messages, JSON and bulk work.

pub mod bulk;
mod code_page;
pub mod game;
pub mod json;
pub mod kinp;
mod resolve;
pub mod search;

pub use code_page::CodePage;
pub use resolve::Resolver;
