//! The table that a contestant fills by hand. While positions are asked for in ascending order, every move leads to
//! one that is already known, so one pass over the moves finds the mex and no search is needed.

use std::cell::Cell;

use super::game::State;
use super::machine::{Host, Machine, Marks};
use crate::theory::{Budget, Flow, Result, Stop, until_stopped};

const UNKNOWN: u32 = u32::MAX;
/// The most entries of the table, and how far beyond twice its length a position may lie and still extend it.
const LONGEST: usize = 1 << 26;
const REACH: usize = 4096;

#[derive(Default)]
pub(super) struct Sweep {
    /// By the index of a state; only for states from which all play ends.
    values: Vec<u32>,
    /// Its length is a power of two above every value, so it has room for their XOR.
    reached: Vec<Cell<u32>>,
    stamp: u32,
}

/// What one pass over the moves comes to.
pub(super) enum Pass<S> {
    Value(u64),
    /// A move leads to this state, which is not in the table.
    Needs(S),
}

struct Marker<'a, S> {
    marks: &'a Marks<'a>,
    budget: &'a Budget,
    missing: Option<S>,
}

impl<S: State> Host for Marker<'_, S> {
    fn budget(&self) -> &Budget {
        self.budget
    }

    fn take(&mut self, mut moves: &[i64]) -> Flow {
        while let Some(&count) = moves.split_off_first() {
            let mut total = 0;
            for _ in 0..count {
                let part = S::read(&mut moves);
                let Some(value) = lookup(self.marks.values, &part) else {
                    self.missing = Some(part);
                    return Err(Stop::ENOUGH);
                };
                total ^= value;
            }
            self.marks.reached[total as usize].set(self.marks.stamp);
        }
        Ok(())
    }
}

#[inline]
fn lookup(values: &[u32], state: &impl State) -> Option<u32> {
    values.get(state.index()?).copied().filter(|&value| value != UNKNOWN)
}

impl Sweep {
    #[inline]
    pub(super) fn value(&self, state: &impl State) -> Option<u64> {
        lookup(&self.values, state).map(u64::from)
    }

    /// The index of a state that is near enough to be stored. The table and the marks keep within an eighth of the
    /// memory.
    pub(super) fn place(&self, state: &impl State, budget: &Budget) -> Option<usize> {
        state.index().filter(|&index| index < LONGEST.min(2 * self.values.len() + REACH) && fits(index as u64, budget))
    }

    pub(super) fn record(&mut self, state: &impl State, value: u64, budget: &Budget) {
        let Some(index) = self.place(state, budget).filter(|_| value < LONGEST as u64 && fits(2 * value, budget))
        else {
            return;
        };
        if index >= self.values.len() {
            self.values.resize(index + 1, UNKNOWN);
        }
        if value as usize >= self.reached.len() {
            self.reached.resize((value as usize + 1).next_power_of_two(), Cell::new(0));
        }
        self.values[index] = value as u32;
    }

    pub(super) fn pass<S: State>(&mut self, machine: &mut Machine, state: &S, budget: &Budget) -> Result<Pass<S>> {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp <= 1 {
            (self.reached, self.stamp) = (vec![Cell::new(0); self.reached.len().max(1)], 1);
        }
        let marks = Marks { values: &self.values, reached: &self.reached, stamp: self.stamp };
        let mut marker = Marker { marks: &marks, budget, missing: None };
        until_stopped(machine.moves(&state.words(), 0, &mut marker, Some(&marks)))?;
        let mex = || self.reached.iter().take_while(|mark| mark.get() == self.stamp).count();
        Ok(marker.missing.map_or_else(|| Pass::Value(mex() as u64), Pass::Needs))
    }
}

fn fits(entries: u64, budget: &Budget) -> bool {
    entries * 4 <= budget.bytes() / 16
}
