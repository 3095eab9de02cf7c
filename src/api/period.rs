//! The period of a game's values.

use super::game::GameRequest;
use crate::solver::Settings;
use crate::survey::Periodicity;
use crate::theory::Result;

/// Asks for the least period of a game of one number.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct PeriodRequest {
    /// The game.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub game: GameRequest,
    /// The largest heap to look at. Without it the search ends as [`Periodicity::new`] says.
    pub to: Option<u64>,
}

impl PeriodRequest {
    /// Asks for a search of the usual length.
    pub fn new(game: GameRequest) -> Self {
        Self { game, to: None }
    }

    /// Answers it.
    pub fn run(&self, settings: &Settings) -> Result<PeriodReport> {
        let mut solver = self.game.open(settings)?;
        let found = match self.to {
            Some(to) => Periodicity::up_to(&mut solver, to)?,
            None => Periodicity::new(&mut solver)?,
        };
        Ok(PeriodReport { game: self.game.game.clone().unwrap_or_else(|| solver.name().to_owned()), found })
    }
}

/// The answer to a [`PeriodRequest`].
#[derive(Clone, Debug)]
pub struct PeriodReport {
    game: String,
    found: Periodicity,
}

impl PeriodReport {
    /// The game, as the request spelled it.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The period, if there is one, and how far the search went.
    pub fn periodicity(&self) -> &Periodicity {
        &self.found
    }
}
