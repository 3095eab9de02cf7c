//! Chomp: eat a square with all below and to the right of it. The top left square is poisoned and stays.

use super::answer::established_only;
use super::chomp_table::ChompTable;
use super::grid::{Square, in_words, named, sides};
use super::staircases::{Rows, Staircases};
use crate::engine::explain::brief;
use crate::engine::facts::{Facts, Notation};
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::theory::{
    Action, Arity, Board, Budget, Component, ComponentKind, Convention, Error, Finding, Flow, Layout, Move, Number,
    Outcome, Result, Spelling, Square as Mark, Verdict,
};

const MOST_SQUARES: u64 = 1_000_000;
const ROWS: Spelling = Spelling { name: "rows", layout: Layout::Sequence };

/// A board is the length of each row, or else its rows and columns, with the lengths remembered once they differ.
pub(crate) struct Chomp {
    by_rows: bool,
    /// The latest one.
    table: Option<ChompTable>,
}

impl Chomp {
    pub(crate) fn on_rectangles() -> Self {
        Self { by_rows: false, table: None }
    }

    pub(crate) fn on_staircases() -> Self {
        Self { by_rows: true, table: None }
    }

    fn rows(&self, board: &Component) -> Rows {
        let numbers = board.small().unwrap_or_default();
        let lengths = match (&numbers[..], board.memory()) {
            (&[rows, columns], []) if !self.by_rows => {
                return smallvec::smallvec![columns as usize; (rows * columns.min(1)) as usize];
            }
            (lengths, []) | (_, lengths) => lengths,
        };
        lengths.iter().map(|&length| length as usize).take_while(|&length| length > 0).collect()
    }

    fn component(&self, rows: &[usize]) -> Component {
        let lengths: Vec<u64> = rows.iter().map(|&length| length as u64).collect();
        if self.by_rows {
            return Component::new(lengths);
        }
        let sides = Component::new([lengths.len() as u64, lengths[0]]);
        if is_rectangle(rows) { sides } else { sides.with_memory(&lengths, ROWS) }
    }

    /// The top left square of those that a move eats.
    fn bitten(&self, from: &Component, to: &[Component]) -> Option<Square> {
        let (before, after) = (self.rows(from), self.rows(to.first()?));
        let length = |row: usize| after.get(row).copied().unwrap_or(0);
        (0..before.len()).find(|&row| length(row) != before[row]).map(|row| (row, length(row)))
    }

    /// The rank of a staircase in the latest table, which is replaced if it fits neither way round.
    fn rank(&mut self, rows: &[usize]) -> Result<(usize, &mut ChompTable)> {
        let turned = transposed(rows);
        let rank = |staircases: &Staircases| staircases.rank(rows).into_iter().chain(staircases.rank(&turned)).min();
        // Inside a far larger outline, the ranks of a small staircase are too thinly spread for an array.
        let own = Staircases::inside(if rows.len() <= turned.len() { rows } else { &turned });
        let own = own.and_then(|own| Some((rank(&own)?, own)));
        let kept = self.table.take().and_then(|table| Some((rank(&table.staircases)?, table)));
        let (rank, table) = match (kept, own) {
            (Some((rank, table)), own) if rank < table.len() || own.as_ref().is_none_or(|own| rank <= own.0) => {
                (rank, table)
            }
            (_, Some((rank, own))) => (rank, ChompTable::new(own)),
            _ => return Err(Error::input("the board is too large to search: it leads to more than 10^19 positions")),
        };
        Ok((rank, self.table.insert(table)))
    }

    fn exact(&mut self, rows: &[usize], budget: &Budget) -> Result<u64> {
        if let Some(value) = hook_value(rows) {
            return Ok(value);
        }
        let (rank, table) = self.rank(rows)?;
        table.value(rank, budget)
    }
}

fn is_rectangle(rows: &[usize]) -> bool {
    rows.first() == rows.last()
}

fn transposed(rows: &[usize]) -> Rows {
    (0..rows.first().copied().unwrap_or(0)).map(|column| rows.partition_point(|&length| length > column)).collect()
}

fn bite(rows: &[usize], (top, left): Square) -> Rows {
    let cut = |(row, &length): (usize, &usize)| if row < top { length } else { length.min(left) };
    rows.iter().enumerate().map(cut).take_while(|&length| length > 0).collect()
}

/// A board with only its first row and column is Nim on two piles.
fn hook_value(rows: &[usize]) -> Option<u64> {
    let Some((first, others)) = rows.split_first() else { return Some(0) };
    others.first().is_none_or(|&second| second == 1).then_some(((first - 1) ^ others.len()) as u64)
}

/// A winning move that takes no search: to a hook with equal arms, or to two rows of which the first is one longer.
fn known_bite(rows: &[usize]) -> Option<Square> {
    let (height, width) = (rows.len(), *rows.first()?);
    match *rows {
        _ if hook_value(rows).is_some() && width > height => Some((0, height)),
        _ if hook_value(rows).is_some() => Some((width, 0)).filter(|_| height > width),
        _ if height == width => Some((1, 1)),
        [_, second] if second == width => Some((1, width - 1)),
        [_, second] => Some((0, second + 1)).filter(|_| width > second + 1),
        _ if width == 2 => known_bite(&transposed(rows)).map(|(row, column)| (column, row)),
        _ => None,
    }
}

impl Moves for Chomp {
    fn facts(&self) -> Facts {
        let (arity, notation) =
            if self.by_rows { (Arity::Any, Notation::Numbers) } else { (Arity::Fixed(2), Notation::Memory) };
        Facts { notation, prefers_outcomes: true, easy_size: Some(6), ..Facts::new(ComponentKind::Board, arity) }
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(!self.by_rows || numbers.is_sorted_by(|above, below| above >= below))
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        let named = named.recall(|_| Ok((ROWS, MOST_SQUARES + 1)))?;
        let numbers = named.numbers();
        if !self.by_rows {
            let (height, width) = sides(&numbers[0], &numbers[1], MOST_SQUARES)?;
            let rows = self.rows(&named);
            return match named.memory() {
                [] => Ok(named),
                _ if rows.len() == height && rows.first() == Some(&width) && rows.is_sorted_by(|a, b| a >= b) => {
                    Ok(self.component(&rows))
                }
                _ => Err(Error::input(format!("`rows` must give {height} lengths, from {width} down to at least 1"))),
            };
        }
        if let Some(row) = numbers.windows(2).position(|pair| pair[0] < pair[1]) {
            let (above, below) = (brief(&numbers[row]), brief(&numbers[row + 1]));
            return Err(Error::input(format!(
                "row {} has {below} squares, but the row above it only {above}",
                row + 2
            ))
            .with_hint("give the rows from the longest, which has the poisoned square, to the shortest"));
        }
        sides(&(numbers.len() as u64).into(), numbers.first().unwrap_or(&Number::ZERO), MOST_SQUARES)?;
        Ok(named)
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (rows, mut meter) = (self.rows(from), budget.meter());
        for (row, &length) in rows.iter().enumerate().rev() {
            for column in (usize::from(row == 0)..length).rev() {
                meter.spend(16 + 4 * rows.len() as u64)?;
                sink(&[self.component(&bite(&rows, (row, column)))])?;
            }
        }
        Ok(())
    }
}

impl Theory for Chomp {
    fn value(&mut self, board: &Component, budget: &Budget) -> Result<Option<Number>> {
        let rows = self.rows(board);
        self.exact(&rows, budget).map(|value| Some(value.into())).map_err(|error| {
            let known = "its value is unknown, but played alone it is a win";
            let established = match known_bite(&rows) {
                Some(square) => format!("{known}: eat from {}", in_words(square)),
                None if is_rectangle(&rows) => format!("{known}, as every rectangle is"),
                None => "who wins it was not established".to_owned(),
            };
            established_only(&error, &established)
        })
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (rows, mut meter) = (self.rows(from), budget.meter());
        if let (Some(_), Some(target)) = (hook_value(&rows), target.to_u64()) {
            let (down, across) =
                (rows.len().saturating_sub(1) as u64, rows.first().map_or(0, |&first| first as u64 - 1));
            let in_column = Some(across ^ target).filter(|&kept| kept < down).map(|kept| (kept as usize + 1, 0));
            let in_row = Some(down ^ target).filter(|&kept| kept < across).map(|kept| (0, kept as usize + 1));
            return in_column
                .into_iter()
                .chain(in_row)
                .try_for_each(|square| sink(&[self.component(&bite(&rows, square))]));
        }
        self.exact(&rows, budget)?;
        for (row, &length) in rows.iter().enumerate().rev() {
            for column in (usize::from(row == 0)..length).rev() {
                meter.spend(1024)?;
                let left = bite(&rows, (row, column));
                if *target == self.exact(&left, budget)? {
                    sink(&[self.component(&left)])?;
                }
            }
        }
        Ok(())
    }

    fn decide(&mut self, position: &[Component], question: Question, _: &Budget) -> Result<Option<Finding>> {
        let ([board], Question { convention: Convention::Normal, moves: 0 | 1, value: false, .. }) =
            (position, question)
        else {
            return Ok(None);
        };
        let (rows, win) = (self.rows(board), Finding::new(Outcome::Win));
        Ok(match known_bite(&rows) {
            Some(square) if question.moves == 1 => {
                Some(Finding { moves: vec![Move::new(0, &[self.component(&bite(&rows, square))])], ..win })
            }
            Some(_) => Some(win),
            None if rows.len() <= 2 || rows[0] <= 2 => Some(Finding::new(Outcome::Loss)),
            None => Some(win).filter(|_| question.moves == 0 && is_rectangle(&rows)),
        })
    }
}

impl Wording for Chomp {
    fn explain(
        &mut self,
        position: &[Component],
        _: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        let boards: Vec<Rows> = position.iter().map(|board| self.rows(board)).collect();
        let (hooks, others): (Vec<&Rows>, Vec<&Rows>) = boards.iter().partition(|rows| hook_value(rows).is_some());
        let paragraphs = [
            (
                others.iter().any(|rows| is_rectangle(rows)),
                "A rectangle played alone is a win. If eating its last square lost to some reply, the first player \
                 could have played that reply at once, since it eats the last square too (Gale, 1974).",
            ),
            (
                !others.is_empty(),
                "Every move leaves a smaller staircase. Their values were worked out from the smallest up, each as \
                 the mex of its moves: the least value that none of them reaches.",
            ),
            (
                !hooks.is_empty() || others.is_empty(),
                "A board with only its first row and column is Nim: the squares beside the poisoned one are one \
                 pile, and those below it another.",
            ),
        ];
        let applies =
            |(applies, text): (bool, &str)| (applies && convention == Convention::Normal).then(|| text.to_owned());
        Ok(paragraphs.into_iter().filter_map(applies).collect())
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        Some(format!("eat from {}", in_words(self.bitten(from, to)?)))
    }

    fn action(&self, from: &Component, to: &[Component]) -> Option<Action> {
        Some(Action::Cells(vec![named(self.bitten(from, to)?)]))
    }

    fn board(&self, board: &Component, to: Option<&[Component]>) -> Option<Board> {
        let (rows, bitten) = (self.rows(board), to.and_then(|to| self.bitten(board, to)));
        Board::of_squares(rows.len(), *rows.first()?, |square| match bitten {
            _ if square == (0, 0) => Mark::Poisoned,
            _ if square.1 >= rows[square.0] => Mark::Gone,
            Some(corner) if square == corner => Mark::Picked,
            Some((top, left)) if square.0 >= top && square.1 >= left => Mark::Taken,
            _ => Mark::Free,
        })
    }
}
