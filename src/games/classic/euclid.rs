//! Euclid: subtract a multiple of the smaller number from the larger, keeping both positive.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{applied, component, pair};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::theory::{Arity, Budget, Component, Convention, Error, Flow, Number, Result, Verdict};

pub(crate) struct Euclid;

/// floor(|a/b - b/a|), from Nivasch, "The Sprague-Grundy function of the game Euclid" (2006).
fn value(a: &BigUint, b: &BigUint) -> BigUint {
    let (large, small) = (a.max(b), a.min(b));
    (large + small) * (large - small) / (a * b)
}

/// `from` with its larger number replaced.
pub(super) fn reduced(from: &Component, larger: BigUint) -> Component {
    let (a, b) = pair(from);
    component(if a > b { [larger, b] } else { [a, larger] })
}

pub(super) fn larger_and_smaller(from: &Component) -> (BigUint, BigUint) {
    let (a, b) = pair(from);
    if a > b { (a, b) } else { (b, a) }
}

impl Moves for Euclid {
    fn facts(&self) -> Facts {
        Facts { noun: "pair", ..Facts::of_arity(Arity::Fixed(2)) }
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(!numbers.contains(&0))
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        if named.numbers().iter().any(Number::is_zero) {
            return Err(Error::input(format!(
                "both numbers of Euclid must be positive, but {} has a 0",
                brief(&named)
            ))
            .with_hint("in the game `euclid:zero` a number may be 0"));
        }
        Ok(named)
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((mut larger, smaller), mut meter) = (larger_and_smaller(from), budget.meter());
        while larger > smaller {
            meter.spend(64)?;
            larger -= &smaller;
            sink(&[reduced(from, larger.clone())])?;
        }
        Ok(())
    }
}

impl Theory for Euclid {
    fn value(&mut self, component: &Component, _: &Budget) -> Result<Option<Number>> {
        let (a, b) = pair(component);
        Ok(Some(Number::from_natural(value(&a, &b))))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        let (a, b) = (u128::from(named[0]), u128::from(named[1]));
        Ok((a * a).abs_diff(b * b).checked_div(a * b).map(|value| value as u64))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((larger, smaller), target) = (larger_and_smaller(from), target.natural());
        // Leaving q > 0 whole multiples and the remainder gives the value q or q - 1.
        let mut quotients = vec![&target + 1_u8, target.clone(), BigUint::ZERO];
        quotients.dedup();
        for quotient in quotients {
            let left = quotient * &smaller + &larger % &smaller;
            if !left.is_zero() && left < larger && value(&left, &smaller) == target {
                sink(&[reduced(from, left)])?;
            }
        }
        Ok(())
    }
}

impl Wording for Euclid {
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
        let theorem = "The value of a pair a >= b is floor(a/b - b/a). It is 0 exactly when a/b is less than the \
                       golden ratio.";
        Ok(vec![applied(theorem, position, |pair| {
            let (a, b) = larger_and_smaller(pair);
            let (value, a, b) = (brief(&value(&a, &b)), brief(&a), brief(&b));
            format!("floor({a}/{b} - {b}/{a}) = {value}")
        })])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        describe_subtraction(from, to)
    }
}

pub(super) fn describe_subtraction(from: &Component, to: &[Component]) -> Option<String> {
    let [to] = to else { return None };
    let ((larger, smaller), (a, b)) = (larger_and_smaller(from), pair(to));
    let times = (&larger + &smaller - a - b) / &smaller;
    Some(format!("subtract {times} x {smaller} from {larger}, leaving {to}"))
}
