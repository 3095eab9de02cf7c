//! Positions, their components, and moves.

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use smallvec::SmallVec;

use super::Number;

/// How many numbers make one component of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly this many. With none, the game itself is the only component.
    Fixed(usize),
    /// One, and optionally a second.
    OneOrTwo,
    /// All that are given.
    Any,
}

/// One independent part of a position: a pile, a pair of piles, a board, a token.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component {
    numbers: SmallVec<[Number; 1]>,
    /// What the numbers do not show, such as covered cells or visited vertices. Only the game can read it.
    memory: Option<Arc<[u64]>>,
}

impl Component {
    pub(crate) fn new(numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { numbers: numbers.into_iter().map(Into::into).collect(), memory: None }
    }

    pub(crate) fn heap(size: impl Into<Number>) -> Self {
        Self::new([size])
    }

    pub(crate) fn with_memory(self, memory: &[u64]) -> Self {
        Self { memory: (!memory.is_empty()).then(|| memory.into()), ..self }
    }

    /// Its numbers.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// Its numbers, if each fits 64 bits.
    pub(crate) fn small(&self) -> Option<SmallVec<[u64; 4]>> {
        self.numbers.iter().map(Number::to_u64).collect()
    }

    pub(crate) fn memory(&self) -> &[u64] {
        self.memory.as_deref().unwrap_or_default()
    }

    /// About how many bytes it takes, for memory budgets.
    pub(crate) fn bytes(&self) -> u64 {
        let numbers: u64 = self.numbers.iter().map(|number| 16 + number.bits() / 8).sum();
        size_of::<Self>() as u64 + numbers + size_of_val(self.memory()) as u64
    }
}

impl Display for Component {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = self.numbers() {
            return write!(out, "{only}");
        }
        let numbers: Vec<String> = self.numbers.iter().map(Number::to_string).collect();
        write!(out, "({})", numbers.join(", "))
    }
}

impl Debug for Component {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self}")?;
        self.memory.as_ref().map_or(Ok(()), |memory| write!(out, " {memory:?}"))
    }
}

/// A sum of components; each turn moves in one of them. It belongs to the [`Solver`](crate::Solver) that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) components: Vec<Component>,
    /// Tells the game that made it from any other, which could not read its components.
    pub(crate) game: u64,
}

impl Position {
    /// Its components.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// The position that `played` leaves.
    ///
    /// # Panics
    ///
    /// If the move belongs to a position with more components.
    #[must_use]
    pub fn after(&self, played: &Move) -> Self {
        let mut next = self.clone();
        next.components.splice(played.component..=played.component, played.to.iter().cloned());
        next
    }
}

impl Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let components: Vec<String> = self.components.iter().map(Component::to_string).collect();
        out.write_str(&components.join(" + "))
    }
}

/// A move: one component is replaced by others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) component: usize,
    pub(crate) to: Vec<Component>,
    pub(crate) action: Option<Action>,
}

impl Move {
    pub(crate) fn new(component: usize, to: &[Component]) -> Self {
        Self { component, to: to.to_vec(), action: None }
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
