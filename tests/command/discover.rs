//! `grundy discover`, and `--conjecture`.

use std::process::Command;

use serde_json::json;

use crate::support::{GRUNDY, Run, Scratch, grundy, grundy_with, run};

const TAKE_ODD: &str = "def moves(n):\n    return range(n - 1, -1, -2)\n";
const BASH: &str = "K = 3\ndef moves(n):\n    for k in range(1, min(n, K) + 1):\n        yield n - k\n";
/// Changes nothing, but no rule with a `start` is proved.
const START: &str = "def start(n):\n    return n\n";
const AWKWARD_NAMES: &str = "time = div = count = y1 = n = x = EOF = INT_MAX = open = value = tokens = TABLE = 数 = 2
def moves(public):\n    return [public - k for k in (1, time) if k <= public]\n";
const TWO_PILES: &str = "def moves(a, b):\n    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]\n";
const LIST: &str = "def moves(*p):\n    return [p[:i] + (x - 1,) + p[i + 1:] for i, x in enumerate(p) if x]\n";

/// Runs `command` on a rule, with the words of `options` and then `last`.
fn on_rule(command: &str, source: &str, options: &str, last: &[&str]) -> Run {
    let scratch = Scratch::new();
    let file = scratch.file("rule.py", source);
    grundy_with([command, &file].into_iter().chain(options.split_whitespace()).chain(last.iter().copied()), "")
}

fn discover(source: &str, options: &str) -> Run {
    on_rule("discover", source, options, &[])
}

#[test]
fn a_rule_gets_a_conjecture_and_a_theorem_gets_a_proof() {
    let guess = discover(&[TAKE_ODD, START].concat(), "--json").json();
    assert_eq!(guess["losing"], "the first player loses exactly when n % 2 == 0");
    assert_eq!((&guess["value"], &guess["evidence"]), (&json!("value(n) = n % 2"), &json!("conjectured")));
    assert!(guess["checked_to"].as_u64().unwrap() > 30);
    assert_eq!(grundy("discover kayles --json").json()["evidence"], "proved");
}

#[test]
fn sweeps_and_misere_play() {
    assert_eq!(discover(BASH, "--set K=1..6 --json").json()["value"], "value(n) = n % (K + 1)");
    assert!(discover(BASH, "--misere").text().contains("exactly when n % 4 == 1"));
    assert!(discover(BASH, "").text().contains("only for K = 3"));
    discover(BASH, "--set Q=1..6").fails(2, &["Q"]);
}

#[test]
fn an_irregular_game_gets_views_and_no_code() {
    let shown = grundy("discover sub:squares --timeout 1").fails(3, &[]).stdout;
    assert!(shown.contains("No formula") && shown.contains("0 2 5 7 10 12 15 17 20 22 34 39"), "{shown}");
    assert_eq!(grundy("discover sub:squares --timeout 0.5 --emit cpp").fails(3, &["no formula"]).stdout, "");
}

#[test]
fn a_rule_that_overflows_is_studied_below_that_size() {
    let source = "def moves(n):\n    return [n - 1] if n and 2 ** (n // 4) else []\n";
    let shown = discover(source, "").text();
    assert!(shown.contains("n % 2 == 0") && shown.contains("could not be solved"), "{shown}");
    discover("def moves(n):\n    yield 1 // n\n", "").fails(2, &["rule.py:2"]);
}

#[test]
fn guesses_are_checked() {
    let check = |options: &str, guess: &str| on_rule("discover", BASH, options, &["--check", guess]);
    assert!(check("--set K=1..4", "n % (K + 1)").text().contains("gives the value"));
    check("", "n %").fails(2, &[]);
    let wrong = check("--set K=3..4", "n % 4 == 0").fails(1, &[]).stdout;
    assert!(wrong.contains("n = 4, K = 4: the first player wins"), "{wrong}");
    assert!(check("", "n % 4 != 0").fails(1, &[]).stdout.contains("winning positions"));
}

#[test]
fn conjectures_answer_far_positions_and_say_so() {
    let unproved = [BASH, START].concat();
    let far = on_rule("solve", &unproved, "1000000000000000002 --conjecture --json", &[]).json();
    assert_eq!((&far["value"], &far["evidence"]), (&json!(2), &json!("conjectured")));
    assert_eq!(far["moves"][0]["to"], json!([[1_000_000_000_000_000_000_u64]]));
    assert_eq!(on_rule("solve", BASH, "10 --conjecture --json", &[]).json()["evidence"], "proved");
    let misere = on_rule("solve", &unproved, "1000000000000000001 --misere --conjecture --json", &[]).json();
    assert_eq!((&misere["outcome"], &misere["evidence"]), (&json!("P"), &json!("conjectured")));
}

#[test]
fn a_submission_needs_values_for_sums() {
    discover(BASH, "--misere --emit cpp --format cases").fails(3, &["--format each"]);
}

#[test]
fn emitted_code_says_where_it_is_slow_or_may_be_wrong() {
    let restricted = discover(&format!("{TAKE_ODD}def valid(n):\n    return n > 0\n"), "--emit cpp");
    assert!(restricted.stderr.contains("`valid`") && restricted.stdout.contains("// Warning: the formula is only"));
    let each_size_once = "def moves(*p):\n    return [tuple(0 if y == x else y for y in p) for x in p if x]\n";
    let slow = discover(each_size_once, "--emit python --format updates");
    assert!(slow.stderr.contains("too slow") && slow.stdout.contains("# Warning: this formula cannot"), "{slow:?}");
    let quick = discover(LIST, "--emit cpp --format updates");
    assert!(quick.stdout.contains("using Int = long long;") && quick.stderr.is_empty(), "{quick:?}");
}

/// Compares submissions with `grundy judge`. `tool` takes the file, and leaves `program` unless it is Python.
fn submissions_agree_with_the_judge(language: &str, file: &str, tool: &[&str]) {
    let inputs = [
        (BASH, "cases", "\u{feff}3  2 4 8  1 5  3 1 2 3\r\n\x1a"),
        (AWKWARD_NAMES, "single", "2 5 7"),
        (BASH, "single", "2 5 7"),
        (BASH, "pairs", "1 5  2 3  0 0\n"),
        (BASH, "until-zero", "1 4  2 1 2  0"),
        (TWO_PILES, "each", "2  3 3  1 2"),
        (TWO_PILES, "updates", "4 3  1 2 3 4  4 0  1 5  3 7"),
        (LIST, "updates", "3 2  1 2 3  1 2  2 1"),
    ];
    for (source, format, input) in inputs {
        let scratch = Scratch::new();
        let (rule, shared) = (scratch.file("rule.py", source), ["--format", format, "--words", "\"A\\??/,é{}"]);
        let path = scratch
            .file(file, grundy_with([&["discover", &rule, "--emit", language][..], &shared].concat(), "").text());
        let mut command = Command::new(tool[0]);
        command.args(&tool[1..]).arg(path).current_dir(scratch.path(""));
        if language != "python" {
            run(&mut command, "").text();
            command = Command::new(scratch.path("program"));
        }
        let expected = grundy_with([&["judge", &rule][..], &shared].concat(), input).text();
        assert_eq!(run(&mut command, input).text(), expected, "{format}");
        if format == "until-zero" {
            run(&mut command, "1 4  0  2 1 2").fails(2, &["left over"]);
            run(&mut command, "3 1 2").fails(2, &["ends early"]);
        }
    }
}

#[test]
fn rust_submissions_run() {
    submissions_agree_with_the_judge("rust", "main.rs", &["rustc", "-o", "program"]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_submissions_run() {
    submissions_agree_with_the_judge(
        "cpp",
        "main.cpp",
        &["g++", "-std=c++11", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o", "program"],
    );
}

#[test]
#[ignore = "needs Python"]
fn python_submissions_run() {
    submissions_agree_with_the_judge("python", "main.py", &["python3"]);
}

#[test]
#[ignore = "needs Python"]
fn contest_games_are_cracked() {
    // The whole corpus takes minutes. These are quick, and need many different families.
    let rules = "at_most_half alice_and_brown odd_divisor sequential_nim swap_game georgia_and_bob nimble prime_twice \
                 palindrome_letters one_or_all counter greedy_nim";
    let mut score = Command::new("python3");
    let scored = run(score.args(["-B", "tests/discovery/score.py", GRUNDY]).args(rules.split(' ')), "");
    assert_eq!(scored.code, Some(0), "{scored:?}");
}

/// Stresses `program`, a shell script for one pile, on the game of taking 1 or 3.
#[cfg(unix)]
fn stress_by_conjecture(program: &str, range: &str) -> Run {
    let source = format!("def moves(n):\n    return [n - k for k in (1, 3) if k <= n]\n{START}");
    let options =
        format!("--conjecture --format single --piles 1 --words W,L --duration 1 --memory 16 {range} -- sh -c");
    on_rule("stress", &source, &options, &[&format!("read count; read n; {program} && echo W || echo L")])
}

#[test]
#[cfg(unix)]
fn stress_blames_a_program_only_on_an_exact_answer() {
    let huge = "--min 1000000000000 --max 1000000000009";
    let unsure = stress_by_conjecture("[ $((n % 2)) = 0 ]", huge).fails(1, &[]).stdout;
    assert!(unsure.contains("Differs from the conjecture") && !unsure.contains("Wrong"), "{unsure}");
    let sure = stress_by_conjecture("[ $((n % 2)) = 1 -a $n -ne 5 ]", "--max 1000000000000").fails(1, &[]).stdout;
    assert!(sure.contains("Wrong answer") && !sure.contains("conjectured"), "{sure}");
}
