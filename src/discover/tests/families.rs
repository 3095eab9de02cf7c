//! Each family finds what it is for, and none finds anything in noise.

use crate::Solver;
use crate::discover::Search;
use crate::discover::data::{Data, Row, Target, scramble};
use crate::discover::formula::Binary::{And, Equal, Or};
use crate::discover::formula::{Expr, Point};
use crate::discover::levels::{Layout, LevelWalk};
use crate::discover::search::{Effort, best};
use crate::testing::BruteForce;
use crate::theory::{Budget, Component, Evidence};

type Law = fn(&[i64]) -> i64;

fn table(target: Target, arity: Option<usize>, count: usize, law: impl Fn(&[i64]) -> i64) -> Data {
    let (lengths, mut rows) = (arity.map_or(1..=5, |width| width..=width), Vec::new());
    for length in lengths.clone() {
        let mut walk = LevelWalk::new(length, Layout::default());
        for _ in 0..count / lengths.clone().count() {
            let numbers: Vec<i64> = walk.numbers.iter().map(|&number| number.into()).collect();
            rows.push(Row { numbers: walk.numbers.clone(), setting: 0, answer: law(&numbers) });
            walk.advance();
        }
    }
    Data::new(target, arity, vec![Vec::new()], rows)
}

fn at(formula: &Expr, numbers: &[i64]) -> Option<i128> {
    formula.evaluate(Point { numbers: &Vec::from_iter(numbers.iter().map(|&number| number.into())), constants: &[] })
}

/// Asserts that a formula fitted to a small table of each law agrees with it far away.
fn recovers(target: Target, arity: Option<usize>, laws: &[(&str, Law)]) {
    for (name, law) in laws {
        let data = table(target, arity, 2048, law);
        let mut efforts = [Effort::Glance, Effort::Usual].into_iter();
        let formula = efforts.find_map(|effort| best(&data, effort, &Budget::default()).unwrap()).expect(name);
        for seed in 0..300 {
            let length = arity.unwrap_or(seed as usize % 12 + 1) as u64;
            let number = |place| (scramble(64 * seed + place) % [3, 40, 1 << 30][seed as usize / 100]) as i64;
            let numbers: Vec<i64> = (0..length).map(number).collect();
            assert_eq!(at(&formula, &numbers), Some(law(&numbers).into()), "{name} at {numbers:?}: {formula:?}");
        }
    }
}

#[test]
fn values_of_one_pile() {
    fn halving(n: i64) -> i64 {
        if n % 2 == 0 { n / 2 } else { halving(n / 2) }
    }
    fn ternary(n: i64) -> i64 {
        if n == 0 { 0 } else { ternary(n / 3) + [0, 5, 2][n as usize % 3] }
    }
    recovers(
        Target::Value,
        Some(1),
        &[
            (
                "period",
                |n| if n[0] < 30 { n[0] * n[0] % 5 } else { [0, 3, 1, 1, 4, 0, 2, 7, 1, 0, 5][n[0] as usize % 11] },
            ),
            ("rising period", |n| n[0] / 5 * 3 + [0, 2, 1, 0, 4][n[0] as usize % 5]),
            ("exceptions", |n| if n[0] == 3 { 9 } else { n[0].count_ones().into() }),
            ("recurrence", |n| halving(n[0])),
            ("digits", |n| ternary(n[0])),
            ("runs", |n| (2 * n[0] + 1).ilog(3).into()),
            ("Zeckendorf digits", |n| {
                let terms = Vec::from_iter(std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).take(50));
                let greedy = |(rest, count), &(term, _): &(i64, i64)| {
                    if term <= rest { (rest - term, count + 1) } else { (rest, count) }
                };
                terms.iter().rev().fold((n[0], 0), greedy).1 % 3
            }),
            ("automaton", |n| ((n[0] & n[0] >> 1 & n[0] >> 2).count_ones() % 3).into()),
        ],
    );
}

#[test]
fn losing_pairs() {
    recovers(
        Target::Losing,
        Some(2),
        &[
            ("Beatty", |p| {
                let half = i128::from((p[0] - p[1]).abs() / 2);
                ((p[0] - p[1]) % 2 == 0 && i128::from(p[0].min(p[1])) == (2 * half * half).isqrt()).into()
            }),
            ("slope", |p| (p[1] * p[1] < 3 * p[0] * p[0]).into()),
            ("grid", |p| (0b100_1011_0001_1010 >> (p[0] % 3 * 5 + p[1] % 5)) & 1),
        ],
    );
}

#[test]
fn two_losing_pairs_are_listed() {
    let data = table(Target::Losing, Some(2), 1024, |pair| (pair == [2, 7] || pair == [7, 2]).into());
    let formula = best(&data, Effort::Glance, &Budget::default()).unwrap().unwrap();
    let is = |a: i64, b: i64| Expr::number(0).with(Equal, a).with(And, Expr::number(1).with(Equal, b));
    assert_eq!(formula, is(2, 7).with(Or, is(7, 2)));
}

#[test]
fn lists() {
    recovers(
        Target::Value,
        None,
        &[
            ("XOR of residues", |piles| piles.iter().fold(0, |total, pile| total ^ (pile % 7))),
            ("alternate", |piles| piles.iter().rev().step_by(2).fold(0, |total, pile| total ^ pile)),
        ],
    );
    recovers(
        Target::Losing,
        None,
        &[
            ("columns", |piles| {
                (0..31).all(|bit| piles.iter().map(|pile| pile >> bit & 1).sum::<i64>() % 3 == 0).into()
            }),
            ("first place where", |piles| {
                (piles[..piles.len() - 1].iter().take_while(|&&pile| pile < 3).count() % 2) as i64
            }),
            ("counts of residues", |piles| {
                let count = |residue| piles.iter().filter(|&pile| pile % 3 == residue).count();
                (count(1) > count(2)).into()
            }),
            ("misère Nim", |piles| {
                (piles.iter().fold(0, |total, pile| total ^ pile) == i64::from(piles.iter().all(|&pile| pile < 2)))
                    .into()
            }),
        ],
    );
}

#[test]
fn nothing_is_found_in_random_tables() {
    for (seed, arity) in (0..).zip([Some(1), Some(1), Some(2), None]) {
        for (target, count, modulus) in [(Target::Value, 256, 3), (Target::Losing, 256, 2), (Target::Losing, 1024, 20)]
        {
            let noise = |numbers: &[i64]| {
                let draw =
                    (numbers.iter().fold(seed, |state, &number| scramble(state ^ number as u64)) % modulus) as i64;
                if target == Target::Value { draw } else { (draw == 0).into() }
            };
            assert_eq!(best(&table(target, arity, count, noise), Effort::Glance, &Budget::default()).unwrap(), None);
        }
    }
}

#[test]
fn proved_formulas_agree_with_brute_force() {
    for game in ["nim", "bash:4", "sub:2..5", "sub:2,4,7", "sub:1,3,4", "kayles", "allbut:2,3"] {
        let (solver, mut brute) = (Solver::new(game).unwrap(), BruteForce::default());
        let found = Search::new().run(&solver).unwrap();
        assert_eq!(found.evidence(), Some(Evidence::Proved), "{game}");
        for size in 0..150 {
            let value = brute.value(&solver, &[Component::heap(size as u64)]);
            assert_eq!(at(found.formulas.value.as_ref().unwrap(), &[size]), Some(value.into()), "{game} {size}");
            let losing = found.formulas.losing.as_ref();
            assert!(losing.is_none_or(|losing| at(losing, &[size]) == Some((value == 0).into())), "{game} {size}");
        }
    }
}
