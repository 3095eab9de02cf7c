//! The families of patterns, one a file, and the order in which they are tried.

mod automaton;
mod bank;
mod cases;
mod digits;
mod expression;
mod leaves;
mod lookup;
mod mask;
mod pairs;
pub(super) mod period;
mod piles;
mod sparse;
mod sweep;

use self::bank::Leaf;
use super::data::{Data, Row};
use super::formula::Expr;
use super::parallel;
use crate::theory::{Budget, ErrorKind, Result};

/// No other family could shorten a formula of this size by much.
const PLAINLY_SIMPLE: usize = 7;

/// How much work each family may do. It is counted in candidates, so the result does not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    Glance,
    Usual,
    Thorough,
}

impl Effort {
    fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[self as usize]
    }

    fn cases(self) -> cases::Limits {
        self.pick([
            cases::Limits { expressions: 6_000, conditions: 4_000, beam: &[2, 1], attempts: 2 },
            cases::Limits { expressions: 90_000, conditions: 16_000, beam: &[4, 2, 1], attempts: 3 },
            cases::Limits { expressions: 400_000, conditions: 50_000, beam: &[6, 2, 1], attempts: 4 },
        ])
    }
}

/// The shortest formula that any family finds for every row of `data`, if it is much shorter than the data.
pub(super) fn best(data: &Data, effort: Effort, budget: &Budget) -> Result<Option<Expr>> {
    let short = |expr: &Expr| data.justifies(expr);
    if data.rows.is_empty() {
        return Ok(None);
    }
    let leaves = leaves::of(data, budget)?;
    let glimpse = expression::search(data, &leaves, 3_000, budget)?.filter(short);
    if glimpse.as_ref().is_some_and(|expr| expr.size() <= PLAINLY_SIMPLE) {
        return Ok(glimpse);
    }
    let families: [&(dyn Fn() -> Result<Option<Expr>> + Sync); 11] = [
        &|| expression::search(data, &leaves, effort.pick([60_000, 800_000, 5_000_000]), budget),
        &|| period::search(data, budget),
        &|| Ok(sparse::shape(data).and_then(|shape| data.complete(&shape).ok())),
        &|| Ok(pairs::beatty(data).and_then(|shape| data.complete(&shape).ok())),
        &|| piles::search(data, effort.pick([100, 1_000, 5_000]), budget),
        &|| cases::search(data, &leaves, effort.cases(), budget),
        &|| if effort == Effort::Glance { Ok(None) } else { with_special_cases(data, &leaves, effort, budget) },
        &|| sweep::search(data, effort, budget),
        &|| Ok(digits::search(data)),
        &|| lookup::search(data, &leaves, budget),
        &|| Ok(automaton::search(data)),
    ];
    let (mut found, mut failure) = (Vec::from_iter(glimpse), None);
    for result in parallel::map(families, budget.threads(), |family| family()) {
        match result {
            Ok(expr) => found.extend(expr.filter(short)),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => failure = Some(error),
        }
    }
    match (found.into_iter().min_by_key(Expr::size), failure) {
        (None, Some(error)) => Err(error),
        (best, _) => Ok(best),
    }
}

/// A general rule that holds away from the small piles, used as one more leaf in cases that cover those too.
fn with_special_cases(data: &Data, leaves: &[Leaf], effort: Effort, budget: &Budget) -> Result<Option<Expr>> {
    let limits = if effort == Effort::Thorough { Effort::Usual } else { Effort::Glance }.cases();
    let ordinary: [fn(&Row) -> bool; 2] = [|row| row.level() > 2, |row| row.numbers.iter().all(|&number| number > 1)];
    for is_ordinary in ordinary.into_iter().filter(|_| data.arity != Some(1)) {
        let rows = data.rows.iter().filter(|row| is_ordinary(row)).cloned().collect();
        let most = Data::new(data.target, data.arity, data.settings.clone(), rows);
        if let Some(general) = cases::search(&most, leaves, limits, budget)?
            && let Some(found) = cases::search(data, &[&[(general, 1)], leaves].concat(), limits, budget)?
        {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// A formula for a part of a larger one, which therefore cannot call itself.
fn part(data: &Data, effort: Effort, budget: &Budget) -> Result<Option<Expr>> {
    Ok(best(data, effort, &budget.clone().with_threads(1))?.filter(|expr| !expr.is_recursive()))
}
