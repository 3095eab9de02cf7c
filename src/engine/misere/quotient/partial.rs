//! The quotient of the heaps up to some size, which grows one heap at a time.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::monoid::{Element, IDENTITY, Monoid};
use super::tower::Tower;
use super::verifier::{Verifier, answered};
use crate::theory::{Budget, Error, ErrorKind, Result};

/// Passes each move of a heap to a sink, as the smaller heaps that it leaves.
pub(super) type Options<'a> = dyn Fn(usize, &mut dyn FnMut(&[usize])) -> Result<()> + 'a;

/// The monoid and the elements are always verified for each other, whatever error ended the last step.
pub(super) struct PartialQuotient {
    monoid: Arc<Monoid>,
    heaps: Vec<Element>,
    /// A step that fails loses these two, and the next one makes them again.
    proof: Option<Proof>,
    /// It is needed only where the monoid changes, so it lags behind.
    tower: Option<Tower>,
}

struct Proof {
    verifier: Verifier,
    /// The element of each set of options that was verified. A second heap with the same would prove nothing new.
    known: HashMap<FixedBitSet, Element>,
}

impl PartialQuotient {
    pub(super) fn new() -> Self {
        Self { monoid: Arc::new(Monoid::trivial()), heaps: Vec::new(), proof: None, tower: None }
    }

    pub(super) fn monoid(&self) -> &Arc<Monoid> {
        &self.monoid
    }

    /// The element of each heap so far, from heap 0.
    pub(super) fn heaps(&self) -> &[Element] {
        &self.heaps
    }

    /// Takes in the next heap.
    pub(super) fn grow(&mut self, options: &Options<'_>, budget: &Budget) -> Result<()> {
        budget.check()?;
        let (proof, monoid, heap) = (self.take_proof(options, budget)?, &*self.monoid, self.heaps.len());
        let left = elements_left(monoid, &self.heaps, heap, options)?;
        let element = proof.known(&left).or_else(|| proof.verifier.stand_in(monoid, &answered(monoid, &left)));
        if let Some(element) = element
            && let Some(proof) = proof.with_heap(monoid, element, left, budget)?
        {
            self.heaps.push(element);
            self.proof = Some(proof);
            return Ok(());
        }
        let mut tower = self.tower.take().unwrap_or_else(Tower::new);
        for heap in tower.heaps()..=heap {
            budget.check()?;
            let mut listed = Vec::new();
            options(heap, &mut |left| listed.push(left.to_vec()))?;
            tower = tower.with_heap(&listed, budget)?;
        }
        let (monoid, heaps) = tower.quotient(budget)?;
        let proof = Proof::of(&monoid, &heaps, options, budget)?;
        *self = Self { monoid: Arc::new(monoid), heaps, proof: Some(proof), tower: Some(tower) };
        Ok(())
    }

    /// Elements that stand in for a single Nim pile of 0, 1, 2 and so on, beside any sum of the heaps so far.
    pub(super) fn nim_piles(&mut self, options: &Options<'_>, budget: &Budget) -> Result<Vec<Element>> {
        let proof = self.take_proof(options, budget)?;
        let (verifier, mut meter) = (&self.proof.insert(proof).verifier, budget.meter());
        let (mut piles, mut won) = (vec![IDENTITY], self.monoid.partners(IDENTITY).clone());
        while let Some(pile) = verifier.stand_in(&self.monoid, &won) {
            meter.spend(8 * self.monoid.order() as u64)?;
            // Past the largest value, the stand-in would be an element that is lost beside nothing.
            if self.monoid.partners(pile).is_clear() {
                break;
            }
            won.union_with(self.monoid.partners(pile));
            piles.push(pile);
        }
        Ok(piles)
    }

    fn take_proof(&mut self, options: &Options<'_>, budget: &Budget) -> Result<Proof> {
        self.proof.take().map_or_else(|| Proof::of(&self.monoid, &self.heaps, options, budget), Ok)
    }
}

impl Proof {
    /// Verifies a quotient from the rules alone.
    fn of(monoid: &Monoid, heaps: &[Element], options: &Options<'_>, budget: &Budget) -> Result<Self> {
        let wrong = || Error::new(ErrorKind::Undecided, "the quotient that was found failed its verification");
        if !monoid.is_reduced(heaps, budget)? {
            return Err(wrong());
        }
        let (mut proof, mut meter) = (Self { verifier: Verifier::new(monoid), known: HashMap::new() }, budget.meter());
        for (heap, &element) in heaps.iter().enumerate() {
            meter.spend(64 + 8 * heap as u64)?;
            let left = elements_left(monoid, heaps, heap, options)?;
            proof = proof.with_heap(monoid, element, left, budget)?.ok_or_else(wrong)?;
        }
        Ok(proof)
    }

    fn known(&self, left: &FixedBitSet) -> Option<Element> {
        if left.is_clear() { Some(IDENTITY) } else { self.known.get(left).copied() }
    }

    fn with_heap(self, monoid: &Monoid, heap: Element, left: FixedBitSet, budget: &Budget) -> Result<Option<Self>> {
        if let Some(known) = self.known(&left) {
            return Ok((known == heap).then_some(self));
        }
        let Self { verifier, mut known } = self;
        budget.check()?;
        let verifier = verifier.with_heap(monoid, heap, &answered(monoid, &left), &mut budget.meter())?;
        known.insert(left, heap);
        Ok(verifier.map(|verifier| Self { verifier, known }))
    }
}

/// The elements of what the moves of `heap` leave.
fn elements_left(monoid: &Monoid, heaps: &[Element], heap: usize, options: &Options<'_>) -> Result<FixedBitSet> {
    let mut elements = FixedBitSet::with_capacity(monoid.order());
    options(heap, &mut |left| {
        elements.insert(left.iter().fold(IDENTITY, |product, &part| monoid.product(product, heaps[part])).into());
    })?;
    Ok(elements)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kayles(heap: usize, sink: &mut dyn FnMut(&[usize])) -> Result<()> {
        for left in (1..=2).filter_map(|take| heap.checked_sub(take)) {
            (0..=left / 2).for_each(|part| sink(&[part, left - part]));
        }
        Ok(())
    }

    #[test]
    fn only_the_true_element_of_a_heap_is_verified() {
        let (mut quotient, budget) = (PartialQuotient::new(), Budget::default());
        for heap in 0..30 {
            let (monoid, heaps) = (Arc::clone(&quotient.monoid), quotient.heaps.clone());
            let passes =
                |&last: &Element| Proof::of(&monoid, &[&heaps[..], &[last]].concat(), &kayles, &budget).is_ok();
            let passed: Vec<Element> = monoid.elements().filter(passes).collect();
            quotient.grow(&kayles, &budget).unwrap();
            let has_grown = quotient.monoid.order() > monoid.order();
            assert_eq!(passed, if has_grown { &[][..] } else { &quotient.heaps[heap..] }, "{heap}");
        }
    }

    #[test]
    fn a_step_that_was_cut_short_can_be_taken_again() {
        let (mut quotient, mut failures) = (PartialQuotient::new(), 0);
        for heap in 0..30 {
            while quotient.heaps.len() == heap {
                let checks = (failures % 100) as u64;
                failures += usize::from(quotient.grow(&kayles, &Budget::default().with_checks(checks)).is_err());
            }
        }
        assert!(failures > 20);
        assert_eq!(quotient.monoid.order(), 40);
    }
}
