//! Looks for the winning move as a formula: a few plain moves, of which one always wins from a won position.

use super::automata::Decider;
use super::claim::Subject;
use super::game::some_move;
use super::induction::{Induction, Layer};
use super::logic::{BitOperator, DigitFunction, Logic, Node, Term};
use crate::theory::Result;

const MOST_MOVES: usize = 8;

/// A term, and how it is written in Python.
type Named = (Term, String);

/// A linear term in the numbers of a position, as it is written.
pub(super) fn written(logic: &Logic, term: Term, numbers: &[Named]) -> Option<String> {
    let ((constant, terms), mut text) = (logic.summands(term), String::new());
    for (own, factor) in terms {
        let name = &numbers.iter().find(|number| number.0 == own)?.1;
        let multiple = if factor.abs() == 1 { name.clone() } else { format!("{} * {name}", factor.abs()) };
        text += &match (text.is_empty(), factor < 0) {
            (true, false) => multiple,
            (true, true) => format!("-{multiple}"),
            (false, is_negative) => format!(" {} {multiple}", if is_negative { '-' } else { '+' }),
        };
    }
    Some(shifted(&text, constant))
}

fn shifted(text: &str, by: i128) -> String {
    match by {
        0 => text.to_owned(),
        _ => format!("{text} {} {}", if by < 0 { '-' } else { '+' }, by.abs()),
    }
}

/// The remainders of linear terms in a formula: each dividend as it is written, and the modulus.
pub(super) fn remainders(logic: &Logic, formula: Term, numbers: &[Named]) -> Vec<(Named, i128)> {
    let remainder = |term: Term| match *logic.node(term) {
        Node::Remainder(inner, modulus) => Some(((inner, written(logic, inner, numbers)?), modulus)),
        _ => None,
    };
    logic.within(&[formula]).into_iter().filter_map(remainder).collect()
}

/// What one number of a position might become.
fn targets(logic: &Logic, formula: Term, numbers: &[Named], place: usize) -> Vec<Named> {
    let (own, name) = &numbers[place];
    let others: Vec<Named> = numbers.iter().filter(|other| other.0 != *own).cloned().collect();
    let mut all = Vec::new();
    for ((inner, text), modulus) in remainders(logic, formula, numbers) {
        for offset in (0..modulus.min(12)).filter(|_| modulus > 2) {
            let (text, rest) = (shifted(&text, -offset), logic.remainder(logic.plus(inner, -offset), modulus));
            let text = if text.contains(' ') { format!("({text})") } else { text };
            all.push((logic.subtract(*own, rest), format!("{name} - {text} % {modulus}")));
        }
    }
    if let [first, rest @ ..] = &others[..] {
        let xor = |(total, text): Named, other: &Named| {
            (logic.bits(BitOperator::Xor, total, other.0), format!("{text} ^ {}", other.1))
        };
        all.extend((!rest.is_empty()).then(|| rest.iter().fold(first.clone(), xor)));
    }
    all.extend(others.iter().flat_map(|other| [0, 1, -1].map(|by| (logic.plus(other.0, by), shifted(&other.1, by)))));
    all.extend((0..3).map(|left| (logic.integer(left), left.to_string())));
    all.extend(
        (1..=if others.is_empty() { 12 } else { 4 }).map(|take| (logic.plus(*own, -take), shifted(name, -take))),
    );
    all.push((logic.quotient(*own, 2), format!("{name} // 2")));
    if logic
        .within(&[formula])
        .iter()
        .any(|&term| matches!(*logic.node(term), Node::Bits(..) | Node::Digits(DigitFunction::HighestBit, _)))
    {
        let power = format!("2 ** ({name}.bit_length() - 1)");
        all.extend(
            [-1, 0].map(|by| (logic.plus(logic.digits(DigitFunction::HighestBit, *own), by), shifted(&power, by))),
        );
    }
    if logic
        .within(&[formula])
        .iter()
        .any(|&term| matches!(*logic.node(term), Node::Digits(DigitFunction::LowestFibonacci, _)))
    {
        let lowest = logic.digits(DigitFunction::LowestFibonacci, *own);
        all.push((logic.subtract(*own, lowest), format!("{name} - lowest_fibonacci({name})")));
    }
    all
}

fn candidates(logic: &Logic, formula: Term, numbers: &[Named]) -> Vec<Vec<Named>> {
    let mut all = Vec::new();
    for place in 0..numbers.len() {
        let changed = |target: Named| [&numbers[..place], &[target], &numbers[place + 1..]].concat();
        all.extend(targets(logic, formula, numbers, place).into_iter().map(changed));
    }
    if numbers.len() > 1 {
        let less_one = |chosen: usize| {
            let one = |(number, place): (&Named, usize)| {
                let by = -((chosen >> place & 1) as i128);
                (logic.plus(number.0, by), shifted(&number.1, by))
            };
            Vec::from_iter(numbers.iter().zip(0..).map(one))
        };
        all.extend((1..1_usize << numbers.len()).filter(|chosen| chosen.count_ones() > 1).map(less_one));
        all.extend(numbers.iter().map(|number| vec![number.clone(); numbers.len()]));
        let one_and_rest = |number: &Named| {
            vec![(logic.integer(1), "1".to_owned()), (logic.plus(number.0, -1), shifted(&number.1, -1))]
        };
        all.extend(numbers.iter().filter(|_| numbers.len() == 2).map(one_and_rest));
    }
    all
}

/// Positions, as they are written, such that from each won position with a move one of them is a legal move and lost.
pub(super) fn winning_moves(
    induction: &Induction<'_>,
    layer: &Layer,
    numbers: &[Named],
    decider: &mut Decider<'_>,
) -> Result<Option<Vec<String>>> {
    let logic = induction.translation.logic;
    let is_lost = |formula: Term| if induction.subject == Subject::Losing { formula } else { logic.is_zero(formula) };
    let mut moves = Vec::new();
    for candidate in candidates(logic, layer.formula, numbers) {
        let (target, texts): (Vec<Term>, Vec<String>) = candidate.into_iter().unzip();
        let is_legal = some_move(logic, &layer.families, |family| match &family.parts[..] {
            [part] if part.len() == target.len() => {
                logic.all(part.iter().zip(&target).map(|(&a, &b)| logic.equal(a, b)))
            }
            _ => logic.truth(false),
        });
        if decider.is_possible(is_legal)? {
            let text = if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(", ")) };
            moves.push((logic.all([is_legal, is_lost(induction.worth(&[target]))]), text));
        }
    }
    let (mut open, mut chosen) =
        (logic.all([layer.is_valid, layer.has_move, logic.not(is_lost(layer.formula))]), Vec::new());
    while decider.is_possible(open)? {
        let mut best = (0, None);
        for (wins, text) in &moves {
            let count = decider.count_small(logic.all([open, *wins]), numbers.len())?;
            best = if count > best.0 { (count, Some((*wins, text))) } else { best };
        }
        let Some((wins, text)) = best.1.filter(|_| chosen.len() < MOST_MOVES) else { return Ok(None) };
        chosen.push(text.clone());
        open = logic.all([open, logic.not(wins)]);
    }
    Ok(Some(chosen).filter(|chosen| !chosen.is_empty()))
}

/// What some move from the position with these numbers leaves, if that is worth `value`.
pub(super) fn move_to(
    induction: &Induction<'_>,
    numbers: &[u64],
    value: u64,
    decider: &mut Decider<'_>,
) -> Result<Option<Vec<Vec<u64>>>> {
    let logic = induction.translation.logic;
    let Some(layer) = induction.layers.iter().find(|layer| layer.position.len() == numbers.len()) else {
        return Ok(None);
    };
    let here = logic.is_at(&layer.position, &Vec::from_iter(numbers.iter().map(|&number| number.into())));
    let wanted = if induction.subject == Subject::Losing { logic.truth(value == 0) } else { logic.integer(value) };
    for family in layer.families.iter().filter(|family| family.ending.is_none()) {
        let terms = family.parts.concat();
        let left = Vec::from_iter(terms.iter().map(|_| logic.variable(None)));
        let leaves = logic.all(terms.iter().zip(&left).map(|(&term, &left)| logic.equal(term, left)));
        let is_good = logic.all([here, family.guard, logic.equal(induction.worth(&family.parts), wanted), leaves]);
        let Some(found) =
            decider.example(logic.exists(&[&family.variables[..], &layer.position].concat(), is_good), &left)?
        else {
            continue;
        };
        let mut found = found.into_iter().map(|number| u64::try_from(number).ok());
        return Ok(family.parts.iter().map(|part| found.by_ref().take(part.len()).collect()).collect());
    }
    Ok(None)
}
