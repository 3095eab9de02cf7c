//! What machine code works on, and the library that it calls.
//!
//! Every value is one word. Anything but a scalar is the address of some words of one array, the [`Memory`]:
//!
//! | Type | At its address |
//! |---|---|
//! | A tuple, a state | The fields |
//! | A string, a sequence | The address of the items, their number, and the room for them |
//! | A set | The same, with the items in the order of their encodings |
//! | A dictionary | Its keys, as a sequence; the addresses of the sequence of its values and of its hash table |
//! | An optional value | The value. `None` is the address 0 |
//! | A nested tuple | 0 and an integer, or 1 and a sequence. `None` is the address 0 |
//! | A move | Its header, its points, the address of its parts and their number |
//!
//! A function that gives `None` has met something that is left to the interpreter, most often an error of the rule.

mod constants;
mod context;
mod dictionaries;
mod memory;
mod order;
mod parabolas;
mod positions;
mod progressions;
mod sequences;
mod sets;

pub(in crate::rules) use self::context::{Argument, Caller, Context, FAILED, Halt, LONGEST_MOVE, Returned, Schema};
pub(super) use self::memory::{CAPACITY, HEADER, ITEMS, LENGTH, Memory};
