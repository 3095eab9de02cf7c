//! An outcome, and how soon it comes.

use crate::theory::{Convention, Effect, Outcome, Sequel};

/// The outcome for the player to move, and a number of moves within which the winner can force it.
///
/// A winner who always moves to the least length ends the game, even where play could go round in circles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub(crate) outcome: Outcome,
    pub(crate) length: u32,
}

impl Standing {
    pub(crate) const LONGEST: u32 = (1 << 30) - 2;

    /// The game is over.
    pub(crate) const fn at_end(outcome: Outcome) -> Self {
        Self { outcome, length: 0 }
    }

    /// The player has no move.
    pub(crate) fn stuck(convention: Convention) -> Self {
        Self::at_end(Outcome::win_if(convention == Convention::Misere))
    }

    /// For the player whose move, with this effect, led here. A move that ends the game leads anywhere.
    #[inline]
    pub(crate) fn before(self, effect: Effect) -> Self {
        let length = (self.length + 1).min(Self::LONGEST);
        match effect.sequel {
            Sequel::Opponent => Self { outcome: self.outcome.opposite(), length },
            Sequel::Again => Self { outcome: self.outcome, length },
            Sequel::End(result) => Self { outcome: result.unwrap_or(Outcome::Draw), length: 1 },
        }
    }

    /// Higher is better: a quick win, a slow win, a draw, a slow loss, a quick loss.
    #[inline]
    pub(crate) fn merit(self) -> i64 {
        match self.outcome {
            Outcome::Win => (1 << 32) - i64::from(self.length),
            Outcome::Draw => 0,
            Outcome::Loss => i64::from(self.length) - (1 << 32),
        }
    }
}
