//! Decides sentences about integers with finite automata (Büchi, 1960; Bruyère, Hansel, Michaux and Villemaire, 1994).
//!
//! Numbers are written side by side, one digit of each in a letter. Sums, comparisons and operations on digits are
//! then automata, "and" is their product, and "exists" is a projection. Each quantifier may cost an exponential.

mod atoms;
mod automaton;
mod decider;
mod minimise;
mod operations;

pub(crate) use self::automaton::Numeration;
pub(crate) use self::decider::Decider;
