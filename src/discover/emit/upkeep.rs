//! Splits a formula of a list into totals that can follow a change of one number without going through the list.
//!
//! That works where each pile gives at most one term, which depends only on the pile, its place and its neighbours.
//! A sum or an XOR then takes constant time for each change, and any other fold a path of a segment tree.

use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::{Bounds, Expr, Op, Range, Reducer, Step, Unary};

/// The numbers that a term is a formula in. A neighbour that is missing is 0.
pub(super) const PILE: usize = 0;
pub(super) const PLACE: usize = 1;
pub(super) const COUNT: usize = 2;
pub(super) const BEFORE: usize = 3;
pub(super) const AFTER: usize = 4;

/// Stands for no term in a minimum, and negated in a maximum.
const INFINITE: i64 = 9_000_000_000_000_000_000;

/// How the terms of a total are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fold {
    By(Binary),
    /// Into a count of the 1s in each binary column.
    Columns,
}

impl Fold {
    /// The term that changes nothing.
    pub(super) fn neutral(self) -> i64 {
        match self {
            Self::By(Min) => INFINITE,
            Self::By(Max) => -INFINITE,
            _ => 0,
        }
    }
}

/// What a formula asks of a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Value,
    /// How many terms equal the value.
    Ties,
    /// The place of the first of those.
    FirstPlace,
    /// How many columns have a count that this does not divide.
    Unbalanced(Expr),
}

pub(super) struct Upkeep {
    /// Each with its term.
    pub(super) totals: Vec<(Fold, Expr)>,
    /// Each with the index of its total, and the range of the result.
    pub(super) readings: Vec<(usize, Reading, Range)>,
    /// The condition for a loss, whose numbers are the readings.
    pub(super) losing: Expr,
}

/// A list that is made from the piles, as one pile sees it.
#[derive(Clone)]
struct View {
    /// Whether the pile gives an element, and which.
    is_kept: Expr,
    element: Expr,
    /// The index of that element and the length of the list, where the place and the count settle them.
    order: Option<(Expr, Expr)>,
    /// The neighbour that gives the element before this one, if one does.
    previous: Option<usize>,
    /// If it is sorted, the fold that gives its first element.
    extreme: Option<Binary>,
}

fn opposite(extreme: Binary) -> Binary {
    if extreme == Min { Max } else { Min }
}

impl View {
    fn new(list: &Expr) -> Option<Self> {
        let Op::Step(step) = list.op else {
            return (list.op == Op::Piles).then(|| Self {
                is_kept: Op::Truth(true).into(),
                element: Expr::number(PILE),
                order: Some((Expr::number(PLACE), Expr::number(COUNT))),
                previous: Some(BEFORE),
                extreme: None,
            });
        };
        let view = Self::new(&list.args[0])?;
        let is_not_zero = view.element.clone().with(Unequal, 0);
        Some(match (step, view.order.clone()) {
            (Step::Map, _) if list.args[1].contains(&|op| *op == Op::Piles) => return None,
            (Step::Map, _) => {
                Self { element: list.args[1].replace(&Op::Item.into(), &view.element), extreme: None, ..view }
            }
            (Step::Sorted, _) => Self { order: None, previous: None, extreme: Some(Min), ..view },
            (Step::NonZero, _) => Self { order: None, previous: None, ..view.only(is_not_zero) },
            (Step::Reversed, order) => Self {
                order: order.map(|(index, length)| (length.clone().with(Subtract, index).with(Subtract, 1), length)),
                previous: view.previous.map(|side| BEFORE + AFTER - side),
                extreme: view.extreme.map(opposite),
                ..view
            },
            (Step::Alternate, Some((index, length))) => Self {
                order: Some((index.clone().with(Divide, 2), length.with(Add, 1).with(Divide, 2))),
                previous: None,
                ..view.only(index.with(Modulo, 2).with(Equal, 0))
            },
            (Step::Rest, Some((index, length))) => Self {
                order: Some((index.clone().with(Subtract, 1), length.with(Subtract, 1).with(Max, 0))),
                ..view.only(index.with(Greater, 0))
            },
            (Step::ButLast, Some((index, length))) => Self {
                order: Some((index.clone(), length.clone().with(Subtract, 1).with(Max, 0))),
                ..view.only(index.with(Add, 1).with(Less, length))
            },
            (Step::Differences, Some((index, _))) => {
                if view.element.contains(&|op| matches!(op, Op::Number(place) if *place != PILE)) {
                    return None;
                }
                let before = view.element.replace(&Expr::number(PILE), &Expr::number(view.previous?));
                view.giving(view.element.clone().with(Subtract, index.with(Greater, 0).choose(before, 0.into())))
            }
            (Step::Places, Some((index, _))) => {
                Self { element: index, order: None, previous: None, extreme: Some(Min), ..view.only(is_not_zero) }
            }
            _ => return None,
        })
    }

    fn only(self, condition: Expr) -> Self {
        Self { is_kept: self.is_kept.with(And, condition), ..self }
    }

    fn giving(&self, element: Expr) -> Self {
        Self { element, ..self.clone() }
    }
}

/// Whether computing it can fail or hang for some pile, as a division by the pile does.
fn is_partial(expr: &Expr) -> bool {
    let is_own = match &expr.op {
        Op::Binary(Divide | Modulo) => expr.args[1].contains(&|op| matches!(op, Op::Number(_))),
        Op::Lookup(_) => expr.args[0].op != Op::Binary(Modulo),
        Op::Unary(Unary::Not | Unary::Absolute) => false,
        Op::Unary(_) | Op::Automaton(_) | Op::Binary(NimProduct) => {
            expr.args.iter().any(|argument| argument.contains(&|op| *op == Op::Binary(Subtract)))
        }
        _ => false,
    };
    is_own || expr.args.iter().any(is_partial)
}

impl Upkeep {
    pub(super) fn new(losing: &Expr, bounds: &Bounds) -> Option<Self> {
        let mut upkeep = Self { totals: Vec::new(), readings: Vec::new(), losing: losing.clone() };
        upkeep.losing = upkeep.without_lists(losing, bounds, false)?.simplified();
        Some(upkeep)
    }

    /// Whether some term depends on the number at `place`.
    pub(super) fn needs(&self, place: usize) -> bool {
        self.totals.iter().any(|(_, term)| term.contains(&|op| *op == Op::Number(place)))
    }

    /// `is_guarded` says that the formula computes `expr` only under some condition, whereas terms are always computed.
    fn without_lists(&mut self, expr: &Expr, bounds: &Bounds, is_guarded: bool) -> Option<Expr> {
        let reducer = match expr.op {
            Op::Piles | Op::Recur => return None,
            Op::Reduce(reducer) if is_of_piles(&expr.args[0]) => reducer,
            _ => {
                let is_lazy = matches!(expr.op, Op::If | Op::Binary(And | Or));
                let args = expr.args.iter().enumerate();
                let args =
                    args.map(|(at, argument)| self.without_lists(argument, bounds, is_guarded || is_lazy && at > 0));
                return Some(Expr::new(expr.op.clone(), args.collect::<Option<Vec<_>>>()?));
            }
        };
        let view = View::new(&expr.args[0]).filter(|view| !(is_guarded && is_partial(&view.element)))?;
        let (low, high) = bounds.range(&expr.args[0], (0.0, 0.0));
        let is_finite = -low < INFINITE as f64 && high < INFINITE as f64;
        let range = bounds.range(expr, (0.0, 0.0));
        let mut read = |view: &View, fold: Fold, reading: Reading| self.read(view, fold, reading, range);
        let mut value = |view: &View, operator: Binary| read(view, Fold::By(operator), Reading::Value);
        Some(match (reducer, view.extreme, view.order.clone()) {
            (Reducer::Length, ..) => value(&view.giving(1.into()), Add),
            (Reducer::Fold(operator @ (Add | Xor | BitOr | Gcd)), ..) => value(&view, operator),
            (Reducer::UnbalancedColumns, ..) if low >= 0.0 && !expr.args[1].contains(&|op| *op == Op::Piles) => {
                read(&view, Fold::Columns, Reading::Unbalanced(expr.args[1].clone()))
            }
            (Reducer::First, _, Some((index, _))) => value(&view.only(index.with(Equal, 0)), Add),
            (Reducer::Last, _, Some((index, length))) => value(&view.only(index.with(Add, 1).with(Equal, length)), Add),
            (Reducer::Leading, _, Some((index, _))) => {
                let zeros = view.giving(index).only(view.element.clone().with(Equal, 0));
                value(&zeros, Min).with(Min, value(&view.giving(1.into()), Add))
            }
            _ if !is_finite => return None,
            (Reducer::Fold(operator @ (Min | Max)), ..) | (Reducer::First, Some(operator), _) => {
                self.unless_empty(&view, operator, Reading::Value, range)
            }
            (Reducer::Last, Some(first), _) => self.unless_empty(&view, opposite(first), Reading::Value, range),
            (Reducer::CountOfFirst, Some(first), _) => self.unless_empty(&view, first, Reading::Ties, range),
            (Reducer::PlaceOfMin, _, Some((index, _))) if index == Expr::number(PLACE) => {
                self.unless_empty(&view, Min, Reading::FirstPlace, range)
            }
            _ => return None,
        })
    }

    /// A reading of an extreme, or 0 if the list is empty. The piles themselves never are, since one was updated.
    fn unless_empty(&mut self, view: &View, extreme: Binary, reading: Reading, range: Range) -> Expr {
        let result = self.read(view, Fold::By(extreme), reading, range);
        if view.is_kept.op == Op::Truth(true) {
            return result;
        }
        let value = self.read(view, Fold::By(extreme), Reading::Value, range);
        value.with(Equal, Fold::By(extreme).neutral()).choose(0.into(), result)
    }

    fn read(&mut self, view: &View, fold: Fold, reading: Reading, range: Range) -> Expr {
        let total = (fold, view.is_kept.clone().choose(view.element.clone(), fold.neutral().into()).simplified());
        let index = self.totals.iter().position(|known| *known == total).unwrap_or_else(|| {
            self.totals.push(total);
            self.totals.len() - 1
        });
        self.readings.push((index, reading, range));
        Expr::number(self.readings.len() - 1)
    }
}

fn is_of_piles(list: &Expr) -> bool {
    list.op == Op::Piles || matches!(list.op, Op::Step(_)) && is_of_piles(&list.args[0])
}
