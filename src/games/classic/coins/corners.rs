//! Turning Corners: turn the four corners of a rectangle whose far corner is a head.

use num_bigint::BigUint;
use num_traits::Zero;

use super::search::CoinTable;
use super::{WHY_A_SUM, describe_turns, row};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::games::classic::{applied, component, descending, pair};
use crate::theory::{
    Arity, Budget, Component, ComponentKind, Convention, Finding, Flow, Nimber, Number, Result, Verdict, wide,
};

#[derive(Default)]
pub(crate) struct Corners {
    misere: CoinTable,
}

/// The near corner of a move, as its place along the shorter side and along the longer.
type Corner = (BigUint, BigUint);

/// The sides of the rectangle from the origin to `head`, the shorter first.
fn sides(head: &Component) -> (BigUint, BigUint) {
    let (row, column) = pair(head);
    if row <= column { (row, column) } else { (column, row) }
}

fn after(head: &Component, (short, long): Corner) -> [Component; 3] {
    let (row, column) = pair(head);
    let (top, left) = if row <= column { (short, long) } else { (long, short) };
    [[top.clone(), left.clone()], [top, column], [row, left]].map(component)
}

impl Moves for Corners {
    fn facts(&self) -> Facts {
        Facts::new(ComponentKind::Coin, Arity::Fixed(2))
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((short, long), mut meter) = (sides(from), budget.meter());
        for near in descending(short) {
            for far in descending(long.clone()) {
                meter.spend(128)?;
                sink(&after(from, (near.clone(), far)))?;
            }
        }
        Ok(())
    }
}

impl Theory for Corners {
    fn value(&mut self, head: &Component, budget: &Budget) -> Result<Option<Number>> {
        if head.numbers().iter().any(|side| side.bits() > 64) {
            budget.check()?;
        }
        let (row, column) = pair(head);
        Ok(Some(Number::from_natural(wide::multiply(&row, &column))))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some((Nimber::new(named[0]) * Nimber::new(named[1])).get()))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        row::decide(self, position, question, budget, |game, heads| {
            game.misere.solve(&Self::default(), heads, question.moves, budget)
        })
    }

    /// The corner (a, b) changes the value by the product of x XOR a and y XOR b, so a decides b.
    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let ((x, y), target) = (sides(from), target.natural());
        let value = wide::multiply(&x, &y);
        let change = &value ^ &target;
        if change.is_zero() {
            return Ok(());
        }
        // On a large board the first such move in order may be out of reach, so one that algebra finds comes first.
        let is_large = x.bits() + u64::from((1 + y.bits() / 64).ilog2()) > 14;
        let constructed: Option<Corner> = (is_large && target < value).then(|| {
            let (u, v) =
                if target.is_zero() { (x.clone(), y.clone()) } else { wide::lowering_factors(&x, &y, &change) };
            (&x ^ u, &y ^ v)
        });
        if let Some(corner) = &constructed {
            sink(&after(from, corner.clone()))?;
        }
        let mut meter = budget.meter();
        for a in descending(x.clone()) {
            meter.spend(64 + change.bits())?;
            let corner = (a.clone(), &y ^ wide::divide(&change, &(&x ^ a)));
            if corner.1 < y && constructed.as_ref() != Some(&corner) {
                sink(&after(from, corner))?;
            }
        }
        Ok(())
    }
}

impl Wording for Corners {
    fn explain(
        &mut self,
        position: &[Component],
        _: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            let method = "Under misère play the heads do not add up, so every way that the coins can lie was solved in \
                          turn. The value is 1 where there is no move, and otherwise the mex of the values one move away.";
            return Ok(vec![method.to_owned()]);
        }
        let theorem = format!(
            "{WHY_A_SUM} A head at (x, y) moves to (a, b) + (a, y) + (x, b) for any a < x and b < y. The mex of those \
             is the very definition of the nim product of x and y."
        );
        Ok(vec![applied(&theorem, position, |head| {
            let (x, y) = pair(head);
            format!("the nim product of {} and {} is {}", brief(&x), brief(&y), brief(&wide::multiply(&x, &y)))
        })])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        Some(describe_turns(from, to))
    }
}
