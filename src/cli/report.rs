//! A verdict as JSON and as text.

use std::io::Write;

use grundy::{Action, Convention, Evidence, Move, Outcome, Result, Verdict};
use serde::Serialize;

use crate::output::{BAD, GOOD, STRONG, Whole, styled};

/// The fields that say what an answer rests on, to be flattened into a report.
#[derive(Serialize)]
pub(crate) struct EvidenceReport {
    evidence: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked_to: Option<u64>,
}

impl From<Evidence> for EvidenceReport {
    fn from(evidence: Evidence) -> Self {
        match evidence {
            Evidence::Proved => Self { evidence: "proved", checked_to: None },
            Evidence::Conjectured { checked_to, .. } => Self { evidence: "conjectured", checked_to: Some(checked_to) },
            _ => Self { evidence: "conjectured", checked_to: None },
        }
    }
}

/// A warning for an answer that is not proved.
pub(crate) fn caveat(evidence: Evidence) -> Option<String> {
    let Evidence::Conjectured { checked_to, .. } = evidence else { return None };
    Some(format!("conjectured, not proved: the formula used was checked up to {checked_to}"))
}

pub(crate) fn convention_name(convention: Convention) -> &'static str {
    if convention == Convention::Misere { "misere" } else { "normal" }
}

#[derive(Serialize)]
pub(crate) struct MoveReport<'a> {
    component: usize,
    to: Vec<Vec<Whole<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertex: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [(u64, u64)]>,
}

impl<'a> From<&'a Move> for MoveReport<'a> {
    fn from(played: &'a Move) -> Self {
        let to = played.to().iter().map(|part| part.numbers().iter().map(Whole).collect()).collect();
        let mut report = Self { component: played.component() + 1, to, edge: None, vertex: None, cells: None };
        match played.action() {
            Some(&Action::Edge(from, to)) => report.edge = Some([from, to]),
            Some(&Action::Vertex(vertex)) => report.vertex = Some(vertex),
            Some(Action::Cells(cells)) => report.cells = Some(cells),
            _ => {}
        }
        report
    }
}

/// What `solve --json` prints.
#[derive(Serialize)]
pub(crate) struct VerdictReport<'a> {
    outcome: char,
    value: Option<Whole<'a>>,
    #[serde(flatten)]
    evidence: EvidenceReport,
    moves: Vec<MoveReport<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    capped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resistance: Option<MoveReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) explanation: Option<Vec<String>>,
}

impl<'a> From<&'a Verdict> for VerdictReport<'a> {
    fn from(verdict: &'a Verdict) -> Self {
        Self {
            outcome: verdict.outcome().letter(),
            value: verdict.value().map(Whole),
            evidence: verdict.evidence().into(),
            moves: verdict.moves().iter().map(MoveReport::from).collect(),
            capped: verdict.is_capped(),
            remoteness: verdict.remoteness(),
            resistance: verdict.resistance().map(MoveReport::from),
            explanation: None,
        }
    }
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
