//! Faults, hostile input and misuse. `docs/safety.md` says what is promised.

mod fuzzing;
#[allow(dead_code)]
#[path = "../api/support.rs"]
mod support;
mod targets;
