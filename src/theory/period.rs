//! Periods of sequences of values.

use super::Evidence;

/// g(n + length) = g(n) + saltus for every n from the preperiod on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    pub(crate) preperiod: u64,
    pub(crate) length: u64,
    pub(crate) saltus: u64,
    pub(crate) evidence: Evidence,
    /// The theorem that certifies it, if it is proved.
    pub(crate) theorem: Option<&'static str>,
}

impl Period {
    /// The least heap from which the values repeat.
    pub fn preperiod(&self) -> u64 {
        self.preperiod
    }

    /// The least number of heaps after which they repeat.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// How much the values rise with each period; 0 unless it is an arithmetic period.
    pub fn saltus(&self) -> u64 {
        self.saltus
    }

    /// Whether it is proved.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// The name of the theorem that certifies it, if it is proved.
    pub fn theorem(&self) -> Option<&'static str> {
        self.theorem
    }

    /// The heap before the end of the first period that `heap` repeats, and how many periods lie between them.
    pub(crate) fn reduce(&self, heap: u64) -> (u64, u64) {
        match heap.checked_sub(self.preperiod) {
            Some(past) => (self.preperiod + past % self.length, past / self.length),
            None => (heap, 0),
        }
    }
}
