//! Finds the formula behind a game.

use crate::catalog::Solver;
use crate::theory::{Error, Result};

/// A solver that falls back on a discovered formula, labelled as conjectured, where `solver` has no answer.
pub fn assume(_solver: Solver) -> Result<Solver> {
    Err(Error::input("UNBUILT"))
}
