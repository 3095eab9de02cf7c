//! Staircase Nim: move stones one stair down; from the first stair they leave the game.

use num_bigint::BigUint;

use super::{applied, leaving, listed};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Tally, Theory, Wording};
use crate::theory::{Arity, Budget, Component, Convention, Flow, Number, Result, Verdict};

pub(crate) struct Staircase;

/// The XOR of stairs 1, 3, 5 and so on.
fn value(stairs: &Component) -> Number {
    stairs.numbers().iter().step_by(2).fold(Number::ZERO, |total, stones| &total ^ stones)
}

/// The staircase after `count` stones have left the stair at `index`.
fn lowered(from: &Component, index: usize, count: &BigUint) -> Component {
    let mut stairs = from.numbers().to_vec();
    stairs[index] = Number::from_natural(stairs[index].natural() - count);
    if let Some(below) = index.checked_sub(1) {
        stairs[below] = Number::from_natural(stairs[below].natural() + count);
    }
    Component::new(stairs)
}

struct OddStairs(u64);

impl Tally for OddStairs {
    fn insert(&mut self, place: u64, number: u64) {
        self.0 ^= if place.is_multiple_of(2) { number } else { 0 };
    }

    fn remove(&mut self, place: u64, number: u64) {
        self.insert(place, number);
    }

    fn wins(&self) -> bool {
        self.0 != 0
    }
}

impl Moves for Staircase {
    fn facts(&self) -> Facts {
        Facts { noun: "staircase", ..Facts::of_arity(Arity::Any) }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (stairs, mut meter) = (from.numbers(), budget.meter());
        let mut deep_enough: Vec<usize> = (0..stairs.len()).collect();
        for count in 1_u64.. {
            deep_enough.retain(|&index| stairs[index].to_u64().is_none_or(|stones| stones >= count));
            if deep_enough.is_empty() {
                break;
            }
            for &index in &deep_enough {
                meter.spend(32 + stairs.len() as u64)?;
                sink(&[lowered(from, index, &count.into())])?;
            }
        }
        Ok(())
    }
}

impl Theory for Staircase {
    fn value(&mut self, component: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(value(component)))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some(named.iter().step_by(2).fold(0, |total, stones| total ^ stones)))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (stairs, change) = (from.numbers(), &value(from) ^ target);
        // An odd stair falls by its own stones, and rises by those of the stair above.
        let moves = (0..stairs.len()).step_by(2).filter_map(|index| {
            let wanted = &stairs[index] ^ &change;
            let (count, source) = match stairs[index].checked_sub(&wanted) {
                Some(count) => (count, index),
                None => (wanted.checked_sub(&stairs[index])?, index + 1),
            };
            (!count.is_zero() && count <= *stairs.get(source)?).then_some((count, source))
        });
        let (mut moves, mut meter) = (moves.collect::<Vec<_>>(), budget.meter());
        moves.sort_unstable();
        moves.into_iter().try_for_each(|(count, source)| {
            meter.spend(32 + stairs.len() as u64)?;
            sink(&[lowered(from, source, &count.natural())])
        })
    }

    fn tally(&self, convention: Convention) -> Option<Box<dyn Tally>> {
        (convention == Convention::Normal).then(|| Box::new(OddStairs(0)) as _)
    }
}

impl Wording for Staircase {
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
        let theorem = "Stones that come down onto an odd stair can be moved straight on, so the even stairs do not \
                       count. What is left is Nim on stairs 1, 3, 5 and so on, and the value is their XOR.";
        Ok(vec![applied(theorem, position, |stairs| {
            format!("{} = {}", listed(stairs.numbers().iter().step_by(2), " XOR "), brief(&value(stairs)))
        })])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        let [to] = to else { return None };
        let index = from.numbers().iter().zip(to.numbers()).position(|(before, after)| after < before)?;
        let count = from.numbers()[index].checked_sub(&to.numbers()[index])?;
        Some(match index {
            0 => format!("take {count} off stair 1{}", leaving(to)),
            _ => format!("move {count} from stair {} to stair {index}{}", index + 1, leaving(to)),
        })
    }
}
