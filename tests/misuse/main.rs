//! C programs that misuse the interface. `QKCORE_C_RUNNER` names a command to run them under.
#![cfg(unix)]

mod nulls;
#[allow(dead_code)]
#[path = "../c/program.rs"]
mod program;

use program::{run, samples};

#[test]
fn handles_can_be_freed_in_every_order() {
    assert_eq!(run("tests/misuse/orders.c", samples().path(), &[]), "720 orders\n");
}

#[test]
fn callbacks_can_call_back_in() {
    assert_eq!(run("tests/misuse/callbacks.c", samples().path(), &[]), "all came back\n");
}

#[test]
fn a_games_hooks_can_call_back_in() {
    let types = concat!(env!("CARGO_MANIFEST_DIR"), "/examples-c/sample/types.json");
    assert_eq!(run("tests/misuse/hooks.c", samples().path(), &[&types]), "all came back\n");
}

#[test]
fn eight_threads_read_while_one_edits_and_saves() {
    assert_eq!(run("tests/misuse/threads.c", samples().path(), &[]), "20 saves\n");
}
