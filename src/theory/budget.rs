//! Limits on a computation, and its line back to whoever waits for it.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::clock::{self, Clock};
use super::{Error, ErrorKind, Result};

const MEGABYTE: u64 = 1 << 20;

type Observer = dyn Fn(Progress<'_>) + Send + Sync;

/// The time, memory and threads that a computation may use.
///
/// The default is no time limit, 2,048 MB and every core.
///
/// ```
/// use std::time::Duration;
///
/// let budget = grundy::Budget::default().with_time(Duration::from_secs(5)).with_megabytes(256).with_threads(1);
/// assert!(budget.check().is_ok());
/// ```
#[derive(Clone)]
pub struct Budget {
    time: Option<Duration>,
    clock: Clock,
    started: Duration,
    bytes: u64,
    threads: Option<usize>,
    cancellation: Cancellation,
    checks: Option<Arc<AtomicU64>>,
    observer: Option<Arc<Observer>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: None,
            clock: clock::system,
            started: Duration::ZERO,
            bytes: 2048 * MEGABYTE,
            threads: None,
            cancellation: Cancellation::default(),
            checks: None,
            observer: None,
        }
    }
}

impl Budget {
    /// The most threads that a computation starts, whatever was asked for.
    const MOST_THREADS: usize = 256;

    /// Allows this much time, from now.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), started: self.now(), ..self }
    }

    /// Reads the time from `clock`, which gives the time since any fixed moment, in place of the system's. That is for a
    /// host such as a browser, where the library has no clock of its own.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let stopped = grundy::Budget::default().with_clock(|| Duration::ZERO).with_time(Duration::from_nanos(1));
    /// assert!(stopped.check().is_ok());
    /// ```
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock, started: clock(), ..self }
    }

    /// A reading of its clock, which is the only one that a computation may use.
    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    /// The time since an earlier reading.
    pub(crate) fn since(&self, reading: Duration) -> Duration {
        self.now().saturating_sub(reading)
    }

    /// Allows this many megabytes of 2^20 bytes.
    #[must_use]
    pub fn with_megabytes(self, megabytes: u64) -> Self {
        self.with_bytes(megabytes.saturating_mul(MEGABYTE))
    }

    pub(crate) fn with_bytes(self, bytes: u64) -> Self {
        Self { bytes, ..self }
    }

    /// Runs out of time after this many calls of [`check`](Self::check), by all its clones together. Unlike the clock,
    /// that measure of work is the same in every run.
    pub(crate) fn with_checks(self, checks: u64) -> Self {
        Self { checks: Some(Arc::new(AtomicU64::new(checks))), ..self }
    }

    pub(crate) fn checks_left(&self) -> u64 {
        self.checks.as_ref().map_or(u64::MAX, |checks| checks.load(Ordering::Relaxed))
    }

    /// Allows this many threads, from 1 to 256.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, Self::MOST_THREADS)), ..self }
    }

    /// Ends the computation with [`ErrorKind::Interrupted`] once `cancellation` is set.
    #[must_use]
    pub fn with_cancellation(self, cancellation: Cancellation) -> Self {
        Self { cancellation, ..self }
    }

    /// Calls `observer` now and then during long computations.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Gives back the whole of the time, for the next question.
    pub fn restart(&mut self) {
        if self.time.is_some() {
            self.started = self.now();
        }
    }

    /// Fails if the time is up or the computation was cancelled. It reads the clock, so call it about once a
    /// millisecond.
    pub fn check(&self) -> Result<()> {
        if self.cancellation.is_cancelled() {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        if let Some(checks) = &self.checks
            && checks.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
        {
            return Err(Error::new(ErrorKind::Time, "no answer within the work that was allowed"));
        }
        match self.time {
            Some(time) if self.since(self.started) >= time => {
                let seconds = time.as_micros().div_ceil(1000) as f64 / 1000.0;
                Err(Error::new(ErrorKind::Time, format!("no answer within {seconds} s")))
            }
            _ => Ok(()),
        }
    }

    /// Fails unless `bytes`, the whole size of `what`, fit the memory budget.
    pub(crate) fn fit(&self, bytes: u64, what: impl Display) -> Result<()> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let message = format!("{what} would outgrow the memory budget of {} MB", self.bytes / MEGABYTE);
        Err(Error::new(ErrorKind::Memory, message))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn time(&self) -> Option<Duration> {
        self.time
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.since(self.started)))
    }

    /// The same budget for a step that may take `time` of what is left.
    pub(crate) fn slice(&self, time: Duration) -> Self {
        self.clone().with_time(self.time_left().map_or(time, |left| left.min(time)))
    }

    /// How many threads may run.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(Self::MOST_THREADS);
        self.threads.unwrap_or_else(cores)
    }

    /// Runs `work` once on each thread that may run, the caller's among them, and gives the results. The system may
    /// refuse a thread, so `work` should take its jobs from a queue until that is empty.
    pub fn on_each_thread<T: Send>(&self, work: impl Fn() -> T + Sync) -> Vec<T> {
        super::threads::on_each(self.threads(), work)
    }

    /// Tells the observer that `done` of `total` `units` (a plural, such as "heaps") are finished.
    pub(crate) fn report(&self, units: &str, done: u64, total: Option<u64>) {
        if let Some(observer) = &self.observer {
            observer(Progress { units, done, total });
        }
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, work: 0 }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Budget")
            .field("time", &self.time)
            .field("bytes", &self.bytes)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// Checks a budget from a hot loop, reading the clock only now and then.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    work: u64,
}

impl Meter<'_> {
    const WORK_BETWEEN_CHECKS: u64 = 1 << 16;

    /// Counts `work` steps of a few nanoseconds each.
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work < Self::WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.budget.check()
    }
}

/// A flag that stops computations from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Stops every computation whose budget holds this flag.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a computation has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    units: &'a str,
    done: u64,
    total: Option<u64>,
}

impl Progress<'_> {
    /// What is counted, such as "heaps" or "positions".
    pub fn units(&self) -> &str {
        self.units
    }

    /// How many are finished.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many there are, if that is known.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}
