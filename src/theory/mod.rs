//! The vocabulary that every other layer shares.

mod budget;
mod error;
mod field;
mod game;
mod instructions;
mod nimber;
mod number;
mod outcome;
mod period;
mod position;
mod setting;
mod span;
mod values;
mod verdict;

pub(crate) use budget::Meter;
pub use budget::{Budget, Cancellation, Progress};
pub use error::{Error, ErrorKind, Result};
pub(crate) use field::Field;
pub(crate) use game::until_stopped;
pub use game::{Flow, Game, Sink, Stop};
pub use instructions::Instructions;
pub use nimber::Nimber;
pub(crate) use nimber::wide;
pub use number::Number;
pub use outcome::{Convention, Evidence, Outcome};
pub use period::Period;
pub use position::{Action, Arity, Component, Move, Position};
pub use setting::Setting;
pub use span::Span;
pub(crate) use values::{Values, each_width};
pub use verdict::Verdict;
