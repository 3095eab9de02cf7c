//! The heap games against brute force.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use super::{Amounts, Code, Rules, certificate, tabulate};
use crate::engine::heaps::HeapFormula;
use crate::engine::ruleset::all_moves;
use crate::testing::{BruteForce, config};
use crate::theory::Values;
use crate::{Budget, Component, Convention, ErrorKind, Number, Outcome, Settings, Solver};

const NAMED: [&str; 9] = [
    "sub:odd",
    "sub:squares",
    "sub:primes",
    "sub:fibonacci",
    "sub:pow2",
    "grundys-game",
    "kayles",
    "officers",
    "0.[3]",
];

fn set() -> impl Strategy<Value = String> {
    let shown = |set: BTreeSet<u64>| set.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
    prop_oneof![btree_set(1..12_u64, 1..5).prop_map(shown), (1..6, 0..6).prop_map(|(a, b)| format!("{a}..{}", a + b))]
}

fn code() -> impl Strategy<Value = String> {
    prop_oneof![
        "[04]\\.[0-7]{1,4}",
        "[048]\\.[0-9a-f]{1,3}",
        "[04]\\.[0-7]{0,2}\\[[0-39]{1,3}\\]",
        "0\\.[03]\\[[0-7]0\\]"
    ]
    .prop_map(String::from)
}

fn subtraction_game() -> impl Strategy<Value = String> {
    let named = proptest::sample::select(&NAMED[..5]).prop_map(String::from);
    let finite = || set().prop_map(|set| format!("sub:{set}"));
    prop_oneof![finite(), finite(), set().prop_map(|set| format!("allbut:{set}")), "0\\.[03]{2}\\[[03]{3}\\]", named]
}

fn game() -> impl Strategy<Value = String> {
    prop_oneof![subtraction_game(), code(), code(), proptest::sample::select(&NAMED[..]).prop_map(String::from)]
}

/// The table, with no use made of any period.
fn tabulated(rules: &Rules, length: usize) -> Values {
    let mut values = Values::default();
    tabulate::for_rules(rules).extend(&mut values, length, &Budget::default()).unwrap();
    values
}

/// Whatever period a start of the table proves is the least one of the whole table.
fn check_certificates(rules: &Rules, length: usize) {
    let whole: Vec<u64> = tabulated(rules, length).iter().collect();
    let mut first = None;
    for end in 0..length / 3 {
        let proved = certificate::prove(rules, &whole[..end].iter().copied().collect(), &Budget::default()).unwrap();
        let Some(period) = proved else { continue };
        assert_eq!(*first.get_or_insert_with(|| period.clone()), period, "{rules} to {end}");
    }
    let Some(period) = first else { return };
    let holds = |start: usize, shift: usize| {
        let rise = |heap: usize| whole[heap + shift].wrapping_sub(whole[heap]);
        (start..length - shift).all(|heap| rise(heap).wrapping_mul(period.length) == period.saltus * shift as u64)
    };
    let (start, shift) = (period.preperiod as usize, period.length as usize);
    assert!(holds(start, shift) && (start == 0 || !holds(start - 1, shift)), "{rules}: {period:?}");
    assert!((1..shift).all(|shorter| !holds(start, shorter)), "{rules}: {period:?}");
}

#[test]
fn no_start_of_a_short_code_proves_a_false_period() {
    let octal = (1..0o1000).map(|digits| format!("0.{digits:03o}"));
    for text in octal.chain((0..0x100).step_by(3).map(|digits| format!("{}.{digits:02x}", digits % 2 * 4))) {
        check_certificates(&Rules::Code(Code::parse(&text).unwrap()), 240);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn no_start_of_a_table_proves_a_false_period(set in set(), code in code()) {
        let amounts = Amounts::parse(&set).unwrap();
        check_certificates(&Rules::Only(amounts.clone()), 300);
        check_certificates(&Rules::AllBut(amounts), 300);
        check_certificates(&Rules::Code(Code::parse(&code).unwrap()), 200);
    }

    #[test]
    fn moves_are_those_of_the_digits_in_order(text in code(), size in 0..14_u64) {
        let code = Code::parse(&text).unwrap();
        let mut expected = Vec::new();
        for take in 0..=size {
            let mut ways: Vec<Vec<u64>> = (0..15 * 15 * 15).map(|all| vec![all / 225, all / 15 % 15, all % 15]).collect();
            ways.retain(|parts| parts.is_sorted() && parts.iter().sum::<u64>() == size - take);
            ways.iter_mut().for_each(|parts| parts.retain(|&part| part > 0));
            ways.retain(|parts| code.digit(take.into()) >> parts.len() & 1 == 1);
            expected.extend(ways.into_iter().map(|parts| if parts.is_empty() { vec![0] } else { parts }));
        }
        let moves = all_moves(&*Solver::new(&text).unwrap().rules, &Component::heap(size), &Budget::default()).unwrap();
        let size_of = |part: &Component| part.numbers()[0].to_u64().unwrap();
        prop_assert_eq!(moves.iter().map(|parts| parts.iter().map(size_of).collect()).collect::<Vec<Vec<u64>>>(), expected);
    }

    #[test]
    fn sums_agree_with_brute_force(game in game(), sizes in vec(0..45_u64, 1..4), with_period in any::<bool>()) {
        let mut solver = Solver::new(&game).unwrap();
        if with_period {
            solver.rules.proved_period(200, &Budget::default()).unwrap();
        }
        let position = solver.position(sizes).unwrap();
        BruteForce::default().check(&mut solver, &position);
    }

    #[test]
    fn misere_subtraction_is_misere_nim(game in subtraction_game(), sizes in vec(0..14_u64, 1..4)) {
        let mut solver = Solver::open(&game, &Settings::default().with_convention(Convention::Misere)).unwrap();
        prop_assert!(solver.rules.facts().is_misere_nim);
        let position = solver.position(sizes).unwrap();
        BruteForce::default().check(&mut solver, &position);
    }

    #[test]
    fn tables_and_formulas_agree_with_brute_force(game in game()) {
        let (mut solver, budget, mut brute) = (Solver::new(&game).unwrap(), Budget::default(), BruteForce::default());
        let expected: Vec<u64> = (0..=50).map(|size| brute.value(&solver, &[Component::heap(size)])).collect();
        let table = solver.rules.heap_values(50, &budget).unwrap().unwrap();
        prop_assert_eq!(&table.iter().collect::<Vec<_>>(), &expected);
        let formula = solver.rules.heap_formula(&budget).unwrap();
        for (size, &value) in (0..).zip(&expected) {
            let given = match &formula {
                Some(HeapFormula::Size) => size,
                Some(HeapFormula::Residue { modulus, divisor }) => size % modulus / divisor,
                Some(HeapFormula::Periodic { preperiod, values }) if size >= *preperiod => {
                    values[(preperiod + (size - preperiod) % (values.len() as u64 - preperiod)) as usize].into()
                }
                _ => solver.rules.small_value(&[size], &budget).unwrap().unwrap(),
            };
            prop_assert_eq!(given, value);
        }
    }

    #[test]
    fn moves_are_counted_as_they_are_listed(game in game(), size in 0..130_u64, target in 0..3_u64) {
        let (mut solver, budget, heap) = (Solver::new(&game).unwrap(), Budget::default(), Component::heap(size));
        solver.rules.proved_period(200, &budget).unwrap();
        let mut listed = 0;
        let mut tally = |_: &[Component]| {
            listed += 1;
            Ok(())
        };
        solver.rules.moves_to_value(&heap, &target.into(), &budget, &mut tally).unwrap();
        prop_assert_eq!(solver.rules.count_moves_to_value(&heap, &target.into(), &budget).unwrap(), listed);
    }

    #[test]
    fn a_table_resumes_from_any_length(set in set(), code in code(), cut in 0..90_usize) {
        for rules in [Rules::AllBut(Amounts::parse(&set).unwrap()), Rules::Code(Code::parse(&code).unwrap())] {
            let mut values = tabulated(&rules, cut);
            tabulate::for_rules(&rules).extend(&mut values, 90, &Budget::default()).unwrap();
            prop_assert_eq!(values, tabulated(&rules, 90));
        }
    }

    #[test]
    fn huge_heaps_have_legal_winning_moves(game in game(), digits in 19..60_u32, more in 0..99_u32, other in 0..30) {
        let mut solver = Solver::new(&game).unwrap();
        if solver.rules.proved_period(200, &Budget::default()).unwrap().is_none() {
            return Ok(());
        }
        let position = solver.parse(&format!("{} {other}", BigUint::from(10_u8).pow(digits) + more)).unwrap();
        let verdict = solver.solve_all(&position, 20).unwrap();
        prop_assert_eq!(verdict.moves().is_empty(), verdict.outcome() == Outcome::Loss);
        for played in verdict.moves() {
            prop_assert_eq!(solver.outcome(&position.after(played)).unwrap(), Outcome::Loss);
            let Ok(code) = Code::parse(&game) else { continue };
            let parts: Vec<&Number> = played.to().iter().map(|part| &part.numbers()[0]).filter(|part| !part.is_zero()).collect();
            let take = parts.iter().fold(position.components()[played.component()].numbers()[0].natural(), |rest, part| rest - part.natural());
            // Every tail here is 1, 2 or 3 digits long.
            let take = u128::try_from(&take).unwrap_or_else(|_| u128::try_from(take % 6_u8).unwrap() + 600);
            prop_assert!(code.digit(take) >> parts.len() & 1 == 1);
        }
    }
}

#[test]
fn the_infinite_sets_agree_with_trying_each_member() {
    use super::Series::{Fibonacci, PowersOfTwo, Primes, Squares};
    for series in [Squares, Primes, Fibonacci, PowersOfTwo] {
        let members = series.members().map_while(|member| member.to_u64().filter(|&member| member < 3000));
        let finite = Rules::Only(Amounts::new(members.map(|member| (member, member))));
        let table = Solver::new(series.name()).unwrap().rules.heap_values(2999, &Budget::default()).unwrap();
        assert_eq!(table, Some(tabulated(&finite, 3000)), "{series:?}");
    }
}

#[test]
fn the_odd_take_games_get_their_parity_from_a_proved_period() {
    for game in ["sub:1,3,9", "sub:odd"] {
        let mut solver = Solver::new(game).unwrap();
        let formula = solver.rules.heap_formula(&Budget::default()).unwrap();
        assert_eq!(formula, Some(HeapFormula::Residue { modulus: 2, divisor: 1 }));
        let position = solver.parse(&format!("{} 4", "9".repeat(10_000))).unwrap();
        let verdict = solver.solve(&position).unwrap();
        assert_eq!(verdict.moves()[0].to()[0].to_string(), "9".repeat(9_999) + "8");
        assert!(solver.explain(&position, &verdict).unwrap().concat().contains("only parity matters"));
    }
}

#[test]
fn a_heap_beyond_every_table_is_undecided() {
    let settings = Settings::default().with_budget(Budget::default().with_bytes(20_000));
    for game in ["officers", "grundys-game", "sub:squares", "sub:1,10^15"] {
        let mut solver = Solver::open(game, &settings).unwrap();
        let position = solver.position([u64::MAX]).unwrap();
        assert_eq!(solver.solve(&position).unwrap_err().kind(), ErrorKind::Undecided, "{game}");
    }
}
