//! Smith's generalised Grundy values (C. A. B. Smith, "Graphs and composite games", 1966).
//!
//! A vertex has the finite value g if g is the mex of the finite values of its successors, and each successor with
//! no smaller value has a move back to g that was settled earlier. Every other vertex is infinite.
//!
//! Vertices that reach no cycle take linear time. The rest take one round for each value, of which there are at most
//! about the square root of twice the number of edges.

use super::digraph::{Digraph, Rows};
use crate::theory::{Budget, Convention, Error, Result};

const NONE: u32 = u32::MAX;

/// The generalised value of each vertex.
pub(crate) struct GeneralisedValues {
    values: Vec<u32>,
    /// The order in which the finite vertices were settled. A reply that restores a value can always lower it.
    counters: Vec<u32>,
    /// How many vertices reach no cycle. Theirs are the lowest counters.
    acyclic: u32,
    complete: bool,
}

impl GeneralisedValues {
    /// The values of every vertex.
    pub(crate) fn new(graph: &Digraph, budget: &Budget) -> Result<Self> {
        let mut values = Self::acyclic_part(graph, Convention::Normal, budget)?;
        values.complete(graph, budget)?;
        Ok(values)
    }

    /// The values of the vertices that reach no cycle. The others look infinite until `complete` is called.
    /// Misère values, in which a vertex with no move is worth 1, cannot be completed.
    pub(crate) fn acyclic_part(graph: &Digraph, convention: Convention, budget: &Budget) -> Result<Self> {
        let count = graph.vertices() as usize;
        let (mut values, mut counters) = (vec![NONE; count], vec![NONE; count]);
        let mut waiting = graph.degrees();
        let mut queue: Vec<u32> = (0..graph.vertices()).filter(|&vertex| waiting[vertex as usize] == 0).collect();
        // The last vertex to have a successor of each value.
        let mut reached_by = vec![NONE];
        let (mut done, mut meter) = (0, budget.meter());
        while let Some(&vertex) = queue.get(done) {
            meter.spend(1 + (graph.successors(vertex).len() + graph.predecessors(vertex).len()) as u64)?;
            for &next in graph.successors(vertex) {
                reached_by[values[next as usize] as usize] = vertex;
            }
            let value = match graph.successors(vertex) {
                [] => usize::from(convention == Convention::Misere),
                _ => reached_by.iter().take_while(|&&last| last == vertex).count(),
            };
            if value == reached_by.len() {
                reached_by.push(NONE);
            }
            (values[vertex as usize], counters[vertex as usize]) = (value as u32, done as u32);
            done += 1;
            for &earlier in graph.predecessors(vertex) {
                waiting[earlier as usize] -= 1;
                if waiting[earlier as usize] == 0 {
                    queue.push(earlier);
                }
            }
        }
        Ok(Self { values, counters, acyclic: done as u32, complete: done == count })
    }

    /// Settles the vertices that reach a cycle. If it is cut short, nothing changes.
    pub(crate) fn complete(&mut self, graph: &Digraph, budget: &Budget) -> Result<()> {
        if self.complete {
            return Ok(());
        }
        let result = self.settle_in_rounds(graph, budget);
        self.complete = result.is_ok();
        if !self.complete {
            for (value, counter) in self.values.iter_mut().zip(&mut self.counters) {
                if *counter >= self.acyclic {
                    (*value, *counter) = (NONE, NONE);
                }
            }
        }
        result
    }

    fn settle_in_rounds(&mut self, graph: &Digraph, budget: &Budget) -> Result<()> {
        let count = graph.vertices() as usize;
        let known = (0..graph.vertices()).filter_map(|vertex| Some((self.finite(vertex)?, vertex)));
        let levels = known.clone().map(|(value, _)| value + 1).max().unwrap_or(0);
        let acyclic_by_value = Rows::group(levels as usize, known, budget)?;

        // The vertices that may still turn out finite: each has successors of all the values so far.
        let mut candidates: Vec<u32> = (0..graph.vertices()).filter(|&vertex| self.finite(vertex).is_none()).collect();
        let mut unsettled_successors = vec![0_u32; count];
        for &vertex in &candidates {
            let unsettled = graph.successors(vertex).iter().filter(|&&next| self.finite(next).is_none());
            unsettled_successors[vertex as usize] = unsettled.count() as u32;
        }
        // The last round in which a vertex was found to have a successor of that round's value.
        let mut answered_in = vec![NONE; count];
        // For a candidate with no such successor, how many of its unsettled successors have none either; else 0.
        let mut unanswered = vec![0_u32; count];
        let (mut counter, mut meter) = (self.acyclic, budget.meter());

        for value in 0.. {
            if candidates.is_empty() {
                break;
            }
            budget.report("values", value.into(), None);
            let stopped = |error: Error| error.after(format_args!("the values below {value} are known"));
            meter.spend(candidates.len() as u64).map_err(stopped)?;
            // One more than the count, so that 0 stays free to mean "not a candidate".
            candidates
                .iter()
                .for_each(|&vertex| unanswered[vertex as usize] = unsettled_successors[vertex as usize] + 1);
            let mut queue = if value < levels { acyclic_by_value.row(value).to_vec() } else { Vec::new() };
            let seeds = queue.len();
            let mut ready: Vec<u32> =
                candidates.iter().copied().filter(|&vertex| unanswered[vertex as usize] == 1).collect();
            let mut done = 0;
            loop {
                while let Some(&settled) = queue.get(done) {
                    done += 1;
                    meter.spend(1 + graph.predecessors(settled).len() as u64).map_err(stopped)?;
                    for &answered in graph.predecessors(settled) {
                        if self.finite(answered).is_some() || answered_in[answered as usize] == value {
                            continue;
                        }
                        (answered_in[answered as usize], unanswered[answered as usize]) = (value, 0);
                        meter.spend(graph.predecessors(answered).len() as u64).map_err(stopped)?;
                        for &earlier in graph.predecessors(answered) {
                            let left = &mut unanswered[earlier as usize];
                            if *left > 1 {
                                *left -= 1;
                                if *left == 1 {
                                    ready.push(earlier);
                                }
                            }
                        }
                    }
                }
                let Some(vertex) = ready.pop() else { break };
                if answered_in[vertex as usize] != value {
                    (self.values[vertex as usize], self.counters[vertex as usize]) = (value, counter);
                    counter += 1;
                    queue.push(vertex);
                }
            }
            for &settled in &queue[seeds..] {
                graph.predecessors(settled).iter().for_each(|&earlier| unsettled_successors[earlier as usize] -= 1);
            }
            candidates.iter().for_each(|&vertex| unanswered[vertex as usize] = 0);
            candidates.retain(|&vertex| answered_in[vertex as usize] == value);
        }
        Ok(())
    }

    /// Whether every vertex is settled.
    pub(crate) fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether every play from `vertex` ends.
    pub(crate) fn is_acyclic(&self, vertex: u32) -> bool {
        self.counters[vertex as usize] < self.acyclic
    }

    /// The value of `vertex`, unless it is infinite.
    #[inline]
    pub(crate) fn finite(&self, vertex: u32) -> Option<u32> {
        Some(self.values[vertex as usize]).filter(|&value| value != NONE)
    }

    /// The finite values one move from `vertex`, in ascending order: the set that an infinite value carries.
    pub(crate) fn exits(&self, graph: &Digraph, vertex: u32) -> Vec<u32> {
        let mut exits: Vec<u32> = graph.successors(vertex).iter().filter_map(|&next| self.finite(next)).collect();
        exits.sort_unstable();
        exits.dedup();
        exits
    }

    pub(super) fn counter(&self, vertex: u32) -> u32 {
        self.counters[vertex as usize]
    }
}
