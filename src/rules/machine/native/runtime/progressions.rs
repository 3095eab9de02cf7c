//! Marks at once the moves of a loop whose parts run through arithmetic progressions, as in taking any number of
//! stones or splitting a pile anywhere. Their values lie side by side in the table, so vectors can read them.

use super::context::Context;
use crate::rules::machine::Marks;
use crate::theory::Instructions;

/// How many moves are looked at together.
const CHUNK: usize = 512;

/// The indices of one part of some moves.
#[derive(Clone, Copy, Debug)]
struct Progression {
    first: i64,
    step: i64,
}

impl Progression {
    /// XORs the values of the part into `totals`, and gives their OR, in which an unknown one sets every bit.
    #[inline(always)]
    fn add_to(self, totals: &mut [u32], done: usize, entries: &[u32]) -> Option<u32> {
        let at = |turn: usize| usize::try_from(self.step.checked_mul(turn as i64)?.checked_add(self.first)?).ok();
        let (first, last) = (at(done)?, at(done + totals.len() - 1)?);
        let entries = entries.get(first.min(last)..=first.max(last))?;
        let add = |bits: u32, (total, entry): (&mut u32, &u32)| {
            *total ^= !entry;
            bits | !entry
        };
        let (totals, stride) = (totals.iter_mut(), self.step.unsigned_abs() as usize);
        Some(match self.step {
            1 => totals.zip(entries).fold(0, add),
            -1 => totals.zip(entries.iter().rev()).fold(0, add),
            0 => totals.zip(std::iter::repeat(&entries[0])).fold(0, add),
            2.. => totals.zip(entries.iter().step_by(stride)).fold(0, add),
            _ => totals.zip(entries.iter().rev().step_by(stride)).fold(0, add),
        })
    }
}

/// Marks the first of `count` moves, up to the chunk in which one is unknown, and gives their number.
#[inline(always)]
fn mark(marks: &Marks<'_>, parts: &[Progression], count: usize) -> usize {
    let (mut totals, mut done, mut small) = ([0; CHUNK], 0, 0_u64);
    while done < count {
        let totals = &mut totals[..CHUNK.min(count - done)];
        let mut bits = 0;
        for part in parts {
            bits |= part.add_to(totals, done, marks.values).unwrap_or(u32::MAX);
        }
        // The XOR is at most the OR.
        if bits as usize >= marks.reached.len() {
            break;
        }
        if bits < u64::BITS {
            small |= totals.iter().fold(0, |set, total| set | 1 << (total % u64::BITS));
        } else {
            totals.iter().for_each(|&total| marks.reached[total as usize].set(marks.stamp));
        }
        totals.fill(0);
        done += totals.len();
    }
    while small != 0 {
        marks.reached[small.trailing_zeros() as usize].set(marks.stamp);
        small &= small - 1;
    }
    done
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn mark_avx2(marks: &Marks<'_>, parts: &[Progression], count: usize) -> usize {
    mark(marks, parts, count)
}

fn mark_with(instructions: Instructions, marks: &Marks<'_>, parts: &[Progression], count: usize) -> usize {
    match instructions {
        // SAFETY: a family of instructions is only ever chosen if the processor has it.
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2 | Instructions::Avx512 => unsafe { mark_avx2(marks, parts, count) },
        _ => mark(marks, parts, count),
    }
}

impl Context {
    fn mark_parts(&mut self, parts: &[Progression], count: usize) -> Option<usize> {
        let count = count.min(self.value_count);
        let done = self.with_caller(|caller, _| mark_with(Instructions::chosen(), caller.marks, parts, count))?;
        self.memory.steps -= done as i64 / 4;
        Some(done)
    }

    pub(in crate::rules) fn mark_singles(&mut self, count: usize, first: i64, step: i64) -> Option<usize> {
        self.mark_parts(&[Progression { first, step }], count)
    }

    pub(in crate::rules) fn mark_pairs(
        &mut self,
        count: usize,
        first: i64,
        step: i64,
        other: i64,
        stride: i64,
    ) -> Option<usize> {
        self.mark_parts(&[Progression { first, step }, Progression { first: other, step: stride }], count)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::config(200))]

        #[test]
        fn a_progression_marks_what_its_moves_would(
            parts in prop::collection::vec((-5_i64..4100, -3_i64..=3), 1..=2),
            count in 1_usize..1500,
            bound in prop::sample::select(&[2_u32, 64, 4096][..]),
            unknown in 0_usize..12_000,
        ) {
            let value = |index: usize| (index as u32).wrapping_mul(2_654_435_761) % 4093 % bound;
            let values = Vec::from_iter((0..4000).map(|index| if index == unknown { 0 } else { !value(index) }));
            let parts = Vec::from_iter(parts.into_iter().map(|(first, step)| Progression { first, step }));
            let total = |turn: usize| parts.iter().try_fold(0, |total, part| {
                let index = usize::try_from(part.first + part.step * turn as i64).ok()?;
                (index < 4000 && index != unknown).then(|| total ^ value(index))
            });
            let known: Vec<u32> = (0..count).map_while(total).collect();
            let expected = if known.len() == count { count } else { known.len() / CHUNK * CHUNK };
            let mut wanted = vec![Cell::new(0); bound as usize];
            known[..expected].iter().for_each(|&total| wanted[total as usize] = Cell::new(7));
            for instructions in Instructions::available() {
                let reached = vec![Cell::new(0); bound as usize];
                let marks = Marks { values: &values, reached: &reached, stamp: 7 };
                prop_assert_eq!(mark_with(instructions, &marks, &parts, count), expected);
                prop_assert_eq!(&reached, &wanted);
            }
        }
    }
}
