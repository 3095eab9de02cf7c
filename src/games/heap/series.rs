//! Infinite subtraction sets that have no period of their own.

use std::iter::successors;

use num_bigint::BigUint;

use crate::theory::Number;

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
            Self::Primes => Box::new(primes().map(Number::from)),
            Self::Fibonacci => {
                let pairs = successors(Some((one.clone(), one)), |(a, b)| Some((b.clone(), a + b)));
                Box::new(pairs.map(|(_, b)| Number::from_natural(b)))
            }
            Self::PowersOfTwo => Box::new(successors(Some(one), |power| Some(power << 1)).map(Number::from_natural)),
        }
    }
}

/// The sieve of Eratosthenes, one stretch after another.
fn primes() -> impl Iterator<Item = u64> {
    let stretch = |start: u64| start..start + start.min(1 << 15);
    successors(Some(stretch(2)), move |last| Some(stretch(last.end))).flat_map(|numbers| {
        let mut is_prime = vec![true; (numbers.end - numbers.start) as usize];
        for factor in (2..=numbers.end.isqrt()).filter(|&factor| factor == 2 || factor % 2 == 1) {
            let first = numbers.start.next_multiple_of(factor).max(factor * factor) - numbers.start;
            is_prime.iter_mut().skip(first as usize).step_by(factor as usize).for_each(|flag| *flag = false);
        }
        numbers.zip(is_prime).filter_map(|(number, is_prime)| is_prime.then_some(number))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_agrees_with_trial_division() {
        let by_division = (2..100_000_u64).filter(|number| (2..=number.isqrt()).all(|factor| number % factor != 0));
        assert!(by_division.eq(primes().take_while(|&prime| prime < 100_000)));
    }
}
