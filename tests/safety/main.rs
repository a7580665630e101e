//! Faults, hostile input and misuse. `docs/safety.md` says what is promised.

mod depth;
mod fuzzing;
#[cfg(unix)]
mod killing;
mod regressions;
mod scaling;
#[cfg(unix)]
mod sharing;
#[allow(dead_code)]
#[path = "../api/support.rs"]
mod support;
mod targets;
mod text;
