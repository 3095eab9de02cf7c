//! The conditions and the terms that cases are made of, each as the set of probes where it holds or is right.

use std::borrow::Cow;
use std::ops::ControlFlow;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::Table;
use super::views::Features;
use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::Expr;
use crate::discover::search::Effort;
use crate::discover::search::bank::{Bank, Node, UNDEFINED, narrow};
use crate::discover::search::mask::Mask;
use crate::theory::{Budget, Result};

/// How a number becomes a condition, and what that adds to its cost. `Modulo` asks whether it is odd.
const TESTS: [(Binary, i32, usize); 10] = [
    (Equal, 0, 0),
    (Modulo, 2, 1),
    (Less, 0, 0),
    (Greater, 0, 0),
    (Greater, 1, 1),
    (Equal, 1, 1),
    (Greater, 2, 2),
    (Equal, 2, 2),
    (Less, -1, 2),
    (Equal, 3, 3),
];
/// How many of the first tests the results of arithmetic get, once there are many of them.
const USUAL_TESTS: usize = 4;
const CHEAP_RESULTS: usize = 4000;

#[derive(Clone, Copy)]
pub(super) enum Source {
    Literal(i32),
    Plain(Node),
    /// With an index of `TESTS`.
    Test(Node, u8),
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) mask: Mask,
    pub(super) cost: usize,
    pub(super) source: Source,
}

/// An expression with its values on the probes.
pub(super) struct Quantity<'a> {
    pub(super) node: Node,
    pub(super) cost: usize,
    pub(super) values: Cow<'a, [i32]>,
}

/// Each of its lists ascends by cost.
pub(super) struct Pieces<'a> {
    pub(super) bank: &'a Bank<'a>,
    pub(super) answers: Vec<i32>,
    pub(super) conditions: Vec<Piece>,
    pub(super) terms: Vec<Piece>,
    pub(super) quantities: Vec<Quantity<'a>>,
}

impl Pieces<'_> {
    pub(super) fn expr(&self, source: Source, table: &Table<'_>) -> Expr {
        match source {
            Source::Literal(answer) => table.literal(answer.into()),
            Source::Plain(node) => self.bank.expr(node),
            Source::Test(node, test) => match TESTS[usize::from(test)] {
                (Modulo, ..) => self.bank.expr(node).with(Modulo, 2).with(Equal, 1),
                (operator, number, _) => self.bank.expr(node).with(operator, i64::from(number)),
            },
        }
    }
}

/// The cheapest piece for each mask.
#[derive(Default)]
struct Cheapest {
    pieces: Vec<Piece>,
    places: HashMap<Mask, u32>,
}

impl Cheapest {
    fn offer(&mut self, key: Mask, piece: Piece) {
        match self.places.entry(key) {
            Entry::Occupied(place) => {
                let known = &mut self.pieces[*place.get() as usize];
                *known = if piece.cost < known.cost { piece } else { *known };
            }
            Entry::Vacant(place) => {
                place.insert(self.pieces.len() as u32);
                self.pieces.push(piece);
            }
        }
    }

    fn sorted(mut self) -> Vec<Piece> {
        self.pieces.sort_by_key(|piece| piece.cost);
        self.pieces
    }
}

struct Collection<'a> {
    /// Empty if they are truths, for which every condition is a term.
    answers: &'a [i32],
    conditions: Cheapest,
    terms: Cheapest,
}

impl Collection<'_> {
    fn add(&mut self, node: Node, cost: usize, values: &[i32], tests: usize) {
        let (all, (low, high)) = (
            Mask::first(values.len()),
            values.iter().fold((i32::MAX, i32::MIN), |(low, high), &x| (low.min(x), high.max(x))),
        );
        if low == UNDEFINED {
            return;
        }
        for (index, &(operator, number, more)) in (0..).zip(&TESTS[..tests]) {
            let mask = match operator {
                Modulo if high - low > 1 => Mask::of(values, |value| value & 1 == 1),
                Equal if (low..=high).contains(&number) => Mask::of(values, |value| value == number),
                Less if low < number => Mask::of(values, |value| value < number),
                Greater if (low + 1..high).contains(&number) => Mask::of(values, |value| value > number),
                _ => continue,
            };
            let rest = all.without(mask);
            if !mask.is_empty() && !rest.is_empty() {
                self.conditions
                    .offer(mask.min(rest), Piece { mask, cost: cost + more, source: Source::Test(node, index) });
            }
        }
        if !self.answers.is_empty() {
            let mask = Mask::equal(values, self.answers);
            if mask.count() >= values.len() / if cost <= 3 { 32 } else { 6 } {
                self.terms.offer(mask, Piece { mask, cost, source: Source::Plain(node) });
            }
        }
    }
}

/// Does arithmetic on the features, and hands the pieces to `then`.
pub(super) fn with_pieces<T>(
    table: &Table<'_>,
    probes: &[usize],
    features: &Features,
    effort: Effort,
    budget: &Budget,
    then: impl FnOnce(&Pieces<'_>) -> Result<T>,
) -> Result<T> {
    let answers = Vec::from_iter(probes.iter().map(|&row| narrow(Some(table.rows[row].1.into()))));
    let (conditions, terms) = Default::default();
    let mut found = Collection { answers: if table.is_condition { &[] } else { &answers }, conditions, terms };
    for literal in if table.is_condition { 0..2 } else { -2..10 } {
        let (mask, cost) = (Mask::of(&answers, |answer| answer == literal), usize::from(!(0..2).contains(&literal)));
        found.terms.pieces.push(Piece { mask, cost, source: Source::Literal(literal) });
    }
    let (mut quantities, mut meter) = (Vec::new(), budget.meter());
    for (index, &(_, cost)) in features.leaves.iter().enumerate() {
        meter.spend(8 * probes.len() as u64)?;
        found.add(Node::Leaf(index as u32), cost, features.of(index), TESTS.len());
        quantities.push(Quantity { node: Node::Leaf(index as u32), cost, values: features.of(index).into() });
    }
    let work = effort.pick([12_000, 100_000, 300_000]) * if table.items.is_empty() { 2 } else { 1 };
    let (mut bank, mut count) =
        (Bank::with_values(&features.leaves, &features.values, features.width, work, budget), 0);
    bank.enumerate(budget, |_, new| {
        if !matches!(new.node, Node::Leaf(_)) {
            count += 1;
            found.add(new.node, new.cost, new.values, if count <= CHEAP_RESULTS { TESTS.len() } else { USUAL_TESTS });
            let is_kept = count <= CHEAP_RESULTS && !new.values.contains(&UNDEFINED);
            quantities.extend(is_kept.then(|| Quantity {
                node: new.node,
                cost: new.cost,
                values: new.values.to_vec().into(),
            }));
        }
        ControlFlow::<()>::Continue(())
    })?;
    quantities.sort_by_key(|quantity| quantity.cost);
    let (conditions, terms) = (found.conditions.sorted(), found.terms.sorted());
    then(&Pieces { bank: &bank, answers, conditions, terms, quantities })
}
