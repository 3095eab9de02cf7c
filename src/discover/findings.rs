//! A discovery as data, for the page to tell in any language.

use serde::Serialize;

use super::data::Target;
use super::discovery::Discovery;
use super::emit::Sentences;
use crate::prove::Account;
use crate::theory::{Budget, ErrorKind, Result};

#[derive(Serialize)]
pub(crate) struct Findings {
    statements: Vec<Statement>,
    /// Where the values are known to repeat.
    period: Option<Repetition>,
    /// Such as `K = 3`, for each constant that the formulas take for fixed.
    constants: Vec<String>,
    proof: Option<ProofFields>,
}

#[derive(Serialize)]
struct Statement {
    /// `losing`, `winning` or `drawn` for a condition, and `value` or `score` for a definition.
    subject: &'static str,
    formula: String,
}

#[derive(Serialize)]
struct Repetition {
    preperiod: u64,
    length: u64,
    saltus: u64,
}

#[derive(Serialize)]
struct ProofFields {
    #[serde(flatten)]
    account: Account,
    /// If it covers only lists of up to so many numbers.
    longest_list: Option<usize>,
    /// If there are any, it covers only these settings of the constants.
    settings: Vec<String>,
    /// All of it in English.
    paragraphs: Vec<String>,
}

impl Findings {
    /// A proof that cannot be told within the budget is left out.
    pub(crate) fn new(discovery: &Discovery, budget: &Budget) -> Result<Self> {
        let proof = match proof(discovery, budget) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            proof => proof.ok().flatten(),
        };
        let period = discovery.formulas.period.as_ref().map(|period| Repetition {
            preperiod: period.preperiod,
            length: period.length,
            saltus: period.saltus,
        });
        let statements = statements(discovery).into_iter().map(|(subject, formula)| Statement { subject, formula });
        let fixed = discovery.names.constants.iter().skip(discovery.names.least.len());
        let constants = fixed.map(|(name, value)| format!("{name} = {value}")).collect();
        Ok(Self { statements: statements.collect(), period, constants, proof })
    }
}

/// They are written in the order of the discovery's own sentences, so that their tables get the same names.
fn statements(discovery: &Discovery) -> Vec<(&'static str, String)> {
    if let Some(solution) = &discovery.structured {
        return solution.statements().into_iter().map(|(subject, formula)| (subject.name(), formula)).collect();
    }
    let (formulas, mut sentences) = (&discovery.formulas, Sentences::new(&discovery.names));
    let losing = formulas.losing.as_ref().map(|losing| ("losing", sentences.condition(losing)));
    losing.into_iter().chain(formulas.value.as_ref().map(|value| ("value", sentences.value(value)))).collect()
}

fn proof(discovery: &Discovery, budget: &Budget) -> Result<Option<ProofFields>> {
    let Some((target, proven)) = discovery.formulas.plainest_proof() else { return Ok(None) };
    let formula = if target == Target::Value { discovery.value() } else { discovery.losing() };
    Ok(proven.account(budget)?.map(|account| ProofFields {
        paragraphs: proven.paragraphs(&account, formula.unwrap_or_default()),
        longest_list: proven.proof.longest_list(),
        settings: proven.settings.clone(),
        account,
    }))
}
