//! Retrograde analysis of one token (Bellman, 1965), in linear time.

use super::digraph::Digraph;
use crate::engine::standing::Standing;
use crate::theory::{Budget, Convention, Outcome, Result};

const ENDLESS: u32 = u32::MAX;

/// The outcome of a lone token on each vertex, and how long best play lasts.
pub(crate) struct Retrograde {
    /// Twice the remoteness, and one more if the player to move wins.
    results: Vec<u32>,
}

impl Retrograde {
    /// The vertices with no move are decided by the convention.
    pub(crate) fn new(graph: &Digraph, convention: Convention, budget: &Budget) -> Result<Self> {
        let ends = (0..graph.vertices()).filter(|&vertex| graph.successors(vertex).is_empty());
        Self::from_ends(graph, ends.map(|end| (end, Standing::stuck(convention))).collect(), budget)
    }

    /// Works back from the given standings of the vertices with no move, in order of remoteness.
    pub(crate) fn from_ends(graph: &Digraph, mut ends: Vec<(u32, Standing)>, budget: &Budget) -> Result<Self> {
        let mut results = vec![ENDLESS; graph.vertices() as usize];
        ends.retain(|(_, standing)| standing.outcome != Outcome::Draw);
        ends.sort_by_key(|(_, standing)| standing.length);
        for &(end, standing) in &ends {
            results[end as usize] = 2 * standing.length + u32::from(standing.outcome == Outcome::Win);
        }
        // For a vertex that is still open, how many of its moves are not yet known to lose.
        let mut hopes = graph.degrees();
        let (mut ends, mut queue, mut done) = (ends.iter().peekable(), Vec::<u32>::new(), 0);
        let mut meter = budget.meter();
        loop {
            let queued = queue.get(done).copied();
            let is_next =
                |end: &&(u32, Standing)| queued.is_none_or(|vertex| end.1.length <= results[vertex as usize] / 2);
            let end = ends.next_if(is_next).map(|end| end.0);
            done += usize::from(end.is_none());
            let Some(vertex) = end.or(queued) else { return Ok(Self { results }) };
            meter.spend(1 + graph.predecessors(vertex).len() as u64)?;
            let result = results[vertex as usize];
            let (lost, further) = (result.is_multiple_of(2), (result / 2 + 1).min(Standing::LONGEST));
            for &earlier in graph.predecessors(vertex) {
                let hopes = &mut hopes[earlier as usize];
                if *hopes > 0 {
                    *hopes = if lost { 0 } else { *hopes - 1 };
                    if *hopes == 0 {
                        results[earlier as usize] = 2 * further + u32::from(lost);
                        queue.push(earlier);
                    }
                }
            }
        }
    }

    #[inline]
    pub(crate) fn outcome(&self, vertex: u32) -> Outcome {
        match self.results[vertex as usize] {
            ENDLESS => Outcome::Draw,
            result => Outcome::win_if(result % 2 == 1),
        }
    }

    /// The number of moves to the end if the winner hurries and the loser delays. A draw has none.
    #[inline]
    pub(crate) fn remoteness(&self, vertex: u32) -> Option<u32> {
        Some(self.results[vertex as usize]).filter(|&result| result != ENDLESS).map(|result| result / 2)
    }

    pub(crate) fn standing(&self, vertex: u32) -> Standing {
        Standing { outcome: self.outcome(vertex), length: self.remoteness(vertex).unwrap_or(0) }
    }

    /// The move that wins soonest, or else keeps the draw, or else loses latest.
    pub(crate) fn best_move(&self, graph: &Digraph, vertex: u32) -> Option<u32> {
        let Standing { outcome, length } = self.standing(vertex);
        let wanted = Standing { outcome: outcome.opposite(), length: length.saturating_sub(1) };
        graph.successors(vertex).iter().copied().find(|&next| self.standing(next) == wanted)
    }
}
