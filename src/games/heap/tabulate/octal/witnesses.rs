//! Marks the heaps that reach a value for which any split might do, by the splits that worked for earlier heaps.
//!
//! A split that reaches a value from one heap tends to do so from others, above all from those that are hard in the
//! same way. So while too many heaps are unmarked new splits are tried, and each that marks another is kept.

use super::Block;
use super::rows::BLOCK;
use super::vectors::{Bits, Vectors};

/// How many witnesses are read before asking whether every heap is marked.
const RUN: usize = 16;
/// Where one pass finds all of a heap's unmarked values, each costs only this much of a read.
const WORTH_WITH_LOOKUP: f32 = 0.8;
/// For each read at stake, how many new splits a block tries, and how long a list may grow.
const EFFORT: f32 = 0.5;
const LONGEST_LIST: f32 = 3.0;
const MOST_EFFORT: f32 = 8192.0;

/// The split that leaves a fixed heap, and another that is `shift` smaller than the heap split and is worth `partner`.
#[derive(Clone, Copy)]
struct Witness {
    shift: u16,
    partner: u16,
}

/// The witnesses of one value.
#[derive(Default)]
pub(super) struct Witnesses {
    list: Vec<Witness>,
    /// The next split to try: its partner among the frequent values, and its place among the heaps that suit it.
    rank: usize,
    round: usize,
}

impl Block {
    /// Adds to `marks` for as long as that pays, minding only the places that `wanted` has in every word.
    #[inline(always)]
    pub(super) fn with_witnesses<V: Vectors>(
        &self,
        vectors: V,
        value: usize,
        witnesses: &mut Witnesses,
        wanted: u64,
        mut marks: V::Row,
    ) -> V::Row {
        let (plan, rows) = (&self.plan, &self.plan.rows);
        let worth = if V::HAS_LOOKUP && plan.is_dense() { WORTH_WITH_LOOKUP } else { plan.worth[value] };
        let mut ignored = [!wanted; 8];
        ignored[7] |= u64::MAX << (BLOCK % 64);
        let ignored = vectors.row(ignored);
        for run in witnesses.list.chunks(RUN) {
            let mut found = vectors.row(Bits::default());
            for witness in run {
                let place = rows.place() - witness.shift as usize;
                found = vectors.or(found, rows.read(vectors, witness.partner as usize, place));
            }
            marks = vectors.or(marks, found);
            if vectors.are_equal(vectors.or(marks, ignored), vectors.row([u64::MAX; 8])) {
                return marks;
            }
        }

        // What the unmarked heaps would cost if they were searched one by one, in reads.
        let mut stake = vectors.count_zeros(vectors.or(marks, ignored)) as f32 * worth;
        let mut effort = (stake * EFFORT).min(MOST_EFFORT) as usize;
        while effort > 0 && stake * LONGEST_LIST > (witnesses.list.len() + 1) as f32 {
            effort -= 1;
            witnesses.rank += 1;
            if witnesses.rank >= plan.frequent.len() {
                (witnesses.rank, witnesses.round) = (0, witnesses.round + 1);
            }
            let partner = plan.frequent[witnesses.rank];
            let shifts = &plan.candidates[value ^ partner];
            let Some(place) = (witnesses.round as u32).checked_rem(shifts.len() as u32) else { continue };
            let shift = shifts[place as usize];
            let more = vectors.or(marks, rows.read(vectors, partner, rows.place() - shift as usize));
            if !vectors.are_equal(vectors.or(more, ignored), vectors.or(marks, ignored)) {
                marks = more;
                witnesses.list.push(Witness { shift, partner: partner as u16 });
                stake = vectors.count_zeros(vectors.or(marks, ignored)) as f32 * worth;
            }
        }
        marks
    }
}
