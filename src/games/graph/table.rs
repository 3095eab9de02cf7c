//! What a lone token gets from each vertex of a graph, as rows and as a drawing.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use super::geography::Matching;
use crate::engine::loopy::{Digraph, GeneralisedValues, Retrograde, Rows};
use crate::engine::vertices::{Numbering, Vertices};
use crate::theory::{Budget, Convention, Error, Outcome, Result};

/// The answer for a lone token on each vertex of a `graph:` or `geography:` game.
pub struct GraphTable {
    numbering: Numbering,
    analysis: Analysis,
}

enum Analysis {
    Tokens { graph: Arc<Digraph>, retrograde: Retrograde, values: GeneralisedValues },
    Geography { neighbours: Arc<Rows>, matching: Matching },
}

/// One vertex of a [`GraphTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexRow {
    vertex: u64,
    name: Option<String>,
    outcome: Outcome,
    value: Option<u64>,
    exits: Option<Vec<u64>>,
    remoteness: Option<u64>,
    best_move: Option<u64>,
}

impl VertexRow {
    /// The vertex, numbered as in its file.
    pub fn vertex(&self) -> u64 {
        self.vertex
    }

    /// What the file calls the vertex, if that is not a number.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The result for the player to move.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The Grundy value, which on a graph with cycles is Smith's generalised value, unless it is infinite or unknown.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// If the value is infinite, the finite values that one move reaches, in ascending order.
    pub fn exits(&self) -> Option<&[u64]> {
        self.exits.as_deref()
    }

    /// The number of moves to the end if the winner hurries and the loser delays, where it is known.
    pub fn remoteness(&self) -> Option<u64> {
        self.remoteness
    }

    /// Where to move: the fastest win, or else a draw, or else the slowest loss. Geography gives only a win.
    pub fn best_move(&self) -> Option<u64> {
        self.best_move
    }
}

impl GraphTable {
    /// The table of a game of tokens on a graph.
    pub(crate) fn new(vertices: Option<Vertices<'_>>, convention: Convention, budget: &Budget) -> Result<Option<Self>> {
        Ok(Some(match vertices {
            None => return Ok(None),
            Some(Vertices::Directed { graph, numbering }) => {
                let retrograde = Retrograde::new(graph, convention, budget)?;
                let values = match convention {
                    Convention::Normal => GeneralisedValues::new(graph, budget)?,
                    Convention::Misere => GeneralisedValues::acyclic_part(graph, convention, budget)?,
                };
                let analysis = Analysis::Tokens { graph: Arc::clone(graph), retrograde, values };
                Self { numbering: numbering.clone(), analysis }
            }
            Some(Vertices::Undirected { .. }) if convention == Convention::Misere => {
                return Err(Error::input("matching does not decide misère geography, so it has no table")
                    .with_hint("`grundy solve` searches from one vertex of a small graph"));
            }
            Some(Vertices::Undirected { neighbours, numbering }) => {
                let matching = Matching::new(neighbours, [], budget)?;
                let analysis = Analysis::Geography { neighbours: Arc::clone(neighbours), matching };
                Self { numbering: numbering.clone(), analysis }
            }
        }))
    }

    /// The vertices in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = VertexRow> + '_ {
        (0..self.numbering.count()).map(|vertex| self.row(vertex))
    }

    fn row(&self, vertex: u32) -> VertexRow {
        let (outcome, value, exits, remoteness, best_move) = match &self.analysis {
            Analysis::Tokens { graph, retrograde, values } => {
                let is_infinite = values.is_complete() && values.finite(vertex).is_none();
                let exits = is_infinite.then(|| values.exits(graph, vertex).into_iter().map(u64::from).collect());
                let best_move = retrograde.best_move(graph, vertex);
                (retrograde.outcome(vertex), values.finite(vertex), exits, retrograde.remoteness(vertex), best_move)
            }
            Analysis::Geography { matching, .. } => {
                let wins = !matching.is_avoidable(vertex);
                (Outcome::win_if(wins), None, None, None, matching.mate(vertex).filter(|_| wins))
            }
        };
        VertexRow {
            vertex: self.numbering.number(vertex),
            name: self.numbering.name(vertex).map(|_| self.numbering.label(vertex)),
            outcome,
            value: if outcome == Outcome::Loss { Some(0) } else { value.map(u64::from) },
            exits,
            remoteness: remoteness.map(u64::from),
            best_move: best_move.map(|next| self.numbering.number(next)),
        }
    }

    /// Writes the graph in the language of Graphviz. Each vertex shows its outcome and value. The winning move that
    /// is offered is a thick green arrow, and on a directed graph any other winning move is a thin one.
    pub fn write_dot(&self, out: &mut dyn Write) -> Result<()> {
        const GREEN: &str = "color=\"#1a7f37\"";
        let is_directed = matches!(self.analysis, Analysis::Tokens { .. });
        writeln!(out, "{} grundy {{", if is_directed { "digraph" } else { "graph" })?;
        writeln!(out, "  label=\"N: the player to move wins. P: loses. D: draw. Green arrows win.\";")?;
        writeln!(out, "  node [style=filled];")?;
        for row in self.rows() {
            let value = match (row.value, &row.exits) {
                (Some(value), _) => format!(" {value}"),
                (_, Some(exits)) => {
                    format!(" inf{{{}}}", exits.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
                }
                _ => String::new(),
            };
            let look = match row.outcome {
                Outcome::Win => "shape=ellipse, fillcolor=\"#d2f4d9\"",
                Outcome::Loss => "shape=box, fillcolor=\"#ffd8d3\"",
                Outcome::Draw => "shape=diamond, fillcolor=\"#e4e4e4\"",
            };
            let label = row.name.map_or(row.vertex.to_string(), |name| name.replace('\\', r"\\").replace('"', "\\\""));
            writeln!(out, "  {} [label=\"{label}\\n{}{value}\", {look}];", row.vertex, row.outcome.letter())?;
        }
        for vertex in 0..self.numbering.count() {
            let from = self.numbering.number(vertex);
            match &self.analysis {
                Analysis::Tokens { graph, retrograde, .. } => {
                    let best = retrograde.best_move(graph, vertex);
                    for &next in graph.successors(vertex) {
                        write!(out, "  {from} -> {}", self.numbering.number(next))?;
                        match retrograde.outcome(next) {
                            Outcome::Loss if best == Some(next) => writeln!(out, " [{GREEN}, penwidth=3];")?,
                            Outcome::Loss => writeln!(out, " [{GREEN}];")?,
                            _ => writeln!(out, ";")?,
                        }
                    }
                }
                Analysis::Geography { neighbours, matching } => {
                    for &other in neighbours.row(vertex).iter().filter(|&&other| vertex < other) {
                        write!(out, "  {from} -- {}", self.numbering.number(other))?;
                        let wins = |end| matching.mate(vertex) == Some(other) && !matching.is_avoidable(end);
                        match (wins(vertex), wins(other)) {
                            (true, true) => writeln!(out, " [{GREEN}, penwidth=3, dir=both];")?,
                            (true, false) => writeln!(out, " [{GREEN}, penwidth=3, dir=forward];")?,
                            (false, true) => writeln!(out, " [{GREEN}, penwidth=3, dir=back];")?,
                            (false, false) => writeln!(out, ";")?,
                        }
                    }
                }
            }
        }
        Ok(writeln!(out, "}}")?)
    }
}

impl fmt::Debug for GraphTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("GraphTable").field("vertices", &self.numbering.count()).finish_non_exhaustive()
    }
}
