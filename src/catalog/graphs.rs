//! Games on graphs.

use super::entry::{Entry, Spelling};
use crate::games::graph::{EdgeUse, Geography, GraphFile, Hackenbush, TokenGame};
use crate::solver::Settings;
use crate::theory::Result;

pub(super) fn read(path: &str, edge_use: EdgeUse, settings: &Settings) -> Result<GraphFile> {
    GraphFile::read(path, settings.graph, edge_use, &settings.budget)
}

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        name: "graph:FILE",
        spelling: Spelling::File,
        aliases: &["有向图"],
        rule: "Slide one token along a directed edge; endless play is a draw",
        position: "The vertex of each token. FILE is `n m` and then m edges `u v`, or DOT, DIMACS, an edge list and others",
        theorem: "Without cycles a vertex is worth the mex of its successors, and tokens add by XOR. With cycles, \
                  retrograde analysis decides one token, and Smith's generalised values decide several.",
        example: ("graph:samples/acyclic.txt", "1 2"),
        problems: &["AcWing 1319", "HDU 1524", "POJ 2425"],
        open: |path, settings| {
            Ok(Box::new(TokenGame::new(read(path, EdgeUse::Directed, settings)?, &settings.budget)?))
        },
    },
    Entry {
        name: "hackenbush:FILE",
        spelling: Spelling::File,
        aliases: &["green-hackenbush", "删边"],
        rule: "Cut an edge; whatever is no longer joined to the ground falls",
        position: "None. FILE is `n m` and then m undirected edges `u v`, or a tree, DOT and others; the first vertex is the ground",
        theorem: "Fusion: the vertices of a cycle can be merged, which makes each of its edges a loop worth 1. The \
                  colon principle: branches at a vertex add by XOR, and an edge that carries v is worth v + 1.",
        example: ("hackenbush:samples/bush.txt", ""),
        problems: &["AtCoder AGC017 D"],
        open: |path, settings| {
            Ok(Box::new(Hackenbush::new(read(path, EdgeUse::Joining, settings)?, &settings.budget)?))
        },
    },
    Entry {
        name: "geography:FILE",
        spelling: Spelling::File,
        aliases: &["二分图博弈"],
        rule: "Move the token along an undirected edge, to a vertex that it has not visited",
        position: "The vertex where the token starts. FILE is `n m` and then m edges `u v`, or DOT, DIMACS, an edge list and others",
        theorem: "The player to move wins exactly when every maximum matching covers the token's vertex, and wins by \
                  moving along the matching. The graph need not be bipartite.",
        example: ("geography:samples/towns.txt", "3"),
        problems: &[],
        open: |path, settings| Ok(Box::new(Geography::new(&read(path, EdgeUse::TwoWay, settings)?, &settings.budget)?)),
    },
];
