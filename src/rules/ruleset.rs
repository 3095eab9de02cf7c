//! A rule file as the commands see it.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::encoding::integers;
use super::load::Loaded;
use super::naming::signed;
use super::oracle::{Oracle, RuleMove, search, states};
use super::state::Words;
use crate::engine::facts::{Facts, Notation};
use crate::engine::misere::{Genus, ValuePair};
use crate::engine::ruleset::{EffectSink, MoveSink, Moves, Ruleset, Theory, Wording};
use crate::engine::searcher::Chosen;
use crate::engine::searches::{Searches, Turn};
use crate::engine::standing::Standing;
use crate::theory::{Arity, Budget, Component, Convention, Effect, Finding, Flow, Number, Outcome, Result, Verdict};

pub(super) fn open(loaded: Loaded) -> Box<dyn Ruleset> {
    let (arity, features) = (loaded.arity(), loaded.features);
    let facts = Facts {
        notation: Notation::Literals,
        takes_any_list: arity == Arity::Any && loaded.named.least <= 1 && loaded.valid.is_none(),
        is_partizan: features.partizan,
        is_scoring: features.scoring,
        has_sequels: features.endings || features.extra_turns,
        ..Facts::of_arity(arity)
    };
    Box::new(Rules { oracle: Oracle::new(loaded).into(), facts })
}

struct Rules {
    oracle: RefCell<Oracle>,
    facts: Facts,
}

impl Rules {
    fn words(&self, sum: &[Component]) -> Result<Vec<Words>> {
        let oracle = self.oracle.borrow();
        sum.iter().map(|component| oracle.loaded.words(component)).collect()
    }

    fn components(&self, parts: &[Words], budget: &Budget) -> Result<Vec<Component>> {
        let loaded = &mut self.oracle.borrow_mut().loaded;
        parts.iter().map(|part| loaded.component(part, budget)).collect()
    }

    /// Each move once, the smallest take first.
    fn options(&self, player: u8, from: &Component, budget: &Budget) -> Result<Vec<RuleMove>> {
        let oracle = &mut *self.oracle.borrow_mut();
        let from = oracle.loaded.words(from)?;
        let (mut moves, mut seen) = (oracle.moves(&from, player, budget)?, foldhash::HashSet::default());
        moves.retain(|(parts, effect)| {
            let mut sum = parts.clone();
            sum.sort_unstable();
            seen.insert((sum, *effect))
        });
        budget.check()?;
        // What `start` adds to a position is memory, not stones.
        let named = oracle.loaded.named;
        let counted = if named.most == usize::MAX { usize::MAX } else { named.least.max(1) };
        let size = |part: &Words| integers(part).take(counted).map(i128::from).sum::<i128>();
        moves.sort_by_cached_key(|(parts, _)| Reverse(parts.iter().map(size).sum::<i128>()));
        Ok(moves)
    }

    fn value_of(&mut self, sum: &[Words], budget: &Budget) -> Result<Option<u64>> {
        search!(self.oracle.get_mut(), sum, |searcher, sum| searcher.value(sum, budget))
    }
}

impl Moves for Rules {
    fn facts(&self) -> Facts {
        self.facts
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        self.moves_for(0, from, budget, &mut |parts, _| sink(parts))
    }

    fn moves_for(&self, player: u8, from: &Component, budget: &Budget, sink: &mut EffectSink<'_>) -> Flow {
        let options = self.options(player, from, budget)?;
        options.iter().try_for_each(|(parts, effect)| sink(&self.components(parts, budget)?, *effect))
    }

    fn valid(&self, numbers: &[u64], budget: &Budget) -> Result<bool> {
        let loaded = &mut self.oracle.borrow_mut().loaded;
        Ok(numbers.len() >= loaded.named.least
            && (loaded.valid.is_none() || loaded.accepts(&signed(numbers)?, budget)?))
    }

    fn start(&self, named: Component, budget: &Budget) -> Result<Component> {
        let loaded = &mut self.oracle.borrow_mut().loaded;
        let state = loaded.typed(&named, budget)?;
        loaded.component(&state, budget)
    }
}

impl Theory for Rules {
    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>> {
        let state = self.oracle.get_mut().loaded.words(component)?;
        Ok(self.value_of(&[state], budget)?.map(Number::from))
    }

    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        // A table asks this for each cell, and many rules take less time for a position than the long way does.
        let (oracle, mut pair) = (self.oracle.get_mut(), [0; 2]);
        pair.iter_mut().zip(named).for_each(|(word, number)| *word = number.cast_signed());
        if let Some(state) = pair.get(..named.len()).filter(|_| pair[0] | pair[1] >= 0)
            && oracle.loaded.start.is_none()
            && !self.facts.is_scoring
            && state.len() == oracle.loaded.named.least
            && oracle.loaded.accepts(state, budget)?
            && let Some(value) = oracle.quick_value(state, budget)?
        {
            return Ok(Some(value));
        }
        let state = oracle.loaded.begin(&signed(named)?, budget)?;
        if self.facts.is_scoring { Ok(None) } else { self.value_of(&[state], budget) }
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        for (parts, effect) in self.options(0, from, budget)? {
            if effect == Effect::NONE && self.value_of(&parts, budget)?.is_some_and(|value| *target == value) {
                sink(&self.components(&parts, budget)?)?;
            }
        }
        Ok(())
    }

    fn searches(&mut self) -> Option<Box<dyn Searches + '_>> {
        Some(Box::new(self))
    }
}

impl Wording for Rules {
    fn explain(&mut self, _: &[Component], _: &Verdict, _: Convention, budget: &Budget) -> Result<Vec<String>> {
        let machine = &mut self.oracle.get_mut().loaded.machine;
        let reason = if machine.source.callback.is_some() { None } else { machine.why_interpreted(budget) };
        let note = |reason| format!("This rule runs in the interpreter, which is slower than machine code. {reason}.");
        Ok(reason.map(note).into_iter().collect())
    }
}

/// Evaluates `$body` with a searcher and the states for some components.
macro_rules! ask {
    ($rules:ident, $components:expr, |$searcher:ident, $sum:ident| $body:expr) => {{
        let words = $rules.words($components)?;
        search!($rules.oracle.get_mut(), &words, |$searcher, $sum| $body)
    }};
}

impl Searches for &mut Rules {
    fn rules(&self) -> &dyn Moves {
        &**self
    }

    fn acyclic_value(&mut self, sum: &[Component], convention: Convention, budget: &Budget) -> Result<Option<u64>> {
        ask!(self, sum, |searcher, sum| searcher.acyclic_value(sum, convention, budget))
    }

    fn outcome(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Outcome> {
        ask!(self, sum, |searcher, sum| searcher.outcome(sum, turn.player, turn.convention, budget))
    }

    fn standing(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Standing> {
        ask!(self, sum, |searcher, sum| searcher.standing(sum, turn.player, turn.convention, budget))
    }

    fn known_standing(&mut self, sum: &[Component], turn: Turn, budget: &Budget) -> Result<Option<Standing>> {
        ask!(self, sum, |searcher, sum| searcher.known_standing(sum, turn.player, turn.convention, budget))
    }

    fn score(&mut self, sum: &[Component], player: u8, budget: &Budget) -> Result<i64> {
        ask!(self, sum, |searcher, sum| searcher.score(sum, player, budget))
    }

    fn pair(&mut self, component: &Component, budget: &Budget) -> Result<Option<ValuePair>> {
        ask!(self, std::slice::from_ref(component), |searcher, sum| searcher.pair(&sum[0], budget))
    }

    fn genus(&mut self, component: &Component, budget: &Budget) -> Result<Option<Genus>> {
        ask!(self, std::slice::from_ref(component), |searcher, sum| searcher.genus(&sum[0], budget))
    }

    fn loopy_result(&mut self, sum: &[Component], budget: &Budget) -> Result<Option<Finding>> {
        ask!(self, sum, |searcher, sum| searcher.loopy_result(sum, budget))
    }

    fn choose_in_cycles(
        &mut self,
        sum: &[Component],
        options: &[Vec<Vec<Component>>],
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Chosen>> {
        let words = |options: &Vec<Vec<Component>>| options.iter().map(|parts| self.words(parts)).collect();
        let options: Vec<Vec<Vec<Words>>> = options.iter().map(words).collect::<Result<_>>()?;
        // The machine has listed these moves, so its states are wide enough for them.
        ask!(self, sum, |searcher, sum| {
            let states = |options: &Vec<Vec<Words>>| {
                options.iter().map(|parts| states(parts).unwrap_or_default().into_vec()).collect()
            };
            searcher.choose_in_cycles(sum, &options.iter().map(states).collect::<Vec<_>>(), all, budget)
        })
    }
}
