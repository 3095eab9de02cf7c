//! What a discovery costs. `tests/discovery/score.py` measures how often it is right.

use crate::measure::{best, grundy, heading};

pub fn run() {
    heading(&["Discovery", "Finds", "On the clock", "CPU", "Memory"]);
    for game in [
        "samples/take_odd.py",
        "samples/take_up_to.py --set K=2..9",
        "tests/discovery/rules/at_most_half.py",
        "tests/discovery/rules/georgia_and_bob.py",
        "tests/discovery/rules/euclid.py",
        "wythoff",
    ] {
        let cost = best(3, &mut grundy(&format!("discover {game} --json")), None);
        let report: serde_json::Value = serde_json::from_str(&cost.output()).expect("the report is JSON");
        let finds = if report["value"].is_null() { "the losing positions" } else { "the value" };
        println!("| `{game}` | {finds} | {:.2} s | {:.2} s | {:.0} MB |", cost.wall, cost.cpu, cost.megabytes);
    }
}
