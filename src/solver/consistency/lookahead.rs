//! One move ahead in any game, whether it is a rule or built in.

use std::collections::HashMap;

use crate::rules::probe::{Fork, Listing, Probe, Sampling};
use crate::solver::{Settings, Solver};
use crate::theory::{Arity, Budget, Component, ComponentKind, ErrorKind, Number, Outcome, Result, Stop, until_stopped};

/// The steps that a move of a built-in game counts for.
const MOVE_STEPS: u64 = 16;
/// States that no user can name are solved if their numbers add up to no more than this.
const TINY: u64 = 64;
const MOST_SOLVED: usize = 256;

/// The value of a state where it has one, and its outcome.
pub(super) type Answer = (Option<i64>, Outcome);

pub(super) struct Lookahead {
    pub(super) solver: Solver,
    probe: Option<Probe>,
    solved: HashMap<Vec<i64>, Option<Answer>>,
}

fn component(numbers: &[i64]) -> Component {
    Component::new(numbers.iter().copied().map(Number::from_i64))
}

fn integers(component: &Component) -> Option<Vec<i64>> {
    component.is_plain().then(|| component.numbers().iter().map(Number::to_i64).collect())?
}

impl Lookahead {
    pub(super) fn new(solver: &Solver, settings: &Settings) -> Result<Self> {
        let probe = solver.rule().map(|rule| Probe::new(rule, &settings.constants, &settings.budget)).transpose()?;
        // The table in a checkpoint is of no use here, and has another writer.
        let settings = Settings { checkpoint: None, ..settings.clone() };
        Ok(Self { solver: solver.reopen(&settings)?, probe, solved: HashMap::new() })
    }

    pub(super) fn is_rule(&self) -> bool {
        self.probe.is_some()
    }

    /// How many numbers a position has, unless it is a list.
    pub(super) fn width(&self) -> Option<usize> {
        match self.solver.arity() {
            Arity::Fixed(width) => Some(width),
            Arity::OneOrTwo => Some(1),
            Arity::Any => None,
        }
    }

    /// Whether its numbers are sizes that may be huge, unlike the sides of a board or the vertices of a graph.
    pub(super) fn has_far_positions(&self) -> bool {
        matches!(self.solver.kind(), ComponentKind::Pile | ComponentKind::Piles | ComponentKind::Coin)
    }

    /// The numbers in the rule.
    pub(super) fn landmarks(&self) -> Vec<u64> {
        self.probe.as_ref().map_or_else(|| self.solver.rules.landmarks(), Probe::numbers)
    }

    /// About how many steps a rule has taken, by which those of `valid` and `start` are counted.
    pub(super) fn steps(&self) -> u64 {
        self.probe.as_ref().map_or(0, Probe::steps)
    }

    pub(super) fn place(&self, fork: Fork) -> String {
        self.probe.as_ref().map(|probe| probe.place(fork)).unwrap_or_default()
    }

    /// The state for these numbers, unless they are not valid or the rule fails on them.
    pub(super) fn state(&mut self, named: &[i64], budget: &Budget) -> Option<Vec<i64>> {
        let short = budget.clone().with_checks(2).with_bytes(budget.bytes().min(16 << 20));
        match &mut self.probe {
            Some(probe) => probe.state(named, &short).ok()?,
            None => {
                let numbers = Vec::from_iter(named.iter().map(|&number| number as u64));
                self.solver.rules.valid(&numbers, &short).ok()?.then(|| named.to_vec())
            }
        }
    }

    /// The numbers that a user would name for `state`, if there are such.
    pub(super) fn name<'a>(&mut self, state: &'a [i64], budget: &Budget) -> Option<&'a [i64]> {
        if let Some(probe) = &mut self.probe {
            return probe.name(state, budget);
        }
        let fits = self.width().map_or(!state.is_empty(), |width| width == state.len());
        let is_valid = fits && state.iter().all(|&number| number >= 0) && self.state(state, budget).is_some();
        let started = is_valid.then(|| self.solver.rules.start(component(state), budget).ok())??;
        (started == component(state)).then_some(state)
    }

    pub(super) fn moves(&mut self, state: &[i64], sampling: &Sampling<'_>, budget: &Budget) -> Result<Listing> {
        if let Some(probe) = &mut self.probe {
            return probe.moves(state, sampling, budget);
        }
        let short = budget.clone().with_checks(2 + (sampling.steps >> 12)).with_bytes(budget.bytes().min(16 << 20));
        let (mut listing, rules) = (Listing::default(), &self.solver.rules);
        let mut note = |parts: &[Component]| {
            let numbers = parts.iter().map(|part| part.numbers().len() as u64).sum::<u64>();
            listing.steps += MOVE_STEPS + 4 * numbers;
            listing.push(&Vec::from_iter(parts.iter().map(integers)));
            if listing.steps < sampling.steps { Ok(()) } else { Err(Stop::ENOUGH) }
        };
        let listed =
            rules.start(component(state), &short).and_then(|from| until_stopped(rules.moves(&from, &short, &mut note)));
        budget.check()?;
        listing.is_complete = listed.is_ok() && listing.steps < sampling.steps && rules.facts().is_impartial();
        Ok(listing)
    }

    /// The exact answer for a tiny state, such as the end of a game whose `valid` refuses it.
    pub(super) fn solve(&mut self, state: &[i64], steps: &mut u64, budget: &Budget) -> Result<Option<Answer>> {
        if state.len() > 8 || state.iter().fold(0, |sum, number| number.unsigned_abs().saturating_add(sum)) > TINY {
            return Ok(None);
        }
        if let Some(&known) = self.solved.get(state).or((self.solved.len() >= MOST_SOLVED).then_some(&None)) {
            return Ok(known);
        }
        let short = budget.clone().with_checks(16).with_threads(1);
        self.solver.set_budget(short.clone());
        let own = match &mut self.probe {
            Some(probe) => probe.component(state, &short),
            None => Ok(component(state)),
        };
        let answer = match own.and_then(|own| self.solver.ask_within(&[own], 0, true)) {
            Ok(verdict) => Some((verdict.value().and_then(Number::to_i64), verdict.outcome())),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(_) => None,
        };
        *steps += if answer.is_some() { 256 } else { 1 << 16 };
        self.solved.insert(state.to_vec(), answer);
        Ok(answer)
    }
}
