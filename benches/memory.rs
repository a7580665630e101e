//! Counts the bytes that are allocated for open files: `cargo bench --bench memory`.

// The other benchmark uses the rest.
#[expect(dead_code)]
mod workloads;

use qkcore::Format;
use workloads::archives::{self, LARGE};
use workloads::maps;

#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

fn held_by<T>(make: impl FnOnce() -> T) -> f64 {
    let (before, _held) = (ALLOCATOR.allocated(), make());
    (ALLOCATOR.allocated() - before) as f64
}

fn row(what: &str, ours: f64, limit: &str, most: f64) {
    println!(
        "| {what} | {:.1} MB | {limit}: {:.1} MB | {} |",
        ours / 1e6,
        most / 1e6,
        if ours <= most { "met" } else { "**missed**" }
    );
}

fn main() {
    println!("| What | Allocated | Target | |\n|---|--:|---|---|");
    let (path, names) = (archives::archive(LARGE, Format::Kiwad), archives::names(LARGE).1);
    let directory: usize = names.iter().map(|name| 22 + name.len()).sum();
    let used = held_by(|| {
        let root = archives::open(&path).root();
        assert!(names.iter().all(|name| root.entry(name).unwrap().unwrap().parent().is_some()));
        root
    });
    row(
        "Large KIWAD, after looking up each entry and its folder",
        used,
        "directory + 48 bytes an entry",
        (directory + 48 * LARGE) as f64,
    );

    for format in [Format::QuarkText, Format::QuarkBinary] {
        let path = maps::loaded_whole(format);
        let json = std::fs::read(maps::as_json(&path)).unwrap();
        let serde = held_by(|| serde_json::from_slice::<serde_json::Value>(&json).unwrap());
        let ours =
            held_by(|| Some(archives::open(&path).root()).inspect(|root| root.load_all().unwrap()));
        row(
            &format!("A fully loaded {format} map"),
            ours,
            "half of `serde_json::Value`",
            serde / 2.0,
        );
    }
}
