//! The value of a Hackenbush graph, and the cuts that leave any given value.
//!
//! By the fusion principle (Winning Ways, chapter 7) each 2-edge-connected block acts as one vertex with a loop for
//! each of its edges. The bridges join the blocks into a tree, which the colon principle evaluates.

use hashbrown::HashMap;

use super::stalks::Stalks;
use crate::engine::loopy::Rows;
use crate::theory::{Budget, Flow, Result};

const NONE: u32 = u32::MAX;

/// The two ends of an edge, the smaller first.
pub(super) type Edge = (u32, u32);

/// A vertex of the depth-first tree. Nodes are numbered in the order of their discovery, from the ground.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    /// The first node that is not among its descendants.
    end: u32,
    /// The value of its subtree within its block, fused, with all that hangs from it by bridges.
    total: u32,
    /// How many back edges lead from its subtree to above it. With none, the edge to its parent is a bridge.
    covers: u32,
    /// The sum of the nodes that those edges reach. A back edge that passes a node but not its ancestor ends later
    /// than any that passes the ancestor, so two such nodes have the same edges if their counts and sums agree.
    reach: u64,
    /// The XOR of the nodes at which those edges start.
    origins: u32,
}

/// The part of a graph that is joined to the ground.
pub(super) struct Bush {
    /// Each loop is in its row once, and every other edge in two rows.
    neighbours: Rows,
    /// The node of each vertex.
    numbers: Vec<u32>,
    nodes: Vec<Node>,
    edges: u32,
}

/// A branch of the fused tree at the ground.
pub(super) struct Branch {
    /// The bridge that carries it.
    pub(super) edge: Edge,
    /// The value of what stands on that bridge.
    pub(super) load: u32,
}

impl Bush {
    /// Searches a graph of at least one vertex, depth first. The edges are freed before the search takes its memory.
    pub(super) fn new(vertices: u32, edges: Vec<Edge>, budget: &Budget) -> Result<Self> {
        let (count, size) = (u64::from(vertices), edges.len() as u64);
        budget.fit((4 * count + 16 * size).max(80 * count + 8 * size), "the graph")?;
        let ends = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)].into_iter().take(1 + usize::from(a != b)));
        let neighbours = Rows::group(vertices as usize, ends, budget)?.sorted_with_repeats(budget)?;
        drop(edges);

        let mut size = 0;
        let mut numbers = vec![NONE; vertices as usize];
        let mut nodes = Vec::with_capacity(numbers.len());
        numbers[0] = 0;
        nodes.push(Node::default());
        // `numbers` tells the same, but a bit for each vertex fits the cache.
        let mut is_found = vec![0_u64; numbers.len().div_ceil(64)];
        is_found[0] = 1;
        // Each node on the path, how many of its neighbours have been looked at, and all of them.
        let (mut path, mut around, mut meter) = (vec![(0_u32, 0_u32, neighbours.row(0))], Vec::new(), budget.meter());
        while let Some(&mut (number, ref mut seen, row)) = path.last_mut() {
            let rest = &row[*seen as usize..];
            if let Some(skipped) = rest.iter().position(|&next| is_found[next as usize / 64] >> (next % 64) & 1 == 0) {
                let next = rest[skipped];
                *seen += skipped as u32 + 1;
                is_found[next as usize / 64] |= 1 << (next % 64);
                numbers[next as usize] = nodes.len() as u32;
                path.push((nodes.len() as u32, 0, neighbours.row(next)));
                nodes.push(Node { parent: number, ..Node::default() });
                meter.spend(4 + skipped as u64)?;
                continue;
            }
            // Gathered first, so that the cache misses overlap.
            around.extend(row.iter().map(|&next| numbers[next as usize]));
            size += Self::finish(&mut nodes, number, around.drain(..));
            path.pop();
            meter.spend(4 + row.len() as u64)?;
        }
        Ok(Self { neighbours, numbers, nodes, edges: size })
    }

    /// Counts the edges at a node whose subtree is done, and passes its sums to its parent. Gives how many of the
    /// edges lead up or are loops.
    ///
    /// Each edge counts as a cover from its later end until its earlier end takes it away again.
    fn finish(nodes: &mut [Node], number: u32, neighbours: impl Iterator<Item = u32>) -> u32 {
        let (mut node, mut own) = (nodes[number as usize], 0);
        for other in neighbours {
            own += u32::from(other <= number);
            if other < number {
                (node.covers, node.reach) = (node.covers + 1, node.reach + u64::from(other));
                node.origins ^= number;
            } else if other > number {
                (node.covers, node.reach) = (node.covers - 1, node.reach - u64::from(number));
                node.origins ^= other;
            }
        }
        node.total ^= own % 2;
        node.end = nodes.len() as u32;
        if number > 0 {
            let parent = &mut nodes[node.parent as usize];
            (parent.covers, parent.reach) = (parent.covers + node.covers, parent.reach + node.reach);
            parent.origins ^= node.origins;
            // The edge to the parent is no back edge, and no part of the subtree.
            (node.covers, node.reach) = (node.covers - 1, node.reach - u64::from(node.parent));
            (node.origins, node.total) = (node.origins ^ number, node.total ^ 1);
            parent.total ^= if node.covers == 0 { node.total + 1 } else { node.total ^ 1 };
        }
        nodes[number as usize] = node;
        own
    }

    pub(super) fn value(&self) -> u32 {
        self.nodes[0].total
    }

    /// How many edges stand.
    pub(super) fn size(&self) -> u32 {
        self.edges
    }

    pub(super) fn bridges(&self) -> usize {
        self.nodes[1..].iter().filter(|node| node.covers == 0).count()
    }

    /// The edges that stand, in ascending order, with any repeats.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        let standing = (0..self.neighbours.vertices()).filter(|&vertex| self.numbers[vertex as usize] != NONE);
        standing.flat_map(|a| self.neighbours.row(a).iter().filter(move |&&b| a <= b).map(move |&b| (a, b)))
    }

    /// The same, with each pair of ends once.
    pub(super) fn distinct_edges(&self) -> impl Iterator<Item = Edge> {
        let mut last = None;
        self.edges().filter(move |&edge| last.replace(edge) != Some(edge))
    }

    /// The nodes at the ends of an edge that stands, the earlier first.
    fn ends(&self, (a, b): Edge) -> (u32, u32) {
        let (a, b) = (self.numbers[a as usize], self.numbers[b as usize]);
        (a.min(b), a.max(b))
    }

    /// The node that `edge` carries, if it is a bridge.
    fn carried(&self, edge: Edge) -> Option<u32> {
        let (upper, lower) = self.ends(edge);
        let node = &self.nodes[lower as usize];
        (upper != lower && node.parent == upper && node.covers == 0).then_some(lower)
    }

    /// Whether `vertex` is still joined to the ground once `cut` is gone.
    pub(super) fn survives(&self, vertex: u32, cut: Edge) -> bool {
        let number = self.numbers[vertex as usize];
        number != NONE && self.carried(cut).is_none_or(|top| !(top..self.nodes[top as usize].end).contains(&number))
    }

    /// The branches that stand on the block of the ground, and how many edges that block has.
    pub(super) fn at_the_ground(&self) -> (Vec<Branch>, u64) {
        let mut is_ground = vec![true; self.nodes.len()];
        for (number, node) in self.nodes.iter().enumerate().skip(1) {
            is_ground[number] = node.covers > 0 && is_ground[node.parent as usize];
        }
        let (mut branches, mut loops) = (Vec::new(), 0);
        for edge in self.edges().filter(|&edge| is_ground[self.ends(edge).0 as usize]) {
            match self.carried(edge) {
                Some(top) => branches.push(Branch { edge, load: self.nodes[top as usize].total }),
                None => loops += 1,
            }
        }
        (branches, loops)
    }

    /// Emits in ascending order the edges whose cut leaves the value `target`.
    pub(super) fn cuts_to(&self, target: u32, budget: &Budget, sink: &mut dyn FnMut(Edge) -> Flow) -> Flow {
        // For each node, by how much the value of its block must change. No cut changes nothing, so 0 rules all out.
        let mut changes = vec![self.value() ^ target; self.nodes.len()];
        // For each node, whether to cut the edge to its parent.
        let mut wanted = vec![false; self.nodes.len()];
        let mut on_cycles = Vec::new();
        for (number, node) in self.nodes.iter().enumerate().skip(1) {
            let change = changes[node.parent as usize];
            changes[number] = change;
            if change != 0 && node.covers == 0 {
                let stalk = (node.total + 1) ^ change;
                wanted[number] = stalk == 0;
                changes[number] = stalk.checked_sub(1).map_or(0, |load| load ^ node.total);
            } else if change != 0 {
                on_cycles.push((node.covers, node.reach, number as u32));
            }
        }
        let closing = self.cut_necklaces(on_cycles, &changes, &mut wanted, budget)?;

        let mut meter = budget.meter();
        for edge in self.distinct_edges() {
            meter.spend(4)?;
            let (upper, lower) = self.ends(edge);
            let change = changes[lower as usize];
            let is_wanted = if upper != lower && self.nodes[lower as usize].parent == upper {
                wanted[lower as usize]
            } else {
                // Any other edge leaves its block in one piece, with one loop fewer.
                change != 0 && closing.get(&(upper, lower)).copied().unwrap_or(change == 1)
            };
            if is_wanted {
                sink(edge)?;
            }
        }
        Ok(())
    }

    /// Decides the tree edges on cycles, and gives the answer for each back edge that is the only cover of one.
    ///
    /// Edges that lie on just the same cycles form a necklace with 2-edge-connected beads between them. Cutting one
    /// makes bridges of all the others, which leaves two stalks with a bead at each joint.
    fn cut_necklaces(
        &self,
        mut on_cycles: Vec<(u32, u64, u32)>,
        changes: &[u32],
        wanted: &mut [bool],
        budget: &Budget,
    ) -> Result<HashMap<Edge, bool>> {
        on_cycles.sort_unstable();
        let (mut closing, mut stalks, mut meter) = (HashMap::new(), Stalks::new(self.edges), budget.meter());
        let (mut beads, mut before, mut after) = (Vec::new(), Vec::new(), Vec::new());
        let node = |entry: &(u32, u64, u32)| &self.nodes[entry.2 as usize];
        for necklace in on_cycles.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1) && b.2 < node(a).end) {
            meter.spend(64 * necklace.len() as u64)?;
            let (last, change) = (node(&necklace[necklace.len() - 1]), changes[necklace[0].2 as usize]);
            beads.clear();
            beads.extend(necklace.windows(2).map(|pair| node(&pair[0]).total ^ node(&pair[1]).total ^ 1));
            beads.extend((last.covers == 1).then_some(last.total ^ 1));
            if beads.is_empty() {
                wanted[necklace[0].2 as usize] = change == 1;
                continue;
            }
            let fused = beads.iter().fold((beads.len() as u32 + 1) % 2, |total, bead| total ^ bead);
            stalks.values(beads.iter().copied(), &mut before);
            stalks.values(beads.iter().rev().copied(), &mut after);
            let is_wanted = |index: usize| fused ^ before[index] ^ after[beads.len() - index] == change;
            necklace.iter().enumerate().for_each(|(index, entry)| wanted[entry.2 as usize] = is_wanted(index));
            // An answer is kept only where it differs from that of an edge on no necklace.
            if last.covers == 1 && is_wanted(beads.len()) != (change == 1) {
                closing.insert((last.reach as u32, last.origins), change != 1);
            }
        }
        Ok(closing)
    }
}
