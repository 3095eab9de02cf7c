//! Sequences that repeat in the end.

use smallvec::SmallVec;

/// Its terms, of which those from `start` on repeat for ever. Equal sequences are equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lasso {
    terms: SmallVec<[u16; 8]>,
    start: usize,
}

impl Lasso {
    pub(super) fn new(terms: impl IntoIterator<Item = u16>, mut start: usize) -> Self {
        let mut terms: SmallVec<[u16; 8]> = terms.into_iter().collect();
        let cycle = &terms[start..];
        let repeats = |&length: &usize| cycle.chunks(length).all(|chunk| chunk == &cycle[..length]);
        let length = (1..=cycle.len() / 2).find(repeats).unwrap_or(cycle.len());
        while start > 0 && terms[start - 1] == terms[start - 1 + length] {
            start -= 1;
        }
        terms.truncate(start + length);
        Self { terms, start }
    }

    pub(super) fn first(&self) -> u16 {
        self.terms[0]
    }

    /// The sequence without its first term.
    pub(super) fn rest(&self) -> Self {
        Self::new(self.terms[1..].iter().chain([&self.terms[self.start]]).copied(), self.start)
    }

    pub(super) fn map(&self, change: impl Fn(u16) -> u16) -> Self {
        Self::new(self.terms.iter().map(|&term| change(term)), self.start)
    }
}
