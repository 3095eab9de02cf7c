use num_bigint::BigUint;
use proptest::prelude::*;

use super::*;
use crate::testing::config;

/// Numbers of every length, which often have whole halves of zeros.
fn numbers(words: usize) -> impl Strategy<Value = BigUint> {
    let word = prop_oneof![Just(0), Just(1), Just(1 << 31), any::<u32>(), any::<u32>()];
    let length = 1..=32 * words;
    (prop::collection::vec(word, words), length)
        .prop_map(|(words, bits)| BigUint::new(words) % (BigUint::from(1_u8) << bits))
}

fn nimbers() -> impl Strategy<Value = Nimber> {
    prop_oneof![any::<u64>(), numbers(2).prop_map(|number| number.try_into().unwrap())].prop_map(Nimber::new)
}

#[test]
fn small_products_are_the_mex_of_their_definition() {
    let mut table = [[0; 40]; 40];
    for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
        let lower = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
        let reached: Vec<u64> = lower.map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]).collect();
        table[a][b] = (0..).find(|value| !reached.contains(value)).unwrap();
        assert_eq!((Nimber::new(a as u64) * Nimber::new(b as u64)).get(), table[a][b]);
    }
}

#[test]
fn every_nimber_of_16_bits_has_its_logarithm() {
    for a in 0..1 << 16 {
        assert_eq!(product::multiply(a, 0xBEEF), product::by_halving(a, 0xBEEF, 16));
    }
}

#[test]
fn the_square_of_a_fermat_power_is_half_as_much_again() {
    for half in (0..12).map(|level| 1_u32 << level) {
        let power = BigUint::from(1_u8) << half;
        assert_eq!(wide::multiply(&power, &power), &power * 3_u8 / 2_u8);
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_operators_make_a_field(a in nimbers(), b in nimbers(), c in nimbers(), exponent in 0..40_usize) {
        prop_assert_eq!((a * b).get(), product::by_halving(a.get(), b.get(), 64));
        prop_assert_eq!(a * (b - c), [a * b, c * a].iter().sum::<Nimber>());
        prop_assert_eq!((a * b).checked_div(b), (b != Nimber::ZERO).then_some(a));
        prop_assert_eq!(a.sqrt() * a.sqrt(), a);
        prop_assert_eq!(a.pow(exponent as u64), std::iter::repeat_n(a, exponent).product::<Nimber>());
        prop_assert_eq!(a.pow(u64::MAX).get(), u64::from(a != Nimber::ZERO));
    }

    #[test]
    fn wide_nimbers_make_a_field(a in numbers(20), b in numbers(20), c in numbers(20)) {
        use wide::{divide, multiply};
        prop_assert_eq!(multiply(&multiply(&a, &b), &c), multiply(&multiply(&c, &b), &a));
        prop_assert_eq!(multiply(&a, &(&b ^ &c)), multiply(&a, &b) ^ multiply(&a, &c));
        prop_assert!(b == BigUint::ZERO || divide(&multiply(&a, &b), &b) == a);
    }

    #[test]
    fn every_smaller_value_is_one_move_from_a_product(x in numbers(8), y in numbers(8), noise in numbers(8), pick: usize) {
        let product = wide::multiply(&x, &y);
        let ones: Vec<u64> = (0..product.bits()).filter(|&place| product.bit(place)).collect();
        if !ones.is_empty() {
            let top = BigUint::from(1_u8) << ones[pick % ones.len()];
            let change = noise % &top + top;
            let (u, v) = wide::lowering_factors(&x, &y, &change);
            prop_assert!(&x ^ &u < x && &y ^ &v < y);
            prop_assert_eq!(wide::multiply(&u, &v), change);
        }
    }
}
