//! Counts of losing and winning positions.

mod transform;

pub(crate) use transform::walsh_hadamard;
