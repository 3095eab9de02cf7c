//! The sieve for processors that look up 128 bytes at once and can pack the bytes that match: AVX-512 with VBMI2.
//!
//! It seeks 1,024 values, and a hit costs about one store. So it needs no marks to start from.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::Block;
use super::planes::{Planes, Strides};
use super::sieve::Sieve;
use super::vectors::{Portable, STRIDE, Vectors};

const LOW_BITS: u32 = Planes::SHORT_BYTE;
const STRIDES_AT_ONCE: usize = 64;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// [`Block::sift`] with this sieve, which must be available.
pub(super) fn sift(block: &Block, claim: &mut dyn FnMut() -> Option<Range<usize>>) {
    #[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
    fn compiled(block: &Block, claim: &mut dyn FnMut() -> Option<Range<usize>>) {
        block.sift::<ByteSieve>(Portable, claim);
    }
    assert!(is_available());
    // SAFETY: the processor has those features.
    unsafe { compiled(block, claim) }
}

/// Only `sift` makes one, so its methods may use the features that `is_available` asks for.
#[derive(Default)]
struct ByteSieve {
    /// A byte for each value, which is all ones while it is open. There is a power of two of them.
    open: Vec<__m512i>,
    /// Two tables for the low part of a value, and one for its run. It is caught if its entries share a bit.
    tables: Option<[__m512i; 3]>,
}

impl Sieve for ByteSieve {
    const RUN: usize = 1 << LOW_BITS;
    const BATCH: (usize, usize) = (8, STRIDES_AT_ONCE);

    #[inline(always)]
    fn reset(&mut self, words: impl Iterator<Item = u64>) {
        self.open.clear();
        // SAFETY: the processor has the features.
        unsafe {
            for word in words {
                self.open.push(_mm512_movm_epi8(word));
            }
            self.open.resize(self.open.len().next_power_of_two().max(2), _mm512_setzero_si512());
        }
    }

    #[inline(always)]
    fn members(&self, run: usize) -> u128 {
        let [low, high] = self.open.as_chunks().0[run];
        // SAFETY: the processor has the features.
        unsafe { u128::from(_mm512_movepi8_mask(high)) << 64 | u128::from(_mm512_movepi8_mask(low)) }
    }

    /// Each run has its own bit in the tables. Runs that are 64 apart share an entry.
    #[inline(always)]
    fn seek(&mut self, runs: impl Iterator<Item = usize>) {
        // SAFETY: the processor has the features.
        unsafe {
            let ([mut low, mut high, mut which], mut bit) = ([_mm512_setzero_si512(); 3], _mm512_set1_epi8(1));
            for run in runs {
                let [first, second] = self.open.as_chunks().0[run];
                low = _mm512_or_si512(low, _mm512_and_si512(first, bit));
                high = _mm512_or_si512(high, _mm512_and_si512(second, bit));
                which = _mm512_mask_add_epi8(which, 1 << (run % 64), which, bit);
                bit = _mm512_add_epi8(bit, bit);
            }
            self.tables = Some([low, high, which]);
        }
    }

    #[inline(always)]
    fn sift(&mut self, _: impl Vectors, a: Strides<'_>, b: Strides<'_>) -> bool {
        const ROOM: usize = (STRIDES_AT_ONCE + 1) * STRIDE;
        let Some([first, second, which]) = self.tables else { return false };
        let (mut parts, mut values) = ([[MaybeUninit::<u8>::uninit(); ROOM]; 2], [MaybeUninit::<u16>::uninit(); ROOM]);
        let ([lows, highs], values) = (parts.each_mut().map(|part| part.as_mut_ptr()), values.as_mut_ptr());
        let strides = a[0].iter().zip(a[1]).zip(b[0].iter().zip(b[1]));
        let mut count = 0;
        // SAFETY: the processor has the features. A stride adds at most its length to `count`, so a whole stride from
        // there is within the room. Only what has been written is read, and the mask keeps each strike within `open`.
        unsafe {
            let load = |bytes: &[u8; STRIDE]| bytes.as_ptr().cast::<__m512i>().read_unaligned();
            // Hits are too irregular to branch on, so the strides that have any are listed first.
            let (mut hits, mut busy) = ([0; STRIDES_AT_ONCE], 0_u64);
            for (hits, (a, b)) in hits.iter_mut().zip(strides) {
                let (low, high) = (_mm512_xor_si512(load(a.0), load(b.0)), _mm512_xor_si512(load(a.1), load(b.1)));
                let by_low = _mm512_permutex2var_epi8(first, low, second);
                *hits = _mm512_test_epi8_mask(by_low, _mm512_permutexvar_epi8(high, which));
            }
            for (index, hits) in hits.as_chunks::<8>().0.iter().enumerate() {
                let hits = _mm512_loadu_si512(hits.as_ptr().cast());
                busy |= u64::from(_mm512_test_epi64_mask(hits, hits)) << (8 * index);
            }
            if busy == 0 {
                return false;
            }
            while busy != 0 {
                let index = busy.trailing_zeros() as usize % STRIDES_AT_ONCE;
                for (half, part) in [lows, highs].into_iter().enumerate() {
                    let sums = _mm512_xor_si512(load(&a[half][index]), load(&b[half][index]));
                    _mm512_storeu_si512(part.add(count).cast(), _mm512_maskz_compress_epi8(hits[index], sums));
                }
                count += hits[index].count_ones() as usize;
                busy &= busy - 1;
            }
            // The list is filled up with its first hit, which may be struck again.
            for part in [lows, highs] {
                _mm512_storeu_si512(part.add(count).cast(), _mm512_set1_epi8(part.cast::<i8>().read()));
            }
            let mask = _mm512_set1_epi16((64 * self.open.len() - 1) as i16);
            for at in (0..count).step_by(32) {
                let low = _mm512_cvtepu8_epi16(_mm256_loadu_si256(lows.add(at).cast()));
                let high = _mm512_cvtepu8_epi16(_mm256_loadu_si256(highs.add(at).cast()));
                let whole = _mm512_or_si512(low, _mm512_slli_epi16::<LOW_BITS>(high));
                _mm512_storeu_si512(values.add(at).cast(), _mm512_and_si512(whole, mask));
            }
            let open = self.open.as_mut_ptr().cast::<u8>();
            for at in (0..count).step_by(8) {
                for index in at..at + 8 {
                    open.add(values.add(index).read().assume_init().into()).write(0);
                }
            }
        }
        true
    }
}
