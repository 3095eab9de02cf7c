//! What may fall with every move, which shows that play ends.

use super::account::Descent;
use super::logic::{Logic, Term};

/// Some numbers from 0 up that are compared in order. No sequence of them falls for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The sum with these weights, and with 1 for any further numbers.
    Weighted(Vec<i128>),
    /// The numbers at these places.
    InOrder(Vec<usize>),
    SumThenLargest,
    SumThenLength,
    LengthThenSum,
    /// How far the sum is below this.
    RoomBelow(i128),
}

impl Measure {
    /// Those to try, the plainest first, for positions of `length` numbers or for lists of up to so many.
    pub(super) fn candidates(length: usize, is_list: bool) -> Vec<Self> {
        let mut all = vec![Self::Weighted(Vec::new())];
        let rising: Vec<i128> = (1..=length as i128).collect();
        if length > 1 {
            all.extend([
                Self::Weighted(rising.iter().copied().rev().collect()),
                Self::Weighted(rising),
                Self::SumThenLargest,
            ]);
        }
        if is_list {
            all.extend([Self::SumThenLength, Self::LengthThenSum]);
        } else if (2..=4).contains(&length) {
            let words = |letters: usize| {
                (0..letters.pow(length as u32))
                    .map(move |code| Vec::from_iter((0..length as u32).map(|at| code / letters.pow(at) % letters)))
            };
            all.extend(
                words(length).filter(|order| (0..length).all(|place| order.contains(&place))).map(Self::InOrder),
            );
            let weights = words(3).map(|word| Self::Weighted(word.into_iter().map(|less| less as i128 + 1).collect()));
            all.extend(weights.filter(|_| length < 4));
        }
        all
    }

    pub(super) fn of(&self, logic: &Logic, numbers: &[Term]) -> Vec<Term> {
        let weighted = |weights: &[i128]| {
            logic.sum(0, numbers.iter().copied().zip(weights.iter().copied().chain(std::iter::repeat(1))))
        };
        let (sum, length, zero) = (weighted(&[]), logic.integer(numbers.len() as i128), logic.integer(0));
        match self {
            Self::Weighted(weights) => vec![weighted(weights)],
            Self::InOrder(places) => places.iter().map(|&place| numbers[place]).collect(),
            Self::SumThenLargest => vec![sum, numbers.iter().fold(zero, |most, &number| logic.max(most, number))],
            Self::SumThenLength => vec![sum, length],
            Self::LengthThenSum => vec![length, sum],
            Self::RoomBelow(ceiling) => vec![logic.max(logic.sum(*ceiling, [(sum, -1)]), zero)],
        }
    }

    pub(super) fn falls(&self, logic: &Logic, before: &[Term], after: &[Term]) -> Term {
        let pairs = self.of(logic, before).into_iter().zip(self.of(logic, after));
        pairs.rfold(logic.truth(false), |later, (old, new)| {
            logic.any([logic.less(new, old), logic.all([logic.equal(new, old), later])])
        })
    }

    /// What every move does, in the names of a position.
    pub(super) fn descent(&self, names: &[String], is_list: bool) -> Descent {
        let weighted = |weights: &[i128]| {
            let term =
                |(name, weight): (&String, i128)| if weight == 1 { name.clone() } else { format!("{weight} * {name}") };
            let terms = names.iter().zip(weights.iter().copied().chain(std::iter::repeat(1))).map(term);
            (!is_list || !weights.is_empty()).then(|| Vec::from_iter(terms).join(" + "))
        };
        let sum = weighted(&[]);
        match self {
            Self::Weighted(weights) => Descent::Sum { sum: weighted(weights) },
            Self::InOrder(places) => Descent::InOrder { names: places.iter().map(|&at| names[at].clone()).collect() },
            Self::SumThenLargest => Descent::SumThenLargest { sum },
            Self::SumThenLength => Descent::SumThenLength { sum },
            Self::LengthThenSum => Descent::LengthThenSum { sum },
            &Self::RoomBelow(ceiling) => Descent::RoomBelow { sum, ceiling },
        }
    }
}
