//! From the name of a game to a [`Solver`]: the one table behind parsing, listings, help and completions.

mod boards;
mod classics;
mod entry;
mod graphs;
mod heaps;
mod lookup;
mod move_text;
mod opponent;
mod settings;
mod solver;

pub use entry::Entry;
pub use lookup::catalog;
pub use settings::Settings;
pub use solver::Solver;
