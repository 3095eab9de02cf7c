//! A problem file: its output for an input, and its submission.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::formula::FormulaReport;
use super::request::{json, with_share};
use crate::api::discover::DiscoverReport;
use crate::api::game::GameRequest;
use crate::discover::Language;
use crate::judge::{Emit, Problem};
use crate::solver::Settings;
use crate::text::parse_size;
use crate::theory::{Error, Evidence, Result};

const LONGEST_OUTPUT: usize = 256 << 10;
const MOST_SECONDS: f64 = 3600.0;
const MOST_MEGABYTES: u64 = 1 << 20;

#[derive(Debug, Deserialize)]
pub(super) struct JudgeRequest {
    input: String,
}

/// The limits are the judge's, as they were typed, or nothing for the usual ones.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct EmitRequest {
    language: Option<String>,
    search: bool,
    time_limit: String,
    memory_limit: String,
}

#[derive(Serialize)]
struct SubmissionReport<'a> {
    text: &'a str,
    remarks: &'a [String],
    #[serde(flatten)]
    evidence: Evidence,
    /// What it is expected to take at the limits.
    seconds: Option<f64>,
    bytes: Option<u64>,
    /// The formula that it rests on, unless it searches.
    discovery: Option<FormulaReport>,
}

/// What `main` has printed, which fails once that is too much to show.
struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LONGEST_OUTPUT {
            return Err(io::Error::other(format!("the page shows at most {} KB of output", LONGEST_OUTPUT >> 10)));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn open(game: &GameRequest, settings: &Settings) -> Result<Problem> {
    if let Some(problem) = game.problem(settings)? {
        return Ok(problem);
    }
    // A file with a syntax error has no `main` either, and the error says more.
    game.open(settings)?;
    let rule = game.rule(settings)?;
    let advice = rule.as_ref().and_then(|rule| rule.advice_on_main());
    Err(Error::input("this is not a problem file, since it has no `main` that reads")
        .with_hint(advice.unwrap_or("add one such as `def main(): print(wins(read(1, 100)))`")))
}

pub(super) fn judge(game: &GameRequest, request: &JudgeRequest, settings: &Settings) -> Result<String> {
    let mut output = Output(Vec::new());
    open(game, settings)?.judge(request.input.as_bytes(), &mut output)?;
    json(&serde_json::json!({"output": String::from_utf8_lossy(&output.0)}))
}

pub(super) fn emit(game: &GameRequest, request: &EmitRequest, settings: &Settings) -> Result<String> {
    let submission = request.emit()?.run(&open(game, &with_share(settings, 85))?)?;
    let discovery = submission.discovery().cloned().map(DiscoverReport::new);
    json(&SubmissionReport {
        text: submission.text(),
        remarks: submission.remarks(),
        evidence: submission.evidence(),
        seconds: submission.time().map(|time| time.as_secs_f64()),
        bytes: submission.bytes(),
        discovery: discovery.map(|report| FormulaReport::explained(report, settings)).transpose()?,
    })
}

impl EmitRequest {
    fn emit(&self) -> Result<Emit> {
        let mut emit = Emit::new(self.language.as_deref().map_or(Ok(Language::Cpp), str::parse)?);
        if !self.time_limit.trim().is_empty() {
            let seconds =
                self.time_limit.trim().parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MOST_SECONDS);
            let wrong =
                || Error::input(format!("the time limit is a number of seconds, above 0 and at most {MOST_SECONDS}"));
            emit = emit.with_time_limit(Duration::from_secs_f64(seconds.ok_or_else(wrong)?));
        }
        if !self.memory_limit.trim().is_empty() {
            let megabytes =
                parse_size(self.memory_limit.trim()).ok().filter(|size| (1..=MOST_MEGABYTES).contains(size));
            let wrong =
                || Error::input(format!("the memory limit is a number of megabytes from 1 to {MOST_MEGABYTES}"));
            emit = emit.with_memory_limit(megabytes.ok_or_else(wrong)?);
        }
        Ok(if self.search { emit.with_search() } else { emit })
    }
}
