//! The field of nimbers of any size, by the same tower of extensions as on 64 bits.
//!
//! Throughout, a nimber is a1 X + a0, where X = 2^half is a Fermat power and X^2 = X + h with h = X / 2.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::product;

/// Half the bits of the least field that holds a nimber of `bits` bits.
fn half_of(bits: u64) -> u64 {
    bits.next_power_of_two() / 2
}

fn split(a: &BigUint, half: u64) -> (BigUint, BigUint) {
    let high = a >> half;
    let low = a ^ (&high << half);
    (high, low)
}

fn join(high: BigUint, low: BigUint, half: u64) -> BigUint {
    high << half | low
}

fn top_bit(bits: u64) -> BigUint {
    BigUint::one() << (bits - 1)
}

/// The nim product.
pub(crate) fn multiply(a: &BigUint, b: &BigUint) -> BigUint {
    if let (Some(a), Some(b)) = (a.to_u64(), b.to_u64()) {
        return product::multiply(a, b).into();
    }
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    // A nimber of a smaller field multiplies each block of that size on its own.
    let (mut long, mut short) = (long.to_u64_digits(), short.to_u64_digits());
    let block = short.len().next_power_of_two();
    short.resize(block, 0);
    long.resize(long.len().next_multiple_of(block), 0);
    let mut scratch = vec![0; 3 * block];
    long.chunks_exact_mut(block).for_each(|words| multiply_words(words, &short, &mut scratch));
    BigUint::new(long.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}

fn add_words(a: &mut [u64], b: &[u64]) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a ^= b);
}

/// Multiplies `a` by `b`. Their common length is a power of two.
fn multiply_words(a: &mut [u64], b: &[u64], scratch: &mut [u64]) {
    if let [a] = a {
        *a = product::multiply(*a, b[0]);
        return;
    }
    let half = a.len() / 2;
    let ((a0, a1), (b0, b1)) = (a.split_at_mut(half), b.split_at(half));
    if b1.iter().all(|&word| word == 0) {
        multiply_words(a0, b0, scratch);
        return multiply_words(a1, b0, scratch);
    }
    let (carried, scratch) = scratch.split_at_mut(half);
    let (b_sum, scratch) = scratch.split_at_mut(half);
    carried.copy_from_slice(a1);
    if carried.iter().any(|&word| word != 0) {
        multiply_words(carried, b1, scratch);
        times_top_bit(carried);
    }
    b_sum.copy_from_slice(b0);
    add_words(b_sum, b1);
    add_words(a1, a0);
    multiply_words(a1, b_sum, scratch);
    multiply_words(a0, b0, scratch);
    add_words(a1, a0);
    add_words(a0, carried);
}

/// Multiplies `a` by the top bit of its field, which is h X: the result is h (a1 + a0) X + h h a1.
fn times_top_bit(a: &mut [u64]) {
    if let [a] = a {
        *a = product::multiply(*a, 1 << 63);
        return;
    }
    let (a0, a1) = a.split_at_mut(a.len() / 2);
    a0.swap_with_slice(a1);
    add_words(a1, a0);
    times_top_bit(a1);
    times_top_bit(a0);
    times_top_bit(a0);
}

/// The quotient by a nimber that is not zero.
pub(crate) fn divide(a: &BigUint, divisor: &BigUint) -> BigUint {
    multiply(a, &inverse(divisor))
}

fn inverse(a: &BigUint) -> BigUint {
    if let Some(small) = a.to_u64() {
        return product::inverse(small).into();
    }
    let conjugate = a ^ (a >> half_of(a.bits()));
    divide(&conjugate, &multiply(a, &conjugate))
}

fn square_root(a: &BigUint) -> BigUint {
    if let Some(small) = a.to_u64() {
        return product::square_root(small).into();
    }
    let half = half_of(a.bits());
    let (a1, a0) = split(a, half);
    join(square_root(&a1), square_root(&(a0 ^ multiply(&a1, &top_bit(half)))), half)
}

/// An even p with p^2 + p = c. It lies in each field whose top bit is above `c`.
fn quadratic_root(c: &BigUint) -> BigUint {
    if c.is_zero() {
        return BigUint::ZERO;
    }
    // The high half solves p1^2 + p1 = c1, and the low half p0^2 + p0 = c0 + h p1^2.
    let half = half_of(c.bits() + 1);
    let ((c1, c0), h) = (split(c, half), top_bit(half));
    let mut p1 = quadratic_root(&c1);
    let mut rest = c0 ^ multiply(&multiply(&p1, &p1), &h);
    if rest.bit(half - 1) {
        // The other root, p1 + 1, adds h.
        p1.set_bit(0, true);
        rest ^= h;
    }
    join(p1, quadratic_root(&rest), half)
}

/// Whether adding `change` to `a` makes it smaller.
fn lowers(change: &BigUint, a: &BigUint) -> bool {
    change.bits().checked_sub(1).is_some_and(|top| a.bit(top))
}

/// Factors u and v of `change` such that u lowers `x` and v lowers `y`, given that `change` lowers their product.
///
/// They exist by the definition of the product as a mex; this finds them without a search.
pub(crate) fn lowering_factors(x: &BigUint, y: &BigUint, change: &BigUint) -> (BigUint, BigUint) {
    if x.is_one() {
        return (BigUint::one(), change.clone());
    }
    if y.is_one() {
        return (change.clone(), BigUint::one());
    }
    // The product is (x1 y0 + x0 y1 + x1 y1) X + x0 y0 + h x1 y1, and the top bit of `change` is in one of its terms.
    let half = half_of(x.bits().max(y.bits()));
    let ((x1, x0), (y1, y0), (d1, d0)) = (split(x, half), split(y, half), split(change, half));
    let h = top_bit(half);
    // The factors u1 (X + p) and v1 (X + q) give u1 v1 ((1 + p + q) X + p q + h).
    let with_roots = |(u1, v1): (BigUint, BigUint), p: &BigUint, q: &BigUint| {
        let (u0, v0) = (multiply(&u1, p), multiply(&v1, q));
        (join(u1, u0, half), join(v1, v0, half))
    };
    if d1.is_zero() {
        if lowers(&d0, &multiply(&x0, &y0)) {
            return lowering_factors(&x0, &y0, &d0);
        }
        let (quotient, leading) = lowering_factors(&h, &multiply(&x1, &y1), &d0);
        let p = quadratic_root(&(quotient ^ h));
        with_roots(lowering_factors(&x1, &y1, &leading), &p, &(&p ^ BigUint::one()))
    } else if lowers(&d1, &multiply(&x1, &y0)) {
        let (u1, v) = lowering_factors(&x1, &y0, &d1);
        (join(u1, divide(&d0, &v), half), v)
    } else if lowers(&d1, &multiply(&x0, &y1)) {
        let (u, v1) = lowering_factors(&x0, &y1, &d1);
        let v = join(v1, divide(&d0, &u), half);
        (u, v)
    } else {
        let p = square_root(&(divide(&d0, &d1) ^ h));
        with_roots(lowering_factors(&x1, &y1, &d1), &p, &p)
    }
}
