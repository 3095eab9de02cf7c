//! Games on boards.

use super::entry::{Entry, Spelling};
use super::graphs::read;
use crate::games::board::{Chomp, NodeKayles, Piece, Placement};
use crate::games::graph::EdgeUse;

const CRAM: &str = "Search, with separate regions added by XOR. A board that a half turn leaves as it is, with no \
                    domino across its centre, is lost: the second player mirrors each move.";
const CHOMP: &str = "A table of the value of every smaller staircase. Gale: the player to move wins every rectangle \
                     but the poisoned square alone, by strategy stealing.";
const NODE_KAYLES: &str =
    "Search, with connected parts added by XOR. Schaefer showed that the game is PSPACE-complete.";

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        name: "cram",
        spelling: Spelling::Word,
        aliases: &[],
        rule: "Cover two free squares that touch with a domino",
        position: "The rows and columns of each board",
        theorem: CRAM,
        example: ("cram", "4 5"),
        problems: &[],
        open: |_, _| Ok(Box::new(Placement::on_rectangles(Piece::Domino))),
    },
    Entry {
        name: "cram:FILE",
        spelling: Spelling::File,
        aliases: &[],
        rule: "Cram on a board drawn with . for a square and # for a hole",
        position: "No numbers",
        theorem: CRAM,
        example: ("cram:samples/board.txt", ""),
        problems: &[],
        open: |path, _| Ok(Box::new(Placement::drawn_cram(path)?)),
    },
    Entry {
        name: "chomp",
        spelling: Spelling::Word,
        aliases: &[],
        rule: "Eat a square with all below and right of it, but not the first",
        position: "The rows and columns of each board",
        theorem: CHOMP,
        example: ("chomp", "4 7"),
        problems: &[],
        open: |_, _| Ok(Box::new(Chomp::on_rectangles())),
    },
    Entry {
        name: "chomp:rows",
        spelling: Spelling::Word,
        aliases: &[],
        rule: "Chomp on any staircase",
        position: "The length of each row, from the longest",
        theorem: CHOMP,
        example: ("chomp:rows", "6 4 4 1"),
        problems: &[],
        open: |_, _| Ok(Box::new(Chomp::on_staircases())),
    },
    Entry {
        name: "node-kayles:FILE",
        spelling: Spelling::File,
        aliases: &[],
        rule: "Remove a vertex of a graph and its neighbours",
        position: "No numbers",
        theorem: NODE_KAYLES,
        example: ("node-kayles:samples/petersen.txt", ""),
        problems: &[],
        open: |path, settings| {
            Ok(Box::new(NodeKayles::new(read(path, EdgeUse::Joining, settings)?, &settings.budget)?))
        },
    },
    Entry {
        name: "node-kayles:grid",
        spelling: Spelling::Word,
        aliases: &[],
        rule: "Remove a square and the four that touch it",
        position: "The rows and columns of each board",
        theorem: NODE_KAYLES,
        example: ("node-kayles:grid", "5 5"),
        problems: &[],
        open: |_, _| Ok(Box::new(Placement::on_rectangles(Piece::Cross))),
    },
    Entry {
        name: "node-kayles:queens",
        spelling: Spelling::Word,
        aliases: &[],
        rule: "Put a queen on a square that no other attacks",
        position: "The side of each board",
        theorem: NODE_KAYLES,
        example: ("node-kayles:queens", "8"),
        problems: &[],
        open: |_, _| Ok(Box::new(NodeKayles::queens())),
    },
];
