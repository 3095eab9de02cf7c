//! The table for states of any type: many small hash tables, each behind a lock.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::knowledge::Knowledge;
use crate::engine::search::interner::heap_bytes;

struct Entry<S> {
    state: S,
    /// The knowledge, and above it the binary logarithm of the work that it took.
    word: u32,
}

impl<S> Entry<S> {
    const EFFORT_SHIFT: u32 = Knowledge::SMALL as u32 + 1;

    fn knowledge(&self) -> Knowledge {
        Knowledge(self.word & ((1 << Self::EFFORT_SHIFT) - 1))
    }

    fn effort(&self) -> u32 {
        self.word >> Self::EFFORT_SHIFT
    }
}

#[repr(align(64))]
struct Shard<S> {
    entries: HashTable<Entry<S>>,
    heap_bytes: u64,
}

impl<S: Eq + Hash + Clone> Shard<S> {
    #[inline]
    fn get(&self, hash: u64, state: &S) -> Knowledge {
        self.entries.find(hash, |entry| entry.state == *state).map_or(Knowledge::default(), Entry::knowledge)
    }

    fn put(&mut self, hash: u64, state: &S, learnt: Knowledge, work: u64, room: u64, hasher: &RandomState) {
        let word = |knowledge: Knowledge, effort: u32| knowledge.0 | effort << Entry::<S>::EFFORT_SHIFT;
        let effort = work.max(1).ilog2();
        if let Some(entry) = self.entries.find_mut(hash, |entry| entry.state == *state) {
            entry.word = word(entry.knowledge().merge(learnt), entry.effort().max(effort));
            return;
        }
        let growth = if self.entries.len() == self.entries.capacity() { 2 } else { 1 };
        if growth * self.entries.allocation_size() as u64 + self.heap_bytes > room && self.entries.len() > 2 {
            self.evict(hasher);
        }
        self.heap_bytes += heap_bytes(state);
        let entry = Entry { state: state.clone(), word: word(learnt, effort) };
        self.entries.insert_unique(hash, entry, |entry| hasher.hash_one(&entry.state));
    }

    /// Drops the third of the entries that is cheapest to find again.
    #[cold]
    fn evict(&mut self, hasher: &RandomState) {
        let mut kept: Vec<Entry<S>> = std::mem::take(&mut self.entries).into_iter().collect();
        let count = kept.len() * 2 / 3;
        kept.select_nth_unstable_by_key(count, |entry| std::cmp::Reverse(entry.effort()));
        kept.truncate(count);
        self.heap_bytes = kept.iter().map(|entry| heap_bytes(&entry.state)).sum();
        self.entries = HashTable::with_capacity(count);
        for entry in kept {
            self.entries.insert_unique(hasher.hash_one(&entry.state), entry, |entry| hasher.hash_one(&entry.state));
        }
    }
}

/// There are many, so that threads seldom wait for each other and growth never needs twice the room.
pub(super) struct Shards<S> {
    shards: Box<[Mutex<Shard<S>>]>,
    hasher: RandomState,
    /// The bytes that one shard may take.
    room: u64,
}

impl<S: Eq + Hash + Clone> Shards<S> {
    const COUNT: usize = 256;

    pub(super) fn new() -> Self {
        let empty = |_| Mutex::new(Shard { entries: HashTable::new(), heap_bytes: 0 });
        Self { shards: (0..Self::COUNT).map(empty).collect(), hasher: RandomState::default(), room: 0 }
    }

    /// Lets the table grow to `bytes`, after which it replaces entries.
    pub(super) fn allow(&mut self, bytes: u64) {
        self.room = bytes / Self::COUNT as u64;
    }

    pub(super) fn bytes(&mut self) -> u64 {
        let shards = self.shards.iter_mut().map(|shard| shard.get_mut().unwrap_or_else(PoisonError::into_inner));
        shards.map(|shard| shard.entries.allocation_size() as u64 + shard.heap_bytes).sum()
    }

    #[inline(never)]
    pub(super) fn get(&self, state: &S) -> Knowledge {
        let hash = self.hasher.hash_one(state);
        self.lock(hash).get(hash, state)
    }

    pub(super) fn put(&self, state: &S, learnt: Knowledge, work: u64) {
        let hash = self.hasher.hash_one(state);
        self.lock(hash).put(hash, state, learnt, work, self.room, &self.hasher);
    }

    pub(super) fn hash(&self, state: &S) -> u64 {
        self.hasher.hash_one(state)
    }

    fn lock(&self, hash: u64) -> MutexGuard<'_, Shard<S>> {
        // A shard's own table uses the lowest and the highest bits.
        self.shards[(hash >> 40) as usize % Self::COUNT].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
