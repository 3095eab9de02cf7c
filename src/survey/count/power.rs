//! The signed number of ways to choose K components, and its average over a spectrum.
//!
//! With a components of sign +1 and b of sign -1, tuples come to (a - b)^K, and multisets to the coefficient of x^K in
//! (1 - x)^-a (1 + x)^-b.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Pow;

use super::modular::Multisets;
use super::transform::Character;
use crate::theory::{Budget, Error, Result, Setting};

const MOST_DIGITS: f64 = 100_000.0;
/// Smaller selections are not worth a thread.
const SMALLEST_SHARED: u64 = 1000;

/// How components are chosen, and how the count is wanted.
pub(super) struct Selection {
    pub(super) size: u64,
    pub(super) ordered: bool,
    pub(super) modulus: Option<u64>,
}

impl Selection {
    /// Refuses an exact count among `total` components that would be too long to be of use.
    pub(super) fn fit(&self, total: u64) -> Result<()> {
        let too_long = match self.modulus {
            Some(_) => false,
            None if self.ordered => self.size as f64 * (total as f64).log10() > MOST_DIGITS,
            None => (1..=self.size.min(total.saturating_sub(1)))
                .scan(0.0, |digits, factor| {
                    *digits += ((total + self.size - factor) as f64 / factor as f64).log10();
                    Some(*digits)
                })
                .any(|digits| digits > MOST_DIGITS),
        };
        if too_long {
            return Err(Error::input("the exact count has more than 100,000 digits")
                .with_hint("ask for its remainder by a number such as 10^9+7")
                .with_setting(Setting::Modulus));
        }
        Ok(())
    }

    /// The weighted sum of the signed counts, over 2^`bits`. With a modulus it is right up to a multiple of that.
    pub(super) fn average(&self, terms: &[(Character, i128)], bits: u32, budget: &Budget) -> Result<BigInt> {
        let terms = self.folded(terms);
        let Some(modulus) = self.modulus else {
            let sum = self.sum(&terms, budget, |character| match self.ordered {
                true => Ok(Pow::pow(BigInt::from(character.even - character.odd), self.size)),
                false => exact_multisets(character, self.size, budget),
            })?;
            return Ok(sum >> bits);
        };
        // An even modulus has no half, so the sum keeps as many more bits as the division drops.
        let spare_bits = if modulus.is_multiple_of(2) { bits } else { 0 };
        let sum = if self.ordered {
            let (exponent, wide) = (BigInt::from(self.size), BigInt::from(modulus) << spare_bits);
            self.sum(&terms, budget, |character| {
                Ok(BigInt::from(character.even - character.odd).modpow(&exponent, &wide))
            })?
        } else {
            let multisets = Multisets::new(self.size, modulus, spare_bits, budget)?;
            self.sum(&terms, budget, |character| multisets.count(character, budget))?
        };
        let half = BigInt::from(modulus.div_ceil(2));
        Ok((sum >> spare_bits) * half.pow(bits - spare_bits))
    }

    /// Swapping the signs only negates the count of an odd selection, so each character is kept with even >= odd.
    fn folded(&self, terms: &[(Character, i128)]) -> Vec<(Character, i128)> {
        let mut folded = BTreeMap::<Character, i128>::new();
        for &(Character { even, odd }, weight) in terms {
            let negated = even < odd && self.size.is_odd();
            *folded.entry(Character { even: even.max(odd), odd: even.min(odd) }).or_default() +=
                if negated { -weight } else { weight };
        }
        folded.into_iter().filter(|&(_, weight)| weight != 0).collect()
    }

    fn sum(
        &self,
        terms: &[(Character, i128)],
        budget: &Budget,
        count: impl Fn(Character) -> Result<BigInt> + Sync,
    ) -> Result<BigInt> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let mut sum = BigInt::ZERO;
            while let Some(&(character, weight)) = terms.get(next.fetch_add(1, Ordering::Relaxed)) {
                budget.check()?;
                sum += count(character)? * weight;
                budget.report("terms", done.fetch_add(1, Ordering::Relaxed) as u64 + 1, Some(terms.len() as u64));
            }
            Ok(sum)
        };
        let threads = if self.size < SMALLEST_SHARED { 1 } else { budget.threads().min(terms.len()) };
        let sum: Result<BigInt> = crate::theory::threads::on_each(threads, work).into_iter().sum();
        sum.map_err(|error| error.after(format_args!("{} of {} terms were summed", done.into_inner(), terms.len())))
    }
}

/// The generating function satisfies (1 - x^2) F' = (a - b + (a + b) x) F, which is a recurrence for its coefficients.
pub(super) fn exact_multisets(character: Character, size: u64, budget: &Budget) -> Result<BigInt> {
    let (excess, total) = (character.even - character.odd, character.even + character.odd);
    let (mut previous, mut current, mut meter) = (BigInt::ZERO, BigInt::from(1), budget.meter());
    for chosen in 0..size {
        meter.spend(16 + current.bits() / 64)?;
        previous *= (total + chosen).saturating_sub(1);
        previous += &current * excess;
        previous /= chosen + 1;
        std::mem::swap(&mut previous, &mut current);
    }
    Ok(current)
}
