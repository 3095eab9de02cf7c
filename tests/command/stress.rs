//! `grundy gen` and `grundy stress`.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, grundy, grundy_with, piped};

#[test]
fn a_seed_always_gives_the_same_input() {
    let line = "gen nim --format updates --piles 3 --queries 2 --max 99 --seed 7";
    assert_eq!(grundy(line).text(), "3 2\n4 2 3\n1 1\n3 3\n");
    assert_ne!(grundy(&line.replace('7', "8")).text(), grundy(line).text());
}

#[test]
fn a_folder_of_tests_overwrites_nothing_unasked() {
    let scratch = Scratch::new();
    let folder = scratch.path("tests");
    let arguments = ["gen", "nim", "--format", "updates", "--files", "4", "--out", folder.to_str().unwrap()];
    grundy_with(arguments, "").text();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 8);
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(piped("judge nim --format updates", read("04.in")).text(), read("04.ans"));
    assert!(read("01.in").starts_with("1 1\n") && read("04.in").starts_with("10 10\n"));

    fs::write(folder.join("01.in"), "mine").unwrap();
    grundy_with(arguments, "").fails(2, &["01.in exists", "--force"]);
    assert_eq!(read("01.in"), "mine");
    grundy_with(arguments.iter().chain(&["--force"]), "").text();
    assert_ne!(read("01.in"), "mine");
}

#[test]
fn impossible_limits_and_missing_programs_are_bad_input() {
    grundy("gen nim --min 5 --max 4").fails(2, &["least number, 5", "--min"]);
    grundy("gen nim --piles 0").fails(2, &["--piles"]);
    grundy("stress nim --piles 1e15 -- true").fails(2, &["memory"]);
    grundy("stress nim -- ./no-such-program").fails(2, &["no-such-program"]);
}

/// The report on `command`, with `flags` after `grundy stress`.
pub fn stress(flags: &str, command: &[&str]) -> Value {
    let arguments = format!("stress {flags} --json --");
    let run = grundy_with(arguments.split_whitespace().chain(command.iter().copied()), "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(i32::from(report["verdict"] != "ok")));
    report
}

const SMALL: &str = "nim --piles 20 --time-limit 30 --duration 0.5";

#[test]
fn other_words_and_the_other_convention_are_named() {
    let judge = |flags: &[&str]| stress(SMALL, &[&[crate::support::GRUNDY, "judge", "nim"], flags].concat());
    assert_eq!(judge(&[])["verdict"], "ok");
    for (flags, hint) in [
        (&["--words", "FIRST,SECOND"][..], "only the letter case differs"),
        (&["--words", "Alice,Bob"], "only the words differ"),
        (&["--words", "Second,First"], "the opposite"),
        (&["--misere"], "add the setting (--misere)"),
    ] {
        let report = judge(flags);
        assert_eq!((&report["input"], report["hints"].as_array().unwrap().len()), (&"1\n1\n1\n".into(), 1), "{report}");
        assert!(report["hints"][0].as_str().unwrap().contains(hint), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn unruly_programs_are_ended() {
    let tiny = "nim --format single --piles 1 --max 1 --time-limit";
    let constant = stress(SMALL, &["echo", "First"]);
    assert_eq!((&constant["verdict"], &constant["hints"]), (&"wrong".into(), &Value::Array(Vec::new())));
    assert_eq!(stress(&format!("{tiny} 30"), &["sh", "-c", "kill -SEGV $$"])["verdict"], "crash");
    let flood = stress(&format!("{tiny} 30"), &["yes"]);
    assert!(flood["verdict"] == "wrong" && flood["got"].as_str().unwrap().len() < 2 << 20);

    // The grandchild holds a pipe open for writing, which reaches its end only when the grandchild is gone.
    let scratch = Scratch::new();
    let pipe = scratch.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let keeper = fs::OpenOptions::new().read(true).write(true).open(&pipe).unwrap();
    let reader = fs::File::open(&pipe).unwrap();
    let forks = ["sh", "-c", "sleep 600 > \"$0\" & sleep 600", pipe.to_str().unwrap()];
    assert_eq!(stress(&format!("{tiny} 0.3"), &forks)["verdict"], "timeout");
    drop(keeper);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "");
}

/// Compiles a solution of the samples, with `from` replaced by `to`.
fn compiled(scratch: &Scratch, name: &str, (from, to): (&str, &str)) -> String {
    let source = fs::read_to_string(format!("samples/solutions/{name}.cpp")).unwrap();
    assert!(source.contains(from));
    let (source, program) = (scratch.file("solution.cpp", source.replace(from, to)), scratch.path("solution"));
    assert!(std::process::Command::new("g++").args(["-O1", &source, "-o"]).arg(&program).status().unwrap().success());
    program.to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs g++"]
fn the_usual_mistakes_in_cpp_are_shrunk_and_named() {
    let (scratch, flags) = (Scratch::new(), "nim --format updates --max 1e18 --time-limit 30 --duration 1");
    assert_eq!(stress(flags, &[&compiled(&scratch, "right", ("", ""))])["verdict"], "ok");
    for (name, change, hint) in [
        ("subtracts", ("", ""), "subtracts y"),
        ("right", ("piles[x] = y;", ""), "do not persist"),
        ("right", ("long long total", "int total"), "32-bit"),
        ("right", ("long long", "int"), "32-bit"),
        ("right", ("int i = 1; i <= n", "int i = 0; i < n"), "counts piles from 0"),
    ] {
        let report = stress(flags, &[&compiled(&scratch, name, change)]);
        let input = report["input"].as_str().unwrap();
        assert!(input.split_whitespace().count() <= 10, "{report}");
        assert_eq!(piped("judge nim --format updates", input).text(), report["expected"]);
        assert!(
            report["hints"].as_array().unwrap().len() == 1 && report["hints"][0].to_string().contains(hint),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs g++"]
fn recomputing_after_each_update_is_a_time_out() {
    let scratch = Scratch::new();
    let program = compiled(&scratch, "recomputes", ("", ""));
    let report = stress("nim --format updates --piles 4e5 --queries 4e5 --duration 1", &[&program]);
    assert_eq!(report["verdict"], "timeout");
    assert!(report["timings"].as_array().unwrap().len() > 1);
}

#[test]
fn the_default_limits_suit_boards_and_ordered_lists() {
    for game in ["cram", "chomp", "chomp:rows", "node-kayles:grid", "node-kayles:queens", "gallery/silver_dollar.py"] {
        let input = grundy(&format!("gen {game} --cases 4")).text();
        assert_eq!(piped(&format!("judge {game}"), input).text().lines().count(), 4, "{game}");
    }
}

#[test]
fn a_conjecture_checks_updates_of_a_list_up_to_the_limits() {
    let line = "stress samples/piles.py --format updates --conjecture --piles 20000 --queries 20000 --duration 1";
    let judge = [env!("CARGO_BIN_EXE_grundy"), "judge", "nim", "--format", "updates"];
    let flags = ["--timeout", "60", "--time-limit", "60", "--json", "--"];
    let report = grundy_with(line.split(' ').chain(flags).chain(judge), "").json();
    assert_eq!((report["verdict"].as_str(), report["evidence"].as_str()), (Some("ok"), Some("conjectured")));
    assert_eq!(report["oracle_stopped_at"], Value::Null);
}
