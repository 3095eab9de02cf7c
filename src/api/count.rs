//! How many positions are lost.

use super::game::{GameRequest, assuming};
use crate::solver::Settings;
use crate::survey::{Census, Counts};
use crate::theory::Result;

/// Asks how many positions of so many piles are lost and won.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct CountRequest {
    /// The game.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub game: GameRequest,
    /// How many numbers a position has.
    pub piles: u64,
    /// The smallest size of a pile, if it is not 1.
    pub from: Option<u64>,
    /// The largest size of a pile.
    pub to: u64,
    /// Whether piles in another order are the same position.
    #[cfg_attr(feature = "serde", serde(default))]
    pub unordered: bool,
    /// Gives the remainders of the counts by this.
    pub modulus: Option<u64>,
    /// Whether a discovered formula may answer where nothing proved does.
    #[cfg_attr(feature = "serde", serde(default))]
    pub conjecture: bool,
}

impl CountRequest {
    /// Asks about the ordered positions of `piles` numbers from 1 to `to`.
    pub fn new(game: GameRequest, piles: u64, to: u64) -> Self {
        Self { game, piles, from: None, to, unordered: false, modulus: None, conjecture: false }
    }

    /// Answers it.
    pub fn run(&self, settings: &Settings) -> Result<CountReport> {
        let mut solver = assuming(self.game.open(settings)?, self.conjecture)?;
        let mut census = Census::new(self.piles, self.to).with_smallest(self.from.unwrap_or(1));
        if self.unordered {
            census = census.unordered();
        }
        if let Some(modulus) = self.modulus {
            census = census.with_modulus(modulus);
        }
        Ok(CountReport { counts: census.count(&mut solver)?, game: solver.name().to_owned(), modulus: self.modulus })
    }
}

/// The answer to a [`CountRequest`].
#[derive(Clone, Debug)]
pub struct CountReport {
    game: String,
    counts: Counts,
    modulus: Option<u64>,
}

impl CountReport {
    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The counts, or their remainders.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// What the counts are remainders by.
    pub fn modulus(&self) -> Option<u64> {
        self.modulus
    }
}
