//! The course of the test: a glance at many far positions, and then every move of a few that are still in doubt.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::coverage::{Coverage, History, Record, Way};
use super::lookahead::Lookahead;
use super::positions::{HUGE, Positions};
use super::step::{Contradiction, Finding, Step};
use super::{Claim, Solved, largest, size};
use crate::rules::probe::{Listing, Passage, Sampling};
use crate::solver::{Settings, Solver};
use crate::theory::{Budget, Result};

/// The steps for a glance at one position, and for all the glances.
const GLANCE: u64 = 12_000;
const GLANCES: u64 = 5_000_000;
/// The steps for whole tests where the table has taken every way through the rule, and where it has not.
const ROUTINE: u64 = 2_000_000;
const THOROUGH: u64 = 100_000_000;
/// Judging a move takes about this many times the steps of listing it.
const JUDGING: u64 = 3;
const MOST_LANDMARKS: usize = 20;
/// How many of the ways that the table never took are traced back to where they begin.
const MOST_TRACED: usize = 12;
/// A game that is not a rule file names all its numbers, and may be written for small ones.
const LARGE: i64 = 1 << 30;

/// Tests claims about one game, with one value of each constant.
pub(crate) struct Examiner {
    game: Lookahead,
    landmarks: Vec<i64>,
}

/// A position that a glance did not settle.
struct Open {
    numbers: Vec<i64>,
    /// Those of its ways that no solved position takes.
    ways: Vec<Way>,
    /// About how many steps a whole test would take.
    steps: u64,
    is_counted: bool,
}

struct Examination<'a, 'b> {
    game: &'a mut Lookahead,
    landmarks: &'a [i64],
    claim: &'a mut Claim<'b>,
    solved: &'a Solved,
    coverage: &'a mut Coverage,
    budget: &'a Budget,
    steps: u64,
    queue: VecDeque<Vec<i64>>,
    seen: HashSet<Vec<i64>>,
    traced: BTreeSet<Way>,
    open: Vec<Open>,
}

impl Examiner {
    /// For the game of `solver` under `settings`.
    pub(crate) fn new(solver: &Solver, settings: &Settings) -> Result<Self> {
        let game = Lookahead::new(solver, settings)?;
        let all = BTreeSet::from_iter(game.landmarks().into_iter().map(|mark| mark.min(i64::MAX as u64) as i64));
        let mut landmarks = Vec::from_iter(all.into_iter().filter(|&mark| mark > 1));
        while landmarks.len() > MOST_LANDMARKS {
            // The one that is nearest to the next has the least to add.
            let ratio = |&place: &usize| (i128::from(landmarks[place + 1]) << 20) / i128::from(landmarks[place]);
            landmarks.remove((0..landmarks.len() - 1).min_by_key(ratio).unwrap_or(0));
        }
        Ok(Self { game, landmarks })
    }

    /// The numbers in the rule, ascending.
    pub(crate) fn landmarks(&self) -> &[i64] {
        &self.landmarks
    }

    fn begin<'a, 'b>(
        &'a mut self,
        claim: &'a mut Claim<'b>,
        solved: &'a Solved,
        coverage: &'a mut Coverage,
        budget: &'a Budget,
    ) -> Examination<'a, 'b> {
        let (game, landmarks, (queue, seen, traced, open)) = (&mut self.game, &self.landmarks[..], Default::default());
        Examination { game, landmarks, claim, solved, coverage, budget, steps: 0, queue, seen, traced, open }
    }

    /// Looks for a small position at which `claim` contradicts itself, with `share` of the usual work. What was
    /// tested is added to `coverage`. It fails only if the clock or the user stops it.
    pub(crate) fn examine(
        &mut self,
        claim: &mut Claim<'_>,
        solved: &Solved,
        share: f64,
        coverage: &mut Coverage,
        budget: &Budget,
    ) -> Result<Option<Contradiction>> {
        if !self.game.has_far_positions() {
            return Ok(None);
        }
        let top = if self.game.is_rule() { HUGE } else { LARGE };
        let positions = Positions::new(self.game.width(), &self.landmarks, top).all(solved);
        let is_far = |mark: &i64| *mark as u64 >= solved.reach();
        coverage.has_far_landmark |= solved.reach() > 0 && self.landmarks.last().is_some_and(is_far);
        let part = |steps: u64| (steps as f64 * share) as u64;

        let mut test = self.begin(claim, solved, coverage, budget);
        test.note_solved_ways()?;
        test.queue = positions.into();
        let mut found = test.glance_at_all(part(GLANCES))?;
        if found.is_none() {
            found = test.settle(true, part(THOROUGH))?;
        }
        if found.is_none() {
            found = test.settle(false, part(ROUTINE))?;
        }
        test.note_unsettled();
        found.map(|found| test.shrink(found, part(GLANCES))).transpose()
    }

    /// Whether a glance at one more position finds nothing against `claim`, and no way that `coverage` lacks.
    pub(crate) fn admits(
        &mut self,
        claim: &mut Claim<'_>,
        numbers: &[i64],
        coverage: &Coverage,
        budget: &Budget,
    ) -> bool {
        let (solved, mut unused) = (Solved::default(), Coverage::default());
        let mut test = self.begin(claim, &solved, &mut unused, budget);
        let Some(state) = test.game.state(numbers, budget).filter(|_| test.game.has_far_positions()) else {
            return true;
        };
        let Ok(listing) = test.list(numbers, &state, GLANCE) else { return true };
        let is_new = test.ways(numbers, &listing).iter().any(|way| !coverage.ways.contains_key(way));
        match test.compare(numbers, &listing, JUDGING * GLANCE) {
            Ok(Finding::Contradicted(_)) => false,
            Ok(Finding::Settled) | Err(_) => true,
            Ok(_) => !is_new,
        }
    }
}

impl Examination<'_, '_> {
    /// A sample of the moves, in which loops stop at each landmark and at what it leaves of each number.
    fn list(&mut self, numbers: &[i64], state: &[i64], steps: u64) -> Result<Listing> {
        let marks = self.landmarks.iter().rev().take(4).filter(|&&mark| mark > 16);
        let stops = marks.flat_map(|&mark| numbers.iter().take(3).map(move |number| number - mark).chain([mark]));
        let stops = Vec::from_iter(stops.flat_map(|stop| [stop - 1, stop, stop.saturating_add(1)]));
        let listing = self.game.moves(state, &Sampling { steps, stops: Some(&stops) }, self.budget)?;
        self.steps += 200 + listing.steps;
        Ok(listing)
    }

    fn compare(&mut self, numbers: &[i64], listing: &Listing, most: u64) -> Result<Finding> {
        let naming = self.budget.clone().with_checks(2 + (most >> 16));
        let mut step =
            Step { game: self.game, claim: self.claim, budget: self.budget, naming, steps: 0, most, lost: None };
        let finding = step.compare(numbers, listing)?;
        self.steps += step.steps;
        // Every other one, or a line of lost positions would take all the work.
        if let Some(lost) = step.lost.filter(|_| !self.claim.is_value && self.seen.len().is_multiple_of(2)) {
            self.queue.push_front(lost);
        }
        Ok(finding)
    }

    fn ways(&self, numbers: &[i64], listing: &Listing) -> Vec<Way> {
        let sides = listing.forks.iter().flat_map(|&(fork, passage)| {
            [1, 2, 4].into_iter().filter(move |side| passage.sides & side != 0).map(move |side| Way::Side(fork, side))
        });
        let passed = self.landmarks.iter().filter(|&&mark| !self.game.is_rule() && mark <= largest(numbers));
        sides.chain(passed.map(|&mark| Way::Past(mark))).collect()
    }

    /// A sample of the moves from a position, with the forks of the states after it that no user can name: no test
    /// begins at those, so they count as a part of this one.
    fn explore(&mut self, numbers: &[i64], state: &[i64]) -> Result<Listing> {
        let mut listing = self.list(numbers, state, GLANCE)?;
        for line in (0..3).take_while(|_| !listing.forks.is_empty()).collect::<Vec<usize>>() {
            let mut later: Option<Listing> = None;
            for _ in 0..3 {
                let from = later.as_ref().unwrap_or(&listing);
                let index = from.moves().count().saturating_sub(1) * line / 2;
                let Some(next) = from.moves().nth(index).and_then(|(_, parts)| Some(parts.last()?.to_vec())) else {
                    break;
                };
                if self.game.name(&next, &self.budget.clone().with_checks(2)).is_some() {
                    break;
                }
                let next = later.insert(self.list(&[], &next, GLANCE / 8)?);
                listing.forks.extend(&next.forks);
            }
        }
        Ok(listing)
    }

    /// Enters the forks of a position in the coverage, and gives its ways that no solved position takes.
    fn note(&mut self, numbers: &[i64], listing: &Listing, is_solved: bool) -> Vec<Way> {
        for &(fork, passage) in &listing.forks {
            let new = || History { solved: Passage::NONE, all: Passage::NONE, place: self.game.place(fork) };
            let history = self.coverage.forks.entry(fork).or_insert_with(new);
            history.all.join(passage);
            history.solved.join(if is_solved { passage } else { Passage::NONE });
        }
        let mut ways = self.ways(numbers, listing);
        ways.sort_unstable();
        ways.dedup();
        ways.retain(|&way| {
            let place = || match way {
                Way::Side(fork, _) => self.game.place(fork),
                Way::Past(_) => self.game.solver.name().to_owned(),
            };
            let record =
                self.coverage.ways.entry(way).or_insert_with(|| Record { place: place(), ..Record::default() });
            record.is_solved |= is_solved;
            !record.is_solved
        });
        ways
    }

    fn note_solved_ways(&mut self) -> Result<()> {
        for numbers in &self.solved.examples {
            if let Some(state) = self.game.state(numbers, self.budget) {
                let listing = if self.game.is_rule() { self.explore(numbers, &state)? } else { Listing::default() };
                self.note(numbers, &listing, true);
            }
        }
        self.steps = 0;
        Ok(())
    }

    /// A valid position like `numbers`, and its state.
    fn valid(&mut self, numbers: &[i64]) -> Option<(Vec<i64>, Vec<i64>)> {
        Positions::mended(numbers).find_map(|mended| {
            let before = self.game.steps();
            let state = self.game.state(&mended, self.budget);
            self.steps += 20 + mended.len() as u64 + self.game.steps().saturating_sub(before);
            state.map(|state| (mended, state))
        })
    }

    fn glance_at_all(&mut self, steps: u64) -> Result<Option<Contradiction>> {
        let mut most = self.steps + steps;
        while let Some(wanted) = self.queue.pop_front().filter(|_| self.steps < most) {
            let Some((numbers, state)) = self.valid(&wanted) else { continue };
            if self.solved.holds(&numbers) || !self.seen.insert(numbers.clone()) {
                continue;
            }
            let listing = self.explore(&numbers, &state)?;
            let ways = self.note(&numbers, &listing, false);
            match self.compare(&numbers, &listing, JUDGING * GLANCE)? {
                Finding::Contradicted(contradiction) => return Ok(Some(contradiction)),
                Finding::Settled => self.note_settled(&numbers, &ways, true, listing.is_complete),
                finding => {
                    let is_counted = finding != Finding::Unjudged;
                    self.coverage.count(&numbers, is_counted, false);
                    // A loop that was cut short most likely runs up to a number of the position or of the rule.
                    let top = largest(&numbers);
                    let mark = self.landmarks.iter().rfind(|&&mark| (GLANCE as i64 / 64..=top).contains(&mark));
                    let turns = mark.map_or(top, |&mark| mark) as u64;
                    let guess = turns.saturating_mul(numbers.len() as u64 * 12).max(2 * GLANCE);
                    let steps = listing.all_steps.unwrap_or(guess).saturating_mul(1 + JUDGING);
                    let ways = if finding == Finding::Plausible { Vec::new() } else { ways.clone() };
                    self.open.push(Open { numbers: numbers.clone(), ways, steps, is_counted });
                }
            }
            self.seek_lost(&numbers);
            for way in ways {
                if self.traced.len() < MOST_TRACED && self.traced.insert(way) {
                    let before = self.steps;
                    self.trace(&numbers, way)?;
                    most += self.steps - before + 16 * GLANCE;
                }
            }
        }
        Ok(None)
    }

    fn note_settled(&mut self, numbers: &[i64], ways: &[Way], is_new: bool, is_whole: bool) {
        self.coverage.count(numbers, is_new, is_whole);
        for way in ways {
            self.coverage.ways.entry(*way).or_default().whole_tests += u32::from(is_whole);
        }
    }

    /// Puts next a position like this one that is claimed to be lost, since few are by chance.
    fn seek_lost(&mut self, numbers: &[i64]) {
        let lost = i64::from(!self.claim.is_value);
        let mut is_lost = |numbers: &[i64]| (self.claim.answers)(numbers, &mut self.steps) == Some(lost);
        if lost == 1 && numbers.len() <= 20 && !is_lost(numbers) {
            let found = Positions::often_lost(numbers).find(|other| is_lost(other));
            found.into_iter().for_each(|found| self.queue.push_front(found));
        }
    }

    /// Finds by bisection where `way` begins among the smaller copies of `numbers`, and puts next what lies around.
    fn trace(&mut self, numbers: &[i64], way: Way) -> Result<()> {
        let top = largest(numbers).max(1);
        let scaled = |size: i64| {
            Vec::from_iter(
                numbers.iter().map(|&number| (i128::from(number) * i128::from(size) / i128::from(top)) as i64),
            )
        };
        let (mut low, mut high, mut first) = (-1, top, numbers.to_vec());
        while high.abs_diff(low) > 1 {
            let middle = if high / 4 > low.max(1) {
                (i128::from(low.max(1)) * i128::from(high)).isqrt() as i64
            } else {
                low.midpoint(high)
            };
            let mut takes_it = None;
            if let Some((smaller, state)) = self.valid(&scaled(middle)) {
                let listing = if self.game.is_rule() { self.explore(&smaller, &state)? } else { Listing::default() };
                if self.solved.holds(&smaller) {
                    self.note(&smaller, &listing, true);
                }
                takes_it = self.ways(&smaller, &listing).contains(&way).then_some(smaller);
            }
            match takes_it {
                Some(smaller) => (high, first) = (middle, smaller),
                None => low = middle,
            }
        }
        // With its other numbers at 0 the position has fewer moves that could hide a missing one.
        let alone = |place: usize| Vec::from_iter((0..first.len()).map(|at| if at == place { first[at] } else { 0 }));
        let near = Positions::around(&first).into_iter().chain((0..first.len().min(4)).map(alone));
        near.rev().for_each(|near| self.queue.push_front(near));
        Ok(())
    }

    /// Lists every move of open positions, from those on new ways or from the rest, within `steps` in all.
    fn settle(&mut self, on_new_ways: bool, steps: u64) -> Result<Option<Contradiction>> {
        let most = self.steps + steps;
        // A way may lie at the end of a loop that every glance cut short.
        let far = self.landmarks.iter().find(|&&mark| mark as u64 >= self.solved.reach().max(GLANCE / 64));
        let hidden_from = far.copied().filter(|_| on_new_ways && self.coverage.hidden_side().is_some());
        for round in 0_u64.. {
            let left = most.saturating_sub(self.steps);
            let is_new = |open: &Open| {
                open.ways.iter().any(|way| !self.coverage.ways[way].is_solved)
                    || hidden_from.is_some_and(|mark| largest(&open.numbers) >= mark)
            };
            let fits =
                |open: &Open| is_new(open) == on_new_ways && open.steps <= left / if on_new_ways { 1 } else { 4 };
            let candidates = self.open.iter().enumerate().filter(|(_, open)| fits(open));
            // The cheapest and the largest by turns: a claim may hold where a way begins, and fail further on.
            let chosen = match round % 2 {
                0 => candidates.min_by_key(|(_, open)| (open.steps, size(&open.numbers))),
                _ => candidates.filter(|(_, open)| open.steps <= left / 2).max_by_key(|(_, open)| size(&open.numbers)),
            };
            let Some(index) = chosen.map(|chosen| chosen.0).filter(|_| round < 64) else {
                if round % 2 == 0 { break } else { continue }
            };
            let open = self.open.swap_remove(index);
            let Some(state) = self.game.state(&open.numbers, self.budget) else { continue };
            let allowed = open.steps.saturating_mul(4).min(left);
            let listing = self.game.moves(&state, &Sampling { steps: allowed / 2, stops: None }, self.budget)?;
            self.steps += listing.steps;
            let ways = self.note(&open.numbers, &listing, false);
            match self.compare(&open.numbers, &listing, allowed)? {
                Finding::Contradicted(contradiction) => return Ok(Some(contradiction)),
                Finding::Settled => self.note_settled(&open.numbers, &ways, !open.is_counted, listing.is_complete),
                Finding::Plausible => {}
                _ => self.open.push(Open { steps: u64::MAX, ..open }),
            }
        }
        Ok(None)
    }

    fn note_unsettled(&mut self) {
        for open in self.open.drain(..) {
            open.ways.iter().for_each(|way| self.coverage.ways.entry(*way).or_default().note_unsettled(&open.numbers));
        }
    }

    /// A contradiction that is no larger, from among the positions still to come and by lowering its numbers.
    fn shrink(&mut self, mut found: Contradiction, steps: u64) -> Result<Contradiction> {
        let mut others = Vec::from(std::mem::take(&mut self.queue));
        others.retain(|other| size(other) < size(&found.numbers));
        others.sort_by_key(|other| size(other));
        self.queue = others.into();
        found = self.glance_at_all(steps)?.filter(|other| size(&other.numbers) < size(&found.numbers)).unwrap_or(found);
        let most = self.steps + steps / 4;
        for place in 0..found.numbers.len() {
            let mut cut = found.numbers[place];
            while cut > 0 && self.steps < most {
                let mut lower = found.numbers.clone();
                lower[place] -= cut;
                if let Some(state) = self.game.state(&lower, self.budget) {
                    let listing = self.list(&lower, &state, GLANCE)?;
                    if let Finding::Contradicted(smaller) = self.compare(&lower, &listing, JUDGING * GLANCE)? {
                        found = smaller;
                    }
                }
                cut = (cut / 2).min(found.numbers[place]);
            }
        }
        Ok(found)
    }
}
