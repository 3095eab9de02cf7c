//! The boundary between a game and the commands: components of any size in, values and moves out.
//!
//! A [`Game`](crate::Game) is generic, and search is compiled against it. A [`Ruleset`] is the trait object that a
//! solver holds. It has three sides: [`Moves`] are the rules, [`Theory`] is what is known about them, and [`Wording`]
//! is how they are told. Whatever has a default is a shortcut, and is tested against plain search of the moves.

use super::heaps::Heaps;
use super::misere::quotient::QuotientRules;
pub(crate) use super::moves::{EffectSink, MoveSink, Moves, all_moves, first_moves};
use super::searches::Searches;
use super::vertices::{Numbering, Vertices};
use crate::theory::{
    Action, Board, Budget, Component, Convention, Finding, Flow, Number, Result, Verdict, until_stopped,
};

/// What is asked about a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) convention: Convention,
    /// Who moves, which matters only where the players differ.
    pub(crate) player: u8,
    /// List the first this many winning moves.
    pub(crate) moves: usize,
    /// Whether the value is worth extra work, as opposed to the outcome alone.
    pub(crate) value: bool,
}

/// The outcome of one long component whose numbers come and go, kept up to date in constant time.
pub(crate) trait Tally {
    /// The number at `place`, counted from 0, is `number`.
    fn insert(&mut self, place: u64, number: u64);

    /// Undoes one `insert`.
    fn remove(&mut self, place: u64, number: u64);

    /// Whether the player to move wins.
    fn wins(&self) -> bool;
}

/// A game with everything that is known about it.
///
/// Except in `valid`, `start` and `small_value`, a component is a state: `start` or a move has produced it.
pub(crate) trait Ruleset: Theory + Wording + Send {}

impl<G: Theory + Wording + Send> Ruleset for G {}

/// How a game is solved. Only `value` is required.
pub(crate) trait Theory: Moves {
    /// The Grundy value under normal play, or `None` where the component has none.
    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>>;

    /// `start` and then `value` for a component that a user named, without allocating. `None` sends the caller the
    /// long way round, so it also stands for a value beyond 64 bits.
    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        let state = self.start(Component::new(named.iter().copied()), budget)?;
        Ok(self.value(&state, budget)?.and_then(|value| value.to_u64()))
    }

    /// Emits, in the order of `moves`, the moves that leave the value `target`.
    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        'options: for parts in all_moves(self, from, budget)? {
            let mut total = Number::ZERO;
            for part in &parts {
                let Some(value) = self.value(part, budget)? else { continue 'options };
                total ^= &value;
            }
            if total == *target {
                sink(&parts)?;
            }
        }
        Ok(())
    }

    /// How many moves leave the value `target`.
    fn count_moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget) -> Result<Number> {
        let (mut count, mut meter) = (0, budget.meter());
        until_stopped(self.moves_to_value(from, target, budget, &mut |_| {
            count += 1;
            Ok(meter.spend(8)?)
        }))?;
        Ok(Number::from(count))
    }

    /// Answers for a whole position where XOR is wrong or needlessly slow: draws, formulas for the outcome alone.
    /// `None` leaves it to the general theory.
    fn decide(&mut self, _position: &[Component], _question: Question, _budget: &Budget) -> Result<Option<Finding>> {
        Ok(None)
    }

    /// An empty tally, for a game of any number of piles that has one under this convention.
    fn tally(&self, _convention: Convention) -> Option<Box<dyn Tally>> {
        None
    }

    /// Its formulas, tables and periods, if it is a game on single heaps that has any.
    fn heaps(&mut self) -> Option<&mut dyn Heaps> {
        None
    }

    /// Its side of a misère quotient, if that is how its large misère positions are decided.
    fn quotient_rules(&self) -> Option<&dyn QuotientRules> {
        None
    }

    /// Its own search, if that is how it is solved. It then answers for cycles, misère play, players and scores too.
    fn searches(&mut self) -> Option<Box<dyn Searches + '_>> {
        None
    }

    /// Its graph, if it is a game of tokens on one.
    fn vertices(&self) -> Option<Vertices<'_>> {
        None
    }
}

/// How a game is explained and shown.
pub(crate) trait Wording {
    /// Paragraphs that apply the game's own theorem to the position. Lines that start with a space keep their layout.
    /// The XOR table of a sum is added by the caller.
    fn explain(
        &mut self,
        _position: &[Component],
        _verdict: &Verdict,
        _convention: Convention,
        _budget: &Budget,
    ) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// A move in words that can follow "pile 2: ", such as "take 3, leaving 4".
    fn describe(&self, _from: &Component, _to: &[Component]) -> Option<String> {
        None
    }

    /// What its vertices are called, if it is played on the graph of a file.
    fn numbering(&self) -> Option<&Numbering> {
        None
    }

    /// What a move does, where the numbers of its components do not show it.
    fn action(&self, _from: &Component, _to: &[Component]) -> Option<Action> {
        None
    }

    /// The board of a component, with the move that leaves `to` marked on it. Piles need none.
    fn board(&self, _component: &Component, _to: Option<&[Component]>) -> Option<Board> {
        None
    }

    /// The same as lines of text.
    fn draw(&self, component: &Component, to: Option<&[Component]>) -> Option<String> {
        self.board(component, to)?.picture()
    }
}
