//! Building and running one C program.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A file that `build.rs` generated.
pub fn generated(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("OUT_DIR")).join(name)).unwrap()
}

/// The folder of the shared library that was built with this test.
fn library() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

pub fn compiler() -> Command {
    let mut compiler = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    compiler.current_dir(ROOT).args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-Iinclude"]);
    compiler
}

/// Runs a command that must succeed, and returns what it printed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap().replace("\r\n", "\n")
}

/// Builds `source` in `folder`, and runs it there.
pub fn run(source: &str, folder: &Path, arguments: &[&dyn AsRef<OsStr>]) -> String {
    let program = folder.join(Path::new(source).file_stem().unwrap());
    let mut compiler = compiler();
    compiler.args(["-std=c99", "-g", "-Iexamples-c", source, "-o"]).arg(&program);
    output_of(compiler.arg("-L").arg(library()).args([
        "-lqkcore",
        "-pthread",
        &format!("-Wl,-rpath,{}", library().display()),
    ]));
    let runner = std::env::var("QKCORE_C_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(OsStr::new).chain([program.as_os_str()]);
    output_of(
        Command::new(words.next().unwrap())
            .args(words)
            .args(arguments)
            .current_dir(folder)
            .env("LD_LIBRARY_PATH", library()),
    )
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(ROOT).join("examples-c/sample").join(name)
}

/// A new folder with `pak0.pak` and `Root.wad` in it.
pub fn samples() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    run("examples-c/make_samples.c", folder.path(), &[&sample(""), &"."]);
    folder
}
