//! Walks through the positions of one length, in order of their largest number.

use smallvec::{SmallVec, smallvec};

use super::work::Work;
use crate::theory::Error;

/// Tables of one pile end here, however few of the sizes are valid.
const LARGEST_LEVEL: u32 = 1 << 22;
const MOVES_PER_WORK: u64 = 2000;

/// Which positions can be valid, so that the others need not be walked through.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub(super) least: u32,
    pub(super) ascending: bool,
}

pub(super) struct LevelWalk {
    layout: Layout,
    /// The next position.
    pub(super) numbers: SmallVec<[u32; 6]>,
    /// Its largest number. Every position below this level is done.
    pub(super) level: u32,
    /// How many valid positions there were.
    pub(super) found: usize,
    /// An estimate of the moves that they took, which decides whose turn it is unless the work says much more.
    pub(super) moves: u64,
    pub(super) work: Work,
    /// What stopped it for good.
    pub(super) failure: Option<Error>,
}

impl LevelWalk {
    pub(super) fn new(length: usize, layout: Layout) -> Self {
        let numbers = smallvec![layout.least; length];
        Self { layout, numbers, level: layout.least, found: 0, moves: 0, work: 0, failure: None }
    }

    pub(super) fn is_open(&self) -> bool {
        self.failure.is_none() && self.level <= LARGEST_LEVEL
    }

    pub(super) fn spent(&self) -> u64 {
        self.moves.max(self.work.saturating_mul(MOVES_PER_WORK))
    }

    pub(super) fn advance(&mut self) {
        let (last, least) = (self.numbers.len() - 1, self.layout.least);
        match self.numbers.iter().rposition(|&number| number < self.level) {
            Some(place) => {
                self.numbers[place] += 1;
                let fill = if self.layout.ascending { self.numbers[place] } else { least };
                self.numbers[place + 1..].fill(fill);
            }
            None => {
                self.level += 1;
                self.numbers.fill(least);
            }
        }
        if !self.numbers.contains(&self.level) {
            self.numbers[last] = self.level;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_position_comes_once() {
        for (length, least, ascending, expected) in
            [(1, 0, false, 5), (3, 0, false, 125), (3, 1, false, 64), (3, 0, true, 35)]
        {
            let (mut walk, mut seen) = (LevelWalk::new(length, Layout { least, ascending }), BTreeSet::new());
            while walk.level < 5 {
                assert_eq!(walk.numbers.iter().max(), Some(&walk.level));
                assert!(seen.insert(walk.numbers.clone()) && (!ascending || walk.numbers.is_sorted()));
                walk.advance();
            }
            assert_eq!(seen.len(), expected);
        }
    }
}
