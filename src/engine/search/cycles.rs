//! UNBUILT
use super::Search;
use crate::theory::{Budget, Component, Error, Game, Nimber, Outcome, Result, Verdict};

pub(super) struct Cycles<S>(Vec<S>);

impl<S> Default for Cycles<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Game> Search<G> {
    pub(super) fn loopy_value(&mut self, _: &G::State, _: &Budget) -> Result<Option<Nimber>> {
        Err(Error::input("UNBUILT"))
    }

    pub(super) fn loopy_outcome(&mut self, _: &[G::State], _: &Budget) -> Result<Outcome> {
        Err(Error::input("UNBUILT"))
    }

    pub(crate) fn loopy_verdict(
        &mut self,
        _states: &[G::State],
        _moves: usize,
        _budget: &Budget,
        _component: impl Fn(&G::State) -> Component,
    ) -> Result<Verdict> {
        Err(Error::input("UNBUILT"))
    }
}
