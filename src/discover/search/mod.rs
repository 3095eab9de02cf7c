//! The families of patterns, one a file, and the order in which they are tried.

mod automaton;
mod bank;
mod cases;
mod digits;
mod effort;
mod expression;
pub(super) mod features;
mod few;
mod leaves;
mod lookup;
mod mask;
mod pairs;
pub(super) mod period;
mod piles;
mod sparse;
mod sweep;
mod terms;

use self::bank::Leaf;
pub(crate) use self::effort::Effort;
use self::effort::Subsearch;
use super::data::{Data, Row};
use super::formula::{Binary, Expr, Op, Unary};
use crate::theory::{Budget, ErrorKind, Result, threads};

/// No other family could shorten a formula of this size by much.
const PLAINLY_SIMPLE: usize = 7;

/// The shortest formula that any family finds for every row of `data`, if it is much shorter than the data.
pub(super) fn best(data: &Data, effort: Effort, budget: &Budget) -> Result<Option<Expr>> {
    let short = |expr: &Expr| data.justifies(expr);
    if data.rows.is_empty() {
        return Ok(None);
    }
    let subsearch = Subsearch(best);
    let listed = few::listed(data);
    let leaves = leaves::of(data, subsearch, budget)?;
    let glimpse = expression::search(data, &leaves, 3_000, budget)?.filter(short);
    if glimpse.as_ref().is_some_and(|expr| weight(expr) <= PLAINLY_SIMPLE && (listed.is_none() || is_linear(expr))) {
        return Ok(glimpse);
    }
    if listed.is_some() {
        return Ok(listed);
    }
    let families: [&(dyn Fn() -> Result<Option<Expr>> + Sync); 12] = [
        &|| expression::search(data, &leaves, effort.pick([60_000, 800_000, 5_000_000]), budget),
        &|| features::search(data, effort, budget),
        &|| period::search(data, budget),
        &|| Ok(sparse::shape(data).and_then(|shape| data.complete(&shape).ok())),
        &|| Ok(pairs::beatty(data).and_then(|shape| data.complete(&shape).ok())),
        &|| piles::search(data, effort.pick([100, 1_000, 5_000]), subsearch, budget),
        &|| cases::search(data, &leaves, effort.cases(), budget),
        &|| if effort == Effort::Glance { Ok(None) } else { with_special_cases(data, &leaves, effort, budget) },
        &|| sweep::search(data, effort, subsearch, budget),
        &|| Ok(digits::search(data)),
        &|| lookup::search(data, &leaves, subsearch, budget),
        &|| Ok(automaton::search(data)),
    ];
    let (mut found, mut failure) = (Vec::from_iter(glimpse), None);
    for result in threads::map(families, budget.threads(), |family| family()) {
        match result {
            Ok(expr) => found.extend(expr.filter(short)),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => failure = Some(error),
        }
    }
    match (found.into_iter().min_by_key(|expr| (weight(expr), !is_linear(expr))), failure) {
        (None, Some(error)) => Err(error),
        (best, _) => Ok(best),
    }
}

/// Whether it multiplies and divides only by numbers, and uses no function. Such a formula can often be proved.
fn is_linear(expr: &Expr) -> bool {
    let is_own = match expr.op {
        Op::Binary(Binary::Multiply) => expr.args.iter().any(|factor| factor.as_int().is_some()),
        Op::Binary(Binary::Divide | Binary::Modulo) => expr.args[1].as_int().is_some(),
        Op::Binary(Binary::Gcd | Binary::NimProduct) | Op::Recur | Op::Sequence { .. } | Op::Exponents => false,
        Op::Unary(function) => matches!(function, Unary::Not | Unary::Absolute),
        _ => true,
    };
    is_own && expr.args.iter().all(is_linear)
}

/// Its size, with a nim product as the several symbols that it is to a reader.
fn weight(expr: &Expr) -> usize {
    expr.size() + 4 * usize::from(expr.contains(&|op| *op == Op::Binary(Binary::NimProduct)))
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
