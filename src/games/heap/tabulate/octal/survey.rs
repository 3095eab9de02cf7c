//! Marks the values that the heaps of a block reach by splitting into heaps from before the block.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Block;
use super::digit_sieve::DigitSieve;
use super::planes::Planes;
use super::rows::BLOCK;
use super::sieve::Missing;
use super::vectors::{BYTES, Bits, Vectors};
use super::witnesses::Witnesses;
use crate::theory::Budget;

/// How many values, and how many heaps, a thread takes on at a time.
const BATCH: usize = 4;
const HEAPS_AT_ONCE: usize = 24;
const WORDS: usize = BYTES / 8;
const EVEN_PLACES: u64 = u64::MAX / 3;

#[derive(Default)]
pub(super) struct Marks {
    /// For each value, the heaps that reach it.
    by_value: Vec<Mutex<Batch>>,
    era: usize,
    /// For each heap, the values that it reaches; see `word`. Empty until `gather`.
    by_heap: Vec<[Bits; 64]>,
    is_gathered: bool,
    /// One for each heap of a dense game, and otherwise none.
    pub(super) missing: Vec<Missing>,
    /// What the crowded probes add to `by_value`.
    crowded: Mutex<Vec<Bits>>,
    next_batch: AtomicUsize,
    next_partner: AtomicUsize,
}

#[derive(Default)]
struct Batch {
    marks: [Bits; BATCH],
    witnesses: [Witnesses; BATCH],
}

impl Marks {
    pub(super) fn reset(&mut self, span: usize, era: usize) {
        if std::mem::replace(&mut self.era, era) != era {
            self.by_value.clear();
        }
        self.by_value.resize_with(span / BATCH, Mutex::default);
        self.by_heap.clear();
        self.is_gathered = false;
        self.crowded.get_mut().expect("no thread panicked").clear();
        *self.next_partner.get_mut() = 0;
        self.missing.clear();
        *self.next_batch.get_mut() = 0;
    }

    /// Which of the values from `64 * index` on the heap at `place` in the block is known to reach.
    #[inline(always)]
    pub(super) fn word(&self, place: usize, index: usize) -> u64 {
        self.by_heap.get(index).map_or(0, |square| square[place % 64][place / 64 % WORDS])
    }
}

impl Block {
    /// Takes on batches of the current stage until none is left. Any number of threads may do so at once.
    #[inline(always)]
    pub(super) fn survey<V: Vectors>(&self, vectors: V, budget: &Budget) {
        if !self.marks.is_gathered {
            self.mark(vectors);
        } else if self.plan.is_dense() {
            self.find_missing(vectors, budget);
        }
    }

    #[inline(always)]
    fn mark(&self, vectors: impl Vectors) {
        let end = self.plan.sliced;
        if self.plan.probes.has_crowded() {
            let (mut copies, mut marks) = (Vec::new(), vec![[0; WORDS]; end]);
            while let Some(first) = claim(&self.marks.next_partner, BATCH, self.plan.span) {
                for partner in first..first + BATCH {
                    self.with_crowded_probes(vectors, partner, &mut copies, &mut marks);
                }
            }
            let mut all = self.marks.crowded.lock().expect("no thread panicked");
            unite(&mut marks, &all);
            *all = marks;
        }
        while let Some(first) = claim(&self.marks.next_batch, BATCH, end) {
            let batch = &mut *self.marks.by_value[first / BATCH].lock().expect("no thread panicked");
            for index in 0..BATCH {
                batch.marks[index] = match first + index {
                    value if value < end => self.reaching(vectors, value, &mut batch.witnesses[index]),
                    _ => [0; WORDS],
                };
            }
        }
    }

    #[inline(always)]
    fn find_missing<V: Vectors>(&self, vectors: V, budget: &Budget) {
        let mut places = || {
            // The byte sieve keeps eight times as much for each heap, and all of it should stay in the nearest cache.
            let count = if self.plan.has_byte_sieve { HEAPS_AT_ONCE / 3 } else { HEAPS_AT_ONCE };
            let first = claim(&self.marks.next_batch, count, BLOCK).filter(|_| budget.check().is_ok())?;
            Some(first..BLOCK.min(first + count))
        };
        #[cfg(target_arch = "x86_64")]
        if self.plan.has_byte_sieve {
            return super::byte_sieve::sift(self, &mut places);
        }
        if V::HAS_LOOKUP && !self.takes.unequal {
            return self.sift::<DigitSieve>(vectors, &mut places);
        }
        while let Some(places) = places() {
            for place in places {
                self.marks.missing[place].note(0, self.search_far(vectors, place), true);
            }
        }
    }

    /// Heaps that reach `value`: all that do so with a rare heap within the rows, and most others.
    #[inline(always)]
    fn reaching(&self, vectors: impl Vectors, value: usize, witnesses: &mut Witnesses) -> Bits {
        let total = self.start - self.takes.splitting[0];
        let needs_rare =
            |parity| if self.plan.mask.needs_rare(total + parity, value as u16) { EVEN_PLACES << parity } else { 0 };
        let by_rare = needs_rare(0) | needs_rare(1);
        let mut marks = vectors.load(&[0; BYTES]);
        if self.takes.unequal && value == 0 && self.start <= 2 * self.plan.rows.window() {
            // A row cannot tell equal parts from others, which matters while the rows reach back to half the heap.
            return [0; WORDS];
        }
        if by_rare != 0 {
            marks = self.with_scattered_probes(vectors, value);
        }
        if by_rare != u64::MAX {
            marks = self.with_witnesses(vectors, value, witnesses, !by_rare, marks);
        }
        vectors.bits(marks)
    }

    /// Turns the marks of each value into those of each heap, and adds the rare heaps beyond the rows.
    #[inline(always)]
    pub(super) fn gather(&mut self, vectors: impl Vectors) {
        let (marks, sliced) = (&mut self.marks, self.plan.sliced);
        marks.by_heap.resize(sliced.div_ceil(64), [[0; WORDS]; 64]);
        let batches = marks.by_heap.as_flattened_mut().as_chunks_mut().0.iter_mut();
        for (batch, found) in batches.zip(&mut marks.by_value).take(sliced.div_ceil(BATCH)) {
            *batch = found.get_mut().expect("no thread panicked").marks;
        }
        unite(marks.by_heap.as_flattened_mut(), marks.crowded.get_mut().expect("no thread panicked"));
        for square in &mut marks.by_heap {
            transpose::<32>(vectors, square);
            transpose::<16>(vectors, square);
            transpose::<8>(vectors, square);
            transpose::<4>(vectors, square);
            transpose::<2>(vectors, square);
            transpose::<1>(vectors, square);
        }
        for probe in &self.plan.probes.distant {
            for place in (probe.shift + 1).saturating_sub(self.start)..BLOCK {
                let value = usize::from(probe.value ^ self.values[self.start + place - probe.shift]);
                if let Some(square) = marks.by_heap.get_mut(value / 64).filter(|_| value > 0 || !self.takes.unequal) {
                    square[place % 64][place / 64] |= 1 << (value % 64);
                }
            }
        }
        *marks.next_batch.get_mut() = 0;
        marks.is_gathered = true;
        if self.plan.is_dense() {
            marks.missing.resize_with(BLOCK, Missing::default);
            self.planes.fill(&self.values, if self.plan.has_byte_sieve { Planes::SHORT_BYTE } else { u8::BITS });
        }
    }

    /// The least value that the heap at `place` does not reach with older heaps.
    #[inline(always)]
    fn search_far(&self, vectors: impl Vectors, place: usize) -> usize {
        for index in 0..self.plan.span / 64 {
            let mut open = !self.marks.word(place, index);
            while open != 0 {
                let value = 64 * index + open.trailing_zeros() as usize;
                if !self.takes.reaches_far(vectors, &self.values, self.start + place, self.start, value as u16) {
                    return value;
                }
                open &= open - 1;
            }
        }
        self.plan.span
    }
}

/// The start of a batch of `count` below `end` that no other thread has.
#[inline(always)]
fn claim(next: &AtomicUsize, count: usize, end: usize) -> Option<usize> {
    Some(next.fetch_add(count, Relaxed)).filter(|&first| first < end)
}

#[inline(always)]
fn unite(marks: &mut [Bits], more: &[Bits]) {
    marks.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(word, more)| *word |= more);
}

/// One of the six rounds that transpose each square of 64 by 64 bits.
#[inline(always)]
fn transpose<const STEP: usize>(vectors: impl Vectors, square: &mut [Bits; 64]) {
    let low_halves = u64::MAX / ((1 << STEP) + 1);
    for pair in square.chunks_exact_mut(2 * STEP) {
        let (upper, lower) = pair.split_at_mut(STEP);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            vectors.exchange(upper, lower, STEP, low_halves);
        }
    }
}
