//! The language against CPython, native code against the interpreter, and the limits.

use std::process::Command;
use std::time::Duration;

use super::load::Loaded;
use super::machine::{Host, Machine};
use super::{Formula, Rule};
use crate::testing::BruteForce;
use crate::theory::{Budget, Convention, ErrorKind, Flow, Outcome, Result, until_stopped};
use crate::{Settings, Solver};

const LANGUAGE: &str = include_str!("../../tests/rules/language.py");

struct Recorder(Budget, Vec<i64>);

impl Host for Recorder {
    fn budget(&self) -> &Budget {
        &self.0
    }

    fn take(&mut self, moves: &[i64]) -> Flow {
        self.1.extend(moves);
        Ok(())
    }
}

/// The rule once for each way of running it.
fn machines(text: &str) -> Vec<Machine> {
    let load = || Loaded::new(&Rule::new("rule.py", text).source, &[], &Budget::default());
    let load = || load().unwrap_or_else(|error| panic!("{error}\n{text}")).machine;
    #[cfg(feature = "native")]
    return [false, true].map(|native| load().with_tier(native)).into();
    #[cfg(not(feature = "native"))]
    vec![load()]
}

fn moves(machine: &mut Machine, position: &[i64], budget: Budget) -> Result<Vec<i64>> {
    let mut recorder = Recorder(budget, Vec::new());
    until_stopped(machine.moves(position, 0, &mut recorder, None)).map(|()| recorder.1)
}

fn solver(text: &str) -> Solver {
    Solver::from_rule(&Rule::new("rule.py", text), &Settings::default()).unwrap()
}

fn values(text: &str, to: u64) -> Vec<u64> {
    let mut solver = solver(text);
    (0..=to).map(|n| solver.rules.small_value(&[n], &Budget::default()).unwrap().unwrap()).collect()
}

#[test]
fn the_examples_of_the_language_hold_and_a_false_one_does_not() {
    machines(LANGUAGE);
    let broken = Rule::new("rule.py", &LANGUAGE.replace("== 77", "== 78"));
    assert!(Solver::from_rule(&broken, &Settings::default()).unwrap_err().to_string().contains("assertion failed"));
}

#[test]
#[ignore = "needs Python 3.11"]
fn generated_rules_move_as_in_cpython() {
    let python = |arguments: &[&str]| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules");
        let output = Command::new("python3").args(arguments).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    python(&["language.py"]);
    let count = std::env::var("GRUNDY_RULES").unwrap_or_else(|_| "200".to_owned());
    let (mut compared, mut overflowed) = (0, 0);
    let rules = ["generate.py", "aliasing.py"].map(|script| python(&[script, "1", &count])).concat();
    for text in rules.split_terminator("\x0c\n") {
        for mut machine in machines(text) {
            for (position, expected) in text.lines().filter_map(|line| line.strip_prefix("#> ")?.split_once(": ")) {
                let position: Vec<i64> = position.split(' ').map(|number| number.parse().unwrap()).collect();
                let found = match moves(&mut machine, &position, Budget::default()) {
                    Ok(words) => words.iter().map(i64::to_string).collect::<Vec<_>>().join(" "),
                    Err(_) if expected == "error" => expected.to_owned(),
                    Err(error) => error.to_string(),
                };
                if found.contains(super::integer::OVERFLOW) {
                    overflowed += 1;
                    continue;
                }
                assert_eq!(found, expected, "{position:?} in\n{text}");
                compared += usize::from(expected != "error");
            }
        }
    }
    assert!(compared > 20 * overflowed, "{compared} compared, {overflowed} overflowed");
}

#[cfg(feature = "native")]
mod native {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    const EDGES: [i64; 14] = [0, 1, 2, 3, 8, 63, 64, -1, -2, -7, 1 << 32, i64::MAX, i64::MIN + 1, i64::MIN];

    fn expression() -> impl Strategy<Value = String> {
        const FORMS: &str = "@ + #,@ - #,@ * #,@ // #,@ % #,@ ** #,@ << #,@ >> #,@ & #,@ | #,@ ^ #,@ < #,@ <= #,@ > #,\
            @ >= #,@ == #,@ != #,@ and #,@ or #,-@,~@,not @,abs(@),min(@; #),max(@; #),gcd(@; #),isqrt(@),(@; #)[b & 1],\
            @.bit_length(),@ if # else b,sum(k % 5 for k in range(@; @ + 9 * #; #))";
        let leaf =
            select(&["(a)", "(b)", "(a)", "(b)", "(0)", "(2)", "(7)", "(-1)", "(2**62)"][..]).prop_map(str::to_owned);
        leaf.prop_recursive(2, 6, 2, |inner| {
            (select(FORMS.split(',').collect::<Vec<_>>()), inner.clone(), inner).prop_map(|(form, left, right)| {
                format!("({})", form.replace(';', ",").replace('@', &left).replace('#', &right))
            })
        })
    }

    proptest! {
        #![proptest_config(crate::testing::config(40))]

        #[test]
        fn native_code_agrees_with_the_interpreter(expression in expression(), rest in select(&["", ", *rest"][..])) {
            let text = format!("from math import *\ndef moves(a, b{rest}):\n    yield {expression}, b");
            let mut twins = machines(&text);
            let edges = &EDGES[..EDGES.len() - usize::from(!rest.is_empty())];
            for position in edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b])) {
                let mut run = |twin: usize| moves(&mut twins[twin], &position, Budget::default()).map_err(|error| error.to_string());
                prop_assert_eq!(run(0), run(1));
            }
            prop_assert!(twins[1].is_native() && !twins[0].is_native());
        }
    }
}

#[test]
fn the_gallery_agrees_with_brute_force() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/gallery")).unwrap();
    let files = files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|ending| ending == "py"));
    assert_eq!(files.count(), Rule::gallery().count());
    for example in
        Rule::gallery().filter(|example| !["roundabout", "coin_row", "odd_and_even"].contains(&example.name()))
    {
        for convention in [Convention::Normal, Convention::Misere] {
            let mut solver =
                Solver::from_rule(&example.rule(), &Settings::default().with_convention(convention)).unwrap();
            let position = solver.parse(if example.name() == "digits" { "124" } else { example.position() }).unwrap();
            BruteForce::default().check(&mut solver, &position);
        }
    }
}

#[test]
fn a_table_filled_in_order_agrees_with_brute_force() {
    // Long enough for native code to take over, with gaps in the table and moves that lead outside it.
    let line = "def valid(n): return n % 50 != 7\ndef moves(n):\n    for a in range(n - 2): yield split(a, n - 3 - a)\n    \
                if n > 0 and n % 9 == 0: yield -n\n    if n % 5 == 1: yield split()\n    if n < 0: yield 2";
    let grid = "def moves(a, b):\n    for k in range(a):\n        yield k, b\n        if b: yield split((k, b - 1), (a // 2, b // 2))\n    \
                if a > 0 < b: yield a - 1, -b";
    let positions: [Vec<Vec<u64>>; 2] =
        [(0..700).map(|n| vec![n]).collect(), (0..1600).map(|n| vec![n / 40, n % 40]).collect()];
    for (text, positions) in [line, grid].into_iter().zip(positions) {
        let (mut swept, mut plain, mut brute, budget) =
            (solver(text), solver(text), BruteForce::default(), Budget::default());
        for numbers in positions {
            if let Ok(position) = plain.position(numbers.iter().copied()) {
                let expected = brute.value(&plain, position.components());
                assert_eq!(swept.rules.small_value(&numbers, &budget).unwrap(), Some(expected), "{numbers:?}");
            }
        }
    }
}

#[test]
fn every_style_gives_the_same_game() {
    for text in [
        "def moves(n):\n    return [n - k for k in [1, 2] if k <= n]",
        "def moves(n):\n    found = []\n    for k in 1, 2:\n        if k <= n: found.append((n - k,))\n    return found",
        "def moves(n):\n    return {max(n - 1, 0), max(n - 2, 0)} if n else set()",
        "def moves(n):\n    return ([n - 1] if n else []) + [split(n - 2, 0)] * (n > 1)",
        "moves = lambda n: range(max(n - 2, 0), n)",
        "def game(most):\n    def inner(n):\n        yield from (n - k for k in range(1, most + 1) if k <= n)\n    return inner\nmoves = game(2)",
        "def after(n, k):\n    if k <= n: yield n - k\ndef moves(n):\n    yield from after(n, 1)\n    yield from after(n, 2)",
        "from functools import cache\n@cache\ndef moves(n, most=2):\n    return tuple(range(n))[-most:]",
        "def moves(*piles):\n    for k in 1, 2:\n        if piles and k <= piles[0]: yield (piles[0] - k,) if piles[0] > k else ()",
        "def start(n): return (1,) * n, None, frozenset([n])\ndef moves(stones, last, seen):\n    \
         return [(stones[k:], k, seen | {k}) for k in (1, 2) if k <= len(stones)]",
        "def moves(n):\n    global moves\n    moves = [[k] for k in range(3000)]\n    return range(max(n - 2, 0), n)",
        "K = 5\ndef lower():\n    global K\n    K = 2\ndef moves(n):\n    lower()\n    yield from range(max(n - K, 0), n)",
    ] {
        assert_eq!(values(text, 7), [0, 1, 2, 0, 1, 2, 0, 1], "{text}");
        let mut solver = solver(text);
        let position = solver.parse("4 + 5").unwrap();
        BruteForce::default().check(&mut solver, &position);
    }
}

#[test]
fn settings_reach_the_constants_derived_from_them() {
    let text = "L, R = 1, 2\nS = [L]\nS = sorted(S + [R])\nTOP = 2 * R\ndef moves(a, *rest): return []";
    let (rule, budget) = (Rule::new("rule.py", text), Budget::default());
    let constants = [("R", "10**2"), ("S", "[300]")].map(|(name, value)| (name.to_owned(), value.to_owned()));
    let outline = rule.outline(&constants, &budget).unwrap();
    assert_eq!(outline.parameters, ["a", "*rest"]);
    assert_eq!(outline.constants, [("L", 1), ("R", 100), ("TOP", 200)].map(|(name, value)| (name.to_owned(), value)));
    let mut formula =
        Formula::new("S[0] + S[1] + a * len(rest)", &outline.parameters, Some(&rule), &constants, &budget).unwrap();
    assert_eq!((formula.evaluate(&[3, 0, 0], &budget).unwrap(), formula.is_condition()), (406, false));
}

#[test]
fn number_theory_agrees_with_its_definitions() {
    machines(
        "from math import prod\nfor n in [*range(1, 400), 2003 * 2003, 2003 * 2011 * 12, 2**61 - 1]:\n    \
         assert n > 400 or divisors(n) == [d for d in range(1, n + 1) if n % d == 0]\n    \
         assert prod(factors(n)) == n and all(map(is_prime, factors(n))) and factors(n) == sorted(factors(n))\n\
         def moves(n): return []",
    );
}

#[test]
fn runaway_rules_end_within_the_budget() {
    for (body, kind) in [
        ("while True: pass", ErrorKind::Time),
        ("while True: a = [n] * 1000", ErrorKind::Time),
        ("while True: a = []; a.append(a)", ErrorKind::Time),
        ("yield sum(1 for _ in range(10**18))", ErrorKind::Time),
        ("a = b = ()\n    for _ in range(80): a, b = (a, a), (b, b)\n    yield a == b", ErrorKind::Time),
        ("yield len([n] * 10**18)", ErrorKind::Memory),
        ("yield len(set(range(10**18)))", ErrorKind::Memory),
        ("yield len(list(iter(range(10**18))))", ErrorKind::Memory),
        ("a = [n]\n    while True: a += a", ErrorKind::Memory),
        ("a = ()\n    while True: a = (a,)", ErrorKind::Memory),
        ("a = {}\n    while True: a[len(a)] = 0", ErrorKind::Memory),
        ("f = lambda k: f(k + 1)\n    yield f(0)", ErrorKind::Memory),
        ("a = []; a.append(a); b = []; b.append(b)\n    yield a == b", ErrorKind::Input),
        ("a = (k for _ in [0] for k in a)\n    yield from a", ErrorKind::Input),
    ] {
        for mut machine in machines(&format!("def moves(n):\n    {body}\n    yield 0")) {
            let budget = Budget::default().with_megabytes(4);
            let budget = if kind == ErrorKind::Time { budget.with_time(Duration::from_millis(30)) } else { budget };
            let error = moves(&mut machine, &[5], budget).unwrap_err();
            assert_eq!(error.kind(), kind, "{body}: {error}");
            assert!(error.to_string().contains("rule.py:") && error.to_string().contains("moves(5)"), "{error}");
        }
    }
}

#[test]
fn no_depth_of_source_overflows_a_small_stack() {
    let test = || {
        for (before, after) in [
            ("(", ")"),
            ("[", "]"),
            ("-", ""),
            ("not ", ""),
            ("1+", ""),
            ("2**", ""),
            ("", "[0]"),
            ("", "()"),
            ("", ".a"),
            ("lambda a,b:", ""),
            ("1 if n else ", ""),
            ("(1,", ")"),
            ("(]", ""),
            ("f'{", "}'"),
            ("(n for a,b in ", ")"),
            ("", " for a,b in n"),
            ("yield 1,", ""),
        ] {
            let open = |depth: usize| {
                let text = format!("def moves(n):\n    return ({}n{})", before.repeat(depth), after.repeat(depth));
                Solver::from_rule(&Rule::new("rule.py", &text), &Settings::default())
            };
            for depth in [60, 120, 240, 480] {
                assert!(open(depth).err().is_none_or(|error| error.kind() == ErrorKind::Input));
            }
            assert!(open(15_000).unwrap_err().to_string().contains("rule.py:2: this is nested too deeply"), "{before}");
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn play_may_be_deep_or_endless() {
    let mut deep = solver("def moves(n):\n    if n: yield n - 1");
    let position = deep.position([1_000_001]).unwrap();
    assert_eq!(deep.solve(&position).unwrap().outcome(), Outcome::Win);
    let mut ring = solver("def moves(n):\n    if n < 3: yield (n + 1) % 3\n    if n == 4: yield from (0, 3)");
    for (n, outcome) in [(0, Outcome::Draw), (3, Outcome::Loss), (4, Outcome::Win)] {
        ring.rules.small_value(&[n], &Budget::default()).unwrap();
        let position = ring.position([n]).unwrap();
        assert_eq!(ring.solve(&position).unwrap().outcome(), outcome);
    }
}
