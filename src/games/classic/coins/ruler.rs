//! Ruler: turn any run of neighbouring coins that ends in a head.

use num_bigint::BigUint;
use num_traits::One;

use super::{WHY_A_SUM, in_a_row, row};
use crate::engine::explain::brief;
use crate::engine::facts::{Facts, Notation};
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::games::classic::{applied, descending};
use crate::theory::coins::{self, stretch};
use crate::theory::{Arity, Budget, Component, ComponentKind, Convention, Finding, Flow, Number, Result, Verdict};

/// A component is one head. The only winning move may leave more heads than any list could hold, so a run that is
/// too long to list is one component too: its first place and its last.
pub(crate) struct Ruler;

/// The most machine words of heads that a move lists one by one.
const LONGEST_LIST: u64 = 1 << 20;

/// The XOR of the values of places 1 to n, which is n in Gray code.
fn total_up_to(n: &BigUint) -> BigUint {
    n ^ (n >> 1)
}

/// The n whose places 1 to n have the XOR `total`.
fn place_with_total(total: BigUint) -> BigUint {
    let shifts = (0..u64::BITS - total.bits().leading_zeros()).map(|level| 1_u64 << level);
    shifts.fold(total, |partial, shift| &partial ^ (&partial >> shift))
}

/// The place before the first head, and that of the last.
fn span(heads: &Component) -> (BigUint, BigUint) {
    coins::span(heads).into()
}

/// The coin 2k is group k, and an odd coin is in none.
fn even_places(heads: &Component) -> [BigUint; 2] {
    coins::span(heads).map(|place| place >> 1)
}

fn value(heads: &Component) -> BigUint {
    let (before, last) = span(heads);
    total_up_to(&before) ^ total_up_to(&last)
}

/// The heads after the place `before`, up to `last`.
fn run(before: &BigUint, last: &BigUint) -> Vec<Component> {
    stretch(before, last, LONGEST_LIST / (1 + last.bits() / 64))
}

/// What is left of `heads` once the coins after `untouched`, up to the head at `turned`, are turned over.
fn after(heads: &Component, untouched: &BigUint, turned: &BigUint) -> Vec<Component> {
    let (before, last) = span(heads);
    // Either tails before the heads are turned too, or the first heads are spared.
    let mut left = run(untouched.min(&before), untouched.max(&before));
    left.extend(run(turned, &last));
    left
}

impl Moves for Ruler {
    fn facts(&self) -> Facts {
        Facts { notation: Notation::Runs, ..Facts::new(ComponentKind::Coin, Arity::Fixed(1)) }
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(numbers != [0])
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        in_a_row(named)
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((before, last), mut meter) = (span(from), budget.meter());
        for turned in descending(last + 1_u8).take_while(|turned| *turned > before) {
            for untouched in descending(turned.clone()) {
                let left = after(from, &untouched, &turned);
                meter.spend(64 + 32 * left.len() as u64)?;
                sink(&left)?;
            }
        }
        Ok(())
    }
}

impl Theory for Ruler {
    fn value(&mut self, heads: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(Number::from_natural(value(heads))))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(1_u64.checked_shl(named[0].trailing_zeros()))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        row::decide(self, position, question, budget, |game, heads| {
            row::by_theorem(game, Some(even_places), heads, question.moves, budget)
        })
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        // Turning the coins after u up to t changes the value by the Gray code of t XOR u, so t decides u. It is an
        // earlier place exactly when t has the top bit of their XOR.
        let apart = place_with_total(value(from) ^ target.natural());
        let Some(top) = apart.bits().checked_sub(1) else { return Ok(()) };
        let ((before, mut turned), mut meter) = (span(from), budget.meter());
        while turned > before {
            if turned.bit(top) {
                let left = after(from, &(&turned ^ &apart), &turned);
                meter.spend(64 + 32 * left.len() as u64)?;
                sink(&left)?;
            } else {
                turned = (turned >> top << top).max(BigUint::one());
            }
            turned -= 1_u8;
        }
        Ok(())
    }
}

impl Wording for Ruler {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return row::explain(self, "if every head has an odd place", position, verdict, budget);
        }
        let theorem = format!(
            "{WHY_A_SUM} A head is worth the largest power of 2 that divides its place, like the marks on a ruler: \
             1, 2, 1, 4, 1, 2, 1, 8."
        );
        Ok(vec![applied(&theorem, position, |heads| match heads.numbers() {
            [place] => {
                let value = value(heads);
                format!(
                    "{} = {1} x {2}, so the value is {2}",
                    brief(place),
                    brief(&(place.natural() / &value)),
                    brief(&value)
                )
            }
            _ => format!("the run of heads {} is worth {}", brief(heads), brief(&value(heads))),
        })])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        let (before, last) = span(from);
        // The heads that end the run unbroken were not turned; any others show where the turning began.
        let (mut turned, mut others) = (last, to);
        while let Some((heads, rest)) = others.split_last().filter(|(heads, _)| span(heads).1 == turned) {
            (turned, others) = (span(heads).0, rest);
        }
        let untouched = match (others.first().map(span), others.last().map(span)) {
            (Some((start, _)), _) if start < before => start,
            (_, Some((_, end))) => end,
            _ => before,
        };
        let first = untouched + 1_u8;
        Some(if first == turned {
            format!("turn over coin {turned} alone")
        } else {
            format!("turn over coins {first} to {turned}")
        })
    }
}
