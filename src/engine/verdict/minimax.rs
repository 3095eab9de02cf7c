//! Verdicts for positions that have no Grundy value, from what each move leads to.

use crate::engine::moves::first_moves;
use crate::engine::ruleset::Question;
use crate::engine::search::{Payoff, Score};
use crate::engine::searches::{Searches, Turn};
use crate::engine::standing::Standing;
use crate::theory::{Budget, Component, Finding, Move, Outcome, Result};

pub(super) fn moves(searches: &dyn Searches, position: &[Component], player: u8, budget: &Budget) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for index in 0..position.len() {
        moves.extend(first_moves(searches.rules(), position, index, player, usize::MAX, budget)?);
        budget.fit(128 * moves.len() as u64, "the list of moves")?;
    }
    Ok(moves)
}

/// The components that `played` leaves.
pub(super) fn after(position: &[Component], played: &Move) -> Vec<Component> {
    if played.ends_game() {
        return Vec::new();
    }
    [&position[..played.component], &played.to, &position[played.component + 1..]].concat()
}

/// The score that a move gives the player who makes it.
pub(super) fn score_of(
    searches: &mut dyn Searches,
    position: &[Component],
    played: &Move,
    player: u8,
    budget: &Budget,
) -> Result<i64> {
    budget.check()?;
    let next = searches.score(&after(position, played), played.effect.next_player(player), budget)?;
    Ok(Score(next).before(played.effect)?.0)
}

/// The standing that a move gives the player who makes it, if that is known or `may_search`.
pub(super) fn standing_of(
    searches: &mut dyn Searches,
    position: &[Component],
    played: &Move,
    turn: Turn,
    may_search: bool,
    budget: &Budget,
) -> Result<Option<Standing>> {
    budget.check()?;
    let (left, turn) = (after(position, played), Turn { player: played.effect.next_player(turn.player), ..turn });
    let next = match searches.known_standing(&left, turn, budget)? {
        None if may_search => Some(searches.standing(&left, turn, budget)?),
        known => known,
    };
    Ok(next.map(|next| next.before(played.effect)))
}

/// The winning moves of a scoring game are those that keep its score, if that is above 0.
pub(super) fn by_scores(
    searches: &mut dyn Searches,
    position: &[Component],
    question: Question,
    budget: &Budget,
) -> Result<Finding> {
    let score = searches.score(position, question.player, budget)?;
    let mut finding = Finding { score: Some(score), ..Finding::new(Outcome::of_score(score)) };
    if question.moves == 0 {
        return Ok(finding);
    }
    for played in moves(searches, position, question.player, budget)? {
        if score_of(searches, position, &played, question.player, budget)? != score {
            continue;
        } else if score <= 0 {
            finding.resistance = Some(played);
            break;
        }
        finding.moves.push(played);
        if finding.moves.len() == question.moves {
            break;
        }
    }
    Ok(finding)
}

pub(super) fn by_standings(
    searches: &mut dyn Searches,
    position: &[Component],
    turn: Turn,
    limit: usize,
    budget: &Budget,
) -> Result<Finding> {
    let standing = searches.standing(position, turn, budget)?;
    let (mut finding, wins) = (Finding::new(standing.outcome), standing.outcome == Outcome::Win);
    let is_exact = searches.rules().facts().is_impartial() && standing.outcome != Outcome::Draw;
    finding.remoteness = is_exact.then_some(standing.length.into());
    if limit == 0 {
        return Ok(finding);
    }
    let mut best: Option<(i64, Move)> = None;
    for played in moves(searches, position, turn.player, budget)? {
        // The search stopped at a winning move, so one move for a winner is among those that it has seen.
        let Some(own) = standing_of(searches, position, &played, turn, !wins || limit > 1, budget)? else { continue };
        if wins && limit > 1 {
            finding.moves.extend((own.outcome == Outcome::Win).then_some(played));
            if finding.moves.len() == limit {
                break;
            }
        } else if best.as_ref().is_none_or(|(merit, _)| own.merit() > *merit) {
            best = Some((own.merit(), played));
        }
    }
    let best = best.map(|(_, played)| played);
    if wins {
        finding.moves.extend(best);
    } else {
        finding.resistance = best;
    }
    Ok(finding)
}
