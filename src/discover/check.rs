//! Tests a user's own guess.

use super::data::{Row, Target};
use super::far::{self, FarTest, Trial};
use super::proof::{self, Attempt, Proven};
use super::sample::{DRAW, Part, Sample, is_losing};
use super::work::{Allowance, within};
use crate::engine::explain::brief;
use crate::prove::{Claim, Prover, Refutation};
use crate::rules::Formula;
use crate::solver::consistency::Contradiction;
use crate::theory::{Budget, Component, Error, ErrorKind, Evidence, Number, Result};

/// How a guess fared in [`Search::check`](super::Search::check).
#[derive(Clone, Debug)]
pub struct Check {
    is_condition: bool,
    summary: String,
    evidence: Option<Evidence>,
    counterexample: Option<Counterexample>,
    /// With the guess as a claim.
    proven: Option<(Proven, String)>,
}

/// The smallest position at which a guess is wrong. Beyond the solved positions, it is one at which the guess disagrees
/// with itself one move later, and what is expected follows from the guess at its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    numbers: Vec<u64>,
    constants: Vec<(String, i64)>,
    expected: i64,
    got: i64,
}

// Its proof holds closures, which change nothing.
impl std::panic::UnwindSafe for Check {}
impl std::panic::RefUnwindSafe for Check {}

impl Check {
    /// Whether the guess was taken for the losing positions, as opposed to the value.
    pub fn is_condition(&self) -> bool {
        self.is_condition
    }

    /// The result in a sentence or two.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// How far the guess holds, unless it is wrong.
    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// Where the guess is wrong, if anywhere.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// See [`Discovery::explain`](super::Discovery::explain).
    pub fn explain(&self, budget: &Budget) -> Result<Vec<String>> {
        self.proven.as_ref().map_or(Ok(Vec::new()), |(proven, claim)| proof::explain(Some(proven), claim, budget))
    }

    /// See [`Discovery::smt`](super::Discovery::smt).
    pub fn smt(&self, budget: &Budget) -> Result<String> {
        proof::smt(self.proven.as_ref().map(|proven| &proven.0), budget)
    }
}

impl Counterexample {
    /// The numbers of the position.
    pub fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    /// The swept constants.
    pub fn constants(&self) -> &[(String, i64)] {
        &self.constants
    }

    /// The value, or for a condition 1 if the position is losing and 0 if not.
    pub fn expected(&self) -> i64 {
        self.expected
    }

    /// What the guess gives, with 1 for true.
    pub fn got(&self) -> i64 {
        self.got
    }
}

/// What `guess` says that it is a guess at, and its expression.
fn read(guess: &str) -> (Option<Target>, &str) {
    for (word, target) in [("value", Target::Value), ("losing", Target::Losing)] {
        let rest = guess.trim().strip_prefix(word).and_then(|rest| rest.trim_start().strip_prefix('='));
        if let Some(expression) = rest.filter(|rest| !rest.starts_with('=')) {
            return (Some(target), expression.trim());
        }
    }
    (None, guess.trim())
}

pub(super) fn run(mut sample: Sample, guess: &str, allowance: Allowance, budget: &Budget) -> Result<Check> {
    let (target, expression) = read(guess);
    let is_scoring = sample.parts[0].solver.is_scoring();
    let mut parameters = sample.names.parameters.clone();
    if let Some(rule) = sample.parts[0].solver.rule() {
        parameters = rule.outline(&sample.parts[0].solver.settings.constants, budget)?.parameters;
    } else if sample.names.is_list {
        parameters[0].insert(0, '*');
    }
    let compile = |part: &Part| {
        Formula::new(expression, &parameters, part.solver.rule(), &part.solver.settings.constants, budget)
    };
    let mut formulas = sample.parts.iter().map(compile).collect::<Result<Vec<_>>>()?;
    let target = target.unwrap_or(if formulas[0].is_condition() { Target::Losing } else { Target::Value });
    if is_scoring && target == Target::Value {
        return Err(Error::input("points decide this game, and a guess at its score cannot be checked")
            .with_hint("give a condition for the losing positions, or let `grundy discover` look for the score"));
    }
    let mut done = vec![0; formulas.len()];
    let subject = if target == Target::Losing { "the losing positions" } else { "the value" };
    let (mut proven, mut remark) = (None, None);

    for (goal, percent) in [(512, 4.0), (4096, 3.0), (1 << 15, 3.0), (1 << 17, 2.5)] {
        sample.grow(goal, allowance.share(percent))?;
        let (mut wrong, mut tried) = (Vec::new(), 0);
        for ((part, formula), done) in sample.parts.iter().zip(&mut formulas).zip(&mut done) {
            for row in &part.rows[std::mem::replace(done, part.rows.len())..] {
                budget.check()?;
                let numbers: Vec<i64> = row.numbers.iter().map(|&number| number.into()).collect();
                let got = formula
                    .evaluate(&numbers, budget)
                    .map_err(|error| error.at(format!("at {}", sample.describe(row))))?;
                let (expected, got) = match target {
                    Target::Losing => (is_losing(row.answer).into(), (got != 0).into()),
                    Target::Value if row.answer >= 0 => (row.answer, got),
                    Target::Value => {
                        let error = Error::input(format!("no value is known for {}", sample.describe(row)));
                        return Err(error.with_hint("give a condition for the losing positions instead"));
                    }
                };
                tried += 1;
                wrong.extend((expected != got).then_some((row, expected, got)));
            }
        }
        let size = |row: &Row| (row.numbers.len(), row.level(), row.numbers.iter().sum::<u32>());
        if let Some(&(row, expected, got)) = wrong.iter().min_by_key(|(row, ..)| size(row)) {
            return Ok(refuted(&sample, target, row, (expected, got), wrong.len() == tried));
        }
        if goal > 512 {
            continue;
        }
        let short = budget.slice(allowance.time(60.0));
        let claim = |part: &Part| {
            let (rule, constants) = (part.solver.rule(), &part.solver.settings.constants);
            Claim::in_python(proof::subject(target), expression, &parameters, rule, constants, &short)
        };
        let by_theorem = by_theorem(&mut sample, &claim, &short);
        let is_condition = target == Target::Losing;
        let holds = |theorem: String, proven| {
            let summary = format!("The guess gives {subject}. Proved for every size, by {theorem}.");
            Check { is_condition, summary, evidence: Some(Evidence::Proved), counterexample: None, proven }
        };
        let attempt = match by_theorem {
            Some(None) => return Ok(holds("the theorem for this game".to_owned(), None)),
            Some(Some(wrong)) => Attempt::Refuted(0, wrong),
            None => proof::attempt(&sample, claim, &short)?,
        };
        match attempt {
            Attempt::Proved(own) => {
                let words = if is_condition { "the player to move loses exactly when" } else { "the value is" };
                remark = own.part.as_ref().map(|part| format!("It is proved only for {part}."));
                let (theorem, own) = (own.proof.theorem(), Some((own, format!("{words} {expression}"))));
                if remark.is_none() {
                    return Ok(holds(theorem, own));
                }
                proven = own;
            }
            Attempt::Refuted(setting, wrong) => {
                // The guess is run there too, so that a fault of the prover accuses nobody.
                let numbers = Vec::from_iter(wrong.numbers.iter().map(|&number| number as i64));
                let got = formulas[setting]
                    .evaluate(&numbers, &short)
                    .map(|got| if is_condition { (got != 0).into() } else { got });
                if let Some(got) = got.ok().filter(|&got| got != wrong.truth) {
                    return Ok(disproved(&sample, target, setting, wrong, got));
                }
            }
            Attempt::Open(reason) => remark = reason,
        }
    }
    if sample.len() == 0 {
        return Err(Error::new(ErrorKind::Time, "no valid position could be solved in time"));
    }
    let answers = &mut |part: Option<usize>, _: &[i64], numbers: &[i64], steps: &mut u64| {
        // The guess may loop up to its argument, or make a list as long.
        let small = budget.clone().with_bytes(budget.bytes().min(16 << 20));
        let (got, work) = within(&small, 1, |short| formulas[part?].evaluate(numbers, short).ok());
        *steps += 16 * numbers.len() as u64 + if got.is_none() { 1 << 12 } else { 0 } + (work << 14);
        got.map(|got| if target == Target::Losing { (got != 0).into() } else { got })
    };
    let (grounds, doubt) =
        match FarTest::new(&sample, budget)?.run(&sample, target, answers, allowance.far_share(), budget)? {
            Trial::Contradicted(constants, wrong) => return Ok(contradicted(&sample, target, &constants, &wrong)),
            Trial::Passed(grounds) => (grounds, None),
            Trial::Doubted(doubt, grounds) => (grounds, Some(format!("But {}.", far::in_words(&sample, &doubt)))),
        };
    let table = format!("The guess gives {subject} in all {}.", sample.coverage());
    let gaps = doubt.or_else(|| grounds.unexercised());
    let sentences =
        [table, grounds.sentence].into_iter().chain(gaps).chain(["That is not a proof.".to_owned()]).chain(remark);
    Ok(Check {
        is_condition: target == Target::Losing,
        summary: Vec::from_iter(sentences).join(" "),
        evidence: Some(Evidence::Conjectured { checked_to: sample.checked_to() }),
        counterexample: None,
        proven,
    })
}

/// For a built-in game whose values a theorem gives: where the guess differs from them, if anywhere.
fn by_theorem(sample: &mut Sample, claim: &dyn Fn(&Part) -> Claim, budget: &Budget) -> Option<Option<Refutation>> {
    let [part] = &mut sample.parts[..] else { return None };
    let truth = Prover::theorem(&mut part.solver, budget).ok()??;
    // Some built-in games have no empty pile.
    part.solver.rules.valid(&[0], budget).ok()?.then(|| Prover::compare_on_piles(&claim(part), &truth, budget).ok())?
}

/// The result for a guess that the prover has refuted.
fn disproved(
    sample: &Sample,
    target: Target,
    setting: usize,
    Refutation { numbers, truth }: Refutation,
    got: i64,
) -> Check {
    let constants = &sample.parts[setting].constants;
    let position = sample.describe_numbers(&Vec::from_iter(numbers.iter().map(|&number| number as i64)), constants);
    let summary = format!("The guess is wrong at {position}: {}.", difference(target, truth, got, false));
    let constants =
        sample.names.constants.iter().map(|constant| constant.0.clone()).zip(constants.iter().copied()).collect();
    let counterexample = Some(Counterexample { numbers, constants, expected: truth, got });
    Check { is_condition: target == Target::Losing, summary, evidence: None, counterexample, proven: None }
}

fn difference(target: Target, expected: i64, got: i64, is_draw: bool) -> String {
    match (target, expected) {
        (Target::Value, _) => format!("the value is {expected}, not {got}"),
        (Target::Losing, 1) => "the first player loses, but the condition is false".to_owned(),
        _ if is_draw => "the game is a draw, but the condition is true".to_owned(),
        _ => "the first player wins, but the condition is true".to_owned(),
    }
}

/// The result for a guess that disagrees with itself one move later.
fn contradicted(sample: &Sample, target: Target, constants: &[i64], wrong: &Contradiction) -> Check {
    let Contradiction { claimed: got, implied: expected, .. } = *wrong;
    let option = wrong.option.as_ref().map(|parts| {
        let parts = Vec::from_iter(parts.iter().map(|part| Component::new(part.iter().copied().map(Number::from_i64))));
        let shown = Vec::from_iter(parts.iter().map(brief)).join(" + ");
        if parts.is_empty() { "the move that ends the game".to_owned() } else { format!("the move to {shown}") }
    });
    let reason = match (target, option) {
        (Target::Value, Some(option)) => format!("it gives {got} there, and also after {option}"),
        (Target::Value, None) => format!("it gives {got} there, but its values after the moves make that {expected}"),
        (Target::Losing, Some(option)) => {
            format!("the condition is true there, but by the same condition {option} wins")
        }
        (Target::Losing, None) if got == 1 => {
            "the condition is true there, but the player has no move and wins".to_owned()
        }
        (Target::Losing, None) => "the condition is false there, but by the same condition no move wins".to_owned(),
    };
    let position = sample.describe_numbers(&wrong.numbers, constants);
    let summary = format!("The guess is wrong at {position}, or one move later: {reason}.");
    let constants = sample.names.constants.iter().map(|constant| constant.0.clone()).zip(constants.iter().copied());
    let numbers = wrong.numbers.iter().map(|&number| number as u64).collect();
    let counterexample = Some(Counterexample { numbers, constants: constants.collect(), expected, got });
    Check { is_condition: target == Target::Losing, summary, evidence: None, counterexample, proven: None }
}

fn refuted(sample: &Sample, target: Target, row: &Row, (expected, got): (i64, i64), always: bool) -> Check {
    let truth = difference(target, expected, got, row.answer == DRAW);
    let mut summary = format!("The guess is wrong at {}: {truth}.", sample.describe(row));
    if always && target == Target::Losing {
        summary += " It is wrong everywhere, so it may describe the winning positions instead of the losing ones.";
    }
    let names = sample.names.constants.iter().map(|constant| constant.0.clone());
    let constants = names.zip(sample.parts[row.setting].constants.iter().copied()).collect();
    let numbers = row.numbers.iter().map(|&number| number.into()).collect();
    let counterexample = Some(Counterexample { numbers, constants, expected, got });
    Check { is_condition: target == Target::Losing, summary, evidence: None, counterexample, proven: None }
}
