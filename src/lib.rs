//! The two-player games of programming contests: who wins, with which move, and why.
//!
//! ```
//! use grundy::{Outcome, Solver};
//!
//! let mut game = Solver::new("sub:1,3,9")?;
//! let position = game.position([10, 7])?;
//! assert_eq!(game.outcome(&position)?, Outcome::Win);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | A built-in game, or a [`Rule`] in a subset of Python | [`Solver`] |
//! | What the command and the page ask, as requests and reports | [`api`] |
//! | A position that changes | [`Live`] |
//! | Contest input, test inputs and stress runs | [`judge`] |
//! | Tables, periods, misère quotients and counts | [`survey`] |
//! | The formula behind a game | [`discover`] |
//! | A game written in Rust | [`Game`] and [`engine`] |
//! | Nim arithmetic | [`Nimber`] |
//!
//! The feature `cli` builds the command, `native` compiles rules to machine code, `serde` reads requests and writes
//! reports, and `plot` draws tables. All are on by default.

pub mod api;
mod catalog;
pub mod discover;
pub mod engine;
mod games;
pub mod judge;
mod live;
mod prove;
mod rules;
mod solver;
pub mod survey;
#[cfg(test)]
mod testing;
mod text;
mod theory;

pub use catalog::{Entry, catalog};
pub use games::graph::GraphLayout;
pub use live::Live;
pub use rules::{Callback, Example, Rule};
pub use solver::{NumberedGame, Settings, Solver};
pub use text::{Reader, Utf8, write_whole};
pub use theory::{
    Action, Arity, Board, Budget, Cancellation, Component, ComponentKind, Convention, Datum, Error, ErrorKind,
    Evidence, Flow, Game, Instructions, Move, Nimber, Number, Outcome, Period, Position, Progress, Result, Setting,
    Sink, Span, Square, Stop, Verdict,
};

/// Runs the examples of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// Programs may rely on these traits, which a private field could take away unnoticed.
const _: () = {
    const fn is_plain_data<T: Clone + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    is_plain_data::<(Rule, Position, Verdict, discover::Discovery, discover::Check)>();
};
