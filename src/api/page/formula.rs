//! The formula of a game or of a problem, with its proof.

use serde::{Deserialize, Serialize};

use super::request::{json, with_share};
use crate::api::discover::{DiscoverReport, DiscoverRequest};
use crate::api::game::GameRequest;
use crate::discover::Findings;
use crate::solver::Settings;
use crate::theory::Result;

#[derive(Debug, Deserialize)]
pub(super) struct FormulaRequest {
    #[serde(default)]
    explain: bool,
}

#[derive(Serialize)]
pub(super) struct FormulaReport {
    #[serde(flatten)]
    report: DiscoverReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Findings>,
}

impl FormulaReport {
    /// Telling the proof takes up to a tenth of the time.
    pub(super) fn explained(report: DiscoverReport, settings: &Settings) -> Result<Self> {
        let findings = Findings::new(report.discovery(), &with_share(settings, 10).budget)?;
        Ok(Self { report, findings: Some(findings) })
    }
}

pub(super) fn discover(game: GameRequest, request: &FormulaRequest, settings: &Settings) -> Result<String> {
    // A search that finds nothing uses all the time it has, and must still be in time to say so.
    let report = DiscoverRequest::new(game).run(&with_share(settings, 50))?;
    json(&if request.explain {
        FormulaReport::explained(report, settings)?
    } else {
        FormulaReport { report, findings: None }
    })
}
