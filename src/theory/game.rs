//! What a game is: states, and the moves between them.

use std::hash::Hash;

use super::{Budget, Error, Nimber, Result};

/// The rules of an impartial game. Only [`moves`](Game::moves) is required; the rest are shortcuts.
pub trait Game {
    /// One component of a position.
    type State: Clone + Eq + Hash;

    /// Emits every move from `state` into `sink`.
    fn moves(&self, state: &Self::State, sink: &mut impl Sink<Self::State>) -> Flow;

    /// The Grundy value of `state` under normal play, where a theorem gives it.
    fn value(&self, _state: &Self::State) -> Option<Nimber> {
        None
    }

    /// Emits independent parts whose sum is the same game as `state`, each in its canonical form.
    fn decompose(&self, state: &Self::State, part: &mut impl FnMut(Self::State)) {
        part(state.clone());
    }

    /// A number that no other state has. Small ones let an array stand in for a hash table, and any lets
    /// [`PrunedSearch`](crate::engine::PrunedSearch) store the state in eight bytes.
    fn index(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// A guess at the work that `state` takes to solve, in any unit that adds up over the parts of a sum.
    /// [`PrunedSearch`](crate::engine::PrunedSearch) tries the easiest moves first, and ties in their own order.
    fn difficulty(&self, _state: &Self::State) -> u64 {
        0
    }
}

/// Receives the moves of a [`Game`].
pub trait Sink<State> {
    /// A move that leaves the sum of `parts`, which may be none.
    fn split(&mut self, parts: &[State]) -> Flow;

    /// A move that leaves `state`.
    #[inline]
    fn push(&mut self, state: State) -> Flow {
        self.split(std::slice::from_ref(&state))
    }

    /// The budget of the search, for rules that may think long between two moves.
    fn budget(&self) -> &Budget;
}

/// Whether to go on emitting moves. Pass it up with `?`.
pub type Flow = Result<(), Stop>;

/// The sink has seen enough, or something failed. Any [`Error`] converts into it.
#[derive(Debug)]
pub struct Stop(Option<Error>);

impl Stop {
    /// No more moves are needed.
    pub(crate) const ENOUGH: Self = Self(None);
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self(Some(error))
    }
}

/// Keeps the error of a finished enumeration, and forgets whether it stopped early.
#[inline]
pub(crate) fn until_stopped(flow: Flow) -> Result<()> {
    match flow {
        Err(Stop(Some(error))) => Err(error),
        _ => Ok(()),
    }
}
