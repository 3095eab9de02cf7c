//! Tests a formula where no search reaches: at any position it must agree with itself one move later.
//!
//! A value is the mex of those after its moves, and a score or an outcome is the best of those. Where there are too
//! many moves to list, or some lead to positions that the formula is not for, the rest can still refute half of that.

use std::collections::BTreeSet;

use super::position::{Position, sign_of};
use super::reach::Extent;
use crate::discover::structured::{Measure, Solution, Subject};
use crate::rules::{Script, Step};
use crate::theory::{Budget, ErrorKind, Result};

/// The most words of moves that are listed for one position.
const MOST_WORDS: usize = 12_000;
const STEPS_PER_WORD: u64 = 60;

pub(super) struct Test<'a> {
    pub(super) solution: &'a Solution,
    pub(super) script: &'a mut Script,
    pub(super) budget: &'a Budget,
    /// The positions that the formula is taken to be for, unless that is all of its shape.
    pub(super) domain: Option<&'a Extent>,
    /// How many more words of moves may be listed.
    pub(super) words: usize,
    /// That of the positions all of whose moves were judged, and how many were judged at all.
    pub(super) complete: Extent,
    pub(super) positions: u64,
}

/// What the moves from a position showed.
enum Finding {
    Contradiction,
    /// One of the best moves leads here.
    Next(Position),
    End,
}

impl Test<'_> {
    /// Follows the best moves from `start` for a while, and gives a position where the formula contradicts itself.
    pub(super) fn follow(&mut self, start: &Position, moves: usize) -> Result<Option<Position>> {
        self.script.allow(u64::MAX);
        self.script.set_constants(&start.constants, self.budget)?;
        let mut position = start.clone();
        for _ in 0..moves {
            let finding = if self.words > 0 { self.judge(&position) } else { Ok(Finding::End) };
            self.script.allow(u64::MAX);
            match finding {
                Ok(Finding::Contradiction) => return Ok(Some(position)),
                Ok(Finding::Next(next)) => position = next,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                // The rule may be too slow here, or overflow.
                _ => break,
            }
        }
        self.budget.check().map(|()| None)
    }

    /// The position for a state, if a question can name it, and the formula's answer there.
    fn answer(&mut self, state: &[i64], from: &Position, player: u8) -> Option<(Position, i64)> {
        let position =
            Position { parts: vec![Step::fields(state)], constants: from.constants.clone(), player, ..*from };
        let record = position
            .record(&self.solution.shape)
            .filter(|record| self.domain.is_none_or(|domain| domain.allows(record)))?;
        if self.script.has_start() {
            let started = self.script.states(&position.question(self.solution.measure), self.budget).ok()?;
            Step::parts_of(&started).next().filter(|started| *started == state)?;
        }
        Some((position, self.solution.answer(&record)?))
    }

    fn judge(&mut self, position: &Position) -> Result<Finding> {
        let (solution, features) = (self.solution, self.script.features());
        let Some(record) = position.record(&solution.shape) else { return Ok(Finding::End) };
        // These formulas do not say enough about the position after a move.
        let is_partial = solution.shape.is_sum
            || solution.has(Subject::Winning)
            || features.scoring && solution.measure != Measure::Score;
        let Some(own) = solution.answer(&record).filter(|_| !is_partial) else { return Ok(Finding::End) };
        self.script.allow(MOST_WORDS as u64 * STEPS_PER_WORD);
        let (states, mut moves) = (self.script.states(&position.question(solution.measure), self.budget)?, Vec::new());
        let listed = self.script.expand(&states[1..], position.player, MOST_WORDS, &mut moves, self.budget);
        self.words = self.words.saturating_sub(100 + if listed.is_ok() { moves.len() } else { MOST_WORDS });
        self.script.allow(u64::MAX);

        let (mut is_complete, mut results, mut best) = (listed.unwrap_or(false), BTreeSet::new(), None);
        let mut rest = &moves[..];
        while let Some(step) = Step::read(&mut rest) {
            let player = position.player ^ u8::from(features.partizan && !step.is_again());
            let after: Option<Vec<_>> =
                Step::parts_of(step.parts).map(|state| self.answer(state, position, player)).collect();
            let sign = if step.is_again() { 1 } else { -1 };
            let result = match (solution.measure, step.ending(), after.as_deref()) {
                (Measure::Value, _, Some(parts)) => Some(parts.iter().fold(0, |total, part| total ^ part.1)),
                (Measure::Score, None, Some([])) => Some(step.points),
                (Measure::Score, None, Some([part])) => step.points.checked_add(sign * part.1),
                (Measure::Value | Measure::Score, ..) => None,
                (_, Some(ending), _) => Some(sign_of(ending)),
                (_, _, Some([])) => Some(if position.is_misere { sign } else { -sign }),
                (_, _, Some([part])) => Some(sign * part.1),
                _ => None,
            };
            is_complete &= result.is_some();
            results.extend(result);
            let merit = result.map(|result| if solution.measure == Measure::Value { -result } else { result });
            // Among equal moves the choice varies from one position to the next.
            let rank = (merit, (rest.len() + self.words).wrapping_mul(0x9e37_79b9) % 1021);
            if let Some((next, _)) =
                after.and_then(|mut parts| parts.pop()).filter(|_| best.as_ref().is_none_or(|(most, _)| rank > *most))
            {
                best = Some((rank, next));
            }
        }
        let is_refuted = match (solution.measure, results.last()) {
            (Measure::Value, _) => results.contains(&own) || is_complete && results.range(..own).count() as i64 != own,
            (_, Some(&most)) => most > own || is_complete && most != own,
            (Measure::Score, None) => is_complete && own != 0,
            (_, None) => is_complete && own != if position.is_misere { 1 } else { -1 },
        };
        self.positions += u64::from(is_complete || !results.is_empty());
        if is_complete {
            self.complete.include(&record);
        }
        Ok(if is_refuted { Finding::Contradiction } else { best.map_or(Finding::End, |best| Finding::Next(best.1)) })
    }
}
