//! Tests a formula where no table reaches: at any position it must agree with itself one move later.
//!
//! A value is the mex of those of its options, and a position is lost exactly when no move leads to a lost one. Where
//! there are too many moves to list, the first of them can still refute one half of that.

use std::collections::BTreeSet;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Formula;
use crate::judge::emit::log::Log;
use crate::rules::{Datum, Question, QuestionKind, Script, Step};
use crate::theory::{Budget, ErrorKind, Outcome, Result};

/// The most words of moves that are listed for an ordinary position, and for one beyond a number in the rule.
const USUAL_WORDS: usize = 30_000;
const MOST_WORDS: usize = 1_500_000;
/// The words for all the ordinary positions together, and as many again for the others.
const ALL_WORDS: usize = 2_000_000;
const STEPS_PER_WORD: u64 = 60;
/// How many moves of a game are played from each position that `main` asked about.
const PLAYED: usize = 6;

/// How far the test went.
#[derive(Clone, Debug, Default)]
pub(super) struct Coverage {
    pub(super) positions: u64,
    pub(super) largest: u64,
    /// The largest number in a position all of whose moves were judged.
    pub(super) largest_complete: u64,
    /// A position at which the formula contradicts itself.
    pub(super) contradiction: Option<String>,
}

struct Test<'a> {
    formula: &'a Formula,
    script: &'a mut Script,
    budget: &'a Budget,
    random: Xoshiro256PlusPlus,
    words: usize,
    coverage: Coverage,
}

/// `landmarks` are the numbers in the rule that the table did not get past.
pub(super) fn test(
    formula: &Formula,
    log: &Log,
    landmarks: &BTreeSet<i64>,
    script: &mut Script,
    budget: &Budget,
) -> Result<Coverage> {
    let random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut test = Test { formula, script, budget, random, words: 0, coverage: Coverage::default() };
    let unsolved = log.asked.iter().filter(|asked| asked.answer.is_none() && asked.question.size() < 3000);
    let mut starts = Vec::from_iter(unsolved);
    if starts.len() < 100 {
        starts.extend(log.asked.iter().filter(|asked| asked.answer.is_some()));
    }
    for round in 0..600.min(starts.len() * 4) + 60 * landmarks.len().min(8) {
        let asked = starts[test.below(starts.len())];
        let mut parts = asked.question.parts();
        if parts.is_empty() || test.coverage.contradiction.is_some() {
            continue;
        }
        let mut part = parts.swap_remove(test.below(parts.len()));
        let mut most = if test.words < ALL_WORDS { USUAL_WORDS } else { 0 };
        if round % 3 == 0 && !landmarks.is_empty() {
            let landmark = *landmarks.iter().rev().cycle().nth(round / 3).unwrap_or(&0);
            test.move_near(&mut part, landmark);
            most = if test.words < 2 * ALL_WORDS { MOST_WORDS } else { USUAL_WORDS / 10 };
        }
        let constants = log.names.iter().cloned().zip(asked.constants.iter().map(|&value| Datum::Int(value)));
        test.script.allow(u64::MAX);
        test.script.set_constants(&Vec::from_iter(constants), budget)?;
        for _ in 0..PLAYED {
            match test.judge(&part, &asked.constants, most.max(300)) {
                Ok(Some(next)) => (part, most) = (next, most.min(USUAL_WORDS)),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                // A position that was changed or played on may be one that the rule is not for, or too slow to expand.
                _ => break,
            }
        }
        budget.check()?;
    }
    test.script.allow(u64::MAX);
    Ok(test.coverage)
}

impl Test<'_> {
    fn below(&mut self, count: usize) -> usize {
        (self.random.next_u64() % count as u64) as usize
    }

    /// Puts one integer of `part` just beyond `landmark`, or beyond a multiple of it.
    fn move_near(&mut self, part: &mut [Datum], landmark: i64) {
        let place = self.below(part.len().max(1));
        match part.get_mut(place) {
            Some(Datum::Tuple(items)) => self.move_near(items, landmark),
            Some(Datum::Int(number)) => {
                let limit = if self.below(2) == 0 { 4 } else { landmark.cast_unsigned() };
                let offset = self.random.next_u64() % limit;
                *number = landmark.saturating_mul(1 + self.below(4) as i64 / 3).saturating_add(offset as i64);
            }
            _ => {}
        }
    }

    /// The formula's value of a state, or for the losing positions 0 and 1, if it can be named in a question.
    fn verdict(&mut self, state: &[i64], constants: &[i64]) -> Option<i128> {
        let part = Step::fields(state);
        let point = self.formula.shape.point(&part, constants)?;
        if self.script.has_start() {
            let started = self.script.states(&Question::new(QuestionKind::Wins, &[part]), self.budget).ok()?;
            Step::parts_of(&started).next().filter(|started| *started == state)?;
        }
        self.formula.verdict(&point)
    }

    /// Judges the formula at one position, and gives one to go on with: a lost one if a move leads to any.
    fn judge(&mut self, part: &[Datum], constants: &[i64], most: usize) -> Result<Option<Vec<Datum>>> {
        let formula = self.formula;
        let Some(point) = formula.shape.point(part, constants) else { return Ok(None) };
        let Some(own) = formula.verdict(&point) else { return Ok(None) };
        self.script.allow(most as u64 * STEPS_PER_WORD);
        let states = self.script.states(&Question::new(QuestionKind::Wins, &[part.to_vec()]), self.budget)?;
        let mut moves = Vec::new();
        let listed = self.script.expand(&states[1..], formula.player, most, &mut moves, self.budget);
        self.words += if listed.is_ok() { moves.len() } else { most };
        self.script.allow(u64::MAX);
        let (mut is_complete, mut seen, mut next) = (listed.unwrap_or(false), BTreeSet::new(), (0, None));
        let mut rest = &moves[..];
        while let Some(step) = Step::read(&mut rest) {
            let parts = Vec::from_iter(Step::parts_of(step.parts));
            let verdicts: Option<Vec<i128>> = parts.iter().map(|state| self.verdict(state, constants)).collect();
            let verdict = match (step.ending(), verdicts.as_deref()) {
                (Some(Outcome::Draw), _) | (_, None) => None,
                (Some(ending), _) => Some((ending == Outcome::Loss).into()),
                (_, Some(values)) if formula.has_values => Some(values.iter().fold(0, |total, value| total ^ value)),
                (_, Some(&[verdict])) => Some(verdict ^ i128::from(step.is_again())),
                (_, Some([])) => Some(i128::from(formula.is_misere != step.is_again())),
                _ => None,
            };
            is_complete &= verdict.is_some();
            seen.extend(verdict);
            let rank = self.random.next_u64() >> 1 | u64::from(verdict == Some(0)) << 63;
            if verdict.is_some() && rank > next.0 && !parts.is_empty() {
                next = (rank, Some(parts[self.below(parts.len())]));
            }
        }
        let is_refuted = match formula.has_values {
            true => seen.contains(&own) || is_complete && seen.range(..own).count() as i128 != own,
            false if moves.is_empty() && is_complete => (own == 1) != formula.is_misere,
            false => {
                if own == 0 {
                    seen.contains(&0)
                } else {
                    is_complete && !seen.contains(&0)
                }
            }
        };
        let largest = point.numbers.iter().copied().max().unwrap_or(0) as u64;
        let coverage = &mut self.coverage;
        if is_refuted {
            coverage.contradiction = Some(formula.describe(part, constants));
        }
        if is_complete || !seen.is_empty() {
            (coverage.positions, coverage.largest) = (coverage.positions + 1, coverage.largest.max(largest));
        }
        coverage.largest_complete = coverage.largest_complete.max(if is_complete { largest } else { 0 });
        Ok(next.1.map(Step::fields))
    }
}
