//! Primes, factors and divisors of 64-bit numbers.

use std::iter::successors;
use std::sync::LazyLock;

use num_integer::Integer;
use smallvec::SmallVec;

const SIEVED: usize = 1 << 16;
/// Counting the primes up to n takes about n^(3/4) steps.
const LARGEST_COUNTED: u64 = 100_000_000_000;
/// Dividing by these is quicker than finding them any other way.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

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

/// Exact for every number of 64 bits.
pub(crate) fn is_prime(n: u64) -> bool {
    machine_prime::is_prime(n)
}

/// Every prime, by the sieve of Eratosthenes, one stretch after another.
pub(crate) fn ascending() -> impl Iterator<Item = u64> {
    let stretch = |start: u64| start..start + start.min(1 << 15);
    successors(Some(stretch(2)), move |last| Some(stretch(last.end))).flat_map(|numbers| {
        let mut is_prime = vec![true; (numbers.end - numbers.start) as usize];
        for factor in (2..=numbers.end.isqrt()).filter(|&factor| factor == 2 || factor % 2 == 1) {
            let first = numbers.start.next_multiple_of(factor).max(factor * factor) - numbers.start;
            is_prime.iter_mut().skip(first as usize).step_by(factor as usize).for_each(|flag| *flag = false);
        }
        numbers.zip(is_prime).filter_map(|(number, is_prime)| is_prime.then_some(number))
    })
}

/// Some proper divisor of an odd composite number, by Pollard's rho method with Brent's search for a cycle, in about
/// n^(1/4) steps.
fn proper_divisor(n: u64) -> u64 {
    // Montgomery's product is off by a power of two, which changes no common factor with `n`.
    let inverse = (0..5).fold(n, |inverse, _| inverse.wrapping_mul(2_u64.wrapping_sub(n.wrapping_mul(inverse))));
    let times = |left: u64, right: u64| {
        let wide = u128::from(left) * u128::from(right);
        let multiple = u128::from((wide as u64).wrapping_mul(inverse)) * u128::from(n);
        let (rest, is_negative) = ((wide >> 64) as u64).overflowing_sub((multiple >> 64) as u64);
        if is_negative { rest.wrapping_add(n) } else { rest }
    };
    let attempt = |shift: u64, batch: u64| {
        let (mut walker, mut length) = (2, 1);
        loop {
            let (anchor, mut product) = (walker, 1);
            for step in 1..=length {
                walker = times(walker, walker).wrapping_add(shift);
                product = times(product, walker.abs_diff(anchor));
                if step % batch == 0 || step == length {
                    match product.gcd(&n) {
                        1 => {}
                        common => return common,
                    }
                }
            }
            length *= 2;
        }
    };
    // One gcd serves a batch of steps, but a batch may catch every factor at once. The later attempts go step by step.
    let mut attempts = (1..).map(|shift| attempt(shift, if shift <= 2 { 128 } else { 1 }));
    attempts.find(|&common| common != n).unwrap_or(n)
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
                let small = SMALL_PRIMES.into_iter().find(|&prime| n.is_multiple_of(prime));
                small.unwrap_or_else(|| if is_prime(n) { n } else { proper_divisor(n) })
            }
        };
        if part == n { found.push(n) } else { pending.extend([part, n / part]) }
    }
    found.sort_unstable();
    found
}

/// The divisors, ascending, with 1 and `n`. 0 has none.
pub(crate) fn divisors(n: u64) -> Vec<u64> {
    let factors = factors(n);
    let mut divisors = Vec::with_capacity(factors.chunk_by(PartialEq::eq).map(|powers| powers.len() + 1).product());
    divisors.extend((n > 0).then_some(1));
    for powers in factors.chunk_by(PartialEq::eq) {
        for place in 0..divisors.len() * powers.len() {
            divisors.push(divisors[place] * powers[0]);
        }
    }
    divisors.sort_unstable();
    divisors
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
    fn small_numbers_agree_with_trial_division() {
        let primes: Vec<u64> = (0..80_000).filter(|&n| by_trial(n).len() == 1).collect();
        assert!((0..80_000).filter(|&n| is_prime(n)).eq(primes.iter().copied()));
        assert!(ascending().take(primes.len()).eq(primes));
        for n in (0..300).chain(65_500..65_600) {
            assert_eq!(divisors(n), Vec::from_iter((1..=n).filter(|&k| n % k == 0)));
        }
    }

    #[test]
    fn powers_and_products_of_large_primes_come_apart() {
        for expected in [&[999_999_937, 1_000_000_007][..], &[4_294_967_291; 2], &[2_097_143; 3], &[41; 11], &[257; 2]]
        {
            assert_eq!(&factors(expected.iter().product())[..], expected);
        }
        for prime in ascending().take(300) {
            for power in 1..=u64::MAX.ilog(prime) {
                assert_eq!(factors(prime.pow(power)).to_vec(), vec![prime; power as usize]);
            }
        }
    }

    #[test]
    fn primes_are_counted_on_both_sides_of_the_sieve() {
        for n in [0, 2, 100, 65_535, 65_536, 65_537, 70_001] {
            assert_eq!(count(n), Some((2..=n).filter(|&k| by_trial(k).len() == 1).count() as u64));
        }
    }
}
