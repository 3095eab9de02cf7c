//! Turns what a move leaves into canonical shapes.
//!
//! Rows lie one after another with an empty column between them. The neighbours of bit i are then i ± 1 and
//! i ± stride wherever the set is shifted, so shifting it down to bit 0 takes out every translation.
//!
//! Each step works on `LANES` sets at once and without a branch, so that the compiler can use vectors.

use smallvec::SmallVec;

use super::word::Word;

/// How many sets are cut up in one call.
pub(super) const BATCH: usize = 8;

/// The shapes of each set of a batch.
pub(super) struct Cuts<W> {
    shapes: SmallVec<[W; 8 * BATCH]>,
    bounds: [usize; BATCH + 1],
}

impl<W: Word> Cuts<W> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { shapes: SmallVec::from_buf([W::EMPTY; 8 * BATCH]), bounds: [0; BATCH + 1] }
    }

    #[inline]
    pub(super) fn of(&self, set: usize) -> &[W] {
        &self.shapes[self.bounds[set]..self.bounds[set + 1]]
    }
}

/// The squares of a set with at least one, two, three and four neighbours in it.
#[inline(always)]
pub(super) fn degrees<W: Word>(set: W, stride: u32) -> [W; 4] {
    let (left, right, above, below) = (set << 1, set >> 1, set << stride, set >> stride);
    let (sideways, upright, across, along) = (left | right, above | below, left & right, above & below);
    [
        set & (sideways | upright),
        set & (across | along | sideways & upright),
        set & (across & upright | along & sideways),
        set & across & along,
    ]
}

#[inline(always)]
fn each<W: Word, const LANES: usize>(step: impl Fn(usize) -> W) -> [W; LANES] {
    let mut sets = [W::EMPTY; LANES];
    for (lane, set) in sets.iter_mut().enumerate() {
        *set = step(lane);
    }
    sets
}

#[inline(always)]
fn any<W: Word, const LANES: usize>(sets: [W; LANES]) -> bool {
    sets.into_iter().fold(W::EMPTY, |all, set| all | set) != W::EMPTY
}

#[inline(always)]
fn lowered<W: Word>(set: W) -> W {
    set >> (set.lowest() % W::BITS)
}

/// The layout of a board in a word.
pub(super) struct Geometry<W> {
    pub(super) width: u32,
    pub(super) stride: u32,
    /// Whether to drop the squares that make no difference to Cram.
    reduces: bool,
    first_column: W,
    /// On a square board, the diagonals below the main one. On others few shapes meet their transposes.
    diagonals: Vec<W>,
}

impl<W: Word> Geometry<W> {
    /// Whether a board of this size fits the word.
    pub(super) fn fits(rows: usize, columns: usize) -> bool {
        rows * (columns + 1) <= W::BITS as usize + 1
    }

    /// The board must fit, and have no more columns than rows.
    pub(super) fn new(rows: usize, columns: usize, reduces: bool) -> Self {
        let (width, stride) = (columns as u32, columns as u32 + 1);
        let set = |squares: &mut dyn Iterator<Item = u32>| squares.fold(W::EMPTY, |set, square| set | W::ONE << square);
        let diagonal = |below: u32| set(&mut (below..width).map(|row| row * stride + row - below));
        let diagonals = if rows == columns { (1..width).map(diagonal).collect() } else { Vec::new() };
        Self { width, stride, reduces, first_column: set(&mut (0..W::BITS).step_by(columns + 1)), diagonals }
    }

    /// Whether it can hold a board of this size.
    pub(super) fn holds(&self, rows: usize, columns: usize) -> bool {
        let width = self.width as usize;
        columns <= width && if self.diagonals.is_empty() { Self::fits(rows, width) } else { rows <= width }
    }

    #[inline(always)]
    pub(super) fn around(&self, set: W) -> W {
        set << 1 | set >> 1 | set << self.stride | set >> self.stride
    }

    /// Shifts a shape so that each of its rows lies in one row of the word.
    #[inline]
    pub(super) fn placed(&self, shape: W) -> W {
        let used = |column: &u32| shape & self.first_column << *column != W::EMPTY;
        shape << (1..self.stride).rev().take_while(used).count() as u32
    }

    /// Cuts each set into its connected parts, in canonical form. `LANES` must divide the batch.
    #[inline(always)]
    pub(super) fn cut<const LANES: usize>(&self, sets: &[W; BATCH], cuts: &mut Cuts<W>) {
        let mut count = 0;
        for (group, sets) in sets.as_chunks::<LANES>().0.iter().enumerate() {
            let mut left: [W; LANES] = if self.reduces { each(|lane| self.reduced(sets[lane])) } else { *sets };
            let mut rounds = SmallVec::<[[W; LANES]; 8]>::new();
            while any(left) {
                let parts = self.first_parts(left);
                left = each(|lane| left[lane] ^ parts[lane]);
                rounds.push(parts);
            }
            // The last chunk is filled up, so that it too can be worked on whole.
            let room = count + (rounds.len() + 1) * LANES;
            if cuts.shapes.len() < room {
                cuts.shapes.resize(room, W::EMPTY);
            }
            let shapes = &mut cuts.shapes[..];
            for lane in 0..LANES {
                for parts in &rounds {
                    shapes[count] = parts[lane];
                    count += usize::from(parts[lane] != W::EMPTY);
                }
                cuts.bounds[group * LANES + lane + 1] = count;
            }
        }
        for parts in cuts.shapes.as_chunks_mut::<LANES>().0.iter_mut().take(count.div_ceil(LANES)) {
            *parts = self.canonical(*parts);
        }
    }

    /// A square with a single neighbour is a leaf, and that neighbour a stem. In Cram, covering a stem together with
    /// any square that touches only stems leaves the same game as covering it with its leaf. So each stem needs one
    /// leaf and none of those squares.
    #[inline(always)]
    fn reduced(&self, set: W) -> W {
        let [one, two, ..] = degrees(set, self.stride);
        let leaves = one ^ two;
        // Neither half of a lone domino counts as a stem, so both are kept.
        let stems = two & self.around(leaves);
        let (mut kept, mut bare) = (set & self.around(set ^ stems), stems);
        for step in [1, self.stride] {
            let after = leaves & bare << step;
            bare = bare ^ after >> step;
            let before = leaves & bare >> step;
            bare = bare ^ before << step;
            kept = kept | after | before;
        }
        kept
    }

    /// The part of each set that has its lowest square.
    #[inline(always)]
    fn first_parts<const LANES: usize>(&self, sets: [W; LANES]) -> [W; LANES] {
        let grow = |parts: [W; LANES]| each(|lane| (parts[lane] | self.around(parts[lane])) & sets[lane]);
        let mut parts = each(|lane| sets[lane] ^ sets[lane].without_lowest());
        loop {
            let grown: [W; LANES] = grow(grow(grow(parts)));
            parts = grow(grown);
            if !any::<W, LANES>(each(|lane| parts[lane] ^ grown[lane])) {
                return parts;
            }
        }
    }

    /// The least reflection of each part, or the empty shape if a mirror strategy gives it the value 0.
    #[inline(always)]
    fn canonical<const LANES: usize>(&self, parts: [W; LANES]) -> [W; LANES] {
        let mut least = self.least_flip(parts);
        if !self.diagonals.is_empty() {
            let other = self.least_flip(self.transposed(parts));
            least = each(|lane| least[lane].min(other[lane]));
        }
        least
    }

    #[inline(always)]
    fn least_flip<const LANES: usize>(&self, parts: [W; LANES]) -> [W; LANES] {
        let mut mirrored = [W::EMPTY; LANES];
        for column in 0..self.width {
            mirrored = each(|lane| mirrored[lane] << 1 | parts[lane] >> column & self.first_column);
        }
        each(|lane| {
            let (own, turned) = (lowered(parts[lane]), lowered(parts[lane].reversed()));
            let least = own.min(turned).min(lowered(mirrored[lane])).min(lowered(mirrored[lane].reversed()));
            if (own == turned) & (self.centre(own) == W::EMPTY) { W::EMPTY } else { least }
        })
    }

    /// Whether a shape that a half turn leaves as it is has a square that meets or touches its own image. If not, the
    /// second player can answer each move with its image.
    #[inline(always)]
    fn centre(&self, shape: W) -> W {
        let last = shape.highest();
        let at = |gap: u32| {
            let twice = last.wrapping_sub(gap);
            if (last >= gap) & (twice & 1 == 0) { shape >> (twice / 2 % W::BITS) & W::ONE } else { W::EMPTY }
        };
        at(0) | at(1) | at(self.stride)
    }

    #[inline(always)]
    fn transposed<const LANES: usize>(&self, mut sets: [W; LANES]) -> [W; LANES] {
        for (&diagonal, below) in self.diagonals.iter().zip(1..) {
            let distance = below * self.width;
            sets = each(|lane| {
                let differing = (sets[lane] ^ sets[lane] << distance) & diagonal;
                sets[lane] ^ differing ^ differing >> distance
            });
        }
        sets
    }
}
