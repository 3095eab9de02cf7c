//! Games on heaps in which a move takes some counters and may break up the rest.

mod amounts;
mod certificate;
mod checkpoint;
mod code;
mod explain;
mod game;
mod interval;
mod moves;
mod rules;
mod saltus;
mod series;
mod table;
mod tabulate;
#[cfg(test)]
mod tests;

pub(crate) use amounts::Amounts;
pub(crate) use certificate::recurrence;
pub(crate) use code::Code;
pub(crate) use game::open;
pub(crate) use rules::Rules;
pub(crate) use series::Series;
