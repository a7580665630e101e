//! The generated files in `include/`.

use crate::program::{ROOT, compiler, generated, output_of};

#[test]
fn they_are_the_ones_that_the_sources_give() {
    for name in ["qkcore.h", "qkcore.def", "qkcore.pas", "QkCore.cs"] {
        let committed = std::fs::read_to_string(format!("{ROOT}/include/{name}")).unwrap();
        assert!(committed == generated(name), "{name}: run `cargo build` in the checkout");
    }
}

#[test]
fn the_header_has_the_crates_version() {
    let header = generated("qkcore.h");
    for (part, number) in [
        ("MAJOR", env!("CARGO_PKG_VERSION_MAJOR")),
        ("MINOR", env!("CARGO_PKG_VERSION_MINOR")),
        ("PATCH", env!("CARGO_PKG_VERSION_PATCH")),
    ] {
        assert!(header.contains(&format!("#define QKC_VERSION_{part} {number}\n")), "{part}");
    }
}

#[test]
fn the_header_compiles_as_c89_and_c99() {
    for standard in ["-std=c89", "-std=c99"] {
        let arguments = [standard, "-fsyntax-only", "-xc", "include/qkcore.h"];
        assert_eq!(output_of(compiler().args(arguments)), "");
    }
}

#[test]
fn each_function_and_callback_names_its_calling_convention() {
    let header = generated("qkcore.h");
    for promise in generated("abi.txt").lines() {
        let declaration = match promise.split([' ', '(']).collect::<Vec<_>>()[..] {
            ["function", name, ..] => format!("QKC_CALL {name}("),
            ["callback", name, ..] => format!("(QKC_CALL *{name})("),
            _ => continue,
        };
        assert!(header.contains(&declaration), "{declaration}");
    }
}
