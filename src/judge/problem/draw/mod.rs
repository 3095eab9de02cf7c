//! Valid inputs for a problem file, made by running its `main` with readers that draw.
//!
//! A `recorder` gives `main` the values of a `source` and keeps them on a `tape`. The sources are `chance`, the
//! `replay` of an edited tape, and the enumeration of the `smallest` inputs. The `layout` tells them which numbers
//! are lengths. All work is counted in steps and not by the clock, so a seed always gives the same input.

mod balance;
mod chance;
mod extreme;
mod graphs;
mod layout;
mod mend;
mod numbers;
mod play;
mod recorder;
mod replay;
mod runner;
mod shrink;
mod small;
mod smallest;
mod source;
mod tape;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::sync::Arc;

use super::Problem;
use super::input::Input;
use crate::judge::generate::Random;
use crate::theory::Result;
use chance::Plan;
pub(crate) use chance::Scale;
use layout::Layout;
use mend::Obstacle;
use recorder::OnFailure;
use runner::{Answers, Ending, Run, Runner};
pub(in crate::judge) use shrink::shrink;
use small::Floor;
pub(in crate::judge) use small::Solved;
use source::Parsed;
pub(in crate::judge) use tape::Tape;

/// The number of cases where neither the problem nor the caller bounds it.
const UNBOUNDED_CASES: u64 = 1000;
/// The work for the answers of an input at the limits, which is a fraction of a second.
const LARGE_SEARCH: u64 = 200;

/// A valid input of a problem.
#[derive(Clone, Debug)]
pub struct Drawn {
    text: Arc<str>,
    output: Option<Arc<str>>,
    shortfall: Option<String>,
    pub(in crate::judge) tape: Arc<Tape>,
}

impl Drawn {
    /// The input, in the judge's lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The right output, if exact search found it.
    pub fn output(&self) -> Option<&str> {
        self.output.as_deref()
    }

    /// Why it is smaller than was asked for, if it is.
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }
}

impl From<Run> for Drawn {
    fn from(Run { record, is_exact, .. }: Run) -> Self {
        let output = is_exact.then(|| record.output.into());
        Self { text: record.text.into(), output, shortfall: None, tape: record.tape.into() }
    }
}

/// Draws valid inputs for a [`Problem`].
///
/// ```
/// use grundy::judge::{Inputs, Problem};
/// use grundy::{Rule, Settings};
///
/// let text = "def moves(n): return range(n)\ndef main(): print(wins(split(*read_list(read(1, 50), 1, 99))))";
/// let problem = Problem::new(&Rule::new("nim.py", text), &Settings::default())?;
/// let mut inputs = Inputs::new(&problem)?;
/// assert!(inputs.large(1)?.text().starts_with("50\n"));
/// assert!(matches!(inputs.small(1)?.output(), Some("True\n" | "False\n")));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Inputs {
    runner: Runner,
    layout: Layout,
    cases: Option<u64>,
    floor: Option<Result<(Floor, Run)>>,
    obstacle: Option<Obstacle>,
    /// The scales at which an input was beyond the search, each with the work that it was allowed.
    too_hard: Vec<(Scale, u64)>,
}

impl Inputs {
    /// Learns from a few runs of `main` what its readers are for. The problem is compiled again, so it stays free.
    pub fn new(problem: &Problem) -> Result<Self> {
        let mut runner = Runner::new(problem)?;
        let layout = Layout::learn(&mut runner)?;
        Ok(Self { runner, layout, cases: None, floor: None, obstacle: None, too_hard: Vec::new() })
    }

    /// Draws at most this many cases for an input, if the problem allows so few.
    ///
    /// Without it a small input has up to 10, and a large one as many as the problem allows, or else 1,000.
    #[must_use]
    pub fn with_cases(self, cases: u64) -> Self {
        Self { cases: Some(cases.max(1)), ..self }
    }

    /// An input at the limits, or the largest that could be found. It depends only on the seed.
    ///
    /// Where a short search answers it, it has its output, and both answers about equally often.
    pub fn large(&mut self, seed: u64) -> Result<Drawn> {
        // What is remembered from earlier inputs would change how far the work goes.
        self.runner = Runner::new(&self.runner.problem)?;
        let seed = Self::style_of_large(seed);
        let (drawn, shortfall) = self.at_limits(seed)?;
        let work = LARGE_SEARCH + self.runner.work.min(2 * LARGE_SEARCH);
        let run = self.run_tape(&drawn.record.tape, None, (Answers::Quick, OnFailure::Stop), work)?;
        let plan = Plan::new(self.capped(Scale::LIMITS), true, seed);
        if let Ending::Fault(error) = &run.ending {
            return Err(run.blame(error));
        }
        let run = match run.is_valid() {
            true if shortfall.is_none() => self.balanced(run, plan, &mut Random::new(!seed), work)?,
            true => run,
            false => drawn,
        };
        Ok(Drawn { shortfall, ..run.into() })
    }

    /// The seed of [`extreme`](Self::extreme) that a large input is drawn with. The usual seed, 1, gets the most
    /// cases, which makes the longest input.
    pub(in crate::judge) fn style_of_large(seed: u64) -> u64 {
        seed.wrapping_mul(2)
    }

    /// Test `index` of `count`, from 0, with its output. The first half grows from the smallest inputs, and the rest
    /// is at the limits, or as near to them as a search of a few seconds answers.
    pub fn in_series(&mut self, index: u64, count: u64, seed: u64) -> Result<Drawn> {
        let (seed, growing) = (seed.wrapping_add(index), count / 2);
        let mut random = Random::new(seed);
        if index < growing {
            let top = 2 << (10 * index / growing).min(3 * index);
            let scale = Scale { cases: top, lengths: top, numbers: 2 * top };
            return self.within_reach(scale, false, &mut random, LARGE_SEARCH / 4);
        }
        let mut large = self.large(seed)?;
        if large.output.is_none() {
            let run = self.run_tape(&large.tape, None, (Answers::Exact, OnFailure::Stop), 20 * LARGE_SEARCH)?;
            large.output = run.is_valid().then(|| run.record.output.into());
        }
        if large.output.is_some() {
            return Ok(large);
        }
        let scale =
            Scale { cases: 100, lengths: 1 << (3 * random.between(1, 4)), numbers: 1 << (3 * random.between(1, 5)) };
        let shortfall = Some("the answers at the limits are beyond exact search".to_owned());
        Ok(Drawn { shortfall, ..self.within_reach(scale, true, &mut random, LARGE_SEARCH)? })
    }

    /// The work of all its runs so far, in checks of a budget.
    pub(in crate::judge) fn work(&self) -> u64 {
        self.runner.work
    }

    /// `scale` within the caller's number of cases.
    fn capped(&self, scale: Scale) -> Scale {
        let usual = if self.layout.is_unbounded { UNBOUNDED_CASES } else { u64::MAX };
        Scale { cases: scale.cases.min(self.cases.unwrap_or(usual)), ..scale }
    }

    pub(in crate::judge) fn problem(&mut self) -> &mut Problem {
        &mut self.runner.problem
    }

    pub(in crate::judge) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The valid input that is most like `tape`, if there is one.
    pub(in crate::judge) fn replay(&mut self, tape: &Tape) -> Result<Option<Drawn>> {
        let run = self.run_tape(tape, None, (self.layout.answers(), OnFailure::Stop), extreme::LARGE_WORK)?;
        Ok(run.is_valid().then(|| run.into()))
    }

    /// An input from elsewhere, or what is wrong with it.
    pub(in crate::judge) fn read(&mut self, mut input: Input<'_>) -> Result<Drawn> {
        let mode = (self.layout.answers(), OnFailure::Stop);
        let (run, result) = self.runner.run_whole(&self.layout, &mut Parsed(&mut input), mode, u64::MAX);
        input.finish(result, &self.runner.problem.script)?;
        Ok(run.into())
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Inputs").field("problem", &self.runner.problem).finish_non_exhaustive()
    }
}
