//! `judge` beside tuned C++ and `wc -l`; `live`; start-up.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::measure::{best, compile, grundy, heading, input};

const BILLION: u64 = 1_000_000_000;

/// Uniform numbers from 1 to a limit.
fn uniform() -> impl FnMut(u64) -> u64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    move |top| 1 + random.next_u64() % top
}

fn row(out: &mut dyn Write, count: u64, mut number: impl FnMut() -> u64) -> io::Result<()> {
    (0..count).try_for_each(|_| write!(out, "{} ", number()))?;
    writeln!(out)
}

/// An input in `format` with about ten times `scale` numbers.
fn sample(format: &str, scale: u64) -> PathBuf {
    let mut below = uniform();
    input("judge.txt", |out| match format {
        "cases" => {
            writeln!(out, "100")?;
            (0..100).try_for_each(|_| {
                writeln!(out, "{}", scale / 10).and_then(|()| row(out, scale / 10, || below(BILLION)))
            })
        }
        "pairs" => (0..4 * scale).try_for_each(|_| writeln!(out, "{} {}", below(BILLION), below(BILLION))),
        _ => {
            writeln!(out, "{scale} {}", 3 * scale)?;
            row(out, scale, || below(BILLION))?;
            (0..3 * scale).try_for_each(|_| writeln!(out, "{} {}", below(scale), below(BILLION)))
        }
    })
}

pub fn run() {
    let peer = compile("judge.cpp", &["-O3", "-march=native"]);
    heading(&["Format", "Input", "Grundy", "Tuned C++", "Ratio", "Portable kernel", "`wc -l`", "Memory"]);
    for (format, game) in [("cases", "nim"), ("pairs", "sub:1,3,9"), ("updates", "nim")] {
        for scale in [1_000_000, 10_000_000] {
            let path = sample(format, scale);
            let time = |command: &mut Command| best(5, command, Some(&path));
            let theirs = time(Command::new(&peer).arg(format));
            let (expected, mut command) = (theirs.checksum(), grundy(&format!("judge {game} --format {format}")));
            let ours = time(&mut command);
            assert_eq!(ours.checksum(), expected);
            let portable = time(command.env("GRUNDY_INSTRUCTIONS", "portable"));
            println!(
                "| `{format}` | {} MB | {:.3} s | {:.3} s | {:.1}x | {:.3} s | {:.3} s | {:.0} MB |",
                path.metadata().expect("it was just written").len() / 1_000_000,
                ours.cpu,
                theirs.cpu,
                theirs.cpu / ours.cpu,
                portable.cpu,
                time(Command::new("wc").arg("-l")).cpu,
                ours.megabytes
            );
        }
    }

    let (mut below, piles) = (uniform(), 1_000_000);
    let script = input("judge.txt", |out| {
        row(out, piles, || below(BILLION))?;
        (0..piles).try_for_each(|step| {
            let (a, b, verb) = (below(piles), below(piles), ["ask", "moves"][step as usize % 2]);
            writeln!(out, "set {} {}\n{verb} {} {}", below(piles), below(BILLION), a.min(b), a.max(b))
        })
    });
    let live = best(2, &mut grundy("live nim - --json"), Some(&script));
    heading(&["Task", "Time", "Memory"]);
    println!("| `live`: 10^6 piles, 10^6 edits, 10^6 range queries | {:.2} s | {:.0} MB |", live.cpu, live.megabytes);
    let start = best(20, &mut grundy("solve nim 3 4 5"), None);
    println!("| `solve nim 3 4 5`, start to end | {:.1} ms | {:.0} MB |", start.wall * 1e3, start.megabytes);
}
