//! Problem files: reading and printing, fresh constants, a large table, and the interpreter against CPython.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use crate::measure::{Cost, best, geometric_mean, grundy, heading, input};

const LISTS: &str = "
def moves(n):
    return range(n)
def main():
    while more():
        piles = read_list(read(1, 10**5), 1, 10**9)
        print(*piles)
";

const PAIRS: &str = "
def main():
    while more():
        a = read(1, 10**9, end=' ')
        print(a + read(1, 10**9))
";

const WORDS: &str = "
def main():
    while more():
        print(read_word('AB', 1, 1000))
";

const CONSTANTS: &str = "
P, Q = 1, 2
def moves(n):
    for k in range(min(P, n) or 1, min(Q, n) + 1):
        yield n - k
def main():
    while more():
        n, p = read(1, 20), read(1, 10**9)
        constants(P=p, Q=read(p, 10**9))
        print('WIN' if wins(n, misere=True) else 'LOST')
";

const INTERVAL: &str = "
A = (1, 2)
def moves(left, right):
    if left < right:
        yield gain(A[left], (left + 1, right))
        yield gain(A[right - 1], (left, right - 1))
def main():
    n = read(1, 5000)
    constants(A=read_list(n, -10**9, 10**9))
    print(score(0, n))
";

/// The body of a loop over `k`, and its turns. `p` is a tuple, `s` a string, `d` a dictionary and `f` a frozenset.
const LOOPS: &[(&str, &str, u32)] = &[
    ("Arithmetic", "t = (t * 3 + k) % 1000003", 10_000_000),
    ("Calls", "t += fibonacci(10)", 50_000),
    ("Slices of tuples", "q = p[:k % 6] + (k,) + p[k % 6 + 1:]", 2_000_000),
    ("Sorting", "q = tuple(sorted(p + (k,)))", 2_000_000),
    ("Sorting by a key", "q = sorted(p, key=lambda x: -x)", 500_000),
    ("Slices of strings", "q = s[:k % 39] + '--' + s[k % 39 + 2:]", 2_000_000),
    ("Methods of strings", "t += s.count('a') + s.find('-a') + len(s.replace('ab', 'x'))", 1_000_000),
    ("Digits", "t += sum(map(int, str(k)))", 500_000),
    ("Frozensets", "q = f | {k % 20}", 2_000_000),
    ("Dictionaries", "d[k % 100, k % 7] = d.get((k % 100, 0), 0) + 1", 2_000_000),
    ("Generators", "t += sum(halves(k))", 500_000),
    ("itertools", "t += len(list(combinations(p, 2))) + len(list(accumulate(p)))", 500_000),
];

const HEAD: &str = "
from itertools import accumulate, combinations
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
def halves(n):
    while n:
        n //= 2
        yield n
def work():
    t, p, s, d, f = 0, (5, 2, 3, 9, 5, 6), 'ab+-' * 10, {}, frozenset(range(8))
";

fn judge(text: &str, data: &Path) -> Cost {
    let problem = input("problem.py", |file| file.write_all(text.as_bytes()));
    best(3, grundy("judge --threads 1").arg(problem).arg(data), None)
}

/// A number from 1 to 10^9 that looks random.
fn scattered(index: u64) -> u64 {
    (index.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20) % 1_000_000_000 + 1
}

fn lines(count: u64, line: impl Fn(&mut dyn Write, u64) -> std::io::Result<()>) -> std::path::PathBuf {
    input("problem.txt", |file| (0..count).try_for_each(|index| line(file, index)))
}

pub fn run() {
    heading(&["Problem file", "Input, MB", "Seconds", "MB/s in, and as much or half as much out"]);
    let through = |name: &str, text: &str, data: &Path| {
        let (megabytes, cost) = (data.metadata().expect("it was written").len() as f64 / 1e6, judge(text, data));
        println!("| {name} | {megabytes:.0} | {:.2} | {:.0} |", cost.cpu, megabytes / cost.cpu);
    };
    let list = |file: &mut dyn Write, index| {
        write!(file, "{}{} ", if index % 1000 == 0 { "\n1000\n" } else { "" }, scattered(index))
    };
    through("Lists of 1,000 numbers", LISTS, &lines(5_000_000, list));
    through(
        "Two numbers a case",
        PAIRS,
        &lines(2_500_000, |file, index| writeln!(file, "{} {}", scattered(index), scattered(!index))),
    );
    through("Words of 100 letters", WORDS, &lines(500_000, |file, _| writeln!(file, "{}", "ABBAB".repeat(20))));

    heading(&["Problem file", "Seconds", "MB"]);
    let case = |file: &mut dyn Write, index| writeln!(file, "{} {} {}", index % 20 + 1, index % 3 + 1, index + 3);
    let fresh = judge(CONSTANTS, &lines(100_000, case));
    println!("| 10^5 questions, each with new constants | {:.2} | {:.0} |", fresh.cpu, fresh.megabytes);
    let row = |file: &mut dyn Write, index| writeln!(file, "{}", if index == 0 { 5000 } else { scattered(index) });
    let interval = judge(INTERVAL, &lines(5001, row));
    println!("| An interval game on 5,000 numbers | {:.2} | {:.0} |", interval.cpu, interval.megabytes);

    heading(&["Loop", "Interpreter, s", "CPython, s", "Speed against CPython"]);
    let (nothing, mut ratios) = (input("problem.txt", |_| Ok(())), Vec::new());
    for (name, body, turns) in LOOPS {
        let work = format!("{HEAD}    for k in range({turns}):\n        {body}\n    print(t, len(d))\n");
        let ours = judge(&format!("{work}def main():\n    more()\n    work()\n"), &nothing);
        let printed = ours.output();
        let python = best(3, Command::new("python3").arg("-c").arg(format!("{work}work()\n")), None);
        assert_eq!(python.output(), printed);
        ratios.push(python.cpu / ours.cpu);
        println!("| {name} | {:.2} | {:.2} | {:.1} |", ours.cpu, python.cpu, python.cpu / ours.cpu);
    }
    println!("\nGeometric mean against CPython: {:.1}", geometric_mean(&ratios));
}
