//! Tests a program against the solver: small inputs first, then varied ones, then the limits.

mod compare;
mod formats;
mod growth;
mod hints;
mod problem;
mod process;
mod report;
mod samples;
mod search;
mod strategy;
mod system;
mod trial;

use std::ffi::OsString;
use std::time::Duration;

use super::generate::{Generator, Limits};
use super::problem::draw::Inputs;
use super::{Format, Judge, Problem};
use crate::solver::Solver;
use crate::theory::{Budget, Error, Result, Setting};
use compare::Comparison;
use formats::Formatted;
use problem::Posed;
use process::Allowance;
pub use report::{Fault, FaultKind, Origin, StressReport, Timing};
pub use samples::Sample;
use search::Schedule;
use strategy::{REACH_TIME, Strategy};
use trial::Bench;

/// Looks for the smallest input on which a program is wrong, or one on which it is too slow.
///
/// ```no_run
/// use grundy::judge::{Format, Judge, Limits, Stress};
///
/// let stress = Stress::new(Judge::new(Format::Updates), Limits::default().with_piles(100_000).with_queries(100_000));
/// if let Some(fault) = stress.run(&mut grundy::Solver::new("nim")?, ["./a.out"])?.fault {
///     println!("{}\n{}", fault.summary, fault.input);
/// }
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stress {
    judge: Judge,
    limits: Limits,
    allowed: Allowance,
    comparison: Comparison,
    schedule: Schedule,
    /// For a problem file.
    cases: Option<u64>,
}

impl Default for Stress {
    fn default() -> Self {
        Self::new(Judge::new(Format::default()), Limits::default())
    }
}

fn words(command: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    command.into_iter().map(Into::into).collect()
}

impl Stress {
    /// Compares with `judge` on inputs within `limits`, allowing the program a second for each.
    pub fn new(judge: Judge, limits: Limits) -> Self {
        Self {
            judge,
            limits,
            allowed: Allowance { time: Duration::from_secs(1), memory: None, output: 0 },
            comparison: Comparison::default(),
            schedule: Schedule { duration: Duration::from_secs(10), samples: Vec::new(), generator: None },
            cases: None,
        }
    }

    /// Allows the program this much time on the clock for each input.
    #[must_use]
    pub fn with_time_limit(mut self, time_limit: Duration) -> Self {
        self.allowed.time = time_limit;
        self
    }

    /// Allows the program this many megabytes of 2^20 bytes, all of which its stack may take. Only Unix measures it.
    ///
    /// Without a limit the stack may take 256 MB.
    #[must_use]
    pub fn with_memory_limit(mut self, megabytes: u64) -> Self {
        self.allowed.memory = Some(megabytes.saturating_mul(1 << 20));
        self
    }

    /// Looks for about this long, instead of ten seconds, before it clears the program.
    #[must_use]
    pub fn with_duration(mut self, duration: Duration) -> Self {
        self.schedule.duration = duration;
        self
    }

    /// Picks other random inputs. The seed is at first that of the limits.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.limits.seed = seed;
        self
    }

    /// Bounds the cases in an input of a problem file, as [`Inputs::with_cases`] does.
    #[must_use]
    pub fn with_cases(mut self, cases: u64) -> Self {
        self.cases = Some(cases);
        self
    }

    /// Takes `YES` and `Yes` for the same word.
    #[must_use]
    pub fn ignoring_case(mut self) -> Self {
        self.comparison.ignores_case = true;
        self
    }

    /// Lets a program decide whether an output is right, by testlib's convention: it is given the files of the input,
    /// the output and a right answer, and exits with 0 to accept and with 1 or 2 to reject.
    #[must_use]
    pub fn with_checker(mut self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.comparison.checker = Some(words(command));
        self
    }

    /// Takes the random inputs from a program, which gets a seed in place of `{seed}` or else as its last argument.
    #[must_use]
    pub fn with_generator(mut self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.schedule.generator = Some(words(command));
        self
    }

    /// Begins with these examples. One that the solver answers otherwise is an error, since the rules are then wrong.
    #[must_use]
    pub fn with_samples(mut self, samples: impl IntoIterator<Item = Sample>) -> Self {
        self.schedule.samples = samples.into_iter().collect();
        self
    }

    /// Tests `command`, a program and its arguments, which is run directly and never through a shell.
    pub fn run(
        &self,
        solver: &mut Solver,
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<StressReport> {
        let format = self.judge.format;
        let full = Generator { format, limits: self.limits.settled(solver, format)?, steers: true };
        let Limits { cases, piles, queries, .. } = full.limits;
        let numbers = cases.saturating_mul(piles.saturating_add(4)).saturating_add(queries.saturating_mul(3));
        let usual = solver.settings.budget.clone();
        usual.fit(numbers.saturating_mul(48), "an input at these limits").map_err(|error| {
            Error::input(error.to_string())
                .with_hint("ask for a smaller input, or allow more memory")
                .with_setting(Setting::Cases)
                .with_setting(Setting::Piles)
                .with_setting(Setting::Queries)
                .with_setting(Setting::Memory)
        })?;

        solver.set_budget(usual.clone().with_time(usual.time().unwrap_or(REACH_TIME)));
        let subject = Formatted::new(solver, &self.judge, full);
        let report = subject.and_then(|subject| self.test(subject, &words(command), &usual, self.limits.seed));
        solver.set_budget(usual);
        report
    }

    /// Tests `command` against a problem file, whose `main` takes the place of the judge and of the limits, so
    /// [`Stress::default`] will do.
    ///
    /// The time of the problem's settings, or else two seconds, is what the answers of one input may take.
    pub fn run_problem(
        &self,
        problem: &Problem,
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<StressReport> {
        let usual = problem.budget();
        let time = usual.time().unwrap_or(REACH_TIME);
        let settings = problem.settings.clone().with_budget(usual.clone().with_time(time));
        let inputs = Inputs::new(&Problem::new(&problem.rule, &settings)?)?;
        let inputs = self.cases.into_iter().fold(inputs, Inputs::with_cases);
        self.test(Posed::new(inputs, time), &words(command), usual, self.limits.seed)
    }

    fn test(&self, subject: impl Strategy, command: &[OsString], budget: &Budget, seed: u64) -> Result<StressReport> {
        let bench = Bench {
            subject,
            command,
            comparison: &self.comparison,
            allowed: self.allowed,
            budget: budget.clone().with_time(Duration::MAX),
            history: Vec::new(),
            runs: 0,
        };
        search::search(bench, &self.schedule, seed)
    }
}
