//! `grundy play`.

use crate::support::{Scratch, grundy, grundy_with, piped};

#[track_caller]
pub fn assert_in_order(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in its place in:\n{text}")).1;
    }
}

#[test]
fn a_mistake_is_named_punished_and_undone() {
    let text = piped("play nim 1 2", "2 2\nundo\nhint\ntake 1 from pile 2\n2 to 0\n").text();
    let mistake = "would have won: pile 2: take 1";
    assert_in_order(&text, &["●●", mistake, "The engine wins", "You can win: pile 2: take 1", "You win!"]);
}

#[test]
fn the_engine_can_start_and_plays_misere() {
    assert_in_order(&grundy("play nim 3 --first engine").text(), &["take 3", "The engine wins"]);
    assert_in_order(&piped("play nim 3 --first engine --misere", "1\r\n").text(), &["take 2", "The engine wins"]);
    assert_in_order(&piped("play nim 3", "swap\n").text(), &["take 3", "The engine wins"]);
    assert_in_order(&grundy("play nim 0 --misere").text(), &["You win!"]);
}

#[test]
fn a_bad_line_changes_nothing() {
    let text = piped("play kayles 5 1", "3 1\n1 3\nfoo\n1\n#99\nundo\n1 to 3 + 1\n").text();
    let refusals =
        ["no pile 3", "not a legal move", "`foo`", "say which pile", "no such move", "nothing to undo", "You: "];
    assert_in_order(&text, &refusals);
}

#[test]
fn huge_piles_are_played() {
    let (huge, less) = ("1".to_owned() + &"0".repeat(40), "9".repeat(39));
    let text = piped(&format!("play nim {huge} {less}"), format!("moves\n1 to {less}\n2 to 0\n")).text();
    assert_in_order(&text, &["and more", "You: pile 1", "Engine: pile 1: take 1,", "The engine wins"]);
}

#[test]
fn a_draw_is_kept() {
    let scratch = Scratch::new();
    let game = format!("graph:{}", scratch.file("graph.txt", "4 4\n1 2\n2 1\n1 3\n3 4\n"));
    let text = grundy_with(["play", &game, "1"], "2\n3\n").text();
    assert_in_order(&text, &["this is a draw", "would have drawn", "The engine wins"]);
}

#[test]
fn boards_are_played_by_their_cells() {
    for cells in ["1,2 1,3", "1 3 1 2", "cover row 1, columns 2 and 3"] {
        assert_in_order(
            &piped("play cram 1 4", format!("1,1 1,3\n{cells}\n")).text(),
            &["not a legal move", "You win!"],
        );
    }
    assert_in_order(&piped("play chomp 2 2", "2 2\n").text(), &["You: eat from row 2, column 2", "Engine: eat"]);
}
