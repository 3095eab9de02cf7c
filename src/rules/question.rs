//! What `main` asks about a position, and what it is told.

use super::datum::Datum;
use super::encoding::{self, Parts};
use super::readers::Site;
use crate::theory::{Convention, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum QuestionKind {
    Wins,
    Outcome,
    Value,
    Score,
    WinningMoves,
}

/// One call of `wins`, `outcome`, `value`, `score` or `winning_moves`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub(crate) kind: QuestionKind,
    pub(crate) site: Site,
    /// 0 or 1.
    pub(crate) player: u8,
    pub(crate) convention: Convention,
    /// Whether the position was given as a `split`, even of one part.
    pub(crate) is_split: bool,
    /// The named parts, encoded as a move of no fixed width.
    pub(super) words: Vec<i64>,
}

impl Question {
    /// A question of the caller's own, for the first player under normal play.
    pub(crate) fn new(kind: QuestionKind, parts: &[Vec<Datum>]) -> Self {
        let question = Self {
            kind,
            site: Site::default(),
            player: 0,
            convention: Convention::Normal,
            is_split: parts.len() != 1,
            words: Vec::new(),
        };
        question.about(parts)
    }

    /// The same question about another position.
    pub(crate) fn about(&self, parts: &[Vec<Datum>]) -> Self {
        Self { words: encoding::encode_parts(parts), ..*self }
    }

    /// The arguments of each component as `main` named it, before `start`. Lists have become tuples, sets
    /// frozensets and booleans integers.
    pub(crate) fn parts(&self) -> Vec<Vec<Datum>> {
        Parts::of(&self.words).map(encoding::decode).collect()
    }

    /// Roughly how many integers and letters the position has.
    pub(crate) fn size(&self) -> usize {
        self.words.len() - 1 - self.words[0] as usize
    }

    /// An answer of the right type, for a run that only checks or draws an input.
    pub(crate) fn dummy(&self) -> Answer {
        match self.kind {
            QuestionKind::Wins | QuestionKind::Outcome => Answer::Outcome(Outcome::Win),
            QuestionKind::Value | QuestionKind::Score => Answer::Number(0),
            // A won position has a winning move, and the position itself is the one thing known to be of that shape.
            QuestionKind::WinningMoves => {
                let as_move = |mut part: Vec<Datum>| if part.len() == 1 { part.remove(0) } else { Datum::Tuple(part) };
                Answer::Moves(self.parts().into_iter().take(1).map(as_move).collect())
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Answer {
    /// For `wins` and `outcome`.
    Outcome(Outcome),
    /// For `value` and `score`.
    Number(i64),
    /// For `winning_moves`: what `moves` yields.
    Moves(Vec<Datum>),
}
