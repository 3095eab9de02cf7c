//! The limits of a problem statement.

use std::time::Duration;

use super::Generator;
use crate::judge::Format;
use crate::solver::Solver;
use crate::theory::{Arity, Error, Result, Setting};

const USUAL_MAX: u64 = 1_000_000_000;

/// The limits that every generated input keeps to, and the seed that picks one.
///
/// The default is ten cases, ten piles, ten updates, numbers from 1 and the seed 1. Without a largest number it is
/// 10^9 for games that a formula solves, and small enough to search for the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(in crate::judge) cases: u64,
    pub(in crate::judge) piles: u64,
    pub(in crate::judge) queries: u64,
    pub(in crate::judge) min: u64,
    pub(in crate::judge) max: Option<u64>,
    pub(in crate::judge) seed: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cases: 10, piles: 10, queries: 10, min: 1, max: None, seed: 1 }
    }
}

impl Limits {
    /// The number of cases, or of pairs.
    #[must_use]
    pub fn with_cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// The most numbers in one position.
    #[must_use]
    pub fn with_piles(self, piles: u64) -> Self {
        Self { piles, ..self }
    }

    /// The number of updates.
    #[must_use]
    pub fn with_queries(self, queries: u64) -> Self {
        Self { queries, ..self }
    }

    /// The smallest number.
    #[must_use]
    pub fn with_min(self, min: u64) -> Self {
        Self { min, ..self }
    }

    /// The largest number.
    #[must_use]
    pub fn with_max(self, max: u64) -> Self {
        Self { max: Some(max), ..self }
    }

    /// The same seed gives the same input on every platform.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// These limits as flags of `grundy gen`, without those that `format` ignores.
    pub fn flags(&self, format: Format) -> String {
        let flags = [
            ("cases", Some(self.cases).filter(|_| format.has_cases())),
            ("piles", Some(self.piles).filter(|_| format.has_counts())),
            ("queries", Some(self.queries).filter(|_| format == Format::Updates)),
            ("min", Some(self.min)),
            ("max", self.max),
            ("seed", Some(self.seed)),
        ];
        let flags = flags.iter().filter_map(|(name, value)| Some(format!("--{name} {}", (*value)?)));
        flags.collect::<Vec<_>>().join(" ")
    }

    /// The largest number, once [`settled`](Self::settled).
    pub(in crate::judge) fn top(&self) -> u64 {
        self.max.unwrap_or(USUAL_MAX)
    }

    /// The limits as they apply to this game and format, or why no input can keep to them.
    pub(in crate::judge) fn settled(&self, solver: &mut Solver, format: Format) -> Result<Self> {
        let width = format.width(solver.name(), solver.arity())? as u64;
        let cases = if format.has_cases() { self.cases } else { 1 };
        let queries = if format == Format::Updates { self.queries } else { 1 };
        let piles = match format {
            Format::Pairs => 2,
            Format::Each => width,
            _ => self.piles / width * width,
        };
        for (flag, value, least) in [("cases", cases, 1), ("piles", piles, width), ("queries", queries, 1)] {
            if value < least {
                return Err(Error::input(format!("--{flag} must be at least {least}")));
            }
        }
        let counted = Self { cases, piles, queries, ..*self };
        let max = self.max.unwrap_or_else(|| usual_max(solver, format, &counted).max(self.min));
        if self.min > max {
            return Err(Error::input(format!("the least number, {}, is larger than the greatest, {max}", self.min))
                .with_setting(Setting::Min)
                .with_setting(Setting::Max));
        }
        Ok(counted.with_max(max))
    }
}

/// The largest number for `limits`, which name none.
fn usual_max(solver: &mut Solver, format: Format, limits: &Limits) -> u64 {
    if let Some(size) = solver.rules.facts().easy_size {
        return size;
    }
    let usual = solver.settings.budget.clone();
    // A formula answers at once and a table is refused at once, so the clock plays no real part.
    solver.set_budget(usual.clone().with_time(Duration::from_secs(1)).with_megabytes(4));
    let far = Generator { format, limits: Limits { piles: limits.piles.min(8), ..Limits::default() }, steers: true };
    let by_formula = solver.rule().is_none() && far.is_within_reach(solver).unwrap_or(false);
    solver.set_budget(usual);
    match (solver.arity(), solver.has_values()) {
        _ if by_formula => USUAL_MAX,
        (Arity::Fixed(1), true) => 1000,
        (Arity::Fixed(2) | Arity::OneOrTwo, true) => 30,
        _ => 5,
    }
}
