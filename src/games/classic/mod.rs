//! Games with a formula.
