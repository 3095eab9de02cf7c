//! A verdict as JSON.

use serde::{Serialize, Serializer};

use crate::api::solve::SolveReport;
use crate::theory::{Action, Component, Evidence, Move, Number, Verdict};

#[derive(Serialize)]
struct MoveFields<'a> {
    component: usize,
    to: Vec<&'a [Number]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertex: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [(u64, u64)]>,
}

impl<'a> MoveFields<'a> {
    fn new(played: &'a Move) -> Self {
        let to = played.to().iter().map(Component::numbers).collect();
        let mut fields = Self { component: played.component() + 1, to, edge: None, vertex: None, cells: None };
        match played.action() {
            Some(&Action::Edge(from, to)) => fields.edge = Some([from, to]),
            Some(&Action::Vertex(vertex)) => fields.vertex = Some(vertex),
            Some(Action::Cells(cells)) => fields.cells = Some(cells),
            None => {}
        }
        fields
    }
}

#[derive(Serialize)]
pub(in crate::api) struct VerdictFields<'a> {
    outcome: char,
    value: Option<&'a Number>,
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

impl<'a> VerdictFields<'a> {
    pub(in crate::api) fn new(verdict: &'a Verdict, explanation: Option<&'a [String]>) -> Self {
        Self {
            outcome: verdict.outcome().letter(),
            value: verdict.value(),
            evidence: verdict.evidence(),
            moves: verdict.moves().iter().map(MoveFields::new).collect(),
            capped: verdict.is_capped(),
            remoteness: verdict.remoteness(),
            resistance: verdict.resistance().map(MoveFields::new),
            explanation,
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VerdictFields::new(self, None).serialize(serializer)
    }
}

impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VerdictFields::new(self.verdict(), self.explanation().and_then(Result::ok)).serialize(serializer)
    }
}
