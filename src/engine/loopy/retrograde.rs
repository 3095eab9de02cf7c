//! Retrograde analysis of one token, in linear time.

use super::Digraph;
use crate::theory::{Budget, Convention, Outcome, Result};

const ENDLESS: u32 = u32::MAX;

/// The outcome of a lone token on each vertex, and how long best play lasts.
pub(crate) struct Retrograde {
    /// The players alternate, so the parity of this also tells who wins.
    remoteness: Vec<u32>,
    convention: Convention,
}

impl Retrograde {
    /// Works back from the vertices with no move, in order of remoteness.
    pub(crate) fn new(graph: &Digraph, convention: Convention, budget: &Budget) -> Result<Self> {
        let mut analysis = Self { remoteness: vec![ENDLESS; graph.vertices() as usize], convention };
        // For a vertex that is still open, how many of its moves are not yet known to lose.
        let (mut hopes, mut queue) = graph.degrees_and_ends();
        queue.iter().for_each(|&end| analysis.remoteness[end as usize] = 0);
        let (mut done, mut meter) = (0, budget.meter());
        while let Some(&vertex) = queue.get(done) {
            done += 1;
            meter.spend(1 + graph.predecessors(vertex).len() as u64)?;
            let (lost, further) = (analysis.outcome(vertex) == Outcome::Loss, analysis.remoteness[vertex as usize] + 1);
            for &earlier in graph.predecessors(vertex) {
                let hopes = &mut hopes[earlier as usize];
                if *hopes > 0 {
                    *hopes = if lost { 0 } else { *hopes - 1 };
                    if *hopes == 0 {
                        analysis.remoteness[earlier as usize] = further;
                        queue.push(earlier);
                    }
                }
            }
        }
        Ok(analysis)
    }

    #[inline]
    pub(crate) fn outcome(&self, vertex: u32) -> Outcome {
        let normal = self.convention == Convention::Normal;
        self.remoteness(vertex).map_or(Outcome::Draw, |moves| Outcome::win_if((moves % 2 == 1) == normal))
    }

    /// The number of moves to the end if the winner hurries and the loser delays. A draw has none.
    #[inline]
    pub(crate) fn remoteness(&self, vertex: u32) -> Option<u32> {
        Some(self.remoteness[vertex as usize]).filter(|&moves| moves != ENDLESS)
    }

    /// The move that wins soonest, or else keeps the draw, or else loses latest.
    pub(crate) fn best_move(&self, graph: &Digraph, vertex: u32) -> Option<u32> {
        let wanted = match self.remoteness(vertex) {
            Some(moves) => Some(moves.checked_sub(1)?),
            None => None,
        };
        graph.successors(vertex).iter().copied().find(|&next| self.remoteness(next) == wanted)
    }
}
