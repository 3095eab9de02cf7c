//! Tries to prove a formula that the table bears out.

use super::data::Target;
use super::sample::{Part, Sample};
use crate::prove::{Account, Claim, Judgement, Proof, Prover, Refutation, Subject};
use crate::text::plural;
use crate::theory::{Budget, Error, ErrorKind, Result};

/// The most settings of the constants for which a formula is proved, one by one.
const MOST_SETTINGS: usize = 12;

pub(super) fn subject(target: Target) -> Subject {
    if target == Target::Value { Subject::Value } else { Subject::Losing }
}

/// A proof of a formula, or of a part of it.
#[derive(Clone, Debug)]
pub(super) struct Proven {
    /// For the first setting of the constants.
    pub(super) proof: Box<Proof>,
    /// Unless it covers all that the formula speaks of, what it does cover, in words that can follow "for".
    pub(super) part: Option<String>,
    /// The settings of the constants that it covers, such as "K = 2", if there are constants.
    pub(super) settings: Vec<String>,
}

pub(super) enum Attempt {
    Proved(Proven),
    /// At the setting with this index.
    Refuted(usize, Refutation),
    /// With the reason, if a user could have expected a proof.
    Open(Option<String>),
}

/// Proves the claim that `claim` gives for each setting of the constants that the user asked for.
pub(super) fn attempt(sample: &Sample, claim: impl Fn(&Part) -> Claim, budget: &Budget) -> Result<Attempt> {
    let (mut proofs, mut reason) = (Vec::new(), None);
    for (setting, part) in sample.parts.iter().enumerate().take(sample.asked.min(MOST_SETTINGS)) {
        match Prover::new(&part.solver, budget).and_then(|prover| prover.judge(&claim(part))) {
            Ok(Judgement::Proved(proof)) => proofs.push(*proof),
            Ok(Judgement::Refuted(refutation)) => return Ok(Attempt::Refuted(setting, refutation)),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                let words = if error.kind() == ErrorKind::Time {
                    "the time for it ran out".to_owned()
                } else {
                    first_line(&error)
                };
                reason = part.solver.rule().map(|_| format!("No proof was found: {words}."));
                break;
            }
        }
    }
    let longest = proofs.iter().filter_map(Proof::longest_list).min();
    let lists = longest.map(|longest| format!("lists of up to {} of any size", plural(longest as u64, "number")));
    let settings = sample.describe_setting(0).map(|first| match proofs.len() {
        0 | 1 => first,
        count => {
            let last = sample.describe_setting(count - 1).unwrap_or_default();
            format!("each of the {count} settings from {first} to {last}")
        }
    });
    let part = match (lists, settings) {
        (Some(lists), Some(settings)) => Some(format!("{lists}, at {settings}")),
        (None, Some(settings)) => Some(format!("positions of any size at {settings}")),
        (lists, None) => lists,
    };
    let Some(proof) = proofs.first() else { return Ok(Attempt::Open(reason)) };
    Ok(Attempt::Proved(Proven {
        proof: proof.clone().into(),
        part,
        settings: (0..proofs.len()).filter_map(|setting| sample.describe_setting(setting)).collect(),
    }))
}

fn first_line(error: &Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

/// The paragraphs of a proof, if there is one. `formula` is the claim as the user has seen it.
pub(super) fn explain(proven: Option<&Proven>, formula: &str, budget: &Budget) -> Result<Vec<String>> {
    let Some(proven) = proven else { return Ok(Vec::new()) };
    Ok(proven.account(budget)?.map(|account| proven.paragraphs(&account, formula)).unwrap_or_default())
}

impl Proven {
    pub(super) fn account(&self, budget: &Budget) -> Result<Option<Account>> {
        self.proof.account(&restarted(budget))
    }

    pub(super) fn paragraphs(&self, account: &Account, formula: &str) -> Vec<String> {
        let mut paragraphs = account.paragraphs(formula);
        if let [first, _, ..] = &self.settings[..] {
            paragraphs.insert(0, format!("Each setting has a proof of its own. This is the one for {first}."));
        }
        paragraphs.extend(self.part.iter().map(|part| format!("This was shown only for {part}.")));
        paragraphs
    }
}

/// The obligations of a proof in SMT-LIB.
pub(super) fn smt(proven: Option<&Proven>, budget: &Budget) -> Result<String> {
    let missing =
        || Error::new(ErrorKind::Undecided, "no formula was proved by induction, so there are no obligations to write");
    let Proven { proof, part, .. } = proven.ok_or_else(missing)?;
    let remark = part.as_ref().map(|_| "; This covers only short lists, or the first setting of the constants.\n");
    Ok(remark.unwrap_or_default().to_owned() + &proof.smt(&restarted(budget))?)
}

fn restarted(budget: &Budget) -> Budget {
    let mut budget = budget.clone();
    budget.restart();
    budget
}
