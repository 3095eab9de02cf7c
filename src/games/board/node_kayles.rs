//! Node Kayles on a graph from a file, and on the squares of a chessboard that queens attack.

use hashbrown::HashSet;

use super::answer::{self, BY_SEARCH, Oracle};
use super::grid::{contains, in_words, named, taken_squares, taking, with_members};
use super::vertex_sets::{self, MOST_VERTICES};
use crate::engine::explain::brief;
use crate::engine::facts::{Facts, Notation};
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::engine::vertices::Numbering;
use crate::games::graph::GraphFile;
use crate::theory::{
    Action, Arity, Board, Budget, Component, ComponentKind, Convention, Error, Finding, Flow, Layout, Number, Result,
    Spelling, Square, Verdict,
};

type GraphSearch = Box<dyn Oracle<[u64]>>;

/// A board is the side of a chessboard, or no numbers for a file. It remembers the vertices that are gone.
pub(crate) struct NodeKayles {
    file: Option<(Numbering, Vec<Vec<u32>>)>,
    /// The latest graph's search, with its number of vertices.
    search: Option<(usize, GraphSearch)>,
}

impl NodeKayles {
    pub(crate) fn queens() -> Self {
        Self { file: None, search: None }
    }

    pub(crate) fn new(file: GraphFile, budget: &Budget) -> Result<Self> {
        let count = file.numbering.count();
        if count as usize > MOST_VERTICES {
            return Err(Error::input(format!(
                "Node Kayles takes graphs of up to {MOST_VERTICES} vertices, not {count}"
            )));
        }
        let rows = file.neighbours(budget)?;
        let neighbours = (0..count).map(|vertex| rows.row(vertex).to_vec()).collect();
        Ok(Self { file: Some((file.numbering, neighbours)), search: None })
    }

    fn vertices(&self, board: &Component) -> usize {
        self.file.as_ref().map_or_else(|| side(board).pow(2), |(_, neighbours)| neighbours.len())
    }

    fn neighbours(&self, board: &Component, vertex: usize) -> Vec<u32> {
        if let Some((_, neighbours)) = &self.file {
            return neighbours[vertex].clone();
        }
        let side = side(board);
        let attacks = |&other: &usize| {
            let (down, across) = ((vertex / side).abs_diff(other / side), (vertex % side).abs_diff(other % side));
            other != vertex && (down == 0 || across == 0 || down == across)
        };
        (0..side * side).filter(attacks).map(|other| other as u32).collect()
    }

    fn left(&self, board: &Component) -> impl Iterator<Item = usize> {
        (0..self.vertices(board)).filter(|&vertex| !contains(board.memory(), vertex))
    }

    fn after(&self, board: &Component, vertex: usize) -> Component {
        taking(
            board,
            self.neighbours(board, vertex).into_iter().map(|other| other as usize).chain([vertex]),
            self.spelling(board),
        )
    }

    fn spelling(&self, board: &Component) -> Spelling {
        match &self.file {
            Some((numbering, _)) => Spelling { name: "taken", layout: Layout::VertexBits { first: numbering.first() } },
            None => taken_squares(side(board)),
        }
    }

    /// What the move that leaves `to` does to each vertex.
    fn marks(&self, board: &Component, to: Option<&[Component]>) -> impl Fn(usize) -> Square {
        let picked = to.and_then(|to| self.picked(board, to));
        let after = to.and_then(<[Component]>::first).map_or(&[][..], Component::memory);
        move |vertex| match vertex {
            _ if contains(board.memory(), vertex) => Square::Gone,
            _ if picked == Some(vertex) => Square::Picked,
            _ if contains(after, vertex) => Square::Taken,
            _ => Square::Free,
        }
    }

    /// The first vertex whose pick leaves `to`.
    fn picked(&self, from: &Component, to: &[Component]) -> Option<usize> {
        let to = to.first()?;
        self.left(from).find(|&vertex| contains(to.memory(), vertex) && self.after(from, vertex) == *to)
    }

    fn left_words(&self, board: &Component) -> Vec<u64> {
        with_members(&[], self.left(board))
    }

    /// Asks the search for this board's graph about the vertices that are left.
    fn ask<T>(&mut self, board: &Component, question: impl FnOnce(&mut dyn Oracle<[u64]>, &[u64]) -> T) -> T {
        let (count, left) = (self.vertices(board), self.left_words(board));
        let search = self.search.take().filter(|(own, _)| *own == count).unwrap_or_else(|| {
            let neighbours: Vec<_> = (0..count).map(|vertex| self.neighbours(board, vertex)).collect();
            (count, vertex_sets::search(&neighbours, if self.file.is_some() { Vec::new() } else { turns(side(board)) }))
        });
        question(&mut *self.search.insert(search).1, &left)
    }

    /// Whether a half turn maps the free squares of a chessboard to themselves, and none is on a line through the
    /// centre, where a queen would attack its own image.
    fn has_mirror_strategy(&self, board: &Component) -> bool {
        let count = self.vertices(board);
        self.file.is_none()
            && self.left(board).all(|vertex| {
                let image = count - 1 - vertex;
                !contains(board.memory(), image) && !contains(self.after(board, vertex).memory(), image)
            })
    }
}

fn side(board: &Component) -> usize {
    board.small().and_then(|numbers| numbers.first().copied()).unwrap_or(0) as usize
}

/// The seven ways to turn or reflect a square board.
fn turns(side: usize) -> Vec<Vec<u32>> {
    let image = |turn: usize, square: usize| {
        let flipped = |line: usize, flip: usize| if turn & flip == 0 { line } else { side - 1 - line };
        let (row, column) = (flipped(square / side, 1), flipped(square % side, 2));
        (if turn & 4 == 0 { row * side + column } else { column * side + row }) as u32
    };
    (1..8).map(|turn| (0..side * side).map(|square| image(turn, square)).collect()).collect()
}

impl Oracle<Component> for NodeKayles {
    fn exact(&mut self, board: &Component, budget: &Budget) -> Result<u64> {
        if self.has_mirror_strategy(board) {
            return Ok(0);
        }
        self.ask(board, |search, left| search.exact(left, budget))
    }

    fn test(&mut self, board: &Component, value: u64, budget: &Budget) -> Result<bool> {
        self.known(board, value).map_or_else(|| self.ask(board, |search, left| search.test(left, value, budget)), Ok)
    }

    fn known(&mut self, board: &Component, value: u64) -> Option<bool> {
        if self.has_mirror_strategy(board) {
            return Some(value == 0);
        }
        self.ask(board, |search, left| search.known(left, value))
    }

    fn effort(&self, board: &Component) -> u64 {
        let search = self.search.as_ref().filter(|(count, _)| *count == self.vertices(board));
        search.map_or(u64::MAX, |(_, search)| search.effort(&self.left_words(board)))
    }
}

impl Moves for NodeKayles {
    fn facts(&self) -> Facts {
        let kind = if self.file.is_some() { ComponentKind::Graph } else { ComponentKind::Board };
        let arity = Arity::Fixed(usize::from(self.file.is_none()));
        Facts { notation: Notation::Memory, prefers_outcomes: true, easy_size: Some(8), ..Facts::new(kind, arity) }
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        let longest = MOST_VERTICES.isqrt() as u64;
        match named.numbers().first().filter(|_| self.file.is_none()) {
            Some(side) if side.to_u64().is_none_or(|side| side > longest) => {
                Err(Error::input(format!("a chessboard may have a side of up to {longest}, not {}", brief(side))))
            }
            _ => named.recall(|bare| Ok((self.spelling(bare), self.vertices(bare) as u64))),
        }
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        // Two picks that clear the same vertices are one move.
        let (mut seen, mut meter) = (HashSet::new(), budget.meter());
        self.left(from).try_for_each(|vertex| {
            meter.spend(self.vertices(from) as u64)?;
            let to = self.after(from, vertex);
            if seen.insert(to.clone()) { sink(&[to]) } else { Ok(()) }
        })
    }

    /// A chessboard seldom falls apart before its last few moves, so only a graph from a file is looked at.
    fn parts(&self, board: &Component) -> Option<Vec<Component>> {
        let (_, neighbours) = self.file.as_ref()?;
        let mut part_of = vec![None; neighbours.len()];
        let mut parts = Vec::new();
        for start in self.left(board) {
            let mut stack = vec![start];
            while let Some(vertex) = stack.pop() {
                if part_of[vertex].is_none() && !contains(board.memory(), vertex) {
                    part_of[vertex] = Some(start);
                    stack.extend(neighbours[vertex].iter().map(|&other| other as usize));
                }
            }
            if part_of[start] == Some(start) {
                parts.push(taking(
                    board,
                    self.left(board).filter(|&vertex| part_of[vertex] != Some(start)),
                    self.spelling(board),
                ));
            }
        }
        Some(parts)
    }
}

impl Theory for NodeKayles {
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

impl Wording for NodeKayles {
    fn explain(
        &mut self,
        _: &[Component],
        verdict: &Verdict,
        convention: Convention,
        _: &Budget,
    ) -> Result<Vec<String>> {
        let mirrored = |to: &Component| self.left(to).next().is_some() && self.has_mirror_strategy(to);
        let mut paragraphs = vec![BY_SEARCH.to_owned()];
        if verdict.moves().first().is_some_and(|played| played.to.iter().all(mirrored)) {
            let strategy = "The board that the winning move leaves looks the same after a half turn, and no queen on \
                            it would attack its own image. So each queen can be answered with its image.";
            paragraphs.push(strategy.to_owned());
        }
        Ok(if convention == Convention::Normal { paragraphs } else { Vec::new() })
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        let vertex = self.picked(from, to)?;
        Some(match &self.file {
            Some((numbering, _)) => format!("pick vertex {}", numbering.label(vertex as u32)),
            None => format!("put a queen on {}", in_words((vertex / side(from), vertex % side(from)))),
        })
    }

    fn numbering(&self) -> Option<&Numbering> {
        self.file.as_ref().map(|(numbering, _)| numbering)
    }

    fn action(&self, from: &Component, to: &[Component]) -> Option<Action> {
        let vertex = self.picked(from, to)?;
        Some(match &self.file {
            Some((numbering, _)) => Action::Vertex(numbering.number(vertex as u32)),
            None => Action::Cells(vec![named((vertex / side(from), vertex % side(from)))]),
        })
    }

    fn board(&self, board: &Component, to: Option<&[Component]>) -> Option<Board> {
        let (side, mark) = (side(board), self.marks(board, to));
        Board::of_squares(side, side, |(row, column)| mark(row * side + column))
    }

    fn draw(&self, board: &Component, to: Option<&[Component]>) -> Option<String> {
        let Some((numbering, _)) = &self.file else { return self.board(board, to)?.picture() };
        let mark = self.marks(board, to);
        let line = |label: &str, wanted: Square| {
            let vertices = self.left(board).filter(|&vertex| mark(vertex) == wanted);
            let names: Vec<String> = vertices.map(|vertex| numbering.label(vertex as u32)).collect();
            format!("{label}: {}", if names.is_empty() { "none".to_owned() } else { names.join(" ") })
        };
        let left = line("vertices left", Square::Free);
        let lines = if to.is_some() { format!("{}\n{left}", line("neighbours removed", Square::Taken)) } else { left };
        Some(lines).filter(|_| self.vertices(board) <= 100)
    }
}
