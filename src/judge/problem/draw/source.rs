//! What stands behind the readers: chance, a tape, an enumeration or a text.

use super::tape::Value;
use crate::rules::{More, ReadEdges, ReadInteger, ReadList, ReadWord, Readers, Site};
use crate::theory::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Call<'a> {
    Integer(&'a ReadInteger<'a>),
    List(&'a ReadList<'a>),
    Word(&'a ReadWord<'a>),
    Tree(&'a ReadEdges),
    Edges(&'a ReadEdges),
    More(&'a More<'a>),
}

impl Call<'_> {
    pub(super) fn site(self) -> Site {
        match self {
            Self::Integer(call) => call.site,
            Self::List(call) => call.site,
            Self::Word(call) => call.site,
            Self::Tree(call) | Self::Edges(call) => call.site,
            Self::More(call) => call.site,
        }
    }

    /// The bounds of a number, of the length of a word, or of a vertex.
    pub(super) fn bounds(self) -> (i64, i64) {
        let signed = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
        match self {
            Self::Integer(call) => (call.low, call.high),
            Self::List(call) => (call.low, call.high),
            // A word with no letters could not be read back.
            Self::Word(call) => (signed(call.shortest).max(1), signed(call.longest)),
            Self::Tree(call) | Self::Edges(call) => (call.first, call.first.saturating_add(signed(call.vertices) - 1)),
            Self::More(_) => (0, 1),
        }
    }

    pub(super) fn total(self) -> Option<i64> {
        match self {
            Self::Integer(call) => call.total,
            Self::Word(call) => call.total,
            Self::More(call) => call.most,
            _ => None,
        }
    }

    /// Whether any value keeps to the call, with `high` in place of its own upper bound.
    fn is_possible(self, high: i64) -> bool {
        let low = self.bounds().0;
        match self {
            Self::Integer(_) => low <= high,
            Self::List(call) if call.length == 0 => true,
            Self::List(call) => low <= high && (!call.distinct || high.abs_diff(low) >= call.length as u64 - 1),
            Self::Word(call) => low <= high && !call.alphabet.is_empty(),
            Self::Tree(call) => call.vertices > 0,
            Self::Edges(call) => call.edges as u128 <= pairs(call.vertices),
            Self::More(_) => true,
        }
    }
}

pub(super) fn pairs(vertices: usize) -> u128 {
    vertices as u128 * vertices.saturating_sub(1) as u128 / 2
}

/// Where in an input a call falls.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The index of its part of the tape.
    pub(super) part: usize,
    /// How often its site was read before in this part, and how often that is likely to happen in all.
    pub(super) index: u64,
    pub(super) repeats: u64,
    /// How many times `main` has answered and then read on.
    pub(super) rounds: u64,
    /// How many cases are to follow this one, if the input says so.
    pub(super) cases_left: Option<u64>,
    /// The bounds of the call, with enough of its total kept back for the reads to come.
    pub(super) low: i64,
    pub(super) high: i64,
    /// What is left of its total.
    pub(super) unspent: Option<i64>,
}

pub(super) trait Source {
    /// A value of the kind that `call` reads, within the bounds of `place`.
    fn choose(&mut self, call: Call<'_>, place: &Place) -> Result<Value>;

    /// Fails if [`choose`](Self::choose) would have nothing to choose from.
    fn admit(&self, call: Call<'_>, place: &Place) -> Result<()> {
        if call.is_possible(place.high) { Ok(()) } else { Err(Error::input("no value keeps to these bounds")) }
    }
}

/// Takes the values from a text, whose readers have their own words for what is wrong with it.
pub(super) struct Parsed<'a>(pub(super) &'a mut dyn Readers);

impl Source for Parsed<'_> {
    fn choose(&mut self, call: Call<'_>, _: &Place) -> Result<Value> {
        Ok(match call {
            Call::Integer(call) => Value::Integer(self.0.integer(call)?),
            Call::List(call) => Value::List(self.0.list(call)?.into()),
            Call::Word(call) => Value::Word(self.0.word(call)?.into()),
            Call::Tree(call) => Value::Edges(self.0.tree(call)?.into()),
            Call::Edges(call) => Value::Edges(self.0.edges(call)?.into()),
            Call::More(call) => Value::More(self.0.more(call)?),
        })
    }

    fn admit(&self, _: Call<'_>, _: &Place) -> Result<()> {
        Ok(())
    }
}

/// The `count` numbers from `low` to `high` that are nearest to 0, or else the largest.
pub(super) fn window(low: i64, high: i64, count: u64, from_top: bool) -> (i64, i64) {
    let span = count.max(1) - 1;
    if high.abs_diff(low) <= span {
        return (low, high);
    }
    let last_start = high.wrapping_sub_unsigned(span);
    let start = if from_top { last_start } else { 0_i64.wrapping_sub_unsigned(span / 2).clamp(low, last_start) };
    (start, start.wrapping_add_unsigned(span))
}
