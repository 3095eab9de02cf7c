//! The intermediate form: register code that the interpreter runs.
//!
//! Every operand is a register. Constants are registers that start out with their value, and no temporary is
//! reused.

use std::sync::Arc;

use ruff_text_size::TextRange;

pub(super) use super::integer::{Binary, Unary};
use super::library::{Builtin, BuiltinNumber, Method};
use super::plan::Plan;
use crate::theory::Outcome;

pub(super) type Register = u32;
/// The place of an instruction in its function.
pub(super) type Address = u32;

/// What a register holds. Every variant's contents are one word, so that a value travels in two machine registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u64)]
pub(super) enum Value {
    /// 0 or 1, which differs from that integer only in how it is printed and in its type.
    Bool(i64) = 0,
    Int(i64) = 1,
    None = 2,
    /// A place in the heap.
    Object(usize) = 3,
    Builtin(BuiltinNumber) = 4,
    /// `WIN`, `LOSS` or `DRAW`, by its place in [`ENDINGS`].
    Ending(usize) = 5,
    /// A variable before its first assignment, or an argument that was left out.
    Unset = 6,
    /// `float("inf")`, with its sign: 1 or -1.
    Infinity(i64) = 7,
}

impl Value {
    /// The integer that it is, with `True` as 1.
    #[inline(always)]
    pub(super) fn integer(self) -> Option<i64> {
        if let Self::Int(integer) | Self::Bool(integer) = self { Some(integer) } else { None }
    }

    /// What `operator` gives, where its arithmetic gave `result` for an integer or a boolean.
    #[inline(always)]
    pub(super) fn of_unary(operator: Unary, result: i64) -> Self {
        if operator.is_test() { Self::Bool(result) } else { Self::Int(result) }
    }

    /// What `operator` gives, where its arithmetic gave `result` for two integers.
    #[inline(always)]
    pub(super) fn of_binary(operator: Binary, result: i64) -> Self {
        if operator.is_comparison() { Self::Bool(result) } else { Self::Int(result) }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth.into())
    }
}

impl From<Builtin> for Value {
    fn from(builtin: Builtin) -> Self {
        Self::Builtin(BuiltinNumber::of(builtin))
    }
}

pub(super) const ENDINGS: [Outcome; 3] = [Outcome::Win, Outcome::Loss, Outcome::Draw];

impl From<Outcome> for Value {
    fn from(outcome: Outcome) -> Self {
        Self::Ending(ENDINGS.iter().position(|&ending| ending == outcome).unwrap_or_default())
    }
}

/// The message of an `assert` outside the prelude.
pub(super) const FAILED_ASSERT: &str = "the assertion failed";

/// The strings of one ASCII character come first in the heap, each at its code.
pub(super) const ASCII: usize = 128;

/// The kinds of sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Tuple,
    List,
    Split,
    /// The points, and then what follows unless the game ends.
    Gain,
    Again,
    /// A string, whose items are its code points.
    Text,
}

/// One component that a move leaves.
#[derive(Clone, Debug)]
pub(super) enum Part {
    /// Whatever the register holds: an integer, a tuple or a `split`.
    Whole(Register),
    /// A tuple that is never built.
    Fields(Box<[Register]>),
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    pub(super) to: Register,
    pub(super) callee: Register,
    pub(super) arguments: Box<[Register]>,
    /// Whether the only argument is a list of the real ones.
    pub(super) spread: bool,
    pub(super) keywords: Box<[(Box<str>, Register)]>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
#[rustfmt::skip]
pub(super) enum Instruction {
    Move { to: Register, from: Register },
    /// Fails if the variable has no value yet.
    Check { variable: Register },
    Unary { operator: Unary, to: Register, from: Register },
    /// With `in_place`, a list or a set on the left is changed rather than copied.
    Binary { operator: Binary, in_place: bool, to: Register, left: Register, right: Register },
    Contains { to: Register, item: Register, container: Register },
    Jump { target: Address },
    /// The jump back to the top of a loop, where the budget is checked and garbage is collected.
    Repeat { target: Address },
    Branch { condition: Register, when: bool, target: Address },
    /// One turn of a loop over a range. All its registers hold integers.
    Count { to: Register, counter: Register, stop: Register, step: Register, exit: Address },
    /// An entry of a table of constants, at an index that is in range.
    Pick { to: Register, index: Register, table: Box<[i64]> },
    /// One turn of a loop over anything else. The cursor starts at 0.
    Next { to: Register, source: Register, cursor: Register, exit: Address },
    LoadGlobal { to: Register, slot: u32 },
    StoreGlobal { from: Register, slot: u32 },
    /// Boxes a variable that an inner function shares.
    NewCell { to: Register, from: Register },
    LoadCell { to: Register, cell: Register },
    StoreCell { from: Register, cell: Register },
    Build { kind: Kind, to: Register, items: Box<[Register]> },
    /// Adds to a sequence or a set that is being built.
    Append { container: Register, item: Register },
    Extend { container: Register, items: Register },
    /// The target at `starred` takes a list of what the others leave.
    Unpack { from: Register, starred: Option<u32>, targets: Box<[Register]> },
    Index { to: Register, container: Register, index: Register },
    /// Deletes the item if `from` is unset.
    SetIndex { from: Register, container: Register, index: Register },
    Slice { to: Register, container: Register, bounds: [Register; 3] },
    /// Deletes the items if `from` is unset.
    SetSlice { from: Register, container: Register, bounds: [Register; 3] },
    /// Makes a function from a default for each parameter (unset where it has none) followed by its captures.
    Function { to: Register, code: u32, values: Box<[Register]> },
    Call(Box<Call>),
    Builtin { builtin: Builtin, to: Register, arguments: Box<[Register]> },
    /// The receiver is the first argument. With `spread`, the second is a list of the others.
    Method { method: Method, spread: bool, to: Register, arguments: Box<[Register]> },
    Return { from: Register },
    Yield { from: Register },
    /// Hands a move to the search.
    Emit { points: Option<Register>, again: bool, parts: Box<[Part]> },
    Fail { message: &'static str },
}

impl Instruction {
    /// Where it may jump.
    pub(super) fn target(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump { target } | Self::Repeat { target } | Self::Branch { target, .. } => Some(target),
            Self::Count { exit, .. } | Self::Next { exit, .. } => Some(exit),
            _ => None,
        }
    }
}

/// One compiled function. Its first registers are the named parameters, and then the starred one.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    pub(super) name: String,
    pub(super) span: TextRange,
    /// The positional parameters, and then those that only a keyword reaches.
    pub(super) parameters: Vec<String>,
    pub(super) positional: usize,
    pub(super) starred: Option<String>,
    /// The registers that receive what it shares with the functions around it.
    pub(super) captures: Vec<Register>,
    pub(super) is_generator: bool,
    /// Whether it comes from the prelude, so that its errors belong to its caller.
    pub(super) is_library: bool,
    /// The registers as a call finds them.
    pub(super) registers: Vec<Value>,
    pub(super) instructions: Vec<Instruction>,
    /// The source of each instruction.
    pub(super) spans: Vec<TextRange>,
}

/// What the second stage knows about a global once the module has run.
#[derive(Clone, Debug)]
pub(super) enum Known {
    Int(i64),
    /// A tuple of integers.
    Table(Box<[i64]>),
    Function(u32),
    Nothing,
}

/// What a game may have beyond the moves of an impartial one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    /// `moves` takes `player`.
    pub(crate) partizan: bool,
    /// It uses `gain`.
    pub(crate) scoring: bool,
    /// It names `WIN`, `LOSS` or `DRAW`.
    pub(crate) endings: bool,
    /// It uses `split`.
    pub(crate) splits: bool,
    /// It uses `again`.
    pub(crate) extra_turns: bool,
}

/// The prelude and a file, compiled.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub(super) codes: Vec<Arc<Code>>,
    /// The codes of the modules, to be run in order.
    pub(super) modules: Vec<u32>,
    /// The name of each global; the prelude's come first.
    pub(super) globals: Vec<String>,
    pub(super) library_globals: usize,
    pub(super) features: Features,
    /// The string constants, each at its place in the heap.
    pub(super) texts: Vec<Arc<str>>,
    /// For a problem file, how its module follows `constants(...)`.
    pub(super) plan: Plan,
}

impl Program {
    pub(super) fn library_slot(&self, name: &str) -> Option<u32> {
        self.globals[..self.library_globals].iter().position(|global| global == name).map(|slot| slot as u32)
    }

    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        (self.library_globals..self.globals.len()).find(|&slot| self.globals[slot] == name)
    }
}
