//! A verdict in words.

use std::io::Write;

use grundy::{Convention, Evidence, Move, Outcome, Result, Verdict};

use crate::output::{BAD, GOOD, STRONG, styled};

/// A warning for an answer that is not proved.
pub(crate) fn caveat(evidence: Evidence) -> Option<String> {
    let Evidence::Conjectured { checked_to, .. } = evidence else { return None };
    let reach = if checked_to == 0 { "only on shorter lists".to_owned() } else { format!("up to {checked_to}") };
    Some(format!("conjectured, not proved: the formula used was checked {reach}"))
}

/// Such as "1 point" or "3 points".
pub(crate) fn points(count: u128) -> String {
    format!("{count} {}", if count == 1 { "point" } else { "points" })
}

/// Writes a verdict in words. `player` is to move, if the players differ. `describe` puts a move into words.
pub(crate) fn write_verdict(
    out: &mut impl Write,
    verdict: &Verdict,
    convention: Convention,
    player: Option<u8>,
    describe: impl Fn(&Move) -> String,
) -> Result<()> {
    let mover =
        player.map_or_else(|| "The player to move".to_owned(), |player| format!("Player {}, to move,", player + 1));
    let headline = match verdict.outcome() {
        Outcome::Win => styled(GOOD, format_args!("{mover} wins")),
        Outcome::Loss => styled(BAD, format_args!("{mover} loses")),
        Outcome::Draw => styled(STRONG, "The game is a draw"),
    };
    match verdict.score() {
        Some(0) => writeln!(out, "{headline}: the players score the same.\nScore: 0")?,
        Some(score) => writeln!(out, "{headline} by {}.\nScore: {score}", points(score.unsigned_abs().into()))?,
        None => writeln!(out, "{headline} under {convention}.")?,
    }
    if let Some(caveat) = caveat(verdict.evidence()) {
        writeln!(out, "This is {caveat}.")?;
    }
    if let Some(value) = verdict.value() {
        writeln!(out, "{}Grundy value: {value}", if convention == Convention::Misere { "Misère " } else { "" })?;
    }
    if let Some(moves) = verdict.remoteness() {
        writeln!(out, "Moves to the end with best play: {moves}")?;
    }
    let good = if verdict.score().is_some() { "Best" } else { "Winning" };
    match verdict.moves() {
        [] if verdict.outcome() == Outcome::Win && convention == Convention::Misere => {
            writeln!(out, "There is no move left to make.")?;
        }
        [] => {}
        [only] if !verdict.is_capped() => writeln!(out, "{good} move: {}", describe(only))?,
        moves => {
            let count = moves.len();
            if verdict.is_capped() {
                writeln!(out, "{good} moves (the first {count}; there are more, and --limit raises the cap):")?;
            } else {
                writeln!(out, "{good} moves ({count}):")?;
            }
            moves.iter().try_for_each(|played| writeln!(out, "  {}", describe(played)))?;
        }
    }
    if let Some(played) = verdict.resistance() {
        let label = match verdict.outcome() {
            _ if verdict.score().is_some() => "Best move",
            Outcome::Draw => "Drawing move",
            _ if verdict.remoteness().is_some() => "Longest resistance",
            _ => "Best try",
        };
        writeln!(out, "{label}: {}", describe(played))?;
    }
    Ok(())
}
