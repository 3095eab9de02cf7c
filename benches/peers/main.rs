//! The command beside its peers: `cargo bench -- [judge|live|heaps|graphs|rules|lists|boards|...]`.
//!
//! Each figure is CPU time, user and system, of a whole process, unless its table says otherwise.

mod boards;
mod discover;
mod emit;
mod graphs;
mod heaps;
mod judge;
mod lists;
mod measure;
mod problems;
mod quotients;
mod rules;
mod serve;
mod stress;

const GROUPS: &[(&str, fn())] = &[
    ("judge", judge::run),
    ("heaps", heaps::run),
    ("quotients", quotients::run),
    ("graphs", graphs::run),
    ("rules", rules::run),
    ("lists", lists::run),
    ("problems", problems::run),
    ("discover", discover::run),
    ("emit", emit::run),
    ("stress", stress::run),
    ("serve", serve::run),
    ("boards", boards::run),
];

fn main() {
    let words = measure::words();
    let named = |name: &str| words.iter().any(|word| word == name);
    let all = !GROUPS.iter().any(|(name, _)| named(name));
    for (name, run) in GROUPS {
        if all || named(name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
