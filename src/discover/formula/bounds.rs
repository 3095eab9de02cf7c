//! Interval arithmetic: how wide the integers of emitted code must be, and where a sign can be ruled out.

use std::cell::Cell;

use super::{Binary, Expr, Op, Reducer, Step, Unary};

/// Emitted code is free of overflow for numbers up to this.
pub(crate) const LARGEST_INPUT: i64 = 1_000_000_000_000_000_000;
pub(crate) const LONGEST_LIST: u64 = 1_000_000_000;

/// The least and the greatest value. They only choose a type, with a margin, so floating point will do.
pub(crate) type Range = (f64, f64);

/// Follows a formula and remembers the largest magnitude on the way.
pub(crate) struct Bounds {
    constants: Vec<Range>,
    /// That of each number, where it is not `input`.
    numbers: Vec<Range>,
    input: Range,
    longest: f64,
    widest: Cell<f64>,
}

fn hull(values: impl IntoIterator<Item = f64>) -> Range {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}

fn magnitude((low, high): Range) -> f64 {
    low.abs().max(high.abs())
}

impl Bounds {
    pub(crate) fn new(constants: impl IntoIterator<Item = Range>) -> Self {
        Self {
            constants: constants.into_iter().collect(),
            numbers: Vec::new(),
            input: (0.0, LARGEST_INPUT as f64),
            longest: LONGEST_LIST as f64,
            widest: Cell::new(0.0),
        }
    }

    /// For numbers and constants up to `largest`, in lists of up to `longest`.
    pub(crate) fn with_limits(mut self, largest: u64, longest: u64) -> Self {
        self.constants.iter_mut().for_each(|constant| constant.1 = largest as f64);
        let is_signed = self.input.0 < 0.0;
        Self { input: (0.0, largest as f64), longest: longest as f64, ..self }.with_signs(is_signed)
    }

    /// For numbers that may be as far below 0 as above.
    pub(crate) fn with_signs(self, is_signed: bool) -> Self {
        Self { input: (if is_signed { -self.input.1 } else { 0.0 }, self.input.1), ..self }
    }

    pub(crate) fn with_numbers(self, numbers: impl IntoIterator<Item = Range>) -> Self {
        Self { numbers: numbers.into_iter().collect(), ..self }
    }

    /// Whether every step of `expr` fits a signed integer of this many bits.
    pub(crate) fn fits(&self, expr: &Expr, bits: i32) -> bool {
        self.widest.set(0.0);
        self.range(expr, self.input);
        self.widest.get() < 0.99 * 2_f64.powi(bits - 1)
    }

    /// The range of what the function of a step looks at, from those of its other arguments.
    pub(crate) fn scope(&self, op: &Op, args: &[Range]) -> Option<Range> {
        match op {
            Op::Step(Step::Map | Step::Filter | Step::Grouped) => Some(args[0]),
            Op::Step(Step::Zip | Step::Beside) => Some(hull([args[0].0, args[0].1, args[1].0, args[1].1])),
            Op::Step(Step::DigitColumns) => Some((0.0, args[1].1)),
            Op::Step(Step::Upward) => Some((0.0, self.longest)),
            _ => None,
        }
    }

    /// The range of a number, or of the elements of a list, where [`Op::Item`] lies in `item`.
    pub(crate) fn range(&self, expr: &Expr, item: Range) -> Range {
        let mut args = Vec::new();
        for argument in &expr.args {
            let inner = (args.len() + 1 == expr.args.len()).then(|| self.scope(&expr.op, &args)).flatten();
            args.push(self.range(argument, inner.unwrap_or(item)));
        }
        let is_of_one_word = expr.op.factors_its_argument() || expr.op == Op::Binary(Binary::NimProduct);
        if is_of_one_word && args.iter().any(|&range| magnitude(range) >= 0.99 * 2_f64.powi(63)) {
            // These helpers work in 64 bits, however wide the rest is.
            self.widest.set(f64::INFINITY);
        }
        let entries = |table: &[i64]| hull(table.iter().map(|&x| x as f64));
        let range = match &expr.op {
            _ if expr.is_condition() => (0.0, 1.0),
            Op::Int(number) => (*number as f64, *number as f64),
            Op::Constant(index) => self.constants[*index],
            Op::Letter(letter) => (u32::from(*letter).into(), u32::from(*letter).into()),
            Op::Item | Op::Partner | Op::Group => item,
            Op::Tuple | Op::Step(Step::Joined | Step::Visited) => {
                hull(args.iter().flat_map(|&(low, high)| [low, high]))
            }
            Op::Exponents => (0.0, 64.0),
            Op::Number(place) if *place < self.numbers.len() => self.numbers[*place],
            // A Grundy value is at most the number of moves, for which the pile is the best guide.
            Op::Number(_) | Op::Piles | Op::List(_) | Op::Recur | Op::Truth(_) | Op::Among(_) => self.input,
            Op::Unary(function) => unary(*function, args[0]),
            Op::Binary(operator) if is_bitwise(&expr.op) => {
                // The range of a bit operation already has room for every pattern of its bits.
                let side = |at: usize| {
                    if is_bitwise(&expr.args[at].op) { (args[at].0 / 2.0, args[at].1 / 2.0) } else { args[at] }
                };
                binary(*operator, side(0), side(1))
            }
            Op::Binary(operator) => binary(*operator, args[0], args[1]),
            Op::If => hull([args[1].0, args[1].1, args[2].0, args[2].1]),
            Op::Lookup(table) => entries(table),
            Op::Automaton(automaton) => entries(&automaton.output),
            Op::Step(Step::Map) => args[1],
            Op::Step(Step::Zip | Step::Beside | Step::DigitColumns | Step::Grouped) => args[2],
            Op::Step(Step::Scan(Binary::Add)) => (args[0].0.min(0.0) * self.longest, args[0].1.max(0.0) * self.longest),
            Op::Step(Step::Scan(operator)) => binary(*operator, args[0], args[0]),
            Op::Step(Step::Runs | Step::Stretches | Step::Indices | Step::Parents | Step::Depths | Step::Upward) => {
                (0.0, self.longest)
            }
            Op::Step(Step::Differences | Step::Gaps) => {
                (args[0].0.min(0.0) - args[0].1, args[0].1 - args[0].0.min(0.0))
            }
            Op::Step(Step::Places | Step::Counts) => (0.0, self.longest),
            Op::Step(_) => args[0],
            Op::Reduce(reducer) => {
                let elements = hull([0.0, args[0].0, args[0].1]);
                match reducer {
                    Reducer::Fold(Binary::Add) => (elements.0 * self.longest, elements.1 * self.longest),
                    Reducer::Fold(operator) => binary(*operator, elements, elements),
                    Reducer::First | Reducer::Last | Reducer::At => elements,
                    Reducer::AlternatingSum => {
                        (-magnitude(elements) * self.longest, magnitude(elements) * self.longest)
                    }
                    Reducer::Inversions => (0.0, self.longest * self.longest),
                    Reducer::UnbalancedColumns => (0.0, 128.0),
                    _ => (0.0, self.longest),
                }
            }
            Op::Sequence { .. } => (0.0, args[0].1 * (magnitude(args[1]) + magnitude(args[2])) + magnitude(args[3])),
        };
        self.widest.set(self.widest.get().max(magnitude(range)));
        range
    }
}

fn is_bitwise(op: &Op) -> bool {
    matches!(op, Op::Binary(Binary::Xor | Binary::BitAnd | Binary::BitOr))
}

fn unary(function: Unary, x: Range) -> Range {
    use Unary::*;
    match function {
        SquareRoot => (0.0, magnitude(x).sqrt()),
        Not | TrailingZeros | BitLength | BitCount | DigitSum | FactorCount | DistinctFactorCount => (0.0, 400.0),
        _ => (0.0, magnitude(x).max(1.0)),
    }
}

fn binary(operator: Binary, x: Range, y: Range) -> Range {
    match operator {
        Binary::Add => (x.0 + y.0, x.1 + y.1),
        Binary::Subtract => (x.0 - y.1, x.1 - y.0),
        Binary::Multiply => hull([x.0 * y.0, x.0 * y.1, x.1 * y.0, x.1 * y.1]),
        Binary::Divide => ((x.0 / y.0.max(1.0)).floor().min(0.0), x.1.max(0.0) / y.0.max(1.0)),
        Binary::Modulo => (0.0, y.1.max(0.0)),
        Binary::Min => (x.0.min(y.0), x.1.min(y.1)),
        Binary::Max => (x.0.max(y.0), x.1.max(y.1)),
        Binary::NimProduct if x.1.max(y.1) < u32::MAX.into() => (0.0, u32::MAX.into()),
        Binary::NimProduct => (0.0, u64::MAX as f64),
        Binary::Gcd => (0.0, magnitude(x).max(magnitude(y))),
        _ => {
            let top = 2.0 * magnitude(x).max(magnitude(y));
            (if x.0 < 0.0 || y.0 < 0.0 { -top } else { 0.0 }, top)
        }
    }
}
