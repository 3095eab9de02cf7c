//! Chomp on the staircases inside one staircase, each known by its rank among them.
//!
//! Ranks are dense, so values fit a plain array, and a move changes a rank by a sum that grows by one term from each
//! move to the next.

use smallvec::SmallVec;

use crate::theory::{Flow, Game, Sink};

/// The lengths of the rows, from the one with the poisoned square. None exceeds the one before.
pub(super) type Rows = SmallVec<[usize; 32]>;

pub(super) struct Staircases {
    /// `before[row][length]` counts the ways to fill the rows from `row` on with fewer than `length` squares in it.
    before: Vec<Vec<usize>>,
}

impl Staircases {
    /// The staircases that fit inside `outline`, unless there are too many to count in a word.
    pub(super) fn inside(outline: &[usize]) -> Option<Self> {
        let mut before: Vec<Vec<usize>> = Vec::new();
        for &longest in outline.iter().rev() {
            let mut counts = vec![0_usize];
            for length in 0..=longest {
                let ways = before.last().map_or(1, |next| next[(length + 1).min(next.len() - 1)]);
                counts.push(counts[length].checked_add(ways)?);
            }
            before.push(counts);
        }
        before.reverse();
        Some(Self { before })
    }

    /// The rank of a staircase, if it fits. Every move lowers it.
    pub(super) fn rank(&self, rows: &[usize]) -> Option<usize> {
        let term = |(row, &length): (usize, &usize)| {
            self.before.get(row).filter(|counts| length + 1 < counts.len()).map(|counts| counts[length])
        };
        rows.iter().enumerate().map(term).sum()
    }

    #[inline]
    fn rows(&self, mut rank: usize) -> Rows {
        let mut rows = Rows::new();
        for counts in &self.before {
            if rank == 0 {
                break;
            }
            let length = counts.partition_point(|&count| count <= rank) - 1;
            rank -= counts[length];
            rows.push(length);
        }
        rows
    }
}

impl Game for Staircases {
    type State = usize;

    #[inline]
    fn moves(&self, &rank: &usize, sink: &mut impl Sink<usize>) -> Flow {
        let rows = self.rows(rank);
        // How far the rank falls if the rows so far are cut off at each column.
        let mut cut: Rows = smallvec::smallvec![0; rows.first().copied().unwrap_or(0)];
        for (row, (&length, counts)) in rows.iter().zip(&self.before).enumerate().rev() {
            let (whole, poisoned) = (counts[length], usize::from(row == 0));
            for (lost, &kept) in cut[poisoned..length].iter_mut().zip(&counts[poisoned..length]) {
                *lost += whole - kept;
                sink.push(rank - *lost)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn index(&self, &rank: &usize) -> Option<usize> {
        Some(rank)
    }
}
