//! Heap games in `solve`, `period` and checkpoints.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{GRUNDY, Scratch, grundy, grundy_with, piped};

#[test]
fn a_kayles_heap_of_ten_thousand_digits_has_a_winning_move() {
    let verdict = grundy(&format!("solve kayles 1{} --json", "0".repeat(9999))).json();
    let parts = verdict["moves"][0]["to"].as_array().unwrap().iter().map(|part| part[0].to_string());
    let after = grundy(&format!("solve kayles {} --json", parts.collect::<Vec<_>>().join(" "))).json();
    assert_eq!((&verdict["outcome"], &after["outcome"]), (&json!("N"), &json!("P")));
}

#[test]
fn bad_games_and_hopeless_sizes_are_refused() {
    grundy("solve sub:0,1 5").fails(2, &["at least 1"]);
    grundy("solve sub:sqares 5").fails(2, &["sub:squares"]);
    grundy("solve grundys-game 1000000000000000000").fails(3, &["no period"]);
    grundy("table officers --to 10^18").fails(3, &["would fit"]);
    grundy("period wythoff").fails(2, &["one number"]);
    grundy("period").fails(2, &["no game"]);
}

#[test]
fn a_survey_goes_on_after_a_bad_line() {
    let run = piped("period --to 500 --json --threads 3", "\u{feff}kayles\r\n\r\n# a comment\r\n0.7#\r\n0.6\rbash:4");
    let run = run.fails(2, &["line 4: malformed code"]);
    let mut lines: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines.sort_by_key(|line| line["game"].to_string());
    let found: Vec<Value> = lines.iter().map(|line| json!([line["game"], line["period"], line["evidence"]])).collect();
    assert_eq!(json!(found), json!([["0.6", null, null], ["bash:4", 5, "proved"], ["kayles", 12, "proved"]]));
}

#[test]
fn a_rule_gets_only_a_conjecture() {
    let found = grundy_with(["period", "--moves", "[n - k for k in (1, 3, 4) if k <= n]", "--to", "99", "--json"], "");
    let found = found.json();
    assert_eq!(json!([found["period"], found["evidence"], found["checked_to"]]), json!([7, "conjectured", 99]));
}

#[test]
fn a_checkpoint_resumes_and_belongs_to_one_game() {
    let scratch = Scratch::new();
    let path = scratch.path("table").display().to_string();
    let resumed = |line: &str| grundy_with(line.split(' ').chain(["--checkpoint", &path]), "");
    resumed("period officers --to 1500").text();
    assert_eq!(resumed("table 0.6 --to 4000 --json").json(), grundy("table 0.6 --to 4000 --json").json());
    let saved = fs::read(&path).unwrap();
    resumed("period kayles").fails(2, &["belongs to the game `0.6`"]);
    resumed("period officers kayles").fails(2, &["one game"]);
    assert_eq!(fs::read(&path).unwrap(), saved);
    fs::write(&path, &saved[..100]).unwrap();
    resumed("period officers").fails(2, &["damaged"]);
    assert_eq!(fs::read(&path).unwrap(), saved[..100]);
}

/// Starts a run that would take hours, and waits for its first save.
fn endless(path: &std::path::Path) -> Child {
    let mut command = Command::new(GRUNDY);
    command.args(["period", "0.007", "--to", "10^8", "--threads", "1", "--checkpoint"]).arg(path);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    while !path.exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(10));
    }
    child
}

#[test]
#[cfg(unix)]
fn a_checkpoint_survives_a_signal() {
    for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
        let scratch = Scratch::new();
        let path = scratch.path("table");
        let mut child = endless(&path);
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), code);
        let resumed = grundy_with(["table", "0.007", "--to", "3000", "--checkpoint", path.to_str().unwrap()], "");
        assert_eq!(resumed.text(), grundy("table 0.007 --to 3000").text());
    }
}
