//! A misère quotient as JSON.

use serde::{Serialize, Serializer};

use super::table::List;
use crate::api::quotient::QuotientReport;
use crate::theory::Period;

#[derive(Serialize)]
struct Fields<'a, H> {
    game: &'a str,
    order: usize,
    losing: usize,
    complete: bool,
    period: Option<u64>,
    preperiod: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    theorem: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<usize>,
    generators: Vec<Generator<'a>>,
    relations: &'a [(String, String)],
    losing_elements: &'a [String],
    heaps: H,
}

#[derive(Serialize)]
struct Generator<'a> {
    name: &'a str,
    heap: u64,
}

impl Serialize for QuotientReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (quotient, period) = (self.quotient(), self.quotient().period());
        let fields = Fields {
            game: self.game(),
            order: quotient.order(),
            losing: quotient.losing().len(),
            complete: period.is_some(),
            period: period.map(Period::length),
            preperiod: period.map(Period::preperiod),
            theorem: period.and_then(Period::theorem),
            to: period.is_none().then(|| quotient.heaps().len() - 1),
            generators: quotient.generators().iter().map(|(name, heap)| Generator { name, heap: *heap }).collect(),
            relations: quotient.relations(),
            losing_elements: quotient.losing(),
            heaps: List(|| quotient.heaps()),
        };
        fields.serialize(serializer)
    }
}
