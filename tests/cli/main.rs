//! Runs `qkc` as a user would.
#![cfg(feature = "cli")]

mod archives;
mod objects;
mod quark;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

/// A folder with the project's samples in it.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for sample in
            std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples-c/sample"))
                .unwrap()
                .map(Result::unwrap)
        {
            desk.write(sample.file_name().to_str().unwrap(), std::fs::read(sample.path()).unwrap());
        }
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| std::fs::write(path, contents))
            .unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// Words are split at `|` if the line has one, and else at spaces.
    fn piped(&self, line: &str, input: &[u8]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_qkc"));
        command
            .args(line.split(if line.contains('|') { '|' } else { ' ' }))
            .current_dir(&self.0)
            .env("QKC_TYPES", "types.json");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    fn exits(&self, code: i32, line: &str) -> (String, String) {
        let output = self.piped(line, b"");
        let [out, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "qkc {line}: {messages}");
        (out, messages)
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let (out, messages) = self.exits(0, line);
        assert_eq!(messages, "");
        out
    }

    #[track_caller]
    fn fails(&self, line: &str, words: &[&str]) {
        let (_, messages) = self.exits(1, line);
        assert!(
            words.iter().all(|word| messages.contains(word)),
            "`{messages}` lacks one of {words:?}"
        );
    }
}

#[test]
fn each_verb_has_help_with_an_example_and_completions() {
    let desk = Desk::new();
    let (help, completions) = (desk.run("--help"), desk.run("completions bash"));
    let verbs = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let verbs: Vec<_> = verbs
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|verb| *verb != "help")
        .collect();
    assert_eq!(verbs.len(), 21);
    for verb in verbs {
        assert!(
            desk.run(&format!("{verb} --help")).contains(&format!("Example:\n  qkc {verb} "))
                && completions.contains(verb),
            "{verb}"
        );
    }
    desk.exits(2, "get start.qkm");
    desk.fails("ls missing.pak", &["missing.pak"]);
}
