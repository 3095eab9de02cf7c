//! Does what the search of a submission would do, position for position, and counts the work.

mod counts;
mod graph;
mod known;
mod walk;

pub(super) use self::counts::{Counts, Extent};
use self::graph::Graph;
use self::known::{Known, fingerprint};
use super::method::{Method, Route};
use crate::rules::{Answer, Question, QuestionKind, Script, Step};
use crate::theory::{Budget, Convention, Error, ErrorKind, Outcome, Result};

/// The most words that the moves of one position may take.
const LONGEST_EXPANSION: usize = 1 << 23;
/// About how many steps pass between two looks at the limits.
const BETWEEN_CHECKS: u64 = 1 << 16;

/// Why a rehearsal gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// Play came back to a position, which the method does not allow for.
    Cycle,
    /// The rule of misère Nim does not hold.
    UnlikeNim,
    OverLimits,
}

/// One table of the submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Goal {
    Value,
    /// An outcome is -1, 0 or 1.
    Outcome {
        is_misere: bool,
    },
    Score,
    Node {
        is_misere: bool,
    },
    HasMoves,
}

pub(super) struct Rehearsal<'a> {
    method: Method,
    /// Whether it goes on after a winning move, to see all of the game.
    is_thorough: bool,
    is_within_limits: &'a dyn Fn(&Counts) -> bool,
    pub(super) counts: Counts,
    pub(super) halt: Option<Halt>,
    is_like_nim: bool,
    known: Known,
    graph: Graph,
    revision: u64,
    next_check: u64,
}

fn sign(outcome: Outcome) -> i64 {
    i64::from(outcome == Outcome::Win) - i64::from(outcome == Outcome::Loss)
}

impl<'a> Rehearsal<'a> {
    pub(super) fn new(method: Method, is_thorough: bool, is_within_limits: &'a dyn Fn(&Counts) -> bool) -> Self {
        let (counts, known, graph) = Default::default();
        Self {
            method,
            is_thorough,
            is_within_limits,
            counts,
            halt: None,
            is_like_nim: true,
            known,
            graph,
            revision: 0,
            next_check: 0,
        }
    }

    pub(super) fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer> {
        if std::mem::replace(&mut self.revision, script.revision()) != script.revision() {
            (self.known, self.graph) = Default::default();
            self.is_like_nim = true;
            self.counts.forget();
        }
        self.counts.note_question(question);
        self.check(script, budget)?;
        let (states, player) = (script.states(question, budget)?, question.player);
        let is_misere = question.convention == Convention::Misere;
        Ok(match question.kind {
            QuestionKind::Value => Answer::Number(self.value(&states, script, budget)?),
            QuestionKind::Score => Answer::Number(self.whole(Goal::Score, &states, player, script, budget)?),
            QuestionKind::Wins | QuestionKind::Outcome => {
                let lead = self.lead(&states, player, is_misere, script, budget)?;
                Answer::Outcome([Outcome::Loss, Outcome::Draw, Outcome::Win][(lead.signum() + 1) as usize])
            }
            QuestionKind::WinningMoves => {
                let mut winning = Vec::new();
                for (index, state) in Step::parts_of(&states).enumerate() {
                    let are_winning = self.winning_moves(&states, index, question, script, budget)?;
                    let yielded = script.moves(&Step::fields(state), player, budget)?;
                    winning.extend(yielded.into_iter().zip(are_winning).filter(|pair| pair.1).map(|pair| pair.0));
                }
                Answer::Moves(winning)
            }
        })
    }

    /// Whether each move in one of `states` wins.
    fn winning_moves(
        &mut self,
        states: &[i64],
        index: usize,
        question: &Question,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<Vec<bool>> {
        let (mut moves, mut others, mut are_winning) = (Vec::new(), Vec::new(), Vec::new());
        for (place, state) in Step::parts_of(states).enumerate() {
            if place == index {
                self.expand(state, question.player, &mut moves, script, budget)?;
            } else {
                Step::push_part(state, &mut others);
            }
        }
        let mut rest = &moves[..];
        while let Some(step) = Step::read(&mut rest) {
            let lead = if let Some(ending) = step.ending() {
                sign(ending)
            } else {
                let (after, mover) = ([&others, step.parts].concat(), question.player ^ u8::from(!step.is_again()));
                self.counts.key_words += after.len() as u64;
                let lead = self.lead(&after, mover, question.convention == Convention::Misere, script, budget)?;
                if step.is_again() { lead } else { -lead }
            };
            are_winning.push(lead > 0);
        }
        Ok(are_winning)
    }

    /// A number that is positive for a win, negative for a loss and 0 for a draw.
    fn lead(
        &mut self,
        states: &[i64],
        player: u8,
        is_misere: bool,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<i64> {
        if is_misere && self.method.uses_misere_nim() {
            let (mut total, mut largest) = (0, 0);
            for state in Step::parts_of(states) {
                let own = self.walk(Goal::Value, state, 0, script, budget)?;
                (total, largest) = (total ^ own, largest.max(own));
            }
            return if self.is_like_nim {
                Ok(if total == i64::from(largest <= 1) { -1 } else { 1 })
            } else {
                self.stop(Halt::UnlikeNim)
            };
        }
        let goal = match self.method.route(is_misere) {
            Route::Values => return Ok(if self.value(states, script, budget)? == 0 { -1 } else { 1 }),
            Route::Outcomes => Goal::Outcome { is_misere },
            Route::Scores => Goal::Score,
            Route::Retrograde => Goal::Node { is_misere },
        };
        self.whole(goal, states, player, script, budget)
    }

    fn value(&mut self, states: &[i64], script: &mut Script, budget: &Budget) -> Result<i64> {
        Step::parts_of(states).try_fold(0, |total, state| Ok(total ^ self.walk(Goal::Value, state, 0, script, budget)?))
    }

    fn whole(&mut self, goal: Goal, states: &[i64], player: u8, script: &mut Script, budget: &Budget) -> Result<i64> {
        let mut position = Vec::new();
        if self.method.has_sums {
            self.push_sum(Step::parts_of(states).collect(), &mut position, script, budget)?;
        } else {
            position.extend(Step::parts_of(states).flatten());
        }
        let player = if self.method.is_partizan { player } else { 0 };
        match goal {
            Goal::Node { is_misere } => self.analyse(&position, player, is_misere, script, budget),
            _ => self.walk(goal, &position, player, script, budget),
        }
    }

    /// Appends a sum as one position: its components that are not over, in order.
    fn push_sum(&mut self, parts: Vec<&[i64]>, out: &mut Vec<i64>, script: &mut Script, budget: &Budget) -> Result<()> {
        let mut live = Vec::new();
        for part in parts {
            let key = fingerprint(Goal::HasMoves, 0, part);
            if !self.known.contains_key(&key) {
                let mut has_moves = false;
                for player in 0..2 {
                    let mut moves = Vec::new();
                    script.expand(part, player, 0, &mut moves, budget)?;
                    has_moves |= !moves.is_empty();
                }
                self.known.insert(key, has_moves.into());
            }
            live.extend((self.known[&key] == 1).then_some(part));
        }
        live.sort_unstable();
        live.into_iter().for_each(|part| Step::push_part(part, out));
        Ok(())
    }

    fn expand(
        &mut self,
        state: &[i64],
        player: u8,
        out: &mut Vec<i64>,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<()> {
        if script.expand(state, player, LONGEST_EXPANSION, out, budget)? { Ok(()) } else { self.stop(Halt::OverLimits) }
    }

    /// Appends the moves from a position of the table for `goal`. Only for values may a move have several parts.
    fn options(
        &mut self,
        goal: Goal,
        (position, player): (&[i64], u8),
        out: &mut Vec<i64>,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<()> {
        self.check(script, budget)?;
        if goal == Goal::Value || !self.method.has_sums {
            return self.expand(position, player, out, script, budget);
        }
        let (parts, start) = (Vec::from_iter(Step::parts_of(position)), out.len());
        for index in (0..parts.len()).filter(|&index| index == 0 || parts[index] != parts[index - 1]) {
            let mut moves = Vec::new();
            self.expand(parts[index], player, &mut moves, script, budget)?;
            let mut rest = &moves[..];
            while let Some(step) = Step::read(&mut rest) {
                let (others, mut sum) = (parts[..index].iter().chain(&parts[index + 1..]).copied(), Vec::new());
                self.push_sum(others.chain(Step::parts_of(step.parts)).collect(), &mut sum, script, budget)?;
                step.push_with(&sum, out);
                self.counts.summed_words += sum.len() as u64 + 4;
                if out.len() - start > LONGEST_EXPANSION {
                    return self.stop(Halt::OverLimits);
                }
            }
        }
        Ok(())
    }

    fn check(&mut self, script: &mut Script, budget: &Budget) -> Result<()> {
        let work = script.work();
        let progress =
            work.steps + work.items + 8 * (self.counts.key_words + self.counts.asked_words + self.counts.summed_words);
        if progress < self.next_check {
            return Ok(());
        }
        (self.counts.work, self.next_check) = (work, progress + BETWEEN_CHECKS);
        budget.check()?;
        budget.fit(self.known.capacity() as u64 * 3 * 17, "the positions of the trial run")?;
        budget.report("positions", self.counts.states, None);
        if (self.is_within_limits)(&self.counts) { Ok(()) } else { self.stop(Halt::OverLimits) }
    }

    fn stop<T>(&mut self, halt: Halt) -> Result<T> {
        self.halt = Some(halt);
        Err(Error::new(ErrorKind::Undecided, "the trial run was stopped"))
    }
}
