//! Signed counts of multisets modulo any number.
//!
//! The counts divide by 1 to K. The part of the modulus with no prime up to K allows that. For each other prime, its
//! powers are tracked apart from the rest of every factor. The Chinese remainder theorem joins the results.

use num_bigint::BigInt;

use super::ring::{Montgomery, Ring, Wrapping, word_inverse};
use super::transform::Character;
use crate::theory::{Budget, Meter, Result};

enum Part {
    PowerOfTwo {
        exponent: u32,
    },
    PrimePower {
        prime: u64,
        exponent: u32,
    },
    /// No prime up to K divides it, so K! has this inverse.
    Rough {
        modulus: u64,
        inverse_factorial: BigInt,
    },
}

impl Part {
    fn modulus(&self) -> BigInt {
        match *self {
            Self::PowerOfTwo { exponent } => BigInt::from(1) << exponent,
            Self::PrimePower { prime, exponent } => prime.pow(exponent).into(),
            Self::Rough { modulus, .. } => modulus.into(),
        }
    }
}

/// Counts multisets of one size modulo one number.
pub(super) struct Multisets {
    size: u64,
    /// Each with a number that is 1 modulo it and 0 modulo the others.
    parts: Vec<(Part, BigInt)>,
}

fn inverse(unit: impl Into<BigInt>, modulus: &BigInt) -> BigInt {
    unit.into().modinv(modulus).expect("it has no prime of the modulus")
}

impl Multisets {
    /// For `size` components, modulo `modulus` * 2^`spare_bits`.
    pub(super) fn new(size: u64, modulus: u64, spare_bits: u32, budget: &Budget) -> Result<Self> {
        let (mut parts, mut meter) = (Vec::new(), budget.meter());
        if modulus.is_multiple_of(2) {
            parts.push(Part::PowerOfTwo { exponent: modulus.trailing_zeros() + spare_bits });
        }
        let (mut rest, mut divisor) = (modulus >> modulus.trailing_zeros(), 3);
        while divisor <= size.min(rest) {
            meter.spend(4)?;
            let mut exponent = 0;
            while rest.is_multiple_of(divisor) {
                (rest, exponent) = (rest / divisor, exponent + 1);
            }
            if exponent > 0 {
                parts.push(Part::PrimePower { prime: divisor, exponent });
            }
            divisor = if divisor * divisor > rest { rest.max(divisor + 2) } else { divisor + 2 };
        }
        if rest > 1 {
            let ring = Montgomery::new(rest);
            let (one, mut factor) = (ring.represent(1), 0);
            let mut factorial = one;
            for _ in 0..size {
                meter.spend(2)?;
                factor = ring.add(factor, one);
                factorial = ring.multiply(factorial, factor);
            }
            parts.push(Part::Rough {
                modulus: rest,
                inverse_factorial: inverse(ring.remainder(factorial), &rest.into()),
            });
        }
        let whole = BigInt::from(modulus) << spare_bits;
        let with_basis = |part: Part| {
            let others = &whole / part.modulus();
            let basis = inverse(others.clone(), &part.modulus()) * others;
            (part, basis)
        };
        Ok(Self { size, parts: parts.into_iter().map(with_basis).collect() })
    }

    /// The signed count for a character with even >= odd, up to a multiple of the modulus.
    pub(super) fn count(&self, character: Character, budget: &Budget) -> Result<BigInt> {
        let (mut joined, meter) = (BigInt::ZERO, &mut budget.meter());
        for (part, basis) in &self.parts {
            let modulus = part.modulus();
            let divide = |(above, below): (u128, u128)| inverse(below, &modulus) * above;
            let remainder = match *part {
                Part::PowerOfTwo { exponent } => {
                    let split = |factor: u64| (factor >> factor.trailing_zeros(), factor.trailing_zeros());
                    divide(by_binomials(&Wrapping, (2, exponent), split, character, self.size, meter)?)
                }
                Part::PrimePower { prime, exponent } => {
                    let (ring, split) = (Montgomery::new(prime.pow(exponent)), splitter(prime));
                    divide(by_binomials(&ring, (prime, exponent), split, character, self.size, meter)?)
                }
                Part::Rough { modulus, ref inverse_factorial } => {
                    inverse_factorial * by_recurrence(&Montgomery::new(modulus), character, self.size, meter)?
                }
            };
            joined += remainder * basis;
        }
        Ok(joined)
    }
}

/// Splits a positive number into its part without an odd `prime`, and the exponent of that prime.
fn splitter(prime: u64) -> impl Fn(u64) -> (u64, u32) {
    // Multiplying by the inverse divides the multiples exactly, and sends every other number above the quotients.
    let (inverse, largest_quotient) = (word_inverse(prime), u64::MAX / prime);
    move |mut unit| {
        let mut exponent = 0;
        while unit.wrapping_mul(inverse) <= largest_quotient {
            (unit, exponent) = (unit.wrapping_mul(inverse), exponent + 1);
        }
        (unit, exponent)
    }
}

/// K! times the count, which obeys d(k + 1) = (a - b) d(k) + k (a + b + k - 1) d(k - 1).
fn by_recurrence(ring: &impl Ring, character: Character, size: u64, meter: &mut Meter<'_>) -> Result<u128> {
    let (excess, two) = (ring.represent(character.even - character.odd), ring.represent(2));
    let (mut weight, mut rise) = (0, ring.represent(character.even + character.odd));
    let (mut previous, mut current) = (0, ring.represent(1));
    for _ in 0..size {
        meter.spend(2)?;
        (previous, current) = (current, ring.add(ring.multiply(current, excess), ring.multiply(previous, weight)));
        (weight, rise) = (ring.add(weight, rise), ring.add(rise, two));
    }
    Ok(ring.remainder(current))
}

/// The count as a fraction whose denominator is free of the prime.
///
/// The generating function is (1 - x^2)^-b (1 - x)^-(a - b): a multiset of j pairs from b kinds, and one of K - 2j
/// singles from a - b kinds. Each term of that sum is the one before it times a small fraction.
fn by_binomials(
    ring: &impl Ring,
    (prime, exponent): (u64, u32),
    split: impl Fn(u64) -> (u64, u32),
    character: Character,
    size: u64,
    meter: &mut Meter<'_>,
) -> Result<(u128, u128)> {
    let (pair_kinds, single_kinds, one) = (character.odd, character.even - character.odd, ring.represent(1));
    let (mut pairs, mut singles) = if pair_kinds == 0 { (0, size) } else { (size / 2, size % 2) };
    if singles > 0 && single_kinds == 0 {
        return Ok((0, 1));
    }
    let powers = std::iter::successors(Some(one), |&power| Some(ring.multiply(power, ring.represent(prime))));
    let powers: Vec<u128> = powers.take(exponent as usize).collect();

    // The term is above * prime^valuation / below, and the sum so far is sum / below.
    let (mut above, mut below, mut sum, mut valuation) = (one, one, 0, 0_i64);
    for (kinds, chosen) in [(pair_kinds, pairs), (single_kinds, singles)] {
        for before in 0..chosen {
            meter.spend(2)?;
            let ((up, gained), (down, lost)) = (split(kinds + before), split(before + 1));
            (above, below) = (ring.multiply(above, up.into()), ring.multiply(below, down.into()));
            valuation += i64::from(gained) - i64::from(lost);
        }
    }
    loop {
        if let Some(&power) = powers.get(valuation as usize) {
            sum = ring.add(sum, ring.multiply(above, power));
        }
        if pairs == 0 || single_kinds == 0 {
            return Ok((ring.remainder(sum), ring.remainder(below)));
        }
        meter.spend(8)?;
        let next = single_kinds + singles;
        for (up, down) in [(pairs, pair_kinds + pairs - 1), (next, singles + 1), (next + 1, singles + 2)] {
            let ((up, gained), (down, lost)) = (split(up), split(down));
            above = ring.multiply(above, up.into());
            (below, sum) = (ring.multiply(below, down.into()), ring.multiply(sum, down.into()));
            valuation += i64::from(gained) - i64::from(lost);
        }
        (pairs, singles) = (pairs - 1, singles + 2);
    }
}
