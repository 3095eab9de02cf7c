use std::collections::BTreeSet;

use super::{Claim, Contradiction, Coverage, Examiner, Solved};
use crate::rules::probe::{Probe, Sampling};
use crate::theory::{Budget, Convention};
use crate::{Rule, Settings, Solver};

type Law = fn(&[i64]) -> i64;

fn open(game: &str, convention: Convention) -> Solver {
    let settings = Settings { convention, ..Settings::default() };
    match game.contains("def ") {
        true => Solver::from_rule(&Rule::new("rule.py", game), &settings).unwrap(),
        false => Solver::open(game, &settings).unwrap(),
    }
}

/// A table of every position of `width` numbers below `level`.
fn table(widths: &[usize], level: i64) -> Solved {
    let of_width = |&width: &usize| {
        let digits = move |index: i64| Vec::from_iter((0..width as u32).map(|place| index / level.pow(place) % level));
        (0..level.pow(width as u32)).map(digits)
    };
    let levels = widths.iter().map(|&width| (width, level as u64)).collect();
    Solved { levels, examples: widths.iter().flat_map(of_width).collect(), suspects: Vec::new() }
}

fn examine(solver: &Solver, solved: &Solved, is_value: bool, law: Law) -> (Option<Contradiction>, Coverage) {
    let answers = &mut |numbers: &[i64], steps: &mut u64| {
        *steps += 4;
        Some(law(numbers))
    };
    let (mut claim, mut coverage) = (Claim { is_value, has_draws: false, answers }, Coverage::default());
    let mut examiner = Examiner::new(solver, &solver.settings).unwrap();
    (examiner.examine(&mut claim, solved, 0.25, &mut coverage, &Budget::default()).unwrap(), coverage)
}

fn xor(piles: &[i64]) -> i64 {
    piles.iter().fold(0, |total, pile| total ^ pile)
}

const NIM: &str =
    "def moves(*p):\n for i, x in enumerate(p):\n  for y in range(x):\n   yield p[:i] + (y,) + p[i + 1:]\n";

#[test]
fn true_claims_pass_without_a_doubt() {
    let lasker =
        "from grundy import split\ndef moves(n):\n yield from range(n)\n for a in range(1, n): yield split(a, n - a)";
    let halves =
        "def valid(a, b): return a > 0 < b\ndef moves(a, b): return [(x, k - x) for k in (a, b) for x in range(1, k)]";
    let claims: [(&str, &[usize], bool, Law); 8] = [
        ("def moves(n): return [n - k for k in (1, 10**9 + 1) if k <= n]", &[1], true, |n| n[0] % 2),
        ("def moves(n): return range(max(n - 30000, 0), n)", &[1], true, |n| n[0] % 30001),
        (lasker, &[1], true, |n| if n[0] == 0 { 0 } else { n[0] + [-1, 0, 0, 1][n[0] as usize % 4] }),
        ("def moves(n): return range(n - n // 2, n)", &[1], false, |n| (n[0] & (n[0] + 1) == 0).into()),
        (halves, &[2], false, |p| p[0] & p[1] & 1),
        (NIM, &[1, 2], true, xor),
        ("sub:1,2,300000001", &[1], true, |n| n[0] % 3),
        ("staircase", &[1, 2], false, |p| (p.iter().step_by(2).fold(0, |total, pile| total ^ pile) == 0).into()),
    ];
    for (game, widths, is_value, law) in claims {
        let (found, coverage) = examine(&open(game, Convention::Normal), &table(widths, 16), is_value, law);
        assert_eq!((found, coverage.doubt()), (None, None), "{game}");
        assert!(coverage.describe(false, None).starts_with("It agrees"), "{game}");
    }
    let misere: Law = |p| (xor(p) == i64::from(p.iter().all(|&pile| pile < 2))).into();
    assert_eq!(examine(&open(NIM, Convention::Misere), &table(&[1, 2], 8), false, misere).0, None);
}

#[test]
fn a_late_change_of_the_rule_is_found() {
    // Each adds a move of 3 to the game of taking 1 or 2, which is then no longer n % 3.
    let conditions = [
        "n == 123456789012",
        "n > 10**15",
        "n % 2**40 == 77777",
        "n // 1000 // 1000 > 999",
        "n * 37 == 37 * 37 * 37 * 37 * 37",
        "n.bit_length() == 45",
        "n in LATE",
        "len(str(n)) > 11",
        "10**9 < n < 10**9 + 5",
    ];
    for condition in conditions {
        let rule = format!(
            "LATE = {{987654321}}\ndef moves(n):\n yield from range(max(n - 2, 0), n)\n if {condition}: yield n - 3"
        );
        let solver = open(&rule, Convention::Normal);
        let (found, _) = examine(&solver, &table(&[1], 200), true, |n| n[0] % 3);
        let found = found.expect(condition);
        assert_eq!(found.option, Some(vec![vec![found.numbers[0] - 3]]), "{condition}");
    }
}

#[test]
fn a_missing_move_is_found_where_all_can_be_listed() {
    let capped =
        "def moves(a, b): return [(x, b) for x in range(a)] + [(a, b - k) for k in range(1, min(b, 50000) + 1)]";
    let breaking = "def moves(n):\n for k in range(1, 50001):\n  if k > n: break\n  yield n - k";
    let long = NIM.replace("range(x)", "range(x if len(p) < 40 else x // 2 * 2)");
    let claims: [(&str, &[usize], bool, Law); 4] = [
        (capped, &[2], false, |p| (p[0] == p[1]).into()),
        (breaking, &[1], true, |n| n[0]),
        (&long, &[1, 2], true, xor),
        ("allbut:5000", &[1], true, |n| n[0]),
    ];
    for (game, widths, is_value, law) in claims {
        let (found, _) = examine(&open(game, Convention::Normal), &table(widths, 16), is_value, law);
        assert_eq!(found.expect(game).option, None, "{game}");
    }
}

#[test]
fn what_cannot_be_tested_is_in_doubt() {
    let games = [
        ("def moves(n): return range(max(n - 10**12, 0), n)", "rule.py:1"),
        ("def moves(n):\n for k in range(1, 10**12):\n  if k > n: break\n  yield n - k", "rule.py:2"),
        ("def moves(n):\n yield from range(n)\n if n % 1000003 * 7919 % 1000003 == 4242: yield n + 1", "rule.py:3"),
        ("allbut:10^12", "allbut:10^12"),
    ];
    for (game, place) in games {
        let (found, coverage) = examine(&open(game, Convention::Normal), &table(&[1], 200), true, |n| n[0]);
        assert_eq!((found, coverage.doubt().expect(game).place), (None, place.to_owned()), "{game}");
    }
}

#[test]
fn a_guard_that_never_holds_is_named_but_casts_no_doubt() {
    let rule = "MOD = 10**9 + 7\ndef moves(n):\n if n < 0: return []\n return [n - 1] * min(n, 1)";
    let (found, coverage) = examine(&open(rule, Convention::Normal), &table(&[1], 200), true, |n| n[0] % 2);
    assert_eq!((found, coverage.doubt(), coverage.hidden_side()), (None, None, None));
    assert_eq!(coverage.one_sided(), ["rule.py:3"]);
}

#[test]
fn every_sampled_move_is_a_real_one() {
    // Whether turns may be left out, and the body of `moves(n)`.
    let bodies = [
        (true, "for k in range(n):\n  if k % 3: yield k"),
        (true, "out = []\n for k in range(n): out.append(k)\n return sorted(set(out))"),
        (true, "for k in range(n):\n  p = [n]\n  p[0] -= k + 1\n  yield p[0]"),
        (true, "for k in range(n - 1, -1, -7): yield double(k) // 2"),
        (false, "for k in range(n):\n  if k == 100: break\n  yield k"),
        (false, "for k in range(n):\n  if k == 100: return\n  yield k"),
        (false, "odd = 0\n for k in range(n):\n  odd = 1 - odd\n  if odd: yield k"),
        (false, "p = [0]\n for k in range(n // 2):\n  p[0] += k % 2\n  yield p[0] + k"),
        (false, "best = 0\n for k in range(n):\n  if k % 200 == 77: best = k\n yield best"),
        (false, "out = []\n for k in range(n): out.append(k)\n yield len(out) - 1"),
        (false, "out = []\n for k in range(n): out.append(k)\n return out[::2]"),
        (false, "yield sum(k % 2 for k in range(n))"),
        (false, "for i, k in enumerate(range(n // 3)): yield i + k"),
        (false, "seen = set()\n for k in range(n):\n  if k // 10 not in seen: yield k\n  seen.add(k // 10)"),
        (false, "p = [0]\n def bump():\n  p[0] += 1\n  return p[0]\n for k in range(n // 3): yield k + bump()"),
        (false, "p = []\n for k in range(n // 3):\n  q = p\n  q += [k]\n  yield k + len(q)"),
        (false, "it = iter(range(n))\n for k in range(n // 3): yield k + next(it)"),
    ];
    for (is_independent, body) in bodies {
        let rule = Rule::new("rule.py", &format!("def double(x): return 2 * x\ndef moves(n):\n {body}\n"));
        let budget = Budget::default();
        let mut probe = Probe::new(&rule, &[], &budget).unwrap();
        let [sampled, all] = [Some(&[][..]), None]
            .map(|stops| probe.moves(&[1000], &Sampling { steps: 1 << 20, stops }, &budget).unwrap());
        let [some, every] = [&sampled, &all].map(|listing| BTreeSet::from_iter(listing.moves().map(|played| played.1)));
        assert!(all.is_complete && !some.is_empty() && some.is_subset(&every), "{body}");
        assert_eq!(sampled.is_complete, !is_independent, "{body}");
    }
}
