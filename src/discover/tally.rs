//! Keeps a formula of a list up to date in constant time, where it sees the list only through sums and XORs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::formula::{Binary, Expr, Op, Point, Reducer, Step, Unary};
use crate::engine::ruleset::Tally;

pub(super) struct FormulaTally {
    /// The condition for a loss, with a number in place of each total.
    losing: Expr,
    /// The operator of each total, and its function of one pile.
    terms: Vec<(Binary, Expr)>,
    totals: Vec<i128>,
    /// Set once an answer rests on the formula.
    used: Arc<AtomicBool>,
}

impl FormulaTally {
    pub(super) fn new(losing: &Expr, used: Arc<AtomicBool>) -> Option<Self> {
        let mut terms = Vec::new();
        let losing = without_totals(losing, &mut terms);
        let is_safe = is_always_defined(&losing) && terms.iter().all(|(_, function)| is_always_defined(function));
        is_safe.then(|| Self { losing, totals: vec![0; terms.len()], terms, used })
    }

    fn count(&mut self, number: u64, sign: i128) {
        for ((operator, function), total) in self.terms.iter().zip(&mut self.totals) {
            let term = evaluate(function, &[number.into()]);
            *total = if *operator == Binary::Xor { *total ^ term } else { *total + sign * term };
        }
    }
}

impl Tally for FormulaTally {
    fn insert(&mut self, _place: u64, number: u64) {
        self.count(number, 1);
    }

    fn remove(&mut self, _place: u64, number: u64) {
        self.count(number, -1);
    }

    fn wins(&self) -> bool {
        self.used.store(true, Relaxed);
        evaluate(&self.losing, &self.totals) == 0
    }
}

fn evaluate(expr: &Expr, numbers: &[i128]) -> i128 {
    expr.evaluate(Point { numbers, constants: &[] }).expect("it is defined everywhere")
}

/// `expr` with a number in place of each total over the piles, which it adds to `terms`.
fn without_totals(expr: &Expr, terms: &mut Vec<(Binary, Expr)>) -> Expr {
    let function = |list: &Expr| match list.op {
        Op::Piles => Some(Expr::number(0)),
        Op::Step(Step::Map) if list.args[0].op == Op::Piles => {
            Some(list.args[1].replace(&Op::Item.into(), &Expr::number(0)))
        }
        _ => None,
    };
    let term = match expr.op {
        Op::Reduce(Reducer::Length) => function(&expr.args[0]).map(|_| (Binary::Add, 1.into())),
        Op::Reduce(Reducer::Fold(operator @ (Binary::Add | Binary::Xor))) => {
            function(&expr.args[0]).map(|function| (operator, function))
        }
        _ => None,
    };
    if let Some(term) = term {
        terms.push(term);
        return Expr::number(terms.len() - 1);
    }
    Expr::new(expr.op.clone(), Vec::from_iter(expr.args.iter().map(|argument| without_totals(argument, terms))))
}

/// Whether it has a value, far below 128 bits, for any numbers. A tally has no way to fail.
fn is_always_defined(expr: &Expr) -> bool {
    let modulus = |expr: &Expr| expr.args.get(1)?.as_int().filter(|&modulus| modulus > 0);
    let is_safe = match &expr.op {
        Op::Int(_) | Op::Truth(_) | Op::Number(_) | Op::If | Op::Among(_) | Op::Unary(Unary::Not) => true,
        Op::Binary(Binary::Divide | Binary::Modulo) => modulus(expr).is_some(),
        Op::Binary(operator) => !matches!(operator, Binary::Multiply | Binary::NimProduct),
        Op::Lookup(table) => {
            let index = &expr.args[0];
            index.op == Op::Binary(Binary::Modulo)
                && modulus(index).is_some_and(|by| usize::try_from(by).is_ok_and(|by| by <= table.len()))
        }
        _ => false,
    };
    is_safe && expr.args.iter().all(is_always_defined)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::discover::formula::Binary::*;

    fn total(operator: Binary, function: Expr) -> Expr {
        Expr::from(Op::Piles).map(function).reduce(Reducer::Fold(operator))
    }

    proptest! {
        #![proptest_config(crate::testing::config(64))]

        #[test]
        fn it_agrees_with_the_whole_formula(
            mut piles in prop::collection::vec(0..9_u64, 1..6),
            updates in prop::collection::vec((0..60_usize, 0..9_u64), 20),
        ) {
            let item = || Expr::from(Op::Item);
            let parity = total(Add, item()).with(Subtract, Expr::from(Op::Piles).reduce(Reducer::Length)).with(Modulo, 2);
            let losing = total(Xor, item().with(Modulo, 3).look_up(&[0, 2, 1])).with(Equal, parity);
            let mut tally = FormulaTally::new(&losing, Arc::default()).unwrap();
            piles.iter().for_each(|&pile| tally.insert(0, pile));
            for (place, new) in updates {
                let place = place % piles.len();
                tally.remove(0, std::mem::replace(&mut piles[place], new));
                tally.insert(0, new);
                prop_assert_eq!(tally.wins(), evaluate(&losing, &Vec::from_iter(piles.iter().map(|&x| x.into()))) == 0);
            }
        }
    }

    #[test]
    fn other_formulas_get_none() {
        let sum = || total(Add, Op::Item.into());
        for losing in [total(Max, Op::Item.into()), sum().with(Modulo, sum()), total(Xor, sum())] {
            assert!(FormulaTally::new(&losing, Arc::default()).is_none());
        }
    }
}
