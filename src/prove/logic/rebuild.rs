//! Substitution.

use hashbrown::HashMap;

use super::{Logic, Node, Operation, Term};

impl Logic {
    /// `term` with each variable in `pairs` replaced, all at once. A replacement must lie in its variable's range
    /// wherever the result is relied on.
    pub(crate) fn substitute(&self, term: Term, pairs: &[(Term, Term)]) -> Term {
        self.rebuild(term, pairs, &mut pairs.iter().copied().collect())
    }

    fn rebuild(&self, term: Term, pairs: &[(Term, Term)], done: &mut HashMap<Term, Term>) -> Term {
        if let Some(&rebuilt) = done.get(&term) {
            return rebuilt;
        }
        let (node, variables) = (self.node(term), self.variables(term));
        if !pairs.iter().any(|pair| variables.contains(&pair.0)) {
            return term;
        }
        if let Node::Least(bound, body) | Node::Exists(bound, body) = *node {
            // A new bound variable can neither be replaced nor capture anything.
            let renamed = self.variable(self.range(bound).most);
            let mut pairs: Vec<_> = pairs.iter().copied().filter(|pair| pair.0 != bound).collect();
            pairs.push((bound, renamed));
            let body = self.substitute(body, &pairs);
            let rebuilt = if node.is_condition() { self.exists(&[renamed], body) } else { self.least(renamed, body) };
            done.insert(term, rebuilt);
            return rebuilt;
        }
        let new: Vec<Term> = node.operands().into_iter().map(|operand| self.rebuild(operand, pairs, done)).collect();
        let rebuilt = match *node {
            Node::Sum(constant, ref terms) => self.sum(constant, new.into_iter().zip(terms.iter().map(|term| term.1))),
            Node::Choice(..) => self.choice(new[0], new[1], new[2]),
            Node::Quotient(_, divisor) => self.quotient(new[0], divisor),
            Node::Remainder(_, modulus) => self.remainder(new[0], modulus),
            Node::Bits(operator, ..) => self.bits(operator, new[0], new[1]),
            Node::Digits(ref function, _) => self.digits(function.clone(), new[0]),
            Node::Beyond(Operation::Product, _) => self.product(new[0], new[1]),
            Node::Beyond(Operation::Logarithm, _) => self.logarithm(new[0]),
            Node::Beyond(Operation::Shifted, _) => self.shifted(new[0], new[1]),
            Node::Beyond(Operation::BitCount, _) => self.bit_count(new[0]),
            Node::Beyond(Operation::SquareRoot, _) => self.square_root(new[0]),
            Node::Beyond(Operation::Gcd, _) => self.gcd(new[0], new[1]),
            Node::IsZero(_) => self.is_zero(new[0]),
            Node::AtMostZero(_) => self.at_most_zero(new[0]),
            Node::Not(_) => self.not(new[0]),
            Node::All(_) => self.all(new),
            Node::Beyond(Operation::Other(name, _), _) => self.unknown(name, &new),
            Node::Variable(..) | Node::Least(..) | Node::Exists(..) => term,
        };
        done.insert(term, rebuilt);
        rebuilt
    }
}
