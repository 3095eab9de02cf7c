//! What is known about each state: an array where states have small indices, and a hash table for the rest.

use std::hash::Hash;

use super::Interner;
use crate::theory::{Budget, Game, Result};

/// What is known about one state, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    pub(super) const UNKNOWN: Self = Self(0);
    /// It is being searched, so meeting it again closes a cycle.
    pub(super) const OPEN: Self = Self(1);
    /// Play from it can reach a cycle.
    pub(super) const LOOPY: Self = Self(2);
    pub(super) const WIN: Self = Self(3);
    /// Not the same as the value 0, which also says that no cycle is within reach.
    pub(super) const LOSS: Self = Self(4);
    const FIRST_VALUE: u32 = 5;

    /// `value` must be below 2^31.
    pub(super) fn of_value(value: u32) -> Self {
        Self(Self::FIRST_VALUE + value)
    }

    pub(super) fn of_outcome(wins: bool) -> Self {
        if wins { Self::WIN } else { Self::LOSS }
    }

    #[inline(always)]
    pub(super) fn value(self) -> Option<u64> {
        self.0.checked_sub(Self::FIRST_VALUE).map(u64::from)
    }

    #[inline]
    pub(super) fn wins(self) -> Option<bool> {
        match self {
            Self::WIN => Some(true),
            Self::LOSS => Some(false),
            _ => self.value().map(|value| value != 0),
        }
    }
}

/// A slot for every state.
pub(super) struct Memo<S> {
    /// The only home of every state whose index it covers.
    dense: Vec<u32>,
    sparse: Interner<S>,
    sparse_slots: Vec<Slot>,
    len: usize,
}

impl<S> Default for Memo<S> {
    fn default() -> Self {
        Self { dense: Vec::new(), sparse: Interner::default(), sparse_slots: Vec::new(), len: 0 }
    }
}

impl<S: Clone + Eq + Hash> Memo<S> {
    /// Indices below this get an array however few states there are.
    const ALWAYS_DENSE: usize = 1 << 20;
    /// Beyond that, the array may have this many slots for each state.
    const MOST_SPREAD: usize = 8;

    #[inline(always)]
    pub(super) fn get(&self, game: &impl Game<State = S>, state: &S) -> Slot {
        match game.index(state).and_then(|index| self.dense.get(index)) {
            Some(&slot) => Slot(slot),
            None => self.get_sparse(state),
        }
    }

    #[inline(never)]
    fn get_sparse(&self, state: &S) -> Slot {
        self.sparse.find(state).map_or(Slot::UNKNOWN, |number| self.sparse_slots[number as usize])
    }

    /// The value of `state` if a theorem or an earlier search gives it.
    #[inline(always)]
    pub(super) fn value(&self, game: &impl Game<State = S>, state: &S) -> Option<u64> {
        game.value(state).map(|value| value.get()).or_else(|| self.get(game, state).value())
    }

    /// Gives `state` a slot and marks it open. `other_bytes` is what else counts against the budget.
    pub(super) fn open(
        &mut self,
        game: &impl Game<State = S>,
        state: &S,
        other_bytes: u64,
        budget: &Budget,
    ) -> Result<()> {
        let index = game.index(state);
        if let Some(index) = index.filter(|&index| index >= self.dense.len()) {
            self.cover(game, index, other_bytes, budget);
        }
        budget.fit(self.bytes() + other_bytes, "the search")?;
        if let Some(slot) = index.and_then(|index| self.dense.get_mut(index)) {
            self.len += usize::from(Slot(*slot) == Slot::UNKNOWN);
            *slot = Slot::OPEN.0;
        } else if let Some(number) = self.sparse.find(state) {
            self.sparse_slots[number as usize] = Slot::OPEN;
        } else {
            self.sparse.add(state.clone())?;
            self.sparse_slots.push(Slot::OPEN);
            self.len += 1;
        }
        Ok(())
    }

    /// Fills the slot of a state that was opened.
    pub(super) fn set(&mut self, game: &impl Game<State = S>, state: &S, slot: Slot) {
        if let Some(dense) = game.index(state).and_then(|index| self.dense.get_mut(index)) {
            *dense = slot.0;
        } else if let Some(number) = self.sparse.find(state) {
            self.sparse_slots[number as usize] = slot;
        }
    }

    /// Extends the array over `index`, unless it would be mostly empty or too large.
    fn cover(&mut self, game: &impl Game<State = S>, index: usize, other_bytes: u64, budget: &Budget) {
        if index >= Self::ALWAYS_DENSE.max(self.len.saturating_mul(Self::MOST_SPREAD)) {
            return;
        }
        let length = (index + 1).max(self.dense.len() + self.dense.len() / 2).max(1024);
        if self.bytes() + other_bytes + 4 * length as u64 > budget.bytes() / 4 * 3 {
            return;
        }
        self.dense.reserve_exact(length - self.dense.len());
        self.dense.resize(length, Slot::UNKNOWN.0);

        let (mut slots, mut kept) = (std::mem::take(&mut self.sparse_slots).into_iter(), Vec::new());
        self.sparse.retain(|state| {
            let slot = slots.next().unwrap_or(Slot::UNKNOWN);
            let Some(dense) = game.index(state).and_then(|index| self.dense.get_mut(index)) else {
                kept.push(slot);
                return true;
            };
            *dense = slot.0;
            false
        });
        self.sparse_slots = kept;
    }

    /// How many states have been met.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> u64 {
        4 * (self.dense.len() + self.sparse_slots.len()) as u64 + self.sparse.bytes()
    }
}
