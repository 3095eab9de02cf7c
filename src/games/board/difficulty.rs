//! A guess at the work that a shape takes. It affects only the order of the search.

use super::geometry::{Geometry, degrees};
use super::lattice::Piece;
use super::word::Word;

/// The work grows exponentially with a weighted count of squares. The weights, in 64ths of a doubling, were fitted to
/// boards of 28 to 49 squares.
#[inline(always)]
pub(super) fn difficulty<W: Word>(geometry: &Geometry<W>, piece: Piece, set: W) -> u64 {
    let stride = geometry.stride;
    let [one, two, three, four] = degrees(set, stride);
    let blocks = set & set >> 1 & (set & set >> 1) >> stride;
    let in_blocks = blocks | blocks << 1 | (blocks | blocks << 1) << stride;
    let straight = set & (set << 1 & set >> 1 | set << stride & set >> stride);
    let stems = set & geometry.around(one ^ two);
    let more = 14 * one.count()
        + 7 * three.count()
        + 6 * four.count()
        + 4 * blocks.count()
        + 8 * (set ^ in_blocks).count()
        + 12 * straight.count()
        + 4 * (set & set >> stride).count()
        + if piece == Piece::Cross { 10 * one.count() + 24 * two.count() } else { 0 };
    let score = u64::from(more.saturating_sub(12 * stems.count() + 16 * (set.highest() / stride)));
    // The doubling stops where the word would overflow.
    let doublings = (score / 64).min(44);
    (64 + score - 64 * doublings) << doublings
}
