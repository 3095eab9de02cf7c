//! Marks the moves of a loop whose pile is quadratic in its counter, as in taking a square, by finite differences.

use super::context::Context;
use crate::rules::machine::Marks;

/// How many moves share one check.
const GROUP: usize = 4;

/// A polynomial of degree 2 or less, in the number of turns.
#[derive(Clone, Copy, Debug)]
struct Parabola {
    first: i64,
    /// The first and the second difference.
    slope: i64,
    bend: i64,
}

impl Parabola {
    fn through(first: i64, second: i64, third: i64) -> Option<Self> {
        let slope = second.checked_sub(first)?;
        Some(Self { first, slope, bend: third.checked_sub(second)?.checked_sub(slope)? })
    }

    fn at(self, turn: u32) -> i128 {
        let pairs = u64::from(turn) * u64::from(turn.saturating_sub(1)) / 2;
        i128::from(self.first) + i128::from(turn) * i128::from(self.slope) + i128::from(pairs) * i128::from(self.bend)
    }

    /// A number of turns, below 2^31, in none of which it is negative. It is all or nearly all of them if it only falls.
    fn turns(self) -> u32 {
        if self.first < 0 || self.slope >= 0 || self.bend > 0 {
            return 0;
        }
        let square = -(self.bend as f64) / 2.0;
        let (linear, constant) = (-(self.slope as f64) - square, self.first as f64);
        let root = 2.0 * constant / (linear + (linear * linear + 4.0 * square * constant).sqrt());
        // The rounding may be wrong, so only what is checked counts.
        let last = (root as u32).min(i32::MAX as u32 - 1);
        [last, last.saturating_sub(1)].into_iter().find(|&last| self.at(last) >= 0).map_or(0, |last| last + 1)
    }

    /// Marks the first of `count` moves, up to the group in which one is unknown, and gives their number.
    fn mark(self, marks: &Marks<'_>, count: u32) -> usize {
        let Some(last) = count.checked_sub(1) else { return 0 };
        let last_slope = i128::from(self.slope) + i128::from(last.saturating_sub(1)) * i128::from(self.bend);
        let is_monotonic = i128::from(self.slope.signum()) * last_slope >= 0 && self.slope != 0;
        let is_index = |turn| (0..marks.values.len() as i128).contains(&self.at(turn));
        if !(is_monotonic && is_index(0) && is_index(last)) {
            return 0;
        }
        let (mut index, mut slope, groups) = (self.first, self.slope, count as usize / GROUP);
        for group in 0..groups {
            let mut values = [0; GROUP];
            for value in &mut values {
                // SAFETY: the index is that of one of the `count` turns, so it lies between those of the two ends.
                *value = !unsafe { marks.values.get_unchecked(index as usize) } as usize;
                (index, slope) = (index.wrapping_add(slope), slope.wrapping_add(self.bend));
            }
            // An entry that is no value comes out larger than any.
            if values.iter().fold(0, |all, value| all | value) >= marks.reached.len() {
                return group * GROUP;
            }
            for value in values {
                // SAFETY: it is at most the OR of the group.
                unsafe { marks.reached.get_unchecked(value) }.set(marks.stamp);
            }
        }
        groups * GROUP
    }
}

impl Context {
    /// A number of turns for which the quadratic with these first three values stays at `least` or above.
    pub(in crate::rules) fn turns_above(&mut self, least: i64, first: i64, second: i64, third: i64) -> Option<usize> {
        let lowered = |parabola: Parabola| Parabola { first: first.saturating_sub(least), ..parabola };
        Some(Parabola::through(first, second, third).map_or(0, |parabola| lowered(parabola).turns()) as usize)
    }

    pub(in crate::rules) fn mark_parabola(
        &mut self,
        count: usize,
        first: i64,
        second: i64,
        third: i64,
    ) -> Option<usize> {
        let (parabola, count) = (Parabola::through(first, second, third), u32::try_from(count).unwrap_or(0));
        let done = self.with_caller(|caller, _| parabola.map_or(0, |parabola| parabola.mark(caller.marks, count)))?;
        self.memory.steps -= done as i64 / 2;
        Some(done)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::config(500))]

        #[test]
        fn a_parabola_marks_what_its_moves_would(
            (first, slope, bend) in (-5_i64..4100, -60_i64..60, -3_i64..=3),
            count in 0_u32..70,
            unknown in 0_usize..8000,
        ) {
            let value = |index: usize| (index as u32).wrapping_mul(2_654_435_761) % 251;
            let values = Vec::from_iter((0..4000).map(|index| if index == unknown { 0 } else { !value(index) }));
            let [reached, wanted] = [(); 2].map(|()| vec![Cell::new(0); 256]);
            let done = Parabola { first, slope, bend }.mark(&Marks { values: &values, reached: &reached, stamp: 7 }, count);
            let indices = (0..i64::from(count)).map(|turn| first + turn * slope + turn * (turn - 1) / 2 * bend);
            let known = Vec::from_iter(indices.take_while(|&index| (0..4000).contains(&index) && index != unknown as i64));
            known[..done].iter().for_each(|&index| wanted[value(index as usize) as usize].set(7));
            prop_assert_eq!(reached, wanted);
            if known.len() == count as usize && slope != 0 && slope * bend >= 0 {
                prop_assert!(done + GROUP > known.len());
            }
        }

        #[test]
        fn a_falling_parabola_is_counted_to_its_root(first in 0_i64..3000, slope in -90_i64..0, bend in -9_i64..=0) {
            let all = (0..).take_while(|turn| first + turn * slope + turn * (turn - 1) / 2 * bend >= 0).count() as u32;
            let turns = Parabola { first, slope, bend }.turns();
            prop_assert!(turns == all || turns + 1 == all);
        }
    }
}
