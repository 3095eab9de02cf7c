//! All that machine code reaches during one call of `moves`.

use std::ptr::{null, null_mut};

use super::memory::Memory;
use crate::rules::encoding::{BATCH, GAIN, Shape};
use crate::rules::integer::{Binary, Unary};
use crate::rules::machine::host::{Host, Marks};
use crate::rules::machine::run::Fuel;
use crate::rules::typed::Type;
use crate::theory::Stop;

/// What a function gives in place of a result. If that is its true result, the interpreter finds it again.
pub(in crate::rules) const FAILED: i64 = i64::MIN;
/// The most words of a move that machine code writes itself.
pub(in crate::rules) const LONGEST_MOVE: usize = 64;
/// The bytes of the thread's stack that the calls of a rule may take. Deeper recursion is the interpreter's.
const STACK: usize = 256 << 10;
/// The most words of any move.
const MOST_OUTPUT: usize = 1 << 20;

/// The types that machine code was made for.
#[derive(Default)]
pub(in crate::rules) struct Schema {
    pub(in crate::rules) shape: Shape,
    pub(in crate::rules) state: Vec<Type>,
    pub(in crate::rules) is_starred: bool,
    /// How many fields are written out in a move. The others have their defaults.
    pub(in crate::rules) written_fields: usize,
    /// The encoded default of each field, or no words if it has none.
    pub(in crate::rules) defaults: Vec<Vec<i64>>,
    /// Those that it names, by their index, when it calls the library.
    pub(in crate::rules) types: Vec<Type>,
}

/// The moves that have not been handed over yet.
pub(in crate::rules) struct Output {
    /// At least `BATCH + LONGEST_MOVE` of them.
    pub(super) words: Vec<i64>,
    /// Where `words` is.
    pub(in crate::rules) start: usize,
    /// Below `BATCH` between two moves.
    pub(in crate::rules) written: usize,
}

impl Output {
    fn new() -> Self {
        let mut words = vec![0; BATCH + LONGEST_MOVE];
        Self { start: words.as_mut_ptr().expose_provenance(), words, written: 0 }
    }

    /// The next `count` words, to be filled.
    #[inline]
    pub(super) fn append(&mut self, count: usize) -> Option<&mut [i64]> {
        let end = self.written + count;
        if end > self.words.len() {
            self.words.resize(Some(2 * end).filter(|_| end <= MOST_OUTPUT)?, 0);
            self.start = self.words.as_mut_ptr().expose_provenance();
        }
        Some(&mut self.words[std::mem::replace(&mut self.written, end)..end])
    }

    #[inline]
    pub(super) fn write<const COUNT: usize>(&mut self, words: [i64; COUNT]) -> Option<()> {
        self.append(COUNT).map(|room| room.copy_from_slice(&words))
    }
}

/// Why machine code did not reach the end of `moves`.
pub(in crate::rules) enum Halt {
    /// The host wants no more moves.
    Stopped(Stop),
    /// The budget has run out.
    Spent,
    /// The position or a constant has another type than the code was made for.
    Mismatch,
    Full,
    /// The rule has failed, or has done something that only the interpreter can.
    Failed,
}

/// What is lent to machine code for one call of `moves`.
pub(in crate::rules) struct Caller<'a> {
    pub(in crate::rules) host: &'a mut dyn Host,
    pub(in crate::rules) marks: &'a Marks<'a>,
    pub(in crate::rules) fuel: &'a Fuel,
}

/// It lasts from call to call, since many rules do less for a position than it would take to fill this in.
pub(in crate::rules) struct Context {
    pub(in crate::rules) schema: Schema,
    pub(in crate::rules) memory: Memory,
    /// Where the words of `memory` are, and their number.
    pub(in crate::rules) base: *mut i64,
    pub(in crate::rules) size: usize,
    pub(in crate::rules) output: Output,
    /// The two slices of the caller's marks, and its stamp.
    pub(in crate::rules) values: *const u32,
    pub(in crate::rules) value_count: usize,
    pub(in crate::rules) reached: *mut u32,
    /// The length of `reached`, with its bits flipped as those of the values are.
    pub(in crate::rules) flipped_count: usize,
    pub(in crate::rules) stamp: u64,
    /// Calls fail once the stack reaches below this address.
    pub(in crate::rules) stack_floor: usize,
    /// The result of the last call that kept all registers.
    pub(in crate::rules) status: i64,
    /// A [`Caller`] within `lend`, and otherwise null.
    caller: *mut (),
    pub(in crate::rules) halt: Option<Halt>,
}

// SAFETY: the pointers are set afresh by each `lend`, and are used only within it, on that thread.
unsafe impl Send for Context {}

impl Context {
    pub(in crate::rules) fn new(schema: Schema, memory: Memory) -> Self {
        Self {
            schema,
            memory,
            base: null_mut(),
            size: 0,
            output: Output::new(),
            values: null(),
            value_count: 0,
            reached: null_mut(),
            flipped_count: !0,
            stamp: 0,
            stack_floor: 0,
            status: 0,
            caller: null_mut(),
            halt: None,
        }
    }

    /// Runs `work`, during which the pointers of the context are valid.
    #[inline]
    pub(in crate::rules) fn lend(&mut self, mut caller: Caller<'_>, work: impl FnOnce(&mut Self) -> bool) -> bool {
        let Marks { values, reached, stamp } = *caller.marks;
        (self.base, self.size) = (self.memory.words.as_mut_ptr(), self.memory.words.len());
        (self.values, self.value_count) = (values.as_ptr(), values.len());
        (self.reached, self.flipped_count) = (reached.as_ptr().cast::<u32>().cast_mut(), !reached.len());
        self.stamp = stamp.into();
        self.caller = (&raw mut caller).cast();
        self.stack_floor = self.caller.addr().saturating_sub(STACK);
        let result = work(self);
        self.caller = null_mut();
        result
    }

    /// Lets `work` use the caller, and read the output.
    #[inline]
    pub(super) fn with_caller<T>(&mut self, work: impl FnOnce(&mut Caller<'_>, &Output) -> T) -> Option<T> {
        // SAFETY: the pointer is null, or else `lend` is running and does not touch its `caller` meanwhile. `work`
        // knows nothing of the lifetime, so it can keep no reference.
        unsafe { self.caller.cast::<Caller<'_>>().as_mut() }.map(|caller| work(caller, &self.output))
    }

    pub(in crate::rules) fn refuel(&mut self) -> Option<()> {
        let refill =
            |caller: &mut Caller<'_>, _: &Output| (caller.fuel.refill(caller.host.budget()), caller.fuel.left.get());
        let (result, steps) = self.with_caller(refill)?;
        self.memory.steps = steps;
        result.map_err(|_| self.halt = Some(Halt::Spent)).ok()
    }

    #[inline]
    pub(in crate::rules) fn flush(&mut self) -> Option<()> {
        let written = std::mem::take(&mut self.output.written);
        if written == 0 {
            return Some(());
        }
        self.memory.steps -= written as i64;
        let flow = self.with_caller(|caller, output| caller.host.take(&output.words[..written]))?;
        flow.map_err(|stop| self.halt = Some(Halt::Stopped(stop))).ok()
    }

    /// Writes a move, whose `header` has only the flags.
    pub(in crate::rules) fn emit(&mut self, header: i64, points: i64, parts: usize, count: usize) -> Option<()> {
        self.output.write([header + count as i64])?;
        if header & GAIN != 0 {
            self.output.write([points])?;
        }
        for place in parts..parts + count {
            self.output.state(&self.memory, self.memory.address(place), &self.schema)?;
        }
        if self.output.written >= BATCH { self.flush() } else { Some(()) }
    }

    pub(in crate::rules) fn grow(&mut self, list: usize) -> Option<()> {
        self.memory.reserve(list, 1)
    }

    #[inline(always)]
    pub(in crate::rules) fn unary(&mut self, operator: Unary, operand: i64) -> Option<i64> {
        self.memory.steps -= if operator == Unary::IsPrime { 32 } else { 2 };
        operator.apply(operand)
    }

    #[inline(always)]
    pub(in crate::rules) fn binary(&mut self, operator: Binary, left: i64, right: i64) -> Option<i64> {
        self.memory.steps -= 4;
        operator.apply(left, right)
    }
}

/// What the library takes from machine code.
pub(in crate::rules) trait Argument<'a> {
    fn from_word(word: i64, schema: &'a Schema) -> Self;
}

impl Argument<'_> for i64 {
    fn from_word(word: i64, _: &Schema) -> Self {
        word
    }
}

impl Argument<'_> for usize {
    fn from_word(word: i64, _: &Schema) -> Self {
        word as usize
    }
}

impl<'a> Argument<'a> for &'a Type {
    fn from_word(word: i64, schema: &'a Schema) -> Self {
        &schema.types[word as usize]
    }
}

/// What the library gives back.
pub(in crate::rules) trait Returned {
    fn into_word(self) -> i64;
}

impl Returned for () {
    fn into_word(self) -> i64 {
        0
    }
}

impl Returned for bool {
    fn into_word(self) -> i64 {
        self.into()
    }
}

impl Returned for usize {
    fn into_word(self) -> i64 {
        self as i64
    }
}

impl Returned for i64 {
    fn into_word(self) -> i64 {
        self
    }
}
