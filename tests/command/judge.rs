//! `grundy judge`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{GRUNDY, Scratch, grundy, grundy_with, piped, run};

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = "2\n2\n1 1\n3\n2 1 14\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let saved = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").replace(' ', "\t").into_bytes(),
        format!("\u{feff}\n\n{}\u{1a}", clean.trim_end()).into_bytes(),
        clean.replace(' ', "\u{3000}\u{a0}").replace('1', "１").into_bytes(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
    ];
    let scratch = Scratch::new();
    for bytes in saved {
        assert_eq!(piped("judge nim", &bytes).text(), "Second\nFirst\n");
        assert_eq!(grundy_with(["judge", "nim", &scratch.file("样例 1.txt", &bytes)], "").text(), "Second\nFirst\n");
    }
    piped("judge nim", utf16(clean, u16::to_le_bytes)).fails(2, &["line 1", "save it as UTF-8"]);
}

#[test]
fn bad_input_names_the_line_and_keeps_the_finished_answers() {
    for (word, defect) in
        [("-4", "negative"), ("1.5", "whole"), ("x", "not a number"), ("18446744073709551616", "2^64")]
    {
        let run = piped("judge nim", format!("2\n1 5\n2\n7 {word}\n"))
            .fails(2, &["line 4", "number 2 of 2 in case 2", defect]);
        assert_eq!(run.stdout, "First\n");
    }
    let run = piped("judge nim --format updates", "2 2\n1 1\n1 2\n9 5\n").fails(2, &["line 4", "from 1 to 2", "9"]);
    assert_eq!(run.stdout, "Kan\n");
    piped("judge nim", "1\n1000000000000000000\n1 2 3\n").fails(2, &["line 3", "number 4 of 1000000000000000000"]);
    piped("judge nim --format updates", "1000000000000000000 1\n1 2 3\n").fails(2, &["the input ends"]);
    piped("judge nim --format pairs", "1 2\n3\n").fails(2, &["line 2", "the second number of pair 2"]);
    piped("judge nim", "").fails(2, &["the number of cases"]);
    grundy("judge nim no-such-file").fails(2, &["no-such-file"]);
    grundy("judge nim --words Yes").fails(2, &["two words"]);
}

#[test]
fn the_format_that_would_fit_is_suggested() {
    grundy("judge nim samples/updates.txt").fails(2, &["(--format updates"]);
    grundy("judge nim --format single samples/nim.txt").fails(2, &["line 3", "(--format cases"]);
    piped("judge nim", "2\n2 3\n").fails(2, &["(--format single"]);
    piped("judge nim --format single", "2 1 1\n1 5\n0\n").fails(2, &[", --format until-zero"]);
}

#[test]
fn long_inputs_agree_on_every_instruction_set() {
    let pairs =
        (0..100_000_u64).map(|index| (index * index, index.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (index % 64)));
    let input: String = pairs.clone().map(|(a, b)| format!("{a} {b}\n")).collect();
    let words = ["a word that is longer than sixteen bytes", "后手"];
    let expected: String = pairs.map(|(a, b)| format!("{}\n", words[usize::from(a % 2 == b % 2)])).collect();
    for instructions in ["portable", ""] {
        let mut command = Command::new(GRUNDY);
        command.args(["judge", "sub:odd", "--format", "pairs", "--words", &words.join(",")]);
        assert!(run(command.env("GRUNDY_INSTRUCTIONS", instructions), &input).text() == expected);
    }
}

#[test]
fn each_case_is_answered_before_the_next_is_read_and_a_closed_pipe_is_quiet() {
    let mut command = Command::new(GRUNDY);
    command.args(["judge", "nim", "--format", "pairs"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (pair, answer) in [("1 2\n", "win"), ("4 4\n", "lose")] {
        input.write_all(pair.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    drop(lines);
    input.write_all(b"1 2\n").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
