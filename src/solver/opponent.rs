//! The move that the engine plays.

use std::collections::HashMap;

use super::Solver;
use crate::engine::ruleset::all_moves;
use crate::theory::{Component, Convention, Error, ErrorKind, Move, Outcome, Position, Result, Stop, until_stopped};

/// The search for the longest defence gives up after this many moves, or this deep.
const MOST_MOVES: usize = 50_000;
const DEEPEST: usize = 120;
/// How many components of a large position are tried for a defence.
const MOST_COMPONENTS: usize = 8;

impl Solver {
    /// The move to play: one that wins, else one that keeps a draw, else one that holds out. `None` if there is no
    /// move. In a small position the defence is the longest; in a large one it gives up little.
    ///
    /// ```
    /// let mut nim = grundy::Solver::new("nim")?;
    /// let lost = nim.position([2, 5, 7])?;
    /// let played = nim.reply(&lost)?.unwrap();
    /// assert_eq!(lost.after(&played).to_string(), "2 + 4 + 7");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn reply(&mut self, position: &Position) -> Result<Option<Move>> {
        self.begin();
        let verdict = self.ask_about(position, 1, false)?;
        if let Some(played) = verdict.moves().first().or(verdict.resistance()) {
            return Ok(Some(played.clone()));
        }
        if !self.rules.facts().is_impartial() {
            // The search of such a game names a best move whenever there is a move.
            return Ok(None);
        }
        let played = if verdict.outcome() == Outcome::Draw {
            keep_draw(self, position)?
        } else {
            let mut search = Lengths { known: HashMap::new(), moves_left: MOST_MOVES };
            match search.best(self, position, 0)? {
                Some((_, played)) => played,
                // A formula can tell that a position is won and yet show no move.
                None if verdict.outcome() == Outcome::Win => {
                    return Err(Error::new(ErrorKind::Undecided, "the position is won, but no winning move turned up"));
                }
                None => concede_least(self, position)?,
            }
        };
        let action = |played: &Move| self.rules.action(&position.components[played.component], &played.to);
        Ok(played.map(|played| Move { action: action(&played), ..played }))
    }
}

/// The first `each` moves of every component, until there are `limit` in all.
fn first_moves(solver: &Solver, position: &Position, each: usize, limit: usize) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for (index, from) in position.in_play() {
        let enough = limit.min(moves.len() + each);
        until_stopped(solver.rules.moves(from, &solver.settings.budget, &mut |to| {
            moves.push(Move::new(index, to));
            if moves.len() < enough { Ok(()) } else { Err(Stop::ENOUGH) }
        }))?;
        if moves.len() == limit {
            break;
        }
    }
    Ok(moves)
}

fn keep_draw(solver: &mut Solver, position: &Position) -> Result<Option<Move>> {
    for (index, from) in position.components.iter().enumerate() {
        for to in all_moves(&*solver.rules, from, &solver.settings.budget)? {
            let played = Move::new(index, &to);
            if solver.ask_within(position.after(&played).components(), 0, false)?.outcome() == Outcome::Draw {
                return Ok(Some(played));
            }
        }
    }
    Ok(None)
}

/// Whether the player to move wins, and in how many moves if the winner hurries and the loser delays.
type Length = (bool, u32);

struct Lengths {
    known: HashMap<Vec<Component>, Length>,
    moves_left: usize,
}

impl Lengths {
    /// The length of a position and the move that achieves it, unless the position is too large to search.
    fn best(&mut self, solver: &Solver, position: &Position, depth: usize) -> Result<Option<(Length, Option<Move>)>> {
        // Each move costs a copy of the position.
        let cost = position.components().iter().map(Component::bytes).sum::<u64>() as usize / 256 + 1;
        let affordable = self.moves_left / cost + 1;
        let moves = first_moves(solver, position, affordable, affordable)?;
        let Some(left) = self.moves_left.checked_sub(moves.len() * cost).filter(|_| depth < DEEPEST) else {
            return Ok(None);
        };
        self.moves_left = left;
        let merit = |(wins, length): Length| (wins, if wins { -i64::from(length) } else { length.into() });
        let mut best = ((solver.convention() == Convention::Misere, 0), None);
        for played in moves {
            let next = position.after(&played);
            let mut key = next.components().to_vec();
            key.sort_unstable();
            let (wins, length) = match self.known.get(&key) {
                Some(&known) => known,
                None => {
                    let Some((length, _)) = self.best(solver, &next, depth + 1)? else { return Ok(None) };
                    *self.known.entry(key).or_insert(length)
                }
            };
            if best.1.is_none() || merit((!wins, length + 1)) > merit(best.0) {
                best = ((!wins, length + 1), Some(played));
            }
        }
        Ok(Some(best))
    }
}

/// The smallest take, from the component where the winning answer to it also takes least.
fn concede_least(solver: &mut Solver, position: &Position) -> Result<Option<Move>> {
    let size = |position: &Position| {
        let numbers = position.components().iter().flat_map(Component::numbers);
        numbers.map(|number| u128::from(number.to_u64().unwrap_or(u64::MAX))).sum::<u128>()
    };
    let mut best: Option<(u128, Move)> = None;
    for played in first_moves(solver, position, 1, MOST_COMPONENTS)? {
        let next = position.after(&played);
        let left = solver
            .ask_within(next.components(), 1, false)?
            .moves()
            .first()
            .map_or(0, |answer| size(&next.after(answer)));
        if best.as_ref().is_none_or(|&(most, _)| left > most) {
            best = Some((left, played));
        }
    }
    Ok(best.map(|(_, played)| played))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{BruteForce, config};

    /// The moves to the end, by plain recursion.
    fn length(solver: &mut Solver, brute: &mut BruteForce, position: &Position) -> u32 {
        let wins = brute.value(solver, position.components()) != 0;
        let mut lengths = Vec::new();
        for played in solver.moves(position, usize::MAX).unwrap() {
            let next = position.after(&played);
            if !wins || brute.value(solver, next.components()) == 0 {
                lengths.push(1 + length(solver, brute, &next));
            }
        }
        if wins { lengths.into_iter().min() } else { lengths.into_iter().max() }.unwrap_or(0)
    }

    proptest! {
        #![proptest_config(config(150))]

        #[test]
        fn a_win_is_kept_and_a_loss_put_off(
            game in prop::sample::select(vec!["nim", "kayles", "sub:1,4", "wythoff"]),
            piles in prop::collection::vec(0..7_u64, 2),
            misere: bool,
        ) {
            let convention = if misere { Convention::Misere } else { Convention::Normal };
            let mut solver = Solver::open(game, &crate::Settings::default().with_convention(convention))?;
            let (position, mut brute) = (solver.position(piles)?, BruteForce::default());
            match solver.reply(&position)?.map(|played| position.after(&played)) {
                None => prop_assert!(solver.moves(&position, 1)?.is_empty()),
                Some(next) if brute.value(&solver, position.components()) != 0 => {
                    prop_assert_eq!(brute.value(&solver, next.components()), 0);
                }
                Some(next) => {
                    prop_assert_eq!(length(&mut solver, &mut brute, &position), 1 + length(&mut solver, &mut brute, &next));
                }
            }
        }
    }
}
