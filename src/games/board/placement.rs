//! Cram, and Node Kayles on a grid: pieces are placed on free squares until none fits.

use super::answer::{self, BY_SEARCH, Oracle};
use super::grid::{Grid, Square, contains, in_words, named, taken_squares, taking};
use super::lattice::Piece;
use super::regions::Regions;
use crate::engine::facts::{Facts, Notation};
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::theory::{
    Action, Arity, Board, Budget, Component, ComponentKind, Convention, Finding, Flow, Number, Result, Square as Mark,
    Verdict,
};

/// A board is its rows and columns, or no numbers if it was drawn. It remembers the squares that were taken.
pub(crate) struct Placement {
    piece: Piece,
    drawn: Option<Grid>,
    regions: Regions,
}

impl Placement {
    pub(crate) fn on_rectangles(piece: Piece) -> Self {
        Self { piece, drawn: None, regions: Regions::new(piece) }
    }

    /// Cram on the board that the file at `path` draws.
    pub(crate) fn drawn_cram(path: &str) -> Result<Self> {
        Ok(Self { drawn: Some(Grid::read(path)?), ..Self::on_rectangles(Piece::Domino) })
    }

    fn grid(&self, board: &Component) -> Result<Grid> {
        let whole = match board.numbers() {
            [rows, columns] => Grid::full(rows, columns)?,
            _ => self.drawn.clone().unwrap_or_default(),
        };
        Ok(whole.without(board))
    }

    /// The squares that each move takes, in reading order of the first. Two picks may clear the same squares, and
    /// only the first counts.
    fn plays(&self, grid: &Grid) -> Vec<Vec<Square>> {
        let later = |square: Square| grid.neighbours(square).filter(move |&other| other > square);
        if self.piece == Piece::Domino {
            return grid.squares().flat_map(|square| later(square).map(move |other| vec![square, other])).collect();
        }
        let repeats = |square: Square| match grid.neighbours(square).collect::<Vec<_>>()[..] {
            [other] => other < square && grid.neighbours(other).count() == 1,
            _ => false,
        };
        let cross = |square| std::iter::once(square).chain(grid.neighbours(square)).collect();
        grid.squares().filter(|&square| !repeats(square)).map(cross).collect()
    }

    /// The squares on which the piece is put by the move from `from` to `to`.
    fn placed(&self, from: &Component, to: &[Component]) -> Option<Vec<Square>> {
        let (grid, after) = (self.grid(from).ok()?, to.first()?.memory());
        let mut taken: Vec<Square> = grid.squares().filter(|&square| contains(after, grid.index(square))).collect();
        if self.piece == Piece::Cross {
            taken = vec![*taken.iter().find(|&&square| {
                grid.neighbours(square).filter(|other| taken.contains(other)).count() + 1 == taken.len()
                    && grid.neighbours(square).count() + 1 == taken.len()
            })?];
        }
        Some(taken)
    }
}

impl Oracle<Component> for Placement {
    fn exact(&mut self, board: &Component, budget: &Budget) -> Result<u64> {
        self.regions.exact(&self.grid(board)?, budget)
    }

    fn test(&mut self, board: &Component, value: u64, budget: &Budget) -> Result<bool> {
        self.regions.test(&self.grid(board)?, value, budget)
    }

    fn known(&mut self, board: &Component, value: u64) -> Option<bool> {
        self.regions.known(&self.grid(board).ok()?, value)
    }

    fn effort(&self, board: &Component) -> u64 {
        self.grid(board).map_or(u64::MAX, |grid| self.regions.effort(&grid))
    }
}

impl Moves for Placement {
    fn facts(&self) -> Facts {
        let arity = Arity::Fixed(if self.drawn.is_some() { 0 } else { 2 });
        Facts {
            notation: Notation::Memory,
            prefers_outcomes: true,
            easy_size: Some(5),
            ..Facts::new(ComponentKind::Board, arity)
        }
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        let squares = |grid: Grid| (taken_squares(grid.columns), (grid.rows * grid.columns) as u64);
        let named = named.recall(|bare| self.grid(bare).map(squares))?;
        match self.grid(&named) {
            Err(error) if self.piece == Piece::Domino && named.numbers().iter().any(|side| *side == 1) => {
                Err(error.with_hint("Cram on a single row is `dawson-kayles`, which takes any length"))
            }
            grid => grid.map(|_| named),
        }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let (grid, mut meter) = (self.grid(from)?, budget.meter());
        self.plays(&grid).into_iter().try_for_each(|squares| {
            meter.spend(16 + (grid.rows * grid.columns) as u64)?;
            sink(&[taking(from, squares.into_iter().map(|square| grid.index(square)), taken_squares(grid.columns))])
        })
    }

    fn parts(&self, board: &Component) -> Option<Vec<Component>> {
        Some(self.grid(board).ok()?.regions().iter().map(Grid::to_component).collect())
    }
}

impl Theory for Placement {
    fn value(&mut self, board: &Component, budget: &Budget) -> Result<Option<Number>> {
        answer::value(self, board, budget)
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        answer::moves_to_value(self, from, target, budget, sink)
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        answer::decide(self, position, question, budget)
    }
}

impl Wording for Placement {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return Ok(Vec::new());
        }
        let mirrored = |board: &Component| self.grid(board).is_ok_and(|grid| grid.has_mirror_strategy());
        let strategy = "looks the same after a half turn, and no move on it touches its own image. So the second \
                        player answers each move with its image and moves last: the value is 0.";
        let mut paragraphs = Vec::new();
        if let Some(index) = position.iter().position(mirrored) {
            paragraphs.push(format!("Board {} {strategy}", index + 1));
        } else if verdict.moves().first().is_some_and(|played| played.to.iter().all(mirrored)) {
            paragraphs.push(format!("The board that the winning move leaves {strategy}"));
        }
        if !position.iter().all(mirrored) {
            paragraphs.push(BY_SEARCH.to_owned());
        }
        Ok(paragraphs)
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        Some(match self.placed(from, to)?[..] {
            [(row, left), (same, right)] if row == same => {
                format!("cover row {}, columns {} and {}", row + 1, left + 1, right + 1)
            }
            [(top, column), (bottom, _)] => format!("cover rows {} and {}, column {}", top + 1, bottom + 1, column + 1),
            [square] => format!("pick {}", in_words(square)),
            _ => return None,
        })
    }

    fn action(&self, from: &Component, to: &[Component]) -> Option<Action> {
        Some(Action::Cells(self.placed(from, to)?.into_iter().map(named).collect()))
    }

    fn board(&self, board: &Component, to: Option<&[Component]>) -> Option<Board> {
        let (grid, placed) = (self.grid(board).ok()?, to.and_then(|to| self.placed(board, to)).unwrap_or_default());
        let after = to.and_then(<[Component]>::first).map_or(&[][..], Component::memory);
        Board::of_squares(grid.rows, grid.columns, |square| match square {
            _ if !grid.is_free(square) => Mark::Gone,
            _ if placed.contains(&square) => Mark::Picked,
            _ if contains(after, grid.index(square)) => Mark::Taken,
            _ => Mark::Free,
        })
    }
}
