//! The outcome of a sum whose heaps come and go.

use std::sync::Arc;

use super::{IDENTITY, Quotient};
use crate::engine::ruleset::Tally;

/// A monoid has no division, so it counts the heaps of each element. An outcome takes time linear in the order.
pub(crate) struct ElementCounts {
    quotient: Arc<Quotient>,
    counts: Vec<u64>,
}

impl ElementCounts {
    /// No heaps, if the quotient is complete.
    pub(crate) fn new(quotient: &Arc<Quotient>) -> Option<Self> {
        let empty = || Self { quotient: Arc::clone(quotient), counts: vec![0; quotient.monoid.order()] };
        quotient.period.is_some().then(empty)
    }
}

impl Tally for ElementCounts {
    fn insert(&mut self, _: u64, size: u64) {
        self.counts[usize::from(self.quotient.small_element(size))] += 1;
    }

    fn remove(&mut self, _: u64, size: u64) {
        self.counts[usize::from(self.quotient.small_element(size))] -= 1;
    }

    fn wins(&self) -> bool {
        let monoid = &self.quotient.monoid;
        let powers = monoid.elements().zip(&self.counts).map(|(element, &count)| monoid.power(element, count));
        !monoid.is_losing(powers.fold(IDENTITY, |product, power| monoid.product(product, power)))
    }
}
