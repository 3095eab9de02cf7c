//! `grundy gen` and `grundy stress` on problem files, and the flags that they share with the formats.

use std::fs;

use crate::stress::stress;
use crate::support::{GRUNDY, Scratch, grundy, grundy_with, piped};

const TINY: &str = "\
def moves(n):
    return range(n)
def main():
    for _ in range(read(1, 20)):
        print('Yes' if wins(split(*read_list(read(1, 6), 1, 40))) else 'No')
";
const QUICK: &str = "--time-limit 60 --duration 0.2";

#[test]
fn the_problems_of_the_samples_and_the_gallery_get_valid_inputs() {
    let names = ["samples/nim_cases", "samples/two_piles", "samples/nim_updates", "samples/squares/problem"];
    for name in names.into_iter().chain(["gallery/islands", "gallery/coin_row", "gallery/odd_and_even"]) {
        let input = grundy(&format!("gen {name}.py --size small --seed 2")).text();
        assert!(!piped(&format!("judge {name}.py"), input).text().is_empty(), "{name}");
    }
}

#[test]
fn the_first_three_problems_agree_with_their_formats() {
    for (name, game) in
        [("nim_cases", "nim"), ("two_piles", "sub:1,3,9 --format pairs"), ("nim_updates", "nim --format updates")]
    {
        let input = grundy(&format!("gen samples/{name}.py --size small")).text();
        assert_eq!(
            piped(&format!("judge samples/{name}.py"), &input).text(),
            piped(&format!("judge {game}"), &input).text()
        );
    }
}

#[test]
fn the_limits_of_a_format_are_refused_for_a_problem_file() {
    grundy("gen samples/nim_cases.py --max 5").fails(2, &["--max", "readers"]);
    grundy("gen nim --size small").fails(2, &["--size", "problem file"]);
    assert!(grundy("gen samples/nim_cases.py --format single --piles 2 --max 5").text().starts_with("2\n"));
    assert_eq!(grundy("gen samples/two_piles.py --cases 3").text().lines().count(), 3);
}

#[test]
fn folders_of_tests_have_the_names_that_each_tool_expects() {
    let scratch = Scratch::new();
    let problem = scratch.file("tiny.py", TINY);
    for (tool, names) in [
        ("oj", [["random-01.in", "random-01.out"], ["random-03.in", "random-03.out"]]),
        ("kattis", [["data/sample/01.in", "data/sample/01.ans"], ["data/secret/03.in", "data/secret/03.ans"]]),
    ] {
        let folder = scratch.path(tool);
        grundy_with(["gen", &problem, "--files", "3", "--for", tool, "--out", folder.to_str().unwrap()], "").text();
        for pair in names {
            let [input, answers] = pair.map(|name| fs::read_to_string(folder.join(name)).unwrap());
            assert_eq!(grundy_with(["judge", &problem], input).text(), answers);
        }
    }
}

#[test]
fn a_right_program_is_cleared_and_a_wrong_one_gets_its_smallest_input() {
    let scratch = Scratch::new();
    let flags = format!("{} {QUICK}", scratch.file("tiny.py", TINY));
    let report = stress(&flags, &[GRUNDY, "judge", "nim", "--words", "Yes,No"]);
    assert!(report["verdict"] == "ok" && report["only_timed"] == 0 && report["exhausted"].is_string(), "{report}");

    let report = stress(&flags, &[GRUNDY, "judge", "bash:20", "--words", "Yes,No"]);
    assert_eq!((&report["input"], &report["expected"]), (&"1\n1\n21\n".into(), &"Yes\n".into()), "{report}");
    assert!(report["explanation"][0].as_str().unwrap().contains("asks about 21"), "{report}");

    let shouts = [GRUNDY, "judge", "nim", "--words", "YES,NO"];
    assert!(stress(&flags, &shouts)["hints"][0].as_str().unwrap().ends_with("(--ignore-case)"));
    assert_eq!(stress(&format!("{flags} --ignore-case"), &shouts)["verdict"], "ok");
}

#[test]
fn samples_check_the_rules_before_the_program() {
    let scratch = Scratch::new();
    let (problem, folder) = (scratch.file("tiny.py", TINY), scratch.path(""));
    let run =
        || grundy_with(["stress", &problem, "--samples", folder.to_str().unwrap(), "--", "./no-such-program"], "");
    scratch.file("a.in", "1\n2\n3 3\n");
    run().fails(2, &["a.in has no .out"]);
    scratch.file("a.out", "Yes\n");
    run().fails(2, &["a.in", "disagree", "`No`"]);
    scratch.file("a.in", "1\n2\n3 41\n");
    run().fails(2, &["a.in", "line 3", "40"]);
}

#[cfg(unix)]
#[test]
fn a_checker_and_a_generator_take_over_their_parts() {
    let scratch = Scratch::new();
    let problem = scratch.file("tiny.py", TINY);
    let run = |flag: &str, script: &str, game: &str| {
        let helper = format!("sh {}", scratch.file("helper.sh", script));
        let words = ["stress", &problem, flag, &helper, "--json"].into_iter().chain(QUICK.split(' '));
        grundy_with(words.chain(["--", GRUNDY, "judge", game, "--words", "Yes,No"]), "")
    };
    assert_eq!(run("--checker", "test $(wc -l < $2) = $(wc -l < $3)", "bash:2").json()["verdict"], "ok");
    assert!(run("--checker", "cmp -s $2 $3 || { echo unlike >&2; exit 1; }", "bash:2").stdout.contains("says: unlike"));
    run("--checker", "exit 3", "nim").fails(2, &["the checker"]);
    assert!(run("--generator", "echo 1 3 5 40 5", "bash:39").stdout.contains(r#""input":"1\n1\n40\n""#));
    run("--generator", "echo 1 1 41", "nim").fails(2, &["the generator", "41"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_has_a_judges_stack_and_a_memory_limit() {
    let tiny = "nim --format single --piles 1 --max 1 --time-limit 60 --duration 0.1";
    let needs_stack = "test $(ulimit -s) = 262144 -o $(ulimit -s) = $(ulimit -Hs) && echo Yes";
    assert_eq!(stress(tiny, &["sh", "-c", needs_stack])["verdict"], "ok");
    let hoards = "x=$(head -c 30000000 /dev/zero | tr '\\0' x); sleep 1; echo Yes";
    let report = stress(&format!("{tiny} --memory-limit 16"), &["sh", "-c", hoards]);
    assert!(report["summary"].as_str().unwrap().contains("more than 16 MB"), "{report}");
    assert!(stress(tiny, &["true"])["hints"][0].as_str().unwrap().contains("freopen"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_program_too() {
    for signal in ["TERM", "HUP"] {
        // The program holds a pipe open for writing, which reaches its end only when the program is gone.
        let scratch = Scratch::new();
        let pipe = scratch.path("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let script = format!("exec > \"$0\"; sleep 600 & kill -{signal} $PPID; wait");
        let reader = std::thread::spawn({
            let pipe = pipe.clone();
            move || fs::read_to_string(pipe).unwrap()
        });
        let words = ["stress", "nim", "--time-limit", "600", "--", "sh", "-c", &script, pipe.to_str().unwrap()];
        assert_eq!(grundy_with(words, "").code, Some(130));
        assert_eq!(reader.join().unwrap(), "");
    }
}

#[test]
fn a_list_that_the_game_refuses_when_shortened_is_no_panic() {
    let scratch = Scratch::new();
    let rule = "def valid(*row):\n    return len(row) % 3 == 0 and sum(row) % 2\ndef moves(*row):\n    return [()] if row else []";
    let rule = scratch.file("threes.py", rule);
    let input = grundy_with(["gen", &rule, "--piles", "100", "--max", "9"], "").text();
    assert_eq!(grundy_with(["judge", &rule], input).text().lines().count(), 10);
}
