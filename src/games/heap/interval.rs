//! Taking any amount from `least` to `most`, of which Bash's game is the case `least` = 1. It has a closed form.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::table::fit_table;
use crate::engine::explain::{brief, mex_table};
use crate::engine::facts::Facts;
use crate::engine::heaps::{HeapFormula, Heaps};
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::theory::{Budget, Component, Convention, Evidence, Flow, Number, Period, Result, Values, Verdict};

pub(super) struct Interval {
    pub(super) least: u64,
    pub(super) most: u64,
}

impl Interval {
    fn modulus(&self) -> u128 {
        u128::from(self.least) + u128::from(self.most)
    }

    fn residue(&self, size: &Number) -> u128 {
        match size.to_u64() {
            Some(small) => u128::from(small) % self.modulus(),
            None => (size.natural() % BigUint::from(self.modulus())).try_into().expect("it is below the modulus"),
        }
    }

    /// A residue is below `least + most`, so this is at most `most`.
    fn value_of(&self, size: &Number) -> u64 {
        (self.residue(size) / u128::from(self.least)) as u64
    }

    /// The takes from `first` to `last` that are legal.
    fn legal(&self, size: &Number, first: i128, last: i128) -> RangeInclusive<i128> {
        first.max(self.least.into())..=last.min(size.to_u64().unwrap_or(u64::MAX).min(self.most).into())
    }

    /// The takes that leave the value `target`. Its residues lie in the heap's own period or in the one before.
    fn takes_to(&self, size: &Number, target: &Number) -> [RangeInclusive<i128>; 2] {
        let (modulus, least, residue) = (self.modulus() as i128, i128::from(self.least), self.residue(size) as i128);
        let lowest = target.to_u64().map_or(modulus, |target| least.saturating_mul(target.into()).min(modulus));
        let highest = (lowest + least).min(modulus) - 1;
        [residue, residue + modulus].map(|top| self.legal(size, top - highest, top - lowest))
    }

    fn table(&self, to: u64, budget: &Budget) -> Result<Values> {
        let modulus = u64::try_from(self.modulus()).unwrap_or(u64::MAX);
        let largest = to.min(modulus - 1) / self.least;
        fit_table(to, Values::width_for(largest) as u64, budget)?;
        let (mut values, mut meter) = (Values::default(), budget.meter());
        values.widen_for(largest);
        for size in 0..=to {
            meter.spend(1)?;
            values.push(size % modulus / self.least);
        }
        Ok(values)
    }
}

fn emit(size: &Number, takes: impl Iterator<Item = i128>, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
    let mut meter = budget.meter();
    takes.map_while(|take| size.checked_sub(&Number::from(take as u64))).try_for_each(|left| {
        meter.spend(8 + left.bits() / 8)?;
        sink(&[Component::heap(left)])
    })
}

impl Moves for Interval {
    fn landmarks(&self) -> Vec<u64> {
        vec![self.least, self.most]
    }

    fn facts(&self) -> Facts {
        Facts { is_misere_nim: true, ..Facts::PILE }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let size = &from.numbers()[0];
        emit(size, self.legal(size, 0, i128::MAX), budget, sink)
    }
}

impl Theory for Interval {
    fn value(&mut self, component: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(self.value_of(&component.numbers()[0]).into()))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let size = &from.numbers()[0];
        emit(size, self.takes_to(size, target).into_iter().flatten(), budget, sink)
    }

    fn count_moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget) -> Result<Number> {
        let counts = self.takes_to(&from.numbers()[0], target).map(|takes| (takes.end() + 1 - takes.start()).max(0));
        Ok(Number::from((counts[0] + counts[1]) as u64))
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some(self.value_of(&named[0].into())))
    }

    fn heaps(&mut self) -> Option<&mut dyn Heaps> {
        Some(self)
    }
}

impl Heaps for Interval {
    fn heap_formula(&mut self, _: &Budget) -> Result<Option<HeapFormula>> {
        Ok(self.least.checked_add(self.most).map(|modulus| HeapFormula::Residue { modulus, divisor: self.least }))
    }

    fn heap_values(&mut self, to: u64, budget: &Budget) -> Result<Option<Values>> {
        self.table(to, budget).map(Some)
    }

    fn proved_period(&mut self, to: u64, budget: &Budget) -> Result<Option<(Period, Values)>> {
        let period = self.known_period().filter(|period| period.length - 1 <= to);
        period.map(|period| Ok((period.clone(), self.table(period.length - 1, budget)?))).transpose()
    }

    fn known_period(&self) -> Option<Period> {
        let theorem = Some("the closed form for a range of amounts");
        let length = self.least.checked_add(self.most)?;
        Some(Period { preperiod: 0, length, saltus: 0, evidence: Evidence::Proved, theorem })
    }
}

impl Wording for Interval {
    fn explain(&mut self, position: &[Component], _: &Verdict, _: Convention, budget: &Budget) -> Result<Vec<String>> {
        let (least, most, modulus) = (self.least, self.most, self.modulus());
        let formula =
            |n: &str| if least == 1 { format!("{n} mod {modulus}") } else { format!("({n} mod {modulus}) / {least}") };
        let mut text = format!(
            "A take of k from {least} to {most} can be answered by a take of {modulus} - k, so only the remainder \
             modulo {modulus} matters: g(n) = {}{}.",
            formula("n"),
            if least == 1 { "" } else { ", rounded down" }
        );
        for size in position.iter().take(6).map(|heap| &heap.numbers()[0]) {
            text += &format!("\n  g({0}) = {1} = {2}", brief(size), formula(&brief(size)), self.value_of(size));
        }
        Ok(vec![mex_table(self, modulus.min(10) as u64, budget)?, text])
    }
}
