//! Translates a syntax tree to the typed form, and infers the types as it goes.
//!
//! This is abstract interpretation (Cousot and Cousot, 1977). A pass translates everything with the types that are
//! known so far, and widens one whenever a value does not fit. Code that needs a value of which none has been seen is
//! dead for that pass. The pass in which nothing widens is the translation.

mod arguments;
mod assignment;
mod builtins;
mod call;
mod comparison;
mod convert;
mod expression;
mod game;
mod iteration;
mod methods;
mod names;
mod operators;
mod problem;
mod program;
mod statement;
mod text;
mod translator;
mod value;

pub(super) use self::program::{Goal, translate};
