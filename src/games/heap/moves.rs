//! Lists the moves from a heap of any size that leave a given value.
//!
//! The order is: the smallest take first, then the fewest heaps, then the smallest heap. Where the values repeat, so
//! do the moves that succeed, so a whole period without one ends a search.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::saltus::Pattern;
use super::{Amounts, Code, Rules};
use crate::engine::misere::quotient::{Element, Monoid, Quotient};
use crate::engine::ruleset::MoveSink;
use crate::theory::{Budget, Component, Evidence, Flow, Meter, Number, Period, Result, Values, until_stopped};

/// A heap beyond this is searched as a congruent one of about this size.
const STAND_IN: u128 = 1 << 100;

/// The values of the heaps in a table, and with a period, of all heaps.
#[derive(Clone, Copy)]
pub(super) struct Sequence<'a> {
    pub(super) values: &'a Values,
    pub(super) period: Option<&'a Period>,
    /// With this, the values are its elements. A target is then the element of the other heaps, and a move meets it if
    /// the product is losing.
    pub(super) monoid: Option<&'a Monoid>,
    /// The period of a code that has a saltus, taken apart.
    pub(super) pattern: Option<&'a Pattern>,
}

impl<'a> Sequence<'a> {
    pub(super) fn of_elements(quotient: &'a Quotient) -> Self {
        Self {
            values: &quotient.heaps,
            period: quotient.period.as_ref(),
            monoid: Some(&quotient.monoid),
            pattern: None,
        }
    }

    /// The target for the other heaps that a move leaves, if this is one.
    #[inline]
    fn without(&self, target: u64, heap: u128) -> u64 {
        let value = self.bounded_value(heap);
        self.monoid.map_or(target ^ value, |monoid| monoid.product(target as Element, value as Element).into())
    }

    /// Whether no heaps meet the target.
    #[inline]
    fn is_met(&self, target: u64) -> bool {
        self.monoid.map_or(target == 0, |monoid| monoid.is_losing(target as Element))
    }

    #[inline]
    fn meets(&self, target: u64, heap: u128) -> bool {
        self.is_met(self.without(target, heap))
    }

    pub(super) fn value(&self, size: &Number) -> Number {
        let Some(period) = self.period else {
            return self.values.get(size.to_u64().expect("the table holds the heap") as usize).into();
        };
        if let Some(value) = size.to_u64().and_then(|small| self.small_value(small)) {
            return value.into();
        }
        let (laps, place) = (size.natural() - period.preperiod).div_rem(&period.length.into());
        let place = period.preperiod + u64::try_from(place).expect("it is below the period");
        Number::from_natural(laps * period.saltus + self.values.get(place as usize))
    }

    /// The value, unless it outgrows 64 bits.
    #[inline]
    pub(super) fn small_value(&self, size: u64) -> Option<u64> {
        match self.period {
            Some(period) if size >= self.values.len() as u64 => {
                let (place, laps) = period.reduce(size);
                laps.checked_mul(period.saltus)?.checked_add(self.values.get(place as usize))
            }
            _ => Some(self.values.get(size as usize)),
        }
    }

    /// The value, where there is no saltus.
    #[inline]
    fn bounded_value(&self, size: u128) -> u64 {
        match self.period {
            Some(period) if size >= self.values.len() as u128 => {
                let past = (size - u128::from(period.preperiod)) % u128::from(period.length);
                self.values.get((period.preperiod + past as u64) as usize)
            }
            _ => self.values.get(size as usize),
        }
    }
}

/// Emits every move.
pub(super) fn all(rules: &Rules, size: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
    // If every heap were worth 0, every move would leave 0.
    let period = Period { preperiod: 0, length: 1, saltus: 0, evidence: Evidence::Proved, theorem: None };
    let zeros = Sequence { values: &Values::Bytes(vec![0]), period: Some(&period), monoid: None, pattern: None };
    to_value(rules, zeros, size, &Number::ZERO, budget, sink)
}

/// Emits the moves that leave the value `target`.
pub(super) fn to_value(
    rules: &Rules,
    sequence: Sequence<'_>,
    size: &Number,
    target: &Number,
    budget: &Budget,
    sink: &mut MoveSink<'_>,
) -> Flow {
    if let (Rules::AllBut(excluded), Some(period @ Period { saltus: 1.., .. })) = (rules, sequence.period) {
        return along_saltus(excluded, sequence.values, period, size, target, budget, sink);
    }
    if let Some(pattern) = sequence.pattern {
        return pattern.moves(&size.natural(), &target.natural(), budget, &mut |left| {
            sink(&left.iter().map(|heap| Component::heap(Number::from_natural(heap.clone()))).collect::<Vec<_>>())
        });
    }
    let Some(target) = target.to_u64() else { return Ok(()) };
    let step = if let Rules::Code(code) = rules { code.tail.len().max(1) as u128 } else { 1 };
    let cycle = sequence.period.map(|period| (period.preperiod.max(1).into(), step.lcm(&period.length.into())));
    let (heap, excess) = match (size.to_u64(), cycle) {
        (None, Some((_, length))) if size.bits() > STAND_IN.ilog2().into() => {
            let excess = (size.natural() - STAND_IN) / length * length;
            ((size.natural() - &excess).try_into().expect("it is near the stand-in"), excess)
        }
        (None, _) => (size.natural().try_into().expect("it is below the stand-in"), BigUint::ZERO),
        (Some(small), _) => (small.into(), BigUint::ZERO),
    };
    let mut search = Search { sequence, cycle, excess, parts: Vec::new(), emitted: 0, meter: budget.meter(), sink };
    match rules {
        Rules::Only(amounts) => {
            search.subtract(heap, amounts.ranges().iter().map(|&(first, last)| (first.into(), last.into())), target)
        }
        Rules::AllBut(excluded) => search.subtract(heap, excluded.gaps(), target),
        Rules::Series(series) => series.members().map_while(|take| size.checked_sub(&take)).try_for_each(|left| {
            search.meter.spend(16 + left.bits() / 8)?;
            if sequence.value(&left) == target { (search.sink)(&[Component::heap(left)]) } else { Ok(()) }
        }),
        Rules::Code(code) => search.take_and_break(heap, code, target),
        Rules::UnequalSplit => (1..heap.div_ceil(2)).try_for_each(|part| {
            search.parts = vec![part];
            search.break_up(heap - part, 1, sequence.without(target, part))
        }),
    }
}

/// How many moves leave the value `target`.
pub(super) fn count(
    rules: &Rules,
    sequence: Sequence<'_>,
    size: &Number,
    target: &Number,
    budget: &Budget,
) -> Result<Number> {
    let listed = |size: &Number| {
        let mut count = 0_u64;
        let mut tally = |_: &[Component]| {
            count += 1;
            Ok(())
        };
        until_stopped(to_value(rules, sequence, size, target, budget, &mut tally)).map(|()| count)
    };
    let (Rules::Code(code), Some(period @ Period { saltus: 0, .. })) = (rules, sequence.period) else {
        return listed(size).map(Number::from);
    };
    // The counts have a rational generating function, so along each residue of `step` they are a polynomial.
    let parts = code.most_parts() as u64;
    let start = parts * (period.preperiod + 1) + code.head.len() as u64;
    let step = (1..=parts).product::<u64>() * period.length.lcm(&(code.tail.len().max(1) as u64));
    let terms = parts + u64::from(!code.tail.is_empty());
    if size.to_u64().is_some_and(|size| size < start + terms * step) {
        return listed(size).map(Number::from);
    }
    let (steps, place) = (size.signed() - start).div_rem(&step.into());
    let sample = |index| listed(&Number::from_signed(&place + start + index * step)).map(BigInt::from);
    let mut differences = (0..terms).map(sample).collect::<Result<Vec<_>>>()?;
    // Newton's forward formula.
    let (mut total, mut binomial) = (BigInt::ZERO, BigInt::from(1));
    for order in 0..terms {
        total += &differences[0] * &binomial;
        binomial = binomial * (&steps - order) / (order + 1);
        differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    Ok(Number::from_signed(total))
}

/// With a saltus, each place in the period has the value `target` at most once.
fn along_saltus(
    excluded: &Amounts,
    values: &Values,
    period: &Period,
    size: &Number,
    target: &Number,
    budget: &Budget,
    sink: &mut MoveSink<'_>,
) -> Flow {
    let (mut heaps, mut meter) = (Vec::new(), budget.meter());
    let residue = target.natural() % period.saltus;
    let residue = u64::try_from(residue).expect("it is below the saltus");
    for (place, value) in (0..period.preperiod + period.length).zip(values.iter()) {
        meter.spend(4)?;
        if *target == value {
            heaps.push(Number::from(place));
        } else if place >= period.preperiod && value % period.saltus == residue && *target > value.into() {
            heaps.push(Number::from_natural((target.natural() - value) / period.saltus * period.length + place));
        }
    }
    heaps.sort_unstable();
    let is_legal = |take: Number| take.to_u64().is_none_or(|take| take > 0 && !excluded.contains(take));
    heaps.retain(|left| size.checked_sub(left).is_some_and(is_legal));
    heaps.into_iter().rev().try_for_each(|left| sink(&[Component::heap(left)]))
}

struct Search<'a, 'b> {
    sequence: Sequence<'a>,
    /// A positive heap from which the values repeat, and a period of both the values and the digits.
    cycle: Option<(u128, u128)>,
    /// How much larger the real heap is than its stand-in.
    excess: BigUint,
    /// The heaps chosen so far, in ascending order.
    parts: Vec<u128>,
    emitted: u64,
    meter: Meter<'a>,
    sink: &'a mut MoveSink<'b>,
}

impl Search<'_, '_> {
    fn emit(&mut self, last: u128) -> Flow {
        let real = |&part: &u128| match u64::try_from(part) {
            Ok(small) => Component::heap(small),
            Err(_) => Component::heap(Number::from_natural(&self.excess + part)),
        };
        let parts: smallvec::SmallVec<[Component; 3]> = self.parts.iter().chain([&last]).map(real).collect();
        self.emitted += 1;
        self.meter.spend(8 + self.excess.bits() / 8)?;
        (self.sink)(&parts)
    }

    fn subtract(&mut self, heap: u128, ranges: impl Iterator<Item = (u128, u128)>, target: u64) -> Flow {
        for left in ranges.flat_map(|(first, last)| first..=last).map_while(|take| heap.checked_sub(take)) {
            self.meter.spend(4)?;
            if self.sequence.meets(target, left) {
                self.emit(left)?;
            }
        }
        Ok(())
    }

    fn take_and_break(&mut self, heap: u128, code: &Code, target: u64) -> Flow {
        let head = code.head.len() as u128;
        let last = if code.tail.is_empty() { heap.min(head - 1) } else { heap };
        let (mut take, mut barren_from) = (0, head);
        while take <= last {
            let (digit, before) = (code.digit(take), self.emitted);
            self.meter.spend(4)?;
            for count in (0..4).filter(|count| digit >> count & 1 == 1) {
                self.break_up(heap - take, count, target)?;
            }
            take += 1;
            if self.emitted > before {
                barren_from = take.max(head);
            }
            // A later take could give a period back to its largest heap, unless all its heaps precede the period.
            if let Some((start, length)) = self.cycle.filter(|(_, length)| take >= barren_from + length) {
                take = take.max(heap.saturating_sub(code.most_parts() as u128 * start + length));
            }
        }
        Ok(())
    }

    /// Emits the ways to make `count` more heaps of `total` counters, whose values add up to `target`.
    fn break_up(&mut self, total: u128, count: u8, target: u64) -> Flow {
        let least = self.parts.last().copied().unwrap_or(1);
        self.meter.spend(4)?;
        match count {
            0 if total == 0 && self.sequence.is_met(target) => return self.emit(0),
            1 if total >= least && self.sequence.meets(target, total) => return self.emit(total),
            0 | 1 => return Ok(()),
            _ => {}
        }
        let mut barren_from = least;
        for part in least..=total / u128::from(count) {
            // A later split could move a period from this heap to the largest.
            if self.cycle.is_some_and(|(start, length)| part >= barren_from.max(start) + length) {
                break;
            }
            let before = self.emitted;
            self.parts.push(part);
            self.break_up(total - part, count - 1, self.sequence.without(target, part))?;
            self.parts.pop();
            if self.emitted > before {
                barren_from = part + 1;
            }
        }
        Ok(())
    }
}
