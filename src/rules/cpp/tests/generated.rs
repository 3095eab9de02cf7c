//! Random rules, run by CPython, the interpreter, machine code and C++.

use std::collections::BTreeSet;
use std::process::Command;

use super::{output, run_together, translated};
use crate::rules::Rule;
use crate::rules::integer::OVERFLOW;
use crate::rules::load::Loaded;
use crate::rules::machine::Host;
use crate::theory::{Budget, Flow, until_stopped};

#[derive(Default)]
struct Recorder(Budget, Vec<i64>);

impl Host for Recorder {
    fn budget(&self) -> &Budget {
        &self.0
    }

    fn take(&mut self, moves: &[i64]) -> Flow {
        self.1.extend(moves);
        Ok(())
    }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

/// Machine code may reorder and repeat the moves of a position of two numbers.
fn as_set(mut words: &[i64]) -> BTreeSet<&[i64]> {
    std::iter::from_fn(|| words.split_off(..1 + 2 * *words.first()? as usize)).collect()
}

/// Checks the interpreter and machine code against what CPython found. Returns the positions and the moves that all
/// three agree on, and whether machine code really ran.
fn agreed(text: &str) -> (String, String, bool) {
    let loaded = Loaded::new(&Rule::new("rule.py", text).source, &[], &Budget::default());
    let mut machine = loaded.unwrap().machine.with_tier(true);
    let (mut positions, mut moves, mut is_compiled) = (String::new(), String::new(), false);
    for (position, expected) in text.lines().filter_map(|line| line.strip_prefix("#> ")?.split_once(": ")) {
        let (mut slow, mut fast) = (Recorder::default(), Recorder::default());
        match until_stopped(machine.interpreted_moves(&numbers(position), 0, &mut slow)) {
            Err(error) if expected == "error" || error.to_string().contains(OVERFLOW) => continue,
            result => result.unwrap_or_else(|error| panic!("{error}\n{text}")),
        }
        assert_eq!(slow.1, numbers(expected), "the interpreter, at {position} in\n{text}");
        if machine.compiled_moves(&numbers(position), 0, &mut fast, None).is_some() {
            assert_eq!(as_set(&fast.1), as_set(&slow.1), "machine code, at {position} in\n{text}");
            is_compiled = true;
        }
        positions += &format!("{position} ");
        moves += &format!("{expected}\n");
    }
    (positions, moves, is_compiled)
}

#[test]
#[ignore = "needs Python 3.11 and g++"]
fn generated_rules_move_alike_in_all_four_ways() {
    const MAIN: &str = "\ndef main():\n    while more():\n        wins(read(-99, 99), read(0, 1000))\n";
    let setting = |name: &str, default: &str| std::env::var(name).unwrap_or_else(|_| default.to_owned());
    let (seed, count) = (setting("GRUNDY_SEED", "1"), setting("GRUNDY_BATCH", "20"));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules");
    let generated = |script| output(Command::new("python3").args(["-B", script, &seed, &count]).current_dir(folder));
    let rules = ["generate.py", "containers.py"].map(generated).concat();
    let (mut cases, mut expectations, mut total, mut compiled) = (Vec::new(), Vec::new(), 0, 0);
    for text in rules.split_terminator("\x0c\n") {
        let (positions, moves, is_compiled) = agreed(text);
        (total, compiled) = (total + 1, compiled + usize::from(is_compiled));
        if let Some(translation) =
            translated(&format!("{text}{MAIN}")).ok().filter(|it| it.fields.iter().all(|it| it.1 == "ll"))
        {
            cases.push((translation, positions));
            expectations.push((text, moves));
        }
    }
    assert!(2 * cases.len() > total, "only {} of {total} rules are translated", cases.len());
    assert!(2 * compiled > total, "only {compiled} of {total} rules are compiled");
    // Random conditions are often constant, which is the rule's doing and not the translation's.
    let printed = run_together(
        &cases,
        include_str!("listing.hpp"),
        &["-Wno-tautological-compare", "-Wno-bool-compare", "-Wno-overflow"],
    );
    for ((text, expected), printed) in expectations.iter().zip(&printed) {
        assert_eq!(printed, expected, "C++, in\n{text}");
    }
}
