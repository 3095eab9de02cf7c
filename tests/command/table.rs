//! `grundy table`.

use serde_json::json;

use crate::support::{Scratch, grundy, grundy_with};

const BASH: &str = "K = 3\ndef moves(n):\n    return [n - k for k in range(1, K + 1) if k <= n]\n";

#[test]
fn positions_are_listed_by_value() {
    let groups = |line: &str| grundy(&format!("table {line} --json")).json()["by_value"].clone();
    let of_bash = json!([{"value": 0, "positions": [0, 2, 4]}, {"value": 1, "positions": [1, 3]}]);
    assert_eq!(groups("bash:1 --to 4 --by-value"), of_bash);
    assert_eq!(groups("wythoff --to 2 --value 1"), json!([{"value": 1, "positions": [[0, 1], [1, 0], [2, 2]]}]));
    assert_eq!(groups("nim --piles 3 --to 1 --value 7"), json!([{"value": 7, "positions": []}]));
    assert_eq!(grundy("table bash:1 --to 2 --by-value --csv").text(), "n,value,outcome\n0,0,P\n2,0,P\n1,1,N\n");
    assert_eq!(grundy("table kayles --to 10 --value 1 --bfile").text(), "1 1\n2 4\n3 8\n");
    grundy("table nim --to 10^5 --by-value --memory 1").fails(3, &["--memory"]);
}

#[test]
fn a_grid_is_read_by_its_whole_antidiagonals() {
    let terms = |line: &str| grundy(&format!("table {line} --bfile")).text().replace('\n', ",");
    assert_eq!(terms("wythoff --to 2"), "0 0,1 1,2 1,3 2,4 2,5 2,");
    assert_eq!(terms("wythoff --to 9 --rows 1"), "0 0,1 1,2 1,");
    assert_eq!(terms("euclid --to 3"), "1 0,2 1,3 1,4 2,5 0,6 2,");
    let rule = Scratch::new();
    let first_alone = rule.file("first.py", "def moves(a, b):\n    return [(k, b) for k in range(a)]\n");
    assert_eq!(grundy_with(["table", &first_alone, "--to", "1", "--bfile"], "").text(), "0 0\n1 0\n2 1\n");
}

#[test]
fn every_format_has_the_same_values() {
    assert_eq!(grundy("table sub:1,2 --to 3 --json").json()["values"], json!([0, 1, 2, 0]));
    assert_eq!(grundy("table sub:1,2 --to 3 --csv").text(), "n,value,outcome\n0,0,P\n1,1,N\n2,2,N\n3,0,P\n");
    assert_eq!(grundy("table sub:1,2 --to 3 --bfile").text(), "0 0\n1 1\n2 2\n3 0\n");
    assert_eq!(grundy("table sub:1,2 --to 3 --bfile --losing").text(), "1 0\n2 3\n");
    assert_eq!(grundy("table sub:1,2 --to 3 --json --losing").json()["losing"], json!([0, 3]));
    assert_eq!(grundy("table sub:1,2 --to 3 --csv --summary").text(), "value,count\n0,2\n1,1\n2,1\n");
    assert!(grundy("table sub:1,2 --to 6 --fold 3").text().ends_with("0 | 0 1 2\n3 | 0 1 2\n6 | 0\n"));
    let summary = grundy("table sub:1,2 --to 3 --json --summary").json();
    assert_eq!(
        json!([summary["last"], summary["max"], summary["max_at"], summary["histogram"]]),
        json!([0, 2, 2, [2, 1, 1]])
    );
}

#[test]
fn two_numbers_make_a_grid_and_more_a_list() {
    assert_eq!(grundy("table wythoff --rows 1 --to 2 --json").json()["values"], json!([[0, 1, 2], [1, 2, 0]]));
    assert_eq!(grundy("table moore:2 --to 2 --json").json()["losing"], json!([[0, 0, 0], [1, 1, 1], [2, 2, 2]]));
}

#[test]
fn invalid_and_drawn_positions_are_null() {
    let scratch = Scratch::new();
    let rule = "def valid(n):\n    return n > 0\ndef moves(n):\n    if n:\n        yield 2 if n == 2 else n - 1\n";
    let rule = scratch.file("rule.py", rule);
    let report = grundy_with(["table", &rule, "--to", "2", "--json"], "").json();
    assert_eq!((&report["values"], &report["outcomes"]), (&json!([null, 1, null]), &json!([null, "N", "D"])));
    grundy_with(["table", &rule, "--to", "2", "--bfile"], "").fails(2, &["2 has no value"]);
}

#[test]
fn a_sweep_has_a_row_for_each_value() {
    let scratch = Scratch::new();
    let rule = scratch.file("bash.py", BASH);
    let run = |format: &[&str]| grundy_with([&["table", &rule, "--to", "3", "--set", "K=1..2"], format].concat(), "");
    assert!(run(&[]).text().ends_with("K=1 | 0 1 0 1\nK=2 | 0 1 2 0\n"));
    assert!(run(&["--csv"]).text().ends_with("\n2,3,0,P\n"));
    let second = &run(&["--json"]).json()["tables"][1];
    assert_eq!((&second["constants"], &second["values"]), (&json!({"K": 2}), &json!([0, 1, 2, 0])));
}

#[test]
fn misere_tables_have_the_genus() {
    let report = grundy("table kayles --to 5 --misere --json").json();
    assert_eq!(report["values"], json!([1, 0, 2, 3, 0, 1]));
    assert_eq!(json!([report["genus"][5], report["tame"]]), json!(["4^146", [true, true, true, true, true, false]]));
}

#[test]
fn a_checkpoint_is_written_and_resumed() {
    let scratch = Scratch::new();
    let path = scratch.path("officers.grundy");
    let run = |to| grundy_with(["table", "officers", "--to", to, "--json", "--checkpoint", path.to_str().unwrap()], "");
    run("500").text();
    assert!(path.exists());
    assert_eq!(run("900").json(), grundy("table officers --to 900 --json").json());
    grundy("table wythoff --to 5 --checkpoint unused").fails(2, &["take-and-break"]);
}

#[test]
fn a_checkpoint_may_hold_values_above_their_piles() {
    let scratch = Scratch::new();
    let path = scratch.path("splits.grundy");
    let run = |to| grundy_with(["table", "4.331", "--to", to, "--json", "--checkpoint", path.to_str().unwrap()], "");
    assert_eq!(run("10").json()["values"][3], 4);
    assert_eq!(run("20").json(), grundy("table 4.331 --to 20 --json").json());
}

#[test]
fn plots_are_labelled_and_stay_small() {
    let scratch = Scratch::new();
    let plot = |line: &str, name| {
        let path = scratch.path(name);
        grundy_with(line.split(' ').chain(["--plot", path.to_str().unwrap()]), "").text();
        std::fs::read(path).unwrap()
    };
    let svg = String::from_utf8(plot("table kayles --to 150", "kayles.svg")).unwrap();
    for label in ["Period 12 from n = 71 (proved)", "preperiod: 0 to 70", "n mod 12", "Grundy value g(n)"] {
        assert!(svg.contains(label), "no {label:?}");
    }
    assert_eq!(svg.matches("<circle").count(), 151);
    assert!(plot("table kayles --to 1000000", "long.svg").len() < 100_000);
    assert!(plot("table wythoff --to 100 --losing", "wythoff.PNG").starts_with(b"\x89PNG"));
    assert!(plot("table nim --to 0", "empty.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_name_stays_text_in_a_plot() {
    let scratch = Scratch::new();
    let (rule, path) = (scratch.file("a&b.py", BASH), scratch.path("plot.svg"));
    grundy_with(["table", &rule, "--to", "9", "--set", "K=1..3", "--plot", path.to_str().unwrap()], "").text();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.contains("a&amp;b.py") && !svg.contains("a&b"));
}

#[test]
fn a_graph_lists_every_vertex() {
    let scratch = Scratch::new();
    let game = format!("graph:{}", scratch.file("graph.txt", "4 3\n1 2\n3 4\n4 3\n"));
    let report = grundy_with(["table", &game, "--json"], "").json();
    assert_eq!(report["values"], json!([1, 0, null, null]));
    assert_eq!(json!([report["vertices"][0]["move"], report["vertices"][2]["outcome"]]), json!([2, "D"]));
    assert!(grundy_with(["table", &game, "--dot"], "").text().starts_with("digraph"));
    assert_eq!(grundy_with(["table", &game, "--summary", "--json"], "").json()["drawn"], 2);
}

#[test]
fn what_has_no_table_says_why() {
    grundy("table nim").fails(2, &["--to"]);
    grundy("table nim --to 10^18").fails(3, &["would fit", "--memory"]);
    grundy("table wythoff --to 18446744073709551615").fails(3, &["would fit"]);
    grundy("table wythoff --to 5 --piles 3").fails(2, &["2 numbers"]);
    grundy("table wythoff --to 5 --bfile --losing").fails(2, &["--csv"]);
    grundy("table moore:2 --to 5 --bfile").fails(2, &["--csv"]);
    grundy("table kayles --to 5 --bfile --by-value").fails(2, &["--csv"]);
    grundy("table samples/either_end.py --to 3 --by-value").fails(2, &["no Grundy values"]);
    grundy("table nim --dot").fails(2, &["graph:FILE"]);
    grundy("table nim --to 5 --plot nim.gif").fails(2, &[".svg or .png"]);
    grundy("table moore:2 --to 5 --plot moore.svg").fails(2, &["plot two piles", "--piles"]);
}
