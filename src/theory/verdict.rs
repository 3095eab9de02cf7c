//! The answer for one position.

use super::{Evidence, Move, Number, Outcome};

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) outcome: Outcome,
    pub(crate) value: Option<Number>,
    pub(crate) evidence: Evidence,
    pub(crate) moves: Vec<Move>,
    pub(crate) capped: bool,
    pub(crate) component_values: Option<Vec<Number>>,
    pub(crate) remoteness: Option<u64>,
    pub(crate) resistance: Option<Move>,
}

impl Verdict {
    /// A proved outcome, with nothing else known.
    pub(crate) fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            value: None,
            evidence: Evidence::Proved,
            moves: Vec::new(),
            capped: false,
            component_values: None,
            remoteness: None,
            resistance: None,
        }
    }

    /// A proved value, and the outcome that follows from it.
    pub(crate) fn of_value(value: Number) -> Self {
        let outcome = Outcome::win_if(!value.is_zero());
        Self { value: Some(value), ..Self::new(outcome) }
    }

    /// The result for the player to move.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The Grundy value, or under misère play the misère Grundy value, if there is one and it is known.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }

    /// What the answer rests on.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// Winning moves, ordered by component and then by the smallest take.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether [`Solver::solve_all`](crate::Solver::solve_all) left winning moves out.
    pub fn is_capped(&self) -> bool {
        self.capped
    }

    /// The value of each component, where the value of the position is their XOR.
    pub fn component_values(&self) -> Option<&[Number]> {
        self.component_values.as_deref()
    }

    /// The number of moves to the end if the winner hurries and the loser delays, where it was computed.
    pub fn remoteness(&self) -> Option<u64> {
        self.remoteness
    }

    /// Without a win, a move that keeps the draw or puts off the loss longest, where one was computed.
    pub fn resistance(&self) -> Option<&Move> {
        self.resistance.as_ref()
    }
}
