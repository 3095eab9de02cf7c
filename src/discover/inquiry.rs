//! The course of a discovery: solve some positions, fit a formula to the smaller ones, test it on the rest, and try
//! again with more positions and more effort.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::check::{self, Check};
use super::data::{Data, Row, Target};
use super::discovery::{Discovery, Formulas};
use super::emit::Sentences;
use super::formula::{Expr, Point};
use super::sample::{Sample, slice};
use super::search::{self, Effort};
use crate::solver::Solver;
use crate::theory::{Budget, Convention, ErrorKind, Result};

/// The time of a search whose solver has no limit.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// The most heaps that are spent on the proof of a period.
const LONGEST_PROOF: u64 = 1 << 20;
/// Lists longer than this only ever test a formula.
const LONGEST_FITTED: usize = 7;

/// Looks for the formula of a game, or tests a guess. It keeps to the budget of the solver, or to 10 seconds if that
/// has no time limit.
///
/// ```
/// use grundy::discover::Search;
/// use grundy::{Rule, Settings, Solver};
///
/// let rule = Rule::new("bash.py", "K = 3\ndef moves(n):\n    return range(max(n - K, 0), n)\n");
/// let solver = Solver::from_rule(&rule, &Settings::default())?;
/// let found = Search::new().with_sweep("K", 1..=6).run(&solver)?;
/// assert_eq!(found.value(), Some("value(n) = n % (K + 1)"));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Search {
    sweep: Vec<(String, RangeInclusive<i64>)>,
}

impl Search {
    /// A search in the game as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Varies the constant `name` of a rule file over `values`, so that the formula can use it.
    #[must_use]
    pub fn with_sweep(mut self, name: &str, values: RangeInclusive<i64>) -> Self {
        self.sweep.push((name.to_owned(), values));
        self
    }

    /// Finds the simplest formulas for the value and for the losing positions. Finding none is not an error.
    pub fn run(&self, solver: &Solver) -> Result<Discovery> {
        let (budget, time) = clock(solver);
        // The rest of the time is for the last test and the report.
        let budget = slice(&budget, time.mul_f64(0.92));
        let sample = Sample::new(solver, &self.sweep, true, &budget)?;
        Inquiry::new(sample, budget, time).finish(solver)
    }

    /// Tests `guess`, a Python expression in the parameters and constants of the game. A condition is taken for the
    /// losing positions and anything else for the value, unless it starts with `losing =` or `value =`.
    ///
    /// ```
    /// let check = grundy::discover::Search::new().check(&grundy::Solver::new("sub:1,3,4")?, "n % 2 == 0")?;
    /// assert_eq!(check.counterexample().unwrap().numbers(), [4]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn check(&self, solver: &Solver, guess: &str) -> Result<Check> {
        let (budget, time) = clock(solver);
        check::run(Sample::new(solver, &self.sweep, false, &budget)?, guess, time, &budget)
    }
}

/// What the questions of a problem need of a discovery.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub(crate) constants: Vec<String>,
    /// Values of the constants, the small ones first.
    pub(crate) settings: Vec<Vec<i64>>,
    /// How many of the settings a formula is fitted to. The others only test it.
    pub(crate) fitted: usize,
    /// Whether the losing positions alone would not do.
    pub(crate) needs_value: bool,
    /// Whether only a formula that shows at a glance is wanted.
    pub(crate) is_quick: bool,
}

impl Aim {
    pub(crate) fn run(&self, solver: &Solver) -> Result<Discovery> {
        let (budget, time) = clock(solver);
        let range = |index: usize| {
            let values = self.settings.iter().map(|setting| setting[index]);
            values.clone().min().unwrap_or(0)..=values.max().unwrap_or(0)
        };
        let sweep = Vec::from_iter(self.constants.iter().enumerate().map(|(index, name)| (name.clone(), range(index))));
        let mut sample = Sample::with_settings(solver, &sweep, self.settings.clone(), self.fitted, &budget)?;
        // The problem keeps its other constants, and its readers say what is valid.
        sample.names.constants.truncate(sweep.len());
        sample.names.is_restricted = false;
        Inquiry { needs_value: self.needs_value, is_quick: self.is_quick, ..Inquiry::new(sample, budget, time) }
            .finish(solver)
    }
}

fn clock(solver: &Solver) -> (Budget, Duration) {
    let mut budget = solver.settings.budget.clone();
    budget.restart();
    // A day is as good as for ever, and leaves room for arithmetic.
    let time = budget.time_left().unwrap_or(USUAL_TIME).min(Duration::from_secs(86_400));
    (if budget.time_left().is_some() { budget } else { budget.with_time(time) }, time)
}

struct Inquiry {
    sample: Sample,
    budget: Budget,
    /// The whole of the time, of which each step gets a share.
    time: Duration,
    /// How many settings, and how many positions of each, formulas may be fitted to.
    settings: usize,
    count: usize,
    found: Formulas,
    /// The last formula that fitted and then failed, in words.
    refuted: Option<String>,
    needs_value: bool,
    is_quick: bool,
}

impl Inquiry {
    fn new(sample: Sample, budget: Budget, time: Duration) -> Self {
        let (settings, found) = (sample.asked, Formulas::default());
        Self { sample, budget, time, settings, count: 0, found, refuted: None, needs_value: true, is_quick: false }
    }

    fn finish(mut self, solver: &Solver) -> Result<Discovery> {
        let mut notes = Vec::new();
        match self.pursue() {
            Err(error) if error.kind() == ErrorKind::Time => {
                notes.push("The time ran out before the search was complete.".to_owned())
            }
            other => other?,
        }
        self.retest();
        if self.found.is_empty() {
            notes.extend(self.refuted);
        }
        Ok(Discovery::new(solver, &self.sample, self.found, notes))
    }

    fn share(&self, percent: f64) -> Duration {
        self.time.mul_f64(percent / 100.0)
    }

    /// How many times larger than its fitted part the sample is at least.
    fn margin(&self) -> usize {
        if self.sample.arity == Some(1) { 2 } else { 3 }
    }

    fn goal(&self, effort: Effort) -> usize {
        let goals = match self.sample.arity {
            Some(1) => [256, 2048, 16_384],
            Some(2) => [1024, 4096, 9216],
            _ => [2048, 10_000, 32_000],
        };
        (goals[effort as usize] / self.sample.asked.div_ceil(4)).max(goals[0] / 2)
    }

    fn pursue(&mut self) -> Result<()> {
        if self.prove()? {
            return Ok(());
        }
        for (effort, percent) in [(Effort::Glance, 4.0), (Effort::Usual, 6.0), (Effort::Thorough, 12.0)] {
            self.count = self.count.max(self.goal(effort));
            self.sample.grow(self.count * self.margin(), self.share(percent))?;
            let has_values = self.sample.rows().all(|row| row.answer >= 0);
            if effort == Effort::Thorough {
                // The time may not suffice for both, and the losing positions are the likelier to have a formula.
                self.retest();
                if self.found.losing.is_none() {
                    self.found.losing = self.attempt(Target::Losing, effort)?;
                }
            }
            // With three numbers or more, values that have resisted so far are almost always irregular.
            let is_hopeless = effort == Effort::Thorough
                && self.found.losing.is_some()
                && self.sample.arity.is_none_or(|arity| arity > 2);
            if has_values && !is_hopeless {
                self.found.value = self.attempt(Target::Value, effort)?;
            }
            self.retest();
            if self.found.losing.is_none() && (effort < Effort::Thorough || self.found.value.is_some()) {
                let effort = if self.found.value.is_some() { Effort::Glance } else { effort };
                self.found.losing = self.attempt(Target::Losing, effort)?;
            }
            self.retest();
            let is_enough = self.found.losing.is_some() && !(has_values && self.needs_value);
            if self.found.value.is_some() || is_enough || self.is_quick {
                break;
            }
        }
        Ok(())
    }

    /// Takes the formulas from a theorem about the game, if it has one.
    fn prove(&mut self) -> Result<bool> {
        let budget = slice(&self.budget, self.share(10.0));
        let [part] = &mut self.sample.parts[..] else { return Ok(false) };
        if part.solver.convention() != Convention::Normal || self.sample.arity != Some(1) {
            return Ok(false);
        }
        let rules = &mut part.solver.rules;
        let proof =
            rules.heap_formula(&budget).and_then(|formula| match formula.as_ref().and_then(Formulas::of_theorem) {
                Some(formulas) => Ok(Some(formulas)),
                None => {
                    let proved = rules.proved_period(LONGEST_PROOF, &budget)?;
                    proved.map(|(period, values)| Formulas::of_period(&period, &values, &self.budget)).transpose()
                }
            });
        match proof {
            Ok(Some(formulas)) => self.found = formulas,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        Ok(!self.found.is_empty())
    }

    /// The simplest formula for the smaller positions, if it also holds for the larger ones.
    fn attempt(&mut self, target: Target, effort: Effort) -> Result<Option<Expr>> {
        for _ in 0..3 {
            let (count, margin) = (self.count, self.margin());
            let longest = self.sample.arity.unwrap_or(self.sample.longest().saturating_sub(1).min(LONGEST_FITTED));
            let fitted = self.sample.data(target, self.settings, longest, |part| count.min(part.rows.len() / margin));
            self.budget.report("rounds of the search", effort as u64, Some(3));
            let Some(formula) = search::best(&fitted, effort, &self.budget)? else { break };

            let Some(wrong) = self.test(&formula, target)? else {
                if !self.was_challenged(&formula, target, fitted.extent) {
                    self.sample.grow(1 << 17, self.share(15.0))?;
                    if !self.was_challenged(&formula, target, fitted.extent)
                        || refute(&formula, &self.sample.whole(target)).is_some()
                    {
                        break;
                    }
                }
                self.found.fitted = self.found.fitted.max((fitted.rows.len(), fitted.extent));
                return Ok(Some(formula));
            };
            self.note_refutation(&formula, target, &wrong);
            let index = self.sample.parts[wrong.setting].rows.iter().position(|row| row.numbers == wrong.numbers);
            let needed = 2 * index.unwrap_or(0);
            if wrong.setting >= self.settings {
                // The last setting is never fitted.
                self.settings = self.settings.max(self.sample.parts.len() - 1);
            }
            self.count = count.max(needed.min(2 * self.goal(Effort::Thorough)));
            self.sample.grow(self.count * margin, self.share(5.0))?;
            if self.settings == fitted.settings.len() && self.count == count {
                break;
            }
        }
        Ok(None)
    }

    /// The first position that refutes `formula`, after solving as many more as it deserves.
    fn test(&mut self, formula: &Expr, target: Target) -> Result<Option<Row>> {
        // The longer a formula, the more it could owe to chance.
        let percent = if formula.size() <= 7 { 0.4 } else { 4.0 };
        let percent = if self.found.value.is_some() { 0.0 } else { percent };
        for (goal, percent) in [(0, 0.0), (2 * self.count * self.margin(), percent * 2.0), (1 << 17, percent)] {
            self.sample.grow(goal, self.share(percent))?;
            if let Some(wrong) = refute(formula, &self.sample.whole(target)) {
                return Ok(Some(wrong));
            }
        }
        Ok(None)
    }

    /// Whether the positions beyond `extent` could have refuted `formula`. One unbroken run of answers cannot, unless
    /// the formula says that the run never ends.
    fn was_challenged(&self, formula: &Expr, target: Target, extent: u32) -> bool {
        let whole = self.sample.whole(target);
        let never_changes = || {
            let far = std::iter::successors(Some(i128::from(whole.extent)), |size| Some(size + size / 8 + 1));
            let at = |size| {
                formula
                    .evaluate(Point { numbers: &vec![size; whole.arity.unwrap_or(1)], constants: &whole.settings[0] })
            };
            far.take_while(|&size| size < 1 << 40).all(|size| at(size) == at(whole.extent.into()))
        };
        whole.extent > extent && (whole.changes(extent + 1) > 0 || never_changes())
    }

    /// Drops a formula that the positions solved since its test refute.
    fn retest(&mut self) {
        if self.found.theorem.is_some() || self.found.tested == self.sample.len() {
            return;
        }
        self.found.tested = self.sample.len();
        for target in [Target::Value, Target::Losing] {
            let Some(formula) = self.found.of(target).take() else { continue };
            match refute(&formula, &self.sample.whole(target)) {
                Some(wrong) => self.note_refutation(&formula, target, &wrong),
                None => *self.found.of(target) = Some(formula),
            }
        }
    }

    fn note_refutation(&mut self, formula: &Expr, target: Target, wrong: &Row) {
        let mut sentences = Sentences::new(&self.sample.names);
        let claim = if target == Target::Value { sentences.value(formula) } else { sentences.losing(formula) };
        if sentences.definitions().is_empty() && formula.size() <= 30 {
            let position = self.sample.describe(wrong);
            self.refuted = Some(format!("In small positions {claim}, but that fails at {position}."));
        }
    }
}

fn refute(formula: &Expr, data: &Data) -> Option<Row> {
    data.rows.iter().find(|row| !data.agrees(formula, row)).cloned()
}
