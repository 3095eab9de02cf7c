//! Questions as data, and their answers as reports: what the command and the page are built on.
//!
//! A request says what the user asks. The [`Settings`](crate::Settings) that it runs with say what the program around
//! it allows: the budget, a checkpoint, and whether a game may name a file.
//!
//! ```
//! use grundy::api::{GameRequest, SolveRequest};
//! use grundy::{Outcome, Settings};
//!
//! let request = SolveRequest::new(GameRequest::named("nim"), "3 4 5");
//! assert_eq!(request.run(&Settings::default())?.verdict().outcome(), Outcome::Win);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! With the feature `serde`, requests can be read from JSON, and reports are written as the command's JSON. Integers
//! are written in full; beyond 64 bits that needs JSON text from `serde_json`. A field that a request does not
//! have is ignored.

mod constants;
mod count;
mod discover;
mod game;
#[cfg(feature = "serde")]
mod json;
#[cfg(all(feature = "serde", feature = "plot"))]
pub mod page;
mod period;
mod play;
#[cfg(feature = "plot")]
mod plot;
mod quotient;
mod solve;
mod table;

pub use constants::Constant;
pub use count::{CountReport, CountRequest};
pub use discover::{DiscoverReport, DiscoverRequest};
pub use game::GameRequest;
#[cfg(feature = "serde")]
pub use json::VerdictReport;
pub use period::{PeriodReport, PeriodRequest};
pub use play::{Cost, Match};
#[cfg(feature = "plot")]
pub use plot::Plot;
pub use quotient::{QuotientReport, QuotientRequest};
pub use solve::{SolveReport, SolveRequest};
pub use table::{Row, Sheet, TableOutput, TableReport, TableRequest};

pub use crate::text::parse_size;
