//! Decides whether a pattern obeys the mex rule at every heap, and so is the game's values.
//!
//! The subset construction visits all pairs of the high part of a heap and a high part that is no larger, in finitely
//! many states. In each, the low parts that the moves reach must be all of them, or if the two are equal, have the
//! heap's low part as their mex.

use std::collections::HashSet;

use super::digits::{Automaton, Class, Reading, distinct};
use super::{Pattern, holding};
use crate::games::heap::tabulate::value_set::ValueSet;
use crate::theory::{Budget, Meter, Result};

/// With more states than this, the pattern stays unproved.
const MOST_STATES: usize = 100_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// Of the heap's high part.
    class: Class,
    /// Whether the high part that is sought is the heap's own.
    is_own: bool,
    readings: Vec<Reading>,
}

impl State {
    fn after(&self, automaton: &Automaton, given: bool, xor: bool) -> Self {
        let steps = self.readings.iter().flat_map(|&reading| automaton.steps(reading, given, xor));
        // The order of the heaps does not matter, and absent ones come last.
        let readings = distinct(steps.map(|(_, mut reading)| {
            reading.classes.sort_unstable_by(|a, b| b.cmp(a));
            reading
        }));
        Self { class: automaton.append(self.class, given), is_own: self.is_own && given == xor, readings }
    }
}

impl Pattern {
    /// Whether it is proved to give the value of every heap.
    pub(super) fn holds(&self, budget: &Budget) -> Result<bool> {
        let automaton = Automaton::new(self.odd, &self.shortfalls(self.code.head.len() - 1));
        let nothing = State { class: 0, is_own: true, readings: vec![Reading::default()] };
        let start = (0..automaton.leading_zeros()).fold(nothing, |state, _| state.after(&automaton, false, false));
        let (mut seen, mut waiting, mut meter) = (HashSet::from([start.clone()]), vec![start], budget.meter());
        let mut bytes = 0;
        while let Some(state) = waiting.pop() {
            bytes += 2 * size_of_val(&state.readings[..]) as u64;
            budget.fit(bytes, "the proof of the saltus")?;
            meter.spend(256 * state.readings.len() as u64)?;
            if seen.len() > MOST_STATES || !self.obeys_mex_rule(&state, &mut meter)? {
                return Ok(false);
            }
            for (given, xor) in [(false, false), (true, false), (true, true), (false, true)] {
                let is_too_high = state.is_own && xor && !given;
                let next = state.after(&automaton, given, xor);
                if !is_too_high && seen.insert(next.clone()) {
                    waiting.push(next);
                }
            }
        }
        Ok(true)
    }

    fn obeys_mex_rule(&self, state: &State, meter: &mut Meter<'_>) -> Result<bool> {
        let ways = state.readings.iter().flat_map(|&reading| (0..=3).map(move |count| (reading, count)));
        let ways = ways.map(|(reading, count)| (reading, count, self.lows_of(&reading.classes, count)));
        let ways: Vec<(Reading, usize, &[ValueSet])> = ways.filter(|way| !way.2.is_empty()).collect();
        let mut reached = ValueSet::default();
        for (model, low) in self.models_of(state.class) {
            meter.spend((ways.len() * self.code.head.len() * (1 + reached.words.len())) as u64)?;
            reached.words.fill(0);
            for &(reading, count, lows) in &ways {
                let counters = self.counters(model, reading);
                let takes = (0..).zip(&self.code.head).filter(|&(_, digit)| digit >> count & 1 == 1);
                takes.filter_map(|(take, _)| holding(lows, counters - take)).for_each(|lows| reached.unite(lows));
            }
            if reached.mex(0) != if state.is_own { low } else { 1 << self.low_bits } {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
