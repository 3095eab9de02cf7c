//! A game in progress. A state may remember more than its numbers show, so a request gives the start and every move.

use crate::solver::{Settings, Solver};
use crate::theory::{Action, Arity, Component, Error, Move, Number, Outcome, Position, Result};
use serde::{Deserialize, Serialize};

use super::board::{Board, Click};
use super::request::json;
use super::xor_table::XorTable;
use crate::api::game::{GameRequest, optional, required_position};
use crate::api::json::VerdictFields;

const MOST_COMPONENTS: usize = 200;
const LONGEST_GAME: usize = 1000;
/// How many moves of a position are listed, and if it has more, how many of each component.
const MOST_MOVES: usize = 2000;
const FEW_MOVES: usize = 30;
/// The numbers of the listed moves have at most about this many digits in all.
const MOST_DIGITS: usize = 1 << 20;

#[derive(Debug, Deserialize)]
pub(super) struct PlayRequest {
    position: String,
    /// Each is the `text` of a move in an earlier report, or anything that `grundy play` takes.
    #[serde(default)]
    moves: Vec<String>,
    /// Whether to choose a move for the player to move.
    #[serde(default)]
    reply: bool,
    #[serde(default)]
    explain: bool,
}

/// The players are 0, who moved first, and 1.
#[derive(Serialize)]
struct PlayReport<'a> {
    noun: &'static str,
    /// The position as text, unless it remembers more than its numbers.
    position: Option<String>,
    turn: usize,
    /// Who wins with best play; nobody in a draw.
    winner: Option<usize>,
    over: bool,
    verdict: VerdictFields<'a>,
    xor: Option<XorTable>,
    components: Vec<ComponentView>,
    history: Vec<Played>,
    reply: Option<MoveView>,
}

#[derive(Serialize)]
struct ComponentView {
    numbers: Vec<String>,
    board: Option<Board>,
    picture: Option<String>,
    moves: Vec<MoveView>,
    /// Whether it has moves beyond those.
    capped: bool,
}

#[derive(Serialize)]
struct MoveView {
    /// Names the move in a later request.
    text: String,
    component: usize,
    words: String,
    /// The same without words, for other languages.
    symbols: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clicks: Vec<Click>,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    played: MoveView,
    /// The move that would have won, if this one threw the win away.
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<MoveView>,
}

pub(super) fn answer(game: &GameRequest, request: &PlayRequest, settings: &Settings) -> Result<String> {
    if request.moves.len() > LONGEST_GAME {
        return Err(Error::input(format!("a game on the page may have at most {LONGEST_GAME} moves")));
    }
    let solver = &mut game.open(settings)?;
    let mut position = required_position(solver, &request.position)?;
    let mut history = Vec::new();
    for text in &request.moves {
        settings.budget.check()?;
        check_size(&position)?;
        let played = find(solver, &position, text).map_err(|error| error.at(format!("move {}", history.len() + 1)))?;
        let next = position.after(&played);
        // Only the last move of each player is still of interest.
        let recent = history.len() + 2 >= request.moves.len();
        let missed = if recent { missed_win(solver, &position, &next)? } else { None };
        history.push(Played { played: view(solver, &position, &played), missed });
        position = next;
    }
    check_size(&position)?;

    let verdict = solver.solve(&position)?;
    let explanation = if request.explain { optional(solver.explain(&position, &verdict))? } else { None };
    let components = components(solver, &position)?;
    let reply = if request.reply { solver.reply(&position)? } else { None };
    let turn = history.len() % 2;
    json(&PlayReport {
        noun: solver.noun(),
        position: named(solver, position.components())?.map(|(text, _)| text),
        turn,
        winner: match verdict.outcome() {
            Outcome::Win => Some(turn),
            Outcome::Loss => Some(1 - turn),
            Outcome::Draw => None,
        },
        over: components.iter().all(|component| component.moves.is_empty() && !component.capped),
        verdict: VerdictFields::new(&verdict, explanation.as_deref()),
        xor: XorTable::new(&verdict),
        components,
        history,
        reply: reply.map(|played| view(solver, &position, &played)),
    })
}

fn check_size(position: &Position) -> Result<()> {
    if position.components().len() <= MOST_COMPONENTS {
        return Ok(());
    }
    Err(Error::input(format!("the page shows at most {MOST_COMPONENTS} components"))
        .with_hint("`grundy play` and `grundy solve` take any number"))
}

/// How many moves to list: fewer where each is long.
fn listing_limit(position: &Position) -> usize {
    let longest = position.components().iter().map(|component| component.to_string().len()).max().unwrap_or(0);
    (MOST_DIGITS / (longest + 1)).clamp(1, MOST_MOVES)
}

/// The legal move that `text` names.
fn find(solver: &mut Solver, position: &Position, text: &str) -> Result<Move> {
    let is_meant = |played: &Move| move_text(played.component(), played) == text;
    if let Some(played) = solver.moves(position, listing_limit(position))?.into_iter().find(is_meant) {
        return Ok(played);
    }
    // A formula gives the engine moves that no search among the legal ones would reach.
    match solver.reply(position)?.filter(is_meant) {
        Some(played) => Ok(played),
        None => solver.parse_move(position, text),
    }
}

fn missed_win(solver: &mut Solver, before: &Position, after: &Position) -> Result<Option<MoveView>> {
    if solver.outcome(after)? == Outcome::Loss {
        return Ok(None);
    }
    Ok(solver.solve(before)?.moves().first().map(|played| view(solver, before, played)))
}

/// The text that gives exactly these components, and their position, if there is such a text.
fn named(solver: &mut Solver, components: &[Component]) -> Result<Option<(String, Position)>> {
    let separator = if solver.arity() == Arity::Fixed(1) { " " } else { " + " };
    let text = components.iter().map(|component| numbers(component).join(" ")).collect::<Vec<_>>().join(separator);
    let position = optional(solver.parse(&text))?.filter(|position| position.components() == components);
    Ok(position.map(|position| (text, position)))
}

fn components(solver: &mut Solver, position: &Position) -> Result<Vec<ComponentView>> {
    let limit = listing_limit(position);
    let listed = solver.moves(position, limit + 1)?;
    let first_cut = listed.get(limit).map_or(usize::MAX, Move::component);
    let share = (limit / position.components().len().max(1)).max(1);
    let mut views = Vec::new();
    for (index, component) in position.components().iter().enumerate() {
        // One huge pile must not use up the list for those after it.
        let alone = if index >= first_cut { named(solver, std::slice::from_ref(component))? } else { None };
        let (owner, mut moves, capped) = match &alone {
            Some((_, alone)) => {
                let moves = solver.moves(alone, share + 1)?;
                let capped = moves.len() > share;
                (alone, moves, capped)
            }
            None => {
                let own = listed.iter().filter(|played| played.component() == index);
                (position, own.cloned().collect(), index >= first_cut)
            }
        };
        let board = Board::new(solver, position, index).filter(|_| !capped);
        if capped {
            moves.truncate(FEW_MOVES.min(share));
        }
        let splits = moves.iter().any(|played| played.to().len() > 1);
        let clickable = |played: &Move| MoveView {
            clicks: board.as_ref().map(|board| board.clicks(solver, owner, played, splits)).unwrap_or_default(),
            ..view_at(solver, owner, played, index)
        };
        let moves = moves.iter().map(clickable).collect();
        let picture = solver.draw(position, index, None);
        views.push(ComponentView { numbers: numbers(component), board, picture, moves, capped });
    }
    Ok(views)
}

fn numbers(component: &Component) -> Vec<String> {
    component.numbers().iter().map(Number::to_string).collect()
}

fn view(solver: &Solver, position: &Position, played: &Move) -> MoveView {
    view_at(solver, position, played, played.component())
}

/// A move of `position`, as made in the component at `index` of the game.
fn view_at(solver: &Solver, position: &Position, played: &Move, index: usize) -> MoveView {
    let words = solver.describe(position, played);
    let symbols = action(played).unwrap_or_else(|| {
        let parts: Vec<String> = played.to().iter().map(Component::to_string).collect();
        let left = if parts.is_empty() { "∅".to_owned() } else { parts.join(" + ") };
        format!("{} → {left}", position.components()[played.component()])
    });
    MoveView {
        text: move_text(index, played),
        component: index + 1,
        words: words.split_once(": ").map_or(&words[..], |(_, rest)| rest).to_owned(),
        symbols,
        clicks: Vec::new(),
    }
}

fn action(played: &Move) -> Option<String> {
    Some(match played.action()? {
        Action::Edge(from, to) => format!("{from} {to}"),
        Action::Vertex(vertex) => vertex.to_string(),
        Action::Cells(cells) => cells.iter().map(|(row, column)| format!("({row},{column})")).collect(),
    })
}

/// Such as `2 to 1 4`. Links hold it, so it says what the move does rather than where it is in a list.
fn move_text(index: usize, played: &Move) -> String {
    if let Some(action) = action(played) {
        return format!("{} at {action}", index + 1);
    }
    let parts: Vec<String> = played.to().iter().map(|part| numbers(part).join(",")).collect();
    format!("{} to {}", index + 1, if parts.is_empty() { "nothing".to_owned() } else { parts.join(" ") })
}
