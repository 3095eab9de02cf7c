//! What the unit tests share: seeded property tests, and a brute force that knows only a game's moves.

use std::collections::{BTreeSet, HashMap};

use proptest::test_runner::{Config, RngSeed};

use crate::engine::ruleset::all_moves;
use crate::{Budget, Component, Convention, Outcome, Position, Solver};

/// Runs `cases` cases, the same ones every time.
pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Plain recursion over the moves of an acyclic game, with no formula and none of the engine.
#[derive(Default)]
pub(crate) struct BruteForce {
    values: HashMap<Component, u64>,
    misere_values: HashMap<Vec<Component>, u64>,
}

fn mex(values: &BTreeSet<u64>) -> u64 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

fn options(solver: &Solver, component: &Component) -> Vec<Vec<Component>> {
    all_moves(&*solver.rules, component, &Budget::default()).unwrap()
}

impl BruteForce {
    /// The Grundy value of a sum, or its misère Grundy value if that is the solver's convention.
    pub(crate) fn value(&mut self, solver: &Solver, sum: &[Component]) -> u64 {
        if solver.convention() == Convention::Normal {
            return sum.iter().fold(0, |total, component| total ^ self.normal_value(solver, component));
        }
        let mut sum: Vec<Component> = sum.iter().filter(|part| !options(solver, part).is_empty()).cloned().collect();
        sum.sort();
        if let Some(&value) = self.misere_values.get(&sum) {
            return value;
        }
        let mut reached = BTreeSet::new();
        for (index, component) in sum.iter().enumerate() {
            for parts in options(solver, component) {
                reached.insert(self.value(solver, &[&sum[..index], &parts, &sum[index + 1..]].concat()));
            }
        }
        let value = if reached.is_empty() { 1 } else { mex(&reached) };
        self.misere_values.insert(sum, value);
        value
    }

    fn normal_value(&mut self, solver: &Solver, component: &Component) -> u64 {
        if let Some(&value) = self.values.get(component) {
            return value;
        }
        let value = mex(&options(solver, component).iter().map(|parts| self.value(solver, parts)).collect());
        self.values.insert(component.clone(), value);
        value
    }

    /// Asserts the outcome, any value, the one move and the list of all winning moves, in order.
    pub(crate) fn check(&mut self, solver: &mut Solver, position: &Position) {
        let context = format!("{} {position:?} {:?}", solver.name(), solver.convention());
        let value = self.value(solver, position.components());
        let mut winning = solver.moves(position, usize::MAX).unwrap();
        winning.retain(|played| self.value(solver, position.after(played).components()) == 0);

        let (one, all) = (solver.solve(position).unwrap(), solver.solve_all(position, usize::MAX).unwrap());
        for outcome in [solver.outcome(position).unwrap(), one.outcome(), all.outcome()] {
            assert_eq!(outcome, Outcome::win_if(value != 0), "{context}");
        }
        assert!(one.value().is_none_or(|given| *given == value), "{context}: {one:?}, expected {value}");
        assert_eq!(all.moves(), winning, "{context}");
        assert_eq!(one.moves().len(), winning.len().min(1), "{context}");
        assert!(one.moves().iter().all(|played| winning.contains(played)), "{context}");
        assert!(!solver.explain(position, &one).unwrap().is_empty(), "{context}");
    }
}
