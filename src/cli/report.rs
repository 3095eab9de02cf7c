//! A verdict in words.

use std::io::Write;

use grundy::{Convention, Evidence, Move, Outcome, Result, Verdict};

use crate::output::{BAD, GOOD, STRONG, styled};

/// The fields that say what an answer rests on, to be flattened into a report.
pub(crate) type EvidenceReport = Evidence;

/// A warning for an answer that is not proved.
pub(crate) fn caveat(evidence: Evidence) -> Option<String> {
    let Evidence::Conjectured { checked_to, .. } = evidence else { return None };
    Some(format!("conjectured, not proved: the formula used was checked up to {checked_to}"))
}

/// Writes a verdict in words. `describe` puts a move into words.
pub(crate) fn write_verdict(
    out: &mut impl Write,
    verdict: &Verdict,
    convention: Convention,
    describe: impl Fn(&Move) -> String,
) -> Result<()> {
    let headline = match verdict.outcome() {
        Outcome::Win => styled(GOOD, "The player to move wins"),
        Outcome::Loss => styled(BAD, "The player to move loses"),
        Outcome::Draw => styled(STRONG, "The game is a draw"),
    };
    writeln!(out, "{headline} under {convention}.")?;
    if let Some(caveat) = caveat(verdict.evidence()) {
        writeln!(out, "This is {caveat}.")?;
    }
    if let Some(value) = verdict.value() {
        writeln!(out, "{}Grundy value: {value}", if convention == Convention::Misere { "Misère " } else { "" })?;
    }
    if let Some(moves) = verdict.remoteness() {
        writeln!(out, "Moves to the end with best play: {moves}")?;
    }
    match verdict.moves() {
        [] if verdict.outcome() == Outcome::Win && convention == Convention::Misere => {
            writeln!(out, "There is no move left to make.")?;
        }
        [] => {}
        [only] if !verdict.is_capped() => writeln!(out, "Winning move: {}", describe(only))?,
        moves => {
            let count = moves.len();
            if verdict.is_capped() {
                writeln!(out, "Winning moves (the first {count}; there are more, and --limit raises the cap):")?;
            } else {
                writeln!(out, "Winning moves ({count}):")?;
            }
            moves.iter().try_for_each(|played| writeln!(out, "  {}", describe(played)))?;
        }
    }
    if let Some(played) = verdict.resistance() {
        let label = if verdict.outcome() == Outcome::Draw { "Drawing move" } else { "Longest resistance" };
        writeln!(out, "{label}: {}", describe(played))?;
    }
    Ok(())
}
