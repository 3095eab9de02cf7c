use crate::discover::Discovery;
use crate::discover::structured::Effort;
use crate::judge::{Inputs, Problem};
use crate::theory::{Budget, Result};
use crate::{Rule, Settings};

fn found(text: &str) -> Result<Discovery> {
    let mut problem = Problem::new(&Rule::new("game.py", text), &Settings::default())?;
    let mut inputs = Inputs::new(&problem)?;
    let tested = super::find(&mut problem.script, &mut inputs, text, Effort::Glance, &Budget::default())?;
    Ok(tested.into_discovery("game.py", Vec::new()))
}

#[test]
fn a_word_and_two_players() {
    let text = r#"
def moves(word, *, player):
    place = word.find("LR"[player])
    if place >= 0:
        yield word[:place] + word[place + 1:]

def main():
    for _ in range(read(1, 10)):
        print(wins(read_word("LR.", 1, 1000)))
"#;
    let losing = found(text).unwrap().losing().unwrap().to_owned();
    let [left, right] = ["L", "R"].map(|letter| format!("sum([x == ord(\"{letter}\") for x in word])"));
    assert!(losing.ends_with(&format!("{left} <= {right}")), "{losing}");
}

#[test]
fn a_score() {
    let text = "
def moves(*row):
    if row:
        yield gain(row[0], row[1:])

def main():
    for _ in range(read(1, 10)):
        print(score(*read_list(read(1, 1000), -9, 9)))
";
    assert_eq!(found(text).unwrap().score(), Some("score(row) = alternating_sum(row)"));
}

#[test]
fn a_move_that_only_long_lists_have_is_not_overlooked() {
    let text = "
def moves(*row):
    if len(row) > 150:
        yield ()
    if row:
        yield row[1:]

def main():
    for _ in range(read(1, 10)):
        print(wins(*read_list(read(1, 1000), 1, 9)))
";
    let error = found(text).unwrap_err().to_string();
    assert!(error.contains("len(row) % 2 == 0, but"), "{error}");
}
