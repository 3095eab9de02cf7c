//! What a game on single heaps may know about all its heaps at once.

use crate::theory::{Budget, Period, Result, Values};

/// The value of every single heap in a form that a hot loop can apply without calling back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HeapFormula {
    /// g(n) = n. No move raises a value, and no two moves from a heap leave the same value.
    Size,
    /// g(n) = n % modulus / divisor.
    Residue { modulus: u64, divisor: u64 },
    /// `values` holds the preperiod and then one period, which repeats for ever.
    Periodic { preperiod: u64, values: Vec<u32> },
}

/// Formulas, tables and periods. All that it gives is proved.
pub(crate) trait Heaps {
    /// A formula for every heap, if one is known or takes no more than a few milliseconds to prove.
    fn heap_formula(&mut self, _budget: &Budget) -> Result<Option<HeapFormula>> {
        Ok(None)
    }

    /// The values of heaps 0 to `to`, from a game that computes them faster together than one by one.
    fn heap_values(&mut self, _to: u64, _budget: &Budget) -> Result<Option<Values>> {
        Ok(None)
    }

    /// The least period that a theorem proves from the heaps up to `to`, and the values from heap 0 to at least the
    /// end of the first period.
    fn proved_period(&mut self, _to: u64, _budget: &Budget) -> Result<Option<(Period, Values)>> {
        Ok(None)
    }

    /// The least period, where a closed form gives it without a table.
    fn known_period(&self) -> Option<Period> {
        None
    }
}
