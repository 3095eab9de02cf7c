//! Numbers for states.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::theory::{Error, ErrorKind, Result};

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

    /// The number of `state`, which is added if it is new.
    #[inline]
    pub(crate) fn intern(&mut self, state: &S) -> Result<u32>
    where
        S: Clone,
    {
        self.find(state).map_or_else(|| self.add(state.clone()), Ok)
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
pub(crate) fn heap_bytes<S: Hash>(state: &S) -> u64 {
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
