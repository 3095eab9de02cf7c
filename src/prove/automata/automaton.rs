//! Automata on the digits of several numbers, and what it may cost to build them.

use std::hash::Hash;

use crate::engine::search::Interner;
use crate::theory::{Budget, Error, ErrorKind, Result};

/// Each more track doubles the alphabet.
const MOST_TRACKS: usize = 12;
/// The most entries of one table.
const MOST_CELLS: usize = 1 << 24;

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numeration {
    /// In base 2 from the highest digit, which suits remainders.
    HighFirst,
    /// In base 2 from the lowest digit, which suits masks and large powers of two.
    LowFirst,
    /// As sums of Fibonacci numbers, no two of them neighbours, from the highest.
    Zeckendorf,
}

/// Names a number. Bit i of a letter is the digit of an automaton's track i.
pub(super) type Track = u32;

/// A minimal deterministic automaton that starts in state 0. Leading zeros make no difference to it, and under
/// [`Numeration::Zeckendorf`] it accepts only proper sums.
#[derive(Clone, Debug)]
pub(super) struct Automaton {
    /// In ascending order.
    pub(super) tracks: Vec<Track>,
    /// A row for each state, with an entry for each letter.
    pub(super) next: Vec<u32>,
    pub(super) accepts: Vec<bool>,
}

impl Automaton {
    pub(super) fn constant(accepts: bool) -> Self {
        Self { tracks: Vec::new(), next: vec![0], accepts: vec![accepts] }
    }

    pub(super) fn letters(&self) -> usize {
        1 << self.tracks.len()
    }

    #[inline]
    pub(super) fn row(&self, state: u32) -> &[u32] {
        &self.next[(state as usize) << self.tracks.len()..][..self.letters()]
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.accepts.contains(&true)
    }

    /// The state that accepts whatever follows, or with `false` the one that accepts nothing.
    pub(super) fn sink(&self, accepts: bool) -> Option<u32> {
        let is_sink = |&state: &u32| self.row(state).iter().all(|&next| next == state);
        (0..self.accepts.len() as u32).filter(|&state| self.accepts[state as usize] == accepts).find(is_sink)
    }
}

/// For each letter over `whole`, the letter over `part`, whose tracks are among those in any order.
pub(super) fn restrictions(whole: &[Track], part: &[Track]) -> Vec<usize> {
    let places: Vec<usize> = part.iter().filter_map(|track| whole.binary_search(track).ok()).collect();
    let restricted = |letter: usize| places.iter().zip(0..).map(|(place, bit)| (letter >> place & 1) << bit).sum();
    (0..1 << whole.len()).map(restricted).collect()
}

/// Builds automata in one numeration, within a budget. It counts its work, so that a result does not depend on how
/// busy the machine is.
pub(super) struct Workshop {
    pub(super) numeration: Numeration,
    budget: Budget,
    work_left: u64,
    work_unchecked: u64,
}

impl Workshop {
    pub(super) fn new(numeration: Numeration, work: u64, budget: &Budget) -> Self {
        Self { numeration, budget: budget.clone(), work_left: work, work_unchecked: 0 }
    }

    /// Counts steps of a few nanoseconds.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<()> {
        self.work_left = self.work_left.checked_sub(work as u64).ok_or_else(too_large)?;
        self.work_unchecked += work as u64;
        if self.work_unchecked > 1 << 18 {
            self.work_unchecked = 0;
            self.budget.check()?;
        }
        Ok(())
    }

    /// The tracks among these, each once.
    pub(super) fn union(&self, tracks: impl IntoIterator<Item = Track>) -> Result<Vec<Track>> {
        let mut tracks = Vec::from_iter(tracks);
        tracks.sort_unstable();
        tracks.dedup();
        if tracks.len() > MOST_TRACKS { Err(too_large()) } else { Ok(tracks) }
    }

    /// The automaton of the states that `step` leads to from `start`.
    pub(super) fn explore<S: Clone + Eq + Hash>(
        &mut self,
        tracks: Vec<Track>,
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
        cost: impl Fn(&S) -> usize,
    ) -> Result<Automaton> {
        let (mut states, letters) = (Interner::default(), 1 << tracks.len());
        states.add(start)?;
        let mut automaton = Automaton { tracks, next: Vec::new(), accepts: Vec::new() };
        while let Some(state) = states.states().get(automaton.accepts.len()).cloned() {
            self.spend(letters * (4 + cost(&state)))?;
            if automaton.next.len() > MOST_CELLS
                || 3 * (states.bytes() + 4 * automaton.next.len() as u64) > self.budget.bytes()
            {
                return Err(too_large());
            }
            for letter in 0..letters {
                automaton.next.push(states.intern(&step(&state, letter))?);
            }
            automaton.accepts.push(accepts(&state));
        }
        self.minimise(&automaton)
    }
}

pub(super) fn too_large() -> Error {
    Error::new(ErrorKind::Memory, "its automata grow too large")
}
