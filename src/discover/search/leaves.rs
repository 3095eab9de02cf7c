//! What the enumeration starts from: the numbers of a position, and features that would cost too much to rebuild.

use super::bank::Leaf;
use super::effort::Subsearch;
use super::terms::{all, constants, fold, item, plain, views};
use super::{features, pairs, piles, sweep};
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
        None => leaves.extend(of_list(data, budget)?),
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

/// The cheapest features of the grammar, and what the theorems on staircases and on Moore's game compute.
fn of_list(data: &Data, budget: &Budget) -> Result<Vec<Leaf>> {
    let mut leaves = features::leaves(data, budget)?;
    for view in views() {
        leaves.extend([Xor, Add].map(|operator| (view.clone().reduce(Fold(operator)), 3)));
    }
    for modulus in moduli(data).into_iter().chain((3..=5).map(Expr::from)) {
        leaves.push((Expr::new(Op::Reduce(UnbalancedColumns), [all(), modulus]), 3));
    }
    Ok(leaves)
}
