//! Sets, as sorted sequences. Those of a game are small and are mostly copied, merged and encoded, which this suits.

use std::cmp::Ordering;

use super::memory::{HEADER, LENGTH, Memory};
use super::order::Order;
use crate::rules::typed::Type;

/// A change that would move more items than this is left to the interpreter, whose sets are hash tables.
const MOST_MOVED: usize = 1 << 13;

impl Memory {
    /// The index of an item, or else the index that it would have.
    fn search(&mut self, set: usize, item: i64, ty: &Type) -> Option<Result<usize, usize>> {
        let items = self.items(set);
        if ty.is_scalar() {
            return Some(self.words[items].binary_search(&item));
        }
        let (mut low, mut high) = (0, items.len());
        while low < high {
            let middle = (low + high) / 2;
            match self.order(self.words[items.start + middle], item, ty)? {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(Ok(middle)),
                Ordering::Greater => high = middle,
            }
        }
        Some(Err(low))
    }

    pub(in crate::rules) fn has(&mut self, set: usize, item: i64, ty: &Type) -> Option<bool> {
        self.search(set, item, ty).map(|found| found.is_ok())
    }

    pub(in crate::rules) fn add(&mut self, set: usize, item: i64, ty: &Type) -> Option<()> {
        let Err(index) = self.search(set, item, ty)? else { return Some(()) };
        (self.items(set).len() - index <= MOST_MOVED).then(|| self.insert_at(set, index, item))?
    }

    pub(in crate::rules) fn discard(&mut self, set: usize, item: i64, ty: &Type) -> Option<()> {
        let Ok(index) = self.search(set, item, ty)? else { return Some(()) };
        (self.items(set).len() - index <= MOST_MOVED).then(|| self.remove_at(set, index))?
    }

    pub(in crate::rules) fn add_all(&mut self, set: usize, items: usize, count: usize, ty: &Type) -> Option<()> {
        if count < self.items(set).len() {
            return (items..items + count).try_for_each(|place| self.add(set, self.words[place], ty));
        }
        self.extend(set, items, count)?;
        self.make_set(set, ty)
    }

    /// Sorts a sequence and drops its repeats.
    pub(in crate::rules) fn make_set(&mut self, list: usize, ty: &Type) -> Option<()> {
        let items = self.items(list);
        self.sort_by(items.clone(), ty, Order::Encoded)?;
        let mut end = items.start;
        for place in items.clone() {
            if end == items.start || self.differ(self.words[end - 1], self.words[place], ty)? {
                self.words[end] = self.words[place];
                end += 1;
            }
        }
        self.words[list + LENGTH] = (end - items.start) as i64;
        Some(())
    }

    /// A new set. The three bits of `keep`, from the lowest, stand for the items that are only in `left`, in both,
    /// and only in `right`.
    pub(in crate::rules) fn combine(&mut self, left: usize, right: usize, keep: i64, ty: &Type) -> Option<usize> {
        let (mut left, mut right) = (self.items(left), self.items(right));
        let set = self.sequence(left.len() + right.len())?;
        let mut end = set + HEADER;
        while !left.is_empty() && !right.is_empty() {
            let (first, second) = (self.words[left.start], self.words[right.start]);
            let ordering = self.order(first, second, ty)?;
            self.words[end] = if ordering.is_le() { first } else { second };
            end += (keep >> (ordering as i64 + 1) & 1) as usize;
            left.start += usize::from(ordering.is_le());
            right.start += usize::from(ordering.is_ge());
        }
        for (rest, bit) in [(left, 1), (right, 4)] {
            if keep & bit != 0 {
                for place in rest {
                    self.words[end] = self.words[place];
                    end += 1;
                }
            }
        }
        self.words[set + LENGTH] = (end - set - HEADER) as i64;
        Some(set)
    }

    /// Whether `whole` has every item of `part`, and at least `spare` more.
    pub(in crate::rules) fn is_subset(&mut self, part: usize, whole: usize, spare: usize, ty: &Type) -> Option<bool> {
        let items = self.items(part);
        if items.len() + spare > self.items(whole).len() {
            return Some(false);
        }
        for place in items {
            self.spend(4)?;
            if !self.has(whole, self.words[place], ty)? {
                return Some(false);
            }
        }
        Some(true)
    }
}
