//! The table for states that have an index: eight bytes an entry, and no lock.
//!
//! An index is scrambled one to one. The low bits of the result choose a bucket and the entry keeps all the others, so
//! two states never pass for each other. An entry is one atomic word: when threads race, one of them may lose what it
//! wrote, but no thread reads a mixture.

use std::sync::atomic::Ordering::Relaxed;

use super::knowledge::Knowledge;
use super::pages::{Bucket, Buckets};

/// The bits of an entry below its key. The place of the bucket tells those bits of the key.
const PAYLOAD: u64 = (1 << 13) - 1;
const _: () = assert!(PAYLOAD < Buckets::FEWEST as u64);
/// The lowest bits hold the first bits of the knowledge. The rest of the payload holds how much work the entry took,
/// from 1. An empty entry has 0.
const KNOWLEDGE_BITS: u32 = 10;
const KNOWLEDGE: u64 = (1 << KNOWLEDGE_BITS) - 1;
const MOST_EFFORT: u64 = PAYLOAD >> KNOWLEDGE_BITS;

const WAYS: usize = size_of::<Bucket>() / size_of::<u64>();

#[derive(Default)]
pub(super) struct Packed {
    buckets: Buckets,
}

/// Each step can be undone, so different indices have different keys. The high bits of a product are the best mixed, so
/// they choose the bucket. An empty entry hides the few keys below the size of a payload, which only costs time, and
/// the first step keeps the index 0 away from those.
#[inline]
pub(super) fn key(index: usize) -> u64 {
    let index = index as u64;
    (!index ^ index >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15).swap_bytes()
}

#[inline]
fn knowledge(entry: u64) -> Knowledge {
    Knowledge((entry & KNOWLEDGE) as u32)
}

fn effort(entry: u64) -> u64 {
    entry >> KNOWLEDGE_BITS & MOST_EFFORT
}

impl Packed {
    /// This value stands for any that is no smaller.
    pub(super) const LARGE: u64 = KNOWLEDGE >> 1;

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.buckets.count() == 0
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Knowledge {
        // Only the key's own entry comes out below the size of a payload.
        let entries = self.buckets.at(key as usize).0.iter();
        knowledge(entries.map(|entry| entry.load(Relaxed) ^ key & !PAYLOAD).fold(PAYLOAD + 1, u64::min))
    }

    /// Adds to what is known about a state. In a full bucket it replaces the entry that took the least work.
    pub(super) fn put(&self, key: u64, learnt: Knowledge, work: u64) {
        let bucket = &self.buckets.at(key as usize).0;
        let entries: [u64; WAYS] = std::array::from_fn(|way| bucket[way].load(Relaxed));
        let is_own = |entry: u64| entry ^ key <= PAYLOAD;
        let rank = |way: usize| if is_own(entries[way]) { 0 } else { 1 + effort(entries[way]) };
        // Ties fall to a way that depends on the key, so that no entry stays for ever.
        let ways = (0..WAYS).map(|way| (way + (key >> 32) as usize % WAYS) % WAYS);
        let way = ways.min_by_key(|&way| rank(way)).unwrap_or(0);
        let old = if is_own(entries[way]) { entries[way] } else { 0 };

        let known = knowledge(old).merge(learnt);
        let known = known.value().map_or(known, |value| Knowledge::exact(value.min(Self::LARGE)));
        let effort = u64::from(work.max(1).ilog2().div_ceil(2) + 1).clamp(effort(old), MOST_EFFORT);
        bucket[way].store(key & !PAYLOAD | effort << KNOWLEDGE_BITS | u64::from(known.0) & KNOWLEDGE, Relaxed);
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.buckets.count() * size_of::<Bucket>()) as u64
    }

    pub(super) fn grown_bytes(&self) -> u64 {
        (2 * self.bytes()).max((Buckets::FEWEST * size_of::<Bucket>()) as u64)
    }

    /// About how many entries can be added before too many buckets overflow, judging by a sample.
    pub(super) fn vacancies(&self) -> u64 {
        const EMPTY_IN_A_FULL_BUCKET: usize = 1;
        const SAMPLE: usize = 512;
        let sample = (0..SAMPLE.min(self.buckets.count())).flat_map(|index| &self.buckets.at(index).0);
        let empty = sample.filter(|entry| entry.load(Relaxed) == 0).count();
        (empty.saturating_sub(SAMPLE * EMPTY_IN_A_FULL_BUCKET) * (self.buckets.count() / SAMPLE)) as u64
    }

    /// Doubles the buckets if the system has the memory, and moves the entries whose next bit of key is 1.
    pub(super) fn grow(&mut self) {
        let count = self.buckets.count();
        if !self.buckets.double() {
            return;
        }
        for index in 0..count {
            for (old, new) in self.buckets.at(index).0.iter().zip(&self.buckets.at(index + count).0) {
                let entry = old.load(Relaxed);
                let moved = if entry as usize & count == 0 { 0 } else { entry };
                old.store(entry ^ moved, Relaxed);
                new.store(moved, Relaxed);
            }
        }
    }
}
