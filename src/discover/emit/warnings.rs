//! Where emitted code is slow or may be wrong, which its user must be told before a judge does.

use super::Language;
use super::module::{Module, Target};
use crate::discover::formula::{Binary, Expr, Op, Unary};

/// `found` has the formulas as they were discovered, and `written` as they are in the code.
pub(super) fn of(found: &Module, written: &Module, target: Target) -> Vec<String> {
    let has = |test: fn(&Op) -> bool| written.formulas().any(|formula| formula.contains(&test));
    let bounds = |largest: u64| written.names.bounds().with_limits(largest, target.longest);
    let mut warnings = Vec::new();
    let mut warn = |applies: bool, text: &str| warnings.extend(applies.then(|| text.to_owned()));
    warn(
        target.has_updates && written.names.is_list && written.upkeep(&bounds(target.largest)).is_none(),
        "this formula cannot be kept up to date, so each update goes through the whole list. That is too slow for a \
         judge once the number of piles times the number of updates passes about 10^7, or 10^6 in Python.",
    );
    warn(
        has(|op| *op == Op::Unary(Unary::PrimeCount)),
        "prime_count(n) takes about n^0.75 steps at every call. That is too slow for a judge beyond about 10^10, or \
         for many numbers, which call for a sieve.",
    );
    warn(
        has(Op::factors_its_argument),
        "each number is factored afresh, in about n^0.25 steps. That is too slow for a judge beyond about 10^5 \
         numbers up to 10^9, or 100 near 10^18, and a tenth of that in Python.",
    );
    warn(
        target.language == Language::Python && has(|op| *op == Op::Binary(Binary::NimProduct)),
        "a nim product of large numbers takes about 100 calls, which is too slow for a judge beyond about 10^4 of them.",
    );
    warn(
        found.formulas().any(recurs_by_a_constant),
        "the recurrence takes more steps as the constants grow, up to about the square root of the pile. That may be \
         too slow for a judge with piles beyond about 10^9.",
    );
    warn(
        written.names.is_restricted,
        "the formula is only for the positions that the game allows (in a rule file, by `valid`). The code does not \
         check that, and for any other numbers its answer means nothing.",
    );
    let fits = |largest: u64| written.formulas().all(|formula| bounds(largest).fits(formula, 128));
    if target.language != Language::Python && !fits(target.largest) {
        let digits = (0..19).rev().find(|&digits| fits(10_u64.pow(digits))).unwrap_or(0);
        warnings.push(format!("the arithmetic may overflow for numbers above 10^{digits}. That of Python does not."));
    }
    for (old, new) in found.names.constants.iter().zip(&written.names.constants).filter(|(old, new)| old.0 != new.0) {
        warnings.push(format!(
            "the constant `{}` is called `{}` here, to keep clear of the language's own names.",
            old.0, new.0
        ));
    }
    warnings
}

/// Whether it calls itself for a pile that is smaller by an amount that depends on a constant.
fn recurs_by_a_constant(expr: &Expr) -> bool {
    let is_own = expr.op == Op::Recur
        && expr.contains(&|op| matches!(op, Op::Constant(_)))
        && expr.contains(&|op| *op == Op::Binary(Binary::Subtract));
    is_own || expr.args.iter().any(recurs_by_a_constant)
}
