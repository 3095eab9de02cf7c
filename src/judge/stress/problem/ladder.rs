//! Finds by trial how far exact search goes in one direction, with every trial a test too.

use crate::judge::generate::Random;
use crate::judge::problem::draw::Scale;

/// Whether an input is hard depends on its numbers too, so one that is beyond the search settles nothing.
const MISSES: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Direction {
    Numbers,
    Lengths,
    Both,
}

#[derive(Clone, Debug)]
pub(super) struct Ladder {
    direction: Direction,
    /// How many rungs were answered, and how often the next one was not.
    climbed: u32,
    misses: u32,
}

impl Ladder {
    pub(super) fn new(direction: Direction) -> Self {
        Self { direction, climbed: 0, misses: 0 }
    }

    fn scale(&self, rung: u32, random: &mut Random) -> Scale {
        // Many games double their states with each step of a length, so the low rungs are close.
        let low = [3, 5, 8, 12, 18, 28];
        let size =
            low.get(rung as usize).copied().unwrap_or_else(|| 1_u64.checked_shl(2 * rung - 6).unwrap_or(u64::MAX));
        let cases = random.spread(1, 30);
        match self.direction {
            Direction::Numbers => Scale { cases, lengths: random.between(1, 3), numbers: size.saturating_mul(size) },
            Direction::Lengths => Scale { cases: cases.div_ceil(8), lengths: size, numbers: random.between(2, 4) },
            Direction::Both => Scale { cases: cases.div_ceil(4), lengths: size, numbers: size },
        }
    }

    /// The rung to try next: the one above while there is hope, and after that any that was answered.
    pub(super) fn next(&self, random: &mut Random) -> (u32, Scale) {
        let top = self.climbed.saturating_sub(1);
        let rung = if self.misses < MISSES { self.climbed } else { top - random.spread(0, top.into()) as u32 };
        (rung, self.scale(rung, random))
    }

    /// `is_last` says that no higher rung has larger inputs.
    pub(super) fn learn(&mut self, rung: u32, is_answered: bool, is_last: bool) {
        if rung == self.climbed && self.misses < MISSES {
            self.climbed += u32::from(is_answered);
            self.misses = if is_answered { MISSES * u32::from(is_last) } else { self.misses + 1 };
        }
    }

    /// Whether `scale` is past any length or number that an input can hold.
    pub(super) fn is_last(&self, scale: Scale) -> bool {
        match self.direction {
            Direction::Numbers => scale.numbers == u64::MAX,
            Direction::Lengths | Direction::Both => scale.lengths >= 1 << 18,
        }
    }
}
