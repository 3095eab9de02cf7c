use proptest::prelude::*;

use super::*;
use crate::testing::{BruteForce, config};
use crate::{Budget, Cancellation, ErrorKind, Settings};

fn of_values(values: Values) -> Table {
    let limits = vec![values.len() as u64 - 1];
    Table {
        player: None,
        scores: Vec::new(),
        limits,
        values,
        marks: Vec::new(),
        convention: Convention::Normal,
        evidence: Evidence::Proved,
    }
}

#[test]
fn every_kind_of_table_matches_brute_force() {
    let tables = [
        ("nim", Extent::to(4).with_piles(3)),
        ("kayles", Extent::to(12)),
        ("sub:2,5", Extent::to(6).with_piles(2).with_rows(3)),
        ("fibonacci", Extent::to(9)),
        ("coins:ruler", Extent::to(6)),
        ("wythoff", Extent::to(7)),
        ("wythoff", Extent::to(7).without_values()),
        ("euclid", Extent::to(6)),
        ("moore:2", Extent::to(3)),
        ("staircase", Extent::to(2).with_piles(4).without_values()),
        ("cram", Extent::to(4).with_rows(3)),
    ];
    for ((game, extent), convention) in
        tables.iter().flat_map(|table| [(table, Convention::Normal), (table, Convention::Misere)])
    {
        let mut solver = Solver::open(game, &Settings::default().with_convention(convention)).unwrap();
        let (table, mut brute) = (Table::over(&mut solver, extent).unwrap(), BruteForce::default());
        assert!(table.cells().flatten().count() > table.size() / 2, "{game}");
        for (index, cell) in table.cells().enumerate().filter_map(|(index, cell)| Some((index, cell?))) {
            let position = solver.position(table.numbers(index)).unwrap();
            let value = brute.value(&solver, position.components());
            assert_eq!(cell.outcome(), Outcome::win_if(value != 0), "{game} {position} {convention}");
            assert!(cell.value().is_none_or(|given| given == value), "{game} {position} {convention}");
        }
    }
}

#[test]
fn the_size_that_a_refusal_names_is_the_largest_that_fits() {
    let settings = Settings::default().with_budget(Budget::default().with_bytes(7000));
    let mut nim = Solver::open("nim", &settings).unwrap();
    let mut grid = |to| Table::over(&mut nim, &Extent::to(to).with_piles(2));
    let error = grid(u64::MAX).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
    assert!(error.to_string().ends_with("a table to 30 would fit"), "{error}");
    assert!(grid(30).is_ok() && grid(31).is_err());
}

#[test]
fn a_cancelled_table_says_how_far_it_got() {
    let cancellation = Cancellation::default();
    cancellation.cancel();
    let settings = Settings::default().with_budget(Budget::default().with_cancellation(cancellation));
    let error = Table::new(&mut Solver::open("nim", &settings).unwrap(), 100_000).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert!(error.to_string().contains("complete before"), "{error}");
}

#[test]
fn officers_has_its_known_rare_values() {
    let summary =
        Table::new(&mut Solver::new("officers").unwrap(), 40_000).unwrap().summary(&Budget::default()).unwrap();
    assert_eq!(summary.rare().map(|rare| (rare.heaps(), rare.last())), Some((1584, 20_627)));
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_summary_by_blocks_matches_the_plain_one(
        (length, seed) in (1..60_000_usize, any::<u64>()),
        largest in prop_oneof![1..300_u64, 1..65_536_u64],
        (mask, parity) in (1..8_u64, prop::option::of(0..2_u64)),
    ) {
        // After the first hundred heaps, a value that the mask calls rare is made common.
        let value = |heap: u64| {
            let value = ((heap ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % (largest + 1);
            let rare = u64::from((value & mask).count_ones() & 1) == parity.map_or(0, |parity| (heap ^ parity) & 1);
            if rare && heap >= 100 { value ^ 1 << mask.trailing_zeros() } else { value }
        };
        let table = of_values((0..length as u64).map(value).collect());
        let (fast, plain) = (table.summary(&Budget::default())?, table.summary_one_by_one(&Budget::default())?);
        prop_assert_eq!((fast.histogram(), fast.largest()), (plain.histogram(), plain.largest()));
        prop_assert_eq!(fast.rare().is_some(), length >= 1000);
        if let Some(rare) = fast.rare() {
            let heaps: Vec<u64> = (0..length as u64).filter(|&heap| rare.holds(heap, value(heap))).collect();
            prop_assert!(heaps.len() <= 100);
            prop_assert_eq!((rare.heaps(), Some(&rare.last())), (heaps.len() as u64, heaps.last()));
        }
    }
}
