//! Search that works for any [`Game`](crate::Game).

pub(crate) mod explain;
pub(crate) mod facts;
pub(crate) mod heaps;
pub(crate) mod loopy;
pub(crate) mod misere;
pub(crate) mod ruleset;
pub(crate) mod search;
pub(crate) mod sum;
pub(crate) mod vertices;

pub use search::{PrunedSearch, Search};
