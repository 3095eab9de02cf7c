//! What is known about each state: an array where the states fill a range of indices, and a hash table for the rest.

use std::hash::Hash;

use super::interner::Interner;
use crate::theory::Result;

/// What a memo holds for a state. Apart from the three constants, its meaning is the valuation's.
pub(crate) trait Word: Copy + Eq {
    /// Zero, so that the pages of an array cost nothing until they are written.
    const UNKNOWN: Self;
    /// The state is being searched, so meeting it again closes a cycle.
    const OPEN: Self;
    /// Play from it can reach a cycle, or a move that the valuation does not cover.
    const BLOCKED: Self;

    #[inline(always)]
    fn is_settled(self) -> bool {
        self != Self::UNKNOWN && self != Self::OPEN && self != Self::BLOCKED
    }
}

impl Word for u32 {
    const UNKNOWN: Self = 0;
    const OPEN: Self = 1;
    const BLOCKED: Self = 2;
}

impl Word for u64 {
    const UNKNOWN: Self = 0;
    const OPEN: Self = 1;
    const BLOCKED: Self = 2;
}

/// How long an array may be that serves `states` states.
pub(super) fn longest_array(states: usize) -> usize {
    states.saturating_mul(32).max(4096)
}

/// A word for every state.
pub(crate) struct Memo<S, W> {
    /// The only home of every state whose index it covers.
    dense: Vec<W>,
    sparse: Interner<S>,
    sparse_words: Vec<W>,
    len: usize,
    highest_index: usize,
}

impl<S, W> Default for Memo<S, W> {
    fn default() -> Self {
        Self { dense: Vec::new(), sparse: Interner::default(), sparse_words: Vec::new(), len: 0, highest_index: 0 }
    }
}

impl<S: Clone + Eq + Hash, W: Word> Memo<S, W> {
    #[inline(always)]
    pub(crate) fn get(&self, index: Option<usize>, state: &S) -> W {
        match index.and_then(|index| self.dense.get(index)) {
            Some(&word) => word,
            None => self.get_sparse(state),
        }
    }

    #[inline(never)]
    fn get_sparse(&self, state: &S) -> W {
        self.sparse.find(state).map_or(W::UNKNOWN, |number| self.sparse_words[number as usize])
    }

    pub(super) fn dense(&self) -> &[W] {
        &self.dense
    }

    /// Gives `state` a word. It returns that word, and the place by which `set` finds it again. An array may take up
    /// to `room` more bytes.
    #[inline]
    pub(crate) fn entry(&mut self, index_of: impl Fn(&S) -> Option<usize>, state: &S, room: u64) -> Result<(W, u32)> {
        let index = index_of(state);
        if let Some(index) = index.filter(|&index| index >= self.dense.len()) {
            self.highest_index = self.highest_index.max(index);
            if index < longest_array(self.len) {
                self.cover(&index_of, index, room);
            }
        }
        if let Some(&word) = index.and_then(|index| self.dense.get(index)) {
            self.len += usize::from(word == W::UNKNOWN);
            return Ok((word, 0));
        }
        let place = self.sparse.intern(state)?;
        if place as usize == self.sparse_words.len() {
            self.sparse_words.push(W::UNKNOWN);
            self.len += 1;
        }
        Ok((self.sparse_words[place as usize], place))
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: Option<usize>, place: u32, word: W) {
        match index.and_then(|index| self.dense.get_mut(index)) {
            Some(dense) => *dense = word,
            None => self.sparse_words[place as usize] = word,
        }
    }

    /// Extends the array over `index`, and over every index so far unless it would then be mostly empty.
    #[cold]
    fn cover(&mut self, index_of: &dyn Fn(&S) -> Option<usize>, index: usize, room: u64) {
        let old = self.dense.len();
        let highest = if self.highest_index < longest_array(self.len) { self.highest_index } else { index };
        let length = (highest + 1).max(old + old / 2).max(64);
        if (size_of::<W>() * (length - old)) as u64 > room / 4 * 3 {
            return;
        }
        if length > 4 * old {
            let smaller = std::mem::replace(&mut self.dense, vec![W::UNKNOWN; length]);
            self.dense[..old].copy_from_slice(&smaller);
        } else {
            self.dense.reserve_exact(length - old);
            self.dense.resize(length, W::UNKNOWN);
        }

        let mut is_needed = false;
        for (state, &word) in self.sparse.states().iter().zip(&self.sparse_words) {
            match index_of(state).filter(|&index| index < length) {
                Some(index) if index >= old => self.dense[index] = word,
                Some(_) => {}
                None => is_needed = true,
            }
        }
        // Places must stay valid, so the states that have moved go only if all have.
        if !is_needed {
            (self.sparse, self.sparse_words) = (Interner::default(), Vec::new());
        }
    }

    /// How many states have been met.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<W>() * (self.dense.len() + self.sparse_words.len())) as u64 + self.sparse.bytes()
    }
}
