//! Reads a tape again, and bends what an edit has put out of bounds.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::layout::Layout;
use super::source::{Call, Place, Source};
use super::tape::{Edge, Tape, Value};
use super::words;
use crate::rules::{ReadEdges, ReadList, Site};
use crate::theory::Result;

/// Each site takes its own values in turn, and each case its own part, so an edit in one place leaves the rest alone.
pub(super) struct Replay<'a> {
    layout: &'a Layout,
    tape: &'a Tape,
    /// For what the tape lacks. Without it that is as simple as can be.
    spare: Option<&'a mut dyn Source>,
    part: usize,
    /// Where in the part each site looks next.
    cursors: Vec<(Site, usize)>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(layout: &'a Layout, tape: &'a Tape, spare: Option<&'a mut dyn Source>) -> Self {
        Self { layout, tape, spare, part: 0, cursors: Vec::new() }
    }

    fn next(&mut self, site: Site, part: usize) -> Option<&'a Value> {
        if std::mem::replace(&mut self.part, part) != part {
            self.cursors.clear();
        }
        let reads = self.tape.parts.get(part)?;
        let index = self.cursors.iter().position(|cursor| cursor.0 == site).unwrap_or_else(|| {
            self.cursors.push((site, 0));
            self.cursors.len() - 1
        });
        let cursor = &mut self.cursors[index].1;
        let found = reads[*cursor..].iter().position(|read| read.site == site);
        *cursor = found.map_or(reads.len(), |offset| *cursor + offset + 1);
        found.map(|_| &reads[*cursor - 1].value).filter(|value| **value != Value::Undrawn)
    }
}

impl Source for Replay<'_> {
    fn choose(&mut self, call: Call<'_>, place: &Place) -> Result<Value> {
        if self.layout.counts_cases(call.site()) && (self.tape.cases() > 0 || self.spare.is_none()) {
            let cases = self.tape.cases();
            let is_more = matches!(call, Call::More(_));
            let value = if is_more { Value::More(place.part < cases) } else { Value::Integer(cases as i64) };
            return fitted(&value, call, place);
        }
        match (self.next(call.site(), place.part), &mut self.spare) {
            (Some(value), _) => fitted(value, call, place),
            (None, Some(spare)) => spare.choose(call, place),
            (None, None) => fitted(&Value::Undrawn, call, place),
        }
    }
}

/// The value most like `wanted` that `call` can read.
pub(super) fn fitted(wanted: &Value, call: Call<'_>, place: &Place) -> Result<Value> {
    let Place { low, high, .. } = *place;
    let edges = if let Value::Edges(edges) = wanted { &edges[..] } else { &[] };
    Ok(match call {
        Call::More(_) => Value::More(*wanted == Value::More(true) && high > 0),
        Call::Integer(_) => Value::Integer(wanted.numbers().first().map_or(0, |&number| number).clamp(low, high)),
        Call::List(call) => Value::List(fitted_list(wanted.numbers(), call).into()),
        Call::Word(call) => {
            let letters = words::letters(call.alphabet)?;
            let word = if let Value::Word(word) = wanted { &word[..] } else { "" };
            let length = words::affordable((word.chars().count() as i64).clamp(low, high))?;
            let known = word.chars().map(|letter| if letters.contains(&letter) { letter } else { letters[0] });
            Value::Word(known.chain(std::iter::repeat(letters[0])).take(length).collect::<String>().into())
        }
        Call::Tree(call) => Value::Edges(named(call, fitted_tree(&numbered(call, edges), call.vertices)).into()),
        Call::Edges(call) => Value::Edges(named(call, fitted_graph(&numbered(call, edges), call)).into()),
    })
}

fn fitted_list(wanted: &[i64], call: &ReadList<'_>) -> Vec<i64> {
    let padded = wanted.iter().copied().chain(std::iter::repeat(0));
    let mut numbers: Vec<i64> = padded.take(call.length).map(|number| number.clamp(call.low, call.high)).collect();
    if call.distinct && call.length > 0 {
        let mut taken = HashSet::default();
        let repeated: Vec<usize> = (0..call.length).filter(|&index| !taken.insert(numbers[index])).collect();
        let simplest = 0.clamp(call.low, call.high);
        let free = (simplest..=call.high).chain((call.low..simplest).rev()).filter(|number| !taken.contains(number));
        repeated.into_iter().zip(free).for_each(|(index, number)| numbers[index] = number);
    }
    if call.ascending {
        numbers.sort_unstable();
    }
    numbers
}

/// The edges whose ends both exist, with the vertices counted from 0.
fn numbered(call: &ReadEdges, edges: &[Edge]) -> Vec<(usize, usize)> {
    let index = |name: i64| usize::try_from(name.checked_sub(call.first)?).ok().filter(|&index| index < call.vertices);
    edges.iter().filter_map(|&(from, to)| index(from).zip(index(to))).collect()
}

pub(super) fn named(call: &ReadEdges, edges: Vec<(usize, usize)>) -> Vec<Edge> {
    let name = |index: usize| call.first.saturating_add(index as i64);
    edges.into_iter().map(|(from, to)| (name(from), name(to))).collect()
}

/// Keeps the edges that close no cycle, and joins what is left apart into a chain.
fn fitted_tree(wanted: &[(usize, usize)], vertices: usize) -> Vec<(usize, usize)> {
    let mut leaders: Vec<usize> = (0..vertices).collect();
    let mut joins = |&(from, to): &(usize, usize)| {
        let [from, to] = [from, to].map(|mut vertex| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        });
        leaders[from] = to;
        from != to
    };
    wanted.iter().copied().chain((1..vertices).map(|vertex| (vertex - 1, vertex))).filter(&mut joins).collect()
}

/// Keeps the edges that are no loops or repeats, and adds the first pairs that are missing.
fn fitted_graph(wanted: &[(usize, usize)], call: &ReadEdges) -> Vec<(usize, usize)> {
    let mut taken = HashSet::default();
    let spare = (1..call.vertices).flat_map(|to| (0..to).map(move |from| (from, to)));
    let is_new = |&(from, to): &(usize, usize)| from != to && taken.insert((from.min(to), from.max(to)));
    let mut edges: Vec<_> = wanted.iter().copied().chain(spare).filter(is_new).take(call.edges).collect();
    if call.acyclic && !is_acyclic(&edges) {
        edges.iter_mut().for_each(|edge| *edge = (edge.0.min(edge.1), edge.0.max(edge.1)));
    }
    edges
}

/// By Kahn's algorithm, in time that does not depend on the number of vertices.
pub(super) fn is_acyclic(edges: &[(usize, usize)]) -> bool {
    let leaving: BTreeSet<(usize, usize)> = edges.iter().copied().collect();
    let mut entering = foldhash::HashMap::<usize, usize>::default();
    edges.iter().for_each(|&(_, to)| *entering.entry(to).or_default() += 1);
    let mut ready: Vec<_> = edges.iter().copied().filter(|(from, _)| !entering.contains_key(from)).collect();
    let mut removed = 0;
    while let Some((_, to)) = ready.pop() {
        removed += 1;
        let count = entering.entry(to).or_default();
        *count -= 1;
        if *count == 0 {
            ready.extend(leaving.range((to, 0)..(to + 1, 0)));
        }
    }
    removed == edges.len()
}
