//! The side of the search that the machine sees.

use std::cell::Cell;

use crate::theory::{Budget, Flow};

/// Known values by the index of their state, and where to note that a move reaches one. Native code marks the moves
/// that it can, and hands the host only the others.
pub(in crate::rules) struct Marks<'a> {
    pub(in crate::rules) values: &'a [u32],
    pub(in crate::rules) reached: &'a [Cell<u32>],
    pub(in crate::rules) stamp: u32,
}

/// Whoever asked for the moves.
pub(in crate::rules) trait Host {
    fn budget(&self) -> &Budget;

    /// Receives some whole moves, encoded as [`states`] describes.
    fn take(&mut self, moves: &[i64]) -> Flow;
}

/// The host of a call that makes no moves.
impl Host for &Budget {
    fn budget(&self) -> &Budget {
        self
    }

    fn take(&mut self, _: &[i64]) -> Flow {
        Ok(())
    }
}
