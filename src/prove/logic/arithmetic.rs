//! Sums, products, quotients and choices.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::{BitOperator, DigitFunction, Logic, Node, Operation, Range, Term};

/// The largest constant. Sums of a few such numbers cannot overflow.
const LARGEST: i128 = 1 << 100;
/// A term with no more values than this may be taken case by case.
pub(super) const FEW: i128 = 130;

impl Logic {
    /// `constant` plus the multiples of `terms`.
    pub(crate) fn sum(&self, constant: i128, terms: impl IntoIterator<Item = (Term, i128)>) -> Term {
        let terms = Vec::from_iter(terms);
        let too_large =
            || self.unknown("a number of more than 100 bits", &Vec::from_iter(terms.iter().map(|term| term.0)));
        self.checked_sum(constant, &terms).unwrap_or_else(too_large)
    }

    fn checked_sum(&self, mut constant: i128, terms: &[(Term, i128)]) -> Option<Term> {
        let mut factors = BTreeMap::<Term, i128>::new();
        for &(term, factor) in terms {
            let (own, inner) = self.summands(term);
            constant = constant.checked_add(own.checked_mul(factor)?)?;
            for (term, inner) in inner {
                let total = factors.entry(term).or_default();
                *total = total.checked_add(inner.checked_mul(factor)?)?;
            }
        }
        let terms: Vec<(Term, i128)> = factors.into_iter().filter(|&(_, factor)| factor != 0).collect();
        if terms.iter().map(|term| term.1).chain([constant]).any(|number| !(-LARGEST..=LARGEST).contains(&number)) {
            return None;
        }
        if let (0, &[(term, 1)]) = (constant, &terms[..]) {
            return Some(term);
        }
        let bound = |is_most: bool| {
            terms.iter().try_fold(constant, |total, &(term, factor)| {
                let range = self.range(term);
                total.checked_add(if (factor > 0) == is_most { range.most? } else { range.least? }.checked_mul(factor)?)
            })
        };
        let range = Range { least: bound(false), most: bound(true) };
        Some(self.intern(Node::Sum(constant, terms), range))
    }

    /// Any term as a constant and multiples of terms that are no sums.
    pub(crate) fn summands(&self, term: Term) -> (i128, Vec<(Term, i128)>) {
        match *self.node(term) {
            Node::Sum(constant, ref terms) => (constant, terms.clone()),
            _ => (0, vec![(term, 1)]),
        }
    }

    pub(crate) fn add(&self, left: Term, right: Term) -> Term {
        self.sum(0, [(left, 1), (right, 1)])
    }

    pub(crate) fn subtract(&self, left: Term, right: Term) -> Term {
        self.sum(0, [(left, 1), (right, -1)])
    }

    pub(crate) fn plus(&self, term: Term, constant: i128) -> Term {
        self.sum(constant, [(term, 1)])
    }

    pub(crate) fn times(&self, term: Term, factor: i128) -> Term {
        self.sum(0, [(term, factor)])
    }

    pub(crate) fn choice(&self, condition: Term, then: Term, otherwise: Term) -> Term {
        let is_condition = |term: Term| self.node(term).is_condition() || matches!(self.constant(term), Some(0 | 1));
        if self.is_true(condition) || then == otherwise {
            return then;
        } else if self.is_false(condition) {
            return otherwise;
        } else if is_condition(then) && is_condition(otherwise) {
            return self.any([self.all([condition, then]), self.all([self.not(condition), otherwise])]);
        }
        let (a, b) = (self.range(then), self.range(otherwise));
        let least = a.least.zip(b.least).map(|(a, b)| a.min(b));
        let most = a.most.zip(b.most).map(|(a, b)| a.max(b));
        self.intern(Node::Choice(condition, then, otherwise), Range { least, most })
    }

    /// `result` of each value of `term`, if it has few.
    pub(crate) fn by_cases(&self, term: Term, result: impl Fn(i128) -> Term) -> Option<Term> {
        let values = self.range(term).values(FEW).filter(|values| !values.is_empty())?;
        Some(self.look_up(term, *values.start(), &Vec::from_iter(values.map(result))))
    }

    /// The entry of a table that is not empty and starts at `first`. It is arbitrary outside the table.
    pub(crate) fn look_up(&self, index: Term, first: i128, table: &[Term]) -> Term {
        let (low, high) = table.split_at(table.len() / 2);
        if low.is_empty() {
            return high[0];
        }
        let middle = first + low.len() as i128;
        let is_low = self.less(index, self.integer(middle));
        self.choice(is_low, self.look_up(index, first, low), self.look_up(index, middle, high))
    }

    pub(crate) fn min(&self, left: Term, right: Term) -> Term {
        let (a, b) = (self.range(left), self.range(right));
        let most = a.most.into_iter().chain(b.most).min();
        self.narrowed(self.choice(self.at_most(left, right), left, right), Range { least: None, most })
    }

    pub(crate) fn max(&self, left: Term, right: Term) -> Term {
        let (a, b) = (self.range(left), self.range(right));
        let least = a.least.max(b.least);
        self.narrowed(self.choice(self.at_most(left, right), right, left), Range { least, most: None })
    }

    pub(crate) fn absolute(&self, term: Term) -> Term {
        self.narrowed(self.max(term, self.times(term, -1)), Range::NATURAL)
    }

    /// Notes that `term` always lies in `range`.
    fn narrowed(&self, term: Term, range: Range) -> Term {
        let own = &mut self.entries.borrow_mut()[term.0 as usize].range;
        *own = Range { least: own.least.max(range.least), most: own.most.into_iter().chain(range.most).min() };
        term
    }

    pub(super) fn beyond(&self, operation: Operation, operands: Vec<Term>, range: Range) -> Term {
        self.intern(Node::Beyond(operation, operands), range)
    }

    /// A term as a whole multiple of one whose numbers have no common factor.
    fn primitive(&self, term: Term) -> (i128, Term) {
        let (constant, terms) = self.summands(term);
        let factor = terms.iter().fold(constant, |common, term| common.gcd(&term.1)).max(1);
        let factor = if terms.first().is_some_and(|first| first.1 < 0) { -factor } else { factor };
        (factor, self.sum(constant / factor, terms.into_iter().map(|(term, own)| (term, own / factor))))
    }

    pub(crate) fn product(&self, left: Term, right: Term) -> Term {
        let count = |term: Term| self.range(term).values(FEW).map_or(FEW + 1, |values| values.count() as i128);
        let (few, other) = if count(left) <= count(right) { (left, right) } else { (right, left) };
        if let Some(product) = self.by_cases(few, |factor| self.times(other, factor)) {
            return product;
        }
        let ((a, left), (b, right)) = (self.primitive(left), self.primitive(right));
        let is_natural = left == right || (self.range(left).is_natural() && self.range(right).is_natural());
        let range = if is_natural { Range::NATURAL } else { Range::default() };
        self.times(self.times(self.beyond(Operation::Product, vec![left.min(right), left.max(right)], range), a), b)
    }

    /// Python's `//`.
    pub(crate) fn divide(&self, dividend: Term, divisor: Term) -> Term {
        let by_constant = |divisor: i128| self.quotient(self.times(dividend, divisor.signum()), divisor.abs().max(1));
        self.by_cases(divisor, by_constant)
            .unwrap_or_else(|| self.unknown("a division by an unknown number", &[dividend, divisor]))
    }

    /// Python's `%`.
    pub(crate) fn modulo(&self, dividend: Term, divisor: Term) -> Term {
        let by_constant = |divisor: i128| {
            self.times(self.remainder(self.times(dividend, divisor.signum()), divisor.abs().max(1)), divisor.signum())
        };
        self.by_cases(divisor, by_constant)
            .unwrap_or_else(|| self.unknown("a division by an unknown number", &[dividend, divisor]))
    }

    pub(crate) fn quotient(&self, term: Term, divisor: i128) -> Term {
        let (constant, terms) = self.summands(term);
        if terms.iter().all(|term| term.1 % divisor == 0) {
            return self.sum(constant.div_euclid(divisor), terms.into_iter().map(|(term, own)| (term, own / divisor)));
        }
        let Range { least, most } = self.range(term);
        let [least, most] = [least, most].map(|bound| bound.map(|bound| bound.div_euclid(divisor)));
        self.intern(Node::Quotient(term, divisor), Range { least, most })
    }

    pub(crate) fn remainder(&self, term: Term, modulus: i128) -> Term {
        let range = self.range(term);
        if range.is_natural() && range.most.is_some_and(|most| most < modulus) && !self.is_beyond(term) {
            return term;
        }
        let (constant, terms) = self.summands(term);
        let terms = terms.into_iter().filter(|term| term.1 % modulus != 0);
        let term =
            self.sum(constant % modulus, terms.map(|(term, factor)| (self.congruent(term, modulus), factor % modulus)));
        match self.constant(term) {
            Some(constant) => self.integer(constant.rem_euclid(modulus)),
            None => self.intern(Node::Remainder(term, modulus), Range { least: Some(0), most: Some(modulus - 1) }),
        }
    }

    /// A term with the same remainder, which may be within the logic where `term` is not.
    fn congruent(&self, term: Term, modulus: i128) -> Term {
        let rest = |term: Term| self.remainder(term, modulus);
        let is_power = modulus.count_ones() == 1;
        match (&*self.node(term), self.is_beyond(term) && modulus <= 16) {
            (&Node::Remainder(inner, own), _) if own % modulus == 0 => rest(inner),
            (_, false) => term,
            (&Node::Choice(condition, then, otherwise), _) => self.choice(condition, rest(then), rest(otherwise)),
            (&Node::Quotient(inner, divisor), _) if divisor <= 16 => {
                self.quotient(self.remainder(inner, divisor * modulus), divisor)
            }
            (&Node::Bits(operator, left, right), _) if is_power => self.bits(operator, rest(left), rest(right)),
            (Node::Beyond(operation, operands), _) => match (operation, &operands[..]) {
                (Operation::Product, &[left, right]) => self.product(rest(left), rest(right)),
                (Operation::Logarithm, &[power]) => self.logarithm_modulo(power, modulus as usize),
                (Operation::BitCount, &[number]) => self.count_bits(number, modulus as usize, true),
                (Operation::Gcd, &[left, right]) if modulus == 2 => self.bits(BitOperator::Or, rest(left), rest(right)),
                (Operation::Shifted, &[number, power]) if is_power => {
                    let bit =
                        |worth: i128| self.is_not_zero(self.bits(BitOperator::And, number, self.times(power, worth)));
                    self.sum(0, (0..modulus.ilog2()).map(|place| (bit(1 << place), 1 << place)))
                }
                _ => term,
            },
            _ => term,
        }
    }

    pub(crate) fn gcd(&self, left: Term, right: Term) -> Term {
        let with_constant = |other: Term, constant: i128| match constant.abs() {
            0 => Some(self.absolute(other)),
            constant => self.by_cases(self.remainder(other, constant), |rest| self.integer(rest.gcd(&constant))),
        };
        let known = |a: Term, b: Term| with_constant(a, self.constant(b)?);
        let known = known(left, right).or_else(|| known(right, left));
        known.unwrap_or_else(|| self.beyond(Operation::Gcd, vec![left, right], Range::NATURAL))
    }

    /// The square root, rounded down. That of 5 n^2 is 2 n φ - n, where φ is the golden ratio.
    pub(crate) fn square_root(&self, term: Term) -> Term {
        if let Some(root) = self.by_cases(term, |square| self.integer(square.max(0).isqrt())) {
            return root;
        }
        if let (0, &[(square, factor @ 1..)]) = (self.summands(term).0, &self.summands(term).1[..])
            && let Node::Beyond(Operation::Product, ref operands) = *self.node(square)
            && let (multiple, true) = ((factor / 5).isqrt(), operands[0] == operands[1])
            && 5 * multiple * multiple == factor
        {
            let side = self.times(self.absolute(operands[0]), multiple);
            return self.narrowed(self.subtract(self.golden(self.times(side, 2)), side), Range::NATURAL);
        }
        self.beyond(Operation::SquareRoot, vec![term], Range::NATURAL)
    }

    /// n φ, rounded down: for n > 0 it is one more than n - 1 with its Zeckendorf digits moved up one place
    /// (Shallit, "The Logical Approach to Automatic Sequences", 2022).
    fn golden(&self, natural: Term) -> Term {
        let moved = self.digits(DigitFunction::NextFibonacci, self.plus(natural, -1));
        self.choice(self.is_zero(natural), self.integer(0), self.plus(moved, 1))
    }
}
