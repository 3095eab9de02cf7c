//! `main` against CPython, and the readers against inputs that break each of their bounds.

use std::io::Read;
use std::process::Command;
use std::time::Duration;

use proptest::prelude::*;

use super::Problem;
use crate::rules::Rule;
use crate::solver::Settings;
use crate::theory::{Budget, ErrorKind, Result};

const TAKE: &str = "K = 3\ndef moves(n):\n    return range(max(n - K, 0), n)\n";

fn problem(text: &str) -> Result<Problem> {
    Problem::new(&Rule::new("problem.py", text), &Settings::default())
}

fn judge(text: &str, input: &str) -> Result<String> {
    let mut output = Vec::new();
    problem(text)?.judge(input.as_bytes(), &mut output).map(|()| String::from_utf8(output).unwrap())
}

/// The words that a file prints, whose `main` is these statements.
fn printed(head: &str, main: &str, input: &str) -> String {
    let text = format!("{head}def main():\n    {}\n", main.replace('\n', "\n    "));
    match judge(&text, input) {
        Ok(output) => output.split_whitespace().collect::<Vec<_>>().join(" "),
        Err(error) => format!("{error}\n{}", error.hint().unwrap_or_default()),
    }
}

#[track_caller]
fn mentions(message: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}

#[test]
#[ignore = "needs Python 3.11"]
fn generated_programs_print_as_in_cpython() {
    let count = std::env::var("GRUNDY_RULES").unwrap_or_else(|_| "300".to_owned());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/programs.py");
    let output = Command::new("python3").args([script, "1", &count]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (mut whole, mut refused) = (0, 0);
    for text in String::from_utf8(output.stdout).unwrap().split_terminator("\x0c\n") {
        let expected: String =
            text.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("#> ")?))).collect();
        let mut found = Vec::new();
        let result = problem(text).unwrap().judge(&b""[..], &mut found);
        let found = String::from_utf8(found).unwrap();
        if result.is_ok() {
            assert!(found == expected && !text.contains("#! error"), "{found}\n{text}");
            whole += 1;
        } else {
            assert!(expected.starts_with(&found), "{found}\n{text}");
            refused += usize::from(!text.contains("#! error"));
        }
    }
    assert!(whole > 50 * refused, "{whole} agreed, {refused} were refused");
}

#[test]
fn each_question_has_its_answer() {
    let kayles =
        "def moves(n):\n    for k in 1, 2:\n        for a in range((n - k) // 2 + 1): yield split(a, n - k - a)\n";
    let race = "def moves(n, *, player):\n    yield WIN if n == player + 1 else LOSS if n < 2 else again(n - 2)\n";
    let row = "def moves(*row):\n    if row: yield from [gain(row[0], row[1:]), gain(row[-1], row[:-1])]\n";
    let memory = "def start(n): return n, n - 1\ndef moves(n, most):\n    for k in range(1, min(n, most) + 1): yield n - k, 2 * k\n";
    for (rule, main, expected) in [
        (
            TAKE,
            "print(wins(4), wins(5), wins(5, misere=True), value(split(1, 2, 7)), wins(split()))",
            "False True False 0 False",
        ),
        (
            TAKE,
            "print(outcome(4) is LOSS, {WIN: 1, LOSS: 2}[outcome(5)], winning_moves(6), winning_moves(4))",
            "True 1 [4] []",
        ),
        (
            kayles,
            "print([value(n) for n in range(7)], [list(move) for move in winning_moves(4)])",
            "[0, 1, 2, 3, 1, 4, 3] [[1, 1]]",
        ),
        (race, "print(wins(5), wins(5, player=1), winning_moves(1), winning_moves(3))", "True False [WIN] [again(1)]"),
        (row, "print(score(4, 5, 1, 3), score(), score(-2), wins(1, 1))", "3 0 -2 False"),
        (memory, "print(*[n for n in range(2, 15) if not wins(n)], winning_moves(4))", "2 3 5 8 13 [(3, 2)]"),
        (
            "def moves(s):\n    return [s[1:]] * s.startswith('+')\n",
            "print(wins('+-'), winning_moves('+++'))",
            "True ['++']",
        ),
        ("def moves(n):\n    yield (n + 1) % 3\n", "print(outcome(0))", "DRAW"),
    ] {
        assert_eq!(printed(rule, main, ""), expected);
    }
}

#[test]
fn constants_reach_all_that_depends_on_them() {
    let main = "while more():\n    constants(K=read(1, 9))\n    print(value(10), K)";
    for rule in [
        TAKE,
        "K = 1\nSTEPS = tuple(range(1, K + 1))\ndef moves(n):\n    return [n - k for k in STEPS if k <= n]\n",
        "K = 1\nSTEPS = []\nSAME = STEPS\nfor k in range(K): SAME.append(k + 1)\ndef moves(n):\n    return [n - k for k in STEPS if k <= n]\n",
        "K = 1\ndef moves(n, most=K):\n    return range(max(n - most, 0), n)\n",
        "from functools import cache\nK = 1\n@cache\ndef low(n): return max(n - K, 0)\ndef moves(n): return range(low(n), n)\n",
        "K, memo = 1, {}\ndef moves(n): return memo.setdefault(n, range(max(n - K, 0), n))\n",
        "memo = {}\ndef moves(n): return memo.setdefault(n, range(max(n - K, 0), n))\n",
        "def fill():\n    global TOP\n    TOP = K\nK = 1\nfill()\ndef moves(n): return range(max(n - TOP, 0), n)\n",
        "def game(k): return lambda n: range(max(n - k, 0), n)\nK = 1\nmoves = game(K)\n",
    ] {
        assert_eq!(printed(rule, main, "3 3 5 2 3"), "2 3 2 3 4 5 1 2 2 3", "{rule}");
    }
}

#[test]
fn constants_are_copied_and_a_new_run_starts_afresh() {
    let rule = "S = [[1]]\ndef moves(n): return [n - k for k in S[0] if k <= n]\n";
    let main = "own = [[1, 2]]\nconstants(S=own)\nown[0].append(3)\nprint(value(3))\nconstants(S=own)\nprint(value(3))";
    assert_eq!(printed(rule, main, ""), "0 3");
    let mut twice =
        problem(&format!("{rule}def main():\n    print(value(2))\n    S[0].append(2)\n    print(value(2), more())"))
            .unwrap();
    for _ in 0..2 {
        let mut output = Vec::new();
        twice.judge(&b""[..], &mut output).unwrap();
        assert_eq!(output, b"0\n2 False\n");
    }
}

#[test]
fn the_rule_sees_what_main_assigns_to_a_global() {
    assert_eq!(printed(TAKE, "global K\nwhile more():\n    K = read(1, 9)\n    print(value(10))", "3 5 2"), "2 4 1");
}

#[test]
fn a_table_that_no_constant_touches_is_made_once() {
    let rule = "K = 1\nSQUARES = [k * k for k in range(10**5)]\ndef moves(n): return [n - k for k in SQUARES[1:K] if k <= n]\n";
    let main = "first = SQUARES\nconstants(K=3)\nprint(first is SQUARES, value(4))";
    assert_eq!(printed(rule, main, ""), "True 2");
}

#[test]
fn invalid_input_is_named_with_its_line_and_its_reader() {
    for (main, input, phrases) in [
        ("read(1, 9)\nread(-5, 5)", "1\n\n-6", &["line 3:", "-6 is below the bound -5", "problem.py:3"][..]),
        ("read(1, 9)", "99999999999999999999999", &["line 1:", "above the bound 9"]),
        ("read(1, 9)", "\r\n\r\n1.5", &["line 3:", "`1.5` is not a whole number"]),
        ("read_list(3, 1, 9)", "1 2\n", &["line 1:", "number 3 of 3", "the input ends"]),
        ("read(1, 9)", "1\n@\n", &["line 2:", "goes on with `@`"]),
        ("while more(): read(1, 9, total=10)", "5\n5\n1", &["line 3:", "11", "total of 10"]),
        ("while more(most=2): read(1, 9)", "5\n5\n1", &["line 3:", "the most is 2"]),
        ("read_list(3, 1, 9, distinct=True)", "1 2\n1", &["line 2:", "1 comes twice"]),
        ("read_list(3, 1, 9, distinct=True, ascending=True)", "1 2 2", &["2 comes twice"]),
        ("read_list(3, 1, 9, ascending=True)", "2 2 1", &["1 follows 2"]),
        ("read_word('AB', 1, 3)", "ABC", &["the letter `C`"]),
        ("read_word('AB', 2)", "ABA", &["2 letters", "more than 2"]),
        ("while more(): read_word('AB', 1, 3, total=4)", "AB\nABA", &["line 2:", "total of 4"]),
        ("read_tree(4)", "1 2\n2 3\n3 1", &["line 3:", "closes a cycle"]),
        ("read_tree(2, first=0)", "1 2", &["2 is above the bound 1"]),
        ("read_edges(3, 2)", "1 2\n2 1", &["line 2:", "already"]),
        ("read_edges(3, 1)", "2 2", &["is a loop"]),
        ("read_edges(5, 4, acyclic=True)", "2 3\n3 4\n4 2\n4 1", &["line 4:", "acyclic"]),
        ("n = read(1, 9)\nassert n % 2, 'n is odd'", "\n4", &["line 2:", "problem.py:3", "n is odd"]),
    ] {
        mentions(&printed("", main, input), phrases);
    }
}

#[test]
fn valid_input_is_read_whatever_its_layout() {
    let pairs = "while more(until='0 0'): print(read(0, 9) + read(0, 9))";
    for input in ["0 1\n2 0\n0 0\n", "0 1 2 0", "\u{feff}0\u{3000}１\r\n2\t0\r0\n0\u{1a}"] {
        assert_eq!(printed("", pairs, input), "1 2", "{input}");
    }
    assert_eq!(printed("", "print(read_word('黑白', 2), read_tree(1), read_list(0, 1, 1))", "白黑"), "白黑 [] []");
    assert_eq!(printed("", "print(read(-2**62 * 2, 0))", "-9223372036854775808"), "-9223372036854775808");
}

/// Gives its bytes a few at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        let length = into.len().min(self.1);
        self.0.read(&mut into[..length])
    }
}

proptest! {
    #![proptest_config(crate::testing::config(60))]

    #[test]
    fn words_and_lines_do_not_depend_on_how_the_input_arrives(
        cases in prop::collection::vec((any::<i64>(), 0..64_u32, "[a中]{1,40}", "( |\n|\r\n|\u{3000}){1,3}"), 0..50),
        step in 1..40_usize,
    ) {
        let mut echo = problem("def main():\n    while more(until='x y'):\n        \
            print(read(-2**62 * 2, 2**62 - 1 + 2**62), read_word('a中', 1, 40))").unwrap();
        let input: String = cases.iter().map(|(number, shift, word, gap)| format!("{}{gap}{word}{gap}", number >> shift)).collect();
        let expected: String = cases.iter().map(|(number, shift, word, _)| format!("{} {word}\n", number >> shift)).collect();
        let mut output = Vec::new();
        let error = echo.judge(Trickle(format!("{input}x\nz").as_bytes(), step), &mut output).unwrap_err().to_string();
        prop_assert_eq!(String::from_utf8(output).unwrap(), expected);
        let line = format!("line {}:", input.matches('\n').count() + 1);
        prop_assert!(error.starts_with(&line), "{}", error);
    }
}

#[test]
fn a_game_written_in_another_way_gets_the_right_form() {
    for (rule, main, hint) in [
        ("def moves(n):\n    if n: yield 1, n - 1\n", "wins(3)", "gain(points, position)"),
        ("def moves(a, b):\n    if a < b: yield a, (a + 1, b)\n", "wins(0, 3)", "gain(points, position)"),
        ("def moves(*row):\n    if row: yield row[0], row[1:]\n", "score(1, 2)", "gain(points, position)"),
        ("def first(n): yield 0\ndef second(n): yield 1\n", "wins(3)", "*, player"),
        ("def moves(n, *, player):\n    if player == 'first': yield 0\n", "wins(3)", "*, player"),
        ("def moves(n, player=0):\n    return range(n)\n", "wins(3, player=1)", "*, player"),
        ("def moves(state):\n    a, b = state\n    yield a - 1, b\n", "wins((1, 2))", "moves(a, b)"),
        ("def moves(*piles):\n    return [[p - 1] for p in piles]\n", "wins([1, 2])", "wins(*piles)"),
        ("def moves(a, b): return []\n", "wins([1, 2])", "wins(*piles)"),
        (TAKE, "wins(1, 2)", "split(a, b)"),
        (TAKE, "wins(int(input()))", "read(1, 100)"),
        (TAKE, "constants(k=1)", "`K`"),
        ("def moves(n):\n    yield read(0, n)\n", "wins(1)", "only `main`"),
    ] {
        mentions(&printed(rule, main, ""), &["problem.py:", hint]);
    }
}

#[test]
fn what_is_unused_is_left_alone() {
    let head = "import sys\nfrom dataclasses import dataclass\nfrom typing import Hashable, NewType\n\
        input = sys.stdin.readline\n@dataclass\nclass Point:\n    x: float = 0.5\nState = Hashable\n\
        Row = list[State] | None\nSize = NewType('Size', int)\n\
        def moves(n: State) -> Row: return range(n)\ndef value(n): return -n\n";
    let text = format!("{head}def main():\n    print(wins(read(0, 9)), value(2))\nmain()\n");
    assert_eq!(judge(&text, "3").unwrap(), "True -2\n");
    assert!(
        !Rule::new("rule.py", &format!("{TAKE}def read(): return int(input())\ndef main(): print(read())"))
            .is_problem()
    );
}

#[test]
fn main_stays_within_the_budget() {
    for (main, kind) in [
        ("while True: constants(K=K + 1)", ErrorKind::Time),
        ("while True: print(wins(5))", ErrorKind::Time),
        ("read_list(10**12, 1, 9)", ErrorKind::Memory),
        ("print(f'{1:{10**12}}')", ErrorKind::Memory),
        ("print('ab'.replace('', 'x' * 10**5).replace('x', 'y' * 10**5))", ErrorKind::Memory),
    ] {
        let rule = Rule::new("problem.py", &format!("{TAKE}def main():\n    {main}"));
        let mut problem = Problem::new(&rule, &Settings::default()).unwrap();
        let time = Duration::from_millis(if kind == ErrorKind::Time { 30 } else { 60_000 });
        problem.settings.budget = Budget::default().with_megabytes(8).with_time(time);
        assert_eq!(problem.judge(&b""[..], std::io::sink()).unwrap_err().kind(), kind, "{main}");
    }
}

#[test]
fn a_range_is_never_held_whole() {
    let main = "r = range(10**9)\nlazy = lambda: (k for k in range(10**6))\n\
        print(sum(r), max(r), min(r[::-1]), 5 in r, 5 in iter(r), r.index(7), {1}.issubset(r), {-1}.isdisjoint(r))\n\
        print(sum(lazy()), max(lazy()), -1 in lazy(), min(k for k in lazy()), len({1} - set()), {1}.intersection(range(10**6)))";
    let rule = Rule::new("problem.py", &format!("def main():\n    {}", main.replace('\n', "\n    ")));
    let (settings, mut output) = (Settings::default().with_budget(Budget::default().with_megabytes(2)), Vec::new());
    Problem::new(&rule, &settings).unwrap().judge(&b""[..], &mut output).unwrap();
    let expected = "499999999500000000 999999999 0 True True 7 True True\n499999500000 999999 False 0 1 {1}\n";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}
