//! Misère canonical forms (Grundy and Smith, 1956; Conway, "On Numbers and Games", chapter 12).
//!
//! A form is the set of its options, each a form, with every reversible move taken out. Each is stored once, so two
//! games are equal in every misère sum exactly when their forms have the same number.

use smallvec::SmallVec;

use super::pair::ValuePair;
use crate::engine::search::Interner;
use crate::theory::{Budget, Meter, Result};

/// The number of a form. Its options have lower numbers.
pub(super) type Form = u32;

/// The terms of a sum, in ascending order.
type Terms = SmallVec<[Form; 6]>;

/// The game with no move.
pub(super) const END: Form = 0;
/// The game with exactly one move. It is the second form, since every game that has a move leads to it.
const STAR: Form = 1;
const UNKNOWN: Form = Form::MAX;

struct Facts {
    pair: ValuePair,
    /// The length of the longest play.
    depth: u32,
    /// Forms that add up to this one, or else itself. Without them each way to bracket a sum would be searched anew.
    terms: Terms,
}

/// Every form met so far, and the sums that were worked out.
#[derive(Default)]
pub(super) struct Forms {
    options: Interner<Box<[Form]>>,
    facts: Vec<Facts>,
    sums: Interner<Terms>,
    totals: Vec<Form>,
}

impl Forms {
    pub(super) fn pair(&self, form: Form) -> ValuePair {
        self.facts[form as usize].pair
    }

    pub(super) fn options(&self, form: Form) -> &[Form] {
        &self.options.states()[form as usize]
    }

    pub(super) fn len(&self) -> usize {
        self.facts.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        let arrays = size_of_val(&self.facts[..]) + size_of_val(&self.totals[..]);
        self.options.bytes() + self.sums.bytes() + arrays as u64
    }

    /// The form of the game with these options, which are sorted on the way.
    pub(super) fn of_options(&mut self, options: &mut Vec<Form>) -> Result<Form> {
        options.sort_unstable();
        options.dedup();
        if let Some(simpler) = self.simplified(options) {
            return Ok(simpler);
        }
        let form = self.options.intern(&options[..].into())?;
        if form as usize == self.facts.len() {
            let pairs: SmallVec<[ValuePair; 64]> = options.iter().map(|&option| self.pair(option)).collect();
            let depth = options.iter().map(|&option| self.facts[option as usize].depth + 1).max().unwrap_or(0);
            let terms = Terms::from_iter(Some(form).filter(|&form| form != END));
            self.facts.push(Facts { pair: ValuePair::of_options(&pairs), depth, terms });
        }
        Ok(form)
    }

    /// A game equals a simpler one if it has the same options and more, and each extra option has a move to the
    /// simpler one. The game with no move is won, so a game that equals it must also have a winning move.
    fn simplified(&self, options: &[Form]) -> Option<Form> {
        // The options of the simpler game are older than it and the extra ones younger, so they are in that order.
        self.options(*options.last()?).iter().copied().find(|&simpler| {
            options.strip_prefix(self.options(simpler)).is_some_and(|extras| {
                extras.iter().all(|&extra| self.options(extra).binary_search(&simpler).is_ok())
                    && (simpler != END || options.iter().any(|&option| self.pair(option).misere == 0))
            })
        })
    }

    /// The form of a sum. `other_bytes` is what else counts against the budget.
    pub(super) fn sum(&mut self, forms: &[Form], other_bytes: u64, budget: &Budget) -> Result<Form> {
        if let [lone] = forms {
            return Ok(*lone);
        }
        if self.facts.is_empty() {
            self.of_options(&mut Vec::new())?;
        }
        let terms = self.terms(&[], forms);
        let (mut stack, mut options, mut meter) = (Vec::new(), Vec::new(), budget.meter());
        if let Some(form) = self.look_up(&terms, &mut stack)? {
            return Ok(form);
        }
        let root = stack[0];
        while let Some(&sum) = stack.last() {
            let height = stack.len();
            if self.totals[sum as usize] == UNKNOWN {
                let terms = self.sums.states()[sum as usize].clone();
                self.gather(&terms, &mut options, &mut stack, &mut meter)?;
                budget.fit(other_bytes + self.bytes() + 4 * stack.len() as u64, "the misère search")?;
                if stack.len() > height {
                    continue;
                }
                self.totals[sum as usize] = self.close(terms, &mut options)?;
                if sum.is_multiple_of(1024) {
                    budget.report("positions", self.totals.len() as u64, None);
                }
            }
            stack.pop();
        }
        Ok(self.totals[root as usize])
    }

    /// Collects the forms of the options of a sum, and pushes those that are not known yet.
    fn gather(
        &mut self,
        terms: &[Form],
        options: &mut Vec<Form>,
        stack: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<()> {
        options.clear();
        for place in (0..terms.len()).filter(|&place| !terms[..place].ends_with(&[terms[place]])) {
            let mut rest = Terms::from_slice(terms);
            let mover = rest.remove(place);
            for index in 0..self.options(mover).len() {
                meter.spend(16 + 4 * terms.len() as u64)?;
                let next = self.terms(&rest, &[self.options(mover)[index]]);
                options.extend(self.look_up(&next, stack)?);
            }
        }
        Ok(())
    }

    /// The form of a sum whose options are all known.
    fn close(&mut self, terms: Terms, options: &mut Vec<Form>) -> Result<Form> {
        let (count, form) = (self.len(), self.of_options(options)?);
        // Terms that play longer than their sum would bring back the moves that were just taken out.
        let depth: u32 = terms.iter().map(|&term| self.facts[term as usize].depth).sum();
        if self.len() > count && self.facts[form as usize].depth == depth {
            self.facts[form as usize].terms = terms;
        }
        Ok(form)
    }

    fn terms(&self, terms: &[Form], forms: &[Form]) -> Terms {
        let mut terms = Terms::from_slice(terms);
        forms.iter().for_each(|&form| terms.extend_from_slice(&self.facts[form as usize].terms));
        terms.sort_unstable();
        // Two single stones cancel even under misère play.
        let stars = terms.iter().take_while(|&&term| term == STAR).count();
        terms.drain(..stars & !1);
        terms
    }

    /// The form of a sum, or `None` once it is on the stack.
    fn look_up(&mut self, terms: &Terms, stack: &mut Vec<u32>) -> Result<Option<Form>> {
        if terms.len() < 2 {
            return Ok(Some(terms.first().copied().unwrap_or(END)));
        }
        let sum = self.sums.intern(terms)?;
        self.totals.resize(self.sums.states().len(), UNKNOWN);
        let total = Some(self.totals[sum as usize]).filter(|&total| total != UNKNOWN);
        if total.is_none() {
            stack.push(sum);
        }
        Ok(total)
    }
}
