//! The search of a [`Game`] that the library offers.

use std::fmt;

use super::search::Impartial;
use super::searcher::{Memory, Searcher};
use crate::theory::{Budget, Convention, Game, Nimber, Outcome, Result};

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
    game: Impartial<G>,
    memory: Memory<G::State>,
}

impl<G: Game> Search<G> {
    /// A search that knows nothing yet.
    pub fn new(game: G) -> Self {
        Self { game: Impartial(game), memory: Memory::default() }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game.0
    }

    /// The Grundy value of `state`. Where play can return to a state it is the generalised value, or `None` if that
    /// is not finite.
    pub fn value(&mut self, state: &G::State, budget: &Budget) -> Result<Option<Nimber>> {
        Ok(self.searcher().value(std::slice::from_ref(state), budget)?.map(Nimber::new))
    }

    /// Who wins the sum of `states`. A lone state is searched only until a winning move turns up.
    pub fn outcome(&mut self, states: &[G::State], budget: &Budget) -> Result<Outcome> {
        self.searcher().outcome(states, 0, Convention::Normal, budget)
    }

    pub(crate) fn searcher(&mut self) -> Searcher<'_, Impartial<G>> {
        Searcher { game: &self.game, memory: &mut self.memory }
    }
}

impl<G: Game> fmt::Debug for Search<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Search").field("states", &self.memory.states()).finish_non_exhaustive()
    }
}
