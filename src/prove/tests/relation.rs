//! The relation for a rule, against the rule as it runs.

use std::collections::BTreeSet;

use crate::prove::automata::{Decider, Numeration};
use crate::prove::game::some_move;
use crate::prove::logic::{Logic, Term};
use crate::prove::relation;
use crate::rules::{Closed, Rule};
use crate::theory::{Budget, ErrorKind};
use crate::{Settings, Solver};

const HELPERS: &str = "
from itertools import product
STEPS = {1, 3, 8}
COST = {0: 2, 1: 1, 5: 3}
def lower(n):
    return range(max(n - 3, 0), n)
def zeros(n):
    count = 0
    while n % 2 == 0:
        n //= 2
        count += 1
    return count
def ones(n):
    count = 0
    while n:
        count += n & 1
        n >>= 1
    return count
def first_multiple(n):
    for k in range(n, 2 * n):
        if k % 5 == 0:
            return k
    return 0
";

/// The bodies of `moves(a, b)`.
const BODIES: &[&str] = &[
    "for k in range(1, a + 1, 2):\n yield a - k, b\nfor k in range(b - 1, 2, -3):\n yield a, k",
    "k = 1\nwhile k <= a:\n yield a - k, b\n k *= 2",
    "k = 1\nwhile True:\n if k > a: break\n yield a - k, b\n k = 4 * k + 1",
    "for k in range(a):\n if k == b: break\n if k % 3 == 1: continue\n yield k, b\nelse:\n yield 0, 0",
    "for i in range(a):\n for j in range(b):\n  if i + j > 6: return\n  yield i, j",
    "for k in STEPS:\n if k <= a: yield a - k, b",
    "yield from ((x, y) for x in lower(a) for y in lower(b) if x != y)",
    "return [tuple(sorted((a - k, b))) for k in range(1, a + 1)]",
    "if a and zeros(a) % 2: yield 0, b\nif ones(b) % 3 == 1: yield a, 0",
    "yield first_multiple(a), b // 3",
    "for i in range(a.bit_length()):\n if a >> i & 1: yield a ^ 1 << i, b",
    "if any(k % 4 == 3 for k in range(b, a)): yield 1, 1\nif all(x > 2 for x in (a, b)): yield 2, 2",
    "yield a - COST.get(b, 0), (3, 1, 2)[(a - b) % 3]",
    "piles = [a, b]\npiles[a % 2] //= 2\nyield piles",
    "for x, y in product(range(a + 1), range(b + 1)):\n if (x < a) + (y < b) == 1: yield x, y",
    "takes = [k for k in range(1, a) if k % 3]\nif b in takes: yield 0, 0\nfor k in takes: yield a - k, b",
    "left = a\nwhile left >= 3:\n left -= 3\n yield left, b\nyield left, 0",
    "yield -a // 4 % 7, abs(a - 2 * b) & ~b",
    "for k in {a // 2, a - 1, b}:\n yield k, b",
    "total = 0\nfor k in range(1, 12):\n total += k\n if total <= a: yield a - total, b",
    "yield 12 // (a % 8 - 5), (1, 2)[b // 4]",
    "while a != b:\n a += 2\nyield a, b",
];

fn rule(body: &str) -> Rule {
    let body: String = body.lines().map(|line| format!(" {line}\n")).collect();
    Rule::new("rule.py", &format!("{HELPERS}\ndef moves(a, b):\n{body}"))
}

fn check(body: &str, numeration: Numeration, points: &[[u64; 2]]) {
    let (rule, budget, logic) = (rule(body), Budget::default(), Logic::default());
    let [a, b, x, y] = [(); 4].map(|()| logic.variable(None));
    let closed = Closed::of_moves(&rule, &[], 2, &budget).unwrap_or_else(|error| panic!("{body}: {error}"));
    let moves = relation::moves(&logic, &closed, &[a, b]).unwrap_or_else(|error| panic!("{body}: {error}"));
    // Both numbers of a move are shifted, since they may be negative.
    let is = |variable: Term, number: Term| logic.equal(variable, logic.plus(number, 100));
    let leads =
        some_move(&logic, &moves.value, |family| logic.all([is(x, family.parts[0][0]), is(y, family.parts[0][1])]));
    let mut decider = Decider::new(&logic, numeration, 1 << 32, &budget);
    let impatient = Budget::default().with_time(std::time::Duration::from_millis(200));
    let mut solver = Solver::from_rule(&rule, &Settings::default()).unwrap();
    for &point in points {
        let here =
            logic.all([(a, point[0]), (b, point[1])].map(|(own, number)| logic.equal(own, logic.integer(number))));
        let position = solver.position(point).unwrap();
        let fails =
            decider.is_possible(logic.all([here, moves.fails])).unwrap_or_else(|error| panic!("{body}: {error}"));
        solver.set_budget(if fails { impatient.clone() } else { Budget::default() });
        let Ok(expected) =
            solver.moves(&position, usize::MAX).inspect_err(|error| assert!(fails, "{body} at {point:?}: {error}"))
        else {
            continue;
        };
        assert!(!fails, "{body} at {point:?}");
        let shifted = |played: &crate::Move| {
            Vec::from_iter(played.to[0].numbers().iter().map(|it| i128::from(it.to_i64().unwrap()) + 100))
        };
        let (mut left, mut found) = (logic.exists(&[a, b], logic.all([here, leads])), BTreeSet::new());
        while let Some(next) = decider.example(left, &[x, y]).unwrap_or_else(|error| panic!("{body}: {error}")) {
            left = logic.all([
                left,
                logic.not(logic.all([logic.equal(x, logic.integer(next[0])), logic.equal(y, logic.integer(next[1]))])),
            ]);
            found.insert(next);
        }
        assert_eq!(found, expected.iter().map(shifted).collect(), "{body} at {point:?}");
    }
}

#[test]
fn the_relation_has_just_the_moves_and_failures_of_the_rule() {
    for body in BODIES {
        check(body, Numeration::HighFirst, &[[0, 0], [1, 5], [5, 1], [6, 6], [12, 7], [21, 0]]);
    }
}

#[test]
fn a_loop_may_go_through_fibonacci_numbers() {
    let body = "k, after = 2, 1\nwhile k <= a:\n yield a - k, after\n k, after = after, k + after";
    check(body, Numeration::Zeckendorf, &[[0, 0], [1, 0], [2, 1], [20, 0]]);
}

#[test]
fn what_is_not_understood_is_refused() {
    let bodies = [
        "total = 0\nfor k in range(a):\n total += k\nyield total, b",
        "k = 1\nwhile k <= a:\n yield a - k, b\n k *= 3",
        "yield [k for k in range(a)][0], b",
        "yield len({a, b}), 0",
        "for k in [k for k in range(a)]:\n yield k, b\n break",
        "seen = []\nfor k in range(a):\n if k // 2 not in seen: yield k, b\n seen.append(k)",
        "for k in range(1, a):\n if a % k == 0: yield k, b",
        "yield a * b, 0",
        "yield a >> b, 0",
    ];
    for body in bodies {
        let (logic, budget) = (Logic::default(), Budget::default());
        let [a, b, x] = [(); 3].map(|()| logic.variable(None));
        let decided = Closed::of_moves(&rule(body), &[], 2, &budget).and_then(|closed| {
            let moves = relation::moves(&logic, &closed, &[a, b])?;
            let leads = some_move(&logic, &moves.value, |family| logic.equal(x, family.parts[0][0]));
            Decider::new(&logic, Numeration::HighFirst, 1 << 30, &budget).is_possible(leads)
        });
        assert_eq!(decided.map_err(|error| error.kind()), Err(ErrorKind::Undecided), "{body}");
    }
}
