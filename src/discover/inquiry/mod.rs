//! The course of a discovery: solve some positions, fit a formula to the smaller ones, test it on the rest and far
//! beyond them, and try again with more positions and more effort.

mod scaling;

use super::data::{Data, Row, Target};
use super::discovery::{Discovery, Formulas};
use super::emit::Sentences;
use super::far::{self, FarTest, Trial};
use super::formula::{Expr, Point};
use super::proof::{self, Attempt};
use super::sample::Sample;
use super::search::{self, Effort};
use super::work::{Allowance, Work, within};
use crate::prove::Prover;
use crate::solver::Solver;
use crate::theory::{Budget, Convention, ErrorKind, Result};

/// The most heaps that are spent on the proof of a period.
const LONGEST_PROOF: u64 = 1 << 20;
/// Lists longer than this only ever test a formula.
const LONGEST_FITTED: usize = 7;
/// The most positions that test a formula.
const MOST_TESTED: usize = 1 << 17;

pub(super) struct Inquiry {
    sample: Sample,
    /// The clock for fitting stops first, so that a formula which turns up late can still be tested.
    fitting: Budget,
    budget: Budget,
    allowance: Allowance,
    /// How many settings, and how many positions of each, formulas may be fitted to.
    settings: usize,
    count: usize,
    found: Formulas,
    far: Option<FarTest>,
    /// The formulas that agree with the table and were turned down beyond it.
    rejected: Vec<(Target, Expr)>,
    /// For the values and for the losing positions, the last formula that fitted and then failed, in words.
    refuted: [Option<String>; 2],
    needs_value: bool,
    is_quick: bool,
    /// Whether a formula is kept only if it is proved.
    needs_proof: bool,
}

/// What became of a formula that agrees with the table.
enum Judgement {
    Accepted,
    /// With the position at which it fails or cannot be tested, if one is known, and the constants there.
    Rejected(Option<(Vec<i64>, Vec<i64>)>),
}

impl Inquiry {
    pub(super) fn new(mut sample: Sample, budget: Budget, allowance: Allowance) -> Self {
        let (fitting, budget) = (budget.slice(allowance.time(88.0)), budget.slice(allowance.time(97.0)));
        sample.budget = sample.budget.slice(allowance.time(92.0));
        let (settings, (found, far, rejected, refuted)) = (sample.asked, Default::default());
        let (needs_value, is_quick) = (true, false);
        Self {
            sample,
            fitting,
            budget,
            allowance,
            settings,
            count: 0,
            found,
            far,
            rejected,
            refuted,
            needs_value,
            is_quick,
            needs_proof: false,
        }
    }

    /// Without `needs_value` the losing positions will do, and with `is_quick` there is one round.
    pub(super) fn aiming(self, needs_value: bool, is_quick: bool) -> Self {
        Self { needs_value, is_quick, ..self }
    }

    pub(super) fn needing_proof(self) -> Self {
        Self { needs_proof: true, ..self }
    }

    pub(super) fn finish(mut self, solver: &Solver) -> Result<Discovery> {
        let mut notes = Vec::new();
        match self.pursue().and_then(|()| self.fitting.check()) {
            Err(error)
                if error.kind() == ErrorKind::Time
                    && (self.found.theorem.is_some() || self.found.is_proved(Target::Value)) => {}
            Err(error) if error.kind() == ErrorKind::Time => {
                notes.push("The time ran out before the search was complete, so another run may find more.".to_owned())
            }
            other => other?,
        }
        self.retest();
        if self.found.theorem.is_none() && !self.found.is_proved(Target::Value) && self.prove(true)? {
            notes.clear();
        }
        self.note_period()?;
        let has_rejected_value = self.has_rejected(Target::Value);
        if self.needs_proof {
            self.found.keep_proved();
        }
        let [value, losing] = self.refuted;
        if self.found.is_empty() {
            self.found.failure = value.or(losing);
        } else if self.found.value.is_none() && has_rejected_value {
            self.found.failure = value;
        }
        notes.extend(self.found.failure.clone());
        Ok(Discovery::new(solver, &self.sample, self.found, notes))
    }

    fn has_rejected(&self, target: Target) -> bool {
        self.rejected.iter().any(|rejected| rejected.0 == target)
    }

    fn share(&self, percent: f64) -> Work {
        self.allowance.share(percent)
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
        if self.prove(false)? {
            return Ok(());
        }
        for (effort, percent) in [(Effort::Glance, 4.0), (Effort::Usual, 6.0), (Effort::Thorough, 12.0)] {
            self.count = self.count.max(self.goal(effort));
            self.sample.grow(self.count * self.margin(), self.share(percent))?;
            if self.round(effort)? || self.is_quick || effort == Effort::Glance && self.scale_down()? {
                return Ok(());
            }
            if effort == Effort::Usual && self.found.is_empty() && self.has_rejected(Target::Losing) {
                return Ok(());
            }
        }
        // With nothing to show, what is left goes into larger tables, in which a long pattern may appear.
        for percent in [12.0, 20.0] {
            let before = self.sample.len();
            if self.says_something() || !self.rejected.is_empty() && self.found.is_empty() {
                break;
            }
            self.count *= 3;
            self.sample.grow(self.count * self.margin(), self.share(percent))?;
            if self.sample.len() > before + before / 4 && self.round(Effort::Usual)? {
                break;
            }
        }
        Ok(())
    }

    /// Tries for both formulas, and tells whether enough has been found.
    fn round(&mut self, effort: Effort) -> Result<bool> {
        let has_values = self.sample.rows().all(|row| row.answer >= 0);
        if effort == Effort::Thorough {
            // The time may not suffice for both, and the losing positions are the likelier to have a formula.
            self.retest();
            if self.found.losing.is_none() {
                self.attempt(Target::Losing, effort)?;
            }
        }
        // With three numbers or more, values that have resisted so far are almost always irregular.
        let is_hopeless =
            effort == Effort::Thorough && self.says_something() && self.sample.arity.is_none_or(|arity| arity > 2);
        if has_values && !is_hopeless {
            self.attempt(Target::Value, effort)?;
        }
        self.retest();
        if self.found.losing.is_none() && (effort < Effort::Thorough || self.found.value.is_some()) {
            self.attempt(Target::Losing, if self.found.value.is_some() { Effort::Glance } else { effort })?;
        }
        self.retest();
        Ok(self.found.value.is_some() || self.found.losing.is_some() && !(has_values && self.needs_value))
    }

    /// Whether there is a condition for the losing positions that says more than that a few small ones lose.
    fn says_something(&self) -> bool {
        let whole = self.found.losing.as_ref().map(|_| self.sample.whole(Target::Losing));
        whole.is_some_and(|whole| whole.changes(whole.extent / 8 + 1) > 0)
    }

    /// Takes the formulas from a theorem about the game, or about a built-in one with the same moves. For a
    /// subtraction game in disguise that is the last resort, since the search finds plainer formulas.
    fn prove(&mut self, is_last_resort: bool) -> Result<bool> {
        let work = self.share(10.0);
        let [part] = &mut self.sample.parts[..] else { return Ok(false) };
        if part.solver.convention() != Convention::Normal || self.sample.arity != Some(1) {
            return Ok(false);
        }
        let twin = Prover::new(&part.solver, &self.budget).and_then(|prover| prover.twin()).ok().flatten();
        let mut twin = twin.filter(|twin| twin.name().starts_with("sub:") == is_last_resort);
        if is_last_resort && twin.is_none() {
            return Ok(false);
        }
        let name = twin.as_ref().map(|twin| twin.name().to_owned());
        let rules = &mut twin.as_mut().unwrap_or(&mut part.solver).rules;
        let (proof, _) = within(&self.budget, work, |short| {
            if let Some(formulas) = rules.heap_formula(short)?.as_ref().and_then(Formulas::of_theorem) {
                return Ok(Some(formulas));
            }
            let proved = rules.proved_period(LONGEST_PROOF, short)?;
            proved.map(|(period, values)| Formulas::of_period(&period, &values, &self.budget)).transpose()
        });
        match proof {
            Ok(Some(mut formulas)) => {
                if let (Some(theorem), Some(name)) = (&mut formulas.theorem, name) {
                    *theorem = format!("{theorem}, as the rule has just the moves of {name}");
                }
                self.found = formulas;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        Ok(self.found.theorem.is_some())
    }

    /// Finds the simplest formula for the smaller positions, and keeps it if it also holds for the larger ones.
    fn attempt(&mut self, target: Target, effort: Effort) -> Result<()> {
        // A simple formula that explains the table hides any other, however hard the search. Only more positions help.
        let effort = if self.has_rejected(target) { Effort::Glance } else { effort };
        for _ in 0..3 {
            let (count, margin) = (self.count, self.margin());
            let longest = self.sample.arity.unwrap_or(self.sample.longest().saturating_sub(1).min(LONGEST_FITTED));
            let fitted = self.sample.data(target, self.settings, longest, |part| count.min(part.rows.len() / margin));
            self.budget.report("rounds of the search", effort as u64, Some(3));
            let Some(formula) = search::best(&fitted, effort, &self.fitting)? else { break };

            let mut wrong = self.test(&formula, target)?;
            if wrong.is_none() && !self.was_challenged(&formula, target, fitted.extent) {
                self.sample.grow(MOST_TESTED, self.share(15.0))?;
                wrong = refute(&formula, &self.sample.whole(target));
                if wrong.is_none() && !self.was_challenged(&formula, target, fitted.extent) {
                    break;
                }
            }
            if wrong.is_none() {
                let mut judgement = self.judge(&formula, target)?;
                // A position that the table can reach teaches the next fit, or dispels the doubt.
                if let Judgement::Rejected(Some((numbers, constants))) = &judgement
                    && self.reach(numbers, constants)?
                {
                    wrong = refute(&formula, &self.sample.whole(target));
                    self.rejected.pop();
                    if wrong.is_none() {
                        judgement = self.judge(&formula, target)?;
                    }
                }
                if matches!(judgement, Judgement::Accepted) && self.found.far[target as usize].coverage.is_thin() {
                    self.sample.grow(MOST_TESTED, self.share(if formula.size() <= 7 { 1.0 } else { 5.0 }))?;
                    wrong = refute(&formula, &self.sample.whole(target));
                }
                if matches!(judgement, Judgement::Accepted) && wrong.is_none() {
                    self.found.fitted = self.found.fitted.max((fitted.rows.len(), fitted.extent));
                    *self.found.of(target) = Some(formula);
                    if target == Target::Value && self.found.is_proved(target) && !self.found.is_proved(Target::Losing)
                    {
                        // It is found again if it follows from the values.
                        self.found.losing = None;
                    }
                    break;
                }
            }
            let Some(wrong) = wrong else { break };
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
        Ok(())
    }

    /// The one place where a formula that agrees with the table is accepted, or turned down for what lies beyond.
    fn judge(&mut self, formula: &Expr, target: Target) -> Result<Judgement> {
        if self.rejected.iter().any(|rejected| rejected.0 == target && rejected.1 == *formula) {
            return Ok(Judgement::Rejected(None));
        }
        if let Some(judgement) = self.judge_by_proof(formula, target)? {
            return Ok(judgement);
        }
        let (failure, position) = match self.try_far(formula, target)? {
            Trial::Passed(grounds) => {
                self.found.far[target as usize] = grounds;
                return Ok(Judgement::Accepted);
            }
            Trial::Contradicted(constants, wrong) => {
                let position = self.sample.describe_numbers(&wrong.numbers, &constants);
                (format!("the moves from {position} contradict that"), Some((wrong.numbers, constants)))
            }
            Trial::Doubted(doubt, _) => {
                let constants = self.sample.parts[0].constants.clone();
                (far::in_words(&self.sample, &doubt), doubt.numbers.map(|numbers| (numbers, constants)))
            }
        };
        self.note_failure(formula, target, &failure);
        self.rejected.push((target, formula.clone()));
        Ok(Judgement::Rejected(position))
    }

    /// The judgement of the prover, if that settles it.
    fn judge_by_proof(&mut self, formula: &Expr, target: Target) -> Result<Option<Judgement>> {
        let budget = self.budget.slice(self.allowance.time(30.0));
        let claim = |constants: &[i64]| formula.claim(proof::subject(target), constants);
        let attempt = proof::attempt(&self.sample, |part| claim(&part.constants), &budget)?;
        // Beside proved values, a condition for the losing positions is right if it says that they are 0.
        let values =
            self.found.value.as_ref().filter(|_| self.found.is_proved(Target::Value) && target == Target::Losing);
        self.found.unproved[target as usize] = None;
        Ok(match (attempt, values) {
            (Attempt::Proved(proven), _) => {
                let is_whole = proven.part.is_none();
                self.found.proofs.push((target, formula.clone(), proven));
                is_whole.then_some(Judgement::Accepted)
            }
            (Attempt::Refuted(setting, wrong), _) => {
                let numbers = Vec::from_iter(wrong.numbers.iter().map(|&number| number as i64));
                let constants = self.sample.parts[setting].constants.clone();
                self.note_failure(
                    formula,
                    target,
                    &format!("that fails at {}", self.sample.describe_numbers(&numbers, &constants)),
                );
                self.rejected.push((target, formula.clone()));
                Some(Judgement::Rejected(Some((numbers, constants))))
            }
            (Attempt::Open(_), Some(values)) => {
                let values = values.claim(proof::subject(Target::Value), &[]);
                let differs = Prover::new(&self.sample.parts[0].solver, &budget)
                    .and_then(|prover| prover.compare(&claim(&[]), &values));
                Some(if matches!(differs, Ok(None)) { Judgement::Accepted } else { Judgement::Rejected(None) })
            }
            (Attempt::Open(reason), None) => {
                self.found.unproved[target as usize] = reason;
                None
            }
        })
    }

    fn try_far(&mut self, formula: &Expr, target: Target) -> Result<Trial> {
        let far = match &mut self.far {
            Some(far) => far,
            none => none.insert(FarTest::new(&self.sample, &self.budget)?),
        };
        let evaluate = far::answers_of(formula);
        let answers = &mut |_, constants: &[i64], numbers: &[i64], steps: &mut u64| evaluate(constants, numbers, steps);
        far.run(&self.sample, target, answers, self.allowance.far_share(), &self.budget)
    }

    /// Tries to solve every position up to this one, and tells whether that was done.
    fn reach(&mut self, numbers: &[i64], constants: &[i64]) -> Result<bool> {
        let Some(part) = self.sample.parts.iter().position(|part| part.constants == constants) else {
            return Ok(false);
        };
        let top = numbers.iter().copied().max().unwrap_or(0) as u64;
        let count = (top + 1).checked_pow(numbers.len() as u32).filter(|&count| count <= MOST_TESTED as u64);
        let Some(count) = count else { return Ok(false) };
        let goal = if self.sample.arity.is_some() { count as usize + count as usize / 4 } else { MOST_TESTED };
        let is_solved = |sample: &Sample| top < far::solved(sample, part).level(numbers.len());
        let was_solved = is_solved(&self.sample);
        self.sample.grow(goal, self.share(10.0))?;
        Ok(!was_solved && is_solved(&self.sample))
    }

    /// Adds the period of the values that the table suggests, if it holds beyond the table as well.
    fn note_period(&mut self) -> Result<()> {
        if self.far.is_none() && self.found.is_proved(Target::Value) && self.sample.arity == Some(1) {
            self.far = FarTest::new(&self.sample, &self.budget).ok();
        }
        let (Some(formula), Some(far), None) = (&self.found.value, &mut self.far, &self.found.theorem) else {
            return Ok(());
        };
        match far.period(&self.sample, formula, &self.budget) {
            Ok(period) => self.found.period = period,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(_) => {}
        }
        Ok(())
    }

    /// The first position that refutes `formula`, after solving as many more as it deserves.
    fn test(&mut self, formula: &Expr, target: Target) -> Result<Option<Row>> {
        // The longer a formula, the more it could owe to chance.
        let percent = if formula.size() <= 7 { 0.3 } else { 1.0 };
        let percent = if self.found.value.is_some() { 0.0 } else { percent };
        for (goal, percent) in [(0, 0.0), (2 * self.count * self.margin(), percent * 4.0), (MOST_TESTED, percent)] {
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
        self.note_failure(formula, target, &format!("that fails at {}", self.sample.describe(wrong)));
    }

    fn note_failure(&mut self, formula: &Expr, target: Target, failure: &str) {
        let mut sentences = Sentences::new(&self.sample.names);
        let claim = if target == Target::Value { sentences.value(formula) } else { sentences.losing(formula) };
        let is_short = sentences.definitions().is_empty() && formula.size() <= 30;
        let claim = if is_short { &claim } else { "a longer formula holds" };
        self.refuted[target as usize] = Some(format!("In small positions {claim}, but {failure}."));
    }
}

fn refute(formula: &Expr, data: &Data) -> Option<Row> {
    data.rows.iter().find(|row| !data.agrees(formula, row)).cloned()
}
