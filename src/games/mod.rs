//! The built-in games.

pub(crate) mod board;
pub(crate) mod classic;
pub(crate) mod graph;
pub(crate) mod heap;
pub(crate) mod nim;
mod outcomes;
