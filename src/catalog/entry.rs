//! One row of the catalogue.

use crate::engine::ruleset::Ruleset;
use crate::solver::Settings;
use crate::theory::Result;

/// How the text of a game is recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// The name or an alias, whole.
    Word,
    /// The name up to its colon, or an alias and a colon, and then an argument.
    Parameter,
    /// The same, where the argument is a path.
    File,
    /// Text that starts with a digit or a point, all of which is the argument.
    Code,
}

/// A built-in game, or a family of them.
#[derive(Debug)]
pub struct Entry {
    pub(super) name: &'static str,
    pub(super) spelling: Spelling,
    pub(super) aliases: &'static [&'static str],
    pub(super) rule: &'static str,
    pub(super) position: &'static str,
    pub(super) theorem: &'static str,
    pub(super) example: (&'static str, &'static str),
    pub(super) problems: &'static [&'static str],
    /// Takes the argument, which is empty for a word.
    pub(super) open: fn(&str, &Settings) -> Result<Box<dyn Ruleset>>,
}

impl Entry {
    /// Its name, with any parameter in capitals: `nim`, `bash:K`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its other names.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// What a move is, in one short line.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// What the numbers of a position mean.
    pub fn position(&self) -> &'static str {
        self.position
    }

    /// How it is solved.
    pub fn theorem(&self) -> &'static str {
        self.theorem
    }

    /// A game of the family, as [`Solver::new`](crate::Solver::new) takes it.
    pub fn example_game(&self) -> &'static str {
        self.example.0
    }

    /// A position of that game, as [`Solver::parse`](crate::Solver::parse) takes it.
    pub fn example_position(&self) -> &'static str {
        self.example.1
    }

    /// Problems on online judges that use it.
    pub fn problems(&self) -> &'static [&'static str] {
        self.problems
    }

    /// Whether its parameter names a file.
    pub fn reads_file(&self) -> bool {
        self.spelling == Spelling::File
    }
}
