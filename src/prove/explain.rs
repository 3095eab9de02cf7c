//! Finds what a student would say in a proof. Every statement in it has been decided, like the proof itself.

use super::account::{Change, Ends, Steps};
use super::automata::Decider;
use super::game::some_move;
use super::induction::{Induction, Layer, shown};
use super::logic::Term;
use super::relation::Family;
use super::strategy::{remainders, winning_moves};
use crate::theory::{Convention, Result, attempt};

const MOST_ENDS: usize = 5;
const LARGEST_MODULUS: i128 = 40;

/// The result of something that only adorns the proof, and so may be left out.
fn if_possible<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    Ok(attempt(result)?.ok().flatten())
}

pub(super) fn induction(induction: &Induction<'_>, decider: &mut Decider<'_>) -> Result<Option<Steps>> {
    let game = induction.translation.game;
    let Some(layer) = induction.layers.last() else { return Ok(None) };
    let names: Vec<String> = (0..layer.position.len()).map(|place| game.name(place)).collect();
    let numbers: Vec<(Term, String)> = layer.position.iter().copied().zip(names.iter().cloned()).collect();
    let mut steps = Steps {
        subject: induction.subject,
        misere: game.convention == Convention::Misere,
        descent: induction.plan.measure.descent(&names, game.is_list()),
        splits: layer.families.iter().any(|family| family.parts.len() > 1),
        ends: None,
        change: None,
        winning_moves: None,
    };
    if !game.is_list() {
        steps.ends = if_possible(ends(induction, layer, decider))?;
        steps.change = if_possible(what_moves_change(induction, layer, &numbers, decider))?;
        steps.winning_moves = if_possible(winning_moves(induction, layer, &numbers, decider))?;
    }
    Ok(Some(steps))
}

/// The positions with no move, if there are few.
fn ends(induction: &Induction<'_>, layer: &Layer, decider: &mut Decider<'_>) -> Result<Option<Ends>> {
    let logic = induction.translation.logic;
    let (mut left, mut found) = (logic.all([layer.is_valid, logic.not(layer.has_move)]), Vec::new());
    while let Some(numbers) = decider.example(left, &layer.position)? {
        if found.len() == MOST_ENDS {
            return Ok(Some(Ends { positions: found[..3].to_vec(), complete: false }));
        }
        left = logic.all([left, logic.not(logic.is_at(&layer.position, &numbers))]);
        found.push(shown(&numbers));
    }
    Ok((!found.is_empty()).then_some(Ends { positions: found, complete: true }))
}

/// What all moves have in common that bears on the formula: the remainders that they take, or how many numbers change.
fn what_moves_change(
    induction: &Induction<'_>,
    layer: &Layer,
    numbers: &[(Term, String)],
    decider: &mut Decider<'_>,
) -> Result<Option<Change>> {
    let logic = induction.translation.logic;
    if layer.families.is_empty() || layer.families.iter().any(|family| family.parts.len() != 1) {
        return Ok(None);
    }
    let mut is_possible = |condition: &dyn Fn(&Family) -> Term| {
        decider.is_possible(logic.all([layer.is_valid, some_move(logic, &layer.families, condition)]))
    };
    let found = remainders(logic, layer.formula, numbers);
    if let [((dividend, text), modulus @ ..=LARGEST_MODULUS)] = &found[..] {
        let mut rests = Vec::new();
        for rest in 0..*modulus {
            let fall = |family: &Family| logic.subtract(*dividend, layer.at(logic, *dividend, &family.parts[0]));
            if is_possible(&|family| logic.equal(logic.remainder(fall(family), *modulus), logic.integer(rest)))? {
                rests.push(rest.to_string());
            }
        }
        return Ok(match (&rests[..], *modulus) {
            ([only], 2) if only == "1" => Some(Change::Parity { of: text.clone() }),
            _ if rests.len() as i128 == *modulus || rests.is_empty() => None,
            _ => Some(Change::Remainders { of: text.clone(), modulus: *modulus, falls: rests }),
        });
    }
    let changed = |family: &Family| {
        let differs = |(&old, &new): (&Term, &Term)| (logic.not(logic.equal(old, new)), 1);
        logic.sum(0, layer.position.iter().zip(&family.parts[0]).map(differs))
    };
    let is_single = numbers.len() > 1 && !is_possible(&|family| logic.is_not_zero(logic.plus(changed(family), -1)))?;
    Ok(is_single.then_some(Change::OneNumber))
}
