//! Who wins, under which convention, and how sure that is.

use std::fmt::{self, Display};

/// The result of a position under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins: an N-position.
    Win,
    /// The player to move loses: a P-position.
    Loss,
    /// Neither player can force an end.
    Draw,
}

impl Outcome {
    #[inline]
    pub(crate) fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    /// The result for a player who is this many points ahead at the end.
    pub(crate) fn of_score(score: i64) -> Self {
        if score == 0 { Self::Draw } else { Self::win_if(score > 0) }
    }

    /// The result for the other player.
    #[inline]
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
        }
    }

    /// The textbook letter: `N`, `P` or `D`.
    pub fn letter(self) -> char {
        match self {
            Self::Win => 'N',
            Self::Loss => 'P',
            Self::Draw => 'D',
        }
    }
}

/// What happens to a player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// They lose.
    #[default]
    Normal,
    /// They win.
    Misere,
}

impl Display for Convention {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Normal => "normal play (whoever cannot move loses)",
            Self::Misere => "misère play (whoever cannot move wins)",
        })
    }
}

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// A theorem, a certified period or exhaustive computation.
    Proved,
    /// A pattern that held wherever it was checked.
    #[non_exhaustive]
    Conjectured {
        /// The largest size at which it was checked.
        checked_to: u64,
    },
}
