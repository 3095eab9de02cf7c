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

    /// A small number that no other state has, so that an array can stand in for a hash table.
    fn index(&self, _state: &Self::State) -> Option<usize> {
        None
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
