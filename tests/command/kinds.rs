//! Games with players, endings, scores, extra turns and positions that are not piles, in `solve`, `table` and `play`.

use serde_json::{Value, json};

use crate::play::assert_in_order;
use crate::support::{Scratch, grundy, grundy_with, piped};

const WALK: &str = "def moves(x):\n    return [x + k for k in (1, 3) if x + k <= 0]\n";
const PRUNE: &str = "\
def moves(tree):
    for i, child in enumerate(tree):
        yield (tree[:i] + tree[i + 1:],)
        for (smaller,) in moves(child):
            yield (tree[:i] + (smaller,) + tree[i + 1:],)
";

fn solve(game: &str, position: &str) -> Value {
    grundy_with(["solve", game, "--all", "--json", "--", position], "").json()
}

#[test]
fn the_text_of_a_winning_move_is_a_lost_position_that_can_be_typed() {
    let scratch = Scratch::new();
    let (walk, prune) = (scratch.file("walk.py", WALK), scratch.file("prune.py", PRUNE));
    let cases = [
        ("nim", "3 4 5"),
        ("kayles", "1"),
        ("wythoff", "3 4 + 1 2"),
        ("fibonacci", "10"),
        ("cram", "2 3"),
        ("chomp", "3 4"),
        ("coins:turtles", "1"),
        ("hackenbush:samples/bush.txt", ""),
        ("samples/flip.py", "-++++-++"),
        (&walk, "-7 -4"),
        (&prune, "(((), ((),)),)"),
    ];
    for (game, position) in cases {
        let won = solve(game, position);
        assert_eq!(won["outcome"], "N", "{game}");
        for played in won["moves"].as_array().unwrap() {
            assert_eq!(solve(game, played["text"].as_str().unwrap())["outcome"], "P", "{game}: {played}");
        }
    }
}

#[test]
fn a_table_for_either_player_is_what_plain_recursion_gives() {
    fn wins(n: usize, player: usize) -> bool {
        [[1, 4], [2, 3]][player].iter().any(|&take| take <= n && !wins(n - take, 1 - player))
    }
    for player in [1, 2] {
        let table = grundy(&format!("table samples/unequal.py --to 14 --player {player} --json")).json();
        let expected: Vec<_> = (0..=14).map(|n| if wins(n, player - 1) { "N" } else { "P" }).collect();
        assert_eq!((&table["outcomes"], &table["player"]), (&json!(expected), &json!(player)));
        let solved = grundy(&format!("solve samples/unequal.py 1 --player {player} --json --explain")).json();
        assert_eq!((&solved["outcome"], &solved["player"]), (&json!(expected[1]), &json!(player)));
        assert_ne!(solved["explanation"], json!([]));
    }
    grundy("solve samples/unequal.py 1 --player 0").fails(2, &["from 1 to 2"]);
}

#[test]
fn scores_are_solved_and_tabled_in_every_format() {
    let solved = solve("samples/either_end.py", "1 5 2");
    assert_eq!((&solved["score"], &solved["outcome"], &solved["value"]), (&json!(-2), &json!("P"), &Value::Null));
    assert_eq!(solve("samples/either_end.py", "-4 3")["moves"][0]["points"], 3);
    let table = |format: &str| grundy(&format!("table samples/either_end.py --piles 2 --to 2 {format}"));
    assert_eq!(table("--json").json()["scores"], json!([[0, 1, 2], [1, 0, 1], [2, 1, 0]]));
    assert!(table("--csv").text().starts_with("a,b,score,outcome\n0,0,0,D\n0,1,1,N\n"));
}

#[test]
fn a_table_from_a_position_lists_what_play_reaches() {
    let table = grundy("table samples/flip.py ++++ --json").json();
    let row = |row: &Value| format!("{} {}", row["position"].as_str().unwrap(), row["value"]);
    let rows: Vec<_> = table["positions"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(rows, ["'++++' 2", "'--++' 1", "'+--+' 0", "'++--' 1", "'----' 0"]);
    assert_eq!(grundy("table samples/flip.py ++++ --losing --csv").text().lines().count(), 3);
    grundy("table samples/flip.py --to 4").fails(2, &["give a position"]);
    grundy("table samples/flip.py ++++ --to 4").fails(2, &["either a position or a size"]);
    grundy("table nim 10^12 --memory 10").fails(3, &["10 MB"]);
}

#[test]
fn points_are_counted_and_a_mistake_is_priced() {
    let text = piped("play samples/either_end.py 1 2 9 4", "hint\n#2\n#2\n").text();
    let phrases = ["You can win by 4 points", "been 8 points better", "you 4, the engine 9", "engine wins by 4 points"];
    assert_in_order(&text, &phrases);
}

#[test]
fn a_player_may_move_again_or_end_the_game() {
    let text = piped("play samples/bonus.py 6", "take 1\ntake 2\ntake 1\nundo\n").text();
    assert_in_order(&text, &["You: take 1, leaving 5, and move again", "You: take 2", "Engine: ", "The engine wins"]);
    assert_in_order(&piped("play samples/bonus.py 2", "win\n").text(), &["end the game with a win", "You win!"]);
    assert_in_order(&grundy("play samples/bonus.py 6 --first engine").text(), &["Engine: take 1", "Engine: take 2"]);
}

#[test]
fn moves_that_differ_only_in_their_points_must_be_told_apart() {
    let scratch = Scratch::new();
    let rule = scratch.file("twins.py", "def moves(n):\n    return [gain(1, n - 1), gain(2, n - 1)] if n else []\n");
    let text = grundy_with(["play", &rule, "1"], "take 1\nwhy\nto 0, score 2\n").text();
    assert_in_order(&text, &["`1 to 0, score 1` and `1 to 0, score 2`", "The score is", "You win by 2 points!"]);
    grundy_with(["period", &rule], "").fails(2, &["Grundy values"]);
}

#[test]
fn an_engine_that_keeps_the_turn_for_ever_stops_at_a_draw() {
    let scratch = Scratch::new();
    let rule = scratch.file("stall.py", "def moves(n):\n    yield again(1 - n)\n    yield LOSS\n");
    assert_in_order(&grundy_with(["play", &rule, "0", "--first", "engine"], "").text(), &["for ever", "A draw"]);
}

#[test]
fn sides_strings_and_negative_numbers_are_played() {
    let text = piped("play samples/unequal.py 3 --player 2", "take 1\ntake 3\n").text();
    assert_in_order(&text, &["You are player 2", "not a legal move", "You win!"]);
    assert_in_order(&piped("play samples/flip.py ++++", "+--+\n").text(), &["'++++'", "You win!"]);
    let scratch = Scratch::new();
    let text = grundy_with(["play", &scratch.file("walk.py", WALK), "-5"], "to -2\nto 0\n").text();
    assert_in_order(&text, &["You: ", "Engine: ", "You win!"]);
    let plane = scratch.file("plane.py", "def moves(x, y):\n    return [(-12, 3)] if x == 0 else []\n");
    let text = grundy_with(["play", &plane, "0", "0"], "to -1 23\nto -12 3\n").text();
    assert_in_order(&text, &["not a legal move", "You win!"]);
    let cases = scratch.file("case.py", "def moves(word):\n    return ['aB', 'ab'] if word == 'AB' else []\n");
    assert_in_order(&grundy_with(["play", &cases, "AB"], "to aB\n").text(), &["You: 'AB' becomes 'aB'", "You win!"]);
}
