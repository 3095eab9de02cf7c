//! The inputs that test a program for a game in one of the formats.

mod mistakes;
mod shrink;
mod subject;
mod timing;

use std::time::{Duration, Instant};

use super::report::{Origin, StressReport, Timing};
use super::strategy::{Confirmation, Hint, Next, Stage, Strategy};
use super::trial::Bench;
use crate::engine::explain::brief;
use crate::judge::generate::{Batch, Generator, Input, Level, Limits, Odometer, Random, is_beyond_budget};
use crate::judge::{Format, Judge};
use crate::solver::Solver;
use crate::text::plural;
use crate::theory::{Arity, Error, ErrorKind, Evidence, Outcome, Result, Setting};
pub(super) use subject::Formatted;
use subject::Trial;

/// The most cases of a level that is checked whole.
const MOST_CASES: u64 = 50_000;

impl<'a> Formatted<'a> {
    pub(super) fn new(solver: &'a mut Solver, judge: &'a Judge, full: Generator) -> Result<Self> {
        let reach = reach(solver, &full)?;
        let count = (reach.limits.piles < full.limits.piles).then(|| format!(", {} at a time", reach.limits.piles));
        let checked_to = format!("numbers up to {}{}", reach.limits.top(), count.unwrap_or_default());
        let checked_to = (reach.limits != full.limits).then_some(checked_to);
        Ok(Self { solver, exact: None, judge, full, reach, checked_to, longest: 0 })
    }
}

impl Strategy for Formatted<'_> {
    const KNOWS_GUARANTEES: bool = false;

    fn other_words(_: bool) -> Hint {
        ("give its words".to_owned(), Some(Setting::Words))
    }

    fn smallest(&mut self, level: Level, most_inputs: u64) -> Result<Option<Batch<Input>>> {
        let (format, limits) = (self.judge.format, self.reach.limits.clone());
        let step = if format.has_counts() {
            format.width(self.solver.name(), self.solver.arity())? as u64
        } else {
            limits.piles
        };
        let lengths = level.lengths.min(limits.piles / step).max(1);
        let updates = if format == Format::Updates { level.lengths.min(limits.queries) } else { 0 };
        let top = limits.top().min(limits.min.saturating_add(level.numbers - 1));
        let most = most_inputs.saturating_mul(limits.cases).min(MOST_CASES);
        let mut odometer = Odometer::default();
        let mut inputs: Vec<Input> = Vec::new();
        let mut count = 0;
        for tried in 0.. {
            let length = (1 + odometer.choose(lengths)) * step;
            let numbers = (0..length).map(|_| limits.min + odometer.choose(top - limits.min + 1)).collect();
            let mut case = Input { positions: vec![numbers], updates: Vec::new() };
            for _ in 0..if updates > 0 { 1 + odometer.choose(updates) } else { 0 } {
                let place = odometer.choose(length) as usize;
                case.updates.push((place, limits.min + odometer.choose(top - limits.min + 1)));
            }
            if self.is_valid(&case)? {
                count += 1;
                match inputs.last_mut().filter(|input| (input.positions.len() as u64) < limits.cases) {
                    Some(input) => input.positions.append(&mut case.positions),
                    None => inputs.push(case),
                }
            }
            if count > most || tried > MOST_CASES {
                return Ok(None);
            }
            if !odometer.advance() {
                break;
            }
        }
        let (noun, then) = match updates {
            0 => ("position", String::new()),
            _ => ("input", format!(", with up to {}", plural(updates, "update"))),
        };
        let length = plural(lengths * step, "number");
        let at_most = if lengths > 1 { "up to " } else { "" };
        let description =
            format!("the {} of {at_most}{length} from {} to {top}{then}", plural(count, noun), limits.min);
        let is_longer = lengths * step < limits.piles || (1..limits.queries).contains(&updates);
        Ok(Some(Batch { inputs, description, goes_on: [is_longer, top < limits.top()] }))
    }

    fn next(&mut self, stage: Stage, index: u64, random: &mut Random) -> Result<Next<Input>> {
        let source = match stage {
            Stage::Limits if self.checked_to.is_none() => return Ok(Next::EndOfStage),
            Stage::Limits => Generator { steers: false, ..self.full.clone() },
            _ => self.reach.clone(),
        };
        let generator = source.with(limits(stage, index, &source, random));
        let input = match generator.input(self.solver) {
            // Each position is within reach, but not so many, as when every update is solved afresh.
            Err(error) if error.kind() == ErrorKind::Time => {
                self.checked_to.get_or_insert_with(|| format!("inputs of {}", plural(self.longest, "number")));
                return Ok(Next::EndOfStage);
            }
            input => usable(input)?,
        };
        let Some(input) = input else { return Ok(Next::Skip) };
        self.longest = self.longest.max(input.sizes().count() as u64);
        Ok(Next::Test { input, compare: generator.steers, origin: Origin::Limits(generator.limits) })
    }

    fn conclude(&self, report: &mut StressReport) {
        report.checked_to.clone_from(&self.checked_to);
    }

    fn is_tiny(&self, trial: &Trial) -> bool {
        trial.is_small() && trial.input.sizes().all(|size| size < self.full.limits.min.saturating_add(1000))
    }

    fn shrink(bench: &mut Bench<'_, Self>, failing: Trial, time: Duration) -> Result<Trial> {
        // The user's own inputs need not keep to the limits, and an empty position has nothing to shrink.
        if failing.input.positions.is_empty() || failing.input.positions.iter().any(Vec::is_empty) {
            return Ok(failing);
        }
        let full = &bench.subject.full.limits;
        let min = failing.input.sizes().fold(full.min, u64::min);
        let limits = full.clone().with_min(min).with_max(failing.input.sizes().fold(full.top(), u64::max));
        shrink::shrink(bench, &limits, failing, time)
    }

    fn confirm(&mut self, text: &str) -> Result<Confirmation> {
        if self.solver.evidence() == Evidence::Proved {
            return Ok(Confirmation::Needless);
        }
        let mut exact = self.solver.reopen(&self.solver.settings)?;
        let Some(output) = subject::output(self.judge, &mut exact, text)? else { return Ok(Confirmation::OutOfReach) };
        self.exact = Some(exact);
        Ok(Confirmation::Exact(output))
    }

    fn evidence(&mut self, index: u64, random: &mut Random) -> Result<Option<Input>> {
        let mut limits = limits(Stage::Short, 1, &self.reach, random);
        if let step @ 1.. = index % 4 {
            limits.max = Some(self.reach.limits.top().min(limits.min.saturating_add(step * step)));
        }
        let Some(mut input) = usable(self.reach.with(limits).input(self.solver))? else { return Ok(None) };
        // A program that counts from 0 runs off its array at the last pile, which hides what else it does.
        let last = input.positions[0].len() - 1;
        if index % 2 == 1
            && self.solver.arity() == Arity::Fixed(1)
            && input.updates.iter().any(|update| update.0 < last)
        {
            input.updates.retain(|update| update.0 < last);
        }
        Ok(Some(input))
    }

    fn mistakes(bench: &mut Bench<'_, Self>, smallest: &Trial) -> Result<Vec<Hint>> {
        mistakes::hints(bench, smallest)
    }

    fn explain(&mut self, trial: &Trial) -> Result<Vec<String>> {
        explanation(self.exact.as_mut().unwrap_or(self.solver), trial, self.judge.format)
    }

    fn growth(bench: &mut Bench<'_, Self>, _: &Input, origin: &Origin) -> Result<(Vec<Timing>, Option<String>)> {
        let Origin::Limits(limits) = origin else { return Ok((Vec::new(), None)) };
        let Formatted { reach, full, .. } = &bench.subject;
        let steers = limits.top() <= reach.limits.top() && limits.piles <= reach.limits.piles;
        let generator = Generator { steers, ..full.with(limits.clone()) };
        timing::measure(bench, &generator)
    }
}

/// The limits of test number `index` of a stage.
fn limits(stage: Stage, index: u64, reach: &Generator, random: &mut Random) -> Limits {
    let (min, top, seed) = (reach.limits.min, reach.limits.top(), random.between(0, u32::MAX.into()));
    let growing = 1 + index.isqrt();
    let (limits, max) = match stage {
        Stage::Small => {
            (reach.resized(|_| random.between(1, growing.min(8))), min.saturating_add(index / 2 + index.min(2)))
        }
        Stage::Short => (
            reach.resized(|_| random.between(1, 12)),
            if index.is_multiple_of(3) { random.spread(min, top) } else { top },
        ),
        Stage::Varied => {
            (reach.resized(|count| random.spread(1, count.min(3000))), random.spread(min, top).max(top * (index % 2)))
        }
        Stage::Reach | Stage::Limits => (reach.limits.clone(), top),
    };
    // Where each case is one position of a fixed length, many more fit a short input.
    let packs = stage == Stage::Short && !reach.format.has_counts();
    let cases = if packs { reach.limits.cases.min(100) } else { limits.cases };
    Limits { cases, seed, max: Some(max.min(top)), ..limits }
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
        let hint = "lower the least number, or let a discovered formula answer";
        failure.unwrap_or_else(|| {
            Error::new(ErrorKind::Undecided, "even the smallest inputs are beyond the solver")
                .with_hint(hint)
                .with_setting(Setting::Min)
                .with_setting(Setting::Conjecture)
        })
    })
}

/// Why the first answer that the program missed is right.
fn explanation(solver: &mut Solver, trial: &Trial, format: Format) -> Result<Vec<String>> {
    let Some(index) = trial.first_wrong else { return Ok(Vec::new()) };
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
