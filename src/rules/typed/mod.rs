//! Gives every value of a rule a type, and the rule a form that machine code, C++ and proofs are made from.
//!
//! `translate` infers the types as it writes the `form`, `tidy` removes its scaffolding, and `aliases` proves that
//! containers may be copied. `disguises` and `forgetting` then spell out what the form leaves unsaid. `webs`, `module`,
//! `writes` and `order` answer the translation's questions about the code.

mod aliases;
mod build;
mod disguises;
mod forgetting;
mod form;
mod infer;
mod module;
mod order;
mod references;
mod sharing;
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
#[cfg(feature = "native")]
pub(super) use self::infer::infer_game_from;
pub(super) use self::infer::{infer_function, infer_game, infer_problem};
pub(crate) use self::types::{Kind, Type};
