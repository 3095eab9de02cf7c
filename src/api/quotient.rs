//! The misère quotient of a heap game.

use super::game::GameRequest;
use crate::solver::Settings;
use crate::survey::Quotient;
use crate::theory::Result;

/// Asks for the misère quotient of a game on single piles.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct QuotientRequest {
    /// The game.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub game: GameRequest,
    /// The largest heap. Without it the search ends as [`Quotient::new`] says.
    pub to: Option<u64>,
}

impl QuotientRequest {
    /// Asks for the quotient of all heaps.
    pub fn new(game: GameRequest) -> Self {
        Self { game, to: None }
    }

    /// Answers it, or says in [`Quotient::obstacle`] why it has only the first heaps.
    pub fn run(&self, settings: &Settings) -> Result<QuotientReport> {
        let mut solver = self.game.open(settings)?;
        let quotient = match self.to {
            Some(to) => Quotient::up_to(&mut solver, to)?,
            None => Quotient::new(&mut solver)?,
        };
        Ok(QuotientReport { game: solver.name().to_owned(), quotient })
    }
}

/// The answer to a [`QuotientRequest`].
#[derive(Clone, Debug)]
pub struct QuotientReport {
    game: String,
    quotient: Quotient,
}

impl QuotientReport {
    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What was established.
    pub fn quotient(&self) -> &Quotient {
        &self.quotient
    }
}
