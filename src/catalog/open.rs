//! Opens the game that a name stands for.

use super::entry::Spelling;
use super::lookup;
use crate::rules::Rule;
use crate::solver::{Settings, Solver};
use crate::text::quoted;
use crate::theory::{Error, Result};

impl Solver {
    /// The game that the command calls `game`, such as `nim`, `sub:1,3,9` or `rule.py`, under normal play.
    pub fn new(game: &str) -> Result<Self> {
        Self::open(game, &Settings::default())
    }

    /// The same, with other settings.
    pub fn open(game: &str, settings: &Settings) -> Result<Self> {
        let forbidden = || Error::input(format!("{} names a file, which is not allowed here", quoted(game)));
        if game.trim().to_ascii_lowercase().ends_with(".py") {
            return if settings.without_files {
                Err(forbidden())
            } else {
                Self::from_rule(&Rule::read(game)?, settings)
            };
        }
        let (entry, argument) = lookup::identify(game)?;
        if entry.spelling != Spelling::Word && argument.trim().is_empty() {
            let hint = format!("write it as {}, for example `{}`", entry.name, entry.example_game());
            return Err(Error::input(format!("{} needs a parameter", quoted(game))).with_hint(hint));
        }
        if entry.reads_file() && settings.without_files {
            return Err(forbidden());
        }
        if let Some((name, _)) = settings.constants.first() {
            return Err(Error::input(format!("{} has no constant {}", entry.name, quoted(name)))
                .with_hint("only rule files have constants; a built-in game takes its parameter in its name"));
        }
        let name = if entry.spelling == Spelling::Word { entry.name } else { game.trim() };
        let argument = argument.to_owned();
        Self::assemble(name, None, settings, move |settings| (entry.open)(&argument, settings))
    }
}
