//! Sums of components, by the Sprague-Grundy theorem and by the rule of misère Nim.

use super::ruleset::{MoveSink, Question, Theory};
use crate::theory::{Budget, Component, Convention, Error, Finding, Flow, Move, Number, Result, Stop, until_stopped};

/// Answers from the Grundy value of each component. Under misère play the game must be `is_misere_nim`.
pub(crate) fn by_values(
    rules: &mut (impl Theory + ?Sized),
    position: &[Component],
    question: Question,
    budget: &Budget,
) -> Result<Finding> {
    let values = position.iter().map(|part| required_value(rules, part, budget)).collect::<Result<Vec<_>>>()?;
    let total = Total::of(&values);
    let mut verdict = Finding::of_value(total.value(question.convention));

    let targets = values.iter().enumerate().filter_map(|(index, value)| {
        total.winning_target(value, question.convention).map(|target| (index, target < *value, target))
    });
    // A lower value is within reach by the definition of mex; a higher one may take long to rule out.
    let can_wait = |&(_, lower, _): &(usize, bool, Number)| question.moves == 1 && !lower;
    let targets = targets.take(if question.moves == 0 { 0 } else { usize::MAX });
    for (index, _, target) in targets.clone().filter(|target| !can_wait(target)).chain(targets.filter(can_wait)) {
        if verdict.moves.len() == question.moves {
            break;
        }
        let list = |sink: &mut MoveSink<'_>| rules.moves_to_value(&position[index], &target, budget, sink);
        collect_moves(index, question.moves, budget, &mut verdict.moves, list)?;
    }
    verdict.component_values = Some(values);
    Ok(verdict)
}

/// Appends the moves that `list` emits for the component at `index`, until there are `limit`.
pub(crate) fn collect_moves(
    index: usize,
    limit: usize,
    budget: &Budget,
    moves: &mut Vec<Move>,
    list: impl FnOnce(&mut MoveSink<'_>) -> Flow,
) -> Result<()> {
    let mut bytes = 0;
    until_stopped(list(&mut |parts| {
        bytes += size_of::<Move>() as u64 + parts.iter().map(Component::bytes).sum::<u64>();
        budget.fit(bytes, "the list of winning moves")?;
        moves.push(Move::new(index, parts));
        if moves.len() < limit { Ok(()) } else { Err(Stop::ENOUGH) }
    }))
}

/// The value of a component that must have one.
pub(crate) fn required_value(
    rules: &mut (impl Theory + ?Sized),
    component: &Component,
    budget: &Budget,
) -> Result<Number> {
    rules.value(component, budget)?.ok_or_else(|| no_value(component))
}

pub(crate) fn no_value(component: &Component) -> Error {
    Error::input(format!("play from {component} can go on for ever, so it has no Grundy value"))
        .with_hint("`grundy solve` gives the outcome of such a position")
}

/// What a sum of Grundy values comes to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Total {
    pub(crate) xor: Number,
    /// How many of the values exceed 1, which is all else that misère Nim asks.
    pub(crate) above_one: usize,
}

impl Total {
    pub(crate) fn of(values: &[Number]) -> Self {
        let mut total = Self::default();
        values.iter().for_each(|value| total.insert(value));
        total
    }

    pub(crate) fn insert(&mut self, value: &Number) {
        self.xor ^= value;
        self.above_one += usize::from(value.bits() > 1);
    }

    pub(crate) fn remove(&mut self, value: &Number) {
        self.xor ^= value;
        self.above_one -= usize::from(value.bits() > 1);
    }

    /// The Grundy value, or the misère Grundy value, of the sum.
    pub(crate) fn value(&self, convention: Convention) -> Number {
        let swapped = convention == Convention::Misere && self.above_one == 0;
        &self.xor ^ &Number::from(u64::from(swapped))
    }

    /// The one value that the component now worth `value` would have to take for the sum to be lost, if it differs.
    pub(crate) fn winning_target(&self, value: &Number, convention: Convention) -> Option<Number> {
        let mut others = self.clone();
        others.remove(value);
        Some(others.value(convention)).filter(|target| target != value)
    }
}
