//! The game that a request is about.

use std::ops::RangeInclusive;

use super::constants::Constant;
use crate::catalog::Entry;
use crate::games::graph::GraphLayout;
use crate::judge::Problem;
use crate::rules::{Callback, Rule};
use crate::solver::{NOTHING, Settings, Solver};
use crate::theory::{Arity, Convention, Error, Position, Result, Setting, attempt};

/// The most combinations of constants in a sweep.
const LARGEST_SWEEP: u64 = 1000;

/// Which game is meant, and how it is played. Exactly one of `game`, `rule` and `expression` names it, so the
/// default is only a start.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct GameRequest {
    /// The name of a built-in game, or the path of a rule file.
    pub game: Option<String>,
    /// The text of a rule file, which messages call [`RULE_NAME`](Self::RULE_NAME).
    pub rule: Option<String>,
    /// A function that the text in `rule` may call. JSON has none.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub callback: Option<Callback>,
    /// A Python expression for the moves, as [`Rule::from_moves`] takes it.
    pub expression: Option<String>,
    /// Values for the constants of the rule. In JSON this is `set`, a text such as `K=3; L=2..9`.
    #[cfg_attr(feature = "serde", serde(rename = "set", deserialize_with = "super::json::constants"))]
    pub constants: Vec<Constant>,
    /// Whether a player who cannot move wins.
    pub misere: bool,
    /// Where the players differ, who moves first as users count: 1, as without it, or 2. That is one more than
    /// [`Position::player`]. In JSON this is `player`.
    #[cfg_attr(feature = "serde", serde(rename = "player"))]
    pub player_number: Option<u8>,
    /// Whether the vertices of a graph file are numbered from 0.
    pub zero_based: bool,
    /// The layout of a graph file, where its extension does not tell. In JSON this is its name.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::json::layout"))]
    pub layout: Option<GraphLayout>,
}

impl GameRequest {
    /// What messages call a rule that is given as text.
    pub const RULE_NAME: &str = "rule.py";

    /// A built-in game, or a rule file by its path.
    pub fn named(game: impl Into<String>) -> Self {
        Self { game: Some(game.into()), ..Self::default() }
    }

    /// The game that the text of a rule file defines.
    pub fn from_rule(text: impl Into<String>) -> Self {
        Self { rule: Some(text.into()), ..Self::default() }
    }

    /// Opens the game. It fails if a constant sweeps, since that makes several games.
    pub fn open(&self, settings: &Settings) -> Result<Solver> {
        self.refuse_sweep()?;
        self.open_at(&[], settings)
    }

    /// The rule that is given as a file or a text, if the game is given in that way.
    pub fn rule(&self, settings: &Settings) -> Result<Option<Rule>> {
        match (&self.game, &self.rule) {
            (Some(path), None) if path.trim().to_ascii_lowercase().ends_with(".py") && !settings.without_files => {
                Rule::read(path).map(Some)
            }
            (None, Some(text)) => Ok(Some(self.rule_with(text))),
            _ => Ok(None),
        }
    }

    fn rule_with(&self, text: &str) -> Rule {
        self.callback.iter().cloned().fold(Rule::new(Self::RULE_NAME, text), Rule::with_callback)
    }

    /// Opens the game with its `main`, if it is a [problem file](Rule::is_problem).
    pub fn problem(&self, settings: &Settings) -> Result<Option<Problem>> {
        let Some(rule) = self.rule(settings)?.filter(Rule::is_problem) else { return Ok(None) };
        self.refuse_sweep()?;
        if self.misere || self.player_number.is_some() {
            return Err(Error::input("a problem file says in its questions how the game is played")
                .with_hint("leave this out, and write `wins(n, misere=True)` or `wins(n, player=1)` in `main`")
                .with_setting(if self.misere { Setting::Misere } else { Setting::Player }));
        }
        Problem::new(&rule, &self.with_constants(settings.clone())).map(Some)
    }

    fn with_constants(&self, settings: Settings) -> Settings {
        self.constants.iter().fold(settings, |settings, constant| match constant {
            Constant::Fixed(name, value) => settings.with_constant(name, value),
            Constant::Sweep(..) => settings,
        })
    }

    fn refuse_sweep(&self) -> Result<()> {
        if let Some((name, _)) = self.sweep(LARGEST_SWEEP)?.first() {
            return Err(Error::input("only `table` and `discover` sweep over a constant")
                .with_hint("give one value")
                .with_setting(Setting::Constant(name.clone())));
        }
        Ok(())
    }

    /// Opens the game with these values for the constants that sweep.
    pub(super) fn open_at(&self, swept: &[(String, i64)], settings: &Settings) -> Result<Solver> {
        let mut settings = settings.clone();
        if self.misere {
            settings = settings.with_convention(Convention::Misere);
        }
        if let Some(player) = self.player_number {
            if !(1..=2).contains(&player) {
                return Err(Error::input(format!("the player is 1 or 2, not {player}")).with_setting(Setting::Player));
            }
            settings = settings.with_player(player - 1);
        }
        if let Some(layout) = self.layout {
            settings = settings.with_graph_layout(layout);
        }
        if self.zero_based {
            settings = settings.with_zero_based_vertices();
        }
        settings = self.with_constants(settings);
        for (name, value) in swept {
            settings = settings.with_constant(name, value);
        }
        match (&self.game, &self.rule, &self.expression) {
            (Some(game), None, None) => Solver::open(game, &settings),
            (None, Some(text), None) => Solver::from_rule(&self.rule_with(text), &settings),
            (None, None, Some(moves)) => Solver::from_rule(&Rule::from_moves(moves)?, &settings),
            (None, None, None) => {
                Err(Error::input("no game was named").with_hint("try `nim`; `grundy games` lists them all"))
            }
            _ => Err(Error::input("give only one of the name of a game, a rule and an expression for the moves")),
        }
    }

    pub(super) fn sweeps(&self) -> impl Iterator<Item = (String, RangeInclusive<i64>)> {
        self.constants.iter().filter_map(|constant| match constant {
            Constant::Sweep(name, range) => Some((name.clone(), range.clone())),
            Constant::Fixed(..) => None,
        })
    }

    /// The constants that sweep, if they make at most `most` combinations.
    pub(super) fn sweep(&self, most: u64) -> Result<Vec<(String, RangeInclusive<i64>)>> {
        let sizes = self.sweeps().map(|(_, range)| range.end().abs_diff(*range.start()).saturating_add(1));
        if sizes.fold(1, u64::saturating_mul) > most.min(LARGEST_SWEEP) {
            let most = most.min(LARGEST_SWEEP);
            return Err(Error::input(format!("a sweep may have at most {most} combinations of constants")));
        }
        if self.sweeps().any(|(_, range)| range.is_empty()) {
            return Err(Error::input("a sweep runs from one whole number up to another, such as K=2..9"));
        }
        Ok(self.sweeps().collect())
    }

    /// Every combination of the constants that sweep: one empty combination if none does.
    pub(super) fn combinations(&self) -> Result<Vec<Vec<(String, i64)>>> {
        let mut combinations = vec![Vec::new()];
        for (name, range) in self.sweep(LARGEST_SWEEP)? {
            let extend = |earlier: &Vec<(String, i64)>| {
                range.clone().map(|value| [&earlier[..], &[(name.clone(), value)]].concat()).collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        Ok(combinations)
    }
}

/// Lets a discovered formula answer where search does not: a proved one, or any if `conjecture` is set.
pub(super) fn assuming(solver: Solver, conjecture: bool) -> Result<Solver> {
    if conjecture { crate::discover::assume(solver) } else { crate::discover::with_proofs(solver) }
}

/// Parses a position that must have a component, unless it says that it has none.
pub(super) fn required_position(solver: &mut Solver, text: &str) -> Result<Position> {
    let position = solver.parse(text)?;
    if position.components().is_empty() && text.trim() != NOTHING {
        let usual = if solver.arity() == Arity::Fixed(1) { "7" } else { "3 4" };
        let example = Entry::find(solver.name()).map_or(usual, Entry::example_position);
        return Err(
            Error::input("no position was given").with_hint(format!("put one after the game, such as `{example}`"))
        );
    }
    Ok(position)
}

/// For an extra, whose failure must not take the answer with it.
pub(super) fn optional<T>(extra: Result<T>) -> Result<Option<T>> {
    attempt(extra).map(Result::ok)
}
