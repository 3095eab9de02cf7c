//! Whole numbers of any size.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::ops::{BitXor, BitXorAssign};

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;

use super::Nimber;

/// A pile size, a value or a count, of any size. Only the states of a rule file can be negative.
///
/// ```
/// use grundy::Number;
///
/// let huge: Number = "100000000000000000000".parse()?;
/// assert_eq!(huge.to_u64(), None);
/// assert_eq!((&huge ^ &Number::from(1_u64)).to_string(), "100000000000000000001");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Digits);

/// Whatever fits `Small` is stored there, so that derived equality is right and the usual case allocates nothing.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Digits {
    Small(u64),
    Large(Box<BigInt>),
}

impl Number {
    /// Zero.
    pub const ZERO: Self = Self(Digits::Small(0));

    /// The number, if it is from 0 to 2^64 - 1.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Digits::Small(small) => Some(small),
            Digits::Large(_) => None,
        }
    }

    /// The number, if it is from -2^63 to 2^63 - 1.
    pub fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            Digits::Small(small) => small.to_i64(),
            Digits::Large(large) => large.to_i64(),
        }
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub(crate) fn from_i64(integer: i64) -> Self {
        u64::try_from(integer).map_or_else(|_| Self::from_signed(integer.into()), Self::from)
    }

    pub(crate) fn from_signed(number: BigInt) -> Self {
        number.to_u64().map_or_else(|| Self(Digits::Large(Box::new(number))), Self::from)
    }

    pub(crate) fn from_natural(number: BigUint) -> Self {
        Self::from_signed(number.into())
    }

    pub(crate) fn signed(&self) -> BigInt {
        match &self.0 {
            Digits::Small(small) => BigInt::from(*small),
            Digits::Large(large) => (**large).clone(),
        }
    }

    /// The absolute value, for arithmetic.
    pub(crate) fn natural(&self) -> BigUint {
        self.signed().into_parts().1
    }

    pub(crate) fn is_negative(&self) -> bool {
        matches!(&self.0, Digits::Large(large) if large.sign() == Sign::Minus)
    }

    /// The length of the absolute value in binary.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Digits::Small(small) => u64::from(u64::BITS - small.leading_zeros()),
            Digits::Large(large) => large.bits(),
        }
    }

    /// The binary digit worth 2^`place`.
    pub(crate) fn bit(&self, place: u64) -> bool {
        match &self.0 {
            Digits::Small(small) => place < 64 && small >> place & 1 == 1,
            Digits::Large(large) => large.bit(place),
        }
    }

    /// The difference, unless it would be negative.
    pub(crate) fn checked_sub(&self, other: &Self) -> Option<Self> {
        match (&self.0, &other.0) {
            (Digits::Small(a), Digits::Small(b)) => a.checked_sub(*b).map(Self::from),
            _ => (self >= other).then(|| Self::from_signed(self.signed() - other.signed())),
        }
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for Number {
    #[inline]
    fn from(number: u64) -> Self {
        Self(Digits::Small(number))
    }
}

impl From<Nimber> for Number {
    fn from(nimber: Nimber) -> Self {
        nimber.get().into()
    }
}

impl PartialEq<u64> for Number {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Digits::Small(a), Digits::Small(b)) => a.cmp(b),
            (Digits::Large(a), Digits::Large(b)) => a.cmp(b),
            _ => self.signed().cmp(&other.signed()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl BitXor for &Number {
    type Output = Number;

    #[inline]
    fn bitxor(self, other: Self) -> Number {
        match (&self.0, &other.0) {
            (Digits::Small(a), Digits::Small(b)) => Number::from(a ^ b),
            _ => Number::from_signed(self.signed() ^ other.signed()),
        }
    }
}

impl BitXorAssign<&Number> for Number {
    #[inline]
    fn bitxor_assign(&mut self, other: &Number) {
        *self = &*self ^ other;
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Small(small) => Display::fmt(small, out),
            Digits::Large(large) => Display::fmt(large, out),
        }
    }
}

impl Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}
