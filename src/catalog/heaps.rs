//! Subtraction games and take-and-break games.

use super::entry::{Entry, Spelling};
use crate::engine::ruleset::Ruleset;
use crate::games::heap::{self, Amounts, Code, Rules, Series};
use crate::solver::Settings;
use crate::text::closest;
use crate::theory::{Error, Result};

fn open(rules: Rules, settings: &Settings) -> Result<Box<dyn Ruleset>> {
    heap::open(rules, settings.checkpoint.as_deref(), &settings.budget)
}

fn open_code(code: &str, settings: &Settings) -> Result<Box<dyn Ruleset>> {
    open(Rules::Code(Code::parse(code)?), settings)
}

fn open_subtraction(set: &str, settings: &Settings) -> Result<Box<dyn Ruleset>> {
    let named = ENTRIES.iter().filter(|entry| entry.spelling == Spelling::Word);
    let named: Vec<&str> = named.filter_map(|entry| entry.name.strip_prefix("sub:")).collect();
    let hint = |error: Error| match closest(&set.trim().to_lowercase(), named.iter().copied()) {
        Some(name) => error.with_hint(format!("did you mean `sub:{name}`?")),
        None => error.with_hint(format!("a set is like 1,3,9 or 2..5, or one of {}", named.join(", "))),
    };
    open(Rules::Only(Amounts::parse(set).map_err(hint)?), settings)
}

/// What the rows below have in common.
const HEAPS: Entry = Entry {
    name: "CODE",
    spelling: Spelling::Word,
    aliases: &[],
    rule: "Take and break as a code says: 0.77, 4.7, 0.3f, 0.[30]",
    position: "The size of each pile",
    theorem: "No period is known, so piles are answered from a table of values.",
    example: ("0.137", "1000 2000"),
    problems: &[],
    open: open_code,
};

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        name: "sub:SET",
        spelling: Spelling::Parameter,
        rule: "Take an amount from a set, such as 1,3,9 or 2..5",
        theorem: "If the largest amount is a, a value depends only on the a before it, so once a values in a row \
                  repeat, all later ones do. For a range a..b, g(n) = (n mod (a + b)) / a. By Ferguson's pairing, \
                  misère sums follow the rule of misère Nim.",
        example: ("sub:1,3,9", "10 7"),
        problems: &["AcWing 893", "CSES 1729", "Nowcoder contest 26125 A"],
        open: open_subtraction,
        ..HEAPS
    },
    Entry {
        name: "bash:K",
        spelling: Spelling::Parameter,
        aliases: &["巴什"],
        rule: "Take from 1 to K",
        theorem: "g(n) = n mod (K + 1): any take can be made up to K + 1 by the next one.",
        example: ("bash:3", "21"),
        problems: &["HDU 1846"],
        open: |most, settings| open(Rules::Only(Amounts::up_to(most)?), settings),
        ..HEAPS
    },
    Entry {
        name: "sub:odd",
        rule: "Take any odd number",
        theorem: "It is the code 0.[30], whose values are proved to have period 2: g(n) = n mod 2.",
        example: ("sub:odd", "10 7"),
        open: |_, settings| open_code("0.[30]", settings),
        ..HEAPS
    },
    Entry {
        name: "sub:squares",
        rule: "Take a square: 1, 4, 9, ...",
        example: ("sub:squares", "100"),
        problems: &["Project Euler 310"],
        open: |_, settings| open(Rules::Series(Series::Squares), settings),
        ..HEAPS
    },
    Entry {
        name: "sub:primes",
        rule: "Take a prime: 2, 3, 5, ...",
        example: ("sub:primes", "101"),
        open: |_, settings| open(Rules::Series(Series::Primes), settings),
        ..HEAPS
    },
    Entry {
        name: "sub:fibonacci",
        rule: "Take a Fibonacci number: 1, 2, 3, 5, ...",
        example: ("sub:fibonacci", "1 4 1"),
        problems: &["HDU 1848"],
        open: |_, settings| open(Rules::Series(Series::Fibonacci), settings),
        ..HEAPS
    },
    Entry {
        name: "sub:pow2",
        rule: "Take a power of two: 1, 2, 4, ...",
        theorem: "g(n) = n mod 3: 1 and 2 may be taken, but never a multiple of 3.",
        example: ("sub:pow2", "1000"),
        problems: &["HDU 1847"],
        open: |_, settings| open(Rules::Series(Series::PowersOfTwo), settings),
        ..HEAPS
    },
    Entry {
        name: "allbut:SET",
        spelling: Spelling::Parameter,
        rule: "Take any amount that is not in the set",
        theorem: "If the largest excluded amount is a, a value depends only on the 2a before it and rises when they \
                  all do. So once 2a values in a row repeat up to a constant, the saltus, all later ones do.",
        example: ("allbut:2,3,7", "100 200"),
        open: |set, settings| open(Rules::AllBut(Amounts::parse(set)?), settings),
        ..HEAPS
    },
    Entry {
        spelling: Spelling::Code,
        theorem: "The k-th digit says what a take of k may leave: add 1 for nothing, 2 for one pile, 4 for two and 8 \
                  for three. Guy and Smith: if the last take is t, a period p that holds from n0 >= 1 to \
                  2 n0 + p + t holds for ever.",
        ..HEAPS
    },
    Entry {
        name: "kayles",
        rule: "Knock down one pin or two neighbours in a row (0.77)",
        theorem: "Guy and Smith: the values have period 12 from 71.",
        example: ("kayles", "5 11"),
        open: |_, settings| open_code("0.77", settings),
        ..HEAPS
    },
    Entry {
        name: "dawson",
        aliases: &["dawsons-chess"],
        rule: "Remove a counter from a row, with its neighbours (0.137)",
        theorem: "Guy and Smith: the values have period 34 from 52.",
        example: ("dawson", "100"),
        open: |_, settings| open_code("0.137", settings),
        ..HEAPS
    },
    Entry {
        name: "dawson-kayles",
        aliases: &["dawsons-kayles"],
        rule: "Knock down two neighbouring pins in a row (0.07)",
        theorem: "Guy and Smith: the values have period 34 from 53.",
        example: ("dawson-kayles", "100"),
        problems: &["Project Euler 306"],
        open: |_, settings| open_code("0.07", settings),
        ..HEAPS
    },
    Entry {
        name: "officers",
        rule: "Take one, and leave the rest in one pile or two (0.6)",
        example: ("officers", "1000"),
        open: |_, settings| open_code("0.6", settings),
        ..HEAPS
    },
    Entry {
        name: "treblecross",
        rule: "Remove three neighbouring counters from a row (0.007)",
        position: "The size of each pile; an empty Treblecross board of n cells is a pile of n + 2",
        example: ("treblecross", "100"),
        open: |_, settings| open_code("0.007", settings),
        ..HEAPS
    },
    Entry {
        name: "grundys-game",
        rule: "Split a pile into two of different sizes",
        example: ("grundys-game", "100"),
        problems: &["CSES 2207"],
        open: |_, settings| open(Rules::UnequalSplit, settings),
        ..HEAPS
    },
];
