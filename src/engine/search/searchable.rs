//! A game as the searches see it.

use std::cell::Cell;
use std::hash::Hash;

use crate::theory::{Budget, Effect, Flow, Game, Nimber, Result, Sink};

/// A [`Game`] whose players may differ, and whose moves may score, end the game or give another turn.
pub(crate) trait Searchable {
    type State: Clone + Eq + Hash;

    /// Whether `decompose` may do anything.
    const DECOMPOSES: bool = false;

    /// Emits the moves of `player`. Those that it notes in `marks` it may leave out.
    fn moves(
        &self,
        state: &Self::State,
        player: u8,
        sink: &mut impl Options<Self::State>,
        marks: Option<&Marks<'_>>,
    ) -> Flow;

    fn is_partizan(&self) -> bool {
        false
    }

    /// Whether a move may end the game at once, or give another turn.
    fn has_sequels(&self) -> bool {
        false
    }

    /// Whether a move may leave a sum.
    fn may_split(&self) -> bool {
        true
    }

    /// See [`Game::index`].
    fn index(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// See [`Game::value`].
    fn value(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// See [`Game::decompose`]. It holds under normal play only.
    fn decompose(&self, state: &Self::State, part: &mut impl FnMut(Self::State)) {
        part(state.clone());
    }

    /// Fails if play seems never to end. The search began with the states of `line`, and has got to `far`.
    fn doubt_end(&self, _line: &[&Self::State], _far: &Self::State, _budget: &Budget) -> Result<()> {
        Ok(())
    }
}

/// Receives the moves of a [`Searchable`].
pub(crate) trait Options<State>: Sink<State> {
    /// A move that does more than to leave `parts` to the opponent.
    fn special(&mut self, parts: &[State], effect: Effect) -> Flow;
}

/// Known Grundy values by the index of their state, and where to note that a move reaches one. Machine code marks
/// the moves that it can, and so spares them the way through a sink.
#[cfg_attr(not(feature = "native"), expect(dead_code, reason = "only machine code reads it"))]
pub(crate) struct Marks<'a> {
    /// Each value with its bits flipped. Flipping any other entry gives 2^31 or more.
    pub(crate) values: &'a [u32],
    /// Its length is a power of two, so it has room for the XOR of any values that it has room for.
    pub(crate) reached: &'a [Cell<u32>],
    pub(crate) stamp: u32,
}

/// An impartial game.
pub(crate) struct Impartial<G>(pub(crate) G);

impl<G: Game> Searchable for Impartial<G> {
    type State = G::State;

    const DECOMPOSES: bool = true;

    #[inline(always)]
    fn moves(&self, state: &G::State, _: u8, sink: &mut impl Options<G::State>, _: Option<&Marks<'_>>) -> Flow {
        self.0.moves(state, sink)
    }

    #[inline(always)]
    fn index(&self, state: &G::State) -> Option<usize> {
        self.0.index(state)
    }

    #[inline(always)]
    fn value(&self, state: &G::State) -> Option<u64> {
        self.0.value(state).map(Nimber::get)
    }

    fn decompose(&self, state: &G::State, part: &mut impl FnMut(G::State)) {
        self.0.decompose(state, part);
    }
}

/// Makes a sink of a function.
pub(crate) struct Each<'a, F>(pub(crate) &'a Budget, pub(crate) F);

impl<S, F: FnMut(&[S], Effect) -> Flow> Sink<S> for Each<'_, F> {
    #[inline(always)]
    fn split(&mut self, parts: &[S]) -> Flow {
        self.1(parts, Effect::NONE)
    }

    fn budget(&self) -> &Budget {
        self.0
    }
}

impl<S, F: FnMut(&[S], Effect) -> Flow> Options<S> for Each<'_, F> {
    #[inline(always)]
    fn special(&mut self, parts: &[S], effect: Effect) -> Flow {
        self.1(parts, effect)
    }
}
