//! Any code: the way for those that leave three heaps, never split, or repeat for ever.
//!
//! The values of the ways to break up a given number of counters are found once, and shared by all the takes.

use std::collections::BTreeMap;

use super::Tabulator;
use super::value_set::ValueSet;
use crate::games::heap::Code;
use crate::theory::{Budget, Result, Values, each_width};

pub(super) struct AnyCode {
    code: Code,
    /// The next heap.
    next: usize,
    /// By the number of counters, the values of two heaps. Only three-heap games keep the old ones.
    pairs: Vec<ValueSet>,
    /// The same for three heaps, for the last few numbers.
    triples: BTreeMap<usize, ValueSet>,
    /// What the tail's takes reach. A heap inherits it from the one that is smaller by the length of the tail.
    by_tail: Vec<ValueSet>,
    bytes: u64,
}

impl AnyCode {
    pub(super) fn new(code: &Code) -> Self {
        let by_tail = vec![ValueSet::default(); code.tail.len()];
        Self { code: code.clone(), next: 0, pairs: Vec::new(), triples: BTreeMap::new(), by_tail, bytes: 0 }
    }

    /// Adds the values that `take` leaves of `heap`.
    fn reach(&mut self, values: &Values, heap: usize, take: usize, reached: &mut ValueSet) {
        let (digit, rest) = (self.code.digit(take as u128), heap - take);
        if digit & if rest == 0 { 1 } else { 2 } != 0 {
            reached.insert(values.get(rest) as usize);
        }
        if digit & 4 != 0 {
            reached.unite(&self.pairs[rest]);
        }
        if digit & 8 != 0 {
            reached.unite(self.triples.entry(rest).or_insert_with(|| triples(values, &self.pairs, rest)));
        }
    }
}

impl Tabulator for AnyCode {
    fn extend(&mut self, values: &mut Values, length: usize, budget: &Budget) -> Result<()> {
        let (head, tail, parts) = (self.code.head.len(), self.code.tail.len(), self.code.most_parts());
        let mut meter = budget.meter();
        while self.next < length {
            let heap = self.next;
            meter.spend((head + tail + heap * (parts - 1) * (parts - 1)) as u64)?;
            budget.fit(self.bytes + (size_of_val(&self.pairs[..]) + heap * values.width()) as u64, "the table")?;
            if parts > 1 {
                self.pairs.push(pairs(values, heap));
                match (parts, heap.checked_sub(head + tail)) {
                    (3, _) => self.bytes += size_of_val(&self.pairs[heap].words[..]) as u64,
                    (_, Some(old)) => self.pairs[old] = ValueSet::default(),
                    _ => {}
                }
                self.triples.retain(|&rest, _| rest + head + tail > heap);
            }
            let mut reached = ValueSet::default();
            if tail > 0 {
                reached = std::mem::take(&mut self.by_tail[heap % tail]);
                (head..(head + tail).min(heap + 1)).for_each(|take| self.reach(values, heap, take, &mut reached));
                self.by_tail[heap % tail] = reached.clone();
            }
            if heap == values.len() {
                (0..head.min(heap + 1)).for_each(|take| self.reach(values, heap, take, &mut reached));
                values.push(reached.mex(0) as u64);
            }
            self.next += 1;
        }
        Ok(())
    }

    fn bytes_for_each_heap(&self) -> u64 {
        if self.code.most_parts() == 1 { 4 } else { 64 }
    }

    fn quick_length(&self) -> usize {
        [1 << 13, 1 << 11, 1 << 9][self.code.most_parts() - 1]
    }
}

/// The values of two heaps with `total` counters between them.
fn pairs(values: &Values, total: usize) -> ValueSet {
    if total < 2 {
        return ValueSet::default();
    }
    let seen = each_width!(values, list => {
        let list = &list[1..total];
        let mut seen = vec![false; (list.iter().fold(63, |all, value| all | value) as usize + 1).next_power_of_two()];
        list.iter().zip(list.iter().rev()).take(total / 2).for_each(|(a, b)| seen[(a ^ b) as usize] = true);
        seen
    });
    let word = |flags: &[bool]| flags.iter().rev().fold(0, |word, &flag| word << 1 | u64::from(flag));
    ValueSet { words: seen.chunks(64).map(word).collect() }
}

/// The values of three heaps with `total` counters between them: the smallest, and any pair.
fn triples(values: &Values, pairs: &[ValueSet], total: usize) -> ValueSet {
    // Pairs have a power of two of words, and the last has the most.
    let width = pairs[total].words.len().max(1);
    ValueSet::of_sums(width, (1..=total / 3).map(|smallest| (values.get(smallest) as usize, &pairs[total - smallest])))
}
