//! Impartial games: who wins, with which move, and why.
#![allow(dead_code, unused_imports)]

mod catalog;
pub mod discover;
pub mod engine;
mod games;
pub mod judge;
mod live;
mod rules;
pub mod survey;
#[cfg(test)]
mod testing;
mod text;
mod theory;

pub use catalog::{Entry, Settings, Solver, catalog};
pub use live::Live;
pub use rules::{Example, Rule};
pub use text::{Reader, Utf8, write_whole};
pub use theory::{
    Action, Arity, Budget, Cancellation, Component, Convention, Error, ErrorKind, Evidence, Flow, Game, Instructions,
    Move, Nimber, Number, Outcome, Period, Position, Progress, Result, Sink, Stop, Verdict,
};
