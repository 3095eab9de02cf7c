//! Lists the moves from a heap of any size that leave a given value, in the order of all moves.
//!
//! The automaton gives the high parts that the smallest heap can have, in ascending order and with no dead end, so
//! each takes time linear in the number of digits.

use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use super::digits::{Automaton, Reading, distinct};
use super::{Pattern, holding};
use crate::theory::{Budget, Flow, Meter, Result};

/// Receives the heaps that a move leaves, in ascending order.
type Sink<'a> = dyn FnMut(&[BigUint]) -> Flow + 'a;

/// Counters that are to make some heaps, whose values are to add up to a target.
struct Task {
    total: BigUint,
    count: usize,
    target: BigUint,
}

impl Pattern {
    /// Emits the moves that leave the value `target`.
    pub(in crate::games::heap) fn moves(
        &self,
        heap: &BigUint,
        target: &BigUint,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Flow {
        for (take, digit) in self.code.head.iter().enumerate().take_while(|&(take, _)| *heap >= take.into()) {
            for count in (0..=3).filter(|count| digit >> count & 1 == 1) {
                self.break_up(&Task { total: heap - take, count, target: target.clone() }, &[], budget, sink)?;
            }
        }
        Ok(())
    }

    fn value(&self, heap: &BigUint) -> BigUint {
        let (model, high) = self.reduce(heap);
        (high << self.low_bits) + self.models[model].1
    }

    /// Emits the ways to do `task` with heaps no smaller than those already `chosen`.
    fn break_up(&self, task: &Task, chosen: &[BigUint], budget: &Budget, sink: &mut Sink<'_>) -> Flow {
        let (Task { total, count, target }, least) = (task, chosen.last().cloned().unwrap_or(1_u8.into()));
        match count {
            0 if total.bits() + target.bits() == 0 => return sink(&[BigUint::ZERO]),
            1 if *total >= least && self.value(total) == *target => {
                return sink(&[chosen, std::slice::from_ref(total)].concat());
            }
            0 | 1 => return Ok(()),
            _ => {}
        }
        let (most, mut members) = (total / count, Members::new(self, task, budget)?);
        while let Some(heap) = members.next()?.filter(|heap| *heap <= most) {
            if heap >= least {
                let rest = Task { total: total - &heap, count: count - 1, target: target ^ self.value(&heap) };
                self.break_up(&rest, &[chosen, &[heap]].concat(), budget, sink)?;
            }
        }
        Ok(())
    }
}

/// The heaps that are part of some way to do a task, in ascending order.
struct Members<'a> {
    pattern: &'a Pattern,
    automaton: Automaton,
    count: usize,
    /// The model of the total, and the low part of the target.
    model: usize,
    low: usize,
    /// From the top: a bit of the total's high part, one of the target's, and the readings after them that can succeed.
    places: Vec<(bool, bool, Vec<Reading>)>,
    /// The first bits of high parts that are still to be tried, least on top: how many, the last one, and the readings.
    waiting: Vec<(usize, bool, Vec<Reading>)>,
    high: BigUint,
    found: BTreeSet<BigUint>,
    /// No heap that is still to be found is smaller.
    floor: BigUint,
    meter: Meter<'a>,
}

impl<'a> Members<'a> {
    fn new(pattern: &'a Pattern, task: &Task, budget: &'a Budget) -> Result<Self> {
        let automaton = Automaton::new(pattern.odd, &pattern.shortfalls(0));
        let ((model, given), xor) = (pattern.reduce(&task.total), &task.target >> pattern.low_bits);
        let low = usize::try_from(&task.target - (&xor << pattern.low_bits)).expect("it is a low part");
        let (mut places, mut meter, mut bytes) = (Vec::new(), budget.meter(), 0);
        let mut readings = vec![Reading::default()];
        for place in (0..given.bits().max(xor.bits()) + automaton.leading_zeros()).rev() {
            let (given, xor) = (given.bit(place), xor.bit(place));
            meter.spend(64 * readings.len() as u64)?;
            readings = distinct(readings.iter().flat_map(|&from| automaton.steps(from, given, xor)).map(|step| step.1));
            bytes += size_of_val(&readings[..]) as u64;
            budget.fit(bytes, "the search for a move")?;
            places.push((given, xor, readings.clone()));
        }
        let succeeds = |&reading: &Reading| {
            let lows = holding(pattern.lows_of(&reading.classes, task.count), pattern.counters(model, reading));
            lows.is_some_and(|lows| lows.contains(low))
        };
        let waiting = Vec::from_iter(readings.iter().any(succeeds).then(|| (0, false, vec![Reading::default()])));
        let mut later: Option<&(bool, bool, Vec<Reading>)> = None;
        for place in places.iter_mut().rev() {
            meter.spend(64 * place.2.len() as u64)?;
            place.2.retain(|reading| match later {
                None => succeeds(reading),
                Some((given, xor, hopeful)) => {
                    automaton.steps(*reading, *given, *xor).any(|(_, next)| hopeful.binary_search(&next).is_ok())
                }
            });
            later = Some(place);
        }
        let (count, found, high, floor) = (task.count, BTreeSet::new(), BigUint::ZERO, BigUint::ZERO);
        Ok(Self { pattern, automaton, count, model, low, places, waiting, high, found, floor, meter })
    }

    fn next(&mut self) -> Result<Option<BigUint>> {
        while self.found.first().is_none_or(|least| *least >= self.floor) {
            let Some((depth, bit, readings)) = self.waiting.pop() else { break };
            self.high.set_bit((self.places.len() - depth) as u64, bit);
            self.meter.spend(64 * readings.len() as u64)?;
            let Some((given, xor, hopeful)) = self.places.get(depth) else {
                self.collect(&readings)?;
                continue;
            };
            for bit in [true, false] {
                let steps = readings.iter().flat_map(|&from| self.automaton.steps(from, *given, *xor));
                let kept = steps.filter(|(first, next)| *first == bit && hopeful.binary_search(next).is_ok());
                let readings = distinct(kept.map(|step| step.1));
                self.waiting.extend((!readings.is_empty()).then_some((depth + 1, bit, readings)));
            }
        }
        Ok(self.found.pop_first())
    }

    /// Finds the members that have the high part just completed.
    fn collect(&mut self, readings: &[Reading]) -> Result<()> {
        let (pattern, class) = (self.pattern, readings[0].classes[0]);
        let strides = (&self.high - class) / pattern.odd * pattern.stride.unsigned_abs();
        for &reading in readings {
            let (lows, counters) =
                (pattern.lows_of(&reading.classes[1..], self.count - 1), pattern.counters(self.model, reading));
            self.meter.spend(pattern.models.len() as u64 + strides.bits())?;
            let fits = |&(model, low): &(usize, usize)| {
                model > 0 && holding(lows, counters - model as i64).is_some_and(|lows| lows.contains(low ^ self.low))
            };
            self.found.extend(pattern.models_of(class).filter(fits).map(|(model, _)| &strides + model));
        }
        let floor = (BigInt::from(&self.high + 1_u8) * pattern.stride + pattern.offsets.start()) / pattern.odd;
        self.floor = floor.try_into().unwrap_or_default();
        Ok(())
    }
}
