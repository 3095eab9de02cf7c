//! Memoised search: one walk, the valuations that it computes, and graphs for where play can go on for ever.

mod cycles;
mod explore;
mod interner;
mod memo;
mod mex;
mod minimax;
mod numbering;
mod positions;
mod pruned;
mod searchable;
mod walk;
mod whole;

pub(crate) use self::cycles::Cycles;
pub(crate) use self::interner::Interner;
pub(crate) use self::memo::{Memo, Word};
pub(crate) use self::mex::GrundyValues;
pub(crate) use self::minimax::{Payoff, Payoffs, Score};
pub(crate) use self::numbering::{Listed, Numbered, Numberer, Numbering, Numbers};
pub use self::pruned::PrunedSearch;
pub(crate) use self::searchable::{Each, Impartial, Marks, Options, Searchable};
pub(crate) use self::walk::{Pass, PassOf, Step, Valuation, Walk};
pub(crate) use self::whole::WholeSums;
