//! Misère play, where XOR does not apply.

use super::ruleset::{Question, Ruleset};
use crate::theory::{Budget, Component, Error, Result, Verdict};

/// What has been worked out about one game's misère play.
#[derive(Default)]
pub(crate) struct Misere {}

impl Misere {
    pub(crate) fn verdict(
        &mut self,
        _rules: &mut dyn Ruleset,
        _position: &[Component],
        _question: Question,
        _budget: &Budget,
    ) -> Result<Verdict> {
        Err(Error::input("UNBUILT"))
    }
}
