//! A formula, and the test of a guess, as JSON.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::api::discover::DiscoverReport;
use crate::discover::{Check, Language};
use crate::theory::Evidence;

impl Serialize for DiscoverReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            found: bool,
            losing: Option<&'a str>,
            value: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            score: Option<&'a str>,
            definitions: &'a [String],
            #[serde(flatten)]
            evidence: Option<Evidence>,
            grounds: &'a str,
            notes: &'a [String],
            views: &'a [String],
            /// By the name of the language.
            code: BTreeMap<&'static str, String>,
        }
        let found = self.discovery();
        let code = |&language: &Language| Some((language.name(), self.code(language).ok()?));
        let fields = Fields {
            found: found.evidence().is_some(),
            losing: found.losing(),
            value: found.value(),
            score: found.score(),
            definitions: found.definitions(),
            evidence: found.evidence(),
            grounds: found.grounds(),
            notes: found.notes(),
            views: found.views(),
            code: Language::ALL.iter().filter_map(code).collect(),
        };
        fields.serialize(serializer)
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            holds: bool,
            subject: &'static str,
            summary: &'a str,
            #[serde(flatten)]
            evidence: Option<Evidence>,
            counterexample: Option<Counterexample<'a>>,
        }
        #[derive(Serialize)]
        struct Counterexample<'a> {
            position: &'a [u64],
            constants: BTreeMap<String, i64>,
            expected: i64,
            got: i64,
        }
        let fields = Fields {
            holds: self.counterexample().is_none(),
            subject: if self.is_condition() { "losing" } else { "value" },
            summary: self.summary(),
            evidence: self.evidence(),
            counterexample: self.counterexample().map(|wrong| Counterexample {
                position: wrong.numbers(),
                constants: wrong.constants().iter().cloned().collect(),
                expected: wrong.expected(),
                got: wrong.got(),
            }),
        };
        fields.serialize(serializer)
    }
}
