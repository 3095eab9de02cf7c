//! Misère quotients, the sums that they decide, and periods with a saltus.

use serde_json::Value;

use crate::measure::{best, grundy, heading};

/// Each with its order and losing elements where MisereSolver has computed them.
const QUOTIENTS: [(&str, Option<(u64, u64)>); 6] = [
    ("kayles", Some((40, 9))),
    ("0.07 --to 25", Some((144, 23))),
    ("0.07 --to 30", Some((360, 65))),
    ("0.07 --to 33", Some((638, 109))),
    ("0.15", None),
    ("0.644", None),
];

pub fn run() {
    heading(&["`quotient`", "Order", "Complete", "Time", "Memory"]);
    for (arguments, known) in QUOTIENTS {
        let cost = best(3, &mut grundy(&format!("quotient {arguments} --json")), None);
        let found: Value = serde_json::from_str(&cost.output()).expect("the output is JSON");
        assert!(known.is_none_or(|(order, losing)| found["order"] == order && found["losing"] == losing));
        let complete = if found["complete"] == true { "yes" } else { "no" };
        println!("| `{arguments}` | {} | {complete} | {:.3} s | {:.0} MB |", found["order"], cost.cpu, cost.megabytes);
    }
    heading(&["Command", "Time"]);
    for line in
        ["solve kayles 30 31 32 --misere", "solve kayles 10^9999 --misere", "solve 0.3f 10^6", "solve 0.3f 10^9999"]
    {
        println!("| `{line}` | {:.3} s |", best(3, &mut grundy(line), None).cpu);
    }
}
