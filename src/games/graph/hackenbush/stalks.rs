//! The value of every initial part of a stalk that carries a branch at each joint.
//!
//! With branches w1, w2, ... the first j edges are worth F(0), where F = f1 ∘ ... ∘ fj and fi(x) = 1 + (wi XOR x).
//! Each new edge goes innermost, so working them out one by one would be quadratic. But each bit of such a function
//! is the same bit of its argument, flipped or not according to the lower bits. A table of these flips holds the
//! inverse of F, and one walk through it both finds F(0) and takes in the next edge.

/// For each length and each pattern of that many low bits, whether the next bit is flipped. All clear between uses.
pub(super) struct Stalks {
    flips: Vec<u64>,
    bits: u32,
}

impl Stalks {
    /// For stalks whose values are at most `largest`.
    pub(super) fn new(largest: u32) -> Self {
        let bits = u32::BITS - largest.leading_zeros();
        Self { flips: vec![0; (1_usize << bits).div_ceil(64)], bits }
    }

    /// The word and the bit in it of the flip that follows the low `place` bits of `argument`.
    fn slot(argument: u32, place: u32) -> (usize, u32) {
        let node = 1 << place | argument & ((1 << place) - 1);
        (node as usize / 64, node % 64)
    }

    /// Fills `values` with the value of no edges, of one edge, and so on up to one for each branch.
    pub(super) fn values(&mut self, branches: impl Iterator<Item = u32>, values: &mut Vec<u32>) {
        values.clear();
        // The flips that apply whatever the lower bits are.
        let mut mask = 0;
        for branch in branches.chain([0]) {
            // Subtracting 1 flips exactly the bits below which the result is 0: those on the way to the root of 0.
            let mut root = 0;
            for place in 0..self.bits {
                let (word, bit) = Self::slot(root, place);
                root |= (((self.flips[word] >> bit) as u32 ^ mask >> place) & 1) << place;
                self.flips[word] ^= 1 << bit;
            }
            values.push(root);
            mask ^= branch;
        }
        for &root in values.iter() {
            (0..self.bits).for_each(|place| self.flips[Self::slot(root, place).0] = 0);
        }
    }
}
