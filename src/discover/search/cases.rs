//! A few cases, each a condition and a term. For one pile a term may be the answer for a smaller pile.
//!
//! Each condition and term is reduced to the set of probes on which it holds or is right. A beam search then covers
//! the probes case by case, and a cover that fails on the whole table gives new probes.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use hashbrown::{HashMap, HashSet};

use super::bank::{Bank, Candidate, Leaf, Node, UNDEFINED, narrow};
use super::mask::{Mask, PROBES};
use crate::discover::data::{Data, Target};
use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::{Expr, Op};
use crate::theory::{Budget, Meter, Result};

/// The comparisons that make a condition of an expression, and what they add to its cost.
const TESTS: [(Binary, i32, usize); 8] = [
    (Equal, 0, 0),
    (Less, 0, 0),
    (Greater, 0, 0),
    (Equal, 1, 1),
    (Greater, 1, 1),
    (Equal, 2, 2),
    (Greater, 2, 2),
    (Equal, 3, 3),
];
const COST_OF_A_CASE: usize = 2;
const MOST_COST: usize = 34;
/// How many terms of each kind are paired with every condition.
const SHORTLIST: usize = 40;
const COVERS_TRIED: usize = 150;

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) expressions: usize,
    pub(super) conditions: usize,
    /// How many choices are followed for the first case, the second, and so on. Two more cases may end the list.
    pub(super) beam: &'static [usize],
    pub(super) attempts: usize,
}

/// What is done to the answer for a smaller pile.
#[derive(Clone, Copy)]
enum Outer {
    Same,
    IsZero,
    With(Binary, i32),
    /// Twice the answer, plus this.
    Double(i32),
}

#[derive(Clone, Copy)]
enum Source {
    Literal(i32),
    Plain(Node),
    Test(Node, Binary, i32),
    Recur(Node, Outer),
}

/// A condition with the probes where it holds, or a term with the probes where it is right.
#[derive(Clone, Copy)]
struct Piece {
    source: Source,
    cost: usize,
    mask: Mask,
}

/// Pairs of a condition and a term, and then the last term.
#[derive(Clone)]
struct Cover {
    pieces: Vec<Source>,
    cost: usize,
}

struct Pieces<'a> {
    data: &'a Data,
    probes: &'a [usize],
    limits: Limits,
    answers: Vec<i32>,
    zeros: Mask,
    ones: Mask,
    /// Each with the probes where it is defined.
    conditions: Vec<(Piece, Mask)>,
    terms: Vec<Piece>,
    seen_conditions: HashSet<Mask>,
    seen_terms: HashSet<Mask>,
}

pub(super) fn search(data: &Data, leaves: &[Leaf], limits: Limits, budget: &Budget) -> Result<Option<Expr>> {
    let mut counterexamples = Vec::new();
    for _ in 0..limits.attempts {
        let probes = data.probes(PROBES, &counterexamples);
        let mut pieces = Pieces::new(data, &probes, limits);
        let mut bank = Bank::new(data, &probes, leaves, limits.expressions, budget);
        bank.enumerate(budget, |_, candidate| {
            pieces.add(candidate);
            ControlFlow::<()>::Continue(())
        })?;
        pieces.terms.sort_by_key(|term| term.cost);
        let (mut covers, start) = (Vec::new(), Cover { pieces: Vec::new(), cost: 0 });
        pieces.cover(Mask::first(probes.len()), &start, &mut covers, &mut budget.meter())?;
        covers.extend(pieces.opposites().take(COVERS_TRIED / 4));
        covers.sort_by_key(|cover| cover.cost);

        let known = counterexamples.len();
        for cover in covers.iter().take(COVERS_TRIED) {
            budget.check()?;
            match data.complete(&assemble(&cover.pieces, data, &bank)) {
                Ok(found) => return Ok(Some(found)),
                Err(Some(row)) if counterexamples.len() < known + 24 && !counterexamples.contains(&row) => {
                    counterexamples.push(row);
                }
                Err(_) => {}
            }
        }
        if counterexamples.len() == known {
            break;
        }
    }
    Ok(None)
}

fn assemble(pieces: &[Source], data: &Data, bank: &Bank<'_>) -> Expr {
    let first = match pieces[0] {
        Source::Literal(answer) => data.literal(answer.into()),
        Source::Plain(node) => bank.expr(node),
        Source::Test(node, operator, number) => bank.expr(node).with(operator, i64::from(number)),
        Source::Recur(node, outer) => {
            let call = Expr::new(Op::Recur, [bank.expr(node)]);
            match outer {
                Outer::Same => call,
                Outer::IsZero => call.negated(),
                Outer::With(operator, number) => call.with(operator, i64::from(number)),
                Outer::Double(shift) => call.with(Multiply, 2).with(Add, i64::from(shift)),
            }
        }
    };
    if pieces.len() == 1 {
        first
    } else {
        first.choose(assemble(&pieces[1..2], data, bank), assemble(&pieces[2..], data, bank))
    }
}

impl<'a> Pieces<'a> {
    fn new(data: &'a Data, probes: &'a [usize], limits: Limits) -> Self {
        let answers: Vec<i32> = probes.iter().map(|&at| narrow(Some(data.rows[at].answer.into()))).collect();
        let mut pieces = Self {
            data,
            probes,
            limits,
            zeros: Mask::of(&answers, |answer| answer == 0),
            ones: Mask::of(&answers, |answer| answer == 1),
            answers,
            conditions: Vec::new(),
            terms: Vec::new(),
            seen_conditions: HashSet::new(),
            seen_terms: HashSet::new(),
        };
        for literal in 0..8 {
            let mask = Mask::of(&pieces.answers, |answer| answer == literal);
            pieces.add_term(Source::Literal(literal), usize::from(literal > 1), mask);
        }
        pieces
    }

    fn add_term(&mut self, source: Source, cost: usize, mask: Mask) {
        let least = if self.terms.len() < 2000 { 1 } else { self.probes.len() / 6 };
        if mask.count() >= least && self.terms.len() < 4 * self.limits.conditions && self.seen_terms.insert(mask)
            || mask.count() > self.probes.len() * 2 / 3 && self.seen_terms.insert(mask)
        {
            self.terms.push(Piece { source, cost, mask });
        }
    }

    fn add(&mut self, &Candidate { node, cost, values }: &Candidate<'_>) {
        if self.data.target == Target::Value {
            self.add_term(Source::Plain(node), cost, Mask::equal(values, &self.answers));
        }
        let has_room = self.conditions.len() < self.limits.conditions;
        if has_room || self.data.target == Target::Losing {
            let defined = Mask::of(values, |value| value != UNDEFINED);
            for &(operator, number, extra) in &TESTS[..if has_room { TESTS.len() } else { 3 }] {
                let holds = match operator {
                    Equal => Mask::of(values, |value| value == number),
                    Less => Mask::of(values, |value| value < number) & defined,
                    _ => Mask::of(values, |value| value > number),
                };
                let fails = defined.without(holds);
                if holds.is_empty() || fails.is_empty() || has_room && !self.seen_conditions.insert(holds.min(fails)) {
                    continue;
                }
                let opposite = operator.opposite().unwrap_or(operator);
                for (operator, mask, rest) in [(operator, holds, fails), (opposite, fails, holds)] {
                    let (source, cost) = (Source::Test(node, operator, number), cost + extra);
                    self.add_term(source, cost + 1, mask & self.ones | rest & self.zeros);
                    if has_room {
                        self.conditions.push((Piece { source, cost, mask }, defined));
                    }
                }
            }
        }
        if self.data.arity == Some(1) {
            self.add_recurrences(node, cost, values);
        }
    }

    fn add_recurrences(&mut self, node: Node, cost: usize, values: &[i32]) {
        let (mut earlier, count) = ([UNDEFINED; PROBES], values.len());
        let (mut unusable, mut close, mut tiny) = (0, 0, 0);
        for ((earlier, &smaller), &at) in earlier.iter_mut().zip(values).zip(self.probes) {
            let row = &self.data.rows[at];
            let size = row.numbers[0] as i32;
            let answer = self.data.sequences[row.setting].get(smaller as usize).filter(|_| smaller < size);
            *earlier = narrow(answer.copied().flatten().map(i128::from));
            unusable += usize::from(*earlier == UNDEFINED);
            close += usize::from(smaller >= size - size / 32 - 2);
            tiny += usize::from(smaller < 4);
            // Short steps would only restate the rule, and a handful of tiny piles would be a table in disguise.
            if unusable > count / 4 || close > count * 2 / 3 || tiny > count * 2 / 3 {
                return;
            }
        }
        let outers = [
            (Outer::Same, 1),
            (Outer::IsZero, 2),
            (Outer::With(Add, 1), 2),
            (Outer::With(Xor, 1), 3),
            (Outer::Double(0), 3),
            (Outer::Double(1), 4),
        ];
        for (outer, extra) in outers.into_iter().take(if self.data.target == Target::Value { outers.len() } else { 2 })
        {
            let results = earlier.map(|x| match outer {
                _ if x == UNDEFINED => -1,
                Outer::Same => x,
                Outer::IsZero => (x == 0).into(),
                Outer::With(Add, number) => x + number,
                Outer::With(_, number) => x ^ number,
                Outer::Double(shift) => 2 * x + shift,
            });
            self.add_term(Source::Recur(node, outer), cost + extra, Mask::equal(&results[..count], &self.answers));
        }
    }

    /// Covers by a term that is right exactly where a condition holds, and another exactly where it does not. That is
    /// how a parity of two features looks, which no single case brings any nearer.
    fn opposites(&self) -> impl Iterator<Item = Cover> {
        let terms: HashMap<Mask, &Piece> = self.terms.iter().map(|term| (term.mask, term)).collect();
        self.conditions.iter().filter_map(move |(condition, _)| {
            let rest = Mask::first(self.probes.len()).without(condition.mask);
            let (then, otherwise) = (terms.get(&condition.mask)?, terms.get(&rest)?);
            let cost = condition.cost + then.cost + COST_OF_A_CASE;
            Some(Cover { pieces: vec![condition.source, then.source, otherwise.source], cost })
        })
    }

    /// The cheapest terms and those that are right most often on `open`, ordered by cost.
    fn shortlist(&self, open: Mask) -> Vec<Piece> {
        let mut ranked: Vec<(Reverse<usize>, usize)> = (self.terms.iter().zip(0..))
            .map(|(term, index)| {
                (Reverse(((term.mask & open).count() * 64 / open.count() + 32).saturating_sub(term.cost)), index)
            })
            .collect();
        let best = (4 * SHORTLIST).min(ranked.len());
        if best < ranked.len() {
            ranked.select_nth_unstable(best);
        }
        ranked[..best].sort_unstable();
        let mut seen = HashSet::new();
        let mut fresh = |index: &usize| seen.insert(self.terms[*index].mask & open);
        let mut chosen: Vec<usize> = (0..self.terms.len()).filter(&mut fresh).take(SHORTLIST).collect();
        chosen.extend(ranked[..best].iter().map(|pair| pair.1).filter(fresh).take(SHORTLIST));
        chosen.sort_unstable();
        chosen.into_iter().map(|index| self.terms[index]).collect()
    }

    /// Adds to `covers` ways to go on from `so_far` that are right on the probes in `open`.
    fn cover(&self, open: Mask, so_far: &Cover, covers: &mut Vec<Cover>, meter: &mut Meter<'_>) -> Result<()> {
        let extended = |more: &[&Piece]| Cover {
            pieces: so_far.pieces.iter().copied().chain(more.iter().map(|piece| piece.source)).collect(),
            cost: so_far.cost + more.iter().map(|piece| piece.cost).sum::<usize>() + more.len() / 2 * COST_OF_A_CASE,
        };
        if open.is_empty() {
            return Ok(());
        }
        let whole = self.terms.iter().filter(|term| open.within(term.mask)).take(4);
        covers.extend(whole.map(|term| extended(&[term])).filter(|cover| cover.cost <= MOST_COST));

        let (shortlist, mut choices, mut finished) = (self.shortlist(open), Vec::new(), 0);
        meter.spend((self.conditions.len() * shortlist.len()) as u64)?;
        for (condition, defined) in &self.conditions {
            let (taken, rest) = (open & condition.mask, open.without(condition.mask));
            if taken.is_empty() || rest.is_empty() || !open.within(*defined) {
                continue;
            }
            let Some(term) = shortlist.iter().find(|term| taken.within(term.mask)) else { continue };
            let cost = condition.cost + term.cost;
            if so_far.cost + cost + COST_OF_A_CASE > MOST_COST {
                continue;
            }
            match shortlist.iter().find(|last| rest.within(last.mask)) {
                Some(last) if finished < COVERS_TRIED => {
                    finished += 1;
                    covers.extend(Some(extended(&[condition, term, last])).filter(|cover| cover.cost <= MOST_COST));
                }
                Some(_) => {}
                None => choices.push((taken.count(), cost, rest, condition, term)),
            }
        }
        let width = self.limits.beam.get(so_far.pieces.len() / 2).copied().unwrap_or(0);
        let mut followed: Vec<Mask> = Vec::new();
        for turn in 0..width {
            // By turns: the case that settles most, and the one that settles most for its cost.
            let merit = |count: usize, cost: usize| match turn % 2 {
                0 => (count * 64 / open.count() + 64).saturating_sub(2 * cost),
                _ => count * 4096 / (cost + 1).pow(2),
            };
            let fresh = choices.iter().filter(|choice| !followed.contains(&choice.2));
            let best = fresh.min_by_key(|choice| Reverse(merit(choice.0, choice.1)));
            let Some(&(_, _, rest, condition, term)) = best else { break };
            followed.push(rest);
            self.cover(rest, &extended(&[condition, term]), covers, meter)?;
        }
        Ok(())
    }
}
