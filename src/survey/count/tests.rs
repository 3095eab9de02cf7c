use num_bigint::BigInt;
use num_integer::Integer;
use proptest::prelude::*;

use super::modular::Multisets;
use super::transform::{Character, Histogram};
use super::*;
use crate::testing::{BruteForce, config};
use crate::theory::{Budget, ErrorKind, Period, Values};
use crate::{Rule, Settings};

fn open(game: &str, misere: bool) -> Solver {
    let convention = if misere { Convention::Misere } else { Convention::Normal };
    Solver::open(game, &Settings::default().with_convention(convention)).unwrap()
}

/// The losing and winning positions, each solved from the game's moves alone.
fn enumerated(solver: &mut Solver, census: &Census) -> [u64; 2] {
    let mut positions = vec![Vec::new()];
    for _ in 0..census.piles {
        let longer = |position: &Vec<u64>| {
            let least = position.last().copied().filter(|_| !census.ordered).unwrap_or(census.from);
            (least..=census.to).map(|pile| [&position[..], &[pile]].concat()).collect::<Vec<_>>()
        };
        positions = positions.iter().flat_map(longer).collect();
    }
    let (mut brute, mut counts) = (BruteForce::default(), [0; 2]);
    for numbers in positions {
        let position = solver.position(numbers).unwrap();
        counts[usize::from(brute.value(solver, position.components()) != 0)] += 1;
    }
    counts.map(|count| census.modulus.map_or(count, |modulus| count % modulus))
}

fn counted(solver: &mut Solver, census: &Census) -> [u64; 2] {
    let counts = census.count(solver).unwrap();
    [counts.losing(), counts.winning()].map(|count| count.to_u64().unwrap())
}

fn modulus() -> impl Strategy<Value = u64> {
    let awkward = vec![1 << 63, u64::MAX, u64::MAX - 58, 3_u64.pow(40), 1_000_000_000, 1_000_000_007, 37 * 37 * 41];
    prop_oneof![1..200_u64, 1..=u64::MAX, prop::sample::select(awkward)]
}

fn dense(values: impl Iterator<Item = u64>) -> Histogram {
    let mut counts = Vec::new();
    for value in values.map(|value| value as usize) {
        counts.resize(counts.len().max(value + 1), 0);
        counts[value] += 1;
    }
    Histogram::Dense(counts)
}

fn assert_same_transform(steps: Histogram, dense: Histogram) {
    assert_eq!([steps.count(0), steps.count(1)], [dense.count(0), dense.count(1)]);
    assert_eq!(steps.transform(&Budget::default()).unwrap(), dense.transform(&Budget::default()).unwrap());
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn counts_match_enumeration(
        game in prop::sample::select(vec![
            "nim", "bash:3", "sub:2..4", "sub:1,4", "kayles", "lasker", "allbut:2", "grundys-game", "moore:2", "staircase",
        ]),
        (piles, from, sizes) in (1..=4_u64, 0..3_u64, 1..5_u64),
        (ordered, misere) in any::<(bool, bool)>(),
        modulus in prop::option::of(1..40_u64),
    ) {
        let (mut solver, census) = (open(game, misere), Census { piles, from, to: from + sizes - 1, ordered, modulus });
        prop_assert_eq!(counted(&mut solver, &census), enumerated(&mut solver, &census));
    }

    #[test]
    fn remainders_match_exact_counts(
        (piles, from, sizes) in (1..40_u64, 0..1_u64 << 62, prop_oneof![1..9_u64, 1..1_u64 << 61]),
        ordered: bool,
        modulus in modulus(),
    ) {
        let census = Census { piles, from, to: from + sizes, ordered, modulus: None };
        let mut nim = open("nim", false);
        let (exact, reduced) = (census.count(&mut nim)?, census.with_modulus(modulus).count(&mut nim)?);
        prop_assert_eq!(exact.losing().signed() % modulus, reduced.losing().signed());
        prop_assert_eq!(exact.winning().signed() % modulus, reduced.winning().signed());
    }

    #[test]
    fn modular_multisets_match_the_recurrence(
        (odd, excess) in (prop_oneof![0..4_u64, 0..1_u64 << 61], prop_oneof![0..4_u64, 0..1_u64 << 61]),
        size in 1..300_u64,
        modulus in modulus(),
    ) {
        let (character, budget) = (Character { even: odd + excess, odd }, Budget::default());
        let spare_bits = if modulus.is_even() { 64 } else { 0 };
        let got = Multisets::new(size, modulus, spare_bits, &budget)?.count(character, &budget)?;
        let exact = power::exact_multisets(character, size, &budget)?;
        prop_assert!((got - exact).is_multiple_of(&(BigInt::from(modulus) << spare_bits)));
    }

    #[test]
    fn residues_transform_like_their_values(from in 0..300_u64, sizes in 1..300_u64, modulus in 1..400_u64, divisor in 1..6_u64) {
        let heaps = from..from + sizes;
        let values = dense(heaps.clone().map(|heap| heap % modulus / divisor));
        assert_same_transform(histogram::of_residues(heaps, modulus, divisor), values);
    }

    #[test]
    fn arithmetic_periods_transform_like_their_values(
        (from, sizes, saltus, copies) in (0..100_u64, 1..300_u64, 1..7_u64, 1..4_u64),
        early in prop::collection::vec(0..9_u64, 0..6),
        lifts in prop::collection::vec(0..3_u64, 18),
    ) {
        let (preperiod, length) = (early.len() as u64, saltus * copies);
        let repeating = (0..length).map(|heap| heap % saltus + lifts[heap as usize] * saltus);
        let values: Values = early.iter().copied().chain(repeating).collect();
        let period = Period { preperiod, length, saltus, evidence: Evidence::Proved, theorem: None };
        let value = |heap| values.get(period.reduce(heap).0 as usize) + period.reduce(heap).1 * saltus;
        let steps = histogram::of_arithmetic_period(from..from + sizes, &period, &values).unwrap();
        assert_same_transform(steps, dense((from..from + sizes).map(value)));
    }
}

#[test]
fn an_uneven_arithmetic_period_has_no_steps() {
    let period = Period { preperiod: 0, length: 3, saltus: 2, evidence: Evidence::Proved, theorem: None };
    assert!(histogram::of_arithmetic_period(0..100, &period, &[0, 0, 1].into_iter().collect()).is_none());
}

#[test]
fn a_proved_period_counts_like_the_table() {
    for game in ["kayles", "dawson", "sub:2,5,7", "allbut:2,3,7", "lasker"] {
        let mut solver = open(game, false);
        let table = crate::survey::Table::new(&mut solver, 5000).unwrap();
        let Histogram::Dense(counts) = dense(table.cells().skip(37).map(|cell| cell.unwrap().value().unwrap())) else {
            unreachable!()
        };
        let equal_pairs: u64 = counts.iter().map(|count| count * count).sum();
        assert_eq!(counted(&mut solver, &Census::new(2, 5000).with_smallest(37))[0], equal_pairs, "{game}");
    }
}

#[test]
fn components_of_two_numbers_are_counted() {
    for census in [Census::new(2, 12), Census::new(2, 12).unordered(), Census::new(4, 5).with_smallest(2)] {
        let mut wythoff = open("wythoff", false);
        assert_eq!(counted(&mut wythoff, &census), enumerated(&mut wythoff, &census));
    }
}

#[test]
fn invalid_piles_are_left_out_and_draws_are_counted() {
    let open = |text| Solver::from_rule(&Rule::new("rule.py", text), &Settings::default()).unwrap();
    let mut odd_nim = open("def valid(n):\n    return n % 2 == 1\ndef moves(n):\n    return list(range(n))\n");
    assert_eq!(counted(&mut odd_nim, &Census::new(2, 6)), [3, 6]);
    let mut stuck_at_two = open("def moves(n):\n    if n:\n        yield 2 if n == 2 else n - 1\n");
    let counts = Census::new(2, 2).with_smallest(0).count(&mut stuck_at_two).unwrap();
    assert_eq!([counts.losing(), counts.winning(), counts.drawn()].map(|count| count.to_u64()), [2, 2, 5].map(Some));
}

#[test]
fn three_nim_piles_below_a_power_of_two_are_lost_once_for_each_pair() {
    let counts = Census::new(3, (1 << 60) - 1).with_smallest(0).count(&mut open("nim", false)).unwrap();
    assert_eq!(counts.losing().signed(), BigInt::from(1) << 120);
}

#[test]
fn hopeless_questions_are_refused() {
    let kind = |game, misere, census: Census| census.count(&mut open(game, misere)).unwrap_err().kind();
    assert_eq!(kind("nim", false, Census::new(1_000_000, 100)), ErrorKind::Input);
    assert_eq!(kind("nim", false, Census::new(1_000_000, 1_000_000).unordered()), ErrorKind::Input);
    assert_eq!(kind("nim", false, Census::new(2, u64::MAX)), ErrorKind::Input);
    assert_eq!(kind("kayles", true, Census::new(20, 20)), ErrorKind::Undecided);
}
