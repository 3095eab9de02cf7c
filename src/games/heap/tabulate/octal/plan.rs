//! Which splits to try for which values, chosen from the table so far and chosen again as it grows.

use super::census::{Mask, walsh_hadamard};
use super::rare::RareProbes;
use super::rows::{BLOCK, Rows};
use super::splits::Takes;
use crate::theory::Budget;

const MOST_ROW_BYTES: u64 = 32 << 20;
/// How many recent heaps show which values are frequent.
const SAMPLE: usize = 1 << 15;
/// The longest shift of a witness. It fits 16 bits, and keeps the rows that are read within the cache.
const LONGEST_WITNESS: usize = 24_000;

/// Rough costs in cycles, which only steer the plan: reading a row for a whole block,
const READ: f64 = 4.0;
/// trying one split alone,
const SINGLE_SPLIT: f64 = 3.0;
/// trying one split within a vector,
const VECTOR_SPLIT: f64 = 0.1;
/// settling a heap without a mask, for each heap before it,
const DENSE_SPLIT: f64 = 0.4;
/// or with the byte sieve, for each heap before it and for each value,
const SIFTED_SPLIT: f64 = 0.06;
const SIFTED_VALUE: f64 = 3.0;
/// and starting a search.
const SEARCH: f64 = 60.0;

/// The splits that leave a heap of the value `value`, and another that is `shift` smaller than the heap split.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) shift: usize,
    pub(super) value: u16,
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) has_byte_sieve: bool,
    /// How many heaps it has taken in, and at how many it is next revised.
    known: usize,
    due: usize,
    /// For each value, the even and the odd heaps that have it.
    counts: Vec<[u64; 2]>,
    /// A power of two above every value, and at least 64.
    pub(super) span: usize,
    pub(super) rows: Rows,
    pub(super) mask: Mask,
    /// Every probe that leaves a rare heap, in ascending order of that heap.
    pub(super) rare: Vec<Probe>,
    pub(super) probes: RareProbes,
    /// The values below this are marked for a whole block. Larger ones are seldom needed.
    pub(super) sliced: usize,
    /// Witnesses are forgotten when this changes, since they grow stale.
    pub(super) era: usize,
    /// For each value, the shifts of probes that have it, from which witnesses are drawn.
    pub(super) candidates: Vec<Vec<u16>>,
    /// The values that so many recent heaps have that a witness should look for them. There is at least one.
    pub(super) frequent: Vec<usize>,
    /// For each value, how many reads of a row it is worth to mark one more heap.
    pub(super) worth: Vec<f32>,
}

impl Plan {
    pub(super) fn new(has_byte_sieve: bool) -> Self {
        Self { has_byte_sieve, ..Self::default() }
    }

    pub(super) fn is_dense(&self) -> bool {
        self.mask == Mask::NONE
    }

    /// Whether a block takes long enough to pay for handing it to other threads.
    pub(super) fn is_worth_sharing(&self) -> bool {
        if self.is_dense() { self.known > 10_000 } else { self.rare.len() * self.sliced > 20_000 }
    }

    /// Takes in the values that are new since the last call.
    pub(super) fn catch_up(&mut self, takes: &Takes, values: &[u16], budget: &Budget) {
        let first = self.known.max(1);
        let span = (usize::from(values[first..].iter().fold(63, |all, value| all | value)) + 1).next_power_of_two();
        if span > self.span {
            (self.span, self.due) = (span, 0);
            self.counts.resize(span, [0; 2]);
        }
        for (heap, &value) in (first..).zip(&values[first..]) {
            self.counts[usize::from(value)][heap % 2] += 1;
        }
        self.enlist(takes, values, first);
        self.known = values.len();
        if self.known >= self.due {
            self.revise(takes, values, budget);
        }
        if self.sliced > 0 {
            self.rows.catch_up(values);
        }
    }

    /// Records the rare heaps from `first` on.
    fn enlist(&mut self, takes: &Takes, values: &[u16], first: usize) {
        let mask = self.mask;
        for (heap, &value) in (first..).zip(&values[first..]).filter(|&(heap, &value)| mask.is_rare(heap, value)) {
            for probe in takes.splitting.iter().map(|take| Probe { shift: heap + take, value }) {
                self.rare.push(probe);
                self.probes.add(probe, self.rows.window());
            }
        }
    }

    /// Whether some heap has this value, and could with a rare heap make a value that needs one.
    #[inline(always)]
    pub(super) fn is_partner(&self, value: usize) -> bool {
        (0..2).any(|parity| self.counts[value][parity] > 0 && !self.mask.is_rare(parity, value as u16))
    }

    fn revise(&mut self, takes: &Takes, values: &[u16], budget: &Budget) {
        self.due = self.known + self.known / 4;
        let sample = &values[self.known - (self.known / 2).min(SAMPLE)..];
        let mut shares = vec![0.0; self.span];
        sample.iter().for_each(|&value| shares[usize::from(value)] += 1.0 / sample.len() as f64);
        let distinct = shares.iter().filter(|&&share| share > 0.0).count();

        let same_parity = takes.splitting.iter().all(|take| take % 2 == takes.splitting[0] % 2);
        let (mask, rare) = Mask::best(&self.counts, same_parity);
        let sparse_cost = rare as f64 * (distinct as f64 * READ / BLOCK as f64).min(SINGLE_SPLIT);
        let dense_cost = match self.has_byte_sieve {
            true => self.known as f64 * SIFTED_SPLIT + distinct as f64 * SIFTED_VALUE / takes.splitting.len() as f64,
            false => self.known as f64 * DENSE_SPLIT,
        };
        let mask = if sparse_cost < dense_cost { mask } else { Mask::NONE };
        if mask != self.mask {
            (self.mask, self.rare) = (mask, Vec::new());
            self.enlist(takes, values, 1);
        }
        if self.is_dense() && self.has_byte_sieve {
            (self.sliced, self.probes) = (0, RareProbes::default());
            return;
        }

        let wanted =
            if self.is_dense() { self.due } else { self.rare.last().map_or(0, |probe| probe.shift).max(SAMPLE) };
        let longest = Rows::longest_window(self.span, (budget.bytes() / 4).min(MOST_ROW_BYTES) as usize);
        let window = self.rows.window();
        self.rows.fit(self.span, wanted.min(2 * self.due).next_power_of_two().min(longest));
        self.probes = RareProbes::arrange(&self.rare, self.rows.window());

        if self.rows.window() < window || self.known >= 4 * self.era {
            self.era = self.known;
        }
        self.nominate(takes, values, &shares);
        self.weigh(takes, shares);
    }

    /// Lists the splits from which witnesses are drawn.
    fn nominate(&mut self, takes: &Takes, values: &[u16], shares: &[f64]) {
        let typical: f64 = shares.iter().map(|share| share * share).sum();
        self.frequent = (0..self.span).filter(|&value| shares[value] >= typical * 0.9).collect();
        let heaps = (BLOCK..self.known.min(self.rows.window()))
            .flat_map(|heap| takes.splitting.iter().map(move |take| (heap, heap + take)));
        let heaps = heaps.filter(|&(_, shift)| shift <= self.rows.window().min(self.known).min(LONGEST_WITNESS));
        self.candidates = vec![Vec::new(); self.span];
        heaps.for_each(|(heap, shift)| self.candidates[usize::from(values[heap])].push(shift as u16));
    }

    /// Decides how hard to try for each value, from the share of recent heaps that have each.
    fn weigh(&mut self, takes: &Takes, shares: Vec<f64>) {
        let mut above = shares.clone();
        above.iter_mut().rev().fold(0.0, |sum, share| sum + std::mem::replace(share, sum));
        // The chance that two heaps add up to each value.
        let mut chances = shares;
        walsh_hadamard(&mut chances);
        chances.iter_mut().for_each(|term| *term *= *term / self.span as f64);
        walsh_hadamard(&mut chances);
        let splits = (self.known * takes.splitting.len() / 2) as f64;
        let worth = |(above, chance): (&f64, &f64)| above * (SEARCH + VECTOR_SPLIT / chance.max(1.0 / splits)) / READ;
        self.worth = above.iter().zip(&chances).map(worth).map(|worth| worth as f32).collect();

        // Each value that needs a rare heap costs a read for each, and each heap beyond them a pass of its own.
        let (mut reads, mut least) = (0.0, f64::INFINITY);
        for (value, above) in above.iter().enumerate() {
            reads += if (0..2).any(|total| self.mask.needs_rare(total, value as u16)) { READ } else { 0.0 };
            let cost = reads + above * BLOCK as f64 * SINGLE_SPLIT;
            if cost < least {
                (least, self.sliced) = (cost, value + 1);
            }
        }
        if self.is_small() {
            self.sliced = self.counts.iter().rposition(|counts| *counts != [0; 2]).unwrap_or(0) + 1;
        }
    }

    /// Whether the values fit one word, and the near probes are so few that it is best to try them all.
    pub(super) fn is_small(&self) -> bool {
        self.span == 64 && !self.is_dense() && self.probes.near.len() <= 64
    }
}
