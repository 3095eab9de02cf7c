//! Euclid as the judges have it: a number may become 0, and that ends the game.
//!
//! The moves from (qb + r, b) lead to (kb + r, b) for each k < q, and each of those can reach all before it. So if
//! (r, b) is worth g, the values for k = 1, 2, ... are 0, 1, ... with g left out. That gives a value in one pass back
//! through Euclid's algorithm.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::euclid::{describe_subtraction, larger_and_smaller, reduced};
use super::{applied, listed};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::theory::{Arity, Budget, Component, Convention, Flow, Number, Result, Verdict};

pub(crate) struct EuclidToZero;

/// The quotients of Euclid's algorithm.
fn quotients<T: Integer>(mut larger: T, mut smaller: T) -> Vec<T> {
    let mut quotients = Vec::new();
    while !smaller.is_zero() {
        let (quotient, remainder) = larger.div_rem(&smaller);
        quotients.push(quotient);
        (larger, smaller) = (smaller, remainder);
    }
    quotients
}

fn value<T: Integer>(larger: T, smaller: T) -> T {
    let step = |later: T, quotient: T| if quotient <= later { quotient - T::one() } else { quotient };
    quotients(larger, smaller).into_iter().rev().fold(T::zero(), step)
}

impl Moves for EuclidToZero {
    fn facts(&self) -> Facts {
        Facts { noun: "pair", ..Facts::of_arity(Arity::Fixed(2)) }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((mut larger, smaller), mut meter) = (larger_and_smaller(from), budget.meter());
        while larger >= smaller && !smaller.is_zero() {
            meter.spend(64)?;
            larger -= &smaller;
            sink(&[reduced(from, larger.clone())])?;
        }
        Ok(())
    }
}

impl Theory for EuclidToZero {
    fn value(&mut self, pair: &Component, budget: &Budget) -> Result<Option<Number>> {
        let (larger, smaller) = larger_and_smaller(pair);
        if smaller.bits() > 64 {
            budget.check()?;
        }
        Ok(Some(Number::from_natural(value(larger, smaller))))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some(value(named[0].max(named[1]), named[0].min(named[1]))))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((larger, smaller), target) = (larger_and_smaller(from), target.natural());
        if smaller.is_zero() {
            return Ok(());
        }
        let remainder = &larger % &smaller;
        let multiples = match target.cmp(&value(smaller.clone(), remainder.clone())) {
            std::cmp::Ordering::Less => target + 1_u8,
            std::cmp::Ordering::Equal => BigUint::ZERO,
            std::cmp::Ordering::Greater => target,
        };
        let left = multiples * smaller + remainder;
        if left < larger { sink(&[reduced(from, left)]) } else { Ok(()) }
    }
}

impl Wording for EuclidToZero {
    fn explain(
        &mut self,
        position: &[Component],
        _: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return Ok(Vec::new());
        }
        let theorem = "Go through the quotients of Euclid's algorithm from the last to the first, starting with the \
                       value 0. A quotient q makes the value q if it was less than q, and q - 1 otherwise.";
        Ok(vec![applied(theorem, position, |pair| {
            let (larger, smaller) = larger_and_smaller(pair);
            let shown = listed(quotients(larger.clone(), smaller.clone()), ", ");
            let shown = if shown.is_empty() { "no quotients".to_owned() } else { format!("the quotients {shown}") };
            format!("{} has {shown}, so the value is {}", brief(pair), brief(&value(larger, smaller)))
        })])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        describe_subtraction(from, to)
    }
}
