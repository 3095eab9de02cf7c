//! Proves that a formula gives the losing positions or the values of a rule at every size, or finds where it breaks.
//!
//! `relation` turns the typed rule into terms of `logic`. `induction` states what must be shown, and `automata`
//! decides it. `disguise` recognises the games for which a periodicity theorem does the work instead.

mod account;
mod automata;
mod claim;
mod disguise;
mod explain;
mod game;
mod induction;
pub(crate) mod logic;
mod measure;
mod prover;
mod relation;
mod smt;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use self::account::Account;
pub(crate) use self::claim::{Claim, Refutation, Subject};
pub(crate) use self::prover::{Judgement, Proof, Prover};
pub(crate) use self::relation::Partial;
