//! Games on boards, which no formula solves and search must.

mod answer;
mod chomp;
mod chomp_table;
mod difficulty;
mod geometry;
mod grid;
mod kernel;
mod lattice;
mod node_kayles;
mod placement;
mod regions;
mod staircases;
#[cfg(test)]
mod tests;
mod vertex_sets;
mod word;

pub(crate) use chomp::Chomp;
pub(crate) use lattice::Piece;
pub(crate) use node_kayles::NodeKayles;
pub(crate) use placement::Placement;
