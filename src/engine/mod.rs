//! Search that works for any [`Game`](crate::Game).

pub(crate) mod explain;
pub(crate) mod facts;
pub(crate) mod heaps;
pub(crate) mod loopy;
pub(crate) mod misere;
pub(crate) mod moves;
mod normal;
pub(crate) mod ruleset;
pub(crate) mod search;
pub(crate) mod searcher;
pub(crate) mod searches;
pub(crate) mod standing;
pub(crate) mod sum;
#[cfg(test)]
mod tests;
pub(crate) mod verdict;
pub(crate) mod vertices;

pub use normal::Search;
pub use search::PrunedSearch;
