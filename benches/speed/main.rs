//! Times qkcore beside its peers, and prints a table: `cargo bench --bench speed [GROUP...]`.
//! A run of all groups also draws `docs/performance.svg`.
//!
//! PhysicsFS, libzip and the katsuba wheel are used where they are installed. `KATSUBA` names
//! katsuba's command-line tool, and `QKCORE_CORPUS` adds rows for real files.

#[path = "../workloads/mod.rs"]
mod workloads;

mod archives;
mod bulk;
mod chart;
mod conversions;
mod maps;
mod messages;
mod objects;
mod shapes;
mod table;
mod timing;

use table::Table;

type Group = (&'static str, fn(&mut Table));

const GROUPS: &[Group] = &[
    ("open", archives::open),
    ("read", archives::read),
    ("save", archives::save),
    ("shapes", shapes::all),
    ("walk", maps::walk),
    ("edit", maps::edit),
    ("gigabyte", maps::gigabyte),
    ("convert", conversions::all),
    ("objects", objects::serialize),
    ("game", objects::start),
    ("messages", messages::all),
    ("extract", bulk::extract),
    ("pack", bulk::pack),
    ("scan", bulk::scan),
];

fn main() {
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut table = Table::start();
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run(&mut table);
        }
    }
    let ranked = table.ranked();
    println!("\nFurthest behind:");
    for standing in ranked.iter().take(8) {
        println!("{:.2}× {}: {}", standing.ratio, standing.peer, standing.work);
    }
    if wanted.is_empty() {
        std::fs::write(timing::source("docs/performance.svg"), chart::svg(&ranked)).unwrap();
    }
}
