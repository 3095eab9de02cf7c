//! Tests of the built command. Those that need Python, g++ or a browser are ignored unless asked for.

mod boards;
mod catalog;
mod classics;
mod count;
mod discover;
mod docs;
mod emit;
mod graphs;
mod heaps;
mod judge;
mod kinds;
mod live;
mod play;
mod problems;
mod quotient;
mod rules;
mod serve;
mod solve;
mod stress;
mod stress_problems;
mod support;
mod table;
