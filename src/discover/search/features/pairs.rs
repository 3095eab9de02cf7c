//! Features that the arithmetic of the bank would reach too late.
//!
//! Where two players have a letter, a hand or a residue each, a solution computes the same of both and compares. So a
//! pair of features that differ only in such a detail costs little more than one of them.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::Hints;
use super::views::Features;
use crate::discover::formula::Binary::*;
use crate::discover::formula::{Expr, Op, Reducer, Step, Unary};
use crate::discover::search::bank::{combine, narrow};

/// The most features of one kind that are paired with each other.
const LARGEST_KIND: usize = 6;

/// Hashes a feature without the details in which two of a kind may differ.
fn hash_kind(expr: &Expr, hasher: &mut impl Hasher) {
    match &expr.op {
        Op::Int(_) | Op::Letter(_) | Op::Number(_) | Op::List(_) => std::mem::discriminant(&expr.op).hash(hasher),
        Op::Step(Step::Rest | Step::Reversed) => {}
        Op::Step(Step::Drop) => Op::Step(Step::Take).hash(hasher),
        Op::Reduce(Reducer::Last) => Op::Reduce(Reducer::First).hash(hasher),
        Op::Reduce(Reducer::Fold(Min)) => Op::Reduce(Reducer::Fold(Max)).hash(hasher),
        Op::Binary(Less) => Op::Binary(Greater).hash(hasher),
        op => op.hash(hasher),
    }
    // The modulus is no detail.
    expr.args.iter().skip(1).filter(|_| expr.op == Op::Binary(Modulo)).for_each(|modulus| modulus.hash(hasher));
    expr.args.iter().for_each(|argument| hash_kind(argument, hasher));
}

/// Adds up to `most` features.
pub(super) fn add(features: &mut Features, hints: &Hints, most: usize) {
    let (mut kinds, mut pairs) = (BTreeMap::<u64, Vec<usize>>::new(), Vec::new());
    for (index, (feature, _)) in features.leaves.iter().enumerate().take(most) {
        let mut hasher = FixedState::default().build_hasher();
        hash_kind(feature, &mut hasher);
        let kind = kinds.entry(hasher.finish()).or_default();
        if kind.len() < LARGEST_KIND {
            pairs.extend(kind.iter().map(|&earlier| (earlier, index)));
            kind.push(index);
        }
    }
    let plain = features.leaves.iter().take_while(|leaf| leaf.1 <= 2).count();
    for (a, b) in pairs.into_iter().take(most / 5) {
        for (operator, more) in [(Subtract, 1), (Min, 2), (Max, 2), (Add, 2)] {
            let (mut values, cost) = (features.of(b).to_vec(), features.leaves[b].1 + more);
            combine(operator, features.of(a), &mut values);
            let expr = |all: &Features| all.leaves[a].0.clone().with(operator, all.leaves[b].0.clone());
            features.add(&values, cost, expr);
            if operator == Subtract {
                values.iter_mut().for_each(|value| *value = value.wrapping_abs());
                features.add(&values, cost + 1, |all| expr(all).apply(Unary::Absolute));
            }
        }
    }
    let n = || Expr::number(0);
    let mut functions = Vec::from_iter(hints.unusual().flat_map(|number| {
        [(Modulo, 1), (Divide, 2), (Subtract, 2)].map(|(operator, cost)| (n().with(operator, number), cost))
    }));
    // The greatest proper divisor, and the greatest k for which 1 + 2 + ... + k is at most n.
    functions.push((n().with(Divide, n().apply(Unary::LeastFactor)), 3));
    functions.push((n().with(Multiply, 8).with(Add, 1).apply(Unary::SquareRoot).with(Subtract, 1).with(Divide, 2), 4));
    for index in (0..plain).take(most / 20) {
        for (function, more) in &functions {
            let values =
                Vec::from_iter(features.of(index).iter().map(|&x| narrow(function.evaluate_on(&[x.into()], &[]))));
            features.add(&values, features.leaves[index].1 + more, |all| function.replace(&n(), &all.leaves[index].0));
        }
    }
}
