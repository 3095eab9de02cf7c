//! Counts, over any range of a changing list of values, how many have each binary digit.
//!
//! A Fenwick tree (Fenwick, 1994) over blocks of 64 values, with one counter a digit in each node, takes about four
//! bytes a value. Edits only queue up for it, so they take constant time until somebody asks about a range.

use std::ops::Range;

use crate::engine::sum::Total;

const BLOCK: usize = 64;
const TRAITS: usize = 66;

/// Something that an entry has or lacks: a binary digit, a value above 1, or no value at all.
#[derive(Clone, Copy)]
pub(super) struct Trait(usize);

impl Trait {
    pub(super) const ABOVE_ONE: Self = Self(64);
    const MISSING: Self = Self(65);

    pub(super) fn bit(place: u64) -> Self {
        Self(place as usize)
    }

    fn holds(self, entry: Option<u64>) -> bool {
        traits(entry) >> self.0 & 1 == 1
    }
}

fn traits(entry: Option<u64>) -> u128 {
    entry.map_or(1 << Trait::MISSING.0, |value| u128::from(value) | u128::from(value > 1) << Trait::ABOVE_ONE.0)
}

#[derive(Clone, Debug)]
struct Node {
    xor: u64,
    counts: [u32; TRAITS],
}

impl Node {
    const EMPTY: Self = Self { xor: 0, counts: [0; TRAITS] };

    /// Counts `new` in place of `old`. Counters wrap, so that a node can also hold a difference.
    fn replace(&mut self, old: Option<u64>, new: Option<u64>) {
        let (old, new) = (traits(old), traits(new));
        self.xor ^= (old ^ new) as u64;
        let mut changed = old ^ new;
        while changed != 0 {
            let place = changed.trailing_zeros();
            let count = &mut self.counts[place as usize];
            *count = count.wrapping_add_signed(if new >> place & 1 == 1 { 1 } else { -1 });
            changed &= changed - 1;
        }
    }

    fn add(&mut self, other: &Self) {
        self.xor ^= other.xor;
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count = count.wrapping_add(more));
    }
}

#[derive(Debug, Default)]
pub(super) struct Counts {
    entries: Vec<Option<u64>>,
    whole: Total,
    missing: usize,
    /// Node i, from 1, covers the `i & -i` blocks that end with block i - 1. Empty while it awaits a rebuild.
    tree: Vec<Node>,
    /// The place, the old entry and the new one, for each edit that the tree has not seen.
    queue: Vec<(usize, Option<u64>, Option<u64>)>,
}

impl Counts {
    /// The value at `index`, which has one.
    pub(super) fn value(&self, index: usize) -> u64 {
        self.entries[index].unwrap_or(0)
    }

    /// Gives the old entry.
    pub(super) fn set(&mut self, index: usize, entry: Option<u64>) -> Option<u64> {
        let old = std::mem::replace(&mut self.entries[index], entry);
        self.whole.remove(&old.unwrap_or(0).into());
        self.whole.insert(&entry.unwrap_or(0).into());
        self.missing = self.missing + usize::from(entry.is_none()) - usize::from(old.is_none());
        if index / BLOCK + 1 < self.tree.len() && self.queue.len() < self.entries.len() {
            self.queue.push((index, old, entry));
        } else {
            // The tree is too small, or cheaper to build again than to bring up to date.
            self.tree.clear();
            self.queue.clear();
        }
        old
    }

    pub(super) fn push(&mut self, entry: Option<u64>) {
        self.entries.push(Some(0));
        self.set(self.entries.len() - 1, entry);
    }

    pub(super) fn pop(&mut self) -> Option<u64> {
        let entry = self.set(self.entries.len() - 1, Some(0));
        self.entries.pop();
        entry
    }

    /// The total of all entries, unless one has no value.
    pub(super) fn whole(&self) -> Option<Total> {
        (self.missing == 0).then(|| self.whole.clone())
    }

    /// The total of a range, unless an entry in it has no value.
    pub(super) fn total(&mut self, range: Range<usize>) -> Option<Total> {
        if range.len() == self.entries.len() {
            return self.whole();
        }
        if self.missing > 0 && self.count(range.clone(), Trait::MISSING) > 0 {
            return None;
        }
        let above_one = self.count(range.clone(), Trait::ABOVE_ONE);
        let prefix = |end: usize| {
            let blocks = self.nodes(end).fold(0, |xor, node| xor ^ node.xor);
            self.remainder(end).iter().fold(blocks, |xor, entry| xor ^ entry.unwrap_or(0))
        };
        Some(Total { xor: (prefix(range.start) ^ prefix(range.end)).into(), above_one })
    }

    pub(super) fn count(&mut self, range: Range<usize>, wanted: Trait) -> usize {
        self.catch_up();
        self.count_before(range.end, wanted) - self.count_before(range.start, wanted)
    }

    /// The first place in `range` whose entry has the trait.
    pub(super) fn first(&mut self, range: Range<usize>, wanted: Trait) -> Option<usize> {
        self.catch_up();
        // Skip as many blocks as hold no more such entries than come before the range.
        let (mut allowance, mut blocks) = (self.count_before(range.start, wanted), 0);
        for step in (0..=self.tree.len().ilog2()).rev().map(|level| 1 << level) {
            let count = self.tree.get(blocks + step).map(|node| node.counts[wanted.0] as usize);
            if let Some(count) = count.filter(|&count| count <= allowance) {
                allowance -= count;
                blocks += step;
            }
        }
        (range.start.max(blocks * BLOCK)..range.end).find(|&index| wanted.holds(self.entries[index]))
    }

    fn count_before(&self, end: usize, wanted: Trait) -> usize {
        let blocks: usize = self.nodes(end).map(|node| node.counts[wanted.0] as usize).sum();
        blocks + self.remainder(end).iter().filter(|&&entry| wanted.holds(entry)).count()
    }

    /// The nodes that cover the whole blocks before `end`.
    fn nodes(&self, end: usize) -> impl Iterator<Item = &Node> {
        let places = std::iter::successors(Some(end / BLOCK), |&place| Some(place & place.wrapping_sub(1)));
        places.take_while(|&place| place > 0).map(|place| &self.tree[place])
    }

    /// The entries between those blocks and `end`.
    fn remainder(&self, end: usize) -> &[Option<u64>] {
        &self.entries[end / BLOCK * BLOCK..end]
    }

    fn catch_up(&mut self) {
        let parent = |place: usize| place + (place & place.wrapping_neg());
        if self.tree.is_empty() {
            // With room to grow, so that pushes rebuild it only each time the list doubles.
            self.tree.resize((self.entries.len() / BLOCK + 1).next_power_of_two() + 1, Node::EMPTY);
            for (node, block) in self.tree[1..].iter_mut().zip(self.entries.chunks(BLOCK)) {
                block.iter().for_each(|&entry| node.replace(Some(0), entry));
            }
            for place in 1..self.tree.len() {
                if let Ok([child, parent]) = self.tree.get_disjoint_mut([place, parent(place)]) {
                    parent.add(child);
                }
            }
        }
        for (index, old, new) in self.queue.drain(..) {
            let (mut difference, mut place) = (Node::EMPTY, index / BLOCK + 1);
            difference.replace(old, new);
            while let Some(node) = self.tree.get_mut(place) {
                node.add(&difference);
                place = parent(place);
            }
        }
    }
}
