//! The kernel against trying every move.

use proptest::prelude::*;

use super::*;
use crate::testing::config;

fn open(game: &str, instructions: Instructions) -> Octal {
    Code::parse(game).map_or_else(|_| Octal::unequal_split(instructions), |code| Octal::new(&code, instructions))
}

fn plainly(game: &str, length: usize) -> Vec<u64> {
    let mut values = Values::default();
    open(game, Instructions::Portable).extend_plainly(&mut values, length, &Budget::default()).unwrap();
    values.iter().collect()
}

/// The game with each kernel that this processor can run, and a name for that kernel.
fn kernels(game: &str) -> Vec<(String, Octal)> {
    let best = open(game, Instructions::best());
    let others = Instructions::available().map(|family| Octal { has_byte_sieve: false, ..open(game, family) });
    let all = others.chain(best.has_byte_sieve.then_some(best));
    all.map(|octal| (format!("{:?}, byte sieve {}", octal.instructions, octal.has_byte_sieve), octal)).collect()
}

/// Compares a table that grows by `step` at a time, with each kernel.
fn check(game: &str, length: usize, step: usize, budget: &Budget) {
    let expected = plainly(game, length);
    for (kernel, mut octal) in kernels(game) {
        let mut values = Values::default();
        while values.len() < length {
            let next = length.min(values.len() + step);
            octal.extend(&mut values, next, budget).unwrap();
        }
        let wrong = values.iter().zip(&expected).position(|(value, &expected)| value != expected);
        assert_eq!((wrong, values.len()), (None, length), "{game} with {kernel}");
    }
}

proptest! {
    #![proptest_config(config(24))]

    /// A small budget shortens the rows, so that they slide and rare heaps fall beyond them.
    #[test]
    fn any_octal_code_agrees(game in "[04]\\.[0-7]{0,3}[4-7]", step in 1..3000_usize, bytes in 0..400_000_u64) {
        check(&game, 3500, step, &Budget::default().with_bytes(bytes).with_threads(1));
    }
}

#[test]
fn each_kind_of_plan_agrees() {
    // Sparse, sparse by the heap's parity, dense, with several takes, and with unequal parts.
    for (game, length) in [("0.161", 9000), ("0.106", 6000), ("0.007", 5000), ("0.376", 6000), ("grundys-game", 9000)] {
        check(game, length, 2500, &Budget::default().with_threads(1));
    }
    for game in ["0.14", "grundys-game"] {
        check(game, 7000, 7000, &Budget::default().with_bytes(0));
    }
}

#[test]
fn threads_change_nothing() {
    let table = |threads| {
        let (mut octal, mut values) = (open("0.6", Instructions::chosen()), Values::default());
        for length in [11_000, 20_000] {
            octal.extend(&mut values, length, &Budget::default().with_threads(threads)).unwrap();
            assert!(octal.block.as_ref().unwrap().plan.is_worth_sharing());
        }
        values
    };
    assert!(table(1) == table(3));
}

#[test]
fn values_beyond_the_reach_of_blocks_are_still_exact() {
    // No such game is small, so the table is made up: the splits of its next heap reach every value below 2^15.
    let mut values: Values = (0..=1 << 16).map(|heap| if heap < 1 << 15 { heap } else { 0 }).collect();
    let (mut octal, mut expected) = (open("4.", Instructions::chosen()), values.clone());
    let length = values.len() + 3;
    octal.extend(&mut values, length, &Budget::default()).unwrap();
    octal.extend_plainly(&mut expected, length, &Budget::default()).unwrap();
    assert!(values == expected && values.max() > u64::from(LARGEST_VALUE));
}

#[test]
fn values_that_share_an_entry_of_the_sieve_are_told_apart() {
    // A made-up table again, scattered over 13 bits and now and then 14, which is more than either sieve looks at.
    let scatter = |heap: u64| (heap * heap).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> if heap % 50 == 7 { 50 } else { 51 };
    let start: Values = (0..60_000).map(scatter).collect();
    let (length, mut expected) = (start.len() + 40, start.clone());
    open("0.44", Instructions::Portable).extend_plainly(&mut expected, length, &Budget::default()).unwrap();
    for (kernel, mut octal) in kernels("0.44") {
        let mut values = start.clone();
        octal.extend(&mut values, length, &Budget::default()).unwrap();
        assert!(values == expected && octal.block.unwrap().plan.is_dense(), "{kernel}");
    }
}
