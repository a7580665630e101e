//! The committed header.

use crate::program::{ROOT, compiler, output_of};

#[test]
fn it_is_the_one_that_the_sources_give() {
    let committed = std::fs::read_to_string(format!("{ROOT}/include/qkcore.h")).unwrap();
    assert!(
        committed == include_str!(concat!(env!("OUT_DIR"), "/qkcore.h")),
        "run `cargo build` in the checkout"
    );
}

#[test]
fn it_has_the_crates_version() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    let line =
        format!("#define QKC_VERSION {}\n", parts.fold(0, |version, part| version * 100 + part));
    assert!(include_str!(concat!(env!("OUT_DIR"), "/qkcore.h")).contains(&line));
}

#[test]
fn it_compiles_as_c89() {
    assert_eq!(
        output_of(compiler().args(["-std=c89", "-fsyntax-only", "-xc", "include/qkcore.h"])),
        ""
    );
}
