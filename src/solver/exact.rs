//! Answers that are proved: a game's own theory, and search for whatever that leaves open.

use crate::engine::misere::Genus;
use crate::engine::ruleset::{Question, Ruleset};
use crate::engine::searcher::Memory;
use crate::engine::searches::Turn;
use crate::engine::{sum, verdict};
use crate::theory::{Budget, Component, ComponentKind, Convention, Finding, Period, Position, Result, Values, Verdict};

pub(super) struct Exact {
    pub(super) rules: Box<dyn Ruleset>,
    /// For misère play of a game that has no search of its own.
    memory: Memory<Component>,
}

impl Exact {
    pub(super) fn new(rules: Box<dyn Ruleset>) -> Self {
        Self { rules, memory: Memory::default() }
    }

    pub(super) fn solve(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Finding> {
        verdict::solve(&mut *self.rules, &mut self.memory, position, question, budget)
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
