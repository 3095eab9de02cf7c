//! What holds for a whole game, as plain data.

use crate::theory::{Arity, ComponentKind};

/// The facts about a game. [`Facts::new`] claims nothing that would need a proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    /// How the numbers that a user names are grouped.
    pub(crate) arity: Arity,
    pub(crate) kind: ComponentKind,
    /// What a component is called: "pile", "token", "board".
    pub(crate) noun: &'static str,
    /// What a typed component may hold besides numbers from 0 up.
    pub(crate) notation: Notation,
    /// Whether a component is a list, and every list is known to be valid without a look at it.
    pub(crate) takes_any_list: bool,
    /// Whether the outcome of a lone component is found much faster than its value.
    pub(crate) prefers_outcomes: bool,
    /// Whether the rule of misère Nim, applied to Grundy values, is proved to decide this game's misère sums.
    pub(crate) is_misere_nim: bool,
    /// The largest number for generated tests, in a game whose search grows exponentially with it.
    pub(crate) easy_size: Option<u64>,
    /// Whether the players have different moves.
    pub(crate) is_partizan: bool,
    /// Whether points decide the game.
    pub(crate) is_scoring: bool,
    /// Whether a move may end the game at once, or give another turn.
    pub(crate) has_sequels: bool,
}

/// What a typed component may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Numbers,
    /// Also a run of heads in a row of coins, as `5..9`.
    Runs,
    /// Also what the game remembers, by its name.
    Memory,
    /// Whatever the game accepts: negative numbers, strings, tuples, sets.
    Literals,
}

impl Facts {
    pub(crate) const fn new(kind: ComponentKind, arity: Arity) -> Self {
        let noun = match kind {
            ComponentKind::Pile => "pile",
            ComponentKind::Piles => "component",
            ComponentKind::Coin => "head",
            ComponentKind::Token => "token",
            ComponentKind::Board => "board",
            ComponentKind::Graph => "graph",
        };
        Self {
            arity,
            kind,
            noun,
            notation: Notation::Numbers,
            takes_any_list: false,
            prefers_outcomes: false,
            is_misere_nim: false,
            easy_size: None,
            is_partizan: false,
            is_scoring: false,
            has_sequels: false,
        }
    }

    /// A game on single piles.
    pub(crate) const PILE: Self = Self::new(ComponentKind::Pile, Arity::Fixed(1));

    /// A game of which only the arity is known.
    pub(crate) const fn of_arity(arity: Arity) -> Self {
        if matches!(arity, Arity::Fixed(1)) { Self::PILE } else { Self::new(ComponentKind::Piles, arity) }
    }

    /// Whether both players have the same moves, and only having none ends the game.
    pub(crate) fn is_impartial(self) -> bool {
        !(self.is_partizan || self.is_scoring || self.has_sequels)
    }

    /// Whether it is impartial and played on single piles, as a misère quotient needs.
    pub(crate) fn is_on_single_piles(self) -> bool {
        (self.arity, self.kind) == (Arity::Fixed(1), ComponentKind::Pile) && self.is_impartial()
    }
}
