//! What the tests of a claim have covered, and what they could not.

use std::collections::BTreeMap;

use super::{largest, size};
use crate::rules::probe::{Fork, ForkKind, Passage};
use crate::text::plural;

/// So many whole tests on a way that the table never took make up for those that had too many moves.
pub(super) const CONVINCING: u32 = 3;

/// One way for a rule to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    /// One side of a fork, as its bit.
    Side(Fork, u8),
    /// A built-in game, on a pile of at least this number in its definition.
    Past(i64),
}

/// How the claim has fared on a way.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// Whether a solved position takes it.
    pub(super) is_solved: bool,
    pub(super) whole_tests: u32,
    /// The smallest position on it that could not be settled.
    pub(super) unsettled: Option<Vec<i64>>,
    pub(super) place: String,
}

impl Record {
    pub(super) fn is_open(&self) -> bool {
        !self.is_solved && self.whole_tests < CONVINCING && self.unsettled.is_some()
    }

    pub(super) fn note_unsettled(&mut self, numbers: &[i64]) {
        if self.unsettled.as_ref().is_none_or(|other| size(numbers) < size(other)) {
            self.unsettled = Some(numbers.to_vec());
        }
    }
}

/// How the rule went at a fork in solved positions, and in all.
#[derive(Clone, Debug)]
pub(super) struct History {
    pub(super) solved: Passage,
    pub(super) all: Passage,
    pub(super) place: String,
}

impl History {
    /// Whether the side that was never taken seems to be there: larger positions came nearer to it, or fell on both
    /// sides of it. A guard such as `n < 0` does neither.
    fn hides_a_side(&self, kind: ForkKind) -> bool {
        let comes_nearer = self.all.gap < self.solved.gap && self.solved.gap > 2 && self.solved != Passage::NONE;
        self.all.is_one_sided()
            && match kind {
                ForkKind::Order => comes_nearer && self.all.sides != 0,
                ForkKind::Equality => self.all.sides == 6 || comes_nearer,
                ForkKind::Membership => self.all.sides == 2,
                ForkKind::Branch | ForkKind::Division => false,
            }
    }
}

/// A part of the rule on which the claim could not be tested, though it is likely to matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Doubt {
    /// `FILE:LINE`, or the name of a built-in game.
    pub(crate) place: String,
    /// The smallest position that was seen to reach it, if any was.
    pub(crate) numbers: Option<Vec<i64>>,
}

/// What was tested, for one or more values of the constants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    pub(super) ways: BTreeMap<Way, Record>,
    pub(super) forks: BTreeMap<Fork, History>,
    /// Whether the rule has a number that the table did not reach.
    pub(super) has_far_landmark: bool,
    /// How many positions were tested, their largest number and their greatest length.
    tested: (u64, i64, usize),
    /// The same for those that were tested by all their moves.
    whole: (u64, i64, usize),
}

impl Coverage {
    /// Counts a position that was tested, for the first time or not, and by all its moves or not.
    pub(super) fn count(&mut self, numbers: &[i64], is_new: bool, is_whole: bool) {
        for ((count, top, length), counts) in [(&mut self.tested, is_new), (&mut self.whole, is_whole)] {
            if counts {
                (*count, *top, *length) = (*count + 1, largest(numbers).max(*top), numbers.len().max(*length));
            }
        }
    }

    /// Whether so few positions could be tested that only a larger table can add to the evidence.
    pub(crate) fn is_thin(&self) -> bool {
        self.tested.0 < 32
    }

    /// Why the claim should not be offered, if it should not.
    pub(crate) fn doubt(&self) -> Option<Doubt> {
        let open = self.ways.values().filter(|record| record.is_open());
        let open = open.min_by_key(|record| record.unsettled.as_deref().map(size));
        let reached = open.map(|record| Doubt { place: record.place.clone(), numbers: record.unsettled.clone() });
        let hidden = self.hidden_side().filter(|_| self.has_far_landmark);
        reached.or(hidden.map(|place| Doubt { place: place.to_owned(), numbers: None }))
    }

    /// The place of a test in the rule that always came out the same way, but need not in other positions.
    pub(crate) fn hidden_side(&self) -> Option<&str> {
        self.forks.iter().find(|(fork, history)| history.hides_a_side(fork.kind)).map(|(_, history)| &*history.place)
    }

    /// The places of all the tests that always came out the same way.
    pub(crate) fn one_sided(&self) -> Vec<&str> {
        let is_listed = |(fork, history): &(&Fork, &History)| {
            fork.kind == ForkKind::Branch && history.all.is_one_sided() || history.hides_a_side(fork.kind)
        };
        let mut places = Vec::from_iter(self.forks.iter().filter(is_listed).map(|(_, history)| &*history.place));
        places.dedup();
        places
    }

    /// A sentence on the positions that were tested. `constants` says how far those went, if they were varied.
    pub(crate) fn describe(&self, is_list: bool, constants: Option<&str>) -> String {
        let extent = |(_, top, length): (u64, i64, usize)| match is_list {
            true => format!("numbers up to {} and lists of up to {length}", rounded(top)),
            false => format!("numbers up to {}", rounded(top)),
        };
        if self.tested.0 == 0 {
            return "No larger position could be tested.".to_owned();
        }
        let moves = match self.whole.0 {
            0 => "a sample of their moves".to_owned(),
            count if count == self.tested.0 => "all their moves".to_owned(),
            count => format!("all the moves of {count} ({}) and a sample for the rest", extent(self.whole)),
        };
        let constants = constants.map(|constants| format!(", and {constants}")).unwrap_or_default();
        let positions = plural(self.tested.0, "larger position");
        format!(
            "It agrees with itself one move later in {positions}, with {}{constants}, by {moves}.",
            extent(self.tested)
        )
    }
}

/// A number, or for a large one the power of ten below it.
fn rounded(number: i64) -> String {
    if number < 1_000_000 { number.to_string() } else { format!("10^{}", number.ilog10()) }
}
