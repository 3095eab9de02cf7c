//! The least and the greatest value that an integer may have, by which most checks for overflow are left out.

use crate::rules::typed::Binary;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Bounds {
    pub(super) const ANY: Self = Self { low: i64::MIN, high: i64::MAX };
    /// What narrow code keeps its variables within. The product of two such numbers leaves room for a sum.
    pub(super) const NARROW: Self = Self { low: -(i32::MAX as i64), high: i32::MAX as i64 };
    /// No container fills the memory.
    pub(super) const LENGTH: Self = Self { low: 0, high: i32::MAX as i64 };

    pub(super) fn exactly(number: i64) -> Self {
        Self { low: number, high: number }
    }

    pub(super) fn known(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The bounds of `self operator other`, if it is sure to fit. It may still fail for a divisor of 0.
    pub(super) fn apply(self, operator: Binary, other: Self) -> Option<Self> {
        let corners = |apply: fn(i64, i64) -> Option<i64>| {
            let corners = [self.low, self.high].map(|left| [other.low, other.high].map(|right| apply(left, right)));
            let mut corners = corners.into_iter().flatten();
            let first = Self::exactly(corners.next()??);
            corners.try_fold(first, |all, corner| Some(all.join(Self::exactly(corner?))))
        };
        let size = |bounds: Self| Some(bounds.low.checked_abs()?.max(bounds.high.checked_abs()?));
        let up_to = |high: i64| Some(Self { low: 0, high });
        match operator {
            Binary::Add => corners(i64::checked_add),
            Binary::Subtract => corners(i64::checked_sub),
            Binary::Multiply => corners(i64::checked_mul),
            Binary::Min => corners(|left, right| Some(left.min(right))),
            Binary::Max => corners(|left, right| Some(left.max(right))),
            Binary::Divide if other.low > 0 => corners(i64::checked_div_euclid),
            Binary::Divide => size(self).map(|size| Self { low: -size, high: size }),
            Binary::Remainder => Some(Self { low: other.low.min(0), high: other.high.max(0) }),
            Binary::ShiftLeft if other.low >= 0 && other.high < 63 => corners(|left, by| left.checked_mul(1 << by)),
            Binary::ShiftRight => Some(self.join(Self::exactly(0))),
            Binary::And if self.low >= 0 => up_to(self.high),
            Binary::And if other.low >= 0 => up_to(other.high),
            Binary::And | Binary::Or | Binary::Xor => {
                let power = (size(self.join(other))? as u64 + 1).next_power_of_two();
                let high = (power - 1) as i64;
                Some(Self { low: if self.low.min(other.low) < 0 { !high } else { 0 }, high })
            }
            Binary::Gcd => up_to(size(self.join(other))?),
            Binary::Power | Binary::ShiftLeft | Binary::Lcm | Binary::Choose => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::integer::Binary as Exact;

    /// Some bounds, and a number within them.
    fn bounded() -> impl Strategy<Value = (Bounds, i64)> {
        let number = || prop_oneof![-9_i64..70, any::<i64>(), any::<i32>().prop_map(i64::from), Just(i64::MIN)];
        [number(), number(), number()].prop_map(|mut numbers| {
            numbers.sort_unstable();
            (Bounds { low: numbers[0], high: numbers[2] }, numbers[1])
        })
    }

    proptest! {
        #![proptest_config(crate::testing::config(5000))]

        #[test]
        fn results_lie_within_their_bounds((lefts, left) in bounded(), (rights, right) in bounded()) {
            macro_rules! pairs {
                ($($name:ident)*) => { [$((Binary::$name, Exact::$name)),*] };
            }
            for (operator, exact) in pairs!(Add Subtract Multiply Divide Remainder And Or Xor ShiftLeft ShiftRight Min Max Gcd) {
                let Some(bounds) = lefts.apply(operator, rights) else { continue };
                match exact.apply(left, right) {
                    Some(result) => prop_assert!((bounds.low..=bounds.high).contains(&result), "{:?}", operator),
                    None => prop_assert_ne!(exact.complaint(left, right), crate::rules::integer::OVERFLOW),
                }
            }
        }
    }
}
