//! The values of a sum in binary.

use crate::theory::{Number, Verdict};
use num_bigint::BigUint;
use serde::Serialize;

/// Longer values keep only this many digits, from the one that decides the move.
const MOST_COLUMNS: usize = 128;

#[derive(Serialize)]
pub(super) struct XorTable {
    /// One for each component.
    rows: Vec<Row>,
    total: Row,
    /// The power of two that the last column stands for.
    last_place: usize,
    /// Whether columns are left out on the left.
    cut: bool,
}

#[derive(Serialize)]
struct Row {
    value: String,
    binary: String,
}

impl XorTable {
    /// The table, where the value of the position is the XOR of its components'.
    pub(super) fn new(verdict: &Verdict) -> Option<Self> {
        let values = verdict.component_values()?;
        let total = values.iter().fold(Number::ZERO, |total, value| &total ^ value);
        let mut rows = values.iter().map(Row::new).collect::<Option<Vec<_>>>()?;
        let mut total = Row::new(&total)?;
        let width = rows.iter().map(|row| row.binary.len()).max().unwrap_or(1);
        let end = total.binary.len().max(MOST_COLUMNS).min(width);
        let last_place = end.saturating_sub(MOST_COLUMNS);
        for row in rows.iter_mut().chain([&mut total]) {
            let padded = "0".repeat(width - row.binary.len()) + &row.binary;
            row.binary = padded[width - end..width - last_place].to_owned();
        }
        Some(Self { rows, total, last_place, cut: end < width })
    }
}

impl Row {
    fn new(value: &Number) -> Option<Self> {
        let value = value.to_string();
        Some(Self { binary: value.parse::<BigUint>().ok()?.to_str_radix(2), value })
    }
}
