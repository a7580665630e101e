//! Generates the C header from `src/ffi`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["src/ffi", "cbindgen.toml", "include"] {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rerun-if-env-changed=QKCORE_CHECKOUT");
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        // A host thread that exits after `dlclose` would otherwise run unmapped destructors.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }

    let mut header = Vec::new();
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate()?
        .write(&mut header);
    // C89 has no `//`, which cbindgen writes after its own directives.
    let line = |line: &str| match line.split_once(" // ") {
        Some((code, comment)) => format!("{} /* {comment} */\n", code.trim_end()),
        None => format!("{line}\n"),
    };
    publish("qkcore.h", String::from_utf8(header)?.lines().map(line).collect::<String>().as_bytes())
}

/// Writes a generated file to the build directory, and to `include/` in a developer's checkout.
fn publish(name: &str, contents: &[u8]) -> Result<(), Box<dyn Error>> {
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), contents)?;
    let checkout =
        env::var_os("QKCORE_CHECKOUT").and_then(|checkout| fs::canonicalize(checkout).ok());
    let committed = Path::new("include").join(name);
    if checkout == Some(fs::canonicalize(".")?)
        && !fs::read(&committed).is_ok_and(|old| old == contents)
    {
        fs::write(committed, contents)?;
    }
    Ok(())
}
