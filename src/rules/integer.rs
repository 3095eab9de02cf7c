//! Python's arithmetic on 64-bit integers. `None` stands for every failure; `complaint` says which.

use num_integer::Integer;

use crate::theory::primes::is_prime;

pub(super) const OVERFLOW: &str = "the result does not fit 64 bits";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Lcm,
    Choose,
    // The comparisons are last.
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Unary {
    /// The operand itself, which must be an integer.
    Integer,
    Negate,
    Invert,
    Not,
    Truth,
    IsNone,
    Abs,
    BitLength,
    BitCount,
    SquareRoot,
    IsPrime,
    Factorial,
}

impl Binary {
    #[inline(always)]
    pub(super) fn is_comparison(self) -> bool {
        self as u8 >= Self::Equal as u8
    }

    /// Whether a comparison holds, found with no jump on the operator.
    #[inline(always)]
    pub(super) fn holds(self, left: i64, right: i64) -> bool {
        // For each comparison in turn, a bit for less, one for equal and one for greater.
        const TRUTHS: u32 = 0b110_100_011_001_101_010;
        let order = u32::from(left >= right) + u32::from(left > right);
        TRUTHS >> (3 * (self as u32 - Self::Equal as u32) + order) & 1 == 1
    }

    /// Whether it gives a boolean for two booleans.
    pub(super) fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    #[inline(always)]
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => Some(left.checked_div(right)? - i64::from(rounded_up(left % right, right))),
            Self::Remainder => {
                let remainder = (right != 0).then(|| left.wrapping_rem(right))?;
                Some(if rounded_up(remainder, right) { remainder + right } else { remainder })
            }
            Self::Power => power(left, right),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft => match right {
                0..64 => Some(left << right).filter(|shifted| shifted >> right == left),
                _ => (left == 0 && right > 0).then_some(0),
            },
            Self::ShiftRight => (right >= 0).then(|| left >> right.min(63)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => gcd(left.unsigned_abs(), right.unsigned_abs()).try_into().ok(),
            Self::Lcm => {
                let (left, right) = (left.unsigned_abs(), right.unsigned_abs());
                (left / gcd(left, right).max(1)).checked_mul(right)?.try_into().ok()
            }
            Self::Choose => choose(left, right),
            Self::Equal => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::Greater => Some((left > right).into()),
            Self::GreaterOrEqual => Some((left >= right).into()),
        }
    }

    /// Why `apply` failed.
    pub(super) fn complaint(self, left: i64, right: i64) -> &'static str {
        match self {
            Self::Divide | Self::Remainder if right == 0 => "division by zero",
            Self::Power if right < 0 => "a negative power is not an integer",
            Self::ShiftLeft | Self::ShiftRight if right < 0 => "the shift is negative",
            Self::Choose if left < 0 || right < 0 => "comb() was given a negative number",
            _ => OVERFLOW,
        }
    }
}

impl Unary {
    #[inline(always)]
    pub(super) fn is_test(self) -> bool {
        matches!(self, Self::Not | Self::Truth | Self::IsNone | Self::IsPrime)
    }

    #[inline]
    pub(super) fn apply(self, operand: i64) -> Option<i64> {
        match self {
            Self::Integer => Some(operand),
            Self::Negate => operand.checked_neg(),
            Self::Invert => Some(!operand),
            Self::Not => Some((operand == 0).into()),
            Self::Truth => Some((operand != 0).into()),
            Self::IsNone => Some(0),
            Self::Abs => operand.checked_abs(),
            Self::BitLength => Some((64 - operand.unsigned_abs().leading_zeros()).into()),
            Self::BitCount => Some(operand.unsigned_abs().count_ones().into()),
            Self::SquareRoot => operand.checked_isqrt(),
            Self::IsPrime => Some(u64::try_from(operand).is_ok_and(is_prime).into()),
            Self::Factorial => (1..=operand).try_fold(1, i64::checked_mul).filter(|_| operand >= 0),
        }
    }

    pub(super) fn complaint(self, operand: i64) -> &'static str {
        match self {
            Self::SquareRoot | Self::Factorial if operand < 0 => "the argument is negative",
            _ => OVERFLOW,
        }
    }
}

/// Whether division towards zero, which left this remainder, gave one more than Python's.
#[inline]
fn rounded_up(remainder: i64, divisor: i64) -> bool {
    remainder != 0 && (remainder ^ divisor) < 0
}

/// Stein's algorithm, arranged so that its loop has no branch to mispredict.
fn gcd(left: u64, right: u64) -> u64 {
    if left == 0 || right == 0 {
        return left | right;
    }
    let twos = (left | right).trailing_zeros();
    let (mut left, mut right) = (left >> left.trailing_zeros(), right >> right.trailing_zeros());
    while left != right {
        let zeros = left.wrapping_sub(right).trailing_zeros();
        (left, right) = (left.abs_diff(right) >> zeros, left.min(right));
    }
    left << twos
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    match exponent {
        ..0 => None,
        0..64 => base.checked_pow(exponent as u32),
        // Only 0, 1 and -1 have such powers, and those depend on the parity alone.
        _ => base.checked_pow(64 + (exponent & 1) as u32),
    }
}

fn choose(total: i64, chosen: i64) -> Option<i64> {
    if total < 0 || chosen < 0 {
        return None;
    }
    (0..chosen.min(total - chosen)).try_fold(i64::from(chosen <= total), |ways, taken| {
        (i128::from(ways) * i128::from(total - taken) / i128::from(taken + 1)).try_into().ok()
    })
}

/// `pow(base, exponent, modulus)`, which fails for the modulus 0 and for an inverse that does not exist.
pub(super) fn modular_power(base: i64, exponent: i64, modulus: i64) -> Option<i64> {
    let size = i128::from(modulus).abs();
    let mut base = i128::from(base).checked_rem_euclid(size)?;
    if exponent < 0 {
        let bezout = base.extended_gcd(&size);
        base = (bezout.gcd == 1).then(|| bezout.x.rem_euclid(size))?;
    }
    let (mut result, mut bits) = (1 % size, exponent.unsigned_abs());
    while bits > 0 {
        if bits & 1 == 1 {
            result = result * base % size;
        }
        (base, bits) = (base * base % size, bits >> 1);
    }
    Some(if modulus < 0 && result != 0 { result - size } else { result } as i64)
}

/// About the most steps that it takes to factor a number.
pub(super) fn factoring_steps(number: i64) -> usize {
    8 << (number.max(1).ilog2() / 4)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::prelude::*;

    use super::*;

    fn edgy() -> impl Strategy<Value = i64> {
        prop_oneof![
            -70_i64..70,
            any::<i64>(),
            (0..64_u32, -1..=1_i64).prop_map(|(bit, near): (u32, i64)| (1_i64 << bit).wrapping_add(near))
        ]
    }

    proptest! {
        #![proptest_config(crate::testing::config(3000))]

        #[test]
        fn operators_agree_with_unbounded_integers(a in edgy(), b in edgy()) {
            let (x, y) = (BigInt::from(a), BigInt::from(b));
            use Binary::*;
            for operator in [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual] {
                prop_assert_eq!(Some(operator.holds(a, b).into()), operator.apply(a, b));
            }
            let small = u32::try_from(b).ok().filter(|&b| b < 200);
            for (operator, exact) in [
                (Binary::Divide, (b != 0).then(|| x.div_floor(&y))),
                (Binary::Remainder, (b != 0).then(|| x.mod_floor(&y))),
                (Binary::Gcd, Some(x.gcd(&y))),
                (Binary::Lcm, Some(x.lcm(&y))),
                (Binary::Power, small.map(|b| x.pow(b))),
                (Binary::ShiftLeft, small.map(|b| &x << b)),
                (Binary::ShiftRight, small.map(|b| &x >> b)),
                (Binary::Choose, small.filter(|_| a >= 0).map(|_| num_integer::binomial(x.clone(), y.clone()))),
            ] {
                if let Some(exact) = exact {
                    prop_assert_eq!(operator.apply(a, b), i64::try_from(exact).ok(), "{:?}", operator);
                }
            }
        }
    }
}
