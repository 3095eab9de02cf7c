//! Who wins one position.

use super::game::{GameRequest, assuming, required_position};
use crate::solver::{Settings, Solver};
use crate::theory::{Error, Position, Result, Verdict};

/// Asks who wins a position, and how.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct SolveRequest {
    /// The game.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub game: GameRequest,
    /// The position, as [`Solver::parse`] takes it.
    pub position: String,
    /// Lists the winning moves up to this many, instead of one.
    pub limit: Option<usize>,
    /// Whether to say why.
    pub explain: bool,
    /// Whether a discovered formula may answer where nothing proved does.
    pub conjecture: bool,
}

impl SolveRequest {
    /// Asks for the outcome, the value and one winning move.
    pub fn new(game: GameRequest, position: impl Into<String>) -> Self {
        Self { game, position: position.into(), ..Self::default() }
    }

    /// Answers it.
    pub fn run(&self, settings: &Settings) -> Result<SolveReport> {
        let mut solver = assuming(self.game.open(settings)?, self.conjecture)?;
        let position = required_position(&mut solver, &self.position)?;
        let verdict = match self.limit {
            Some(limit) => solver.solve_all(&position, limit)?,
            None => solver.solve(&position)?,
        };
        let explanation = self.explain.then(|| solver.explain(&position, &verdict));
        Ok(SolveReport { solver, position, verdict, explanation })
    }
}

/// The answer to a [`SolveRequest`].
#[derive(Debug)]
pub struct SolveReport {
    solver: Solver,
    position: Position,
    verdict: Verdict,
    explanation: Option<Result<Vec<String>>>,
}

impl SolveReport {
    /// The game, which puts moves into words and pictures.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The position that was asked about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who wins, and how.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Why, in paragraphs, if that was asked. It may have run out of budget although the verdict did not.
    pub fn explanation(&self) -> Option<Result<&[String], &Error>> {
        self.explanation.as_ref().map(Result::as_deref)
    }
}
