//! Tells a proof as a student would write it. Every statement in it has been decided, like the proof itself.

use super::automata::Decider;
use super::claim::Subject;
use super::game::some_move;
use super::induction::{Induction, Layer, shown};
use super::logic::Term;
use super::relation::Family;
use super::strategy::{remainders, winning_moves};
use crate::theory::{Convention, ErrorKind, Result};

const MOST_ENDS: usize = 5;
const LARGEST_MODULUS: i128 = 40;

pub(super) fn disguise(theorem: &str) -> Vec<String> {
    vec![format!(
        "The proof is by {theorem}. That the moves are the same was decided for piles of every size. In such a game \
         each value depends only on earlier ones in a fixed way, so values that repeat for long enough repeat for \
         ever. They were computed that far, and the formula gives that sequence."
    )]
}

/// `items` as "a, b or c".
fn listed(items: &[String], last: &str) -> String {
    match items {
        [most @ .., end] if !most.is_empty() => format!("{} {last} {end}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The result of something that only adorns the proof, and so may be left out.
fn if_possible<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if error.kind() == ErrorKind::Interrupted { Err(error) } else { Ok(None) })
}

pub(super) fn induction(induction: &Induction<'_>, formula: &str, decider: &mut Decider<'_>) -> Result<Vec<String>> {
    let game = induction.translation.game;
    let Some(layer) = induction.layers.last() else { return Ok(Vec::new()) };
    let names: Vec<String> = (0..layer.position.len()).map(|place| game.name(place)).collect();
    let numbers: Vec<(Term, String)> = layer.position.iter().copied().zip(names.iter().cloned()).collect();
    let lone = Some(layer).filter(|_| !game.is_list());
    let mut adorn = |work: &dyn Fn(&Layer, &mut Decider<'_>) -> Result<Option<String>>| {
        Ok(if_possible(lone.map_or(Ok(None), |layer| work(layer, decider)))?
            .map_or(String::new(), |words| format!(" {words}")))
    };

    let places = adorn(&|layer, decider| ends(induction, layer, decider))?;
    let change = adorn(&|layer, decider| what_moves_change(induction, layer, &numbers, decider))?;
    let strategy: Result<String> = adorn(&|layer, decider| {
        Ok(winning_moves(induction, layer, &numbers, decider)?.map(|moves| match &moves[..] {
            [only] => format!("The winning move is to {only}."),
            _ => format!("One of these moves is legal and wins: to {}.", listed(&moves, "or")),
        }))
    });
    let (strategy, is_misere) = (strategy?, game.convention == Convention::Misere);
    let at_end = match (induction.subject, is_misere) {
        (Subject::Losing, false) => "loses, and the formula calls every such position losing",
        (Subject::Losing, true) => "wins, and the formula calls no such position losing",
        (Subject::Value, false) => "loses, and the formula gives every such position the value 0",
        (Subject::Value, true) => "wins, and the formula gives every such position the value 1",
    };
    let (second, third, conclusion) = match induction.subject {
        Subject::Losing => (
            "No move leads from a losing position to another.",
            "From every other position that has a move, some move leads to a losing one.",
            "So whoever starts from a winning position can hand over a losing one every time, until play ends.",
        ),
        Subject::Value => (
            "No move keeps the value of the formula.",
            "From every position, some move reaches each lower value.",
            "So the formula obeys the mex rule at every position, and by induction it is the value.",
        ),
    };
    let part =
        if layer.families.iter().any(|family| family.parts.len() > 1) { " in each part that it leaves" } else { "" };
    let measure = induction.plan.measure.describe(&names, game.is_list());
    Ok(vec![
        format!("Claim: {formula}."),
        format!("1. Play ends, because every move {measure}{part}.{places} A player with no move {at_end}."),
        format!("2. {second}{change}"),
        format!("3. {third}{strategy}"),
        format!(
            "{conclusion} Each step was decided for all numbers at once, by finite automata that read their digits. The \
             integers of this theorem have no bound, as in Python."
        ),
    ])
}

/// The positions with no move, if there are few.
fn ends(induction: &Induction<'_>, layer: &Layer, decider: &mut Decider<'_>) -> Result<Option<String>> {
    let logic = induction.translation.logic;
    let (mut left, mut found) = (logic.all([layer.is_valid, logic.not(layer.has_move)]), Vec::new());
    while let Some(numbers) = decider.example(left, &layer.position)? {
        if found.len() == MOST_ENDS {
            return Ok(Some(format!("It ends at positions such as {}.", listed(&found[..3], "and"))));
        }
        left = logic.all([left, logic.not(logic.is_at(&layer.position, &numbers))]);
        found.push(shown(&numbers));
    }
    Ok((!found.is_empty()).then(|| format!("It ends at {}.", listed(&found, "or"))))
}

/// What all moves have in common that bears on the formula: the remainders that they take, or how many numbers change.
fn what_moves_change(
    induction: &Induction<'_>,
    layer: &Layer,
    numbers: &[(Term, String)],
    decider: &mut Decider<'_>,
) -> Result<Option<String>> {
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
            ([only], 2) if only == "1" => {
                Some(format!("Every move changes {text} by an odd number, and so its parity."))
            }
            _ if rests.len() as i128 == *modulus || rests.is_empty() => None,
            _ => Some(format!("Modulo {modulus}, a move lowers {text} by {}.", listed(&rests, "or"))),
        });
    }
    let changed = |family: &Family| {
        let differs = |(&old, &new): (&Term, &Term)| (logic.not(logic.equal(old, new)), 1);
        logic.sum(0, layer.position.iter().zip(&family.parts[0]).map(differs))
    };
    let is_single = numbers.len() > 1 && !is_possible(&|family| logic.is_not_zero(logic.plus(changed(family), -1)))?;
    Ok(is_single.then(|| "Every move changes exactly one of the numbers.".to_owned()))
}
