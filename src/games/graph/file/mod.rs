//! Graph files, in the layouts that people have them in.

mod builder;
mod dimacs;
mod dot;
mod graph6;
mod layout;
mod lines;
mod numbers;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::Path;

use self::builder::{Edge, Graph, Source};
pub use self::layout::GraphLayout;
use crate::engine::loopy::Rows;
use crate::engine::vertices::Numbering;
use crate::text::{Reader, decode, open, plain, quoted};
use crate::theory::{Budget, Error, ErrorKind, Result, Setting};

/// How a user wants a graph file to be read.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct GraphOptions {
    /// Without one, the extension decides.
    pub(crate) layout: Option<GraphLayout>,
    pub(crate) zero_based: bool,
}

/// What a game makes of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeUse {
    /// It can be followed one way.
    Directed,
    /// It joins its ends, so an arrow on it would mean nothing.
    Joining,
    /// It can be followed both ways, so an arrow on it would make another game.
    TwoWay,
}

/// What a file says about the direction of its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    /// Each edge stands once, and the game decides.
    Unsaid,
    Undirected,
    Directed,
    /// The game decides, and an undirected edge may stand at both its ends.
    Listed,
}

/// A graph as its file has it, with any loops and repeated edges.
pub(crate) struct GraphFile {
    pub(crate) numbering: Numbering,
    pub(crate) edges: Vec<Edge>,
}

impl GraphFile {
    /// Reads the file at `path`. Errors name the file and the line.
    pub(crate) fn read(path: &str, options: GraphOptions, edge_use: EdgeUse, budget: &Budget) -> Result<Self> {
        let shown = if path.contains(char::is_control) { quoted(path) } else { path.to_owned() };
        let (layout, first) = (options.layout.unwrap_or(GraphLayout::of_path(path)), u64::from(!options.zero_based));
        let file = open(Path::new(path))?;
        // METIS has as many numbers as a counted file, and its extension is one that people give to any graph.
        let may_be_metis = options.layout.is_none() && path.to_lowercase().ends_with(".graph");
        let parse = |text: &str| {
            let source = Source { text, first, budget };
            let likelier = match layout {
                _ if options.layout.is_some() => None,
                GraphLayout::Counted if may_be_metis && !source.has_pairs() => {
                    source.parse(GraphLayout::Rows).ok().filter(|graph| graph.direction == Direction::Undirected)
                }
                GraphLayout::Counted | GraphLayout::Rows => None,
                _ => source.has_pairs().then(|| source.parse(GraphLayout::Counted).ok()).flatten(),
            };
            likelier.map_or_else(|| source.parse(layout).map_err(|error| source.advise(layout, error)), Ok)
        };
        let graph = if layout == GraphLayout::Counted && !may_be_metis && Path::new(path).is_file() {
            // The largest files are of this kind, so it streams. Only comments and mistakes need the whole text.
            numbers::counted(Reader::new(file), first, budget).or_else(|error| match error.kind() {
                ErrorKind::Input => load(open(Path::new(path))?, budget).map_or(Err(error), |text| parse(&text)),
                _ => Err(error),
            })
        } else {
            load(file, budget).and_then(|text| parse(&text))
        };
        graph.and_then(|graph| graph.used_as(edge_use, budget)).map_err(|error| error.at(shown))
    }

    /// The neighbours of each vertex in ascending order, taking the edges as undirected, without loops or repeats.
    pub(crate) fn neighbours(&self, budget: &Budget) -> Result<Rows> {
        let vertices = self.numbering.count() as usize;
        budget.fit(4 * vertices as u64 + 16 * self.edges.len() as u64, "the graph")?;
        let both_ways = self.edges.iter().filter(|(a, b)| a != b).flat_map(|&(a, b)| [(a, b), (b, a)]);
        Rows::group(vertices, both_ways, budget)?.sorted(budget)
    }
}

/// The whole text, with plain digits and spaces, and `\n` at the end of each line.
fn load(file: impl Read, budget: &Budget) -> Result<String> {
    /// Decoding and cleaning hold this many copies at once.
    const COPIES: u64 = 4;
    let mut bytes = Vec::new();
    file.take(budget.bytes() / COPIES + 1).read_to_end(&mut bytes)?;
    budget.fit(COPIES * bytes.len() as u64, "the text of the graph")?;
    let clean = |character| match character {
        '\r' => '\n',
        '\t' => '\t',
        _ => plain(character),
    };
    Ok(decode(&bytes).replace("\r\n", "\n").chars().map(clean).collect())
}

impl Source<'_> {
    fn parse(self, layout: GraphLayout) -> Result<Graph> {
        let streamed =
            |parse: &dyn Fn(Reader<&[u8]>) -> Result<Graph>| parse(Reader::new(self.bare_numbers().as_bytes()));
        let (first, budget) = (self.first, self.budget);
        match layout {
            GraphLayout::Counted => streamed(&|reader| numbers::counted(reader, first, budget)),
            GraphLayout::Tree => streamed(&|reader| numbers::tree(reader, first, budget)),
            GraphLayout::Parents => streamed(&|reader| numbers::parents(reader, first, budget)),
            GraphLayout::Degrees => streamed(&|reader| numbers::degrees(reader, first, budget)),
            GraphLayout::Matrix => lines::matrix(self),
            GraphLayout::Rows => lines::rows(self),
            GraphLayout::Edges => lines::edges(self),
            GraphLayout::Adjacency => lines::adjacency(self),
            GraphLayout::Dimacs => dimacs::parse(self),
            GraphLayout::Dot => dot::parse(self),
            GraphLayout::Graph6 => graph6::parse(self),
        }
    }

    /// Adds to the reason why the text is not in `layout` a layout that it would fit.
    fn advise(self, layout: GraphLayout, error: Error) -> Error {
        let renumbered = Self { first: 1 - self.first, ..self };
        let fits = |source: Self, layout| source.parse(layout).is_ok_and(|graph| !graph.file.edges.is_empty());
        if error.kind() != ErrorKind::Input || fits(renumbered, layout) {
            return error;
        }
        let others = GraphLayout::ALL.iter().copied().filter(|&other| other != layout);
        let mut readings = others.flat_map(|other| [(self, other), (renumbered, other)]);
        let Some((source, other)) = readings.find(|&(source, other)| fits(source, other)) else { return error };
        let numbered =
            if source.first == self.first { String::new() } else { format!(", numbered from {}", source.first) };
        let advice = Error::input(error.to_string())
            .with_hint(format!(
                "{}it would fit the layout `{other}`: {}{numbered}",
                error
                    .hint()
                    .filter(|_| error.settings().is_empty())
                    .map(|hint| format!("{hint}; "))
                    .unwrap_or_default(),
                other.description()
            ))
            .with_setting(Setting::Layout(other.name().to_owned()));
        if source.first < self.first { advice.with_setting(Setting::ZeroBased) } else { advice }
    }
}

impl Graph {
    fn used_as(self, edge_use: EdgeUse, budget: &Budget) -> Result<GraphFile> {
        let Self { mut file, direction } = self;
        match (edge_use, direction) {
            (EdgeUse::Directed, Direction::Undirected) => {
                budget.fit(16 * file.edges.len() as u64, "the graph")?;
                file.edges.extend_from_within(..);
                let half = file.edges.len() / 2;
                file.edges[half..].iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
            }
            (EdgeUse::Directed, _) | (_, Direction::Unsaid | Direction::Undirected) => {}
            (_, Direction::Directed | Direction::Listed) => {
                let one_way = builder::merge_opposites(&mut file.edges);
                if let (EdgeUse::TwoWay, Direction::Directed, Some((from, to))) = (edge_use, direction, one_way) {
                    let (from, to) = (file.numbering.label(from), file.numbering.label(to));
                    return Err(Error::input(format!(
                        "this game needs an undirected graph, but the edge from {from} to {to} goes only one way"
                    )));
                }
            }
        }
        Ok(file)
    }
}
