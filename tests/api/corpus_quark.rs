//! Real QuArK files.

use std::path::PathBuf;

use qkcore::{
    Archive, Context, ErrorKind, Format, Kind, OpenOptions, Position, Resolver, SaveOptions,
};
use serde_json::Value;

use crate::common::{corpus, read_json};
use crate::support::*;

fn files() -> Vec<(PathBuf, Value)> {
    let Some(folder) = corpus("quark") else { return Vec::new() };
    let expected = read_json(&folder.join("expected.json"));
    expected
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, digest)| (folder.join(name), digest.clone()))
        .collect()
}

fn sound_files() -> impl Iterator<Item = (PathBuf, Value)> {
    files().into_iter().filter(|(_, expected)| expected.get("error").is_none())
}

#[test]
fn each_gives_its_digest_and_saves_the_same_bytes() {
    for (path, expected) in sound_files() {
        let (archive, original) = (open(&path), std::fs::read(&path).unwrap());
        assert!(bytes(&archive) == original, "{path:?} untouched");
        archive.root().load_all().unwrap();
        assert_eq!(tree_digest(&archive.root()), expected, "{path:?}");
        assert!(bytes(&archive) == original, "{path:?} after loading all");
    }
}

#[test]
fn damaged_files_are_refused_at_their_line() {
    for (path, expected) in files() {
        let Some(cause) = expected["error"].as_str() else { continue };
        let error = Archive::open(&Context::new(), &path, &OpenOptions::default()).unwrap_err();
        assert_eq!(error.file(), path.to_str());
        if let Some((line, _)) = cause.strip_prefix("line ").and_then(|rest| rest.split_once(':')) {
            assert_eq!(error.position(), Some(Position::Line(line.parse().unwrap())), "{error}");
        } else {
            assert!(error.cause().contains(cause), "{error}");
        }
    }
}

#[test]
fn both_forms_and_json_keep_every_bit() {
    for (path, expected) in sound_files() {
        let archive = open(&path);
        let from_json =
            qkcore::json::parse(&Context::new(), dump(&archive.root()).as_bytes()).unwrap();
        let laid_out_anew = parse(from_json.to_bytes(&to(Format::QuarkText)).unwrap());
        assert_eq!(tree_digest(&laid_out_anew.root()), expected, "{path:?} through JSON and text");
        let has_includes =
            archive.root().descendants().any(|object| object.unwrap().kind() == Kind::Include);
        match laid_out_anew.to_bytes(&to(Format::QuarkBinary)) {
            binary if has_includes => refused(binary, ErrorKind::Unresolved, &["include"]),
            Ok(binary) if archive.format() == Format::QuarkBinary => {
                assert!(binary[32..] == std::fs::read(&path).unwrap()[32..])
            }
            binary => assert_eq!(
                tree_digest(&parse(binary.unwrap()).root()),
                expected,
                "{path:?} as binary"
            ),
        }
    }
}

#[test]
fn changing_one_value_changes_only_that_value() {
    let mut random = fastrand::Rng::with_seed(1);
    for (path, _) in sound_files() {
        let (archive, old) = (open(&path), std::fs::read(&path).unwrap());
        let objects = archive.root().descendants().map(Result::unwrap).chain([archive.root()]);
        let objects: Vec<_> =
            objects.filter(|object| !object.specifics().unwrap().is_empty()).collect();
        let Some(object) =
            random.choice(&objects).filter(|_| archive.format() == Format::QuarkText)
        else {
            continue;
        };
        let specifics = object.specifics().unwrap();
        let index = random.usize(..specifics.len());
        let specific = specifics.get(index).unwrap();
        if specific.is_floats() {
            object.replace_specific(index, specific.name, &[7.5]).unwrap();
        } else {
            object.replace_specific(index, specific.name, "7.5").unwrap();
        }
        let new = bytes(&archive);
        assert_eq!(tree_digest(&parse(&new).root()), tree_digest(&archive.root()), "{path:?}");
        let spelled: &[u8] = if specific.is_floats() { b"'7.5'" } else { b"\"7.5\"" };
        let common = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let start =
            (common.saturating_sub(4)..=common).find(|&at| new[at..].starts_with(spelled)).unwrap();
        let rest = &new[start + spelled.len()..];
        assert!(old.ends_with(rest), "{path:?}: the text after the value changed");
        let replaced = [b"QQRKSRC1{x=", &old[start..old.len() - rest.len()], b"}"].concat();
        let only = parse(replaced).root();
        assert_eq!(
            only.specifics().unwrap().iter().map(|old| old.value).collect::<Vec<_>>(),
            [specific.value],
            "{path:?}"
        );
    }
}

#[test]
fn every_include_of_three_default_add_on_sets_resolves() {
    let Some(quark) = corpus("quark") else { return };
    for game in ["Quake 1", "Half-Life", "Half-Life2"] {
        let (resolver, mut includes) =
            (Resolver::for_quark(&Context::new(), &quark, Some(game)).unwrap(), 0);
        for name in &resolver.add_ons {
            let file = resolver.search.as_ref().unwrap().open(name, true).unwrap().unwrap().file;
            includes += file
                .descendants()
                .filter(|object| object.as_ref().unwrap().kind() == Kind::Include)
                .count();
            let effective = resolver.effective(&file).unwrap();
            let binary = effective
                .to_bytes(&SaveOptions { format: Some(Format::QuarkBinary), ..Default::default() });
            assert_eq!(tree_digest(&parse(binary.unwrap()).root()), tree_digest(&effective.root()));
        }
        assert!(resolver.add_ons.len() > 2 && includes > 100, "{game}: {includes} includes");
    }
}
