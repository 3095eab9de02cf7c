//! Retrograde analysis (Zermelo): lists all that play can reach, and works back from its ends, in time proportional
//! to the moves.

use std::collections::VecDeque;

use super::{Goal, Rehearsal, fingerprint, sign};
use crate::rules::{Script, Step};
use crate::theory::{Budget, Result};

#[derive(Clone, Copy, Default)]
struct Node {
    /// -1, 0 or 1 for the player to move.
    result: Option<i8>,
    player: u8,
    /// How many of its moves are not known to lose.
    undecided: u32,
    /// The last of its sources, or 0.
    sources: u32,
}

/// Of the 64 nodes from `first` on, those that have a move to one node.
#[derive(Clone, Copy, Default)]
struct Sources {
    first: u32,
    previous: u32,
    members: u64,
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    sources: Vec<Sources>,
    /// The positions of the nodes whose moves are still to be listed.
    waiting: VecDeque<Box<[i64]>>,
}

impl Graph {
    fn connect(&mut self, source: usize, target: usize) {
        let (first, last) = (source as u32 / 64 * 64, self.nodes[target].sources);
        if last == 0 || self.sources[last as usize].first != first {
            self.nodes[target].sources = self.sources.len() as u32;
            self.sources.push(Sources { first, previous: last, members: 0 });
        }
        let members = &mut self.sources[self.nodes[target].sources as usize].members;
        self.nodes[source].undecided += u32::from(*members >> (source % 64) & 1 == 0);
        *members |= 1 << (source % 64);
    }

    /// Works back from the nodes that are `decided`. `keeps_turn` tells a move after which the same player goes on.
    fn work_back(&mut self, mut decided: Vec<usize>, keeps_turn: impl Fn(u8, u8) -> bool) {
        while let Some(target) = decided.pop() {
            let Node { result, player, mut sources, .. } = self.nodes[target];
            while sources != 0 {
                let Sources { first, previous, mut members } = self.sources[sources as usize];
                while members != 0 {
                    let source = (first + members.trailing_zeros()) as usize;
                    members &= members - 1;
                    let node = &mut self.nodes[source];
                    if node.result.is_none() {
                        let lead = result.map(|result| if keeps_turn(node.player, player) { result } else { -result });
                        node.undecided -= 1;
                        if lead == Some(1) || node.undecided == 0 {
                            node.result = lead;
                            decided.push(source);
                        }
                    }
                }
                sources = previous;
            }
        }
    }
}

impl Rehearsal<'_> {
    fn number(&mut self, goal: Goal, position: &[i64], player: u8) -> usize {
        self.counts.note_lookup(position);
        let count = self.graph.nodes.len();
        let number = *self.known.entry(fingerprint(goal, player, position)).or_insert(count as i64) as usize;
        if number == count {
            self.graph.nodes.push(Node { player, ..Node::default() });
            self.graph.waiting.push_back(position.into());
            self.counts.note_state(position);
            if !self.method.has_sums {
                self.counts.extent.include(position, player == 0);
            }
        }
        number
    }

    pub(super) fn analyse(
        &mut self,
        root: &[i64],
        player: u8,
        is_misere: bool,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<i64> {
        let (goal, first) = (Goal::Node { is_misere }, self.graph.nodes.len());
        let (root, has_extra_turns) = (self.number(goal, root, player), self.method.has_extra_turns);
        let (mut moves, mut decided, mut at) = (Vec::new(), Vec::new(), first);
        self.graph.sources = vec![Sources::default()];
        (self.counts.held.edges, self.counts.held.edge_groups) = (0, 0);
        while let Some(position) = self.graph.waiting.pop_front() {
            let player = self.graph.nodes[at].player;
            moves.clear();
            self.options(goal, (&position, player), &mut moves, script, budget)?;
            let (mut rest, mut has_won) = (&moves[..], is_misere && moves.is_empty());
            while let Some(step) = Step::read(&mut rest).filter(|_| !has_won) {
                let mut lead = step.ending().map_or(0, sign);
                if let Some(next) = Step::parts_of(step.parts).next() {
                    let changes_player = (self.method.is_partizan || has_extra_turns) && !step.is_again();
                    let target = self.number(goal, next, player ^ u8::from(changes_player));
                    let Some(result) = self.graph.nodes[target].result else {
                        self.graph.connect(at, target);
                        self.counts.edges += 1;
                        self.counts.held.edges += 1;
                        continue;
                    };
                    lead = i64::from(if step.is_again() { result } else { -result });
                }
                has_won = lead > 0;
                self.graph.nodes[at].undecided += u32::from(lead == 0);
            }
            if has_won || self.graph.nodes[at].undecided == 0 {
                self.graph.nodes[at].result = Some(if has_won { 1 } else { -1 });
                decided.push(at);
            }
            self.counts.held.edge_groups = self.graph.sources.len() as u64;
            at += 1;
        }
        self.counts.note_peak();
        self.graph.work_back(decided, |source, target| has_extra_turns && source == target);
        self.graph.nodes[first..].iter_mut().for_each(|node| node.result = node.result.or(Some(0)));
        Ok(self.graph.nodes[root].result.unwrap_or(0).into())
    }
}
