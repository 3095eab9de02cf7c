//! The side of the search that the machine sees.

pub(super) use crate::engine::search::Marks;
use crate::theory::{Budget, Flow};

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
