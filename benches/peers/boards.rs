//! Cram and Chomp beside igsolve, and misère theory.

use std::process::Command;

use crate::measure::{Cost, best, geometric_mean, grundy, heading, long, peer};

/// The game, igsolve's name for it, the rows and the columns.
type Board = (&'static str, &'static str, u32, u32);

const RACED: [Board; 5] = [
    ("cram", "cram", 7, 5),
    ("cram", "cram", 4, 9),
    ("cram", "cram", 3, 15),
    ("cram", "cram", 5, 8),
    ("chomp", "chomp-sl", 12, 12),
];
const LONG: [Board; 2] = [("cram", "cram", 4, 11), ("cram", "cram", 5, 9)];

fn number_after(text: &str, label: &str) -> u64 {
    let (_, rest) = text.split_once(label).expect("the value is printed");
    rest.split(|character: char| !character.is_ascii_digit())
        .next()
        .and_then(|digits| digits.parse().ok())
        .expect("a value")
}

/// Prints one row, and gives how many times faster the command is on one thread.
fn race((game, peer_game, rows, columns): Board) -> f64 {
    let mut igsolve = Command::new(peer("igsolve"));
    igsolve.args(format!("--tt hash-map {peer_game} -r {rows} -c {columns}").split(' '));
    let theirs = best(1, &mut igsolve, None);
    let value = number_after(&theirs.output(), "Nimber of initial position: ");
    let ours = |threads: u32| -> Cost {
        let line = format!("solve {game} {rows} {columns} --json --timeout 3600 --threads {threads}");
        let cost = best(1, &mut grundy(&line), None);
        assert_eq!(number_after(&cost.output(), "\"value\":"), value, "{line}");
        cost
    };
    let (one, two) = (ours(1), ours(2));
    let ratio = theirs.cpu / one.cpu;
    println!(
        "| {game} {rows} x {columns} | {:.2} s, {:.0} MB | {:.2} s, {:.0} MB | {ratio:.1}x | {:.2} s |",
        theirs.cpu, theirs.megabytes, one.cpu, one.megabytes, two.wall
    );
    ratio
}

pub fn run() {
    heading(&["Board", "igsolve", "One thread", "Ratio", "Two threads, wall time"]);
    let ratios = RACED.map(race);
    for board in LONG.into_iter().filter(|_| long()) {
        race(board);
    }
    println!("\nGeometric mean of the first five: {:.1}x", geometric_mean(&ratios));

    heading(&["Command", "Time", "Memory"]);
    for line in [
        "solve node-kayles:grid 7 7 --threads 1",
        "solve node-kayles:queens 11 --threads 1",
        "table kayles --misere --to 30",
        "table grundys-game --misere --to 30",
        "solve kayles --misere 13 14 15",
    ] {
        let cost = best(1, &mut grundy(line), None);
        println!("| `{line}` | {:.2} s | {:.0} MB |", cost.cpu, cost.megabytes);
    }
}
