//! The operations of formulas, and what each computes. `None` means that it is undefined or overflows.

use num_integer::Integer;

use crate::theory::Nimber;
use crate::theory::primes;

/// A function of one number. All but `Not` and `Absolute` need it to be at least 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Not,
    Absolute,
    SquareRoot,
    TrailingZeros,
    BitLength,
    BitCount,
    LowestBit,
    HighestBit,
    OddPart,
    /// The smallest term when it is written as a sum of Fibonacci numbers, no two of them consecutive.
    LowestFibonacci,
    DigitSum,
    LeastFactor,
    GreatestFactor,
    FactorCount,
    DistinctFactorCount,
    DivisorCount,
    PrimeCount,
}

impl Unary {
    pub(crate) fn apply(self, x: i128) -> Option<i128> {
        let factors = || u64::try_from(x).ok().map(primes::factors);
        let zeros = if x == 0 { 0 } else { x.trailing_zeros() };
        let length = i128::BITS - x.leading_zeros();
        Some(match self {
            Self::Not => (x == 0).into(),
            Self::Absolute => x.checked_abs()?,
            _ if x < 0 => return None,
            Self::SquareRoot => x.isqrt(),
            Self::TrailingZeros => zeros.into(),
            Self::BitLength => length.into(),
            Self::BitCount => x.count_ones().into(),
            Self::LowestBit => x & -x,
            Self::HighestBit => i128::from(x > 0) << length.saturating_sub(1),
            Self::OddPart => x >> zeros,
            Self::LowestFibonacci => {
                let (mut rest, mut term, mut next) = (i128::from(u64::try_from(x).ok()?), 1, 2);
                while next <= rest {
                    (term, next) = (next, term + next);
                }
                while rest != term && rest > 0 {
                    rest -= if term < rest { term } else { 0 };
                    (term, next) = (next - term, term);
                }
                rest
            }
            Self::DigitSum => std::iter::successors(Some(x), |x| (*x > 9).then_some(x / 10)).map(|x| x % 10).sum(),
            Self::LeastFactor => factors()?.first().map_or(x, |&factor| factor.into()),
            Self::GreatestFactor => factors()?.last().map_or(x, |&factor| factor.into()),
            Self::FactorCount => factors()?.len() as i128,
            Self::DistinctFactorCount => factors()?.chunk_by(|a, b| a == b).count() as i128,
            Self::DivisorCount => factors()?.chunk_by(|a, b| a == b).map(|run| run.len() as i128 + 1).product(),
            Self::PrimeCount => primes::count(u64::try_from(x).ok()?)?.into(),
        })
    }
}

/// A function of two numbers. Division rounds down and needs a positive divisor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    Gcd,
    NimProduct,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

impl Binary {
    pub(crate) fn is_condition(self) -> bool {
        self.opposite().is_some() || matches!(self, Self::And | Self::Or)
    }

    /// The comparison that holds exactly when this one does not.
    pub(crate) fn opposite(self) -> Option<Self> {
        let pairs = [(Self::Equal, Self::Unequal), (Self::Less, Self::AtLeast), (Self::Greater, Self::AtMost)];
        pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == self).map(|pair| pair.1)
    }

    pub(crate) fn apply(self, x: i128, y: i128) -> Option<i128> {
        // Division of 64 bits is several times faster than that of 128.
        let narrow = || Some((u64::try_from(x).ok()?, u64::try_from(y).ok()?));
        Some(match self {
            Self::Add => x.checked_add(y)?,
            Self::Subtract => x.checked_sub(y)?,
            Self::Multiply => x.checked_mul(y)?,
            Self::Divide | Self::Modulo if y <= 0 => return None,
            Self::Divide => narrow().map_or_else(|| x.div_euclid(y), |(x, y)| (x / y).into()),
            Self::Modulo => narrow().map_or_else(|| x.rem_euclid(y), |(x, y)| (x % y).into()),
            Self::Xor => x ^ y,
            Self::BitAnd => x & y,
            Self::BitOr => x | y,
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Gcd => x.unsigned_abs().gcd(&y.unsigned_abs()).try_into().ok()?,
            Self::NimProduct => narrow().map(|(x, y)| (Nimber::new(x) * Nimber::new(y)).get())?.into(),
            Self::Equal => (x == y).into(),
            Self::Unequal => (x != y).into(),
            Self::Less => (x < y).into(),
            Self::AtMost => (x <= y).into(),
            Self::Greater => (x > y).into(),
            Self::AtLeast => (x >= y).into(),
            Self::And => (x != 0 && y != 0).into(),
            Self::Or => (x != 0 || y != 0).into(),
        })
    }
}

/// Makes one list of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Sorted,
    Reversed,
    /// The first element, the third, and so on.
    Alternate,
    /// All but the first element.
    Rest,
    ButLast,
    /// Each element less the one before it; the first stays.
    Differences,
    /// Sorted, with each number once.
    Distinct,
    NonZero,
    /// The places, from 0, of the elements that are not 0.
    Places,
    /// How often each number occurs, from the smallest number up.
    Counts,
    /// Applies the second argument to each element.
    Map,
    /// The elements for which the second argument holds.
    Filter,
    /// Applies the third argument to the elements of two lists in the same place, as far as both go.
    Zip,
    /// Applies the third argument to each element and the number that is the second.
    Beside,
    /// Each element but the first, less the one before it.
    Gaps,
    /// The lengths of the runs of equal elements.
    Runs,
    /// The lengths of the stretches that have no 0.
    Stretches,
    /// One element of each run of equal ones.
    Merged,
    /// The fold of each prefix.
    Scan(Binary),
    /// 0, 1, 2 and so on, one for each element.
    Indices,
    /// As many of the first elements as the second argument says.
    Take,
    /// All but those.
    Drop,
    /// The elements whose place is a multiple of the second argument.
    Every,
    /// In the order of the keys in a second list. Ties keep their order.
    SortedBy,
    /// One list after the other.
    Joined,
    /// Applies the third argument to the digits in each column, the lowest first. The second is the base.
    DigitColumns,
    /// Applies the third argument to the elements that have the same key in a second list, by ascending keys.
    Grouped,
    /// For the two ends of each edge, and a root: the vertices in the order of a breadth-first search.
    Visited,
    /// For the same: the place in that order of the parent of each of them. That of the root is 0.
    Parents,
    /// For such parents: how far each vertex is from the root.
    Depths,
    /// For such parents: applies the second argument at each vertex to its results at the children. That must add
    /// at most 1 for each child, so that no result passes the number of vertices.
    Upward,
}

/// What the function that is the last argument of a step looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Item,
    Pair,
    Group,
}

impl Step {
    /// `None` if it takes no function.
    pub(crate) fn scope(self) -> Option<Scope> {
        match self {
            Self::Map | Self::Filter => Some(Scope::Item),
            Self::Zip | Self::Beside => Some(Scope::Pair),
            Self::DigitColumns | Self::Grouped | Self::Upward => Some(Scope::Group),
            _ => None,
        }
    }
}

/// Makes one number of a list. That of an empty list is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reducer {
    /// Combines the elements from the left.
    Fold(Binary),
    Length,
    First,
    Last,
    /// How many elements come before the first 0.
    Leading,
    /// How many elements equal the first.
    CountOfFirst,
    /// Where the first smallest element is, from 0.
    PlaceOfMin,
    /// How many binary columns have a number of 1s that the second argument does not divide.
    UnbalancedColumns,
    /// The first element, less the second, plus the third, and so on.
    AlternatingSum,
    /// The least number from 0 up that is missing.
    Mex,
    /// The element at the place that is the second argument, or 0 if there is none.
    At,
    /// How often a second list occurs as a stretch of it, overlaps included.
    Occurrences,
    /// How many pairs of elements descend.
    Inversions,
}
