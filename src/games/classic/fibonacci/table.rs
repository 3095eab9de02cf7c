//! The Grundy values of Fibonacci Nim, for which no formula is known.

use crate::theory::{Budget, Result};

const NEVER: u64 = u64::MAX;

/// A higher limit only adds moves, so the value of a pile rises with it, in a few steps.
#[derive(Default)]
pub(super) struct ValueSteps {
    /// For each pile, the least limit at which its value exceeds 0, 1, 2 and so on.
    steps: Vec<Box<[u64]>>,
    /// For each pile, the value that a move from the newest pile to it leaves, and the limit at which that next rises.
    reached: Vec<(usize, u64)>,
    /// One more than any value so far.
    values: usize,
    bytes: u64,
}

impl ValueSteps {
    /// How many piles are known, from 0 up.
    pub(super) fn piles(&self) -> u64 {
        self.steps.len() as u64
    }

    pub(super) fn value(&mut self, pile: u64, limit: u64, budget: &Budget) -> Result<u64> {
        if pile >= self.piles() {
            let hint = "the formula gives only the outcome of one pile; sums and tables need computed values";
            self.extend(pile, budget).map_err(|error| error.with_hint(hint))?;
        }
        Ok(self.steps[pile as usize].partition_point(|&step| step <= limit) as u64)
    }

    fn extend(&mut self, to: u64, budget: &Budget) -> Result<()> {
        let mut meter = budget.meter();
        while self.piles() <= to {
            budget.fit(self.bytes.saturating_add(to.saturating_mul(64)), "the table of Fibonacci Nim values")?;
            let known = self.piles();
            meter.spend(known).map_err(|error| error.after(format_args!("the piles below {known} were computed")))?;
            if known.is_multiple_of(1024) {
                budget.report("piles", known, Some(to));
            }
            let mut least_takes = vec![NEVER; self.values + 1];
            let takes = (1..=known).rev();
            for ((steps, (value, next_step)), take) in self.steps.iter().zip(&mut self.reached).zip(takes) {
                while *next_step <= 2 * take {
                    *value += 1;
                    *next_step = steps.get(*value).copied().unwrap_or(NEVER);
                }
                least_takes[*value] = take;
            }
            let steps = least_takes.iter().take_while(|&&take| take != NEVER).scan(0, |limit, &take| {
                *limit = take.max(*limit);
                Some(*limit)
            });
            let steps: Box<[u64]> = steps.collect();
            self.values = self.values.max(steps.len() + 1);
            self.bytes += size_of_val(&*steps) as u64;
            self.reached.push((0, steps.first().copied().unwrap_or(NEVER)));
            self.steps.push(steps);
        }
        Ok(())
    }
}
