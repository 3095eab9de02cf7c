//! `grundy solve`, `games` and `completions`.

use serde_json::json;

use crate::support::{grundy, piped};

#[test]
fn piles_of_ten_thousand_digits_are_exact() {
    let huge = "9".repeat(10_000);
    let answer = piped("solve nim - --json --explain", format!("{huge}\n1\n")).json();
    assert_eq!(answer["value"].to_string(), format!("{}8", &huge[1..]));
    assert_eq!(answer["moves"], json!([{"component": 1, "to": [[1]]}]));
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
