//! Problem files: a rule with a `main` that reads a judge's input, asks about positions and prints.

pub(super) mod discover;
pub(crate) mod draw;
pub(crate) mod input;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read, Write};

use self::input::Input;
use crate::rules::{Answerer, Dummies, Exact, Rule, Script};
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

    /// Runs `main` on a judge's input, and writes what it prints. The time of the settings is for the whole input.
    ///
    /// Input that breaks a bound or an `assert`, ends early or goes on too long is an error that names its line.
    ///
    /// ```
    /// use grundy::{Rule, Settings, judge::Problem};
    ///
    /// let text = "def moves(n):\n    return range(max(n - 3, 0), n)\n\
    ///             def main():\n    while more():\n        print(wins(read(1, 100)))";
    /// let mut problem = Problem::new(&Rule::new("bachet.py", text), &Settings::default())?;
    /// let mut output = Vec::new();
    /// problem.judge("7 8".as_bytes(), &mut output)?;
    /// assert_eq!(output, b"True\nFalse\n");
    /// assert!(problem.validate("7\n101".as_bytes()).unwrap_err().to_string().starts_with("line 2:"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn judge(&mut self, mut input: impl Read, mut output: impl Write) -> Result<()> {
        self.read(&mut input, &mut output, &mut Exact)
    }

    /// Checks an input as [`judge`](Self::judge) does, but with no search, so that it may be as large as the limits.
    /// Every question is told that the player to move wins, with the value and the score 0, and with the position
    /// itself in place of a winning move.
    pub fn validate(&mut self, mut input: impl Read) -> Result<()> {
        self.without_positions()?.read(&mut input, &mut io::sink(), &mut Dummies)
    }

    /// A copy for runs whose answers do not depend on the positions.
    fn without_positions(&self) -> Result<Self> {
        let mut budget = self.settings.budget.clone();
        budget.restart();
        let script = self.rule.script_without_positions(&self.settings.constants, &budget)?;
        Ok(Self { rule: self.rule.clone(), settings: self.settings.clone(), script })
    }

    fn read(&mut self, input: &mut dyn Read, output: &mut dyn Write, answerer: &mut dyn Answerer) -> Result<()> {
        let (mut input, mut budget) = (Input::new(input, output), self.settings.budget.clone());
        budget.restart();
        let run = self.script.run(&mut input, answerer, &budget);
        input.finish(run, &self.script)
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
