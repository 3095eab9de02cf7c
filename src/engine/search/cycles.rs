//! States from which play can go on for ever: their graph is written out and handed to retrograde analysis.

use std::hash::Hash;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{Interner, Search, heap_bytes};
use crate::engine::loopy::{Digraph, GeneralisedValues, Retrograde, Slide, Tokens};
use crate::text::plural;
use crate::theory::{
    Budget, Component, Convention, Finding, Flow, Game, Meter, Move, Nimber, Outcome, Result, Sink, until_stopped,
};

type Parts<S> = SmallVec<[S; 2]>;

/// A vertex of the graph: a sum of states and a Nim pile. Only a move that splits makes more than a lone state of it,
/// and then the pile stands for the parts that reach no cycle.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Sum {
    states: SmallVec<[u32; 4]>,
    pile: u64,
}

/// A generalised Grundy value (Smith, 1966).
#[derive(Clone, PartialEq, Eq, Hash)]
enum Value {
    Finite(u32),
    /// With the finite values that are one move away, in ascending order.
    Infinite(Box<[u32]>),
}

/// The graph of every loopy state that was asked about.
pub(super) struct Cycles<S> {
    states: Interner<S>,
    sums: Interner<Sum>,
    /// In order of their first vertex.
    edges: Vec<(u32, u32)>,
    /// How many vertices have their edges.
    explored: usize,
    /// The values of the first vertices. No edge leads from these to a later one.
    values: Vec<Value>,
    /// Whether a pile stands for other parts anywhere, so that the graph does not count moves rightly.
    has_piles: bool,
}

impl<S> Default for Cycles<S> {
    fn default() -> Self {
        let (states, sums) = (Interner::default(), Interner::default());
        Self { states, sums, edges: Vec::new(), explored: 0, values: Vec::new(), has_piles: false }
    }
}

impl<S: Eq + Hash> Cycles<S> {
    fn bytes(&self) -> u64 {
        // The analyses copy the edges twice, and keep a dozen numbers for each vertex.
        self.states.bytes() + self.sums.bytes() + 24 * self.edges.len() as u64 + 64 * self.sums.states().len() as u64
    }

    /// Gives the new vertices their values, without working through the old ones again.
    fn evaluate(&mut self, budget: &Budget) -> Result<()> {
        let (old, count) = (self.values.len() as u32, (self.explored - self.values.len()) as u32);
        let new_edges = &self.edges[self.edges.partition_point(|&(from, _)| from < old)..];
        if count == 0 {
            return Ok(());
        }
        if count == 1 && new_edges.iter().all(|&(_, to)| to < old) {
            let value = mex(&new_edges.iter().map(|&(_, to)| &self.values[to as usize]).collect::<Vec<_>>());
            self.values.push(value);
            return Ok(());
        }

        // An old vertex gives way to the simplest one with its value: a Nim pile, or a loop with exits to Nim piles.
        let highest = |value: &Value| match value {
            Value::Finite(value) => Some(*value),
            Value::Infinite(exits) => exits.last().copied(),
        };
        let reached = new_edges.iter().filter_map(|&(_, to)| self.values.get(to as usize));
        let piles = reached.filter_map(highest).max().map_or(0, |highest| highest + 1);
        budget.fit(self.bytes() + 12 * u64::from(piles).pow(2), "the graph of the game")?;
        let mut edges: Vec<_> =
            (0..piles).flat_map(|pile| (0..pile).map(move |lower| (count + pile, count + lower))).collect();
        let mut loops = HashMap::new();
        for &(from, to) in new_edges {
            let next_loop = count + piles + loops.len() as u32;
            let to = match self.values.get(to as usize) {
                None => to - old,
                Some(Value::Finite(value)) => count + value,
                Some(Value::Infinite(exits)) => *loops.entry(exits).or_insert_with(|| {
                    edges.push((next_loop, next_loop));
                    edges.extend(exits.iter().map(|exit| (next_loop, count + exit)));
                    next_loop
                }),
            };
            edges.push((from - old, to));
        }
        let graph = Digraph::new((count + piles) as usize + loops.len(), edges, budget)?;
        drop(loops);
        let values = GeneralisedValues::new(&graph, budget)?;
        self.values.extend((0..count).map(|vertex| {
            values.finite(vertex).map_or_else(|| Value::Infinite(values.exits(&graph, vertex).into()), Value::Finite)
        }));
        Ok(())
    }
}

/// The mex of the finite options, provided that each infinite option can be answered with it.
fn mex(options: &[&Value]) -> Value {
    let finite = |option: &&Value| if let Value::Finite(value) = option { Some(*value) } else { None };
    let mut exits: Vec<u32> = options.iter().filter_map(finite).collect();
    exits.sort_unstable();
    exits.dedup();
    let mex = exits.iter().zip(0..).take_while(|&(&exit, expected)| exit == expected).count() as u32;
    let escapes = |option: &&Value| matches!(option, Value::Infinite(exits) if exits.binary_search(&mex).is_err());
    if options.iter().any(escapes) { Value::Infinite(exits.into()) } else { Value::Finite(mex) }
}

impl<G: Game> Search<G> {
    pub(super) fn loopy_value(&mut self, state: &G::State, budget: &Budget) -> Result<Option<Nimber>> {
        let vertex = self.explore(std::slice::from_ref(state), budget)?[0];
        self.cycles.evaluate(budget)?;
        Ok(match self.cycles.values[vertex as usize] {
            Value::Finite(value) => Some(Nimber::new(value.into())),
            Value::Infinite(_) => None,
        })
    }

    pub(super) fn loopy_outcome(&mut self, states: &[G::State], budget: &Budget) -> Result<Outcome> {
        Ok(self.loopy_result(states, budget)?.outcome)
    }

    /// The outcome and any finite value of a sum.
    fn loopy_result(&mut self, states: &[G::State], budget: &Budget) -> Result<Finding> {
        let (mut total, mut infinite) = (0, Vec::new());
        for state in states {
            match self.value(state, budget)? {
                Some(value) => total ^= value.get(),
                None => infinite.push(state.clone()),
            }
        }
        let wins = |value: &Value| matches!(value, Value::Infinite(exits) if exits.iter().any(|&exit| total == u64::from(exit)));
        Ok(match self.explore(&infinite, budget)?[..] {
            [] => Finding::of_value(total.into()),
            [only] if wins(&self.cycles.values[only as usize]) => Finding::new(Outcome::Win),
            _ => Finding::new(Outcome::Draw),
        })
    }

    /// Answers for a sum in which play can return to a state, with its first `moves` winning moves. A single move is
    /// one that brings the end nearer. `component` turns a state into what a move shows.
    pub(crate) fn loopy_verdict(
        &mut self,
        states: &[G::State],
        moves: usize,
        budget: &Budget,
        component: impl Fn(&G::State) -> Component,
    ) -> Result<Finding> {
        if moves == 0 {
            return self.loopy_result(states, budget);
        }
        let vertices = self.explore(states, budget)?;
        let graph = Digraph::new(self.cycles.explored, self.cycles.edges.clone(), budget)?;
        let values = GeneralisedValues::new(&graph, budget)?;
        let tokens = Tokens::new(&graph, &values, &vertices);
        let mut verdict = Finding::new(tokens.outcome());
        verdict.value = tokens.value().map(|value| u64::from(value).into());
        let best = if let [lone] = vertices[..] {
            let analysis = Retrograde::new(&graph, Convention::Normal, budget)?;
            verdict.remoteness = analysis.remoteness(lone).filter(|_| !self.cycles.has_piles).map(u64::from);
            analysis.best_move(&graph, lone).map(|next| (0, next))
        } else if verdict.outcome == Outcome::Draw {
            tokens.drawing_move()
        } else {
            tokens.progress_move()
        };

        let (wins, all) = (verdict.outcome == Outcome::Win, verdict.outcome == Outcome::Win && moves > 1);
        let slides: HashSet<Slide> =
            if all { tokens.winning_moves(usize::MAX) } else { Vec::from_iter(best) }.into_iter().collect();
        let movers: HashSet<usize> = slides.iter().map(|&(index, _)| index).collect();
        let (limit, mut found) = (if all { moves } else { 1 }, Vec::new());
        for (index, state) in states.iter().enumerate().filter(|(index, _)| movers.contains(index)) {
            let mut seen = HashSet::new();
            for parts in self.options(state, budget)? {
                let next = self.vertex_after(Sum::default(), &parts, budget)?;
                if found.len() < limit && slides.contains(&(index, next)) && seen.insert(parts.clone()) {
                    found.push(Move::new(index, &parts.iter().map(&component).collect::<Vec<_>>()));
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

    /// The vertex of each state, with everything that it reaches added to the graph.
    fn explore(&mut self, states: &[G::State], budget: &Budget) -> Result<Vec<u32>> {
        self.add_reachable(states, budget).map_err(|error| {
            // A graph without end must not be in the way of the next question.
            let met = plural(std::mem::take(&mut self.cycles).sums.states().len() as u64, "position");
            error.after(format!("play can return to a position, and the search for draws met {met}"))
        })
    }

    fn add_reachable(&mut self, states: &[G::State], budget: &Budget) -> Result<Vec<u32>> {
        let mut roots = Vec::new();
        for state in states {
            let state = self.cycles.states.intern(state)?;
            roots.push(self.cycles.sums.intern(&Sum { states: [state].into_iter().collect(), pile: 0 })?);
        }
        let mut meter = budget.meter();
        while let Some(sum) = self.cycles.sums.states().get(self.cycles.explored).cloned() {
            let from = self.cycles.explored as u32;
            let mut link = |search: &mut Self, to: u32| {
                search.cycles.edges.push((from, to));
                meter.spend(32 * (1 + sum.states.len() as u64))?;
                budget.fit(search.memo.bytes() + search.cycles.bytes(), "the graph of the game")
            };
            for pile in 0..sum.pile {
                let to = self.cycles.sums.intern(&Sum { pile, ..sum.clone() })?;
                link(self, to)?;
            }
            for place in (0..sum.states.len()).filter(|&place| !sum.states[..place].ends_with(&[sum.states[place]])) {
                let mut rest = sum.clone();
                let state = self.cycles.states.states()[rest.states.remove(place) as usize].clone();
                for parts in self.options(&state, budget)? {
                    let to = self.vertex_after(rest.clone(), &parts, budget)?;
                    link(self, to)?;
                }
            }
            self.cycles.explored += 1;
        }
        Ok(roots)
    }

    /// The vertex for `rest` and the states that a move leaves.
    fn vertex_after(&mut self, mut rest: Sum, states: &[G::State], budget: &Budget) -> Result<u32> {
        let parts = self.parts(states);
        let alone = parts.len() == 1 && rest == Sum::default() && self.game.value(&parts[0]).is_none();
        for part in &parts {
            if let Some(value) = if alone { None } else { self.acyclic_value(part, budget)? } {
                rest.pile ^= value;
                self.cycles.has_piles = true;
            } else {
                rest.states.push(self.cycles.states.intern(part)?);
            }
        }
        rest.states.sort_unstable();
        self.cycles.sums.intern(&rest)
    }

    fn options(&self, state: &G::State, budget: &Budget) -> Result<Vec<Parts<G::State>>> {
        let bytes = self.memo.bytes() + self.cycles.bytes();
        let mut list = List { options: Vec::new(), bytes, budget, meter: budget.meter() };
        until_stopped(self.game.moves(state, &mut list))?;
        Ok(list.options)
    }
}

/// Keeps every move.
struct List<'a, S> {
    options: Vec<Parts<S>>,
    bytes: u64,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<S: Clone + Hash> Sink<S> for List<'_, S> {
    fn split(&mut self, parts: &[S]) -> Flow {
        self.meter.spend(8)?;
        self.bytes += (size_of::<Parts<S>>() + size_of_val(parts)) as u64 + parts.iter().map(heap_bytes).sum::<u64>();
        self.budget.fit(self.bytes, "the list of moves")?;
        self.options.push(parts.into());
        Ok(())
    }

    fn budget(&self) -> &Budget {
        self.budget
    }
}
