//! What can be asked of a discovery.

use std::ops::RangeInclusive;

use super::check::{self, Check};
use super::discovery::Discovery;
use super::inquiry::Inquiry;
use super::sample::Sample;
use super::work::Allowance;
use crate::solver::Solver;
use crate::theory::Result;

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
        let (allowance, budget) = Allowance::begin(&solver.settings.budget);
        let sample = Sample::new(solver, &self.sweep, true, &budget)?;
        Inquiry::new(sample, budget, allowance).finish(solver)
    }

    /// The same search, which keeps only what it proves for every position.
    pub(super) fn run_for_theorems(solver: &Solver) -> Result<Discovery> {
        let (allowance, budget) = Allowance::begin(&solver.settings.budget);
        Inquiry::new(Sample::new(solver, &[], false, &budget)?, budget, allowance).needing_proof().finish(solver)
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
        let (allowance, budget) = Allowance::begin(&solver.settings.budget);
        check::run(Sample::new(solver, &self.sweep, false, &budget)?, guess, allowance, &budget)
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
        let (allowance, budget) = Allowance::begin(&solver.settings.budget);
        let range = |index: usize| {
            let values = self.settings.iter().map(|setting| setting[index]);
            values.clone().min().unwrap_or(0)..=values.max().unwrap_or(0)
        };
        let sweep = Vec::from_iter(self.constants.iter().enumerate().map(|(index, name)| (name.clone(), range(index))));
        let mut sample = Sample::with_settings(solver, &sweep, self.settings.clone(), self.fitted, &budget)?;
        // The problem keeps its other constants, and its readers say what is valid.
        sample.names.constants.truncate(sweep.len());
        sample.names.is_restricted = false;
        Inquiry::new(sample, budget, allowance).aiming(self.needs_value, self.is_quick).finish(solver)
    }
}
