//! Times a job in this process, in a driver program or as a command.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::workloads;

const QKC: &str = env!("CARGO_BIN_EXE_qkc");

pub type Arguments<'a> = &'a [&'a dyn AsRef<OsStr>];

/// A time is the best of `runs`, which other work has disturbed least. Each does the job `batch` times.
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

pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

impl Runs {
    /// In nanoseconds. `reset` runs before each run, and is not timed.
    pub fn after<T>(self, mut reset: impl FnMut(), mut job: impl FnMut() -> T) -> f64 {
        let run = |_| {
            reset();
            let start = Instant::now();
            (0..self.batch).for_each(|_| drop(std::hint::black_box(job())));
            start.elapsed().as_nanos() as f64 / self.batch as f64
        };
        (0..self.runs).map(run).fold(f64::INFINITY, f64::min)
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

    /// `qkc diff`, which exits with 1 for files that differ.
    pub fn differing(self, old: &Path, new: &Path) -> Option<f64> {
        Some(self.rust(|| expect_status(1, QKC, &[&"diff", &old, &new])))
    }
}

fn expect_status(status: i32, program: impl AsRef<OsStr>, arguments: Arguments) {
    let mut command = Command::new(program);
    let ended = command.args(arguments).stdout(Stdio::null()).output().unwrap();
    assert_eq!(ended.status.code(), Some(status), "{command:?}: {ended:?}");
}

pub fn command(program: impl AsRef<OsStr>, arguments: Arguments) {
    expect_status(0, program, arguments);
}

pub fn qkc(arguments: Arguments) {
    command(QKC, arguments);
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
