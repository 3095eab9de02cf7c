//! Enumerates expressions, the cheapest first, and keeps one for each vector of values on the probes.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use num_integer::Integer;

use crate::discover::data::Data;
use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::Expr;
use crate::discover::formula::Unary::{self, *};
use crate::theory::{Budget, Result};

/// Stands for a value that is undefined or too large to be of interest.
pub(super) const UNDEFINED: i32 = i32::MIN;
const LARGEST: i32 = 1 << 29;
/// The functions of one number are tabulated below this.
const TABULATED: usize = 1 << 13;
const MOST_COST: usize = 16;

/// Each list gives the cost of an operation: how unlikely it is in the answer to a puzzle.
#[rustfmt::skip]
const WITH_NUMBER: [(Binary, i32, usize); 24] = [
    (Modulo, 2, 1), (Add, 1, 1), (Subtract, 1, 1), (Divide, 2, 1), (Multiply, 2, 1),
    (Modulo, 3, 2), (Modulo, 4, 2), (Divide, 3, 2), (Multiply, 3, 2), (Xor, 1, 2), (Min, 1, 2),
    (Modulo, 5, 3), (Modulo, 6, 3), (Modulo, 8, 3), (Modulo, 10, 3), (Divide, 5, 3), (Min, 2, 3), (Max, 0, 3),
    (Modulo, 7, 4), (Modulo, 9, 4), (Divide, 10, 4), (Multiply, 5, 4), (Min, 3, 4), (Max, 1, 4),
];
#[rustfmt::skip]
const FUNCTIONS: [(Unary, usize); 15] = [
    (Absolute, 2), (TrailingZeros, 2), (BitCount, 2), (BitLength, 2), (SquareRoot, 2), (LowestBit, 2),
    (FactorCount, 2), (OddPart, 3), (HighestBit, 3), (LeastFactor, 3), (GreatestFactor, 3), (DistinctFactorCount, 3),
    (PrimeCount, 3), (DivisorCount, 3), (DigitSum, 3),
];
#[rustfmt::skip]
const OPERATORS: [(Binary, usize); 11] = [
    (Add, 1), (Subtract, 1), (Modulo, 1), (Divide, 1), (Multiply, 1), (Xor, 1),
    (Min, 2), (Max, 2), (BitAnd, 2), (BitOr, 2), (Gcd, 3),
];

static TABLES: LazyLock<[Vec<i32>; FUNCTIONS.len()]> = LazyLock::new(|| {
    FUNCTIONS.map(|(function, _)| (0..TABULATED).map(|x| narrow(function.apply(x as i128))).collect())
});

pub(super) fn narrow(value: Option<i128>) -> i32 {
    value.filter(|value| value.unsigned_abs() < LARGEST as u128).map_or(UNDEFINED, |value| value as i32)
}

/// An expression that the enumeration starts from, and its cost.
pub(super) type Leaf = (Expr, usize);

/// An expression, by the indices of its parts.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Leaf(u32),
    WithNumber(u8, u32),
    Function(u8, u32),
    Operator(Binary, u32, u32),
}

/// A new expression, as the visitor sees it.
pub(super) struct Candidate<'a> {
    pub(super) node: Node,
    pub(super) cost: usize,
    pub(super) values: &'a [i32],
}

pub(super) struct Bank<'a> {
    leaves: &'a [Leaf],
    width: usize,
    leaf_values: Cow<'a, [i32]>,
    nodes: Vec<Node>,
    values: Vec<i32>,
    /// Where the nodes of each cost begin.
    starts: Vec<u32>,
    by_values: HashMap<u64, u32>,
    /// How many more expressions may be tried.
    pub(super) work: usize,
    capacity: usize,
}

fn fingerprint(values: &[i32]) -> u64 {
    FixedState::default().hash_one(values)
}

impl<'a> Bank<'a> {
    /// A bank that will try `work` expressions on the rows at `probes`, within an eighth of the memory budget.
    pub(super) fn new(data: &Data, probes: &[usize], leaves: &'a [Leaf], work: usize, budget: &Budget) -> Self {
        let at_probes = |(leaf, _): &'a Leaf| probes.iter().map(move |&at| narrow(data.evaluate(leaf, &data.rows[at])));
        Self::with_values(leaves, Vec::from_iter(leaves.iter().flat_map(at_probes)), probes.len(), work, budget)
    }

    /// The same for leaves whose values are known: `width` of them for each in turn.
    pub(super) fn with_values(
        leaves: &'a [Leaf],
        values: impl Into<Cow<'a, [i32]>>,
        width: usize,
        work: usize,
        budget: &Budget,
    ) -> Self {
        let room = (budget.bytes() / 8).min(48 << 20) as usize / (4 * width + 48);
        Self {
            leaves,
            width,
            leaf_values: values.into(),
            nodes: Vec::new(),
            values: Vec::new(),
            starts: vec![0, 0],
            by_values: HashMap::new(),
            work,
            // The costliest expressions are tried but never built upon.
            capacity: room.min(work / 4 + 1000),
        }
    }

    pub(super) fn expr(&self, node: Node) -> Expr {
        let part = |index: u32| self.expr(self.nodes[index as usize]);
        match node {
            Node::Leaf(leaf) => self.leaves[leaf as usize].0.clone(),
            Node::WithNumber(which, x) => {
                let (operator, number, _) = WITH_NUMBER[usize::from(which)];
                part(x).with(operator, i64::from(number))
            }
            Node::Function(which, x) => part(x).apply(FUNCTIONS[usize::from(which)].0),
            Node::Operator(operator, x, y) => part(x).with(operator, part(y)),
        }
    }

    /// Every expression that was kept, the cheapest first.
    pub(super) fn kept(&self) -> impl Iterator<Item = (Node, &[i32])> {
        self.nodes.iter().copied().zip(self.values.chunks_exact(self.width.max(1)))
    }

    /// The expression that was kept for these values.
    pub(super) fn find(&self, values: &[i32]) -> Option<Node> {
        self.by_values.get(&fingerprint(values)).map(|&index| self.nodes[index as usize])
    }

    /// Shows each new expression to `visit`, until it breaks or the work is spent.
    pub(super) fn enumerate<T>(
        &mut self,
        budget: &Budget,
        mut visit: impl FnMut(&Self, &Candidate<'_>) -> ControlFlow<T>,
    ) -> Result<Option<T>> {
        let (mut values, mut meter) = (vec![0; self.width], budget.meter());
        for cost in 1..=MOST_COST {
            for node in self.nodes_costing(cost) {
                if self.work == 0 || self.width == 0 {
                    return Ok(None);
                }
                self.work -= 1;
                meter.spend(self.width as u64)?;
                self.compute(node, &mut values);
                let undefined = values.iter().map(|&value| u32::from(value == UNDEFINED)).sum::<u32>() as usize;
                if undefined > self.width / 3 || values.iter().all(|&value| value == values[0]) {
                    continue;
                }
                let key = fingerprint(&values);
                if self.by_values.contains_key(&key) {
                    continue;
                }
                if let ControlFlow::Break(found) = visit(self, &Candidate { node, cost, values: &values }) {
                    return Ok(Some(found));
                }
                if self.nodes.len() < self.capacity {
                    self.by_values.insert(key, self.nodes.len() as u32);
                    self.nodes.push(node);
                    self.values.extend_from_slice(&values);
                }
            }
            self.starts.push(self.nodes.len() as u32);
        }
        Ok(None)
    }

    fn nodes_costing(&self, cost: usize) -> impl Iterator<Item = Node> + use<> {
        let level =
            |spent: usize| cost.checked_sub(spent).map_or(0..0, |rest| self.starts[rest]..self.starts[rest + 1]);
        let leaves = (0..self.leaves.len() as u32).filter(|&leaf| self.leaves[leaf as usize].1 == cost);
        let leaves: Vec<Node> = leaves.map(Node::Leaf).collect();
        let with_number = (0..).zip(WITH_NUMBER.map(|(_, _, own)| level(own)));
        let functions = (0..).zip(FUNCTIONS.map(|(_, own)| level(own)));
        let mut pairs = Vec::new();
        for (operator, own) in OPERATORS {
            for left in 1..cost.saturating_sub(own) {
                pairs.push((operator, level(cost - left), level(own + left)));
            }
        }
        let pairs = pairs.into_iter().flat_map(|(operator, lefts, rights)| {
            let ordered = matches!(operator, Subtract | Modulo | Divide);
            lefts.flat_map(move |x| {
                let first = if ordered { rights.start } else { rights.start.max(x) };
                (first..rights.end).map(move |y| Node::Operator(operator, x, y))
            })
        });
        (leaves.into_iter())
            .chain(with_number.flat_map(|(which, level)| level.map(move |x| Node::WithNumber(which, x))))
            .chain(functions.flat_map(|(which, level)| level.map(move |x| Node::Function(which, x))))
            .chain(pairs)
    }

    fn compute(&self, node: Node, out: &mut [i32]) {
        let stored = |index: u32| &self.values[index as usize * self.width..][..self.width];
        match node {
            Node::Leaf(leaf) => out.copy_from_slice(&self.leaf_values[leaf as usize * self.width..][..self.width]),
            Node::WithNumber(which, x) => {
                let (operator, number, _) = WITH_NUMBER[usize::from(which)];
                out.fill(number);
                combine(operator, stored(x), out);
            }
            Node::Function(which, x) => {
                let (table, absolute) = (&TABLES[usize::from(which)], FUNCTIONS[usize::from(which)].0 == Absolute);
                for (out, &x) in out.iter_mut().zip(stored(x)) {
                    *out =
                        if absolute { x.wrapping_abs() } else { table.get(x as usize).copied().unwrap_or(UNDEFINED) };
                }
            }
            Node::Operator(operator, x, y) => {
                out.copy_from_slice(stored(y));
                combine(operator, stored(x), out);
            }
        }
    }
}

/// Replaces each of `right` by `operator` applied to its partner in `left` and itself.
pub(super) fn combine(operator: Binary, left: &[i32], right: &mut [i32]) {
    #[inline(always)]
    fn each(left: &[i32], right: &mut [i32], function: impl Fn(i32, i32) -> i32) {
        for (out, &x) in right.iter_mut().zip(left) {
            let result = function(x, *out);
            let defined = (x != UNDEFINED) & (*out != UNDEFINED) & (result > -LARGEST) & (result < LARGEST);
            *out = if defined { result } else { UNDEFINED };
        }
    }
    let bits = |x: i32, y: i32, result: i32| if (x | y) < 0 { UNDEFINED } else { result };
    match operator {
        Add => each(left, right, i32::wrapping_add),
        Subtract => each(left, right, i32::wrapping_sub),
        Multiply => each(left, right, |x, y| x.checked_mul(y).unwrap_or(UNDEFINED)),
        Divide => each(left, right, |x, y| if y > 0 { x.div_euclid(y) } else { UNDEFINED }),
        Modulo => each(left, right, |x, y| if y > 0 { x.rem_euclid(y) } else { UNDEFINED }),
        Xor => each(left, right, |x, y| bits(x, y, x ^ y)),
        BitAnd => each(left, right, |x, y| bits(x, y, x & y)),
        BitOr => each(left, right, |x, y| bits(x, y, x | y)),
        Min => each(left, right, i32::min),
        Max => each(left, right, i32::max),
        Gcd => each(left, right, |x, y| if (x | y) < 0 { UNDEFINED } else { x.gcd(&y) }),
        _ => each(left, right, |x, y| narrow(operator.apply(x.into(), y.into()))),
    }
}
