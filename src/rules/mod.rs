//! Games written in a subset of Python.

use std::path::Path;

use crate::engine::ruleset::Ruleset;
use crate::theory::{Budget, Error, Result};

/// The text of a rule file.
#[derive(Clone, Debug)]
pub struct Rule {
    name: String,
}

impl Rule {
    /// A rule with this text, which messages call `name`.
    pub fn new(name: &str, _text: &str) -> Self {
        Self { name: name.to_owned() }
    }

    /// The rule in a file.
    pub fn read(_path: impl AsRef<Path>) -> Result<Self> {
        Err(Error::input("UNBUILT"))
    }

    /// The rule whose moves are the Python expression `moves`.
    pub fn from_moves(_moves: &str) -> Result<Self> {
        Err(Error::input("UNBUILT"))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Compiles it, with `constants` (a name and a Python literal each) in place of its own.
    pub(crate) fn open(&self, _constants: &[(String, String)], _budget: &Budget) -> Result<Box<dyn Ruleset>> {
        Err(Error::input("UNBUILT"))
    }
}
