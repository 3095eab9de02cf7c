mod automata;
mod proofs;
mod relation;
