//! Rule files against the same tables filled by C++ and by CPython.

use std::process::Command;

use serde_json::Value;

use crate::measure::{best, compile, geometric_mean, grundy, heading, input};

const TRIANGLES: &str = "
def moves(n):
    k = take = 1
    while take <= n:
        yield n - take
        k += 1
        take += k
";

const COMMON: &str = "
from math import gcd
def moves(n):
    return [n - k for k in range(1, n + 1) if gcd(n, k) > 1]
";

/// Fills the table for the rule in the first argument, up to the second.
const PYTHON: &str = "
import sys, types
sys.modules['grundy'] = types.SimpleNamespace(split=lambda *parts: parts)
exec(open(sys.argv[1]).read())
g = []
for n in range(int(sys.argv[2]) + 1):
    reached = {g[to] if type(to) is int else g[to[0]] ^ g[to[1]] for to in moves(n)}
    value = 0
    while value in reached:
        value += 1
    g.append(value)
print(g[-1], max(g))
";

pub fn run() {
    let baseline = compile("rules.cpp", &["-O2"]);
    let mut ratios = Vec::new();
    heading(&["Rule", "To", "Grundy, s", "C++ -O2, s", "CPython, s", "Speed against C++", "Against CPython"]);
    for (name, text, to) in [
        ("triangles", TRIANGLES, "200000"),
        ("skittles", include_str!("../../gallery/skittles.py"), "12000"),
        ("common", COMMON, "6000"),
        ("stones", include_str!("../../gallery/stones.py"), "5000000"),
    ] {
        let rule = input("rule.py", |file| file.write_all(text.as_bytes()));
        let ours = best(3, grundy("table --summary --json --threads 1 --to").arg(to).arg(&rule), None);
        let summary: Value = serde_json::from_str(&ours.output()).expect("the summary is JSON");
        let answer = format!("{} {}\n", summary["last"], summary["max"]);
        let by_hand = best(3, Command::new(&baseline).args([name, to]), None);
        assert_eq!(by_hand.output(), answer);
        let python = best(1, Command::new("python3").args(["-c", PYTHON]).arg(&rule).arg(to), None);
        assert_eq!(python.output(), answer);
        let [ours, by_hand, python] = [ours.cpu, by_hand.cpu, python.cpu];
        ratios.push(by_hand / ours);
        println!(
            "| {name} | {to} | {ours:.3} | {by_hand:.3} | {python:.2} | {:.2} | {:.0} |",
            by_hand / ours,
            python / ours
        );
    }
    println!("\nGeometric mean against C++: {:.2}", geometric_mean(&ratios));

    heading(&["Search", "Seconds", "MB"]);
    for (name, moves, position) in [
        ("Ten million states of two numbers", "[(a - 1, b)] * (a > 0) + [(a, b - 1)] * (b > 0)", ["3162", "3162"]),
        ("A million moves deep", "[n - 1] if n else []", ["1000000", "1"]),
        (
            "Nim as one position",
            "[p[:i] + (k,) + p[i + 1:] for i in range(len(p)) for k in range(p[i])]",
            ["20,20", "20,20"],
        ),
    ] {
        let cost = best(1, grundy("solve --moves").arg(moves).args(position), None);
        println!("| {name} | {:.2} | {:.0} |", cost.cpu, cost.megabytes);
    }
}
