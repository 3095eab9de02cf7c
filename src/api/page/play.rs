//! A game in progress. The server keeps nothing, so a request gives the start and every move.

use serde::{Deserialize, Serialize};

use super::board::BoardView;
use super::coins::Coins;
use super::moves::{MoveView, listing_limit, read};
use super::reasons::Reasons;
use super::request::{json, settings_of};
use super::xor_table::XorTable;
use crate::api::game::{GameRequest, optional};
use crate::api::json::VerdictReport;
use crate::api::play::{Cost, Match};
use crate::solver::{Settings, Solver};
use crate::theory::{Arity, Component, ComponentKind, Error, ErrorKind, Move, Number, Position, Result};

const MOST_COMPONENTS: usize = 200;
const LONGEST_GAME: usize = 1000;
/// How many moves of a component are listed if it has too many to list them all.
const FEW_MOVES: usize = 30;
/// Only the last moves are still worth a comment.
const MOVES_REVIEWED: usize = 6;

#[derive(Debug, Deserialize)]
pub(super) struct PlayRequest {
    position: String,
    /// Each is the `text` of a move in an earlier report, or anything that `grundy play` takes.
    #[serde(default)]
    moves: Vec<String>,
    /// Whether to choose a move for the side to move.
    #[serde(default)]
    reply: bool,
    /// Chooses one only on this side's turn. With extra turns, the number of moves does not tell whose it is.
    engine: Option<usize>,
    #[serde(default)]
    explain: bool,
    /// Whether the game stops before a move that is not legal, as in a link that was cut off.
    #[serde(default)]
    lenient: bool,
}

/// The sides are 0, which moved first, and 1.
#[derive(Serialize)]
struct PlayReport<'a> {
    noun: &'static str,
    /// Such as `K = 2`, for each constant that the request sets.
    constants: Vec<String>,
    /// Whether a move can be typed as a number taken from a pile.
    of_piles: bool,
    /// The numbers of the position, if they are all there is to it.
    position: Option<String>,
    turn: usize,
    /// Where the players differ, which of the rule's players is to move: 1 or 2.
    player: Option<u8>,
    /// Who wins with best play; nobody in a draw.
    winner: Option<usize>,
    /// What each side has scored, and how far ahead the winner ends, where points decide.
    points: Option<[i128; 2]>,
    margin: Option<u128>,
    over: bool,
    /// Whether a move ended the game, rather than the lack of one.
    ended: bool,
    repeating: bool,
    verdict: VerdictReport<'a>,
    xor: Option<XorTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Reasons>,
    coins: Option<Coins>,
    components: Vec<ComponentView>,
    history: Vec<Played>,
    reply: Option<MoveView>,
}

#[derive(Serialize)]
struct ComponentView {
    numbers: Vec<String>,
    /// As it can be typed.
    text: String,
    /// Whether its numbers are all there is to it.
    plain: bool,
    /// Whether the game may take a negative number.
    signed: bool,
    board: Option<BoardView>,
    picture: Option<String>,
    moves: Vec<MoveView>,
    /// Whether it has moves beyond those.
    capped: bool,
}

#[derive(Serialize)]
struct Played {
    #[serde(flatten)]
    played: MoveView,
    side: usize,
    /// A best move, if this one was a mistake.
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<MoveView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<CostView>,
}

#[derive(Serialize)]
struct CostView {
    kind: &'static str,
    points: Option<u128>,
}

impl CostView {
    fn new(cost: Cost) -> Self {
        match cost {
            Cost::Win => Self { kind: "win", points: None },
            Cost::Draw => Self { kind: "draw", points: None },
            Cost::Points(points) => Self { kind: "points", points: Some(points) },
        }
    }
}

pub(super) fn answer(game: &GameRequest, request: &PlayRequest, settings: &Settings) -> Result<String> {
    let constants = settings_of(game);
    let mut game = Match::open(game, &request.position, settings)?;
    let start = game.position().clone();
    let (history, ended) = replay(&mut game, request, settings)?;
    let (winner, margin) = (game.winner()?, game.margin()?);
    let reply = if request.reply || request.engine == Some(game.turn()) { game.reply()? } else { None };
    let (turn, points, repeating) = (game.turn(), game.points(), game.is_repeating());

    let position = game.position().clone();
    let verdict = game.solver.solve(&position)?;
    let reasons = request.explain.then(|| Reasons::new(&mut game, verdict.component_values())).transpose()?;
    let solver = &mut game.solver;
    let explanation = if request.explain { optional(solver.explain(&position, &verdict))? } else { None };
    let coins = Coins::new(solver, &start, &position);
    let components = components(solver, &position)?;
    json(&PlayReport {
        noun: solver.noun(),
        constants,
        of_piles: solver.kind() == ComponentKind::Pile && position.components().iter().all(is_pile),
        position: in_numbers(solver, &position)?,
        turn,
        player: position.player().map(|player| player + 1),
        winner,
        points,
        margin,
        over: components.iter().all(|component| component.moves.is_empty() && !component.capped),
        ended,
        repeating,
        verdict: VerdictReport::of(&verdict, &position, explanation.as_deref()),
        xor: XorTable::new(&verdict),
        reasons,
        // Coins are turned by finding their move in the list.
        coins: coins.filter(|_| components.iter().all(|component| !component.capped)),
        components,
        history,
        reply: reply.map(|played| MoveView::new(solver, &position, &played)),
    })
}

fn is_pile(component: &Component) -> bool {
    component.visible().is_some_and(|numbers| !numbers.iter().any(Number::is_negative))
}

/// Makes the moves, and says whether the last one ended the game.
fn replay(game: &mut Match, request: &PlayRequest, settings: &Settings) -> Result<(Vec<Played>, bool)> {
    let moves = &request.moves;
    if moves.len() > LONGEST_GAME {
        return Err(Error::input(format!("a game on the page may have at most {LONGEST_GAME} moves")));
    }
    let (mut history, mut ended) = (Vec::new(), false);
    check_size(game.position())?;
    for (index, text) in moves.iter().enumerate() {
        settings.budget.check()?;
        let (played, shown) = match read(game, text) {
            Err(error) if request.lenient && matches!(error.kind(), ErrorKind::Input | ErrorKind::Undecided) => break,
            found => found.map_err(|error| error.at(format!("move {}", index + 1)))?,
        };
        let mistake = if index + MOVES_REVIEWED >= moves.len() { game.review(&played)? } else { None };
        let view = |played: &Move| MoveView::new(game.solver(), game.position(), played);
        let (missed, cost) = mistake.map(|(better, cost)| (view(&better), CostView::new(cost))).unzip();
        history.push(Played { played: shown, side: game.turn(), missed, cost });
        ended = played.ends_game();
        game.play(&played)?;
        check_size(game.position())?;
    }
    Ok((history, ended))
}

fn check_size(position: &Position) -> Result<()> {
    if position.components().len() <= MOST_COMPONENTS {
        return Ok(());
    }
    Err(Error::input(format!("the page shows at most {MOST_COMPONENTS} components"))
        .with_hint("`grundy play` and `grundy solve` take any number"))
}

/// The bare numbers that give exactly these components, if any do.
fn in_numbers(solver: &mut Solver, position: &Position) -> Result<Option<String>> {
    let separator = if solver.arity() == Arity::Fixed(1) { " " } else { " + " };
    let parts: Vec<String> = position.components().iter().map(|component| numbers(component).join(" ")).collect();
    let text = parts.join(separator);
    Ok(optional(solver.parse(&text))?.filter(|read| read.components() == position.components()).map(|_| text))
}

fn numbers(component: &Component) -> Vec<String> {
    component.numbers().iter().map(Number::to_string).collect()
}

fn components(solver: &mut Solver, position: &Position) -> Result<Vec<ComponentView>> {
    let limit = listing_limit(position);
    let listed = solver.moves(position, limit + 1)?;
    let first_cut = listed.get(limit).map_or(usize::MAX, Move::component);
    let share = (limit / position.components().len().max(1)).max(1);
    let mut views = Vec::new();
    for (index, component) in position.components().iter().enumerate() {
        let mut moves: Vec<Move> = if index < first_cut {
            listed.iter().filter(|played| played.component() == index).cloned().collect()
        } else {
            // One huge pile must not use up the list for those after it.
            let own = solver.moves(&position.of_only(component), share + 1)?;
            own.into_iter().map(|played| Move { component: index, ..played }).collect()
        };
        let capped = index >= first_cut && moves.len() > share;
        if capped {
            moves.truncate(FEW_MOVES.min(share));
        }
        let board = BoardView::new(solver, position, index).filter(|_| !capped);
        let splits = moves.iter().any(|played| played.to().len() > 1);
        let clickable = |played: &Move| {
            // A rule may list both orders of a split, and then each has its own end.
            let is_mirror = |other: &Move| other.to().iter().rev().eq(played.to());
            let from_either_end = splits && (played.to().len() < 2 || !moves.iter().any(is_mirror));
            let clicks = board.as_ref().map(|board| board.clicks(solver, position, played, from_either_end));
            MoveView::new(solver, position, played).with_clicks(clicks.unwrap_or_default())
        };
        views.push(ComponentView {
            numbers: numbers(component),
            text: component.to_string(),
            plain: component.is_plain(),
            signed: solver.rule().is_some(),
            moves: moves.iter().map(clickable).collect(),
            picture: solver.draw(position, index, None),
            board,
            capped,
        });
    }
    Ok(views)
}
