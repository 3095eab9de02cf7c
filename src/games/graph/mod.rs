//! Games on a graph that a file describes.

mod file;
mod geography;
mod hackenbush;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

pub use file::GraphLayout;
pub(crate) use file::{EdgeUse, GraphFile, GraphOptions};
pub(crate) use geography::Geography;
pub(crate) use hackenbush::Hackenbush;
pub use table::{GraphTable, VertexRow};
pub(crate) use tokens::TokenGame;

/// How many rows a table in an explanation has.
const MOST_ROWS: usize = 12;
