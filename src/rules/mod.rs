//! Games written in a subset of Python.
//!
//! `source` parses the text, `compile` turns it into the register code of `code`, and `machine` runs that. `game`
//! and `ruleset` present the result to the search and to the commands.

mod callback;
mod closed;
mod code;
mod compile;
mod counted;
pub(crate) mod cpp;
mod encoding;
mod endless;
mod forks;
mod formula;
mod gallery;
mod game;
mod hints;
mod independence;
mod integer;
mod library;
mod load;
mod machine;
mod naming;
mod oracle;
mod plan;
pub(crate) mod probe;
mod question;
mod readers;
mod rule;
mod ruleset;
mod script;
mod shorthand;
mod source;
mod state;
#[cfg(test)]
mod tests;
use crate::theory::datum;
pub(crate) mod typed;

pub use self::callback::Callback;
pub(crate) use self::closed::Closed;
pub(crate) use self::counted::Step;
pub(crate) use self::formula::Formula;
pub use self::gallery::Example;
pub(crate) use self::machine::Work;
pub(crate) use self::question::{Answer, Question, QuestionKind};
pub(crate) use self::readers::{Failure, More, ReadEdges, ReadInteger, ReadList, ReadWord, Readers, Site};
pub use self::rule::Rule;
pub(crate) use self::script::{Answerer, Dummies, Exact, Script};
pub(crate) use crate::theory::datum::Datum;
