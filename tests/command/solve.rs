//! `grundy solve`, `games` and `completions`.

use serde_json::json;

use crate::support::{grundy, piped};

#[test]
fn piles_of_ten_thousand_digits_are_exact() {
    let huge = "9".repeat(10_000);
    let answer = piped("solve nim - --json --explain", format!("{huge}\n1\n")).json();
    assert_eq!(answer["value"].to_string(), format!("{}8", &huge[1..]));
    assert_eq!(answer["moves"], json!([{"component": 1, "to": [[1]], "text": "1 + 1"}]));
    grundy(&format!("solve nim {huge}9")).fails(2, &["10001 digits"]);
}

#[test]
fn a_capped_list_of_moves_says_so() {
    let answer = grundy("solve sub:odd 1000000000001 --all --limit 3 --json").json();
    assert_eq!((answer["moves"].as_array().unwrap().len(), &answer["capped"]), (3, &json!(true)));
    assert!(grundy("solve sub:odd 1000000000001 --all").text().contains("the first 1000; there are more"));
    assert!(grundy("solve nim 1 1 1 --all --limit 3 --json").json().get("capped").is_none());
}

#[test]
fn mistakes_get_a_next_step() {
    grundy("solve nmi 1").fails(2, &["did you mean `nim`"]);
    grundy("solve bash 1").fails(2, &["bash:K"]);
    grundy("solve nim").fails(2, &["no position", "3 4 5"]);
    grundy("solve nim 3 -4").fails(2, &["`-4` is negative"]);
    grundy("solve nim 3 --set K=1").fails(2, &["only rule files have constants"]);
    grundy("solve nim 3 --timeout 0").fails(2, &["positive"]);
}

#[test]
fn every_game_of_the_catalogue_explains_its_example() {
    for line in grundy("games --json").text().lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| entry[key].as_str().unwrap();
        assert!(grundy(&format!("games {}", text("name"))).text().contains("Theorem"), "{line}");
        let answer = grundy(&format!("solve {} {} --explain --json", text("example_game"), text("example_position")));
        assert!(!answer.json()["explanation"].as_array().unwrap().is_empty(), "{line}");
    }
}

#[test]
fn completions_offer_the_games() {
    for shell in ["bash", "zsh"] {
        assert!(grundy(&format!("completions {shell}")).text().contains("kayles"), "{shell}");
    }
}

#[test]
fn a_power_is_read_wherever_a_number_is() {
    let same = |power: &str, digits: &str| assert_eq!(grundy(power).text(), grundy(digits).text());
    same("solve nim 10^9+7 2e3 + 2^5", "solve nim 1000000007 2000 32");
    same("solve moore:2^1 10^30 5", "solve moore:2 1000000000000000000000000000000 5");
    same("solve sub:1,2*10^2 1e3 --memory 10^2 --timeout 10^2", "solve sub:1,200 1000");
    same("gen nim --seed 10^3 --cases 2^1 --piles 3", "gen nim --seed 1000 --cases 2 --piles 3");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_names_its_file() {
    for line in ["solve nim 3", "table nim --to 9 --csv", "gen nim", "judge nim samples/nim.txt"] {
        let mut command = std::process::Command::new(crate::support::GRUNDY);
        let done = command.args(line.split(' ')).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&done.stderr).contains("cannot write standard output"), "{line}: {done:?}");
    }
    grundy("table nim --to 9 --plot no-such-folder/nim.svg").fails(2, &["cannot write no-such-folder/nim.svg"]);
}

#[test]
fn a_long_position_keeps_within_the_memory_budget() {
    for (command, question) in [("solve", ""), ("live", "ask")] {
        let line = format!("{command} nim - --json --memory 2");
        let input = |pile: &str, count| format!("{}\n{question}", pile.repeat(count));
        assert_eq!(piped(&line, input("7 ", 10_001)).json()["value"], 7);
        for (pile, count) in [("7 ", 100_000), ("7+", 20_000), ("7 ", 1_000_000)] {
            piped(&line, input(pile, count)).fails(3, &["2 MB", "--memory"]);
        }
    }
}

#[test]
fn a_table_of_heaps_keeps_its_time_limit() {
    for line in ["table 0.007 --summary", "table sub:squares --summary", "period 0.007"] {
        grundy(&format!("{line} --to 100000000 --timeout 0.05")).fails(3, &["--timeout"]);
    }
}
