//! Gives every value of a rule a type, and the rule a form that machine code, C++ and proofs are made from.
//!
//! `translate` infers the types as it writes the `form`, `tidy` removes its scaffolding, and `aliases` proves that
//! containers may be copied. `webs`, `module`, `writes` and `order` answer its questions about the code.

mod aliases;
mod build;
mod disguises;
mod form;
mod infer;
mod module;
mod order;
mod syntax;
#[cfg(test)]
mod tests;
mod tidy;
mod translate;
mod types;
pub(crate) mod walk;
mod webs;
mod writes;

pub(crate) use self::form::*;
pub(super) use self::infer::{infer_game, infer_game_from, infer_problem};
pub(crate) use self::types::{Kind, Missing, Type};
