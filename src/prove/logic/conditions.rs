//! Comparisons, connectives and quantifiers.

use super::{BitOperator, Logic, Node, Operation, Range, Term};

impl Logic {
    pub(crate) fn not(&self, condition: Term) -> Term {
        match (&*self.node(condition), self.constant(condition)) {
            (_, Some(constant)) => self.truth(constant == 0),
            (&Node::Not(inner), _) => inner,
            _ => self.intern(Node::Not(condition), Range::CONDITION),
        }
    }

    pub(crate) fn all(&self, conditions: impl IntoIterator<Item = Term>) -> Term {
        let mut flat = Vec::new();
        for condition in conditions {
            match &*self.node(condition) {
                Node::All(inner) => flat.extend(inner),
                _ if self.is_false(condition) => return condition,
                _ if self.is_true(condition) => {}
                _ => flat.push(condition),
            }
        }
        flat.sort_unstable();
        flat.dedup();
        let is_denied = |&term: &Term| match *self.node(term) {
            Node::Not(inner) => match &*self.node(inner) {
                Node::All(parts) => parts.iter().all(|part| flat.binary_search(part).is_ok()),
                _ => flat.binary_search(&inner).is_ok(),
            },
            _ => false,
        };
        match flat[..] {
            [] => self.truth(true),
            [only] => only,
            _ if flat.iter().any(is_denied) => self.truth(false),
            _ => self.intern(Node::All(flat), Range::CONDITION),
        }
    }

    pub(crate) fn any(&self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.not(self.all(conditions.into_iter().map(|condition| self.not(condition))))
    }

    /// Whether some values of `variables` meet the condition.
    pub(crate) fn exists(&self, variables: &[Term], condition: Term) -> Term {
        variables.iter().rfold(condition, |condition, &variable| {
            let mentions = |&term: &Term| self.variables(term).contains(&variable);
            let parts = if let Node::All(parts) = &*self.node(condition) { parts.clone() } else { vec![condition] };
            let (inner, mut outer): (Vec<Term>, Vec<Term>) = parts.into_iter().partition(mentions);
            if !inner.is_empty() {
                outer.push(self.intern(Node::Exists(variable, self.all(inner)), Range::CONDITION));
            }
            self.all(outer)
        })
    }

    /// Whether no value below that of `variable` meets the condition.
    pub(crate) fn none_before(&self, variable: Term, condition: Term) -> Term {
        let earlier = self.variable(self.range(variable).most);
        let found = self.all([self.less(earlier, variable), self.substitute(condition, &[(variable, earlier)])]);
        self.not(self.exists(&[earlier], found))
    }

    /// The least value of `variable` that meets the condition, or 0 if none does.
    pub(crate) fn least(&self, variable: Term, condition: Term) -> Term {
        self.intern(Node::Least(variable, condition), self.range(variable))
    }

    pub(crate) fn equal(&self, left: Term, right: Term) -> Term {
        self.is_zero(self.subtract(left, right))
    }

    /// Whether each variable has its number.
    pub(crate) fn is_at(&self, variables: &[Term], numbers: &[i128]) -> Term {
        self.all(variables.iter().zip(numbers).map(|(&variable, &number)| self.equal(variable, self.integer(number))))
    }

    pub(crate) fn at_most(&self, left: Term, right: Term) -> Term {
        self.at_most_zero(self.subtract(left, right))
    }

    pub(crate) fn less(&self, left: Term, right: Term) -> Term {
        self.at_most(self.plus(left, 1), right)
    }

    pub(crate) fn is_not_zero(&self, term: Term) -> Term {
        self.not(self.is_zero(term))
    }

    pub(crate) fn is_zero(&self, term: Term) -> Term {
        let (Range { least, most }, (constant, terms)) = (self.range(term), self.summands(term));
        if terms.is_empty() || least.is_some_and(|least| least > 0) || most.is_some_and(|most| most < 0) {
            return self.truth(terms.is_empty() && constant == 0);
        }
        if let [(only, _)] = terms[..]
            && constant == 0
        {
            match *self.node(only) {
                ref node if node.is_condition() => return self.not(only),
                Node::Bits(BitOperator::Xor, left, right) if self.is_beyond(only) => return self.equal(left, right),
                Node::Beyond(Operation::Product, ref factors) => {
                    return self.any(factors.iter().map(|&factor| self.is_zero(factor)));
                }
                _ => {}
            }
        }
        let is_quotient = matches!(terms[..], [(only, _)] if matches!(*self.node(only), Node::Quotient(..)));
        if self.is_beyond(term) || is_quotient {
            return self.all([self.at_most_zero(term), self.at_most_zero(self.times(term, -1))]);
        }
        self.intern(Node::IsZero(if terms[0].1 < 0 { self.times(term, -1) } else { term }), Range::CONDITION)
    }

    pub(super) fn at_most_zero(&self, term: Term) -> Term {
        let Range { least, most } = self.range(term);
        if most.is_some_and(|most| most <= 0) || least.is_some_and(|least| least > 0) {
            return self.truth(most.is_some_and(|most| most <= 0));
        }
        self.within_logic(term).unwrap_or_else(|| self.intern(Node::AtMostZero(term), Range::CONDITION))
    }

    /// `at_most_zero` in other words, where these are cheaper or within the logic.
    fn within_logic(&self, term: Term) -> Option<Term> {
        let (constant, terms) = self.summands(term);
        match terms[..] {
            [(only, factor @ 1..)] => {
                if let Some(is_above) = self.at_least(only, (-constant).div_euclid(factor) + 1) {
                    return Some(self.not(is_above));
                }
            }
            [(only, factor)] => {
                if let Some(condition) = self.at_least(only, -(-constant).div_euclid(-factor)) {
                    return Some(condition);
                }
            }
            [(small, 1), (large, -1)] | [(large, -1), (small, 1)] if (-60..=60).contains(&constant) => {
                if let (Node::Beyond(Operation::Logarithm, small), Node::Beyond(Operation::Logarithm, large)) =
                    (&*self.node(small), &*self.node(large))
                {
                    let [small, large] = [(small[0], constant), (large[0], -constant)]
                        .map(|(power, places)| self.times(power, 1 << places.max(0)));
                    return Some(self.at_most(small, large));
                }
            }
            _ => {}
        }
        if !self.is_beyond(term) {
            return None;
        }
        terms.iter().find_map(|&(part, factor)| {
            let with = |value: Term| self.at_most_zero(self.sum(0, [(term, 1), (part, -factor), (value, factor)]));
            match *self.node(part) {
                Node::Choice(condition, then, otherwise) if self.is_beyond(part) => {
                    Some(self.choice(condition, with(then), with(otherwise)))
                }
                _ if self.is_beyond(part) => None,
                _ => self.by_cases(part, |value| with(self.integer(value))),
            }
        })
    }

    /// Whether a term that is no sum is at least `bound`, said without that term.
    fn at_least(&self, term: Term, bound: i128) -> Option<Term> {
        let (smaller, larger) = match &*self.node(term) {
            &Node::Quotient(inner, divisor) => (self.times(self.integer(bound), divisor), inner),
            Node::Beyond(operation, operands) => match (operation, &operands[..], bound) {
                (Operation::Shifted, &[number, power], _) => (self.times(power, bound), number),
                (Operation::Logarithm, &[power], 0..=100) => (self.integer(1_i128 << bound), power),
                (Operation::SquareRoot, &[square], 0..) => (self.times(self.integer(bound), bound), square),
                (Operation::BitCount, &[number], 1..=128) => {
                    (self.integer(bound), self.count_bits(number, bound as usize + 1, false))
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(self.at_most(smaller, larger))
    }
}
