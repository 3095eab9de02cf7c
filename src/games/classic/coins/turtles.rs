//! Turning Turtles and Mock Turtles: turn a head, and up to one or up to two coins before it.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{WHY_A_SUM, describe_turns, in_a_row, row};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::games::classic::{applied, component, descending};
use crate::theory::{Arity, Budget, Component, ComponentKind, Convention, Finding, Flow, Number, Result, Verdict};

pub(crate) struct Turtles;

pub(crate) struct MockTurtles;

/// How many coins stand before a head.
fn offset(head: &Component) -> BigUint {
    head.numbers()[0].natural() - 1_u8
}

fn head(offset: BigUint) -> Component {
    component([offset + 1_u8])
}

/// The coins 2k and 2k + 1 are group k, and coin 1 is in none.
fn pair_of(head: &Component) -> [BigUint; 2] {
    let group: BigUint = head.numbers()[0].natural() >> 1;
    [if group.is_zero() { BigUint::ZERO } else { &group - 1_u8 }, group]
}

fn turn_one_or_two(from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
    let mut meter = budget.meter();
    sink(&[])?;
    descending(offset(from)).try_for_each(|other| {
        meter.spend(32)?;
        sink(&[head(other)])
    })
}

impl Moves for Turtles {
    fn facts(&self) -> Facts {
        Facts::new(ComponentKind::Coin, Arity::Fixed(1))
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(numbers != [0])
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        in_a_row(named)
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        turn_one_or_two(from, budget, sink)
    }
}

impl Theory for Turtles {
    fn value(&mut self, head: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(head.numbers()[0].clone()))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some(named[0]).filter(|&place| place > 0))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        row::decide(self, position, question, budget, |game, heads| {
            row::by_theorem(game, Some(pair_of), heads, question.moves, budget)
        })
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        if target.is_zero() {
            return sink(&[]);
        }
        if *target < from.numbers()[0] { sink(&[Component::heap(target.clone())]) } else { Ok(()) }
    }
}

impl Wording for Turtles {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            let fickle = "if coins 2 and 3 show the same side, and so do 4 and 5, 6 and 7, and so on";
            return row::explain(self, fickle, position, verdict, budget);
        }
        let theorem = "A head at place n can vanish or move to any earlier place, so it is a Nim pile of n.";
        Ok(vec![format!("{WHY_A_SUM} {theorem}")])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        Some(describe_turns(from, to))
    }
}

/// Whichever of 2k and 2k + 1 has an odd number of 1s.
fn odious(k: &BigUint) -> BigUint {
    (k << 1) + (1 - k.count_ones() % 2)
}

impl Moves for MockTurtles {
    fn facts(&self) -> Facts {
        Facts::new(ComponentKind::Coin, Arity::Fixed(1))
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(numbers != [0])
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        in_a_row(named)
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        turn_one_or_two(from, budget, sink)?;
        let mut meter = budget.meter();
        for later in descending(offset(from)) {
            for earlier in descending(later.clone()) {
                meter.spend(64)?;
                sink(&[head(earlier), head(later.clone())])?;
            }
        }
        Ok(())
    }
}

impl Theory for MockTurtles {
    fn value(&mut self, head: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(Number::from_natural(odious(&offset(head)))))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        let doubled = named[0].checked_sub(1).and_then(|offset| offset.checked_mul(2));
        Ok(doubled.map(|doubled| doubled + u64::from(1 - doubled.count_ones() % 2)))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        row::decide(self, position, question, budget, |game, heads| {
            row::by_theorem(game, None, heads, question.moves, budget)
        })
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (target, mut later, mut meter) = (target.natural(), offset(from), budget.meter());
        // The last bit of a value only fixes its parity; the others are the offset, or the XOR of two offsets.
        let offsets: BigUint = &target >> 1;
        if target.is_zero() {
            return sink(&[]);
        }
        if target.count_ones() % 2 == 1 {
            return if offsets < later { sink(&[head(offsets)]) } else { Ok(()) };
        }
        let top = offsets.bits() - 1;
        while !later.is_zero() {
            meter.spend(64 + later.bits() / 16)?;
            later -= 1_u8;
            if later.bit(top) {
                sink(&[head(&later ^ &offsets), head(later.clone())])?;
            } else {
                later = later >> top << top;
            }
        }
        Ok(())
    }
}

impl Wording for MockTurtles {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return row::explain(self, "in every row", position, verdict, budget);
        }
        let theorem = format!(
            "{WHY_A_SUM} A head at place n is worth 2n - 2 or 2n - 1, whichever has an odd number of 1s in binary: \
             every smaller number is one earlier value, the XOR of two, or 0."
        );
        Ok(vec![applied(&theorem, position, |head| {
            let offset = offset(head);
            let (doubled, ones, value) = (brief(&(&offset << 1)), offset.count_ones(), brief(&odious(&offset)));
            format!("n = {}: the number of 1s in {doubled} is {ones}, so the value is {value}", brief(head))
        })])
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        Some(describe_turns(from, to))
    }
}
