//! Formulas: one tree type that every search builds, the evaluator checks and the emitters print.

mod bounds;
mod claim;
mod evaluate;
pub(crate) mod lists;
mod narrow;
mod operator;
pub(crate) mod simplify;

use std::sync::Arc;

pub(crate) use bounds::{Bounds, LARGEST_INPUT, LONGEST_LIST, Range};
pub(crate) use evaluate::Point;
pub(crate) use operator::{Binary, Reducer, Scope, Step, Unary};

/// A formula in the numbers of one component and the constants of its rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expr {
    pub(crate) op: Op,
    pub(crate) args: Vec<Expr>,
}

/// What a node does with its arguments. Those of [`Op::gives_list`] give lists, and the rest numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Int(i64),
    Truth(bool),
    /// The number of the component at this place.
    Number(usize),
    /// The swept constant with this index.
    Constant(usize),
    /// The code point of a character.
    Letter(char),
    /// The element that the function of the enclosing step is looking at.
    Item,
    /// What `Step::Zip` or `Step::Beside` pairs that element with.
    Partner,
    /// The list that the function of the enclosing step is looking at.
    Group,
    /// The list with this index, in a position that is more than a list of piles.
    List(usize),
    /// The list of its arguments.
    Tuple,
    Unary(Unary),
    Binary(Binary),
    /// A condition, the result if it holds, and the result if not.
    If,
    /// The entry of the table at the argument.
    Lookup(Arc<[i64]>),
    /// Whether the argument is one of these, which ascend.
    Among(Arc<[i64]>),
    /// The output of the automaton after the digits of the argument.
    Automaton(Arc<Automaton>),
    /// The whole formula again, for a smaller pile.
    Recur,
    /// All numbers of the component.
    Piles,
    /// The exponents in the prime factorisation of the argument.
    Exponents,
    Step(Step),
    Reduce(Reducer),
    /// With arguments `limit, a, b, c, first terms...`: the terms up to the limit of the sequence
    /// s(i) = a s(i - near) + b s(i - far) + c.
    Sequence {
        near: usize,
        far: usize,
    },
}

impl Op {
    pub(crate) fn gives_list(&self) -> bool {
        use Op::*;
        matches!(self, Piles | List(_) | Group | Tuple | Exponents | Step(_) | Sequence { .. })
    }

    pub(crate) fn factors_its_argument(&self) -> bool {
        use Unary::*;
        matches!(
            self,
            Self::Exponents
                | Self::Unary(LeastFactor | GreatestFactor | FactorCount | DistinctFactorCount | DivisorCount)
        )
    }
}

/// Reads the digits of a number, the highest first, starting in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    pub(crate) base: i64,
    /// Whether the digits, in base 2, stand for Fibonacci numbers, of which no two are consecutive.
    pub(crate) is_zeckendorf: bool,
    /// The state after a digit, at `state * base + digit`.
    pub(crate) next: Vec<i64>,
    pub(crate) output: Vec<i64>,
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Op::Int(number).into()
    }
}

impl From<Op> for Expr {
    fn from(op: Op) -> Self {
        Self { op, args: Vec::new() }
    }
}

impl Expr {
    pub(crate) fn new(op: Op, args: impl Into<Vec<Self>>) -> Self {
        Self { op, args: args.into() }
    }

    pub(crate) fn number(place: usize) -> Self {
        Op::Number(place).into()
    }

    pub(crate) fn apply(self, function: Unary) -> Self {
        Self::new(Op::Unary(function), [self])
    }

    pub(crate) fn with(self, operator: Binary, right: impl Into<Self>) -> Self {
        Self::new(Op::Binary(operator), [self, right.into()])
    }

    /// `then` where this condition holds, and `otherwise` elsewhere.
    pub(crate) fn choose(self, then: Self, otherwise: Self) -> Self {
        Self::new(Op::If, [self, then, otherwise])
    }

    pub(crate) fn look_up(self, table: &[i64]) -> Self {
        Self::new(Op::Lookup(table.into()), [self])
    }

    pub(crate) fn among(self, members: &[i64]) -> Self {
        Self::new(Op::Among(members.into()), [self])
    }

    pub(crate) fn step(self, step: Step) -> Self {
        Self::new(Op::Step(step), [self])
    }

    /// A step that takes more than this list.
    pub(crate) fn step_with<const N: usize>(self, step: Step, more: [Self; N]) -> Self {
        Self::new(Op::Step(step), Vec::from_iter(std::iter::once(self).chain(more)))
    }

    /// This list with `function` of [`Op::Item`] in place of each element.
    pub(crate) fn map(self, function: Self) -> Self {
        if function.op == Op::Item { self } else { Self::new(Op::Step(Step::Map), [self, function]) }
    }

    pub(crate) fn reduce(self, reducer: Reducer) -> Self {
        Self::new(Op::Reduce(reducer), [self])
    }

    pub(crate) fn as_int(&self) -> Option<i64> {
        if let Op::Int(number) = self.op { Some(number) } else { None }
    }

    /// Whether it is a condition, as opposed to a number.
    pub(crate) fn is_condition(&self) -> bool {
        match &self.op {
            Op::Truth(_) | Op::Among(_) | Op::Unary(Unary::Not) => true,
            Op::Binary(operator) => operator.is_condition(),
            Op::If => self.args[1].is_condition() && self.args[2].is_condition(),
            _ => false,
        }
    }

    /// How many symbols it takes to write down, which is what "simplest" means.
    pub(crate) fn size(&self) -> usize {
        let own = match &self.op {
            Op::Piles | Op::List(_) | Op::Group | Op::Tuple | Op::Item | Op::Partner => 0,
            Op::Lookup(table) | Op::Among(table) => 1 + table.len(),
            Op::Automaton(automaton) => 16 + automaton.next.len() + automaton.output.len(),
            Op::Recur => 6,
            Op::Unary(Unary::Not | Unary::Absolute) => 1,
            Op::Unary(_) | Op::Exponents => 3,
            _ => 1,
        };
        own + self.args.iter().map(Self::size).sum::<usize>()
    }

    pub(crate) fn contains(&self, test: &impl Fn(&Op) -> bool) -> bool {
        test(&self.op) || self.args.iter().any(|argument| argument.contains(test))
    }

    pub(crate) fn is_recursive(&self) -> bool {
        self.contains(&|op| *op == Op::Recur)
    }

    /// The same with what `new` gives in place of each leaf for which it gives anything.
    pub(crate) fn substituted(&self, new: &dyn Fn(&Op) -> Option<Self>) -> Self {
        let args = || self.args.iter().map(|argument| argument.substituted(new)).collect();
        new(&self.op).unwrap_or_else(|| Self { op: self.op.clone(), args: args() })
    }

    /// The same with `new` wherever `old` stood.
    pub(crate) fn replace(&self, old: &Self, new: &Self) -> Self {
        if self == old {
            return new.clone();
        }
        Self { op: self.op.clone(), args: self.args.iter().map(|argument| argument.replace(old, new)).collect() }
    }
}
