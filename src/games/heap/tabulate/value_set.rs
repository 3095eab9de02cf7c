//! A set of values, one bit each.

#[derive(Clone, Debug, Default)]
pub(in crate::games::heap) struct ValueSet {
    pub(in crate::games::heap) words: Vec<u64>,
}

impl ValueSet {
    #[inline]
    pub(in crate::games::heap) fn insert(&mut self, value: usize) {
        if value / 64 >= self.words.len() {
            self.words.resize(value / 64 + 1, 0);
        }
        self.words[value / 64] |= 1 << (value % 64);
    }

    #[inline]
    pub(in crate::games::heap) fn remove(&mut self, value: usize) {
        self.words[value / 64] &= !(1 << (value % 64));
    }

    pub(in crate::games::heap) fn unite(&mut self, other: &Self) {
        self.words.resize(self.words.len().max(other.words.len()), 0);
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own |= other);
    }

    /// The XOR of each value with every member of its set. All must fit `width` words, which is a power of two.
    pub(in crate::games::heap) fn of_sums<'a>(width: usize, terms: impl Iterator<Item = (usize, &'a Self)>) -> Self {
        // Adding a value permutes the words and the bits within them. The latter is put off, and done once for each of
        // the 64 permutations.
        let mut waiting = vec![0; 64 * width];
        for (value, set) in terms {
            let words = &mut waiting[value % 64 * width..][..width];
            for (index, word) in set.words.iter().enumerate() {
                words[index ^ (value / 64)] |= word;
            }
        }
        for step in (0..6).rev().map(|level| 1 << level) {
            let low_halves = u64::MAX / ((1 << step) + 1);
            let (kept, swapped) = waiting.split_at_mut(step * width);
            for (kept, word) in kept.iter_mut().zip(swapped) {
                *kept |= (*word & low_halves) << step | *word >> step & low_halves;
            }
        }
        Self { words: waiting[..width].to_vec() }
    }

    pub(in crate::games::heap) fn contains(&self, value: usize) -> bool {
        self.words.get(value / 64).is_some_and(|word| word >> (value % 64) & 1 == 1)
    }

    /// The least value that is missing, given that all below `floor` are present.
    #[inline]
    pub(in crate::games::heap) fn mex(&self, floor: usize) -> usize {
        let gap = self.words.iter().enumerate().skip(floor / 64).find(|&(_, &word)| word != u64::MAX);
        gap.map_or(self.words.len() * 64, |(index, word)| index * 64 + word.trailing_ones() as usize)
    }
}
