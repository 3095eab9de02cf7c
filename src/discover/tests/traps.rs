//! Rules whose small positions follow a formula that larger ones break.

use std::time::Duration;

use crate::discover::{Discovery, Search, assume};
use crate::survey::Periodicity;
use crate::{Budget, ErrorKind, Evidence, Outcome, Rule, Settings, Solver};

const TAKE_UP_TO: &str = "K = 3\ndef moves(n):\n    return range(max(n - K, 0), n)\n";
/// Changes nothing, but keeps the prover away.
const START: &str = "def start(n):\n    return n\n";

/// The plan is that for one second, but the clock stands still.
fn open(game: &str) -> Solver {
    let budget = Budget::default().with_clock(|| Duration::ZERO).with_time(Duration::from_secs(1));
    let settings = Settings::default().with_budget(budget.with_megabytes(8));
    let start = if game.contains("moves(n)") { START } else { "" };
    match game.contains("def ") {
        true => Solver::from_rule(&Rule::new("rule.py", &format!("{game}\n{start}")), &settings).unwrap(),
        false => Solver::open(game, &settings).unwrap(),
    }
}

fn told(found: &Discovery) -> String {
    format!("{} {}", found.grounds(), found.notes().join(" "))
}

#[test]
fn a_formula_that_the_rule_contradicts_is_not_offered() {
    let traps = [
        ("sub:1,2,300000000", "n = 300000000"),
        ("def moves(n): return [n - k for k in (1, 2, 3 * 10**14) if k <= n]", "n = 300000000000000"),
        ("def moves(a, b): return [(a - 1, b)] * (a > 0) + [(a, b - 1 - (a > 7**15 < b))] * (b > 0)", " 4747561509944"),
    ];
    for (game, position) in traps {
        let found = Search::new().run(&open(game)).unwrap();
        assert_eq!((found.value(), found.losing()), (None, None), "{game}");
        assert!(told(&found).contains(position), "{}", told(&found));
    }
}

#[test]
fn far_constants_test_a_general_formula() {
    let sweep = Search::new().with_sweep("K", 1..=5);
    let found = sweep.run(&open(TAKE_UP_TO)).unwrap();
    assert!(found.grounds().contains("K up to 1000000000"), "{}", found.grounds());
    let capped = sweep.run(&open(&TAKE_UP_TO.replace("n - K", "n - min(K, 500)"))).unwrap();
    assert!(capped.value().is_none() && told(&capped).contains("contradict"), "{}", told(&capped));
}

#[test]
fn a_constant_beyond_the_table_is_studied_at_small_values() {
    let found = Search::new().run(&open(&TAKE_UP_TO.replace("K = 3", "K = 10**9"))).unwrap();
    assert_eq!(found.value(), Some("value(n) = n % 1000000001"), "{}", told(&found));
}

#[test]
fn a_guess_is_refuted_beyond_the_table() {
    let game = open("def moves(n): return [n - k for k in (1, 2, 3, 10**6) if k <= n]");
    for guess in ["n % 4", "n % 4 == 0"] {
        let check = Search::new().check(&game, guess).unwrap();
        assert_eq!(check.counterexample().unwrap().numbers(), [1_000_000], "{guess}");
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let rule = "def moves(*p): return [p[:i] + (x - 1,) + p[i + 1:] for i, x in enumerate(p) if x]";
    let [one, many] = [1, 3].map(|threads| {
        let mut game = open(rule);
        game.set_budget(game.settings.budget.clone().with_threads(threads));
        Search::new().run(&game).unwrap()
    });
    assert!(one.value().is_some() && one.grounds().contains("lists of up to 100"), "{}", told(&one));
    assert_eq!((one.value(), told(&one)), (many.value(), told(&many)));
}

#[test]
fn a_period_must_hold_beyond_the_table() {
    let halving = "def moves(n): return [n - 1] * (n > 0) + [n // 2] * (n > 0 and n % 2 == 0)";
    for (game, to) in [("sub:1,10^8", 1000), ("allbut:10^9", 1000), (halving, 12_000)] {
        assert_eq!(Periodicity::up_to(&mut open(game), to).unwrap().period(), None, "{game}");
    }
    let kept = Periodicity::up_to(&mut open("sub:1,100000001"), 1000).unwrap();
    assert_eq!(kept.period().map(|period| period.length()), Some(2));
    assert!(!told(&Search::new().run(&open(halving)).unwrap()).contains("period"));
}

#[test]
fn a_conjecture_stops_at_what_was_never_exercised() {
    let far = |game: &str, size: u64| {
        let mut solver = assume(open(game)).unwrap();
        let position = solver.position([size]).unwrap();
        solver.outcome(&position).map(|outcome| (outcome, solver.evidence() == Evidence::Proved))
    };
    let rule = |condition: &str| format!("def moves(n):\n    if n: yield n - 1\n    if {condition}: yield n - 2\n");
    assert_eq!(far(&rule("n < 0"), 1 << 50).unwrap(), (Outcome::Loss, false));
    for condition in ["n > 10**13", "(n ^ n >> 7).bit_count() == 61"] {
        let refused = far(&rule(condition), 1 << 50).unwrap_err();
        assert_eq!(refused.kind(), ErrorKind::Memory, "{condition}");
    }
}
