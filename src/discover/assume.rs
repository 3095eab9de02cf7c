//! Hands a solver a discovered formula to fall back on.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use smallvec::SmallVec;

use super::data::Target;
use super::formula::{Binary, Expr, Point};
use super::tally::FormulaTally;
use super::{Discovery, Search, far};
use crate::engine::explain::brief;
use crate::engine::ruleset::Tally;
use crate::prove::Prover;
use crate::solver::consistency::{Claim, Examiner};
use crate::solver::{Guess, Solver};
use crate::theory::{Arity, Budget, Component, Evidence, Number, Outcome, Period, Result, attempt};

/// How many of the positions that are asked about also test the formula, and the most numbers in such a position.
const MOST_TESTED: usize = 64;
const LONGEST_TESTED: usize = 10_000;
/// Nobody has asked for a search for theorems, so it must not hold up an exact answer for long.
const THEOREM_TIME: Duration = Duration::from_secs(4);

/// A solver that falls back on a discovered formula, labelled as conjectured, where `solver` has no quick answer.
///
/// The formula is sought when it is first needed, and applies to numbers up to 2^64 - 1. A winning move is given if one
/// turns up within a second. It is not used where the rule has a part that its tests could not exercise.
///
/// ```
/// use grundy::{Evidence, Outcome, Rule, Settings, Solver};
///
/// let rule = Rule::from_moves("[n - d for d in divisors(max(n, 1)) if d < n]")?;
/// let mut solver = grundy::discover::assume(Solver::from_rule(&rule, &Settings::default())?)?;
/// let position = solver.position([1_000_000_000_000_000_004])?;
/// assert_eq!(solver.outcome(&position)?, Outcome::Win);
/// assert_ne!(solver.evidence(), Evidence::Proved);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn assume(mut solver: Solver) -> Result<Solver> {
    if solver.arity() == Arity::Fixed(0) || !solver.rules.facts().is_impartial() {
        return Ok(solver);
    }
    let mut twin = solver.reopen(&solver.settings)?;
    solver.rules.fall_back_on(Box::new(move |budget| {
        twin.set_budget(budget);
        let discovery = Search::new().run(&twin)?;
        let is_tested = discovery.evidence().is_some_and(|evidence| evidence != Evidence::Proved);
        let budget = twin.settings.budget.clone().with_time(Duration::MAX);
        let examiner = is_tested.then(|| Examiner::new(&twin, &twin.settings.clone().with_budget(budget.clone())));
        Ok(Some(Box::new(Assumption::new(discovery, examiner.transpose()?, true, budget))))
    }));
    Ok(solver)
}

/// A solver that falls back on a formula that it has discovered and proved, where `solver` has no quick answer. Its
/// answers stay proved. A game for which no formula could be proved is returned as it is.
///
/// ```
/// use grundy::{Evidence, Outcome, Rule, Settings, Solver};
///
/// let rule = Rule::from_moves("range(n - 1, -1, -2)")?;
/// let mut solver = grundy::discover::with_proofs(Solver::from_rule(&rule, &Settings::default())?)?;
/// let position = solver.position([1_000_000_000_000])?;
/// assert_eq!((solver.outcome(&position)?, solver.evidence()), (Outcome::Loss, Evidence::Proved));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn with_proofs(mut solver: Solver) -> Result<Solver> {
    let mut budget = solver.settings.budget.clone();
    budget.restart();
    let is_plain = matches!(solver.arity(), Arity::Fixed(1..=4)) && solver.rules.facts().is_impartial();
    if !is_plain || !Prover::new(&solver, &budget).is_ok_and(|prover| prover.may_succeed()) {
        return Ok(solver);
    }
    let mut twin = solver.reopen(&solver.settings)?;
    solver.rules.fall_back_on(Box::new(move |budget| {
        twin.set_budget(budget.slice(THEOREM_TIME));
        let budget = budget.with_time(Duration::MAX);
        // The rule may fail at a position that the user's play never reaches.
        let Ok(discovery) = attempt(Search::run_for_theorems(&twin))? else { return Ok(None) };
        Ok(Some(Box::new(Assumption::new(discovery, None, false, budget))))
    }));
    Ok(solver)
}

/// A discovery as it is put to use.
struct Assumption {
    discovery: Discovery,
    /// Whether the user asked for a conjecture.
    is_requested: bool,
    /// Tests a conjecture once more at the positions that are asked about.
    examiner: Option<RefCell<Examiner>>,
    budget: Budget,
    tested: RefCell<Vec<Vec<i64>>>,
    /// Why the formula must not be used beyond the table.
    objection: RefCell<Option<String>>,
    /// The least size up to which the table is complete, among the lengths that it has spoken for.
    checked_to: Cell<u64>,
}

impl Assumption {
    fn new(discovery: Discovery, examiner: Option<Examiner>, is_requested: bool, budget: Budget) -> Self {
        let hidden = discovery.formulas.grounds().coverage.hidden_side();
        let objection = match hidden {
            _ if discovery.evidence() == Some(Evidence::Proved) => None,
            _ if discovery.evidence().is_none() => discovery.formulas.failure.clone(),
            Some(place) => Some(format!("A formula fits, but a test at {place} has a case that was never exercised.")),
            None => None,
        };
        let (examiner, objection) = (examiner.map(RefCell::new), objection.into());
        let (tested, checked_to) = (RefCell::default(), u64::MAX.into());
        Self { discovery, is_requested, examiner, budget, tested, objection, checked_to }
    }

    fn level(&self, length: usize) -> u64 {
        self.discovery.solved.iter().find(|solved| solved.0 == length).map_or(0, |solved| solved.1.into())
    }

    /// Tests the formula at a position beyond the table, unless enough of them have been.
    fn examine(&self, numbers: &[u64]) {
        let Some(examiner) = self.examiner.as_ref().filter(|_| self.tested.borrow().len() < MOST_TESTED) else {
            return;
        };
        let Ok(numbers) = numbers.iter().map(|&number| i64::try_from(number)).collect::<Result<Vec<_>, _>>() else {
            return;
        };
        let formulas = &self.discovery.formulas;
        let Some(formula) = formulas.value.as_ref().or(formulas.losing.as_ref()) else { return };
        if numbers.len() > LONGEST_TESTED || self.tested.borrow().contains(&numbers) {
            return self.tested.borrow_mut().push(Vec::new());
        }
        let evaluate = far::answers_of(formula);
        let answers = &mut |numbers: &[i64], steps: &mut u64| evaluate(&[], numbers, steps);
        let mut claim = Claim { is_value: formulas.value.is_some(), has_draws: self.discovery.has_draws(), answers };
        if !examiner.borrow_mut().admits(&mut claim, &numbers, &formulas.grounds().coverage, &self.budget) {
            let position = brief(&Component::new(numbers.iter().copied().map(Number::from_i64)));
            self.objection.replace(Some(format!(
                "A formula fits small positions, but the moves from {position} do not bear it out."
            )));
        }
        self.tested.borrow_mut().push(numbers);
    }
}

fn evaluate(formula: &Expr, numbers: &[u64]) -> Option<u64> {
    let numbers: SmallVec<[i128; 4]> = numbers.iter().map(|&number| number.into()).collect();
    formula.evaluate(Point { numbers: &numbers, constants: &[] })?.try_into().ok()
}

impl Guess for Assumption {
    fn evidence(&self) -> Option<Evidence> {
        Some(match self.discovery.evidence()? {
            Evidence::Conjectured { checked_to } => {
                Evidence::Conjectured { checked_to: checked_to.min(self.checked_to.get()) }
            }
            proved => proved,
        })
    }

    fn covers(&self, numbers: &[u64]) -> bool {
        if self.discovery.arity().is_some_and(|arity| arity != numbers.len()) {
            return false;
        }
        if self.has_solved(numbers) {
            return true;
        }
        if self.objection.borrow().is_none() {
            self.examine(numbers);
        }
        self.checked_to.set(self.checked_to.get().min(self.level(numbers.len()).saturating_sub(1)));
        self.objection.borrow().is_none()
    }

    fn objection(&self) -> Option<String> {
        self.objection.borrow().clone()
    }

    fn is_withdrawn(&self) -> bool {
        self.is_requested && self.objection.borrow().is_some()
    }

    fn has_solved(&self, numbers: &[u64]) -> bool {
        let level = self.level(numbers.len());
        !numbers.is_empty() && numbers.iter().all(|&number| number < level)
    }

    fn value(&self, numbers: &[u64]) -> Option<u64> {
        evaluate(self.discovery.formulas.value.as_ref()?, numbers)
    }

    fn adds_up(&self) -> bool {
        self.discovery.adds_up()
    }

    fn outcome(&self, numbers: &[u64]) -> Option<Outcome> {
        let loses = match &self.discovery.formulas.losing {
            Some(losing) => evaluate(losing, numbers)? != 0,
            None => self.value(numbers)? == 0,
        };
        (loses || !self.discovery.has_draws()).then_some(Outcome::win_if(!loses))
    }

    fn move_to(&self, numbers: &[u64], value: u64, budget: &Budget) -> Option<Vec<Vec<u64>>> {
        let formulas = &self.discovery.formulas;
        let proven = formulas.proof(Target::Value).or(formulas.proof(Target::Losing).filter(|_| value == 0))?;
        proven.proof.move_to(numbers, value, budget).ok()?
    }

    fn has_losses(&self) -> bool {
        self.discovery.losing().is_some()
    }

    fn period(&self) -> Option<Period> {
        self.discovery.formulas.period.clone().filter(|_| self.objection.borrow().is_none())
    }

    fn tally(&self, used: Arc<AtomicBool>) -> Option<Box<dyn Tally>> {
        let formulas = &self.discovery.formulas;
        let by_value = || Some(formulas.value.clone()?.with(Binary::Equal, 0));
        let is_usable = !self.discovery.has_draws() && self.objection.borrow().is_none();
        let losing = formulas.losing.clone().or_else(by_value).filter(|_| is_usable)?;
        Some(Box::new(FormulaTally::new(&losing, used)?))
    }

    fn explanation(&self) -> Vec<String> {
        let found = &self.discovery;
        let definitions = found.definitions().iter().map(String::as_str);
        let claims = found.value().into_iter().chain(found.losing()).chain(definitions);
        let claims: String = claims.map(|claim| format!("\n  {claim}")).collect();
        let paragraphs = [format!("The answer rests on a discovered formula:{claims}"), found.grounds().to_owned()];
        let proof = found.explain(&self.budget.clone().with_time(THEOREM_TIME)).unwrap_or_default();
        paragraphs.into_iter().chain(found.formulas.grounds().unexercised()).chain(proof).collect()
    }
}
