//! A position that is edited and queried.

mod counts;
#[cfg(test)]
mod tests;
mod twins;

use std::collections::VecDeque;
use std::ops::{Bound, Range, RangeBounds};
use std::time::Duration;

use crate::engine::explain::brief;
use crate::engine::heaps::HeapFormula;
use crate::engine::sum::{Total, collect_moves};
use crate::solver::Solver;
use crate::text::plural;
use crate::theory::{
    Component, Convention, Error, ErrorKind, Finding, Move, Number, Outcome, Position, Result, Verdict,
};
use counts::{Counts, Trait};
use twins::Twins;

const MOST_UNDOS: u64 = 4_000_000;
/// The history gets one part in this many of the memory budget.
const UNDO_SHARE: u64 = 4;
/// How long an edit looks for a value that a lone component can do without.
const BRIEF_SEARCH: Duration = Duration::from_millis(200);

/// What reverses an edit. It keeps the old value, so that undoing cannot fail.
#[derive(Debug)]
enum Undo {
    Set(usize, Component, Option<u64>),
    Push(Component, Option<u64>),
    Pop,
}

/// A sum whose components change, with the answers kept up to date. Components are counted from 0.
///
/// Edits and [`outcome`](Self::outcome) take constant time, and questions about a range logarithmic time, as long as
/// the components asked about have Grundy values of 64 bits that decide the game. Other questions take as long as
/// [`Solver::solve`]. A failed edit changes nothing.
///
/// ```
/// use grundy::{Live, Outcome, Solver};
///
/// let mut nim = Solver::new("nim")?;
/// let position = nim.position([1, 2, 7])?;
/// let mut live = Live::new(nim, &position)?;
/// live.set(2, [3])?;
/// assert_eq!(live.outcome()?, Outcome::Loss);
/// assert_eq!(live.count_winning_moves(1..)?, 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Live {
    solver: Solver,
    components: Vec<Component>,
    counts: Counts,
    history: VecDeque<Undo>,
    /// Whether the winning moves are exactly the components whose value can fall to the right one.
    is_nim: bool,
    twins: Twins,
}

impl Live {
    /// Starts from `position`, which may be empty.
    pub fn new(mut solver: Solver, position: &Position) -> Result<Self> {
        // The caller still holds the position that is copied here.
        let bytes = solver.own(position)?.iter().map(|component| 2 * component.bytes()).sum();
        solver.settings.budget.fit(bytes, "the position")?;
        let components = position.components.clone();
        let (rules, budget) = solver.begin();
        let is_nim = rules.heap_formula(budget)? == Some(HeapFormula::Size);
        let twins = Twins::new(position);
        let mut live =
            Self { solver, components: Vec::new(), counts: Counts::default(), history: VecDeque::new(), is_nim, twins };
        for component in &components {
            let value = live.value(component)?;
            live.counts.push(value);
        }
        Ok(Self { components, ..live })
    }

    /// The game.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The components as they are now.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// A copy of the position now.
    pub fn position(&self) -> Position {
        self.solver.sum_of(self.components.clone())
    }

    /// Replaces the component at `index` by the one with these numbers.
    pub fn set(&mut self, index: usize, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<()> {
        self.require(index)?;
        let (component, value) = self.component(numbers.into_iter().map(Into::into).collect())?;
        let (old, old_value) = self.replace(index, component, value);
        self.remember(Undo::Set(index, old, old_value));
        Ok(())
    }

    /// Makes the pile at `index` smaller by `amount`, whether or not the rules allow that as a move.
    pub fn take(&mut self, index: usize, amount: impl Into<Number>) -> Result<()> {
        self.require(index)?;
        let (amount, name) = (amount.into(), format_args!("{} {}", self.solver.noun(), index + 1));
        let [size] = self.components[index].numbers() else {
            return Err(Error::input(format!("{name} is not a single number")).with_hint("`set` replaces it"));
        };
        let too_few = || Error::input(format!("cannot take {} from {name}, which has {}", brief(&amount), brief(size)));
        let left = size.checked_sub(&amount).ok_or_else(too_few)?;
        self.set(index, [left])
    }

    /// Adds a component at the end.
    pub fn push(&mut self, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<()> {
        let (component, value) = self.component(numbers.into_iter().map(Into::into).collect())?;
        let bytes = (self.components.len() as u64 + 1) * (component.bytes().min(80) + 20);
        self.solver.settings.budget.fit(bytes, "the position")?;
        self.append(component, value);
        self.remember(Undo::Pop);
        Ok(())
    }

    /// Removes the last component.
    pub fn pop(&mut self) -> Result<()> {
        let (component, value) = self.remove_last().ok_or_else(|| Error::input("the position is already empty"))?;
        self.remember(Undo::Push(component, value));
        Ok(())
    }

    /// Reverses the last edit that still stands. The last 4,000,000 are remembered, or as many as fit a quarter of the
    /// memory budget.
    pub fn undo(&mut self) -> Result<()> {
        match self.history.pop_back().ok_or_else(|| Error::input("there is nothing to undo"))? {
            Undo::Set(index, component, value) => {
                self.replace(index, component, value);
            }
            Undo::Push(component, value) => self.append(component, value),
            Undo::Pop => {
                self.remove_last();
            }
        }
        Ok(())
    }

    /// Who wins the whole position.
    pub fn outcome(&mut self) -> Result<Outcome> {
        match self.counts.whole() {
            Some(total) => Ok(Outcome::win_if(!total.value(self.solver.convention()).is_zero())),
            None => Ok(self.solver.ask(&self.components, 0, false)?.outcome()),
        }
    }

    /// Who wins the sum of the components in `range`, its value and a winning move, whose index counts from the
    /// start of the whole position.
    pub fn solve(&mut self, range: impl RangeBounds<usize>) -> Result<Verdict> {
        let (range, convention) = (self.bounded(range)?, self.solver.convention());
        let Some(total) = self.counts.total(range.clone()).filter(|_| range.len() > 1 && !self.twins.exist()) else {
            return self.solve_afresh(range, 1);
        };
        let mut verdict = Finding::of_value(total.value(convention));
        if let Some(wanted) = movable(&total, convention) {
            let Some(index) = self.counts.first(range.clone(), wanted) else {
                // Under misère play a sum of zeros is won, by raising one if any can move.
                return if self.is_nim {
                    Ok(verdict.resting_on(self.solver.evidence()))
                } else {
                    self.solve_afresh(range, 1)
                };
            };
            let target = total.winning_target(&self.counts.value(index).into(), convention).unwrap_or_default();
            let (from, (rules, budget)) = (&self.components[index], self.solver.begin());
            collect_moves(index, 1, budget, &mut verdict.moves, |sink| {
                rules.moves_to_value(from, &target, budget, sink)
            })?;
            verdict.moves.iter_mut().for_each(|played| played.action = rules.action(from, &played.to));
        }
        Ok(verdict.resting_on(self.solver.evidence()))
    }

    /// The number of winning moves in the sum of the components in `range`. Only Nim's takes logarithmic time.
    pub fn count_winning_moves(&mut self, range: impl RangeBounds<usize>) -> Result<Number> {
        let (range, convention) = (self.bounded(range)?, self.solver.convention());
        let Some(total) = self.counts.total(range.clone()).filter(|_| !self.twins.exist()) else {
            let (rules, budget) = self.solver.begin();
            if let Some(count) = rules.count_winning_moves(&self.components[range.clone()], convention, budget)? {
                return Ok(count);
            }
            return Ok((self.solve_afresh(range, usize::MAX)?.moves().len() as u64).into());
        };
        if self.is_nim {
            return Ok((movable(&total, convention).map_or(0, |wanted| self.counts.count(range, wanted)) as u64).into());
        }
        let (rules, budget) = self.solver.begin();
        let (mut count, mut meter) = (num_bigint::BigUint::ZERO, budget.meter());
        for index in range {
            meter.spend(16)?;
            if let Some(target) = total.winning_target(&self.counts.value(index).into(), convention) {
                count += rules.count_moves_to_value(&self.components[index], &target, budget)?.natural();
            }
        }
        Ok(Number::from_natural(count))
    }

    /// A move from [`solve`](Self::solve) in words.
    pub fn describe(&self, played: &Move) -> String {
        self.solver.describe_from(self.components.get(played.component), played)
    }

    fn solve_afresh(&mut self, range: Range<usize>, moves: usize) -> Result<Verdict> {
        let mut verdict = self.solver.ask(&self.components[range.clone()], moves, true)?;
        let Finding { moves, resistance, component_values, .. } = &mut verdict.finding;
        moves.iter_mut().chain(resistance).for_each(|played| played.component += range.start);
        *component_values = None;
        Ok(verdict)
    }

    fn replace(&mut self, index: usize, component: Component, value: Option<u64>) -> (Component, Option<u64>) {
        self.twins.remove(&self.components[index]);
        self.twins.insert(&component);
        (std::mem::replace(&mut self.components[index], component), self.counts.set(index, value))
    }

    fn append(&mut self, component: Component, value: Option<u64>) {
        self.twins.insert(&component);
        self.components.push(component);
        self.counts.push(value);
    }

    fn remove_last(&mut self) -> Option<(Component, Option<u64>)> {
        let component = self.components.pop()?;
        self.twins.remove(&component);
        Some((component, self.counts.pop()))
    }

    fn remember(&mut self, undo: Undo) {
        let affordable = self.solver.settings.budget.bytes() / (UNDO_SHARE * size_of::<Undo>() as u64);
        if self.history.len() as u64 >= affordable.min(MOST_UNDOS) {
            self.history.pop_front();
        }
        self.history.push_back(undo);
    }

    fn require(&self, index: usize) -> Result<()> {
        if index < self.components.len() {
            return Ok(());
        }
        let (noun, count) = (self.solver.noun(), self.components.len() as u64);
        Err(Error::input(format!("there is no {noun} {}: the position has {}", index as u128 + 1, plural(count, noun))))
    }

    fn bounded(&self, range: impl RangeBounds<usize>) -> Result<Range<usize>> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.components.len(),
        };
        end.checked_sub(1).map_or(Ok(()), |last| self.require(last))?;
        if start > end { Err(Error::input("the range ends before it starts")) } else { Ok(start..end) }
    }

    fn component(&mut self, numbers: Vec<Number>) -> Result<(Component, Option<u64>)> {
        let given = plural(numbers.len() as u64, "number");
        let Ok([component]) = <[Component; 1]>::try_from(self.solver.group(vec![numbers])?.components) else {
            return Err(Error::input(format!("expected one {}, but found {given}", self.solver.noun())));
        };
        self.value(&component).map(|value| (component, value))
    }

    /// The value to keep count of, or `None` if questions about this component must go to the solver.
    fn value(&mut self, component: &Component) -> Result<Option<u64>> {
        let has_values = self.solver.has_values();
        let (rules, budget) = self.solver.begin();
        let value = if !has_values {
            None
        } else if rules.prefers_outcomes() {
            match rules.value(component, &budget.clone().with_time(BRIEF_SEARCH)) {
                Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::Undecided) => {
                    None
                }
                result => result?,
            }
        } else {
            rules.value(component, budget)?
        };
        Ok(value.and_then(|value| value.to_u64()))
    }
}

/// What marks the values that a winning move can lower, unless the sum is lost.
fn movable(total: &Total, convention: Convention) -> Option<Trait> {
    match (convention, total.above_one) {
        _ if total.value(convention).is_zero() => None,
        (Convention::Misere, 0) => Some(Trait::bit(0)),
        (Convention::Misere, 1) => Some(Trait::ABOVE_ONE),
        _ => Some(Trait::bit(total.xor.bits() - 1)),
    }
}
