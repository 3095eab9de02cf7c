//! The misère quotient of any game on single piles.

#[cfg(test)]
mod tests;

use std::time::Duration;

use super::period::proved;
use crate::engine::misere::quotient::{self, Element, Presentation, QuotientSearch};
use crate::solver::Solver;
use crate::theory::{Error, ErrorKind, Evidence, Period, Result, Setting, Values};

/// The misère quotient of a game's first heaps, or of all of them: a commutative monoid in which each heap has an
/// element, and a sum is lost exactly when the product for its heaps is a losing element.
///
/// Elements are words in the generators, such as `ab^2`, and the identity is `1`. All that it says has been verified.
/// The convention of the solver makes no difference.
///
/// ```
/// let kayles = grundy::survey::Quotient::new(&mut grundy::Solver::new("kayles")?)?;
/// assert_eq!((kayles.order(), kayles.losing().len()), (40, 9));
/// assert_eq!(kayles.period().map(|period| period.length()), Some(12));
/// assert_eq!(kayles.element(3), Some("ab"));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quotient {
    names: Vec<String>,
    generators: Vec<(String, u64)>,
    relations: Vec<(String, String)>,
    losing: Vec<String>,
    heaps: Values,
    period: Option<Period>,
    obstacle: Option<Error>,
}

impl Quotient {
    /// How long [`new`](Self::new) searches if the budget sets no time.
    const USUAL_TIME: Duration = Duration::from_secs(10);
    const USUAL_LIMIT: u64 = 100_000;
    /// How far it goes in a game whose quotient is known to be infinite.
    const SAMPLE: u64 = 15;

    /// Takes in heaps until a period covers them all. If the budget or the heap 100,000 comes first, or the quotient
    /// seems infinite, that is no error but an [`obstacle`](Self::obstacle). A budget with no time limit allows ten
    /// seconds.
    pub fn new(solver: &mut Solver) -> Result<Self> {
        let budget = solver.begin().1.clone();
        solver.set_budget(budget.clone().with_time(budget.time_left().unwrap_or(Self::USUAL_TIME)));
        let found = Self::find(solver, None);
        solver.set_budget(budget);
        found
    }

    /// The quotient of the heaps up to `to`, or with an [`obstacle`](Self::obstacle), of fewer. It stops as soon as it
    /// is complete.
    pub fn up_to(solver: &mut Solver, to: u64) -> Result<Self> {
        solver.begin();
        Self::find(solver, Some(to))
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.names.len()
    }

    /// Each generator, with the first heap that has it. That heap is no product of smaller ones.
    pub fn generators(&self) -> &[(String, u64)] {
        &self.generators
    }

    /// Pairs of equal words. Replacing the first of a pair by the second, for as long as one divides a word, gives the
    /// word by which its element is known here.
    pub fn relations(&self) -> &[(String, String)] {
        &self.relations
    }

    /// The elements of the sums that the player to move loses.
    pub fn losing(&self) -> &[String] {
        &self.losing
    }

    /// The element of a heap, if the quotient covers it.
    pub fn element(&self, heap: u64) -> Option<&str> {
        let heap = self.period.as_ref().map_or(heap, |period| period.reduce(heap).0);
        (heap < self.heaps.len() as u64).then(|| self.names[self.heaps.get(heap as usize) as usize].as_str())
    }

    /// The elements of the heaps from 0 on: all that it covers, or if it is complete, to the end of the first period.
    pub fn heaps(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.heaps.iter().map(|element| self.names[element as usize].as_str())
    }

    /// The least period of the heaps' elements, if the quotient is proved to be that of all heaps.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// What ended the search before it had what was asked for.
    pub fn obstacle(&self) -> Option<&Error> {
        self.obstacle.as_ref()
    }

    fn find(solver: &mut Solver, to: Option<u64>) -> Result<Self> {
        let facts = solver.rules.facts();
        if !facts.is_on_single_piles() {
            let message = format!(
                "a quotient needs an impartial game on single piles that are played apart, unlike {}",
                solver.name()
            );
            return Err(Error::input(message).with_hint("`grundy solve` and `grundy table` know its misère play"));
        }
        // The proof of a period looks past its first round.
        let far_enough = to.map_or(Self::USUAL_LIMIT, |to| 4 * to.min(Self::USUAL_LIMIT / 4) + 64);
        // In a game that follows the rule of misère Nim, two heaps are one element exactly when their values agree.
        let of_values = if facts.is_misere_nim { proved(solver, far_enough)? } else { None };
        let (rising, repeating) = match of_values.filter(|period| period.evidence == Evidence::Proved) {
            Some(period) if period.saltus > 0 => (true, None),
            period => (false, period),
        };
        let enough = repeating.as_ref().map_or(u64::MAX, |period| period.preperiod + period.length - 1);
        let last = to.unwrap_or(if rising { Self::SAMPLE } else { Self::USUAL_LIMIT }).min(enough);

        let (rules, budget, mut search) = (&*solver.rules, &solver.settings.budget, QuotientSearch::new());
        let mut reach = || {
            while !search.found().covers(&last.into()) {
                search.step(rules, budget)?;
            }
            search.seek_period(rules, budget)
        };
        let stop = match reach() {
            Err(error) if !matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::Undecided) => {
                return Err(error);
            }
            reached => reached.err(),
        };
        let found = search.found();
        let period = found.period.clone().or(repeating.filter(|_| found.covers(&enough.into())));
        let unending = |cause: &str| {
            let hint = "ask for the quotient of the piles up to a size";
            Error::new(ErrorKind::Undecided, cause).with_hint(hint).with_setting(Setting::To(2 * last))
        };
        let obstacle = match stop {
            _ if period.is_some() || to.is_some_and(|to| found.covers(&to.into())) => None,
            // Nothing is established before the empty heap is.
            Some(error) if found.heaps.len() == 0 => return Err(error),
            Some(error) => Some(error.at(format_args!("at pile {}", found.heaps.len()))),
            None if rising => Some(unending("the quotient is infinite, as the Grundy values rise for ever")),
            None => Some(unending("no period of the elements is proved by the piles up to 100,000")),
        };
        Ok(Self::present(found, period, obstacle))
    }

    fn present(found: &quotient::Quotient, period: Option<Period>, obstacle: Option<Error>) -> Self {
        let (presentation, mut heaps) = (Presentation::of(found), found.heaps.clone());
        heaps.truncate(period.as_ref().map_or(heaps.len(), |period| (period.preperiod + period.length) as usize));
        let with_heap = |&generator: &Element| {
            let heap = heaps.iter().position(|element| element == u64::from(generator)).expect("a heap has it");
            (presentation.name(generator), heap as u64)
        };
        Self {
            names: found.monoid.elements().map(|element| presentation.name(element)).collect(),
            generators: presentation.generators().iter().map(with_heap).collect(),
            relations: presentation.relations(),
            losing: presentation.losing().map(|element| presentation.name(element)).collect(),
            heaps,
            period,
            obstacle,
        }
    }
}
