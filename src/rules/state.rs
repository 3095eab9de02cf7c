//! The positions of a rule, in the most compact form that they allow.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use smallvec::SmallVec;

/// The words of one position, as the machine encodes them.
pub(super) type Words = SmallVec<[i64; 8]>;

pub(super) trait State: Clone + Eq + Hash + Send + 'static {
    /// How many words each has, if that is fixed.
    const WIDTH: Option<usize>;

    fn pack(words: &[i64]) -> Self;

    fn words(&self) -> Words;

    /// The same without a copy, where they are stored as they are.
    fn plain_words(&self) -> Option<&[i64]> {
        None
    }

    fn index(&self) -> Option<usize> {
        None
    }

    /// Takes one part from the front of some moves.
    #[inline(always)]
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
    fn plain_words(&self) -> Option<&[i64]> {
        Some(std::slice::from_ref(self))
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

    #[inline]
    fn plain_words(&self) -> Option<&[i64]> {
        Some(self)
    }

    /// Numbers the pairs square by square, so that a grid from the origin leaves no gaps.
    #[inline]
    fn index(&self) -> Option<usize> {
        let [a, b] = self.map(|number| number as u64);
        ((a | b) >> 31 == 0).then(|| if a < b { b * b + a } else { a * a + a + b })?.try_into().ok()
    }
}

/// The bits at the start of a short position that hold its width and its length.
const HEADER: u32 = 15;
/// From this many words on, a width is rounded up to a byte if that less than doubles it.
const LONG: usize = 64;
/// The largest number in a triple that has an index.
pub(super) const LARGEST_SIDE: i64 = 2000;
/// The limbs of a packed position that needs no allocation.
const INLINE: usize = 4;

/// Any position, with as many bits for each word as the widest needs.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Packed {
    /// The width has the lowest seven bits, and the length the next eight.
    Short(NonZeroU64, [u64; INLINE - 1]),
    /// The width and the length have the first limb to themselves.
    Long(Box<[u64]>),
}

/// A small code for `ESCAPE` and for small numbers of either sign.
#[inline(always)]
fn code(word: i64) -> u64 {
    (((word << 1) ^ (word >> 63)) as u64).wrapping_add(1)
}

#[inline(always)]
fn word(code: u64) -> i64 {
    let folded = code.wrapping_sub(1);
    (folded >> 1) as i64 ^ -((folded & 1) as i64)
}

/// Writes `width` bits for each word, after the lowest `used` bits of `limb`.
#[inline(always)]
fn fill(limbs: &mut [u64], (mut limb, mut used): (u64, u32), words: &[i64], width: u32) {
    let mut limbs = limbs.iter_mut();
    for &word in words {
        limb |= code(word) << used;
        used += width;
        if used >= u64::BITS {
            limbs.next().into_iter().for_each(|full| *full = limb);
            used -= u64::BITS;
            limb = code(word) >> 1 >> (width - used - 1);
        }
    }
    limbs.next().into_iter().for_each(|last| *last = limb);
}

fn unpack(limbs: &[u64], header: u64, start: usize) -> Words {
    let (width, length) = (header as usize & 0x7F, header as usize >> 7);
    let limb = |index: usize| u128::from(limbs.get(index).copied().unwrap_or(0));
    let at = |bit: usize| ((limb(bit / 64) | limb(bit / 64 + 1) << 64) >> (bit % 64)) as u64;
    let mut words = Words::from_elem(0, length);
    let eights = if (width, start) == (8, 64) { length / 8 } else { 0 };
    for (eight, limb) in words.as_chunks_mut::<8>().0.iter_mut().zip(&limbs[1..=eights]) {
        *eight = limb.to_le_bytes().map(|code| word(code.into()));
    }
    for (index, place) in words.iter_mut().enumerate().skip(8 * eights) {
        *place = word(at(start + index * width) & u64::MAX >> (64 - width));
    }
    words
}

impl Packed {
    /// Packs words that take `bits` bits in all, which is more than the first limb has.
    #[inline(never)]
    fn of_limbs(words: &[i64], header: u64, width: u32, bits: usize) -> Self {
        if bits + HEADER as usize > 64 * INLINE {
            let mut limbs: Box<[u64]> = std::iter::repeat_n(header, 1 + bits.div_ceil(64)).collect();
            // Most strings take a byte for each letter, and whole bytes are quicker to place.
            let (eights, rest) = if width == 8 { words.as_chunks::<8>() } else { (&[][..], words) };
            for (limb, eight) in limbs[1..].iter_mut().zip(eights) {
                *limb = u64::from_le_bytes(eight.map(|word| code(word) as u8));
            }
            fill(&mut limbs[1 + eights.len()..], (0, 0), rest, width);
            return Self::Long(limbs);
        }
        let mut limbs = [0; INLINE];
        fill(&mut limbs, (header, HEADER), words, width);
        let [first, rest @ ..] = limbs;
        Self::Short(NonZeroU64::new(first).unwrap_or(NonZeroU64::MIN), rest)
    }
}

impl Hash for Packed {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match *self {
            Self::Short(first, [second, third, fourth]) => {
                hasher.write_u128(u128::from(first.get()) | u128::from(second) << 64);
                if third | fourth != 0 {
                    hasher.write_u128(u128::from(third) | u128::from(fourth) << 64);
                }
            }
            Self::Long(ref limbs) => u64::hash_slice(limbs, hasher),
        }
    }
}

impl State for Packed {
    const WIDTH: Option<usize> = None;

    #[inline(always)]
    fn pack(words: &[i64]) -> Self {
        let width = words.iter().fold(1, |bits, &word| bits | code(word)).ilog2() + 1;
        let width = if words.len() >= LONG && width > 4 { width.max(8) } else { width };
        let (header, bits) = (u64::from(width) | (words.len() as u64) << 7, words.len() * width as usize);
        if bits + HEADER as usize > 64 {
            return Self::of_limbs(words, header, width, bits);
        }
        let codes = words.iter().rev().fold(0, |codes, &word| codes << width | code(word));
        Self::Short(NonZeroU64::new(codes << HEADER | header).unwrap_or(NonZeroU64::MIN), [0; INLINE - 1])
    }

    fn words(&self) -> Words {
        match *self {
            Self::Short(first, [second, third, fourth]) => {
                unpack(&[first.get(), second, third, fourth], first.get() % (1 << HEADER), HEADER as usize)
            }
            Self::Long(ref limbs) => unpack(limbs, limbs[0], 64),
        }
    }

    /// Numbers the triples cube by cube, so that a box from the origin leaves no gaps.
    #[inline]
    fn index(&self) -> Option<usize> {
        let Self::Short(first, _) = *self else { return None };
        let width = (first.get() % (1 << HEADER)).checked_sub(3 << 7).filter(|&width| width <= 16)?;
        let [a, b, c] =
            [0, 1, 2].map(|place| word(first.get() >> (u64::from(HEADER) + place * width) & ((1 << width) - 1)));
        let side = Some(a.max(b).max(c)).filter(|&side| a | b | c >= 0 && side <= LARGEST_SIDE)?;
        let within = match side {
            _ if a == side => b * (side + 1) + c,
            _ if b == side => (side + 1 + a) * (side + 1) + c,
            _ => (2 * side + 1) * (side + 1) + a * side + b,
        };
        usize::try_from(side.pow(3) + within).ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::config(2000))]

        #[test]
        fn a_packed_position_keeps_its_words(words in prop::collection::vec(any::<i64>(), 0..300), length in 0..40_usize, shift in 0..64) {
            let words = Vec::from_iter(words.iter().map(|&word| if word % 7 == 0 { i64::MIN } else { word >> shift }));
            for words in [&words[..], &words[..length.min(words.len())], &vec![i64::MIN; words.len()]] {
                prop_assert_eq!(&Packed::pack(words).words()[..], words);
            }
        }
    }

    #[test]
    fn the_triples_of_a_cube_have_the_first_indices() {
        let mut indices =
            Vec::from_iter((0..9 * 9 * 9).map(|n| Packed::pack(&[n / 81, n / 9 % 9, n % 9]).index().unwrap()));
        indices.sort_unstable();
        assert!(indices.into_iter().eq(0..9 * 9 * 9));
        for words in [&[1, -1, 2][..], &[i64::MIN, 2, 0], &[1, 2], &[1, 2, 3, 4], &[1 << 40, 0, 0]] {
            assert_eq!(Packed::pack(words).index(), None);
        }
    }
}
