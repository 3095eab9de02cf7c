//! The one way in which work is spread over threads. With one thread to use, none is started.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Thread};

/// As large as the stack of a main thread, so that work which fits there fits anywhere.
const STACK: usize = 8 << 20;

/// Runs `lead` on this thread, while up to `helpers` others run `help`. The system may refuse a thread, so `lead` must
/// be able to finish alone. It is told which were started.
pub(crate) fn with_helpers<Own, Help: Send>(
    helpers: usize,
    help: impl Fn() -> Help + Sync,
    lead: impl FnOnce(Vec<Thread>) -> Own,
) -> (Own, Vec<Help>) {
    if helpers == 0 {
        return (lead(Vec::new()), Vec::new());
    }
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &help).ok();
        let started: Vec<_> = (0..helpers).map_while(start).collect();
        let own = lead(started.iter().map(|helper| helper.thread().clone()).collect());
        (own, started.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

/// Runs `work` once on each of up to `threads` threads. This one is among them, and its result comes last.
pub(crate) fn on_each<Output: Send>(threads: usize, work: impl Fn() -> Output + Sync) -> Vec<Output> {
    let (own, mut results) = with_helpers(threads.saturating_sub(1), &work, |_| work());
    results.push(own);
    results
}

/// `work` applied to each of `jobs`, in their order, on up to `threads` threads.
pub(crate) fn map<Job: Send, Output: Send>(
    jobs: impl IntoIterator<Item = Job>,
    threads: usize,
    work: impl Fn(Job) -> Output + Sync,
) -> Vec<Output> {
    let jobs: Vec<Job> = jobs.into_iter().collect();
    let threads = threads.min(jobs.len());
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect::<Vec<_>>();
    let mut done: Vec<_> = on_each(threads, drain).into_iter().flatten().collect();
    done.sort_by_key(|pair| pair.0);
    done.into_iter().map(|pair| pair.1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_jobs() {
        assert_eq!(map(0..200, 4, |job| job * job), Vec::from_iter((0..200).map(|job| job * job)));
    }

    #[test]
    fn one_thread_is_the_callers() {
        assert_eq!(map(0..3, 1, |_| thread::current().id()), [thread::current().id(); 3]);
    }
}
