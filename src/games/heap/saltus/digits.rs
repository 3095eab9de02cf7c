//! An automaton that guesses three numbers bit by bit, from the top, beside their XOR and a number near their sum.

use std::ops::RangeInclusive;

/// 0 for the number 0, and otherwise the least positive number with the same remainder by some odd modulus.
pub(super) type Class = u8;

/// What matters about the bits so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Reading {
    /// The number that is given, less the sum of the three.
    pub(super) shortfall: i64,
    pub(super) classes: [Class; 3],
}

pub(super) struct Automaton {
    odd: Class,
    /// From outside this range, the shortfall never comes back to one that is wanted.
    hopeful: RangeInclusive<i64>,
}

impl Automaton {
    pub(super) fn new(odd: Class, shortfalls: &RangeInclusive<i64>) -> Self {
        // A step doubles the shortfall, and adds from -3 to 1.
        Self { odd, hopeful: *shortfalls.start().min(&0)..=*shortfalls.end().max(&2) }
    }

    /// The class of a number with one more bit.
    pub(super) fn append(&self, class: Class, bit: bool) -> Class {
        (2 * class + Class::from(bit)).checked_sub(1).map_or(0, |less| less % self.odd + 1)
    }

    /// Where a bit of the given number and one of the XOR can lead, each time with the bit of the first number.
    pub(super) fn steps(&self, from: Reading, given: bool, xor: bool) -> impl Iterator<Item = (bool, Reading)> {
        let choices = [[false, false], [false, true], [true, false], [true, true]].into_iter();
        choices.filter_map(move |[first, second]| {
            let bits = [first, second, first ^ second ^ xor];
            let shortfall = 2 * from.shortfall + i64::from(given) - bits.map(i64::from).iter().sum::<i64>();
            let classes = [0, 1, 2].map(|index| self.append(from.classes[index], bits[index]));
            self.hopeful.contains(&shortfall).then_some((first, Reading { shortfall, classes }))
        })
    }

    /// How many zeros before the given number and the XOR make room for any of the three.
    pub(super) fn leading_zeros(&self) -> u64 {
        u64::from(i64::BITS - (-self.hopeful.start()).leading_zeros())
    }
}

pub(super) fn distinct(readings: impl Iterator<Item = Reading>) -> Vec<Reading> {
    let mut readings: Vec<Reading> = readings.collect();
    readings.sort_unstable();
    readings.dedup();
    readings
}
