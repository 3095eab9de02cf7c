//! Answers by a formula where an exact answer would take too long.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::exact::Exact;
use crate::engine::ruleset::{MoveSink, Question, Tally};
use crate::engine::sum;
use crate::theory::{
    Arity, Budget, Component, Convention, Error, ErrorKind, Evidence, Finding, Flow, Move, Number, Outcome, Period,
    Result, Stop, Values, attempt, until_stopped,
};

/// The work that slow exact answers may take, all together, before a formula is sought. It is counted in looks at the
/// budget, so that the load of the machine does not decide between a proof and a conjecture.
const PATIENCE: u64 = 1500;
/// The work of an answer that does not count against the patience.
const QUICK: u64 = 2;
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How long the moves of a huge position are searched for a winning one.
const MOVE_TIME: Duration = Duration::from_secs(1);
const MOST_MOVES: usize = 1 << 16;
const MOST_REMEMBERED: usize = 1 << 20;

/// What a search for formulas came to. It speaks of one component, by the numbers that a user names.
pub(crate) trait Guess: Send {
    /// What its answers rest on, unless nothing was found.
    fn evidence(&self) -> Option<Evidence>;

    /// Whether it may be used for this valid component.
    fn covers(&self, numbers: &[u64]) -> bool;

    /// A sentence on why a formula that fits small components is not used for others, if that is so.
    fn objection(&self) -> Option<String>;

    /// Whether the user counted on a conjecture, and the one that fits small components had to be withdrawn.
    fn is_withdrawn(&self) -> bool;

    /// Whether the search solved this component exactly, which is therefore cheap.
    fn has_solved(&self, numbers: &[u64]) -> bool;

    /// The Grundy value, or the misère Grundy value.
    fn value(&self, numbers: &[u64]) -> Option<u64>;

    /// Whether it has values, and they add by XOR.
    fn adds_up(&self) -> bool;

    /// The outcome of the component alone, unless it may be a draw.
    fn outcome(&self, numbers: &[u64]) -> Option<Outcome>;

    /// The components that some move leaves if they are worth `value`, where a proof tells without a look at the moves.
    fn move_to(&self, numbers: &[u64], value: u64, budget: &Budget) -> Option<Vec<Vec<u64>>>;

    /// Whether it can tell a lost component.
    fn has_losses(&self) -> bool;

    fn period(&self) -> Option<Period>;

    /// An empty tally of a list, which sets `used` when it answers.
    fn tally(&self, used: Arc<AtomicBool>) -> Option<Box<dyn Tally>>;

    /// Paragraphs that state the formulas and their grounds.
    fn explanation(&self) -> Vec<String>;
}

/// Searches for formulas within a budget.
pub(crate) type Seeker = dyn FnMut(Budget) -> Result<Option<Box<dyn Guess>>> + Send;

type Numbers = SmallVec<[u64; 4]>;

pub(super) struct Fallback {
    /// Until it has been run.
    seek: Option<Box<Seeker>>,
    patience: u64,
    found: Option<Box<dyn Guess>>,
    /// Formulas speak of what a user names. Where `start` makes another state of that, this leads back.
    named: RefCell<HashMap<Component, Component>>,
    /// Whether an answer has rested on a formula. Tallies share it.
    used: Arc<AtomicBool>,
}

impl Fallback {
    pub(super) fn new(seek: Box<Seeker>) -> Self {
        Self { seek: Some(seek), patience: PATIENCE, found: None, named: RefCell::default(), used: Arc::default() }
    }

    /// The formula, once an answer has rested on it.
    fn relied_on(&self) -> Option<&dyn Guess> {
        self.found.as_deref().filter(|_| self.used.load(Relaxed))
    }

    pub(super) fn evidence(&self) -> Option<Evidence> {
        self.relied_on()?.evidence()
    }

    pub(super) fn explanation(&self) -> Option<Vec<String>> {
        self.relied_on().map(Guess::explanation)
    }

    pub(super) fn knows_only_outcomes(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.has_losses() && !found.adds_up())
    }

    pub(super) fn tally(&self) -> Option<Box<dyn Tally>> {
        self.found.as_ref()?.tally(Arc::clone(&self.used))
    }

    pub(super) fn remember_name(&self, state: &Component, named: Component, budget: &Budget) {
        if *state != named {
            let mut known = self.named.borrow_mut();
            if known.len() >= MOST_REMEMBERED.min(budget.bytes() as usize / 1024) {
                known.clear();
            }
            known.insert(state.clone(), named);
        }
    }

    /// The exact answer, while there is patience left for one. Once there is not, the search has been run.
    pub(super) fn quickly<T>(
        &mut self,
        budget: &Budget,
        answer: impl FnOnce(&Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(seek) = &mut self.seek else { return Ok(None) };
        let time = budget.time().unwrap_or(Duration::MAX);
        let short = budget.slice(time / 4).with_checks(self.patience + QUICK);
        // Whatever goes wrong will do so again if no formula helps.
        if let Ok(answer) = attempt(answer(&short))? {
            self.patience = self.patience.min(short.checks_left());
            return Ok(Some(answer));
        }
        budget.check()?;
        self.found = seek(budget.slice(SEARCH_TIME.min(time / 2)))?;
        self.seek = None;
        Ok(None)
    }

    /// The numbers that a user would name for `state`, if there are such.
    fn name_of(&self, exact: &Exact, state: &Component, budget: &Budget) -> Option<Numbers> {
        let remembered = self.named.borrow().get(state).cloned();
        let named = remembered.as_ref().unwrap_or(state);
        let numbers = named.small().filter(|numbers| self.applies_to(exact, numbers, budget))?;
        let is_its_name = |named: &Component| named.is_plain() && remembered.is_some();
        (is_its_name(named) || exact.rules.start(Component::new(numbers.clone()), budget).ok()? == *state)
            .then_some(numbers)
    }

    fn applies_to(&self, exact: &Exact, numbers: &[u64], budget: &Budget) -> bool {
        !numbers.is_empty()
            && !matches!(exact.rules.facts().arity, Arity::Fixed(width) if width != numbers.len())
            && self
                .found
                .as_ref()
                .is_some_and(|found| exact.rules.valid(numbers, budget).unwrap_or(false) && found.covers(numbers))
    }

    fn is_small(&self, numbers: &[u64]) -> bool {
        self.found.as_ref().is_some_and(|found| found.has_solved(numbers))
    }

    /// The formula, if it gives values that add by XOR.
    fn additive(&self) -> Option<&dyn Guess> {
        self.found.as_deref().filter(|found| found.adds_up())
    }

    fn guess(&self, numbers: &[u64]) -> Option<u64> {
        let value = self.additive()?.value(numbers)?;
        self.used.fetch_or(!self.is_small(numbers), Relaxed);
        Some(value)
    }

    /// Whether the formula for the value speaks for `state`, and an exact answer is out of reach.
    pub(super) fn is_far(&self, exact: &Exact, state: &Component, budget: &Budget) -> bool {
        self.additive().is_some() && self.name_of(exact, state, budget).is_some_and(|numbers| !self.is_small(&numbers))
    }

    pub(super) fn value(&mut self, exact: &mut Exact, state: &Component, budget: &Budget) -> Result<Option<Number>> {
        if let Some(value) = self.quickly(budget, |short| exact.rules.value(state, short))? {
            return Ok(value);
        }
        match self.name_of(exact, state, budget).and_then(|numbers| self.guess(&numbers)) {
            Some(value) => Ok(Some(value.into())),
            None => self.unaided(budget, |budget| exact.rules.value(state, budget)),
        }
    }

    pub(super) fn small_value(&mut self, exact: &mut Exact, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        if let Some(value) = self.quickly(budget, |short| exact.rules.small_value(named, short))? {
            return Ok(value);
        }
        let prefers_outcomes = || self.knows_only_outcomes() || exact.rules.facts().prefers_outcomes;
        match self.applies_to(exact, named, budget).then(|| self.guess(named)).flatten() {
            Some(value) => Ok(Some(value)),
            None if prefers_outcomes() && !self.is_small(named) => Ok(None),
            None => self.unaided(budget, |budget| exact.rules.small_value(named, budget)),
        }
    }

    pub(super) fn period(&mut self, exact: &mut Exact, to: u64, budget: &Budget) -> Result<Option<(Period, Values)>> {
        let exactly = |short: &Budget| match exact.proved_period(to, short)? {
            // Without a period the caller needs every value, so see whether the last is within reach.
            None if exact.rules.facts().arity == Arity::Fixed(1) => exact.rules.small_value(&[to], short).map(|_| None),
            proved => Ok(proved),
        };
        if let Some(proved) = self.quickly(budget, exactly)? {
            return Ok(proved);
        }
        let Some((period, found)) = self.additive().and_then(|found| Some((found.period()?, found))) else {
            return exact.proved_period(to, budget);
        };
        let values = (0..period.preperiod + period.length).map(|heap| found.value(&[heap]).unwrap_or(0)).collect();
        self.used.store(true, Relaxed);
        Ok(Some((period, values)))
    }

    /// The first `limit` moves that pass `test`, among those that turn up in time. `test` sees only their numbers,
    /// and asks whether they are worth `value`.
    fn find_moves(
        &self,
        exact: &Exact,
        from: &Component,
        (value, limit): (Option<u64>, usize),
        budget: &Budget,
        test: impl Fn(&[Numbers]) -> bool,
    ) -> Result<Vec<Vec<Component>>> {
        let short = budget.slice(MOVE_TIME.min(budget.time_left().unwrap_or(Duration::MAX) / 2));
        let by_proof = || {
            let parts = self.found.as_ref()?.move_to(
                &self.name_of(exact, from, budget)?,
                value?,
                &budget.slice(2 * MOVE_TIME),
            )?;
            parts
                .into_iter()
                .map(|part| exact.rules.start(Component::new(part), budget).ok())
                .collect::<Option<Vec<_>>>()
        };
        if let Some(parts) = (limit == 1).then(by_proof).flatten() {
            return Ok(vec![parts]);
        }
        let mut moves = Vec::new();
        let mut meter = short.meter();
        let listed = until_stopped(exact.rules.moves(from, &short, &mut |parts| {
            meter.spend(256)?;
            let numbers: Option<SmallVec<[_; 2]>> = parts.iter().map(Component::small).collect();
            if numbers.is_some_and(|numbers| test(&numbers)) {
                moves.push(parts.to_vec());
            }
            // Some may yet turn out to be states that the formula does not speak of.
            if moves.len() < limit.saturating_add(8).min(MOST_MOVES) { Ok(()) } else { Err(Stop::ENOUGH) }
        }));
        // The moves that turned up before a failure still count.
        attempt(listed).map(drop)?;
        moves.retain(|parts| parts.iter().all(|part| self.name_of(exact, part, budget) == part.small()));
        moves.truncate(limit);
        moves.extend((moves.is_empty() && limit > 1).then(by_proof).flatten());
        Ok(moves)
    }

    fn moves_by_value(
        &self,
        exact: &Exact,
        from: &Component,
        target: &Number,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Component>>> {
        let Some(found) = self.additive() else { return Ok(Vec::new()) };
        self.used.store(true, Relaxed);
        self.find_moves(exact, from, (target.to_u64(), limit), budget, |parts| {
            let total = parts.iter().try_fold(0, |total, part| Some(total ^ found.value(part)?));
            total.is_some_and(|total| *target == total)
        })
    }

    /// For a state that `is_far`.
    pub(super) fn moves_to_value(
        &self,
        exact: &Exact,
        from: &Component,
        target: &Number,
        budget: &Budget,
        sink: &mut MoveSink<'_>,
    ) -> Flow {
        self.moves_by_value(exact, from, target, MOST_MOVES, budget)?.iter().try_for_each(|parts| sink(parts))
    }

    /// For a state that `is_far`. A count must see every move, so it gets the whole budget and may fail.
    pub(super) fn count_moves_to_value(
        &self,
        exact: &Exact,
        from: &Component,
        target: &Number,
        budget: &Budget,
    ) -> Result<Number> {
        self.used.store(true, Relaxed);
        let (mut count, mut meter) = (0, budget.meter());
        until_stopped(exact.rules.moves(from, budget, &mut |parts| {
            let total = parts.iter().try_fold(0, |total, part| Some(total ^ self.additive()?.value(&part.small()?)?));
            let unknown = || Error::new(ErrorKind::Undecided, "the formula does not cover every move");
            count += u64::from(*target == total.ok_or_else(unknown)?);
            Ok(meter.spend(256)?)
        }))?;
        Ok(Number::from(count))
    }

    pub(super) fn solve(
        &mut self,
        exact: &mut Exact,
        position: &[Component],
        question: Question,
        budget: &Budget,
    ) -> Result<Finding> {
        if let Some(finding) = self.quickly(budget, |short| exact.solve(position, question, short))? {
            return Ok(finding);
        }
        if position.iter().any(|state| self.is_far(exact, state, budget)) {
            return self.by_values(exact, position, question, budget);
        }
        if let [state] = position
            && let Some(finding) = self.alone(exact, state, question, budget)?
        {
            return Ok(finding);
        }
        let is_lone_formula = position.len() > 1 && self.knows_only_outcomes();
        self.unaided(budget, |budget| exact.solve(position, question, budget)).map_err(|error| match error.kind() {
            ErrorKind::Time | ErrorKind::Memory if is_lone_formula => {
                error.with_hint("the formula that was found decides one component alone, and no sum")
            }
            _ => error,
        })
    }

    /// An exact answer, or its failure with the reason that no formula stood in for it. Whoever counted on a conjecture
    /// does not expect search to succeed, and should soon hear that the conjecture is false.
    fn unaided<T>(&self, budget: &Budget, answer: impl FnOnce(&Budget) -> Result<T>) -> Result<T> {
        let is_withdrawn = self.found.as_ref().is_some_and(|found| found.is_withdrawn());
        let short = budget.time().filter(|_| is_withdrawn).map(|time| budget.slice(time / 4));
        answer(short.as_ref().unwrap_or(budget)).map_err(|error| {
            if self.found.is_none() || !matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) {
                return error;
            }
            let objection = self.found.as_ref().and_then(|found| found.objection());
            let reason = objection.map(|sentence| format!(". {}", sentence.trim_end_matches('.'))).unwrap_or_default();
            error.with_hint(format!("no discovered formula covers this position{reason}"))
        })
    }

    fn by_values(
        &mut self,
        exact: &mut Exact,
        position: &[Component],
        question: Question,
        budget: &Budget,
    ) -> Result<Finding> {
        let value = |state| self.value(exact, state, budget)?.ok_or_else(|| sum::no_value(state));
        let values = position.iter().map(value).collect::<Result<Vec<Number>>>()?;
        let total = sum::Total::of(&values).value(question.convention);
        let mut order: Vec<usize> = (0..position.len()).filter(|_| !total.is_zero()).collect();
        if question.moves == 1 {
            order.retain(|&index| &values[index] ^ &total < values[index]);
        }
        let short = budget.slice(2 * MOVE_TIME);
        let mut moves = Vec::new();
        for index in order {
            let (from, target) = (&position[index], &values[index] ^ &total);
            if moves.len() == question.moves {
                break;
            } else if !self.is_far(exact, from, budget) {
                let list = |sink: &mut MoveSink<'_>| exact.rules.moves_to_value(from, &target, budget, sink);
                sum::collect_moves(index, question.moves, budget, &mut moves, list)?;
            } else if short.check().is_ok() {
                let found = self.moves_by_value(exact, from, &target, question.moves - moves.len(), &short)?;
                moves.extend(found.iter().map(|to| Move::new(index, to)));
            }
        }
        Ok(Finding { moves, component_values: Some(values), ..Finding::of_value(total) })
    }

    /// The answer for one component, by whichever formula there is.
    fn alone(&self, exact: &Exact, state: &Component, question: Question, budget: &Budget) -> Result<Option<Finding>> {
        let numbers = self.name_of(exact, state, budget).filter(|numbers| !self.is_small(numbers));
        let (Some(found), Some(numbers)) = (&self.found, numbers) else { return Ok(None) };
        let Some(outcome) = found.outcome(&numbers) else { return Ok(None) };
        self.used.store(true, Relaxed);
        let mut finding = Finding::new(outcome);
        finding.value = found.value(&numbers).or((outcome == Outcome::Loss).then_some(0)).map(Number::from);
        if outcome == Outcome::Win && question.moves > 0 {
            let wins = |parts: &[Numbers]| match parts {
                [] => question.convention == Convention::Normal,
                [only] => found.outcome(only) == Some(Outcome::Loss),
                _ => false,
            };
            let moves = self.find_moves(exact, state, (Some(0), question.moves), budget, wins)?;
            finding.moves = moves.iter().map(|to| Move::new(0, to)).collect();
        }
        Ok(Some(finding))
    }
}
