//! From the JSON of a request to that of its answer.

use std::io;

use serde::{Deserialize, Serialize};

use super::explore::{self, ExploreRequest};
use super::formula::{self, FormulaRequest};
use super::play::{self, PlayRequest};
use super::problem::{self, EmitRequest, JudgeRequest};
use crate::api::constants::Constant;
use crate::api::game::GameRequest;
use crate::catalog::catalog;
use crate::rules::Rule;
use crate::solver::Settings;
use crate::text::quoted;
use crate::theory::{Error, ErrorKind, Result, Setting};

const LARGEST_SWEEP: u64 = 100;

/// The kinds of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// The state of a game in play.
    Play,
    /// A table, with its period and its plot.
    Table,
    /// A formula.
    Discover,
    /// The output of a problem file for an input.
    Judge,
    /// The submission for a problem file.
    Emit,
}

/// Answers any request of the page. `route` is its path after `api/`, such as `play`; `games` ignores the body.
///
/// A server that tells a malformed request from a refused one takes the two steps of [`Route::read`] itself.
pub fn answer(route: &str, body: &[u8], settings: &Settings) -> Result<String> {
    match Route::ALL.iter().find(|own| own.name() == route) {
        Some(route) => route.read(body)?.answer(settings),
        None if route == "games" => Ok(games()),
        None => Err(Error::input(format!("there is no route {}", quoted(route)))),
    }
}

impl Route {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Play, Self::Table, Self::Discover, Self::Judge, Self::Emit];

    /// Its path after `api/`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Table => "table",
            Self::Discover => "discover",
            Self::Judge => "judge",
            Self::Emit => "emit",
        }
    }

    /// Reads a request of this kind. It fails only on JSON of the wrong shape.
    pub fn read(self, json: &[u8]) -> Result<Request> {
        let read = || {
            let question = match self {
                Self::Play => Question::Play(serde_json::from_slice(json)?),
                Self::Table => Question::Table(serde_json::from_slice(json)?),
                Self::Discover => Question::Discover(serde_json::from_slice(json)?),
                Self::Judge => Question::Judge(serde_json::from_slice(json)?),
                Self::Emit => Question::Emit(serde_json::from_slice(json)?),
            };
            Ok(Request { game: serde_json::from_slice(json)?, question })
        };
        read().map_err(|error: serde_json::Error| Error::input(format!("the request is malformed: {error}")))
    }
}

/// A request of the page.
#[derive(Debug)]
pub struct Request {
    game: GameFields,
    question: Question,
}

#[derive(Debug)]
enum Question {
    Play(PlayRequest),
    Table(ExploreRequest),
    Discover(FormulaRequest),
    Judge(JudgeRequest),
    Emit(EmitRequest),
}

/// The game as the page's form holds it. A typing error in `set` is the user's, and no fault of the request.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct GameFields {
    game: Option<String>,
    rule: Option<String>,
    set: String,
    misere: bool,
    player: Option<u8>,
}

impl Request {
    /// The JSON of its answer.
    pub fn answer(&self, settings: &Settings) -> Result<String> {
        let GameFields { game, rule, set, misere, player } = &self.game;
        if game.is_some() == rule.is_some() {
            return Err(Error::input("give either `game`, a name, or `rule`, the text of a rule file"));
        }
        let whole = GameRequest {
            game: game.clone(),
            rule: rule.clone(),
            constants: Constant::parse_list(set)?,
            misere: *misere,
            player_number: *player,
            ..GameRequest::default()
        };
        let first = GameRequest { constants: whole.constants.iter().map(first_value).collect(), ..whole.clone() };
        match &self.question {
            Question::Play(request) => play::answer(&first, request, settings),
            Question::Table(request) => explore::table(first, request, settings),
            Question::Judge(request) => problem::judge(&whole, request, settings),
            Question::Emit(request) => problem::emit(&whole, request, settings),
            Question::Discover(request) => {
                whole.sweep(LARGEST_SWEEP)?;
                // The rule need not define a constant that sweeps.
                let constants = [first.constants, whole.constants].concat();
                formula::discover(GameRequest { constants, ..first }, request, settings)
            }
        }
    }
}

fn first_value(constant: &Constant) -> Constant {
    match constant {
        Constant::Sweep(name, range) => Constant::Fixed(name.clone(), range.start().to_string()),
        fixed => fixed.clone(),
    }
}

/// Such as `K = 2`, for each constant that has one value.
pub(super) fn settings_of(game: &GameRequest) -> Vec<String> {
    let setting = |constant: &Constant| match constant {
        Constant::Fixed(name, value) => Some(format!("{name} = {value}")),
        Constant::Sweep(..) => None,
    };
    game.constants.iter().filter_map(setting).collect()
}

/// The settings for a step that may take this many hundredths of the time.
pub(super) fn with_share(settings: &Settings, percent: u32) -> Settings {
    let Some(time) = settings.budget.time() else { return settings.clone() };
    settings.clone().with_budget(settings.budget.clone().with_time(time / 100 * percent))
}

/// The JSON that lists the games on offer: the built-in ones that need no file, and the gallery.
pub fn games() -> String {
    let games: Vec<_> = catalog().filter(|entry| !entry.reads_file()).collect();
    serde_json::json!({"games": games, "gallery": Rule::gallery().collect::<Vec<_>>()}).to_string()
}

/// Reports borrow from their solver, so they are written out before it goes.
pub(super) fn json(report: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(report).map_err(io::Error::from)?)
}

/// Why a request has no answer, in the form that the page shows.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    settings: Vec<&'static str>,
}

/// The part of the rule that is at fault.
#[derive(Clone, Debug, Serialize)]
struct Place {
    line: usize,
    column: usize,
    length: usize,
}

impl Refusal {
    /// A refusal of the host's own, such as that it is busy.
    pub fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, place: None, settings: Vec::new() }
    }

    /// Adds to the hint.
    #[must_use]
    pub fn with_hint(self, more: &str) -> Self {
        Self { hint: Some(self.hint.map_or_else(|| more.to_owned(), |hint| format!("{hint}; {more}"))), ..self }
    }
}

impl From<&Error> for Refusal {
    fn from(error: &Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Time => "time",
            ErrorKind::Memory => "memory",
            ErrorKind::Undecided => "undecided",
            _ => "input",
        };
        let span = error.span().filter(|span| span.file() == GameRequest::RULE_NAME);
        Self {
            hint: error.hint().map(str::to_owned),
            place: span.map(|span| Place { line: span.line(), column: span.column(), length: span.length() }),
            settings: error.settings().iter().map(Setting::name).collect(),
            ..Self::new(kind, error.to_string())
        }
    }
}
