//! The rate of `gen`, and what `stress` itself costs.

use std::process::Command;

use crate::measure::{best, compile, grundy, heading, scratch};

pub fn run() {
    heading(&["Task", "Figure"]);
    for (format, counts) in [
        ("cases", "--cases 100 --piles 1e5"),
        ("cases", "--cases 1e6 --piles 10"),
        ("pairs", "--cases 4e6"),
        ("updates", "--piles 1e6 --queries 3e6"),
    ] {
        let cost = best(3, &mut grundy(&format!("gen nim --format {format} {counts}")), None);
        let megabytes = scratch("output").metadata().expect("it was just written").len() as f64 / 1e6;
        println!("| `gen nim --format {format} {counts}` | {:.0} MB/s |", megabytes / cost.cpu);
    }

    let program = compile("../../samples/solutions/right.cpp", &["-O2"]);
    let stress =
        |limits: &str| best(1, grundy(&format!("stress nim --format updates --json {limits} --")).arg(&program), None);
    println!(
        "| `stress` clears a right C++ program at 10^5 piles and updates | {:.1} s on the clock |",
        stress("").wall
    );
    let small = stress("--piles 10 --queries 10");
    let report: serde_json::Value = serde_json::from_str(&small.output()).expect("the report is JSON");
    let each = small.wall / report["tests"].as_f64().expect("it counts the tests");
    let alone = best(50, &mut Command::new(&program), Some("samples/updates.txt".as_ref())).wall;
    println!("| One small test, with the {:.1} ms that the program itself takes | {:.1} ms |", alone * 1e3, each * 1e3);
}
