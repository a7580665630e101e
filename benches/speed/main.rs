//! Times qkcore beside its peers, and prints a table: `cargo bench --bench speed [GROUP...]`.
//!
//! PhysicsFS, libzip and the katsuba wheel are used where they are installed. `KATSUBA` names
//! katsuba's command-line tool, and `QKCORE_CORPUS` adds rows for real files.

#[path = "../workloads/mod.rs"]
mod workloads;

mod archives;
mod bulk;
mod maps;
mod objects;
mod timing;

fn main() {
    let groups: [(&str, fn()); 8] = [
        ("open", archives::open),
        ("read", archives::read),
        ("save", archives::save),
        ("walk", maps::walk),
        ("gigabyte", maps::gigabyte),
        ("objects", objects::serialize),
        ("game", objects::start),
        ("bulk", bulk::all),
    ];
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    timing::heading();
    groups
        .iter()
        .filter(|group| wanted.is_empty() || wanted.iter().any(|wanted| wanted == group.0))
        .for_each(|group| group.1());
}
