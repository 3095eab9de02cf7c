//! Tests a claim about every position of a game where no table reaches: it must agree with itself one move later.
//!
//! A value is the mex of those of its options, and a position is lost exactly when no move leads to a lost one. A claim
//! that breaks this anywhere is false, there or one move later. Where there are too many moves, a sample of them can
//! still show a move that should not exist, but only all of them can show that one is missing.
//!
//! The test also notes which way the rule goes at each of its forks. A way that no solved position takes is sought
//! out, and the claim is in doubt until it has passed whole tests there. Everything is counted in steps, never in time.

mod coverage;
mod examiner;
mod lookahead;
mod period;
mod positions;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use self::coverage::{Coverage, Doubt};
pub(crate) use self::examiner::Examiner;
pub(crate) use self::step::Contradiction;

/// What is claimed of a position, with its numbers, and the steps that this took added to the second argument.
pub(crate) type Answers<'a> = dyn FnMut(&[i64], &mut u64) -> Option<i64> + 'a;

/// A statement about every valid position.
pub(crate) struct Claim<'a> {
    /// Whether it gives the value, as opposed to 1 for a loss and 0 otherwise.
    pub(crate) is_value: bool,
    /// Whether a position that is not lost may be drawn.
    pub(crate) has_draws: bool,
    pub(crate) answers: &'a mut Answers<'a>,
}

/// The positions that were solved exactly, and with which the claim agrees.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solved {
    /// For each length of a position: every one whose numbers are below this.
    pub(crate) levels: Vec<(usize, u64)>,
    /// Some hundreds of them, with the smallest and the largest.
    pub(crate) examples: Vec<Vec<i64>>,
    /// Larger sizes at which the table suggests that the claim may fail.
    pub(crate) suspects: Vec<i64>,
}

impl Solved {
    /// The single piles in `sizes`.
    fn piles(sizes: std::ops::Range<u64>) -> Self {
        let spread = (0..64).map(|index| sizes.start + (sizes.end - sizes.start) / 64 * index + index);
        let all = sizes.clone().take(128).chain(spread).chain(sizes.clone().rev().take(16));
        let examples = all.filter(|size| sizes.contains(size)).map(|size| vec![size as i64]).collect();
        Self { levels: vec![(1, sizes.end)], examples, suspects: Vec::new() }
    }

    /// Every position of this length whose numbers are below the result was solved.
    pub(crate) fn level(&self, length: usize) -> u64 {
        self.levels.iter().find(|level| level.0 == length).map_or(0, |level| level.1)
    }

    /// The highest level of any length.
    fn reach(&self) -> u64 {
        self.levels.iter().map(|level| level.1).max().unwrap_or(0)
    }

    fn holds(&self, numbers: &[i64]) -> bool {
        (largest(numbers) as u64) < self.level(numbers.len())
    }
}

fn largest(numbers: &[i64]) -> i64 {
    numbers.iter().copied().max().unwrap_or(0)
}

/// An order of positions in which the simpler come first.
fn size(numbers: &[i64]) -> (i64, usize, i128) {
    (largest(numbers), numbers.len(), numbers.iter().map(|&number| i128::from(number)).sum())
}
