//! From the name of a game to a [`Solver`](crate::Solver): the one table behind parsing, listings, help and
//! completions.

mod boards;
mod classics;
mod entry;
mod graphs;
mod heaps;
mod lookup;
mod open;
mod problems;

pub use entry::Entry;
pub use lookup::catalog;
