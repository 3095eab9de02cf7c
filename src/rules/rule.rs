//! A rule before it is compiled.

use std::io::Read;
use std::path::Path;

use super::compile::purpose::Purpose;
use super::cpp::{self, Translation};
use super::library::READERS;
use super::load::{Loaded, literal, purpose_of};
use super::script::Script;
use super::source::{LONGEST, Source, too_long};
use super::typed::{Program, infer_problem};
use super::{Callback, ruleset, shorthand};
use crate::engine::ruleset::Ruleset;
use crate::text::{decode, open};
use crate::theory::{Budget, Error, Result};

/// The text of a rule file. It is compiled when a [`Solver`](crate::Solver) opens it.
///
/// ```
/// use grundy::{Outcome, Rule, Settings, Solver};
///
/// let rule = Rule::new("take.py", "K = 3\ndef moves(n):\n    yield from range(max(n - K, 0), n)\n");
/// let mut game = Solver::from_rule(&rule, &Settings::default().with_constant("K", 4))?;
/// let position = game.position([10])?;
/// assert_eq!(game.outcome(&position)?, Outcome::Loss);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rule {
    pub(super) source: Source,
}

/// What a formula for a rule is written in terms of.
pub(crate) struct Outline {
    /// The names of the numbers that a user gives; a starred one is last, with its star.
    pub(crate) parameters: Vec<String>,
    /// The integer constants, in the order of the file.
    pub(crate) constants: Vec<(String, i64)>,
    pub(crate) has_valid: bool,
    pub(crate) has_start: bool,
}

impl Rule {
    /// A rule with this text, which messages call `name`.
    pub fn new(name: &str, text: &str) -> Self {
        Self { source: Source::new(name, text) }
    }

    /// The rule in a file of UTF-8, UTF-16 or GBK.
    ///
    /// ```
    /// assert!(grundy::Rule::read("no-such-rule.py").is_err());
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let (name, mut bytes) = (path.as_ref().display().to_string(), Vec::new());
        // UTF-16 takes up to twice the bytes.
        let most = 2 * LONGEST + 2;
        open(path.as_ref())?
            .take(most as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Error::from(error).at(&name))?;
        let rule = Self::new(&name, &decode(&bytes));
        if bytes.len() > most { Err(too_long(rule.name())) } else { Ok(rule) }
    }

    /// The rule whose moves are the Python expression `moves`. Its free names are the numbers of a position, except
    /// that those in capitals are constants.
    ///
    /// ```
    /// let rule = grundy::Rule::from_moves("[n - k for k in (1, 3, 9) if k <= n]")?;
    /// assert!(rule.text().starts_with("def moves(n):"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_moves(moves: &str) -> Result<Self> {
        Ok(Self { source: shorthand::source(moves)? })
    }

    /// Lets its text call `callback`, by the name `_call_back`.
    #[must_use]
    pub fn with_callback(self, callback: Callback) -> Self {
        Self { source: Source { callback: Some(callback), ..self.source } }
    }

    /// Whether a part of it is hidden behind a [`Callback`].
    pub(crate) fn calls_back(&self) -> bool {
        self.source.callback.is_some()
    }

    /// The same rule with another text.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { source: Source { callback: self.source.callback.clone(), ..Source::new(self.name(), text) } }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Whether it is a problem file: one whose `main` reads a judge's input with the readers, or asks about positions.
    ///
    /// ```
    /// assert!(grundy::Rule::new("sum.py", "def main():\n    print(read(1, 9) + read(1, 9))").is_problem());
    /// ```
    pub fn is_problem(&self) -> bool {
        purpose_of(&self.source) == Purpose::Problem
    }

    /// Advice for a file that is no problem file only because its `main` reads with `input()`.
    pub fn advice_on_main(&self) -> Option<&'static str> {
        (purpose_of(&self.source) == Purpose::OwnProgram).then_some(READERS)
    }

    /// Compiles it, with `constants` (a name and a Python literal each) in place of its own.
    pub(crate) fn open(&self, constants: &[(String, String)], budget: &Budget) -> Result<Box<dyn Ruleset>> {
        Ok(ruleset::open(Loaded::new(&self.source, constants, budget)?))
    }

    /// Compiles it with its `main`.
    pub(crate) fn script(&self, constants: &[(String, String)], budget: &Budget) -> Result<Script> {
        Script::new(&self.source, constants, budget)
    }

    /// The same, but a question is about an empty sum wherever building its position has no other effect. To name a
    /// long position after each of many updates would take quadratic time even with no search.
    pub(crate) fn script_without_positions(&self, constants: &[(String, String)], budget: &Budget) -> Result<Script> {
        Script::new(&Source { skips_positions: true, ..Source::clone(&self.source) }, constants, budget)
    }

    /// The whole file in the typed form. The error gives the line that has no type, and the reason.
    pub(crate) fn typed_problem(&self, constants: &[(String, String)]) -> Result<Program> {
        let values = constants.iter().map(|(name, value)| literal(name, value)).collect::<Result<Vec<_>>>()?;
        let settings: Vec<_> = constants.iter().map(|constant| constant.0.as_str()).zip(&values).collect();
        infer_problem(&self.source, &settings).map_err(|untyped| self.source.error(untyped.span, untyped.reason))
    }

    /// The C++ for its typed form. The user's names avoid `reserved`, and functions named in `provided` are left out.
    pub(crate) fn cpp(&self, program: &Program, reserved: &[&str], provided: &[&str]) -> Result<Translation> {
        cpp::translate(program, reserved, provided).map_err(|untyped| self.source.error(untyped.span, untyped.reason))
    }

    pub(crate) fn outline(&self, constants: &[(String, String)], budget: &Budget) -> Result<Outline> {
        let Loaded { machine, parameters, valid, start, .. } = Loaded::new(&self.source, constants, budget)?;
        let constant = |name: &String| Some((name.clone(), machine.global(name)?.integer()?));
        let constants =
            machine.program.globals[machine.program.library_globals..].iter().filter_map(constant).collect();
        Ok(Outline { parameters, constants, has_valid: valid.is_some(), has_start: start.is_some() })
    }
}
