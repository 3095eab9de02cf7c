//! Misère play of a heap game by its quotient, in turns with the search, which knows more but reaches less far.

use std::collections::HashMap;
use std::time::Duration;

use num_bigint::BigUint;

use crate::engine::explain::{brief, columns};
use crate::engine::misere::quotient::{Element, ElementCounts, IDENTITY, Presentation, Quotient, QuotientSearch};
use crate::engine::ruleset::{Question, Ruleset, Tally};
use crate::engine::sum::collect_moves;
use crate::text::plural;
use crate::theory::{Budget, Component, Error, ErrorKind, Finding, Number, Outcome, Result, attempt};

/// A position of this many counters is searched at once, and explained by its genus.
const FEW_COUNTERS: u64 = 24;
/// A brief search gets longer if there are no more than this.
const SOME_COUNTERS: u64 = 64;
/// With no more than this, the search for a value that the quotient lacks gets a twelfth of the time, or this much.
const MOST_SEARCHED_COUNTERS: u64 = 80;
const LEAST_SEARCH: Duration = Duration::from_secs(5);
/// Checks of the budget, at some thousands a second: for a quotient before and after a brief search, and for that.
const GLANCE: u64 = 1 << 10;
const EFFORT: u64 = 1 << 13;
const BRIEF_SEARCH: u64 = 1 << 6;
const LONGER_SEARCH: u64 = 1 << 11;
/// What a heap that brings no new element takes. It does not count as effort.
const EASY_HEAP: u64 = 8;
/// A position of this many heaps is worth completing the quotient for, which gives it a tally.
const MANY_HEAPS: usize = 32;
const HEAPS_FOR_A_PERIOD: u64 = 1000;
/// The largest heap for which a quotient is worth finding heap by heap, with no period to cut that short.
const LARGEST_LISTED: u64 = 2000;
const BYTES_FOR_A_SEARCHED_HEAP: u64 = 100;
const MOST_ROWS: usize = 12;

pub(super) struct ByQuotient {
    search: QuotientSearch,
    /// The effort so far.
    spent: u64,
    /// The fewest counters at which a brief search has failed.
    too_many: u64,
    /// Whether a value is only ever worth a brief search.
    pub(super) is_hurried: bool,
}

/// A rule may also have words, negative numbers or states of its own.
fn is_heap(component: &Component) -> bool {
    component.is_plain() && matches!(component.numbers(), [size] if !size.is_negative())
}

fn size(heap: &Component) -> &Number {
    &heap.numbers()[0]
}

fn largest(position: &[Component]) -> Number {
    position.iter().map(size).max().cloned().unwrap_or_default()
}

fn counters(position: &[Component]) -> u64 {
    position.iter().fold(0, |total, heap| total.saturating_add(size(heap).to_u64().unwrap_or(u64::MAX)))
}

/// Runs `work` for at most so many checks. Gives its result unless it was cut short, and the checks that it made.
fn briefly<T>(checks: u64, budget: &Budget, work: impl FnOnce(&Budget) -> Result<T>) -> Result<(Option<T>, u64)> {
    let short = budget.clone().with_checks(checks);
    let result = match work(&short) {
        Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::Undecided) => None,
        result => Some(result?),
    };
    budget.check().map(|()| (result, checks - short.checks_left()))
}

impl ByQuotient {
    /// There is one for the built-in games that ask for it, and for any game of the user's on single piles.
    pub(super) fn of(rules: &mut dyn Ruleset) -> Option<Self> {
        (rules.quotient_rules().is_some() || rules.facts().is_on_single_piles() && rules.searches().is_some())
            .then(|| Self { search: QuotientSearch::new(), spent: 0, too_many: u64::MAX, is_hurried: false })
    }

    /// The answer, unless it is left to a search with the whole budget.
    pub(super) fn solve(
        &mut self,
        rules: &mut dyn Ruleset,
        position: &[Component],
        question: Question,
        budget: &Budget,
        mut search: impl FnMut(&mut dyn Ruleset, Question, &Budget) -> Result<Finding>,
    ) -> Result<Option<Finding>> {
        if !position.iter().all(is_heap) {
            return Ok(None);
        }
        let (counters, largest) = (counters(position), largest(position));
        let is_built_in = rules.quotient_rules().is_some();
        if is_built_in && position.len() >= MANY_HEAPS {
            self.cover(rules, &HEAPS_FOR_A_PERIOD.into(), GLANCE, budget)?;
        }
        if counters <= FEW_COUNTERS || !is_built_in && largest > LARGEST_LISTED.into() {
            return Ok(None);
        }
        if is_built_in {
            self.cover(rules, &largest, GLANCE, budget)?;
        }
        if !self.search.found().covers(&largest) {
            if let Some(finding) = self.search_briefly(counters, budget, |short| search(rules, question, short))? {
                return Ok(Some(finding));
            }
            if is_built_in {
                self.cover_in_earnest(rules, &largest, budget)?;
            } else if attempt(self.cover(rules, &largest, EFFORT, budget))?.is_err() {
                budget.check()?;
                // A move may leave a larger pile, or the rule may fail at one that play never reaches.
                self.spent = u64::MAX;
            }
            if !self.search.found().covers(&largest) {
                return Ok(None);
            }
        }
        let mut finding = self.finding(rules, position, question, budget)?;
        if question.value && finding.value.is_none() {
            // Whoever asks for no move is after the value itself.
            if question.moves == 0 {
                return Ok(None);
            }
            let mut value_alone = |short: &Budget| search(rules, Question { moves: 0, ..question }, short);
            let found = if counters <= MOST_SEARCHED_COUNTERS && !self.is_hurried {
                // Some time must be left for the answer without a value.
                let share = |left: Duration| budget.slice((left / 12).max(LEAST_SEARCH).min(left / 4 * 3));
                let found = attempt(value_alone(&budget.time_left().map_or_else(|| budget.clone(), share)))?;
                found.map(Some).or_else(|_| budget.check().map(|()| None))?
            } else {
                self.search_briefly(counters, budget, value_alone)?
            };
            finding.value = found.and_then(|found| found.value);
        }
        Ok(Some(finding))
    }

    fn search_briefly(
        &mut self,
        counters: u64,
        budget: &Budget,
        search: impl FnOnce(&Budget) -> Result<Finding>,
    ) -> Result<Option<Finding>> {
        if counters >= self.too_many {
            return Ok(None);
        }
        let (found, _) = briefly(if counters <= SOME_COUNTERS { LONGER_SEARCH } else { BRIEF_SEARCH }, budget, search)?;
        if found.is_none() {
            self.too_many = counters;
        }
        Ok(found)
    }

    /// Takes in the heaps up to `size`, until `effort` has been spent in all.
    fn cover(&mut self, rules: &dyn Ruleset, size: &Number, effort: u64, budget: &Budget) -> Result<()> {
        while self.spent < effort && !self.search.found().covers(size) {
            let (done, checks) =
                briefly(effort - self.spent + EASY_HEAP, budget, |short| self.search.step(rules, short))?;
            self.spent = if done.is_some() { self.spent + checks.saturating_sub(EASY_HEAP) } else { effort };
        }
        Ok(())
    }

    /// Tries hard to cover `size`. If no search could, the quotient has the whole budget.
    fn cover_in_earnest(&mut self, rules: &dyn Ruleset, size: &Number, budget: &Budget) -> Result<()> {
        if *size < (budget.bytes() / BYTES_FOR_A_SEARCHED_HEAP).into() {
            return self.cover(rules, size, EFFORT, budget);
        }
        while !self.search.found().covers(size) {
            self.search.step(rules, budget).map_err(|error| {
                let (pile, next) = (brief(size), self.search.found().heaps.len());
                Error::at(
                    error,
                    format_args!("a pile of {pile} needs the misère quotient, which stopped at pile {next}"),
                )
            })?;
        }
        Ok(())
    }

    fn finding(
        &mut self,
        rules: &dyn Ruleset,
        position: &[Component],
        question: Question,
        budget: &Budget,
    ) -> Result<Finding> {
        let quotient = self.search.found();
        let element = quotient.product(IDENTITY, position);
        let mut finding = Finding::new(Outcome::win_if(!quotient.monoid.is_losing(element)));
        if finding.outcome == Outcome::Win && question.moves > 0 {
            let (mut barren, mut meter) = (hashbrown::HashSet::new(), budget.meter());
            for (index, (heap, rest)) in position.iter().zip(rests(quotient, position)).enumerate() {
                let before = finding.moves.len();
                meter.spend(16)?;
                if before == question.moves {
                    break;
                } else if !barren.contains(heap) {
                    collect_moves(index, question.moves, budget, &mut finding.moves, |sink| {
                        match rules.quotient_rules() {
                            Some(own) => own.moves_to_loss(quotient, size(heap), rest, budget, sink),
                            None => quotient.moves_to_loss(rules, heap, rest, budget, sink),
                        }
                    })?;
                    barren.extend((finding.moves.len() == before).then_some(heap));
                }
            }
        }
        if question.value {
            finding.value = self.search.value(element, rules, budget)?.map(Number::from);
        }
        Ok(finding)
    }

    /// The quotient, if it has already been found for this position and is what answers for it.
    fn known_for(&self, position: &[Component]) -> Option<&Quotient> {
        let quotient = &**self.search.found();
        (position.iter().all(is_heap) && counters(position) > FEW_COUNTERS && quotient.covers(&largest(position)))
            .then_some(quotient)
    }

    /// The number of winning moves of a position that has been solved, if the quotient did that.
    pub(super) fn count(&self, rules: &dyn Ruleset, position: &[Component], budget: &Budget) -> Result<Option<Number>> {
        let (Some(quotient), Some(rules)) = (self.known_for(position), rules.quotient_rules()) else { return Ok(None) };
        let (mut total, mut known, mut meter) = (BigUint::ZERO, HashMap::new(), budget.meter());
        for (heap, rest) in position.iter().zip(rests(quotient, position)) {
            meter.spend(16)?;
            if !known.contains_key(heap) {
                known.insert(heap, rules.count_moves_to_loss(quotient, size(heap), rest, budget)?.natural());
            }
            total += &known[heap];
        }
        Ok(Some(Number::from_natural(total)))
    }

    pub(super) fn tally(&self) -> Option<Box<dyn Tally>> {
        Some(Box::new(ElementCounts::new(self.search.found())?))
    }

    /// Paragraphs on a position that has been solved, if the quotient did that.
    pub(super) fn explain(&self, position: &[Component]) -> Option<Vec<String>> {
        let quotient = self.known_for(position)?;
        let (names, element) = (Presentation::of(quotient), quotient.product(IDENTITY, position));
        let reach = match &quotient.period {
            Some(period) => format!(
                "From pile {} on the elements repeat with period {}, which is proved by {}.",
                period.preperiod,
                period.length,
                period.theorem.unwrap_or_default()
            ),
            None => format!("It is proved for every sum of piles up to {}.", quotient.heaps.len() - 1),
        };
        let row = |(index, heap): (usize, &Component)| {
            vec![format!("pile {}", index + 1), brief(heap), names.name(quotient.element(size(heap)))]
        };
        let mut rows = vec![["", "", "element"].map(String::from).to_vec()];
        rows.extend(position.iter().enumerate().take(MOST_ROWS).map(row));
        rows.extend((position.len() > MOST_ROWS).then(|| vec![format!("{} more", position.len() - MOST_ROWS)]));
        let conclusion = if quotient.monoid.is_losing(element) {
            "is one of them, so every move leaves the opponent a win"
        } else {
            "is not one of them, so the player to move wins"
        };
        Some(vec![
            format!(
                "XOR does not decide misère sums, but the misère quotient does. It gives each pile one of {}, and a \
                 sum the product of those of its piles. {reach}\n{}",
                plural(quotient.monoid.order() as u64, "element"),
                columns(&rows, |column| column != 1)
            ),
            format!(
                "The quotient has {}. The product here is {}, which {conclusion}.",
                plural(names.losing().count() as u64, "losing element"),
                names.name(element)
            ),
        ])
    }
}

/// For each heap, the element of all the others.
fn rests(quotient: &Quotient, position: &[Component]) -> Vec<Element> {
    let times = |product: &mut Element, heap: &Component| {
        Some(std::mem::replace(product, quotient.monoid.product(*product, quotient.element(size(heap)))))
    };
    let after: Vec<Element> = position.iter().rev().scan(IDENTITY, times).collect();
    let pairs = position.iter().scan(IDENTITY, times).zip(after.into_iter().rev());
    pairs.map(|(before, after)| quotient.monoid.product(before, after)).collect()
}
