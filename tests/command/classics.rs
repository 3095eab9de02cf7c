//! The games with a formula, and `grundy nimber`.

use serde_json::json;

use crate::support::{grundy, piped};

#[test]
fn a_formula_gives_the_outcome_where_no_table_could_give_the_value() {
    let answer = grundy("solve wythoff 165580141 267914296 --json").json();
    assert_eq!((&answer["outcome"], &answer["value"]), (&json!("N"), &json!(null)));
    assert_eq!(grundy("solve wythoff 165580140 267914295 --json").json()["value"], 0);
    assert_eq!(grundy("solve fibonacci 1836311904 --json").json()["moves"][0]["to"], json!([[1836311903, 2]]));
    grundy("solve wythoff 10000000000 3 + 10000000000 4").fails(3, &["sums and tables need computed values"]);
}

#[test]
fn numbers_may_have_ten_thousand_digits() {
    let (long, other) = ("7".repeat(10_000), "38".repeat(5_000));
    for game in [
        "wythoff",
        "fibonacci",
        "euclid",
        "euclid:zero",
        "lasker",
        "moore:2",
        "staircase",
        "coins:ruler",
        "coins:corners",
    ] {
        let answer = grundy(&format!("solve {game} {long} {other} --explain --json")).json();
        assert_eq!((&answer["outcome"], answer["moves"].as_array().unwrap().len()), (&json!("N"), 1), "{game}");
    }
}

#[test]
fn the_judge_takes_each_kind_of_position() {
    assert_eq!(piped("judge 威佐夫 --format pairs --words 1,0", "2 1\n8 4\n4 7\n").text(), "0\n1\n0\n");
    assert_eq!(piped("judge 斐波那契 --format each", "3\n2 13 10000\n").text(), "Second\nSecond\nFirst\n");
    assert_eq!(piped("judge 阶梯 --format updates", "3 2\n2 1 3\n3 2\n2 9\n").text(), "Li\nLi\n");
    assert_eq!(piped("judge moore:2", "2\n3\n5 5 5\n2\n5 5\n").text(), "Second\nFirst\n");
    assert_eq!(piped("judge lasker", "1\n2\n18446744073709551615 1\n").text(), "First\n");
}

#[test]
fn a_position_that_breaks_the_rules_is_refused() {
    grundy("solve wythoff 1 2 3").fails(2, &["2 numbers", "given 3"]);
    grundy("solve euclid 4 0").fails(2, &["positive"]);
    piped("judge euclid --format pairs", "3 4\n4 0\n").fails(2, &["line 2", "positive"]);
    grundy("solve coins:mock-turtles 0 2").fails(2, &["from 1"]);
    grundy("solve moore:0 1").fails(2, &["at least 1"]);
    grundy("solve moore:two 1").fails(2, &["`two`"]);
}

#[test]
fn nimber_prints_the_bare_number() {
    // Library Checker's example for nim_product_64 has both of these products.
    assert_eq!(grundy("nimber mul 3141 5926").text(), "14994\n");
    let largest = u64::MAX;
    assert_eq!(
        piped("nimber", format!("2\r\n3141 5926\r\n{largest} {largest}")).text(),
        "14994\n11290409524105353207\n"
    );
    assert_eq!(piped("nimber inv", "3 1 2 4").text(), "1\n3\n15\n");
    for (line, value) in [("add 3 5", 6), ("div 14994 5926", 3141), ("pow 0 0", 1), ("pow 2 2", 3), ("sqrt 3", 2)] {
        assert_eq!(grundy(&format!("nimber {line} --json")).json(), json!({"value": value}));
    }
}

#[test]
fn nimber_says_what_is_wrong_and_where() {
    grundy("nimber inv 0").fails(2, &["division by zero"]);
    grundy("nimber mul 3").fails(2, &["B is missing"]);
    grundy("nimber sqrt 3 4").fails(2, &["A alone"]);
    grundy("nimber add 1 18446744073709551616").fails(2, &["B: it is larger"]);
    grundy("nimber add -1 2").fails(2, &["A: `-1` is negative"]);
    assert_eq!(piped("nimber div", "2\n3 1\n3 0\n").fails(2, &["line 3", "division by zero"]).stdout, "3\n");
    piped("nimber mul", "2\n3 1\n").fails(2, &["line 2", "A of case 2"]);
}

#[test]
fn misere_coins_are_the_real_row() {
    // Turning both heads would make the last move, and lose.
    let answer = grundy("solve coins:turtles 3 4 --misere --all --json").json();
    assert_eq!(answer["moves"], json!([{"component": 2, "to": [[2]], "text": "3 + 2"}]));
    let huge = "1".repeat(50);
    assert_eq!(grundy(&format!("solve coins:ruler {huge} --misere --explain --json")).json()["outcome"], "P");
    grundy("solve coins:corners 6 6 --misere").fails(3, &["30 coins"]);
}

#[test]
fn in_the_euclid_of_the_judges_a_number_may_reach_zero() {
    // The first two are the example of POJ 2348.
    assert_eq!(piped("judge euclid:zero --format pairs", "34 12  15 24  4 4  4 0").text(), "win\nlose\nwin\nlose\n");
}
