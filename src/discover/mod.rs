//! Finds the formula behind a game.
//!
//! ```
//! use grundy::Solver;
//! use grundy::discover::{Language, Search};
//!
//! let found = Search::new().run(&Solver::new("sub:1,3,9")?)?;
//! assert_eq!(found.losing(), Some("the first player loses exactly when n % 2 == 0"));
//! assert!(found.code(Language::Python)?.contains("return n % 2"));
//! # Ok::<(), grundy::Error>(())
//! ```

mod applied;
mod assume;
mod check;
mod data;
mod discovery;
mod emit;
mod far;
#[cfg(all(feature = "serde", feature = "plot"))]
mod findings;
mod formula;
mod inquiry;
mod levels;
mod proof;
mod request;
mod sample;
mod search;
pub(crate) mod structured;
mod tally;
#[cfg(test)]
mod tests;
mod views;
mod work;

pub use assume::{assume, with_proofs};
pub use check::{Check, Counterexample};
pub use discovery::Discovery;
pub use emit::Language;
pub(crate) use emit::{Code, Target as CodeTarget};
#[cfg(all(feature = "serde", feature = "plot"))]
pub(crate) use findings::Findings;
pub(crate) use request::Aim;
pub use request::Search;
