//! The positions of a rule, in the most compact form that they allow.

use std::hash::Hash;

use smallvec::SmallVec;

/// The words of one position, as the machine encodes them.
pub(super) type Words = SmallVec<[i64; 8]>;

pub(super) trait State: Clone + Eq + Hash + Send + 'static {
    /// How many words each has, if that is fixed.
    const WIDTH: Option<usize>;

    fn pack(words: &[i64]) -> Self;

    fn words(&self) -> Words;

    fn index(&self) -> Option<usize> {
        None
    }

    /// Takes one part from the front of some moves.
    #[inline]
    fn read(moves: &mut &[i64]) -> Self {
        let (skip, length) = Self::WIDTH.map_or_else(|| (1, moves[0] as usize), |width| (0, width));
        let (part, rest) = moves[skip..].split_at(length);
        *moves = rest;
        Self::pack(part)
    }
}

impl State for i64 {
    const WIDTH: Option<usize> = Some(1);

    #[inline]
    fn pack(words: &[i64]) -> Self {
        words[0]
    }

    fn words(&self) -> Words {
        Words::from_slice(&[*self])
    }

    #[inline]
    fn index(&self) -> Option<usize> {
        usize::try_from(*self).ok()
    }
}

impl State for [i64; 2] {
    const WIDTH: Option<usize> = Some(2);

    #[inline]
    fn pack(words: &[i64]) -> Self {
        [words[0], words[1]]
    }

    fn words(&self) -> Words {
        Words::from_slice(self)
    }

    /// Numbers the pairs square by square, so that a grid from the origin leaves no gaps.
    #[inline]
    fn index(&self) -> Option<usize> {
        let [a, b] = self.map(|number| number as u64);
        ((a | b) >> 31 == 0).then(|| if a < b { b * b + a } else { a * a + a + b })?.try_into().ok()
    }
}

/// The most bytes of a packed state that need no allocation.
const INLINE: usize = 22;

/// Any position, with seven bits of a word in each byte.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Packed {
    Short(u8, [u8; INLINE]),
    Long(Box<[u8]>),
}

impl State for Packed {
    const WIDTH: Option<usize> = None;

    #[inline]
    fn pack(words: &[i64]) -> Self {
        // The sign goes to the lowest bit, so that small negative numbers are short too.
        let folded = words.iter().map(|&word| ((word << 1) ^ (word >> 63)) as u64);
        let write = |bytes: &mut [u8]| {
            let mut length = 0;
            for mut word in folded.clone() {
                while word >= 0x80 {
                    *bytes.get_mut(length)? = word as u8 | 0x80;
                    (word, length) = (word >> 7, length + 1);
                }
                *bytes.get_mut(length)? = word as u8;
                length += 1;
            }
            Some(length)
        };
        let mut short = [0; INLINE];
        if let Some(length) = write(&mut short) {
            return Self::Short(length as u8, short);
        }
        let mut long = vec![0; folded.clone().map(|word| (word | 1).ilog2() as usize / 7 + 1).sum()];
        write(&mut long);
        Self::Long(long.into())
    }

    fn words(&self) -> Words {
        let bytes = match self {
            Self::Short(length, bytes) => &bytes[..usize::from(*length)],
            Self::Long(bytes) => bytes,
        };
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word: u64, byte| word << 7 | u64::from(byte & 0x7F));
        bytes
            .split_inclusive(|&byte| byte < 0x80)
            .map(word)
            .map(|word| (word >> 1) as i64 ^ -((word & 1) as i64))
            .collect()
    }
}
