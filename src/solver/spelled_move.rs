//! Moves that are typed as what they leave. Unlike a list of numbers, that tells any two moves apart.

use super::{NOTHING, Solver};
use crate::engine::facts::Notation;
use crate::text::plain;
use crate::theory::{Action, Arity, Component, ComponentKind, Error, Move, Number, Outcome, Position, Result};

/// So many moves are compared with the text.
const MOST_MOVES: usize = 50_000;

/// The text without what may differ between two spellings of one move.
fn squeezed(text: &str, keeps_quotes: bool) -> String {
    let text: String = text.chars().map(plain).map(|letter| if letter == '"' { '\'' } else { letter }).collect();
    let text = text.replace("->", " to ").replace('→', " to ");
    let mut squeezed = String::new();
    for word in text.split_whitespace() {
        // A space between digits is all that tells `1 23` from `12 3`.
        if squeezed.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            squeezed.push(' ');
        }
        squeezed.extend(word.chars().filter(|&letter| keeps_quotes || letter != '\''));
    }
    squeezed
}

/// The spelling that tells a move from every other, such as `1 to '++--', score 3, again`.
pub(crate) fn full_spelling(played: &Move) -> String {
    format!("{} to {}{}", played.component + 1, results(played)[0], effect(played))
}

fn effect(played: &Move) -> String {
    let points = if played.points() == 0 { String::new() } else { format!(", score {}", played.points()) };
    points + if played.is_again() { ", again" } else { "" }
}

fn ambiguous(first: &Move, second: &Move) -> Error {
    Error::input(format!("that fits several moves, such as `{}` and `{}`", full_spelling(first), full_spelling(second)))
}

/// The ways to say what a move leaves.
fn results(played: &Move) -> Vec<String> {
    let left: Vec<String> = played.to.iter().map(Component::to_string).collect();
    match played.ending() {
        Some(Outcome::Win) => vec!["win".to_owned(), "WIN".to_owned()],
        Some(Outcome::Loss) => vec!["lose".to_owned(), "LOSS".to_owned()],
        Some(Outcome::Draw) => vec!["draw".to_owned(), "DRAW".to_owned()],
        None if played.ends_game() => vec!["end".to_owned()],
        None if left.is_empty() => vec![NOTHING.to_owned()],
        None => vec![left.join(" + ")],
    }
}

impl Solver {
    /// A spelling of `played` that is short enough to show as an example, and that is read back as it.
    pub(crate) fn short_spelling(&mut self, position: &Position, played: &Move) -> Option<String> {
        const LONGEST: usize = 60;
        let place = if position.components.len() > 1 { format!("{} ", played.component + 1) } else { String::new() };
        let mut spellings = Vec::from_iter(played.action().map(|action| match action {
            Action::Edge(from, to) => format!("{from} {to}"),
            Action::Vertex(vertex) => vertex.to_string(),
            Action::Cells(cells) => {
                cells.iter().map(|(row, column)| format!("{row},{column}")).collect::<Vec<_>>().join(" ")
            }
        }));
        let from = position.components.get(played.component)?;
        if let Some(left) = played.to.iter().map(Component::visible).collect::<Option<Vec<_>>>()
            && from.visible().is_some()
            && !played.ends_game()
        {
            if self.kind() == ComponentKind::Pile {
                spellings.extend((1..=9).map(|take| format!("take {take}")));
            }
            let named = if matches!(self.arity(), Arity::Fixed(1) | Arity::OneOrTwo) { 1 } else { usize::MAX };
            let numbers = left.iter().flat_map(|numbers| numbers.iter().take(named)).map(ToString::to_string);
            spellings.extend((!left.is_empty()).then(|| format!("to {}", numbers.collect::<Vec<_>>().join(" "))));
        }
        spellings.push(format!("to {}", results(played)[0]));
        let mut spellings = spellings.into_iter().map(|text| format!("{place}{text}")).chain([full_spelling(played)]);
        spellings.find(|text| text.len() < LONGEST && self.parse_move(position, text).is_ok_and(|read| read == *played))
    }

    /// The move whose description or result `text` is, in a game that has more to it than numbers.
    pub(super) fn spelled_out(&mut self, position: &Position, text: &str) -> Result<Option<Move>> {
        let facts = self.rules.facts();
        if matches!(facts.notation, Notation::Numbers | Notation::Runs)
            || (facts.notation == Notation::Memory && !text.contains('='))
        {
            return Ok(None);
        }
        // Among plain piles, bare numbers are takes. A huge pile also has too many moves to list.
        let is_plain = position.components.iter().all(Component::is_plain);
        if is_plain && facts.is_impartial() && !text.contains(['=', '\'', '(', '-']) {
            return Ok(None);
        }
        let moves = self.moves(position, MOST_MOVES)?;
        if let Some(played) = moves.iter().find(|played| full_spelling(played) == text) {
            return Ok(Some(played.clone()));
        }
        let spellings: Vec<Vec<String>> = moves.iter().map(|played| self.spellings(position, played)).collect();
        for keeps_quotes in [true, false] {
            let typed = squeezed(text, keeps_quotes);
            let fits = |own: &Vec<String>| own.iter().any(|own| squeezed(own, keeps_quotes) == typed);
            let found: Vec<&Move> =
                moves.iter().zip(&spellings).filter(|pair| fits(pair.1)).map(|pair| pair.0).collect();
            match found[..] {
                [] => {}
                [played] => return Ok(Some(played.clone())),
                [first, second, ..] => return Err(ambiguous(first, second)),
            }
        }
        Ok(None)
    }

    /// Refuses `played`, which was found by its numbers, if a move with other points or another sequel leaves the same.
    pub(super) fn only_one(&mut self, position: &Position, played: Move) -> Result<Move> {
        if self.rules.facts().is_impartial() {
            return Ok(played);
        }
        let is_twin = |other: &Move| (other.component, &other.to) == (played.component, &played.to) && *other != played;
        match self.moves(position, MOST_MOVES)?.into_iter().find(is_twin) {
            Some(twin) => Err(ambiguous(&played, &twin)),
            None => Ok(played),
        }
    }

    fn spellings(&self, position: &Position, played: &Move) -> Vec<String> {
        let from = position.components.get(played.component);
        let mut spellings = vec![self.deed(from, played), self.describe_from(from, played)];
        let (number, effect) = (played.component + 1, effect(played));
        let mut results = results(played);
        // As a position is typed: the usual reader of numbers takes a minus for `take`.
        if let [only] = &played.to[..]
            && only.is_plain()
            && only.numbers().len() > 1
            && only.numbers().iter().any(Number::is_negative)
        {
            let numbers: Vec<String> = only.numbers().iter().map(Number::to_string).collect();
            results.extend([numbers.join(" "), numbers.join(",")]);
        }
        results.extend((!effect.is_empty()).then(|| format!("{}{effect}", results[0])));
        for result in results {
            let place = format!("{} {number}", self.noun());
            spellings.extend([format!("to {result}"), format!("{number} to {result}"), format!("{place} to {result}")]);
            if result.contains(|letter: char| !letter.is_ascii_digit() && !" +".contains(letter)) {
                spellings.push(result);
            }
        }
        spellings
    }
}
