//! The measure of a search. It is the same on every machine and under any load, so the results are too: the time that
//! is allowed only says how much work is planned, and the clock only stops a search that overruns it.

use std::time::Duration;

use crate::theory::Budget;

/// A number of looks at the budget. Every long computation takes one after so many of its own steps.
pub(super) type Work = u64;

/// The time of a search whose solver has no limit.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// About twice what a unit of work takes, so that a slower machine finishes the plan too.
const UNIT: Duration = Duration::from_micros(if cfg!(debug_assertions) { 2000 } else { 400 });

/// The work that is planned for a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance(Duration);

impl Allowance {
    /// The allowance for the time of `budget`, and that budget with its clock started.
    pub(super) fn begin(budget: &Budget) -> (Self, Budget) {
        let time = budget.time().unwrap_or(USUAL_TIME);
        // A day is as good as for ever, and leaves room for arithmetic.
        (Self(time.min(Duration::from_secs(86_400))), budget.clone().with_time(time))
    }

    pub(super) fn time(self, percent: f64) -> Duration {
        self.0.mul_f64(percent / 100.0)
    }

    pub(super) fn share(self, percent: f64) -> Work {
        self.time(percent).div_duration_f64(UNIT) as Work
    }

    /// How many times the usual work the far positions get.
    pub(super) fn far_share(self) -> f64 {
        self.0.div_duration_f64(USUAL_TIME).clamp(0.1, 8.0)
    }
}

/// Runs `step` within `most` work, and gives the work that it took.
pub(super) fn within<T>(budget: &Budget, most: Work, step: impl FnOnce(&Budget) -> T) -> (T, Work) {
    // Threads that share a search would make its work a matter of chance.
    let budget = budget.clone().with_checks(most).with_threads(1);
    (step(&budget), most - budget.checks_left())
}
