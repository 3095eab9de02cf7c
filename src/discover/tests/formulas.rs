//! Random formulas, and what must hold for all of them.

use proptest::prelude::*;
use proptest::sample::select;

use crate::discover::formula::Binary::*;
use crate::discover::formula::Unary::*;
use crate::discover::formula::{Bounds, Expr, LARGEST_INPUT, Op, Point};
use crate::testing::config;

/// Formulas in two numbers, with no function that is slow for large ones.
pub(super) fn formula() -> impl Strategy<Value = Expr> {
    let leaf = prop_oneof![(0..2_usize).prop_map(Expr::number), (-2..6_i64).prop_map(Expr::from)];
    leaf.prop_recursive(4, 12, 3, |part| {
        let arithmetic = select(vec![Add, Subtract, Multiply, Divide, Modulo, Xor, BitAnd, BitOr, Min, Max, Gcd]);
        let comparison = select(vec![Equal, Unequal, Less, AtMost, Greater, AtLeast]);
        let function = select(vec![Not, Absolute, SquareRoot, TrailingZeros, BitLength, BitCount, LowestBit, HighestBit, OddPart, DigitSum]);
        let condition = (part.clone(), comparison, part.clone()).prop_map(|(x, operator, y)| x.with(operator, y)).boxed();
        prop_oneof![
            6 => (part.clone(), arithmetic, part.clone()).prop_map(|(x, operator, y)| x.with(operator, y)),
            2 => (part.clone(), function).prop_map(|(x, function)| x.apply(function)),
            1 => (condition.clone(), select(vec![And, Or]), condition.clone()).prop_map(|(x, join, y)| x.with(join, y).apply(Not)),
            1 => (condition.clone(), part.clone(), part.clone()).prop_map(|(test, x, y)| test.choose(x, y)),
            1 => part.clone().prop_map(|x| x.with(Modulo, 3).look_up(&[4, -1, 0])),
            1 => part.prop_map(|x| x.among(&[0, 2, 5]).negated()),
            1 => condition,
        ]
    })
}

fn number() -> impl Strategy<Value = i128> {
    prop_oneof![0..8_i128, 0..=i128::from(LARGEST_INPUT)]
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn rewriting_keeps_values(expr in formula(), a in 0..12_i128, b in 0..100_i128) {
        let point = Point { numbers: &[a, b], constants: &[] };
        if let Some(value) = expr.evaluate(point) {
            prop_assert_eq!(expr.simplified().evaluate(point), Some(value));
            prop_assert_eq!(expr.negated().evaluate(point), Some((value == 0).into()));
        }
    }

    #[test]
    fn bounds_hold(expr in formula(), a in number(), b in number()) {
        if let Some(value) = expr.evaluate(Point { numbers: &[a, b], constants: &[] }) {
            let (low, high) = Bounds::new([]).range(&expr, (0.0, 0.0));
            let slack = 1e-9 * low.abs().max(high.abs());
            prop_assert!(low - slack <= value as f64 && value as f64 <= high + slack, "{value} is not in {low}..{high}");
        }
    }

    #[test]
    fn early_remainders_keep_values(expr in formula(), modulus in 1..7_i64, a in number(), b in number()) {
        let expr = expr.with(Multiply, Expr::number(0)).with(Modulo, modulus);
        let point = Point { numbers: &[a, b], constants: &[] };
        if let Some(value) = expr.evaluate(point) {
            prop_assert_eq!(expr.narrowed(&Bounds::new([])).evaluate(point), Some(value));
        }
    }

    #[test]
    fn leaps_land_where_steps_do(n in 0..5000_i128, k in 2..60_i64) {
        let by = |operator| Expr::number(0).with(operator, Op::Constant(0));
        let call = Expr::new(Op::Recur, [Expr::number(0).with(Subtract, by(Divide)).with(Subtract, 1)]);
        let steps = by(Modulo).with(Equal, 0).choose(by(Divide), call);
        let point = Point { numbers: &[n], constants: &[k] };
        prop_assert_ne!(steps.accelerated(), steps.clone());
        prop_assert_eq!(steps.accelerated().evaluate(point), steps.evaluate(point));
    }
}
