//! A table in a few numbers.

use super::{Mark, Table};
use crate::survey::count::walsh_hadamard;
use crate::theory::{Budget, Outcome, Result, Values};

/// Beyond this many different values, counting by blocks no longer pays and no value is common.
const MOST_BINS: usize = 1 << 16;
/// Values count as rare if at most one heap in this many has one.
const RARITY: u64 = 8;
/// In a shorter table a lopsided mask is mostly chance.
const FEWEST_HEAPS: usize = 1000;

/// How often each value and outcome occurs in a [`Table`].
///
/// ```
/// use grundy::survey::Table;
/// use grundy::{Budget, Solver};
///
/// let summary = Table::new(&mut Solver::new("sub:1,2")?, 6)?.summary(&Budget::default())?;
/// assert_eq!(summary.histogram(), [3, 2, 2]);
/// assert_eq!(summary.largest(), Some((2, 2)));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    histogram: Vec<u64>,
    largest: Option<(u64, usize)>,
    /// The wins, losses and draws that have no value.
    bare: [u64; 3],
    rare: Option<RareValues>,
}

impl Summary {
    /// How many positions have each value, from 0 to the largest.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// The largest value and the index of the first entry that has it.
    pub fn largest(&self) -> Option<(u64, usize)> {
        self.largest
    }

    /// How many positions have this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        let valued = match outcome {
            Outcome::Win => self.histogram.iter().skip(1).sum(),
            Outcome::Loss => self.histogram.first().copied().unwrap_or(0),
            Outcome::Draw => 0,
        };
        valued + self.bare[outcome as usize]
    }

    /// The sparse space of a table of at least 1,000 heaps, if at most one heap in eight falls into it.
    pub fn rare(&self) -> Option<&RareValues> {
        self.rare.as_ref()
    }
}

/// A sparse space: values that few heaps have, and that hold the XOR of any two of the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RareValues {
    mask: u64,
    parity: Option<u64>,
    heaps: u64,
    last: u64,
}

impl RareValues {
    /// The bits of a value that tell rare from common.
    pub fn mask(&self) -> u64 {
        self.mask
    }

    /// Whether a value that is rare at even heaps is common at odd ones, and the other way round.
    pub fn alternates(&self) -> bool {
        self.parity.is_some()
    }

    /// Whether `value` is rare at `heap`.
    pub fn holds(&self, heap: u64, value: u64) -> bool {
        u64::from((value & self.mask).count_ones() & 1) == self.parity.map_or(0, |parity| (heap ^ parity) & 1)
    }

    /// How many heaps have a rare value.
    pub fn heaps(&self) -> u64 {
        self.heaps
    }

    /// The largest of those heaps.
    pub fn last(&self) -> u64 {
        self.last
    }
}

impl Table {
    /// Counts the values and outcomes, in one pass.
    pub fn summary(&self, budget: &Budget) -> Result<Summary> {
        let narrow = match &self.values {
            Values::Bytes(values) if self.marks.is_empty() => Some(of_narrow(values)),
            Values::Shorts(values) if self.marks.is_empty() => Some(of_narrow(values)),
            _ => None,
        };
        let Some(mut summary) = narrow else { return self.summary_one_by_one(budget) };
        summary.rare = summary.rare.filter(|_| self.limits.len() == 1 && self.size() >= FEWEST_HEAPS);
        Ok(summary)
    }

    pub(super) fn summary_one_by_one(&self, budget: &Budget) -> Result<Summary> {
        let valued = || self.cells().enumerate().filter_map(|(index, cell)| Some((cell?.value?, index)));
        let largest = valued().reduce(|best, next| if next.0 > best.0 { next } else { best });
        let bins = largest.map_or(0, |(value, _)| value.saturating_add(1));
        budget
            .fit(bins.saturating_mul(8).saturating_add(self.bytes()), format_args!("a histogram of {bins} values"))?;
        let (mut histogram, mut bare) = (vec![0; bins as usize], [0; 3]);
        valued().for_each(|(value, _)| histogram[value as usize] += 1);
        for mark in &self.marks {
            if let &Mark::Only(outcome) = mark {
                bare[outcome as usize] += 1;
            }
        }
        Ok(Summary { histogram, largest, bare, rare: None })
    }
}

/// The summary of values of up to 16 bits, at about a cycle and a half for each.
fn of_narrow<T: Copy + Ord + Default + Into<usize>>(values: &[T]) -> Summary {
    let largest = values.iter().copied().fold(T::default(), T::max);
    let bins = (largest.into() + 1).next_power_of_two().min(MOST_BINS);
    let block = (64 * bins).max(1 << 14);
    // Both are indexed by twice the value plus the parity of the heap. Knowing the last block that has each saves a
    // second pass to find the last rare heap.
    let (mut counts, mut last_block) = (vec![0_u64; 2 * bins], vec![0; 2 * bins]);
    let mut first_largest = None;
    // Separate counters for four heaps in a row keep a run of equal values from waiting on one of them.
    let mut lanes = vec![[0_u32; 4]; bins];
    for (number, part) in values.chunks(block).enumerate() {
        let (fours, rest) = part.as_chunks::<4>();
        for four in fours {
            (0..4).for_each(|lane| lanes[four[lane].into()][lane] += 1);
        }
        rest.iter().enumerate().for_each(|(lane, &value)| lanes[value.into()][lane] += 1);
        if first_largest.is_none() && lanes[largest.into()] != [0; 4] {
            first_largest = part.iter().position(|&value| value == largest).map(|offset| number * block + offset);
        }
        for (value, lanes) in lanes.iter_mut().enumerate() {
            for (lane, count) in std::mem::take(lanes).into_iter().enumerate().filter(|&(_, count)| count > 0) {
                counts[2 * value + lane % 2] += u64::from(count);
                last_block[2 * value + lane % 2] = number;
            }
        }
    }
    let rare = sparse_space(&counts).map(|mut rare| {
        let keys = (0..2 * bins).filter(|&key| counts[key] > 0 && rare.holds(key as u64 & 1, key as u64 >> 1));
        let end = keys.map(|key| (last_block[key] + 1) * block).max().unwrap_or(0).min(values.len());
        rare.last = (0..end as u64).rfind(|&heap| rare.holds(heap, values[heap as usize].into() as u64)).unwrap_or(0);
        rare
    });
    let histogram = counts.chunks(2).take(largest.into() + 1).map(|pair| pair[0] + pair[1]).collect();
    Summary { histogram, largest: first_largest.map(|index| (largest.into() as u64, index)), bare: [0; 3], rare }
}

/// The mask that leaves the fewest heaps rare, which is a peak of the Walsh-Hadamard transform of the counts.
fn sparse_space(counts: &[u64]) -> Option<RareValues> {
    let mut spectrum: Vec<i64> = counts.iter().map(|&count| count as i64).collect();
    walsh_hadamard(&mut spectrum, |a, b| (a + b, a - b));
    let total = spectrum[0];
    let candidates = spectrum.iter().enumerate().skip(2).map(|(key, &excess)| {
        // With the parity of the heap either side may be the rare one; without it only the side that holds 0.
        let parity = (key % 2 == 1).then_some(u64::from(excess > 0));
        let heaps = (total + if parity == Some(1) { -excess } else { excess }) as u64 / 2;
        RareValues { mask: key as u64 >> 1, parity, heaps, last: 0 }
    });
    candidates.min_by_key(|rare| rare.heaps).filter(|rare| (1..=total as u64 / RARITY).contains(&rare.heaps))
}
