//! Rules on tuples, strings and sets, against the same search with a hash map in C++ and with `@cache` in CPython.

use std::process::Command;

use serde_json::Value;

use crate::measure::{best, compile, geometric_mean, grundy, heading, input};

/// Take from a pile, and perhaps put one of the stones on the smallest pile.
const PILES: &str = "
def moves(*piles):
    for i, pile in enumerate(piles):
        for left in range(pile):
            after = list(piles)
            after[i] = left
            if left + 1 < pile and i > 0:
                after[0] += 1
            yield tuple(sorted(after))
";

/// A peg jumps over its neighbour into a hole, and the neighbour is taken.
const PEGS: &str = "
def start(n):
    return 'oo.' * n

def moves(row):
    for i in range(len(row) - 2):
        if row[i:i + 3] == 'oo.':
            yield row[:i] + '..o' + row[i + 3:]
        elif row[i:i + 3] == '.oo':
            yield row[:i] + 'o..' + row[i + 3:]
";

/// Take a number from 1 to n, and with it all its multiples.
const MULTIPLES: &str = "
def start(n):
    return frozenset(range(1, n + 1))

def moves(left):
    for k in left:
        yield frozenset(other for other in left if other % k)
";

/// Prints the value of a position under the rule in the first argument.
const PYTHON: &str = "
import functools, sys
exec(open(sys.argv[1]).read())

@functools.cache
def value(state):
    reached = {value(to if type(to) is tuple else (to,)) for to in moves(*state)}
    return next(least for least in range(len(reached) + 1) if least not in reached)

numbers = tuple(map(int, sys.argv[2:]))
print(value((start(*numbers),) if 'start' in globals() else numbers))
";

pub fn run() {
    let baseline = compile("lists.cpp", &["-O2"]);
    let mut ratios = Vec::new();
    let costs = ["Grundy, s", "MB", "C++ -O2, s", "MB", "CPython, s"];
    heading(&[&["Rule", "Position"], &costs[..], &["Speed against C++", "Against CPython"]].concat());
    for (name, text, position) in
        [("piles", PILES, "18 19 20 21 22"), ("pegs", PEGS, "10"), ("multiples", MULTIPLES, "27")]
    {
        let rule = input("rule.py", |file| file.write_all(text.as_bytes()));
        let numbers = || position.split(' ');
        let ours = best(3, grundy("solve --json --threads 1").arg(&rule).args(numbers()), None);
        let report: Value = serde_json::from_str(&ours.output()).expect("the report is JSON");
        let answer = format!("{}\n", report["value"]);
        let by_hand = best(3, Command::new(&baseline).arg(name).args(numbers()), None);
        assert_eq!(by_hand.output(), answer);
        let python = best(1, Command::new("python3").args(["-c", PYTHON]).arg(&rule).args(numbers()), None);
        assert_eq!(python.output(), answer);
        let [against_cpp, against_python] = [by_hand.cpu / ours.cpu, python.cpu / ours.cpu];
        ratios.push(against_cpp);
        println!(
            "| {name} | {position} | {:.2} | {:.0} | {:.2} | {:.0} | {:.1} | {against_cpp:.2} | {against_python:.0} |",
            ours.cpu, ours.megabytes, by_hand.cpu, by_hand.megabytes, python.cpu
        );
    }
    println!("\nGeometric mean against C++: {:.2}", geometric_mean(&ratios));
}
