//! One expression for the whole table.

use std::ops::ControlFlow;

use super::bank::{Bank, Leaf, UNDEFINED, combine, narrow};
use crate::discover::data::{Data, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::Expr;
use crate::theory::{Budget, Result};

const PROBES: usize = 48;
/// How often the search starts again with a counterexample among its probes.
const RESTARTS: usize = 16;
/// The largest number that is read off the data for a comparison, a factor or an offset.
const LARGEST_FITTED: i32 = 24;

/// The cheapest expression over `leaves` that fits, among the first `work`.
pub(super) fn search(data: &Data, leaves: &[Leaf], mut work: usize, budget: &Budget) -> Result<Option<Expr>> {
    let mut counterexamples = Vec::new();
    if let Some(Ok(constant)) = data.rows.last().map(|row| data.complete(&data.literal(row.answer))) {
        return Ok(Some(constant));
    }
    for _ in 0..RESTARTS {
        let probes = data.probes(PROBES, &counterexamples);
        let answers: Vec<i32> = probes.iter().map(|&at| narrow(Some(data.rows[at].answer.into()))).collect();
        let Some(other) = answers.iter().position(|&answer| answer != answers[0]) else { return Ok(None) };
        let mut bank = Bank::new(data, &probes, leaves, work, budget);
        let judge = |expr: Expr| Some(data.complete(&expr)).filter(|result| *result != Err(None));
        let direct = bank.enumerate(budget, |bank, candidate| {
            let expr = || bank.expr(candidate.node);
            let fitted = match data.target {
                Target::Value => scaled(candidate.values, &answers, other, expr),
                Target::Losing => None,
            };
            let fitted = fitted.or_else(|| separating(candidate.values, &answers, other, expr));
            fitted.and_then(judge).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        })?;
        match direct.or_else(|| meet(&bank, &answers).filter(|_| data.target == Target::Value).and_then(judge)) {
            Some(Ok(found)) => return Ok(Some(found)),
            Some(Err(Some(row))) if bank.work > 0 => counterexamples.push(row),
            _ => break,
        }
        work = bank.work;
    }
    Ok(None)
}

/// A multiple of the expression plus a number, if that gives the answers. The answer at `other` is not the first.
fn scaled(values: &[i32], answers: &[i32], other: usize, expr: impl Fn() -> Expr) -> Option<Expr> {
    let rise = i64::from(answers[other]) - i64::from(answers[0]);
    let factor = rise.checked_div(i64::from(values[other]) - i64::from(values[0]))?;
    let shift = i64::from(answers[0]) - factor * i64::from(values[0]);
    let fits = factor.abs().max(shift.abs()) <= LARGEST_FITTED.into()
        && values.iter().zip(answers).all(|(&value, &answer)| factor * i64::from(value) + shift == i64::from(answer));
    fits.then(|| Expr::from(factor).with(Multiply, expr()).with(Add, shift))
}

/// A comparison of the expression with a number that holds exactly where the answer is 1.
fn separating(values: &[i32], answers: &[i32], other: usize, expr: impl Fn() -> Expr) -> Option<Expr> {
    let (yes, no) = if answers[0] == 1 { (values[0], values[other]) } else { (values[other], values[0]) };
    let explains = |test: &dyn Fn(i32) -> bool| {
        values.iter().zip(answers).all(|(&value, &answer)| value != UNDEFINED && i32::from(test(value)) == answer)
    };
    let compare = |operator, number: i32| {
        (number.unsigned_abs() <= LARGEST_FITTED as u32).then(|| expr().with(operator, i64::from(number)))
    };
    if explains(&|value| value == yes) {
        return compare(Equal, yes);
    }
    if explains(&|value| value != no) {
        return compare(Unequal, no);
    }
    // The highest value on the lower side must lie below all on the other; most candidates fail within a few probes.
    let (lower, mut top, mut bottom) = (i32::from(yes < no), i32::MIN, i32::MAX);
    for (&value, &answer) in values.iter().zip(answers) {
        if answer == lower {
            top = top.max(value)
        } else {
            bottom = bottom.min(value)
        }
        if top >= bottom || value == UNDEFINED || !(0..=1).contains(&answer) {
            return None;
        }
    }
    match (top < 0, lower == 1) {
        (true, true) => compare(Less, bottom.min(0)),
        (true, false) => compare(AtLeast, bottom.min(0)),
        (false, true) => compare(AtMost, top),
        (false, false) => compare(Greater, top),
    }
}

/// Two kept expressions whose sum, difference or XOR gives the answers, which doubles the reach of the enumeration.
fn meet(bank: &Bank<'_>, answers: &[i32]) -> Option<Expr> {
    let mut missing = answers.to_vec();
    bank.kept().find_map(|(node, values)| {
        [(Subtract, Add), (Add, Subtract), (Xor, Xor)].into_iter().find_map(|(undo, operator)| {
            missing.copy_from_slice(values);
            combine(undo, answers, &mut missing);
            let partner = bank.find(&missing).filter(|_| !missing.contains(&UNDEFINED))?;
            Some(bank.expr(partner).with(operator, bank.expr(node)))
        })
    })
}
