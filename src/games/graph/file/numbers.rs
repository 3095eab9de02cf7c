//! The layouts of contests: a count, and then numbers among which line breaks mean nothing.

use std::fmt::Display;
use std::io::Read;

use super::Direction;
use super::builder::{Edges, Graph, size};
use crate::engine::vertices::Numbering;
use crate::text::{Reader, plural};
use crate::theory::{Budget, Error, Result};

fn count(reader: &mut Reader<impl Read>, what: &str) -> Result<u32> {
    let count = reader.expect(format_args!("the number of {what}"))?;
    size(count, what).map_err(|error| reader.error(error))
}

#[inline]
fn vertex(reader: &Reader<impl Read>, numbering: &Numbering, number: u64) -> Result<u32> {
    let missing = || numbering.out_of_range(&number.into()).at(format_args!("line {}", reader.line()));
    numbering.find(number).ok_or_else(missing)
}

/// Reads the edges `u v` that the rest of the file should be.
fn pairs(mut reader: Reader<impl Read>, numbering: Numbering, promised: u32, budget: &Budget) -> Result<Graph> {
    let all = plural(promised.into(), "edge");
    let miscounted = |error: Error, found: &dyn Display| {
        error.with_hint(format!("the file starts by promising {all}, but has {found}"))
    };
    let mut edges = Edges::expecting(promised, budget);
    for place in 1..=promised {
        let mut end = |which: &str| {
            let expected = format_args!("the {which} vertex of edge {place}");
            match reader.next(expected)? {
                Some(number) => vertex(&reader, &numbering, number),
                None => Err(miscounted(reader.ended_early(expected), &(place - 1))),
            }
        };
        edges.push((end("first")?, end("second")?))?;
    }
    reader.finish(&all).map_err(|error| miscounted(error, &"more text after them"))?;
    Ok(edges.finish(numbering, Direction::Unsaid))
}

pub(super) fn counted(mut reader: Reader<impl Read>, first: u64, budget: &Budget) -> Result<Graph> {
    let (vertices, edges) = (count(&mut reader, "vertices")?, count(&mut reader, "edges")?);
    pairs(reader, Numbering::counting(vertices, first), edges, budget)
}

pub(super) fn tree(mut reader: Reader<&[u8]>, first: u64, budget: &Budget) -> Result<Graph> {
    let vertices = count(&mut reader, "vertices")?;
    only_a_tree(pairs(reader, Numbering::counting(vertices, first), vertices.saturating_sub(1), budget)?)
}

pub(super) fn parents(mut reader: Reader<&[u8]>, first: u64, budget: &Budget) -> Result<Graph> {
    let (numbering, mut edges) = (Numbering::counting(count(&mut reader, "vertices")?, first), Edges::new(budget));
    for child in 1..numbering.count() {
        let parent = reader.expect(format_args!("the parent of vertex {}", numbering.number(child)))?;
        edges.push((vertex(&reader, &numbering, parent)?, child))?;
    }
    reader.finish(plural(edges.list.len() as u64, "parent"))?;
    only_a_tree(edges.finish(numbering, Direction::Unsaid))
}

pub(super) fn degrees(mut reader: Reader<&[u8]>, first: u64, budget: &Budget) -> Result<Graph> {
    let (numbering, mut edges) = (Numbering::counting(count(&mut reader, "vertices")?, first), Edges::new(budget));
    for from in 0..numbering.count() {
        let own = numbering.number(from);
        for _ in 0..reader.expect(format_args!("the number of neighbours of vertex {own}"))? {
            let to = reader.expect(format_args!("a neighbour of vertex {own}"))?;
            edges.push((from, vertex(&reader, &numbering, to)?))?;
        }
    }
    reader.finish(plural(numbering.count().into(), "list"))?;
    Ok(edges.finish(numbering, Direction::Listed))
}

/// With one edge fewer than vertices, a graph is a tree unless an edge closes a cycle.
fn only_a_tree(graph: Graph) -> Result<Graph> {
    let numbering = &graph.file.numbering;
    let mut leaders = Vec::from_iter(0..numbering.count());
    for &(a, b) in &graph.file.edges {
        let [one, other] = [a, b].map(|mut vertex| {
            while leaders[vertex as usize] != vertex {
                leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
                vertex = leaders[vertex as usize];
            }
            vertex
        });
        if one == other {
            let (a, b) = (numbering.number(a), numbering.number(b));
            return Err(Error::input(format!("this is no tree, since the edge {a}-{b} closes a cycle")));
        }
        leaders[other as usize] = one;
    }
    Ok(graph)
}
