//! Subtraction games.

use super::Tabulator;
use super::value_set::ValueSet;
use crate::games::heap::{Amounts, Series};
use crate::theory::{Budget, Result, Values, each_width};

/// A set that consists of ranges. From one heap to the next, each range gains one option and loses one.
pub(super) struct Ranges {
    ranges: Vec<(usize, usize)>,
    /// The next heap. `counts` holds the values of the options of the one before.
    next: usize,
    counts: Vec<u32>,
    present: ValueSet,
    /// Every value below this is present.
    floor: usize,
}

impl Ranges {
    pub(super) fn only(amounts: &Amounts) -> Self {
        Self::new(amounts.ranges().iter().map(|&(first, last)| (first.into(), last.into())))
    }

    pub(super) fn all_but(amounts: &Amounts) -> Self {
        Self::new(amounts.gaps())
    }

    fn new(ranges: impl Iterator<Item = (u128, u128)>) -> Self {
        let size = |amount: u128| usize::try_from(amount).unwrap_or(usize::MAX);
        let ranges = ranges.map(|(first, last)| (size(first), size(last))).collect();
        Self { ranges, next: 0, counts: Vec::new(), present: ValueSet::default(), floor: 0 }
    }
}

impl Tabulator for Ranges {
    fn extend(&mut self, values: &mut Values, length: usize, budget: &Budget) -> Result<()> {
        budget.fit((length * values.width() + size_of_val(&self.counts[..])) as u64, "the table")?;
        let mut meter = budget.meter();
        while self.next < length {
            meter.spend(2 * self.ranges.len() as u64 + self.present.words.len() as u64 / 64)?;
            let heap = self.next;
            for &(first, last) in self.ranges.iter().take_while(|range| range.0 <= heap) {
                let gained = values.get(heap - first) as usize;
                if gained >= self.counts.len() {
                    self.counts.resize(gained + 1, 0);
                }
                self.counts[gained] += 1;
                self.present.insert(gained);
                if heap > last {
                    let lost = values.get(heap - last - 1) as usize;
                    self.counts[lost] -= 1;
                    if self.counts[lost] == 0 {
                        self.present.remove(lost);
                        self.floor = self.floor.min(lost);
                    }
                }
            }
            self.floor = self.present.mex(self.floor);
            if heap == values.len() {
                values.push(self.floor as u64);
            }
            self.next += 1;
        }
        Ok(())
    }

    fn bytes_for_each_heap(&self) -> u64 {
        // A value is at most the number of moves.
        let moves = self.ranges.iter().fold(0_u64, |sum, range| sum.saturating_add((range.1 - range.0) as u64 + 1));
        Values::width_for(moves).min(4) as u64
    }

    fn quick_length(&self) -> usize {
        (1 << 19) / (self.ranges.len() + 4) + 1
    }
}

/// A set with few members below any size, each of which is tried.
pub(super) struct Listed(pub(super) Series);

impl Tabulator for Listed {
    fn extend(&mut self, values: &mut Values, length: usize, budget: &Budget) -> Result<()> {
        let members = self.0.members().map_while(|member| member.to_u64().filter(|&member| member < length as u64));
        let takes: Vec<usize> = members.map(|take| take as usize).collect();
        // No value exceeds the number of moves.
        let (mut seen, mut meter) = (vec![false; takes.len() + 1], budget.meter());
        for heap in values.len()..length {
            let takes = &takes[..takes.partition_point(|&take| take <= heap)];
            meter.spend(takes.len() as u64)?;
            seen.fill(false);
            each_width!(&*values, list => takes.iter().for_each(|take| seen[list[heap - take] as usize] = true));
            values.push(seen.iter().take_while(|&&seen| seen).count() as u64);
        }
        Ok(())
    }

    fn bytes_for_each_heap(&self) -> u64 {
        if self.0 == Series::Squares { 3 } else { 1 }
    }

    fn quick_length(&self) -> usize {
        1 << 12
    }
}
