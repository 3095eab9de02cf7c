//! Maximum matching in a general graph, by Edmonds's blossoms with Gabow's labels, and without recursion.
//!
//! Each phase grows alternating trees from all unmatched vertices at once, and augments wherever two meet. The phase
//! that finds nothing has labelled as even exactly the vertices that some maximum matching leaves out.

use crate::engine::loopy::Rows;
use crate::theory::{Budget, Meter, Result};

const NONE: u32 = u32::MAX;

/// What is known of the alternating paths from a root to a vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Removed,
    Unreached,
    /// Reached from this even vertex.
    Odd(u32),
    Root,
    /// Even: its mate was reached from this even vertex.
    Mate(u32),
    /// Even: it was odd until this edge closed a blossom around it.
    Blossom(u32, u32),
}

impl Label {
    fn is_even(self) -> bool {
        matches!(self, Self::Root | Self::Mate(_) | Self::Blossom(..))
    }
}

/// A maximum matching.
pub(in crate::games::graph) struct Matching {
    mates: Vec<u32>,
    avoidable: Vec<bool>,
}

impl Matching {
    /// Matches the vertices of the graph other than `removed`.
    pub(in crate::games::graph) fn new(
        neighbours: &Rows,
        removed: impl IntoIterator<Item = u32>,
        budget: &Budget,
    ) -> Result<Self> {
        let count = neighbours.vertices() as usize;
        budget.fit(48 * count as u64 + neighbours.bytes(), "the matching")?;
        let mut forest = Forest {
            mates: vec![NONE; count],
            labels: vec![Label::Unreached; count],
            roots: vec![NONE; count],
            bases: vec![NONE; count],
            marks: vec![false; count],
            queue: Vec::new(),
        };
        removed.into_iter().for_each(|vertex| forest.labels[vertex as usize] = Label::Removed);
        let (mut size, mut meter) = (0, budget.meter());
        loop {
            let found = forest.phase(neighbours, &mut meter);
            match found.map_err(|error| error.after(format_args!("the matching had {size} edges")))? {
                0 => break,
                paths => size += paths,
            }
            budget.report("matched edges", size, None);
        }
        Ok(Self { avoidable: forest.labels.iter().map(|label| label.is_even()).collect(), mates: forest.mates })
    }

    pub(in crate::games::graph) fn mate(&self, vertex: u32) -> Option<u32> {
        Some(self.mates[vertex as usize]).filter(|&mate| mate != NONE)
    }

    /// Whether some maximum matching leaves `vertex` out. A removed vertex does not count as left out.
    pub(in crate::games::graph) fn is_avoidable(&self, vertex: u32) -> bool {
        self.avoidable[vertex as usize]
    }
}

struct Forest {
    mates: Vec<u32>,
    labels: Vec<Label>,
    roots: Vec<u32>,
    /// A union-find forest whose representatives are the bases of the blossoms.
    bases: Vec<u32>,
    marks: Vec<bool>,
    queue: Vec<u32>,
}

impl Forest {
    /// Augments along disjoint paths, and says how many.
    fn phase(&mut self, neighbours: &Rows, meter: &mut Meter<'_>) -> Result<u64> {
        self.queue.clear();
        for vertex in 0..neighbours.vertices() {
            let at = vertex as usize;
            (self.roots[at], self.bases[at]) = (vertex, vertex);
            if self.labels[at] != Label::Removed {
                self.labels[at] = if self.mates[at] == NONE { Label::Root } else { Label::Unreached };
            }
            if self.labels[at] == Label::Root {
                self.queue.push(vertex);
            }
        }
        meter.spend(self.mates.len() as u64)?;
        let (mut done, mut paths) = (0, 0);
        while let Some(&vertex) = self.queue.get(done) {
            done += 1;
            if self.is_spent(vertex) {
                continue;
            }
            meter.spend(1 + 4 * neighbours.row(vertex).len() as u64)?;
            for &other in neighbours.row(vertex) {
                let label = self.labels[other as usize];
                if label == Label::Unreached {
                    let (mate, root) = (self.mates[other as usize], self.roots[vertex as usize]);
                    (self.labels[other as usize], self.labels[mate as usize]) =
                        (Label::Odd(vertex), Label::Mate(vertex));
                    (self.roots[other as usize], self.roots[mate as usize]) = (root, root);
                    self.queue.push(mate);
                } else if label.is_even() && self.roots[other as usize] == self.roots[vertex as usize] {
                    self.contract(vertex, other);
                } else if label.is_even() && !self.is_spent(other) {
                    self.augment(vertex, other);
                    paths += 1;
                    break;
                }
            }
        }
        Ok(paths)
    }

    /// Whether the tree of `vertex` has had its path, which leaves its labels stale.
    fn is_spent(&self, vertex: u32) -> bool {
        self.mates[self.roots[vertex as usize] as usize] != NONE
    }

    fn base(&mut self, mut vertex: u32) -> u32 {
        while self.bases[vertex as usize] != vertex {
            self.bases[vertex as usize] = self.bases[self.bases[vertex as usize] as usize];
            vertex = self.bases[vertex as usize];
        }
        vertex
    }

    /// The next base towards the root.
    fn above(&mut self, base: u32) -> Option<u32> {
        let Label::Mate(parent) = self.labels[base as usize] else { return None };
        Some(self.base(parent))
    }

    /// Shrinks the blossom that an edge between two even vertices of one tree closes.
    fn contract(&mut self, a: u32, b: u32) {
        let ends = [self.base(a), self.base(b)];
        if ends[0] == ends[1] {
            return;
        }
        // Climbing from both ends in turn costs no more than twice the length of the blossom.
        let (mut climbers, mut marked) = (ends.map(Some), Vec::new());
        let top = loop {
            climbers.swap(0, 1);
            let Some(base) = climbers[0] else { continue };
            if std::mem::replace(&mut self.marks[base as usize], true) {
                break base;
            }
            marked.push(base);
            climbers[0] = self.above(base);
        };
        marked.into_iter().for_each(|base| self.marks[base as usize] = false);
        for mut base in ends {
            while base != top {
                let (odd, next) = (self.mates[base as usize], self.above(base).expect("the top is above it"));
                self.labels[odd as usize] = Label::Blossom(a, b);
                self.queue.push(odd);
                (self.bases[base as usize], self.bases[odd as usize]) = (top, top);
                base = next;
            }
        }
    }

    /// Matches `a` with `b`, and flips the path from each to its root.
    fn augment(&mut self, a: u32, b: u32) {
        let mut pending = vec![(b, a), (a, b)];
        while let Some((vertex, partner)) = pending.pop() {
            let old = std::mem::replace(&mut self.mates[vertex as usize], partner);
            if old == NONE || self.mates[old as usize] != vertex {
                continue;
            }
            match self.labels[vertex as usize] {
                Label::Mate(parent) => {
                    self.mates[old as usize] = parent;
                    pending.push((parent, old));
                }
                Label::Blossom(x, y) => pending.extend([(y, x), (x, y)]),
                _ => unreachable!("a matched vertex on the path is even"),
            }
        }
    }
}
