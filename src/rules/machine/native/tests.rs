//! Machine code against the interpreter, on whole games.

use std::collections::HashSet;
use std::time::Duration;

use crate::rules::Rule;
use crate::rules::encoding::{GAIN, PARTS};
use crate::rules::load::Loaded;
use crate::rules::machine::{Host, Machine};
use crate::rules::oracle::Oracle;
use crate::theory::{Budget, ErrorKind, Flow, Result, until_stopped};

const GAMES: &str = include_str!("../../../../tests/rules/compiled.py");

#[derive(Default)]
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

fn load(text: &str, is_native: bool) -> Loaded {
    let loaded = Loaded::new(&Rule::new("rule.py", text).source, &[], &Budget::default());
    let mut loaded = loaded.unwrap_or_else(|error| panic!("{error}\n{text}"));
    loaded.machine = loaded.machine.with_tier(is_native);
    loaded
}

fn moves(machine: &mut Machine, position: &[i64], budget: Budget) -> Result<Vec<i64>> {
    let mut recorder = Recorder(budget, Vec::new());
    until_stopped(machine.moves(position, 0, &mut recorder, None)).map(|()| recorder.1)
}

/// Each move of no fixed width as its words, and the positions that they leave.
fn take_apart(mut words: &[i64]) -> (HashSet<&[i64]>, Vec<Vec<i64>>) {
    let (mut moves, mut parts) = (HashSet::new(), Vec::new());
    while let Some(&header) = words.first() {
        let mut end = 1 + usize::from(header & GAIN != 0);
        for _ in 0..header & PARTS {
            parts.push(words[end + 1..][..words[end] as usize].to_vec());
            end += 1 + words[end] as usize;
        }
        moves.insert(words.split_off(..end).unwrap());
    }
    (moves, parts)
}

#[test]
fn games_of_every_type_have_the_interpreters_moves() {
    let mut faults = Vec::new();
    for text in GAMES.split("\n###").skip(1) {
        let [mut slow, mut fast] = [false, true].map(|is_native| load(text, is_native));
        slow.machine.widen();
        fast.machine.widen();
        let (mut exact, mut compiled) = (slow.machine.with_tier(false), fast.machine.with_tier(true));
        let mut pending = vec![exact.position(slow.start.unwrap(), &[], &Budget::default()).unwrap().to_vec()];
        let mut seen = HashSet::new();
        'game: while let Some(position) = pending.pop().filter(|_| seen.len() < 150) {
            for player in 0..2 * u8::from(seen.insert(position.clone())) {
                let (mut expected, mut found) = (Recorder::default(), Recorder::default());
                until_stopped(exact.moves(&position, player, &mut expected, None))
                    .unwrap_or_else(|error| panic!("{error}\n{text}"));
                let has_run = compiled.compiled_moves(&position, player, &mut found, None).is_some();
                let (moves, parts) = take_apart(&expected.1);
                if !has_run || take_apart(&found.1).0 != moves {
                    let reason = compiled.why_interpreted(&Budget::default());
                    faults.push(format!(
                        "{text}\nat {position:?}: ran {has_run}, {reason:?}\n{:?}\n{:?}",
                        found.1, expected.1
                    ));
                    continue 'game;
                }
                pending.extend(parts);
            }
        }
        assert!(seen.len() > 3 || !faults.is_empty(), "{text}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn an_error_has_its_line() {
    let text = "def moves(n):\n    row = [1, 2, 3]\n    yield row[n]\n    yield 6 // (n - 1)";
    let mut machine = load(text, true).machine;
    assert_eq!(moves(&mut machine, &[-2], Budget::default()).unwrap(), [1, 2, 1, -2]);
    for (position, place) in [(3, "rule.py:3"), (1, "rule.py:4"), (-4, "rule.py:3")] {
        assert!(moves(&mut machine, &[position], Budget::default()).unwrap_err().to_string().contains(place));
    }
    assert!(machine.is_native());
}

#[test]
fn the_budget_stops_a_runaway() {
    for (body, kind) in [
        ("while n: pass", ErrorKind::Time),
        ("for k in range(n << 62): row = [k] * 100_000", ErrorKind::Time),
        ("yield twice(60 * n)", ErrorKind::Time),
        ("row = [0]\n    while n: row.append(n)", ErrorKind::Memory),
    ] {
        let text =
            format!("def twice(n): return n and twice(n - 1) ^ twice(n - 1)\ndef moves(n):\n    {body}\n    yield 0");
        let mut machine = load(&text, true).machine;
        moves(&mut machine, &[0], Budget::default()).unwrap();
        assert!(machine.is_native(), "{body}");
        let budget = Budget::default().with_megabytes(16);
        let budget = if kind == ErrorKind::Time { budget.with_time(Duration::from_millis(50)) } else { budget };
        let error = moves(&mut machine, &[1], budget).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains("rule.py:"), "{error}");
    }
}

#[test]
fn deep_recursion_is_left_to_the_interpreter() {
    let text = "def depth(n): return 1 + depth(n - 1) if n else 0\ndef moves(n):\n    yield depth(n)";
    let mut machine = load(text, true).machine;
    for depth in [3, 150_000, 4] {
        assert_eq!(moves(&mut machine, &[depth], Budget::default()).unwrap(), [1, depth]);
    }
    assert!(machine.is_native());
}

#[test]
fn a_loop_gives_back_its_memory() {
    let text = "def moves(n):\n    total = 0\n    for k in range(n):\n        row = [k + j for j in range(20)]\n        \
                total += len(row[k % 3:] + row)\n    yield total";
    let mut recorder = Recorder(Budget::default().with_megabytes(1), Vec::new());
    assert!(load(text, true).machine.compiled_moves(&[300_000], 0, &mut recorder, None).is_some());
    assert_eq!(recorder.1, [1, 39 * 300_000]);
}

#[test]
fn what_cannot_be_compiled_names_its_line() {
    let text = "def moves(n):\n    step = 1\n    if n > 99:\n        step = 'one'\n    if n: yield n - step";
    let mut machine = load(text, false).machine.with_tier(true);
    assert_eq!(moves(&mut machine, &[5], Budget::default()).unwrap(), [1, 4]);
    assert!(machine.why_interpreted(&Budget::default()).unwrap().starts_with("rule.py:"));
}

#[test]
fn marked_moves_give_the_values_that_the_interpreter_does() {
    let steps = "def moves(n):\n    for a in range(n - 1, n // 3, -2): yield a\n    for a in range(1, n // 2): yield split(a, n - 2 * a)";
    let pairs =
        "def moves(a, b):\n    k = 1\n    while k <= a:\n        yield a - k, min(b + 1, a - k)\n        k += k";
    let triples = "def moves(a, b, c):\n    for k in range(a): yield b, k, c\n    for k in range(c): yield split((k, a, b), (0, 0, k))";
    let squares = "def moves(n):\n    k = 1\n    while k * k <= n:\n        yield n - k * k\n        k += 1\n    yield from [k] * (k < n)";
    let falling = "def moves(n):\n    k = n - 1\n    while 3 * k > n:\n        yield split(k, n - 1 - k)\n        k -= 2\n    \
                   for k in range(1, n // 60): yield k * (n // 60 - k)";
    for (text, sum) in [
        (steps, &[1, 1, 700][..]),
        (squares, &[1, 1, 2601]),
        (falling, &[1, 1, 1700]),
        (pairs, &[1, 2, 90, 7]),
        (triples, &[1, 3, 11, 9, 10]),
    ] {
        let [mut exact, mut compiled] = [false, true].map(|is_native| Oracle::new(load(text, is_native)));
        for less in 0..7 {
            let sum = [&sum[..2], &[sum[2] - less], &sum[3..]].concat();
            let [expected, found] =
                [&mut exact, &mut compiled].map(|oracle| oracle.value(&sum, &Budget::default()).unwrap());
            assert_eq!(found, Some(expected.unwrap()), "{text}");
        }
        assert_eq!(compiled.states(), exact.states());
        assert!(compiled.loaded.machine.is_native());
    }
}

#[test]
fn constants_may_change_their_values_and_their_types() {
    let text = "from grundy import *\nSTEPS = (1,)\ndef moves(n):\n    for step in STEPS:\n        if step <= n: yield n - step\n\
                def main():\n    for _ in range(read(1, 99)):\n        most = read(1, 30)\n        \
                constants(STEPS=[*range(1, most + 1)] if most % 7 == 0 else tuple(range(1, most + 1)))\n        print(value(5000))";
    let counts = Vec::from_iter((0..90).map(|case| 1 + case * 11 % 30));
    let input = counts.iter().fold("90".to_owned(), |input, most| format!("{input} {most}"));
    let mut output = Vec::new();
    let mut problem = crate::judge::Problem::new(&Rule::new("rule.py", text), &crate::Settings::default()).unwrap();
    problem.judge(input.as_bytes(), &mut output).unwrap();
    let expected: String = counts.iter().map(|most| format!("{}\n", 5000 % (most + 1))).collect();
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}
