//! The table of a heap game, which grows until it answers the question or proves a period.

use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::moves::Sequence;
use super::saltus::Pattern;
use super::tabulate::{self, Tabulator};
use super::{Rules, certificate};
use crate::engine::explain::brief;
use crate::theory::{Budget, Error, ErrorKind, Number, Period, Result, Setting, Values, each_width};

/// The least time that is spent seeking a period for a heap that no table could hold.
const LEAST_SEARCH: Duration = Duration::from_secs(5);
/// The table grows in steps of about this long, between which it reports progress and may be saved.
const STEP: Duration = Duration::from_millis(100);
/// A table of more bytes than this is handed over instead of copied.
const LARGEST_COPY: usize = 32 << 20;

/// Fails unless the values of heaps 0 to `to` fit the budget at `width` bytes each, and says how many would.
pub(super) fn fit_table(to: u64, width: u64, budget: &Budget) -> Result<()> {
    let bytes = to.saturating_add(1).saturating_mul(width);
    let addressable = budget.clone().with_bytes(budget.bytes().min(isize::MAX as u64));
    let fitting = (addressable.bytes() / width).saturating_sub(1);
    let hint = |error: Error| error.with_hint(format!("a table up to {fitting} would fit"));
    addressable.fit(bytes, format_args!("a table up to {to}")).map_err(hint)
}

/// How long a table goes on growing.
#[derive(Clone, Copy)]
struct Goal {
    length: usize,
    /// Whether a period is what is wanted, so that it is sought often.
    eager: bool,
    until: Option<Duration>,
}

pub(super) struct HeapValues {
    rules: Rules,
    values: Values,
    period: Option<Period>,
    /// The period taken apart, if it is a code's and has a saltus.
    pattern: Option<Pattern>,
    /// The last such period that could not be proved.
    unproved: Option<Period>,
    tabulator: Box<dyn Tabulator>,
    /// The length of the table when a period was last sought in it.
    examined: usize,
    checkpoint: Option<Checkpoint>,
}

impl HeapValues {
    pub(super) fn new(rules: Rules, resumed: Option<(Checkpoint, Values)>) -> Self {
        let (checkpoint, values) = resumed.unzip();
        let tabulator = tabulate::for_rules(&rules);
        Self {
            rules,
            values: values.unwrap_or_default(),
            period: None,
            pattern: None,
            unproved: None,
            tabulator,
            examined: 0,
            checkpoint,
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn sequence(&self) -> Sequence<'_> {
        Sequence { values: &self.values, period: self.period.as_ref(), monoid: None, pattern: self.pattern.as_ref() }
    }

    /// Makes `sequence` answer for every heap up to `size`.
    #[inline]
    pub(super) fn cover(&mut self, size: &Number, budget: &Budget) -> Result<()> {
        let is_held = size.to_u64().is_some_and(|size| size < self.values.len() as u64);
        if is_held || self.period.is_some() { Ok(()) } else { self.reach(size, budget) }
    }

    fn reach(&mut self, size: &Number, budget: &Budget) -> Result<()> {
        let (length, room) = (self.values.len(), self.room(budget));
        if let Some(size) = size.to_u64().filter(|&size| size < room as u64) {
            // Heaps that are asked for one after another must not each pay for a start.
            let length = (size as usize + 1).max(length + length / 16).min(room);
            return self.grow(Goal { length, eager: false, until: None }, budget);
        }
        let beyond = format!("a pile of {} is beyond any table that fits the memory budget", brief(size));
        let undecided = |cause: &str| Error::new(ErrorKind::Undecided, format!("{beyond}, and {cause}"));
        if !certificate::has_theorem(&self.rules) || certificate::fewest_values(&self.rules) >= room as u64 {
            let hint = format!("piles below {room} would fit, and more memory allows larger ones");
            return Err(undecided("no period of this game can be proved")
                .with_hint(hint)
                .with_setting(Setting::Memory));
        }
        let patience = budget.time_left().map_or(LEAST_SEARCH, |time| (time / 12).max(LEAST_SEARCH));
        self.grow(Goal { length: room, eager: true, until: budget.now().checked_add(patience) }, budget)?;
        if self.period.is_some() {
            return Ok(());
        }
        let cause = format!("the piles up to {} prove no period", self.values.len().saturating_sub(1));
        Err(undecided(&cause)
            .with_hint("the search takes a twelfth of the time limit, so a longer one goes further")
            .with_setting(Setting::Time))
    }

    /// Seeks a period for a few milliseconds at most.
    pub(super) fn glance(&mut self, budget: &Budget) -> Result<()> {
        self.seek_period((self.tabulator.quick_length() - 1) as u64, budget)
    }

    /// Seeks a period among the heaps up to `to`, or as many of them as fit.
    pub(super) fn seek_period(&mut self, to: u64, budget: &Budget) -> Result<()> {
        if !certificate::has_theorem(&self.rules) || certificate::fewest_values(&self.rules) > to {
            return Ok(());
        }
        let length = to.saturating_add(1).min(self.room(budget) as u64) as usize;
        self.grow(Goal { length, eager: true, until: None }, budget)
    }

    /// The values of heaps 0 to `to`.
    pub(super) fn values(&mut self, to: u64, budget: &Budget) -> Result<Values> {
        if self.period.is_none() {
            fit_table(to, self.bytes_for_each_heap(), budget)?;
            self.grow(Goal { length: to as usize + 1, eager: false, until: None }, budget)?;
        }
        let Some(period) = &self.period else { return Ok(self.first(to as usize + 1)) };
        let largest = (to / period.length).saturating_mul(period.saltus).saturating_add(self.values.max());
        fit_table(to, Values::width_for(largest) as u64, budget)?;
        let (length, start, end) = (to as usize + 1, period.preperiod as usize, period.preperiod + period.length);
        let mut values: Values = self.values.iter().take(length.min(end as usize)).collect();
        each_width!(&mut values, list => tabulate::reserve(list, length))?;
        let mut meter = budget.meter();
        while values.len() < length {
            let have = values.len();
            if period.saltus == 0 {
                budget.check()?;
                each_width!(&mut values, list => list.extend_from_within(start..have.min(start + length - have)));
            } else {
                meter.spend(1)?;
                values.push(values.get(have - period.length as usize) + period.saltus);
            }
        }
        Ok(values)
    }

    /// The first `length` values. A large table is given away, and starts again if it is needed.
    fn first(&mut self, length: usize) -> Values {
        if length * self.values.width() <= LARGEST_COPY || length <= self.values.len() / 2 {
            return self.values.prefix(length);
        }
        let mut values = std::mem::take(&mut self.values);
        (self.tabulator, self.examined) = (tabulate::for_rules(&self.rules), 0);
        values.truncate(length);
        values
    }

    fn bytes_for_each_heap(&self) -> u64 {
        self.tabulator.bytes_for_each_heap().max(self.values.width() as u64)
    }

    /// The most values that fit the budget.
    fn room(&self, budget: &Budget) -> usize {
        (budget.bytes().min(isize::MAX as u64) / self.bytes_for_each_heap()) as usize
    }

    /// Grows to the goal, or until a period is proved. The checkpoint is saved however that ends.
    fn grow(&mut self, goal: Goal, budget: &Budget) -> Result<()> {
        let grown = self.grow_in_steps(goal, budget);
        let saved = self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&self.values));
        saved.and(grown).map_err(|error| match self.values.len().checked_sub(1) {
            Some(last) => error.after(format_args!("the table reached heap {last}")),
            None => error,
        })
    }

    fn seek_saltus(&mut self, budget: &Budget) -> Result<()> {
        let (Rules::Code(code), None) = (&self.rules, &self.period) else { return Ok(()) };
        let period = certificate::suggested_saltus(code, &self.values, budget)?;
        let Some(period) = period.filter(|period| self.unproved.as_ref() != Some(period)) else { return Ok(()) };
        self.pattern = match Pattern::proved(code, &self.values, &period, budget) {
            // The table itself may still fit.
            Err(error) if error.kind() == ErrorKind::Memory => None,
            pattern => pattern?,
        };
        *if self.pattern.is_some() { &mut self.period } else { &mut self.unproved } = Some(period);
        Ok(())
    }

    fn grow_in_steps(&mut self, goal: Goal, budget: &Budget) -> Result<()> {
        let mut step = 64;
        loop {
            let have = self.values.len();
            let is_last = have >= goal.length || goal.until.is_some_and(|until| budget.now() >= until);
            let due = self.examined + (self.examined / if goal.eager { 8 } else { 1 }).max(32);
            if self.period.is_none() && have > self.examined && (have >= due || is_last && goal.eager) {
                self.period = certificate::prove(&self.rules, &self.values, budget)?;
                self.seek_saltus(budget)?;
                self.examined = have;
                continue;
            }
            if is_last || self.period.is_some() {
                return Ok(());
            }
            let (length, started) = ((have + step).min(due).min(goal.length), budget.now());
            fit_table(length as u64 - 1, self.values.width() as u64, budget)?;
            self.tabulator.extend(&mut self.values, length, budget)?;
            let speed_up = STEP.div_duration_f64(budget.since(started)).min(4.0);
            step = (((length - have) as f64 * speed_up) as usize).max(if speed_up > 1.0 { step } else { 1 });
            budget.check()?;
            budget.report("heaps", length as u64, goal.until.is_none().then_some(goal.length as u64));
            if let Some(checkpoint) = self.checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due()) {
                checkpoint.save(&self.values)?;
            }
        }
    }
}
