//! `grundy quotient`, and the commands that rest on a quotient.

use serde_json::{Value, json};

use crate::play::assert_in_order;
use crate::support::{grundy, piped};

#[test]
fn json_says_how_far_it_holds() {
    let fields =
        |report: Value| ["order", "losing", "complete", "period", "preperiod", "to"].map(|key| report[key].clone());
    assert_eq!(json!(fields(grundy("quotient kayles --json").json())), json!([40, 9, true, 12, 71, null]));
    assert_eq!(json!(fields(grundy("quotient kayles --to 10^18 --json").json())), json!([40, 9, true, 12, 71, null]));
    assert_eq!(json!(fields(grundy("quotient kayles --to 12 --json").json())), json!([24, 8, false, null, null, 12]));
    assert_eq!(json!(fields(grundy("quotient kayles --to 0 --json").json())), json!([1, 0, false, null, null, 0]));
    assert_eq!(json!(fields(grundy("quotient bash:2 --json").json())), json!([6, 2, true, 3, 0, null]));
}

#[test]
fn a_search_that_ends_early_prints_what_it_has() {
    let run = grundy("quotient officers --json --timeout 600").fails(3, &["pile 17", "seems infinite"]);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((&report["complete"], &report["to"]), (&json!(false), &json!(16)));
    assert!(grundy("quotient 0.07 --timeout 0.2").fails(3, &["--timeout"]).stdout.contains("nothing of larger piles"));
    grundy("quotient nim").fails(3, &["infinite", "--to"]);
    grundy("quotient wythoff").fails(2, &["single piles"]);
    grundy("solve officers 10^30 --misere").fails(3, &["pile 17", "seems infinite"]);
}

#[test]
fn every_command_knows_a_sum_of_any_size() {
    // Its element is that of a pile of 76, whose square is losing.
    let huge = 12_000_000_000_000_076_u64;
    let solved = |position: &str| grundy(&format!("solve kayles {position} --misere --json")).json();
    let won = solved(&format!("{huge} 30"));
    assert_eq!((&won["outcome"], &won["evidence"]), (&solved("76 30")["outcome"], &json!("proved")));
    assert_eq!(solved(&format!("{huge} 76"))["outcome"], "P");
    let judged = piped("judge kayles --misere", format!("2\n2\n{huge} 76\n2\n{huge} 30\n")).text();
    assert_eq!(judged, "Second\nFirst\n");
    let listed = |heap| grundy(&format!("solve kayles {heap} --misere --all --json")).json()["moves"].clone();
    let [fewer, more] = [1264, 1276].map(|heap| listed(heap).as_array().unwrap().len() as u64);
    let counted = piped(&format!("live kayles {huge} 76 --misere"), "moves\npop\nmoves\n").text();
    assert_eq!(counted, format!("0\n{}\n", more + (more - fewer) * ((huge - 1276) / 12)));
    let played = piped(&format!("play kayles {huge} 76 --misere --first engine"), "hint\n").text();
    assert_in_order(&played, &["Engine:", "You can win"]);
}

#[test]
fn updates_agree_with_solving_afresh() {
    let mut piles: Vec<u64> = (0..40).map(|pile| [0, 1, 5, 5][pile % 4]).collect();
    let mut input = format!("40 60\n{}\n", piles.iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
    let mut cases = "60\n".to_owned();
    for step in 0..60 {
        let (place, size) = (step / 2 * 7 % 40, [1, 4, 0, 9, 5, 12, 1000][step / 3 % 7]);
        piles[place] = size;
        input += &format!("{} {size}\n", place + 1);
        let left: Vec<String> = piles.iter().filter(|&&pile| pile > 0).map(u64::to_string).collect();
        cases += &format!("{}\n", left.join(" "));
    }
    let answers = piped("judge kayles --misere --format updates --words N,P", input).text();
    let afresh = |line| grundy(&format!("solve kayles {line} --misere --json")).json()["outcome"].clone();
    assert!(answers.contains('P') && answers.lines().count() == 60);
    answers.lines().zip(cases.lines().skip(1)).for_each(|(answer, line)| assert_eq!(afresh(line), answer, "{line}"));
}
