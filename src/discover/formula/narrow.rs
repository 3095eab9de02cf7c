//! Rewrites a formula to stay within 64 bits, by taking remainders before sums and products instead of after them.

use super::Binary::*;
use super::{Bounds, Expr, Op, Reducer};

impl Expr {
    /// A formula of the same value that fits 64 bits, or this one if it already does or none is found.
    pub(crate) fn narrowed(&self, bounds: &Bounds) -> Self {
        let other = (!bounds.fits(self, 64)).then(|| with_early_remainders(self));
        other.filter(|other| bounds.fits(other, 64)).unwrap_or_else(|| self.clone())
    }
}

fn with_early_remainders(expr: &Expr) -> Expr {
    let args = Vec::from_iter(expr.args.iter().map(with_early_remainders));
    match (&expr.op, &args[..]) {
        (Op::Binary(Modulo), [dividend, modulus]) if let Some(modulus @ 1..) = modulus.as_int() => {
            congruent(dividend, modulus).with(Modulo, modulus)
        }
        _ => Expr::new(expr.op.clone(), args),
    }
}

/// A formula with the same remainder as `expr`, whose sums and products are those of remainders.
fn congruent(expr: &Expr, modulus: i64) -> Expr {
    let remainder = |operand: &Expr| match operand.op {
        Op::Int(_) | Op::Binary(Add | Subtract) | Op::Reduce(Reducer::Fold(Add)) => congruent(operand, modulus),
        _ => congruent(operand, modulus).with(Modulo, modulus),
    };
    match (&expr.op, &expr.args[..]) {
        (Op::Binary(operator @ (Add | Subtract | Multiply)), [left, right]) => {
            remainder(left).with(*operator, remainder(right))
        }
        (Op::Reduce(Reducer::Fold(Add)), [list]) => {
            list.clone().map(Expr::from(Op::Item).with(Modulo, modulus)).reduce(Reducer::Fold(Add))
        }
        _ => expr.clone(),
    }
}
