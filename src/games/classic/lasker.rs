//! Lasker's Nim: take any number from one pile, or split one in two.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::{applied, component, descending};
use crate::engine::explain::{brief, mex_table};
use crate::engine::facts::Facts;
use crate::engine::heaps::Heaps;
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::theory::{Budget, Component, Convention, Evidence, Flow, Number, Period, Result, Values, Verdict};

pub(crate) struct Lasker;

/// The pile whose value is 4j + r has the size 4j + `OFFSETS[r]`.
const OFFSETS: [i8; 4] = [-1, 1, 2, 4];

/// The value of a pile. It only swaps neighbours, so it also gives the pile of a value.
fn value(size: BigUint) -> BigUint {
    match (size.bit(1), size.bit(0)) {
        (true, true) => size + 1_u8,
        (false, false) if !size.is_zero() => size - 1_u8,
        _ => size,
    }
}

fn small_value(size: u64) -> Option<u64> {
    match size % 4 {
        3 => size.checked_add(1),
        0 => Some(size.saturating_sub(1)),
        _ => Some(size),
    }
}

/// In ascending order, the first parts a of the splits of `size` with the value `target` where g(a) % 4 = `residue`.
fn splits(size: &BigInt, target: &BigInt, residue: usize) -> impl Iterator<Item = BigInt> {
    let other = residue ^ (usize::from(target.bit(1)) << 1 | usize::from(target.bit(0)));
    // The values are 4j + residue and 4k + other, so both j + k and j XOR k are known. That fixes j AND k, and each
    // bit in which they differ may go to either.
    let differing: BigInt = target >> 2;
    let excess: BigInt = size - OFFSETS[residue] - OFFSETS[other] - (&differing << 2);
    let shared: BigInt = &excess >> 3;
    let possible = !excess.is_negative() && &shared << 3 == excess && (&shared & &differing).is_zero();
    let next = move |subset: &BigInt| (*subset != differing).then(|| (subset - &differing) & &differing);
    std::iter::successors(possible.then_some(BigInt::ZERO), next)
        .map(move |subset| ((&shared | subset) << 2) + OFFSETS[residue])
        .filter(Signed::is_positive)
}

impl Moves for Lasker {
    fn facts(&self) -> Facts {
        Facts::PILE
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (size, mut part, mut meter) = (from.numbers()[0].natural(), BigUint::from(1_u8), budget.meter());
        while &part << 1 <= size {
            meter.spend(64)?;
            sink(&[component([part.clone()]), component([&size - &part])])?;
            part += 1_u8;
        }
        descending(size).try_for_each(|left| {
            meter.spend(32)?;
            sink(&[component([left])])
        })
    }
}

impl Theory for Lasker {
    fn value(&mut self, component: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(Number::from_natural(value(component.numbers()[0].natural()))))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(small_value(named[0]))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (size, wanted, mut meter) = (from.numbers()[0].signed(), target.signed(), budget.meter());
        let mut streams = [0, 1, 2, 3].map(|residue| splits(&size, &wanted, residue).peekable());
        while let Some((part, stream)) = (0..4).filter_map(|index| Some((streams[index].peek()?.clone(), index))).min()
        {
            let rest = &size - &part;
            if part > rest {
                break;
            }
            meter.spend(256 + size.bits() / 8)?;
            streams[stream].next();
            sink(&[part, rest].map(|size| Component::heap(Number::from_signed(size))))?;
        }
        let left = value(target.natural());
        if left < *size.magnitude() { sink(&[component([left])]) } else { Ok(()) }
    }

    fn heaps(&mut self) -> Option<&mut dyn Heaps> {
        Some(self)
    }
}

impl Heaps for Lasker {
    fn proved_period(&mut self, _: u64, _: &Budget) -> Result<Option<(Period, Values)>> {
        let theorem = Some("the formula for Lasker's Nim");
        let period = Period { preperiod: 1, length: 4, saltus: 4, evidence: Evidence::Proved, theorem };
        Ok(Some((period, (0..=4).filter_map(small_value).collect())))
    }
}

impl Wording for Lasker {
    fn explain(
        &mut self,
        position: &[Component],
        _: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return Ok(Vec::new());
        }
        let theorem = "Splits matter only where n mod 4 is 3: then 1 + (n - 1) is worth n, so g(n) = n + 1, and the \
                       next pile gets the value n that was passed over. Otherwise g(n) = n.";
        let line = |pile: &Component| {
            let size = pile.numbers()[0].natural();
            format!("{0} mod 4 = {1}, so g({0}) = {2}", brief(&size), &size % 4_u8, brief(&value(size.clone())))
        };
        Ok(vec![mex_table(self, 4, budget)?, applied(theorem, position, line)])
    }
}
