//! Emitted tables beside hand-written ones, and beside the estimate in their first comment.

use std::process::Command;

use crate::measure::{best, compile, grundy, heading, input};

const ENDS: &str = "
COINS = (1,)
def moves(left, right):
    if left < right:
        yield gain(COINS[left], (left + 1, right))
        yield gain(COINS[right - 1], (left, right - 1))
def main():
    n = read(1, 5000)
    constants(COINS=read_list(n, 1, 10**9))
    print(score(0, n))
";

const CUTS: &str = "
def moves(n):
    for left in range(1, (n + 1) // 2):
        yield split(left, n - left)
def main():
    print(value(read(1, 20000)))
";

const TAKES: &str = "
TAKES = (1,)
def moves(n):
    for take in TAKES:
        if take <= n:
            yield n - take
def main():
    n = read(1, 10**6)
    constants(TAKES=read_list(read(1, 100), 1, n))
    print(''.join('W' if wins(size) else 'L' for size in range(1, n + 1)))
";

const CARDS: &str = "
POINTS = (1,)
def moves(left):
    for i in range(len(POINTS)):
        if left >> i & 1:
            yield gain(POINTS[i] ^ (left & 1023), left ^ 1 << i)
def main():
    n = read(1, 22)
    constants(POINTS=read_list(n, 1, 1000))
    print(score((1 << n) - 1))
";

/// A line of `count` numbers from 1 to `top` that have no pattern to speak of.
fn row(count: u64, top: u64) -> String {
    let numbers = (1..=count).map(|place| (1 + place * place * 2_654_435_761 % top).to_string());
    format!("{count}\n{}\n", Vec::from_iter(numbers).join(" "))
}

pub fn run() {
    let peer = compile("tables.cpp", &["-O2"]);
    let problems = [
        ("ends", "Either end of a row of 5,000", ENDS, row(5000, 1_000_000_000)),
        ("cuts", "Grundy's game to 20,000", CUTS, "20000\n".to_owned()),
        ("takes", "100 amounts to take, from 10^6", TAKES, format!("1000000\n{}", row(100, 9973))),
        ("cards", "Subsets of 22 cards", CARDS, row(22, 997)),
    ];
    heading(&["Table", "`emit` takes", "Its estimate", "Emitted C++", "By hand", "Ratio"]);
    for (name, title, problem, text) in problems {
        let file = input("problem.py", |out| out.write_all(problem.as_bytes()));
        let written = best(1, grundy("emit --language cpp --timeout 120").arg(file), None);
        let program = written.output();
        let estimate = program.split("at the limits: ").nth(1).and_then(|rest| rest.split(".\n").next());
        let source = input("emitted.cpp", |out| out.write_all(program.as_bytes()));
        let emitted = compile(source.to_str().expect("the path is text"), &["-O2"]);
        let path = input("table.txt", |out| out.write_all(text.as_bytes()));
        let theirs = best(5, Command::new(&peer).arg(name), Some(&path));
        let expected = theirs.checksum();
        let ours = best(5, &mut Command::new(emitted), Some(&path));
        assert_eq!(ours.checksum(), expected);
        println!(
            "| {title} | {:.1} s | {} | {:.3} s and {:.0} MB | {:.3} s and {:.0} MB | {:.1}x |",
            written.cpu,
            estimate.unwrap_or_default(),
            ours.cpu,
            ours.megabytes,
            theirs.cpu,
            theirs.megabytes,
            ours.cpu / theirs.cpu
        );
    }
}
