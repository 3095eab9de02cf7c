//! The formula behind a game.

use super::game::GameRequest;
use crate::discover::{Check, Discovery, Language, Search};
use crate::judge::{Format, Words, submission};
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
        let (search, solver) = self.open(settings)?;
        Ok(DiscoverReport { discovery: search.run(&solver)?, program: None })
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
