//! Counts of losing and winning positions.
