//! Which positions a table holds.

use crate::solver::Solver;
use crate::text::plural;
use crate::theory::{Arity, Error, Result};

/// With more, even piles of 0 or 1 make a table beyond any memory.
const MOST_PILES: usize = 40;

/// The positions that a [`Table`](super::Table) holds.
///
/// ```
/// use grundy::survey::{Extent, Table};
/// use grundy::{Outcome, Solver};
///
/// let table = Table::over(&mut Solver::new("nim")?, &Extent::to(3).with_piles(3))?;
/// assert!(table.find(Outcome::Loss).any(|index| table.numbers(index) == [1, 2, 3]));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Extent {
    to: u64,
    rows: Option<u64>,
    piles: Option<usize>,
    values: bool,
    triangle: bool,
}

impl Extent {
    /// One component with every number from 0 to `to`. A game of any number of piles gets three.
    pub fn to(to: u64) -> Self {
        Self { to, rows: None, piles: None, values: true, triangle: false }
    }

    /// Positions of this many numbers, from 1 to 40, which the game groups into components.
    #[must_use]
    pub fn with_piles(self, piles: usize) -> Self {
        Self { piles: Some(piles), ..self }
    }

    /// Gives the first of several numbers a limit of its own.
    #[must_use]
    pub fn with_rows(self, rows: u64) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// Leaves out the values wherever the outcome alone is found faster.
    #[must_use]
    pub fn without_values(self) -> Self {
        Self { values: false, ..self }
    }

    /// Leaves out the positions of a grid that lie past its whole antidiagonals.
    pub(crate) fn triangle(self) -> Self {
        Self { triangle: true, ..self }
    }

    pub(super) fn is_triangle(&self) -> bool {
        self.triangle
    }

    pub(super) fn wants_values(&self) -> bool {
        self.values
    }

    /// The largest that each number of a position gets in this game.
    pub fn limits(&self, solver: &Solver) -> Result<Vec<u64>> {
        let (name, noun) = (solver.name(), solver.noun());
        let piles = match (solver.arity(), self.piles) {
            (Arity::Fixed(0), _) => {
                return Err(Error::input(format!("{name} is one position with no numbers, so it has no table"))
                    .with_hint("`grundy solve` gives its value, and its winning moves"));
            }
            (Arity::Fixed(width), Some(piles)) if !piles.is_multiple_of(width) => {
                let takes = plural(width as u64, "number");
                return Err(Error::input(format!(
                    "{name} takes {takes} for each {noun}, so a position cannot have {piles}"
                )));
            }
            (_, Some(piles)) | (Arity::Fixed(piles), None) => piles,
            (Arity::OneOrTwo, None) => 1,
            (Arity::Any, None) => 3,
        };
        if !(1..=MOST_PILES).contains(&piles) {
            return Err(Error::input(format!("a position in a table has from 1 to {MOST_PILES} numbers, not {piles}")));
        }
        if piles == 1 && self.rows.is_some() {
            return Err(Error::input("a table of single numbers has no rows to limit"));
        }
        let mut limits = vec![self.to; piles];
        limits[0] = self.rows.unwrap_or(self.to);
        Ok(limits)
    }
}
