//! Nim: take any number from one pile. Bouton (1901) solved it under both conventions.

use crate::engine::explain::mex_table;
use crate::engine::ruleset::{HeapFormula, MoveSink, Ruleset};
use crate::theory::{Arity, Budget, Component, Convention, Flow, Number, Result, Verdict};

pub(crate) struct Nim;

impl Ruleset for Nim {
    fn arity(&self) -> Arity {
        Arity::Fixed(1)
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

    fn value(&mut self, component: &Component, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(component.numbers()[0].clone()))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        if *target < from.numbers()[0] { sink(&[Component::heap(target.clone())]) } else { Ok(()) }
    }

    fn small_value(&mut self, named: &[u64], _: &Budget) -> Result<Option<u64>> {
        Ok(Some(named[0]))
    }

    fn is_misere_nim(&self) -> bool {
        true
    }

    fn heap_formula(&mut self, _: &Budget) -> Result<Option<HeapFormula>> {
        Ok(Some(HeapFormula::Size))
    }

    fn explain(&mut self, _: &[Component], _: &Verdict, _: Convention, budget: &Budget) -> Result<Vec<String>> {
        let conclusion = "A pile of n reaches every smaller pile, so in Nim g(n) = n.";
        Ok(vec![format!("{}\n{conclusion}", mex_table(self, 4, budget)?)])
    }
}
