use num_bigint::BigUint;
use proptest::prelude::*;

use crate::engine::ruleset::all_moves;
use crate::testing::{BruteForce, config};
use crate::{Budget, Component, Convention, Number, Outcome, Position, Settings, Solver};

/// Each game, how many numbers make a component, and their range in a search.
const GAMES: [(&str, usize, u64, u64); 11] = [
    ("wythoff", 2, 0, 24),
    ("fibonacci", 1, 0, 40),
    ("fibonacci", 2, 0, 40),
    ("euclid", 2, 1, 60),
    ("euclid:zero", 2, 0, 60),
    ("lasker", 1, 0, 40),
    ("moore:1", 3, 0, 5),
    ("moore:2", 4, 0, 4),
    ("moore:3", 5, 0, 2),
    ("moore:3", 3, 0, 5),
    ("staircase", 4, 0, 3),
];
const COIN_GAMES: [(&str, usize, u64, u64); 4] = [
    ("coins:turtles", 1, 1, 20),
    ("coins:mock-turtles", 1, 1, 20),
    ("coins:ruler", 1, 1, 40),
    ("coins:corners", 2, 0, 9),
];

fn open(game: &str, convention: Convention) -> Solver {
    Solver::open(game, &Settings::default().with_convention(convention)).unwrap()
}

fn sum(solver: &mut Solver, components: &[Vec<u64>]) -> Position {
    solver
        .group(components.iter().map(|numbers| numbers.iter().copied().map(Number::from).collect()).collect())
        .unwrap()
}

fn for_random<S: Strategy>(cases: u32, strategy: S, check: impl FnMut(S::Value)) {
    let check = std::cell::RefCell::new(check);
    let run = proptest::test_runner::TestRunner::new(config(cases)).run(&strategy, |value| {
        check.borrow_mut()(value);
        Ok(())
    });
    run.unwrap();
}

#[test]
fn every_formula_agrees_with_plain_search() {
    for (game, width, least, most) in GAMES.into_iter().chain(COIN_GAMES) {
        let (mut solver, mut brute_force) = (open(game, Convention::Normal), BruteForce::default());
        for_random(60, prop::collection::vec(prop::collection::vec(least..=most, width), 1..=3), |mut components| {
            // Equal heads would be one coin, which the tests of the coins cover.
            if game.starts_with("coins") {
                components.sort();
                components.dedup();
            }
            let position = sum(&mut solver, &components);
            brute_force.check(&mut solver, &position);
            let expected = brute_force.value(&solver, &position.components()[..1]);
            assert_eq!(solver.rules.small_value(&components[0], &Budget::default()).unwrap(), Some(expected));
            assert!(solver.solve(&position).unwrap().value().is_some(), "{game} {position}");
        });
    }
}

#[test]
fn the_misere_theorems_agree_with_plain_search() {
    let games = [("wythoff", 2, 9_u64), ("moore:1", 3, 3), ("moore:2", 4, 3), ("moore:2", 5, 1), ("moore:4", 3, 4)];
    for (game, width, most) in games {
        let (mut solver, mut brute_force) = (open(game, Convention::Misere), BruteForce::default());
        for_random(80, prop::collection::vec(0..=most, width), |numbers| {
            let position = sum(&mut solver, &[numbers]);
            let mut winning = solver.moves(&position, usize::MAX).unwrap();
            winning.retain(|played| brute_force.value(&solver, played.to()) == 0);
            // Without the value, the theorem answers and not the general search.
            let verdict = solver.ask(position.components(), usize::MAX, false).unwrap();
            assert_eq!(verdict.outcome() == Outcome::Loss, brute_force.value(&solver, position.components()) == 0);
            assert_eq!(verdict.moves(), winning, "{game} {position}");
        });
    }
}

#[test]
fn tallies_follow_the_outcome() {
    let games = [("staircase", Convention::Normal), ("moore:2", Convention::Normal), ("moore:2", Convention::Misere)];
    for (game, convention) in games {
        let mut solver = open(game, convention);
        for_random(200, (prop::collection::vec(0..4_u64, 1..7), any::<u64>()), |(numbers, passing)| {
            let mut tally = solver.rules.tally(convention).unwrap();
            tally.insert(0, passing);
            (0..).zip(&numbers).for_each(|(place, &number)| tally.insert(place, number));
            tally.remove(0, passing);
            let position = sum(&mut solver, &[numbers]);
            assert_eq!(Outcome::win_if(tally.wins()), solver.outcome(&position).unwrap());
        });
    }
}

#[test]
fn moores_moves_are_those_of_the_rule() {
    for_random(60, (prop::collection::vec(0..4_u64, 1..5), 1..4_usize), |(piles, most)| {
        let solver = open(&format!("moore:{most}"), Convention::Normal);
        let mut expected = vec![Vec::new()];
        for &pile in &piles {
            expected =
                expected.iter().flat_map(|start| (0..=pile).map(move |left| [&start[..], &[left]].concat())).collect();
        }
        expected.retain(|to| (1..=most).contains(&to.iter().zip(&piles).filter(|(a, b)| a != b).count()));
        expected.sort_by_key(|to| std::cmp::Reverse(to.iter().sum::<u64>()));
        let expected: Vec<_> = expected.into_iter().map(|to| vec![Component::new(to)]).collect();
        assert_eq!(all_moves(&*solver.rules, &Component::new(piles), &Budget::default()).unwrap(), expected);
    });
}

#[test]
fn a_winning_move_on_large_numbers_leaves_a_loss() {
    let number = (prop::collection::vec(any::<u32>(), 1..9), 0..32)
        .prop_map(|(words, shift)| (BigUint::new(words) >> shift) + 1_u8);
    for (game, width, ..) in GAMES.into_iter().chain(COIN_GAMES) {
        let mut solver = open(game, Convention::Normal);
        let count = if solver.rules.prefers_outcomes() { 1 } else { 3 };
        for_random(60, prop::collection::vec(prop::collection::vec(number.clone(), width), count), |components| {
            let groups = components.into_iter().map(|numbers| numbers.into_iter().map(Number::from_natural).collect());
            let position = solver.group(groups.collect()).unwrap();
            let verdict = solver.solve(&position).unwrap();
            assert_eq!(verdict.moves().len(), usize::from(verdict.outcome() == Outcome::Win));
            assert!(!solver.explain(&position, &verdict).unwrap().is_empty());
            for played in verdict.moves() {
                assert_eq!(solver.outcome(&position.after(played)).unwrap(), Outcome::Loss, "{game} {position}");
            }
        });
    }
}

#[test]
fn small_values_are_exact_or_absent_at_the_edge_of_64_bits() {
    let edges = [1, 2, 1 << 63, (1 << 63) + 1, u64::MAX - 3, u64::MAX - 1, u64::MAX];
    for (game, width, ..) in GAMES.into_iter().chain(COIN_GAMES) {
        let mut solver = open(game, Convention::Normal);
        for numbers in edges.into_iter().flat_map(|a| edges.map(|b| [a, b, a, b][..width.min(4)].to_vec())) {
            let position = sum(&mut solver, std::slice::from_ref(&numbers));
            let verdict = solver.solve(&position).unwrap();
            if !solver.rules.prefers_outcomes() {
                let small = solver.rules.small_value(&numbers, &Budget::default()).unwrap();
                assert_eq!(small, verdict.value().unwrap().to_u64(), "{game} {position}");
            }
        }
    }
}

#[test]
fn wythoff_is_exact_where_a_double_is_not() {
    let mut solver = open("wythoff", Convention::Normal);
    let (mut low, mut high) = (BigUint::from(1_u8), BigUint::from(2_u8));
    // Neighbouring Fibonacci numbers are the closest calls: every second pair is lost.
    for step in 0..200 {
        let position = solver.parse(&format!("{low} {high}")).unwrap();
        assert_eq!(solver.outcome(&position).unwrap(), Outcome::win_if(step % 2 == 1), "{position}");
        (low, high) = (high.clone(), low + high);
    }
}
