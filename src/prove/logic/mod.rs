//! Terms over the integers. A condition is a term that is 0 or 1, and every variable is a number from 0 up.
//!
//! Each term is stored once, and is simplified as it is built. Every operation is total: where Python would fail, the
//! result is arbitrary, and whoever builds the term must show that this does not happen.

mod arithmetic;
mod bits;
mod conditions;
mod rebuild;

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

/// Whatever reads a term recurses, on a stack of any size.
const DEEPEST: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// A constant, and multiples of terms that are no sums, in ascending order.
    Sum(i128, Vec<(Term, i128)>),
    /// Its number, and the most that it may be.
    Variable(u32, Option<i128>),
    /// A condition, the result if it holds, and the result if not.
    Choice(Term, Term, Term),
    /// By a positive constant, rounded down.
    Quotient(Term, i128),
    Remainder(Term, i128),
    Bits(BitOperator, Term, Term),
    /// Of a number that is not negative.
    Digits(DigitFunction, Term),
    /// No automaton computes it, though a remainder or a comparison of it may still be within the logic.
    Beyond(Operation, Vec<Term>),
    /// The least value of the variable that meets the condition, or 0 if there is none.
    Least(Term, Term),
    IsZero(Term),
    AtMostZero(Term),
    Not(Term),
    All(Vec<Term>),
    Exists(Term, Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BitOperator {
    And,
    Or,
    Xor,
}

impl BitOperator {
    pub(crate) fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DigitFunction {
    /// The highest power of two in it, or 0.
    HighestBit,
    /// Each term of its Zeckendorf sum gives way to the next Fibonacci number.
    NextFibonacci,
    /// The smallest term of its Zeckendorf sum, or 0.
    LowestFibonacci,
    Read(Rc<Reader>),
}

/// An automaton with an output, which reads digits from the highest. It starts in state 0, and a 0 leaves it there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reader {
    pub(crate) is_zeckendorf: bool,
    pub(crate) next: Vec<[usize; 2]>,
    pub(crate) output: Vec<i128>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Product,
    /// Of a power of two.
    Logarithm,
    /// A number divided by a power of two, rounded down.
    Shifted,
    BitCount,
    SquareRoot,
    Gcd,
    /// Anything else. It has this name in messages, and a number that keeps it apart from all others.
    Other(&'static str, u32),
}

impl Operation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Product => "a product of two unknown numbers",
            Self::Logarithm => "the place of a binary digit",
            Self::Shifted => "a shift by an unknown distance",
            Self::BitCount => "a count of binary digits",
            Self::SquareRoot => "a square root",
            Self::Gcd => "a greatest common divisor",
            Self::Other(name, _) => name,
        }
    }
}

/// The least and the most that a term can be, as far as is plain to see.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Range {
    pub(crate) least: Option<i128>,
    pub(crate) most: Option<i128>,
}

impl Range {
    const CONDITION: Self = Self { least: Some(0), most: Some(1) };
    const NATURAL: Self = Self { least: Some(0), most: None };

    pub(crate) fn is_natural(self) -> bool {
        self.least.is_some_and(|least| least >= 0)
    }

    /// Its values, unless there are more than `most`.
    pub(crate) fn values(self, most: i128) -> Option<std::ops::RangeInclusive<i128>> {
        (self.most?.checked_sub(self.least?)? < most).then_some(self.least?..=self.most?)
    }
}

struct Entry {
    node: Rc<Node>,
    range: Range,
    /// Whether its value is computed from a `Beyond`.
    is_beyond: bool,
    depth: u32,
    /// Its free variables, in ascending order.
    variables: Rc<[Term]>,
}

/// The terms so far.
#[derive(Default)]
pub(crate) struct Logic {
    entries: RefCell<Vec<Entry>>,
    numbers: RefCell<HashMap<Rc<Node>, Term>>,
}

impl Node {
    pub(crate) fn operands(&self) -> Vec<Term> {
        match *self {
            Self::Variable(..) => Vec::new(),
            Self::Sum(_, ref terms) => terms.iter().map(|&(term, _)| term).collect(),
            Self::Beyond(_, ref terms) | Self::All(ref terms) => terms.clone(),
            Self::Choice(a, b, c) => vec![a, b, c],
            Self::Bits(_, a, b) | Self::Least(a, b) | Self::Exists(a, b) => vec![a, b],
            Self::Quotient(a, _) | Self::Remainder(a, _) | Self::Digits(_, a) => vec![a],
            Self::IsZero(a) | Self::AtMostZero(a) | Self::Not(a) => vec![a],
        }
    }

    pub(crate) fn is_condition(&self) -> bool {
        matches!(self, Self::IsZero(_) | Self::AtMostZero(_) | Self::Not(_) | Self::All(_) | Self::Exists(..))
    }
}

impl Logic {
    fn intern(&self, node: Node, range: Range) -> Term {
        if let Some(&term) = self.numbers.borrow().get(&node) {
            return term;
        }
        let (term, operands) = (Term(self.len() as u32), node.operands());
        let depth = operands.iter().map(|operand| self.entries.borrow()[operand.0 as usize].depth + 1).max();
        if depth > Some(DEEPEST) {
            return self.unknown("a very long chain of operations", &operands);
        }
        let mut variables: Vec<Term> = operands.iter().flat_map(|&operand| self.variables(operand).to_vec()).collect();
        variables.sort_unstable();
        variables.dedup();
        match node {
            Node::Variable(..) => variables.push(term),
            Node::Least(bound, _) | Node::Exists(bound, _) => variables.retain(|&variable| variable != bound),
            _ => {}
        }
        let inherits = !node.is_condition() && operands.iter().any(|&operand| self.is_beyond(operand));
        let (is_beyond, node) = (inherits || matches!(node, Node::Beyond(..)), Rc::new(node));
        self.numbers.borrow_mut().insert(Rc::clone(&node), term);
        self.entries.borrow_mut().push(Entry {
            node,
            range,
            is_beyond,
            depth: depth.unwrap_or(0),
            variables: variables.into(),
        });
        term
    }

    /// How many terms there are, as a measure of the work so far.
    pub(crate) fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    pub(crate) fn node(&self, term: Term) -> Rc<Node> {
        Rc::clone(&self.entries.borrow()[term.0 as usize].node)
    }

    pub(crate) fn range(&self, term: Term) -> Range {
        self.entries.borrow()[term.0 as usize].range
    }

    fn is_beyond(&self, term: Term) -> bool {
        self.entries.borrow()[term.0 as usize].is_beyond
    }

    pub(crate) fn variables(&self, term: Term) -> Rc<[Term]> {
        Rc::clone(&self.entries.borrow()[term.0 as usize].variables)
    }

    /// A new variable, which goes from 0 up to `most` if that is given.
    pub(crate) fn variable(&self, most: Option<i128>) -> Term {
        self.intern(Node::Variable(self.len() as u32, most), Range { most, ..Range::NATURAL })
    }

    /// An integer that depends on `operands` in a way of which nothing is known, so that it is in no proof.
    pub(crate) fn unknown(&self, name: &'static str, operands: &[Term]) -> Term {
        let variables = operands.iter().flat_map(|&operand| self.variables(operand).to_vec()).collect();
        self.intern(Node::Beyond(Operation::Other(name, self.len() as u32), variables), Range::default())
    }

    pub(crate) fn integer(&self, value: impl Into<i128>) -> Term {
        self.sum(value.into(), [])
    }

    pub(crate) fn truth(&self, holds: bool) -> Term {
        self.integer(holds)
    }

    pub(crate) fn constant(&self, term: Term) -> Option<i128> {
        if let Node::Sum(constant, ref terms) = *self.node(term) { terms.is_empty().then_some(constant) } else { None }
    }

    pub(crate) fn is_false(&self, condition: Term) -> bool {
        self.constant(condition) == Some(0)
    }

    pub(crate) fn is_true(&self, condition: Term) -> bool {
        self.constant(condition) == Some(1)
    }

    /// Every term within these, each once.
    pub(crate) fn within(&self, terms: &[Term]) -> Vec<Term> {
        let (mut seen, mut stack) = (std::collections::BTreeSet::new(), terms.to_vec());
        while let Some(term) = stack.pop() {
            if seen.insert(term) {
                stack.extend(self.node(term).operands());
            }
        }
        seen.into_iter().collect()
    }
}
