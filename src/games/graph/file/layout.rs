//! The ways in which a file can describe a graph.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use crate::text::quoted;
use crate::theory::{Error, Result};

/// How a file describes a graph.
///
/// ```
/// use grundy::{GraphLayout, Settings};
///
/// let settings = Settings::default().with_graph_layout("tree".parse::<GraphLayout>()?);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphLayout {
    /// `n m`, and then m edges `u v`.
    Counted,
    /// A DIMACS file: `p edge n m`, and then lines `e u v`.
    Dimacs,
    /// The language of Graphviz.
    Dot,
    /// One line of nauty's graph6, sparse6 or digraph6.
    Graph6,
    /// `n`, and then the n - 1 edges `u v` of a tree.
    Tree,
    /// `n`, and then the parent of each vertex but the first.
    Parents,
    /// A square of 0s and 1s, with or without `n` before it.
    Matrix,
    /// `n`, and then for each vertex the number of its neighbours and those neighbours.
    Degrees,
    /// `n` or `n m`, and then a line with the neighbours of each vertex, as METIS has it.
    Rows,
    /// An edge `u v` on each line, with no header.
    Edges,
    /// A vertex and its neighbours on each line.
    Adjacency,
}

impl GraphLayout {
    /// Every layout. Those that few files fit by chance come first.
    pub const ALL: &[Self] = &[
        Self::Counted,
        Self::Dimacs,
        Self::Dot,
        Self::Graph6,
        Self::Tree,
        Self::Parents,
        Self::Matrix,
        Self::Degrees,
        Self::Rows,
        Self::Edges,
        Self::Adjacency,
    ];

    /// Its name, the extensions of its files, and its description.
    fn row(self) -> (&'static str, &'static [&'static str], &'static str) {
        match self {
            Self::Counted => ("counted", &[], "`n m` and then m edges"),
            Self::Dimacs => ("dimacs", &["col", "clq", "dimacs", "gr", "mis"], "a DIMACS file"),
            Self::Dot => ("dot", &["dot", "gv"], "a DOT file of Graphviz"),
            Self::Graph6 => ("graph6", &["g6", "s6", "d6", "graph6", "sparse6"], "graph6, sparse6 or digraph6"),
            Self::Tree => ("tree", &["tree"], "a tree as `n` and then n - 1 edges"),
            Self::Parents => ("parents", &[], "a tree as `n` and then n - 1 parents"),
            Self::Matrix => ("matrix", &[], "an adjacency matrix"),
            Self::Degrees => ("degrees", &[], "`n` and then n adjacency lists that each start with their length"),
            Self::Rows => ("rows", &["metis"], "`n` or `n m` and then a line of neighbours for each vertex"),
            Self::Edges => ("edges", &["edges", "edgelist", "el", "csv", "tsv"], "an edge list with no header"),
            Self::Adjacency => ("adjacency", &["adj", "adjlist"], "adjacency lists that each start with their vertex"),
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// What such a file is, in a few words.
    pub fn description(self) -> &'static str {
        self.row().2
    }

    /// The layout that the extension of `path` stands for.
    pub(super) fn of_path(path: &str) -> Self {
        let extension = Path::new(path).extension().unwrap_or_default();
        let fits = |layout: &Self| layout.row().1.iter().any(|own| extension.eq_ignore_ascii_case(own));
        Self::ALL.iter().copied().find(fits).unwrap_or(Self::Counted)
    }
}

impl Display for GraphLayout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for GraphLayout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|layout| layout.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|layout| layout.name())).join(", ");
            Error::input(format!("no layout is called {}", quoted(text))).with_hint(format!("the layouts are {names}"))
        })
    }
}
