//! How the words that a built-in game remembers are written, and read back.

use super::Datum;
use super::{Error, Result};

/// The name under which a memory is shown, and what its words mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spelling {
    pub(crate) name: &'static str,
    pub(crate) layout: Layout,
}

/// Words count from 0, and are shown counting from `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Layout {
    /// A number in each word.
    Sequence,
    /// A vertex in each word, in ascending order.
    Vertices { first: u64 },
    /// An edge in each word, with its lower end in the upper half, in ascending order. Edges may repeat.
    Edges { first: u64 },
    /// A bit for each vertex.
    VertexBits { first: u64 },
    /// A bit for each square in reading order. Rows and columns are shown from 1.
    SquareBits { columns: u64 },
}

impl Spelling {
    pub(super) fn write(self, words: &[u64]) -> String {
        let integer = |number: u64| Datum::Int(number.cast_signed());
        let pair = |a, b| Datum::Tuple(vec![integer(a), integer(b)]);
        let bits = (0..64 * words.len() as u64).filter(|&bit| words[bit as usize / 64] >> (bit % 64) & 1 == 1);
        let words = words.iter().copied();
        let field = match self.layout {
            Layout::Sequence => Datum::Tuple(words.map(integer).collect()),
            Layout::Vertices { first } => Datum::Set(words.map(|vertex| integer(vertex + first)).collect()),
            Layout::Edges { first } => {
                Datum::Tuple(words.map(|edge| pair((edge >> 32) + first, (edge & 0xFFFF_FFFF) + first)).collect())
            }
            Layout::VertexBits { first } => Datum::Set(bits.map(|vertex| integer(vertex + first)).collect()),
            Layout::SquareBits { columns } => {
                Datum::Set(bits.map(|square| pair(square / columns + 1, square % columns + 1)).collect())
            }
        };
        format!("{}={field}", self.name)
    }

    /// The words for what was typed. Each number, vertex or square must be one of the first `count`.
    pub(super) fn read(self, named: &[(String, Datum)], count: u64) -> Result<Vec<u64>> {
        let items = match named {
            [(name, field)] if name == self.name => field.items().unwrap_or(std::slice::from_ref(field)),
            _ => return Err(Error::input(format!("beside its numbers, this game takes only `{}=...`", self.name))),
        };
        let word = |item: &Datum| {
            self.word(item, count).ok_or_else(|| Error::input(format!("`{}` cannot hold {item} here", self.name)))
        };
        let mut words = items.iter().map(word).collect::<Result<Vec<u64>>>()?;
        match self.layout {
            Layout::Sequence => {}
            Layout::Edges { .. } => words.sort_unstable(),
            Layout::Vertices { .. } => {
                words.sort_unstable();
                words.dedup();
            }
            Layout::VertexBits { .. } | Layout::SquareBits { .. } => {
                let mut bits = vec![0; words.iter().max().map_or(0, |&last| last as usize / 64 + 1)];
                words.iter().for_each(|&bit| bits[bit as usize / 64] |= 1 << (bit % 64));
                words = bits;
            }
        }
        Ok(words)
    }

    fn word(self, item: &Datum, count: u64) -> Option<u64> {
        let index = |field: &Datum, first: u64, count: u64| {
            u64::try_from(field.integer()?).ok()?.checked_sub(first).filter(|&index| index < count)
        };
        match (self.layout, item.items()) {
            (Layout::Sequence, _) => index(item, 0, count),
            (Layout::Vertices { first } | Layout::VertexBits { first }, _) => index(item, first, count),
            (Layout::Edges { first }, Some([a, b])) => {
                let (a, b) = (index(a, first, count)?, index(b, first, count)?);
                Some(a.min(b) << 32 | a.max(b))
            }
            (Layout::SquareBits { columns }, Some([row, column])) => {
                Some(index(row, 1, count.checked_div(columns)?)? * columns + index(column, 1, columns)?)
            }
            _ => None,
        }
    }
}
