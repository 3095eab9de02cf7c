//! Runs computations within limits.
//!
//! Nobody can tell beforehand whether a rule is quick, so every job starts in a quick place. One that lingers moves
//! to a slow place, or is cancelled if none is free. Slow jobs therefore never keep a quick one waiting.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use grundy::{Budget, Cancellation, Error, ErrorKind, Result, Settings};
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::refusal::Refusal;

const QUICK_JOBS: usize = 4;
/// How long a job may stay in a quick place.
const QUICK_TIME: Duration = Duration::from_millis(250);
/// How long a job may wait for one.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// The most requests that are being read, waiting or running.
const MOST_REQUESTS: usize = 128;
/// A job gets this long beyond its time to say for itself how far it got.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    pub(super) megabytes: u64,
    pub(super) threads: usize,
    pub(super) slow_jobs: usize,
}

#[derive(Clone)]
pub(super) struct Jobs {
    limits: Limits,
    requests: Arc<Semaphore>,
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
}

#[derive(Serialize)]
pub(super) struct StatusReport {
    version: &'static str,
    quick_jobs: usize,
    slow_jobs: usize,
    seconds: f64,
    megabytes: u64,
}

/// The server drops the future of a request whose client has gone, and this with it.
struct CancelOnDrop(Cancellation);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Jobs {
    pub(super) fn new(limits: Limits) -> Self {
        let places = |count| Arc::new(Semaphore::new(count));
        Self { limits, requests: places(MOST_REQUESTS), quick: places(QUICK_JOBS), slow: places(limits.slow_jobs) }
    }

    pub(super) fn status(&self) -> StatusReport {
        StatusReport {
            version: env!("CARGO_PKG_VERSION"),
            quick_jobs: QUICK_JOBS - self.quick.available_permits(),
            slow_jobs: self.limits.slow_jobs - self.slow.available_permits(),
            seconds: self.limits.time.as_secs_f64(),
            megabytes: self.limits.megabytes,
        }
    }

    /// Leave to read one body and hold it until it is answered.
    pub(super) fn admit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.requests.clone().try_acquire_owned().map_err(|_| Refusal::busy())
    }

    /// Runs `work` on a thread of its own, and cancels it if this future is dropped.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Settings) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Ok(Ok(quick)) = timeout(LONGEST_WAIT, self.quick.clone().acquire_owned()).await else {
            return Err(Refusal::busy());
        };
        let Limits { time, megabytes, threads, .. } = self.limits;
        let cancel = CancelOnDrop(Cancellation::default());
        let budget = Budget::default().with_time(time).with_megabytes(megabytes).with_threads(threads);
        let budget = budget.with_cancellation(cancel.0.clone());

        // The thread shares the place, so a cancelled job counts until it has really ended.
        let place = Arc::new(Mutex::new(quick));
        let held = place.clone();
        let mut job = tokio::task::spawn_blocking(move || {
            let _held = held;
            work(&Settings::default().without_files().with_budget(budget))
        });
        if let Some(result) = finish(&mut job, QUICK_TIME).await {
            return result;
        }
        let slow = self.slow.clone().try_acquire_owned().map_err(|_| Refusal::busy())?;
        *place.lock().unwrap_or_else(PoisonError::into_inner) = slow;

        // A solver's clock starts again for each question, and a job may ask many.
        let result = finish(&mut job, time.saturating_sub(QUICK_TIME).saturating_add(GRACE)).await;
        let late = || Error::new(ErrorKind::Time, format!("no answer within {} s", time.as_secs_f64()));
        result.unwrap_or_else(|| Err(late().into()))
    }
}

/// The result of `job`, if it ends within `time`.
async fn finish<T>(job: &mut JoinHandle<Result<T>>, time: Duration) -> Option<Result<T, Refusal>> {
    let ended = timeout(time, job).await.ok()?;
    Some(ended.map_or_else(|_| Err(Refusal::internal()), |result| Ok(result?)))
}
