//! The Walsh-Hadamard transform, which turns XOR convolution into multiplication.

use std::collections::{BTreeMap, HashMap};

use crate::theory::{Budget, Result, saturated_size};

/// Replaces entry s by the sum of all entries v, negated where s & v has an odd number of bits. The length is a power
/// of two, and `butterfly` gives the sum and the difference of two entries.
pub(crate) fn walsh_hadamard<T: Copy>(entries: &mut [T], butterfly: impl Fn(T, T) -> (T, T)) {
    (0..entries.len().trailing_zeros()).for_each(|bit| pass(entries, bit, &butterfly));
}

fn pass<T: Copy>(entries: &mut [T], bit: u32, butterfly: impl Fn(T, T) -> (T, T)) {
    for block in entries.chunks_exact_mut(2 << bit) {
        let (low, high) = block.split_at_mut(1 << bit);
        low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = butterfly(*a, *b));
    }
}

/// How many components have a value with an even, and with an odd, number of bits inside some mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Character {
    pub(super) even: u64,
    pub(super) odd: u64,
}

/// The characters of all masks of `bits` bits, each with the number of masks that have it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Spectrum {
    pub(super) total: u64,
    pub(super) bits: u32,
    pub(super) terms: Vec<(Character, i128)>,
}

impl Spectrum {
    /// From the number of masks for each excess of even over odd.
    fn new(total: i128, bits: u32, masks: BTreeMap<i128, i128>) -> Self {
        let character = |excess| Character { even: ((total + excess) / 2) as u64, odd: ((total - excess) / 2) as u64 };
        Self {
            total: total as u64,
            bits,
            terms: masks.into_iter().map(|(excess, masks)| (character(excess), masks)).collect(),
        }
    }
}

/// How many components have each value.
#[derive(Clone, Debug)]
pub(super) enum Histogram {
    /// A count for each value.
    Dense(Vec<u64>),
    /// Each entry adds its weight to the count of every value below its key. It suits huge values in long even runs.
    Steps(BTreeMap<u64, i128>),
}

impl Histogram {
    pub(super) fn count(&self, value: u64) -> u64 {
        match self {
            Self::Dense(counts) => counts.get(saturated_size(value)).copied().unwrap_or(0),
            Self::Steps(steps) => steps.range(value + 1..).map(|(_, weight)| weight).sum::<i128>() as u64,
        }
    }

    pub(super) fn transform(self, budget: &Budget) -> Result<Spectrum> {
        match self {
            Self::Dense(counts) => of_counts(counts, budget),
            Self::Steps(steps) => of_steps(&steps, budget),
        }
    }
}

fn of_counts(mut counts: Vec<u64>, budget: &Budget) -> Result<Spectrum> {
    let size = counts.len().next_power_of_two();
    budget.fit(8 * (size + counts.len()) as u64, format_args!("the transform of {} values", counts.len()))?;
    counts.resize(size, 0);
    for bit in 0..size.trailing_zeros() {
        budget.check()?;
        // Each entry is a signed number in two's complement, no larger than the total.
        pass(&mut counts, bit, |a: u64, b| (a.wrapping_add(b), a.wrapping_sub(b)));
    }
    let (mut masks, mut meter) = (BTreeMap::new(), budget.meter());
    for &excess in &counts {
        meter.spend(8)?;
        *masks.entry(i128::from(excess as i64)).or_default() += 1;
    }
    Ok(Spectrum::new(counts[0].into(), size.trailing_zeros(), masks))
}

/// The transform bit by bit, in time that does not depend on the size of the values.
///
/// Take a mask whose lowest bit is b. The signs of the values below n cancel over every whole block of 2^(b + 1), and
/// the last part of a block leaves a tent function of n, signed by the mask's higher bits in n. So masks differ only in
/// the signs that they give to the steps, and those are counted from the highest bit down.
fn of_steps(steps: &BTreeMap<u64, i128>, budget: &Budget) -> Result<Spectrum> {
    let total = steps.iter().map(|(&end, weight)| i128::from(end) * weight).sum();
    let bits = steps.last_key_value().map_or(0, |(&end, _)| u64::BITS - end.saturating_sub(1).leading_zeros());
    let mut masks = BTreeMap::from([(total, 1)]);
    let mut patterns = HashMap::from([(vec![false; steps.len()], 1_i128)]);
    let mut meter = budget.meter();
    for bit in (0..bits).rev() {
        let tent = |end: u64| {
            let past = i128::from(end) % (2 << bit);
            past.min((2 << bit) - past)
        };
        let tents: Vec<i128> = steps.iter().map(|(&end, weight)| weight * tent(end)).collect();
        budget.fit(3 * (patterns.len() * (steps.len() + 128)) as u64, "the transform")?;
        let mut next = patterns.clone();
        for (negated, &count) in &patterns {
            meter.spend(steps.len() as u64 + 32)?;
            let excess = tents.iter().zip(negated).map(|(&tent, &negated)| if negated { -tent } else { tent }).sum();
            *masks.entry(excess).or_default() += count;
            let flipped = steps.keys().zip(negated).map(|(end, negated)| negated ^ (end >> bit & 1 == 1));
            *next.entry(flipped.collect()).or_default() += count;
        }
        patterns = next;
    }
    Ok(Spectrum::new(total, bits, masks))
}
