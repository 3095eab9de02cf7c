//! Decides whether an output is right.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use super::process::{self, Allowance, Ending};
use crate::text::{decode, quoted};
use crate::theory::{Budget, Error, Result};

const CHECKER: Allowance = Allowance { time: Duration::from_secs(30), memory: None, output: 1 << 20 };

/// testlib.h's exit codes for a wrong answer, a presentation error, extra output and an early end of the output.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

/// Whether two outputs have the same tokens, which is how judges compare.
pub(super) fn same_tokens(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Comparison {
    pub(super) ignores_case: bool,
    pub(super) checker: Option<Vec<OsString>>,
}

/// Why an output is wrong.
#[derive(Clone, Debug)]
pub(super) struct Objection {
    /// The index of the first line of the right output that it misses, if that is known.
    pub(super) line: Option<usize>,
    /// What the checker said.
    pub(super) comment: Option<String>,
}

impl Objection {
    /// What is wrong with `got`, for a message.
    pub(super) fn describe(&self, expected: &str, got: &str) -> String {
        if let Some(comment) = &self.comment {
            return format!("the checker says: {comment}");
        }
        let Some(index) = self.line else { return "they give more output than it has".to_owned() };
        let count = |line: &str| line.split_whitespace().count();
        let line = expected.lines().nth(index).unwrap_or_default();
        let before = expected.lines().take(index).map(count).sum();
        let instead: Vec<&str> = got.split_whitespace().skip(before).take(count(line)).collect();
        let instead = if instead.is_empty() { "nothing".to_owned() } else { quoted(&instead.join(" ")) };
        format!("line {} of its output is {}, but they give {instead}", index + 1, quoted(line.trim()))
    }
}

impl Comparison {
    pub(super) fn objection(
        &self,
        input: &str,
        expected: &str,
        got: &str,
        budget: &Budget,
    ) -> Result<Option<Objection>> {
        let Some(checker) = &self.checker else { return Ok(self.difference(expected, got)) };
        let Some(comment) = check(checker, [input, got, expected], budget)? else { return Ok(None) };
        // A checker in Python that fails exits with 1, just as one that rejects does.
        if let Some(comment) = check(checker, [input, expected, expected], budget)? {
            return Err(Error::input(format!("the checker rejects the right output for {}: {comment}", quoted(input))));
        }
        Ok(Some(Objection { line: None, comment: Some(comment) }))
    }

    fn difference(&self, expected: &str, got: &str) -> Option<Objection> {
        let is_same = |a: &str, b: &str| a == b || (self.ignores_case && a.to_lowercase() == b.to_lowercase());
        let mut got = got.split_whitespace();
        let mut misses = |token| !got.next().is_some_and(|own| is_same(own, token));
        let line = expected.lines().position(|line| line.split_whitespace().any(&mut misses));
        (line.is_some() || got.next().is_some()).then_some(Objection { line, comment: None })
    }
}

/// Runs a checker on the input, the output and the answer, as testlib does. Gives its comment if it rejects.
fn check(checker: &[OsString], texts: [&str; 3], budget: &Budget) -> Result<Option<String>> {
    let folder = tempfile::tempdir()?;
    let mut command = checker.to_vec();
    for (name, text) in ["input", "output", "answer"].into_iter().zip(texts) {
        let path = folder.path().join(name);
        fs::write(&path, text)?;
        command.push(path.into());
    }
    let run = process::run(&command, b"", CHECKER, budget).map_err(|error| error.at("the checker"))?;
    let comment = run.last_words().or_else(|| decode(&run.stdout).lines().next().map(quoted));
    match run.ending {
        Ending::Exited(status) if status.success() => Ok(None),
        Ending::Exited(status) if status.code().is_some_and(|code| REJECTIONS.contains(&code)) => {
            Ok(Some(comment.unwrap_or_else(|| status.to_string())))
        }
        _ => Err(run
            .failure("the checker", CHECKER)
            .with_hint("it is run as CHECKER INPUT OUTPUT ANSWER, and exits with 0 to accept and 1 to reject")),
    }
}
