//! Moves as the page shows them, and as its links name them.

use std::collections::BTreeSet;

use serde::Serialize;

use super::board::Click;
use super::coins::{Place, turned};
use crate::api::json::EffectFields;
use crate::api::play::Match;
use crate::solver::{Solver, full_spelling};
use crate::theory::{Action, Component, Effect, Move, Number, Position, Result};

/// How many moves of a position are listed.
const MOST_MOVES: usize = 2000;
/// The listed moves have at most about this many characters in all.
const MOST_CHARACTERS: usize = 1 << 20;
/// After the text of a move, this puts what it leaves in the opposite order, as when it is made from the other end.
const MIRRORED: &str = " mirrored";

#[derive(Serialize)]
pub(super) struct MoveView {
    /// Names the move in a later request.
    text: String,
    component: usize,
    words: String,
    /// What it leaves without words, for other languages. It is empty if the move ends the game.
    symbols: String,
    #[serde(flatten)]
    effect: EffectFields,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clicks: Vec<Click>,
    /// The coins that it turns over, if they are near enough to draw.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    turns: BTreeSet<Place>,
}

impl MoveView {
    pub(super) fn new(solver: &Solver, position: &Position, played: &Move) -> Self {
        let from = &position.components()[played.component()];
        let parts: Vec<String> = played.to().iter().map(Component::to_string).collect();
        let symbols = action(played).unwrap_or_else(|| match &parts[..] {
            _ if played.ends_game() => String::new(),
            [] => format!("{from} → ∅"),
            parts => format!("{from} → {}", parts.join(" + ")),
        });
        Self {
            text: text(played),
            component: played.component() + 1,
            words: solver.deed(Some(from), played),
            symbols,
            effect: EffectFields::new(played, solver.is_scoring()),
            clicks: Vec::new(),
            turns: turned(solver, played.to().iter().chain([from])).unwrap_or_default(),
        }
    }

    /// `played`, made from the other end of its row.
    pub(super) fn mirrored(solver: &Solver, position: &Position, played: &Move) -> Self {
        Self { text: text(played) + MIRRORED, ..Self::new(solver, position, &mirror(played)) }
    }

    pub(super) fn with_clicks(self, clicks: Vec<Click>) -> Self {
        Self { clicks, ..self }
    }
}

/// How many moves to list: fewer where each is long.
pub(super) fn listing_limit(position: &Position) -> usize {
    let longest = position.components().iter().map(|component| component.to_string().len()).max().unwrap_or(0);
    (MOST_CHARACTERS / (longest + 1)).clamp(1, MOST_MOVES)
}

fn mirror(played: &Move) -> Move {
    Move { to: played.to.iter().rev().cloned().collect(), ..played.clone() }
}

/// The legal move that `typed` names, and how it is shown.
pub(super) fn read(game: &mut Match, typed: &str) -> Result<(Move, MoveView)> {
    let original = typed.strip_suffix(MIRRORED);
    let played = find(game, original.unwrap_or(typed))?;
    Ok(match original {
        Some(_) => (game.offer(mirror(&played)), MoveView::mirrored(game.solver(), game.position(), &played)),
        None => (played.clone(), MoveView::new(game.solver(), game.position(), &played)),
    })
}

fn find(game: &mut Match, typed: &str) -> Result<Move> {
    let listed = game.moves(listing_limit(game.position()))?;
    if let Some(played) = listed.iter().find(|played| text(played) == typed) {
        return Ok(played.clone());
    }
    // A formula gives the engine moves that no search among the legal ones would reach.
    if let Some(played) = game.reply()?.filter(|played| text(played) == typed) {
        return Ok(played);
    }
    // Older links name every move by its numbers alone.
    let by_numbers = |played: &Move| played.effect == Effect::NONE && in_numbers(played) == typed;
    listed.into_iter().find(by_numbers).map_or_else(|| game.parse_move(typed), Ok)
}

fn action(played: &Move) -> Option<String> {
    Some(match played.action()? {
        Action::Edge(from, to) => format!("{from} {to}"),
        Action::Vertex(vertex) => vertex.to_string(),
        Action::Cells(cells) => cells.iter().map(|(row, column)| format!("({row},{column})")).collect(),
    })
}

/// Such as `2 to 1 4`. Links hold it, so it says what the move does rather than where it is in a list.
fn text(played: &Move) -> String {
    let is_plain = |part: &Component| part.is_plain() && !part.numbers().iter().any(Number::is_negative);
    match action(played) {
        Some(action) => format!("{} at {action}", played.component() + 1),
        None if played.effect == Effect::NONE && played.to().iter().all(is_plain) => in_numbers(played),
        None => full_spelling(played),
    }
}

fn in_numbers(played: &Move) -> String {
    let part = |part: &Component| part.numbers().iter().map(Number::to_string).collect::<Vec<_>>().join(",");
    let parts: Vec<String> = played.to().iter().map(part).collect();
    format!("{} to {}", played.component() + 1, if parts.is_empty() { "nothing".to_owned() } else { parts.join(" ") })
}
