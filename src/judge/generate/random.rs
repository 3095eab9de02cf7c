//! Random numbers that are the same on every platform, and the edge cases that programs get wrong.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(in crate::judge) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(in crate::judge) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From `low` to `high`, both included.
    #[inline]
    pub(in crate::judge) fn between(&mut self, low: u64, high: u64) -> u64 {
        low + ((u128::from(self.0.next_u64()) * (u128::from(high - low) + 1)) >> 64) as u64
    }

    pub(in crate::judge) fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From `low` to `high`, both included, of either sign.
    pub(in crate::judge) fn within(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.between(0, high.abs_diff(low)))
    }

    pub(in crate::judge) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.index(last + 1)));
    }

    #[inline]
    pub(in crate::judge) fn index(&mut self, length: usize) -> usize {
        self.between(0, length as u64 - 1) as usize
    }

    pub(in crate::judge) fn one_in(&mut self, chances: u64) -> bool {
        self.between(1, chances) == 1
    }

    /// From `low` to `high`, with every length in binary about as likely.
    pub(in crate::judge) fn spread(&mut self, low: u64, high: u64) -> u64 {
        let shift = self.between(0, (high - low).checked_ilog2().unwrap_or(0).into());
        self.between(low, low + ((high - low) >> shift))
    }
}

/// How the numbers of one position are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    Uniform,
    Spread,
    Smallest,
    Equal(u64),
    Extremes,
    PowersOfTwo,
    /// Multiples of 2^32, which a 32-bit program takes for zeros.
    HighBits,
}

impl Pattern {
    pub(super) fn pick(random: &mut Random, min: u64, max: u64) -> Self {
        match random.between(0, 19) {
            0 => Self::Equal(1.clamp(min, max)),
            1 => Self::Equal(max),
            2 => Self::Equal(random.between(min, max)),
            3 | 4 => Self::Smallest,
            5 => Self::Extremes,
            6 | 7 => Self::PowersOfTwo,
            8 | 9 if max >> 32 > 0 => Self::HighBits,
            10 | 11 => Self::Spread,
            _ => Self::Uniform,
        }
    }

    #[inline]
    pub(super) fn draw(self, random: &mut Random, min: u64, max: u64) -> u64 {
        let number = match self {
            Self::Uniform => return random.between(min, max),
            Self::Spread => random.spread(min, max),
            Self::Smallest => min.saturating_add(random.between(0, 3)),
            Self::Equal(number) => number,
            Self::Extremes => [min, max, max, max.saturating_sub(1)][random.index(4)],
            Self::PowersOfTwo => 1 << random.between(min.max(1).ilog2().into(), max.max(1).ilog2().into()),
            Self::HighBits => random.spread(1, max >> 32) << 32,
        };
        number.clamp(min, max)
    }
}
