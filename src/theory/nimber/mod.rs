//! Nimbers: the values of impartial games.

mod product;
#[cfg(test)]
mod tests;
pub(crate) mod wide;

use std::fmt::{self, Display};
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A Grundy value below 2^64. These form a field in which adding is XOR and multiplying is Conway's nim product.
///
/// ```
/// use grundy::Nimber;
///
/// assert_eq!(Nimber::new(3) + Nimber::new(5), Nimber::new(6));
/// assert_eq!(Nimber::new(2) * Nimber::new(2), Nimber::new(3));
/// assert_eq!(Nimber::ONE / Nimber::new(2), Nimber::new(3));
/// ```
///
/// # Panics
///
/// `/` panics on a divisor of zero, as it does for integers. [`checked_div`](Self::checked_div) does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The identity of multiplication.
    pub const ONE: Self = Self(1);

    /// The value of a Nim pile of this size.
    pub const fn new(size: u64) -> Self {
        Self(size)
    }

    /// The size of the Nim pile with this value.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The nimber whose product with this one is 1. Zero has none.
    ///
    /// ```
    /// use grundy::Nimber;
    ///
    /// assert_eq!(Nimber::new(4).inverse(), Some(Nimber::new(15)));
    /// assert_eq!(Nimber::ZERO.inverse(), None);
    /// ```
    pub fn inverse(self) -> Option<Self> {
        (self != Self::ZERO).then(|| Self(product::inverse(self.0)))
    }

    /// The quotient, unless the divisor is zero.
    ///
    /// ```
    /// use grundy::Nimber;
    ///
    /// assert_eq!(Nimber::new(14994).checked_div(Nimber::new(5926)), Some(Nimber::new(3141)));
    /// ```
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        divisor.inverse().map(|inverse| self * inverse)
    }

    /// The product of `exponent` copies. Zero copies give 1, even of zero.
    ///
    /// ```
    /// assert_eq!(grundy::Nimber::new(2).pow(3), grundy::Nimber::ONE);
    /// ```
    #[must_use]
    pub fn pow(self, exponent: u64) -> Self {
        let places = (0..u64::BITS - exponent.leading_zeros()).rev();
        places.fold(
            Self::ONE,
            |power, place| if exponent >> place & 1 == 1 { power * power * self } else { power * power },
        )
    }

    /// The square root. Every nimber has exactly one.
    ///
    /// ```
    /// assert_eq!(grundy::Nimber::new(6).sqrt(), grundy::Nimber::new(4));
    /// ```
    #[must_use]
    pub fn sqrt(self) -> Self {
        Self(product::square_root(self.0))
    }
}

impl Add for Nimber {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "nim addition is XOR")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for Nimber {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Neg for Nimber {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl Mul for Nimber {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(product::multiply(self.0, other.0))
    }
}

impl Div for Nimber {
    type Output = Self;

    #[track_caller]
    fn div(self, other: Self) -> Self {
        self.checked_div(other).expect("attempt to divide a nimber by zero")
    }
}

/// The assigning form of an operator, and its forms on references.
macro_rules! other_forms {
    ($($operator:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl $assigning for Nimber {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }

        impl $assigning<&Nimber> for Nimber {
            fn $assign(&mut self, other: &Self) {
                self.$assign(*other);
            }
        }

        impl $operator<&Nimber> for Nimber {
            type Output = Nimber;

            fn $method(self, other: &Nimber) -> Nimber {
                self.$method(*other)
            }
        }

        impl $operator<Nimber> for &Nimber {
            type Output = Nimber;

            fn $method(self, other: Nimber) -> Nimber {
                (*self).$method(other)
            }
        }

        impl $operator<&Nimber> for &Nimber {
            type Output = Nimber;

            fn $method(self, other: &Nimber) -> Nimber {
                (*self).$method(*other)
            }
        }
    )*};
}

other_forms!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
other_forms!(Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Nimber> for Nimber {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl<'a> Product<&'a Nimber> for Nimber {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.copied().product()
    }
}

impl From<u64> for Nimber {
    fn from(size: u64) -> Self {
        Self(size)
    }
}

impl From<Nimber> for u64 {
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

impl Display for Nimber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
