//! Taking a prime: a set so dense that its moves are best made 64 at a time.

use super::Tabulator;
use crate::games::heap::Series;
use crate::theory::{Budget, Result, Values};

#[derive(Default)]
pub(super) struct Primes {
    /// For each value, a bit for each heap that has it. The first block of bits stands for the heaps below 0.
    rows: Vec<Vec<u64>>,
    /// How many heaps the rows hold.
    next: usize,
    /// The primes, to beyond the end of the table.
    primes: Vec<usize>,
}

/// How many heaps are settled together.
const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;

impl Primes {
    /// Marks the heaps from `start` on that reach the value of `row` by taking one of `primes`.
    fn reached(row: &[u64], start: usize, primes: &[usize]) -> [u64; WORDS] {
        let mut marks = [0; WORDS];
        for batch in primes.chunks(64) {
            for prime in batch {
                let (word, bit) = ((start + BLOCK - prime) / 64, (start + BLOCK - prime) % 64);
                let words = &row[word..=word + WORDS];
                for (index, mark) in marks.iter_mut().enumerate() {
                    *mark |= words[index] >> bit | words[index + 1] << 1 << (63 - bit);
                }
            }
            if marks == [u64::MAX; WORDS] {
                break;
            }
        }
        marks
    }
}

impl Tabulator for Primes {
    fn extend(&mut self, values: &mut Values, length: usize, budget: &Budget) -> Result<()> {
        if self.primes.last().is_none_or(|&last| last < length) {
            let primes = Series::Primes.members().map_while(|prime| prime.to_u64());
            self.primes = primes.map(|prime| prime as usize).take_while(|&prime| prime < 2 * length).collect();
        }
        while values.len() < length {
            budget.check()?;
            let (start, end) = (values.len(), length.min(values.len() + BLOCK));
            for heap in self.next..start {
                let value = values.get(heap) as usize;
                self.rows.resize(self.rows.len().max(value + 1), Vec::new());
                let row = &mut self.rows[value];
                row.resize(row.len().max((heap + BLOCK) / 64 + 1), 0);
                row[(heap + BLOCK) / 64] |= 1 << (heap % 64);
            }
            self.next = start;
            self.rows.iter_mut().for_each(|row| row.resize(start / 64 + 2 * WORDS + 2, 0));
            let below = |limit: usize| &self.primes[..self.primes.partition_point(|&prime| prime < limit)];
            let marks: Vec<_> = self.rows.iter().map(|row| Self::reached(row, start, below(end))).collect();
            let mut seen = Vec::new();
            for place in 0..end - start {
                seen.clear();
                seen.extend(marks.iter().map(|marks| marks[place / 64] >> (place % 64) & 1 == 1));
                seen.resize(marks.len() + place + 1, false);
                below(place + 1).iter().for_each(|prime| seen[values.get(start + place - prime) as usize] = true);
                values.push(seen.iter().take_while(|&&seen| seen).count() as u64);
            }
        }
        Ok(())
    }

    fn bytes_for_each_heap(&self) -> u64 {
        4
    }

    fn quick_length(&self) -> usize {
        1 << 12
    }
}
