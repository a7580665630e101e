//! Part of `build.rs`, not of the library: writes the C interface out in each host language.

pub mod abi;
pub mod api;
pub mod c;
pub mod csharp;
pub mod layout;
pub mod pascal;

const NOTICE: &str = "Generated from src/ffi by build.rs; edit it there. MIT OR Apache-2.0.";

/// What `each` gives for the items, with `separator` between.
fn join<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    each: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(each).collect::<Vec<_>>().join(separator)
}

/// A doc comment's lines, each after `prefix`.
fn comment(prefix: &str, lines: &[String]) -> String {
    join(lines, "", |line| format!("{prefix}{line}\n"))
}
