//! Answers that are proved: a game's own theory, and search for whatever that leaves open.

use super::by_quotient::ByQuotient;
use crate::engine::misere::Genus;
use crate::engine::ruleset::{Question, Ruleset, Tally};
use crate::engine::searcher::Memory;
use crate::engine::searches::Turn;
use crate::engine::{sum, verdict};
use crate::theory::{
    Budget, Component, ComponentKind, Convention, Finding, Number, Period, Position, Result, Values, Verdict,
};

pub(super) struct Exact {
    pub(super) rules: Box<dyn Ruleset>,
    /// For misère play of a game that has no search of its own.
    memory: Memory<Component>,
    /// For misère play of a heap game that has a quotient.
    by_quotient: Option<Box<ByQuotient>>,
}

impl Exact {
    pub(super) fn new(mut rules: Box<dyn Ruleset>) -> Self {
        let by_quotient = ByQuotient::of(&mut *rules).map(Box::new);
        Self { rules, memory: Memory::default(), by_quotient }
    }

    pub(super) fn solve(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Finding> {
        let mut search = |rules: &mut dyn Ruleset, question, budget: &Budget| {
            verdict::solve(rules, &mut self.memory, position, question, budget)
        };
        if let (Some(by_quotient), Convention::Misere) = (&mut self.by_quotient, question.convention)
            && let Some(finding) = by_quotient.solve(&mut *self.rules, position, question, budget, &mut search)?
        {
            return Ok(finding);
        }
        search(&mut *self.rules, question, budget)
    }

    pub(super) fn hurry(&mut self) {
        self.by_quotient.iter_mut().for_each(|by_quotient| by_quotient.is_hurried = true);
    }

    fn quotient(&self, convention: Convention) -> Option<&ByQuotient> {
        self.by_quotient.as_deref().filter(|_| convention == Convention::Misere)
    }

    pub(super) fn tally(&self, convention: Convention) -> Option<Box<dyn Tally>> {
        self.rules.tally(convention).or_else(|| self.quotient(convention)?.tally())
    }

    /// The number of winning moves of a position, if a quotient gives it without a list of them.
    pub(super) fn count_winning_moves(
        &mut self,
        position: &[Component],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        if self.quotient(convention).is_some() && self.rules.quotient_rules().is_some() {
            self.solve(position, Question { convention, player: 0, moves: 0, value: false }, budget)?;
        }
        self.quotient(convention).map_or(Ok(None), |quotient| quotient.count(&*self.rules, position, budget))
    }

    pub(super) fn heap_values(&mut self, to: u64, budget: &Budget) -> Result<Option<Values>> {
        self.rules.heaps().map_or(Ok(None), |heaps| heaps.heap_values(to, budget))
    }

    pub(super) fn proved_period(&mut self, to: u64, budget: &Budget) -> Result<Option<(Period, Values)>> {
        self.rules.heaps().map_or(Ok(None), |heaps| heaps.proved_period(to, budget))
    }

    pub(super) fn genus(&mut self, component: &Component, budget: &Budget) -> Result<Option<Genus>> {
        if self.rules.facts().kind == ComponentKind::Coin {
            // A search would add heads that real coins cancel. By the theorem on rows, one head is like a Nim pile.
            let value = sum::required_value(&mut *self.rules, component, budget)?;
            return Ok(value.to_u64().and_then(|value| u32::try_from(value).ok()).map(Genus::of_nim_pile));
        }
        if self.rules.facts().is_partizan {
            return Ok(None);
        }
        verdict::search(&mut *self.rules, &mut self.memory, |searches| searches.genus(component, budget))
    }

    pub(super) fn explain(
        &mut self,
        position: &Position,
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if let Some(paragraphs) = self.quotient(convention).and_then(|quotient| quotient.explain(&position.components))
        {
            return Ok(paragraphs);
        }
        let mut paragraphs = self.rules.explain(&position.components, verdict, convention, budget)?;
        let (rules, turn) = (&mut *self.rules, Turn { player: position.player.unwrap_or(0), convention });
        paragraphs.extend(verdict::explain::explain(
            rules,
            &mut self.memory,
            &position.components,
            verdict,
            turn,
            budget,
        )?);
        Ok(paragraphs)
    }
}
