//! Large numbers as statements write them.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::wording::quoted;
use crate::theory::{Error, Number, Result};

/// A power of more binary digits has more than the 10,000 decimal ones that a number may have.
const MOST_BITS: u64 = 33_220;

/// Reads a number up to 2^64 - 1 as statements write it: `100000`, `100_000`, `1e5`, `10^5`, `2*10^5` or `10^9+7`.
///
/// ```
/// assert_eq!(grundy::api::parse_size("2*10^5")?, 200_000);
/// assert_eq!(grundy::api::parse_size("2^64-1")?, u64::MAX);
/// assert!(grundy::api::parse_size("2^64").is_err());
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn parse_size(text: &str) -> Result<u64> {
    let word = text.replace('_', "");
    word.parse::<Number>()?.to_u64().ok_or_else(|| Error::input("it is larger than 2^64 - 1"))
}

/// The value of `word`, if it has the form of a power: `B^E`, `B**E`, `F*B^E` or `FeE`, then perhaps `+N` or `-N`. The
/// factor may have a decimal point.
pub(super) fn power(word: &str) -> Option<Result<BigUint>> {
    let spelled = word.replace("**", "^").replace('×', "*");
    let (product, offset) = spelled.find(['+', '-']).map_or((&spelled[..], "+0"), |sign| spelled.split_at(sign));
    let (factor, base, exponent) = match product.split_once('^') {
        Some((left, exponent)) => left.split_once('*').map_or(("1", left, exponent), |(a, b)| (a, b, exponent)),
        None => product.split_once(['e', 'E']).map(|(factor, exponent)| (factor, "10", exponent))?,
    };
    let (whole, fraction) = factor.trim().split_once('.').unwrap_or((factor, ""));
    let scaled = natural(&format!("{}{fraction}", whole.trim()))?;
    let (base, exponent, amount) = (natural(base)?, natural(exponent)?, natural(&offset[1..])?);

    let refusal = |defect: &str| Error::input(format!("{} {defect}", quoted(word)));
    let too_long = || refusal("has more than 10,000 digits");
    let value = || {
        let fits = |exponent: &u32| base.bits().saturating_sub(1) * u64::from(*exponent) <= MOST_BITS;
        let product = scaled * base.pow(exponent.to_u32().filter(fits).ok_or_else(too_long)?);
        let unit = BigUint::from(10_u8).pow(fraction.len() as u32);
        if &product % &unit != BigUint::ZERO {
            return Err(refusal("is not a whole number"));
        }
        let product = product / unit;
        let value = if offset.starts_with('-') { product.checked_sub(&amount) } else { Some(product + amount) };
        let value = value.ok_or_else(|| refusal("is negative"))?;
        if value.bits() >= MOST_BITS && value.to_string().len() > 10_000 { Err(too_long()) } else { Ok(value) }
    };
    Some(value())
}

fn natural(digits: &str) -> Option<BigUint> {
    let digits = digits.trim();
    (digits.len() <= 10_000 && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_statement_is_read() {
        for text in
            ["250000", "250_000", "25e4", "2.5E5", "25*10^4", "2.5×10^5", "500**2", "2^18-12144", "10^5 + 150000"]
        {
            assert_eq!(parse_size(text).unwrap(), 250_000, "{text}");
        }
    }

    #[test]
    fn a_power_that_is_no_size_says_why_at_once() {
        let error = |text| parse_size(text).unwrap_err().to_string();
        assert_eq!(error("1.25e1"), "`1.25e1` is not a whole number");
        assert_eq!(error("2^2-5"), "`2^2-5` is negative");
        assert_eq!(error("9^999999999"), "`9^999999999` has more than 10,000 digits");
        assert_eq!(error("10^20"), "it is larger than 2^64 - 1");
        assert_eq!(error("seven"), "`seven` is not a number");
        assert!(power("10^9999").unwrap().is_ok() && power("10^10000").unwrap().is_err());
    }
}
