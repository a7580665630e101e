//! All work on the deepest trees fits a small stack.

use qkcore::{ErrorKind, Format, MAX_DEPTH, Object, Resolver, Wire, Work, bulk, json};

use crate::support::*;
use crate::targets::context;

/// The promise is for optimized builds, whose frames are a fraction of the size.
const STACK: usize = if cfg!(debug_assertions) { 2 << 20 } else { 256 << 10 };

fn on_a_small_stack(work: fn()) {
    std::thread::Builder::new().stack_size(STACK).spawn(work).unwrap().join().unwrap();
}

fn deepest(root: &Object) -> Object {
    root.descendants().map(Result::unwrap).last().unwrap()
}

/// Reads, compares, clones, edits and saves a file in which `name` can be set at the bottom.
fn work_on(file: Vec<u8>, name: &str) {
    let open = |file| qkcore::Archive::from_bytes(&context(), file, &Default::default()).unwrap();
    let options = bulk::Options { work: Work { threads: 1, progress: None }, ..Default::default() };
    let (old, edited) = (open(file.clone()), open(file));
    let root = edited.root();
    assert!(bulk::check(&root, &options).unwrap().errors.is_empty());
    root.load_all().unwrap();
    let mut bottom = deepest(&root);
    while bottom.set(name, "1").is_err() {
        bottom = bottom.parent().unwrap();
    }
    assert_eq!(bulk::find(&root, name, Some("1"), &options).unwrap().found.len(), 1);
    assert_eq!(bulk::diff(&old.root(), &root, &options).unwrap().len(), 1);
    let from_json = json::parse(&context(), dump(&root).as_bytes()).unwrap();
    for saved in [bytes(&edited), bytes(&from_json)] {
        assert_eq!(open(saved).root().at(bottom.path()).unwrap().get(name).unwrap().unwrap(), b"1");
    }
    let top = root.children().unwrap().next_back().unwrap();
    let other =
        if root.format().unwrap() == Some(Format::Bind) { old } else { new(edited.format()) };
    top.clone_into(&other.root(), top.index()).unwrap();
    top.remove().unwrap();
    let folder = tempfile::tempdir().unwrap();
    edited.save_as(folder.path().join("saved"), &Default::default()).unwrap();
    root.unload().unwrap();
}

fn map(depth: usize) -> Vec<u8> {
    format!("QQRKSRC1{{{}{}", "a={".repeat(depth - 1), "}".repeat(depth)).into()
}

fn instance(depth: usize) -> Vec<u8> {
    let (level, close) =
        (r#"{"$class": "class All", "p28": "#.repeat(depth - 1), "}".repeat(depth - 1));
    let object =
        json::parse_instance(&context(), format!("{level}null{close}").as_bytes(), Wire::BIND);
    object.unwrap().encode(Wire::BIND).unwrap()
}

fn holding(path: &str, contents: Vec<u8>) -> Vec<u8> {
    let zip = new(Format::Zip);
    zip.root().put(path, contents).unwrap();
    bytes(&zip)
}

#[test]
fn quark_files() {
    on_a_small_stack(|| {
        let text = parse(map(MAX_DEPTH));
        refused(deepest(&text.root()).add_child("more"), ErrorKind::Limit, &["128"]);
        let effective = Resolver::default().effective(&text.root()).unwrap();
        let binary = effective.to_bytes(&to(Format::QuarkBinary)).unwrap();
        work_on(parse(&binary).to_bytes(&to(Format::QuarkText)).unwrap(), "k");
        work_on(binary, "k");
    });
}

#[test]
fn instances() {
    on_a_small_stack(|| work_on(instance(MAX_DEPTH), "p4"));
}

#[test]
fn folders() {
    on_a_small_stack(|| {
        work_on(holding(&format!("{}m.qkm", "a/".repeat(MAX_DEPTH - 2)), map(1)), "k")
    });
}

#[test]
fn nested_archives() {
    on_a_small_stack(|| {
        let nested = |innermost| (0..15).fold(innermost, |inner, _| holding("f", inner));
        work_on(nested(map(MAX_DEPTH - 15)), "k");
        work_on(nested(instance(MAX_DEPTH - 15)), "p4");
    });
}
