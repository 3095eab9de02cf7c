//! Compiles the syntax tree of a rule to register code, and refuses what is outside the subset.
//!
//! A file is compiled in two stages. The first translates it as it stands. Once its module has run, the second
//! translates `moves` again, with the constants known, small helpers inlined and each move handed straight to the
//! search.

mod builder;
mod call;
mod compiler;
mod definition;
mod effects;
mod emission;
mod expression;
mod function;
mod iteration;
mod module;
mod names;
mod problem;
pub(super) mod purpose;
mod statement;
mod strings;
pub(super) mod survey;

pub(super) use self::compiler::Compiler;
