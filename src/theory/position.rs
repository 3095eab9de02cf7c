//! Positions and moves.

use std::fmt::{self, Display};

use super::{Component, Outcome, coins};

/// A sum of components; each turn moves in one of them. It belongs to the [`Solver`](crate::Solver) that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) components: Vec<Component>,
    /// Tells the game that made it from any other, which could not read its components.
    pub(crate) game: u64,
    /// Who moves, if the players differ.
    pub(crate) player: Option<u8>,
    pub(crate) ending: Option<Outcome>,
    /// Whether the components are the heads of coins, so that two equal ones cancel.
    pub(crate) has_coins: bool,
}

impl Position {
    /// Its components.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// In a game whose players differ, who moves: 0 for the first player and 1 for the second.
    pub fn player(&self) -> Option<u8> {
        self.player
    }

    /// If the last move ended the game with a result, that result for the player whose turn it would be.
    pub fn ending(&self) -> Option<Outcome> {
        self.ending
    }

    /// The position of the same game and player in which `component` stands alone.
    pub(crate) fn of_only(&self, component: &Component) -> Self {
        Self { components: vec![component.clone()], ..*self }
    }

    /// The components that a move may be made in, with their places. A coin that was named twice shows its tail.
    pub(crate) fn in_play(&self) -> impl Iterator<Item = (usize, &Component)> {
        let showing = self.has_coins.then(|| coins::showing(&self.components));
        self.components.iter().enumerate().filter(move |(index, _)| showing.as_ref().is_none_or(|shows| shows[*index]))
    }

    /// The position that `played` leaves. After a move that ends the game it has no components. Among coins, a head
    /// that is turned over is gone.
    ///
    /// # Panics
    ///
    /// If the move belongs to a position with more components.
    #[must_use]
    pub fn after(&self, played: &Move) -> Self {
        let mut next = self.clone();
        next.components.splice(played.component..=played.component, played.to.iter().cloned());
        if played.ends_game() {
            next.components.clear();
        } else if self.has_coins {
            next.components = coins::cancelled(next.components);
        }
        next.player = self.player.map(|player| played.effect.next_player(player));
        next.ending = played.ending().map(Outcome::opposite);
        next
    }
}

impl Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut components = self.components.iter().enumerate();
        components.try_for_each(|(index, component)| write!(out, "{}{component}", if index == 0 { "" } else { " + " }))
    }
}

/// What a move does besides changing a component. In most games it does nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Effect {
    pub(crate) points: i64,
    pub(crate) sequel: Sequel,
}

/// How play goes on after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Sequel {
    #[default]
    Opponent,
    Again,
    /// The whole game ends, with this result for the mover unless the score decides.
    End(Option<Outcome>),
}

impl Effect {
    pub(crate) const NONE: Self = Self { points: 0, sequel: Sequel::Opponent };

    #[inline]
    pub(crate) fn next_player(self, player: u8) -> u8 {
        player ^ u8::from(self.sequel != Sequel::Again)
    }
}

/// A move: one component is replaced by others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) component: usize,
    pub(crate) to: Vec<Component>,
    pub(crate) action: Option<Action>,
    pub(crate) effect: Effect,
}

impl Move {
    pub(crate) fn new(component: usize, to: &[Component]) -> Self {
        Self::with_effect(component, to, Effect::NONE)
    }

    pub(crate) fn with_effect(component: usize, to: &[Component], effect: Effect) -> Self {
        Self { component, to: to.to_vec(), action: None, effect }
    }

    /// The index of the component that is replaced, from 0.
    pub fn component(&self) -> usize {
        self.component
    }

    /// The components that replace it.
    pub fn to(&self) -> &[Component] {
        &self.to
    }

    /// What the player does, in games whose numbers do not show it.
    pub fn action(&self) -> Option<&Action> {
        self.action.as_ref()
    }

    /// What the player scores by it.
    pub fn points(&self) -> i64 {
        self.effect.points
    }

    /// Whether the same player moves next.
    pub fn is_again(&self) -> bool {
        self.effect.sequel == Sequel::Again
    }

    /// Whether it ends the whole game at once, whatever the other components are.
    pub fn ends_game(&self) -> bool {
        matches!(self.effect.sequel, Sequel::End(_))
    }

    /// The result for the player who makes it, if it ends the game with one.
    pub fn ending(&self) -> Option<Outcome> {
        if let Sequel::End(result) = self.effect.sequel { result } else { None }
    }

    /// About how many bytes it takes, for memory budgets.
    pub(crate) fn bytes(&self) -> u64 {
        size_of::<Self>() as u64 + self.to.iter().map(Component::bytes).sum::<u64>()
    }
}

/// What a move on a graph or a board does. Vertices are numbered as in their file, rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Cuts the edge between two vertices.
    Edge(u64, u64),
    /// Picks a vertex.
    Vertex(u64),
    /// Covers or picks cells, each a row and a column.
    Cells(Vec<(u64, u64)>),
}
