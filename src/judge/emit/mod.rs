//! Writes the submission for a problem file, or says why no program that it could write would pass.
//!
//! There are two plans. `search` measures an exact search of the rule at the limits of the input, with the help of
//! `rehearsal` and `cost`. `formula` asks discovery, and tests what it finds. `python` and `cpp` write either down.

mod cost;
mod cpp;
mod discovery;
mod draft;
mod edits;
mod formula;
mod log;
mod method;
mod outline;
mod python;
mod rehearsal;
mod search;
mod template;
#[cfg(test)]
mod tests;
mod updates;

use std::time::Duration;

use self::cost::Cost;
pub(crate) use self::discovery::discover_rule;
use self::draft::Draft;
use super::Problem;
use crate::discover::{Discovery, Language};
use crate::theory::{Error, ErrorKind, Evidence, Result, attempt};

/// The time for all of it, if the budget has no limit.
const USUAL_TIME: Duration = Duration::from_secs(28);
/// How many times the time limit of C++ a program in Python may take.
const PYTHON_FACTOR: f64 = 10.0;
/// The share of the time limit that an estimate may reach, since machines differ.
const MARGIN: f64 = 0.6;

/// Writes a whole program for a judge. It keeps to the budget of the problem, or to 28 seconds if that has no time
/// limit.
///
/// ```
/// use grundy::discover::Language;
/// use grundy::judge::{Emit, Problem};
/// use grundy::{Rule, Settings};
///
/// let text = "
/// def moves(n):
///     return [n - k * k for k in range(1, 33) if k * k <= n]
///
/// def main():
///     print('First' if wins(read(1, 1000)) else 'Second')
/// ";
/// let problem = Problem::new(&Rule::new("squares.py", text), &Settings::default())?;
/// let submission = Emit::new(Language::Cpp).run(&problem)?;
/// assert!(submission.text().contains("int main()"));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Emit {
    language: Language,
    is_brute_force: bool,
    time_limit: Duration,
    megabytes: u64,
}

/// A program for a judge, as [`Emit`] writes it for a problem file. For a built-in format, see
/// [`submission`](super::submission).
#[derive(Clone, Debug)]
pub struct Submission {
    text: String,
    remarks: Vec<String>,
    formula: Option<String>,
    discovery: Option<Discovery>,
    evidence: Evidence,
    cost: Option<Cost>,
}

impl Submission {
    /// The program, as one file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The paragraphs of its first comment, which say what it rests on and how it was checked.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The formula that answers its questions, unless a search does.
    pub fn formula(&self) -> Option<&str> {
        self.formula.as_deref()
    }

    /// The discovery of that formula, with its proof if it has one.
    pub fn discovery(&self) -> Option<&Discovery> {
        self.discovery.as_ref()
    }

    /// What its answers rest on. Those of a search are proved.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// The time that it is expected to take at the limits. A brute force has no estimate.
    pub fn time(&self) -> Option<Duration> {
        self.cost.map(|cost| Duration::from_secs_f64(cost.seconds))
    }

    /// The same for its memory, in bytes.
    pub fn bytes(&self) -> Option<u64> {
        self.cost.map(|cost| cost.bytes as u64)
    }
}

/// The reason why a plan would not pass.
fn decline(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::Undecided, reason)
}

impl Emit {
    /// For C++17 or Python 3.8, and a judge that allows 2 seconds and 256 MB.
    pub fn new(language: Language) -> Self {
        Self { language, is_brute_force: false, time_limit: Duration::from_secs(2), megabytes: 256 }
    }

    /// Asks for the exact search however slow it is, as a brute force for small inputs.
    #[must_use]
    pub fn with_search(self) -> Self {
        Self { is_brute_force: true, ..self }
    }

    /// Sets the judge's time limit for C++. Python is allowed ten times as much.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets the judge's memory limit, in megabytes of 2^20 bytes.
    #[must_use]
    pub fn with_memory_limit(self, megabytes: u64) -> Self {
        Self { megabytes, ..self }
    }

    fn limits(&self) -> Cost {
        let factor = if self.language == Language::Python { PYTHON_FACTOR } else { 1.0 };
        Cost { seconds: self.time_limit.as_secs_f64() * factor, bytes: self.megabytes as f64 * f64::from(1 << 20) }
    }

    /// The submission. If none is expected to pass, this fails with [`ErrorKind::Undecided`] and the reason.
    pub fn run(&self, problem: &Problem) -> Result<Submission> {
        if !matches!(self.language, Language::Cpp | Language::Python) {
            return Err(Error::input(format!("a problem file cannot become a program in {}", self.language))
                .with_hint("choose cpp or python"));
        }
        if problem.rule.calls_back() {
            return Err(Error::input("a rule that calls back cannot become a program"));
        }
        let mut budget = problem.budget().clone();
        budget.restart();
        let budget = if budget.time().is_some() { budget } else { budget.with_time(USUAL_TIME) };
        let mut draft = Draft::new(self, problem, budget)?;
        if self.is_brute_force {
            return search::brute_force(&mut draft);
        }
        search::check(&mut draft)?;
        let by_search = attempt(search::plan(&mut draft))?;
        match (attempt(formula::plan(&mut draft, by_search.is_ok()))?, by_search) {
            (Ok(submission), _) | (_, Ok(submission)) => Ok(submission),
            (Err(formula), Err(search)) => {
                let reasons = format!("no program is expected to pass\n  by search: {search}\n  by formula: {formula}");
                let hint = "a rule with fewer positions or moves may pass; the plain search serves for small subtasks";
                Err(decline(reasons).with_hint(hint).with_setting(crate::theory::Setting::Search))
            }
        }
    }
}
