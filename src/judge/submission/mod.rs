//! Whole submissions around a discovered formula.
