//! Misère quotients of heap games (T. Plambeck and A. Siegel, "Misère quotients for impartial games").
//!
//! Two sums of heaps are the same element if no third sum tells their outcomes apart. The elements form a commutative
//! monoid, in which a sum is the product of its heaps. `tower` finds it, and `verifier`, which shares nothing with that
//! search, proves it from the rules before it is used.

mod lasso;
mod level;
mod monoid;
mod partial;
mod presentation;
mod tally;
mod tower;
mod verifier;

use std::sync::Arc;

pub(crate) use self::monoid::{Element, IDENTITY, Monoid};
use self::partial::PartialQuotient;
pub(crate) use self::presentation::Presentation;
pub(crate) use self::tally::ElementCounts;
use crate::engine::moves::{MoveSink, Moves};
use crate::engine::ruleset::Ruleset;
use crate::text::brief;
use crate::theory::{Budget, Component, Error, Flow, Number, Period, Result, Values, until_stopped};

/// What a heap game must know for a quotient to decide heaps of any size.
pub(crate) trait QuotientRules {
    /// The least period of the heaps' elements, if it has held for so long that every later heap has the options of the
    /// heap one period before it.
    fn element_period(&self, elements: &Values, budget: &Budget) -> Result<Option<Period>>;

    /// Emits, in the order of all moves, those that leave a loss beside the element `rest`.
    fn moves_to_loss(
        &self,
        of: &Quotient,
        size: &Number,
        rest: Element,
        budget: &Budget,
        sink: &mut MoveSink<'_>,
    ) -> Flow;

    /// How many such moves there are.
    fn count_moves_to_loss(&self, of: &Quotient, size: &Number, rest: Element, budget: &Budget) -> Result<Number>;
}

/// A verified quotient of the first heaps, or with a period, of all.
#[derive(Clone, Debug)]
pub(crate) struct Quotient {
    pub(crate) monoid: Arc<Monoid>,
    /// The element of each heap, from heap 0.
    pub(crate) heaps: Values,
    pub(crate) period: Option<Period>,
}

impl Quotient {
    pub(crate) fn covers(&self, size: &Number) -> bool {
        self.period.is_some() || size.to_u64().is_some_and(|size| size < self.heaps.len() as u64)
    }

    /// The element of a heap that it covers.
    pub(crate) fn element(&self, size: &Number) -> Element {
        self.small_element(size.to_u64().unwrap_or_else(|| {
            let period = self.period.as_ref().expect("the quotient covers the heap");
            let past = (size.natural() - period.preperiod) % period.length;
            period.preperiod + u64::try_from(past).expect("it is below the period")
        }))
    }

    /// The element of some heaps that it covers, beside the element `rest`.
    pub(crate) fn product(&self, rest: Element, heaps: &[Component]) -> Element {
        heaps.iter().fold(rest, |product, heap| self.monoid.product(product, self.element(&heap.numbers()[0])))
    }

    /// Emits the moves of a heap that it covers which leave a loss beside the element `rest`, by a look at each.
    pub(crate) fn moves_to_loss(
        &self,
        rules: &dyn Moves,
        heap: &Component,
        rest: Element,
        budget: &Budget,
        sink: &mut MoveSink<'_>,
    ) -> Flow {
        rules.moves(heap, budget, &mut |parts| {
            if self.monoid.is_losing(self.product(rest, parts)) { sink(parts) } else { Ok(()) }
        })
    }

    #[inline]
    fn small_element(&self, size: u64) -> Element {
        self.heaps.get(self.period.as_ref().map_or(size, |period| period.reduce(size).0) as usize) as Element
    }
}

/// Takes in one heap after another, and looks for their period.
pub(crate) struct QuotientSearch {
    partial: PartialQuotient,
    found: Arc<Quotient>,
    /// How many heaps there were when a period was last sought.
    examined: usize,
    /// Empty until they are asked for.
    nim_piles: Vec<Element>,
}

impl QuotientSearch {
    pub(crate) fn new() -> Self {
        let partial = PartialQuotient::new();
        let found = Arc::new(Quotient { monoid: Arc::clone(partial.monoid()), heaps: Values::default(), period: None });
        Self { partial, found, examined: 0, nim_piles: Vec::new() }
    }

    pub(crate) fn found(&self) -> &Arc<Quotient> {
        &self.found
    }

    /// Takes in the next heap. After an error, what was found still stands.
    pub(crate) fn step(&mut self, rules: &dyn Ruleset, budget: &Budget) -> Result<()> {
        let heap = self.partial.heaps().len();
        budget.fit(16 * heap as u64, "the quotient")?;
        self.partial.grow(&|heap, sink| options(rules, heap, budget, sink), budget)?;
        let found = Arc::make_mut(&mut self.found);
        if !Arc::ptr_eq(&found.monoid, self.partial.monoid()) {
            (found.monoid, found.heaps) = (Arc::clone(self.partial.monoid()), Values::default());
        }
        self.partial.heaps()[found.heaps.len()..].iter().for_each(|&element| found.heaps.push(element.into()));
        self.nim_piles.clear();
        budget.report("heaps", heap as u64, None);
        if heap >= self.examined + self.examined / 32 { self.seek_period(rules, budget) } else { Ok(()) }
    }

    pub(crate) fn seek_period(&mut self, rules: &dyn Ruleset, budget: &Budget) -> Result<()> {
        if let Some(rules) = rules.quotient_rules() {
            Arc::make_mut(&mut self.found).period = rules.element_period(&self.found.heaps, budget)?;
        }
        self.examined = self.found.heaps.len();
        Ok(())
    }

    /// The misère Grundy value of the sums with this element, which is the Nim pile beside which they are lost, if the
    /// quotient has an element that acts as that pile.
    pub(crate) fn value(&mut self, element: Element, rules: &dyn Ruleset, budget: &Budget) -> Result<Option<u64>> {
        if self.nim_piles.is_empty() {
            self.nim_piles = self.partial.nim_piles(&|heap, sink| options(rules, heap, budget, sink), budget)?;
        }
        let monoid = &self.found.monoid;
        Ok(self.nim_piles.iter().position(|&pile| monoid.is_losing(monoid.product(element, pile))).map(|at| at as u64))
    }
}

/// Passes on the moves of a heap, each of which must leave smaller heaps and nothing else.
fn options(rules: &dyn Moves, heap: usize, budget: &Budget, sink: &mut dyn FnMut(&[usize])) -> Result<()> {
    let refused = |cause: String| Error::input(format!("a quotient needs moves that leave smaller piles, but {cause}"));
    let (named, mut left, mut meter) = (Component::heap(heap as u64), Vec::new(), budget.meter());
    let from = rules.start(named.clone(), budget)?;
    if from != named {
        return Err(Error::input(format!(
            "a quotient needs piles that are plain numbers, but {heap} starts as {}",
            brief(&from)
        )));
    }
    until_stopped(rules.moves(&from, budget, &mut |parts| {
        meter.spend(8)?;
        left.clear();
        for part in parts {
            let size = if let ([size], true) = (part.numbers(), part.is_plain()) { size.to_u64() } else { None };
            let size = size.filter(|&size| size < heap as u64);
            left.push(size.ok_or_else(|| refused(format!("a move from {heap} leaves {}", brief(part))))? as usize);
        }
        sink(&left);
        Ok(())
    }))
}
