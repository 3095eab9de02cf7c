//! Test inputs.

mod builder;
mod input;
mod limits;
mod odometer;
mod random;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use super::Format;
use crate::solver::Solver;
use crate::theory::{Arity, Error, ErrorKind, Evidence, Result};
use builder::Builder;
pub(super) use builder::width;
pub(super) use input::Input;
use input::{Item, Printer};
pub use limits::Limits;
pub(super) use odometer::{Batch, Level, Odometer};
use random::Pattern;
pub(super) use random::Random;

/// A solver that discovers a formula has a long time limit for the sake of that search, which is over by then.
const FORMULA_TIME: Duration = Duration::from_secs(6);

/// Writes test inputs in which about half of the positions are lost, with the edge cases among them.
///
/// ```
/// use grundy::judge::{Format, Generator, Limits};
///
/// let mut nim = grundy::Solver::new("nim")?;
/// let mut input = Vec::new();
/// Generator::new(&mut nim, Format::Pairs, &Limits::default().with_cases(3).with_max(9))?.write(&mut nim, &mut input)?;
/// assert_eq!(input.len(), "1 2\n".len() * 3);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    pub(super) format: Format,
    pub(super) limits: Limits,
    pub(super) steers: bool,
}

impl Generator {
    /// Checks the limits, and whether the solver can answer at them within its budget.
    pub fn new(solver: &mut Solver, format: Format, limits: &Limits) -> Result<Self> {
        let mut generator = Self { format, limits: limits.settled(solver, format)?, steers: true };
        generator.steers = generator.is_within_reach(solver)?;
        Ok(generator)
    }

    /// Whether the solver can answer at these limits. If not, nothing makes half of the positions lost.
    pub fn is_balanced(&self) -> bool {
        self.steers
    }

    /// The generator of test `index` in a series of `count`, from 0: the first half grows from the smallest input,
    /// and the rest is at the limits.
    #[must_use]
    pub fn in_series(&self, index: u64, count: u64) -> Self {
        let (limits, small) = (&self.limits, count / 2);
        let seed = limits.seed.wrapping_add(index);
        if index >= small {
            return self.with(limits.clone().with_seed(seed));
        }
        // The length of each limit in binary grows evenly.
        let grown = |limit: u64| limit >> (u64::from(limit.max(1).ilog2()) * (small - index) / small);
        let max = limits.min + grown(limits.top() - limits.min);
        self.with(Limits { seed, max: Some(max), ..self.resized(grown) })
    }

    /// Writes one input, holding only one position in memory.
    pub fn write(&self, solver: &mut Solver, mut out: impl Write) -> Result<()> {
        self.write_dynamic(solver, &mut out)
    }

    fn write_dynamic(&self, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
        let mut printer = Printer::new(self.format, self.limits.cases, self.limits.queries, out)?;
        self.generate(solver, |item| printer.item(item))?;
        printer.finish()
    }

    pub(super) fn with(&self, limits: Limits) -> Self {
        Self { limits, ..*self }
    }

    /// The limits with each count that the format leaves free put through `resize`.
    pub(super) fn resized(&self, mut resize: impl FnMut(u64) -> u64) -> Limits {
        let Limits { cases, piles, queries, .. } = self.limits;
        let mut resize = |count: u64| resize(count).clamp(1, count);
        let piles = if self.format.has_counts() { resize(piles) } else { piles };
        Limits { cases: resize(cases), piles, queries: resize(queries), ..self.limits }
    }

    /// One input, unless it takes twice as long as the solver may spend on one answer.
    pub(super) fn input(&self, solver: &mut Solver) -> Result<Input> {
        let (mut input, budget) = (Input::default(), solver.settings.budget.clone());
        let time = budget.time().filter(|_| self.steers).map_or(Duration::MAX, |time| time.saturating_mul(2));
        let budget =
            budget.with_time(if solver.evidence() == Evidence::Proved { time } else { time.min(FORMULA_TIME) });
        self.generate(solver, |item| {
            budget.check()?;
            match item {
                Item::Position(numbers) => input.positions.push(numbers.to_vec()),
                Item::Update(place, number) => input.updates.push((place, number)),
            }
            Ok(())
        })?;
        Ok(input)
    }

    /// Whether the largest positions can be solved within the budget.
    pub(super) fn is_within_reach(&self, solver: &mut Solver) -> Result<bool> {
        let (count, top) = (self.most_numbers(solver)?, self.limits.top());
        // A few components are as hard as many, where values decide.
        let count =
            if solver.has_values() && solver.arity() != Arity::Any { count.min(self.step(solver)? * 4) } else { count };
        let mut builder = Builder::new(solver, &self.limits, true)?;
        for pattern in [Pattern::Equal(top), Pattern::Uniform] {
            builder.draw(count as usize, pattern)?;
            match builder.score() {
                Err(error) if is_beyond_budget(&error) => return Ok(false),
                result => result?,
            }
        }
        Ok(true)
    }

    fn step(&self, solver: &Solver) -> Result<u64> {
        Ok(self.format.width(solver.name(), solver.arity())? as u64)
    }

    fn most_numbers(&self, solver: &Solver) -> Result<u64> {
        let step = self.step(solver)?;
        Ok((self.limits.piles / step).max(1) * step)
    }

    fn generate(&self, solver: &mut Solver, mut emit: impl FnMut(Item<'_>) -> Result<()>) -> Result<()> {
        let (step, most) = (self.step(solver)?, self.most_numbers(solver)?);
        let mut budget = solver.settings.budget.clone();
        let mut check = |done: u64| {
            if done.is_multiple_of(1024) {
                budget.restart();
                budget.check()?;
            }
            Ok::<(), Error>(())
        };
        let mut builder = Builder::new(solver, &self.limits, self.steers)?;
        for case in 0..self.limits.cases {
            check(case)?;
            let count = match builder.random.between(0, 9) {
                _ if case == 0 || !self.format.has_counts() => most,
                0 => step,
                1..=3 => builder.random.spread(1, most / step) * step,
                _ => most,
            };
            builder.position(count as usize)?;
            emit(Item::Position(&builder.numbers))?;
        }
        if self.format == Format::Updates {
            for update in 0..self.limits.queries {
                check(update)?;
                let place = builder.update()?;
                emit(Item::Update(place, builder.numbers[place]))?;
            }
        }
        Ok(())
    }
}

/// Whether an error only says that the solver could not get that far.
pub(super) fn is_beyond_budget(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::Undecided)
}
