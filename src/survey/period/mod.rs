//! The period of any game of one number.

#[cfg(test)]
mod tests;

use std::time::Duration;

use super::{Extent, Table};
use crate::engine::heaps::HeapFormula;
use crate::games::heap::recurrence;
use crate::solver::Solver;
use crate::solver::consistency::Examiner;
use crate::theory::{Arity, Budget, Convention, Error, ErrorKind, Evidence, Period, Result, Values};

/// Fewer repeated values than this suggest nothing.
const LEAST_EVIDENCE: usize = 8;

/// What the values of single heaps show about a period.
///
/// ```
/// use grundy::survey::Periodicity;
/// use grundy::{Evidence, Solver};
///
/// let found = Periodicity::up_to(&mut Solver::new("kayles")?, 1000)?;
/// let period = found.period().unwrap();
/// assert_eq!((period.preperiod(), period.length(), period.evidence()), (71, 12, Evidence::Proved));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodicity {
    period: Option<Period>,
    checked_to: u64,
}

impl Periodicity {
    /// How long [`new`](Self::new) searches if the budget sets no time.
    const USUAL_TIME: Duration = Duration::from_secs(10);
    const USUAL_LIMIT: u64 = 10_000_000;

    /// Searches until a period is proved, the heaps reach ten million, or the budget is spent, which is no error.
    /// A budget with no time limit allows ten seconds.
    ///
    /// ```
    /// let found = grundy::survey::Periodicity::new(&mut grundy::Solver::new("sub:1,3,4")?)?;
    /// assert_eq!(found.period().unwrap().length(), 7);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(solver: &mut Solver) -> Result<Self> {
        let budget = solver.begin().1.clone();
        solver.set_budget(budget.clone().with_time(budget.time_left().unwrap_or(Self::USUAL_TIME)));
        let found = Self::widen(solver);
        solver.set_budget(budget);
        found
    }

    /// Searches the heaps up to `to`, and stops as soon as a period is proved.
    pub fn up_to(solver: &mut Solver, to: u64) -> Result<Self> {
        solver.begin();
        Self::within(solver, to)?.tested(solver)
    }

    /// The least period, if one was proved, or if the last half of the values suggests one that larger heaps do not
    /// contradict.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// The largest heap that the search was to look at. A proof may have ended it sooner.
    pub fn checked_to(&self) -> u64 {
        self.checked_to
    }

    fn widen(solver: &mut Solver) -> Result<Self> {
        let mut found = Self::within(solver, 7)?;
        // A game with a table of its own is cheap to follow further, and may yet get its proof.
        let has_table = solver.convention() == Convention::Normal
            && solver.rules.heap_values(0, &solver.settings.budget)?.is_some();
        let is_same = |one: &Period, other: &Period| (one.preperiod, one.length) == (other.preperiod, other.length);
        let mut refuted = None;
        loop {
            let to = found.checked_to;
            let is_settled = |period: &Period| {
                let is_convincing = to >= 10_000.max(16 * (period.preperiod + period.length));
                is_convincing && !has_table
            };
            let period = found.period.as_ref();
            if to >= Self::USUAL_LIMIT || period.is_some_and(|period| period.evidence == Evidence::Proved) {
                return found.tested(solver);
            }
            if period.is_some_and(|period| {
                is_settled(period) && refuted.as_ref().is_none_or(|other| !is_same(period, other))
            }) {
                let tested = found.tested(solver)?;
                if tested.period.is_some() {
                    return Ok(tested);
                }
                refuted = found.period.clone();
            }
            match Self::within(solver, (to + to / 3).min(Self::USUAL_LIMIT)) {
                Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                    return found.tested(solver);
                }
                further => found = further?,
            }
        }
    }

    fn within(solver: &mut Solver, to: u64) -> Result<Pattern> {
        if !matches!(solver.arity(), Arity::Fixed(1) | Arity::OneOrTwo) {
            let message = format!("a period needs a game whose positions are one number, unlike {}", solver.name());
            return Err(Error::input(message).with_hint("`grundy discover` looks for patterns in other games"));
        }
        if !solver.rules.facts().is_impartial() {
            let message = format!("a period is one of Grundy values, and {} has none", solver.name());
            return Err(Error::input(message).with_hint("`grundy table` shows its outcomes or scores"));
        }
        if solver.convention() == Convention::Normal {
            if let Some(period) = proved(solver, to)? {
                return Ok(Pattern { period: Some(period), checked_to: to, first: 0, values: None });
            }
            if let Some(values) = solver.rules.heap_values(to, &solver.settings.budget)? {
                let period = conjectured_period(&values, &solver.settings.budget)?;
                return Ok(Pattern { checked_to: to, first: 0, values: period.is_some().then_some(values), period });
            }
        }
        let table = Table::within(solver, &Extent::to(to))?;
        if table.limits().len() != 1 {
            return Err(Error::input(format!("the table of {} is a grid, which has no period", solver.name())));
        }
        // A period can only start after the last heap that has no value.
        let first = table.cells().rposition(|cell| cell.and_then(|cell| cell.value()).is_none()).map_or(0, |at| at + 1);
        let values = table.cells().skip(first).filter_map(|cell| cell?.value()).collect();
        let (period, checked_to) = (conjectured_period(&values, &solver.settings.budget)?, table.limits()[0]);
        let evidence = Evidence::Conjectured { checked_to };
        let period = period.map(|period| Period { preperiod: period.preperiod + first as u64, evidence, ..period });
        Ok(Pattern { checked_to, first: first as u64, values: period.is_some().then_some(values), period })
    }
}

/// What the table alone shows.
struct Pattern {
    period: Option<Period>,
    checked_to: u64,
    /// The values from the heap `first` on, where they only suggest the period.
    values: Option<Values>,
    first: u64,
}

impl Pattern {
    /// The result, without a period that larger heaps contradict or cast in doubt.
    fn tested(&self, solver: &Solver) -> Result<Periodicity> {
        let mut period = self.period.clone();
        if let (Some(suggested), Some(values)) = (&self.period, &self.values) {
            // The table may have taken all the time. The test has a limit of its own, in steps.
            let budget = solver.settings.budget.clone().with_time(Duration::MAX);
            let value = |heap: u64| Some(values.get(heap.checked_sub(self.first)? as usize));
            let mut examiner = Examiner::new(solver, &solver.settings.clone().with_budget(budget.clone()))?;
            if !examiner.supports(suggested, &value, 0..self.first + values.len() as u64, &budget)? {
                period = None;
            }
        }
        Ok(Periodicity { period, checked_to: self.checked_to })
    }
}

pub(super) fn proved(solver: &mut Solver, to: u64) -> Result<Option<Period>> {
    let (rules, budget) = (&mut solver.rules, &solver.settings.budget);
    if let Some(period) = rules.known_period() {
        return Ok(Some(period));
    }
    if let Some((period, _)) = rules.proved_period(to, budget)? {
        return Ok(Some(period));
    }
    // Asking a game with a table for its formula would make it look past `to`.
    let is_nim = rules.heap_values(0, budget)?.is_none() && rules.heap_formula(budget)? == Some(HeapFormula::Size);
    let theorem = Some("the formula g(n) = n");
    Ok(is_nim.then_some(Period { preperiod: 0, length: 1, saltus: 1, evidence: Evidence::Proved, theorem }))
}

/// The least period, with any saltus, that ends its first lap within the first half of `values` and holds to their
/// end. Its evidence is conjectured. It takes linear time.
pub(crate) fn conjectured_period(values: &Values, budget: &Budget) -> Result<Option<Period>> {
    recurrence(values, values.len().div_ceil(2).max(LEAST_EVIDENCE), true, budget)
}
