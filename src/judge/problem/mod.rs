//! Problem files: a rule with a `main` that reads a judge's input, asks about positions and prints.

pub(crate) mod draw;

use std::fmt;

use crate::rules::{Rule, Script};
use crate::solver::Settings;
use crate::theory::{Budget, Result};

/// A problem file, compiled.
pub struct Problem {
    pub(crate) rule: Rule,
    pub(crate) settings: Settings,
    pub(crate) script: Script,
}

impl Problem {
    /// Compiles `rule`, whose `main` must reach a reader. The settings give constants and the budget.
    pub fn new(rule: &Rule, settings: &Settings) -> Result<Self> {
        let script = rule.script(&settings.constants, &settings.budget)?;
        Ok(Self { rule: rule.clone(), settings: settings.clone(), script })
    }

    /// The file that it was compiled from.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.settings.budget
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Problem").field("name", &self.rule.name()).finish_non_exhaustive()
    }
}
