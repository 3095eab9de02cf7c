//! Shares a list of jobs among threads.

use std::sync::{Mutex, PoisonError};

/// `work` applied to each of `jobs`, in their order, on up to `threads` threads.
pub(super) fn map<Job: Send, Output: Send>(
    jobs: impl IntoIterator<Item = Job>,
    threads: usize,
    work: impl Fn(Job) -> Output + Sync,
) -> Vec<Output> {
    let jobs: Vec<Job> = jobs.into_iter().collect();
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect::<Vec<_>>();
    let mut done = std::thread::scope(|scope| {
        // Rules recurse on the stack of the thread, so it is as large as that of the main one. A thread that cannot
        // start leaves its share to the others.
        let start = |_| std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, drain).ok();
        let started: Vec<_> = (0..helpers).filter_map(start).collect();
        let mut done = drain();
        for thread in started {
            done.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|pair| pair.0);
    done.into_iter().map(|pair| pair.1).collect()
}
