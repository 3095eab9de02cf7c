//! The stress loop: the samples, then every smallest input, then random ones up to the limits.

use std::collections::HashSet;
use std::ffi::OsString;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use super::hints;
use super::process::{self, Allowance};
use super::report::{Fault, FaultKind, Origin, StressReport};
use super::samples::Sample;
use super::strategy::{Confirmation, Hint, Next, Stage, Strategy};
use super::trial::{Bench, Trial};
use crate::judge::generate::{Level, Limits, Random};
use crate::text::{decode, quoted};
use crate::theory::{Error, ErrorKind, Result, Setting};

const SHRINK_TIME: Duration = Duration::from_secs(12);
const EVIDENCE_TIME: Duration = Duration::from_secs(4);
/// How long the making of inputs may take in one stage, however short the run.
const PATIENCE: Duration = Duration::from_secs(2);
const GENERATOR: Allowance = Allowance { time: Duration::from_secs(60), memory: None, output: 256 << 20 };

/// The share of the time for the smallest inputs, in tenths, and how many of them are run whatever time it takes.
const SMALLEST: (u32, u64) = (2, 64);
/// Each stage with its share of the time in tenths, and the fewest and most tests in a run of ten seconds.
const STAGES: [(Stage, u32, u64, u64); 5] = [
    (Stage::Small, 1, 12, 400),
    (Stage::Short, 3, 24, 1200),
    (Stage::Varied, 2, 4, 200),
    (Stage::Reach, 2, 3, 30),
    (Stage::Limits, 2, 4, 30),
];

/// What to try, beside the inputs that the subject makes.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub(super) duration: Duration,
    pub(super) samples: Vec<Sample>,
    pub(super) generator: Option<Vec<OsString>>,
}

struct Search<'a, S: Strategy> {
    bench: Bench<'a, S>,
    schedule: &'a Schedule,
    seed: u64,
    report: StressReport,
    slowest: Option<(S::Input, Origin)>,
    failure: Option<(Trial<S::Input>, Origin)>,
}

pub(super) fn search<S: Strategy>(bench: Bench<'_, S>, schedule: &Schedule, seed: u64) -> Result<StressReport> {
    let mut search = Search { bench, schedule, seed, report: StressReport::default(), slowest: None, failure: None };
    search.try_samples()?;
    if schedule.generator.is_none() || S::KNOWS_GUARANTEES {
        search.try_smallest()?;
    }
    match &schedule.generator {
        Some(generator) => search.try_generated(generator)?,
        None => search.try_stages()?,
    }
    search.finish()
}

impl<S: Strategy> Search<'_, S> {
    /// Counts a trial, and keeps it if it failed.
    fn record(&mut self, mut trial: Trial<S::Input>, origin: Origin) -> Result<()> {
        if trial.fault == Some(FaultKind::Timeout) {
            // A busy machine can hold up any one run.
            trial = self.bench.trial_against(trial.input, trial.text, trial.expected)?;
        }
        if trial.expected.is_none() {
            self.bench.subject.was_beyond(&origin);
        }
        let is_slowest = trial.run.time > self.report.slowest;
        self.report.tests += 1;
        self.report.only_timed += u64::from(trial.expected.is_none());
        self.report.slowest = self.report.slowest.max(trial.run.time);
        self.report.memory = self.report.memory.max(trial.run.memory);
        if trial.fault.is_some() {
            self.failure = Some((trial, origin));
        } else if is_slowest {
            self.slowest = Some((trial.input, origin));
        }
        Ok(())
    }

    /// The rules are checked against every sample before the program is, since a misread rule spoils all that follows.
    fn try_samples(&mut self) -> Result<()> {
        let mut inputs = Vec::new();
        for Sample { name, input: text, output } in &self.schedule.samples {
            let input = self.bench.subject.parse(text).map_err(|error| error.at(name))?;
            let Bench { subject, comparison, budget, .. } = &mut self.bench;
            if let Some(ours) = subject.answer(&input, text).map_err(|error| error.at(name))? {
                if let Some(objection) = comparison.objection(text, output, &ours, budget)? {
                    let message =
                        format!("{name}: the rules disagree with the sample: {}", objection.describe(output, &ours));
                    return Err(Error::input(message).with_hint(
                        "read the statement again: a move, the winner or a word of the output may be misread",
                    ));
                }
                self.report.samples_solved += 1;
            }
            inputs.push(input);
        }
        for (sample, input) in self.schedule.samples.iter().zip(inputs) {
            if self.failure.is_none() {
                let trial = self.bench.trial_against(input, sample.input.clone(), Some(sample.output.clone()))?;
                self.report.samples += 1;
                self.record(trial, Origin::Sample(sample.name.clone()))?;
            }
        }
        Ok(())
    }

    /// Checks whole levels, with longer cases and larger numbers by turns, for as long as the time allows.
    fn try_smallest(&mut self) -> Result<()> {
        let (tenths, fewest) = SMALLEST;
        let share = self.schedule.duration / 10 * tenths;
        let started = Instant::now();
        let mut tried = HashSet::with_hasher(foldhash::fast::FixedState::default());
        let mut level = Level::FIRST;
        let mut goes_on = [true; 2];
        let mut is_too_large = [false; 2];
        for axis in [1, 0].into_iter().cycle() {
            let is_open = |axis: usize| goes_on[axis] && !is_too_large[axis];
            let runs = tried.len() as u64;
            let time_left = share.saturating_sub(started.elapsed());
            if self.failure.is_some() || !(is_open(0) || is_open(1)) || (time_left.is_zero() && level.numbers > 4) {
                break;
            }
            if !is_open(axis) {
                continue;
            }
            let wider = level.wider(axis);
            let affordable = (runs as f64 * time_left.div_duration_f64(started.elapsed())) as u64;
            let Some(batch) = self.bench.subject.smallest(wider, fewest.max(runs + affordable))? else {
                is_too_large[axis] = true;
                continue;
            };
            let is_empty = batch.inputs.is_empty();
            for input in batch.inputs {
                let text = self.bench.subject.text(&input)?;
                if !tried.insert(tried.hasher().hash_one(&text)) {
                    continue;
                }
                let is_late = tried.len() as u64 > 2 * fewest && started.elapsed() > share * 2;
                let expected = if is_late { None } else { self.bench.subject.answer(&input, &text)? };
                if expected.is_none() {
                    return Ok(());
                }
                let trial = self.bench.trial_against(input, text, expected)?;
                self.record(trial, Origin::Search)?;
                if self.failure.is_some() {
                    return Ok(());
                }
            }
            level = wider;
            goes_on = batch.goes_on;
            self.report.exhausted = Some(batch.description).filter(|_| !is_empty);
        }
        Ok(())
    }

    fn try_stages(&mut self) -> Result<()> {
        let mut random = Random::new(self.seed);
        let duration = self.schedule.duration;
        for (stage, tenths, fewest, most) in STAGES {
            let (started, share, mut making) = (Instant::now(), duration / 10 * tenths, Duration::ZERO);
            for index in 0..most.saturating_mul(duration.as_secs().div_ceil(10).max(1)) {
                // A slow program still gets the fewest tests, but a slow solver does not hold up the run.
                let is_over =
                    (index >= fewest && started.elapsed() >= share) || (index >= 3 && making > PATIENCE.max(share));
                if self.failure.is_some() || is_over {
                    break;
                }
                let before = Instant::now();
                let next = self.bench.subject.next(stage, index, &mut random)?;
                making += before.elapsed();
                match next {
                    Next::Test { input, origin, compare } => {
                        let trial = self.bench.trial(input, compare)?;
                        self.record(trial, origin)?;
                    }
                    Next::Skip => {}
                    Next::EndOfStage => break,
                }
            }
        }
        Ok(())
    }

    /// Runs the user's generator with one seed after another, in place of `{seed}` or else as its last argument.
    fn try_generated(&mut self, generator: &[OsString]) -> Result<()> {
        let started = Instant::now();
        for index in 0.. {
            if self.failure.is_some() || (index >= 4 && started.elapsed() >= self.schedule.duration) {
                break;
            }
            let seed = self.seed.wrapping_add(index).to_string();
            let seeded =
                |word: &OsString| word.to_str().map_or(word.clone(), |word| word.replace("{seed}", &seed).into());
            let mut command: Vec<OsString> = generator.iter().map(seeded).collect();
            if command == generator {
                command.push(seed.clone().into());
            }
            let place = format!("the generator with the seed {seed}");
            let run = process::run(&command, b"", GENERATOR, &self.bench.budget)
                .map_err(|error| error.at("the generator"))?;
            if !run.has_succeeded() {
                return Err(run.failure(&place, GENERATOR));
            }
            let text = decode(&run.stdout);
            let input = self
                .bench
                .subject
                .parse(&text)
                .map_err(|error| error.at(format_args!("{place} printed {}", quoted(&text))))?;
            let expected = self.bench.subject.answer(&input, &text)?;
            let trial = self.bench.trial_against(input, text, expected)?;
            self.record(trial, Origin::Command(command))?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<StressReport> {
        if let Some((trial, origin)) = self.failure.take() {
            self.report.fault = Some(self.diagnose(trial, origin)?);
        } else if self.report.tests == self.report.only_timed {
            return Err(Error::new(ErrorKind::Undecided, "no input within these limits could be made and solved"));
        } else if let Some((input, origin)) = &self.slowest
            && self.report.slowest > self.bench.allowed.time / 2
        {
            (self.report.timings, self.report.growth) = S::growth(&mut self.bench, input, origin)?;
        }
        if self.schedule.generator.is_none() {
            self.bench.subject.conclude(&mut self.report);
        }
        Ok(self.report)
    }

    fn diagnose(&mut self, mut trial: Trial<S::Input>, origin: Origin) -> Result<Fault> {
        let kind = trial.fault.expect("only a failure is diagnosed");
        let limits = if let Origin::Limits(limits) = &origin { limits.clone() } else { Limits::default() };
        let mut hints = Vec::from_iter(hints::redirection(&trial, self.bench.command).map(|hint| (hint, None)));
        let mut is_conjectured = false;
        if kind != FaultKind::Timeout {
            trial = S::shrink(&mut self.bench, trial, SHRINK_TIME)?;
            (trial, is_conjectured) = self.confirm(trial)?;
            if hints.is_empty() && kind != FaultKind::Memory {
                hints = self.mistakes(&trial)?;
            }
        } else if !self.bench.subject.is_tiny(&trial) {
            (self.report.timings, self.report.growth) = S::growth(&mut self.bench, &trial.input, &origin)?;
        } else {
            let hint = "the input is tiny, so the program probably loops for ever or waits for more input";
            hints.push((hint.to_owned(), None));
            trial = S::shrink(&mut self.bench, trial, SHRINK_TIME / 3)?;
        }
        let (hints, settings) = hints.into_iter().unzip();
        Ok(Fault {
            kind,
            summary: trial.summary(self.bench.allowed),
            explanation: if kind == FaultKind::Wrong { self.bench.subject.explain(&trial)? } else { Vec::new() },
            stderr: String::from_utf8_lossy(&trial.run.stderr).into_owned(),
            input: trial.text,
            expected: trial.expected,
            got: trial.got,
            is_conjectured,
            hints,
            settings,
            limits,
            origin,
        })
    }

    /// The trial against an exact answer, or else as it is, with whether its answer rests on a conjecture.
    fn confirm(&mut self, trial: Trial<S::Input>) -> Result<(Trial<S::Input>, bool)> {
        if !trial.run.has_succeeded() || self.schedule.samples.iter().any(|sample| sample.input == trial.text) {
            return Ok((trial, false));
        }
        let exact = match self.bench.subject.confirm(&trial.text)? {
            Confirmation::Exact(exact) if trial.expected.as_ref() != Some(&exact) => exact,
            confirmation => return Ok((trial, matches!(confirmation, Confirmation::OutOfReach))),
        };
        let trial = self.bench.trial_against(trial.input, trial.text, Some(exact))?;
        if trial.fault.is_some() {
            return Ok((trial, false));
        }
        let message =
            format!("the conjectured formula is wrong on {}, where the program is right", quoted(&trial.text));
        let error = Error::new(ErrorKind::Undecided, message);
        Err(error.with_hint("test the program on exact answers alone").with_setting(Setting::Conjecture))
    }

    /// Runs some more small inputs first, so that a hint does not rest on a coincidence.
    fn mistakes(&mut self, smallest: &Trial<S::Input>) -> Result<Vec<Hint>> {
        let started = Instant::now();
        let mut random = Random::new(!self.seed);
        for index in (0..40).take_while(|_| started.elapsed() < EVIDENCE_TIME) {
            if let Some(input) = self.bench.subject.evidence(index, &mut random)? {
                self.bench.trial(input, true)?;
            }
        }
        let comparison = self.bench.comparison;
        match hints::wording(&self.bench.history, S::other_words, comparison.ignores_case) {
            Some(hint) if comparison.checker.is_none() => Ok(vec![hint]),
            _ => S::mistakes(&mut self.bench, smallest),
        }
    }
}
