//! The whole C interface.

use crate::program::{ROOT, run, sample, samples};

#[test]
fn each_function_does_its_job() {
    let [types, tables, messages] = ["types.json", "tables.json", "GameMessages.xml"].map(sample);
    assert_eq!(
        run("tests/c/api.c", samples().path(), &[&types, &tables, &messages]),
        "all as expected\n"
    );
}

#[test]
fn no_function_is_left_untested() {
    let programs = ["examples-c", "tests/c"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(format!("{ROOT}/{folder}")).unwrap());
    let calls: String = programs
        .map(|file| file.unwrap().path())
        .filter(|path| {
            path.extension().is_some_and(|extension| extension == "c" || extension == "h")
        })
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let called: std::collections::HashSet<_> =
        calls.split(|character| !is_word(character)).collect();
    let header = include_str!(concat!(env!("OUT_DIR"), "/qkcore.h"));
    let exports: Vec<_> = header
        .split('(')
        .filter_map(|before| before.rsplit(|character| !is_word(character)).next())
        .filter(|name| name.starts_with("qkc_"))
        .collect();
    let untested: Vec<_> =
        exports.iter().filter(|name| !called.contains(*name) && !name.ends_with("_free")).collect();
    assert!(exports.len() > 180 && untested.is_empty(), "{untested:?}");
}
