//! A game under one convention, and the questions that it answers.

mod by_quotient;
pub(crate) mod consistency;
mod custom;
mod exact;
mod fallback;
mod instruction;
mod knowledge;
mod move_text;
mod opponent;
mod position_text;
mod settings;
mod spelled_move;
mod telling;

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

pub use self::custom::NumberedGame;
pub(crate) use self::fallback::Guess;
pub(crate) use self::knowledge::Knowledge;
pub(crate) use self::position_text::NOTHING;
pub use self::settings::Settings;
#[cfg(feature = "serde")]
pub(crate) use self::spelled_move::full_spelling;
use crate::engine::ruleset::{Question, Ruleset, first_moves};
use crate::rules::Rule;
use crate::theory::{
    Arity, Budget, Component, ComponentKind, Convention, Error, Evidence, Finding, Move, Outcome, Position, Result,
    Verdict,
};

/// Makes a game afresh.
type Origin = dyn Fn(&Settings) -> Result<Box<dyn Ruleset>> + Send + Sync;

/// A game under one convention, with whatever has been computed about it so far.
///
/// ```
/// use grundy::{Outcome, Solver};
///
/// let mut nim = Solver::new("nim")?;
/// let position = nim.position([3, 4, 5])?;
/// let verdict = nim.solve(&position)?;
/// assert_eq!(verdict.outcome(), Outcome::Win);
/// assert_eq!(nim.describe(&position, &verdict.moves()[0]), "pile 1: take 2, leaving 1");
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Solver {
    name: String,
    rule: Option<Rule>,
    identity: u64,
    origin: Arc<Origin>,
    pub(crate) rules: Knowledge,
    pub(crate) settings: Settings,
}

/// What the positions of a game are known by.
fn identity_of(game: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(game)
}

impl Solver {
    /// The game that `rule` defines.
    pub fn from_rule(rule: &Rule, settings: &Settings) -> Result<Self> {
        let own = rule.clone();
        Self::assemble(rule.name(), Some(rule), settings, move |settings| {
            own.open(&settings.constants, &settings.budget)
        })
    }

    pub(crate) fn assemble(
        name: &str,
        rule: Option<&Rule>,
        settings: &Settings,
        origin: impl Fn(&Settings) -> Result<Box<dyn Ruleset>> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::from_origin(name, rule, settings, Arc::new(origin))
    }

    fn from_origin(name: &str, rule: Option<&Rule>, settings: &Settings, origin: Arc<Origin>) -> Result<Self> {
        let mut settings = settings.clone();
        settings.budget.restart();
        let rules = Knowledge::new(origin(&settings)?);
        if settings.player > 1 {
            return Err(Error::input("a game has only a first and a second player"));
        }
        if rules.facts().is_scoring && settings.convention == Convention::Misere {
            return Err(Error::input(format!("points decide {name}, so it has no misère play")));
        }
        let identity = identity_of((name, rule.map(Rule::text), settings.graph));
        Ok(Self { name: name.to_owned(), rule: rule.cloned(), identity, origin, rules, settings })
    }

    /// The same game afresh and with no conjecture, for another thread or with other constants.
    pub(crate) fn reopen(&self, settings: &Settings) -> Result<Self> {
        let solver = Self::from_origin(&self.name, self.rule(), settings, Arc::clone(&self.origin))?;
        Ok(Self { identity: self.identity, ..solver })
    }

    /// The name of the game.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rule that defines the game, unless it is built in.
    pub fn rule(&self) -> Option<&Rule> {
        self.rule.as_ref()
    }

    /// What happens to a player who cannot move.
    pub fn convention(&self) -> Convention {
        self.settings.convention
    }

    /// How many numbers make a component.
    pub fn arity(&self) -> Arity {
        self.rules.facts().arity
    }

    /// What a component is.
    pub fn kind(&self) -> ComponentKind {
        self.rules.facts().kind
    }

    /// What a component is called, such as "pile" or "board".
    pub fn noun(&self) -> &'static str {
        self.rules.facts().noun
    }

    /// Whether the two players have different moves.
    pub fn is_partizan(&self) -> bool {
        self.rules.facts().is_partizan
    }

    /// Whether points decide the game.
    pub fn is_scoring(&self) -> bool {
        self.rules.facts().is_scoring
    }

    /// What the answers so far rest on.
    pub fn evidence(&self) -> Evidence {
        self.rules.evidence()
    }

    /// Whether the Grundy values of its components decide a sum.
    pub(crate) fn has_values(&self) -> bool {
        let facts = self.rules.facts();
        facts.is_impartial() && (self.convention() == Convention::Normal || facts.is_misere_nim)
    }

    /// Gives later questions this budget.
    pub fn set_budget(&mut self, budget: Budget) {
        self.settings.budget = budget;
    }

    /// The game and its budget, with the clock started for a new question.
    pub(crate) fn begin(&mut self) -> (&mut Knowledge, &Budget) {
        self.settings.budget.restart();
        (&mut self.rules, &self.settings.budget)
    }

    /// The position whose components are these states.
    pub(crate) fn sum_of(&self, components: Vec<Component>) -> Position {
        let player = self.is_partizan().then_some(self.settings.player);
        Position {
            components,
            game: self.identity,
            player,
            ending: None,
            has_coins: self.kind() == ComponentKind::Coin,
        }
    }

    /// The components of a position, once it is known to be this game's.
    pub(crate) fn own<'a>(&self, position: &'a Position) -> Result<&'a [Component]> {
        if position.game != self.identity {
            return Err(Error::input(format!("the position was not made by a solver for {}", self.name)));
        }
        Ok(&position.components)
    }

    /// Who wins, with no work spent on the value or a move.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        self.begin();
        Ok(self.ask_about(position, 0, false)?.outcome())
    }

    /// Who wins, the value and one winning move.
    pub fn solve(&mut self, position: &Position) -> Result<Verdict> {
        self.begin();
        self.ask_about(position, 1, true)
    }

    /// Who wins, the value and the first `limit` winning moves.
    pub fn solve_all(&mut self, position: &Position, limit: usize) -> Result<Verdict> {
        self.begin();
        let mut verdict = self.ask_about(position, limit.saturating_add(1), true)?;
        verdict.finding.capped = verdict.moves().len() > limit;
        verdict.finding.moves.truncate(limit);
        Ok(verdict)
    }

    /// Answers a new question about a sum of states, with the first `moves` winning moves.
    pub(crate) fn ask(&mut self, position: &[Component], moves: usize, value: bool) -> Result<Verdict> {
        self.begin();
        self.ask_within(position, moves, value)
    }

    /// The same as one step of a larger question, whose clock keeps running.
    pub(crate) fn ask_within(&mut self, position: &[Component], moves: usize, value: bool) -> Result<Verdict> {
        let question = Question { convention: self.convention(), player: self.settings.player, moves, value };
        self.rules.solve(position, question, &self.settings.budget)
    }

    /// The same for a position, which knows whose turn it is and whether the game is over.
    fn ask_about(&mut self, position: &Position, moves: usize, value: bool) -> Result<Verdict> {
        let components = self.own(position)?;
        if let Some(outcome) = position.ending {
            return Ok(Finding::new(outcome).resting_on(Evidence::Proved));
        }
        let question = Question { convention: self.convention(), player: position.player.unwrap_or(0), moves, value };
        self.rules.solve(components, question, &self.settings.budget)
    }

    /// The first `limit` legal moves, ordered by component and then by the smallest take.
    pub fn moves(&mut self, position: &Position, limit: usize) -> Result<Vec<Move>> {
        let components = self.own(position)?;
        let player = position.player.unwrap_or(0);
        let (rules, budget) = self.begin();
        let mut moves = Vec::new();
        let mut bytes = 0;
        for (index, _) in position.in_play() {
            for mut played in first_moves(&**rules, components, index, player, limit - moves.len(), budget)? {
                bytes += played.bytes();
                played.action = rules.action(&components[index], &played.to);
                moves.push(played);
            }
            budget.fit(bytes, "the list of moves")?;
        }
        Ok(moves)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver").field("name", &self.name).field("settings", &self.settings).finish_non_exhaustive()
    }
}
