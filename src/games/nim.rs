//! Nim: take any number from one pile. Bouton (1901) solved it under both conventions.

use crate::engine::explain::mex_table;
use crate::engine::facts::Facts;
use crate::engine::heaps::{HeapFormula, Heaps};
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::theory::{Budget, Component, Convention, Flow, Number, Result, Verdict};

pub(crate) struct Nim;

impl Moves for Nim {
    fn facts(&self) -> Facts {
        Facts { is_misere_nim: true, ..Facts::PILE }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (mut left, mut meter) = (from.numbers()[0].clone(), budget.meter());
        while let Some(fewer) = left.checked_sub(&Number::from(1)) {
            meter.spend(8)?;
            sink(&[Component::heap(fewer.clone())])?;
            left = fewer;
        }
        Ok(())
    }
}

impl Theory for Nim {
    fn value(&mut self, component: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(component.numbers()[0].clone()))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        if *target < from.numbers()[0] { sink(&[Component::heap(target.clone())]) } else { Ok(()) }
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some(named[0]))
    }

    fn heaps(&mut self) -> Option<&mut dyn Heaps> {
        Some(self)
    }
}

impl Heaps for Nim {
    fn heap_formula(&mut self, _: &Budget) -> Result<Option<HeapFormula>> {
        Ok(Some(HeapFormula::Size))
    }
}

impl Wording for Nim {
    fn explain(&mut self, _: &[Component], _: &Verdict, _: Convention, budget: &Budget) -> Result<Vec<String>> {
        let conclusion = "A pile of n reaches every smaller pile, so in Nim g(n) = n.";
        Ok(vec![format!("{}\n{conclusion}", mex_table(self, 4, budget)?)])
    }
}
