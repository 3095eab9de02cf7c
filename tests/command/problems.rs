//! `judge` and `new` for problem files.

use crate::support::{Scratch, grundy_with};

const BACHET: &str = "K = 3\ndef moves(n):\n    return range(max(n - K, 0), n)\n";

#[test]
fn a_new_problem_answers_its_own_example() {
    let scratch = Scratch::new();
    let path = scratch.path("mine.py").display().to_string();
    assert!(grundy_with(["new", &path, "--problem"], "").text().contains("grundy judge"));
    assert_eq!(grundy_with(["judge", &path], "2\n2 3\n4 8\n1 3\n5\n").text(), "Second\nFirst\n");
    assert_eq!(grundy_with(["solve", &path, "5", "--json"], "").json()["value"], 1);
}

#[test]
fn a_problem_file_is_also_a_validator_and_a_rule() {
    let scratch = Scratch::new();
    let path = scratch.file("big.py", format!("{BACHET}def main():\n    print(wins(read(1, 10**18)))\n"));
    assert_eq!(grundy_with(["judge", &path, "--set", "K=4"], "5").text(), "False\n");
    assert_eq!(grundy_with(["judge", &path, "--validate"], "1000000000000000000").text(), "");
    grundy_with(["judge", &path, "--validate"], "\n0").fails(2, &["line 2", "bound 1", "big.py:5"]);
    assert_eq!(grundy_with(["judge", &path, "--format", "each"], "1 4").text(), "Second\n");
    grundy_with(["judge", &path, "--misere"], "5").fails(2, &["misere=True"]);
    grundy_with(["judge", &path, "--words", "A,B"], "5").fails(2, &["its own words"]);
}

#[test]
fn a_main_that_reads_by_itself_is_pointed_to_the_readers() {
    let scratch = Scratch::new();
    let path = scratch.file("own.py", format!("{BACHET}def main():\n    print(int(input()) % 4)\n"));
    assert_eq!(grundy_with(["judge", &path], "1\n1\n4").text(), "Second\n");
    grundy_with(["judge", &path], "5").fails(2, &["read(1, 100)"]);
}
