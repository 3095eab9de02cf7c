//! `grundy live`.

use crate::support::piped;

#[test]
fn edits_print_nothing_and_questions_one_line_each() {
    let script = "\u{feff}3 4 5\r\nASK\r\nset 1 1 # now lost\rask\npush 7\nmoves\nask 2 3\ntake 4 7\npop\nundo\nshow";
    let expected = r#"{"outcome":"N","value":2,"evidence":"proved","moves":[{"component":1,"to":[[1]],"text":"1 + 4 + 5"}]}
{"outcome":"P","value":0,"evidence":"proved","moves":[]}
{"count":3}
{"outcome":"N","value":1,"evidence":"proved","moves":[{"component":3,"to":[[4]],"text":"1 + 4 + 4 + 7"}]}
{"position":[[1],[4],[5],[0]]}
"#;
    assert_eq!(piped("live nim - --json", script).text(), expected);
}

#[test]
fn a_bad_line_is_reported_and_changes_nothing() {
    let script = "take 1 5\nset 3 1\nset 0 1\nsat 1 1\nset 1 -1\nask 2 1\nset 1\nundo\nset 1 2 3\nshow\n";
    let messages = [
        "line 1: cannot take 5 from pile 1, which has 1",
        "line 2: there is no pile 3",
        "line 3: components are counted from 1",
        "line 4: there is no command `sat`",
        "line 5: `-1` is negative",
        "line 6: the range ends before it starts",
        "line 7: expected `set I V`",
        "line 8: there is nothing to undo",
        "line 9: expected one pile",
    ];
    assert_eq!(piped("live nim 1 2", script).fails(2, &messages).stdout, "1 + 2\n");
}
