//! What hosts that are already compiled depend on.

use crate::program::{generated, run};

#[test]
fn each_promise_of_the_baseline_is_kept() {
    let current = generated("abi.txt");
    let current: std::collections::HashSet<_> = current.lines().collect();
    let baseline = include_str!("abi.txt").lines();
    let broken: Vec<_> = baseline.filter(|promise| !current.contains(promise)).collect();
    assert!(broken.is_empty(), "changed or gone (see docs/abi.md): {broken:#?}");
}

#[test]
fn the_library_knows_which_headers_it_serves() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        run("tests/c/version.c", folder.path(), &[]),
        "own 1, first of its series 1, newer 0, older series 0\n"
    );
}
