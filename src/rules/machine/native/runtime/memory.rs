//! One array of words, handed out from the bottom up and taken back all at once.

use std::ops::Range;

/// The places in the header of a string, sequence or set, and its size.
pub(in crate::rules) const ITEMS: usize = 0;
pub(in crate::rules) const LENGTH: usize = 1;
pub(in crate::rules) const CAPACITY: usize = 2;
pub(in crate::rules) const HEADER: usize = 3;

/// The library cannot look at the clock, so it gives up on work that overdraws the steps by this much.
const OVERDRAFT: i64 = 1 << 26;

#[derive(Default)]
pub(in crate::rules) struct Memory {
    /// It keeps its length and its place while machine code runs.
    pub(in crate::rules) words: Vec<i64>,
    /// The first free word.
    pub(in crate::rules) top: usize,
    /// The words below this outlive a call of `moves`: constants, and what `@cache` remembers.
    pub(in crate::rules) floor: usize,
    /// Whether something did not fit.
    pub(in crate::rules) is_full: bool,
    /// The steps until the budget is checked.
    pub(in crate::rules) steps: i64,
}

impl Memory {
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps -= steps as i64;
        (self.steps > -OVERDRAFT).then_some(())
    }

    pub(in crate::rules) fn allocate(&mut self, count: usize) -> Option<usize> {
        if count > self.words.len() - self.top {
            self.is_full = true;
            return None;
        }
        self.top += count;
        Some(self.top - count)
    }

    pub(super) fn boxed(&mut self, fields: &[i64]) -> Option<usize> {
        let address = self.allocate(fields.len())?;
        self.words[address..][..fields.len()].copy_from_slice(fields);
        Some(address)
    }

    /// A new sequence, whose items are yet to be written.
    pub(super) fn sequence(&mut self, length: usize) -> Option<usize> {
        let list = self.allocate(length.saturating_add(HEADER))?;
        self.words[list..][..HEADER].copy_from_slice(&[(list + HEADER) as i64, length as i64, length as i64]);
        self.spend(length).map(|()| list)
    }

    pub(super) fn sequence_of(&mut self, items: &[i64]) -> Option<usize> {
        let list = self.sequence(items.len())?;
        self.words[list + HEADER..][..items.len()].copy_from_slice(items);
        Some(list)
    }

    /// The address that is stored at `place`.
    #[inline]
    pub(super) fn address(&self, place: usize) -> usize {
        self.words[place] as usize
    }

    /// Where the items of a string, sequence or set are.
    #[inline]
    pub(super) fn items(&self, list: usize) -> Range<usize> {
        let start = self.address(list + ITEMS);
        start..start + self.address(list + LENGTH)
    }

    /// Makes room for `extra` more items, by moving them if need be.
    pub(in crate::rules) fn reserve(&mut self, list: usize, extra: usize) -> Option<()> {
        let items = self.items(list);
        if items.len() + extra > self.address(list + CAPACITY) {
            let capacity = (items.len() + extra).max(2 * items.len()).max(4);
            let moved = self.allocate(capacity)?;
            self.words.copy_within(items, moved);
            self.words[list + ITEMS] = moved as i64;
            self.words[list + CAPACITY] = capacity as i64;
        }
        Some(())
    }
}
