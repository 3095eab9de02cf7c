//! Sizes that follow a linear recurrence, such as powers or Fibonacci numbers: either the few at which the outcome is
//! unusual, or those at which the answer changes.

use super::period::Repeat;
use crate::discover::data::{Data, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::{Expr, Op, Reducer};

const MOST_TERMS: usize = 200;
const MOST_FIRST_TERMS: usize = 24;

/// A formula whose shape is the same for similar games, so that a sweep can compare its numbers.
pub(super) fn shape(data: &Data) -> Option<Expr> {
    data.sequence()?;
    let fits = |expr: &Expr| data.complete(expr).is_ok();
    let members = |answer: i64| {
        let rows = data.rows.iter().filter(|row| row.answer == answer && row.level() > 0);
        let last = recurrence(&rows.map(|row| row.level().into()).collect::<Vec<_>>())?.reduce(Reducer::Last);
        Some(last.with(if answer == 1 { Equal } else { Unequal }, Expr::number(0))).filter(fits)
    };
    let sets = [1, 0].into_iter().filter(|_| data.target == Target::Losing);
    sets.filter_map(members).chain([false, true].into_iter().filter_map(|first| runs(data, first).filter(fits))).next()
}

/// Stretches of equal answers, whose answers repeat or count up. The start of the first may be part of the pattern.
fn runs(data: &Data, with_first: bool) -> Option<Expr> {
    let runs: Vec<_> = data.rows.chunk_by(|a, b| a.answer == b.answer).map(|run| &run[0]).collect();
    let starts: Vec<i64> = runs.get(usize::from(!with_first)..)?.iter().map(|row| row.level().into()).collect();
    let rank = recurrence(&starts)?.reduce(Reducer::Length);
    let answers: Vec<Option<i64>> =
        with_first.then_some(None).into_iter().chain(runs.iter().map(|row| Some(row.answer))).collect();
    let mut repeats = (1..=answers.len() / 3).map(|length| Repeat::of_length(&answers, length));
    let repeat = repeats.find(|repeat| repeat.preperiod <= 3 && repeat.saltus().is_some())?;
    let length = repeat.length() as i64;
    if data.target == Target::Losing && repeat.saltus() != Some(0) {
        return None;
    }
    let base = data.entry(&repeat.bases, rank.clone().with(Modulo, length));
    Some(match repeat.saltus()? {
        0 => base,
        saltus => rank.with(Divide, length).with(Multiply, saltus).with(Add, base),
    })
}

/// The list of the terms up to n of the simplest recurrence that continues `terms`.
fn recurrence(terms: &[i64]) -> Option<Expr> {
    let count = terms.len();
    if count > MOST_TERMS {
        return None;
    }
    let lags = (1..=6).flat_map(|near| {
        let pairs = (near + 1..=near + 16).flat_map(move |far| [1, -1, 2, -2, 3].map(|b| (near, far, b)));
        pairs.chain([(near, near, 0)])
    });
    let solve = |(near, far, b): (usize, usize, i64)| {
        let rest = |i: usize| terms[i] - b * terms[i - far];
        let last = count.checked_sub(1).filter(|&last| last > far)?;
        let a = (rest(last) - rest(last - 1)).checked_div(terms[last - near] - terms[last - 1 - near])?;
        let c = rest(last) - a * terms[last - near];
        let first = (far..count).rfind(|&i| rest(i) != a * terms[i - near] + c).map_or(far, |wrong| wrong + 1);
        let confirmed = count - first >= 3 + usize::from(b != 0) && c.abs() <= 2 * a + 8;
        if !confirmed || first > MOST_FIRST_TERMS || a < 1 || a + b < 2 && b >= 0 {
            return None;
        }
        let numbers = [a, b, c].into_iter().chain(terms[..first].iter().copied()).map(Expr::from);
        let args: Vec<Expr> = std::iter::once(Expr::number(0)).chain(numbers).collect();
        Some((2 * first + usize::from(b != 0) + usize::from(c != 0), Expr::new(Op::Sequence { near, far }, args)))
    };
    lags.filter_map(solve).min_by_key(|found| found.0).map(|found| found.1)
}
