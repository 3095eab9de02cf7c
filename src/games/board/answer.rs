//! Verdicts for boards, where asking "is the value k?" is far cheaper than asking for the value.

use crate::engine::ruleset::{MoveSink, Question, Theory, Wording, all_moves};
use crate::engine::sum::by_values;
use crate::theory::{Budget, Component, Convention, Error, ErrorKind, Finding, Flow, Move, Number, Outcome, Result};

/// Answers questions on the Grundy values of boards.
pub(super) trait Oracle<Board: ?Sized>: Send {
    fn exact(&mut self, board: &Board, budget: &Budget) -> Result<u64>;

    /// Whether the board has this value.
    fn test(&mut self, board: &Board, value: u64, budget: &Budget) -> Result<bool>;

    /// The answer of `test`, if it takes no search.
    fn known(&mut self, board: &Board, value: u64) -> Option<bool>;

    /// A guess at the work that `test` takes.
    fn effort(&self, board: &Board) -> u64;
}

/// A game in which each move leaves one board.
pub(super) trait Boards: Theory + Wording + Oracle<Component> {}

impl<T: Theory + Wording + Oracle<Component>> Boards for T {}

/// For [`Theory::value`]. A search that fails says what it established.
pub(super) fn value(game: &mut impl Boards, board: &Component, budget: &Budget) -> Result<Option<Number>> {
    let error = match game.exact(board, budget) {
        Ok(value) => return Ok(Some(value.into())),
        Err(error) => error,
    };
    // A board that is refused outright may still have a winning move by symmetry.
    let quick = if error.kind() == ErrorKind::Input { known_move(game, board, 0, budget).ok().flatten() } else { None };
    let ruled_out: Vec<String> =
        (0..32).take_while(|&value| game.known(board, value) == Some(false)).map(|value| value.to_string()).collect();
    let established = match (quick.and_then(|to| game.describe(board, &[to])), &ruled_out[..]) {
        (Some(words), _) => format!("its value is unknown, but played alone it is a win: {words}"),
        (None, []) => "who wins it was not established".to_owned(),
        (None, values) => format!("its value is not {}, so played alone it is a win", values.join(" or ")),
    };
    Err(established_only(&error, &established))
}

/// `error` with what is known in spite of it.
pub(super) fn established_only(error: &Error, established: &str) -> Error {
    let whole = Error::new(error.kind(), format!("{error}; {established}"));
    whole.with_advice_of(error)
}

/// For [`Theory::moves_to_value`].
pub(super) fn moves_to_value(
    game: &mut impl Boards,
    from: &Component,
    target: &Number,
    budget: &Budget,
    sink: &mut MoveSink<'_>,
) -> Flow {
    let Some(target) = target.to_u64() else { return Ok(()) };
    for to in all_moves(game, from, budget)? {
        budget.check()?;
        if game.test(&to[0], target, budget)? {
            sink(&to)?;
        }
    }
    Ok(())
}

/// For [`Theory::decide`]: outcomes without values, and the one winning move that is cheapest to prove.
pub(super) fn decide(
    game: &mut impl Boards,
    position: &[Component],
    question: Question,
    budget: &Budget,
) -> Result<Option<Finding>> {
    if question.convention != Convention::Normal || question.moves > 1 {
        return Ok(None);
    }
    if let ([board], false) = (position, question.value) {
        return outcome(game, board, question.moves == 1, budget).map(Some);
    }
    let mut verdict = by_values(game, position, Question { moves: 0, ..question }, budget)?;
    let values: Vec<u64> = verdict.component_values.iter().flatten().filter_map(Number::to_u64).collect();
    let total = values.iter().fold(0, |total, value| total ^ value);
    let lowered = (0..values.len()).filter(|&index| question.moves == 1 && values[index] ^ total < values[index]);
    if let Some(index) = lowered.min_by_key(|&index| game.effort(&position[index])) {
        let to = easiest_move(game, &position[index], values[index] ^ total, budget)?;
        verdict.moves.extend(to.map(|to| Move::new(index, &[to])));
    }
    Ok(Some(verdict))
}

fn outcome(game: &mut impl Boards, board: &Component, with_move: bool, budget: &Budget) -> Result<Finding> {
    let mut to = None;
    let lost = game.known(board, 0);
    if lost.is_none() {
        to = known_move(game, board, 0, budget)?;
    }
    let wins = to.is_some() || !lost.map_or_else(|| game.test(board, 0, budget), Ok)?;
    if wins && with_move && to.is_none() {
        to = easiest_move(game, board, 0, budget)?;
    }
    let moves = Vec::from_iter(to.filter(|_| with_move).map(|to| Move::new(0, &[to])));
    Ok(Finding { moves, ..Finding::new(Outcome::win_if(wins)) })
}

/// A move that is known to leave `target` without any search.
fn known_move(game: &mut impl Boards, from: &Component, target: u64, budget: &Budget) -> Result<Option<Component>> {
    let mut boards: Vec<_> = all_moves(game, from, budget)?.into_iter().flatten().enumerate().collect();
    // A move that wins by symmetry is in the middle of the board, and so near the middle of the list.
    let middle = boards.len() / 2;
    boards.sort_by_key(|(index, _)| index.abs_diff(middle));
    for (_, to) in boards {
        budget.check()?;
        if game.known(&to, target) == Some(true) {
            return Ok(Some(to));
        }
    }
    Ok(None)
}

fn easiest_move(game: &mut impl Boards, from: &Component, target: u64, budget: &Budget) -> Result<Option<Component>> {
    if let Some(to) = known_move(game, from, target, budget)? {
        return Ok(Some(to));
    }
    let mut boards: Vec<Component> = all_moves(game, from, budget)?.into_iter().flatten().collect();
    boards.sort_by_cached_key(|board| game.effort(board));
    for to in boards {
        budget.check()?;
        if game.test(&to, target, budget)? {
            return Ok(Some(to));
        }
    }
    Ok(None)
}

/// How a value that search found is proved.
pub(super) const BY_SEARCH: &str = "Parts that no move connects are separate games, whose values add by XOR. A part has \
    the value k if some move reaches each lower value and none reaches k, and search proved that, move by move.";
