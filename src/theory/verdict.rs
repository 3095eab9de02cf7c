//! The answer for one position.

use super::{Evidence, Move, Number, Outcome};

/// What a game or a search found out about a position. It becomes a [`Verdict`] only together with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) outcome: Outcome,
    pub(crate) value: Option<Number>,
    pub(crate) score: Option<i64>,
    pub(crate) moves: Vec<Move>,
    pub(crate) capped: bool,
    pub(crate) component_values: Option<Vec<Number>>,
    pub(crate) remoteness: Option<u64>,
    pub(crate) resistance: Option<Move>,
}

impl Finding {
    /// An outcome, with nothing else known.
    pub(crate) fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            value: None,
            score: None,
            moves: Vec::new(),
            capped: false,
            component_values: None,
            remoteness: None,
            resistance: None,
        }
    }

    /// A value, and the outcome that follows from it.
    pub(crate) fn of_value(value: Number) -> Self {
        let outcome = Outcome::win_if(!value.is_zero());
        Self { value: Some(value), ..Self::new(outcome) }
    }

    pub(crate) fn resting_on(self, evidence: Evidence) -> Verdict {
        Verdict { finding: self, evidence }
    }
}

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) finding: Finding,
    evidence: Evidence,
}

impl Verdict {
    /// The result for the player to move.
    pub fn outcome(&self) -> Outcome {
        self.finding.outcome
    }

    /// The Grundy value, or under misère play the misère Grundy value, if there is one and it is known.
    pub fn value(&self) -> Option<&Number> {
        self.finding.value.as_ref()
    }

    /// In a scoring game, the points of the player to move less the opponent's, with best play.
    pub fn score(&self) -> Option<i64> {
        self.finding.score
    }

    /// What the answer rests on.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// Winning moves, ordered by component and then by the smallest take.
    pub fn moves(&self) -> &[Move] {
        &self.finding.moves
    }

    /// Whether [`Solver::solve_all`](crate::Solver::solve_all) left winning moves out.
    pub fn is_capped(&self) -> bool {
        self.finding.capped
    }

    /// The value of each component, where the value of the position is their XOR.
    pub fn component_values(&self) -> Option<&[Number]> {
        self.finding.component_values.as_deref()
    }

    /// The number of moves to the end if the winner hurries and the loser delays, where it was computed.
    pub fn remoteness(&self) -> Option<u64> {
        self.finding.remoteness
    }

    /// Without a win, a move that keeps the draw, puts off the loss longest or keeps the best score, where one was
    /// computed.
    pub fn resistance(&self) -> Option<&Move> {
        self.finding.resistance.as_ref()
    }
}
