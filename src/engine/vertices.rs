//! The graph behind a game of tokens, for tables with a row for each vertex.

use std::sync::Arc;

use super::loopy::{Digraph, Rows};

/// The graph on which tokens move. Its vertices count from 0, and users count them from `first`.
pub(crate) enum Vertices<'a> {
    /// Tokens slide along directed edges.
    Directed { graph: &'a Arc<Digraph>, first: u64 },
    /// A token moves along undirected edges, and never revisits a vertex.
    Undirected { neighbours: &'a Arc<Rows>, first: u64 },
}
