//! Numbers and lists of the shapes that programs get wrong, and that statements guarantee.

use foldhash::HashSet;

use crate::judge::generate::Random;

/// How single numbers are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Uniform,
    /// Every number of digits is about as likely.
    Spread,
    Least,
    Greatest,
    /// The bounds, 0 and their neighbours.
    Edges,
    /// Powers of two and their neighbours.
    Powers,
    /// Products of small primes, which have many divisors.
    Smooth,
    Squares,
    /// Multiples of this: of 2, of a round number, or of 2^32, which a 32-bit program takes for zeros.
    Multiples(u64),
    Odd,
}

impl Shape {
    /// With `is_wide`, one whose numbers reach the bounds.
    pub(super) fn pick(habit: &mut Random, is_wide: bool) -> Self {
        let modulus = [2, 2, 3, 10, 1000, 1 << 32][habit.index(6)];
        match habit.between(if is_wide { 5 } else { 0 }, 23) {
            0 | 1 => Self::Spread,
            2 | 3 => Self::Least,
            4 => Self::Powers,
            5..=7 => Self::Greatest,
            8 => Self::Edges,
            9 => Self::Smooth,
            10 => Self::Squares,
            11 | 12 => Self::Multiples(modulus),
            13 => Self::Odd,
            _ => Self::Uniform,
        }
    }

    pub(super) fn draw(self, random: &mut Random, low: i64, high: i64) -> i64 {
        let uniform = random.within(low, high);
        let (sign, largest) = if uniform < 0 { (-1, low.unsigned_abs()) } else { (1, high.unsigned_abs()) };
        let simplest = i128::from(0.clamp(low, high));
        let signed = |size: u64| sign * i128::from(size);
        let number = match self {
            Self::Uniform => return uniform,
            Self::Spread => simplest + signed(random.spread(0, largest - simplest.unsigned_abs() as u64)),
            Self::Least => simplest + signed(random.between(0, 2)),
            Self::Greatest => signed(largest) - signed(random.between(0, 5).saturating_sub(2)),
            Self::Edges => i128::from([low, high, high, 0][random.index(4)]) + [0, 0, 1, -1][random.index(4)],
            Self::Powers => {
                signed(1 << random.between(0, largest.max(1).ilog2().into())) + [0, 0, 1, -1][random.index(4)]
            }
            Self::Smooth => {
                let mut product = 1_u64;
                for _ in 0..48 {
                    let next = product.saturating_mul([2, 2, 2, 3, 3, 5, 7, 11, 13][random.index(9)]);
                    product = if next <= largest { next } else { product };
                }
                signed(product)
            }
            Self::Squares => signed(uniform.unsigned_abs().isqrt().pow(2)),
            Self::Multiples(modulus) if modulus > largest => return uniform,
            Self::Multiples(modulus) => signed(uniform.unsigned_abs() / modulus * modulus),
            Self::Odd => (uniform | 1).into(),
        };
        i64::try_from(number).ok().filter(|number| (low..=high).contains(number)).unwrap_or(uniform)
    }
}

/// `length` different numbers in a random order, of which there must be enough (by Floyd's algorithm).
pub(super) fn distinct(random: &mut Random, length: usize, low: i64, high: i64) -> Vec<i64> {
    let mut taken = HashSet::default();
    let mut pick = |back: usize| {
        let top = high.wrapping_sub_unsigned(back as u64);
        let number = random.within(low, top);
        let number = if taken.contains(&number) { top } else { number };
        taken.insert(number);
        number
    };
    let mut numbers: Vec<i64> = (0..length).rev().map(&mut pick).collect();
    random.shuffle(&mut numbers);
    numbers
}

/// A list of `shape`. `habit` decides its arrangement, in the same way for every length.
pub(super) fn list(
    (habit, random): (&mut Random, &mut Random),
    shape: Shape,
    length: usize,
    (low, high): (i64, i64),
    is_distinct: bool,
) -> Vec<i64> {
    if length == 0 {
        return Vec::new();
    }
    let (content, order, is_spoiled) = (habit.index(20), habit.index(10), habit.one_in(4));
    let has_room = high.abs_diff(low) >= length as u64 - 1;
    let mut some = |count: usize| -> Vec<i64> { (0..count).map(|_| shape.draw(random, low, high)).collect() };
    let mut numbers = match content {
        0 | 1 if has_room => {
            let first = shape.draw(random, low, high.wrapping_sub_unsigned(length as u64 - 1));
            let mut run: Vec<i64> = (0..length).map(|index| first + index as i64).collect();
            random.shuffle(&mut run);
            run
        }
        _ if is_distinct || (content < 4 && has_room) => distinct(random, length, low, high),
        4 | 5 => some(1).repeat(length),
        6 | 7 => {
            let few = some(content - 4);
            (0..length).map(|_| few[random.index(few.len())]).collect()
        }
        // Equal piles cancel, so these are often lost.
        8..=10 => {
            let mut half = some(length.div_ceil(2));
            half.extend(half.clone().into_iter().take(length / 2).rev());
            if content > 8 {
                random.shuffle(&mut half);
            }
            half
        }
        11 | 12 => {
            let mut numbers = some(length);
            let xor = numbers.iter().fold(0, |xor, number| xor ^ number);
            if let Some(number) = numbers.iter_mut().find(|number| (low..=high).contains(&(**number ^ xor))) {
                *number ^= xor;
            }
            numbers
        }
        _ => some(length),
    };
    if is_spoiled && !is_distinct && (4..=12).contains(&content) {
        numbers[random.index(length)] = random.within(low, high);
    }
    match order {
        0 | 1 => numbers.sort_unstable(),
        2 => numbers.sort_unstable_by(|a, b| b.cmp(a)),
        _ => {}
    }
    numbers
}
