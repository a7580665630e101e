//! Where Rust puts the fields of the C structs, against where other compilers do.

use super::{archive::*, bulk::*, bytes::*, context::*, game::*};
use super::{instance::*, kinp::*, search::*, types::*};

fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

macro_rules! place {
    ($record:ident, $field:ident) => {
        format!(
            "{}.{} {} {} {}",
            stringify!($record),
            stringify!($field),
            std::mem::offset_of!($record, $field),
            size_of_field(|record: &$record| &record.$field),
            size_of::<$record>()
        )
    };
}

#[test]
#[ignore = "needs the other compilers: .ci/hosts.sh runs it"]
fn another_language_agrees() {
    let ours = include!(concat!(env!("OUT_DIR"), "/layout.rs"));
    let theirs = std::env::var("QKCORE_LAYOUT").expect("what a generated layout program printed");
    assert_eq!(theirs.lines().map(str::trim_end).collect::<Vec<_>>(), ours);
}
