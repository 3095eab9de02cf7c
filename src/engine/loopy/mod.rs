//! Tokens on a directed graph, whose cycles allow endless play, which is a draw.

mod digraph;
mod retrograde;
mod smith;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use digraph::{Digraph, Rows};
pub(crate) use retrograde::Retrograde;
pub(crate) use smith::GeneralisedValues;
pub(crate) use tokens::{Slide, Tokens};
