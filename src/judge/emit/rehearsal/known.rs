//! The table of a rehearsal. It knows a position by a hash of 64 bits alone, which keeps millions of them small. A
//! collision could only spoil an estimate or fail a check: no answer of a rehearsal goes into a program.

use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use foldhash::quality;
use hashbrown::HashMap;

use super::Goal;

/// From the [`fingerprint`] of a position to its answer.
pub(super) type Known = HashMap<u64, i64, BuildHasherDefault<Identity>>;

#[derive(Default)]
pub(super) struct Identity(u64);

impl Hasher for Identity {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint;
    }
}

/// Positions that differ only in the last bits of their one or two numbers get neighbouring places in the table, since
/// a search meets them together. The table takes the place from the low bits, and tells entries apart by the high ones.
#[inline]
pub(super) fn fingerprint(goal: Goal, player: u8, position: &[i64]) -> u64 {
    let table = match goal {
        Goal::Value => 0,
        Goal::Score => 1,
        Goal::HasMoves => 2,
        Goal::Outcome { is_misere } => 3 + u64::from(is_misere),
        Goal::Node { is_misere } => 5 + u64::from(is_misere),
    };
    let hasher = quality::FixedState::with_seed(16 * position.len() as u64 + 2 * table + u64::from(player));
    let (tile, place) = match *position {
        [n] => (hasher.hash_one(n >> 4), n & 15),
        [a, b] => (hasher.hash_one((a >> 2, b >> 2)), (a & 3) << 2 | b & 3),
        _ => return hasher.hash_one(position),
    };
    tile ^ place as u64 ^ (place as u64) << 60
}
