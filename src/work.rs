//! Long work: progress, cancelling, and threads that end with the call.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::error::{Result, fail};

/// Told `(done, total)` on the calling thread as work goes on. `Break` cancels the work.
///
/// Work with several stages counts each from zero.
pub type ProgressFn<'a> = &'a dyn Fn(u64, u64) -> ControlFlow<()>;

/// How long work runs. The default uses all cores and reports nothing.
#[derive(Clone, Copy, Default)]
pub struct Work<'a> {
    /// The most threads to use, the caller's included; 0 for one per core.
    pub threads: usize,
    /// The progress callback.
    pub progress: Option<ProgressFn<'a>>,
}

impl Work<'_> {
    pub(crate) fn report(&self, done: u64, total: u64) -> Result<()> {
        if self.progress.is_some_and(|progress| progress(done, total).is_break()) {
            fail!(Cancelled, "cancelled");
        }
        Ok(())
    }

    /// Runs `job` on each item and returns the results in order, or the earliest item's error.
    /// Each thread has its own `S`.
    pub(crate) fn map<T: Sync, S, R: Send>(
        &self,
        items: &[T],
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let threads = match (self.threads, items.len()) {
            (_, 0 | 1) => 1,
            (0, len) => std::thread::available_parallelism().map_or(1, usize::from).min(len),
            (threads, len) => threads.min(len),
        };
        // Neighbours tend to share a folder, and threads that write to one folder wait for each other.
        let batch = (items.len() / (threads * 16)).clamp(1, 256);
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let run = |report: &dyn Fn(usize) -> Result<()>| {
            let (mut state, mut batches) = (scratch(), Vec::new());
            while !stop.load(Relaxed) {
                let start = next.fetch_add(batch, Relaxed);
                let Some(rest) = items.get(start..).filter(|rest| !rest.is_empty()) else { break };
                let results: Result<Vec<R>> = report(start).and_then(|()| {
                    rest.iter().take(batch).map(|item| job(&mut state, item)).collect()
                });
                stop.fetch_or(results.is_err(), Relaxed);
                batches.push((start, results));
            }
            batches
        };
        let mut batches = std::thread::scope(|scope| {
            // A thread that cannot start leaves its share to the others.
            let spawn =
                |_| std::thread::Builder::new().spawn_scoped(scope, || run(&|_| Ok(()))).ok();
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut batches = run(&|done| self.report(done as u64, items.len() as u64));
            for helper in helpers {
                batches
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            batches
        });
        batches.sort_unstable_by_key(|(start, _)| *start);
        let mut results = Vec::with_capacity(items.len());
        for (_, batch) in batches {
            results.extend(batch?);
        }
        Ok(results)
    }
}
