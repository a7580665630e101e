//! Faults that the other tests here once found, each at its smallest.

use qkcore::{Format, Kind};

use crate::support::*;

#[test]
fn a_new_include_is_saved_where_the_tree_has_it_and_moves_no_other() {
    let map = parse("QQRKSRC1{ a = { } k = '1' old = ! k = '2' }");
    map.root().create_child(Some(0), "new", Kind::Include).unwrap();
    let saved = dump(&parse(bytes(&map)).root());
    assert_eq!((saved.matches("\"after\": 1").count(), &saved), (2, &dump(&map.root())));
}

#[test]
fn the_index_of_a_long_list_follows_each_edit() {
    for format in [Format::QuarkBinary, Format::Pak] {
        let root = new(format).root();
        let children: Vec<_> =
            (0..600).map(|index| root.add_child(format!("n{}", index % 300)).unwrap()).collect();
        let assert_paths = |expected: &[(usize, &str)]| {
            // Often enough for the index to be built.
            for &(index, path) in expected.iter().cycle().take(80) {
                assert_eq!(children[index].path(), path.as_bytes());
                assert_eq!(root.at(path).unwrap(), children[index]);
            }
        };
        assert_paths(&[(299, "n299[0]"), (599, "n299[1]")]);
        assert_eq!(root.child_named("N299").unwrap().unwrap(), children[299]);
        children[299].rename("alone").unwrap();
        assert_paths(&[(299, "alone"), (599, "n299")]);
        children[0].remove().unwrap();
        assert_paths(&[(300, "n0"), (598, "n298[1]")]);
    }
}

#[test]
fn a_nul_that_ends_a_text_early_is_named() {
    refused(try_parse("QQRKSRC1 // a\0b\n{ }"), qkcore::ErrorKind::Corrupt, &["NUL"]);
}

#[test]
fn an_error_in_json_has_the_files_own_line_and_column() {
    let start = "{\"qkcore\": 1, \"format\": \"quark-text\",\n\"children\": [";
    for (rest, place) in [
        ("{\"name\": 12}]}", ["line 2", "(column 24)"]),
        ("\n{\"nome\": \"a\"}]}", ["line 3", "`nome`"]),
    ] {
        let parsed = qkcore::json::parse(&Default::default(), format!("{start}{rest}").as_bytes());
        refused(parsed, qkcore::ErrorKind::Corrupt, &place);
    }
}

#[test]
fn data_that_a_long_local_header_shares_outlives_the_other_entry() {
    let zip = new(Format::Zip);
    for name in ["a", "b"] {
        zip.root().put(name, "same").unwrap().set_entry_field("compression", "store").unwrap();
    }
    // The extra fields of `a` now take its data and the header of `b`, so both have the data of `b`.
    let mut shared = bytes(&zip);
    shared[28] = 4 + 31;
    let zip = parse(shared);
    zip.root().at("b").unwrap().remove().unwrap();
    assert_eq!(listing(&parse(bytes(&zip)).root()), [(b"a".to_vec(), b"same".to_vec())]);
}
