//! The recent part of the table, sliced: one row of bits for each value, set at the heaps that have it.

use super::vectors::{BYTES, Vectors};

/// The heaps of a block. A read starts on a byte, so up to seven of its bits are wasted.
pub(super) const BLOCK: usize = 8 * BYTES - 8;

#[derive(Default)]
pub(super) struct Rows {
    bytes: Vec<u8>,
    /// The bytes of a row.
    stride: usize,
    /// How far before the next heap the rows reach. A multiple of 8.
    window: usize,
    /// The heap `origin - window` has the first bit of a row. A multiple of 8.
    origin: usize,
    next: usize,
}

impl Rows {
    /// The longest window for which `span` rows take about `bytes`.
    pub(super) fn longest_window(span: usize, bytes: usize) -> usize {
        (bytes / span * 4).max(2 * BLOCK)
    }

    /// Makes rows for the values below `span`, unless those that are there will do.
    pub(super) fn fit(&mut self, span: usize, window: usize) {
        let window = window.next_multiple_of(8);
        if self.window != window || self.bytes.len() != span * self.stride {
            // An odd number of cache lines spreads the rows over the sets of the cache.
            let stride = ((2 * window + 3 * BLOCK).div_ceil(512) | 1) * 64;
            *self = Self::default();
            *self = Self { bytes: vec![0; span * stride], stride, window, origin: 0, next: 0 };
        }
    }

    pub(super) fn window(&self) -> usize {
        self.window
    }

    /// Takes in the values that are new since the last call.
    pub(super) fn catch_up(&mut self, values: &[u16]) {
        if self.window + values.len() - self.origin + 8 * BYTES + 16 > 8 * self.stride {
            let origin = values.len() / 8 * 8;
            let (dropped, kept) = (((origin - self.origin) / 8).min(self.stride), self.window / 8 + 1);
            for row in self.bytes.chunks_exact_mut(self.stride) {
                let end = row.len().min(dropped + kept);
                row.copy_within(dropped..end, 0);
                row[end - dropped..].fill(0);
            }
            self.origin = origin;
        }
        // The heap 0 is no part of a split.
        let first = self.next.max(self.origin.saturating_sub(self.window)).max(1);
        for (bit, &value) in (first + self.window - self.origin..).zip(&values[first..]) {
            self.bytes[usize::from(value) * self.stride + bit / 8] |= 1 << (bit % 8);
        }
        self.next = values.len();
    }

    /// The place in a row of the next heap's bit.
    #[inline(always)]
    pub(super) fn place(&self) -> usize {
        self.next + self.window - self.origin
    }

    /// The bits of the row for `value` from its bit `place`, as far as a block needs them.
    #[inline(always)]
    pub(super) fn read<V: Vectors>(&self, vectors: V, value: usize, place: usize) -> V::Row {
        vectors.load_block(self.bytes(value, place / 8), place % 8)
    }

    /// The row for `value` from its byte `byte`.
    #[inline(always)]
    pub(super) fn bytes<const LENGTH: usize>(&self, value: usize, byte: usize) -> &[u8; LENGTH] {
        let start = value * self.stride + byte;
        self.bytes[start..start + LENGTH].as_array().expect("it has that length")
    }
}
