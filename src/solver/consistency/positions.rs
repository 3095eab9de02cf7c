//! Chooses the positions to test: around every number in the rule, of every magnitude, and in lists of many lengths.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Solved, largest};

/// Sums of a few such numbers still fit a rule's integers.
pub(super) const HUGE: i64 = 1_000_000_000_000_000_000;
const LONGEST_LIST: i64 = 2000;

pub(super) struct Positions<'a> {
    width: Option<usize>,
    /// The numbers in the rule, ascending.
    landmarks: &'a [i64],
    top: i64,
    random: Xoshiro256PlusPlus,
}

impl<'a> Positions<'a> {
    /// For positions of `width` numbers or lists, with numbers up to `top` unless the rule has larger ones.
    pub(super) fn new(width: Option<usize>, landmarks: &'a [i64], top: i64) -> Self {
        Self { width, landmarks, top, random: Xoshiro256PlusPlus::seed_from_u64(1) }
    }

    fn up_to(&mut self, most: i64) -> i64 {
        (self.random.next_u64() % (most as u64 + 1)) as i64
    }

    fn shuffled(&mut self, mut positions: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
        for place in 1..positions.len() {
            positions.swap(place, self.up_to(place as i64) as usize);
        }
        positions
    }

    /// All of them, in such an order that any first part is a fair sample.
    pub(super) fn all(&mut self, solved: &Solved) -> Vec<Vec<i64>> {
        let lowest = solved.levels.iter().map(|level| level.1).min().unwrap_or(0) as i64;
        let landmarks = Vec::from_iter(self.landmarks.iter().copied().filter(|&mark| mark >= (lowest / 4).max(3)));
        let (mut first, mut rest) = (Vec::new(), Vec::new());
        for &mark in &landmarks {
            for length in self.width.map_or(vec![1, 2, 3, 5, 9], |width| vec![width]) {
                for size in [mark, mark.saturating_add(1)] {
                    first.extend((0..if length == 1 { 1 } else { 8 }).map(|shape| self.shaped(size, length, shape)));
                }
            }
            for size in self.near(mark, &landmarks) {
                rest.push(self.any_shape(size));
            }
        }
        let sizes = self.magnitudes(solved.reach() as i64);
        for _ in 0..if self.width == Some(1) { 1 } else { 2 } {
            rest.extend(sizes.iter().map(|&size| self.any_shape(size)).collect::<Vec<_>>());
        }
        rest.extend(self.just_beyond(solved));
        first.extend(self.long_lists());
        first.extend(solved.suspects.iter().map(|&size| self.any_shape(size)));
        let (first, rest) = (self.shuffled(first), self.shuffled(rest));
        let count = first.len().max(rest.len());
        (0..count).flat_map(|index| [first.get(index), rest.get(index)]).flatten().cloned().collect()
    }

    /// Sizes at which a number of the rule may first make a difference, alone or with another.
    fn near(&mut self, mark: i64, others: &[i64]) -> Vec<i64> {
        let (mark, laps) = (i128::from(mark), i128::from(3 + self.up_to(1000)));
        let mut sizes = Vec::from_iter((-2..=6).map(|offset| mark + offset));
        for centre in [mark / 3, mark / 2, 2 * mark, 3 * mark, laps * mark, mark * mark] {
            sizes.extend([centre - 1, centre, centre + 1, centre + 2]);
        }
        for _ in 0..others.len().min(6) {
            let other = i128::from(others[self.up_to(others.len() as i64 - 1) as usize]);
            sizes.extend([mark + other, mark - other, laps * mark + other, mark * other]);
        }
        sizes.into_iter().filter_map(|size| i64::try_from(size).ok()).filter(|&size| size >= 0).collect()
    }

    /// Sizes of every magnitude, among them those that games like to single out.
    fn magnitudes(&mut self, reach: i64) -> Vec<i64> {
        let mut sizes = vec![self.top - 1, self.top];
        for bit in reach.max(2).ilog2() + 1..self.top.ilog2() {
            let power = 1_i64 << bit;
            sizes.extend([
                power + self.up_to(power - 1),
                power - 1 + i64::from(bit % 3),
                power / 2 * 3 + self.up_to(2),
            ]);
        }
        sizes.extend((2..self.top.ilog10()).flat_map(|digits| [10_i64.pow(digits) - 1, 10_i64.pow(digits)]));
        sizes
    }

    /// Positions a little larger than the solved ones, whose moves can often all be listed.
    fn just_beyond(&mut self, solved: &Solved) -> Vec<Vec<i64>> {
        let lengths = self.width.map_or(1..=10, |width| width..=width);
        let (count, mut positions) = (if self.width.is_some() { 48 } else { 12 }, Vec::new());
        for length in lengths {
            let level = solved.level(length) as i64;
            for index in 0..count {
                let size = level + self.up_to((level + 4) << (index % 4));
                positions.push(self.shaped(size, length, index % 12));
            }
        }
        positions
    }

    fn long_lists(&mut self) -> Vec<Vec<i64>> {
        let marks = self.landmarks.iter().filter(|&&mark| (4..LONGEST_LIST).contains(&mark));
        let lengths = Vec::from_iter(marks.flat_map(|&mark| [mark, mark + 1]).chain([11, 12, 16, 17, 33, 64, 100]));
        let mut lists = Vec::new();
        for length in if self.width.is_none() { lengths } else { Vec::new() } {
            let shapes = [(2, 0), (3, 1), (1, 2), (2, 2), (3, 7), (9, 7), (self.top / LONGEST_LIST, 7)];
            lists.extend(shapes.map(|(size, shape)| self.shaped(size, length as usize, shape)));
        }
        lists
    }

    fn any_shape(&mut self, size: i64) -> Vec<i64> {
        let length = self.width.unwrap_or_else(|| 1 + self.up_to(9) as usize);
        let shape = self.up_to(11) as usize;
        self.shaped(size, length, shape)
    }

    /// A position with `size` in it.
    fn shaped(&mut self, size: i64, length: usize, shape: usize) -> Vec<i64> {
        let (last, anywhere) = (length - 1, self.up_to(length as i64 - 1) as usize);
        let mut numbers: Vec<i64> = (0..length)
            .map(|place| match shape {
                0 | 1 | 3 => 0,
                2 => size,
                4 if place < 2 => size,
                4 => 0,
                5 => self.up_to(size.min(6)),
                6 if !self.landmarks.is_empty() => {
                    let mark = self.landmarks[self.up_to(self.landmarks.len() as i64 - 1) as usize];
                    mark.saturating_add(self.up_to(2))
                }
                8 => size - self.up_to(size.min(3)),
                _ => self.up_to(size),
            })
            .collect();
        numbers[[0, last, anywhere, anywhere, 0].get(shape).copied().unwrap_or(anywhere)] = size;
        numbers
    }

    /// `numbers` and the positions next to it, mostly larger.
    pub(super) fn around(numbers: &[i64]) -> Vec<Vec<i64>> {
        let places = Vec::from_iter((0..numbers.len()).filter(|&place| place < 3 || place + 1 == numbers.len()));
        let offsets = if numbers.len() == 1 { -1..=12 } else { -1..=4 };
        let moved = |offset: i64, only: Option<usize>| {
            let shift = |(place, &number): (usize, &i64)| {
                if only.map_or(number > 0, |only| only == place) {
                    number.saturating_add(offset).max(0)
                } else {
                    number
                }
            };
            Vec::from_iter(numbers.iter().enumerate().map(shift))
        };
        let choices = || places.iter().copied().map(Some).chain([None]);
        offsets.flat_map(|offset| choices().map(move |only| moved(offset, only))).collect()
    }

    /// Positions like `numbers` that a rule is more likely to call valid, and then some next to it.
    pub(super) fn mended(numbers: &[i64]) -> impl Iterator<Item = Vec<i64>> {
        (0..10).map(move |attempt| {
            let mut mended = numbers.to_vec();
            if attempt > 0 {
                mended.iter_mut().for_each(|number| *number = (*number).max(1));
            }
            if (2..6).contains(&attempt) {
                mended.sort_unstable();
            }
            if (4..6).contains(&attempt) {
                (0..).zip(&mut mended).for_each(|(place, number)| *number = number.saturating_add(place));
            }
            match attempt {
                3 | 5 => mended.reverse(),
                6.. => mended[0] = mended[0].saturating_add(attempt - 5),
                _ => {}
            }
            mended
        })
    }

    /// Positions about as large as `numbers` that are often lost: with one number that balances the others, with
    /// equal or even numbers, or a few stones away.
    pub(super) fn often_lost(numbers: &[i64]) -> impl Iterator<Item = Vec<i64>> {
        let place = (0..numbers.len()).min_by_key(|&place| numbers[place]).unwrap_or(0);
        let (own, top) = (numbers[place], largest(numbers));
        let others = || numbers.iter().enumerate().filter(|other| other.0 != place).map(|other| *other.1);
        let xor = |shift: i64, stride: usize| {
            let places = (place % stride..numbers.len()).step_by(stride).filter(|&other| other != place);
            places.fold(0, |xor, other| xor ^ numbers[other].saturating_add(shift)) - shift
        };
        let power = 1_i64 << top.max(1).ilog2();
        let balances =
            [xor(0, 1), xor(0, 2), xor(1, 1), others().fold(0, i64::saturating_add), top, top - 1, power, power - 1];
        let one_changed =
            balances.into_iter().chain((1..=24).map(move |offset| own.saturating_add(offset))).map(move |number| {
                let mut changed = numbers.to_vec();
                changed[place] = number.max(0);
                changed
            });
        let paired = Vec::from_iter((0..numbers.len()).map(|place| numbers[place & !1]));
        let [even, odd] = [0, 1].map(|parity| numbers.iter().map(|number| number & !1 | parity).collect());
        one_changed.chain([paired, even, odd]).filter(move |other| largest(other) >= top / 2)
    }
}
