//! The game that a request names, and the text of an answer.

use std::io;
use std::ops::RangeInclusive;

use grundy::{Budget, Convention, Error, ErrorKind, Result, Rule, Settings, Solver};
use serde::{Deserialize, Serialize};

/// What messages call the rule of a request.
pub(super) const RULE_NAME: &str = "rule.py";

const LARGEST_SWEEP: u64 = 100;

/// The fields that every job has.
#[derive(Deserialize)]
pub(super) struct GameRequest {
    /// The name of a built-in game.
    game: Option<String>,
    /// The text of a rule file.
    rule: Option<String>,
    /// Such as `K=3; L=2..9`.
    #[serde(default)]
    set: String,
    #[serde(default)]
    misere: bool,
}

impl GameRequest {
    /// The only way from a request to a game. A constant that sweeps has its first value.
    pub(super) fn open(&self, budget: Budget) -> Result<Solver> {
        let convention = if self.misere { Convention::Misere } else { Convention::Normal };
        let mut settings = Settings::default().without_files().with_convention(convention).with_budget(budget);
        for (name, value) in self.constants()? {
            settings = settings.with_constant(name, value.split_once("..").map_or(value, |(first, _)| first.trim()));
        }
        match (&self.game, &self.rule) {
            (Some(game), None) => Solver::open(game, &settings),
            (None, Some(text)) => Solver::from_rule(&Rule::new(RULE_NAME, text), &settings),
            _ => Err(Error::input("give either `game`, a name, or `rule`, the text of a rule file")),
        }
    }

    fn constants(&self) -> Result<Vec<(&str, &str)>> {
        let malformed = || Error::input("constants are written like K=3, or K=2..9; L=5");
        let items = self.set.split([';', '；']).filter(|item| !item.trim().is_empty());
        items
            .map(|item| item.split_once('=').map(|(name, value)| (name.trim(), value.trim())).ok_or_else(malformed))
            .collect()
    }

    /// The constants that sweep, with their ranges.
    pub(super) fn sweep(&self) -> Result<Vec<(String, RangeInclusive<i64>)>> {
        let (mut sweep, mut combinations) = (Vec::new(), 1_u64);
        for (name, value) in self.constants()? {
            let Some((first, last)) = value.split_once("..") else { continue };
            let (first, last) = match (first.trim().parse::<i64>(), last.trim().parse()) {
                (Ok(first), Ok(last)) if first <= last => (first, last),
                _ => return Err(Error::input("a sweep runs from one whole number up to another, such as K=2..9")),
            };
            combinations = combinations.saturating_mul(last.abs_diff(first).saturating_add(1));
            sweep.push((name.to_owned(), first..=last));
        }
        if combinations > LARGEST_SWEEP {
            return Err(Error::input(format!("a sweep may have at most {LARGEST_SWEEP} combinations of constants")));
        }
        Ok(sweep)
    }
}

/// Reports borrow from their job, so the job writes them out itself.
pub(super) fn json(report: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(report).map_err(io::Error::from)?)
}

/// For an extra, whose failure must not take the answer with it.
pub(super) fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        result => Ok(result.ok()),
    }
}
