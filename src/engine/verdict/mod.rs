//! From the answers of a search to a verdict with moves.

pub(crate) mod explain;
mod minimax;
mod misere;

use super::moves::all_moves;
use super::ruleset::{Question, Ruleset};
use super::searcher::{Memory, Searcher};
use super::searches::{ByMoves, Searches, Turn};
use super::sum::by_values;
use crate::theory::{Budget, Component, Convention, Finding, Move, Outcome, Result};

/// Answers `question` by the game's own shortcut if it has one, and by the general theory otherwise. `memory` serves
/// a game that has no search of its own.
pub(crate) fn solve(
    rules: &mut dyn Ruleset,
    memory: &mut Memory<Component>,
    position: &[Component],
    question: Question,
    budget: &Budget,
) -> Result<Finding> {
    if let Some(finding) = rules.decide(position, question, budget)? {
        return Ok(finding);
    }
    let has_formula = question.convention == Convention::Normal || rules.facts().is_misere_nim;
    if (!has_formula || rules.searches().is_some())
        && let Some(finding) = search(rules, memory, |searches| by_search(searches, position, question, budget))?
    {
        return Ok(finding);
    }
    by_values(rules, position, question, budget)
}

/// Runs `task` on the game's own search, or else on a search of its moves.
pub(crate) fn search<T>(
    rules: &mut dyn Ruleset,
    memory: &mut Memory<Component>,
    task: impl FnOnce(&mut dyn Searches) -> T,
) -> T {
    if let Some(mut own) = rules.searches() {
        return task(&mut *own);
    }
    task(&mut Searcher { game: &ByMoves(&*rules), memory })
}

/// `None` leaves it to the XOR of the values.
fn by_search(
    searches: &mut dyn Searches,
    position: &[Component],
    question: Question,
    budget: &Budget,
) -> Result<Option<Finding>> {
    let turn = Turn { player: question.player, convention: question.convention };
    if searches.rules().facts().is_scoring {
        return minimax::by_scores(searches, position, question, budget).map(Some);
    }
    if question.moves == 0 && !question.value {
        return Ok(Some(Finding::new(searches.outcome(position, turn, budget)?)));
    }
    let impartial = match (searches.acyclic_value(position, turn.convention, budget)?, turn.convention) {
        (Some(_), Convention::Normal) => return Ok(None),
        (Some(value), _) => Some(misere::with_moves(searches, position, value, question.moves, budget)?),
        (None, Convention::Normal) => in_cycles(searches, position, question.moves, budget)?,
        (None, _) => None,
    };
    impartial.map_or_else(|| minimax::by_standings(searches, position, turn, question.moves, budget), Ok).map(Some)
}

fn in_cycles(
    searches: &mut dyn Searches,
    position: &[Component],
    limit: usize,
    budget: &Budget,
) -> Result<Option<Finding>> {
    if limit == 0 || searches.rules().facts().is_partizan {
        return searches.loopy_result(position, budget);
    }
    let options = position.iter().map(|from| all_moves(searches.rules(), from, budget)).collect::<Result<Vec<_>>>()?;
    let Some((mut finding, chosen)) = searches.choose_in_cycles(position, &options, limit > 1, budget)? else {
        return Ok(None);
    };
    let mut moves = chosen.into_iter().map(|(index, place)| Move::new(index, &options[index][place]));
    if finding.outcome == Outcome::Win {
        finding.moves = moves.take(limit).collect();
    } else {
        finding.resistance = moves.next();
    }
    Ok(Some(finding))
}
