//! A [`Searcher`] in terms of components.

use std::borrow::Cow;

use super::misere::{Genus, ValuePair};
use super::moves::Moves;
use super::search::{Marks, Options, Searchable};
use super::searcher::{Chosen, Searcher};
use super::standing::Standing;
use crate::theory::{Budget, Component, Convention, Finding, Flow, Outcome, Result};

/// Whose turn it is, and what having no move means.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) player: u8,
    pub(crate) convention: Convention,
}

/// Each method is that of [`Searcher`].
pub(crate) trait Searches {
    fn rules(&self) -> &dyn Moves;

    fn acyclic_value(&mut self, sum: &[Component], convention: Convention, budget: &Budget) -> Result<Option<u64>>;

    fn outcome(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Outcome>;

    fn standing(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Standing>;

    fn known_standing(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Option<Standing>>;

    fn score(&mut self, sum: &[Component], player: u8, budget: &Budget) -> Result<i64>;

    fn pair(&mut self, component: &Component, budget: &Budget) -> Result<Option<ValuePair>>;

    fn genus(&mut self, component: &Component, budget: &Budget) -> Result<Option<Genus>>;

    fn loopy_result(&mut self, sum: &[Component], budget: &Budget) -> Result<Option<Finding>>;

    fn choose_in_cycles(
        &mut self,
        sum: &[Component],
        options: &[Vec<Vec<Component>>],
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Chosen>>;
}

/// A game that can tell the state for a component.
pub(crate) trait Spelled: Searchable {
    fn rules(&self) -> &dyn Moves;

    fn state(&self, component: &Component) -> Result<Self::State>;

    fn states(&self, sum: &[Component]) -> Result<Vec<Self::State>> {
        sum.iter().map(|component| self.state(component)).collect()
    }
}

impl<G: Spelled> Searches for Searcher<'_, G> {
    fn rules(&self) -> &dyn Moves {
        self.game.rules()
    }

    fn acyclic_value(&mut self, sum: &[Component], convention: Convention, budget: &Budget) -> Result<Option<u64>> {
        self.acyclic_value(&self.game.states(sum)?, convention, budget)
    }

    fn outcome(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Outcome> {
        self.outcome(&self.game.states(sum)?, turn.player, turn.convention, budget)
    }

    fn standing(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Standing> {
        self.standing(&self.game.states(sum)?, turn.player, turn.convention, budget)
    }

    fn known_standing(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Option<Standing>> {
        self.known_standing(&self.game.states(sum)?, turn.player, turn.convention, budget)
    }

    fn score(&mut self, sum: &[Component], player: u8, budget: &Budget) -> Result<i64> {
        self.score(&self.game.states(sum)?, player, budget)
    }

    fn pair(&mut self, component: &Component, budget: &Budget) -> Result<Option<ValuePair>> {
        self.pair(&self.game.state(component)?, budget)
    }

    fn genus(&mut self, component: &Component, budget: &Budget) -> Result<Option<Genus>> {
        self.genus(&self.game.state(component)?, budget)
    }

    fn loopy_result(&mut self, sum: &[Component], budget: &Budget) -> Result<Option<Finding>> {
        self.loopy_result(&self.game.states(sum)?, budget)
    }

    fn choose_in_cycles(
        &mut self,
        sum: &[Component],
        options: &[Vec<Vec<Component>>],
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Chosen>> {
        let states = |options: &Vec<Vec<Component>>| options.iter().map(|parts| self.game.states(parts)).collect();
        let options = options.iter().map(states).collect::<Result<Vec<_>>>()?;
        self.choose_in_cycles(&self.game.states(sum)?, &options, all, budget)
    }
}

/// Any impartial game, searched by its moves with its components as states.
pub(crate) struct ByMoves<'a>(pub(crate) &'a dyn Moves);

/// What a move leaves, with a lone board broken into its parts.
pub(super) fn separated<'a>(rules: &dyn Moves, left: &'a [Component]) -> Cow<'a, [Component]> {
    let parts = if let [lone] = left { rules.parts(lone) } else { None };
    parts.map_or(Cow::Borrowed(left), Cow::Owned)
}

impl Searchable for ByMoves<'_> {
    type State = Component;

    fn moves(&self, from: &Component, _: u8, sink: &mut impl Options<Component>, _: Option<&Marks<'_>>) -> Flow {
        self.0.moves(from, &sink.budget().clone(), &mut |parts| sink.split(&separated(self.0, parts)))
    }

    fn index(&self, component: &Component) -> Option<usize> {
        match component.numbers() {
            [size] if component.is_plain() => size.to_u64()?.try_into().ok(),
            _ => None,
        }
    }
}

impl Spelled for ByMoves<'_> {
    fn rules(&self) -> &dyn Moves {
        self.0
    }

    fn state(&self, component: &Component) -> Result<Component> {
        Ok(component.clone())
    }
}
