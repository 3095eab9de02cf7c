//! Gets a lost position from a won one, by playing a winning move and writing it back into the input.

use super::layout::Layout;
use super::tape::{Read, Value, change_length};
use crate::rules::{Answer, Datum, Question, QuestionKind, Script};
use crate::theory::{Budget, Convention, Outcome, Result};

/// The position that a part asks about, before and after a winning move. Each is the arguments of all its components.
#[derive(Clone, Debug)]
pub(super) struct Played {
    pub(super) part: usize,
    before: Vec<Datum>,
    after: Vec<Datum>,
}

/// The components that a move leaves, unless it ends the game.
fn components(played: &Datum) -> Option<Vec<Vec<Datum>>> {
    match played {
        Datum::Split(parts) => Some(parts.iter().map(components).collect::<Option<Vec<_>>>()?.concat()),
        Datum::Tuple(items) | Datum::List(items) => Some(vec![items.clone()]),
        Datum::Ending(_) | Datum::Gain(..) | Datum::Again(_) => None,
        other => Some(vec![vec![other.clone()]]),
    }
}

/// The winning move that leaves the most, since short positions are drawn often enough anyway.
pub(super) fn winning_move(
    part: usize,
    question: &Question,
    script: &mut Script,
    budget: &Budget,
) -> Result<Option<Played>> {
    let parts = question.parts();
    let ask = |kind, parts: &[Vec<Datum>], script: &mut Script| {
        let mut question = question.about(parts);
        (question.kind, question.is_split) = (kind, parts.len() != 1);
        script.answer(&question, budget)
    };
    if question.kind == QuestionKind::Score
        || ask(QuestionKind::Outcome, &parts, script)? != Answer::Outcome(Outcome::Win)
    {
        return Ok(None);
    }
    let mut after = None;
    if let [_] = parts[..] {
        if let Answer::Moves(moves) = ask(QuestionKind::WinningMoves, &parts, script)? {
            after = moves.iter().filter_map(components).map(|parts| parts.concat()).max_by_key(Vec::len);
        }
    } else if !script.has_start() && question.convention == Convention::Normal {
        // In a sum the move is found by trying each in turn, as only that holds for every kind of game.
        'parts: for index in (0..parts.len()).take(64) {
            for left in script.moves(&parts[index], question.player, budget)?.iter().rev().filter_map(components) {
                let sum = [&parts[..index], &left[..], &parts[index + 1..]].concat();
                if ask(QuestionKind::Outcome, &sum, script)? == Answer::Outcome(Outcome::Loss) {
                    after = Some(sum.concat());
                    break 'parts;
                }
            }
        }
    }
    Ok(after.map(|after| Played { part, before: parts.concat(), after }))
}

fn integers(data: &[Datum]) -> Vec<i64> {
    let of = |datum: &Datum| datum.items().map_or_else(|| Vec::from_iter(datum.integer()), integers);
    data.iter().flat_map(of).collect()
}

impl Played {
    /// Puts the position after the move in place of the one before, and tells whether the reads held that one.
    pub(super) fn write(&self, layout: &Layout, reads: &mut [Read]) -> bool {
        let (before, after) = (integers(&self.before), integers(&self.after));
        let sorted = |numbers: &[i64]| {
            let mut numbers = numbers.to_vec();
            numbers.sort_unstable();
            numbers
        };
        let whole = |read: &Read| match (&read.value, self.before.first(), self.after.first()) {
            (Value::Word(word), Some(Datum::Text(old)), Some(Datum::Text(new))) if **word == **old => {
                Some(Value::Word(new.as_str().into()))
            }
            // An empty pile is left out where the statement has none.
            (Value::List(list), ..) if sorted(list) == sorted(&before) => {
                Some(Value::List(after.iter().copied().filter(|&number| number != 0 || read.low <= 0).collect()))
            }
            _ => None,
        };
        if let Some((index, new)) = reads.iter().enumerate().find_map(|(index, read)| Some((index, whole(read)?))) {
            let [old_length, new_length] = [&reads[index].value, &new].map(|value| value.length().unwrap_or(0));
            change_length(&mut reads[..index], |site| layout.is_length(site), old_length, new_length);
            reads[index].value = new;
            return true;
        }
        let mut changes = before.iter().zip(&after).peekable();
        let mut has_changed = false;
        for number in
            reads.iter_mut().filter(|read| !layout.is_length(read.site)).flat_map(|read| read.value.numbers_mut())
        {
            if let Some((old, new)) = changes.next_if(|(old, _)| *old == number) {
                *number = *new;
                has_changed |= old != new;
            }
        }
        has_changed
    }
}
