//! Proves that a monoid gives the outcome of every sum of some heaps, however many of each there are.
//!
//! By induction it does if the empty sum is winning, no move leads from a losing sum to a losing one, and every other
//! winning sum has a move to a losing one. Only the last is hard. Call a sum *stuck* beside an element y if its product
//! with y is winning and no move within the sum makes that losing. A sum with one more heap h is stuck beside y exactly
//! when the sum is stuck beside yh, and h is stuck beside y times the sum's element. So only the elements of the stuck
//! sums need be kept, and a heap takes time O(order^2).

use fixedbitset::FixedBitSet;

use super::monoid::{Element, IDENTITY, Monoid, preimages};
use crate::theory::{Meter, Result};

pub(super) struct Verifier {
    /// For each element, the elements of the sums that are stuck beside it. The empty sum is left out.
    stuck: Vec<FixedBitSet>,
}

impl Verifier {
    /// For no heaps yet.
    pub(super) fn new(monoid: &Monoid) -> Self {
        Self { stuck: vec![FixedBitSet::with_capacity(monoid.order()); monoid.order()] }
    }

    /// The element that has the outcomes of one new game beside every sum so far, if there is one. `answered` holds the
    /// elements beside which a move in that game wins; it must have a move.
    pub(super) fn stand_in(&self, monoid: &Monoid, answered: &FixedBitSet) -> Option<Element> {
        monoid.elements().find(|&element| {
            monoid.is_losing(element) != answered.contains(IDENTITY.into())
                && monoid.partners(element).is_disjoint(answered)
                && self.stuck[usize::from(element)].is_subset(answered)
        })
    }

    /// The verifier for one more heap, if the monoid is still right when that is `heap`.
    pub(super) fn with_heap(
        mut self,
        monoid: &Monoid,
        heap: Element,
        answered: &FixedBitSet,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        if monoid.is_losing(IDENTITY) || !monoid.partners(heap).is_disjoint(answered) {
            return Ok(None);
        }
        let mut is_settled = answered.clone();
        is_settled.union_with(monoid.partners(heap));
        let factors = preimages(monoid.row(heap).iter().map(|&product| product.into()));
        let mut waiting = Vec::new();
        for beside in 0..monoid.order() {
            waiting.extend(self.stuck[beside].ones().chain([IDENTITY.into()]).map(|sum| (sum as Element, beside)));
            while let Some((sum, beside)) = waiting.pop() {
                meter.spend(1 + factors[beside].len() as u64)?;
                let larger = monoid.product(heap, sum);
                for &rest in &factors[beside] {
                    if !is_settled.contains(monoid.product(rest as Element, sum).into())
                        && !self.stuck[rest].put(larger.into())
                    {
                        waiting.push((larger, rest));
                    }
                }
            }
        }
        Ok(self.stuck[usize::from(IDENTITY)].is_clear().then_some(self))
    }
}

/// The elements beside which a move to one of `options` wins.
pub(super) fn answered(monoid: &Monoid, options: &FixedBitSet) -> FixedBitSet {
    let mut answered = FixedBitSet::with_capacity(monoid.order());
    options.ones().for_each(|option| answered.union_with(monoid.partners(option as Element)));
    answered
}
