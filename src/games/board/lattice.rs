//! Cram and Node Kayles on connected sets of squares that fit one machine word.

use super::geometry::{BATCH, Cuts, Geometry, degrees};
use super::kernel::Kernel;
use super::word::Word;
use crate::theory::{Flow, Game, Instructions, Sink};

/// What a move takes from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// Two squares that touch, as in Cram.
    Domino,
    /// A square and all that touch it, as in Node Kayles.
    Cross,
}

/// A game under normal play whose states are the canonical shapes of one board.
pub(super) struct Lattice<W> {
    piece: Piece,
    pub(super) geometry: Geometry<W>,
    kernel: Kernel<W>,
}

impl<W: Word> Lattice<W> {
    /// The board must fit the word, and have no more columns than rows.
    pub(super) fn new(piece: Piece, rows: usize, columns: usize, instructions: Instructions) -> Self {
        let geometry = Geometry::new(rows, columns, piece == Piece::Domino);
        Self { piece, geometry, kernel: Kernel::new(instructions) }
    }

    /// The shapes that these squares, each a row and a column, come to.
    pub(super) fn shapes(&self, squares: impl Iterator<Item = (usize, usize)>) -> Vec<W> {
        let (mut sets, mut cuts) = ([W::EMPTY; BATCH], Cuts::new());
        for (row, column) in squares {
            sets[0] = sets[0] | W::ONE << (row as u32 * self.geometry.stride + column as u32);
        }
        self.kernel.cut(&self.geometry, &sets, &mut cuts);
        cuts.of(0).to_vec()
    }
}

impl<W: Word> Game for Lattice<W> {
    type State = W;

    /// Moves among crowded squares come first. They leave smaller parts, which the table is likelier to know.
    fn moves(&self, &shape: &W, sink: &mut impl Sink<W>) -> Flow {
        let (set, stride) = (self.geometry.placed(shape), self.geometry.stride);
        let [_, two, three, _] = degrees(set, stride);
        let (mut sets, mut count, mut cuts) = ([W::EMPTY; BATCH], 0, Cuts::new());
        let mut emit = |sets: &[W; BATCH], count: usize| {
            self.kernel.cut(&self.geometry, sets, &mut cuts);
            (0..count).try_for_each(|index| sink.split(cuts.of(index)))
        };
        let mut take = |taken: W| -> Flow {
            sets[count % BATCH] = set & !taken;
            count += 1;
            if count % BATCH == 0 { emit(&sets, BATCH) } else { Ok(()) }
        };

        if self.piece == Piece::Cross {
            for square in [three, set ^ three].into_iter().flat_map(W::squares) {
                take(W::ONE << square | self.geometry.around(W::ONE << square))?;
            }
        } else {
            let necks = three & self.geometry.around(two ^ three);
            let classes = [1, stride].map(|step| {
                let both = |squares: W| squares & squares >> step;
                let (first, second) = (both(necks), both(three) | both(two) & (three | three >> step));
                [first, second ^ first, both(set) ^ second]
            });
            for class in 0..3 {
                for (step, classes) in [1, stride].into_iter().zip(classes) {
                    classes[class].squares().try_for_each(|square| take((W::ONE | W::ONE << step) << square))?;
                }
            }
        }
        sets[count % BATCH..].fill(W::EMPTY);
        emit(&sets, count % BATCH)
    }

    #[inline]
    fn index(&self, &shape: &W) -> Option<usize> {
        shape.try_into().ok()
    }

    #[inline]
    fn difficulty(&self, &shape: &W) -> u64 {
        self.kernel.difficulty(&self.geometry, self.piece, shape)
    }
}
