//! Cram, Chomp, Node Kayles and misère play.

use serde_json::json;

use crate::support::{Scratch, grundy, grundy_with};

#[test]
fn published_values_come_out() {
    // Cram is from Beling and Rogalski (2020), and the queens from OEIS A344227.
    for (board, value) in [("cram 4 5", 2), ("cram 6 5", 2), ("cram 3 6", 4), ("node-kayles:queens 8", 3)] {
        for threads in [1, 3] {
            assert_eq!(grundy(&format!("solve {board} --json --threads {threads}")).json()["value"], value, "{board}");
        }
    }
}

#[test]
fn a_row_of_cram_is_dawsons_kayles() {
    for length in [63, 64, 65, 300] {
        let value = |game: &str| grundy(&format!("solve {game} {length} --json")).json()["value"].clone();
        assert_eq!(value("cram 1"), value("dawson-kayles"));
    }
}

#[test]
fn a_value_may_outgrow_a_byte() {
    assert_eq!(grundy("solve chomp 2 171 --json").json()["value"], 256);
    assert_eq!(grundy("solve chomp:rows 171 170 --json").json()["outcome"], "P");
}

#[test]
fn a_small_table_only_slows_the_search() {
    assert_eq!(grundy("solve cram 3 12 --json --memory 1").json()["value"], 1);
}

#[test]
fn a_move_is_named_and_drawn() {
    let text = grundy("solve chomp 3 3").text();
    assert!(text.contains("eat from row 2, column 2") && text.contains("2 . @ x\n"), "{text}");
    assert_eq!(grundy("solve chomp 3 3 --json").json()["moves"][0]["cells"], json!([[2, 2]]));
}

#[test]
fn a_drawn_board_may_be_larger_than_any_region() {
    let scratch = Scratch::new();
    let path = scratch.file("board.txt", format!("{}..\n", "...#".repeat(50)).repeat(3));
    // The squares of 3 x 3 have the value 0, and 3 x 2 has the value 1.
    assert_eq!(grundy_with(["solve", &format!("cram:{path}"), "--json"], "").json()["value"], 1);
}

#[test]
fn a_board_that_is_out_of_reach_says_what_is_known() {
    grundy("solve cram 17 17").fails(2, &["sides of 17 and 17 is too large", "not established"]);
    grundy("solve cram 16 17").fails(2, &["it is a win: cover rows 8 and 9, column 9"]);
    grundy("solve cram 7 9 --timeout 0.05").fails(3, &["positions", "not established"]);
    grundy("solve chomp 20 21").fails(3, &["memory budget", "as every rectangle is"]);
    grundy("solve chomp 900 900").fails(2, &["eat from row 2, column 2"]);
    assert_eq!(grundy("solve cram 30 40 --json").json()["outcome"], "P");
}

#[test]
fn bad_boards_are_refused() {
    grundy("solve cram 1 99999999999999999999999").fails(2, &["too large", "dawson-kayles"]);
    grundy("solve chomp 4294967296 4294967296").fails(2, &["too large"]);
    grundy("solve chomp:rows 3 4").fails(2, &["row 2 has 4"]);
    grundy("solve node-kayles:queens 33").fails(2, &["up to 32"]);
    grundy("solve cram:no-such-file").fails(2, &["no-such-file"]);
}

#[test]
fn misere_kayles_is_not_misere_nim() {
    // The normal values 1 and 4 would make this a win.
    assert_eq!(grundy("solve kayles 1 5 --misere --json").json()["outcome"], "P");
}
