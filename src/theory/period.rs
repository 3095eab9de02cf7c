//! Periods of sequences of values.

use super::Evidence;

/// g(n + period) = g(n) + saltus for every n from the preperiod on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    pub(crate) preperiod: u64,
    pub(crate) length: u64,
    pub(crate) saltus: u64,
    pub(crate) evidence: Evidence,
    /// The theorem that certifies it, if it is proved.
    pub(crate) theorem: Option<&'static str>,
}
