//! A heap game as a [`Ruleset`]: values from a growing table, and past its end from a proved period.

use std::path::Path;

use super::checkpoint::Checkpoint;
use super::interval::Interval;
use super::moves::Sequence;
use super::table::HeapValues;
use super::{Rules, certificate, explain, moves};
use crate::engine::explain::mex_table;
use crate::engine::facts::Facts;
use crate::engine::heaps::{HeapFormula, Heaps};
use crate::engine::misere::quotient::{Element, Quotient, QuotientRules};
use crate::engine::ruleset::{MoveSink, Moves, Ruleset, Theory, Wording};
use crate::theory::{Budget, Component, Convention, Flow, Number, Period, Result, Values, Verdict};

/// The game with these rules. Its table resumes from `checkpoint`, and is saved there.
pub(crate) fn open(rules: Rules, checkpoint: Option<&Path>, budget: &Budget) -> Result<Box<dyn Ruleset>> {
    let rules = rules.simplified();
    let resumed = checkpoint.map(|path| Checkpoint::open(path, rules.to_string(), budget)).transpose()?;
    Ok(match &rules {
        Rules::Only(amounts) if let [(least, most)] = *amounts.ranges() => Box::new(Interval { least, most }),
        _ => Box::new(HeapGame { table: HeapValues::new(rules, resumed) }),
    })
}

struct HeapGame {
    table: HeapValues,
}

impl Moves for HeapGame {
    fn facts(&self) -> Facts {
        // Ferguson's pairing: in a subtraction game, every heap of value 0 that has a move has one to the value 1.
        Facts { is_misere_nim: self.table.rules().only_subtracts(), ..Facts::PILE }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        moves::all(self.table.rules(), &from.numbers()[0], budget, sink)
    }

    fn landmarks(&self) -> Vec<u64> {
        match self.table.rules() {
            Rules::Only(amounts) | Rules::AllBut(amounts) => {
                amounts.ranges().iter().flat_map(|&(first, last)| [first, last]).collect()
            }
            Rules::Code(code) => vec![code.head.len() as u64],
            Rules::Series(_) | Rules::UnequalSplit => Vec::new(),
        }
    }
}

impl Theory for HeapGame {
    fn value(&mut self, component: &Component, budget: &Budget) -> Result<Option<Number>> {
        let size = &component.numbers()[0];
        self.table.cover(size, budget)?;
        Ok(Some(self.table.sequence().value(size)))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let size = &from.numbers()[0];
        self.table.cover(size, budget)?;
        moves::to_value(self.table.rules(), self.table.sequence(), size, target, budget, sink)
    }

    fn count_moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget) -> Result<Number> {
        let size = &from.numbers()[0];
        self.table.cover(size, budget)?;
        moves::count(self.table.rules(), self.table.sequence(), size, target, budget)
    }

    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        self.table.cover(&named[0].into(), budget)?;
        Ok(self.table.sequence().small_value(named[0]))
    }

    fn heaps(&mut self) -> Option<&mut dyn Heaps> {
        Some(self)
    }

    fn quotient_rules(&self) -> Option<&dyn QuotientRules> {
        if self.table.rules().only_subtracts() { None } else { Some(self) }
    }
}

/// The theorems on periods only ever match a move with one that leaves heaps of the same values, so they hold for
/// elements too.
impl QuotientRules for HeapGame {
    fn element_period(&self, elements: &Values, budget: &Budget) -> Result<Option<Period>> {
        certificate::prove(self.table.rules(), elements, budget)
    }

    fn moves_to_loss(
        &self,
        of: &Quotient,
        size: &Number,
        rest: Element,
        budget: &Budget,
        sink: &mut MoveSink<'_>,
    ) -> Flow {
        moves::to_value(self.table.rules(), Sequence::of_elements(of), size, &u64::from(rest).into(), budget, sink)
    }

    fn count_moves_to_loss(&self, of: &Quotient, size: &Number, rest: Element, budget: &Budget) -> Result<Number> {
        moves::count(self.table.rules(), Sequence::of_elements(of), size, &u64::from(rest).into(), budget)
    }
}

impl Heaps for HeapGame {
    fn heap_formula(&mut self, budget: &Budget) -> Result<Option<HeapFormula>> {
        self.table.glance(budget)?;
        let sequence = self.table.sequence();
        let Some(period) = sequence.period else { return Ok(None) };
        let first = sequence.values.iter().take((period.preperiod + period.length) as usize);
        if period.saltus > 0 {
            let is_nim = matches!(self.table.rules(), Rules::AllBut(excluded) if excluded.largest() == 0);
            return Ok(is_nim.then_some(HeapFormula::Size));
        }
        if period.preperiod == 0 && first.clone().eq(0..period.length) {
            return Ok(Some(HeapFormula::Residue { modulus: period.length, divisor: 1 }));
        }
        let values = first.map(u32::try_from).collect::<Result<_, _>>().ok();
        Ok(values.map(|values| HeapFormula::Periodic { preperiod: period.preperiod, values }))
    }

    fn heap_values(&mut self, to: u64, budget: &Budget) -> Result<Option<Values>> {
        self.table.values(to, budget).map(Some)
    }

    fn proved_period(&mut self, to: u64, budget: &Budget) -> Result<Option<(Period, Values)>> {
        self.table.seek_period(to, budget)?;
        let Some(period) = self.table.sequence().period.cloned() else { return Ok(None) };
        let values = self.table.values(period.preperiod + period.length - 1, budget)?;
        Ok(Some((period, values)))
    }
}

impl Wording for HeapGame {
    fn explain(&mut self, position: &[Component], _: &Verdict, _: Convention, budget: &Budget) -> Result<Vec<String>> {
        self.table.glance(budget)?;
        let mut paragraphs = vec![mex_table(self, if self.facts().is_misere_nim { 10 } else { 7 }, budget)?];
        paragraphs.extend(explain::period(self.table.rules(), self.table.sequence(), position));
        Ok(paragraphs)
    }
}
