//! One input, put to both the solver and the program.

use std::ffi::OsString;
use std::time::Duration;

use super::FaultKind;
use super::process::{self, Ending, Run};
use crate::judge::Judge;
use crate::judge::generate::{Input, is_beyond_budget};
use crate::solver::Solver;
use crate::text::decode;
use crate::theory::{Budget, Result};

/// Trials of at most this many numbers are kept, as evidence for hints.
const SMALL: usize = 400;
const MOST_KEPT: usize = 2000;

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) input: Input,
    /// Missing where the solver cannot get that far.
    pub(super) expected: Option<String>,
    pub(super) got: String,
    pub(super) run: Run,
    pub(super) fault: Option<FaultKind>,
}

/// Whether two outputs have the same tokens, which is how judges compare.
pub(super) fn same_tokens(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

impl Trial {
    pub(super) fn is_small(&self) -> bool {
        self.input.sizes().nth(SMALL).is_none()
    }

    /// The index of the first answer that is wrong or missing.
    pub(super) fn first_wrong(&self) -> Option<usize> {
        let mut got = self.got.split_whitespace();
        self.expected.as_ref()?.lines().position(|line| line.split_whitespace().any(|token| got.next() != Some(token)))
    }
}

/// The two sides of the comparison.
pub(super) struct Bench<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) judge: &'a Judge,
    pub(super) command: &'a [OsString],
    pub(super) time_limit: Duration,
    /// For cancellation and progress, with no time limit.
    pub(super) budget: Budget,
    pub(super) history: Vec<Trial>,
    pub(super) runs: u64,
}

impl Bench<'_> {
    /// The right output, if the solver can find it within its budget.
    pub(super) fn answer(&mut self, text: &[u8]) -> Result<Option<String>> {
        let mut output = Vec::new();
        match self.judge.run(self.solver, text, &mut output) {
            Err(error) if is_beyond_budget(&error) => Ok(None),
            result => result.map(|()| Some(decode(&output))),
        }
    }

    /// Runs the program on `input`. Unless `compare` is set, only a crash or a time-out counts against it.
    pub(super) fn trial(&mut self, input: Input, compare: bool) -> Result<Trial> {
        let text = input.text(self.judge.format)?;
        let expected = if compare { self.answer(&text)? } else { None };
        let most_output = (1 << 20) + 2 * expected.as_ref().map_or(32 * input.answers(), String::len);
        let run = process::run(self.command, &text, self.time_limit, most_output, &self.budget)?;
        self.runs += 1;
        self.budget.report("runs", self.runs, None);

        let got = decode(&run.stdout);
        let fault = match run.ending {
            Ending::TimedOut => Some(FaultKind::Timeout),
            Ending::Flooded => Some(FaultKind::Wrong),
            Ending::Exited(status) if !status.success() => Some(FaultKind::Crash),
            Ending::Exited(_) => expected.as_ref().filter(|right| !same_tokens(right, &got)).map(|_| FaultKind::Wrong),
        };
        let trial = Trial { input, expected, got, run, fault };
        let is_evidence = matches!(trial.run.ending, Ending::Exited(status) if status.success());
        if is_evidence && trial.is_small() && trial.got.len() < 1 << 14 && self.history.len() < MOST_KEPT {
            self.history.push(trial.clone());
        }
        Ok(trial)
    }
}
