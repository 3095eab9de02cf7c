//! The positions that have been solved so far, for every setting of the constants. It grows on request, within a
//! share of the work, and makes do with what it has when a rule gets slow or fails.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::data::{Data, Row, Target};
use super::emit::Names;
use super::levels::{Layout, LevelWalk};
use super::work::{Work, within};
use crate::engine::explain::brief;
use crate::solver::Solver;
use crate::text::{plural, quoted};
use crate::theory::{Arity, Budget, Component, Convention, Error, ErrorKind, Outcome, Result, threads};

/// Stand in a row for a value that is not known.
pub(super) const WIN: i64 = -1;
pub(super) const LOSS: i64 = -2;
pub(super) const DRAW: i64 = -3;

const LONGEST_LIST: usize = 9;
const MOST_ROWS: usize = 1 << 18;
/// A row, its copies in the tables of the searches, and their indices.
const BYTES_PER_ROW: u64 = 400;
const MOST_SETTINGS: u64 = 1000;
/// With fewer positions than this, a failure of the rule is the answer.
const LEAST_ROWS: usize = 16;
/// Positions are solved so many at a time. However quick they are, so many batches count as a unit of work.
const BATCH: usize = 16;
const BATCHES_PER_WORK: u64 = 32;

pub(super) type Sweep = [(String, RangeInclusive<i64>)];

/// The game at one setting of its constants.
pub(super) struct Part {
    pub(super) constants: Vec<i64>,
    pub(super) solver: Solver,
    pub(super) walks: Vec<LevelWalk>,
    /// Each answer is a value, or `WIN`, `LOSS` or `DRAW`.
    pub(super) rows: Vec<Row>,
    batches: u64,
}

pub(super) struct Sample {
    pub(super) arity: Option<usize>,
    pub(super) names: Names,
    pub(super) parts: Vec<Part>,
    /// How many of the parts the user asked for. The others have larger constants, and only test formulas.
    pub(super) asked: usize,
    /// Whether a formula is meant for larger constants too, as opposed to the given ones alone.
    pub(super) is_open_ended: bool,
    pub(super) budget: Budget,
}

pub(super) fn is_losing(answer: i64) -> bool {
    answer == 0 || answer == LOSS
}

fn combinations(sweep: &Sweep) -> Result<Vec<Vec<i64>>> {
    let mut settings = vec![Vec::new()];
    for (index, (name, range)) in sweep.iter().enumerate() {
        if range.is_empty() || sweep[..index].iter().any(|other| other.0 == *name) {
            return Err(Error::input(format!("the sweep over {} is empty or given twice", quoted(name))));
        }
        if range.end().abs_diff(*range.start()) >= MOST_SETTINGS / settings.len() as u64 {
            return Err(Error::input(format!("a sweep may have at most {MOST_SETTINGS} combinations of constants")));
        }
        settings =
            settings.iter().flat_map(|others| range.clone().map(|value| [&others[..], &[value]].concat())).collect();
    }
    Ok(settings)
}

impl Sample {
    /// An empty sample. With `beyond`, a sweep gets three more settings above its ranges.
    pub(super) fn new(solver: &Solver, sweep: &Sweep, beyond: bool, budget: &Budget) -> Result<Self> {
        let mut settings = combinations(sweep)?;
        let asked = settings.len();
        for (factor, shift) in [(1, 1), (1, 2), (2, 3)].into_iter().filter(|_| beyond && !sweep.is_empty()) {
            let above = |end: i64| end.max(0).saturating_mul(factor).saturating_add(shift);
            settings.push(sweep.iter().map(|(_, range)| above(*range.end())).collect());
        }
        let is_open_ended = settings.len() > asked;
        Ok(Self { is_open_ended, ..Self::with_settings(solver, sweep, settings, asked, budget)? })
    }

    /// An empty sample for these values of the constants in `sweep`, of which the first `asked` must work.
    pub(super) fn with_settings(
        solver: &Solver,
        sweep: &Sweep,
        settings: Vec<Vec<i64>>,
        asked: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let arity = match solver.arity() {
            Arity::Fixed(0) => {
                let error =
                    Error::input(format!("{} has no numbers in its position for a formula to use", solver.name()));
                return Err(error.with_hint("`grundy solve` answers for it"));
            }
            Arity::Fixed(width) => Some(width),
            Arity::OneOrTwo => Some(1),
            Arity::Any => None,
        };
        let share = budget.clone().with_bytes(budget.bytes() / 2 / settings.len() as u64);
        let mut parts = Vec::new();
        for constants in settings {
            budget.check()?;
            let given = sweep.iter().zip(&constants);
            let own = given.fold(solver.settings.clone(), |own, ((name, _), value)| own.with_constant(name, value));
            match solver.reopen(&own.with_budget(share.slice(std::time::Duration::MAX))) {
                Ok(solver) => parts.push(Part::new(constants, solver, arity, budget)),
                Err(error) if parts.len() < asked => return Err(error),
                Err(_) => break,
            }
        }
        Ok(Self {
            arity,
            names: names(solver, sweep, arity, budget)?,
            parts,
            asked,
            is_open_ended: false,
            budget: share,
        })
    }

    /// Solves positions until each setting has `goal` of them, within `work`.
    pub(super) fn grow(&mut self, goal: usize, work: Work) -> Result<()> {
        let count = self.parts.len();
        let room = (self.budget.bytes() / BYTES_PER_ROW) as usize;
        let (goal, threads) = (goal.min((MOST_ROWS / count).max(1024)).min(room.max(64)), self.budget.threads());
        let wanting: Vec<_> = self.parts.iter_mut().enumerate().filter(|(_, part)| part.rows.len() < goal).collect();
        // The plan is for two threads, however many there are.
        let (budget, work) = (&self.budget, work / wanting.len().div_ceil(2).max(1) as u64);
        let grow = |(setting, part): (usize, &mut Part)| part.grow(setting, goal, work, budget);
        let grown: Result<()> = threads::map(wanting, threads, grow).into_iter().collect();
        grown.map_err(|error| error.after(format!("{} had been solved", plural(self.len() as u64, "position"))))?;
        for part in self.parts[..self.asked].iter().filter(|part| part.rows.len() < LEAST_ROWS) {
            if let Some(failure) = part.failure().filter(|_| part.walks.iter().all(|walk| !walk.is_open())) {
                return Err(failure.clone());
            }
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.parts.iter().map(|part| part.rows.len()).sum()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.parts.iter().flat_map(|part| &part.rows)
    }

    /// The most numbers in a position.
    pub(super) fn longest(&self) -> usize {
        self.rows().map(|row| row.numbers.len()).max().unwrap_or(0)
    }

    /// The largest size up to which every setting that was asked for is complete, in its shortest positions.
    pub(super) fn checked_to(&self) -> u64 {
        let reach = |part: &Part| part.walks.iter().filter(|walk| walk.found > 0).map(|walk| walk.level).max();
        self.parts[..self.asked].iter().filter_map(reach).min().unwrap_or(0).saturating_sub(1).into()
    }

    /// The largest size up to which every setting that was asked for has all its positions of this length, if any.
    fn complete_to(&self, length: usize) -> Option<u32> {
        let level = |part: &Part| {
            part.walks.iter().find(|walk| walk.numbers.len() == length && walk.found > 0).map(|walk| walk.level)
        };
        self.parts[..self.asked].iter().filter_map(level).min()?.checked_sub(1)
    }

    /// The first `count(part)` rows of the first `settings` parts, without lists longer than `longest`.
    pub(super) fn data(&self, target: Target, settings: usize, longest: usize, count: impl Fn(&Part) -> usize) -> Data {
        let parts = &self.parts[..settings];
        let counts: Vec<usize> = parts.iter().map(count).collect();
        let mut rows = Vec::new();
        for index in 0..counts.iter().copied().max().unwrap_or(0) {
            let level = parts.iter().zip(&counts).filter(|pair| index < *pair.1).map(|pair| &pair.0.rows[index]);
            rows.extend(level.filter(|row| row.numbers.len() <= longest).map(|row| match target {
                Target::Value => row.clone(),
                Target::Losing => Row { answer: is_losing(row.answer).into(), ..row.clone() },
            }));
        }
        Data::new(target, self.arity, parts.iter().map(|part| part.constants.clone()).collect(), rows)
    }

    /// Every row.
    pub(super) fn whole(&self, target: Target) -> Data {
        self.data(target, self.parts.len(), usize::MAX, |part| part.rows.len())
    }

    /// A position in words, such as "a = 3, b = 5, K = 2".
    pub(super) fn describe(&self, row: &Row) -> String {
        let numbers = Vec::from_iter(row.numbers.iter().map(|&number| number.into()));
        self.describe_numbers(&numbers, &self.parts[row.setting].constants)
    }

    /// The same for any numbers and values of the constants.
    pub(super) fn describe_numbers(&self, numbers: &[i64], constants: &[i64]) -> String {
        let numbers = Vec::from_iter(numbers.iter().map(i64::to_string));
        let numbers = if self.arity.is_some() { numbers } else { vec![format!("({})", brief(&numbers.join(", ")))] };
        let own = self.names.parameters.iter().zip(numbers).map(|(name, number)| format!("{name} = {number}"));
        let swept = self.names.constants.iter().zip(constants).map(|((name, _), value)| format!("{name} = {value}"));
        own.chain(swept).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn describe_setting(&self, setting: usize) -> Option<String> {
        let each = self.names.constants.iter().zip(&self.parts[setting].constants);
        let words: Vec<String> = each.map(|((name, _), value)| format!("{name} = {value}")).collect();
        (!words.is_empty()).then(|| words.join(", "))
    }

    /// Which positions there are, such as "512 positions: every n up to 511".
    pub(super) fn coverage(&self) -> String {
        let (reach, names) = (self.checked_to(), &self.names.parameters);
        let extent = match self.arity {
            Some(_) => format!("every {} up to {reach}", names.join(", ")),
            None => {
                let levels =
                    Vec::from_iter((1..=LONGEST_LIST).filter_map(|length| Some((length, self.complete_to(length)?))));
                let run = |run: &[(usize, u32)]| match run {
                    [(first, size), .., (last, _)] => format!("{size} in lists of {first} to {last}"),
                    _ => format!("{} in lists of {}", run[0].1, run[0].0),
                };
                format!("all sizes up to {}", Vec::from_iter(levels.chunk_by(|a, b| a.1 == b.1).map(run)).join(", "))
            }
        };
        let used = self.parts.iter().filter(|part| !part.rows.is_empty());
        let span = |(index, (name, _)): (usize, &(String, i64))| {
            let values = used.clone().filter_map(|part| part.constants.get(index));
            Some(format!("{name} from {} to {}", values.clone().min()?, values.max()?))
        };
        let spans: Vec<String> = self.names.constants.iter().enumerate().filter_map(span).collect();
        let settings = if spans.is_empty() {
            String::new()
        } else {
            format!(", for {} of {}", plural(used.count() as u64, "setting"), spans.join(" and "))
        };
        format!("{}: {extent}{settings}", plural(self.len() as u64, "position"))
    }

    /// What a reader should know about how the positions were solved.
    pub(super) fn notes(&self) -> Vec<String> {
        let failure = self.parts[..self.asked].iter().find_map(Part::failure);
        let stopped = failure.map(|error| {
            format!(
                "Some larger positions could not be solved: {}",
                error.to_string().lines().next().unwrap_or_default()
            )
        });
        let draws =
            self.has_draws().then(|| "Some positions are draws, so not losing need not mean winning.".to_owned());
        stopped.into_iter().chain(draws).collect()
    }

    pub(super) fn has_draws(&self) -> bool {
        self.rows().any(|row| row.answer == DRAW)
    }
}

fn names(solver: &Solver, sweep: &Sweep, arity: Option<usize>, budget: &Budget) -> Result<Names> {
    let outline = solver.rule().map(|rule| rule.outline(&solver.settings.constants, budget)).transpose()?;
    let allows_zeros = || solver.rules.valid(&vec![0; arity.unwrap_or(1)], budget).unwrap_or(false);
    let is_restricted = outline.as_ref().map_or_else(|| !allows_zeros(), |outline| outline.has_valid);
    let (parameters, mut fixed) = outline.map(|outline| (outline.parameters, outline.constants)).unwrap_or_default();
    let parameters: Vec<String> = parameters.iter().map(|name| name.trim_start_matches('*').to_owned()).collect();
    let own_value = |name: &String| fixed.iter().find(|constant| constant.0 == *name).map(|constant| constant.1);
    let mut constants: Vec<_> =
        sweep.iter().map(|(name, range)| (name.clone(), own_value(name).unwrap_or(*range.start()))).collect();
    fixed.retain(|(name, _)| sweep.iter().all(|swept| swept.0 != *name));
    constants.extend(fixed);
    let least = sweep.iter().map(|(_, range)| *range.start()).collect();
    Ok(Names { is_restricted, ..Names::new(arity, &parameters, constants, least) })
}

impl Part {
    fn new(constants: Vec<i64>, solver: Solver, arity: Option<usize>, budget: &Budget) -> Self {
        let walks = match arity {
            Some(width) => vec![LevelWalk::new(width, Layout::default())],
            None => {
                let (layout, _) = within(budget, 1000, |short| layout(&solver, short));
                (1..=LONGEST_LIST).map(|length| LevelWalk::new(length, layout)).collect()
            }
        };
        Self { constants, solver, walks, rows: Vec::new(), batches: 0 }
    }

    fn failure(&self) -> Option<&Error> {
        self.walks.iter().find_map(|walk| walk.failure.as_ref())
    }

    fn grow(&mut self, setting: usize, goal: usize, mut work: Work, budget: &Budget) -> Result<()> {
        let shared = self.walks.len() > 1;
        // A built-in game may look at the budget for every position, however little that takes.
        let spare = if self.solver.rule().is_none() { BATCH as Work } else { 0 };
        while self.rows.len() < goal && work > 0 {
            match budget.check() {
                Err(error) if error.kind() == ErrorKind::Time => break,
                other => other?,
            }
            let Some(walk) = self.walks.iter_mut().filter(|walk| walk.is_open()).min_by_key(|walk| walk.spent()) else {
                break;
            };
            // One costly list must leave work for the other lengths.
            let (walked, spent) = within(budget, spare + if shared { work.div_ceil(3) } else { work }, |turn| {
                self.solver.set_budget(turn.clone());
                (0..BATCH).try_for_each(|_| {
                    if let Some(answer) = solve(&mut self.solver, &walk.numbers, turn)? {
                        walk.found += 1;
                        walk.moves += walk.numbers.iter().map(|&number| u64::from(number) + 1).sum::<u64>();
                        self.rows.push(Row { numbers: walk.numbers.clone(), setting, answer });
                    }
                    walk.moves += 1;
                    walk.advance();
                    Ok::<(), Error>(())
                })
            });
            let spent = spent.saturating_sub(spare).max(spent.min(1));
            self.batches += 1;
            walk.work += spent;
            work = work.saturating_sub(spent + u64::from(self.batches.is_multiple_of(BATCHES_PER_WORK)));
            match walked {
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) if error.kind() != ErrorKind::Time => walk.failure = Some(error),
                _ => {}
            }
            budget.report("positions", self.rows.len() as u64, None);
        }
        Ok(())
    }
}

/// What `valid` rules out among short lists, and so presumably among long ones.
fn layout(solver: &Solver, budget: &Budget) -> Layout {
    let (mut has_zero, mut has_descent, mut count) = (false, false, 0);
    for length in 2..=4 {
        let mut walk = LevelWalk::new(length, Layout::default());
        while walk.level < 5 && !(has_zero && has_descent) {
            let numbers: SmallVec<[u64; 4]> = walk.numbers.iter().map(|&number| number.into()).collect();
            if solver.rules.valid(&numbers, budget).unwrap_or(false) {
                has_zero |= numbers.contains(&0);
                has_descent |= !numbers.is_sorted();
                count += 1;
            }
            walk.advance();
        }
    }
    if count < 8 { Layout::default() } else { Layout { least: (!has_zero).into(), ascending: !has_descent } }
}

/// The answer for a position, unless it is not valid.
fn solve(solver: &mut Solver, numbers: &[u32], budget: &Budget) -> Result<Option<i64>> {
    let numbers: SmallVec<[u64; LONGEST_LIST]> = numbers.iter().map(|&number| number.into()).collect();
    if !solver.rules.valid(&numbers, budget)? {
        return Ok(None);
    }
    let wants_value = !solver.rules.prefers_outcomes();
    if wants_value
        && solver.convention() == Convention::Normal
        && let Some(value) = solver.rules.small_value(&numbers, budget)?
    {
        return Ok(Some(value.try_into().unwrap_or(WIN)));
    }
    let state = solver.rules.start(Component::new(numbers), budget)?;
    let verdict = solver.ask_within(&[state], 0, wants_value)?;
    Ok(Some(verdict.value().and_then(|value| value.to_i64()).unwrap_or(match verdict.outcome() {
        Outcome::Win => WIN,
        Outcome::Loss => LOSS,
        Outcome::Draw => DRAW,
    })))
}
