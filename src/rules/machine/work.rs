//! Counts what the interpreter does, so that the cost of a rule can be judged without a clock.

use std::cell::Cell;

use super::Machine;
use super::host::Host;
use crate::theory::{Error, ErrorKind, Flow, Result};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    /// All instructions.
    pub(crate) steps: u64,
    /// Those that need more than the inner loop has: calls, moves, and what makes or searches a container.
    pub(crate) operations: u64,
    /// The containers that were made.
    pub(crate) allocations: u64,
    /// The items that were copied, compared or hashed.
    pub(crate) items: u64,
    /// The most that the data of the rule and of `main` took when garbage had just been collected.
    pub(crate) most_bytes: u64,
}

/// A [`Work`] while it is being done.
#[derive(Default)]
pub(super) struct Counters {
    pub(super) steps: Cell<u64>,
    pub(super) operations: Cell<u64>,
    pub(super) allocations: Cell<u64>,
    pub(super) items: Cell<u64>,
    most_bytes: Cell<u64>,
    /// The most steps and items together.
    most: Option<u64>,
}

#[inline]
pub(super) fn add(counter: &Cell<u64>, amount: u64) {
    counter.set(counter.get().wrapping_add(amount));
}

impl Counters {
    pub(super) fn note_bytes(&self, bytes: usize) {
        self.most_bytes.set(self.most_bytes.get().max(bytes as u64));
    }

    fn total(&self) -> u64 {
        self.steps.get().saturating_add(self.items.get())
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.most {
            Some(most) if self.total() > most => {
                Err(Error::new(ErrorKind::Undecided, format!("the file takes more than {most} steps")))
            }
            _ => Ok(()),
        }
    }
}

impl Machine {
    /// Counts from 0, and fails after about so many `steps`. Positions have no fixed width from now on.
    pub(in crate::rules) fn count_up_to(&mut self, steps: u64) {
        if self.shape.fixed {
            self.widen();
        }
        self.fuel.counters = Counters { most: Some(steps), ..Counters::default() };
    }

    pub(in crate::rules) fn work(&self) -> Work {
        let Counters { steps, operations, allocations, items, most_bytes, .. } = &self.fuel.counters;
        let (steps, operations) = (steps.get(), operations.get());
        Work { steps, operations, allocations: allocations.get(), items: items.get(), most_bytes: most_bytes.get() }
    }

    /// As [`interpreted_moves`](Self::interpreted_moves), and fails after about so many `steps` in this call alone.
    pub(in crate::rules) fn counted_moves(
        &mut self,
        position: &[i64],
        player: u8,
        host: &mut dyn Host,
        steps: u64,
    ) -> Flow {
        let (most, counters) = (self.fuel.counters.most, &mut self.fuel.counters);
        counters.most = most.map(|most| most.min(counters.total().saturating_add(steps)));
        let flow = self.interpreted_moves(position, player, host);
        self.fuel.counters.most = most;
        flow
    }
}
