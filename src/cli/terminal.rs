//! Standard output, messages and the progress bar.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use once_cell::unsync::OnceCell;
use qkcore::{Error, Printable};

pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(64 << 10, io::stdout().lock()))
    }

    /// Prints a value and a line end: exactly for a script, harmlessly for a terminal.
    pub fn value(&mut self, text: &[u8]) -> io::Result<()> {
        if io::stdout().is_terminal() {
            text.split(|byte| b"\r\n".contains(byte))
                .try_for_each(|line| writeln!(self, "{}", Printable(line)))
        } else {
            self.write_all(&[text, b"\n"].concat())
        }
    }
}

/// A reader that has seen enough, such as `head`, wants no message about it.
fn quiet_if_closed<T>(result: io::Result<T>) -> io::Result<T> {
    result.inspect_err(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            std::process::exit(1);
        }
    })
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        quiet_if_closed(self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        quiet_if_closed(self.0.flush())
    }
}

pub fn complain(error: &Error) {
    let _ = writeln!(io::stderr(), "qkc: {error}");
}

pub fn warn(warning: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "qkc: warning: {warning}");
}

/// Shows a bar once work has taken a moment, and turns Ctrl-C into a cancel that cleans up.
pub struct Progress {
    started: Instant,
    bar: OnceCell<ProgressBar>,
    interrupted: OnceCell<Arc<AtomicBool>>,
}

impl Progress {
    pub fn new() -> Self {
        Self { started: Instant::now(), bar: OnceCell::new(), interrupted: OnceCell::new() }
    }

    pub fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        let interrupted = self.interrupted.get_or_init(|| {
            let flag = Arc::<AtomicBool>::default();
            let seen = flag.clone();
            // Without a handler, Ctrl-C still ends the process. A second one does so here too.
            let _ = ctrlc::set_handler(move || {
                _ = seen.swap(true, Relaxed).then(|| std::process::exit(1))
            });
            flag
        });
        if self.started.elapsed() > Duration::from_millis(200) {
            let style = || {
                ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta:>4}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = self.bar.get_or_init(|| ProgressBar::new(total).with_style(style()));
            bar.set_length(total);
            bar.set_position(done);
        }
        if interrupted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Takes the bar away, before results are printed.
    pub fn clear(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}
