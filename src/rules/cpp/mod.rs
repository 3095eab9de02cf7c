//! Prints the typed form of a problem as C++17, in the user's own names.
//!
//! Containers become values, which `typed` has proved to make no difference. The user's functions and constants are in
//! the namespace `rule`, so that they hide the C library's and do not clash with it.

mod code;
mod expression;
mod facts;
mod function;
mod limits;
mod names;
mod printer;
mod program;
mod state;
mod statement;
mod support;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use self::program::Translation;
pub(super) use self::program::translate;
