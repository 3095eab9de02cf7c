//! The operations on strings and sequences that machine code does not do itself.

use super::memory::{HEADER, LENGTH, Memory};
use crate::rules::integer::factoring_steps;
use crate::rules::typed::Type;
use crate::theory::primes;

impl Memory {
    pub(super) fn insert_at(&mut self, list: usize, index: usize, item: i64) -> Option<()> {
        self.reserve(list, 1)?;
        let items = self.items(list);
        self.words.copy_within(items.start + index..items.end, items.start + index + 1);
        self.words[items.start + index] = item;
        self.words[list + LENGTH] += 1;
        self.spend((items.len() - index) / 4)
    }

    pub(super) fn remove_at(&mut self, list: usize, index: usize) -> Option<()> {
        let items = self.items(list);
        self.words.copy_within(items.start + index + 1..items.end, items.start + index);
        self.words[list + LENGTH] -= 1;
        self.spend((items.len() - index) / 4)
    }

    pub(in crate::rules) fn insert(&mut self, list: usize, index: i64, item: i64) -> Option<()> {
        let length = self.words[list + LENGTH];
        self.insert_at(list, if index < 0 { index + length } else { index }.clamp(0, length) as usize, item)
    }

    pub(in crate::rules) fn remove(&mut self, list: usize, index: i64) -> Option<()> {
        let length = self.words[list + LENGTH];
        let index = if index < 0 { index + length } else { index };
        if index == 0 && length > 0 {
            // A queue drops its first item without moving the others.
            self.words[list..][..HEADER].iter_mut().zip([1, -1, -1]).for_each(|(word, change)| *word += change);
            return Some(());
        }
        (0..length).contains(&index).then(|| self.remove_at(list, index as usize))?
    }

    pub(in crate::rules) fn extend(&mut self, list: usize, items: usize, count: usize) -> Option<()> {
        self.reserve(list, count)?;
        let end = self.items(list).end;
        self.words.copy_within(items..items + count, end);
        self.words[list + LENGTH] += count as i64;
        self.spend(count)
    }

    pub(in crate::rules) fn reverse(&mut self, list: usize) -> Option<()> {
        let items = self.items(list);
        self.spend(items.len()).map(|()| self.words[items].reverse())
    }

    pub(in crate::rules) fn repeat(&mut self, items: usize, count: usize, times: i64) -> Option<usize> {
        let length = count.checked_mul(times.max(0) as usize)?;
        let list = self.sequence(length)?;
        for (place, index) in (list + HEADER..).zip((0..count).cycle().take(length)) {
            self.words[place] = self.words[items + index];
        }
        Some(list)
    }

    pub(in crate::rules) fn contains(&mut self, items: usize, count: usize, item: i64, ty: &Type) -> Option<bool> {
        for place in items..items + count {
            if self.order(self.words[place], item, ty)?.is_eq() {
                return Some(true);
            }
        }
        Some(false)
    }

    pub(in crate::rules) fn digits(&mut self, number: i64) -> Option<usize> {
        let list = self.sequence(0)?;
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).bytes().enumerate();
        { digits }.try_for_each(|(index, digit)| self.insert_at(list, index, digit.into())).map(|()| list)
    }

    pub(in crate::rules) fn factors(&mut self, number: i64) -> Option<usize> {
        self.spend(factoring_steps(number))?;
        self.unsigned(&primes::factors(number.max(0) as u64))
    }

    pub(in crate::rules) fn divisors(&mut self, number: i64) -> Option<usize> {
        self.spend(factoring_steps(number))?;
        self.unsigned(&primes::divisors(number.max(0) as u64))
    }

    fn unsigned(&mut self, numbers: &[u64]) -> Option<usize> {
        let list = self.sequence(numbers.len())?;
        self.words[list + HEADER..].iter_mut().zip(numbers).for_each(|(word, &number)| *word = number as i64);
        Some(list)
    }
}
