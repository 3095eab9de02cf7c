//! A verdict as JSON.

use serde::{Serialize, Serializer};

use crate::api::solve::SolveReport;
use crate::solver::NOTHING;
use crate::theory::{Action, Component, Evidence, Move, Number, Position, Verdict};

/// Each `text` repeats the whole position, so they are left out if they would hold more components than this in all.
const MOST_COMPONENTS: usize = 2_000_000;

/// A verdict in the JSON form of `grundy solve`, for one that does not come from a request, such as that of a
/// [`Live`](crate::Live) position.
#[derive(Debug, Serialize)]
pub struct VerdictReport<'a> {
    outcome: char,
    value: Option<&'a Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
    /// 1 or 2, where the players differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<u8>,
    #[serde(flatten)]
    evidence: Evidence,
    moves: Vec<MoveFields<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    capped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resistance: Option<MoveFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a [String]>,
}

impl<'a> VerdictReport<'a> {
    /// Given the position, each move also says what position it leaves.
    pub fn new(verdict: &'a Verdict, position: Option<&'a Position>) -> Self {
        let before =
            position.filter(|whole| whole.components().len().saturating_mul(verdict.moves().len()) <= MOST_COMPONENTS);
        let fields = |played| MoveFields::new(played, before, verdict.score().is_some());
        Self {
            outcome: verdict.outcome().letter(),
            value: verdict.value(),
            score: verdict.score(),
            player: position.and_then(Position::player).map(|player| player + 1),
            evidence: verdict.evidence(),
            moves: verdict.moves().iter().map(fields).collect(),
            capped: verdict.is_capped(),
            remoteness: verdict.remoteness(),
            resistance: verdict.resistance().map(fields),
            explanation: None,
        }
    }

    pub(in crate::api) fn of(verdict: &'a Verdict, position: &'a Position, explanation: Option<&'a [String]>) -> Self {
        Self { explanation, ..Self::new(verdict, Some(position)) }
    }
}

impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let explanation = self.explanation().and_then(Result::ok);
        VerdictReport::of(self.verdict(), self.position(), explanation).serialize(serializer)
    }
}

#[derive(Debug, Serialize)]
struct MoveFields<'a> {
    component: usize,
    to: Vec<&'a [Number]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertex: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [(u64, u64)]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<After<'a>>,
    #[serde(flatten)]
    effect: EffectFields,
}

impl<'a> MoveFields<'a> {
    fn new(played: &'a Move, before: Option<&'a Position>, is_scoring: bool) -> Self {
        let mut fields = Self {
            component: played.component() + 1,
            to: played.to().iter().map(Component::numbers).collect(),
            edge: None,
            vertex: None,
            cells: None,
            text: before.map(|before| After { before, played }),
            effect: EffectFields::new(played, is_scoring),
        };
        match played.action() {
            Some(&Action::Edge(from, to)) => fields.edge = Some([from, to]),
            Some(&Action::Vertex(vertex)) => fields.vertex = Some(vertex),
            Some(Action::Cells(cells)) => fields.cells = Some(cells),
            None => {}
        }
        fields
    }
}

/// What a move does besides changing a component.
#[derive(Debug, Serialize)]
pub(in crate::api) struct EffectFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<i64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    again: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ends: bool,
    /// `N`, `P` or `D`, for the player who makes the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<char>,
}

impl EffectFields {
    pub(in crate::api) fn new(played: &Move, is_scoring: bool) -> Self {
        Self {
            points: is_scoring.then(|| played.points()),
            again: played.is_again(),
            ends: played.ends_game(),
            ending: played.ending().map(|result| result.letter()),
        }
    }
}

/// The position after a move as it can be typed. It is only made when it is written, so that one is held at a time.
#[derive(Debug)]
struct After<'a> {
    before: &'a Position,
    played: &'a Move,
}

impl Serialize for After<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let after = self.before.after(self.played);
        if after.components().is_empty() { serializer.serialize_str(NOTHING) } else { serializer.collect_str(&after) }
    }
}
