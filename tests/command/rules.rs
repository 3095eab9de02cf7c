//! Rule files, `--moves`, `--set` and `grundy new`.

use std::process::Command;

use serde_json::json;

use crate::support::{GRUNDY, Scratch, grundy, grundy_with, run};

#[test]
fn bad_rules_get_these_messages() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/bad");
    let names = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    let message = |name: &String| {
        run(Command::new(GRUNDY).args(["solve", name, "5"]).current_dir(folder), "")
            .fails(2, &[&format!("{name}:")])
            .stderr
    };
    insta::assert_snapshot!(names.iter().map(message).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_rule_reads_the_same_however_it_was_saved() {
    let (scratch, text) = (Scratch::new(), "# 取石子\ndef moves(n):\n\tyield from range(n)  # 任意个\n");
    let saved: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        format!("{text}\u{1a}").into(),
        encoding_rs::GBK.encode(text).0.into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        assert_eq!(grundy_with(["solve", &scratch.file("规则 1.py", bytes), "6", "--json"], "").json()["value"], 6);
    }
    grundy_with(["solve", &scratch.file("long.py", "#".repeat(300_000)), "6"], "").fails(2, &["256 KB"]);
    grundy("solve missing.py 6").fails(2, &["missing.py"]);
}

#[test]
fn an_expression_stands_in_for_a_file() {
    let solve = |moves: &str, rest: &str| {
        grundy_with(["solve", "--json", "--moves", moves].into_iter().chain(rest.split(' ')), "")
    };
    assert_eq!(solve("[n - k for k in (1, 3, 9) if k <= n]", "11").json()["value"], 1);
    assert_eq!(solve("range(max(n - K, 0), n)", "11 --set K=6").json()["value"], 4);
    let nim = solve("[(x, b) for x in range(a)] + [(a, y) for y in range(b)]", "3 5").json();
    assert_eq!(nim["moves"], json!([{"component": 1, "to": [[3, 3]], "text": "(3, 3)"}]));
    solve("range(n - K, n)", "11").fails(2, &["--moves:1", "--set K="]);
    solve("[n -", "11").fails(2, &["--moves:1", "syntax error"]);
}

#[test]
fn constants_can_be_set() {
    assert_eq!(grundy("solve gallery/stones.py 11 --set S=1,2,3 --json").json()["value"], 3);
    grundy("solve gallery/stones.py 11 --set s=1").fails(2, &["no constant `s`", "`S`"]);
    grundy("solve gallery/stones.py 11 --set S=moves").fails(2, &["cannot be set"]);
    grundy("solve gallery/stones.py 11 --set moves=1").fails(2, &["is a function"]);
}

#[test]
fn positions_are_checked() {
    grundy("solve gallery/silver_dollar.py 3 3").fails(2, &["(3, 3)", "`valid`"]);
    grundy("solve gallery/stones.py 9223372036854775808").fails(2, &["too large"]);
    grundy("solve --moves [n+1] 0").fails(3, &["never to end", "0 -> 1 -> 2"]);
    grundy("solve --moves [n-1]*(n*n*n>0)*(n!=-7) 1000000 --memory 8").fails(3, &["--memory"]);
}

#[test]
fn new_writes_a_rule_that_runs_and_overwrites_nothing() {
    let scratch = Scratch::new();
    let inside = |line: &str| run(Command::new(GRUNDY).args(line.split(' ')).current_dir(scratch.path("")), "");
    assert!(inside("new mine").text().contains("grundy solve mine.py 10"));
    assert_eq!(inside("solve mine.py 10 --json").json()["value"], 2);
    inside("new mine.py --from knight").fails(2, &["exists"]);
    assert_eq!(inside("solve mine.py 10 --json").json()["value"], 2);
    assert_eq!(inside("new horse --from knight --json").json()["file"], "horse.py");
    assert_eq!(inside("solve horse.py 1 1 --json").json()["outcome"], "P");
}

#[test]
fn a_parameter_with_a_default_is_not_named() {
    let scratch = Scratch::new();
    let rule =
        scratch.file("rule.py", "def moves(n, last=0):\n    return [(n - k, k) for k in (1, 2, 3) if last != k <= n]");
    assert_eq!(grundy_with(["judge", &rule], "2  1 5  2 5 5").text(), "First\nSecond\n");
}

#[test]
fn a_setting_keeps_the_type_of_its_collection() {
    let scratch = Scratch::new();
    for (assignment, takes) in [("S = [1]", "S + [4]"), ("S = {1}", "S | {4}"), ("S = (1,)", "S + (4,)")] {
        let rule = scratch
            .file("rule.py", format!("{assignment}\ndef moves(n):\n    return [n - k for k in {takes} if k <= n]"));
        for (setting, game) in [("S=3", "sub:3,4"), ("S=2,7", "sub:2,4,7")] {
            let table = grundy_with(["table", &rule, "--to", "30", "--json", "--set", setting], "").json();
            assert_eq!(table["values"], grundy(&format!("table {game} --to 30 --json")).json()["values"]);
        }
    }
}

#[test]
fn a_fault_that_play_never_reaches_does_not_stop_a_long_search() {
    let rule = "[n - k for k in (2, 4) if k <= n] if n != 7 else [(1, 2)[n]]";
    assert_eq!(grundy_with(["solve", "--moves", rule, "30000000", "--json"], "").json()["outcome"], "P");
}
