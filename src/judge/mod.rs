//! Contest input and output.
