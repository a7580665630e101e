//! Times a job in this process, in a driver program or as a command, and prints the table.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::workloads;

pub type Arguments<'a> = &'a [&'a dyn AsRef<OsStr>];

/// A time is the median of `runs`, each of which does the job `batch` times.
#[derive(Clone, Copy)]
pub struct Runs {
    pub runs: usize,
    pub batch: usize,
}

pub const fn runs(runs: usize) -> Runs {
    Runs { runs, batch: 1 }
}

fn succeed(command: &mut Command) -> Option<String> {
    let output =
        command.stderr(Stdio::inherit()).output().ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

impl Runs {
    /// In nanoseconds. `reset` runs before each run, and is not timed.
    pub fn after<T>(self, mut reset: impl FnMut(), mut job: impl FnMut() -> T) -> f64 {
        let mut run = |_| {
            reset();
            let start = Instant::now();
            (0..self.batch).for_each(|_| drop(std::hint::black_box(job())));
            start.elapsed().as_nanos() as f64 / self.batch as f64
        };
        let mut times: Vec<_> = (0..self.runs).map(&mut run).collect();
        times.sort_by(f64::total_cmp);
        times[self.runs / 2]
    }

    pub fn rust<T>(self, job: impl FnMut() -> T) -> f64 {
        self.after(|| (), job)
    }

    /// The time, and the peak memory in KiB; `None` if the driver cannot run here.
    fn driver(self, mut command: Command, job: &str, arguments: Arguments) -> Option<(f64, u64)> {
        let output = succeed(
            command.args([job, &self.runs.to_string(), &self.batch.to_string()]).args(arguments),
        )?;
        let (time, peak) = output.trim().split_once(' ')?;
        Some((time.parse().ok()?, peak.parse().ok()?))
    }

    fn c_driver(
        self,
        name: &str,
        libraries: &[&str],
        job: &str,
        arguments: Arguments,
    ) -> Option<(f64, u64)> {
        let (program, ours) =
            (workloads::folder().join(name), std::env::current_exe().ok()?.parent()?.to_owned());
        let mut compiler = Command::new("cc");
        compiler
            .args(["-O2", "-Wall", "-Werror", "-I"])
            .arg(source("include"))
            .arg(source(&format!("benches/drivers/{name}.c")));
        succeed(compiler.arg("-o").arg(&program).arg("-L").arg(&ours).args(libraries))?;
        let mut driver = Command::new(program);
        driver.env("LD_LIBRARY_PATH", ours);
        self.driver(driver, job, arguments)
    }

    pub fn c_with_peak(self, job: &str, arguments: Arguments) -> (f64, u64) {
        self.c_driver("ours", &["-lqkcore"], job, arguments).expect("our own driver runs")
    }

    pub fn c(self, job: &str, arguments: Arguments) -> Option<f64> {
        Some(self.c_with_peak(job, arguments).0)
    }

    pub fn c_peer(self, job: &str, arguments: Arguments) -> Option<f64> {
        self.c_driver("peers", &["-lphysfs", "-lzip"], job, arguments).map(|result| result.0)
    }

    pub fn katsuba(self, job: &str, arguments: Arguments) -> Option<f64> {
        let mut python = Command::new("python3");
        python.arg(source("benches/drivers/katsuba_peer.py"));
        self.driver(python, job, arguments).map(|result| result.0)
    }

    pub fn qkc(self, arguments: Arguments) -> Option<f64> {
        Some(self.rust(|| qkc(arguments)))
    }
}

pub fn command(program: impl AsRef<OsStr>, arguments: Arguments) {
    let mut command = Command::new(program);
    assert!(
        command.args(arguments).stdout(Stdio::null()).status().unwrap().success(),
        "{command:?}"
    );
}

pub fn qkc(arguments: Arguments) {
    command(env!("CARGO_BIN_EXE_qkc"), arguments);
}

/// One job through each of our interfaces.
#[derive(Clone, Copy)]
pub struct Ours {
    pub rust: f64,
    pub c: Option<f64>,
    pub qkc: Option<f64>,
}

impl Ours {
    pub fn new(rust: f64, c: Option<f64>, qkc: Option<f64>) -> Self {
        Self { rust, c, qkc }
    }

    pub fn each_of(self, count: usize) -> Self {
        let each = |time| time / count as f64;
        Self::new(each(self.rust), self.c.map(each), self.qkc.map(each))
    }
}

fn spelled(nanoseconds: Option<f64>) -> String {
    let Some(time) = nanoseconds else { return String::new() };
    let (scale, unit) = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
        .into_iter()
        .find(|unit| time >= unit.0)
        .unwrap_or((1.0, "ns"));
    format!("{:.*} {unit}", 2usize.saturating_sub((time / scale).log10() as usize), time / scale)
}

pub fn heading() {
    println!(
        "| Work | Rust | C | `qkc` | Peer | Peer / Rust | Target |\n|---|--:|--:|--:|---|--:|---|"
    );
}

/// Prints a row for each peer: its name, its time if it could be run, and the ratio to reach.
pub fn row(work: &str, ours: Ours, peers: &[(&str, Option<f64>, Option<f64>)]) {
    let mut left = format!(
        "| {work} | {} | {} | {} |",
        spelled(Some(ours.rust)),
        spelled(ours.c),
        spelled(ours.qkc)
    );
    for &(peer, time, target) in peers {
        let ratio = time.map(|time| time / ours.rust);
        let verdict = target.zip(ratio).map(|(target, ratio)| {
            format!("{target}× {}", if ratio >= target { "met" } else { "**missed**" })
        });
        let (ratio, time) =
            (ratio.map_or("not run".into(), |ratio| format!("{ratio:.2}×")), spelled(time));
        println!(
            "{} {peer} {time} | {ratio} | {} |",
            std::mem::replace(&mut left, "| | | | |".into()),
            verdict.unwrap_or_default()
        );
    }
}

/// How long two threads take for as many jobs as one does in `Runs::rust`.
pub fn on_two_threads<S>(
    runs: Runs,
    prepare: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, usize) + Sync,
) -> f64 {
    let half = |thread: usize| {
        let mut state = prepare();
        (thread..runs.batch).step_by(2).for_each(|index| job(&mut state, index));
    };
    let both = || std::thread::scope(|scope| (scope.spawn(|| half(0)).thread().id(), half(1)));
    Runs { batch: 1, ..runs }.rust(both) / runs.batch as f64
}
