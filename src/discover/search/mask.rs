//! A set of probes.

use std::ops::{BitAnd, BitOr};

/// The most probes in a set.
pub(super) const PROBES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mask([u64; PROBES / 64]);

impl Mask {
    pub(super) fn first(count: usize) -> Self {
        Self::pack(std::iter::repeat_n(true, count))
    }

    /// The places whose value passes `test`.
    #[inline]
    pub(super) fn of(values: &[i32], test: impl Fn(i32) -> bool) -> Self {
        Self::pack(values.iter().map(|&value| test(value)))
    }

    /// The places where the two agree.
    pub(super) fn equal(left: &[i32], right: &[i32]) -> Self {
        Self::pack(left.iter().zip(right).map(|(x, y)| x == y))
    }

    /// Goes by way of bytes, a loop that compilers vectorise. The order of the bits is the same for every mask.
    #[inline]
    fn pack(truths: impl Iterator<Item = bool>) -> Self {
        let mut bytes = [0_u8; PROBES];
        bytes.iter_mut().zip(truths).for_each(|(byte, truth)| *byte = truth.into());
        let (words, _) = bytes.as_chunks::<8>();
        Self(std::array::from_fn(|word| {
            (0..8).fold(0, |all, bit| all | u64::from_le_bytes(words[8 * word + bit]) << bit)
        }))
    }

    /// The probes in it, ascending.
    pub(super) fn places(self) -> Vec<usize> {
        (0..PROBES).filter(|place| self.0[place / 64] >> (place % 8 * 8 + place % 64 / 8) & 1 == 1).collect()
    }

    pub(super) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub(super) fn without(self, other: Self) -> Self {
        self & Self([!other.0[0], !other.0[1], !other.0[2], !other.0[3]])
    }

    #[inline]
    pub(super) fn within(self, other: Self) -> bool {
        self.0[0] & !other.0[0] == 0 && self.without(other).is_empty()
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, Self(other): Self) -> Self {
        Self([self.0[0] & other[0], self.0[1] & other[1], self.0[2] & other[2], self.0[3] & other[3]])
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, Self(other): Self) -> Self {
        Self([self.0[0] | other[0], self.0[1] | other[1], self.0[2] | other[2], self.0[3] | other[3]])
    }
}
