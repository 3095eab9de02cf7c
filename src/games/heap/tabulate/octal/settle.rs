//! Finds the exact value of each heap of a block in turn.

use super::Block;
use super::plan::Probe;
use super::sieve::Missing;
use super::vectors::Vectors;

/// How many heaps of a small game are prepared together.
const GROUP: usize = 16;

impl Block {
    /// Settles heaps until the table has `length` values, the block ends, or the plan no longer fits.
    #[inline(always)]
    pub(super) fn settle(&mut self, vectors: impl Vectors, length: usize) {
        let (is_small, mut seen) = (self.plan.is_small() && !self.takes.unequal, vec![0; self.plan.span / 64]);
        while self.values.len() < self.end.min(length) {
            if is_small {
                self.settle_quickly(vectors, self.end.min(length));
                if self.values.len() == self.end.min(length) {
                    return;
                }
            }
            let heap = self.values.len();
            let value = self.exact_value(vectors, heap, &mut seen);
            self.values.push(value as u16);
            if value == self.plan.span || is_small && self.plan.mask.is_rare(heap, value as u16) {
                self.end = heap + 1;
            }
        }
    }

    /// Settles heaps up to `end` for as long as the marks and the near probes prove a common value. Every value must
    /// be below 64, and no heap of the block so far may be rare.
    #[inline(always)]
    fn settle_quickly(&mut self, vectors: impl Vectors, end: usize) {
        let (mask, take) = (self.plan.mask, self.takes.splitting[0]);
        let provable = [0, 1].map(|parity| {
            let is_provable = |value: &u16| mask.needs_rare(parity + take, *value) && !mask.is_rare(parity, *value);
            (0..self.plan.sliced as u16).filter(is_provable).fold(0_u64, |set, value| set | 1 << value)
        });
        let shrinking = self.takes.shrinking.iter().map(|&shift| Probe { shift, value: 0 });
        let (earlier, recent): (Vec<Probe>, Vec<Probe>) =
            self.plan.probes.near.iter().copied().chain(shrinking).partition(|probe| probe.shift >= GROUP);
        let mut heap = self.values.len();
        self.values.resize(end, 0);
        let values = &mut self.values[..];
        'groups: while heap < end {
            let mut found = [vectors.row([0; 8]); GROUP / 8];
            for probe in &earlier {
                let others: &[u16; GROUP] = values[heap - probe.shift..].first_chunk().expect("they precede the heap");
                for (found, others) in found.iter_mut().zip(others.as_chunks().0) {
                    *found = vectors.or(*found, vectors.singletons(others, probe.value));
                }
            }
            let found = [vectors.bits(found[0]), vectors.bits(found[1])];
            for &found in &found.as_flattened()[..GROUP.min(end - heap)] {
                let seen = found | self.marks.word(heap - self.start, 0);
                let add = |seen: u64, probe: &Probe| seen | 1 << ((probe.value ^ values[heap - probe.shift]) % 64);
                let seen = recent.iter().fold(seen, add);
                if !seen & seen.wrapping_add(1) & provable[heap % 2] == 0 {
                    break 'groups;
                }
                values[heap] = seen.trailing_ones() as u16;
                heap += 1;
            }
        }
        self.values.truncate(heap);
    }

    #[inline(always)]
    fn exact_value(&self, vectors: impl Vectors, heap: usize, seen: &mut [u64]) -> usize {
        let (values, takes, plan, place) = (&self.values[..], &self.takes, &self.plan, heap - self.start);
        let insert = |seen: &mut [u64], value: u16| seen[usize::from(value) / 64] |= 1 << (value % 64);
        for (index, word) in seen.iter_mut().enumerate() {
            *word = self.marks.word(place, index);
        }
        for take in &takes.shrinking {
            insert(seen, values[heap - take]);
        }
        // Below this, the marks hold every split into an older rare heap and another older heap.
        let mut complete = plan.sliced;
        let mut first = 0;
        for (value, is_certain) in self.marks.missing.get(place).into_iter().flat_map(Missing::values) {
            let is_reached = seen.get(usize::from(value) / 64).is_some_and(|word| word >> (value % 64) & 1 == 1)
                || takes.reaches_near(vectors, values, heap, self.start, value)
                || !is_certain && takes.reaches_far(vectors, values, heap, self.start, value);
            if !is_reached {
                return value.into();
            }
            first = usize::from(value) + 1;
        }
        let mut index = first / 64;
        if let Some(word) = seen.get_mut(index) {
            *word |= (1 << (first % 64)) - 1;
        }
        while index < seen.len() {
            if seen[index] == u64::MAX {
                index += 1;
                continue;
            }
            let value = 64 * index + seen[index].trailing_ones() as usize;
            // The marks leave out some splits of value 0 where equal parts are illegal.
            let needs_rare =
                plan.mask.needs_rare(heap - takes.splitting[0], value as u16) && (value > 0 || !takes.unequal);
            if needs_rare && value >= complete {
                for probe in plan.rare.iter().filter(|probe| probe.shift < heap) {
                    insert(seen, probe.value ^ values[heap - probe.shift]);
                }
                complete = plan.span;
                continue;
            }
            let is_reached = takes.reaches_near(vectors, values, heap, self.start, value as u16)
                || !needs_rare && takes.reaches_far(vectors, values, heap, self.start, value as u16);
            if !is_reached {
                return value;
            }
            insert(seen, value as u16);
        }
        plan.span
    }
}
