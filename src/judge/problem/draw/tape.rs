//! An input as the sequence of what its readers returned.
//!
//! Mending, balancing and shrinking all edit a tape and then run `main` on it again, so whatever they make is valid.
//! The method is that of MacIver and Donaldson, "Test-Case Reduction via Test-Case Generation" (ECOOP 2020).

use std::sync::Arc;

use crate::rules::Site;

pub(super) type Edge = (i64, i64);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// To be drawn afresh.
    Undrawn,
    More(bool),
    Integer(i64),
    List(Arc<[i64]>),
    Word(Arc<str>),
    Edges(Arc<[Edge]>),
}

impl Value {
    /// Its numbers, if it is one or a list of them.
    pub(super) fn numbers(&self) -> &[i64] {
        match self {
            Self::Integer(number) => std::slice::from_ref(number),
            Self::List(numbers) => numbers,
            _ => &[],
        }
    }

    pub(super) fn numbers_mut(&mut self) -> &mut [i64] {
        match self {
            Self::Integer(number) => std::slice::from_mut(number),
            Self::List(numbers) => Arc::make_mut(numbers),
            _ => &mut [],
        }
    }

    /// How many items it has, if it is a sequence.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::List(numbers) => Some(numbers.len()),
            Self::Word(word) => Some(word.chars().count()),
            Self::Edges(edges) => Some(edges.len()),
            _ => None,
        }
    }
}

/// One call of a reader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Read {
    pub(super) site: Site,
    pub(super) value: Value,
    /// The bounds of its numbers or vertices. For a word, both are the first letter of the alphabet.
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Read {
    /// The number that shrinking aims at.
    pub(super) fn simplest(&self) -> i64 {
        0.min(self.high).max(self.low)
    }
}

/// The first part is what comes before the cases, and each other part is a case. An input with no loop over cases is
/// all in the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::judge) struct Tape {
    pub(super) parts: Vec<Vec<Read>>,
}

impl Tape {
    pub(super) fn cases(&self) -> usize {
        self.parts.len().saturating_sub(1)
    }

    pub(super) fn reads(&self) -> impl Iterator<Item = &Read> {
        self.parts.iter().flatten()
    }

    /// How many numbers, letters and edges it has.
    pub(in crate::judge) fn items(&self) -> usize {
        self.reads().map(|read| read.value.length().unwrap_or(1)).sum()
    }

    /// The size of its largest number.
    pub(in crate::judge) fn largest(&self) -> u64 {
        self.reads().flat_map(|read| read.value.numbers()).map(|number| number.unsigned_abs()).max().unwrap_or(0)
    }

    /// Shorter inputs come first, and then those whose items are nearer to the simplest.
    pub(in crate::judge) fn complexity(&self) -> (usize, u128) {
        let distance = |read: &Read| -> u128 {
            let away = |number: i64| u128::from(number.abs_diff(read.simplest()));
            match &read.value {
                Value::Word(word) => word.chars().filter(|&letter| letter as i64 != read.low).count() as u128,
                Value::Edges(edges) => edges.iter().map(|&(from, to)| away(from) + away(to)).sum(),
                value => value.numbers().iter().map(|&number| away(number)).sum(),
            }
        };
        (self.items(), self.reads().map(distance).sum())
    }
}

/// Sets to `new` the last length among `reads` that is `old`.
pub(super) fn change_length(reads: &mut [Read], is_length: impl Fn(Site) -> bool, old: usize, new: usize) {
    let lengths = reads.iter_mut().filter(|read| is_length(read.site)).flat_map(|read| read.value.numbers_mut());
    if let Some(length) = lengths.rev().find(|length| **length == old as i64) {
        *length = new as i64;
    }
}
