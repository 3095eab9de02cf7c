//! Finds the rooted trees among the lists of a position, and gives what is usually computed of their vertices.

use super::grammar::{group, x};
use super::{Hints, Items, Record};
use crate::discover::formula::Binary::*;
use crate::discover::formula::Reducer::*;
use crate::discover::formula::Step::*;
use crate::discover::formula::{Expr, Op};

/// The two ends of each edge, and the root.
type Tree = (Expr, Expr, Expr);

fn is_tree_in(record: &Record, (tails, heads, root): &Tree) -> Option<bool> {
    let list = |expr: &Expr| expr.list_on(&record.numbers, &record.slices());
    let (edges, visited) =
        (list(tails)?.len(), list(&tails.clone().step_with(Visited, [heads.clone(), root.clone()]))?.len());
    // Lists of neighbours give each edge twice.
    Some(list(heads)?.len() == edges && (visited == edges + 1 || 2 * visited == edges + 2))
}

/// Edges in two lists, or the parent of each vertex in one.
fn candidates(items: &[Items], numbers: usize, hints: &Hints) -> Vec<Tree> {
    let mut all = Vec::new();
    for index in (0..items.len()).filter(|&index| items[index] != Items::Letters) {
        let list = || Expr::from(Op::List(index));
        for first in 0..=1 {
            let children =
                |parents: Expr| (parents.clone().step(Indices).map(x().with(Add, first + 1)), parents, first.into());
            all.extend([list(), list().step(Rest)].map(children));
        }
        let roots = (0..numbers).map(Expr::number).chain(
            [0, 1].iter().chain(hints.numbers.iter().filter(|&&root| root > 1).take(4)).map(|&root| root.into()),
        );
        all.extend(roots.filter(|_| index + 1 < items.len()).map(|root| (list(), Op::List(index + 1).into(), root)));
    }
    all
}

/// Lists with one number for each vertex, and their costs.
pub(super) fn views(records: &[&Record], items: &[Items], hints: &Hints) -> Vec<(Expr, usize)> {
    let holds = |tree: &Tree| records.iter().all(|record| is_tree_in(record, tree) == Some(true));
    let mut all = Vec::new();
    for (tails, heads, root) in candidates(items, records[0].numbers.len(), hints).into_iter().filter(holds).take(3) {
        let [visited, parents] =
            [Visited, Parents].map(|step| tails.clone().step_with(step, [heads.clone(), root.clone()]));
        // Weights are listed by the labels of their vertices.
        let by_labels = |list: Expr| list.step_with(SortedBy, [visited.clone()]);
        let (depths, upward) = (parents.clone().step(Depths), |function| parents.clone().step_with(Upward, [function]));
        all.extend([(depths.clone(), 0), (by_labels(depths), 0), (tails.step_with(Joined, [heads]).step(Counts), 0)]);
        all.extend([(upward(group().reduce(Length)), 0), (by_labels(upward(group().reduce(Length))), 1)]);
        for function in [x(), x().with(Add, 1), x().with(Equal, 0), x().with(Add, 1).with(Modulo, 2)] {
            let folds = [Fold(Xor), Fold(Add), Fold(Max), Fold(Min), Mex];
            let recurrences = folds.map(|reducer| upward(group().map(function.clone()).reduce(reducer)));
            all.extend(recurrences.into_iter().flat_map(|list| [(list.clone(), 1), (by_labels(list), 2)]));
        }
    }
    all
}
