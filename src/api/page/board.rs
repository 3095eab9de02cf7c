//! What there is to click in a component, and which moves each click may mean.

use crate::solver::Solver;
use crate::theory::{Action, Arity, Component, Move, Number, Position};
use serde::Serialize;

/// A longer row is shown as a number.
const MOST_STONES: u64 = 120;
const MOST_ROWS: usize = 16;
const MOST_SQUARES: usize = 400;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Board {
    /// The length of each row.
    Stones { rows: Vec<u64> },
    /// A letter for each square: `.` is free, `#` gone and `P` poisoned.
    Squares { rows: Vec<String> },
}

/// One way to make a move by clicking. Rows and columns count from 0.
#[derive(Serialize)]
pub(super) struct Click {
    /// The row and column that is clicked.
    at: [u64; 2],
    /// What the move removes: a row, and the columns from one up to but without another.
    takes: Vec<[u64; 3]>,
}

impl Board {
    /// The board of the component at `index`, if it has one of a size that can be shown.
    pub(super) fn new(solver: &Solver, position: &Position, index: usize) -> Option<Self> {
        let numbers = position.components()[index].numbers();
        let counts = match (solver.noun(), solver.arity()) {
            ("board", _) => {
                let rows = squares(&solver.draw(position, index, None)?);
                return (rows.concat().len() <= MOST_SQUARES).then_some(Self::Squares { rows });
            }
            // The number of a head is its place in a row of coins, not a count.
            ("head", _) => return None,
            // Any further numbers are the game's memory, such as the last take.
            (_, Arity::Fixed(named)) => numbers.get(..named)?,
            (_, Arity::OneOrTwo) => numbers.get(..1)?,
            _ => numbers,
        };
        let rows: Vec<u64> = counts.iter().map(Number::to_u64).collect::<Option<_>>()?;
        let fits = (1..=MOST_ROWS).contains(&rows.len()) && rows.iter().all(|&length| length <= MOST_STONES);
        fits.then_some(Self::Stones { rows })
    }

    /// The clicks that make `played`, a move of `position`. Where a row `splits`, either end of it will do.
    pub(super) fn clicks(&self, solver: &Solver, position: &Position, played: &Move, splits: bool) -> Vec<Click> {
        let clicks = match self {
            Self::Squares { .. } => on_squares(solver, position, played),
            Self::Stones { rows } if rows.len() == 1 => on_pile(rows[0], played.to(), splits),
            Self::Stones { rows } => on_rows(rows, played.to()),
        };
        clicks.unwrap_or_default()
    }
}

/// The marks in the picture of a board, without the numbers of its rows and columns.
fn squares(picture: &str) -> Vec<String> {
    picture.lines().skip(1).map(|line| line.split_whitespace().skip(1).collect()).collect()
}

/// A click names any square that the move picks. Its picture marks those with `@`, and others that go with `x`.
fn on_squares(solver: &Solver, position: &Position, played: &Move) -> Option<Vec<Click>> {
    let Some(Action::Cells(picked)) = played.action() else { return None };
    let mut takes = Vec::new();
    for (row, marks) in (0..).zip(squares(&solver.draw(position, played.component(), Some(played))?)) {
        let taken = (0..).zip(marks.chars()).filter(|(_, mark)| matches!(mark, '@' | 'x'));
        takes.extend(taken.map(|(column, _)| [row, column, column + 1]));
    }
    Some(picked.iter().map(|&(row, column)| Click { at: [row - 1, column - 1], takes: takes.clone() }).collect())
}

/// A click names the first stone that goes, or if none does, the first after the cut.
fn on_pile(size: u64, to: &[Component], splits: bool) -> Option<Vec<Click>> {
    let parts: Vec<u64> = to.iter().map(|part| part.numbers().first()?.to_u64()).collect::<Option<_>>()?;
    let left = parts.iter().try_fold(0_u64, |total, &part| total.checked_add(part))?;
    let (first, taken) = (parts.first().copied().unwrap_or(0), size.checked_sub(left)?);
    let mirrored = Some(left - first).filter(|&other| splits && other != first);
    let starts = std::iter::once(first).chain(mirrored).filter(|&start| start < size);
    Some(starts.map(|start| Click { at: [0, start], takes: vec![[0, start, start + taken]] }).collect())
}

/// A click names the first stone that goes from any row that shrinks.
fn on_rows(rows: &[u64], to: &[Component]) -> Option<Vec<Click>> {
    let [after] = to else { return None };
    let after: Vec<u64> = after.numbers().iter().map(Number::to_u64).collect::<Option<_>>()?;
    let changes = (0..).zip(after.get(..rows.len())?).zip(rows);
    let takes: Vec<_> = changes.filter(|((_, left), size)| left < size).map(|((row, &a), &b)| [row, a, b]).collect();
    Some(takes.iter().map(|&[row, column, _]| Click { at: [row, column], takes: takes.clone() }).collect())
}
