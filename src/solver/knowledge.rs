//! What is known of a game: exact answers, and where it was asked for, a formula to fall back on.

use std::ops::Deref;

use super::exact::Exact;
use super::fallback::{Fallback, Seeker};
use crate::engine::facts::Facts;
use crate::engine::heaps::HeapFormula;
use crate::engine::misere::Genus;
use crate::engine::ruleset::{MoveSink, Question, Ruleset, Tally};
use crate::theory::{Budget, Component, Convention, Evidence, Flow, Number, Period, Position, Result, Values, Verdict};

/// Every question that may take work is a method here, so none can pass the fallback or its evidence by. What only
/// reads the rules, such as their moves and wording, is reached through `Deref`.
pub(crate) struct Knowledge {
    exact: Exact,
    facts: Facts,
    fallback: Option<Fallback>,
}

impl Deref for Knowledge {
    type Target = dyn Ruleset;

    fn deref(&self) -> &Self::Target {
        &*self.exact.rules
    }
}

impl Knowledge {
    pub(super) fn new(rules: Box<dyn Ruleset>) -> Self {
        Self { facts: rules.facts(), exact: Exact::new(rules), fallback: None }
    }

    /// From now on, questions with no quick exact answer go to the formula that `seek` finds.
    pub(crate) fn fall_back_on(&mut self, seek: Box<Seeker>) {
        self.fallback = Some(Fallback::new(seek));
    }

    /// From now on, a known outcome does not wait for a value that takes long.
    pub(crate) fn hurry(&mut self) {
        self.exact.hurry();
    }

    #[inline]
    pub(crate) fn facts(&self) -> Facts {
        self.facts
    }

    /// Exact answers are proved, so only a formula that was used can weaken the evidence.
    pub(crate) fn evidence(&self) -> Evidence {
        self.fallback.as_ref().and_then(Fallback::evidence).unwrap_or(Evidence::Proved)
    }

    /// Whether the outcome of a lone component is found much faster than its value.
    #[inline]
    pub(crate) fn prefers_outcomes(&self) -> bool {
        self.facts.prefers_outcomes || self.fallback.as_ref().is_some_and(Fallback::knows_only_outcomes)
    }

    pub(crate) fn start(&self, named: Component, budget: &Budget) -> Result<Component> {
        let Some(fallback) = &self.fallback else { return self.exact.rules.start(named, budget) };
        let state = self.exact.rules.start(named.clone(), budget)?;
        fallback.remember_name(&state, named, budget);
        Ok(state)
    }

    pub(crate) fn solve(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Verdict> {
        let mut finding = match &mut self.fallback {
            Some(fallback) => fallback.solve(&mut self.exact, position, question, budget)?,
            None => self.exact.solve(position, question, budget)?,
        };
        for played in finding.moves.iter_mut().chain(&mut finding.resistance) {
            played.action = self.action(&position[played.component], &played.to);
        }
        Ok(finding.resting_on(self.evidence()))
    }

    pub(crate) fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>> {
        match &mut self.fallback {
            Some(fallback) => fallback.value(&mut self.exact, component, budget),
            None => self.exact.rules.value(component, budget),
        }
    }

    #[inline]
    pub(crate) fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        match &mut self.fallback {
            Some(fallback) => fallback.small_value(&mut self.exact, named, budget),
            None => self.exact.rules.small_value(named, budget),
        }
    }

    pub(crate) fn moves_to_value(
        &mut self,
        from: &Component,
        target: &Number,
        budget: &Budget,
        sink: &mut MoveSink<'_>,
    ) -> Flow {
        match self.fallback.as_ref().filter(|fallback| fallback.is_far(&self.exact, from, budget)) {
            Some(fallback) => fallback.moves_to_value(&self.exact, from, target, budget, sink),
            None => self.exact.rules.moves_to_value(from, target, budget, sink),
        }
    }

    pub(crate) fn count_moves_to_value(
        &mut self,
        from: &Component,
        target: &Number,
        budget: &Budget,
    ) -> Result<Number> {
        match self.fallback.as_ref().filter(|fallback| fallback.is_far(&self.exact, from, budget)) {
            Some(fallback) => fallback.count_moves_to_value(&self.exact, from, target, budget),
            None => self.exact.rules.count_moves_to_value(from, target, budget),
        }
    }

    pub(crate) fn tally(&self, convention: Convention) -> Option<Box<dyn Tally>> {
        let guessed = || self.fallback.as_ref().filter(|_| self.facts.takes_any_list)?.tally();
        self.exact.tally(convention).or_else(guessed)
    }

    /// The number of winning moves of a position, where that is known without a list of them.
    pub(crate) fn count_winning_moves(
        &mut self,
        position: &[Component],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        self.exact.count_winning_moves(position, convention, budget)
    }

    pub(crate) fn heap_formula(&mut self, budget: &Budget) -> Result<Option<HeapFormula>> {
        self.exact.rules.heaps().map_or(Ok(None), |heaps| heaps.heap_formula(budget))
    }

    pub(crate) fn known_period(&mut self) -> Option<Period> {
        self.exact.rules.heaps()?.known_period()
    }

    pub(crate) fn heap_values(&mut self, to: u64, budget: &Budget) -> Result<Option<Values>> {
        match &mut self.fallback {
            Some(fallback) => Ok(fallback.quickly(budget, |short| self.exact.heap_values(to, short))?.flatten()),
            None => self.exact.heap_values(to, budget),
        }
    }

    /// A period, and the values up to the end of its first round. It is proved unless there is a fallback.
    pub(crate) fn proved_period(&mut self, to: u64, budget: &Budget) -> Result<Option<(Period, Values)>> {
        match &mut self.fallback {
            Some(fallback) => fallback.period(&mut self.exact, to, budget),
            None => self.exact.proved_period(to, budget),
        }
    }

    /// The genus of a component, unless play from it can go on for ever.
    pub(crate) fn genus(&mut self, component: &Component, budget: &Budget) -> Result<Option<Genus>> {
        self.exact.genus(component, budget)
    }

    pub(super) fn explain(
        &mut self,
        position: &Position,
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        match self.fallback.as_ref().and_then(Fallback::explanation) {
            Some(paragraphs) => Ok(paragraphs),
            None => self.exact.explain(position, verdict, convention, budget),
        }
    }
}
