//! Brendan McKay's graph6, digraph6 and sparse6, in which each character from `?` to `~` holds six bits.

use super::Direction;
use super::builder::{Edges, Graph, Source, on_line, size};
use crate::engine::vertices::Numbering;
use crate::text::quoted;
use crate::theory::{Error, Result};

/// Bits that are read from the highest of each character down.
struct Bits<'a> {
    characters: &'a [u8],
    taken: u64,
}

impl Bits<'_> {
    fn left(&self) -> u64 {
        6 * self.characters.len() as u64 - self.taken
    }

    fn take(&mut self, count: u32) -> Option<u64> {
        let places = self.taken..self.taken + u64::from(count);
        self.taken = Some(places.end).filter(|_| u64::from(count) <= self.left())?;
        let bit = |place: u64| (self.characters[(place / 6) as usize] - b'?') >> (5 - place % 6) & 1;
        Some(places.fold(0, |number, place| number << 1 | u64::from(bit(place))))
    }

    fn count_of_vertices(&mut self) -> Option<u64> {
        let (marks, length) = match self.characters {
            [b'~', b'~', ..] => (12, 36),
            [b'~', ..] => (6, 18),
            _ => (0, 6),
        };
        self.take(marks)?;
        self.take(length)
    }
}

pub(super) fn parse(source: Source<'_>) -> Result<Graph> {
    let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
    let bare = |line| headers.iter().fold(str::trim(line), |line, header| line.trim_start_matches(header));
    let mut lines = (1..).zip(source.text.lines().map(bare)).filter(|(_, line)| !line.is_empty());
    let (place, line) = lines.next().ok_or_else(|| Error::input("expected a line of graph6, but the file is empty"))?;
    let graph = decode(line, source).map_err(on_line(place))?;
    match lines.next() {
        None => Ok(graph),
        Some((place, _)) => Err(on_line(place)(Error::input("a second graph starts here, but a game takes one"))
            .with_hint("put each line in a file of its own")),
    }
}

fn decode(line: &str, source: Source<'_>) -> Result<Graph> {
    let (is_sparse, is_directed) = (line.starts_with(':'), line.starts_with('&'));
    let body = &line[usize::from(is_sparse || is_directed)..];
    if let Some(odd) = body.chars().find(|character| !('?'..='~').contains(character)) {
        return Err(Error::input(format!(
            "graph6 has only characters from `?` to `~`, not {}",
            quoted(&odd.to_string())
        )));
    }
    let mut bits = Bits { characters: body.as_bytes(), taken: 0 };
    let count = bits.count_of_vertices().ok_or_else(|| Error::input("the line ends within the number of vertices"))?;
    let (vertices, mut edges) = (size(count, "vertices")?, Edges::new(source.budget));
    if is_sparse {
        let (width, mut current) = (count.next_power_of_two().ilog2(), 0);
        while let (Some(step), Some(other)) = (bits.take(1), bits.take(width)) {
            current += step;
            if current.max(other) >= count {
                break;
            } else if other > current {
                current = other;
            } else {
                edges.push((other as u32, current as u32))?;
            }
        }
    } else {
        let cells = if is_directed { count * count } else { count * count.saturating_sub(1) / 2 };
        if bits.left() / 6 != cells.div_ceil(6) {
            let (needed, found) = (cells.div_ceil(6), bits.left() / 6);
            return Err(Error::input(format!("{count} vertices need {needed} more characters, but {found} follow")));
        }
        for from in 0..vertices {
            for to in 0..if is_directed { vertices } else { from } {
                if bits.take(1) == Some(1) {
                    edges.push((from, to))?;
                }
            }
        }
    }
    let direction = if is_directed { Direction::Directed } else { Direction::Undirected };
    Ok(edges.finish(Numbering::counting(vertices, source.first), direction))
}
