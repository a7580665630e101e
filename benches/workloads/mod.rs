//! The benchmarks' inputs, made from a seed and kept in the build directory between runs.

pub mod archives;
pub mod maps;
pub mod objects;

use std::path::{Path, PathBuf};

use fastrand::Rng;

fn seed() -> u64 {
    std::env::var("QKCORE_BENCH_SEED")
        .map_or(1, |seed| seed.parse().expect("QKCORE_BENCH_SEED is a number"))
}

pub fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("workloads-{}", seed()));
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The file or folder called `name`, which `make` makes if it is not there yet.
fn cached(name: &str, make: impl FnOnce(&Path, &mut Rng)) -> PathBuf {
    let (path, partial) = (folder().join(name), folder().join(format!("partial-{name}")));
    if !path.exists() {
        eprintln!("making {name}");
        make(&partial, &mut Rng::with_seed(seed()));
        std::fs::rename(partial, &path).unwrap();
    }
    path
}

fn word(random: &mut Rng) -> String {
    const SYLLABLES: [&str; 16] = [
        "ka", "ro", "mi", "zan", "tor", "el", "wiz", "ha", "dra", "gon", "fi", "re", "ice", "sto",
        "rm", "my",
    ];
    (0..random.usize(2..5)).map(|_| SYLLABLES[random.usize(..16)]).collect()
}
