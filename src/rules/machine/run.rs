//! The machine while it runs, and how it counts its time and memory.

use std::cell::Cell;

use smallvec::SmallVec;

use super::heap::{Heap, Object};
use super::host::Host;
use super::stack::Stack;
use super::work::{Counters, add};
use crate::rules::Callback;
use crate::rules::code::{Program, Value};
use crate::rules::encoding::Shape;
use crate::theory::{Budget, Error, ErrorKind, Result, Stop};

/// The arguments of a call, which are seldom many.
pub(super) type Arguments = SmallVec<[Value; 4]>;

/// The steps between two looks at the clock.
pub(super) const FUEL: i64 = 1 << 16;

#[derive(Default)]
pub(super) struct Fuel {
    pub(super) left: Cell<i64>,
    pub(super) refills: Cell<u32>,
    pub(super) counters: Counters,
}

impl Fuel {
    /// About how many steps have been taken.
    pub(super) fn spent(&self) -> u64 {
        (i64::from(self.refills.get()) * FUEL - self.left.get()).max(0) as u64
    }

    #[cold]
    pub(super) fn refill(&self, budget: &Budget) -> Result<()> {
        self.left.set(FUEL);
        self.refills.set(self.refills.get().saturating_add(1));
        self.counters.check().and_then(|()| budget.check())
    }
}

/// The machine during one call from outside.
pub(super) struct Run<'a> {
    pub(super) program: &'a Program,
    pub(super) callback: Option<&'a Callback>,
    pub(super) shape: Shape,
    pub(super) heap: &'a mut Heap,
    pub(super) stack: &'a mut Stack,
    /// The calls of `main` while the rule runs, and the other way round.
    pub(super) parked: &'a Stack,
    pub(super) output: &'a mut Vec<i64>,
    pub(super) host: &'a mut dyn Host,
    pub(super) fuel: &'a Fuel,
    /// The most bytes of the heap and the stack together.
    pub(super) room: usize,
    /// Why the host wants no more moves.
    pub(super) stopped: Option<Stop>,
    /// Whether a position of fixed width has turned out to hold more than integers.
    pub(super) met_structure: &'a mut bool,
}

impl Run<'_> {
    /// Counts steps of a few nanoseconds against the time.
    #[inline]
    pub(super) fn spend(&self, steps: usize) -> Result<()> {
        let left = self.fuel.left.get().saturating_sub_unsigned(steps as u64);
        self.fuel.left.set(left);
        add(&self.fuel.counters.items, steps as u64);
        if left >= 0 { Ok(()) } else { self.fuel.refill(self.host.budget()) }
    }

    /// Fails unless `count` things of `size` bytes fit beside what is there.
    #[inline]
    pub(super) fn fit(&self, count: usize, size: usize) -> Result<()> {
        if count.saturating_mul(size).saturating_add(self.heap.bytes + self.stack.bytes) <= self.room {
            return Ok(());
        }
        self.refuse_memory()
    }

    #[cold]
    fn refuse_memory(&self) -> Result<()> {
        let what = "the rule's own data";
        self.host.budget().fit(u64::MAX, what).and(Err(Error::new(ErrorKind::Memory, format!("{what} is too large"))))
    }

    /// The same, and counts the time to write them.
    #[inline]
    pub(super) fn afford(&self, count: usize, size: usize) -> Result<()> {
        self.fit(count, size).and_then(|()| self.spend(count))
    }

    /// The same, for things that stay in the heap.
    #[inline]
    pub(super) fn reserve(&mut self, count: usize, size: usize) -> Result<()> {
        self.afford(count, size)?;
        self.heap.bytes += count * size;
        Ok(())
    }

    #[inline]
    pub(super) fn allocate(&mut self, object: Object) -> Result<Value> {
        self.reserve(object.bytes() / 8, 8)?;
        add(&self.fuel.counters.allocations, 1);
        Ok(Value::Object(self.heap.insert(object)))
    }
}
