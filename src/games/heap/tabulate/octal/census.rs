//! The sparse space: a mask that splits heaps into rare and common.
//!
//! The class of a heap is the parity of its value's bits under the mask, plus perhaps the parity of its size. Two
//! common heaps add up to a value of even class, so a value of odd class needs a rare heap.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Mask {
    bits: u16,
    /// 1 if the size counts, and otherwise 0.
    by_size: usize,
    common_class: usize,
}

impl Mask {
    /// The mask for which no heap is rare, and no value needs one.
    pub(super) const NONE: Self = Self { bits: 0, by_size: 0, common_class: 0 };

    #[inline(always)]
    fn class(self, size: usize, value: u16) -> usize {
        ((value & self.bits).count_ones() as usize + (size & self.by_size)) % 2
    }

    #[inline(always)]
    pub(super) fn is_rare(self, heap: usize, value: u16) -> bool {
        self.class(heap, value) != self.common_class
    }

    /// Whether two heaps of `total` counters can only have the value `value` if one of them is rare.
    #[inline(always)]
    pub(super) fn needs_rare(self, total: usize, value: u16) -> bool {
        self.class(total, value) == 1
    }

    /// The mask that leaves the fewest heaps rare, and their number. `counts` has the even and the odd heaps of each
    /// value.
    pub(super) fn best(counts: &[[u64; 2]], may_use_size: bool) -> (Self, u64) {
        let heaps: u64 = counts.as_flattened().iter().sum();
        let mut best = (Self::NONE, heaps);
        for (by_size, sign) in [(0, 1.0), (1, -1.0)].into_iter().take(1 + usize::from(may_use_size)) {
            let mut balance: Vec<f64> = counts.iter().map(|&[even, odd]| even as f64 + sign * odd as f64).collect();
            walsh_hadamard(&mut balance);
            for (bits, balance) in balance.into_iter().enumerate().skip(1 - by_size) {
                // Without the size, common values that need no rare heap would be no help.
                let common_class = usize::from(by_size == 0 || balance < 0.0);
                let rare = (heaps as f64 + if common_class == 1 { balance } else { -balance }) as u64 / 2;
                if rare < best.1 {
                    best = (Self { bits: bits as u16, by_size, common_class }, rare);
                }
            }
        }
        best
    }
}

/// Replaces each term by the sum of all, signed by the parity of the bits that their indices share.
pub(super) fn walsh_hadamard(terms: &mut [f64]) {
    for half in (0..terms.len().ilog2()).map(|level| 1 << level) {
        for pair in terms.chunks_exact_mut(2 * half) {
            let (low, high) = pair.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
        }
    }
}
