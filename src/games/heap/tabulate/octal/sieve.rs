//! Finds the least values that a heap of a dense game misses, in little more than one pass over its splits.
//!
//! The pass goes round and round, and looks only for the lowest open values. Each that is found makes room for a higher
//! one. The first to last a whole lap is the answer. Several heaps go round together, so that what they read stays in the
//! nearest cache.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Block;
use super::planes::Strides;
use super::vectors::{STRIDE, Vectors};

/// The values that no split of a heap has reached so far, in runs of equal length, and a filter for the lowest runs.
pub(super) trait Sieve: Default {
    /// The values in a run.
    const RUN: usize;
    /// The fewest and the most strides that are sifted before the filter is brought up to date. Within these limits, a
    /// batch has half as many as all before it.
    const BATCH: (usize, usize);

    /// Opens the values of `words`, 64 in each.
    fn reset(&mut self, words: impl Iterator<Item = u64>);

    /// Which values of a run are open.
    fn members(&self, run: usize) -> u128;

    /// Makes the filter catch the open values of these runs, which are at most eight. It may catch others too.
    fn seek(&mut self, runs: impl Iterator<Item = usize>);

    /// Strikes the sums of `a` and `b` that the filter catches, and says whether there were any.
    fn sift(&mut self, vectors: impl Vectors, a: Strides<'_>, b: Strides<'_>) -> bool;
}

/// The least values that a heap was not seen to reach with older heaps. It reaches every other value below the last.
#[derive(Default)]
pub(super) struct Missing([AtomicU32; 8]);

impl Missing {
    /// An entry without this bit ends the list.
    const IS_NOTED: u32 = 1 << 16;
    const IS_CERTAIN: u32 = 1 << 17;

    /// Notes the next value after the first `count`, and whether every split was tried for it. Says whether there is
    /// room for another.
    #[inline(always)]
    pub(super) fn note(&self, count: usize, value: usize, is_certain: bool) -> bool {
        self.0[count].store(value as u32 | Self::IS_NOTED | if is_certain { Self::IS_CERTAIN } else { 0 }, Relaxed);
        count + 1 < self.0.len()
    }

    /// Each value, and whether it is certain.
    #[inline(always)]
    pub(super) fn values(&self) -> impl Iterator<Item = (u16, bool)> {
        let entries = self.0.iter().map(|entry| entry.load(Relaxed)).take_while(|entry| entry & Self::IS_NOTED != 0);
        entries.map(|entry| (entry as u16, entry & Self::IS_CERTAIN != 0))
    }
}

/// One heap on its way round.
#[derive(Default)]
pub(super) struct Pass<S> {
    place: usize,
    sieve: S,
    /// The lowest runs that are not empty, each with the batch from which it has been sought.
    sought: [(usize, usize); 8],
    count: usize,
    /// The runs that have yet to be sought.
    waiting: Range<usize>,
}

impl<S: Sieve> Pass<S> {
    /// Brings the filter up to date before the batch `now`.
    #[inline(always)]
    fn refill(&mut self, now: usize) {
        let mut count = 0;
        for index in 0..self.count {
            let entry = self.sought[index % 8];
            self.sought[count % 8] = entry;
            count += usize::from(self.sieve.members(entry.0) != 0);
        }
        while count < 8
            && let Some(run) = self.waiting.next()
        {
            self.sought[count] = (run, now);
            count += usize::from(self.sieve.members(run) != 0);
        }
        self.count = count;
        self.sieve.seek(self.sought[..count].iter().map(|entry| entry.0));
    }

    /// Notes the least open values. Those that have lasted a lap of this many batches are certain.
    #[inline(always)]
    fn report(&self, missing: &Missing, now: usize, lap: usize) {
        let mut count = 0;
        for &(run, since) in &self.sought[..self.count] {
            let mut members = self.sieve.members(run);
            while members != 0 {
                if !missing.note(count, S::RUN * run + members.trailing_zeros() as usize, now - since >= lap) {
                    return;
                }
                (members, count) = (members & (members - 1), count + 1);
            }
        }
    }
}

impl Block {
    /// The batches of a lap: what the move takes, and which of its splits into older heaps are tried.
    fn batches<S: Sieve>(&self) -> Vec<(usize, Range<usize>)> {
        let (mut batches, mut strides) = (Vec::new(), 0);
        for &take in &self.takes.splitting {
            let mut offset = 0;
            // No heap has more splits into older heaps than this.
            while offset <= self.start / 2 {
                let length = (strides / 2).clamp(S::BATCH.0, S::BATCH.1);
                batches.push((take, offset..offset + length * STRIDE));
                (offset, strides) = (offset + length * STRIDE, strides + length);
            }
        }
        batches
    }

    /// Finds what the heaps of each range that `claim` gives miss. Equal parts count.
    #[inline(always)]
    pub(super) fn sift<S: Sieve>(&self, vectors: impl Vectors, mut claim: impl FnMut() -> Option<Range<usize>>) {
        let (batches, mut passes) = (self.batches::<S>(), Vec::<Pass<S>>::new());
        while let Some(places) = claim() {
            passes.resize_with(places.len(), Pass::default);
            for (pass, place) in passes.iter_mut().zip(places) {
                (pass.place, pass.count, pass.waiting) = (place, 0, 0..self.plan.span.div_ceil(S::RUN));
                pass.sieve.reset((0..self.plan.span / 64).map(|index| !self.marks.word(place, index)));
                pass.refill(0);
            }
            self.go_round(vectors, &batches, &mut passes);
        }
    }

    #[inline(always)]
    fn go_round<S: Sieve>(&self, vectors: impl Vectors, batches: &[(usize, Range<usize>)], mut going: &mut [Pass<S>]) {
        for (now, (take, batch)) in batches.iter().cycle().enumerate() {
            let mut index = 0;
            while let Some(pass) = going.get_mut(index) {
                if pass.count == 0 || now - pass.sought[0].1 == batches.len() {
                    match &self.marks.missing[pass.place] {
                        missing if pass.count == 0 => _ = missing.note(0, self.plan.span, true),
                        missing => pass.report(missing, now, batches.len()),
                    }
                    going.swap(0, index);
                    going = &mut going[1..];
                    continue;
                }
                index += 1;
                let rest = self.start + pass.place - take;
                let first = rest.saturating_sub(self.start) + 1 + batch.start;
                let length = batch.len().min((rest / 2 + 1).saturating_sub(first));
                if length > 0 {
                    let [small, large] = self.planes.splits(rest, first, length);
                    if pass.sieve.sift(vectors, small, large) {
                        pass.refill(now + 1);
                    }
                }
            }
            if going.is_empty() {
                return;
            }
        }
    }
}
