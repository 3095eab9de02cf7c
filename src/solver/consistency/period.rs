//! Tests a period that the values only suggest.

use super::{Claim, Coverage, Examiner, Solved};
use crate::theory::{Budget, Period, Result};

/// A period is quick to apply, and many games may be asked for theirs at once.
const SHARE: f64 = 0.4;

impl Examiner {
    /// Whether `period` withstands the test beyond the piles in `solved`. `value` gives the values up to the end of
    /// its first lap.
    pub(crate) fn supports(
        &mut self,
        period: &Period,
        value: &dyn Fn(u64) -> Option<u64>,
        solved: std::ops::Range<u64>,
        budget: &Budget,
    ) -> Result<bool> {
        let answers = &mut |numbers: &[i64], steps: &mut u64| {
            *steps += 2;
            let (place, laps) = period.reduce(u64::try_from(*numbers.first()?).ok()?);
            laps.checked_mul(period.saltus)?.checked_add(value(place)?)?.try_into().ok()
        };
        // Exceptions that thin out tend to come back at a multiple of the last one.
        let last = period.preperiod as i64 - 1;
        let multiples = (2..=16).chain([25, 27, 32, 64, 100]).map(|factor| last.saturating_mul(factor));
        let suspects = multiples.flat_map(|size| (-4..=4).map(move |offset| size.saturating_add(offset)));
        let solved = Solved { suspects: suspects.filter(|&size| size > 0).collect(), ..Solved::piles(solved) };
        let (mut claim, mut coverage) = (Claim { is_value: true, has_draws: false, answers }, Coverage::default());
        Ok(self.examine(&mut claim, &solved, SHARE, &mut coverage, budget)?.is_none() && coverage.doubt().is_none())
    }
}
