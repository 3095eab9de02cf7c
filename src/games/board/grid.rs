//! A rectangle of squares, some of which are free.

use std::io::Read;
use std::path::Path;

use super::word::Word;
use crate::engine::explain::brief;
use crate::text::{decode, open, plain, quoted};
use crate::theory::{Component, Error, Layout, Number, Result, Spelling};

/// A row and a column, from 0.
pub(super) type Square = (usize, usize);

/// The most squares that a board may have.
const MOST_SQUARES: u64 = 10_000;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    free: Vec<bool>,
}

/// The sides that a user named, unless the board has more than `most` squares.
pub(super) fn sides(rows: &Number, columns: &Number, most: u64) -> Result<(usize, usize)> {
    match (rows.to_u64(), columns.to_u64()) {
        (Some(rows), Some(columns)) if rows.max(1).saturating_mul(columns.max(1)) <= most => {
            Ok((rows as usize, columns as usize))
        }
        _ => Err(Error::input(format!(
            "a board of {} x {} is too large: it may have up to {most} squares, and no longer side",
            brief(rows),
            brief(columns)
        ))),
    }
}

impl Grid {
    pub(super) fn full(rows: &Number, columns: &Number) -> Result<Self> {
        let (rows, columns) = sides(rows, columns, MOST_SQUARES)?;
        Ok(Self { rows, columns, free: vec![true; rows * columns] })
    }

    /// Reads a drawing: a line for each row, `.` for a free square and `#` for a hole.
    pub(super) fn read(path: &str) -> Result<Self> {
        const MOST_BYTES: u64 = 1 << 20;
        let shown = if path.contains(char::is_control) { quoted(path) } else { path.to_owned() };
        let mut bytes = Vec::new();
        open(Path::new(path))?
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Error::from(error).at(&shown))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Error::input(format!("{shown}: the drawing of a board may take up to 1 MB")));
        }
        Self::parse(&decode(&bytes)).map_err(|error| error.at(shown))
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let hint = "draw a line for each row, with `.` for a free square and `#` for a hole";
        let mut rows: Vec<Vec<bool>> = Vec::new();
        let mut size = None;
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let wrong = |message: String| Error::input(format!("line {number}: {message}")).with_hint(hint);
            let line: String = line.chars().map(plain).collect();
            if let ([rows, columns], None, true) =
                (&line.split_whitespace().collect::<Vec<_>>()[..], size, rows.is_empty())
                && let (Ok(rows), Ok(columns)) = (rows.parse::<usize>(), columns.parse::<usize>())
            {
                size = Some((rows, columns));
                continue;
            }
            let square = |character: char| match character {
                '.' | '．' | '。' | '·' => Ok(true),
                '#' | '＃' | 'x' | 'X' | '*' => Ok(false),
                _ => Err(wrong(format!("{} is neither a free square nor a hole", quoted(&character.to_string())))),
            };
            let row: Vec<bool> =
                line.chars().filter(|&character| character != ' ').map(square).collect::<Result<_>>()?;
            match rows.first() {
                _ if row.is_empty() => {}
                Some(first) if first.len() != row.len() => {
                    return Err(wrong(format!("this row is {} wide, but the first is {}", row.len(), first.len())));
                }
                _ => rows.push(row),
            }
        }
        let Some(columns) = rows.first().map(Vec::len) else {
            return Err(Error::input("the file has no board").with_hint(hint));
        };
        if let Some((promised_rows, promised_columns)) = size.filter(|&size| size != (rows.len(), columns)) {
            let message = format!(
                "the file starts by promising a board of {promised_rows} x {promised_columns}, but draws {} x {columns}",
                rows.len()
            );
            return Err(Error::input(message));
        }
        Ok(Self { free: rows.concat(), ..Self::full(&(rows.len() as u64).into(), &(columns as u64).into())? })
    }

    /// The same rectangle without the squares that `component` remembers as taken.
    pub(super) fn without(mut self, component: &Component) -> Self {
        members(component.memory()).for_each(|index| self.free[index] = false);
        self
    }

    /// Its rows and columns, with the squares that are not free remembered as taken.
    pub(super) fn to_component(&self) -> Component {
        let sides = Component::new([self.rows as u64, self.columns as u64]);
        taking(&sides, (0..self.free.len()).filter(|&index| !self.free[index]), taken_squares(self.columns))
    }

    pub(super) fn index(&self, (row, column): Square) -> usize {
        row * self.columns + column
    }

    pub(super) fn is_free(&self, square: Square) -> bool {
        square.0 < self.rows && square.1 < self.columns && self.free[self.index(square)]
    }

    /// The free squares in reading order.
    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.free.len()).filter(|&index| self.free[index]).map(|index| (index / self.columns, index % self.columns))
    }

    pub(super) fn neighbours(&self, (row, column): Square) -> impl Iterator<Item = Square> {
        let around =
            [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
        around.into_iter().filter(|&square| self.is_free(square))
    }

    /// Its connected regions, each cut to size and turned so that it has no more columns than rows.
    pub(super) fn regions(&self) -> Vec<Self> {
        let (mut seen, mut regions) = (vec![false; self.free.len()], Vec::new());
        for start in self.squares() {
            let (mut squares, mut stack) = (Vec::new(), vec![start]);
            while let Some(square) = stack.pop() {
                if !std::mem::replace(&mut seen[self.index(square)], true) {
                    squares.push(square);
                    stack.extend(self.neighbours(square));
                }
            }
            regions.extend(Self::around(&squares));
        }
        regions
    }

    /// The least of the upright reflections of the smallest rectangle around `squares`.
    fn around(squares: &[Square]) -> Option<Self> {
        let (rows, columns) = (squares.iter().map(|square| square.0), squares.iter().map(|square| square.1));
        let (top, left) = (rows.clone().min()?, columns.clone().min()?);
        let (height, width) = (rows.max()? + 1 - top, columns.max()? + 1 - left);
        let image = |(transpose, flip, mirror): (bool, bool, bool)| {
            let mut image =
                Self { rows: height.max(width), columns: height.min(width), free: vec![false; height * width] };
            for &(row, column) in squares {
                let row = if flip { top + height - 1 - row } else { row - top };
                let column = if mirror { left + width - 1 - column } else { column - left };
                let index = image.index(if transpose { (column, row) } else { (row, column) });
                image.free[index] = true;
            }
            image
        };
        let turns = (0..8).map(|bits| (bits & 4 != 0, bits & 2 != 0, bits & 1 != 0));
        turns.filter(|&(transpose, ..)| height == width || transpose == (width > height)).map(image).min()
    }

    /// Whether a half turn leaves it as it is, and no free square meets or touches its own image.
    pub(super) fn has_mirror_strategy(&self) -> bool {
        let has_centre = self.rows % 2 == 1 || self.columns % 2 == 1;
        self.free.iter().eq(self.free.iter().rev()) && !(has_centre && self.is_free((self.rows / 2, self.columns / 2)))
    }
}

/// The places of the 1s in a set of bits.
pub(super) fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, word)| word.squares().map(move |bit| 64 * index + bit as usize))
}

pub(super) fn contains(words: &[u64], member: usize) -> bool {
    words.get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
}

/// A set of bits with more members.
pub(super) fn with_members(words: &[u64], members: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut words = words.to_vec();
    for member in members {
        words.resize(words.len().max(member / 64 + 1), 0);
        words[member / 64] |= 1 << (member % 64);
    }
    words
}

/// `component` with more squares or vertices remembered as taken.
pub(super) fn taking(component: &Component, taken: impl IntoIterator<Item = usize>, spelling: Spelling) -> Component {
    component.clone().with_memory(&with_members(component.memory(), taken), spelling)
}

/// How the taken squares of a board with so many columns are shown.
pub(super) fn taken_squares(columns: usize) -> Spelling {
    Spelling { name: "taken", layout: Layout::SquareBits { columns: columns as u64 } }
}

/// A square as users count it.
pub(super) fn named((row, column): Square) -> (u64, u64) {
    (row as u64 + 1, column as u64 + 1)
}

/// A square in words.
pub(super) fn in_words((row, column): Square) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
