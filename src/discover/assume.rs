//! Hands a solver a discovered formula to fall back on.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use smallvec::SmallVec;

use super::formula::{Binary, Expr, Point};
use super::tally::FormulaTally;
use super::{Discovery, Search};
use crate::engine::ruleset::Tally;
use crate::solver::{Guess, Solver};
use crate::theory::{Arity, Evidence, Outcome, Period, Result};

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
pub fn assume(mut solver: Solver) -> Result<Solver> {
    if solver.arity() == Arity::Fixed(0) || !solver.rules.facts().is_impartial() {
        return Ok(solver);
    }
    let mut twin = solver.reopen(&solver.settings)?;
    solver.rules.fall_back_on(Box::new(move |budget| {
        twin.set_budget(budget);
        Ok(Box::new(Search::new().run(&twin)?))
    }));
    Ok(solver)
}

fn evaluate(formula: &Expr, numbers: &[u64]) -> Option<u64> {
    let numbers: SmallVec<[i128; 4]> = numbers.iter().map(|&number| number.into()).collect();
    formula.evaluate(Point { numbers: &numbers, constants: &[] })?.try_into().ok()
}

impl Guess for Discovery {
    fn evidence(&self) -> Option<Evidence> {
        Discovery::evidence(self)
    }

    fn takes(&self, count: usize) -> bool {
        self.arity().is_none_or(|arity| arity == count)
    }

    fn has_solved(&self, numbers: &[u64]) -> bool {
        self.solved.iter().any(|&(length, level)| length == numbers.len() && numbers.iter().all(|&x| x < level.into()))
    }

    fn value(&self, numbers: &[u64]) -> Option<u64> {
        evaluate(self.formulas.value.as_ref()?, numbers)
    }

    fn adds_up(&self) -> bool {
        Discovery::adds_up(self) && self.formulas.value.is_some()
    }

    fn outcome(&self, numbers: &[u64]) -> Option<Outcome> {
        let loses = match &self.formulas.losing {
            Some(losing) => evaluate(losing, numbers)? != 0,
            None => Guess::value(self, numbers)? == 0,
        };
        (loses || !self.has_draws()).then_some(Outcome::win_if(!loses))
    }

    fn has_losses(&self) -> bool {
        self.losing().is_some()
    }

    fn period(&self) -> Option<Period> {
        self.formulas.period.clone()
    }

    fn tally(&self, used: Arc<AtomicBool>) -> Option<Box<dyn Tally>> {
        let by_value = || Some(self.formulas.value.clone()?.with(Binary::Equal, 0));
        let losing = self.formulas.losing.clone().or_else(by_value).filter(|_| !self.has_draws())?;
        Some(Box::new(FormulaTally::new(&losing, used)?))
    }

    fn explanation(&self) -> Vec<String> {
        let definitions = self.definitions().iter().map(String::as_str);
        let claims = Discovery::value(self).into_iter().chain(self.losing()).chain(definitions);
        let claims: String = claims.map(|claim| format!("\n  {claim}")).collect();
        vec![format!("The answer rests on a discovered formula:{claims}"), self.grounds().to_owned()]
    }
}
