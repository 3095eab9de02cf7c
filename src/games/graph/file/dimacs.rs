//! The files of the DIMACS challenges: `c` for a comment, `p` for the counts, `e` for an edge and `a` for an arc.
//! Those of the PACE challenges leave out the `e`.

use super::Direction;
use super::builder::{Edges, Graph, Source, merge_opposites, number, on_line, size, words};
use crate::engine::vertices::Numbering;
use crate::text::{plural, quoted};
use crate::theory::{Error, Result};

pub(super) fn parse(source: Source<'_>) -> Result<Graph> {
    let mut lines = source.lines().filter(|(_, line)| !line.starts_with(['c', 'C']));
    let (start, header) = lines.next().unwrap_or((1, ""));
    let counts = || match Vec::from_iter(words(header))[..] {
        ["p" | "P", _, vertices, edges] | ["p" | "P", vertices, edges] => {
            let vertices = size(number(vertices, "the number of vertices")?, "vertices")?;
            Ok((vertices, size(number(edges, "the number of edges")?, "edges")?))
        }
        _ => Err(Error::input(format!("expected `p edge n m`, but found {}", quoted(header)))),
    };
    let (count, promised) = counts().map_err(on_line(start))?;
    let (numbering, mut edges) = (Numbering::counting(count, source.first), Edges::expecting(promised, source.budget));
    let mut direction = None;
    for (place, line) in lines {
        let mut add = || {
            let (own, a, b) = match Vec::from_iter(words(line).take(4))[..] {
                // The weight of a vertex, or the source and sink of a flow.
                ["n" | "N", ..] => return Ok(()),
                ["a" | "A", a, b, ..] => (Direction::Directed, a, b),
                ["e" | "E", a, b, ..] | [a, b] => (Direction::Undirected, a, b),
                _ => return Err(Error::input(format!("expected `e u v` or `a u v`, but found {}", quoted(line)))),
            };
            if *direction.get_or_insert(own) != own {
                return Err(Error::input("a graph has either edges `e` or arcs `a`, but this one has both"));
            }
            let vertex = |word| numbering.vertex(&number(word, "the number of a vertex")?.into());
            edges.push((vertex(a)?, vertex(b)?))
        };
        add().map_err(on_line(place))?;
    }
    let (direction, found) = (direction.unwrap_or(Direction::Undirected), edges.list.len());
    let mut counts = [found; 3];
    if direction == Direction::Undirected {
        // Published files differ on whether an edge stands at both its ends, and on whether it then counts twice.
        merge_opposites(&mut edges.list);
        counts = [found, edges.list.len(), 2 * edges.list.len()];
    }
    if !counts.contains(&(promised as usize)) {
        let message = format!("this promises {}, but the file has {found}", plural(promised.into(), "edge"));
        return Err(on_line(start)(Error::input(message)));
    }
    Ok(edges.finish(numbering, direction))
}
