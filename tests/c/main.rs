//! Compiles C programs against the shared library, with warnings as errors, and runs them.
//! `QKCORE_C_RUNNER` names a command to run them under, such as valgrind.

mod abi;
mod api;
mod examples;
mod header;
mod program;
