//! Pairs that lie along a Beatty sequence, or on one side of a quadratic-irrational slope, in exact integer form.
//!
//! Floating point only proposes coefficients. What is tested, and emitted, is integer arithmetic.

use crate::discover::data::{Data, Row, Target};
use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::Expr;
use crate::discover::formula::Unary::{Absolute, SquareRoot};

/// Which of the two numbers counts as the first.
type Order = fn(&Row) -> (i64, i64);

fn applies(data: &Data) -> bool {
    data.arity == Some(2) && data.target == Target::Losing && data.settings.len() == 1
}

fn as_given(row: &Row) -> (i64, i64) {
    (row.numbers[0].into(), row.numbers[1].into())
}

fn in_order(row: &Row) -> (i64, i64) {
    let (a, b) = as_given(row);
    (a.min(b), a.max(b))
}

fn both(operator: Binary) -> Expr {
    Expr::number(0).with(operator, Expr::number(1))
}

fn is_irrational_root(discriminant: i64) -> bool {
    discriminant > 0 && discriminant.isqrt().pow(2) != discriminant
}

/// The condition that the difference is the m-th of an arithmetic progression, and the smaller number the floor of a
/// linear function of m. Its shape is always the same, so that a sweep can compare its numbers.
pub(super) fn beatty(data: &Data) -> Option<Expr> {
    let losing = data.rows.iter().filter(|row| applies(data) && row.answer == 1).map(in_order);
    let mut pairs: Vec<(i64, i64)> = losing.map(|(low, high)| (high - low, low)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let pairs = pairs.get(2..).filter(|pairs| pairs.len() >= 4)?;
    let stride = pairs[1].0 - pairs[0].0;
    if stride == 0 || pairs.windows(2).any(|pair| pair[1].0 - pair[0].0 != stride) {
        return None;
    }
    let (first, last) = (pairs[0], pairs[pairs.len() - 1]);
    let slope = (last.1 - first.1) as f64 / (pairs.len() - 1) as f64;
    // The slope is a root of a y^2 + b y + c. The first guess makes the two coordinates complementary sequences.
    let others = (1..=4)
        .flat_map(|a| (-8..=8).map(move |b| (a, b, -(a as f64 * slope * slope + b as f64 * slope).round() as i64)));
    for (a, b, c) in std::iter::once((1, stride - 2, -stride)).chain(others) {
        let discriminant = b * b - 4 * a * c;
        let shifts = [1, stride, 2, 3].into_iter().flat_map(|scale| [0, 1, -1, 2, -2, 3].map(|shift| (scale, shift)));
        for (scale, shift) in shifts.filter(|_| is_irrational_root(discriminant)) {
            let divisor = 2 * a * scale;
            let room = pairs.iter().map(|&(difference, low)| {
                let x = difference / stride * scale + shift;
                low * divisor - ((discriminant * x * x).isqrt() - b * x)
            });
            let (least, most) = (room.clone().max()?, room.min()? + divisor - 1);
            if least > most {
                continue;
            }
            let difference = both(Subtract).apply(Absolute);
            let x = difference.clone().with(Divide, stride).with(Multiply, scale).with(Add, shift);
            let root = Expr::from(discriminant).with(Multiply, x.clone()).with(Multiply, x.clone()).apply(SquareRoot);
            let low = root.with(Add, x.with(Multiply, -b)).with(Add, 0.clamp(least, most)).with(Divide, divisor);
            let on_stride = difference.with(Modulo, stride).with(Equal, first.0 % stride);
            return Some(on_stride.with(And, both(Min).with(Equal, low)));
        }
    }
    None
}

/// A quadratic form whose sign tells the outcome, away from the edges and the diagonal.
pub(super) fn slope(data: &Data) -> Option<Expr> {
    let inner = |row: &&Row| applies(data) && in_order(row).0 > 0 && row.numbers[0] != row.numbers[1];
    let rows: Vec<&Row> = data.rows.iter().rev().filter(inner).collect();
    let losing = rows.iter().filter(|row| row.answer == 1).count();
    if losing < 8 || rows.len() - losing < 8 {
        return None;
    }
    let mut forms: Vec<[i64; 3]> =
        (1..=4).flat_map(|a| (-9..=9).flat_map(move |b| (-9..=9).map(move |c| [a, b, c]))).collect();
    forms.retain(|&[a, b, c]| is_irrational_root(b * b - 4 * a * c));
    forms.sort_by_key(|form| form.iter().map(|coefficient| coefficient.abs()).sum::<i64>());
    let orders: [(Order, _, _); 2] = [(in_order, both(Min), both(Max)), (as_given, Expr::number(0), Expr::number(1))];
    orders.into_iter().find_map(|(order, x, y)| {
        let &[a, b, c] = forms.iter().find(|[a, b, c]| {
            let side = |row: &Row| {
                let (x, y) = order(row);
                (a * y * y + b * x * y + c * x * x < 0) == (row.answer == 1)
            };
            rows.iter().all(|row| side(row) == side(rows[0]))
        })?;
        let term = |factor: i64, left: &Expr, right: &Expr| {
            Expr::from(factor).with(Multiply, left.clone().with(Multiply, right.clone()))
        };
        Some(term(a, &y, &y).with(Add, term(b, &Expr::number(0), &Expr::number(1))).with(Add, term(c, &x, &x)))
    })
}
