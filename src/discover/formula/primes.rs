//! Factors of 64-bit numbers, and the count of primes.

use std::sync::LazyLock;

use num_integer::Integer;
use smallvec::SmallVec;

const SIEVED: usize = 1 << 16;
/// Counting the primes up to n takes about n^(3/4) steps.
const LARGEST_COUNTED: u64 = 100_000_000_000;
/// These decide the Miller-Rabin test for every number of 64 bits.
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

struct Sieve {
    least_factor: Vec<u16>,
    count: Vec<u16>,
}

static SIEVE: LazyLock<Sieve> = LazyLock::new(|| {
    let (mut least_factor, mut count) = (vec![0; SIEVED], vec![0; SIEVED]);
    for n in 2..SIEVED {
        count[n] = count[n - 1];
        if least_factor[n] == 0 {
            count[n] += 1;
            least_factor[n..].iter_mut().step_by(n).filter(|least| **least == 0).for_each(|least| *least = n as u16);
        }
    }
    Sieve { least_factor, count }
});

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// For an `n` that no witness divides.
fn is_prime(n: u64) -> bool {
    let zeros = (n - 1).trailing_zeros();
    let odd = (n - 1) >> zeros;
    WITNESSES.iter().all(|&witness| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = multiply(power, power, n);
            if odd >> bit & 1 == 1 { multiply(square, witness, n) } else { square }
        });
        let mut squares = std::iter::successors(Some(power), |&x| Some(multiply(x, x, n))).take(zeros as usize);
        power == 1 || squares.any(|x| x == n - 1)
    })
}

/// Some proper divisor of a composite number, by Pollard's rho method.
fn divisor(n: u64) -> u64 {
    let attempt = |shift: u128| {
        let next = |x: u64| ((u128::from(x) * u128::from(x) + shift) % u128::from(n)) as u64;
        let (mut slow, mut fast, mut common) = (2, 2, 1);
        while common == 1 {
            (slow, fast) = (next(slow), next(next(fast)));
            common = slow.abs_diff(fast).gcd(&n);
        }
        common
    };
    (1..).map(attempt).find(|&common| common != n).unwrap_or(n)
}

/// The prime factors, ascending and repeated. 0 and 1 have none.
pub(crate) fn factors(n: u64) -> SmallVec<[u64; 16]> {
    let mut found = SmallVec::new();
    let mut pending = SmallVec::<[u64; 8]>::from_slice(&[n]);
    while let Some(n) = pending.pop() {
        let part = match SIEVE.least_factor.get(usize::try_from(n).unwrap_or(usize::MAX)) {
            Some(0) => continue,
            Some(&least) => least.into(),
            None => {
                let small = WITNESSES.into_iter().find(|&prime| n.is_multiple_of(prime));
                small.unwrap_or_else(|| if is_prime(n) { n } else { divisor(n) })
            }
        };
        if part == n { found.push(n) } else { pending.extend([part, n / part]) }
    }
    found.sort_unstable();
    found
}

/// How many primes are at most `n`, unless that would take too long. It sieves only the quotients n / i.
pub(crate) fn count(n: u64) -> Option<u64> {
    if n < SIEVED as u64 {
        return Some(SIEVE.count[n as usize].into());
    }
    if n > LARGEST_COUNTED {
        return None;
    }
    let root = n.isqrt();
    let mut low: Vec<u64> = (0..=root).map(|i| i.saturating_sub(1)).collect();
    let mut high: Vec<u64> = (0..=root).map(|i| n / i.max(1) - 1).collect();
    for p in 2..=root {
        let before = low[p as usize - 1];
        if low[p as usize] == before {
            continue;
        }
        for i in 1..=root.min(n / (p * p)) {
            let inner = if i * p <= root { high[(i * p) as usize] } else { low[(n / (i * p)) as usize] };
            high[i as usize] -= inner - before;
        }
        for i in (p * p..=root).rev() {
            low[i as usize] -= low[(i / p) as usize] - before;
        }
    }
    Some(high[1])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn by_trial(mut n: u64) -> Vec<u64> {
        let (mut found, mut p) = (Vec::new(), 2);
        while p * p <= n {
            if n.is_multiple_of(p) {
                found.push(p);
                n /= p;
            } else {
                p += 1;
            }
        }
        found.extend((n > 1).then_some(n));
        found
    }

    proptest! {
        #![proptest_config(crate::testing::config(100))]

        #[test]
        fn factors_are_those_of_trial_division(a in 1..u64::from(u32::MAX), b in 1..100_000_u64) {
            let mut expected = [by_trial(a), by_trial(b)].concat();
            expected.sort_unstable();
            prop_assert_eq!(factors(a * b).to_vec(), expected);
        }
    }

    #[test]
    fn primes_are_counted_on_both_sides_of_the_sieve() {
        for n in [0, 2, 100, 65_535, 65_536, 65_537, 70_001] {
            assert_eq!(count(n), Some((2..=n).filter(|&k| by_trial(k).len() == 1).count() as u64));
        }
    }
}
