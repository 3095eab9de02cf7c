//! Values that rise by a saltus, in a code that leaves three heaps. `docs/heaps.md` has the argument in full.
//!
//! Split each value into a low part, of as many bits as the first period needs, and a high part. Some number of periods
//! leaves the low part alone and adds an odd number to the high part. So every heap is a small *model* heap plus such
//! strides, and the class of its high part (0, or its remainder by that odd number) says which models can be meant.
//! XOR treats the two parts apart: the low parts are tabulated for the models, and the high parts go to an automaton.

mod digits;
mod moves;
mod proof;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_integer::Integer;

use self::digits::{Class, Reading};
use super::Code;
use super::tabulate::value_set::ValueSet;
use crate::theory::{Budget, Period, Result, Values};

/// The automaton grows quickly with the odd part of the saltus.
const LARGEST_ODD_PART: u64 = 5;

/// A pattern of values with a saltus, taken apart.
pub(super) struct Pattern {
    code: Code,
    low_bits: u32,
    /// A stride is this many counters,
    stride: i64,
    /// and adds this to the high part.
    odd: Class,
    /// The high and the low part of each heap, as far as the last model: a heap whose high part is at most `odd`.
    models: Vec<(u64, usize)>,
    /// Bounds on `odd * heap - stride * high part`, which a stride does not change.
    offsets: RangeInclusive<i64>,
    /// For up to three classes in ascending order, and by the counters that models of them hold, the XOR of their low
    /// parts.
    lows: HashMap<Vec<Class>, Vec<ValueSet>>,
}

impl Pattern {
    /// The pattern that goes on from the first period of `values`, if it is proved to give the value of every heap.
    pub(super) fn proved(code: &Code, values: &Values, period: &Period, budget: &Budget) -> Result<Option<Self>> {
        let twos = period.saltus.trailing_zeros();
        let Some(odd) = period.saltus.checked_shr(twos).filter(|&odd| odd <= LARGEST_ODD_PART) else { return Ok(None) };
        let largest = values.iter().take((period.preperiod + period.length) as usize).max().unwrap_or(0);
        let low_bits = twos.max(u64::BITS - largest.leading_zeros());
        let stride = period.length << (low_bits - twos);
        let parts = (0..period.preperiod + 2 * stride).map(|heap| {
            let (place, laps) = period.reduce(heap);
            let value = values.get(place as usize) + laps * period.saltus;
            (value >> low_bits, (value % (1 << low_bits)) as usize)
        });
        let sets = 3 * (period.preperiod + 2 * stride) * (odd + 2).pow(3) / 4;
        budget.fit(sets.saturating_mul(32 + (1 << low_bits) / 8), "the proof of the saltus")?;
        let mut models: Vec<(u64, usize)> = parts.collect();
        models.truncate(models.iter().rposition(|&(high, _)| high <= odd).map_or(0, |last| last + 1));
        let offsets = (0..).zip(&models).map(|(heap, &(high, _))| odd as i64 * heap - (stride * high) as i64);
        let offsets = offsets.clone().min().unwrap_or(0)..=offsets.max().unwrap_or(0);
        let (code, stride, odd) = (code.clone(), stride as i64, odd as Class);
        let mut pattern = Self { code, low_bits, stride, odd, models, offsets, lows: HashMap::new() };
        pattern.tabulate_lows(budget)?;
        Ok(pattern.holds(budget)?.then_some(pattern))
    }

    fn tabulate_lows(&mut self, budget: &Budget) -> Result<()> {
        let (width, mut meter) = ((1_usize << self.low_bits).div_ceil(64), budget.meter());
        self.lows.insert(Vec::new(), vec![ValueSet { words: vec![1] }]);
        let mut waiting = vec![Vec::new()];
        while let Some(others) = waiting.pop() {
            for class in 0..=others.first().copied().unwrap_or(self.odd) {
                let models: Vec<(usize, usize)> = self.models_of(class).filter(|&(heap, _)| heap > 0).collect();
                let known = &self.lows[&others];
                let lows = (0..known.len() + models.last().map_or(0, |model| model.0)).map(|total| {
                    meter.spend(((models.len() + 64) * width) as u64)?;
                    let term = |&(heap, low): &(usize, usize)| Some((low, known.get(total.checked_sub(heap)?)?));
                    Ok(ValueSet::of_sums(width, models.iter().filter_map(term)))
                });
                let (lows, classes) = (lows.collect::<Result<_>>()?, [&[class], &others[..]].concat());
                waiting.extend((classes.len() < 3).then(|| classes.clone()));
                self.lows.insert(classes, lows);
            }
        }
        Ok(())
    }

    /// The models of a class in ascending order, with their low parts.
    fn models_of(&self, class: Class) -> impl Iterator<Item = (usize, usize)> {
        let models = self.models.iter().enumerate();
        models.filter(move |(_, model)| model.0 == u64::from(class)).map(|(heap, model)| (heap, model.1))
    }

    /// What [`lows`](Self::lows) has for `count` heaps. The classes after theirs belong to no heap, so must be 0.
    fn lows_of(&self, classes: &[Class], count: usize) -> &[ValueSet] {
        let (mut present, absent) = (classes[..count].to_vec(), &classes[count..]);
        present.sort_unstable();
        if absent.iter().all(|&class| class == 0) { &self.lows[&present] } else { &[] }
    }

    /// The model of a heap, and the heap's high part.
    fn reduce(&self, heap: &BigUint) -> (usize, BigUint) {
        let (stride, first) = (self.stride as usize, self.models.len() - self.stride as usize);
        let (mut strides, mut model) = match usize::try_from(heap) {
            Ok(small) if small < first => (BigUint::ZERO, small),
            _ => {
                let (strides, past) = (heap - first).div_rem(&stride.into());
                (strides, first + usize::try_from(past).expect("it is below the stride"))
            }
        };
        while self.models[model].0 > self.odd.into() {
            (strides, model) = (strides + 1_u8, model - stride);
        }
        (model, strides * self.odd + self.models[model].0)
    }

    /// By how much the high parts of what a move leaves can fall short of the heap's, if it takes at most `take`.
    fn shortfalls(&self, take: usize) -> RangeInclusive<i64> {
        let (least, most) = (*self.offsets.start(), *self.offsets.end());
        (3 * least - most) / self.stride..=(3 * most + i64::from(self.odd) * take as i64 - least) / self.stride
    }

    /// The counters in the models of heaps that read like this against `model`, and hold as many counters as its heap.
    fn counters(&self, model: usize, reading: Reading) -> i64 {
        let classes: i64 = reading.classes.iter().map(|&class| i64::from(class)).sum();
        model as i64 + self.stride * ((reading.shortfall + classes - self.models[model].0 as i64) / i64::from(self.odd))
    }
}

/// The set for this many counters, if there can be so many.
fn holding(lows: &[ValueSet], counters: i64) -> Option<&ValueSet> {
    lows.get(usize::try_from(counters).ok()?)
}
