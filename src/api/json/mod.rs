//! The JSON form of every report. Fields may be added, and those that are there stay.

mod discovery;
mod quotient;
mod table;
mod verdict;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::constants::Constant;
use super::count::CountReport;
use super::period::PeriodReport;
use crate::catalog::Entry;
use crate::games::graph::GraphLayout;
use crate::rules::Example;
use crate::theory::{Evidence, Number, Period};

#[cfg(feature = "plot")]
pub(super) use verdict::EffectFields;
pub use verdict::VerdictReport;

/// Reads constants from one text, such as `K=3; L=2..9`.
pub(super) fn constants<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Constant>, D::Error> {
    Constant::parse_list(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// Reads the name of a layout.
pub(super) fn layout<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<GraphLayout>, D::Error> {
    Option::<String>::deserialize(deserializer)?.map(|name| name.parse().map_err(serde::de::Error::custom)).transpose()
}

/// A JSON number in full, whatever its size. To ask `serde_json` for `arbitrary_precision` instead would change how it
/// reads numbers in every program that uses this library.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64() {
            Some(small) => serializer.serialize_u64(small),
            None => {
                let digits = serde_json::value::RawValue::from_string(self.to_string());
                digits.map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
        }
    }
}

/// The fields `evidence` and `checked_to`, to be flattened into a report.
impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            evidence: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            checked_to: Option<u64>,
        }
        let fields = match *self {
            Self::Proved => Fields { evidence: "proved", checked_to: None },
            Self::Conjectured { checked_to, .. } => Fields { evidence: "conjectured", checked_to: Some(checked_to) },
        };
        fields.serialize(serializer)
    }
}

impl Serialize for CountReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            losing: &'a Number,
            winning: &'a Number,
            #[serde(skip_serializing_if = "Option::is_none")]
            drawn: Option<&'a Number>,
            #[serde(skip_serializing_if = "Option::is_none")]
            modulus: Option<u64>,
            #[serde(flatten)]
            evidence: Evidence,
        }
        let counts = self.counts();
        let fields = Fields {
            losing: counts.losing(),
            winning: counts.winning(),
            drawn: Some(counts.drawn()).filter(|drawn| !drawn.is_zero()),
            modulus: self.modulus(),
            evidence: counts.evidence(),
        };
        fields.serialize(serializer)
    }
}

impl Serialize for PeriodReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            game: &'a str,
            preperiod: Option<u64>,
            period: Option<u64>,
            saltus: Option<u64>,
            #[serde(flatten)]
            evidence: Option<Evidence>,
            #[serde(flatten)]
            absence: Option<Absence>,
            #[serde(skip_serializing_if = "Option::is_none")]
            theorem: Option<&'a str>,
        }
        /// With no period nothing is claimed, so there is no evidence: only how far the search went.
        #[derive(Serialize)]
        struct Absence {
            evidence: (),
            checked_to: u64,
        }
        let period = self.periodicity().period();
        let fields = Fields {
            game: self.game(),
            preperiod: period.map(Period::preperiod),
            period: period.map(Period::length),
            saltus: period.map(Period::saltus),
            evidence: period.map(Period::evidence),
            absence: period.is_none().then(|| Absence { evidence: (), checked_to: self.periodicity().checked_to() }),
            theorem: period.and_then(Period::theorem),
        };
        fields.serialize(serializer)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            name: &'static str,
            aliases: &'static [&'static str],
            rule: &'static str,
            position: &'static str,
            theorem: &'static str,
            example_game: &'static str,
            example_position: &'static str,
            problems: &'static [&'static str],
            /// The command for each of the problems.
            commands: Vec<&'static str>,
        }
        let fields = Fields {
            name: self.name(),
            aliases: self.aliases(),
            rule: self.rule(),
            position: self.position(),
            theorem: self.theorem(),
            example_game: self.example_game(),
            example_position: self.example_position(),
            problems: self.problems(),
            commands: self.commands().map(|(_, command)| command).collect(),
        };
        fields.serialize(serializer)
    }
}

impl Serialize for Example {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([
            ("name", self.name()),
            ("summary", self.summary()),
            ("rule", self.text()),
            ("example_position", self.position()),
        ])
    }
}
