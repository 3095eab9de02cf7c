//! Wythoff's game: take any number from one of two piles, or the same number from both.

mod table;

use num_bigint::BigUint;
use num_traits::CheckedSub;

use self::table::ValueGrid;
use super::{applied, component, describe_takes, pair};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::games::outcomes::{self, OutcomeTheorem};
use crate::theory::{Arity, Budget, Component, Convention, Finding, Flow, Number, Result, Verdict};

/// Under misère play these are lost in place of (0, 0), (1, 2) and (2, 1), which fill the same lines of the board.
const MISERE_LOSSES: [[u64; 2]; 3] = [[0, 1], [1, 0], [2, 2]];

#[derive(Default)]
pub(crate) struct Wythoff {
    table: ValueGrid,
}

/// floor(k φ), where φ is the golden ratio.
fn golden_multiple(k: &BigUint) -> BigUint {
    (k + (k * k * 5_u8).sqrt()) >> 1
}

/// The one pile that makes a lost pair with `pile`.
fn partner(pile: &BigUint) -> BigUint {
    // So many of the numbers floor(k φ), with k > 0, are at most `pile`.
    let next = pile + 1_u8;
    let lower_count = golden_multiple(&next) - next;
    if golden_multiple(&lower_count) == *pile { pile + lower_count } else { lower_count }
}

/// a = floor(d φ) for the difference d, with the irrational number squared away.
fn is_lost_small(x: u64, y: u64) -> bool {
    let (a, b) = (u128::from(x.min(y)), u128::from(x.max(y)));
    a * a <= (b - a) * b && (a + 1) * (a + 1) > (b - a) * (b + 1)
}

fn is_lost(board: &Component, convention: Convention) -> bool {
    if let [Some(x), Some(y)] = [0, 1].map(|index| board.numbers()[index].to_u64()) {
        let is_exception = convention == Convention::Misere && x.max(y) <= 2;
        return if is_exception { MISERE_LOSSES.contains(&[x, y]) } else { is_lost_small(x, y) };
    }
    let (x, y) = pair(board);
    let (a, b) = if x < y { (x, y) } else { (y, x) };
    golden_multiple(&(b - &a)) == a
}

/// Sorts the moves from `from` by the stones that they take, with one pile before both. `None` if it is no move.
fn rank(from: &Component, to: &Component) -> Option<(BigUint, u8)> {
    let ((x, y), (left_x, left_y)) = (pair(from), pair(to));
    let (first, second) = (x.checked_sub(&left_x)?, y.checked_sub(&left_y)?);
    let kind = match (first == BigUint::ZERO, second == BigUint::ZERO) {
        (false, true) => 0,
        (true, false) => 1,
        (false, false) if first == second => 2,
        _ => return None,
    };
    Some((first + second, kind))
}

/// Those of `candidates` that are one move from `from`, in the order of the moves.
fn in_order(from: &Component, candidates: impl IntoIterator<Item = Component>) -> Vec<Component> {
    let mut ranked: Vec<_> = candidates.into_iter().filter_map(|to| Some((rank(from, &to)?, to))).collect();
    ranked.sort_unstable();
    ranked.dedup();
    ranked.into_iter().map(|(_, to)| to).collect()
}

/// A lost pair stands once in each row, column and diagonal.
fn moves_to_losses(from: &Component, convention: Convention) -> Vec<Component> {
    let (x, y) = pair(from);
    let difference = x.clone().max(y.clone()) - (&x).min(&y);
    let lower = golden_multiple(&difference);
    let diagonal = if x < y { [lower.clone(), lower + difference] } else { [&lower + difference, lower] };
    let usual = [[partner(&y), y], [x.clone(), partner(&x)], diagonal].map(component);
    let candidates = usual.into_iter().chain(MISERE_LOSSES.map(Component::new));
    in_order(from, candidates.filter(|to| is_lost(to, convention)))
}

/// The piles, where one too large for 64 bits is also too large for any table.
fn saturated(board: &Component) -> [u64; 2] {
    [0, 1].map(|index| board.numbers()[index].to_u64().unwrap_or(u64::MAX))
}

impl OutcomeTheorem for Wythoff {
    const COVERS_MISERE: bool = true;

    fn wins(&mut self, board: &Component, convention: Convention, _: &Budget) -> Result<bool> {
        Ok(!is_lost(board, convention))
    }

    fn winning_moves(
        &mut self,
        from: &Component,
        convention: Convention,
        limit: usize,
        _: &Budget,
    ) -> Result<Vec<Component>> {
        Ok(moves_to_losses(from, convention).into_iter().take(limit).collect())
    }

    fn has_cheap_value(&self, board: &Component, convention: Convention) -> bool {
        let [x, y] = saturated(board);
        match convention {
            Convention::Normal => x.saturating_mul(y) <= 1_000_000 || self.table.get(x, y).is_some(),
            Convention::Misere => x.max(y) <= 40,
        }
    }
}

impl Moves for Wythoff {
    fn facts(&self) -> Facts {
        Facts { noun: "pair", prefers_outcomes: true, ..Facts::of_arity(Arity::Fixed(2)) }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ([x, y], mut meter) = (saturated(from), budget.meter());
        let less = |index: usize, take: u64| from.numbers()[index].checked_sub(&take.into());
        for total in 1..=x.max(y).max(x.min(y).saturating_mul(2)) {
            meter.spend(32)?;
            let both = total.is_multiple_of(2).then_some((total / 2, total / 2));
            for (first, second) in [(total, 0), (0, total)].into_iter().chain(both) {
                if let (Some(x), Some(y)) = (less(0, first), less(1, second)) {
                    sink(&[Component::new([x, y])])?;
                }
            }
        }
        Ok(())
    }
}

impl Theory for Wythoff {
    fn value(&mut self, board: &Component, budget: &Budget) -> Result<Option<Number>> {
        Ok(Some(match saturated(board) {
            [0, _] | [_, 0] => &board.numbers()[0] ^ &board.numbers()[1],
            _ if is_lost(board, Convention::Normal) => Number::ZERO,
            [x, y] => self.table.value(x, y, budget)?.into(),
        }))
    }

    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        Ok(Some(match (named[0], named[1]) {
            (0, other) | (other, 0) => other,
            (x, y) if is_lost_small(x, y) => 0,
            (x, y) => self.table.value(x, y, budget)?,
        }))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let options = match saturated(from) {
            _ if target.is_zero() => moves_to_losses(from, Convention::Normal),
            [0, _] => in_order(from, [Component::new([Number::ZERO, target.clone()])]),
            [_, 0] => in_order(from, [Component::new([target.clone(), Number::ZERO])]),
            [x, y] => {
                self.table.value(x, y, budget)?;
                let lines = (1..=x).map(|k| [x - k, y]).chain((1..=y).map(|k| [x, y - k]));
                let options = lines.chain((1..=x.min(y)).map(|k| [x - k, y - k]));
                let has_target = |&[x, y]: &[u64; 2]| self.table.get(x, y).is_some_and(|value| *target == value);
                in_order(from, options.filter(has_target).map(Component::new))
            }
        };
        options.into_iter().try_for_each(|to| sink(&[to]))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        outcomes::decide(self, position, question, budget)
    }
}

impl Wording for Wythoff {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        let mut theorem = "Wythoff's theorem: a pair with the difference d is lost exactly when its smaller pile is \
                           floor(d x phi), where phi is the golden ratio. In whole numbers that is \
                           (d + isqrt(5 x d x d)) / 2."
            .to_owned();
        if convention == Convention::Misere {
            if position.len() != 1 {
                return Ok(Vec::new());
            }
            theorem += " Under misère play (0, 1) and (2, 2) are lost in place of (0, 0) and (1, 2).";
        }
        let line = |board: &Component| {
            let (x, y) = pair(board);
            let (smaller, fate) = ((&x).min(&y), if is_lost(board, convention) { "lost" } else { "won" });
            if convention == Convention::Misere && saturated(board).iter().all(|&pile| pile <= 2) {
                return format!("{board} is {fate}, by the exception for small piles");
            }
            let difference = (&x).max(&y) - smaller;
            let (d, wanted, smaller) = (brief(&difference), brief(&golden_multiple(&difference)), brief(smaller));
            format!("d = {d} needs the smaller pile to be {wanted}, and it is {smaller}: {fate}")
        };
        let mut paragraphs = vec![applied(&theorem, position, line)];
        if let ([_], [played, ..]) = (position, verdict.moves()) {
            paragraphs.push(applied("The winning move leaves the opponent a lost pair.", played.to(), line));
        }
        paragraphs.extend(outcomes::remark(position, verdict));
        Ok(paragraphs)
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        match rank(from, to.first()?)? {
            (total, 2) => Some(format!("take {} from both piles, leaving {}", total >> 1, to[0])),
            _ => describe_takes(from, to),
        }
    }
}
