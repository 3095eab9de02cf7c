//! Gives every value of a rule a type, and the rule a form that machine code, C++ and proofs are made from.

mod form;
mod types;

use ruff_text_size::TextRange;

pub(crate) use self::form::*;
pub(crate) use self::types::{Kind, Missing, Type};

/// Why a rule has no typed form.
#[derive(Clone, Debug)]
pub(crate) struct Untyped {
    pub(crate) span: TextRange,
    pub(crate) reason: String,
}
