//! Patterns with a saltus against tables and plain lists of moves.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::Pattern;
use crate::engine::ruleset::all_moves;
use crate::games::heap::{Code, Rules, certificate, tabulate};
use crate::testing::config;
use crate::theory::{Period, Values};
use crate::{Budget, Component, Evidence, Number, Outcome, Solver};

fn table(code: &Code, length: usize) -> Values {
    let mut values = Values::default();
    tabulate::for_rules(&Rules::Code(code.clone())).extend(&mut values, length, &Budget::default()).unwrap();
    values
}

fn is_proved(code: &Code, values: &Values, period: &Period) -> bool {
    Pattern::proved(code, values, period, &Budget::default()).unwrap().is_some()
}

fn holds(values: &Values, period: &Period) -> bool {
    let (start, length) = (period.preperiod as usize, period.length as usize);
    (start + length..values.len()).all(|heap| values.get(heap) == values.get(heap - length) + period.saltus)
}

/// Short tables suggest many patterns that break later.
#[test]
fn a_suggested_pattern_is_proved_exactly_when_it_lasts() {
    let (mut proved, mut refuted) = (0, 0);
    for digits in (1..0x1000).step_by(23).chain((1..0x100).map(|digits| digits * 16)) {
        let code = Code::parse(&format!("{}.{digits:03x}", [0, 0, 4, 8][digits % 7 % 4])).unwrap();
        let values = table(&code, 400);
        let suggested =
            |end| certificate::suggested_saltus(&code, &values.iter().take(end).collect(), &Budget::default());
        let mut periods: Vec<Period> = (4..48).filter_map(|end| suggested(end).unwrap()).collect();
        periods.dedup();
        for period in periods {
            let lasts = holds(&values, &period);
            assert_eq!(is_proved(&code, &values, &period), lasts, "{code}: {period:?}");
            *if lasts { &mut proved } else { &mut refuted } += 1;
        }
    }
    assert!(proved > 50 && refuted > 50, "{proved} {refuted}");
}

#[test]
fn a_pattern_that_breaks_far_beyond_the_table_is_refused() {
    let code = Code::parse("0.f6").unwrap();
    let values = table(&code, 1400);
    let period = certificate::suggested_saltus(&code, &values, &Budget::default()).unwrap().unwrap();
    assert_eq!((period.preperiod, period.length, period.saltus), (604, 43, 32));
    assert!(!is_proved(&code, &values, &period));
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn moves_to_a_value_are_listed_in_order(
        game in proptest::sample::select(vec!["0.3f", "0.8", "0.608", "0.28", "0.9c", "0.209", "0.fe", "0.bc"]),
        size in 0..260_u64,
        share in 0..70_u64,
    ) {
        let (mut solver, budget, heap) = (Solver::new(game).unwrap(), Budget::default(), Component::heap(size));
        prop_assert!(solver.rules.proved_period(400, &budget).unwrap().unwrap().0.saltus > 0);
        let values = table(&Code::parse(game).unwrap(), 260);
        let target = values.get(size as usize) * share / 60;
        let value = |part: &Component| values.get(part.numbers()[0].to_u64().unwrap() as usize);
        let mut expected = all_moves(&*solver.rules, &heap, &budget).unwrap();
        expected.retain(|parts| parts.iter().fold(0, |total, part| total ^ value(part)) == target);
        let mut listed = Vec::new();
        let mut list = |parts: &[Component]| {
            listed.push(parts.to_vec());
            Ok(())
        };
        solver.rules.moves_to_value(&heap, &target.into(), &budget, &mut list).unwrap();
        prop_assert_eq!(&listed, &expected);
        prop_assert_eq!(solver.rules.count_moves_to_value(&heap, &target.into(), &budget).unwrap(), listed.len() as u64);
    }
}

#[test]
fn a_heap_of_any_size_has_a_value_and_a_move() {
    let mut solver = Solver::new("0.3f").unwrap();
    for laps in [BigUint::from(166_666_u32), BigUint::from(7_u8).pow(300)] {
        let (heap, other) = (&laps * 6_u8 + 4_u8, &laps / 5_u8 * 6_u8);
        let position = solver.parse(&format!("{heap} {other}")).unwrap();
        let verdict = solver.solve_all(&position, 5).unwrap();
        // The first period is 0 1 2 0 1 2.
        let value = Number::from_natural((&laps * 3_u8 + 1_u8) ^ (other / 2_u8));
        assert_eq!((verdict.value(), verdict.evidence(), verdict.moves().len()), (Some(&value), Evidence::Proved, 5));
        for played in verdict.moves() {
            let left: BigUint = played.to().iter().map(|part| part.numbers()[0].natural()).sum();
            assert_eq!((left + 2_u8, solver.outcome(&position.after(played)).unwrap()), (heap.clone(), Outcome::Loss));
        }
    }
}
