//! The formulas of a discovery at work: their answers, and what those cost.

use super::discovery::Discovery;
use super::formula::{Binary, Expr, Op, Point, Reducer, Step, Unary};

impl Discovery {
    /// The Grundy value, if there is a formula for it and that is defined here.
    pub(crate) fn value_at(&self, numbers: &[i128], constants: &[i64]) -> Option<i128> {
        self.formulas.value.as_ref()?.evaluate(Point { numbers, constants })
    }

    /// Whether the player to move loses, if a formula says.
    pub(crate) fn is_losing_at(&self, numbers: &[i128], constants: &[i64]) -> Option<bool> {
        match &self.formulas.losing {
            Some(losing) => losing.evaluate(Point { numbers, constants }).map(|holds| holds != 0),
            None => self.value_at(numbers, constants).map(|value| value == 0),
        }
    }

    /// How many symbols the shorter of its formulas has.
    pub(crate) fn size(&self) -> usize {
        self.formulas.value.iter().chain(&self.formulas.losing).map(Expr::size).min().unwrap_or(0)
    }

    /// The size below which every one of the shortest positions was solved.
    pub(crate) fn reach(&self) -> u64 {
        self.solved.iter().map(|solved| solved.1.into()).max().unwrap_or(0)
    }

    /// About how many operations the dearer formula takes for each number of a position, with numbers up to `largest`.
    pub(crate) fn steps(&self, largest: u64) -> f64 {
        let each = |formula: &Expr| {
            let formula = formula.accelerated();
            let repeats = match formula.is_recursive() {
                true if formula.contains(&|op| matches!(op, Op::Constant(_))) => (largest as f64).sqrt(),
                true => 2.0 * (largest as f64).log2(),
                false => 0.0,
            };
            steps(&formula, largest as f64) * (1.0 + repeats)
        };
        self.formulas.value.iter().chain(&self.formulas.losing).map(each).fold(0.0, f64::max)
    }
}

pub(super) fn steps(expr: &Expr, largest: f64) -> f64 {
    let own = match &expr.op {
        op if op.factors_its_argument() => 200.0 + 5.0 * largest.powf(0.25),
        Op::Unary(Unary::PrimeCount) => largest.powf(0.75),
        Op::Binary(Binary::NimProduct) => 1000.0,
        Op::Automaton(_) | Op::Sequence { .. } | Op::Reduce(Reducer::UnbalancedColumns) => 2.0 * largest.log2(),
        Op::Unary(Unary::LowestFibonacci) => 4.0 * largest.log2(),
        Op::Step(Step::Sorted | Step::Distinct | Step::Counts) | Op::Binary(Binary::Gcd) => 20.0,
        Op::Step(Step::SortedBy | Step::Grouped | Step::Visited | Step::Parents | Step::Upward) => 40.0,
        Op::Reduce(Reducer::Mex | Reducer::Occurrences) => 10.0,
        Op::Reduce(Reducer::Inversions) => 200.0,
        Op::Step(Step::DigitColumns) => {
            let columns = largest.max(2.0).log(expr.args[1].as_int().map_or(2.0, |base| base as f64));
            return steps(&expr.args[0], largest) + columns * (3.0 + steps(&expr.args[2], largest).min(8.0));
        }
        Op::Int(_) | Op::Letter(_) | Op::Item | Op::Partner | Op::Group | Op::List(_) => 0.0,
        Op::Unary(Unary::Not | Unary::Absolute) => 1.0,
        Op::Unary(_) | Op::Among(_) => 10.0,
        _ => 1.0,
    };
    own + expr.args.iter().map(|argument| steps(argument, largest)).sum::<f64>()
}
