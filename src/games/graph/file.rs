//! Graph files: `n m`, then m edges `u v`.

use std::fmt::Display;
use std::io::Read;

use crate::engine::explain::brief;
use crate::engine::loopy::Rows;
use crate::text::{Reader, plural, quoted};
use crate::theory::{Budget, Component, Error, Number, Result};

/// The most vertices, and the most edges. Both ends of every edge can then be counted in 32 bits.
const LARGEST: u64 = 2_000_000_000;

/// How a file names its vertices. Inside the program they count from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    count: u32,
    first: u64,
}

impl Numbering {
    pub(super) fn counting(count: u32, first: u64) -> Self {
        Self { count, first }
    }

    pub(crate) fn count(self) -> u32 {
        self.count
    }

    /// What the file calls `vertex`.
    pub(crate) fn name(self, vertex: u32) -> u64 {
        u64::from(vertex) + self.first
    }

    /// The vertex that the file calls `name`, if there is one.
    #[inline]
    pub(crate) fn find(self, name: u64) -> Option<u32> {
        name.checked_sub(self.first).filter(|&vertex| vertex < self.count.into()).map(|vertex| vertex as u32)
    }

    /// The vertex that the file calls `name`, or why there is none.
    pub(crate) fn vertex(self, name: &Number) -> Result<u32> {
        name.to_u64().and_then(|name| self.find(name)).ok_or_else(|| self.out_of_range(name))
    }

    /// The vertex on which a token stands.
    pub(super) fn of_token(self, token: &Component) -> Result<u32> {
        self.vertex(&token.numbers()[0])
    }

    pub(super) fn token(self, vertex: u32) -> Component {
        Component::heap(self.name(vertex))
    }

    #[cold]
    fn out_of_range(self, name: &Number) -> Error {
        let range = match self.count.checked_sub(1) {
            Some(last) => format!("the vertices run from {} to {}", self.first, self.name(last)),
            None => "the graph has no vertices".to_owned(),
        };
        let error = Error::input(format!("vertex {} is out of range: {range}", brief(name)));
        match self.first {
            1 if name.is_zero() => error.with_hint("if the vertices are numbered from 0, add --zero-based"),
            0 if *name == u64::from(self.count) => {
                error.with_hint("if the vertices are numbered from 1, leave out --zero-based")
            }
            _ => error,
        }
    }
}

/// A graph as its file has it, with any loops and repeated edges.
pub(crate) struct GraphFile {
    pub(crate) numbering: Numbering,
    pub(crate) edges: Vec<(u32, u32)>,
}

impl GraphFile {
    /// Reads the file at `path`. Errors name the file and the line.
    pub(crate) fn read(path: &str, zero_based: bool, budget: &Budget) -> Result<Self> {
        let shown = if path.contains(char::is_control) { quoted(path) } else { path.to_owned() };
        Self::parse(Reader::open(path)?, zero_based, budget).map_err(|error| error.at(shown))
    }

    pub(crate) fn parse(mut reader: Reader<impl Read>, zero_based: bool, budget: &Budget) -> Result<Self> {
        let mut size = |what: &str| match reader.expect(format_args!("the number of {what}"))? {
            size @ ..=LARGEST => Ok(size),
            size => Err(reader.error(format_args!("a graph may have up to 2,000,000,000 {what}, not {size}"))),
        };
        let (count, promised) = (size("vertices")?, size("edges")?);
        let numbering = Numbering { count: count as u32, first: u64::from(!zero_based) };
        let miscounted = |error: Error, found: &dyn Display| {
            error.with_hint(format!("the file starts by promising {}, but has {found}", plural(promised, "edge")))
        };

        // The count is not trusted with an allocation: it may be the very thing that is wrong.
        let (mut edges, mut meter) = (Vec::new(), budget.meter());
        for number in 1..=promised {
            meter
                .spend(4)
                .map_err(|error| error.after(format_args!("{} of {promised} edges were read", number - 1)))?;
            let mut end = |which: &str| {
                let expected = format_args!("the {which} vertex of edge {number}");
                let Some(name) = reader.next(expected)? else {
                    return Err(miscounted(reader.ended_early(expected), &(number - 1)));
                };
                let place = |error: Error| error.at(format_args!("line {}", reader.line()));
                numbering.find(name).ok_or_else(|| place(numbering.out_of_range(&name.into())))
            };
            let edge = (end("first")?, end("second")?);
            if edges.len() == edges.capacity() {
                let more = edges.len().max(1024).min((promised - number + 1) as usize);
                budget.fit(8 * (edges.len() + more) as u64, "the graph")?;
                edges.reserve_exact(more);
            }
            edges.push(edge);
        }
        reader.finish(plural(promised, "edge")).map_err(|error| miscounted(error, &"more text after them"))?;
        Ok(Self { numbering, edges })
    }

    /// The neighbours of each vertex in ascending order, taking the edges as undirected, without loops or repeats.
    pub(crate) fn neighbours(&self, budget: &Budget) -> Result<Rows> {
        let vertices = self.numbering.count as usize;
        budget.fit(4 * vertices as u64 + 16 * self.edges.len() as u64, "the graph")?;
        let both_ways = self.edges.iter().filter(|(a, b)| a != b).flat_map(|&(a, b)| [(a, b), (b, a)]);
        Rows::group(vertices, both_ways, budget)?.sorted(budget)
    }
}
