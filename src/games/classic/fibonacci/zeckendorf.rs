//! A number as a sum of Fibonacci numbers of which no two are neighbours.

use num_bigint::BigUint;
use num_traits::Zero;

/// The distinct Fibonacci numbers that fit 64 bits.
const SMALL: [u64; 92] = {
    let (mut numbers, mut index) = ([1; 92], 2);
    numbers[1] = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// The smallest part of `number`. Zero has none.
pub(super) fn smallest_part(mut number: u64) -> Option<u64> {
    let fitting = SMALL.partition_point(|&part| part <= number);
    SMALL[..fitting].iter().rev().copied().find(|&part| {
        number = number.checked_sub(part).unwrap_or(number);
        number == 0
    })
}

/// F(n) and F(n + 1), by doubling.
fn neighbours(n: u64) -> (BigUint, BigUint) {
    if n == 0 {
        return (BigUint::ZERO, 1_u8.into());
    }
    let (a, b) = neighbours(n / 2);
    let (even, odd) = (&a * ((&b << 1) - &a), &a * &a + &b * &b);
    if n.is_multiple_of(2) { (even, odd) } else { (odd.clone(), even + odd) }
}

/// The n of each part F(n), the largest first. The parts themselves would take the square of the number's length.
pub(super) struct Zeckendorf(Vec<u64>);

impl Zeckendorf {
    pub(super) fn new(mut number: BigUint) -> Self {
        // Fibonacci numbers gain a bit in a little under 1.441 steps.
        let mut index = number.bits() * 1441 / 1000 + 3;
        let ((mut part, mut next), mut indices) = (neighbours(index), Vec::new());
        while !number.is_zero() {
            if part <= number {
                number -= &part;
                indices.push(index);
            }
            next -= &part;
            std::mem::swap(&mut part, &mut next);
            index -= 1;
        }
        Self(indices)
    }

    /// The parts, the smallest first.
    pub(super) fn ascending(&self) -> impl Iterator<Item = BigUint> {
        let mut index = self.0.last().copied().unwrap_or(0);
        let (mut part, mut next) = neighbours(index);
        self.0.iter().rev().map(move |&wanted| {
            while index < wanted {
                part += &next;
                std::mem::swap(&mut part, &mut next);
                index += 1;
            }
            part.clone()
        })
    }
}
