//! Tests a program against the solver: small inputs first, then varied ones, then the limits.

mod growth;
mod hints;
mod process;
mod report;
mod shrink;
mod trial;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::generate::{Generator, Input, Limits, Random, is_beyond_budget};
use super::{Format, Judge};
use crate::engine::explain::brief;
use crate::solver::Solver;
use crate::text::{decode, plural, quoted};
use crate::theory::{Arity, Error, ErrorKind, Outcome, Result};
use process::Ending;
pub use report::{Fault, FaultKind, StressReport, Timing};
use trial::{Bench, Trial};

/// The longest that the solver may take to reach a size, and so about the longest that it spends on one answer.
const REACH_TIME: Duration = Duration::from_secs(2);
const SHRINK_TIME: Duration = Duration::from_secs(12);
const EVIDENCE_TIME: Duration = Duration::from_secs(4);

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
    time_limit: Duration,
    duration: Duration,
}

/// The stages of a run, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Smallest,
    /// Few numbers, of any size.
    Short,
    Varied,
    Full,
}

impl Stage {
    /// Each with its share of the time in tenths, and the fewest and most tests in a run of ten seconds.
    const PLAN: [(Self, u32, u64, u64); 4] =
        [(Self::Smallest, 2, 12, 400), (Self::Short, 3, 24, 1200), (Self::Varied, 2, 4, 200), (Self::Full, 2, 3, 30)];

    /// The limits of its test number `index`.
    fn limits(self, index: u64, reach: &Generator, random: &mut Random) -> Limits {
        let (min, top, seed) = (reach.limits.min, reach.limits.top(), random.between(0, u32::MAX.into()));
        let growing = 1 + index.isqrt();
        let (limits, max) = match self {
            Self::Smallest => {
                (reach.resized(|_| random.between(1, growing.min(8))), min.saturating_add(index / 2 + index.min(2)))
            }
            Self::Short => (
                reach.resized(|_| random.between(1, 12)),
                if index.is_multiple_of(3) { random.spread(min, top) } else { top },
            ),
            Self::Varied => (
                reach.resized(|count| random.spread(1, count.min(3000))),
                random.spread(min, top).max(top * (index % 2)),
            ),
            Self::Full => (reach.limits.clone(), top),
        };
        // Where each case is one position of a fixed length, many more fit a short input.
        let packs = self == Self::Short && !reach.format.has_counts();
        let cases = if packs { reach.limits.cases.min(100) } else { limits.cases };
        Limits { cases, seed, max: Some(max.min(top)), ..limits }
    }
}

impl Stress {
    /// Compares with `judge` on inputs within `limits`, allowing the program a second for each.
    pub fn new(judge: Judge, limits: Limits) -> Self {
        Self { judge, limits, time_limit: Duration::from_secs(1), duration: Duration::from_secs(10) }
    }

    /// Allows the program this much time on the clock for each input.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Looks for about this long, instead of ten seconds, before it clears the program.
    #[must_use]
    pub fn with_duration(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Tests `command`, a program and its arguments, which is run directly and never through a shell.
    pub fn run(
        &self,
        solver: &mut Solver,
        command: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<StressReport> {
        let command: Vec<OsString> = command.into_iter().map(Into::into).collect();
        let format = self.judge.format;
        let full = Generator { format, limits: self.limits.settled(solver, format)?, steers: true };
        let Limits { cases, piles, queries, .. } = full.limits;
        let numbers = cases.saturating_mul(piles.saturating_add(4)).saturating_add(queries.saturating_mul(3));
        let usual = solver.settings.budget.clone();
        usual.fit(numbers.saturating_mul(48), "an input at these limits").map_err(|error| {
            Error::input(error.to_string()).with_hint("lower --cases, --piles or --queries, or raise --memory")
        })?;

        let budget = usual.clone().with_time(Duration::MAX);
        solver.set_budget(usual.clone().with_time(usual.time().unwrap_or(REACH_TIME)));
        let Self { judge, time_limit, .. } = self;
        let mut bench =
            Bench { solver, judge, command: &command, time_limit: *time_limit, budget, history: Vec::new(), runs: 0 };
        let report = self.search(&mut bench, &full);
        bench.solver.set_budget(usual);
        report
    }

    fn search(&self, bench: &mut Bench<'_>, full: &Generator) -> Result<StressReport> {
        let reach = reach(bench.solver, full)?;
        let mut report = StressReport::default();
        if reach.limits != full.limits {
            let count = (reach.limits.piles < full.limits.piles).then(|| format!(", {} at a time", reach.limits.piles));
            report.checked_to = Some(format!("numbers up to {}{}", reach.limits.top(), count.unwrap_or_default()));
        }
        let (mut random, mut slowest, mut compared) = (Random::new(full.limits.seed), full.clone(), 0);
        let (beyond, mut longest) = (Generator { steers: false, ..full.clone() }, 0);
        let stages = Stage::PLAN.iter().map(|stage| (stage, &reach));
        for (&(stage, tenths, fewest, most), source) in stages.chain([(&Stage::PLAN[3], &beyond)]) {
            if !source.steers && report.checked_to.is_none() {
                break;
            }
            let (started, time) = (Instant::now(), self.duration / 10 * tenths);
            let most = most.saturating_mul(self.duration.as_secs().div_ceil(10).max(1));
            for index in (0..most).take_while(|&index| index < fewest || started.elapsed() < time) {
                let generator = source.with(stage.limits(index, source, &mut random));
                let input = match generator.input(bench.solver) {
                    // Each position is within reach, but not so many, as when every update is solved afresh.
                    Err(error) if error.kind() == ErrorKind::Time => {
                        report.checked_to.get_or_insert_with(|| format!("inputs of {}", plural(longest, "number")));
                        break;
                    }
                    input => usable(input)?,
                };
                let Some(input) = input else { continue };
                longest = longest.max(input.sizes().count() as u64);
                let mut trial = bench.trial(input, generator.steers)?;
                if trial.fault == Some(FaultKind::Timeout) {
                    // A busy machine can hold up any one run.
                    trial = bench.trial(trial.input, generator.steers)?;
                }
                report.tests += 1;
                compared += u64::from(trial.expected.is_some());
                if trial.run.time > report.slowest || trial.fault.is_some() {
                    (report.slowest, slowest) = (report.slowest.max(trial.run.time), generator);
                }
                if trial.fault.is_some() {
                    return self.diagnose(bench, &reach, &slowest, trial, report);
                }
            }
        }
        if compared == 0 {
            return Err(Error::new(ErrorKind::Undecided, "no input within these limits could be made and solved"));
        }
        if report.slowest > self.time_limit / 2 {
            (report.timings, report.growth) = growth::measure(bench, &slowest)?;
        }
        Ok(report)
    }

    fn diagnose(
        &self,
        bench: &mut Bench<'_>,
        reach: &Generator,
        origin: &Generator,
        mut trial: Trial,
        mut report: StressReport,
    ) -> Result<StressReport> {
        let kind = trial.fault.expect("only a failure is diagnosed");
        let mut hints = Vec::new();
        if kind == FaultKind::Timeout {
            let is_tiny =
                trial.is_small() && trial.input.sizes().all(|size| size < origin.limits.min.saturating_add(1000));
            if is_tiny {
                hints.push(
                    "the input is tiny, so the program probably loops for ever or waits for more input".to_owned(),
                );
                trial = shrink::shrink(bench, &origin.limits, trial, SHRINK_TIME / 3)?;
            } else {
                (report.timings, report.growth) = growth::measure(bench, origin)?;
            }
        } else {
            trial = shrink::shrink(bench, &origin.limits, trial, SHRINK_TIME)?;
            gather_evidence(bench, reach)?;
            hints = hints::hints(bench, &trial)?;
        }
        let format = self.judge.format;
        report.fault = Some(Fault {
            kind,
            summary: self.summary(&trial),
            input: decode(&trial.input.text(format)?),
            explanation: if kind == FaultKind::Wrong { explanation(bench.solver, &trial, format)? } else { Vec::new() },
            stderr: String::from_utf8_lossy(&trial.run.stderr).into_owned(),
            expected: trial.expected,
            got: trial.got,
            hints,
            limits: origin.limits.clone(),
        });
        Ok(report)
    }

    fn summary(&self, trial: &Trial) -> String {
        let (expected, given) = (trial.expected.as_deref().unwrap_or_default(), trial.got.split_whitespace().count());
        match (trial.run.ending, trial.first_wrong()) {
            (Ending::TimedOut, _) => format!("The program did not end within {} s.", self.time_limit.as_secs_f64()),
            (Ending::Flooded, _) => "The program printed far more than was expected, and was stopped.".to_owned(),
            (Ending::Exited(status), _) if !status.success() => format!("The program ended with {status}."),
            (_, Some(index)) if given == expected.split_whitespace().count() => {
                format!("Answer {} should be {}.", index + 1, quoted(expected.lines().nth(index).unwrap_or_default()))
            }
            _ => format!(
                "The program printed {} for {}.",
                plural(given as u64, "word"),
                plural(trial.input.answers() as u64, "answer")
            ),
        }
    }
}

/// An input, unless its limits were too tight for the game or too wide for the solver.
fn usable(input: Result<Input>) -> Result<Option<Input>> {
    match input {
        Err(error) if is_beyond_budget(&error) || error.kind() == ErrorKind::Input => Ok(None),
        input => input.map(Some),
    }
}

/// The largest part of the limits that the solver can answer in, found by doubling.
fn reach(solver: &mut Solver, full: &Generator) -> Result<Generator> {
    let Limits { min, piles, .. } = full.limits;
    let is_additive = !full.format.has_counts() || (solver.has_values() && solver.arity() != Arity::Any);
    let (mut reached, mut failure) = (None, None);
    for level in 0..=64_u32 {
        let span = 1_u64.checked_shl(level).unwrap_or(u64::MAX);
        let piles = if is_additive { piles } else { piles.min((2 + u64::from(level)).max(span / 16)) };
        let max = Some(full.limits.top().min(min.saturating_add(span)));
        let (wider, started) = (full.with(Limits { piles, max, ..full.limits }), Instant::now());
        match wider.is_within_reach(solver) {
            Ok(true) if wider.limits == full.limits => return Ok(wider),
            Ok(true) => reached = Some(wider),
            Ok(false) => break,
            // The smallest limits may hold no position of the game, and at large ones a rule may overflow.
            Err(error) if error.kind() == ErrorKind::Input && reached.is_none() => failure = Some(error),
            Err(error) if error.kind() == ErrorKind::Input && level > 8 => break,
            Err(error) => return Err(error),
        }
        // The next size takes at least twice as long.
        if solver.settings.budget.time().is_some_and(|time| started.elapsed() > time / 2) {
            break;
        }
    }
    reached.ok_or_else(|| {
        let hint = "lower --min, or let a discovered formula answer with --conjecture";
        failure.unwrap_or_else(|| {
            Error::new(ErrorKind::Undecided, "even the smallest inputs are beyond the solver").with_hint(hint)
        })
    })
}

/// Runs some more small inputs, so that a hint does not rest on a coincidence.
fn gather_evidence(bench: &mut Bench<'_>, reach: &Generator) -> Result<()> {
    let (started, mut random) = (Instant::now(), Random::new(!reach.limits.seed));
    for index in (0..40).take_while(|_| started.elapsed() < EVIDENCE_TIME) {
        let limits = match index % 4 {
            0 => Stage::Short.limits(1, reach, &mut random),
            step => Limits {
                max: Some(reach.limits.top().min(reach.limits.min.saturating_add(step * step))),
                ..Stage::Short.limits(1, reach, &mut random)
            },
        };
        let Some(mut input) = usable(reach.with(limits).input(bench.solver))? else { continue };
        // A program that counts from 0 runs off its array at the last pile, which hides what else it does.
        let last = input.positions[0].len() - 1;
        if index % 2 == 1
            && bench.solver.arity() == Arity::Fixed(1)
            && input.updates.iter().any(|update| update.0 < last)
        {
            input.updates.retain(|update| update.0 < last);
        }
        bench.trial(input, true)?;
    }
    Ok(())
}

/// Why the first answer that the program missed is right.
fn explanation(solver: &mut Solver, trial: &Trial, format: Format) -> Result<Vec<String>> {
    let Some(index) = trial.first_wrong() else { return Ok(Vec::new()) };
    let position = solver.position(trial.input.asked(index))?;
    let explained = solver.solve(&position).and_then(|verdict| Ok((solver.explain(&position, &verdict)?, verdict)));
    let (mut paragraphs, verdict) = match explained {
        Err(error) if is_beyond_budget(&error) => return Ok(Vec::new()),
        explained => explained?,
    };
    let when = if format == Format::Updates { "After update" } else { "In case" };
    let result = match (verdict.outcome(), verdict.moves().first()) {
        (Outcome::Win, Some(played)) => format!("wins ({})", solver.describe(&position, played)),
        (Outcome::Win, None) => "wins".to_owned(),
        (Outcome::Loss, _) => "loses".to_owned(),
        (Outcome::Draw, _) => "can only draw".to_owned(),
    };
    let shown = if position.components().len() <= 12 { position.to_string() } else { brief(&position) };
    paragraphs.insert(0, format!("{when} {} the position is {shown}, and the player to move {result}.", index + 1));
    Ok(paragraphs)
}
