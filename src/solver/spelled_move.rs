//! Moves that are typed as what they leave. Unlike a list of numbers, that tells any two moves apart.

use super::Solver;
use crate::engine::facts::Notation;
use crate::text::plain;
use crate::theory::{Component, Error, Move, Outcome, Position, Result};

/// So many moves are compared with the text.
const MOST_MOVES: usize = 50_000;

/// The text without what may differ between two spellings of one move.
fn squeezed(text: &str, keeps_quotes: bool) -> String {
    let text: String = text.chars().map(plain).map(|letter| if letter == '"' { '\'' } else { letter }).collect();
    let text = text.replace("->", " to ").replace('→', " to ");
    text.chars().filter(|&letter| !letter.is_whitespace() && (keeps_quotes || letter != '\'')).collect()
}

impl Solver {
    /// The move whose description or result `text` is, in a game that has more to it than numbers.
    pub(super) fn spelled_out(&mut self, position: &Position, text: &str) -> Result<Option<Move>> {
        let facts = self.rules.facts();
        if facts.notation == Notation::Numbers || (facts.notation == Notation::Memory && !text.contains('=')) {
            return Ok(None);
        }
        // Among plain piles, bare numbers are takes. A huge pile also has too many moves to list.
        let is_plain = position.components.iter().all(Component::is_plain);
        if is_plain && facts.is_impartial() && !text.contains(['=', '\'', '(']) {
            return Ok(None);
        }
        let moves = self.moves(position, MOST_MOVES)?;
        let spellings: Vec<Vec<String>> = moves.iter().map(|played| self.spellings(position, played)).collect();
        for keeps_quotes in [true, false] {
            let typed = squeezed(text, keeps_quotes);
            let fits = |own: &Vec<String>| own.iter().any(|own| squeezed(own, keeps_quotes) == typed);
            let found: Vec<&Move> =
                moves.iter().zip(&spellings).filter(|pair| fits(pair.1)).map(|pair| pair.0).collect();
            match found[..] {
                [] => {}
                [played] => return Ok(Some(played.clone())),
                [first, second, ..] => {
                    let [first, second] = [first, second].map(|played| self.describe(position, played));
                    return Err(Error::input(format!("that fits several moves, such as `{first}` and `{second}`")));
                }
            }
        }
        Ok(None)
    }

    fn spellings(&self, position: &Position, played: &Move) -> Vec<String> {
        let whole = self.describe(position, played);
        let mut spellings = Vec::from_iter(whole.split_once(": ").map(|(_, deed)| deed.to_owned()));
        spellings.push(whole);
        let number = played.component + 1;
        let left: Vec<String> = played.to.iter().map(Component::to_string).collect();
        let results = match played.ending() {
            Some(Outcome::Win) => vec!["win".to_owned(), "WIN".to_owned()],
            Some(Outcome::Loss) => vec!["lose".to_owned(), "LOSS".to_owned()],
            Some(Outcome::Draw) => vec!["draw".to_owned(), "DRAW".to_owned()],
            None if played.ends_game() => vec!["end".to_owned()],
            None if left.is_empty() => vec!["nothing".to_owned()],
            None => vec![left.join(" + ")],
        };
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
