//! The XOR, the sum or an extreme of one function of each pile, over all piles or some view of them. The
//! exponents of the primes in a lone pile count as piles too.

use std::ops::ControlFlow;

use super::bank::Bank;
use super::effort::Subsearch;
use super::terms::{self, fold, item};
use crate::discover::data::{Data, Row, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::{Expr, Op, Reducer};
use crate::theory::{Budget, Result};

/// The value of a position with only one pile, as a function of [`item`], unless it is just the size.
pub(super) fn function_of_one_pile(data: &Data, subsearch: Subsearch, budget: &Budget) -> Result<Option<Expr>> {
    let alone = |row: &&Row| match data.arity {
        Some(_) => row.numbers[1..].iter().all(|&number| number == 0),
        None => row.numbers.len() == 1,
    };
    let rows = data.rows.iter().filter(alone).map(|row| Row { numbers: row.numbers[..1].into(), ..row.clone() });
    let single = Data::new(data.target, Some(1), data.settings.clone(), rows.collect());
    if data.target == Target::Losing || single.rows.len() < 16 {
        return Ok(None);
    }
    let function = subsearch.part(&single, budget)?.map(|found| found.replace(&Expr::number(0), &item()));
    Ok(function.filter(|function| !function.args.is_empty()))
}

/// The cheapest functions of one pile and the constants.
fn functions(data: &Data, count: usize, budget: &Budget) -> Result<Vec<Expr>> {
    let row = |size: u32| Row { numbers: [size][..].into(), setting: size as usize % data.settings.len(), answer: 0 };
    let sizes = Data::new(Target::Value, Some(1), data.settings.clone(), (0..48).map(row).collect());
    let (leaves, probes, mut found) = (terms::plain(&sizes), Vec::from_iter(0..48), Vec::new());
    Bank::new(&sizes, &probes, &leaves, 8 * count, budget).enumerate(budget, |bank, candidate| {
        found.push(bank.expr(candidate.node).replace(&Expr::number(0), &item()));
        if found.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(found)
}

/// Tries `count` functions.
pub(super) fn search(data: &Data, count: usize, subsearch: Subsearch, budget: &Budget) -> Result<Option<Expr>> {
    if data.arity == Some(0) {
        return Ok(None);
    }
    let endings: Vec<Expr> = match data.target {
        Target::Value => vec![item(), item().with(Modulo, 2), item().with(Modulo, 3)],
        Target::Losing => [item(), item().with(Modulo, 2)]
            .into_iter()
            .flat_map(|total| [total.clone().with(Equal, 0), total.clone().with(Equal, 1), total.with(Unequal, 0)])
            .collect(),
    };
    let is_lone = data.arity == Some(1);
    let views = match data.arity {
        Some(1) => vec![Expr::new(Op::Exponents, [Expr::number(0)])],
        Some(2) => Vec::new(),
        _ => terms::views(),
    };
    let (probes, mut meter) = (data.probes(32, &[]), budget.meter());
    let learned = if is_lone { None } else { function_of_one_pile(data, subsearch, budget)? };
    for (rank, function) in learned.into_iter().chain(functions(data, count, budget)?).enumerate() {
        let whole =
            [Xor, Add, Max, Min].into_iter().filter(|_| !is_lone).map(|operator| fold(data, operator, &function));
        let partial = views.iter().filter(|_| rank < count / 4).flat_map(|view| {
            [Xor, Add].map(|operator| view.clone().map(function.clone()).reduce(Reducer::Fold(operator)))
        });
        for total in whole.chain(partial) {
            meter.spend(1000)?;
            let mut alive: Vec<&Expr> = endings.iter().collect();
            for row in probes.iter().map(|&at| &data.rows[at]) {
                let value = data.evaluate(&total, row).and_then(|value| i64::try_from(value).ok());
                alive.retain(|ending| value.is_some_and(|x| data.agrees(&ending.replace(&item(), &x.into()), row)));
                if alive.is_empty() {
                    break;
                }
            }
            if let Some(found) = alive.iter().find_map(|ending| data.complete(&ending.replace(&item(), &total)).ok()) {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}
