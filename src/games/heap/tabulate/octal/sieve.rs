//! Finds the least value that a heap of a dense game misses, in little more than one pass over its splits.
//!
//! The pass goes round and round, and looks only for the lowest open values. Each that is found makes room for a higher
//! one. The first to last a whole lap is the answer. Several heaps go round together, so that what they read stays in the
//! nearest cache.

use std::ops::Range;

use super::Block;
use super::vectors::{STRIDE, Sieve, Vectors};

/// How many strides are sifted before the sieve is brought up to date.
const STRIDES_AT_ONCE: usize = 32;
const BATCH: usize = STRIDES_AT_ONCE * STRIDE;

/// Each bit of the index, as a byte of its own.
const SPREAD: [u64; 256] = {
    let (mut spread, mut bits) = ([0; 256], 1);
    while bits < 256 {
        spread[bits] = spread[bits / 2] << 8 | (bits % 2) as u64;
        bits += 1;
    }
    spread
};

type Strides<'a> = [&'a [[u8; STRIDE]]; 2];

/// The low and the high bytes of the heaps before the block, in both orders, so that splits line up byte by byte.
#[derive(Default)]
pub(super) struct Planes {
    forward: [Vec<u8>; 2],
    backward: [Vec<u8>; 2],
}

impl Planes {
    /// It takes little time beside a block of a dense game.
    #[inline(always)]
    pub(super) fn fill(&mut self, values: &[u16]) {
        for (half, (forward, backward)) in self.forward.iter_mut().zip(&mut self.backward).enumerate() {
            forward.extend(values[forward.len()..].iter().map(|value| value.to_le_bytes()[half]));
            backward.clear();
            backward.extend(forward.iter().rev());
        }
    }

    /// The strides that cover `length` places from `first`. The splits that they add are legal too.
    #[inline(always)]
    fn strides(planes: &[Vec<u8>; 2], first: usize, length: usize) -> Strides<'_> {
        planes.each_ref().map(|plane| plane[first..][..length.next_multiple_of(STRIDE)].as_chunks().0)
    }
}

/// The values that no split has reached so far, in runs of 16.
#[derive(Default)]
pub(super) struct Open {
    runs: Vec<u16>,
    /// The lowest runs that are not empty, each with the batch from which it has been in the sieve.
    sought: [(usize, usize); 8],
    count: usize,
    /// The first run that has yet to be sought.
    next: usize,
    sieve: Sieve,
}

impl Open {
    #[inline(always)]
    fn reset(&mut self, words: impl Iterator<Item = u64>) {
        self.runs.clear();
        for word in words {
            self.runs.extend([word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16]);
        }
        (self.count, self.next) = (0, 0);
        self.refill(0);
    }

    /// Brings the sieve up to date before the batch `now`. Each run has its own bit in the tables.
    #[inline(always)]
    fn refill(&mut self, now: usize) {
        let mut count = 0;
        for index in 0..self.count {
            let entry = self.sought[index % 8];
            self.sought[count % 8] = entry;
            count += usize::from(self.runs[entry.0] != 0);
        }
        while count < 8 && self.next < self.runs.len() {
            self.sought[count] = (self.next, now);
            count += usize::from(self.runs[self.next] != 0);
            self.next += 1;
        }
        (self.count, self.sieve) = (count, Sieve::default());
        let (mut low, mut high) = (0, 0);
        for (bit, &(run, _)) in self.sought[..count].iter().enumerate() {
            let members = usize::from(self.runs[run]);
            (low, high) = (low | SPREAD[members % 256] << bit, high | SPREAD[members / 256] << bit);
            self.sieve[1][run % 16] |= 1 << bit;
            self.sieve[2][run / 16 % 16] |= 1 << bit;
        }
        self.sieve[0] = (u128::from(high) << 64 | u128::from(low)).to_le_bytes();
    }

    /// The least value, with the batch from which it has been sought.
    #[inline(always)]
    fn least(&self) -> Option<(usize, usize)> {
        let &(run, since) = self.sought[..self.count].first()?;
        Some((16 * run + self.runs[run].trailing_zeros() as usize, since))
    }

    /// Strikes the sums of `a` and `b` that the sieve catches, and says whether there were any.
    #[inline(always)]
    fn sift(&mut self, vectors: impl Vectors, a: Strides<'_>, b: Strides<'_>) -> bool {
        // Hits are too irregular to branch on, so they are listed first and struck afterwards.
        let (mut hits, mut busy, sieve) = ([0; STRIDES_AT_ONCE], 0_u32, self.sieve);
        let strides = a[0].iter().zip(a[1]).zip(b[0].iter().zip(b[1]));
        for (places, (a, b)) in hits.iter_mut().zip(strides) {
            *places = vectors.sift([a.0, a.1], [b.0, b.1], &sieve);
        }
        for (index, &places) in hits.iter().enumerate() {
            busy |= u32::from(places != 0) << index;
        }
        let is_hit = busy != 0;
        let (a, b) = (a.map(<[_]>::as_flattened), b.map(<[_]>::as_flattened));
        // A round strikes one hit of each stride, so that no strike has to wait for the one before.
        while busy != 0 {
            let mut round = std::mem::take(&mut busy);
            while round != 0 {
                let index = round.trailing_zeros() as usize % STRIDES_AT_ONCE;
                let place = index * STRIDE + hits[index].trailing_zeros() as usize;
                let value = usize::from(u16::from_le_bytes([a[0][place] ^ b[0][place], a[1][place] ^ b[1][place]]));
                self.runs[value / 16] &= !(1 << (value % 16));
                hits[index] &= hits[index] - 1;
                busy |= u32::from(hits[index] != 0) << index;
                round &= round - 1;
            }
        }
        is_hit
    }
}

impl Block {
    /// Gives `found` each of the `places`, with the least value that its heap does not reach with older heaps. Equal
    /// parts count.
    #[inline(always)]
    pub(super) fn sift(
        &self,
        vectors: impl Vectors,
        places: Range<usize>,
        opens: &mut Vec<(usize, Open)>,
        found: impl Fn(usize, usize),
    ) {
        opens.resize_with(places.len(), Default::default);
        for (entry, place) in opens.iter_mut().zip(places) {
            entry.0 = place;
            entry.1.reset((0..self.plan.span / 64).map(|index| !self.marks.word(place, index)));
        }
        // No heap has more splits into older heaps than this.
        let batches = (0..self.start / 2 + 1).step_by(BATCH);
        let lap = batches.len() * self.takes.splitting.len();
        let mut going = &mut opens[..];
        for (now, (take, offset)) in self
            .takes
            .splitting
            .iter()
            .flat_map(|take| batches.clone().map(move |offset| (take, offset)))
            .cycle()
            .enumerate()
        {
            let mut index = 0;
            while let Some((place, open)) = going.get_mut(index) {
                let least = open.least().unwrap_or((self.plan.span, now.wrapping_sub(lap)));
                if now.wrapping_sub(least.1) == lap {
                    found(*place, least.0);
                    going.swap(0, index);
                    going = &mut going[1..];
                    continue;
                }
                index += 1;
                let rest = self.start + *place - take;
                let first = rest.saturating_sub(self.start) + 1 + offset;
                let length = BATCH.min((rest / 2 + 1).saturating_sub(first));
                if length > 0 {
                    let small = Planes::strides(&self.planes.forward, first, length);
                    let large = Planes::strides(&self.planes.backward, self.start + first - 1 - rest, length);
                    if open.sift(vectors, small, large) {
                        open.refill(now + 1);
                    }
                }
            }
            if going.is_empty() {
                return;
            }
        }
    }
}
