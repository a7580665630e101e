//! Generates the C header and the other languages' declarations from `src/ffi`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/codegen/mod.rs"]
mod codegen;

use codegen::{abi, api::Api, c, csharp, layout, pascal};

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["src/ffi", "cbindgen.toml"] {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rerun-if-env-changed=QKCORE_CHECKOUT");
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        // A host thread that exits after `dlclose` would otherwise run unmapped destructors.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
        // Only for installing: in the build directory there is no file of that name to load.
        println!("cargo::rerun-if-env-changed=QKCORE_SONAME");
        if let Ok(soname) = env::var("QKCORE_SONAME") {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,{soname}");
        }
    }

    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/ffi/mod.rs")
        .generate()?;
    let api = Api::of(&bindings);
    publish("qkcore.h", &c::header(&bindings))?;
    publish("qkcore.def", &c::module_definition(&api))?;
    publish("qkcore.pas", &pascal::unit(&api))?;
    publish("QkCore.cs", &csharp::declarations(&api))?;

    keep("abi.txt", &abi::promises(&api))?;
    keep("layout.rs", &layout::rust(&api))?;
    keep("layout.c", &layout::c(&api))?;
    keep("layout.pas", &layout::pascal(&api))?;
    keep("layout.cs", &layout::csharp(&api))
}

/// Writes a generated file to the build directory.
fn keep(name: &str, contents: &str) -> Result<(), Box<dyn Error>> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), contents)?)
}

/// As [`keep`], and also to `include/` in a developer's checkout.
fn publish(name: &str, contents: &str) -> Result<(), Box<dyn Error>> {
    keep(name, contents)?;
    let checkout =
        env::var_os("QKCORE_CHECKOUT").and_then(|checkout| fs::canonicalize(checkout).ok());
    let committed = Path::new("include").join(name);
    println!("cargo::rerun-if-changed={}", committed.display());
    if checkout == Some(fs::canonicalize(".")?)
        && !fs::read_to_string(&committed).is_ok_and(|old| old == contents)
    {
        fs::write(committed, contents)?;
    }
    Ok(())
}
