//! Recognises a rule as a subtraction game or an octal game, at every size, so that their theorems apply to it.

use super::automata::Decider;
use super::game::{Translation, some_move};
use super::logic::{Logic, Term};
use super::relation::Family;
use crate::theory::{Error, Result};

/// The most runs of amounts in a subtraction set, and the most digits of an octal code.
const MOST_RUNS: usize = 64;
const LONGEST_CODE: i128 = 64;

/// The name of the built-in game that has just the moves of a rule on one pile, if there is one.
pub(super) fn name(translation: &Translation<'_>, decider: &mut Decider<'_>) -> Result<Option<String>> {
    let logic = translation.logic;
    let [pile, larger, smaller, taken] = [(); 4].map(|()| logic.variable(None));
    let (moves, zero) = (translation.moves(&[pile])?, logic.integer(0));
    let families = &moves.value[..];
    if families.iter().any(|family| {
        family.ending.is_some() || family.parts.len() > 2 || family.parts.iter().any(|part| part.len() != 1)
    }) {
        return Ok(None);
    }
    let heaps = |family: &Family| [0, 1].map(|place| family.parts.get(place).map_or(zero, |part| part[0]));
    let is_odd = |family: &Family| {
        let [a, b] = heaps(family);
        logic.any([logic.less(a, zero), logic.less(b, zero), logic.less(pile, logic.add(a, b))])
    };
    if decider.is_possible(logic.any([moves.fails, some_move(logic, families, is_odd)]))? {
        return Ok(None);
    }

    let is_move = some_move(logic, families, |family| {
        let [a, b] = heaps(family);
        let leaves = |a, b| logic.all([logic.equal(larger, a), logic.equal(smaller, b)]);
        logic.any([leaves(a, b), leaves(b, a)])
    });
    let adds_up = logic.equal(pile, logic.sum(0, [(larger, 1), (smaller, 1), (taken, 1)]));
    let shapes = [
        logic.all([logic.is_zero(larger), logic.is_zero(smaller)]),
        logic.all([logic.is_not_zero(larger), logic.is_zero(smaller)]),
        logic.all([logic.is_not_zero(smaller), logic.at_most(smaller, larger)]),
    ];
    // For no heap, one heap and two heaps left: the amounts that may be taken, which must not depend on the heaps.
    let mut amounts = Vec::new();
    for shape in shapes {
        let ever = |is_move: Term| logic.exists(&[pile, larger, smaller], logic.all([adds_up, shape, is_move]));
        let is_uneven = decider.is_possible(logic.all([ever(is_move), ever(logic.not(is_move))]))?;
        match if is_uneven { None } else { runs(logic, decider, taken, ever(is_move))? } {
            Some(runs) => amounts.push(runs),
            None => return Ok(None),
        }
    }
    Ok(spell(&amounts))
}

/// The numbers that meet a condition as runs from a first to a last, if there are few runs and they end.
fn runs(
    logic: &Logic,
    decider: &mut Decider<'_>,
    variable: Term,
    condition: Term,
) -> Result<Option<Vec<(i128, i128)>>> {
    let (mut runs, mut from) = (Vec::new(), 0);
    let mut next = |condition: Term, from: i128| {
        let is_later = logic.at_most(logic.integer(from), variable);
        Ok::<_, Error>(decider.example(logic.all([condition, is_later]), &[variable])?.map(|found| found[0]))
    };
    while let Some(first) = next(condition, from)? {
        let Some(end) = next(logic.not(condition), first)?.filter(|_| runs.len() < MOST_RUNS) else { return Ok(None) };
        runs.push((first, end - 1));
        from = end;
    }
    Ok(Some(runs))
}

fn spell(amounts: &[Vec<(i128, i128)>]) -> Option<String> {
    let has = |left: usize, taken: i128| amounts[left].iter().any(|run| (run.0..=run.1).contains(&taken));
    let most = amounts.iter().flatten().map(|run| run.1).max()?;
    if has(0, 0) || has(1, 0) {
        return None;
    } else if amounts[0] == amounts[1] && amounts[2].is_empty() {
        let run =
            |&(first, last): &(i128, i128)| if first == last { first.to_string() } else { format!("{first}..{last}") };
        return Some(format!("sub:{}", Vec::from_iter(amounts[0].iter().map(run)).join(",")));
    }
    let digit = |taken: i128| (0..3).map(|left| u8::from(has(left, taken)) << left).sum::<u8>().to_string();
    (most <= LONGEST_CODE).then(|| format!("{}.{}", digit(0), String::from_iter((1..=most.max(1)).map(digit))))
}
