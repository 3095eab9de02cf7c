//! How hard the families try, and how one of them asks all for a part of its formula.

use super::cases;
use crate::discover::data::Data;
use crate::discover::formula::Expr;
use crate::theory::{Budget, Result};

/// How much work each family may do. It is counted in candidates, so the result does not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    Glance,
    Usual,
    Thorough,
}

impl Effort {
    pub(super) fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[self as usize]
    }

    pub(super) fn cases(self) -> cases::Limits {
        self.pick([
            cases::Limits { expressions: 6_000, conditions: 4_000, beam: &[2, 1], attempts: 2 },
            cases::Limits { expressions: 90_000, conditions: 16_000, beam: &[4, 2, 1], attempts: 3 },
            cases::Limits { expressions: 400_000, conditions: 50_000, beam: &[6, 2, 1], attempts: 4 },
        ])
    }
}

/// The search by every family, handed to those that reduce their data to a smaller problem.
#[derive(Clone, Copy)]
pub(super) struct Subsearch(pub(super) fn(&Data, Effort, &Budget) -> Result<Option<Expr>>);

impl Subsearch {
    /// A formula for all of `data`. The caller already has its share of the threads.
    pub(super) fn whole(self, data: &Data, effort: Effort, budget: &Budget) -> Result<Option<Expr>> {
        self.0(data, effort, &budget.clone().with_threads(1))
    }

    /// A short formula for a part of a larger one, which therefore cannot call itself.
    pub(super) fn part(self, data: &Data, budget: &Budget) -> Result<Option<Expr>> {
        Ok(self.whole(data, Effort::Glance, budget)?.filter(|expr| !expr.is_recursive()))
    }
}
