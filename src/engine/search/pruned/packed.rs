//! The table for states that have an index: eight bytes an entry, and no lock.
//!
//! An index is scrambled one to one. The low bits of the result choose a bucket and the entry keeps all the others, so
//! two states never pass for each other. An entry is one atomic word: when threads race, one of them may lose what it
//! wrote, but no thread reads a mixture.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::knowledge::Knowledge;
use super::pages::{Block, Bucket};

/// The bits of an entry below its key. The table has at least 2 to this power of buckets.
const PAYLOAD_BITS: u32 = 13;
const PAYLOAD: u64 = (1 << PAYLOAD_BITS) - 1;
/// The lowest bits hold a value, or which of the first values are ruled out.
const VALUE_BITS: u32 = 9;
const EXACT: u64 = 1 << VALUE_BITS;
/// The highest bits of the payload hold how much work the entry took, from 1. An empty entry has 0.
const EFFORT_SHIFT: u32 = VALUE_BITS + 1;
const MOST_EFFORT: u64 = PAYLOAD >> EFFORT_SHIFT;

/// A key may stand in one half of its bucket. To look through all of it costs more than the extra room saves.
const WAYS: usize = 4;
const FEWEST_BUCKETS: usize = 1 << PAYLOAD_BITS;

/// A power of two of buckets. Each block but the first is as large as all before it, so doubling copies nothing.
#[derive(Default)]
pub(super) struct Packed {
    blocks: Vec<Block>,
    buckets: usize,
}

/// Each step can be undone, so different indices have different keys. An empty entry hides the few keys below the
/// size of a payload, which only costs time, and the first step keeps the index 0 away from those.
#[inline]
pub(super) fn key(index: usize) -> u64 {
    let key = (!index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let key = (key ^ key >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    key ^ key >> 32
}

#[inline]
fn knowledge(entry: u64) -> Knowledge {
    Knowledge((entry % EXACT + (entry & EXACT) * (u64::from(Knowledge::EXACT) / EXACT)) as u32)
}

fn effort(entry: u64) -> u64 {
    entry >> EFFORT_SHIFT & MOST_EFFORT
}

impl Packed {
    /// This value stands for any that is no smaller.
    pub(super) const LARGE: u64 = EXACT - 1;

    pub(super) fn is_empty(&self) -> bool {
        self.buckets == 0
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        let index = key as usize & (self.buckets - 1);
        let block = &self.blocks[((index | (FEWEST_BUCKETS - 1)).ilog2() + 1 - PAYLOAD_BITS) as usize];
        &block[index & (block.len() - 1)].0.as_chunks().0[(key >> 63) as usize]
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Knowledge {
        // Only the key's own entry comes out below the size of a payload.
        let nearest =
            self.bucket(key).iter().map(|entry| entry.load(Relaxed) ^ key & !PAYLOAD).fold(u64::MAX, u64::min);
        knowledge(if nearest <= PAYLOAD { nearest } else { 0 })
    }

    /// Adds to what is known about a state. In a full bucket it replaces the entry that took the least work.
    pub(super) fn put(&self, key: u64, learnt: Knowledge, work: u64) {
        let bucket = self.bucket(key);
        let entries: [u64; WAYS] = std::array::from_fn(|way| bucket[way].load(Relaxed));
        let is_own = |entry: u64| entry ^ key <= PAYLOAD;
        let rank = |way: usize| if is_own(entries[way]) { 0 } else { 1 + effort(entries[way]) };
        // Ties fall to a way that depends on the key, so that no entry stays for ever.
        let ways = (0..WAYS).map(|way| (way + (key >> 61) as usize) % WAYS);
        let way = ways.min_by_key(|&way| rank(way)).unwrap_or(0);
        let old = if is_own(entries[way]) { entries[way] } else { 0 };

        let known = knowledge(old).merge(learnt);
        let bits = known.value().map_or(u64::from(known.0) % EXACT, |value| EXACT | value.min(Self::LARGE));
        let effort = u64::from(work.max(1).ilog2().div_ceil(2) + 1).clamp(effort(old), MOST_EFFORT);
        bucket[way].store(key & !PAYLOAD | effort << EFFORT_SHIFT | bits, Relaxed);
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.buckets * size_of::<Bucket>()) as u64
    }

    pub(super) fn grown_bytes(&self) -> u64 {
        (2 * self.bytes()).max((FEWEST_BUCKETS * size_of::<Bucket>()) as u64)
    }

    /// About how many entries can be added before too many buckets overflow, judging by a sample.
    pub(super) fn vacancies(&self) -> u64 {
        const EMPTY_IN_A_FULL_BUCKET: usize = 2;
        const SAMPLE: usize = 256;
        let sample = self.blocks.iter().take(1).flat_map(|block| &block[..SAMPLE]);
        let empty = sample.flat_map(|bucket| &bucket.0).filter(|entry| entry.load(Relaxed) == 0).count();
        (empty.saturating_sub(SAMPLE * EMPTY_IN_A_FULL_BUCKET) * (self.buckets / SAMPLE)) as u64
    }

    /// Doubles the buckets if the system has the memory, and moves the entries whose next bit of key is 1.
    pub(super) fn grow(&mut self) {
        let Some(block) = Block::new(self.buckets.max(FEWEST_BUCKETS)) else { return };
        for (old, new) in self.blocks.iter().flat_map(|block| block.iter()).zip(block.iter()) {
            for (old, new) in old.0.iter().zip(&new.0) {
                let entry = old.load(Relaxed);
                let moved = if entry as usize & self.buckets == 0 { 0 } else { entry };
                old.store(entry ^ moved, Relaxed);
                new.store(moved, Relaxed);
            }
        }
        self.buckets += block.len();
        self.blocks.push(block);
    }
}
