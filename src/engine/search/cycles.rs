//! Impartial games under normal play in which play can go on for ever. Sums add by Smith's generalised values.

use hashbrown::{HashMap, HashSet};

use super::explore::{Explored, Explorer, Vertex};
use super::numbering::Numbered;
use super::positions::Positions;
use crate::engine::loopy::{Digraph, GeneralisedValues, Retrograde, Slide, Tokens};
use crate::theory::{Budget, Convention, Finding, Outcome, Result};

/// A generalised Grundy value (Smith, 1966).
#[derive(Clone, PartialEq, Eq, Hash)]
enum Value {
    Finite(u32),
    /// With the finite values that are one move away, in ascending order.
    Infinite(Box<[u32]>),
}

impl Value {
    fn of(values: &GeneralisedValues, graph: &Digraph, vertex: u32) -> Self {
        values.finite(vertex).map_or_else(|| Self::Infinite(values.exits(graph, vertex).into()), Self::Finite)
    }
}

/// A verdict, and the moves that it would name: each the index of a component and the position that it leaves.
pub(crate) struct Choice {
    pub(crate) finding: Finding,
    pub(crate) moves: HashSet<(usize, u32)>,
}

/// The values of the loopy states that were asked about, and of all that they lead to.
#[derive(Default)]
pub(crate) struct Cycles {
    positions: Positions,
    explorer: Explorer,
    values: Vec<Option<Value>>,
}

impl Cycles {
    pub(crate) fn bytes(&self) -> u64 {
        self.positions.bytes() + 48 * self.values.len() as u64
    }

    /// The position that a move leaves of its component.
    pub(crate) fn position(
        &mut self,
        game: &mut dyn Numbered,
        states: &[u32],
        is_plain: bool,
        budget: &Budget,
    ) -> Result<u32> {
        match *states {
            [state] if is_plain => self.positions.lone(state, 0),
            _ => self.positions.sum(game, states, 0, budget),
        }
    }

    /// The outcome and any finite value of a sum, unless it turns out not to be impartial.
    pub(crate) fn result(
        &mut self,
        game: &mut dyn Numbered,
        states: &[u32],
        budget: &Budget,
    ) -> Result<Option<Finding>> {
        let (mut total, mut infinite) = (0, Vec::new());
        for &state in states {
            if let Some(pile) = game.pile(state, budget)? {
                total ^= pile;
                continue;
            }
            let root = self.positions.lone(state, 0)?;
            match self.evaluate(game, root, budget)? {
                Some(Value::Finite(value)) => total ^= u64::from(value),
                Some(Value::Infinite(exits)) => infinite.push(exits),
                None => return Ok(None),
            }
        }
        Ok(Some(match &infinite[..] {
            [] => Finding::of_value(total.into()),
            [exits] if exits.iter().any(|&exit| total == u64::from(exit)) => Finding::new(Outcome::Win),
            _ => Finding::new(Outcome::Draw),
        }))
    }

    /// The same with every winning move if `all` are wanted, and otherwise one that brings the end nearer, keeps the
    /// draw or puts off the loss.
    pub(crate) fn choose(
        &mut self,
        game: &mut dyn Numbered,
        states: &[u32],
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Choice>> {
        let roots = states.iter().map(|&state| self.positions.lone(state, 0)).collect::<Result<Vec<_>>>()?;
        let explored = self.explorer.explore(game, &mut self.positions, &roots, &|_| false, true, budget)?;
        let Some(Explored { vertices, edges, roots }) = explored else { return Ok(None) };
        let graph = Digraph::of_rows(edges, budget)?;
        let values = GeneralisedValues::new(&graph, budget)?;
        let tokens = Tokens::new(&graph, &values, &roots);
        let mut finding = Finding::new(tokens.outcome());
        finding.value = tokens.value().map(|value| u64::from(value).into());
        let best = if let [lone] = roots[..] {
            let analysis = Retrograde::new(&graph, Convention::Normal, budget)?;
            finding.remoteness = analysis.remoteness(lone).filter(|_| !self.positions.has_piles).map(u64::from);
            analysis.best_move(&graph, lone).map(|next| (0, next))
        } else if finding.outcome == Outcome::Draw {
            tokens.drawing_move()
        } else {
            tokens.progress_move()
        };
        let slides = if all && finding.outcome == Outcome::Win {
            tokens.winning_moves(usize::MAX)
        } else {
            Vec::from_iter(best)
        };
        let position = |(index, vertex): Slide| match vertices[vertex as usize] {
            Vertex::Open(position) => Some((index, position)),
            _ => None,
        };
        Ok(Some(Choice { finding, moves: slides.into_iter().filter_map(position).collect() }))
    }

    /// Gives a position and all that follow it their values, without working through the old ones again.
    fn evaluate(&mut self, game: &mut dyn Numbered, root: u32, budget: &Budget) -> Result<Option<Value>> {
        let Self { positions, explorer, values } = self;
        let known = |position: u32| values.get(position as usize)?.as_ref();
        if let Some(value) = known(root) {
            return Ok(Some(value.clone()));
        }
        let explored =
            explorer.explore(game, positions, &[root], &|position| known(position).is_some(), true, budget)?;
        let Some(Explored { vertices, edges, .. }) = explored else { return Ok(None) };
        let settled = |vertex: &Vertex| if let Vertex::Settled(position) = *vertex { known(position) } else { None };
        let old: Vec<Option<&Value>> = vertices.iter().map(settled).collect();

        let options: Option<Vec<&Value>> = edges.row(0).iter().map(|&to| old[to as usize]).collect();
        let found = if let Some(options) = options {
            vec![(root, mex(&options))]
        } else {
            let graph = if old.iter().all(Option::is_none) {
                Digraph::of_rows(edges, budget)?
            } else {
                with_stand_ins(edges.pairs(), &old, budget)?
            };
            let values = GeneralisedValues::new(&graph, budget)?;
            let new = |(vertex, number): (&Vertex, u32)| match *vertex {
                Vertex::Open(position) => Some((position, Value::of(&values, &graph, number))),
                _ => None,
            };
            vertices.iter().zip(0..).filter_map(new).collect()
        };
        values.resize(positions.len(), None);
        found.into_iter().for_each(|(position, value)| values[position as usize] = Some(value));
        Ok(values[root as usize].clone())
    }
}

/// The graph in which each old vertex gives way to the simplest one with its value: a Nim pile, or a loop with exits
/// to Nim piles.
fn with_stand_ins(pairs: impl Iterator<Item = (u32, u32)>, old: &[Option<&Value>], budget: &Budget) -> Result<Digraph> {
    let highest = |value: &&Value| match value {
        Value::Finite(value) => Some(*value),
        Value::Infinite(exits) => exits.last().copied(),
    };
    let (count, piles) = (old.len() as u32, old.iter().flatten().filter_map(highest).max().map_or(0, |most| most + 1));
    budget.fit(12 * u64::from(piles).pow(2), "the graph of the game")?;
    let mut edges: Vec<_> =
        (0..piles).flat_map(|pile| (0..pile).map(move |lower| (count + pile, count + lower))).collect();
    let mut loops = HashMap::new();
    for (from, to) in pairs {
        let next_loop = count + piles + loops.len() as u32;
        let to = match old[to as usize] {
            None => to,
            Some(Value::Finite(value)) => count + value,
            Some(Value::Infinite(exits)) => *loops.entry(exits).or_insert_with(|| {
                edges.push((next_loop, next_loop));
                edges.extend(exits.iter().map(|exit| (next_loop, count + exit)));
                next_loop
            }),
        };
        edges.push((from, to));
    }
    Digraph::new((count + piles) as usize + loops.len(), edges, budget)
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
