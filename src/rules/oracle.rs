//! Exact answers about the positions of a rule, which are remembered until a constant changes.
//!
//! A sum is given as a move of no fixed width, whose parts are arguments of `moves`: `start` has been applied.

use smallvec::SmallVec;

use super::encoding::{ESCAPE, Parts};
use super::game::{RuleGame, general_words};
use super::load::Loaded;
use super::machine::Machine;
use super::state::{Packed, State, Words};
use crate::engine::search::Each;
use crate::engine::searcher::{Memory, Searcher};
use crate::theory::{Budget, Convention, Effect, Outcome, Result, until_stopped};

/// What a move leaves, in the encoding of no fixed width, and what else it does.
pub(super) type RuleMove = (SmallVec<[Words; 1]>, Effect);

/// What has been computed, for the narrowest states that hold the positions so far.
pub(super) enum Memories {
    One(Memory<i64>),
    Two(Memory<[i64; 2]>),
    Any(Memory<Packed>),
}

pub(super) struct Oracle {
    pub(super) loaded: Loaded,
    pub(super) memories: Memories,
    constants_version: u64,
}

/// Evaluates `$body` with a [`Searcher`] and the states of a sum. If a position
/// turns out to hold more than integers, it starts again with wider states.
macro_rules! search {
    ($oracle:expr, $parts:expr, |$searcher:ident, $sum:ident| $body:expr) => {{
        let oracle: &mut $crate::rules::oracle::Oracle = $oracle;
        oracle.refresh();
        loop {
            let result = match &mut oracle.memories {
                $crate::rules::oracle::Memories::One(memory) => search!(@on oracle, memory, $parts, $searcher, $sum, $body),
                $crate::rules::oracle::Memories::Two(memory) => search!(@on oracle, memory, $parts, $searcher, $sum, $body),
                $crate::rules::oracle::Memories::Any(memory) => search!(@on oracle, memory, $parts, $searcher, $sum, $body),
            };
            match result {
                Some(result) if result.is_ok() || !oracle.loaded.machine.met_structure() => break result,
                _ => oracle.widen(),
            }
        }
    }};
    (@on $oracle:ident, $memory:ident, $parts:expr, $searcher:ident, $sum:ident, $body:expr) => {
        $crate::rules::oracle::states($parts).map(|states| {
            let game = $crate::rules::game::RuleGame::new(&mut $oracle.loaded.machine, $oracle.loaded.features);
            let ($searcher, $sum) = (&mut $crate::engine::searcher::Searcher { game: &game, memory: $memory }, &states[..]);
            $body
        })
    };
}

pub(super) use search;

/// The states for these parts, unless they are too narrow.
#[inline]
pub(super) fn states<S: State>(parts: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Option<SmallVec<[S; 2]>> {
    let state = |part: &[i64]| {
        S::WIDTH.is_none_or(|width| part.len() == width && !part.contains(&ESCAPE)).then(|| S::pack(part))
    };
    parts.into_iter().map(|part| state(part.as_ref())).collect()
}

impl Memories {
    fn new(machine: &Machine) -> Self {
        match (machine.shape.fixed, machine.shape.most) {
            (true, 1) => Self::One(Memory::default()),
            (true, _) => Self::Two(Memory::default()),
            _ => Self::Any(Memory::default()),
        }
    }
}

impl Oracle {
    pub(super) fn new(loaded: Loaded) -> Self {
        Self { memories: Memories::new(&loaded.machine), constants_version: loaded.machine.constants_version, loaded }
    }

    /// Drops all that was remembered.
    pub(super) fn forget(&mut self) {
        self.memories = Memories::new(&self.loaded.machine);
        self.constants_version = self.loaded.machine.constants_version;
    }

    /// Forgets what a change of the constants or of the shape has outdated.
    #[inline]
    pub(super) fn refresh(&mut self) {
        let machine = &self.loaded.machine;
        if self.constants_version != machine.constants_version
            || machine.shape.fixed == matches!(self.memories, Memories::Any(_))
        {
            self.forget();
        }
    }

    #[cold]
    pub(super) fn widen(&mut self) {
        self.loaded.machine.widen();
        self.forget();
    }

    /// Who wins. In a scoring game that goes by the sign of the score.
    pub(super) fn outcome(
        &mut self,
        sum: &[i64],
        player: u8,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Outcome> {
        if self.loaded.features.scoring {
            return self.score(sum, player, budget).map(Outcome::of_score);
        }
        search!(self, Parts::of(sum), |searcher, sum| searcher.outcome(sum, player, convention, budget))
    }

    /// The Grundy value, if there is one. Where play can return to a position it is the generalised value.
    pub(super) fn value(&mut self, sum: &[i64], budget: &Budget) -> Result<Option<u64>> {
        search!(self, Parts::of(sum), |searcher, sum| searcher.value(sum, budget))
    }

    /// The value of one state of one or two numbers, by the shortest way. `None` says nothing.
    #[inline]
    pub(super) fn quick_value(&mut self, state: &[i64], budget: &Budget) -> Result<Option<u64>> {
        fn value<S: State>(
            loaded: &mut Loaded,
            memory: &mut Memory<S>,
            state: S,
            budget: &Budget,
        ) -> Result<Option<u64>> {
            let game = RuleGame::new(&mut loaded.machine, loaded.features);
            Searcher { game: &game, memory }.acyclic_value(&[state], Convention::Normal, budget)
        }
        self.refresh();
        let result = match (&mut self.memories, state) {
            (Memories::One(memory), &[n]) => value(&mut self.loaded, memory, n, budget),
            (Memories::Two(memory), &[a, b]) => value(&mut self.loaded, memory, [a, b], budget),
            _ => Ok(None),
        };
        if result.is_err() && self.loaded.machine.met_structure() {
            self.widen();
            return Ok(None);
        }
        result
    }

    pub(super) fn score(&mut self, sum: &[i64], player: u8, budget: &Budget) -> Result<i64> {
        search!(self, Parts::of(sum), |searcher, sum| searcher.score(sum, player, budget))
    }

    /// Every move from one state, in the rule's order and with its repeats.
    pub(super) fn moves(&mut self, state: &[i64], player: u8, budget: &Budget) -> Result<Vec<RuleMove>> {
        search!(self, [state], |searcher, sum| list(searcher.game, &sum[0], player, budget))
    }

    /// How many states have been searched since the memory was last dropped.
    #[cfg(all(test, feature = "native"))]
    pub(super) fn states(&self) -> usize {
        match &self.memories {
            Memories::One(memory) => memory.states(),
            Memories::Two(memory) => memory.states(),
            Memories::Any(memory) => memory.states(),
        }
    }
}

fn list<S: State>(game: &RuleGame<'_, S>, state: &S, player: u8, budget: &Budget) -> Result<Vec<RuleMove>> {
    let (mut moves, mut bytes) = (Vec::new(), 0);
    let collect = |parts: &[S], effect: Effect| {
        let parts: SmallVec<[Words; 1]> = parts.iter().map(general_words).collect();
        // Sorting and removing repeats take as much again.
        bytes += 2 * (size_of::<RuleMove>() + parts.iter().map(|part| 8 * part.len()).sum::<usize>()) as u64;
        budget.fit(bytes, "the list of moves")?;
        moves.push((parts, effect));
        Ok(())
    };
    until_stopped(game.listed_moves(state, player, &mut Each(budget, collect)))?;
    Ok(moves)
}
