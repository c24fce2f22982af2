//! A pool of threads that runs jobs, and reports their results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

use super::job::Job;
use crate::cli::console::ProgressDisplay;

const MAX_THREADS: usize = 256;

/// Runs `work` on the jobs, one per core at a time, and passes the results to `finished` in the jobs' order.
/// Returns the first error from `finished`, but runs every job, so that a closed stdout does not stop the batch.
pub fn run<T: Send>(
    jobs: Vec<Job>,
    threads: Option<NonZeroUsize>,
    progress: &ProgressDisplay,
    work: impl Fn(&Job) -> T + Sync,
    mut finished: impl FnMut(Job, T) -> Result<()>,
) -> Result<()> {
    let cores =
        threads.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let count = jobs.len();
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let take = || queue.lock().ok()?.next();
    let (results, arrivals) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..cores.get().min(count).min(MAX_THREADS) {
            let (results, work) = (results.clone(), &work);
            scope.spawn(move || {
                while let Some((index, mut job)) = take() {
                    // The last jobs may use every core, so that no core idles while one long job ends.
                    let share =
                        if count - index <= cores.get() { cores } else { NonZeroUsize::MIN };
                    job.request.settings.file_mut().threads.get_or_insert(share);
                    let result = work(&job);
                    _ = results.send((index, job, result));
                }
            });
        }
        drop(results);

        let mut early = BTreeMap::new();
        let mut next = 0;
        let mut outcome = Ok(());
        for (index, job, result) in arrivals {
            early.insert(index, (job, result));
            while let Some((job, result)) = early.remove(&next) {
                outcome = outcome.and(progress.suspend(|| finished(job, result)));
                next += 1;
                progress.set(next as u64, count as u64);
            }
        }
        outcome
    })
}
