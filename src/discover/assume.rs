//! A game that answers by a discovered formula where an exact answer would take too long.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::formula::{Binary, Expr, Point};
use super::sample::slice;
use super::tally::FormulaTally;
use super::{Discovery, Search};
use crate::catalog::Solver;
use crate::engine::misere::Misere;
use crate::engine::ruleset::{HeapFormula, MoveSink, Question, Ruleset, Tally};
use crate::engine::sum;
use crate::theory::{
    Action, Arity, Budget, Component, Convention, ErrorKind, Evidence, Flow, Move, Number, Outcome, Period, Result,
    Stop, Values, Verdict, until_stopped,
};

/// How long slow exact answers may take, all together, before a formula is sought.
const PATIENCE: Duration = Duration::from_millis(500);
/// An answer that is quicker than this does not count against the patience.
const QUICK: Duration = Duration::from_micros(100);
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How long the moves of a huge position are searched for a winning one.
const MOVE_TIME: Duration = Duration::from_secs(1);
const MOST_MOVES: usize = 1 << 16;
const MOST_REMEMBERED: usize = 1 << 20;

/// A solver that falls back on a discovered formula, labelled as conjectured, where `solver` has no quick answer.
///
/// The formula is sought when it is first needed, and applies to numbers up to 2^64 - 1. A winning move is given if one
/// turns up within a second.
///
/// ```
/// use grundy::{Evidence, Outcome, Rule, Settings, Solver};
///
/// let rule = Rule::from_moves("range(n - 1, -1, -2)")?;
/// let mut solver = grundy::discover::assume(Solver::from_rule(&rule, &Settings::default())?)?;
/// let position = solver.position([1_000_000_000_000])?;
/// assert_eq!(solver.outcome(&position)?, Outcome::Loss);
/// assert_ne!(solver.evidence(), Evidence::Proved);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn assume(solver: Solver) -> Result<Solver> {
    if solver.arity() == Arity::Fixed(0) {
        return Ok(solver);
    }
    let twin = solver.reopen(&solver.settings)?;
    Ok(solver.wrap(|exact| {
        let (misere, named) = (Misere::default(), RefCell::default());
        Box::new(Assumed { exact, misere, twin, patience: PATIENCE, found: None, named, used: Arc::default() })
    }))
}

struct Assumed {
    exact: Box<dyn Ruleset>,
    misere: Misere,
    /// The same game, for the search.
    twin: Solver,
    patience: Duration,
    found: Option<Discovery>,
    /// Formulas speak of what a user names. Where `start` makes another state of that, this leads back.
    named: RefCell<HashMap<Component, Component>>,
    /// Whether an answer has rested on a formula. Tallies share it.
    used: Arc<AtomicBool>,
}

type Numbers = SmallVec<[u64; 4]>;

fn evaluate(formula: &Expr, numbers: &[u64]) -> Option<u64> {
    let numbers: SmallVec<[i128; 4]> = numbers.iter().map(|&number| number.into()).collect();
    formula.evaluate(Point { numbers: &numbers, constants: &[] })?.try_into().ok()
}

impl Assumed {
    /// The exact answer, while there is patience left for one. Once there is not, the search has been run.
    fn quickly<T>(
        &mut self,
        budget: &Budget,
        answer: impl FnOnce(&mut Self, &Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.found.is_some() {
            return Ok(None);
        }
        let (started, quarter) = (Instant::now(), budget.time_left().unwrap_or(Duration::MAX) / 4);
        match answer(self, &slice(budget, self.patience.min(quarter))) {
            Ok(answer) => {
                self.patience = self.patience.saturating_sub(started.elapsed().saturating_sub(QUICK));
                return Ok(Some(answer));
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            // Whatever went wrong will do so again if no formula helps.
            Err(_) => {}
        }
        budget.check()?;
        self.twin.set_budget(slice(budget, SEARCH_TIME.min(quarter * 2)));
        self.found = Some(Search::new().run(&self.twin)?);
        Ok(None)
    }

    /// The numbers that a user would name for `state`, if there are such.
    fn name_of(&self, state: &Component, budget: &Budget) -> Option<Numbers> {
        let remembered = self.named.borrow().get(state).cloned();
        let named = remembered.as_ref().unwrap_or(state);
        let numbers = named.small().filter(|numbers| self.applies_to(numbers, budget))?;
        (remembered.is_some() || self.exact.start(Component::new(numbers.clone()), budget).ok()? == *state)
            .then_some(numbers)
    }

    fn applies_to(&self, numbers: &[u64], budget: &Budget) -> bool {
        let fits = |found: &Discovery| found.arity().is_none_or(|arity| arity == numbers.len());
        !numbers.is_empty()
            && self.found.as_ref().is_some_and(fits)
            && self.exact.valid(numbers, budget).unwrap_or(false)
    }

    /// Whether the search solved this position exactly, which is therefore cheap.
    fn is_small(&self, numbers: &[u64]) -> bool {
        let within =
            |&(length, level): &(usize, u32)| length == numbers.len() && numbers.iter().all(|&x| x < level.into());
        self.found.as_ref().is_some_and(|found| found.solved.iter().any(within))
    }

    fn value_formula(&self) -> Option<&Expr> {
        self.found.as_ref().filter(|found| found.adds_up())?.formulas.value.as_ref()
    }

    fn guess(&mut self, numbers: &[u64]) -> Option<u64> {
        let value = evaluate(self.value_formula()?, numbers)?;
        self.used.fetch_or(!self.is_small(numbers), Relaxed);
        Some(value)
    }

    fn guess_losing(&self, numbers: &[u64]) -> Option<bool> {
        let formulas = &self.found.as_ref()?.formulas;
        match &formulas.losing {
            Some(losing) => Some(evaluate(losing, numbers)? != 0),
            None => Some(evaluate(formulas.value.as_ref()?, numbers)? == 0),
        }
    }

    /// The first `limit` moves that pass `test`, among those that turn up in time. `test` sees only their numbers.
    fn find_moves(
        &self,
        from: &Component,
        limit: usize,
        budget: &Budget,
        test: impl Fn(&[Numbers]) -> bool,
    ) -> Result<Vec<Vec<Component>>> {
        let (short, mut moves) =
            (slice(budget, MOVE_TIME.min(budget.time_left().unwrap_or(Duration::MAX) / 2)), Vec::new());
        let mut meter = short.meter();
        let listed = until_stopped(self.exact.moves(from, &short, &mut |parts| {
            meter.spend(256)?;
            if parts
                .iter()
                .map(Component::small)
                .collect::<Option<SmallVec<[_; 2]>>>()
                .is_some_and(|parts| test(&parts))
            {
                moves.push(parts.to_vec());
            }
            // Some may yet turn out to be states that the formula does not speak of.
            if moves.len() < limit.saturating_add(8).min(MOST_MOVES) { Ok(()) } else { Err(Stop::ENOUGH) }
        }));
        match listed {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            _ => moves
                .retain(|parts| parts.iter().all(|part| self.name_of(part, budget).as_ref() == part.small().as_ref())),
        }
        moves.truncate(limit);
        Ok(moves)
    }

    fn moves_by_value(
        &self,
        from: &Component,
        target: &Number,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Component>>> {
        let Some(formula) = self.value_formula() else { return Ok(Vec::new()) };
        self.find_moves(from, limit, budget, |parts| {
            parts
                .iter()
                .try_fold(0, |total, part| Some(total ^ evaluate(formula, part)?))
                .is_some_and(|total| *target == total)
        })
    }

    /// Whether the formula for the value speaks for `state`, and an exact answer is out of reach.
    fn is_far(&self, state: &Component, budget: &Budget) -> bool {
        self.value_formula().is_some() && self.name_of(state, budget).is_some_and(|numbers| !self.is_small(&numbers))
    }

    fn by_values(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Verdict> {
        let mut verdict = sum::by_values(self, position, Question { moves: 0, ..question }, budget)?;
        let (total, values) =
            (verdict.value.clone().unwrap_or_default(), verdict.component_values.clone().unwrap_or_default());
        let mut order: Vec<usize> = (0..position.len()).filter(|_| !total.is_zero()).collect();
        if question.moves == 1 {
            order.retain(|&index| &values[index] ^ &total < values[index]);
        }
        let short = slice(budget, 2 * MOVE_TIME);
        for index in order {
            let (from, target, wanted) =
                (&position[index], &values[index] ^ &total, question.moves - verdict.moves.len());
            if wanted == 0 {
                break;
            } else if !self.is_far(from, budget) {
                sum::collect_moves(&mut *self.exact, index, from, &target, question.moves, budget, &mut verdict.moves)?;
            } else if short.check().is_ok() {
                verdict
                    .moves
                    .extend(self.moves_by_value(from, &target, wanted, &short)?.iter().map(|to| Move::new(index, to)));
            }
        }
        Ok(verdict)
    }

    /// The verdict for one component, by whichever formula there is.
    fn alone(&mut self, state: &Component, question: Question, budget: &Budget) -> Result<Option<Verdict>> {
        let Some(numbers) = self.name_of(state, budget).filter(|numbers| !self.is_small(numbers)) else {
            return Ok(None);
        };
        let Some(loses) = self.guess_losing(&numbers) else { return Ok(None) };
        if !loses && self.found.as_ref().is_some_and(Discovery::has_draws) {
            return Ok(None);
        }
        self.used.store(true, Relaxed);
        let mut verdict = Verdict::new(Outcome::win_if(!loses));
        let value = self.found.as_ref().and_then(|found| evaluate(found.formulas.value.as_ref()?, &numbers));
        verdict.value = value.or(loses.then_some(0)).map(Number::from);
        if !loses && question.moves > 0 {
            let wins = |parts: &[Numbers]| match parts {
                [] => question.convention == Convention::Normal,
                [only] => self.guess_losing(only) == Some(true),
                _ => false,
            };
            verdict.moves =
                self.find_moves(state, question.moves, budget, wins)?.iter().map(|to| Move::new(0, to)).collect();
        }
        Ok(Some(verdict))
    }
}

impl Ruleset for Assumed {
    fn arity(&self) -> Arity {
        self.exact.arity()
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        self.exact.moves(from, budget, sink)
    }

    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>> {
        if let Some(value) = self.quickly(budget, |this, short| this.exact.value(component, short))? {
            return Ok(value);
        }
        match self.name_of(component, budget).and_then(|numbers| self.guess(&numbers)) {
            Some(value) => Ok(Some(value.into())),
            None => self.exact.value(component, budget),
        }
    }

    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        if let Some(value) = self.quickly(budget, |this, short| this.exact.small_value(named, short))? {
            return Ok(value);
        }
        match self.applies_to(named, budget).then(|| self.guess(named)).flatten() {
            Some(value) => Ok(Some(value)),
            None if self.prefers_outcomes() && !self.is_small(named) => Ok(None),
            None => self.exact.small_value(named, budget),
        }
    }

    fn valid(&self, numbers: &[u64], budget: &Budget) -> Result<bool> {
        self.exact.valid(numbers, budget)
    }

    fn start(&self, named: Component, budget: &Budget) -> Result<Component> {
        let state = self.exact.start(named.clone(), budget)?;
        if state != named {
            let mut known = self.named.borrow_mut();
            if known.len() >= MOST_REMEMBERED.min(budget.bytes() as usize / 1024) {
                known.clear();
            }
            known.insert(state.clone(), named);
        }
        Ok(state)
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        if !self.is_far(from, budget) {
            return self.exact.moves_to_value(from, target, budget, sink);
        }
        self.used.store(true, Relaxed);
        self.moves_by_value(from, target, MOST_MOVES, budget)?.iter().try_for_each(|parts| sink(parts))
    }

    fn count_moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget) -> Result<Number> {
        let Some(formula) = self.value_formula().filter(|_| self.is_far(from, budget)).cloned() else {
            return self.exact.count_moves_to_value(from, target, budget);
        };
        // A count must see every move, so it gets the whole budget and may fail.
        self.used.store(true, Relaxed);
        let (mut count, mut meter) = (0, budget.meter());
        until_stopped(self.exact.moves(from, budget, &mut |parts| {
            let total = parts.iter().try_fold(0, |total, part| Some(total ^ evaluate(&formula, &part.small()?)?));
            let unknown = || crate::theory::Error::new(ErrorKind::Undecided, "the formula does not cover every move");
            count += u64::from(*target == total.ok_or_else(unknown)?);
            Ok(meter.spend(256)?)
        }))?;
        Ok(Number::from(count))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Verdict>> {
        let exactly = |this: &mut Self, budget: &Budget| {
            sum::solve(&mut *this.exact, &mut this.misere, position, question, budget)
        };
        if let Some(verdict) = self.quickly(budget, exactly)? {
            return Ok(Some(verdict));
        }
        if position.iter().any(|state| self.is_far(state, budget)) {
            return self.by_values(position, question, budget).map(Some);
        }
        if let [state] = position
            && let Some(verdict) = self.alone(state, question, budget)?
        {
            return Ok(Some(verdict));
        }
        exactly(self, budget).map(Some).map_err(|error| match error.kind() {
            ErrorKind::Time | ErrorKind::Memory => error.with_hint("no discovered formula covers this position"),
            _ => error,
        })
    }

    fn prefers_outcomes(&self) -> bool {
        self.exact.prefers_outcomes()
            || self.found.as_ref().is_some_and(|found| found.losing().is_some() && !found.adds_up())
    }

    fn is_misere_nim(&self) -> bool {
        self.exact.is_misere_nim()
    }

    fn tally(&self, convention: Convention) -> Option<Box<dyn Tally>> {
        self.exact.tally(convention).or_else(|| {
            let found = self.found.as_ref().filter(|found| self.exact.takes_any_list() && !found.has_draws())?;
            let by_value = || Some(found.formulas.value.clone()?.with(Binary::Equal, 0));
            Some(Box::new(FormulaTally::new(&found.formulas.losing.clone().or_else(by_value)?, self.used.clone())?))
        })
    }

    fn heap_formula(&mut self, budget: &Budget) -> Result<Option<HeapFormula>> {
        self.exact.heap_formula(budget)
    }

    fn heap_values(&mut self, to: u64, budget: &Budget) -> Result<Option<Values>> {
        Ok(self.quickly(budget, |this, short| this.exact.heap_values(to, short))?.flatten())
    }

    fn proved_period(&mut self, to: u64, budget: &Budget) -> Result<Option<(Period, Values)>> {
        let exactly = |this: &mut Self, short: &Budget| match this.exact.proved_period(to, short)? {
            // Without a period the caller needs every value, so see whether the last is within reach.
            None if this.arity() == Arity::Fixed(1) => this.exact.small_value(&[to], short).map(|_| None),
            proved => Ok(proved),
        };
        if let Some(proved) = self.quickly(budget, exactly)? {
            return Ok(proved);
        }
        let guess = self.found.as_ref().and_then(|found| found.formulas.period.clone()).zip(self.value_formula());
        let Some((period, formula)) = guess else { return self.exact.proved_period(to, budget) };
        let values =
            (0..period.preperiod + period.length).map(|heap| evaluate(formula, &[heap]).unwrap_or(0)).collect();
        self.used.store(true, Relaxed);
        Ok(Some((period, values)))
    }

    fn evidence(&self) -> Evidence {
        self.found
            .as_ref()
            .filter(|_| self.used.load(Relaxed))
            .and_then(Discovery::evidence)
            .unwrap_or_else(|| self.exact.evidence())
    }

    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        let Some(found) = self.found.as_ref().filter(|_| self.used.load(Relaxed)) else {
            return self.exact.explain(position, verdict, convention, budget);
        };
        let claims =
            found.value().into_iter().chain(found.losing()).chain(found.definitions().iter().map(String::as_str));
        let claims: String = claims.map(|claim| format!("\n  {claim}")).collect();
        Ok(vec![format!("The answer rests on a discovered formula:{claims}"), found.grounds().to_owned()])
    }

    fn noun(&self) -> &'static str {
        self.exact.noun()
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        self.exact.describe(from, to)
    }

    fn action(&self, from: &Component, to: &[Component]) -> Option<Action> {
        self.exact.action(from, to)
    }

    fn draw(&self, component: &Component, to: Option<&[Component]>) -> Option<String> {
        self.exact.draw(component, to)
    }
}
