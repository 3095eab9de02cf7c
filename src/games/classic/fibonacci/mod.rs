//! Fibonacci Nim: take at most twice what the opponent just took, and at first not the whole pile.

mod table;
mod zeckendorf;

use num_bigint::BigUint;
use num_traits::Zero;

use self::table::ValueSteps;
use self::zeckendorf::Zeckendorf;
use super::{applied, component, listed, pair};
use crate::engine::explain::brief;
use crate::engine::facts::Facts;
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::games::outcomes::{self, OutcomeTheorem};
use crate::theory::{Arity, Budget, Component, ComponentKind, Convention, Finding, Flow, Number, Result, Verdict};

/// A state is the pile and the most that may be taken, which is never more than the pile.
#[derive(Default)]
pub(crate) struct Fibonacci {
    table: ValueSteps,
    /// The last pile that was taken apart, since the outcome, the moves and the explanation each need it.
    last: Option<(Number, Zeckendorf)>,
}

fn after(pile: &BigUint, take: &BigUint) -> Component {
    let left = pile - take;
    let limit = left.clone().min(take << 1);
    component([left, limit])
}

/// The pile and its limit, where one too large for 64 bits is also too large for any table.
fn saturated(state: &Component) -> [u64; 2] {
    [0, 1].map(|index| state.numbers()[index].to_u64().unwrap_or(u64::MAX))
}

impl Fibonacci {
    fn parts(&mut self, state: &Component) -> &Zeckendorf {
        let pile = &state.numbers()[0];
        self.last.take_if(|(last, _)| last != pile);
        &self.last.get_or_insert_with(|| (pile.clone(), Zeckendorf::new(pile.natural()))).1
    }

    fn is_won(&mut self, state: &Component) -> bool {
        match state.small().as_deref() {
            Some(&[pile, limit]) => zeckendorf::smallest_part(pile).is_some_and(|part| part <= limit),
            _ => self.parts(state).ascending().next().is_some_and(|part| part <= state.numbers()[1].natural()),
        }
    }

    /// A take wins if it is the sum of the smallest few parts, and the next part is out of the opponent's reach.
    fn moves_to_losses(&mut self, from: &Component) -> impl Iterator<Item = Component> {
        let (pile, limit) = pair(from);
        let (mut parts, mut take) = (self.parts(from).ascending().peekable(), BigUint::ZERO);
        std::iter::from_fn(move || {
            loop {
                take += parts.next()?;
                if take > limit {
                    return None;
                }
                if parts.peek().is_none_or(|next| *next > &take << 1) {
                    return Some(after(&pile, &take));
                }
            }
        })
    }

    fn apply_theorem(&mut self, state: &Component) -> String {
        let (pile, limit) = (brief(&state.numbers()[0]), brief(&state.numbers()[1]));
        let Some(smallest) = self.parts(state).ascending().next() else { return "an empty pile: lost".to_owned() };
        let conclusion = if self.is_won(state) { "is within" } else { "is beyond" };
        let fate = if self.is_won(state) { "won" } else { "lost" };
        let parts = listed(self.parts(state).ascending(), " + ");
        format!("{pile} = {parts}, and {} {conclusion} the limit of {limit}: {fate}", brief(&smallest))
    }
}

impl OutcomeTheorem for Fibonacci {
    const COVERS_MISERE: bool = false;

    fn wins(&mut self, state: &Component, _: Convention, _: &Budget) -> Result<bool> {
        Ok(self.is_won(state))
    }

    fn winning_moves(&mut self, from: &Component, _: Convention, limit: usize, _: &Budget) -> Result<Vec<Component>> {
        Ok(self.moves_to_losses(from).take(limit).collect())
    }

    fn has_cheap_value(&self, state: &Component, _: Convention) -> bool {
        saturated(state)[0] < self.table.piles().max(3000)
    }
}

impl Moves for Fibonacci {
    fn facts(&self) -> Facts {
        Facts { prefers_outcomes: true, ..Facts::new(ComponentKind::Pile, Arity::OneOrTwo) }
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        let pile = &named.numbers()[0];
        let limit = match named.numbers().get(1) {
            Some(limit) => limit.min(pile).clone(),
            None => pile.checked_sub(&Number::from(1)).unwrap_or_default(),
        };
        Ok(Component::new([pile.clone(), limit]))
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (pile, mut meter) = (from.numbers()[0].natural(), budget.meter());
        (1..=saturated(from)[1]).try_for_each(|take| {
            meter.spend(64)?;
            sink(&[after(&pile, &take.into())])
        })
    }
}

impl Theory for Fibonacci {
    fn value(&mut self, state: &Component, budget: &Budget) -> Result<Option<Number>> {
        let [pile, limit] = saturated(state);
        Ok(Some(if self.is_won(state) { self.table.value(pile, limit, budget)?.into() } else { Number::ZERO }))
    }

    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        let (pile, limit) = (named[0], named.get(1).copied().unwrap_or(named[0].saturating_sub(1)));
        let is_won = zeckendorf::smallest_part(pile).is_some_and(|part| part <= limit);
        Ok(Some(if is_won { self.table.value(pile, limit, budget)? } else { 0 }))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        if target.is_zero() {
            return self.moves_to_losses(from).try_for_each(|to| sink(&[to]));
        }
        let [pile, limit] = saturated(from);
        for take in 1..=limit {
            if *target == self.table.value(pile - take, 2 * take, budget)? {
                sink(&[after(&pile.into(), &take.into())])?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        outcomes::decide(self, position, question, budget)
    }
}

impl Wording for Fibonacci {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return Ok(Vec::new());
        }
        let theorem = "Write a pile as a sum of Fibonacci numbers of which no two are neighbours; Zeckendorf's theorem \
                       says that there is one way. The player to move wins exactly when they may take its smallest \
                       part, since the next part is more than twice as large.";
        let mut paragraphs = vec![applied(theorem, position, |state| self.apply_theorem(state))];
        if let ([_], [played, ..]) = (position, verdict.moves()) {
            let lead = "The winning move leaves the opponent a lost pile.";
            paragraphs.push(applied(lead, played.to(), |state| self.apply_theorem(state)));
        }
        paragraphs.extend(outcomes::remark(position, verdict));
        Ok(paragraphs)
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        let (left, limit) = pair(to.first()?);
        let take = from.numbers()[0].checked_sub(&to[0].numbers()[0])?;
        let next = if left.is_zero() { String::new() } else { format!(", of which at most {limit} may be taken") };
        Some(format!("take {take}, leaving {left}{next}"))
    }
}
