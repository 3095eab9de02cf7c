//! The positions of a table, by their values.

use std::collections::BTreeMap;

use crate::survey::Table;
use crate::theory::{Budget, Result};

/// Values in ascending order, each with the indices of its positions.
pub(super) type Groups = Vec<(u64, Vec<usize>)>;

/// A group for every value that occurs, or else for `only` that one. They may take `1 / tables` of the memory.
pub(super) fn of(table: &Table, only: Option<u64>, tables: u64, budget: &Budget) -> Result<Groups> {
    let mut groups: BTreeMap<u64, Vec<usize>> = only.into_iter().map(|value| (value, Vec::new())).collect();
    let (mut listed, mut meter) = (0, budget.meter());
    for (index, cell) in table.cells().enumerate() {
        meter.spend(4)?;
        if let Some(value) = cell.and_then(|cell| cell.value()).filter(|&value| only.is_none_or(|only| value == only)) {
            listed += 1;
            // A list that grows may be half empty.
            let bytes = table.bytes() + 16 * listed + 128 * groups.len() as u64;
            budget.fit(bytes.saturating_mul(tables), "the positions by value")?;
            groups.entry(value).or_default().push(index);
        }
    }
    Ok(groups.into_iter().collect())
}
