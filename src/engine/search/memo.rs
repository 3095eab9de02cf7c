//! What is known about each state: an array where states have small indices, and a hash table for the rest.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::theory::{Budget, Error, ErrorKind, Game, Result};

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

/// Gives each distinct state a number, and stores it once.
pub(crate) struct Interner<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
    hasher: RandomState,
    heap_bytes: u64,
}

impl<S> Default for Interner<S> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: HashTable::new(), hasher: RandomState::default(), heap_bytes: 0 }
    }
}

impl<S: Eq + Hash> Interner<S> {
    const MOST: usize = u32::MAX as usize / 2;

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<u32> {
        self.numbers.find(self.hasher.hash_one(state), |&number| self.states[number as usize] == *state).copied()
    }

    /// Adds a state that `find` does not know. Numbers count up from 0.
    pub(crate) fn add(&mut self, state: S) -> Result<u32> {
        if self.states.len() == Self::MOST {
            return Err(Error::new(ErrorKind::Memory, format!("a search holds at most {} positions", Self::MOST)));
        }
        if self.numbers.len() == self.numbers.capacity() {
            self.rebuild();
        }
        self.heap_bytes += heap_bytes(&state);
        self.states.push(state);
        self.link(self.states.len() - 1);
        Ok(self.states.len() as u32 - 1)
    }

    /// Frees the old table first, and reads the states in order, which rehashing in place would not.
    fn rebuild(&mut self) {
        self.numbers = HashTable::new();
        self.numbers = HashTable::with_capacity(self.states.len() + 8);
        (0..self.states.len()).for_each(|number| self.link(number));
    }

    fn link(&mut self, number: usize) {
        let hash = |&number: &u32| self.hasher.hash_one(&self.states[number as usize]);
        self.numbers.insert_unique(hash(&(number as u32)), number as u32, hash);
    }

    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    /// Its size once one more state is added.
    pub(crate) fn bytes(&self) -> u64 {
        let growth = if self.numbers.len() == self.numbers.capacity() { 2 } else { 1 };
        (size_of_val(&self.states[..]) + growth * self.numbers.allocation_size()) as u64 + self.heap_bytes
    }
}

/// Estimates what a state keeps on the heap from how much it feeds to a hasher, so that no game has to say.
pub(super) fn heap_bytes<S: Hash>(state: &S) -> u64 {
    struct Counter(usize);

    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<S>() {
        return 0;
    }
    let mut counter = Counter(0);
    state.hash(&mut counter);
    if counter.0 > size_of::<S>() { counter.finish() + 16 } else { 0 }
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
        self.sparse.states.retain(|state| {
            let slot = slots.next().unwrap_or(Slot::UNKNOWN);
            let Some(dense) = game.index(state).and_then(|index| self.dense.get_mut(index)) else {
                kept.push(slot);
                return true;
            };
            *dense = slot.0;
            self.sparse.heap_bytes -= heap_bytes(state);
            false
        });
        self.sparse_slots = kept;
        if self.sparse.states.len() < self.sparse.numbers.len() {
            self.sparse.states.shrink_to_fit();
            self.sparse.rebuild();
        }
    }

    /// How many states have been met.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> u64 {
        4 * (self.dense.len() + self.sparse_slots.len()) as u64 + self.sparse.bytes()
    }
}
