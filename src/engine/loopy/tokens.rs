//! Sums of tokens, from their generalised values.

use hashbrown::HashSet;

use super::{Digraph, GeneralisedValues};
use crate::theory::Outcome;

/// A move of the token at an index to a vertex.
pub(crate) type Slide = (usize, u32);

/// Tokens on a graph under normal play. The values must be complete, unless no token reaches a cycle.
pub(crate) struct Tokens<'a> {
    graph: &'a Digraph,
    values: &'a GeneralisedValues,
    vertices: &'a [u32],
    /// The XOR of the finite values.
    xor: u32,
    /// The indices of the first two tokens with infinite values; more make no difference.
    infinite: [Option<usize>; 2],
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(graph: &'a Digraph, values: &'a GeneralisedValues, vertices: &'a [u32]) -> Self {
        let xor = vertices.iter().filter_map(|&vertex| values.finite(vertex)).fold(0, |xor, value| xor ^ value);
        let mut infinite = (0..vertices.len()).filter(|&index| values.finite(vertices[index]).is_none());
        Self { graph, values, vertices, xor, infinite: [infinite.next(), infinite.next()] }
    }

    /// The value of the sum, unless it is infinite.
    pub(crate) fn value(&self) -> Option<u32> {
        self.infinite[0].is_none().then_some(self.xor)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.infinite {
            [None, _] => Outcome::win_if(self.xor != 0),
            [Some(index), None] if self.moves_to(self.vertices[index], self.xor).next().is_some() => Outcome::Win,
            _ => Outcome::Draw,
        }
    }

    fn moves_to(&self, vertex: u32, value: u32) -> impl Iterator<Item = u32> {
        self.graph.successors(vertex).iter().copied().filter(move |&next| self.values.finite(next) == Some(value))
    }

    /// The value that the token at `index` must reach to win, if it is a token that could.
    fn target(&self, index: usize) -> Option<u32> {
        match self.infinite {
            [None, _] if self.xor != 0 => self.values.finite(self.vertices[index]).map(|value| value ^ self.xor),
            [Some(only), None] if only == index => Some(self.xor),
            _ => None,
        }
    }

    /// The first `limit` moves that leave the opponent lost, by token and then by vertex. Some may go round in circles.
    pub(crate) fn winning_moves(&self, limit: usize) -> Vec<Slide> {
        let (mut moves, mut barren) = (Vec::new(), HashSet::new());
        for (index, &vertex) in self.vertices.iter().enumerate() {
            let before = moves.len();
            if let Some(target) = self.target(index).filter(|_| before < limit && !barren.contains(&vertex)) {
                moves.extend(self.moves_to(vertex, target).take(limit - before).map(|next| (index, next)));
                if moves.len() == before {
                    barren.insert(vertex);
                }
            }
        }
        moves
    }

    /// A winning move such that always playing it ends the game.
    ///
    /// It leaves the least sum of values, and then of counters. A move that lowers a value has a reply that lowers
    /// another, and any other move has one that restores the value with a lower counter, so the pair falls each round.
    pub(crate) fn progress_move(&self) -> Option<Slide> {
        let mut seen = HashSet::new();
        let moves = self.vertices.iter().enumerate().filter_map(|(index, &vertex)| {
            let target = self.target(index).filter(|_| seen.insert(vertex))?;
            let next = self.moves_to(vertex, target).min_by_key(|&next| self.values.counter(next))?;
            let value_change = i64::from(target) - i64::from(self.values.finite(vertex).unwrap_or(0));
            let counter_change = i64::from(self.values.counter(next)) - i64::from(self.values.counter(vertex));
            Some(((value_change, counter_change), (index, next)))
        });
        moves.min().map(|(_, slide)| slide)
    }

    /// From a draw, a move that keeps it.
    pub(crate) fn drawing_move(&self) -> Option<Slide> {
        let index = self.infinite[0]?;
        let stays_drawn = |next: u32| {
            self.values.finite(next).is_none()
                && (self.infinite[1].is_some() || self.moves_to(next, self.xor).next().is_none())
        };
        if let Some(&next) = self.graph.successors(self.vertices[index]).iter().find(|&&next| stays_drawn(next)) {
            return Some((index, next));
        }
        let (exits, mut seen) = (self.values.exits(self.graph, self.vertices[index]), HashSet::new());
        self.vertices.iter().enumerate().find_map(|(index, &vertex)| {
            let others = self.xor ^ self.values.finite(vertex).filter(|_| seen.insert(vertex))?;
            let draws =
                |next| self.values.finite(next).is_none_or(|value| exits.binary_search(&(others ^ value)).is_err());
            self.graph.successors(vertex).iter().find(|&&next| draws(next)).map(|&next| (index, next))
        })
    }
}
