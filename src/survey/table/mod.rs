//! Tables: the value or the outcome of every position up to a size.

mod extent;
mod fill;
mod genus;
mod graph;
mod summary;
#[cfg(test)]
mod tests;

pub use extent::Extent;
pub(crate) use fill::entry;
pub use genus::Genus;
pub use graph::{GraphTable, VertexRow};
pub use summary::{RareValues, Summary};

use crate::solver::Solver;
use crate::theory::{Convention, Evidence, Outcome, Result, Values};

/// What a [`Table`] says about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    outcome: Outcome,
    value: Option<u64>,
    score: Option<i64>,
}

impl Cell {
    #[inline]
    fn of_value(value: u64) -> Self {
        Self { outcome: Outcome::win_if(value != 0), value: Some(value), score: None }
    }

    /// The result for the player to move.
    #[inline]
    pub fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The Grundy value, or under misère play the misère Grundy value, if there is one and it was computed.
    #[inline]
    pub fn value(self) -> Option<u64> {
        self.value
    }

    /// In a scoring game, the points of the player to move less the opponent's, with best play.
    #[inline]
    pub fn score(self) -> Option<i64> {
        self.score
    }
}

/// Whether a stored value counts, and if not, what stands in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Valued,
    Only(Outcome),
    Invalid,
}

/// Every position whose numbers run from 0 to a limit. Entries are in dictionary order of their numbers.
///
/// ```
/// use grundy::Solver;
/// use grundy::survey::Table;
///
/// let table = Table::new(&mut Solver::new("kayles")?, 7)?;
/// let values: Vec<u64> = table.cells().filter_map(|cell| cell?.value()).collect();
/// assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    limits: Vec<u64>,
    values: Values,
    /// Empty if every entry has a value.
    marks: Vec<Mark>,
    /// Empty unless points decide the game.
    scores: Vec<i64>,
    player: Option<u8>,
    convention: Convention,
    evidence: Evidence,
}

impl Table {
    /// The positions of one component whose numbers are at most `to`.
    pub fn new(solver: &mut Solver, to: u64) -> Result<Self> {
        Self::over(solver, &Extent::to(to))
    }

    /// The positions of `extent`. The whole table is one question for the solver's budget.
    pub fn over(solver: &mut Solver, extent: &Extent) -> Result<Self> {
        solver.begin();
        Self::within(solver, extent)
    }

    /// The same as one step of a larger question, whose clock keeps running.
    pub(crate) fn within(solver: &mut Solver, extent: &Extent) -> Result<Self> {
        let limits = extent.limits(solver)?;
        let fill::Entries { values, marks, scores } = fill::fill(solver, &limits, extent)?;
        let player = solver.is_partizan().then_some(solver.settings.player);
        Ok(Self { limits, values, marks, scores, player, convention: solver.convention(), evidence: solver.evidence() })
    }

    /// The largest that each number of a position gets: one limit for heaps, two for a grid.
    pub fn limits(&self) -> &[u64] {
        &self.limits
    }

    /// How many entries there are, valid or not. There is at least one.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// The entry at `index`. It is `None` beyond the table, and where the game has no such position.
    #[inline]
    pub fn cell(&self, index: usize) -> Option<Cell> {
        match self.marks.get(index) {
            None | Some(Mark::Valued) => (index < self.size()).then(|| Cell::of_value(self.values.get(index))),
            Some(&Mark::Only(outcome)) => Some(Cell { outcome, value: None, score: self.scores.get(index).copied() }),
            Some(Mark::Invalid) => None,
        }
    }

    /// Every entry in order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Option<Cell>> + ExactSizeIterator + Clone {
        (0..self.size()).map(|index| self.cell(index))
    }

    /// The numbers of the position at `index`.
    pub fn numbers(&self, index: usize) -> Vec<u64> {
        let (mut numbers, mut rest) = (self.limits.clone(), index as u64);
        for number in numbers.iter_mut().rev() {
            (*number, rest) = (rest % (*number + 1), rest / (*number + 1));
        }
        numbers
    }

    /// The index of each position with this outcome, in order.
    pub fn find(&self, outcome: Outcome) -> impl Iterator<Item = usize> + Clone {
        (0..self.size()).filter(move |&index| self.cell(index).is_some_and(|cell| cell.outcome == outcome))
    }

    /// The numbers of the positions on the whole antidiagonals of a grid, each from its first row down. They start at
    /// the first row and column that hold a position, and end where their sum passes the smaller limit by more than 1.
    pub(crate) fn antidiagonals(&self) -> impl Iterator<Item = [u64; 2]> + Clone + use<> {
        let (rows, columns) = (self.limits[0], self.limits[1]);
        let valid = (0..self.size() as u64).filter(|&index| self.cell(index as usize).is_some());
        let top = valid.clone().next().map_or(rows + 1, |index| index / (columns + 1));
        let left = valid.map(|index| index % (columns + 1)).min().unwrap_or(columns + 1);
        let last = (rows + left).min(columns + top).min(fill::last_antidiagonal(&self.limits));
        (top + left..=last).flat_map(move |sum| (top..=sum - left).map(move |row| [row, sum - row]))
    }

    /// Whether some position has an outcome but no value.
    pub fn has_bare_outcomes(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Only(_)))
    }

    /// Whether its entries have scores.
    pub fn has_scores(&self) -> bool {
        !self.scores.is_empty()
    }

    /// Where the players differ, who is to move in every entry: 0 for the first player and 1 for the second.
    pub fn player(&self) -> Option<u8> {
        self.player
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        (self.size() * self.values.width() + self.marks.len() + size_of_val(&self.scores[..])) as u64
    }

    /// The convention under which it was computed.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// What the entries rest on.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}
