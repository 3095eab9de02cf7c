//! Infinite subtraction sets that have no period of their own.

use std::iter::successors;

use num_bigint::BigUint;

use crate::theory::{Number, primes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Squares,
    Primes,
    Fibonacci,
    PowersOfTwo,
}

impl Series {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Squares => "sub:squares",
            Self::Primes => "sub:primes",
            Self::Fibonacci => "sub:fibonacci",
            Self::PowersOfTwo => "sub:pow2",
        }
    }

    /// The members, in ascending order.
    pub(super) fn members(self) -> Box<dyn Iterator<Item = Number> + Send> {
        let one = BigUint::from(1_u8);
        match self {
            Self::Squares => Box::new((1_u128..).map(|root| Number::from_natural((root * root).into()))),
            Self::Primes => Box::new(primes::ascending().map(Number::from)),
            Self::Fibonacci => {
                let pairs = successors(Some((one.clone(), one)), |(a, b)| Some((b.clone(), a + b)));
                Box::new(pairs.map(|(_, b)| Number::from_natural(b)))
            }
            Self::PowersOfTwo => Box::new(successors(Some(one), |power| Some(power << 1)).map(Number::from_natural)),
        }
    }
}
