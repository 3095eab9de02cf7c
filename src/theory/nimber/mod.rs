//! Nimbers: the values of impartial games.

use std::fmt::{self, Display};
use std::ops::{Add, AddAssign};

/// A Grundy value below 2^64. Adding nimbers is XOR.
///
/// ```
/// use grundy::Nimber;
///
/// assert_eq!(Nimber::new(3) + Nimber::new(5), Nimber::new(6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The value of a Nim pile of this size.
    pub const fn new(size: u64) -> Self {
        Self(size)
    }

    /// The size of the Nim pile with this value.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl Add for Nimber {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "nim addition is XOR")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl AddAssign for Nimber {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Display for Nimber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
