//! One run of `main` on a source, within a measure of work that is the same every time.

use std::time::Duration;

use super::layout::Layout;
use super::play::{self, Played};
use super::recorder::{Cursor, OnFailure, Record, Recorder};
use super::source::Source;
use crate::judge::Problem;
use crate::judge::generate::is_beyond_budget;
use crate::rules::{Answer, Failure, Question, QuestionKind, Script};
use crate::text::quoted;
use crate::theory::{Budget, Error, ErrorKind, Outcome, Result};

const LONG_COMPONENT: usize = 40;

/// How the questions of a run are answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answers {
    /// As if every position were lost, which needs no search and keeps all the answers consistent.
    Lost,
    /// As if every position were won, to learn whether the answers matter to what is valid.
    Won,
    Exact,
    /// Exactly, but giving up at once on a long component, each of whose steps would take long too.
    Quick,
    /// Exactly, and with a winning move for the first question of each part.
    WithMoves,
}

pub(super) type Mode = (Answers, OnFailure);

#[derive(Clone, Debug)]
pub(super) enum Ending {
    Complete,
    /// An `assert` failed, or a reader had no value to give.
    Refused,
    /// The input grew too large, or the work ran out.
    Beyond(Error),
    /// The rule failed on a position.
    RuleFault(Error),
    /// `main` failed.
    Fault(Error),
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) record: Record,
    pub(super) ending: Ending,
    pub(super) is_exact: bool,
    /// Whether it asked about anything but scores.
    pub(super) has_outcomes: bool,
    has_rule_failed: bool,
    pub(super) played: Vec<Played>,
}

impl Run {
    pub(super) fn is_valid(&self) -> bool {
        matches!(self.ending, Ending::Complete) && self.record.flaws.is_empty()
    }

    /// An error of this run, with the input that led to it.
    pub(super) fn blame(&self, error: &Error) -> Error {
        let input = self.record.text.split_whitespace().take(40).collect::<Vec<_>>().join(" ");
        if input.is_empty() {
            error.clone()
        } else {
            error.clone().at(format_args!("after reading {}", quoted(&input)))
        }
    }
}

pub(super) struct Runner {
    pub(super) problem: Problem,
    without_positions: Problem,
    /// The work of all runs so far, in checks of the budget. One is about 65,000 steps of the machine.
    pub(super) work: u64,
}

fn as_lost(question: &Question) -> Answer {
    match question.kind {
        QuestionKind::Wins | QuestionKind::Outcome => Answer::Outcome(Outcome::Loss),
        QuestionKind::Value | QuestionKind::Score => Answer::Number(0),
        QuestionKind::WinningMoves => Answer::Moves(Vec::new()),
    }
}

impl Runner {
    pub(super) fn new(problem: &Problem) -> Result<Self> {
        let mut settings = problem.settings.clone();
        settings.budget.restart();
        Ok(Self {
            problem: Problem::new(&problem.rule, &settings)?,
            without_positions: problem.without_positions()?,
            work: 0,
        })
    }

    /// Fails only if it is cancelled.
    pub(super) fn run(&mut self, layout: &Layout, source: &mut dyn Source, mode: Mode, work: u64) -> Result<Run> {
        let (mut run, result) = self.run_whole(layout, source, mode, work);
        // A short run never checks its budget.
        self.problem.budget().clone().with_time(Duration::MAX).check()?;
        run.ending = match result {
            Ok(()) => Ending::Complete,
            Err(Failure::Reader(_, error) | Failure::Other(error)) if error.kind() == ErrorKind::Interrupted => {
                return Err(error);
            }
            Err(Failure::Reader(_, error) | Failure::Other(error)) if is_beyond_budget(&error) => Ending::Beyond(error),
            Err(Failure::Assertion(site, _) | Failure::Reader(site, _)) => {
                run.record.note_flaw(site);
                Ending::Refused
            }
            // Past a failed `assert`, `main` may fail in any way.
            Err(Failure::Other(_)) if !run.record.flaws.is_empty() => Ending::Refused,
            Err(Failure::Other(error)) if run.has_rule_failed => Ending::RuleFault(error),
            Err(Failure::Other(error)) => Ending::Fault(error),
        };
        Ok(run)
    }

    /// The run, which is taken to be complete, and how it really ended.
    pub(super) fn run_whole(
        &mut self,
        layout: &Layout,
        source: &mut dyn Source,
        (answers, on_failure): Mode,
        work: u64,
    ) -> (Run, Result<(), Failure>) {
        let budget = self.problem.budget().clone().with_time(Duration::MAX).with_threads(1).with_checks(work);
        let cursor = Cursor::default();
        let mut recorder = Recorder::new(source, layout, on_failure, &cursor, &budget);
        let (mut played, mut asked_in, mut has_rule_failed) = (Vec::new(), None, false);
        let mut has_outcomes = false;
        let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
            cursor.has_answered.set(true);
            has_outcomes |= question.kind != QuestionKind::Score;
            let part = cursor.part.get();
            match answers {
                Answers::Lost => return Ok(as_lost(question)),
                Answers::Won if as_lost(question) == Answer::Number(0) => return Ok(Answer::Number(1)),
                Answers::Won => return Ok(question.dummy()),
                Answers::Quick if !question.is_split && question.size() > LONG_COMPONENT => {
                    return Err(Error::new(ErrorKind::Undecided, "the position is too long for a quick search"));
                }
                Answers::WithMoves if asked_in.replace(part) != Some(part) => {
                    played.extend(
                        play::winning_move(part, question, script, budget).inspect_err(|_| has_rule_failed = true)?,
                    );
                }
                _ => {}
            }
            script.answer(question, budget).inspect_err(|_| has_rule_failed = true)
        };
        let is_exact = !matches!(answers, Answers::Lost | Answers::Won);
        let problem = if answers == Answers::Lost { &mut self.without_positions } else { &mut self.problem };
        let result = problem.script.run(&mut recorder, &mut answerer, &budget);
        self.work += work - budget.checks_left() + 1;
        let record = recorder.finish();
        (Run { record, ending: Ending::Complete, is_exact, has_outcomes, has_rule_failed, played }, result)
    }
}
