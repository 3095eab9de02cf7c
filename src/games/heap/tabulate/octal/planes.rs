//! The table of a dense game, in the form that a sieve reads.

use super::vectors::STRIDE;

/// The low and the high parts of some strides of values.
pub(super) type Strides<'a> = [&'a [[u8; STRIDE]]; 2];

/// The heaps before the block, each cut into two bytes, in both orders, so that splits line up byte by byte.
#[derive(Default)]
pub(super) struct Planes {
    forward: [Vec<u8>; 2],
    /// Nearly every pass starts at the last heap, so padding puts that at the start of a cache line.
    backward: [Vec<u8>; 2],
}

impl Planes {
    /// How many bits of a byte choose an entry of the byte sieve's table.
    pub(super) const SHORT_BYTE: u32 = 7;

    /// The first byte holds `low_bits` bits of a value, which must be the same in every call, and the second the rest.
    #[inline(always)]
    pub(super) fn fill(&mut self, values: &[u16], low_bits: u32) {
        let halves = [(0, (1 << low_bits) - 1), (low_bits, 255)];
        for ((forward, backward), (shift, mask)) in self.forward.iter_mut().zip(&mut self.backward).zip(halves) {
            forward.extend(values[forward.len()..].iter().map(|value| (value >> shift & mask) as u8));
            backward.clear();
            backward.reserve(forward.len() + STRIDE);
            backward.resize(backward.as_ptr().align_offset(STRIDE).min(STRIDE), 0);
            backward.extend(forward.iter().rev());
        }
    }

    /// The smaller and the larger parts of `length` splits of `total`, from the one whose smaller part is `first`. The
    /// last stride is filled up with splits that are legal too.
    #[inline(always)]
    pub(super) fn splits(&self, total: usize, first: usize, length: usize) -> [Strides<'_>; 2] {
        let length = length.next_multiple_of(STRIDE);
        let ([low, high], [back_low, back_high], large) = (&self.forward, &self.backward, total - first);
        [
            [strides(low, first, length), strides(high, first, length)],
            [
                strides(back_low, back_low.len() - 1 - large, length),
                strides(back_high, back_high.len() - 1 - large, length),
            ],
        ]
    }
}

#[inline(always)]
fn strides(plane: &[u8], first: usize, length: usize) -> &[[u8; STRIDE]] {
    plane[first..][..length].as_chunks().0
}
