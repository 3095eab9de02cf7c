//! One input, put to both the solver and the program.

use std::ffi::OsString;

use super::compare::Comparison;
use super::process::{self, Allowance, Ending, Run};
use super::report::{FaultKind, Origin};
use crate::text::{decode, plural, quoted};
use crate::theory::{Budget, Result};

/// Trials of at most this many tokens are kept, as evidence for hints.
const SMALL: usize = 400;
const MOST_KEPT: usize = 2000;
/// How much a program may print beyond twice the right output, and for an input that has none.
const SPARE_OUTPUT: usize = 1 << 20;
const UNCHECKED_OUTPUT: usize = 256 << 20;

/// What a program is tested on: a game in a format, or a problem file.
pub(super) trait Subject {
    /// An input in a form that can be shrunk.
    type Input: Clone;

    fn text(&self, input: &Self::Input) -> Result<String>;

    /// Reads an input from elsewhere, and refuses one that is not valid.
    fn parse(&mut self, text: &str) -> Result<Self::Input>;

    /// The right output, if the solver can find it within its budget.
    fn answer(&mut self, input: &Self::Input, text: &str) -> Result<Option<String>>;

    /// Hears that an input from `origin` had no answer.
    fn was_beyond(&mut self, _origin: &Origin) {}
}

#[derive(Clone, Debug)]
pub(super) struct Trial<I> {
    pub(super) input: I,
    pub(super) text: String,
    /// Missing where the solver cannot get that far.
    pub(super) expected: Option<String>,
    pub(super) got: String,
    pub(super) run: Run,
    pub(super) fault: Option<FaultKind>,
    /// The index of the first line of `expected` that is wrong or missing.
    pub(super) first_wrong: Option<usize>,
    /// What the checker said against it.
    comment: Option<String>,
}

impl<I> Trial<I> {
    pub(super) fn is_small(&self) -> bool {
        self.text.len() < 1 << 14 && self.text.split_whitespace().nth(SMALL).is_none()
    }

    /// The failure in a sentence.
    pub(super) fn summary(&self, allowed: Allowance) -> String {
        if !self.run.has_succeeded() {
            return format!("The program {}.", self.run.mishap(allowed));
        }
        if let Some(comment) = &self.comment {
            return format!("The checker says: {comment}");
        }
        let expected = self.expected.as_deref().unwrap_or_default();
        let [wanted, given] = [expected, &self.got].map(|text| text.split_whitespace().count() as u64);
        match self.first_wrong {
            Some(index) if given == wanted => {
                format!("Answer {} should be {}.", index + 1, quoted(expected.lines().nth(index).unwrap_or_default()))
            }
            _ => format!("The program printed {} in place of {wanted}.", plural(given, "word")),
        }
    }
}

/// The two sides of the comparison.
pub(super) struct Bench<'a, S: Subject> {
    pub(super) subject: S,
    pub(super) command: &'a [OsString],
    pub(super) comparison: &'a Comparison,
    pub(super) allowed: Allowance,
    /// For cancellation and progress, with no time limit.
    pub(super) budget: Budget,
    pub(super) history: Vec<Trial<S::Input>>,
    pub(super) runs: u64,
}

impl<S: Subject> Bench<'_, S> {
    /// Runs the program on `input`. Unless `compare` is set, a wrong output does not count against it.
    pub(super) fn trial(&mut self, input: S::Input, compare: bool) -> Result<Trial<S::Input>> {
        let text = self.subject.text(&input)?;
        let expected = if compare { self.subject.answer(&input, &text)? } else { None };
        self.trial_against(input, text, expected)
    }

    /// The same for an input whose text and right output are at hand.
    pub(super) fn trial_against(
        &mut self,
        input: S::Input,
        text: String,
        expected: Option<String>,
    ) -> Result<Trial<S::Input>> {
        let output = match &expected {
            Some(expected) if self.comparison.checker.is_none() => SPARE_OUTPUT + 2 * expected.len(),
            _ => UNCHECKED_OUTPUT,
        };
        let run = process::run(self.command, text.as_bytes(), Allowance { output, ..self.allowed }, &self.budget)?;
        self.runs += 1;
        self.budget.report("runs", self.runs, None);

        let got = decode(&run.stdout);
        let objection = match expected.as_ref().filter(|_| run.has_succeeded()) {
            Some(expected) => self.comparison.objection(&text, expected, &got, &self.budget)?,
            None => None,
        };
        let fault = match run.ending {
            Ending::TimedOut => Some(FaultKind::Timeout),
            Ending::Flooded => Some(FaultKind::Wrong),
            Ending::OutOfMemory => Some(FaultKind::Memory),
            Ending::Exited(status) if !status.success() => Some(FaultKind::Crash),
            Ending::Exited(_) => objection.as_ref().map(|_| FaultKind::Wrong),
        };
        let (first_wrong, comment) = objection.map(|objection| (objection.line, objection.comment)).unwrap_or_default();
        let trial = Trial { input, text, expected, got, run, fault, first_wrong, comment };
        let is_evidence = trial.run.has_succeeded() && trial.is_small() && trial.got.len() < 1 << 14;
        if is_evidence && self.history.len() < MOST_KEPT {
            self.history.push(trial.clone());
        }
        Ok(trial)
    }
}
