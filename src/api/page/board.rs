//! What there is to click in a component, and which moves each click may mean.

use serde::Serialize;

use super::moves::MoveView;
use crate::solver::Solver;
use crate::theory::{Board, Component, ComponentKind, Effect, Move, Number, Position, Square};

/// A longer row is shown as a number.
const MOST_STONES: u64 = 120;
const MOST_ROWS: usize = 16;
const MOST_SQUARES: usize = 400;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum BoardView {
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
    /// The move with its parts in the order that this click leaves them, if that is the other one.
    #[serde(skip_serializing_if = "Option::is_none")]
    mirrored: Option<MoveView>,
}

impl Click {
    fn new(at: [u64; 2], takes: Vec<[u64; 3]>) -> Self {
        Self { at, takes, mirrored: None }
    }
}

impl BoardView {
    /// The board of the component at `index`, if it has one of a size that can be shown.
    pub(super) fn new(solver: &Solver, position: &Position, index: usize) -> Option<Self> {
        match solver.board(position, index, None)? {
            Board::Squares(rows) => {
                let marks = |row: &Vec<Square>| row.iter().map(|square| square.mark()).collect();
                let fits = rows.iter().map(Vec::len).sum::<usize>() <= MOST_SQUARES;
                fits.then(|| Self::Squares { rows: rows.iter().map(marks).collect() })
            }
            // The numbers of a scoring game are more often places in a row than piles.
            Board::Stones(_) if solver.is_scoring() && solver.kind() != ComponentKind::Pile => None,
            Board::Stones(rows) => {
                let fits = (1..=MOST_ROWS).contains(&rows.len()) && rows.iter().all(|&length| length <= MOST_STONES);
                fits.then_some(Self::Stones { rows })
            }
        }
    }

    /// The clicks that make `played`, a move of `position`. Where a row `splits`, either end of it will do. A move that
    /// scores, ends the game or keeps the turn has none, since stones would not show that.
    pub(super) fn clicks(&self, solver: &Solver, position: &Position, played: &Move, splits: bool) -> Vec<Click> {
        let clicks = match self {
            _ if solver.is_scoring() || played.effect != Effect::NONE => None,
            Self::Squares { .. } => on_squares(solver, position, played),
            Self::Stones { rows } if rows.len() == 1 => on_pile(rows[0], played.to(), splits).map(|mut clicks| {
                if let ([_, click], [_, _, ..]) = (&mut clicks[..], played.to()) {
                    click.mirrored = Some(MoveView::mirrored(solver, position, played));
                }
                clicks
            }),
            Self::Stones { rows } => on_rows(rows, played.to()),
        };
        clicks.unwrap_or_default()
    }
}

/// A click names any square that the move picks.
fn on_squares(solver: &Solver, position: &Position, played: &Move) -> Option<Vec<Click>> {
    let Board::Squares(rows) = solver.board(position, played.component(), Some(played))? else { return None };
    let (mut picked, mut takes) = (Vec::new(), Vec::new());
    for (row, squares) in (0..).zip(rows) {
        for (column, square) in (0..).zip(squares) {
            picked.extend((square == Square::Picked).then_some([row, column]));
            takes.extend(matches!(square, Square::Picked | Square::Taken).then_some([row, column, column + 1]));
        }
    }
    Some(picked.into_iter().map(|at| Click::new(at, takes.clone())).collect())
}

/// A click names the first stone that goes, or if none does, the first after the cut.
fn on_pile(size: u64, to: &[Component], splits: bool) -> Option<Vec<Click>> {
    let parts: Vec<u64> = to.iter().map(|part| part.visible()?.first()?.to_u64()).collect::<Option<_>>()?;
    let left = parts.iter().try_fold(0_u64, |total, &part| total.checked_add(part))?;
    let (first, taken) = (parts.first().copied().unwrap_or(0), size.checked_sub(left)?);
    let mirrored = Some(left - first).filter(|&other| splits && other != first);
    let starts = std::iter::once(first).chain(mirrored).filter(|&start| start < size);
    Some(starts.map(|start| Click::new([0, start], vec![[0, start, start + taken]])).collect())
}

/// A click names the first stone that goes from any row that shrinks.
fn on_rows(rows: &[u64], to: &[Component]) -> Option<Vec<Click>> {
    let [after] = to else { return None };
    let after: Vec<u64> = after.visible()?.iter().map(Number::to_u64).collect::<Option<_>>()?;
    let changes = (0..).zip(after.get(..rows.len())?).zip(rows);
    let takes: Vec<_> = changes.filter(|((_, left), size)| left < size).map(|((row, &a), &b)| [row, a, b]).collect();
    Some(takes.iter().map(|&[row, column, _]| Click::new([row, column], takes.clone())).collect())
}
