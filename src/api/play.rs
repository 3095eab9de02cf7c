//! A game in play.

use std::hash::BuildHasher;

use hashbrown::HashSet;

use super::game::{GameRequest, assuming, required_position};
use crate::solver::{Settings, Solver};
use crate::theory::{Error, Move, Outcome, Position, Result};

/// A game in play between side 0, which made the first move, and side 1. It knows whose turn it is, the points so far
/// and the way back.
///
/// ```
/// use grundy::api::{Cost, GameRequest, Match};
///
/// let mut game = Match::open(&GameRequest::named("nim"), "3 5", &Default::default())?;
/// let played = game.parse_move("take 1 from pile 1")?;
/// let (better, cost) = game.review(&played)?.unwrap();
/// assert_eq!((game.describe(&better).as_str(), cost), ("pile 2: take 2, leaving 3", Cost::Win));
/// game.play(&played)?;
/// assert_eq!((game.turn(), game.winner()?), (1, Some(1)));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Match {
    pub(super) solver: Solver,
    now: State,
    earlier: Vec<State>,
    /// A hash of each move that it has given out in this position. To check a move against the rules can take as long
    /// as to list them all.
    offered: HashSet<u64>,
}

#[derive(Clone, Debug)]
struct State {
    position: Position,
    turn: usize,
    points: [i128; 2],
}

impl State {
    fn after(&self, played: &Move) -> Self {
        let mut points = self.points;
        points[self.turn] += i128::from(played.points());
        Self { position: self.position.after(played), turn: self.turn ^ usize::from(!played.is_again()), points }
    }

    /// How the game ends for `side` with best play: the outcome, and its lead if points decide.
    fn prospect(&self, solver: &mut Solver, side: usize) -> Result<(Outcome, Option<i128>)> {
        let is_own_turn = side == self.turn;
        if !solver.is_scoring() || self.position.ending().is_some() {
            let outcome = solver.outcome(&self.position)?;
            return Ok((if is_own_turn { outcome } else { outcome.opposite() }, None));
        }
        let ahead = i128::from(solver.solve(&self.position)?.score().unwrap_or(0));
        let lead = self.points[side] - self.points[1 - side] + if is_own_turn { ahead } else { -ahead };
        Ok((if lead == 0 { Outcome::Draw } else { Outcome::win_if(lead > 0) }, Some(lead)))
    }
}

/// What a mistake throws away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// The game could have been won.
    Win,
    /// It could have been drawn, and is now lost.
    Draw,
    /// The lead at the end falls by this many points.
    Points(u128),
}

impl Match {
    /// Starts a game from `position`, which is read as [`Solver::parse`] does.
    pub fn open(game: &GameRequest, position: &str, settings: &Settings) -> Result<Self> {
        let mut solver = assuming(game.open(settings)?, false)?;
        solver.rules.hurry();
        let position = required_position(&mut solver, position)?;
        let now = State { position, turn: 0, points: [0; 2] };
        Ok(Self { solver, now, earlier: Vec::new(), offered: HashSet::new() })
    }

    /// The game.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// The side to move.
    pub fn turn(&self) -> usize {
        self.now.turn
    }

    /// How many moves have been made.
    pub fn length(&self) -> usize {
        self.earlier.len()
    }

    /// What each side has scored so far, in a game that points decide.
    pub fn points(&self) -> Option<[i128; 2]> {
        self.solver.is_scoring().then_some(self.now.points)
    }

    /// Whether the side to move has been in this position before, with no move of the other side since. The engine
    /// does that when moving again for ever is its way to a draw.
    pub fn is_repeating(&self) -> bool {
        let mut run = self.earlier.iter().rev().take_while(|state| state.turn == self.now.turn);
        run.any(|state| state.position == self.now.position)
    }

    /// The first `limit` legal moves. With none the game is over.
    pub fn moves(&mut self, limit: usize) -> Result<Vec<Move>> {
        let moves = self.solver.moves(&self.now.position, limit)?;
        Ok(moves.into_iter().map(|played| self.offer(played)).collect())
    }

    /// The legal move that `text` means, as [`Solver::parse_move`] reads it.
    pub fn parse_move(&mut self, text: &str) -> Result<Move> {
        self.solver.parse_move(&self.now.position, text).map(|played| self.offer(played))
    }

    /// A short text that [`parse_move`](Self::parse_move) reads as `played`, if it finds one.
    pub fn spell(&mut self, played: &Move) -> Option<String> {
        self.solver.short_spelling(&self.now.position, played)
    }

    /// The engine's move, unless the game is over.
    pub fn reply(&mut self) -> Result<Option<Move>> {
        Ok(self.solver.reply(&self.now.position)?.map(|played| self.offer(played)))
    }

    /// A legal move in words, which name its component if there are several.
    pub fn describe(&self, played: &Move) -> String {
        match self.position().components() {
            [only] => self.solver.deed(Some(only), played),
            _ => self.solver.describe(self.position(), played),
        }
    }

    /// The side that has won, or that wins with best play from here. There is none in a draw.
    pub fn winner(&mut self) -> Result<Option<usize>> {
        Ok(match self.now.prospect(&mut self.solver, 0)?.0 {
            Outcome::Win => Some(0),
            Outcome::Loss => Some(1),
            Outcome::Draw => None,
        })
    }

    /// In a game that points decide, how far ahead the winner ends with best play from here.
    pub fn margin(&mut self) -> Result<Option<u128>> {
        Ok(self.now.prospect(&mut self.solver, 0)?.1.map(i128::unsigned_abs))
    }

    /// Why the position is won, lost or drawn from here on, in paragraphs.
    pub fn explain(&mut self) -> Result<Vec<String>> {
        let verdict = self.solver.solve(&self.now.position)?;
        self.solver.explain(&self.now.position, &verdict)
    }

    /// If `played` would be a mistake, a best move and what the mistake would cost. It fails where
    /// [`play`](Self::play) would.
    pub fn review(&mut self, played: &Move) -> Result<Option<(Move, Cost)>> {
        self.require_offered(played)?;
        let best = self.now.prospect(&mut self.solver, self.now.turn)?;
        let left = self.now.after(played).prospect(&mut self.solver, self.now.turn)?;
        let cost = match (best, left) {
            ((_, Some(best)), (_, Some(left))) if left < best => Cost::Points(best.abs_diff(left)),
            ((Outcome::Win, _), (Outcome::Loss | Outcome::Draw, _)) => Cost::Win,
            ((Outcome::Draw, _), (Outcome::Loss, _)) => Cost::Draw,
            _ => return Ok(None),
        };
        Ok(self.reply()?.map(|better| (better, cost)))
    }

    /// Makes a move, which this match must have given out since the position last changed.
    pub fn play(&mut self, played: &Move) -> Result<()> {
        self.require_offered(played)?;
        let next = self.now.after(played);
        self.earlier.push(std::mem::replace(&mut self.now, next));
        self.offered.clear();
        Ok(())
    }

    /// Takes back all but the first `length` moves.
    pub fn rewind(&mut self, length: usize) {
        if length < self.earlier.len() {
            self.now = self.earlier.split_off(length).swap_remove(0);
            self.offered.clear();
        }
    }

    /// Vouches for a legal move.
    pub(super) fn offer(&mut self, played: Move) -> Move {
        self.offered.insert(self.offered.hasher().hash_one(&played));
        played
    }

    fn require_offered(&self, played: &Move) -> Result<()> {
        if self.offered.contains(&self.offered.hasher().hash_one(played)) {
            return Ok(());
        }
        Err(Error::input("the match did not give this move for the position that it has now"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_from_an_earlier_position_is_refused() {
        let mut game = Match::open(&GameRequest::named("nim"), "3 5", &Settings::default()).unwrap();
        let [small, large] = ["take 1 from pile 2", "take 4 from pile 2"].map(|text| game.parse_move(text).unwrap());
        game.play(&large).unwrap();
        assert!(game.review(&small).is_err() && game.play(&small).is_err());
        assert_eq!(game.position().to_string(), "3 + 1");
    }

    #[test]
    fn a_proved_formula_plays_beyond_any_search() {
        let rule = GameRequest::from_rule("def moves(n):\n    return range(n - 1, -1, -2)\n");
        let mut game = Match::open(&rule, "1000000000001", &Settings::default()).unwrap();
        let reply = game.reply().unwrap().unwrap();
        game.play(&reply).unwrap();
        assert_eq!(game.position().components()[0].numbers()[0].to_u64().unwrap() % 2, 0);
        assert_eq!(game.winner().unwrap(), Some(0));
    }
}
