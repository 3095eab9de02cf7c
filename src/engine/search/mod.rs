//! Memoised search.

mod cycles;
mod interner;
mod memo;
mod pruned;
#[cfg(test)]
mod tests;
mod walk;

use std::fmt;

pub(crate) use self::interner::{Interner, heap_bytes};
use self::memo::{Memo, Slot};
pub use self::pruned::PrunedSearch;
use self::walk::Goal;
use crate::theory::{Budget, Game, Nimber, Outcome, Result};

/// Solves any [`Game`] under normal play, and remembers every state that it has met.
///
/// It runs on its own stack, so play may be millions of moves deep, and it stays usable after an error.
///
/// ```
/// use grundy::engine::Search;
/// use grundy::{Budget, Flow, Game, Nimber, Outcome, Sink};
///
/// /// Take one, three or four stones.
/// struct Take;
///
/// impl Game for Take {
///     type State = u32;
///
///     fn moves(&self, &pile: &u32, sink: &mut impl Sink<u32>) -> Flow {
///         [1, 3, 4].into_iter().filter(|&take| take <= pile).try_for_each(|take| sink.push(pile - take))
///     }
/// }
///
/// let (mut search, budget) = (Search::new(Take), Budget::default());
/// assert_eq!(search.value(&5, &budget)?, Some(Nimber::new(3)));
/// assert_eq!(search.outcome(&[5, 12], &budget)?, Outcome::Loss);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Search<G: Game> {
    game: G,
    memo: Memo<G::State>,
    walk: walk::Walk<G::State>,
    cycles: cycles::Cycles<G::State>,
}

impl<G: Game> Search<G> {
    /// A search that knows nothing yet.
    pub fn new(game: G) -> Self {
        Self { game, memo: Memo::default(), walk: walk::Walk::default(), cycles: cycles::Cycles::default() }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `state`. Where play can return to a state it is the generalised value, or `None` if that
    /// is not finite.
    pub fn value(&mut self, state: &G::State, budget: &Budget) -> Result<Option<Nimber>> {
        match self.acyclic_value(state, budget)? {
            Some(value) => Ok(Some(Nimber::new(value))),
            None => self.loopy_value(state, budget),
        }
    }

    /// Who wins the sum of `states`. A lone state is searched only until a winning move turns up.
    pub fn outcome(&mut self, states: &[G::State], budget: &Budget) -> Result<Outcome> {
        let parts = self.parts(states);
        if let [lone] = &parts[..] {
            return match self.settle(lone, Goal::Outcome, budget)?.wins() {
                Some(wins) => Ok(Outcome::win_if(wins)),
                None => self.loopy_outcome(states, budget),
            };
        }
        let mut total = 0;
        for state in states {
            let Some(value) = self.acyclic_value(state, budget)? else { return self.loopy_outcome(states, budget) };
            total ^= value;
        }
        Ok(Outcome::win_if(total != 0))
    }

    /// Whether play from `state` can go on for ever, so that a move to the value 0 need not bring the end nearer.
    pub(crate) fn is_loopy(&mut self, state: &G::State, budget: &Budget) -> Result<bool> {
        Ok(self.acyclic_value(state, budget)?.is_none())
    }

    /// The Grundy value, unless play can return to a state.
    fn acyclic_value(&mut self, state: &G::State, budget: &Budget) -> Result<Option<u64>> {
        if let Some(value) = self.memo.value(&self.game, state) {
            return Ok(Some(value));
        }
        let mut total = 0;
        for part in self.parts(std::slice::from_ref(state)) {
            self.settle(&part, Goal::Value, budget)?;
            let Some(value) = self.memo.value(&self.game, &part) else { return Ok(None) };
            total ^= value;
        }
        Ok(Some(total))
    }

    /// Searches a canonical part until `goal` is met or a cycle is in the way.
    fn settle(&mut self, part: &G::State, goal: Goal, budget: &Budget) -> Result<Slot> {
        if let Some(value) = self.game.value(part) {
            return Ok(Slot::of_outcome(value != Nimber::ZERO));
        }
        self.walk.run(&self.game, &mut self.memo, part, goal, budget)
    }

    fn parts(&self, states: &[G::State]) -> Vec<G::State> {
        let mut parts = Vec::new();
        states.iter().for_each(|state| self.game.decompose(state, &mut |part| parts.push(part)));
        parts
    }
}

impl<G: Game> fmt::Debug for Search<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Search").field("states", &self.memo.len()).finish_non_exhaustive()
    }
}
