//! A game, chosen by name, that answers questions.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::entry::Spelling;
use super::{Settings, lookup};
use crate::engine::explain::{self, brief};
use crate::engine::misere::Misere;
use crate::engine::ruleset::{Question, Ruleset};
use crate::engine::sum;
use crate::rules::Rule;
use crate::text::{parse_groups, plural, quoted};
use crate::theory::{
    Arity, Budget, Component, Convention, Error, Evidence, Move, Number, Outcome, Position, Result, Stop, Verdict,
    until_stopped,
};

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
    pub(crate) rules: Box<dyn Ruleset>,
    pub(crate) misere: Misere,
    pub(crate) settings: Settings,
}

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
        let mut settings = settings.clone();
        settings.budget.restart();
        Ok(Self::assemble(name, None, (entry.open)(argument, &settings)?, settings))
    }

    /// The game that `rule` defines.
    pub fn from_rule(rule: &Rule, settings: &Settings) -> Result<Self> {
        let mut settings = settings.clone();
        settings.budget.restart();
        let rules = rule.open(&settings.constants, &settings.budget)?;
        Ok(Self::assemble(rule.name(), Some(rule.clone()), rules, settings))
    }

    fn assemble(name: &str, rule: Option<Rule>, rules: Box<dyn Ruleset>, settings: Settings) -> Self {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let identity = hasher.hash_one((name, format!("{rule:?}"), settings.zero_based));
        Self { name: name.to_owned(), rule, identity, rules, misere: Misere::default(), settings }
    }

    /// The same game afresh, for another thread or with other constants.
    pub(crate) fn reopen(&self, settings: &Settings) -> Result<Self> {
        match &self.rule {
            Some(rule) => Self::from_rule(rule, settings),
            None => Self::open(&self.name, settings),
        }
    }

    /// Puts the game inside another ruleset with the same states.
    pub(crate) fn wrap(self, wrap: impl FnOnce(Box<dyn Ruleset>) -> Box<dyn Ruleset>) -> Self {
        Self { rules: wrap(self.rules), ..self }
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
        self.rules.arity()
    }

    /// What a component is called, such as "pile" or "board".
    pub fn noun(&self) -> &'static str {
        self.rules.noun()
    }

    /// What the answers so far rest on.
    pub fn evidence(&self) -> Evidence {
        self.rules.evidence()
    }

    /// Whether the Grundy values of its components decide a sum.
    pub(crate) fn has_values(&self) -> bool {
        self.convention() == Convention::Normal || self.rules.is_misere_nim()
    }

    /// Gives later questions this budget.
    pub fn set_budget(&mut self, budget: Budget) {
        self.settings.budget = budget;
    }

    /// The game and its budget, with the clock started for a new question.
    pub(crate) fn begin(&mut self) -> (&mut dyn Ruleset, &Budget) {
        self.settings.budget.restart();
        (&mut *self.rules, &self.settings.budget)
    }

    /// The position with these numbers, which the game groups into components.
    pub fn position(&mut self, numbers: impl IntoIterator<Item = u64>) -> Result<Position> {
        self.group(vec![numbers.into_iter().map(Number::from).collect()])
    }

    /// The position in `text`: numbers of up to 10,000 digits, separated by spaces or commas. `+` ends a component.
    pub fn parse(&mut self, text: &str) -> Result<Position> {
        self.group(parse_groups(text)?)
    }

    pub(crate) fn group(&mut self, groups: Vec<Vec<Number>>) -> Result<Position> {
        let (arity, noun) = (self.arity(), self.noun());
        let mut named = Vec::new();
        for numbers in groups {
            let count = numbers.len();
            let width = match arity {
                Arity::Fixed(0) if count == 0 => {
                    named.push(Component::default());
                    continue;
                }
                Arity::Fixed(width) if !count.is_multiple_of(width) => {
                    let (takes, given) = (plural(width as u64, "number"), plural(count as u64, "number"));
                    let takes = if width == 0 { "no numbers".to_owned() } else { format!("{takes} for each {noun}") };
                    return Err(Error::input(format!("{} takes {takes}, but was given {given}", self.name)));
                }
                Arity::Fixed(width) => width,
                Arity::OneOrTwo => 2,
                Arity::Any => count.max(1),
            };
            named.extend(numbers.chunks(width).map(|chunk| Component::new(chunk.iter().cloned())));
        }
        let (rules, budget) = self.begin();
        let components = named.into_iter().map(|named| rules.start(named, budget)).collect::<Result<_>>()?;
        Ok(self.sum_of(components))
    }

    /// The position whose components are these states.
    pub(crate) fn sum_of(&self, components: Vec<Component>) -> Position {
        Position { components, game: self.identity }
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
        Ok(self.ask(self.own(position)?, 0, false)?.outcome)
    }

    /// Who wins, the value and one winning move.
    pub fn solve(&mut self, position: &Position) -> Result<Verdict> {
        self.ask(self.own(position)?, 1, true)
    }

    /// Who wins, the value and the first `limit` winning moves.
    pub fn solve_all(&mut self, position: &Position, limit: usize) -> Result<Verdict> {
        let mut verdict = self.ask(self.own(position)?, limit.saturating_add(1), true)?;
        verdict.capped = verdict.moves.len() > limit;
        verdict.moves.truncate(limit);
        Ok(verdict)
    }

    /// Answers a new question about a sum of states, with the first `moves` winning moves.
    pub(crate) fn ask(&mut self, position: &[Component], moves: usize, value: bool) -> Result<Verdict> {
        self.settings.budget.restart();
        self.ask_within(position, moves, value)
    }

    /// The same as one step of a larger question, whose clock keeps running.
    pub(crate) fn ask_within(&mut self, position: &[Component], moves: usize, value: bool) -> Result<Verdict> {
        let question = Question { convention: self.convention(), moves, value };
        let mut verdict = sum::solve(&mut *self.rules, &mut self.misere, position, question, &self.settings.budget)?;
        if verdict.evidence == Evidence::Proved {
            verdict.evidence = self.evidence();
        }
        for played in verdict.moves.iter_mut().chain(&mut verdict.resistance) {
            played.action = self.rules.action(&position[played.component], &played.to);
        }
        Ok(verdict)
    }

    /// The first `limit` legal moves, ordered by component and then by the smallest take.
    pub fn moves(&mut self, position: &Position, limit: usize) -> Result<Vec<Move>> {
        let components = self.own(position)?;
        let (rules, budget) = self.begin();
        let (mut moves, mut bytes) = (Vec::new(), 0);
        for (index, from) in components.iter().enumerate() {
            until_stopped(rules.moves(from, budget, &mut |parts| {
                if moves.len() == limit {
                    return Err(Stop::ENOUGH);
                }
                bytes += size_of::<Move>() as u64 + parts.iter().map(Component::bytes).sum::<u64>();
                budget.fit(bytes, "the list of moves")?;
                moves.push(Move::new(index, parts));
                Ok(())
            }))?;
        }
        for played in &mut moves {
            played.action = rules.action(&components[played.component], &played.to);
        }
        Ok(moves)
    }

    /// Why `verdict` is the answer for `position`, in paragraphs. Lines that start with a space keep their layout.
    pub fn explain(&mut self, position: &Position, verdict: &Verdict) -> Result<Vec<String>> {
        let (components, convention, noun) = (self.own(position)?, self.convention(), self.noun());
        let fits = verdict.moves.iter().all(|played| played.component < components.len())
            && verdict.component_values().is_none_or(|values| values.len() == components.len());
        if !fits {
            return Err(Error::input("the verdict belongs to another position"));
        }
        let (rules, budget) = self.begin();
        let mut paragraphs = rules.explain(components, verdict, convention, budget)?;
        if convention == Convention::Misere && verdict.component_values().is_none() {
            paragraphs.extend(self.misere.explain(&*self.rules, components, verdict, &self.settings.budget)?);
        }
        paragraphs.extend(explain::sum(noun, components, verdict, convention));
        Ok(paragraphs)
    }

    /// A move of `position` in words, such as "pile 1: take 2, leaving 1".
    pub fn describe(&self, position: &Position, played: &Move) -> String {
        let from = self.own(position).ok().and_then(|components| components.get(played.component));
        self.describe_from(from, played)
    }

    pub(crate) fn describe_from(&self, from: Option<&Component>, played: &Move) -> String {
        let words = from.and_then(|from| self.rules.describe(from, &played.to));
        let words = words.unwrap_or_else(|| describe_by_numbers(from, &played.to));
        format!("{} {}: {words}", self.noun(), played.component + 1)
    }

    /// A picture in text of the component at `index`, with `played` marked on it, if the game has a board.
    pub fn draw(&self, position: &Position, index: usize, played: Option<&Move>) -> Option<String> {
        let to = played.filter(|played| played.component == index).map(Move::to);
        self.rules.draw(self.own(position).ok()?.get(index)?, to)
    }
}

/// Words for a move that only its numbers explain.
fn describe_by_numbers(from: Option<&Component>, to: &[Component]) -> String {
    let left: Vec<String> = to.iter().map(Component::to_string).collect();
    let left = if left.is_empty() { "nothing".to_owned() } else { left.join(" + ") };
    let taken = || {
        let [size] = from?.numbers() else { return None };
        to.iter().try_fold(size.clone(), |rest, part| match part.numbers() {
            [part] if !part.is_negative() => rest.checked_sub(part),
            _ => None,
        })
    };
    match (taken(), from) {
        (Some(taken), _) if !taken.is_zero() => format!("take {taken}, leaving {left}"),
        (Some(_), _) if to.len() > 1 => format!("split it into {left}"),
        (_, Some(from)) => format!("{} becomes {left}", brief(from)),
        (_, None) => format!("leave {left}"),
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver").field("name", &self.name).field("settings", &self.settings).finish_non_exhaustive()
    }
}
