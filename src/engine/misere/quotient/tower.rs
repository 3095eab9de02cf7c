//! Finds the set of all lost sums of some heaps, and from it their quotient.
//!
//! Fix the heaps above some size. The lost sums of the others follow from those that a move in the fixed heaps wins.
//! They are found slice by slice, with none of the largest heap, with one, with two: each slice is the same problem
//! for one size fewer, and depends only on the slice before, so the slices repeat for ever once that problem does.
//! Most problems are answered by a set that their level already has. A level has at most one set for each element of
//! the quotient, so this ends whenever the quotient is finite. A new set takes time O(order^2) for each level.

use hashbrown::HashMap;

use super::lasso::Lasso;
use super::level::{Level, Set};
use super::monoid::{Element, IDENTITY, Monoid};
use crate::theory::{Budget, Error, ErrorKind, Result};

/// With this many slices that do not repeat, the search is given up.
const MOST_SLICES: usize = 64;

pub(super) struct Tower {
    levels: Vec<Level>,
    /// The lost sums, as a set of the top level.
    lost: Set,
    /// For each heap, the number of earlier heaps that have a move, unless it has none itself.
    ranks: Vec<Option<usize>>,
    bytes: u64,
}

/// A set whose slices are being found.
struct Frame {
    /// The sets of the sums that a move in the larger heaps wins, without the slices that are done.
    won: Vec<Set>,
    slices: Vec<Set>,
    /// When each pair of `won` and the last slice came up.
    seen: HashMap<(Vec<Set>, Option<Set>), usize>,
}

impl Frame {
    fn new(won: Vec<Set>, slices: Vec<Set>) -> Self {
        Self { won, slices, seen: HashMap::new() }
    }
}

impl Tower {
    pub(super) fn new() -> Self {
        Self { levels: vec![Level::ground()], lost: 0, ranks: Vec::new(), bytes: 0 }
    }

    pub(super) fn heaps(&self) -> usize {
        self.ranks.len()
    }

    /// Adds the next heap, whose moves leave these earlier heaps.
    pub(super) fn with_heap(mut self, options: &[Vec<usize>], budget: &Budget) -> Result<Self> {
        if options.is_empty() {
            self.ranks.push(None);
            return Ok(self);
        }
        let ranks = |heaps: &Vec<usize>| heaps.iter().filter_map(|&heap| self.ranks[heap]).collect();
        let level = Level::new(options.iter().map(ranks).collect());
        self.ranks.push(Some(self.levels.len() - 1));
        self.bytes += level.bytes();
        self.levels.push(level);
        let (mut frames, mut meter) = (vec![Frame::new(Vec::new(), vec![self.lost])], budget.meter());
        loop {
            let (height, depth) = (self.levels.len() - frames.len(), frames.len() - 1);
            let [below, level] = self.levels.get_disjoint_mut([height - 1, height]).expect("the ground has every set");
            let frame = &mut frames[depth];
            let last = frame.slices.last().copied();
            let found = if let Some(start) = frame.seen.insert((frame.won.clone(), last), frame.slices.len()) {
                let others = self.bytes - level.bytes();
                let set = level.add(below, Lasso::new(frame.slices.iter().copied(), start), others, budget)?;
                self.bytes = others + level.bytes();
                frames.pop();
                set
            } else if frame.slices.len() == MOST_SLICES {
                return Err(self.endless(height));
            } else {
                let (mut won, rests): (Vec<Set>, Vec<Set>) = frame.won.iter().map(|&set| level.split(set)).unzip();
                frame.won = distinct(rests);
                if let Some(last) = last {
                    won.extend(level.replies(below, last, &mut meter)?);
                }
                let won = distinct(won);
                let Some(set) = below.find_lost(&won, &mut meter)? else {
                    frames.push(Frame::new(won, Vec::new()));
                    continue;
                };
                set
            };
            let Some(frame) = frames.last_mut() else { return Ok(Self { lost: found, ..self }) };
            frame.slices.push(found);
        }
    }

    fn endless(&self, height: usize) -> Error {
        let heap = self.ranks.iter().position(|&rank| rank == Some(height - 1)).unwrap_or_default();
        let cause = format!("the outcomes do not repeat within {MOST_SLICES} copies of the pile {heap}");
        Error::new(ErrorKind::Undecided, format!("the quotient seems infinite: {cause}"))
    }

    /// The quotient, and the element of each heap. An element is the set of the sums that are lost beside it.
    pub(super) fn quotient(&self, budget: &Budget) -> Result<(Monoid, Vec<Element>)> {
        let top = &self.levels[self.levels.len() - 1];
        // The multiplication table, once for the new quotient and at most once for the old, and the verifier's sets.
        budget.fit(self.bytes + 5 * (top.shifts.len() as u64).pow(2), "the quotient")?;
        // The top level numbered its sets as it met them, by shifts of the lost sums.
        debug_assert_eq!(self.lost, IDENTITY);
        let losing: Vec<bool> = (0..top.shifts.len()).map(|set| top.holds_empty_sum(set as Set)).collect();
        let heaps = self.ranks.iter().map(|rank| rank.map_or(IDENTITY, |rank| top.shifts[0][rank])).collect();
        Ok((Monoid::generated(&top.shifts, &losing, budget)?, heaps))
    }
}

fn distinct(mut sets: Vec<Set>) -> Vec<Set> {
    sets.sort_unstable();
    sets.dedup();
    sets
}
