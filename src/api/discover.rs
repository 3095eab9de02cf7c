//! The formula behind a game.

use super::game::GameRequest;
use crate::discover::{Check, Discovery, Language, Search};
use crate::judge::{Format, Words, discover_rule, submission};
use crate::solver::{Settings, Solver};
use crate::theory::Result;

/// Asks for the formula behind a game. Constants that sweep become variables of the formula.
///
/// A search that finds nothing uses all the time of its budget.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct DiscoverRequest {
    /// The game.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub game: GameRequest,
}

impl DiscoverRequest {
    /// Asks about `game`.
    pub fn new(game: GameRequest) -> Self {
        Self { game }
    }

    /// Searches for a formula.
    pub fn run(&self, settings: &Settings) -> Result<DiscoverReport> {
        let discovery = match self.beyond_integers(settings)? {
            Some(discovery) => discovery,
            None => self.open(settings).and_then(|(search, solver)| search.run(&solver))?,
        };
        Ok(DiscoverReport::new(discovery))
    }

    /// For a problem file, and for a rule with a score or with more than integers in its positions. A sweep, misère
    /// play or a player makes a plain rule of a problem file.
    fn beyond_integers(&self, settings: &Settings) -> Result<Option<Discovery>> {
        let Some(rule) = self.game.rule(settings)?.filter(|_| self.game.sweeps().next().is_none()) else {
            return Ok(None);
        };
        if rule.is_problem() && !self.game.misere && self.game.player_number.is_none() {
            return self.game.problem(settings)?.map(|problem| problem.discover()).transpose();
        }
        discover_rule(&rule, &self.game.open_at(&[], settings)?.settings)
    }

    /// Tests `guess` instead: a Python expression for the value, or a condition for the losing positions.
    pub fn check(&self, guess: &str, settings: &Settings) -> Result<Check> {
        let (search, solver) = self.open(settings)?;
        search.check(&solver, guess)
    }

    fn open(&self, settings: &Settings) -> Result<(Search, Solver)> {
        let sweep = self.game.sweep(u64::MAX)?;
        let search = sweep.into_iter().fold(Search::new(), |search, (name, values)| search.with_sweep(&name, values));
        Ok((search, self.game.open_at(&[], settings)?))
    }
}

/// The answer to a [`DiscoverRequest`].
#[derive(Debug)]
pub struct DiscoverReport {
    discovery: Discovery,
    program: Option<(Language, String)>,
}

impl DiscoverReport {
    pub(super) fn new(discovery: Discovery) -> Self {
        Self { discovery, program: None }
    }

    /// What was found.
    pub fn discovery(&self) -> &Discovery {
        &self.discovery
    }

    /// Makes the code in `language` a whole program, which reads `format` and answers with `words`.
    pub fn with_program(self, language: Language, format: Format, words: &Words) -> Result<Self> {
        Ok(Self { program: Some((language, submission(&self.discovery, language, format, words)?)), ..self })
    }

    /// The formula as code.
    pub fn code(&self, language: Language) -> Result<String> {
        match &self.program {
            Some((own, program)) if *own == language => Ok(program.clone()),
            _ => self.discovery.code(language),
        }
    }
}
