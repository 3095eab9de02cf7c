//! Tables of octal games beside `ogsolve`; threads; growth; and two long periods.

use std::process::Command;

use serde_json::Value;

use crate::measure::{Cost, best, geometric_mean, grundy, heading, long, peer};

/// Each game with a size, and the fastest of `ogsolve`'s methods for it.
const RACES: [(&str, u64, &str); 7] = [
    ("0.6", 500_000, "rcs"),
    ("0.007", 70_000, "naive"),
    ("0.14", 200_000, "rcs"),
    ("0.161", 500_000, "rcs"),
    ("0.376", 150_000, "rcs"),
    ("0.106", 10_000_000, "rc2"),
    ("0.104", 10_000_000, "rc2s"),
];

/// Other codes with no known period. Many have no good mask.
const OTHERS: [&str; 12] =
    ["0.04", "0.126", "0.135", "0.604", "0.006", "0.024", "0.166", "0.245", "0.336", "0.364", "0.414", "0.776"];

fn table(game: &str, to: u64, threads: usize) -> Command {
    grundy(&format!("table {game} --to {to} --summary --json --threads {threads}"))
}

fn json(cost: &Cost) -> Value {
    serde_json::from_str(&cost.output()).expect("the output is JSON")
}

pub fn run() {
    race();
    race_others();
    heading(&["Game", "Heaps", "Wall time, 1 thread", "2 threads", "Ratio"]);
    for game in ["officers", "grundys-game"] {
        let [one, two] = [1, 2].map(|threads| best(2, &mut table(game, 2_000_000, threads), None).wall);
        println!("| {game} | 2000000 | {one:.2} s | {two:.2} s | {:.2}x |", one / two);
    }
    heading(&["Game", "Heaps", "Time", "For each heap", "Memory"]);
    for game in if long() { &["0.106", "0.161", "officers"][..] } else { &["0.106"] } {
        for to in [10_000_000, 100_000_000] {
            let Cost { cpu, megabytes, .. } = best(1, &mut table(game, to, 1), None);
            println!("| {game} | {to} | {cpu:.2} s | {:.0} ns | {megabytes:.0} MB |", cpu * 1e9 / to as f64);
        }
    }
    heading(&["Game", "Proved period", "From", "Time", "Memory"]);
    // From A. Flammenkamp's tables of octal games.
    for (game, period, preperiod) in [("0.376", 4, 2_268_248), ("0.354", 1180, 10_061_916)] {
        let cost = best(1, &mut grundy(&format!("period {game} --to 10^8 --json --threads 1")), None);
        let found = json(&cost);
        assert!(found["period"] == period && found["preperiod"] == preperiod && found["evidence"] == "proved");
        println!("| {game} | {period} | {preperiod} | {:.1} s | {:.0} MB |", cost.cpu, cost.megabytes);
    }
}

fn race() {
    let (ogsolve, mut ratios) = (peer("ogsolve"), Vec::new());
    heading(&["Game", "Heaps", "Grundy", "`ogsolve`", "Ratio", "AVX2", "Portable"]);
    for (game, to, method) in RACES {
        let theirs = best(1, Command::new(&ogsolve).args([game, "-n", &to.to_string(), "-m", method]), None);
        let (report, ours) = (theirs.output(), best(3, &mut table(game, to, 1), None));
        assert!(report.contains(&format!("nimber of {to}: {} ", json(&ours)["last"])), "{game}: {report}");
        let (ratio, avx2, portable) = (theirs.cpu / ours.cpu, forced(game, to, "avx2"), forced(game, to, "portable"));
        println!("| {game} | {to} | {:.2} s | {:.2} s | {ratio:.1}x | {avx2} | {portable} |", ours.cpu, theirs.cpu);
        ratios.push(ratio);
    }
    println!("\nGeometric mean: {:.1}x", geometric_mean(&ratios));
}

fn race_others() {
    let (ogsolve, mut ratios) = (peer("ogsolve"), Vec::new());
    heading(&["Game, to 50,000", "Grundy", "`ogsolve`", "Ratio", "AVX2"]);
    for game in OTHERS {
        let ours = best(3, &mut table(game, 50_000, 1), None);
        let last = format!("nimber of 50000: {} ", json(&ours)["last"]);
        let by = |method| {
            let theirs = best(1, Command::new(&ogsolve).args([game, "-n", "50000", "-m", method]), None);
            assert!(theirs.output().contains(&last), "{game}");
            theirs.cpu
        };
        let theirs = ["naive", "rcs", "rc2s"].map(by).into_iter().fold(f64::INFINITY, f64::min);
        let (ratio, avx2) = (theirs / ours.cpu, forced(game, 50_000, "avx2"));
        println!("| {game} | {:.2} s | {theirs:.2} s | {ratio:.1}x | {avx2} |", ours.cpu);
        ratios.push(ratio);
    }
    println!("\nGeometric mean: {:.1}x", geometric_mean(&ratios));
}

/// The time with one family of instructions, if this processor has it.
fn forced(game: &str, to: u64, family: &str) -> String {
    let is_offered = grundy("games").env("GRUNDY_INSTRUCTIONS", family).output().is_ok_and(|run| run.status.success());
    let time = is_offered.then(|| best(1, table(game, to, 1).env("GRUNDY_INSTRUCTIONS", family), None).cpu);
    time.map_or("-".to_owned(), |time| format!("{time:.2} s"))
}
