//! What the enumeration starts from: the numbers of a position, and features that would cost too much to rebuild.

use super::bank::Leaf;
use super::effort::Subsearch;
use super::terms::{all, constants, fold, item, plain, views};
use super::{pairs, piles, sweep};
use crate::discover::data::Data;
use crate::discover::formula::Binary::*;
use crate::discover::formula::Reducer::*;
use crate::discover::formula::Step::*;
use crate::discover::formula::Unary::{Absolute, LowestFibonacci, SquareRoot};
use crate::discover::formula::{Expr, Op};
use crate::theory::{Budget, Result};

pub(super) fn of(data: &Data, subsearch: Subsearch, budget: &Budget) -> Result<Vec<Leaf>> {
    let mut leaves = plain(data);
    match data.arity {
        Some(0) => {}
        Some(1) => leaves.extend(of_one_pile(data, budget)?),
        Some(2) => leaves.extend(of_pair(data)),
        Some(_) => leaves.extend(of_tuple(data)),
        None => leaves.extend(of_list(data)),
    }
    if data.arity.is_none_or(|arity| arity > 1) {
        let shifted = [item().with(Add, 1), item().with(Subtract, 1), item().with(Divide, 2)];
        let residues = moduli(data).into_iter().chain((3..=4).map(Expr::from)).map(|by| item().with(Modulo, by));
        let learned = piles::function_of_one_pile(data, subsearch, budget)?.map(|function| (function, 2));
        for (function, cost) in shifted.into_iter().chain(residues).map(|function| (function, 3)).chain(learned) {
            leaves.extend([Xor, Max, BitOr, Add].map(|operator| (fold(data, operator, &function), cost)));
        }
    }
    Ok(leaves)
}

/// The lengths that periods usually have, in terms of the constants.
fn moduli(data: &Data) -> Vec<Expr> {
    let mut moduli = Vec::new();
    for (index, constant) in constants(data).enumerate() {
        moduli.extend([constant.clone(), constant.clone().with(Add, 1)]);
        moduli.extend(constants(data).take(index).map(|other| other.with(Add, constant.clone())));
    }
    moduli
}

fn of_one_pile(data: &Data, budget: &Budget) -> Result<Vec<Leaf>> {
    let n = || Expr::number(0);
    let root = |factor: i64| n().with(Multiply, factor).with(Multiply, n()).apply(SquareRoot);
    let fibonacci =
        Expr::new(Op::Sequence { near: 1, far: 2 }, [n(), 1.into(), 1.into(), 0.into(), 1.into(), 2.into()]);
    let mut leaves = vec![
        (n().with(Multiply, 8).with(Add, 1).apply(SquareRoot).with(Subtract, 1).with(Divide, 2), 4),
        (n().with(Add, root(5)).with(Divide, 2), 5),
        (root(2), 5),
        (n().apply(LowestFibonacci), 4),
        (fibonacci.clone().reduce(Last), 5),
        (fibonacci.reduce(Length), 5),
    ];
    leaves.extend([Xor, Max, Gcd].map(|operator| (Expr::new(Op::Exponents, [n()]).reduce(Fold(operator)), 4)));
    let moduli = moduli(data).into_iter().chain(sweep::period(data, budget)?);
    leaves.extend(moduli.flat_map(|by| [(n().with(Modulo, by.clone()), 2), (n().with(Divide, by), 2)]));
    Ok(leaves)
}

fn of_pair(data: &Data) -> Vec<Leaf> {
    let both = |operator| Expr::number(0).with(operator, Expr::number(1));
    let square = |place| Expr::number(place).with(Multiply, Expr::number(place));
    let mut leaves = vec![
        (both(Subtract).apply(Absolute), 2),
        (both(Max).with(Divide, both(Min)), 3),
        (both(Max).with(Modulo, both(Min)), 3),
        (square(0).with(Subtract, square(1)).apply(Absolute), 3),
        (square(0).with(Add, square(1)), 4),
    ];
    leaves.extend([Min, Max, Add, Multiply, Xor, Gcd].map(|operator| (both(operator), 2)));
    leaves.extend([0, 1].map(|place| (Expr::number(place).apply(LowestFibonacci), 4)));
    leaves.extend([0, -1, 1].map(|shift| (fold(data, NimProduct, &item().with(Add, shift)), 4)));
    leaves.extend(
        moduli(data).into_iter().flat_map(|by| [Modulo, Divide].map(|part| (both(Min).with(part, by.clone()), 3))),
    );
    leaves.extend(pairs::beatty(data).into_iter().chain(pairs::slope(data)).map(|learned| (learned, 2)));
    leaves
}

fn of_tuple(data: &Data) -> Vec<Leaf> {
    let sorted = || all().step(Sorted);
    let mut leaves = vec![
        (sorted().step(Rest).reduce(First), 2),
        (sorted().reduce(CountOfFirst), 3),
        (sorted().step(Reversed).reduce(CountOfFirst), 3),
        (fold(data, Add, &item().with(Modulo, 2)), 2),
        (Expr::new(Op::Reduce(UnbalancedColumns), [all(), 3.into()]), 3),
    ];
    leaves.extend([Min, Max, Add, Xor, Gcd, BitOr, Multiply].map(|operator| (fold(data, operator, &item()), 2)));
    leaves
}

fn of_list(data: &Data) -> Vec<Leaf> {
    let count = |condition: Expr| all().map(condition).reduce(Fold(Add));
    let ones = |list: Expr| list.map(item().with(Equal, 1)).reduce(Leading);
    let but_last = |list: Expr| list.step(ButLast);
    let descending = || all().step(Sorted).step(Reversed);
    let mut leaves = vec![
        (all().reduce(Fold(Add)), 1),
        (all().reduce(Fold(Xor)), 1),
        (all().reduce(Fold(Max)), 1),
        (all().reduce(Fold(Gcd)), 2),
        (all().reduce(Fold(BitOr)), 3),
        (all().map(item().with(Modulo, 2)).reduce(Fold(Max)), 2),
        (count(item().with(Modulo, 2)), 2),
        (count(item().with(Equal, 0)), 2),
        (count(item().with(Equal, 1)), 2),
        (count(item().with(Greater, 1)), 2),
        (count(item().with(Equal, 2)), 3),
        (descending().reduce(CountOfFirst), 2),
        (descending().step(Rest).reduce(First), 2),
        (all().map(Expr::from(0).with(Subtract, item())).reduce(PlaceOfMin), 3),
        (all().reduce(Leading), 3),
        (ones(all().step(Distinct).map(item().with(Add, 1)).step(Differences)), 3),
        (all().reduce(Length).with(Divide, 2), 2),
        (all().step(Counts).reduce(Fold(Max)), 3),
        (all().step(Counts).map(item().with(Modulo, 2)).reduce(Fold(Add)), 3),
    ];
    let has_zeros = data.rows.iter().any(|row| row.numbers.contains(&0));
    for (list, extra) in [(all(), 0), (all().step(NonZero), 1)].into_iter().take(1 + usize::from(has_zeros)) {
        let (sorted, gaps) = (list.clone().step(Sorted), list.clone().step(Distinct).step(Differences));
        let features = [
            (list.clone().reduce(Length), 1),
            (list.clone().reduce(Fold(Min)), 1),
            (list.clone().reduce(First), 1),
            (list.clone().reduce(Last), 2),
            (list.clone().reduce(PlaceOfMin), 2),
            (sorted.clone().reduce(CountOfFirst), 2),
            (ones(but_last(list.clone())), 2),
            (ones(but_last(gaps)), 2),
            (ones(but_last(list.clone().step(Reversed))), 3),
            (ones(list.clone()), 3),
            (list.clone().step(Distinct).reduce(Length), 3),
            (list.step(Rest).reduce(First), 3),
            (sorted.step(Rest).reduce(First), 3),
        ];
        leaves.extend(features.map(|(feature, cost)| (feature, cost + extra)));
    }
    for view in views() {
        leaves.extend([Xor, Add].map(|operator| (view.clone().reduce(Fold(operator)), 3)));
    }
    for modulus in moduli(data).into_iter().chain((3..=5).map(Expr::from)) {
        leaves.push((Expr::new(Op::Reduce(UnbalancedColumns), [all(), modulus]), 3));
    }
    leaves
}
