//! Games with a formula.

use super::entry::{Entry, Spelling};
use crate::games::classic::coins::{Corners, MockTurtles, Ruler, Turtles};
use crate::games::classic::euclid::Euclid;
use crate::games::classic::euclid_to_zero::EuclidToZero;
use crate::games::classic::fibonacci::Fibonacci;
use crate::games::classic::lasker::Lasker;
use crate::games::classic::moore::Moore;
use crate::games::classic::staircase::Staircase;
use crate::games::classic::wythoff::Wythoff;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        name: "lasker",
        spelling: Spelling::Word,
        aliases: &["laskers-nim", "lasker-nim"],
        rule: "Take any number from one pile, or split one in two",
        position: "The size of each pile",
        theorem: "A pile of n > 0 is worth n + 1 if n mod 4 is 3, n - 1 if n mod 4 is 0, and n otherwise.",
        example: ("lasker", "2 5 7"),
        problems: &["HDU 3032"],
        open: |_, _| Ok(Box::new(Lasker)),
    },
    Entry {
        name: "wythoff",
        spelling: Spelling::Word,
        aliases: &["威佐夫", "威佐夫博弈", "wythoffs-game"],
        rule: "Take any number from one of two piles, or the same from both",
        position: "Two piles for each pair",
        theorem: "Wythoff: a pair with the difference d is lost exactly when its smaller pile is floor(d x phi), where \
                  phi is the golden ratio. Values have no known formula, so those of a sum are computed.",
        example: ("wythoff", "7 10"),
        problems: &["HDU 1527", "Luogu P2252", "POJ 1067"],
        open: |_, _| Ok(Box::new(Wythoff::default())),
    },
    Entry {
        name: "fibonacci",
        spelling: Spelling::Word,
        aliases: &["斐波那契", "斐波那契博弈", "fibonacci-nim"],
        rule: "Take at most twice the last take, and at first not the whole pile",
        position: "The pile, then optionally the most that may be taken (default: all but one). `+` separates piles",
        theorem: "Whinihan: write the pile as a sum of Fibonacci numbers of which no two are neighbours. The player to \
                  move wins exactly when they may take the smallest. So an untouched pile is lost exactly when it is \
                  a Fibonacci number. The values of a sum are computed.",
        example: ("fibonacci", "100"),
        problems: &["HDU 2516"],
        open: |_, _| Ok(Box::new(Fibonacci::default())),
    },
    Entry {
        name: "euclid",
        spelling: Spelling::Word,
        aliases: &["欧几里得", "euclids-game"],
        rule: "Subtract a multiple of the smaller number from the larger; both stay positive",
        position: "Two positive numbers for each pair",
        theorem: "A pair is worth floor(|a/b - b/a|), so it is lost exactly when its ratio is less than the golden \
                  ratio. Most judge problems let a number reach 0, which is `euclid:zero`.",
        example: ("euclid", "25 7"),
        problems: &[],
        open: |_, _| Ok(Box::new(Euclid)),
    },
    Entry {
        name: "euclid:zero",
        spelling: Spelling::Word,
        aliases: &["euclid:0"],
        rule: "Subtract a multiple of the smaller number from the larger; a 0 ends the game",
        position: "Two numbers for each pair",
        theorem: "A pair of positive numbers is lost exactly when they differ and their ratio is less than the golden \
                  ratio. Its value follows from the quotients of Euclid's algorithm.",
        example: ("euclid:zero", "25 7"),
        problems: &["HDU 1525", "Luogu P1290", "POJ 2348"],
        open: |_, _| Ok(Box::new(EuclidToZero)),
    },
    Entry {
        name: "moore:K",
        spelling: Spelling::Parameter,
        aliases: &["moores-nim", "nim-k"],
        rule: "Take any numbers from up to K piles",
        position: "The size of each pile; together they are one group",
        theorem: "Moore: the player to move loses exactly when, in binary, the number of 1s in every column is a \
                  multiple of K + 1. The values of a sum are computed.",
        example: ("moore:2", "3 5 6 9"),
        problems: &[],
        open: |parameter, _| Ok(Box::new(Moore::parse(parameter)?)),
    },
    Entry {
        name: "staircase",
        spelling: Spelling::Word,
        aliases: &["阶梯", "阶梯博弈", "台阶", "staircase-nim"],
        rule: "Move stones one stair down; from the first stair they leave the game",
        position: "The stones on each stair, from the lowest up",
        theorem: "The value is the XOR of stairs 1, 3, 5 and so on: whatever comes down from an even stair can be \
                  moved straight on.",
        example: ("staircase", "2 1 3 4"),
        problems: &["AcWing 892", "CSES 1099", "POJ 1704"],
        open: |_, _| Ok(Box::new(Staircase)),
    },
    Entry {
        name: "coins:turtles",
        spelling: Spelling::Word,
        aliases: &["turning-turtles"],
        rule: "Turn over a head, and at most one coin before it",
        position: "The place of each head, from 1",
        theorem: "Each head is a game of its own, and the head at place n is a Nim pile of n.",
        example: ("coins:turtles", "3 4 6"),
        problems: &[],
        open: |_, _| Ok(Box::new(Turtles)),
    },
    Entry {
        name: "coins:mock-turtles",
        spelling: Spelling::Word,
        aliases: &["mock-turtles"],
        rule: "Turn over a head, and at most two coins before it",
        position: "The place of each head, from 1",
        theorem: "Each head is a game of its own. The head at place n is worth 2n - 2 or 2n - 1, whichever has an odd \
                  number of 1s in binary.",
        example: ("coins:mock-turtles", "4 6"),
        problems: &["HDU 3537"],
        open: |_, _| Ok(Box::new(MockTurtles)),
    },
    Entry {
        name: "coins:ruler",
        spelling: Spelling::Word,
        aliases: &["ruler"],
        rule: "Turn over any run of neighbouring coins that ends in a head",
        position: "The place of each head, from 1; `5..9` is a run of heads",
        theorem: "Each head is a game of its own, worth the largest power of 2 that divides its place.",
        example: ("coins:ruler", "6 12"),
        problems: &[],
        open: |_, _| Ok(Box::new(Ruler)),
    },
    Entry {
        name: "coins:corners",
        spelling: Spelling::Word,
        aliases: &["turning-corners"],
        rule: "Turn over the corners of a rectangle whose far corner is a head",
        position: "The row and the column of each head, from 0",
        theorem: "Each head is a game of its own, worth the nim product of its row and its column.",
        example: ("coins:corners", "2 3 4 4"),
        problems: &["HDU 3404", "Library Checker nim_product_64"],
        open: |_, _| Ok(Box::new(Corners::default())),
    },
];
