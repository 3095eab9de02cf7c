//! A set of values, one bit each.

#[derive(Clone, Debug, Default)]
pub(super) struct ValueSet {
    pub(super) words: Vec<u64>,
}

impl ValueSet {
    #[inline]
    pub(super) fn insert(&mut self, value: usize) {
        if value / 64 >= self.words.len() {
            self.words.resize(value / 64 + 1, 0);
        }
        self.words[value / 64] |= 1 << (value % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, value: usize) {
        self.words[value / 64] &= !(1 << (value % 64));
    }

    pub(super) fn unite(&mut self, other: &Self) {
        self.words.resize(self.words.len().max(other.words.len()), 0);
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own |= other);
    }

    /// The least value that is missing, given that all below `floor` are present.
    #[inline]
    pub(super) fn mex(&self, floor: usize) -> usize {
        let gap = self.words.iter().enumerate().skip(floor / 64).find(|&(_, &word)| word != u64::MAX);
        gap.map_or(self.words.len() * 64, |(index, word)| index * 64 + word.trailing_ones() as usize)
    }
}
