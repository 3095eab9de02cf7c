//! The small expressions that several families build on.

use super::bank::Leaf;
use crate::discover::data::Data;
use crate::discover::formula::Binary::{self, Modulo};
use crate::discover::formula::Reducer::Fold;
use crate::discover::formula::Step::*;
use crate::discover::formula::{Expr, Op};

/// The numbers of the position and the constants.
pub(super) fn plain(data: &Data) -> Vec<Leaf> {
    (0..data.arity.unwrap_or(0)).map(Expr::number).chain(constants(data)).map(|leaf| (leaf, 1)).collect()
}

pub(super) fn item() -> Expr {
    Op::Item.into()
}

pub(super) fn all() -> Expr {
    Op::Piles.into()
}

pub(super) fn constants(data: &Data) -> impl Iterator<Item = Expr> {
    (0..data.constants()).map(|index| Op::Constant(index).into())
}

/// `function` of each number, combined by `operator`. A few numbers are written out.
pub(super) fn fold(data: &Data, operator: Binary, function: &Expr) -> Expr {
    let each = (0..data.arity.unwrap_or(0)).map(|place| function.replace(&item(), &Expr::number(place)));
    each.reduce(|total, next| total.with(operator, next))
        .unwrap_or_else(|| all().map(function.clone()).reduce(Fold(operator)))
}

/// The lists made of the piles over which a sum or an XOR often runs.
pub(super) fn views() -> Vec<Expr> {
    let sorted = || all().step(Sorted);
    let mut views = Vec::new();
    for list in [all(), all().step(Differences), sorted(), sorted().step(Differences)] {
        for list in [list.clone(), list.step(Reversed)] {
            views.extend([list.clone().step(Alternate), list.step(Rest).step(Alternate)]);
        }
    }
    views.extend([all().step(Differences), sorted().step(Differences), all().step(Distinct), all().step(Rest)]);
    // Where a number counts the tokens on a square, two on one square cancel.
    views.extend([all(), all().step(Reversed)].map(|list| list.map(item().with(Modulo, 2)).step(Places)));
    views.extend([all().step(Places), all().step(Counts)]);
    views
}
