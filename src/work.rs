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
        let (next, done, stop) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
        // Batches are long, since neighbours share a folder and threads that write to one folder wait
        // for each other. They get shorter towards the end, so that all threads finish together.
        let batch_end =
            |start: usize| start + ((items.len() - start) / (threads * 8)).clamp(1, 2048);
        let take = || {
            next.fetch_update(Relaxed, Relaxed, |start| {
                (start < items.len()).then(|| batch_end(start))
            })
        };
        let cancelled = AtomicBool::new(false);
        let run = |report: &dyn Fn(usize) -> Result<()>| {
            let (mut state, mut batches) = (scratch(), Vec::new());
            while !stop.load(Relaxed)
                && let Ok(start) = take()
            {
                let mut results = Vec::with_capacity(batch_end(start) - start);
                let mut steps = items[start..batch_end(start)]
                    .chunks(64)
                    .take_while(|_| !cancelled.load(Relaxed));
                let ended = steps.try_for_each(|step| {
                    report(done.fetch_add(step.len(), Relaxed))
                        .inspect_err(|_| cancelled.store(true, Relaxed))?;
                    step.iter().try_for_each(|item| {
                        job(&mut state, item).map(|result| results.push(result))
                    })
                });
                stop.fetch_or(ended.is_err(), Relaxed);
                batches.push((start, ended.map(|()| results)));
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
