//! The moves of a game, and exact searches among the splits of one heap.

use super::rows::BLOCK;
use super::vectors::{STRIDE, Vectors};
use crate::theory::{Values, each_width};

/// The amounts that may be taken, by what they leave.
#[derive(Clone)]
pub(super) struct Takes {
    emptying: Vec<usize>,
    pub(super) shrinking: Vec<usize>,
    pub(super) splitting: Vec<usize>,
    /// Whether the two heaps of a split must differ.
    pub(super) unequal: bool,
    longest: usize,
}

impl Takes {
    pub(super) fn of_code(digits: &[u8]) -> Self {
        let with = |bit: u8| (0..digits.len()).filter(|&take| digits[take] & bit != 0).collect();
        Self { emptying: with(1), shrinking: with(2), splitting: with(4), unequal: false, longest: digits.len() - 1 }
    }

    pub(super) fn unequal_split() -> Self {
        Self { unequal: true, ..Self::of_code(&[4]) }
    }

    /// From this heap on, a search may run a stride past its end and still meet only legal splits.
    pub(super) fn first_block(&self) -> usize {
        BLOCK + 4 * STRIDE + self.longest
    }

    /// The value of the heap after those in `values`, by trying every move.
    pub(super) fn next_value(&self, values: &Values) -> u64 {
        let heap = values.len();
        let mut seen = vec![false; (values.max() as usize + 1).next_power_of_two()];
        seen[0] = self.emptying.contains(&heap);
        each_width!(values, list => {
            for take in self.shrinking.iter().filter(|&&take| take < heap) {
                seen[list[heap - take] as usize] = true;
            }
            for rest in self.splitting.iter().filter(|&&take| take < heap).map(|take| heap - take) {
                let (parts, count) = (&list[1..rest], (rest - usize::from(self.unequal)) / 2);
                parts.iter().zip(parts.iter().rev()).take(count).for_each(|(a, b)| seen[(a ^ b) as usize] = true);
            }
        });
        seen.iter().take_while(|&&seen| seen).count() as u64
    }

    /// Whether a split of `heap` whose larger part is `start` or more has the value `value`. It may also say so for
    /// any other split.
    #[inline(always)]
    pub(super) fn reaches_near(
        &self,
        vectors: impl Vectors,
        values: &[u16],
        heap: usize,
        start: usize,
        value: u16,
    ) -> bool {
        for take in &self.splitting {
            let rest = heap - take;
            if self.search(vectors, values, rest, 1, rest.saturating_sub(start), value) {
                return true;
            }
        }
        false
    }

    /// Whether a split of `heap` into parts below `start` has the value `value`.
    #[inline(always)]
    pub(super) fn reaches_far(
        &self,
        vectors: impl Vectors,
        values: &[u16],
        heap: usize,
        start: usize,
        value: u16,
    ) -> bool {
        for take in &self.splitting {
            let rest = heap - take;
            if self.search(vectors, values, rest, rest.saturating_sub(start) + 1, rest / 2, value) {
                return true;
            }
        }
        false
    }

    /// Tries the splits of `total` with one part from `first` to `last`, and up to a stride more.
    #[inline(always)]
    fn search(
        &self,
        vectors: impl Vectors,
        values: &[u16],
        total: usize,
        first: usize,
        last: usize,
        value: u16,
    ) -> bool {
        let (mut last, mut rest) = (last, 0..0);
        if self.unequal && value == 0 && last + STRIDE >= total / 2 {
            // Equal parts have the value 0, so only here could they mislead.
            let safe = (total / 2 - STRIDE).min(last);
            (last, rest) = (safe, first.max(safe)..last + 1);
        }
        for (small, large) in strides(values, total, first, last) {
            if vectors.any_sum(small, large, value) {
                return true;
            }
        }
        rest.any(|part| 2 * part != total && values[part] == values[total - part])
    }
}

/// The values of the parts from `first` to `last` and up to a stride more, beside those of the rest of `total`.
#[inline(always)]
fn strides(
    values: &[u16],
    total: usize,
    first: usize,
    last: usize,
) -> impl Iterator<Item = (&[u16; STRIDE], &[u16; STRIDE])> {
    let length = (last + 1).saturating_sub(first).next_multiple_of(STRIDE);
    let (small, _) = values[first..first + length].as_chunks();
    let (large, _) = values[total + 1 - first - length..=total - first].as_chunks();
    small.iter().zip(large.iter().rev())
}
