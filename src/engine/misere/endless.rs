//! Misère play with cycles. No theory adds such games, so the graph of the whole sum is analysed.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::engine::loopy::{Digraph, Retrograde};
use crate::engine::ruleset::{Ruleset, all_moves};
use crate::engine::search::Interner;
use crate::theory::{Budget, Component, Convention, Finding, Move, Outcome, Result, Stop, until_stopped};

/// The components of a position that have a move, by number and in ascending order.
type Sum = SmallVec<[u32; 4]>;

/// Every position that one position leads to.
#[derive(Default)]
struct Positions {
    components: Interner<Component>,
    /// For each component, whether it has a move.
    live: Vec<bool>,
    sums: Interner<Sum>,
}

impl Positions {
    /// The vertex for `rest` and `parts` together.
    fn vertex(&mut self, rules: &dyn Ruleset, mut rest: Sum, parts: &[Component], budget: &Budget) -> Result<u32> {
        for part in parts {
            let number = if let Some(number) = self.components.find(part) {
                number
            } else {
                let mut live = false;
                until_stopped(rules.moves(part, budget, &mut |_| {
                    live = true;
                    Err(Stop::ENOUGH)
                }))?;
                let number = self.components.add(part.clone())?;
                self.live.push(live);
                number
            };
            rest.extend(Some(number).filter(|&number| self.live[number as usize]));
        }
        rest.sort_unstable();
        self.sums.intern(&rest)
    }

    fn bytes(&self) -> u64 {
        self.components.bytes() + self.sums.bytes() + 48 * self.sums.states().len() as u64
    }

    fn graph(&mut self, rules: &dyn Ruleset, budget: &Budget) -> Result<Digraph> {
        let (mut edges, mut from, mut meter) = (Vec::new(), 0, budget.meter());
        // In a sum the same component comes up again and again.
        let (mut lists, mut list_bytes) = (HashMap::new(), 0);
        while let Some(sum) = self.sums.states().get(from as usize).cloned() {
            for place in (0..sum.len()).filter(|&place| !sum[..place].ends_with(&[sum[place]])) {
                let mut rest = sum.clone();
                let mover = rest.remove(place);
                let (moves, is_new) = match lists.remove(&mover) {
                    Some(moves) => (moves, false),
                    None => (all_moves(rules, &self.components.states()[mover as usize], budget)?, true),
                };
                for parts in &moves {
                    meter.spend(32 + 4 * sum.len() as u64)?;
                    edges.push((from, self.vertex(rules, rest.clone(), parts, budget)?));
                    budget.fit(self.bytes() + list_bytes + 20 * edges.len() as u64, "the graph of the game")?;
                }
                if is_new && !rest.is_empty() {
                    list_bytes += moves.iter().flatten().map(|part| 40 + part.bytes()).sum::<u64>();
                }
                if !is_new || !rest.is_empty() {
                    lists.insert(mover, moves);
                }
            }
            from += 1;
        }
        Digraph::new(from as usize, edges, budget)
    }
}

/// The analysis of one position, which also answers for all that follow it.
pub(super) struct Endless {
    positions: Positions,
    graph: Digraph,
    analysis: Retrograde,
}

impl Endless {
    /// Answers from `kept` if that covers the position, and from a new analysis otherwise.
    pub(super) fn verdict(
        kept: &mut Option<Self>,
        rules: &dyn Ruleset,
        position: &[Component],
        moves: usize,
        budget: &Budget,
    ) -> Result<Finding> {
        let covering = match kept.take() {
            Some(mut old) => {
                let root = old.positions.vertex(rules, Sum::new(), position, budget)?;
                (root < old.graph.vertices()).then_some(old)
            }
            None => None,
        };
        let endless = covering.map_or_else(|| Self::new(rules, position, budget), Ok)?;
        kept.insert(endless).answer(rules, position, moves, budget)
    }

    fn new(rules: &dyn Ruleset, position: &[Component], budget: &Budget) -> Result<Self> {
        let mut positions = Positions::default();
        positions.vertex(rules, Sum::new(), position, budget)?;
        let graph = positions.graph(rules, budget).map_err(|error| {
            let met = positions.sums.states().len();
            error.after(format!(
                "play can go on for ever, so the sum is searched whole, and it has over {met} positions"
            ))
        })?;
        Ok(Self { analysis: Retrograde::new(&graph, Convention::Misere, budget)?, positions, graph })
    }

    fn answer(
        &mut self,
        rules: &dyn Ruleset,
        position: &[Component],
        limit: usize,
        budget: &Budget,
    ) -> Result<Finding> {
        let root = self.positions.vertex(rules, Sum::new(), position, budget)?;
        let mut verdict = Finding::new(self.analysis.outcome(root));
        verdict.remoteness = self.analysis.remoteness(root).map(u64::from);
        let (wins, best) = (verdict.outcome == Outcome::Win, self.analysis.best_move(&self.graph, root));
        let limit = if wins { limit } else { limit.min(1) };
        let mut found = Vec::new();
        for (index, from) in position.iter().enumerate() {
            if found.len() == limit {
                break;
            }
            for parts in all_moves(rules, from, budget)? {
                budget.check()?;
                let after = [&position[..index], &parts, &position[index + 1..]].concat();
                let next = self.positions.vertex(rules, Sum::new(), &after, budget)?;
                // A single move must be one that brings the end nearer.
                let wanted = if limit == 1 { Some(next) == best } else { self.analysis.outcome(next) == Outcome::Loss };
                if wanted && found.len() < limit {
                    found.push(Move::new(index, &parts));
                }
            }
        }
        if wins {
            verdict.moves = found;
        } else {
            verdict.resistance = found.pop();
        }
        Ok(verdict)
    }
}
