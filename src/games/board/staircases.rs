//! The staircases inside one staircase, each known by its rank among them.
//!
//! Ranks are dense, so values fit a plain array, and a move changes a rank by a sum that grows by one term from each
//! move to the next.

use std::ops::Range;

use smallvec::SmallVec;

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

    pub(super) fn height(&self) -> usize {
        self.before.len()
    }

    /// Those of the outline.
    pub(super) fn squares(&self) -> usize {
        self.before.iter().map(|counts| counts.len() - 2).sum()
    }

    /// The staircase with this rank, filled up with empty rows.
    pub(super) fn rows(&self, mut rank: usize) -> Rows {
        let length = |counts: &Vec<usize>| {
            let length = counts.partition_point(|&count| count <= rank) - 1;
            rank -= counts[length];
            length
        };
        self.before.iter().map(length).collect()
    }

    /// Turns `rows` into the staircase with the next rank, if there is one.
    #[inline]
    pub(super) fn advance(&self, rows: &mut [usize]) {
        for row in (0..rows.len()).rev() {
            if rows[row] + 2 < self.before[row].len() && (row == 0 || rows[row] < rows[row - 1]) {
                rows[row] += 1;
                return;
            }
            rows[row] = 0;
        }
    }

    /// The ranks of the staircases whose first `depth` rows are those of the one with this rank. `depth` is at least 1.
    pub(super) fn block(&self, rank: usize, depth: usize) -> Range<usize> {
        let rows = self.rows(rank);
        let start = rows.iter().zip(&self.before).take(depth).map(|(&length, counts)| counts[length]).sum();
        let (last, counts) = (rows[depth - 1], &self.before[depth - 1]);
        start..start + counts[last + 1] - counts[last]
    }

    /// Tells `visit` by how much each move from `rows` lowers the rank. `lost` is room for the first row.
    #[inline(always)]
    pub(super) fn moves(&self, rows: &[usize], lost: &mut [usize], mut visit: impl FnMut(usize)) {
        // How far the rank falls if the rows so far are cut off at each column.
        lost[..rows[0]].fill(0);
        for (row, (&length, counts)) in rows.iter().zip(&self.before).enumerate().rev() {
            let (whole, poisoned) = (counts[length], usize::from(row == 0).min(length));
            for (lost, &kept) in lost[poisoned..length].iter_mut().zip(&counts[poisoned..length]) {
                *lost += whole - kept;
                visit(*lost);
            }
        }
    }

    pub(super) fn width(&self) -> usize {
        self.before.first().map_or(0, |counts| counts.len() - 2)
    }
}
