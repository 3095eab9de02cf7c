//! Threads that lend a hand for a fraction of a millisecond at a time.
//!
//! The leader never waits for a helper to wake, only for one to finish what it has taken on. So on a busy machine they
//! are together about as fast as the leader alone.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{RwLock, RwLockWriteGuard, TryLockError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crate::theory::threads::with_helpers;

/// How long a thread keeps looking before it sleeps.
const PATIENCE: Duration = Duration::from_micros(300);
const DISMISSED: u64 = u64::MAX;

pub(super) struct Helpers<'a, T> {
    shared: &'a RwLock<T>,
    help: &'a (dyn Fn(&T) + Sync),
    round: &'a AtomicU64,
    threads: Vec<Thread>,
}

impl<'a, T: Send + Sync> Helpers<'a, T> {
    /// Runs `lead` with up to `helpers` more threads. They call `help`, which must do what is left to do, if anything.
    pub(super) fn work<R>(
        shared: &RwLock<T>,
        helpers: usize,
        help: &(dyn Fn(&T) + Sync),
        lead: impl FnOnce(&Helpers<'_, T>) -> R,
    ) -> R {
        let round = AtomicU64::new(0);
        let serve = || {
            let mut done = 0;
            while done != DISMISSED {
                done = eventually(|| Some(round.load(Ordering::Acquire)).filter(|&now| now != done), thread::park);
                if let Ok(state) = shared.try_read() {
                    help(&state);
                }
            }
        };
        with_helpers(helpers, serve, |threads| lead(&Helpers { shared, help, round: &round, threads })).0
    }

    /// Waits until no helper is at work, and keeps them out.
    pub(super) fn pause(&self) -> RwLockWriteGuard<'a, T> {
        let attempt = || match self.shared.try_write() {
            Err(TryLockError::WouldBlock) => None,
            locked => Some(locked.expect("no thread panicked")),
        };
        eventually(attempt, || drop(self.shared.write()))
    }

    /// Has everyone who is free call `help`, this thread among them, and then pauses again.
    pub(super) fn share(&self, state: RwLockWriteGuard<'a, T>) -> RwLockWriteGuard<'a, T> {
        let state = RwLockWriteGuard::downgrade(state);
        self.round.fetch_add(1, Ordering::Release);
        self.threads.iter().for_each(Thread::unpark);
        (self.help)(&state);
        drop(state);
        self.pause()
    }
}

impl<T> Drop for Helpers<'_, T> {
    fn drop(&mut self) {
        self.round.store(DISMISSED, Ordering::Release);
        self.threads.iter().for_each(Thread::unpark);
    }
}

/// Makes attempts until one succeeds: eagerly at first, and then with a `sleep` between them.
fn eventually<R>(mut attempt: impl FnMut() -> Option<R>, sleep: impl Fn()) -> R {
    let mut started = None;
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        if started.get_or_insert_with(Instant::now).elapsed() < PATIENCE { thread::yield_now() } else { sleep() }
    }
}
