//! Operations on binary and Zeckendorf digits.

use std::rc::Rc;

use super::{BitOperator, DigitFunction, Logic, Node, Operation, Range, Reader, Term};

impl Logic {
    pub(crate) fn bits(&self, operator: BitOperator, left: Term, right: Term) -> Term {
        let (left, right) = if self.constant(left).is_some() { (right, left) } else { (left, right) };
        match (operator, self.constant(left), self.constant(right)) {
            (_, Some(left), Some(right)) => return self.integer(operator.apply(left, right)),
            (BitOperator::Or | BitOperator::Xor, _, Some(0)) => return left,
            (BitOperator::And, _, Some(mask @ 0..256)) if mask & (mask + 1) == 0 => {
                return self.remainder(left, mask + 1);
            }
            _ => {}
        }
        let ranges = [self.range(left), self.range(right)];
        let mosts = ranges.map(|range| range.most.filter(|_| range.is_natural()));
        let range = match operator {
            BitOperator::And if ranges.iter().any(|range| range.is_natural()) => {
                Range { most: mosts.into_iter().flatten().min(), ..Range::NATURAL }
            }
            _ if ranges.iter().all(|range| range.is_natural()) => {
                let most = mosts[0].zip(mosts[1]).map(|(a, b)| i128::MAX >> ((a | b).leading_zeros() - 1));
                Range { most, ..Range::NATURAL }
            }
            _ => Range::default(),
        };
        self.intern(Node::Bits(operator, left.min(right), left.max(right)), range)
    }

    /// A negative number counts as 0.
    pub(crate) fn digits(&self, function: DigitFunction, number: Term) -> Term {
        let range = match (&function, self.constant(number)) {
            (DigitFunction::HighestBit, Some(number)) => {
                return self.integer(number.checked_ilog2().map_or(0, |place| 1_i128 << place));
            }
            (DigitFunction::Read(reader), _) => {
                Range { least: reader.output.iter().copied().min(), most: reader.output.iter().copied().max() }
            }
            _ => Range::NATURAL,
        };
        self.intern(Node::Digits(function, self.max(number, self.integer(0))), range)
    }

    pub(crate) fn lowest_bit(&self, number: Term) -> Term {
        self.bits(BitOperator::And, number, self.times(number, -1))
    }

    pub(crate) fn is_power_of_two(&self, number: Term) -> Term {
        let is_alone = self.equal(self.digits(DigitFunction::HighestBit, number), number);
        self.all([self.less(self.integer(0), number), is_alone])
    }

    /// The exponent of a power of two. Of any other number it is arbitrary.
    pub(crate) fn logarithm(&self, power: Term) -> Term {
        match self.constant(power) {
            Some(power) => self.integer(power.checked_ilog2().unwrap_or(0)),
            None => self.beyond(Operation::Logarithm, vec![power], Range::NATURAL),
        }
    }

    pub(crate) fn bit_length(&self, number: Term) -> Term {
        let highest = self.digits(DigitFunction::HighestBit, self.absolute(number));
        self.logarithm(self.choice(self.is_zero(number), self.integer(1), self.times(highest, 2)))
    }

    pub(crate) fn bit_count(&self, number: Term) -> Term {
        let number = self.absolute(number);
        let counted = self.by_cases(number, |number| self.integer(number.count_ones()));
        counted.unwrap_or_else(|| self.beyond(Operation::BitCount, vec![number], Range::NATURAL))
    }

    /// 2 to the power of a number that is not negative.
    pub(crate) fn power_of_two(&self, exponent: Term) -> Term {
        let small = |exponent: i128| match exponent {
            ..=100 => self.integer(1_i128 << exponent.max(0)),
            _ => self.unknown("a number of more than 100 bits", &[]),
        };
        let (offset, terms) = self.summands(exponent);
        if let [(term, 1)] = terms[..] {
            match *self.node(term) {
                Node::Beyond(Operation::Logarithm, ref power) if (-60..=60).contains(&offset) => {
                    return self.quotient(self.times(power[0], 1 << offset.max(0)), 1 << -offset.min(0));
                }
                Node::Choice(condition, then, otherwise) if self.is_beyond(term) => {
                    let [then, otherwise] = [then, otherwise].map(|term| self.power_of_two(self.plus(term, offset)));
                    return self.choice(condition, then, otherwise);
                }
                _ => {}
            }
        }
        self.by_cases(exponent, small).unwrap_or_else(|| self.unknown("a power with an unknown exponent", &[exponent]))
    }

    /// `number` divided by a power of two, rounded down.
    pub(crate) fn shifted(&self, number: Term, power: Term) -> Term {
        match *self.node(power) {
            Node::Sum(power @ 1.., ref terms) if terms.is_empty() => self.quotient(number, power),
            Node::Choice(condition, then, otherwise) => {
                self.choice(condition, self.shifted(number, then), self.shifted(number, otherwise))
            }
            _ => {
                let range = if self.range(number).is_natural() { Range::NATURAL } else { Range::default() };
                self.beyond(Operation::Shifted, vec![number, power], range)
            }
        }
    }

    pub(super) fn logarithm_modulo(&self, power: Term, modulus: usize) -> Term {
        // State 0 comes before the 1, and state 1 + r after r more digits.
        let next = std::iter::once([0, 1]).chain((1..=modulus).map(|state| [1 + state % modulus; 2])).collect();
        let output = std::iter::once(0).chain(0..modulus as i128).collect();
        self.digits(DigitFunction::Read(Rc::new(Reader { is_zeckendorf: false, next, output })), power)
    }

    /// The number of 1s, with `states` states that go round or else stay at the last.
    pub(super) fn count_bits(&self, number: Term, states: usize, goes_round: bool) -> Term {
        let more = |state: usize| if goes_round { (state + 1) % states } else { (state + 1).min(states - 1) };
        let (next, output) = (0..states).map(|state| ([state, more(state)], state as i128)).unzip();
        self.digits(DigitFunction::Read(Rc::new(Reader { is_zeckendorf: false, next, output })), number)
    }
}
