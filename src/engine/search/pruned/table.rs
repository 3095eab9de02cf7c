//! The transposition table. It identifies states exactly, so no collision of hashes can change an answer.

use std::hash::Hash;

use super::knowledge::Knowledge;
use super::packed::{Packed, key};
use super::shards::Shards;
use crate::theory::{Budget, Game};

/// States with an index are packed, and the others are stored whole.
pub(super) struct TranspositionTable<S> {
    packed: Packed,
    shards: Shards<S>,
}

impl<S: Eq + Hash + Clone> TranspositionTable<S> {
    pub(super) fn new() -> Self {
        Self { packed: Packed::default(), shards: Shards::new() }
    }

    /// Grows, if it is full and the budget allows, and says after how many more states to call it again.
    pub(super) fn make_room(&mut self, budget: &Budget) -> u64 {
        // The last quarter is for the stacks.
        let room = budget.bytes() / 4 * 3;
        let can_grow = self.packed.grown_bytes() + self.shards.bytes() <= room;
        if can_grow && self.packed.vacancies() == 0 {
            self.packed.grow();
        }
        self.shards.allow(room.saturating_sub(self.packed.bytes()));
        if can_grow { self.packed.vacancies().max(self.packed.bytes() / 128) } else { u64::MAX }
    }

    #[inline]
    fn key(&self, game: &impl Game<State = S>, state: &S) -> Option<u64> {
        game.index(state).filter(|_| !self.packed.is_empty()).map(key)
    }

    #[inline(always)]
    pub(super) fn get(&self, game: &impl Game<State = S>, state: &S) -> Knowledge {
        if let Some(key) = self.key(game, state) {
            let known = self.packed.get(key);
            if known != Knowledge::exact(Packed::LARGE) {
                return known;
            }
            std::hint::cold_path();
        }
        self.shards.get(state)
    }

    /// Adds to what is known about `state`. `work` is the number of states that were searched for it.
    pub(super) fn put(&self, game: &impl Game<State = S>, state: &S, learnt: Knowledge, work: u64) {
        let key = self.key(game, state);
        if key.is_none() || learnt.value() >= Some(Packed::LARGE) {
            self.shards.put(state, learnt, work);
        }
        if let Some(key) = key {
            self.packed.put(key, learnt, work);
        }
    }

    pub(super) fn hash(&self, state: &S) -> u64 {
        self.shards.hash(state)
    }
}
