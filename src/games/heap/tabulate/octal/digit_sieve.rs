//! The sieve for processors that look up only 16 bytes at once. It seeks 128 values, so most must be marked before.

use super::planes::Strides;
use super::sieve::Sieve;
use super::vectors::{DigitTables, STRIDE, Vectors};

const STRIDES_AT_ONCE: usize = 32;

/// Each bit of the index, as a byte of its own.
const SPREAD: [u64; 256] = {
    let (mut spread, mut bits) = ([0; 256], 1);
    while bits < 256 {
        spread[bits] = spread[bits / 2] << 8 | (bits % 2) as u64;
        bits += 1;
    }
    spread
};

#[derive(Default)]
pub(super) struct DigitSieve {
    runs: Vec<u16>,
    tables: DigitTables,
}

impl Sieve for DigitSieve {
    const RUN: usize = 16;
    const BATCH: (usize, usize) = (STRIDES_AT_ONCE, STRIDES_AT_ONCE);

    #[inline(always)]
    fn reset(&mut self, words: impl Iterator<Item = u64>) {
        self.runs.clear();
        for word in words {
            self.runs.extend([word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16]);
        }
    }

    #[inline(always)]
    fn members(&self, run: usize) -> u128 {
        self.runs[run].into()
    }

    /// Each run has its own bit in the tables.
    #[inline(always)]
    fn seek(&mut self, runs: impl Iterator<Item = usize>) {
        self.tables = DigitTables::default();
        let (mut low, mut high) = (0, 0);
        for (bit, run) in runs.enumerate() {
            let members = usize::from(self.runs[run]);
            (low, high) = (low | SPREAD[members % 256] << bit, high | SPREAD[members / 256] << bit);
            self.tables[1][run % 16] |= 1 << bit;
            self.tables[2][run / 16 % 16] |= 1 << bit;
        }
        self.tables[0] = (u128::from(high) << 64 | u128::from(low)).to_le_bytes();
    }

    #[inline(always)]
    fn sift(&mut self, vectors: impl Vectors, a: Strides<'_>, b: Strides<'_>) -> bool {
        // Hits are too irregular to branch on, so they are listed first and struck afterwards.
        let (mut hits, mut busy, tables) = ([0; STRIDES_AT_ONCE], 0_u32, self.tables);
        let strides = a[0].iter().zip(a[1]).zip(b[0].iter().zip(b[1]));
        for (places, (a, b)) in hits.iter_mut().zip(strides) {
            *places = vectors.sift([a.0, a.1], [b.0, b.1], &tables);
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
